//! How much of a frame the view may use.

use std::time::{Duration, Instant};

use crate::base::deadline::Deadline;
use crate::stream::Settings;

/// However crowded the frames are, one in this many installs something.
const PATIENCE: u64 = 3;

#[derive(Default)]
pub(super) struct Budget {
    /// All of this frame's budget, and what was left of it when the update began.
    whole: Duration,
    available: Duration,
    /// The time spent on the plan and on ground since the last update.
    charged: Duration,
    /// What the last steps of an update, which cannot be put off, have lately taken.
    closing: Duration,
    /// How many frames in a row have had little of their budget left for installing.
    crowded_frames: u64,
}

impl Budget {
    /// Counts the time since `began` against the next update.
    pub fn charge(&mut self, began: Instant) {
        self.charged += began.elapsed();
    }

    /// Begins an update, and returns when its work must end.
    pub fn begin(&mut self, settings: &Settings, is_first_view: bool) -> Deadline {
        self.whole = if is_first_view { settings.loading_budget } else { settings.frame_budget };
        // Later in the frame, the engine needs about an eighth more to take up new meshes and bodies.
        let afterwards = if is_first_view { Duration::ZERO } else { self.whole / 8 };
        let spent = std::mem::take(&mut self.charged) + self.closing + afterwards;
        self.available = self.whole.saturating_sub(spent);
        Deadline::after(self.available)
    }

    /// Takes the place of an update that has nothing to do.
    pub fn rest(&mut self) {
        self.charged = Duration::ZERO;
    }

    pub fn share_for_freeing(&self) -> Deadline {
        Deadline::after(self.available / 3)
    }

    /// Whether this frame must install something, however little time is left. Ask once in each.
    pub fn must_install(&mut self, deadline: Deadline) -> bool {
        let is_crowded = deadline.is_within(self.whole / 4);
        self.crowded_frames = if is_crowded { self.crowded_frames + 1 } else { 0 };
        self.crowded_frames.is_multiple_of(PATIENCE) || self.whole.is_zero()
    }

    pub fn note_closing(&mut self, time: Duration) {
        self.closing = (self.closing * 3 + time) / 4;
    }
}
