//! The front of the engine.

#[cfg(feature = "benchmarks")]
pub mod benchmarks;
mod content;
mod editing;
pub(crate) mod hosted;
mod notices;
pub(crate) mod object;
mod queries;
mod slots;
mod streaming;
#[cfg(test)]
mod tests;
mod visit;

pub use content::Content;
use notices::Notices;
use slots::OpenSlot;
pub use streaming::Stats;
use visit::Visit;

use crate::base::error::Result;
use crate::base::workers::Jobs;
use crate::blocks::registry::Registry;
use crate::net::Server;
use crate::query::path::Pathfinder;
use crate::save::{GameData, SaveNotice};
use crate::sim::Simulation;
use crate::stream::{Part, Plan, Settings, Stream};
use crate::terrain::{NameTable, Terrain};
use crate::view::View;

/// A world. It shares nothing with any other but the worker threads.
pub struct World {
    content: Content,
    terrain: Terrain,
    stream: Stream,
    view: View,
    simulation: Simulation,
    jobs: Jobs,
    /// How many updates there have been.
    frame: u64,
    notices: Notices,
    pathfinder: Pathfinder,
    slot: Option<OpenSlot>,
    /// It has at most one of these two.
    server: Option<Box<Server>>,
    visit: Option<Box<Visit>>,
    game_data: GameData,
    backup_count: usize,
    save_notices: Vec<SaveNotice>,
}

impl World {
    /// A world that needs `threads` workers. All worlds share one pool, which has as many threads
    /// as any of them needs. With none, [`Self::update`] does their work.
    pub fn new(content: Content, threads: usize) -> Result<Self> {
        let terrain = content.terrain(&NameTable::default())?;
        Ok(Self {
            content,
            stream: Stream::new(Plan::new(Settings::default(), terrain.bounds())),
            view: View::new(terrain.bounds()),
            terrain,
            simulation: Simulation::default(),
            jobs: Jobs::new(threads),
            frame: 0,
            notices: Notices::default(),
            pathfinder: Pathfinder::default(),
            slot: None,
            server: None,
            visit: None,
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
        let terrain = self.terrain_with_own_edits(content)?;
        self.replace_terrain(terrain);
        Ok(())
    }

    /// The block types, with a placeholder for each unknown name that the source or an edit uses.
    pub fn registry(&self) -> &Registry {
        &self.terrain.registry
    }

    /// Changes the block types of a world whose terrain is otherwise the same. What is streamed
    /// stays, and is rebuilt in place, unless properties have changed.
    fn set_block_types(&mut self, content: Content) -> Result<()> {
        self.follow_journal();
        let terrain = self.terrain_with_own_edits(content)?;
        if !self.registry().has_same_properties(&terrain.registry) {
            self.replace_terrain(terrain);
            return Ok(());
        }
        let old = self.swap_terrain(terrain);
        let (before, after) = (old.registry.as_ref(), self.terrain.registry.as_ref());
        // What is in the air comes to rest until the simulation goes on, and so has shade and a collider again.
        let columns = old.store.resident_columns().filter_map(|at| old.store.column(at));
        let mut blocks = columns.flat_map(|chunks| chunks.iter()).flat_map(|chunk| chunk.palette());
        let was_falling = blocks.any(|block| before.role(block).is_airborne);
        drop(blocks);
        self.terrain.store = old.store.translated(&before.ids_in(after));
        // The columns that are being generated have the old ids.
        self.stream.residency = Default::default();
        if was_falling
            || before
                .pairs_with(after)
                .any(|[old, new]| before.light_traits(old) != after.light_traits(new))
        {
            self.stream.lighting.outdate_all();
        }
        let collides_alike = !was_falling && before.collides_like(after);
        self.build_afresh(if collides_alike { &[Part::Mesh] } else { &Part::BOTH });
        self.view.outdate_horizon();
        Ok(())
    }

    /// Takes up `content`, and moves the edits to a terrain made of it. On an error nothing changes.
    fn terrain_with_own_edits(&mut self, content: Content) -> Result<Terrain> {
        let origin = self.visit.as_ref().and_then(|visit| visit.origin.as_ref());
        let (in_effect, mismatch) = match (&self.slot, origin) {
            (Some(slot), _) => slot.pin(&content)?,
            (None, Some(origin)) => (visit::pin(origin, &content)?, None),
            (None, None) => (content.clone(), None),
        };
        self.settle_simulation();
        let mut terrain = in_effect.terrain(&self.terrain.edits.names)?;
        let names = std::mem::take(&mut terrain.edits.names);
        terrain.edits = std::mem::take(&mut self.terrain.edits);
        terrain.edits.names = names;
        self.save_notices.extend(mismatch);
        self.content = content;
        Ok(terrain)
    }

    fn replace_terrain(&mut self, terrain: Terrain) {
        self.swap_terrain(terrain);
        self.stream_anew();
    }

    /// Returns the old terrain. The journal carries over, without the records that hold old ids.
    fn swap_terrain(&mut self, mut terrain: Terrain) -> Terrain {
        self.simulation.swap_in(None, &mut self.terrain);
        self.empty_journal();
        self.notices.collapse_all();
        self.simulation.restart();
        self.server.iter_mut().for_each(|server| server.start_over());
        self.visit.iter_mut().for_each(|visit| visit.client.forget_blocks());
        terrain.journal = std::mem::take(&mut self.terrain.journal);
        terrain.supply = self.terrain.supply.take();
        std::mem::replace(&mut self.terrain, terrain)
    }
}
