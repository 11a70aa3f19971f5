//! A world's own worker threads, which take the most urgent job first.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::jobs::{Finished, Job, Output, Task};
use crate::mesh::Mesher;

thread_local! {
    // Only workers use this. On the engine's thread its destructor would outlive the library.
    static MESHER: RefCell<Box<Mesher>> = RefCell::new(Mesher::new());
}

#[derive(Default)]
struct Queues {
    /// By priority, then by order of arrival.
    waiting: Mutex<BTreeMap<(u32, u64), Job>>,
    finished: Mutex<Vec<Finished>>,
}

impl Queues {
    fn run_one(&self, mesher: &mut Mesher) -> bool {
        let Some((_, job)) = self.waiting.lock().pop_first() else { return false };
        let (column, ticket) = (job.column, job.ticket.clone());
        let nothing = match job.task {
            Task::Generate => Output::Generated(Some(Vec::new())),
            Task::Build(_) => Output::Built(Vec::new()),
        };
        // A source that panics has been reported by the panic hook. Its column stays empty.
        let finished = catch_unwind(AssertUnwindSafe(|| job.run(mesher)));
        self.finished.lock().push(finished.unwrap_or(Finished { column, ticket, output: nothing }));
        true
    }
}

pub(super) struct Pool {
    queues: Arc<Queues>,
    /// Absent when no threads were asked for, or the system gave none.
    threads: Option<ThreadPool>,
    handles: Vec<JoinHandle<()>>,
    submitted: u64,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        let mut handles = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(threads).panic_handler(|_| {});
        let builder = builder.spawn_handler(|thread| {
            let name = format!("voxel-worker-{}", thread.index());
            handles.push(std::thread::Builder::new().name(name).spawn(|| thread.run())?);
            Ok(())
        });
        let threads = if threads == 0 { None } else { builder.build().ok() };
        Self { queues: Arc::default(), threads, handles, submitted: 0 }
    }

    pub fn has_threads(&self) -> bool {
        self.threads.is_some()
    }

    pub fn submit(&mut self, priority: u32, job: Job) {
        self.submitted += 1;
        self.queues.waiting.lock().insert((priority, self.submitted), job);
        if let Some(threads) = &self.threads {
            let queues = self.queues.clone();
            threads.spawn(move || {
                MESHER.with_borrow_mut(|mesher| queues.run_one(mesher));
            });
        }
    }

    /// Runs a waiting job on this thread, and tells whether there was one.
    pub fn help(&self, mesher: &mut Mesher) -> bool {
        self.queues.run_one(mesher)
    }

    pub fn take_finished(&self, into: &mut Vec<Finished>) {
        into.append(&mut self.queues.finished.lock());
    }
}

impl Drop for Pool {
    /// Dropping a rayon pool does not wait for its threads, which must end before the library
    /// is unloaded.
    fn drop(&mut self) {
        self.queues.waiting.lock().clear();
        self.threads = None;
        for handle in self.handles.drain(..) {
            let _ = handle.join();
        }
    }
}
