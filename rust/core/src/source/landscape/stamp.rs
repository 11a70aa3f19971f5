//! A template at its place in the world.

use glam::IVec3;

use super::Template;
use crate::base::coords::{Area, Cell, ChunkPos, VOLUME, turn_within, turned_size};
use crate::blocks::block::Block;

#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub template: &'a Template,
    /// The lowest corner, after the turn.
    pub origin: IVec3,
    pub turns: u8,
}

impl<'a> Stamp<'a> {
    /// With its middle on the ground at `top`.
    pub fn centered(template: &'a Template, top: IVec3, turns: u8) -> Self {
        let size = IVec3::from(template.size);
        let middle = turn_within((size / 2).with_y(template.depth), size, turns);
        Self { template, origin: top - middle, turns }
    }

    pub fn area(self) -> Area {
        Area::new(self.origin, self.origin + turned_size(self.template.size.into(), self.turns))
    }

    /// Where a cell of the template lies in the world.
    pub fn place(self, cell: IVec3) -> IVec3 {
        self.origin + turn_within(cell, self.template.size.into(), self.turns)
    }

    pub fn markers(self) -> impl Iterator<Item = (String, Cell)> + 'a {
        self.template.markers().map(move |(name, cell)| (name.to_owned(), Cell(self.place(cell.0))))
    }

    /// The template's block at a cell of the area.
    #[inline]
    pub fn block(self, cell: IVec3) -> Block {
        let size = turned_size(self.template.size.into(), self.turns);
        self.template
            .block(turn_within(cell - self.origin, size, 4 - self.turns))
            .turned(self.turns)
    }

    /// Writes into a chunk where `replaces` says so of the cell, the old block and the new.
    pub fn write(
        self,
        at: ChunkPos,
        blocks: &mut [Block; VOLUME],
        replaces: impl Fn(IVec3, Block, Block) -> bool,
    ) {
        for cell in self.area().intersection(at.area()).points() {
            let (old, new) = (&mut blocks[Cell(cell).index()], self.block(cell));
            if replaces(cell, *old, new) {
                *old = new;
            }
        }
    }
}
