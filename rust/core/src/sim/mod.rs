//! Flowing liquids, falling blocks, and the game's ticks.
//!
//! Only cells that a change has woken take a turn. What is pending lies in the columns' agendas, beside the
//! player's edits, and this keeps only the clock and an index of the columns around the observers. Each tick is
//! worked out, then swapped in, and then told to the game.

mod absence;
mod area;
mod column;
mod commit;
mod outbox;
mod record;
mod rules;
mod surroundings;
mod task;
mod tick;
mod waking;

use glam::{IVec2, Vec3Swizzles};

use area::SimulatedArea;
use commit::Commit;
pub use outbox::Happening;
use outbox::{Lottery, Outbox, Untold};
use record::SavedState;
use tick::Tick;

use crate::base::Bytes;
use crate::base::coords::{Cell, ChunkPos, ColumnPos, EDGE};
use crate::base::deadline::Deadline;
use crate::base::disc::Disc;
use crate::base::error::{Error, Result};
use crate::base::hash::mix;
use crate::base::limits::{MAX_SCHEDULED_TICKS, MAX_TICK_DELAY};
use crate::base::mask::CellMask;
use crate::base::workers::Jobs;
use crate::terrain::journal::{Reader, Record};
use crate::terrain::{Alarm, Edits, Terrain, Wake};

/// The ticks that a block takes to fall one cell.
pub(crate) const FALL_PERIOD: u64 = 2;
/// A tick takes whole columns until it has this many wakes, and at most this many of the game's ticks. The
/// rest go first in the next one. They are counts and not times, so that every computer does the same.
const WAKES_PER_TICK: usize = 1024;
const SCHEDULED_PER_TICK: usize = 4096;
/// So many columns are swapped in together, so an ordinary tick is never seen in part.
const COLUMNS_PER_SWAP: usize = 16;

/// What a tick is worked out with.
pub(crate) struct Workshop<'a> {
    pub terrain: &'a mut Terrain,
    pub jobs: &'a mut Jobs,
    /// Tells whether a column and its neighbours are resident, and has them made so if not.
    pub has_blocks: &'a mut dyn FnMut(ColumnPos, &mut Terrain, &mut Jobs) -> bool,
    /// With none, all is done at once.
    pub deadline: Option<Deadline>,
}

impl Workshop<'_> {
    fn is_late(&self) -> bool {
        self.deadline.is_some_and(Deadline::has_passed)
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
    next: Tick,
    commit: Commit,
    outbox: Outbox,
}

impl Simulation {
    /// Goes on from what [`Self::record`] gave.
    pub fn resumed(record: Option<&Bytes>) -> Self {
        let state = record.and_then(|own| SavedState::decode(own).ok()).unwrap_or_default();
        let (area, outbox) = (SimulatedArea::unlisted(state.discs), Outbox::of(state.untold));
        Self { clock: state.clock, area, outbox, ..Self::default() }
    }

    /// All that a save needs besides the agendas, unless nothing has been simulated.
    pub fn record(&self) -> Option<Bytes> {
        let (discs, untold) = (self.area.discs().to_vec(), self.outbox.untold.clone());
        (self.clock > 0 || !discs.is_empty())
            .then(|| SavedState { clock: self.clock, discs, untold }.encode())
    }

    /// Forgets all that it knows of the terrain. The last tick must have been swapped in.
    pub fn restart(&mut self) {
        (self.area, self.next) =
            (SimulatedArea::unlisted(self.area.discs().to_vec()), Tick::default());
    }

    /// Whether it has no area, and nothing left to do.
    pub fn is_idle(&self) -> bool {
        self.area.discs().is_empty() && !self.is_swapping() && !self.has_untold()
    }

    /// Notes the edits since the last call. Unless it `is_on`, they wake nothing.
    pub fn follow_journal(&mut self, terrain: &mut Terrain, is_on: bool) {
        let records = terrain.journal.read(Reader::Simulation).records;
        if !is_on || records.is_empty() {
            return;
        }
        self.next.note_setback();
        // Edits come in runs within one chunk.
        let mut run: Option<(ChunkPos, CellMask)> = None;
        for record in records {
            match *record {
                Record::Block(cell, old, new) if terrain.registry.grounded(old) != new => {
                    if let Some((at, cells)) = run.take_if(|run| run.0 != cell.chunk()) {
                        self.disturb(at, &cells, &mut terrain.edits);
                    }
                    run.get_or_insert_with(|| (cell.chunk(), CellMask::EMPTY))
                        .1
                        .insert(cell.index());
                }
                Record::Cells(at, ref cells) | Record::Touched(at, ref cells) => {
                    self.disturb(
                        at,
                        cells.as_deref().unwrap_or(&CellMask::FULL),
                        &mut terrain.edits,
                    );
                }
                Record::Block(cell, ..) => self.next.forget(cell.chunk().column()),
                Record::Layer(at) => self.next.forget(at.column()),
                Record::Area(_) | Record::Data(..) | Record::Simulated(_) => {}
            }
        }
        run.into_iter().for_each(|(at, cells)| self.disturb(at, &cells, &mut terrain.edits));
    }

    /// Moves the simulated area. The journal must have been followed.
    pub fn follow_observers(
        &mut self,
        discs: impl Iterator<Item = Disc> + Clone,
        terrain: &mut Terrain,
    ) {
        if let Some(unlisted) = self.area.take_unlisted() {
            self.move_area(unlisted, terrain);
        }
        if !discs.clone().eq(self.area.discs().iter().copied()) {
            self.swap_in(None, terrain);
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
        self.area.change_agenda(at, &mut terrain.edits, |agenda| _ = agenda.scheduled.insert(tick))
    }

    /// Works on the next tick, and tells whether it has begun to be swapped in. The last must be over, and the
    /// journal followed.
    pub fn try_tick(&mut self, shop: &mut Workshop, random: Option<RandomTicks>) -> bool {
        let number = self.clock + 1;
        let [due, woken] = self.due_columns(number, &mut shop.terrain.edits);
        let drawn: Vec<_> =
            self.area.with_random_ticks(number).filter(|_| random.is_some()).collect();
        let lacking =
            due.iter().chain(&drawn).filter(|&&at| !(shop.has_blocks)(at, shop.terrain, shop.jobs));
        if lacking.count() > 0 {
            return false;
        }
        let Some(mut effects) = self.next.work((number, &woken), &mut self.area, shop) else {
            return false;
        };
        self.clock = number;
        self.take_scheduled(&due, &mut shop.terrain.edits);
        for (_, own) in &mut effects {
            self.updates += own.updates;
            self.outbox
                .untold
                .extend(own.broken.drain(..).map(|(cell, name)| Untold::Broken(cell, name)));
        }
        if let Some(RandomTicks { seed, seconds }) = random {
            let threshold = (u64::MAX as f64 / seconds) as u64;
            self.outbox.lottery = Lottery { seed: mix(mix(seed as u64) ^ number), threshold };
            self.outbox.undrawn = drawn.into();
        }
        self.commit = Commit::new(number, effects);
        self.swap_in_some(shop.terrain);
        true
    }

    #[inline]
    pub fn is_swapping(&self) -> bool {
        self.commit.columns_left() > 0
    }

    pub fn swap_in_some(&mut self, terrain: &mut Terrain) {
        self.commit.make_some(COLUMNS_PER_SWAP, &mut self.area, terrain);
    }

    /// Swaps in what the last tick does to one column, or to all. That must come before an edit, or a save.
    #[cold]
    pub fn swap_in(&mut self, column: Option<ColumnPos>, terrain: &mut Terrain) {
        match column {
            Some(at) => self.commit.make(at, &mut self.area, terrain),
            None => self.commit.make_some(usize::MAX, &mut self.area, terrain),
        }
    }

    pub fn has_untold(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Takes a small step toward telling the game all of the last tick, which may give something to tell.
    pub fn tell(&mut self, terrain: &mut Terrain) -> Option<Happening> {
        self.outbox.step(terrain)
    }

    /// How many cells wait for a turn in the simulated area. It takes time for each.
    pub fn count_awake(&self, terrain: &Terrain) -> u64 {
        let agendas = self.area.due(u64::MAX).filter_map(|at| terrain.edits.agenda_in_memory(at));
        agendas.flat_map(|agenda| &agenda.wakes).map(|wake| wake.cells.len() as u64).sum()
    }

    fn disturb(&mut self, at: ChunkPos, cells: &CellMask, edits: &mut Edits) {
        at.column().with_neighbours().into_iter().for_each(|near| self.next.forget(near));
        let alarm = Alarm { since: self.clock, due: self.clock + 1, is_disturbance: true };
        self.area.add_wake(at.column(), Wake::new(at.0.y, alarm, cells), self.clock, edits);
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
    fn due_columns(&self, tick: u64, edits: &mut Edits) -> [Vec<ColumnPos>; 2] {
        let (mut due, mut woken, mut load) = (Vec::new(), Vec::new(), 0);
        for at in self.area.due(tick) {
            let wakes = edits.agenda(at).map_or(0, |agenda| agenda.due_wakes(tick).count());
            due.push(at);
            woken.extend((wakes > 0).then_some(at));
            load += wakes.max(1);
            if load >= WAKES_PER_TICK {
                break;
            }
        }
        [due, woken]
    }

    /// Moves the game's ticks that are due to the outbox.
    fn take_scheduled(&mut self, columns: &[ColumnPos], edits: &mut Edits) {
        let is_due = |tick: &&(u64, i32, u8)| tick.0 <= self.clock;
        let mut cells = Vec::new();
        for &at in columns {
            if edits.agenda(at).and_then(|agenda| agenda.scheduled.first().filter(is_due)).is_none()
            {
                continue;
            }
            let _ = self.area.change_agenda(at, edits, |agenda| {
                while cells.len() < SCHEDULED_PER_TICK
                    && let Some(&(_, y, place)) = agenda.scheduled.first().filter(is_due)
                {
                    agenda.scheduled.pop_first();
                    let offset = IVec2::new((place % 16).into(), (place / 16).into());
                    cells.push(Cell((at.0 * EDGE + offset).extend(y).xzy()));
                }
            });
        }
        self.outbox.untold.extend(cells.into_iter().map(Untold::Scheduled));
    }
}
