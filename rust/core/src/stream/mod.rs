//! Keeps meshes and colliders current around the observers, within each frame's budget.
//!
//! On workers, a column is generated, lit once its eight neighbours have blocks, and built once
//! they have light. So no first build has to be redone for a neighbour that arrives later.

mod column;
mod ground;
mod jobs;
mod lighting;
mod load;
mod notice;
mod outdate;
mod plan;
mod pool;
mod queue;
mod rebuild;
mod settings;
mod sight;
mod stage;
mod tiles;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use column::{Column, Part, PartState, PerPart, Progress, Want};
use jobs::{Built, Context, Finished, Scratch};
pub use notice::Notice;
pub(crate) use notice::Notices;
use plan::Anchor;
use pool::Pool;
use queue::RebuildQueue;
use rebuild::Batch;
pub use settings::Settings;
use sight::Sight;
pub use stage::{Observer, Showing, Stage, Sweep};
use tiles::Horizon;

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::terrain::Terrain;
use crate::world::Stats;

/// However crowded the frames are, one in this many installs something.
const PATIENCE: u64 = 3;

/// What streaming works on during one call.
pub(crate) struct Frame<'a> {
    pub terrain: &'a mut Terrain,
    pub notices: &'a mut Notices,
    pub stage: &'a mut dyn Stage,
}

#[derive(Clone, Copy)]
struct Deadline(Instant);

impl Deadline {
    fn after(budget: Duration) -> Self {
        Self(Instant::now() + budget)
    }

    fn has_passed(self) -> bool {
        self.is_within(Duration::ZERO)
    }

    fn is_within(self, time: Duration) -> bool {
        Instant::now() + time >= self.0
    }
}

#[derive(Default)]
struct Counts {
    shown: PerPart<u64>,
    built: PerPart<u64>,
    jobs_skipped: u64,
}

pub(crate) struct Streamer {
    context: Arc<Context>,
    pool: Pool,
    scratch: Scratch,
    frame: u64,
    counts: Counts,

    observers: Vec<Observer>,
    anchors: Vec<Anchor>,
    /// The frame by which the plan must follow the anchors.
    plan_due: Option<u64>,
    columns: FxHashMap<ColumnPos, Column>,
    columns_in_view: usize,
    /// The columns that await a first build, by priority.
    todo: Vec<(u32, ColumnPos)>,
    /// The columns that may hold something unwanted.
    retiring: Vec<ColumnPos>,
    /// Jobs that were submitted and are not yet installed.
    jobs_out: usize,
    finished: Vec<Finished>,

    /// Edited cells that have yet to be relit.
    unlit_cells: Vec<Cell>,
    /// The columns whose light is outdated.
    to_relight: FxHashSet<ColumnPos>,

    rebuilds: RebuildQueue,
    batch: Batch,
    rebuilt_this_frame: usize,
    last_fair_turn: u64,

    sight: Sight,
    horizon: Horizon,

    /// Spent on planning and on ground since the last update.
    owed_time: Duration,
    /// What the end of an update, and each corner of a collider's triangles, have lately taken.
    closing_time: Duration,
    corner_time: Duration,
    /// How many frames in a row have had little of their budget left for installing.
    crowded_frames: u64,

    is_first_view: bool,
    owes_view_ready: bool,
    must_clear_stage: bool,
}

fn context(terrain: &Terrain, settings: Settings) -> Arc<Context> {
    let (source, registry) = (terrain.source.clone(), terrain.registry.clone());
    Arc::new(Context { source, registry, bounds: terrain.bounds(), settings })
}

impl Streamer {
    pub fn new(terrain: &Terrain, settings: Settings, threads: usize) -> Self {
        Self {
            context: context(terrain, settings),
            pool: Pool::new(threads),
            scratch: Scratch::new(),
            unlit_cells: Vec::new(),
            to_relight: FxHashSet::default(),
            frame: 0,
            counts: Counts::default(),
            observers: Vec::new(),
            anchors: Vec::new(),
            plan_due: None,
            columns: FxHashMap::default(),
            columns_in_view: 0,
            todo: Vec::new(),
            retiring: Vec::new(),
            jobs_out: 0,
            finished: Vec::new(),
            rebuilds: RebuildQueue::default(),
            batch: Batch::default(),
            rebuilt_this_frame: 0,
            last_fair_turn: 0,
            sight: Sight::default(),
            horizon: Horizon::default(),
            owed_time: Duration::ZERO,
            closing_time: Duration::ZERO,
            corner_time: Duration::ZERO,
            crowded_frames: 0,
            is_first_view: true,
            owes_view_ready: false,
            must_clear_stage: false,
        }
    }

    pub fn settings(&self) -> Settings {
        self.context.settings
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn set_settings(&mut self, new: Settings, terrain: &mut Terrain, notices: &mut Notices) {
        let old = self.settings();
        self.context = context(terrain, new);
        if old.draw_bounds != new.draw_bounds || old.lighting != new.lighting {
            return self.restart(terrain, notices);
        }
        if old.ambient_occlusion != new.ambient_occlusion {
            self.mesh_afresh();
        }
        self.plan();
    }

    /// Takes up the placeholders that the terrain's registry has gained.
    pub fn follow_registry(&mut self, terrain: &Terrain) {
        self.context = context(terrain, self.settings());
    }

    /// Forgets everything that was built, and starts over on `terrain`.
    pub fn restart(&mut self, terrain: &mut Terrain, notices: &mut Notices) {
        let layers = self.context.bounds.layers();
        for (at, column) in self.columns.drain() {
            column.jobs().for_each(|job| job.cancel());
            terrain.remove_column(at);
            for layer in layers.clone().filter(|_| column.announced) {
                notices.streamed(Notice::ChunkUnloading(at.chunk(layer)));
            }
        }
        self.context = context(terrain, self.settings());
        (self.unlit_cells, self.to_relight) = Default::default();
        (self.rebuilds, self.batch, self.counts.shown) = Default::default();
        self.horizon.restart();
        (self.is_first_view, self.must_clear_stage) = (true, true);
        self.plan();
    }

    pub fn update(&mut self, frame: &mut Frame) {
        self.plan_if_due();
        let settings = self.settings();
        let whole_budget =
            if self.is_first_view { settings.loading_budget } else { settings.frame_budget };
        // What was done since the last update, and what must follow this one's work, count too. So does
        // the engine's taking up of new meshes and bodies, later in the frame: about an eighth.
        let afterwards = if self.is_first_view { Duration::ZERO } else { whole_budget / 8 };
        let spent = std::mem::take(&mut self.owed_time) + self.closing_time + afterwards;
        let budget = whole_budget.saturating_sub(spent);
        let deadline = Deadline::after(budget);
        self.clear_stage_if_due(frame);
        self.rebuild(frame, deadline);
        // Here as well as at the end, so that a sweep for an eye that has moved counts against the budget.
        self.update_sight(frame);
        self.advance_horizon(frame, deadline);
        // Freeing gets a share of its own, or memory would grow while there is more to install.
        self.retire(frame, Deadline(deadline.0.min(Deadline::after(budget / 3).0)));
        let is_crowded = deadline.is_within(whole_budget / 4);
        self.crowded_frames = if is_crowded { self.crowded_frames + 1 } else { 0 };
        let must_install = self.crowded_frames.is_multiple_of(PATIENCE) || whole_budget.is_zero();
        self.install_finished(frame, deadline, must_install);
        let mut began_closing = Instant::now();
        self.dispatch(frame);
        while self.help(deadline) {
            self.install_finished(frame, deadline, must_install);
            began_closing = Instant::now();
            self.dispatch(frame);
            if deadline.has_passed() {
                break;
            }
        }
        let dispatching = began_closing.elapsed();
        if !deadline.has_passed() {
            self.retire(frame, deadline);
        }
        began_closing = Instant::now();
        self.show_horizon(frame);
        self.update_sight(frame);
        self.closing_time = (self.closing_time * 3 + dispatching + began_closing.elapsed()) / 4;
        if self.owes_view_ready && self.is_view_ready() {
            (self.owes_view_ready, self.is_first_view) = (false, false);
            frame.notices.streamed(Notice::ViewReady);
        }
        self.frame += 1;
    }

    /// Shows an edit that was made after this frame's update.
    pub fn show_late_edit(&mut self, frame: &mut Frame) {
        self.rebuild_nearest_edit(frame);
        self.show_horizon(frame);
        self.update_sight(frame);
    }

    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.sight.set_eyes(eyes);
    }

    pub fn is_area_ready(&self, area: Area) -> bool {
        let area = area.intersection(self.context.bounds);
        let first = self.context.bounds.layers().start;
        let is_ready = |column: &Column, layer: i32| {
            let is_current =
                |part| column.chunks[(layer - first) as usize][part].progress == Progress::Current;
            is_current(Part::Mesh)
                && (column.is_whole || !self.horizon.is_on())
                && (column.want[Part::Collider] != Want::Build || is_current(Part::Collider))
        };
        // An edit can shade all that lies below it.
        let near = Area::new(area.min.with_y(i32::MIN), area.max.with_y(i32::MAX))
            .grown(2 * crate::base::coords::EDGE);
        let is_settled = !self.unlit_cells.iter().any(|&cell| near.contains(cell));
        let is_lit = |at| !self.context.settings.lighting || is_settled && self.is_lit_around(at);
        area.columns().all(|at| {
            is_lit(at)
                && self
                    .columns
                    .get(&at)
                    .is_some_and(|column| area.layers().all(|layer| is_ready(column, layer)))
        })
    }

    pub fn load_progress(&self) -> f64 {
        match self.columns_in_view {
            0 if self.anchors.is_empty() => 0.0,
            0 => 1.0,
            all => 1.0 - self.todo.len() as f64 / all as f64,
        }
    }

    pub fn fill_stats(&self, stats: &mut Stats) {
        let announced = self.columns.values().filter(|column| column.announced);
        let is_unheld =
            |at: &&ColumnPos| self.columns.get(at).is_some_and(|c| c.held_until <= self.frame);
        let waiting =
            self.todo.iter().filter(|(_, at)| self.columns[at].building.is_none()).count();
        let leaving = self.retiring.iter().filter(is_unheld).count();
        stats.chunks_loaded = announced.map(|column| column.chunks.len() as u64).sum();
        [stats.meshes, stats.colliders] = self.counts.shown.0;
        [stats.meshes_built, stats.colliders_built] = self.counts.built.0;
        let light =
            self.columns.values().flat_map(|column| &column.light).flat_map(|light| light.iter());
        stats.light_bytes =
            light.map(|chunk| (size_of_val(chunk) + chunk.heap_bytes()) as u64).sum();
        stats.jobs_skipped = self.counts.jobs_skipped;
        stats.jobs_pending = (waiting
            + self.jobs_out
            + leaving
            + self.to_relight.len()
            + self.unlit_cells.len().min(1)
            + self.rebuilds.len()
            + self.batch.len()
            + self.horizon_work()
            + self.plan_due.iter().len()
            + self.sight.pending()) as u64;
        stats.horizon_tiles = self.horizon.shown();
        stats.meshes_hidden = self
            .columns
            .values()
            .flat_map(|column| &column.sight)
            .filter(|sight| sight.showing == Showing::Nothing)
            .count() as u64;
    }

    fn is_view_ready(&self) -> bool {
        self.columns_in_view > 0
            && self.todo.len() + self.rebuilds.len() + self.batch.len() == 0
            && self.light_work() == 0
    }

    /// Does jobs on this thread for a short while, and tells whether there were any. The workers'
    /// own are taken only while the first view loads.
    fn help(&mut self, deadline: Deadline) -> bool {
        let any = !self.pool.has_threads() || self.is_first_view && !deadline.has_passed();
        let until = Deadline(deadline.0.min(Deadline::after(Duration::from_micros(500)).0));
        let had_work = self.pool.help(any, &mut self.scratch);
        while had_work && !until.has_passed() && self.pool.help(any, &mut self.scratch) {}
        had_work
    }

    fn is_in_bounds(&self, at: ColumnPos) -> bool {
        self.context.bounds.in_chunks().contains(Cell(at.chunk(self.context.bounds.min.y >> 4).0))
    }

    /// Light that has yet to be corrected may outdate meshes.
    fn light_work(&self) -> usize {
        let relighting = self
            .columns
            .values()
            .filter(|column| column.light.is_some() && column.lighting.is_some());
        usize::from(!self.unlit_cells.is_empty()) + self.to_relight.len() + relighting.count()
    }

    fn clear_stage_if_due(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.must_clear_stage) {
            frame.stage.clear();
        }
    }

    /// Has every mesh built again as a first build. The old ones show until then.
    fn mesh_afresh(&mut self) {
        for column in self.columns.values_mut() {
            column.done_for = None;
            column.building.iter().for_each(|job| job.withdraw_all(Part::Mesh));
            let built = column.chunks.iter_mut().map(|chunk| &mut chunk[Part::Mesh].progress);
            built
                .filter(|progress| **progress != Progress::Stale)
                .for_each(|p| *p = Progress::Missing);
        }
    }

    /// The chunk's index in its column, which is out of range above and below the bounds.
    #[inline]
    fn level(&self, at: ChunkPos) -> usize {
        (at.0.y - (self.context.bounds.min.y >> 4)) as usize
    }

    fn states(&self, at: ChunkPos) -> Option<PerPart<PartState>> {
        self.columns.get(&at.column())?.chunks.get(self.level(at)).copied()
    }

    fn states_mut(&mut self, at: ChunkPos) -> Option<&mut PerPart<PartState>> {
        let level = self.level(at);
        self.columns.get_mut(&at.column())?.chunks.get_mut(level)
    }

    /// Puts a built part on the stage in place of the old one, and tells whether it has faces.
    fn show(
        &mut self,
        at: ChunkPos,
        part: Part,
        built: &Built,
        progress: Progress,
        frame: &mut Frame,
    ) -> bool {
        let Some(states) = self.states_mut(at) else { return false };
        let shown = match part {
            Part::Mesh => !built.mesh.is_empty(),
            Part::Collider => !built.collider.is_empty(),
        };
        let was_shown = std::mem::replace(&mut states[part], PartState { progress, shown }).shown;
        match (part, shown, was_shown) {
            (Part::Mesh, true, _) => frame.stage.set_mesh(at, &built.mesh),
            (Part::Mesh, false, true) => frame.stage.remove_mesh(at),
            (Part::Collider, true, _) => {
                let began = Instant::now();
                frame.stage.set_collider(at, &built.collider);
                self.corner_time =
                    (self.corner_time * 7 + began.elapsed() / built.collider.len() as u32) / 8;
            }
            (Part::Collider, false, true) => frame.stage.remove_collider(at),
            (_, false, false) => {}
        }
        self.counts.shown[part] = self.counts.shown[part] + u64::from(shown) - u64::from(was_shown);
        if part == Part::Mesh {
            self.set_interior(at, built.interior.clone());
            self.hide_anew(at.column(), frame.stage);
        }
        shown
    }

    /// Forgets a part that is not wanted, and tells whether that took it off the stage.
    fn forget_unless(&mut self, want: Want, at: ChunkPos, part: Part, frame: &mut Frame) -> bool {
        let state = self.states(at).map(|states| states[part]);
        let Some(state) = state.filter(|state| state.is_unwanted(want)) else { return false };
        self.show(at, part, &Built::default(), Progress::Missing, frame);
        self.leave_queue_if_fresh(at);
        state.shown
    }

    fn leave_queue_if_fresh(&mut self, at: ChunkPos) {
        if self
            .states(at)
            .is_none_or(|states| states.0.iter().all(|part| part.progress != Progress::Stale))
        {
            self.rebuilds.remove(at);
        }
    }
}
