//! The columns around the observers, and the order in which their work is due.

use std::collections::BTreeSet;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::task::Beneath;
use crate::base::coords::{Area, ColumnPos};
use crate::base::disc::Disc;
use crate::base::error::Result;
use crate::base::hash::mix;
use crate::blocks::behaviour::TICKS_PER_SECOND;
use crate::terrain::{Absence, Agenda, Alarm, Edits, Wake};

#[derive(Default)]
struct Column {
    /// How many discs it lies in.
    discs: u32,
    due: Option<u64>,
    beneath: Beneath,
}

#[derive(Default)]
pub(super) struct SimulatedArea {
    discs: Vec<Disc>,
    /// Whether the discs' columns have been simulated up to now, but have yet to be listed.
    is_unlisted: bool,
    columns: FxHashMap<ColumnPos, Column>,
    queue: BTreeSet<(u64, [i32; 2])>,
    /// The columns that get their random ticks in each tick of a second.
    phases: [BTreeSet<[i32; 2]>; TICKS_PER_SECOND as usize],
}

impl SimulatedArea {
    pub fn unlisted(discs: Vec<Disc>) -> Self {
        Self { discs, is_unlisted: true, ..Self::default() }
    }

    /// The discs that have yet to be given to [`Self::set_discs`], if any have.
    pub fn take_unlisted(&mut self) -> Option<Vec<Disc>> {
        std::mem::take(&mut self.is_unlisted).then(|| std::mem::take(&mut self.discs))
    }

    pub fn discs(&self) -> &[Disc] {
        &self.discs
    }

    /// Keeps the order of the columns in step with the change. Fails if the region is lost.
    pub fn change_agenda(
        &mut self,
        at: ColumnPos,
        edits: &mut Edits,
        change: impl FnOnce(&mut Agenda),
    ) -> Result<()> {
        let due = edits.change_agenda(at, |agenda| {
            change(agenda);
            agenda.next_due()
        });
        due.map(|due| self.set_due(at, due))
    }

    /// Outside the area, the alarm counts from when the column's time stopped. In a lost region it is dropped.
    pub fn add_wake(&mut self, at: ColumnPos, mut wake: Wake, clock: u64, edits: &mut Edits) {
        let is_within = self.columns.contains_key(&at)
            || self.is_unlisted && self.discs.iter().any(|disc| disc.contains(at));
        let _ = self.change_agenda(at, edits, |agenda| {
            if !is_within {
                let since = agenda
                    .absence
                    .get_or_insert(Absence { since: clock, layers: Vec::new() })
                    .since;
                let due = since.saturating_add(wake.alarm.due.saturating_sub(clock));
                wake.alarm = Alarm { since, due, ..wake.alarm };
            }
            agenda.add(wake);
        });
    }

    /// Returns the columns that have entered, and those that have left.
    pub fn set_discs(&mut self, discs: Vec<Disc>, bounds: Area) -> [Vec<ColumnPos>; 2] {
        let old = std::mem::replace(&mut self.discs, discs);
        let (mut entered, mut left) = (Vec::new(), Vec::new());
        for at in lacking_in(&old, &self.discs, bounds) {
            let column = self.columns.entry(at).or_default();
            column.discs += 1;
            entered.extend((column.discs == 1).then_some(at));
        }
        for at in lacking_in(&self.discs, &old, bounds) {
            let Some(column) = self.columns.get_mut(&at) else { continue };
            column.discs -= 1;
            left.extend((column.discs == 0).then_some(at));
        }
        entered.iter().for_each(|&at| _ = self.phases[phase(at)].insert(at.0.into()));
        for &at in &left {
            self.set_due(at, None);
            self.columns.remove(&at);
            self.phases[phase(at)].remove(&at.0.to_array());
        }
        [entered, left]
    }

    /// Does nothing for a column outside the area.
    pub fn set_due(&mut self, at: ColumnPos, due: Option<u64>) {
        if let Some(column) = self.columns.get_mut(&at).filter(|column| column.due != due) {
            let old = std::mem::replace(&mut column.due, due);
            old.into_iter().for_each(|old| _ = self.queue.remove(&(old, at.0.into())));
            self.queue.extend(due.map(|due| (due, at.0.into())));
        }
    }

    /// The columns that have work by that tick, those that have waited longest first.
    pub fn due(&self, tick: u64) -> impl Iterator<Item = ColumnPos> {
        let due = self.queue.iter().take_while(move |own| own.0 <= tick);
        due.map(|own| ColumnPos(own.1.into()))
    }

    pub fn with_random_ticks(&self, tick: u64) -> impl Iterator<Item = ColumnPos> {
        self.phases[(tick % TICKS_PER_SECOND) as usize].iter().map(|&at| ColumnPos(at.into()))
    }

    pub fn beneath(&mut self, at: ColumnPos) -> Option<&mut Beneath> {
        self.columns.get_mut(&at).map(|column| &mut column.beneath)
    }
}

/// The columns of each of `new` that the disc at the same place in `old` lacks.
fn lacking_in(old: &[Disc], new: &[Disc], bounds: Area) -> impl Iterator<Item = ColumnPos> {
    let none = Disc { corner: IVec2::ZERO, radius: 0, margin: 0 };
    let pairs = new.iter().zip(old.iter().copied().chain(std::iter::repeat(none)));
    pairs.filter(|(new, old)| *new != old).flat_map(move |(new, old)| new.minus(old, bounds))
}

fn phase(at: ColumnPos) -> usize {
    (mix(mix(at.0.x as u64) ^ at.0.y as u64) % TICKS_PER_SECOND) as usize
}
