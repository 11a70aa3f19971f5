//! Reading cells, and the one way in for changes.

use rustc_hash::FxHashSet;

use super::World;
use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::terrain::{DataKey, Edit, Shape, Terrain, WHOLE_CHUNK};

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
            Edit::Paste { volume, origin, quarter_turns, skip_air } => {
                self.paste(&volume, origin, quarter_turns, skip_air)
            }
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
        let area = self.writable(shape.extent()?)?;
        self.change_chunks(area, area.chunks(), |terrain, at| {
            let mask = shape.mask(at, area);
            let has_changed = !mask.is_empty() && terrain.fill(at, &mask, block)?;
            Ok(has_changed.then_some(mask))
        })
    }

    /// The part of `extent` within the bounds, if an edit may change all of that.
    pub(super) fn writable(&mut self, extent: Area) -> Result<Area> {
        let bounds = self.terrain.bounds();
        let area = extent.intersection(bounds);
        if area.is_empty() && !extent.is_empty() {
            return Err(Error::AreaOutOfBounds { area: extent, bounds });
        }
        // A read-only region must refuse the edit before any other region has taken it.
        for region in area.columns().map(|column| column.region()).collect::<FxHashSet<_>>() {
            self.terrain.edits.page_in(region)?;
        }
        Ok(area)
    }

    /// Has `change` edit each of `chunks`, which lie in `area`, and say which cells may have changed.
    pub(super) fn change_chunks(
        &mut self,
        area: Area,
        chunks: impl IntoIterator<Item = ChunkPos>,
        mut change: impl FnMut(&mut Terrain, ChunkPos) -> Result<Option<CellMask>>,
    ) -> Result<()> {
        let mut changed = Vec::new();
        let result = chunks.into_iter().try_for_each(|at| {
            if let Some(mask) = change(&mut self.terrain, at)? {
                changed.push(mask.extent(at));
                self.streamer.light_changed_in(at, &mask);
            }
            Ok(())
        });
        if !changed.is_empty() {
            self.streamer.areas_changed(&changed, &mut self.terrain);
            self.notices.area_changed(area);
        }
        result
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
