//! Keeping work within a time.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self(Instant::now() + time)
    }

    pub fn has_passed(self) -> bool {
        self.is_within(Duration::ZERO)
    }

    pub fn is_within(self, time: Duration) -> bool {
        Instant::now() + time >= self.0
    }
}

/// Permits steps of work until a deadline.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub deadline: Deadline,
    /// Whether the next step is permitted however late it is, so that work never stops altogether.
    pub is_step_owed: bool,
}

impl Allowance {
    /// Asks to begin a step that should take about `cost`.
    pub fn permits(&mut self, cost: Duration) -> bool {
        std::mem::take(&mut self.is_step_owed) || !self.deadline.is_within(cost)
    }
}
