//! Where blocks come from before any edit.

mod heightmap;
mod landscape;

use std::ops::Range;
use std::sync::Arc;

pub use heightmap::Heightmap;
pub use landscape::Landscape;

use crate::coords::{EDGE, VOLUME};
use crate::{Block, Bytes, Chunk, ColumnPos};

/// The settings of a kind of terrain.
pub trait Source: Send + Sync {
    /// The names of the types in this source's chunks, by id. The first is `"air"`.
    fn block_names(&self) -> Vec<String>;

    /// What a slot records of this source.
    fn record(&self) -> SourceRecord;

    /// The terrain for one seed.
    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator>;
}

/// Makes chunks. It is called from any thread and in any order, and must always answer alike.
pub trait Generator: Send + Sync {
    /// One chunk for each of `layers`, lowest first, with ids into [`Source::block_names`].
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk>;
}

/// What a slot knows of the source that its edits were made on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceRecord {
    /// A hash of the source. The slot can tell that the source changed, but not undo it.
    Fingerprint(u64),
    /// All of a [`Landscape`], which the slot keeps using.
    Landscape {
        /// The version of the algorithm.
        version: u32,
        /// The settings, encoded as that version does.
        settings: Bytes,
    },
}

/// Chunks of ground that reaches from `floor` up to below `tops`, which has x fastest.
///
/// `block_at(column, depth)` gives the block `depth` cells under a top, and is `deep` from
/// `soil_depth` on.
fn layered_chunks(
    tops: &[i32; 256],
    floor: i32,
    layers: Range<i32>,
    (soil_depth, deep): (i32, Block),
    block_at: impl Fn(usize, i32) -> Block,
) -> Vec<Chunk> {
    let (lowest, highest) =
        tops.iter().fold((i32::MAX, i32::MIN), |(low, high), &top| (low.min(top), high.max(top)));
    let chunk_from = |bottom: i32| {
        if bottom >= highest || bottom + EDGE <= floor {
            return Chunk::AIR;
        }
        if bottom >= floor && bottom + EDGE <= lowest - soil_depth {
            return Chunk::filled(deep);
        }
        let mut blocks = [Block::AIR; VOLUME];
        for (y, level) in (bottom..).zip(blocks.as_chunks_mut::<256>().0) {
            if y < floor || y >= highest {
                continue;
            }
            for (column, (block, top)) in level.iter_mut().zip(tops).enumerate() {
                *block = match top - 1 - y {
                    ..0 => Block::AIR,
                    depth if depth < soil_depth => block_at(column, depth),
                    _ => deep,
                };
            }
        }
        Chunk::from_blocks(&blocks)
    };
    layers.map(|layer| chunk_from(layer * EDGE)).collect()
}
