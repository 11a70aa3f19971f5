//! Some chunks of one column as a plain array, while they are being made.

use std::ops::Range;

use glam::IVec3;

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::source::landscape::stamp::Stamp;

pub(super) struct Pillar {
    pub column: ColumnPos,
    pub layers: Range<i32>,
    chunks: Vec<[Block; VOLUME]>,
}

impl Pillar {
    pub fn new(column: ColumnPos, layers: Range<i32>) -> Self {
        Self { column, chunks: vec![[Block::AIR; VOLUME]; layers.len()], layers }
    }

    pub fn area(&self) -> Area {
        let [min, max] =
            [self.layers.start, self.layers.end].map(|own| self.column.chunk(own).area().min);
        Area::new(min, max + IVec3::new(EDGE, 0, EDGE))
    }

    /// The cell's x and z are taken modulo 16. Above and below the pillar there is nothing.
    #[inline]
    pub fn get(&self, cell: IVec3) -> Option<Block> {
        self.chunks.as_flattened().get(self.index(cell)).copied()
    }

    #[inline]
    pub fn set(&mut self, cell: IVec3, block: Block) {
        let index = self.index(cell);
        if let Some(old) = self.chunks.as_flattened_mut().get_mut(index) {
            *old = block;
        }
    }

    /// Sets the cells at the x and z of `cell`, and at `heights`.
    #[inline]
    pub fn fill(&mut self, cell: IVec3, heights: Range<i32>, block: Block) {
        let heights =
            heights.start.max(self.layers.start * EDGE)..heights.end.min(self.layers.end * EDGE);
        heights.for_each(|y| self.set(cell.with_y(y), block));
    }

    /// Sets every cell under the height.
    pub fn fill_under(&mut self, height: i32, block: Block) {
        let cells = self.chunks.as_flattened_mut();
        let end = ((height - self.layers.start * EDGE).max(0) as usize * 256).min(cells.len());
        cells[..end].fill(block);
    }

    pub fn chunks_mut(&mut self) -> impl Iterator<Item = (ChunkPos, &mut [Block; VOLUME])> {
        let column = self.column;
        self.layers.clone().map(move |layer| column.chunk(layer)).zip(&mut self.chunks)
    }

    /// Writes a template where `replaces` says so of the cell, the old block and the new.
    pub fn stamp(&mut self, stamp: Stamp, replaces: impl Fn(IVec3, Block, Block) -> bool) {
        if stamp.area().overlaps(self.area()) {
            self.chunks_mut().for_each(|(at, blocks)| stamp.write(at, blocks, &replaces));
        }
    }

    pub fn chunk(&self, layer: i32) -> Chunk {
        Chunk::from_blocks(&self.chunks[(layer - self.layers.start) as usize])
    }

    #[inline]
    fn index(&self, cell: IVec3) -> usize {
        ((cell.y - self.layers.start * EDGE) as usize).wrapping_mul(256) + Cell(cell).index() % 256
    }
}
