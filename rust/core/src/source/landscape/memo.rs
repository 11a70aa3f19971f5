//! Remembers what was worked out for squares of the world, since each of their columns asks.

use glam::IVec2;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

const MAX_SQUARES: usize = 1024;

pub(super) struct Memo<T>(Mutex<FxHashMap<IVec2, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    /// `work` runs with no lock held, and must always give the same for a square.
    pub fn get(&self, square: IVec2, work: impl FnOnce() -> T) -> T {
        if let Some(known) = self.0.lock().get(&square) {
            return known.clone();
        }
        let found = work();
        let mut known = self.0.lock();
        if known.len() >= MAX_SQUARES {
            known.clear();
        }
        known.insert(square, found.clone());
        found
    }
}
