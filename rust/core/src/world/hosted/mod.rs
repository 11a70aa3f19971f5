//! A world as a game engine hosts it. This is all that the engine's node decides, so that it can be
//! tested without the engine.

mod blocks;
mod errand;
mod reconcile;
mod replicating;
mod saving;
mod simulating;
mod slot_preview;
mod surveys;
#[cfg(test)]
mod tests;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::DVec3;

pub use blocks::adjacent_cell;
pub use errand::Errand;
pub use reconcile::{ContentPart, ContentUpdate, NewSource};
pub use replicating::Owner;
pub use saving::SaveRequest;
use saving::Saving;
pub use slot_preview::SlotPreview;

use super::{Content, World, editing};
use crate::base::coords::{Cell, ChunkPos};
use crate::base::deadline::Allowance;
use crate::blocks::block::Block;
use crate::blocks::block_type::BlockType;
use crate::blocks::registry::Registry;
use crate::mesh::Mesh;
use crate::source::Heightmap;
use crate::stream::Observer;
use crate::terrain::{Supply, Terrain};
use crate::view::{Notice, Stage, Sweep};

/// More workers than this only wait for the main thread to install what they build.
const MAX_WORKERS: usize = 8;

/// Something to print that no call can return.
#[derive(Debug, PartialEq)]
pub enum Message {
    /// Something has failed.
    Error(String),
    /// Something was wrong, and has been worked around.
    Warning(String),
}

/// What the game has yet to be told of blocks and chunks.
#[derive(Debug, Default, PartialEq)]
pub struct Events {
    /// The changes to blocks, in the order in which they happened. They have the ids of their types.
    pub changes: Vec<Notice>,
    /// The cells whose data has changed.
    pub data_cells: Vec<Cell>,
    /// The chunks in which the player's layer has changed.
    pub chunks: Vec<ChunkPos>,
    /// What streaming has done, in order.
    pub streaming: Vec<Notice>,
}

/// A world that never runs a source which needs the main thread. It hands such work to its host as
/// an [`Errand`], to be done while nothing holds the world.
pub struct HostedWorld {
    world: World,
    reconciler: reconcile::Reconciler,
    saving: Saving,
    pacing: simulating::Pacing,
    roster: replicating::Roster,
    /// The chunks that the view lacks outside the resident columns.
    lacking: Vec<ChunkPos>,
    /// What is left of the frame for errands.
    allowance: Option<Allowance>,
    /// The chunks whose layer was replaced by opening or closing a slot.
    replaced_chunks: Vec<ChunkPos>,
    messages: Vec<Message>,
}

impl Deref for HostedWorld {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for HostedWorld {
    #[inline]
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Default for HostedWorld {
    /// One that leaves a core to the main thread.
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new((cores - 1).clamp(1, MAX_WORKERS))
    }
}

impl HostedWorld {
    /// A world of air, until [`Self::reconcile`] gives it content.
    pub fn new(threads: usize) -> Self {
        let world = Registry::new([BlockType::new("stone")]).and_then(|blocks| {
            World::new(Content::new(blocks, Arc::new(Heightmap::flat(0, "stone"))), threads)
        });
        let mut world = world.expect("this content is fixed, and valid");
        world.terrain.supply = Some(Supply::default());
        Self {
            world,
            reconciler: reconcile::Reconciler::default(),
            saving: Saving::default(),
            pacing: simulating::Pacing::default(),
            roster: replicating::Roster::default(),
            lacking: Vec::new(),
            allowance: None,
            replaced_chunks: Vec::new(),
            messages: Vec::new(),
        }
    }

    /// Does one frame's work. [`Self::next_errand`] then gives what is left of it.
    pub fn run_frame(&mut self, stage: &mut dyn Stage) {
        let deadline = self.world.run_frame(stage);
        self.allowance = deadline.map(|deadline| Allowance { deadline, is_step_owed: true });
        self.lacking = self.take_lacking();
    }

    /// The block at `cell`, if that is within the bounds and nothing has to be loaded for it.
    #[inline]
    pub fn block_at_hand(&self, cell: Cell) -> Option<Block> {
        let terrain = &self.world.terrain;
        let is_at_hand = self.parked_slot().is_none() && terrain.bounds().contains(cell);
        is_at_hand.then(|| terrain.block_in_memory(cell)).flatten()
    }

    /// Whether the last frame had no work, and none has come up since.
    pub fn is_resting(&self) -> bool {
        let World { view, terrain, stream, jobs, .. } = &self.world;
        self.allowance.is_none()
            && !self.has_simulation_work()
            && self.parked_slot().is_none()
            && view.pending_work(terrain, stream, jobs) == 0
            && view.drawing().is_tidy()
    }

    /// Sets the points, in cells, for which translucent faces are put in order.
    pub fn set_cameras(&mut self, cameras: &[DVec3]) {
        self.world.view.set_cameras(cameras);
    }

    /// Has the stage given caps for the blocks that are cut off at this height.
    pub fn set_slice(&mut self, height: Option<i32>) {
        self.world.view.set_slice(height);
    }

    /// The chunks that have meshes, whether or not those are merged.
    pub fn meshed_chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.world.view.drawing().chunks()
    }

    /// The faces of one of those.
    pub fn chunk_mesh(&self, at: ChunkPos) -> Option<Mesh> {
        self.world.view.drawing().mesh(at)
    }

    /// Shows the nearest edit made since the frame's work. Any chunk that it lacks waits for the next.
    pub fn show_late_edit(&mut self, stage: &mut dyn Stage) {
        self.world.show_late_edit(stage);
        self.take_lacking();
    }

    /// Builds the colliders within reach of `sweep`, if `observer` wants any.
    pub fn secure_ground_of(&mut self, observer: &Observer, sweep: &Sweep, stage: &mut dyn Stage) {
        let [_, collision_distance] = observer.distances(&self.settings());
        if collision_distance > 0 {
            self.world.with_view(stage, |view, frame| view.secure_ground(sweep, frame));
        }
    }

    pub(super) fn terrain(&mut self) -> &mut Terrain {
        &mut self.world.terrain
    }

    /// Counts the host's own work for the view, since `began`, against the next frame's budget.
    pub fn charge(&mut self, began: std::time::Instant) {
        self.world.view.charge(began);
    }

    /// Makes readiness and the counters exact. Otherwise they take every new edit to be visible.
    pub fn follow_edits(&mut self) {
        self.world.follow_journal();
    }

    /// A snapshot of the block types. Another takes its place whenever they change.
    pub fn shared_registry(&self) -> &Arc<Registry> {
        &self.world.terrain.registry
    }

    /// What has happened to blocks and chunks since the last call.
    pub fn take_events(&mut self) -> Events {
        let streaming = self.world.view.take_notices();
        let mut changes = self.world.take_notices();
        for notice in &mut changes {
            if let Notice::BlockChanged(_, old, new) = notice {
                [*old, *new] =
                    [*old, *new].map(|own| Block::new(self.registry().type_id(own), own.state()));
            }
        }
        let edited = self.world.take_changed_chunks().into_iter();
        let chunks = editing::sorted(edited.chain(std::mem::take(&mut self.replaced_chunks)));
        Events { changes, data_cells: self.world.notices.take_data_cells(), chunks, streaming }
    }

    /// Whether [`Self::take_messages`] has any.
    #[inline]
    pub fn has_messages(&self) -> bool {
        !self.messages.is_empty()
    }

    /// What there is to print.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }
}
