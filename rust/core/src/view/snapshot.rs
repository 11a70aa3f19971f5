//! All that one part of a chunk is built again from.

use super::Frame;
use super::build::{Builder, Built, Parts, gather};
use crate::base::coords::ChunkPos;
use crate::base::workers::Scratch;
use crate::blocks::chunk::Chunk;
use crate::light::{ColumnLight, Nine};
use crate::mesh::Neighbourhood;
use crate::stream::Part;

pub(super) struct Snapshot {
    pub at: ChunkPos,
    pub part: Part,
    blocks: Neighbourhood,
    light: Option<Nine<ColumnLight>>,
}

impl Snapshot {
    /// Nothing if the terrain's supply lacks a chunk that it needs.
    pub fn take(at: ChunkPos, part: Part, frame: &mut Frame) -> Option<Self> {
        let mut is_complete = true;
        let blocks = gather(at, Parts::only(part), |offset| {
            let chunk = frame.terrain.try_chunk(at.offset(offset));
            is_complete &= chunk.is_some();
            chunk.unwrap_or(Chunk::AIR)
        });
        let is_lit = part == Part::Mesh && frame.stream.plan.settings().lighting;
        let light =
            is_lit.then(|| frame.stream.lighting.around(at.column(), frame.terrain)).flatten();
        is_complete.then_some(Self { at, part, blocks, light })
    }

    pub fn build(&self, builder: &Builder, scratch: &mut Scratch) -> Built {
        let chunk = |offset| self.blocks.chunk(offset).clone();
        builder.chunk((self.at, Parts::only(self.part)), chunk, self.light.as_ref(), scratch)
    }
}
