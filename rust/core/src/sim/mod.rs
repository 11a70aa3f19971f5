//! Flowing liquids, falling blocks, and the game's ticks.
//!
//! Only cells that a change has woken take a turn. What is pending lies in the columns' agendas, beside the
//! player's edits, and this keeps only the clock and an index of the columns around the observers.

mod absence;
mod area;
mod column;
mod outbox;
mod rules;
mod surroundings;
mod task;
mod tick;
mod waking;

use glam::{IVec2, Vec3Swizzles};

use area::SimulatedArea;
pub use outbox::Happening;
use outbox::{Lottery, Outbox, Untold};
use tick::Tick;

use crate::base::Bytes;
use crate::base::codec::{self, Reader as Decoder};
use crate::base::coords::{Cell, ChunkPos, ColumnPos, EDGE};
use crate::base::deadline::Allowance;
use crate::base::disc::Disc;
use crate::base::error::{Error, Result};
use crate::base::hash::mix;
use crate::base::limits::{
    MAX_COORDINATE, MAX_SCHEDULED_TICKS, MAX_SIMULATION_DISTANCE, MAX_TICK_DELAY,
};
use crate::base::mask::CellMask;
use crate::base::save_error::Damage;
use crate::base::workers::Jobs;
use crate::terrain::journal::{Reader, Record};
use crate::terrain::{Absence, Alarm, Change, Terrain, Wake};

/// The ticks that a block takes to fall one cell.
pub(crate) const FALL_PERIOD: u64 = 2;
/// A tick takes whole columns until it has this many wakes, and at most this many of the game's ticks. The
/// rest go first in the next one. They are counts and not times, so that every computer does the same.
const WAKES_PER_TICK: usize = 384;
const SCHEDULED_PER_TICK: usize = 4096;

/// What a tick is worked out with.
pub(crate) struct Workshop<'a> {
    pub terrain: &'a mut Terrain,
    pub jobs: &'a mut Jobs,
    /// Tells whether a column and its neighbours are resident, and has them made so if not.
    pub has_blocks: &'a mut dyn FnMut(ColumnPos, &mut Terrain, &mut Jobs) -> bool,
    /// With none, all is done at once.
    pub allowance: Option<Allowance>,
}

impl Workshop<'_> {
    fn is_late(&self) -> bool {
        self.allowance.is_some_and(|allowance| allowance.deadline.has_passed())
    }
}

/// How random ticks are drawn.
#[derive(Clone, Copy)]
pub(crate) struct RandomTicks {
    pub seed: i64,
    /// The mean time between two of a block's, which is at least 1.
    pub seconds: f64,
}

#[derive(Default)]
pub(crate) struct Simulation {
    /// How many ticks there have been.
    pub clock: u64,
    /// How many turns cells have had.
    pub updates: u64,
    area: SimulatedArea,
    /// The discs of an area that was simulated up to now, but whose columns have yet to be listed.
    unlisted: Vec<Disc>,
    next: Tick,
    outbox: Outbox,
}

impl Simulation {
    /// Goes on from what [`Self::record`] gave.
    pub fn resumed(record: Option<&Bytes>) -> Self {
        record.and_then(|record| Self::read(&mut Decoder::new(record)).ok()).unwrap_or_default()
    }

    /// All that a save needs besides the agendas, unless nothing has been simulated.
    pub fn record(&self) -> Option<Bytes> {
        let discs = self.unlisted.iter().chain(self.area.discs());
        let discs: Vec<_> = discs.map(|disc| (disc.corner.to_array(), disc.radius)).collect();
        let mut out = Vec::new();
        codec::write(&mut out, &(self.clock, &discs, &self.outbox.untold));
        (self.clock > 0 || !discs.is_empty()).then(|| out.into())
    }

    /// Forgets all that it knows of a terrain that has been replaced.
    pub fn restart(&mut self) {
        self.unlisted.extend(std::mem::take(&mut self.area).discs());
        self.next = Tick::default();
    }

    /// Notes the edits since the last call. Unless it `is_on`, they wake nothing.
    pub fn follow_journal(&mut self, terrain: &mut Terrain, is_on: bool) {
        let records = terrain.journal.read(Reader::Simulation).records;
        if !is_on || records.is_empty() {
            return;
        }
        self.next.note_setback();
        let mut disturbed: Vec<(ChunkPos, CellMask)> = Vec::new();
        let mut flush = |own: &mut Self, disturbed: &mut Vec<(ChunkPos, CellMask)>| {
            for (at, cells) in disturbed.drain(..) {
                let alarm = Alarm { since: own.clock, due: own.clock + 1, is_disturbance: true };
                at.column().with_neighbours().into_iter().for_each(|near| own.next.forget(near));
                let wake = Wake::new(at.0.y, alarm, &cells);
                own.add_wake(at.column(), wake, &mut terrain.edits);
            }
        };
        for record in records {
            match *record {
                Record::Block(cell, old, new) if terrain.registry.grounded(old) != new => {
                    if disturbed.last().is_none_or(|last| last.0 != cell.chunk()) {
                        flush(self, &mut disturbed);
                        disturbed.push((cell.chunk(), CellMask::EMPTY));
                    }
                    disturbed[0].1.insert(cell.index());
                }
                Record::Cells(at, ref cells) | Record::Touched(at, ref cells) => {
                    flush(self, &mut disturbed);
                    disturbed.push((at, cells.as_deref().cloned().unwrap_or(CellMask::FULL)));
                }
                Record::Block(cell, ..) => self.next.forget(cell.chunk().column()),
                Record::Layer(at) => self.next.forget(at.column()),
                Record::Area(_) | Record::Data(..) | Record::Simulated(_) => {}
            }
        }
        flush(self, &mut disturbed);
    }

    /// Moves the simulated area. The journal must have been followed.
    pub fn follow_observers(
        &mut self,
        discs: impl Iterator<Item = Disc> + Clone,
        terrain: &mut Terrain,
    ) {
        if !self.unlisted.is_empty() {
            let unlisted = std::mem::take(&mut self.unlisted);
            self.move_area(unlisted, terrain);
        }
        if !discs.clone().eq(self.area.discs().iter().copied()) {
            self.move_area(discs.collect(), terrain);
        }
    }

    /// Has the game told of `cell` in so many ticks, and at the soonest in the next.
    pub fn schedule(&mut self, cell: Cell, ticks: i64, terrain: &mut Terrain) -> Result<()> {
        terrain.check_cell(cell)?;
        let delay = Error::check_range("the delay in ticks", ticks, 0..=MAX_TICK_DELAY)?.max(1);
        let (at, tick) =
            (cell.chunk().column(), (self.clock + delay as u64, cell.0.y, cell.index() as u8));
        let count = terrain.edits.region(at.region()).map_or(0, |region| region.scheduled_ticks());
        if count >= MAX_SCHEDULED_TICKS {
            let expected =
                format_args!("at most {MAX_SCHEDULED_TICKS}; wait for some of them to come");
            let error = Error::invalid("the number of pending ticks", count + 1, expected);
            return Err(error.within(format_args!("the region at {}", at.region())));
        }
        let due = terrain.edits.change_agenda(at, |agenda| {
            agenda.scheduled.insert(tick);
            agenda.next_due()
        })?;
        self.area.set_due(at, due);
        Ok(())
    }

    /// Whether it has no area, and nothing to tell.
    pub fn is_idle(&self) -> bool {
        self.unlisted.is_empty() && self.area.discs().is_empty() && !self.has_untold()
    }

    pub fn has_untold(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Takes a small step toward telling the game all of the last tick, which may give something to tell.
    pub fn tell(&mut self, terrain: &mut Terrain) -> Option<Happening> {
        self.outbox.step(terrain)
    }

    /// Works on the next tick, and tells whether it has been made. The journal must have been followed.
    pub fn try_tick(&mut self, shop: &mut Workshop, random: Option<RandomTicks>) -> bool {
        let number = self.clock + 1;
        let (due, woken) = self.due_columns(number, shop.terrain);
        let drawn: Vec<_> =
            self.area.with_random_ticks(number).filter(|_| random.is_some()).collect();
        let lacking =
            due.iter().chain(&drawn).filter(|&&at| !(shop.has_blocks)(at, shop.terrain, shop.jobs));
        if lacking.count() > 0 {
            return false;
        }
        let Some(all_effects) = self.next.work((number, &woken), &mut self.area, shop) else {
            return false;
        };
        self.clock = number;
        self.take_what_is_due(&due, shop.terrain);
        for effects in all_effects {
            self.make(effects, shop.terrain);
        }
        shop.terrain.journal.read(Reader::Simulation);
        if let Some(RandomTicks { seed, seconds }) = random {
            let threshold = (u64::MAX as f64 / seconds) as u64;
            self.outbox.lottery = Lottery { seed: mix(mix(seed as u64) ^ number), threshold };
            self.outbox.undrawn = drawn.into();
        }
        true
    }

    /// How many cells wait for a turn in the simulated area. It takes time for each.
    pub fn count_awake(&self, terrain: &Terrain) -> u64 {
        let agendas = self.area.due(u64::MAX).filter_map(|at| terrain.edits.agenda_in_memory(at));
        agendas.flat_map(|agenda| &agenda.wakes).map(|wake| wake.cells.len() as u64).sum()
    }

    fn read(decoder: &mut Decoder) -> Result<Self, Damage> {
        let mut simulation =
            Self { clock: decoder.small::<u64>()?.min(1 << 62), ..Self::default() };
        for _ in 0..decoder.count(usize::MAX)? {
            let (corner, radius): ([i32; 2], i32) = decoder.small()?;
            let corner =
                IVec2::from(corner.map(|own| own.clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)));
            let radius = radius.clamp(0, MAX_SIMULATION_DISTANCE);
            simulation.unlisted.push(Disc { corner, radius, margin: 0 });
        }
        for _ in 0..decoder.count(usize::MAX)? {
            simulation.outbox.untold.push_back(decoder.small()?);
        }
        Ok(simulation)
    }

    fn move_area(&mut self, discs: Vec<Disc>, terrain: &mut Terrain) {
        let [entered, left] = self.area.set_discs(discs, terrain.bounds());
        for at in left {
            self.next.forget(at);
            absence::leave(at, self.clock, terrain);
        }
        for at in entered {
            self.outbox
                .untold
                .extend(absence::resume(at, self.clock, terrain).into_iter().flatten());
            self.area.set_due(at, terrain.edits.agenda(at).and_then(|agenda| agenda.next_due()));
        }
    }

    /// The columns that a tick takes, and those of them that have cells to wake.
    fn due_columns(&self, tick: u64, terrain: &mut Terrain) -> (Vec<ColumnPos>, Vec<ColumnPos>) {
        let (mut due, mut woken, mut load) = (Vec::new(), Vec::new(), 0);
        for at in self.area.due(tick) {
            let wakes = terrain.edits.agenda(at).map_or(0, |agenda| agenda.due_wakes(tick).count());
            due.push(at);
            woken.extend((wakes > 0).then_some(at));
            load += wakes.max(1);
            if load >= WAKES_PER_TICK {
                break;
            }
        }
        (due, woken)
    }

    /// Takes the wakes that have had their turn off the agendas, and moves the game's ticks to the outbox.
    fn take_what_is_due(&mut self, columns: &[ColumnPos], terrain: &mut Terrain) {
        let (tick, mut scheduled) = (self.clock, Vec::new());
        for &at in columns {
            let due = terrain.edits.change_agenda(at, |agenda| {
                agenda.wakes.retain(|wake| wake.alarm.due > tick);
                while scheduled.len() < SCHEDULED_PER_TICK
                    && let Some(&(due, y, place)) =
                        agenda.scheduled.first().filter(|own| own.0 <= tick)
                {
                    agenda.scheduled.pop_first();
                    let offset = IVec2::new((place % 16).into(), (place / 16).into());
                    scheduled.push((due, Cell((at.0 * EDGE + offset).extend(y).xzy())));
                }
                agenda.next_due()
            });
            self.area.set_due(at, due.ok().flatten());
        }
        self.outbox.untold.extend(scheduled.into_iter().map(|(_, cell)| Untold::Scheduled(cell)));
    }

    fn make(&mut self, effects: column::Effects, terrain: &mut Terrain) {
        self.updates += effects.updates;
        for (step, _) in effects.steps {
            // Only a block's data can fail to move, in a region that has no room for it.
            let _ = terrain.apply(Change::Simulated(step));
        }
        for (at, wake) in effects.wakes {
            self.add_wake(at, wake, &mut terrain.edits);
        }
        let name =
            |block: crate::blocks::block::Block| terrain.registry.saved_name(block.id()).into();
        let broken =
            effects.broken.into_iter().map(|(cell, block)| Untold::Broken(cell, name(block)));
        self.outbox.untold.extend(broken);
    }

    /// Outside the area, the alarm counts from when the column's time stopped. In a lost region it is dropped.
    fn add_wake(&mut self, at: ColumnPos, mut wake: Wake, edits: &mut crate::terrain::Edits) {
        let is_within =
            self.area.contains(at) || self.unlisted.iter().any(|disc| disc.contains(at));
        let due = edits.change_agenda(at, |agenda| {
            if !is_within {
                let fresh = || Absence { since: self.clock, layers: Vec::new() };
                let since = agenda.absence.get_or_insert_with(fresh).since;
                let due = since.saturating_add(wake.alarm.due.saturating_sub(self.clock));
                wake.alarm = Alarm { since, due, ..wake.alarm };
            }
            agenda.add(wake);
            agenda.next_due()
        });
        self.area.set_due(at, due.ok().flatten());
    }
}
