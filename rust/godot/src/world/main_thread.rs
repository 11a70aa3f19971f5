//! Has the main thread do what another thread may not, without ever waiting for it in vain.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use godot::prelude::*;
use godot::sys::is_main_thread;
use parking_lot::Mutex;
use voxel_core::{Error, Result};

use super::handle::{Handle, used_while_generating};
use crate::resources::is_in_threaded_script;

/// A main thread that shows no life for this long is taken to be waiting for the thread that asked.
pub const PATIENCE: Duration = Duration::from_secs(2);

struct Request {
    /// It is dead once the thread has given up.
    waiter: Weak<()>,
    work: Box<dyn FnOnce(&Handle) + Send>,
}

pub struct MainThread {
    /// It is absent once the node has been freed.
    requests: Mutex<Option<Vec<Request>>>,
    /// Calls [`Handle::serve_threads`].
    serve: Callable,
    /// It rises as the main thread works on requests.
    signs_of_life: AtomicU64,
    /// Whether a thread has waited in vain since the last of those. Then no other waits at all.
    is_stuck: AtomicBool,
}

impl MainThread {
    pub fn new(node: &Gd<Node3D>) -> Self {
        Self {
            requests: Mutex::new(Some(Vec::new())),
            serve: node.callable("_serve_threads"),
            signs_of_life: AtomicU64::new(0),
            is_stuck: AtomicBool::new(false),
        }
    }

    pub fn show_life(&self) {
        self.signs_of_life.fetch_add(1, Relaxed);
        self.is_stuck.store(false, Relaxed);
    }

    /// Wakes every thread that waits, for good.
    pub fn refuse_all(&self) {
        self.requests.lock().take();
    }

    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Handle) -> T + Send + 'static,
    ) -> Option<T> {
        let ((sender, receiver), waiter) = (sync_channel(1), Arc::new(()));
        let work = Box::new(move |handle: &Handle| drop(sender.send(work(handle))));
        let request = Request { waiter: Arc::downgrade(&waiter), work };
        self.requests.lock().as_mut().filter(|_| !self.is_stuck.load(Relaxed))?.push(request);
        self.serve.call_deferred(&[]);
        loop {
            let before = self.signs_of_life.load(Relaxed);
            match receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if self.signs_of_life.load(Relaxed) != before => {}
                Err(RecvTimeoutError::Timeout) => {
                    self.is_stuck.store(true, Relaxed);
                    // Should the main thread have come back just now, this call clears the mark.
                    self.serve.call_deferred(&[]);
                    return None;
                }
                result => return result.ok(),
            }
        }
    }
}

impl Handle {
    /// Does `work` on the main thread, and waits for it. `what` says what needs that thread.
    pub fn on_main_thread<T: Send + 'static>(
        &self,
        what: &'static str,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T> {
        // The main thread may be waiting for that script's chunk.
        if is_in_threaded_script() {
            return Err(used_while_generating());
        }
        if is_main_thread() {
            return Ok(work(self));
        }
        let place = "needed on another thread, and the main thread did not answer";
        let expected =
            "used on the main thread first, or while that thread does not wait for this one";
        self.main_thread.ask(work).ok_or_else(|| Error::invalid(what, place, expected))
    }

    pub fn serve_threads(&self) {
        if !is_main_thread() || self.check_not_generating().is_err() {
            return;
        }
        let requests = self.main_thread.requests.lock().as_mut().map(std::mem::take);
        self.main_thread.show_life();
        for request in
            requests.into_iter().flatten().filter(|request| request.waiter.strong_count() > 0)
        {
            (request.work)(self);
            self.main_thread.show_life();
        }
    }
}
