//! Reading cells, and the one way in for changes.

use rustc_hash::FxHashSet;

use super::World;
use crate::edits::{DataKey, WHOLE_CHUNK};
use crate::{Block, Bytes, Cell, ChunkPos, Edit, Error, Result, Shape};

impl World {
    /// The block at `cell`, whether or not its chunk is loaded.
    #[inline]
    pub fn block(&mut self, cell: Cell) -> Result<Block> {
        self.terrain.check_cell(cell)?;
        Ok(self.terrain.block(cell))
    }

    /// The data attached to the block at `cell`.
    pub fn block_data(&mut self, cell: Cell) -> Result<Option<Bytes>> {
        self.terrain.check_cell(cell)?;
        Ok(self.terrain.data(cell.chunk(), cell.index() as DataKey))
    }

    /// The data attached to `chunk`.
    pub fn chunk_data(&mut self, chunk: ChunkPos) -> Result<Option<Bytes>> {
        self.check_chunk(chunk)?;
        Ok(self.terrain.data(chunk, WHOLE_CHUNK))
    }

    /// Makes a change, whether or not its chunks are loaded.
    #[inline]
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Set(cell, block) => self.set(cell, self.checked(block)?),
            Edit::Fill(shape, block) => self.fill(shape, self.checked(block)?),
            Edit::BlockData(cell, value) => {
                self.terrain.check_cell(cell)?;
                self.terrain.set_data(cell.chunk(), cell.index() as DataKey, value)
            }
            Edit::ChunkData(chunk, value) => {
                self.check_chunk(chunk)?;
                self.terrain.set_data(chunk, WHOLE_CHUNK, value)
            }
        }
    }

    #[inline]
    fn set(&mut self, cell: Cell, block: Block) -> Result<()> {
        self.terrain.check_cell(cell)?;
        let old = self.terrain.set(cell, block)?;
        if old != block {
            self.streamer.block_changed(cell, old, block, &mut self.terrain);
            self.notices.block_changed(cell, old, block);
        }
        Ok(())
    }

    fn fill(&mut self, shape: Shape, block: Block) -> Result<()> {
        let (extent, bounds) = (shape.extent()?, self.terrain.bounds());
        let area = extent.intersection(bounds);
        if extent.is_empty() {
            return Ok(());
        }
        if area.is_empty() {
            return Err(Error::AreaOutOfBounds { area: extent, bounds });
        }
        // A read-only region must refuse the fill before any other region has taken it.
        for region in area.columns().map(|column| column.region()).collect::<FxHashSet<_>>() {
            self.terrain.edits.page_in(region)?;
        }
        let mut changed = Vec::new();
        let filled = area.chunks().try_for_each(|at| {
            let mask = shape.mask(at, area);
            if !mask.is_empty() && self.terrain.fill(at, &mask, block)? {
                changed.push(mask.extent(at));
            }
            Ok(())
        });
        if !changed.is_empty() {
            self.streamer.areas_changed(&changed, &mut self.terrain);
            self.notices.area_changed(area);
        }
        filled
    }

    /// `block` if its type exists. Air has no state.
    #[inline]
    fn checked(&self, block: Block) -> Result<Block> {
        self.registry().get(block.id().into())?;
        Ok(if block.id() == 0 { Block::AIR } else { block })
    }

    fn check_chunk(&self, chunk: ChunkPos) -> Result<()> {
        let (area, bounds) = (chunk.area(), self.terrain.bounds());
        if area.intersection(bounds).is_empty() {
            let expected = format_args!("within the bounds {bounds}, which count in cells");
            return Err(Error::invalid("the chunk", chunk, expected));
        }
        Ok(())
    }
}
