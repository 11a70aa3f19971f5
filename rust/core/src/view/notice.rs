//! What the world has to tell the game.

use crate::base::coords::{Area, Cell, ChunkPos};
use crate::blocks::block::Block;
use crate::source::PlacedStructure;

/// Something that happened, in the order it happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A cell went from the first block to the second.
    BlockChanged(Cell, Block, Block),
    /// Any cell of the area may have changed.
    AreaChanged(Area),
    /// Streaming has built the chunk.
    ChunkLoaded(ChunkPos),
    /// Streaming has let go of the chunk.
    ChunkUnloading(ChunkPos),
    /// Streaming has built the column that holds the middle of a structure.
    StructureLoaded(Box<PlacedStructure>),
    /// Everything around the observers has become current.
    ViewReady,
}
