//! The one pool of worker threads that all worlds share. It takes the most urgent job first.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;

use parking_lot::{Condvar, Mutex};

/// Each time that this many jobs have been submitted, the cancelled ones leave the queue.
const JOBS_BETWEEN_PURGES: u64 = 4096;

/// As much as a main thread has. Runaway recursion in a script must meet Godot's limit before this one.
const STACK_BYTES: usize = 8 << 20;

/// The pool lasts as long as any world that has used it.
static SHARED_POOL: Mutex<Weak<Pool>> = Mutex::new(Weak::new());

/// The buffers that one thread reuses from job to job: one of each type, made on first use.
#[derive(Default)]
pub(crate) struct Scratch(Vec<Box<dyn Any + Send + Sync>>);

impl Scratch {
    pub fn get<T: Default + Send + Sync + 'static>(&mut self) -> &mut T {
        if !self.0.iter().any(|buffers| buffers.is::<T>()) {
            self.0.push(Box::<T>::default());
        }
        self.0.iter_mut().find_map(|buffers| buffers.downcast_mut()).expect("added above")
    }
}

/// The result of a job, once it has one. Dropping this cancels the job.
pub(crate) struct Pending<T> {
    result: Arc<Mutex<Option<T>>>,
    _counted: Arc<()>,
}

impl<T> Pending<T> {
    pub fn is_done(&self) -> bool {
        self.result.lock().is_some()
    }

    pub fn take(&self) -> Option<T> {
        self.result.lock().take()
    }
}

struct Job {
    /// Dead once the job has been cancelled.
    result: Weak<dyn Any + Send + Sync>,
    run: Box<dyn FnOnce(&mut Scratch) + Send>,
}

#[derive(Default)]
struct Waiting {
    /// By priority, then by order of arrival.
    jobs: BTreeMap<(u32, u64), Job>,
    submitted: u64,
    is_stopping: bool,
}

impl Waiting {
    fn pop(&mut self) -> Option<Job> {
        let mut jobs = std::iter::from_fn(|| self.jobs.pop_first().map(|(_, job)| job));
        jobs.find(|job| job.result.strong_count() > 0)
    }
}

#[derive(Default)]
struct Queue {
    waiting: Mutex<Waiting>,
    has_news: Condvar,
}

impl Queue {
    fn work_until_stopped(&self) {
        let mut scratch = Scratch::default();
        let mut waiting = self.waiting.lock();
        while !waiting.is_stopping {
            match waiting.pop() {
                Some(job) => {
                    parking_lot::MutexGuard::unlocked(&mut waiting, || (job.run)(&mut scratch));
                }
                None => self.has_news.wait(&mut waiting),
            }
        }
    }
}

#[derive(Default)]
struct Pool {
    queue: Arc<Queue>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Pool {
    /// The shared pool, grown to `threads` if the system gives that many.
    fn shared(threads: usize) -> Arc<Self> {
        let mut shared = SHARED_POOL.lock();
        let pool = shared.upgrade().unwrap_or_default();
        *shared = Arc::downgrade(&pool);
        let mut running = pool.threads.lock();
        for number in running.len()..threads {
            let queue = pool.queue.clone();
            let thread = std::thread::Builder::new().name(format!("voxel-worker-{number}"));
            running.extend(thread.stack_size(STACK_BYTES).spawn(move || {
                yield_to_the_game();
                queue.work_until_stopped();
            }));
        }
        drop(running);
        pool
    }

    fn stop(&self) {
        self.queue.waiting.lock().is_stopping = true;
        self.queue.has_news.notify_all();
        for thread in self.threads.lock().drain(..) {
            let _ = thread.join();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Ends the workers and waits for them, as must be done before the library is unloaded. A world
/// that is still in use then does its own work.
pub fn stop_workers() {
    let pool = std::mem::take(&mut *SHARED_POOL.lock()).upgrade();
    pool.inspect(|pool| pool.stop());
}

/// One world's way to the workers.
pub(crate) struct Jobs {
    /// How many threads the pool must have. With none, this world gets a queue of its own.
    threads: usize,
    pool: Option<Arc<Pool>>,
    /// Each [`Pending`] holds a reference.
    counter: Arc<()>,
    /// For the work that is done on the world's own thread.
    pub scratch: Scratch,
    /// How many jobs, or parts of them, were dropped as unwanted or outdated.
    pub skipped: u64,
}

impl Jobs {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: None, counter: Arc::new(()), scratch: Scratch::default(), skipped: 0 }
    }

    /// How many jobs have been submitted and not yet dropped.
    pub fn outstanding(&self) -> usize {
        Arc::strong_count(&self.counter) - 1
    }

    /// Whether jobs get done without [`Self::help`].
    pub fn has_threads(&self) -> bool {
        self.pool.as_ref().is_some_and(|pool| !pool.threads.lock().is_empty())
    }

    /// Lower priorities go first. Work that panics, which the panic hook reports, gives the default.
    pub fn submit<T: Default + Send + 'static>(
        &mut self,
        priority: u32,
        work: impl FnOnce(&mut Scratch) -> T + Send + 'static,
    ) -> Pending<T> {
        let result = Arc::new(Mutex::new(None));
        let destination = Arc::downgrade(&result);
        let job = Job {
            result: destination.clone(),
            run: Box::new(move |scratch| {
                let value = catch_unwind(AssertUnwindSafe(|| work(scratch))).unwrap_or_default();
                destination.upgrade().inspect(|result| *result.lock() = Some(value));
            }),
        };
        let pool = self.pool.get_or_insert_with(|| match self.threads {
            0 => Arc::default(),
            threads => Pool::shared(threads),
        });
        let mut waiting = pool.queue.waiting.lock();
        waiting.submitted += 1;
        if waiting.submitted.is_multiple_of(JOBS_BETWEEN_PURGES) {
            waiting.jobs.retain(|_, job| job.result.strong_count() > 0);
        }
        let place = (priority, waiting.submitted);
        waiting.jobs.insert(place, job);
        drop(waiting);
        pool.queue.has_news.notify_one();
        Pending { result, _counted: self.counter.clone() }
    }

    /// Runs the most urgent job on this thread, and tells whether there was one.
    pub fn help(&mut self) -> bool {
        let job = self.pool.as_ref().and_then(|pool| pool.queue.waiting.lock().pop());
        job.map(|job| (job.run)(&mut self.scratch)).is_some()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urgent_jobs_go_first_and_cancelled_ones_never() {
        let (mut jobs, order) = (Jobs::new(0), Arc::new(Mutex::new(Vec::new())));
        let mut pending = Vec::from([5, 1, 9, 3].map(|priority| {
            let order = order.clone();
            jobs.submit(priority, move |_| order.lock().push(priority))
        }));
        pending.pop();
        while jobs.help() {}
        assert_eq!((order.lock().clone(), jobs.outstanding()), (vec![1, 5, 9], 3));
    }

    #[test]
    fn worlds_share_their_threads() {
        let mut worlds = [Jobs::new(1), Jobs::new(2)];
        for jobs in &mut worlds {
            let pending = jobs.submit(0, |_| std::thread::current().name().map(String::from));
            let name = std::iter::repeat_with(|| pending.take()).flatten().next().flatten();
            assert!(name.unwrap().starts_with("voxel-worker-"));
        }
        let [first, second] = worlds.map(|jobs| jobs.pool.unwrap());
        assert!(Arc::ptr_eq(&first, &second));
    }
}
