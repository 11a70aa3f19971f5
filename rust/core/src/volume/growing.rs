//! Building a volume block by block, from a world's blocks.

use glam::IVec3;

use super::Volume;
use crate::base::coords::{Cell, EDGE};
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::blocks::properties::Spelling;
use crate::blocks::registry::Registry;

impl Volume {
    /// Sets a block that has one of the registry's ids. It keeps the data if only the properties change.
    #[doc(hidden)]
    pub fn set_named(&mut self, cell: Cell, block: Block, registry: &Registry) -> Result<()> {
        let (name, old) = (registry.saved_name(block.id()), self.block(cell)?);
        let is_same_type =
            |own: &String| Spelling::parse(own).type_name == Spelling::parse(name).type_name;
        let data = self
            .data(cell)
            .filter(|_| self.names.get(&old.id()).is_some_and(is_same_type))
            .cloned();
        let number = self.type_of(name)?;
        self.set_block(
            cell,
            if number == 0 { Block::AIR } else { Block::new(number, block.state()) },
        )?;
        data.map_or(Ok(()), |data| self.set_data(cell, Some(data)))
    }

    /// Grows to hold `cell`, if the result is at most `max_side` long. Returns how far its blocks have moved,
    /// which is by whole chunks where there is room, so that the next few blocks move nothing.
    #[doc(hidden)]
    pub fn grow_to(&mut self, Cell(cell): Cell, max_side: i32) -> Result<IVec3> {
        let cell = cell.clamp(IVec3::splat(-(1 << 30)), IVec3::splat(1 << 30));
        let (needed, size) = ((-cell).max(IVec3::ZERO), self.size.max(cell + 1));
        let what = "the longest side of an object";
        Error::check_range(what, (size + needed).max_element(), 0..=max_side)?;
        let shift = ((needed + EDGE - 1) / EDGE * EDGE).min(max_side - size);
        if shift != IVec3::ZERO {
            let blocks: Vec<_> = self.blocks().collect();
            self.chunks.clear();
            for (Cell(cell), block) in blocks {
                self.chunk_mut(Cell(cell + shift).chunk()).set(Cell(cell + shift).index(), block);
            }
            let data = std::mem::take(&mut self.data).into_iter();
            self.data = data.map(|(cell, own)| ((IVec3::from(cell) + shift).into(), own)).collect();
        }
        self.size = size + shift;
        Ok(shift)
    }
}
