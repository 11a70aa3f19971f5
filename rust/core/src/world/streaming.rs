//! Observers, frames, and asking how far streaming has come.

use std::time::Instant;

use glam::DVec3;

use super::World;
use crate::base::coords::Area;
use crate::base::deadline::Deadline;
use crate::base::error::Result;
use crate::stream::{Observer, Part, Settings};
use crate::terrain::journal::Reader;
use crate::view::{Frame, Notice, Stage, Sweep, View};

/// Saved edits far from the observers leave memory this often.
const TRIM_FRAMES: u64 = 30;

/// Counters for profiling and for tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Chunks that streaming has built, with faces or without.
    pub chunks_loaded: u64,
    /// Meshes on the stage.
    pub meshes: u64,
    /// Those of them that are not drawn.
    pub meshes_hidden: u64,
    /// The large meshes that distant ones are merged into.
    pub batches: u64,
    /// Tiles of the horizon that are drawn.
    pub horizon_tiles: u64,
    /// Colliders on the stage.
    pub colliders: u64,
    /// First builds that gave a mesh, and all rebuilds, since the world was made.
    pub meshes_built: u64,
    /// The same for colliders.
    pub colliders_built: u64,
    /// Work that was dropped because it was no longer wanted or was outdated.
    pub jobs_skipped: u64,
    /// Work that is not yet on the stage.
    pub jobs_pending: u64,
    /// Cells that have been set, whether in memory or in the slot.
    pub edited_cells: u64,
    /// The memory that chunks take.
    pub block_bytes: u64,
    /// The memory that light takes.
    pub light_bytes: u64,
    /// The memory that edits and their data take.
    pub edit_bytes: u64,
    /// Cells in the simulated area that wait for a turn.
    pub cells_awake: u64,
    /// The turns that cells have had.
    pub cell_updates: u64,
}

impl World {
    /// The options in force.
    pub fn settings(&self) -> Settings {
        *self.stream.plan.settings()
    }

    /// Changes the options. A change of `draw_bounds` or `lighting` streams the world anew.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.settle_simulation();
        let (old, began) = (self.settings(), Instant::now());
        if let Some(shift) = self.stream.plan.set_settings(settings) {
            self.view.shift(shift, &mut self.stream, &mut self.jobs, began);
        }
        if (old.draw_bounds, old.lighting) != (settings.draw_bounds, settings.lighting) {
            self.stream_anew();
        } else if old.ambient_occlusion != settings.ambient_occlusion {
            self.build_afresh(&[Part::Mesh]);
        }
        Ok(())
    }

    /// Sets the points to stream around. Those that are not finite are ignored.
    pub fn set_observers(&mut self, observers: &[Observer]) {
        if self.stream.plan.observers() == observers {
            return;
        }
        let began = Instant::now();
        if let Some(shift) = self.stream.plan.set_observers(observers, self.view.is_loading()) {
            self.view.shift(shift, &mut self.stream, &mut self.jobs, began);
        }
    }

    /// Sets the points, in cells, that the world is seen from. With light, the caves that none of them
    /// can see into are hidden. With no eyes, none is.
    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.view.set_eyes(eyes);
    }

    /// Builds the colliders within reach of `sweep` at once. Call it before each physics step.
    pub fn secure_ground(&mut self, sweep: &Sweep, stage: &mut dyn Stage) {
        if sweep.exact || self.settings().collision_distance > 0 {
            self.with_view(stage, |view, frame| view.secure_ground(sweep, frame));
        }
    }

    /// Does one frame's work, within the budget.
    pub fn update(&mut self, stage: &mut dyn Stage) {
        self.run_frame(stage);
    }

    /// Shows the nearest edit made since [`Self::update`]. Call it just before drawing.
    pub fn show_late_edit(&mut self, stage: &mut dyn Stage) {
        self.with_view(stage, View::show_nearest_edit);
    }

    /// Clears the stage and frees all that was streamed. The next observers start a first view.
    pub fn unload(&mut self, stage: &mut dyn Stage) {
        self.settle_simulation();
        self.stream.plan.set_observers(&[], false);
        self.stream_anew();
        stage.clear();
    }

    /// Whether the area's chunks within the bounds have current meshes, and current colliders
    /// wherever they are within the collision distance. Around an observer without a view, colliders
    /// and light are enough.
    pub fn is_area_ready(&self, area: Area) -> bool {
        self.view.is_area_ready(area, &self.terrain, &self.stream)
    }

    /// The share of the view that has been built, from 0 to 1.
    pub fn load_progress(&self) -> f64 {
        self.view.load_progress(&self.stream.plan)
    }

    /// What has happened to blocks and chunks since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.follow_journal(&mut self.terrain.journal);
        self.notices.take().chain(self.view.take_notices()).collect()
    }

    /// Counts what is in memory, which takes time in proportion to it.
    pub fn stats(&self) -> Stats {
        let counts = self.view.counts();
        Stats {
            chunks_loaded: counts.chunks_loaded,
            meshes: counts.shown[Part::Mesh],
            meshes_hidden: counts.meshes_hidden,
            batches: counts.batches,
            horizon_tiles: counts.horizon_tiles,
            colliders: counts.shown[Part::Collider],
            meshes_built: counts.built[Part::Mesh],
            colliders_built: counts.built[Part::Collider],
            jobs_skipped: self.jobs.skipped,
            jobs_pending: self.view.pending_work(&self.terrain, &self.stream, &self.jobs) as u64,
            edited_cells: self.terrain.edits.edited_cells(),
            block_bytes: self.terrain.store.heap_bytes() as u64,
            light_bytes: self.stream.lighting.heap_bytes() as u64,
            edit_bytes: self.terrain.edits.heap_bytes() as u64,
            cells_awake: self.simulation.count_awake(&self.terrain),
            cell_updates: self.simulation.updates,
        }
    }

    /// Returns when the frame's budget ends, unless there was nothing to do.
    pub(super) fn run_frame(&mut self, stage: &mut dyn Stage) -> Option<Deadline> {
        let deadline = self.with_view(stage, View::update);
        self.frame += 1;
        self.poll_save();
        if self.frame.is_multiple_of(TRIM_FRAMES) {
            let is_sent = |region| self.server.as_ref().is_some_and(|own| own.is_followed(region));
            self.terrain.edits.trim(|region| self.stream.plan.is_near(region) || is_sent(region));
        }
        deadline
    }

    pub(super) fn with_view<T>(
        &mut self,
        stage: &mut dyn Stage,
        work: impl FnOnce(&mut View, &mut Frame) -> T,
    ) -> T {
        if self.terrain.journal.has_news(Reader::View) {
            let began = Instant::now();
            self.follow_journal();
            self.view.charge(began);
        }
        let Self { terrain, stream, jobs, view, frame: number, .. } = self;
        work(view, &mut Frame { terrain, stream, jobs, stage, number: *number })
    }

    /// Forgets all that was streamed, and starts over for the same observers.
    pub(super) fn stream_anew(&mut self) {
        self.terrain.store.remove_all_columns();
        self.simulation.restart();
        self.stream.restart(self.terrain.bounds());
        self.view.restart(self.terrain.bounds());
    }

    /// Builds these parts of every chunk again. The old ones stay until then.
    pub(super) fn build_afresh(&mut self, parts: &[Part]) {
        self.view.build_afresh(parts);
        self.stream.plan.forget_scans_beyond(0);
    }
}
