//! A tick that is known, and is being swapped in.
//!
//! A large one takes several frames, a column at a time. Its columns can go in any order, so an edit first has
//! its own column brought up to date, and then counts as made after the tick.

use rustc_hash::FxHashMap;

use super::area::SimulatedArea;
use super::column::Effects;
use crate::base::coords::ColumnPos;
use crate::terrain::{Change, Terrain};

#[derive(Default)]
pub(super) struct Commit {
    tick: u64,
    /// From the last to the first, with those that have been made out of turn.
    order: Vec<ColumnPos>,
    effects: FxHashMap<ColumnPos, Effects>,
}

impl Commit {
    pub fn new(tick: u64, effects: Vec<(ColumnPos, Effects)>) -> Self {
        let order = effects.iter().rev().map(|own| own.0).collect();
        Self { tick, order, effects: effects.into_iter().collect() }
    }

    #[inline]
    pub fn columns_left(&self) -> usize {
        self.effects.len()
    }

    pub fn make_some(&mut self, count: usize, area: &mut SimulatedArea, terrain: &mut Terrain) {
        for at in self.order.split_off(self.order.len().saturating_sub(count)).into_iter().rev() {
            self.make(at, area, terrain);
        }
    }

    /// Does nothing if the tick has nothing left for the column.
    pub fn make(&mut self, at: ColumnPos, area: &mut SimulatedArea, terrain: &mut Terrain) {
        let Some(Effects { steps, wakes, .. }) = self.effects.remove(&at) else { return };
        // A lost region has no agendas, so it never comes up here.
        let _ = area.change_agenda(at, &mut terrain.edits, |agenda| {
            agenda.wakes.retain(|wake| wake.alarm.due > self.tick);
        });
        for (step, _) in steps {
            // Only a block's data can fail to move, in a region that has no room for it.
            let _ = terrain.apply(Change::Simulated(step));
        }
        for (at, wake) in wakes {
            area.add_wake(at, wake, self.tick, &mut terrain.edits);
        }
    }
}
