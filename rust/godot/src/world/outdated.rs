//! Notes which of the Content properties have yet to be applied.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use godot::prelude::*;

/// A set of marks. Resources add to it from their `changed` signal, on any thread.
#[derive(Clone)]
pub struct Outdated(Arc<AtomicU8>);

impl Default for Outdated {
    fn default() -> Self {
        Self(Arc::new(AtomicU8::new(Self::BLOCKS | Self::SOURCE | Self::BOUNDS)))
    }
}

impl Outdated {
    pub const BLOCKS: u8 = 1;
    pub const SOURCE: u8 = 2;
    pub const BOUNDS: u8 = 4;
    pub const SEED: u8 = 8;
    pub const AUTHORED: u8 = 16;
    /// Marks have been taken, and what they stood for is not yet in force.
    pub const APPLYING: u8 = 32;

    pub fn mark(&self, what: u8) {
        self.0.fetch_or(what, Relaxed);
    }

    /// Clears the marks among `what`, and returns those that were set.
    pub fn take(&self, what: u8) -> u8 {
        self.0.fetch_and(!what, Relaxed) & what
    }

    pub fn has(&self, what: u8) -> bool {
        self.0.load(Relaxed) & what != 0
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.load(Relaxed) != 0
    }
}

/// Holds connections to resources' `changed` signals.
#[derive(Default)]
pub struct Watcher(Vec<(Gd<Resource>, Callable)>);

impl Watcher {
    pub fn new(
        resources: impl IntoIterator<Item = Gd<Resource>>,
        outdated: &Outdated,
        what: u8,
    ) -> Self {
        let watched = resources.into_iter().map(|mut resource| {
            let outdated = outdated.clone();
            // Bound, because in the editor godot-rust keeps every bare closure until it quits, and then warns.
            let mark = Callable::from_sync_fn("mark_outdated", move |_| outdated.mark(what))
                .bind(vslice![what]);
            resource.connect("changed", &mark);
            (resource, mark)
        });
        Self(watched.collect())
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        for (resource, mark) in &mut self.0 {
            resource.disconnect("changed", &*mark);
        }
    }
}
