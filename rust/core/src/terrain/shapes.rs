//! The boxes that a block has where it stands.

use glam::Vec3;

use super::Terrain;
use crate::base::coords::Cell;
use crate::blocks::block::Block;
use crate::blocks::form::{CellBox, Joins};
use crate::blocks::registry::{Needs, flag};

const WHOLE_CELL: CellBox = [Vec3::ZERO, Vec3::ONE];

impl Terrain {
    /// What the blocks that the source and the edits have ever named ask for.
    #[inline]
    pub fn needs(&self) -> Needs {
        self.source.needs.and(self.authored.names.needs).and(self.edits.names.needs)
    }

    /// Which arms of the block at `cell` are out.
    pub fn joins(&mut self, cell: Cell, block: Block) -> Joins {
        if !self.registry.needs(block.id()).connections {
            return Joins::default();
        }
        self.registry.clone().joins(block, |face| self.block(Cell(cell.0 + face.normal())))
    }

    /// What a ray meets of the block at `cell`, from the cell's lowest corner.
    #[inline]
    pub fn boxes(&mut self, cell: Cell, block: Block) -> &[CellBox] {
        if self.registry.has(block, flag::WHOLE) {
            return &[WHOLE_CELL];
        }
        let joins = self.joins(cell, block);
        &self.registry.body(block).feel.hull(joins).boxes
    }

    /// The same for a body, which passes through some blocks.
    #[inline]
    pub fn collision_boxes(&mut self, cell: Cell, block: Block) -> &[CellBox] {
        if self.registry.has(block, flag::COLLIDES) { self.boxes(cell, block) } else { &[] }
    }
}
