//! A world's own worker threads, which take the most urgent job first.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::jobs::{Finished, Job, Scratch};

thread_local! {
    // Only workers use this. On the engine's thread its destructor would outlive the library.
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch::new());
}

#[derive(Default)]
struct Queues {
    waiting: Waiting,
    for_main_thread: Waiting,
    finished: Mutex<Vec<Finished>>,
}

/// By priority, then by order of arrival.
type Waiting = Mutex<BTreeMap<(u32, u64), Job>>;

impl Queues {
    fn run_one(&self, waiting: &Waiting, scratch: &mut Scratch) -> bool {
        let Some((place, mut job)) = waiting.lock().pop_first() else { return false };
        // A source that panics has been reported by the panic hook. Its column stays empty.
        let output = catch_unwind(AssertUnwindSafe(|| job.advance(scratch)));
        match output.unwrap_or_else(|_| Some(job.task.nothing())) {
            Some(output) => self.finished.lock().push(Finished {
                column: job.column,
                ticket: job.ticket,
                output,
            }),
            None => drop(waiting.lock().insert(place, job)),
        }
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
            handles.push(std::thread::Builder::new().name(name).spawn(|| {
                yield_to_the_game();
                thread.run()
            })?);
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
        if job.needs_main_thread() {
            self.queues.for_main_thread.lock().insert((priority, self.submitted), job);
            return;
        }
        self.queues.waiting.lock().insert((priority, self.submitted), job);
        if let Some(threads) = &self.threads {
            let queues = self.queues.clone();
            threads.spawn(move || {
                SCRATCH.with_borrow_mut(|scratch| queues.run_one(&queues.waiting, scratch));
            });
        }
    }

    /// Runs a job on this thread, and tells whether there was one. It takes the workers' jobs
    /// only if `any`.
    pub fn help(&self, any: bool, scratch: &mut Scratch) -> bool {
        let queues = &self.queues;
        any && queues.run_one(&queues.waiting, scratch)
            || queues.run_one(&queues.for_main_thread, scratch)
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

/// Linux may wake a worker on the core of the thread that gave it work, and let it run first.
fn yield_to_the_game() {
    #[cfg(target_os = "linux")]
    // SAFETY: the parameters are all zero, as this policy needs, and outlive the call.
    unsafe {
        libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
    }
}
