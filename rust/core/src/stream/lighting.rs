//! Keeps the columns' light current.
//!
//! A few edits are relit in place, before the frame's rebuilds. Many edits, or edits beside a
//! column whose light is not current, have the columns around them lit afresh on a worker.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Cause;
use super::column_jobs::{ColumnJobs, take_finished};
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::mask::CellMask;
use crate::base::workers::Jobs;
use crate::light::{Channel, ColumnLight, LightChunk, LightSample, Lighter, Nine};
use crate::terrain::journal::{Reader, Record};
use crate::terrain::{ColumnChunks, Terrain};

/// The most cells that wait to be relit in place.
const MAX_PENDING_CELLS: usize = 4096;
/// The same for those that the simulation has changed.
const MAX_SIMULATED_CELLS: usize = 128;
/// How many cells one call may visit before it leaves the rest to the workers: a few torches.
const MAX_WORK: usize = 20_000;
/// What unpacking a column's surroundings costs, in visits.
const WORK_PER_COLUMN: usize = 1000;
/// The most columns that are lit afresh at once.
const MAX_RELIGHTS: usize = 384;
/// The simulation starts none while this many are out, so that the workers have time for its meshes.
const MAX_SIMULATED_RELIGHTS: usize = 12;

#[derive(Default)]
pub(crate) struct Lighting {
    columns: FxHashMap<ColumnPos, ColumnLight>,
    /// For those that were lit from only part of the blocks around them, the lowest level of that part.
    floors: FxHashMap<ColumnPos, usize>,
    /// Each gives such a level too.
    jobs: ColumnJobs<(usize, Vec<LightChunk>)>,
    /// The columns of those jobs that only the simulation has caused.
    simulated_jobs: FxHashSet<ColumnPos>,
    /// The columns whose blocks have changed since the snapshot that their light was, or is being, made from.
    /// Each has the more urgent cause, and the number of jobs that had been started by then.
    outdated: FxHashMap<ColumnPos, (Cause, u64)>,
    jobs_started: u64,
    /// Changed cells that have yet to be relit.
    edited_cells: Vec<Cell>,
    simulated_cells: Vec<Cell>,
    /// The cells whose light has changed, for the view to take.
    pub changes: Vec<(ChunkPos, CellMask, Cause)>,
}

impl Lighting {
    /// Whether the column has been lit from the blocks of the level `floor` and above.
    pub fn has(&self, at: ColumnPos, floor: usize) -> bool {
        self.columns.contains_key(&at) && self.floor(at) <= floor
    }

    pub fn has_job(&self, at: ColumnPos) -> bool {
        self.jobs.contains_key(&at)
    }

    /// Whether the column has light, or a job to make it.
    pub fn knows(&self, at: ColumnPos) -> bool {
        self.columns.contains_key(&at) || self.jobs.contains_key(&at)
    }

    /// The light at `cell`, which is within the bounds, if its column's light is current.
    pub fn level(&self, cell: Cell, channel: Channel, terrain: &Terrain) -> Option<u8> {
        let at = cell.chunk();
        let column = self
            .columns
            .get(&at.column())
            .filter(|_| self.is_current(at.column()) && self.reaches(at, terrain))?;
        let light = &column[terrain.level_of(at)];
        let colors = if channel == Channel::Block { light.colors(cell.index()) } else { [0; 3] };
        Some(colors.into_iter().fold(light.get(channel, cell.index()), u8::max))
    }

    /// All the light at `cell` as it is drawn, which after a large edit is not current for some frames.
    pub fn sample(&self, cell: Cell, terrain: &Terrain) -> Option<LightSample> {
        let column = self
            .columns
            .get(&cell.chunk().column())
            .filter(|_| terrain.bounds().contains(cell) && self.reaches(cell.chunk(), terrain))?;
        Some(LightSample::of_cell(&column[terrain.level_of(cell.chunk())], cell.index()))
    }

    /// The light of the column and its neighbours, unless one within the bounds has none.
    pub fn around(&self, at: ColumnPos, terrain: &Terrain) -> Option<Nine<ColumnLight>> {
        let columns = at.with_neighbours();
        let has_light = |near: &ColumnPos| {
            self.columns.contains_key(near) || !terrain.bounds().has_column(*near)
        };
        columns.iter().all(has_light).then(|| columns.map(|near| self.columns.get(&near).cloned()))
    }

    pub fn is_current_around(&self, at: ColumnPos, terrain: &Terrain) -> bool {
        at.with_neighbours()
            .into_iter()
            .all(|near| self.is_current(near) || !terrain.bounds().has_column(near))
    }

    /// Whether a cell of the area has been edited and not yet relit.
    pub fn has_edits_in(&self, area: Area) -> bool {
        self.edited_cells.iter().chain(&self.simulated_cells).any(|&cell| area.contains(cell))
    }

    /// The corrections of light that no job has been started for.
    pub fn waiting_work(&self) -> usize {
        let cells = self.edited_cells.len() + self.simulated_cells.len();
        cells.min(1) + self.outdated.len() + self.changes.len().min(1)
    }

    /// Whether no edit is about to change any light that has been made.
    pub fn is_settled(&self) -> bool {
        let mut waiting =
            self.outdated.values().map(|own| own.0).chain(self.changes.iter().map(|own| own.2));
        let is_relit = |at| self.columns.contains_key(at) && !self.simulated_jobs.contains(at);
        self.edited_cells.is_empty()
            && waiting.all(|cause| cause != Cause::Edit)
            && !self.jobs.keys().any(is_relit)
    }

    pub fn heap_bytes(&self) -> usize {
        let chunks = self.columns.values().flat_map(|column| column.iter());
        chunks.map(|chunk| size_of_val(chunk) + chunk.heap_bytes()).sum()
    }

    /// Notes the edits that may have changed the light.
    pub fn follow_journal(&mut self, terrain: &mut Terrain) {
        let (news, registry) = (terrain.journal.read(Reader::Light), &terrain.registry);
        if self.columns.is_empty() && self.jobs.is_empty() {
            return;
        }
        for (at, _) in news.missed.iter().filter(|(_, extent)| extent.is_some()) {
            self.outdate_around(at.column(), Cause::Edit);
        }
        let mut last_outdated = None;
        for record in news.records {
            let room = MAX_PENDING_CELLS - self.edited_cells.len();
            let column = match *record {
                Record::Block(_, old, new)
                    if registry.light_traits(old) == registry.light_traits(new) =>
                {
                    continue;
                }
                Record::Block(cell, ..) if room > 0 => {
                    self.edited_cells.push(cell);
                    continue;
                }
                Record::Cells(at, Some(ref mask)) if mask.len() <= room => {
                    self.edited_cells.extend(mask.indices().map(|index| at.cell(index)));
                    continue;
                }
                Record::Block(cell, ..) => cell.chunk().column(),
                Record::Cells(at, _) => at.column(),
                Record::Simulated(ref step) if step.relit.is_empty() => continue,
                Record::Simulated(ref step) => {
                    match step.relit.len() + self.simulated_cells.len() <= MAX_SIMULATED_CELLS {
                        true => self
                            .simulated_cells
                            .extend(step.relit.indices().map(|own| step.at.cell(own))),
                        false => self.outdate_around(step.at.column(), Cause::Simulation),
                    }
                    continue;
                }
                Record::Area(_) | Record::Data(..) | Record::Layer(_) | Record::Touched(..) => {
                    continue;
                }
            };
            if last_outdated.replace(column) != Some(column) {
                self.outdate_around(column, Cause::Edit);
            }
        }
    }

    /// Corrects the light around the edited cells, as far as that is quick.
    pub fn relight(&mut self, terrain: &Terrain, jobs: &mut Jobs) {
        let [edited, simulated] =
            [&mut self.edited_cells, &mut self.simulated_cells].map(std::mem::take);
        // Light is corrected from what the blocks were, so cells that change together are relit together.
        match edited.is_empty() {
            true => self.relight_cells(simulated, (Cause::Simulation, MAX_WORK / 2), terrain, jobs),
            false => self.relight_cells(
                [edited, simulated].concat(),
                (Cause::Edit, MAX_WORK),
                terrain,
                jobs,
            ),
        }
    }

    fn relight_cells(
        &mut self,
        mut cells: Vec<Cell>,
        (cause, max_work): (Cause, usize),
        terrain: &Terrain,
        jobs: &mut Jobs,
    ) {
        cells.sort_unstable_by_key(|cell| cell.chunk().column().0.to_array());
        let mut work = 0;
        for cells in cells.chunk_by(|a, b| a.chunk().column() == b.chunk().column()) {
            let at = cells[0].chunk().column();
            // A column that is lit deeper than its neighbour cannot take light from it down there.
            let floors = at.with_neighbours().map(|near| self.floor(near));
            let is_level = floors == [floors[4]; 9]
                || cells.iter().all(|cell| {
                    floors.iter().all(|floor| terrain.level_of(cell.chunk()) > floor + 1)
                });
            let is_quick = work < max_work && is_level && self.is_current_around(at, terrain);
            let Some(mut light) = self.around(at, terrain).filter(|_| is_quick) else {
                self.outdate_around(at, cause);
                continue;
            };
            let report = |at, cells| self.changes.push((at, cells, cause));
            let (blocks, lighter) = (terrain.store.around(at), jobs.scratch.get::<Lighter>());
            let rules = (terrain.registry.as_ref(), terrain.bounds());
            work += WORK_PER_COLUMN + lighter.relight(cells, (&blocks, &mut light), rules, report);
            let relit = at.with_neighbours().into_iter().zip(light);
            self.columns.extend(relit.filter_map(|(near, light)| Some((near, light?))));
        }
    }

    /// Starts the jobs for outdated light. They go first, since meshes show the wrong light until then.
    pub fn dispatch(&mut self, terrain: &Terrain, jobs: &mut Jobs) {
        let idle = self.outdated.iter().filter(|(at, _)| !self.jobs.contains_key(at));
        let mut due: Vec<_> =
            idle.map(|(at, &(cause, since))| (Reverse(cause), since, at.0.to_array())).collect();
        due.sort_unstable();
        for (Reverse(cause), _, at) in
            due.into_iter().take(MAX_RELIGHTS.saturating_sub(self.jobs.len()))
        {
            let at = ColumnPos(at.into());
            if cause == Cause::Simulation {
                if self.simulated_jobs.len() == MAX_SIMULATED_RELIGHTS {
                    return;
                }
                self.simulated_jobs.insert(at);
            }
            self.start(at, terrain.store.around(at), cause.priority(), terrain, jobs);
        }
    }

    pub(super) fn start(
        &mut self,
        at: ColumnPos,
        blocks: Nine<ColumnChunks>,
        priority: u32,
        terrain: &Terrain,
        jobs: &mut Jobs,
    ) {
        let (registry, bounds) = (terrain.registry.clone(), terrain.bounds());
        let floors = at.with_neighbours().into_iter().filter_map(|near| terrain.store.floor(near));
        let floor = floors.max().unwrap_or(0);
        let job = jobs.submit(priority, move |scratch| {
            (floor, scratch.get::<Lighter>().light_column(at, &blocks, (&registry, bounds)))
        });
        self.jobs.insert(at, (priority, job));
        self.outdated.remove(&at);
        self.jobs_started += 1;
    }

    pub(super) fn install(&mut self, terrain: &Terrain, allowance: &mut Allowance) {
        let layers = terrain.bounds().layers();
        for (at, (floor, mut light)) in take_finished(&mut self.jobs, allowance) {
            match floor {
                0 => self.floors.remove(&at),
                _ => self.floors.insert(at, floor),
            };
            let cause =
                if self.simulated_jobs.remove(&at) { Cause::Simulation } else { Cause::Edit };
            light.resize(layers.len(), LightChunk::DARK);
            let light = ColumnLight::new(light);
            let old = self.columns.insert(at, light.clone());
            let pairs = old.iter().flat_map(|old| old.iter().zip(light.iter()));
            let changes = layers.clone().zip(pairs).filter(|(_, (old, new))| old != new);
            self.changes.extend(
                changes.map(|(layer, (old, new))| (at.chunk(layer), old.differences(new), cause)),
            );
        }
    }

    /// Has every column lit afresh. The old light shows until then.
    pub fn outdate_all(&mut self) {
        let all = self.columns.keys().chain(self.jobs.keys());
        self.outdated.extend(all.map(|&at| (at, (Cause::Edit, 0))));
    }

    /// Returns how many jobs that cancelled.
    pub(super) fn remove(&mut self, at: ColumnPos) -> u64 {
        self.columns.remove(&at);
        self.floors.remove(&at);
        self.outdated.remove(&at);
        self.simulated_jobs.remove(&at);
        self.jobs.remove(&at).iter().len() as u64
    }

    /// Cancels the jobs for a column's first light, unless it is wanted. Returns how many.
    pub(super) fn cancel_first_unless(&mut self, is_wanted: impl Fn(ColumnPos) -> bool) -> u64 {
        let first = self.jobs.keys().copied().filter(|at| !self.columns.contains_key(at));
        let unwanted: Vec<_> = first.filter(|&at| !is_wanted(at)).collect();
        unwanted.into_iter().map(|at| self.remove(at)).sum()
    }

    pub fn is_current(&self, at: ColumnPos) -> bool {
        self.columns.contains_key(&at)
            && !self.outdated.contains_key(&at)
            && !self.jobs.contains_key(&at)
    }

    fn floor(&self, at: ColumnPos) -> usize {
        self.floors.get(&at).copied().unwrap_or(0)
    }

    /// The level at a floor lacks the light from under it.
    fn reaches(&self, at: ChunkPos, terrain: &Terrain) -> bool {
        self.floors.get(&at.column()).is_none_or(|&floor| terrain.level_of(at) > floor)
    }

    fn outdate_around(&mut self, at: ColumnPos, cause: Cause) {
        for near in at.with_neighbours() {
            if self.knows(near) {
                let known = self.outdated.entry(near).or_insert((cause, self.jobs_started));
                known.0 = known.0.max(cause);
            }
        }
    }
}
