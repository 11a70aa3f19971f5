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

/// How long each unit of some work, such as a vertex to install, has lately taken.
#[derive(Default)]
pub(crate) struct Pace(Duration);

impl Pace {
    pub fn cost_of(&self, units: usize) -> Duration {
        self.0 * units as u32
    }

    pub fn note(&mut self, units: usize, time: Duration) {
        let each = time / units.max(1) as u32;
        // A thread that was interrupted says nothing of the work, and must not hold up what follows.
        self.0 = if self.0.is_zero() { each } else { (self.0 * 3 + each.min(self.0 * 2)) / 4 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_follows_the_work_but_not_one_interruption() {
        let (mut pace, millisecond) = (Pace::default(), Duration::from_millis(1));
        pace.note(1000, millisecond);
        pace.note(1000, 50 * millisecond);
        assert_eq!(pace.cost_of(4000), 5 * millisecond);
        (0..30).for_each(|_| pace.note(1000, 8 * millisecond));
        assert!(pace.cost_of(1000) > 7 * millisecond);
    }
}
