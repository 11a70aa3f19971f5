//! How much of a frame the view may use.

use std::time::{Duration, Instant};

use crate::base::deadline::Deadline;
use crate::stream::Settings;

/// However crowded the frames are, one in this many installs something.
const PATIENCE: u64 = 3;
/// Streaming comes in bursts, as an observer enters a chunk. It keeps to a part of the budget until it
/// has been behind for this many frames, so a burst makes no spike.
const GENTLE_FRAMES: u64 = 30;

/// The most urgent kind that a frame has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    FirstView,
    /// Edits, or so many builds that holes would soon show.
    Pressing,
    Streaming,
}

#[derive(Default)]
pub(super) struct Budget {
    /// All of this frame's budget, and what was left of it when the update began.
    whole: Duration,
    available: Duration,
    /// The time spent on the plan and on ground since the last update.
    charged: Duration,
    /// What the last steps of an update, which cannot be put off, have lately taken: as a rule, and at
    /// most. Those that sweep for caves or make the horizon's seam take several times the mean.
    mean_closing: Duration,
    longest_closing: Duration,
    /// How many frames in a row have had little of their budget left for installing.
    crowded_frames: u64,
    /// How many frames in a row have left columns to load.
    frames_behind: u64,
}

impl Budget {
    /// Counts the time since `began` against the next update.
    pub fn charge(&mut self, began: Instant) {
        self.charged += began.elapsed();
    }

    /// Begins an update, and returns when its work must end.
    pub fn begin(&mut self, settings: &Settings, work: Work) -> Deadline {
        let eighths_left_over = match work {
            Work::FirstView => 0,
            Work::Streaming if self.frames_behind < GENTLE_FRAMES => 3,
            // Later in the frame, the engine needs about an eighth more to take up new meshes and bodies.
            Work::Streaming | Work::Pressing => 1,
        };
        self.whole =
            if work == Work::FirstView { settings.loading_budget } else { settings.frame_budget };
        let left_over = self.whole * eighths_left_over / 8;
        let closing = match work {
            Work::Streaming => self.longest_closing,
            Work::FirstView | Work::Pressing => self.mean_closing,
        };
        let spent = std::mem::take(&mut self.charged) + closing + left_over;
        self.available = self.whole.saturating_sub(spent);
        Deadline::after(self.available)
    }

    /// Takes the place of an update that has nothing to do.
    pub fn rest(&mut self) {
        self.charged = Duration::ZERO;
    }

    /// When one of so many equal shares of this update's time ends, if it begins now.
    pub fn share(&self, shares: u32) -> Deadline {
        Deadline::after(self.available / shares)
    }

    /// Whether this frame must install something, however little time is left. Ask once in each.
    pub fn must_install(&mut self, deadline: Deadline) -> bool {
        let is_crowded = deadline.is_within(self.whole / 4);
        self.crowded_frames = if is_crowded { self.crowded_frames + 1 } else { 0 };
        self.crowded_frames.is_multiple_of(PATIENCE) || self.whole.is_zero()
    }

    pub fn note_closing(&mut self, time: Duration, is_behind: bool) {
        self.frames_behind = if is_behind { self.frames_behind + 1 } else { 0 };
        self.mean_closing = (self.mean_closing * 3 + time.min(self.whole / 2)) / 4;
        self.longest_closing = time.max(self.longest_closing * 15 / 16).min(self.whole / 3);
    }
}
