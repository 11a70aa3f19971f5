//! What is drawn and solid. It keeps meshes and colliders current, within each frame's budget.
//!
//! A column is built once its neighbours have blocks and light, so no first build has to be redone
//! for a neighbour that arrives later.

mod background;
mod budget;
mod build;
mod chunks;
mod coverage;
mod drawing;
mod falling;
mod ground;
mod horizon;
mod loader;
mod notice;
mod outdate;
mod queue;
mod rebuild;
mod retire;
mod sight;
mod slice;
mod snapshot;
mod stage;
mod sweep;

use std::time::{Duration, Instant};

use glam::DVec3;

use budget::{Budget, Work};
pub(crate) use build::collision_faces;
use chunks::{Chunks, Progress};
use drawing::Drawing;
pub use drawing::{BatchPos, BatchStage, MeshId, Tier};
use falling::Falls;
pub use falling::{FallStage, LooseBlock};
use ground::Ground;
use horizon::Horizon;
use loader::{Loader, Pass};
pub use notice::Notice;
use outdate::Outdater;
use rebuild::Rebuilds;
use retire::Retiring;
use sight::Sight;
pub use slice::Sheet;
use slice::Slice;
pub use stage::{Showing, Stage, Sweep};

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE};
use crate::base::deadline::{Allowance, Deadline};
use crate::base::workers::Jobs;
use crate::blocks::chunk::Chunk;
use crate::stream::{Part, PerPart, Plan, Shift, Stream};
use crate::terrain::Terrain;
use crate::terrain::journal::Reader;

/// How long the main thread works on jobs before it looks for results again.
const HELPING_TIME: Duration = Duration::from_micros(500);

/// What the view works on during one call.
pub(crate) struct Frame<'a> {
    pub terrain: &'a mut Terrain,
    pub stream: &'a mut Stream,
    pub jobs: &'a mut Jobs,
    pub stage: &'a mut dyn Stage,
    /// How many updates there have been.
    pub number: u64,
}

/// What the view adds to a world's counters.
pub(crate) struct Counts {
    pub chunks_loaded: u64,
    pub shown: PerPart<u64>,
    pub built: PerPart<u64>,
    pub meshes_hidden: u64,
    pub horizon_tiles: u64,
    pub batches: u64,
}

pub(crate) struct View {
    chunks: Chunks,
    loader: Loader,
    rebuilds: Rebuilds,
    retiring: Retiring,
    ground: Ground,
    sight: Sight,
    horizon: Horizon,
    slice: Slice,
    falls: Falls,
    budget: Budget,
    is_first_view: bool,
    /// Whether there has been work since the last [`Notice::ViewReady`].
    owes_view_ready: bool,
    must_clear_stage: bool,
}

impl View {
    pub fn new(bounds: Area) -> Self {
        Self {
            chunks: Chunks::new(bounds),
            loader: Loader::default(),
            rebuilds: Rebuilds::default(),
            retiring: Retiring::default(),
            ground: Ground::default(),
            sight: Sight::default(),
            horizon: Horizon::default(),
            slice: Slice::default(),
            falls: Falls::default(),
            budget: Budget::default(),
            is_first_view: true,
            owes_view_ready: false,
            must_clear_stage: false,
        }
    }

    /// Forgets everything that was built, and starts a first view.
    pub fn restart(&mut self, bounds: Area) {
        let old = std::mem::replace(self, Self::new(bounds));
        self.chunks.take_over_from(old.chunks);
        self.slice = old.slice.restarted();
        self.sight.eyes = old.sight.eyes;
        self.must_clear_stage = true;
    }

    /// Has these parts of every chunk built again as first builds. The old ones stay until then. The
    /// caller must have the plan scan the view again.
    pub fn build_afresh(&mut self, parts: &[Part]) {
        self.loader = Loader::default();
        self.chunks.forget_progress(parts);
        self.slice.outdate_all(&self.chunks);
        self.falls.outdate_all();
        parts.iter().for_each(|&part| self.rebuilds.clear(part));
        self.retiring.check_all();
    }

    /// Counts the time since `began` against the next update's budget.
    pub fn charge(&mut self, began: Instant) {
        self.budget.charge(began);
    }

    /// Moves the blocks that are falling on by so much game time.
    pub fn pass_time(&mut self, seconds: f64) {
        self.falls.pass_time(seconds);
    }

    /// How long after its time, in ticks, the tick came that the view is about to follow.
    pub fn set_tick_lateness(&mut self, ticks: f64) {
        self.falls.set_lateness(ticks);
    }

    pub fn outdate_horizon(&mut self) {
        self.horizon.outdate_all();
    }

    /// For a change that only the horizon shows.
    pub fn note_far_edit(&mut self, at: ChunkPos, frame: u64) {
        self.horizon.note_edit(Cell(at.area().min), frame);
    }

    /// Whether anything has been built for the column.
    pub fn has_column(&self, at: ColumnPos) -> bool {
        self.chunks.column(at).is_some()
    }

    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.sight.set_eyes(eyes);
    }

    pub fn set_slice(&mut self, height: Option<i32>) {
        self.slice.set_height(height, &self.chunks);
    }

    pub fn set_cameras(&mut self, cameras: &[DVec3]) {
        self.chunks.drawing.set_cameras(cameras);
    }

    pub fn drawing(&self) -> &Drawing {
        &self.chunks.drawing
    }

    /// Whether any first builds wait, whose order a turn of an observer would change.
    pub fn is_loading(&self) -> bool {
        self.loader.len() > 0
    }

    /// Follows a change of the plan, which `began` at that time.
    pub fn shift(&mut self, shift: Shift, stream: &mut Stream, jobs: &mut Jobs, began: Instant) {
        if shift.has_jumped {
            stream.cancel_unwanted(jobs);
            self.loader.cancel_unwanted(&mut self.chunks, &stream.plan, jobs);
        }
        self.retiring.add(shift.left);
        if shift.may_any_have_left {
            self.retiring.check_all();
        }
        self.loader.reorder(&stream.plan);
        self.loader.consider(shift.entered, &self.chunks, stream);
        self.rebuilds.note_move();
        self.budget.charge(began);
    }

    /// The chunks of which the nearest is rebuilt in this frame, whatever the budget.
    pub fn urgent_edits(&mut self) -> &mut Vec<ChunkPos> {
        &mut self.rebuilds.edited
    }

    /// Queues the rebuilds that the latest edits, and the latest changes of light, call for.
    pub fn follow_changes(&mut self, terrain: &mut Terrain, stream: &mut Stream, frame: u64) {
        if !terrain.journal.has_news(Reader::View) && stream.lighting.changes.is_empty() {
            return;
        }
        // The journal is taken out, so that the terrain can be read beside it.
        let mut journal = std::mem::take(&mut terrain.journal);
        let Self { chunks, rebuilds, horizon, slice, falls, .. } = self;
        let mut outdater = Outdater {
            chunks,
            rebuilds,
            horizon,
            slice,
            falls,
            terrain,
            plan: &stream.plan,
            frame,
        };
        outdater.follow_edits(journal.read(Reader::View));
        stream
            .lighting
            .changes
            .drain(..)
            .for_each(|(at, cells, cause)| outdater.follow_light(at, &cells, cause));
        terrain.journal = journal;
    }

    /// Does one frame's work. Returns when the frame's budget ends, unless there was nothing to do.
    pub fn update(&mut self, frame: &mut Frame) -> Option<Deadline> {
        self.clear_stage_if_due(frame);
        self.retiring.add(self.ground.let_go(frame.number));
        self.chunks.drawing.is_first_view = self.is_first_view;
        self.chunks.drawing.follow_viewers(&frame.stream.plan, frame.number, frame.stage);
        if !self.owes_view_ready
            && self.falls.is_empty()
            && !self.chunks.drawing.has_work(frame.number)
            && self.pending_work(frame.terrain, frame.stream, frame.jobs) == 0
        {
            self.budget.rest();
            self.follow_sight(frame);
            return None;
        }
        let work = match self.rebuilds.len() {
            _ if self.is_first_view => Work::FirstView,
            0 if !self.loader.is_backed_up() && self.rebuilds.background.len() == 0 => {
                Work::Streaming
            }
            _ => Work::Pressing,
        };
        let deadline = self.budget.begin(frame.stream.plan.settings(), work);
        self.rebuilds.begin_frame(frame);
        self.show_nearest_edit(frame);
        self.loader.scan(&self.chunks, frame.stream);
        self.owes_view_ready |= !self.is_settled(frame.stream);
        self.rebuilds.dispatch(&mut self.chunks, frame, deadline);
        // The first view has every thread to itself.
        let may_start_tiles = !self.is_first_view || self.loader.is_done(&frame.stream.plan);
        self.horizon.advance(frame, may_start_tiles.then_some(deadline));
        self.sight.set_hides_partial_columns(self.horizon.is_on());
        self.show_what_is_seen(frame.stage);
        let allowance = Allowance { deadline, is_step_owed: self.budget.must_install(deadline) };
        // A batch is the longest step of all, so it goes first, and nothing is owed after it.
        let has_tidied = self.chunks.drawing.install_tidied(frame.stage, allowance);
        let is_step_owed = allowance.is_step_owed && !has_tidied;
        // Freeing gets a share of its own, or memory would grow while there is more to install.
        if !has_tidied {
            self.retire(frame, deadline.min(self.budget.share(3)));
        }

        if self.is_first_view {
            // Or the workers would have no room for more builds until the near colliders are in.
            let deadline = deadline.min(self.budget.share(8));
            let mut allowance = Allowance { deadline, is_step_owed: false };
            self.loader.install(Pass::WithoutColliders, &mut self.chunks, frame, &mut allowance);
        }
        self.install(frame, Allowance { deadline, is_step_owed });
        let mut dispatching = self.dispatch(frame);
        while self.help(frame, deadline) {
            self.install(frame, Allowance { deadline, is_step_owed });
            dispatching = self.dispatch(frame);
            if deadline.has_passed() {
                break;
            }
        }
        if !deadline.has_passed() {
            self.retire(frame, deadline);
        }
        let began_closing = Instant::now();
        let deadline_of_falls = deadline.max(self.budget.share(4));
        self.falls.show(
            &self.chunks,
            frame,
            Allowance { deadline: deadline_of_falls, is_step_owed: true },
        );
        if self.is_first_view && self.loader.is_done(&frame.stream.plan) {
            self.sight.hurry();
        }
        self.show_changes(frame);
        self.budget.note_closing(dispatching + began_closing.elapsed(), self.is_loading());
        let is_drawn = !self.is_first_view || self.chunks.drawing.is_all_drawn();
        self.notice_if_ready(&frame.stream.plan, is_drawn && self.is_settled(frame.stream));
        Some(deadline)
    }

    /// Shows the nearest of the edits made since the last call, whatever the budget.
    pub fn show_nearest_edit(&mut self, frame: &mut Frame) {
        frame.stream.lighting.relight(frame.terrain, frame.jobs);
        self.follow_changes(frame.terrain, frame.stream, frame.number);
        self.owes_view_ready |= self.rebuilds.len() > 0;
        self.chunks.drawing.follow_viewers(&frame.stream.plan, frame.number, frame.stage);
        self.rebuilds.show_nearest_edit(&mut self.chunks, frame);
        self.show_changes(frame);
    }

    pub fn secure_ground(&mut self, sweep: &Sweep, frame: &mut Frame) {
        self.clear_stage_if_due(frame);
        for at in ground::chunks_within_reach(sweep, frame.terrain.bounds()) {
            if frame.terrain.has_arrived_around(at.column())
                && self.ground.hold(at, sweep.exact, &self.chunks, frame.number)
            {
                let began = Instant::now();
                self.owes_view_ready |= self.rebuilds.len() > 0;
                ground::build_now(at, &mut self.chunks, &mut self.rebuilds, frame);
                self.budget.charge(began);
            }
        }
    }

    pub fn is_area_ready(&self, area: Area, terrain: &Terrain, stream: &Stream) -> bool {
        let (area, is_lit) = (area.intersection(terrain.bounds()), stream.plan.settings().lighting);
        // An edit can shade all that lies below it.
        let shaded =
            Area::new(area.min.with_y(i32::MIN), area.max.with_y(i32::MAX)).grown(2 * EDGE);
        let near = if is_lit { shaded } else { area.grown(1) };
        let is_column_ready = |at: ColumnPos| {
            let (want, viewless) = (stream.plan.want(at), stream.plan.viewless_levels(at));
            let is_drawn = !self.horizon.is_on() || self.sight.is_whole(at);
            let is_lit_around = !is_lit || stream.lighting.is_current_around(at, terrain);
            area.layers().all(|layer| {
                let (chunk, level) = (at.chunk(layer), terrain.level_of(at.chunk(layer)));
                let is_current =
                    |part| self.chunks.state(chunk, part).progress == Progress::Current;
                let is_shown =
                    match want[Part::Mesh].build.contains(level) || !viewless.contains(level) {
                        true => {
                            is_current(Part::Mesh)
                                && is_drawn
                                && is_lit_around
                                && !self.chunks.drawing.is_waiting(chunk)
                        }
                        false => !is_lit || stream.lighting.is_current(at),
                    };
                is_shown
                    && (!want[Part::Collider].build.contains(level) || is_current(Part::Collider))
            })
        };
        area.is_empty()
            || area.columns().all(is_column_ready)
                && !stream.lighting.has_edits_in(near)
                && !terrain.journal.unread_extents(Reader::View).any(|edited| edited.overlaps(near))
    }

    pub fn load_progress(&self, plan: &Plan) -> f64 {
        match plan.count_columns(self.loader.unfinished()) {
            _ if plan.observers().is_empty() => 0.0,
            [0, _] => 1.0,
            [wanted, finished] => {
                let most = wanted - usize::from(self.chunks.drawing.is_any_waiting());
                finished.min(most) as f64 / wanted as f64
            }
        }
    }

    /// All the work that is not yet on the stage.
    pub fn pending_work(&self, terrain: &Terrain, stream: &Stream, jobs: &Jobs) -> usize {
        jobs.outstanding() - self.chunks.drawing.tidying_jobs()
            + self.chunks.drawing.pending_work()
            + self.loader.len()
            + self.rebuilds.len()
            + self.rebuilds.background.len()
            + self.falls.pending_work()
            + self.retiring.len()
            + self.horizon.pending_work(&stream.plan)
            + self.sight.pending_work()
            + self.slice.pending_work()
            + stream.residency.main_thread_work()
            + stream.lighting.waiting_work()
            + usize::from(!stream.plan.is_scanned())
            + usize::from(terrain.journal.has_news(Reader::View) || self.chunks.has_mesh_changes())
    }

    /// It takes time in proportion to the view.
    pub fn counts(&self) -> Counts {
        Counts {
            chunks_loaded: self.chunks.announced_count(),
            shown: self.chunks.shown,
            built: self.chunks.built,
            meshes_hidden: self.sight.hidden_count(),
            horizon_tiles: self.horizon.shown_count(),
            batches: self.chunks.drawing.batch_count(),
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.chunks.notices)
    }

    fn install(&mut self, frame: &mut Frame, mut allowance: Allowance) {
        self.rebuilds.install(&mut self.chunks, frame, allowance.deadline);
        // Blocks and light are cheap to take, and the workers are waiting for them.
        frame.stream.install(frame.terrain, &mut allowance);
        self.follow_changes(frame.terrain, frame.stream, frame.number);
        // It has half of the time at most, or a flood would leave holes in the view.
        let share = if self.is_loading() { self.budget.share(2) } else { allowance.deadline };
        let mut own = Allowance { deadline: allowance.deadline.min(share), ..allowance };
        self.rebuilds.background.install(&mut self.chunks, frame, &mut own);
        self.work_on_batches(frame, &mut allowance);
        // The first view needs every collider, and those that waited would hold up other builds.
        let first_pass = if self.is_first_view { Pass::All } else { Pass::AllButDeepColliders };
        self.loader.install(first_pass, &mut self.chunks, frame, &mut allowance);
        self.horizon.install(frame, &mut allowance);
        if !self.is_first_view {
            self.loader.install(Pass::All, &mut self.chunks, frame, &mut allowance);
        }
        self.work_on_batches(frame, &mut allowance);
    }

    fn work_on_batches(&mut self, frame: &mut Frame, allowance: &mut Allowance) {
        self.chunks.drawing.work(frame, allowance, |at| self.loader.is_unfinished(at));
    }

    /// Returns how long it took.
    fn dispatch(&mut self, frame: &mut Frame) -> Duration {
        let began = Instant::now();
        frame.stream.lighting.dispatch(frame.terrain, frame.jobs);
        self.rebuilds.dispatch_background(&mut self.chunks, frame);
        self.loader.dispatch(&mut self.chunks, frame, self.is_first_view);
        began.elapsed()
    }

    /// Does jobs on this thread for a short while, and tells whether there were any. The workers'
    /// own are taken only while the first view loads.
    fn help(&mut self, frame: &mut Frame, deadline: Deadline) -> bool {
        let Frame { terrain, stream, jobs, .. } = frame;
        // A script's chunks wait for what is left of the frame, and no other thread can make them.
        let is_free = stream.residency.main_thread_work() == 0 && !deadline.has_passed();
        let takes_any = !jobs.has_threads() || self.is_first_view && is_free;
        let mut do_one = || takes_any && jobs.help() || stream.residency.generate_here(terrain);
        let until = deadline.min(Deadline::after(HELPING_TIME));
        let had_work = do_one();
        while had_work && !until.has_passed() && do_one() {}
        had_work
    }

    fn retire(&mut self, frame: &mut Frame, deadline: Deadline) {
        let Self { chunks, loader, rebuilds, ground, .. } = self;
        self.retiring.work(retire::Holders { chunks, loader, rebuilds, ground }, frame, deadline);
    }

    /// Tells the stage, in one frame, of all that must change together with the meshes.
    fn show_changes(&mut self, frame: &mut Frame) {
        let (interiors, columns) = self.chunks.take_mesh_changes();
        interiors.into_iter().for_each(|change| self.sight.set_interior(change, frame));
        for at in columns {
            let want = frame.stream.plan.want(at)[Part::Mesh];
            let meshes = self.chunks.survey_meshes(at, want);
            // It stays whole while its meshes are replaced, and until the last of them is dropped.
            let is_whole = meshes.are_all_built || meshes.is_any_built && self.sight.is_whole(at);
            // Seen from high above, the band holds only air, and the horizon has to show the ground.
            let lowest = want.keep.iter().next().filter(|&level| level > 0 && !meshes.is_any_shown);
            let chunk = lowest.and_then(|level| frame.terrain.store.column(at)?.get(level));
            let is_sky = chunk.is_some_and(|chunk| chunk.uniform() == Chunk::AIR.uniform());
            self.horizon.set_covered(at, is_whole && !is_sky);
            self.slice.outdate(at);
            self.sight.show_column(at, meshes.is_any_built.then_some(is_whole));
        }
        self.horizon.show(frame);
        self.slice.show(&self.chunks, frame);
        self.follow_sight(frame);
    }

    fn follow_sight(&mut self, frame: &mut Frame) {
        self.sight.update(frame);
        self.show_what_is_seen(frame.stage);
        if self.sight.is_swept() {
            self.chunks.drawing.note_sweep();
        }
        // There is no time to install anything, but a merge of caves can be ready by the next frame.
        let deadline = Deadline::after(Duration::ZERO);
        self.work_on_batches(frame, &mut Allowance { deadline, is_step_owed: false });
    }

    fn show_what_is_seen(&mut self, stage: &mut dyn Stage) {
        for (at, showing) in self.sight.changes.drain(..) {
            self.chunks.drawing.show(at, showing, stage);
        }
    }

    fn is_settled(&self, stream: &Stream) -> bool {
        self.loader.len() + self.rebuilds.len() == 0 && stream.lighting.is_settled()
    }

    fn notice_if_ready(&mut self, plan: &Plan, is_settled: bool) {
        if is_settled && plan.is_scanned() && std::mem::take(&mut self.owes_view_ready) {
            let [wanted, _] = plan.count_columns(std::iter::empty());
            self.is_first_view &= wanted == 0;
            self.chunks.notices.extend((wanted > 0).then_some(Notice::ViewReady));
        }
    }

    fn clear_stage_if_due(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.must_clear_stage) {
            frame.stage.clear();
        }
    }
}
