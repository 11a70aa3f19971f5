//! The front of the engine.

mod authoring;
#[cfg(feature = "benchmarks")]
pub mod benchmarks;
mod clipboard;
mod content;
mod editing;
mod queries;
mod saving;
#[cfg(test)]
mod tests;

use glam::DVec3;

pub use content::Content;
use saving::OpenSlot;

use crate::base::coords::Area;
use crate::base::error::Result;
use crate::blocks::registry::Registry;
use crate::query::path::Pathfinder;
use crate::query::{Hit, Motion, Path, Walker};
use crate::query::{motion, ray};
use crate::save::{GameData, SaveNotice};
use crate::stream::Notices;
use crate::stream::{Frame, Notice, Observer, Settings, Streamer};
use crate::stream::{Stage, Sweep};
use crate::terrain::{NameTable, Terrain};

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
}

/// A world. It shares nothing with any other.
pub struct World {
    content: Content,
    terrain: Terrain,
    streamer: Streamer,
    notices: Notices,
    pathfinder: Pathfinder,
    slot: Option<OpenSlot>,
    game_data: GameData,
    backup_count: usize,
    save_notices: Vec<SaveNotice>,
}

impl World {
    /// A world with `threads` workers of its own. With none, [`Self::update`] does their work.
    pub fn new(content: Content, threads: usize) -> Result<Self> {
        let terrain = content.terrain(&NameTable::default())?;
        Ok(Self {
            content,
            streamer: Streamer::new(&terrain, Settings::default(), threads),
            terrain,
            notices: Notices::default(),
            pathfinder: Pathfinder::default(),
            slot: None,
            game_data: GameData::default(),
            backup_count: Self::DEFAULT_BACKUP_COUNT,
            save_notices: Vec::new(),
        })
    }

    /// What the world was last given. An open slot's seed replaces the one in it.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Changes what the world is made of, and streams it anew. Edits stay, by block name.
    pub fn set_content(&mut self, content: Content) -> Result<()> {
        let (in_effect, mismatch) = match &self.slot {
            Some(slot) => slot.pin(&content)?,
            None => (content.clone(), None),
        };
        let mut terrain = in_effect.terrain(&self.terrain.edits.names)?;
        std::mem::swap(&mut terrain.edits, &mut self.terrain.edits);
        std::mem::swap(&mut terrain.edits.names, &mut self.terrain.edits.names);
        self.save_notices.extend(mismatch);
        self.content = content;
        self.replace_terrain(terrain);
        Ok(())
    }

    /// The block types, with a placeholder for each unknown name that the source or an edit uses.
    pub fn registry(&self) -> &Registry {
        &self.terrain.registry
    }

    /// The options in force.
    pub fn settings(&self) -> Settings {
        self.streamer.settings()
    }

    /// Changes the options. A change of `draw_bounds` or `lighting` streams the world anew.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.streamer.set_settings(settings, &mut self.terrain, &mut self.notices);
        Ok(())
    }

    /// The first block on one of `mask`'s layers along a ray in cells. Distances are in lengths
    /// of `direction`.
    pub fn raycast(
        &mut self,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
        mask: u32,
    ) -> Result<Option<Hit>> {
        ray::cast(&mut self.terrain, origin, direction, max_distance, mask)
    }

    /// Slides the box between two corners, in cells, along the blocks that collide. On the ground or
    /// in a liquid, it climbs ledges of up to `step_height`.
    pub fn move_box(
        &mut self,
        corners: [DVec3; 2],
        motion: DVec3,
        step_height: f64,
    ) -> Result<Motion> {
        motion::move_box(&mut self.terrain, corners, motion, step_height)
    }

    /// The way between two places for the feet, in cells. The search visits at most `max_cells`.
    pub fn find_path(
        &mut self,
        ends: [DVec3; 2],
        walker: Walker,
        max_cells: usize,
    ) -> Result<Path> {
        self.pathfinder.find(&mut self.terrain, ends, walker, max_cells)
    }

    /// Sets the points to stream around. Those that are not finite are ignored.
    pub fn set_observers(&mut self, observers: &[Observer]) {
        self.streamer.set_observers(observers);
    }

    /// Sets the points, in cells, that the world is seen from. With light, the caves that none of them
    /// can see into are hidden. With no eyes, none is.
    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.streamer.set_eyes(eyes);
    }

    /// Builds the colliders within reach of `sweep` at once. Call it before each physics step.
    pub fn secure_ground(&mut self, sweep: &Sweep, stage: &mut dyn Stage) {
        let (streamer, mut frame) = self.frame(stage);
        streamer.secure_ground(sweep, &mut frame);
    }

    /// Does one frame's work, within the budget.
    pub fn update(&mut self, stage: &mut dyn Stage) {
        let (streamer, mut frame) = self.frame(stage);
        streamer.update(&mut frame);
        self.poll_save();
        if self.streamer.frame().is_multiple_of(TRIM_FRAMES) {
            self.terrain.edits.trim(|region| self.streamer.is_near(region));
        }
    }

    /// Shows the nearest edit made since [`Self::update`]. Call it just before drawing.
    pub fn show_late_edit(&mut self, stage: &mut dyn Stage) {
        let (streamer, mut frame) = self.frame(stage);
        streamer.show_late_edit(&mut frame);
    }

    /// Clears the stage and frees all that was streamed. The next observers start a first view.
    pub fn unload(&mut self, stage: &mut dyn Stage) {
        self.streamer.set_observers(&[]);
        self.streamer.restart(&mut self.terrain, &mut self.notices);
        stage.clear();
    }

    /// Whether the area's chunks within the bounds have current meshes, and current colliders
    /// wherever they are within the collision distance.
    pub fn is_area_ready(&self, area: Area) -> bool {
        self.streamer.is_area_ready(area)
    }

    /// The share of the view that has been built, from 0 to 1.
    pub fn load_progress(&self) -> f64 {
        self.streamer.load_progress()
    }

    /// What has happened to blocks and chunks since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.take()
    }

    /// Counts what is in memory, which takes time in proportion to it.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats {
            edited_cells: self.terrain.edits.edited_cells(),
            block_bytes: self.terrain.heap_bytes() as u64,
            edit_bytes: self.terrain.edits.heap_bytes() as u64,
            ..Stats::default()
        };
        self.streamer.fill_stats(&mut stats);
        stats
    }

    fn frame<'a>(&'a mut self, stage: &'a mut dyn Stage) -> (&'a mut Streamer, Frame<'a>) {
        (
            &mut self.streamer,
            Frame { terrain: &mut self.terrain, notices: &mut self.notices, stage },
        )
    }

    fn replace_terrain(&mut self, terrain: Terrain) {
        self.terrain = terrain;
        self.notices.collapse_all();
        self.streamer.restart(&mut self.terrain, &mut self.notices);
    }
}
