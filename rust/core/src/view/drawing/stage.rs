//! What a stage must be able to do for distant chunks to be merged, and translucent faces put in order.

use glam::{IVec3, ivec3};

use crate::base::coords::{Area, ChunkPos, EDGE};
use crate::mesh::Mesh;

/// The chunks of a batch along each axis. The default bounds are one batch high.
const CHUNKS: IVec3 = ivec3(4, 32, 4);
/// The lowest chunk of the batch at zero.
const FIRST_CHUNK: IVec3 = ivec3(0, -16, 0);

/// A box of chunks whose meshes are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BatchPos(pub(super) [i32; 3]);

impl BatchPos {
    /// In blocks.
    pub const WIDTH: i32 = CHUNKS.x * EDGE;

    pub(super) fn of(chunk: ChunkPos) -> Self {
        Self((chunk.0 - FIRST_CHUNK).div_euclid(CHUNKS).to_array())
    }

    pub(super) fn area(self) -> Area {
        let first = IVec3::from(self.0) * CHUNKS + FIRST_CHUNK;
        Area::new(first * EDGE, (first + CHUNKS) * EDGE)
    }

    /// Its middle, which its vertices count from.
    pub fn origin(self) -> IVec3 {
        self.area().min + CHUNKS * EDGE / 2
    }
}

/// One of a batch's two meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// The faces that are drawn wherever the eyes are.
    Land,
    /// Those of the others that an eye may see now. It is small, and often merged again.
    Caves,
}

impl Tier {
    pub(super) const BOTH: [Self; 2] = [Self::Land, Self::Caves];
}

/// A mesh on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MeshId {
    /// One that [`Stage::set_mesh`](crate::Stage::set_mesh) gave.
    Chunk(ChunkPos),
    /// One that [`BatchStage::set_batch`] gave.
    Batch(BatchPos, Tier),
}

impl MeshId {
    /// The cell that its vertices count from.
    pub fn origin(self) -> IVec3 {
        match self {
            Self::Chunk(chunk) => chunk.area().min,
            Self::Batch(batch, _) => batch.origin(),
        }
    }
}

/// [`Stage::clear`](crate::Stage::clear) takes away its batches too.
pub trait BatchStage {
    /// Shows a merged mesh, in place of any it had there. An empty one takes that away.
    fn set_batch(&mut self, at: BatchPos, tier: Tier, mesh: &Mesh);

    /// Overwrites a surface's indices from `first` on. A triangle of three zeros draws nothing.
    fn set_indices(&mut self, mesh: MeshId, surface: usize, first: usize, indices: &[u32]);

    /// Of a mesh's translucent surfaces, those of a higher rank are to be drawn later.
    fn set_rank(&mut self, mesh: MeshId, surface: usize, rank: u8);
}
