//! Copying an area into a volume, and pasting one.

use std::sync::Arc;

use super::World;
use crate::base::coords::{Area, Cell, turn_within, turned_size};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_COPY_CELLS;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::terrain::DataKey;
use crate::volume::Volume;

fn check_size(area: Area) -> Result<()> {
    Error::check_range("the number of cells to copy or paste", area.volume(), 0..=MAX_COPY_CELLS)
        .map(drop)
}

impl World {
    /// The blocks and block data of `area`, with the world's ids as type numbers. Cells outside
    /// the bounds are air.
    pub fn copy(&mut self, area: Area) -> Result<Volume> {
        check_size(area)?;
        let mut volume = Volume::new(area.max.saturating_sub(area.min))?;
        let (inside, bounds) = (area.intersection(self.terrain.bounds()), self.terrain.bounds());
        if inside.is_empty() && !area.is_empty() {
            return Err(Error::AreaOutOfBounds { area, bounds });
        }
        for at in inside.chunks() {
            let (chunk, mask) = (self.terrain.chunk(at), CellMask::of_area(at, inside));
            let place = |index| Cell(at.cell(index).0 - area.min);
            for (index, block) in mask
                .indices()
                .map(|index| (index, chunk.get(index)))
                .filter(|cell| cell.1 != Block::AIR)
            {
                volume.set_block(place(index), block)?;
                volume
                    .names
                    .entry(block.id())
                    .or_insert_with(|| self.terrain.registry.type_of(block).name.clone());
            }
            for index in
                self.terrain.cells_with_data(at).into_iter().filter(|&index| mask.contains(index))
            {
                volume.set_data(place(index), self.terrain.data(at, index as DataKey))?;
            }
        }
        Ok(volume)
    }

    pub(super) fn paste(
        &mut self,
        volume: &Volume,
        origin: Cell,
        turns: u8,
        skip_air: bool,
    ) -> Result<()> {
        check_size(volume.area())?;
        let size = turned_size(volume.size(), turns);
        if origin.0.checked_add(size).is_none() {
            return Err(Error::CellOutOfBounds { cell: origin, bounds: self.terrain.bounds() });
        }
        let area = self.writable(Area::new(origin.0, origin.0 + size))?;
        let ids = self.adopt(&volume.used_names())?;
        self.change_chunks(area, area.chunks(), |terrain, at| {
            let mut changed = CellMask::EMPTY;
            for index in CellMask::of_area(at, area).indices() {
                let from = Cell(turn_within(at.cell(index).0 - origin.0, size, 4 - turns % 4));
                let block = volume.block(from)?.translated(&ids).turned(turns);
                if skip_air && block == Block::AIR {
                    continue;
                }
                if terrain.set(at.cell(index), block)? != block {
                    changed.insert(index);
                }
                terrain.set_data(at, index as DataKey, volume.data(from).cloned())?;
            }
            Ok((!changed.is_empty()).then_some(changed))
        })
    }

    /// The ids of `names`, with placeholders for those that the world lacks.
    fn adopt(&mut self, names: &[String]) -> Result<Vec<u16>> {
        if let Some(ids) = names.iter().map(|name| self.registry().id(name)).collect() {
            return Ok(ids);
        }
        let mut registry = self.registry().clone();
        let ids = registry.adopt(names)?;
        self.terrain.registry = Arc::new(registry);
        self.streamer.follow_registry(&self.terrain);
        Ok(ids)
    }
}
