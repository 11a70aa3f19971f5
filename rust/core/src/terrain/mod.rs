//! The one truth about every cell: the source, the authored edits over it, and the player's over those.

mod authored;
mod chunk_edits;
mod edit;
mod edits;
mod names;
mod region;
pub(crate) mod region_file;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use authored::AuthoredEdits;
pub(crate) use chunk_edits::{ChunkEdits, MAX_LISTED, Masked};
pub use edit::{Edit, Shape};
pub(crate) use edits::{Edits, RegionEdits, RegionSnapshot};
pub(crate) use names::NameTable;
pub(crate) use region::{DataKey, Region, WHOLE_CHUNK};

use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;
use crate::source::{Generator, Skyline, Source, Tile};

/// The cache holds between this many chunks and twice as many.
const CACHE_GENERATION: usize = 512;

/// A column's chunks from the lowest layer up. A clone is a snapshot.
pub(crate) type ColumnChunks = triomphe::Arc<Vec<Chunk>>;

/// A seeded source whose chunks come out in the world's ids.
#[derive(Clone)]
pub(crate) struct BoundSource {
    generator: Arc<dyn Generator>,
    ids: Arc<[u16]>,
}

impl BoundSource {
    pub fn new(source: Arc<dyn Source>, seed: i64, registry: &mut Registry) -> Result<Self> {
        source.check()?;
        let ids = registry.adopt(&source.block_names())?.into();
        Ok(Self { generator: source.generator(seed), ids })
    }

    pub fn generator(&self) -> &dyn Generator {
        self.generator.as_ref()
    }

    pub fn needs_main_thread(&self) -> bool {
        self.generator.needs_main_thread()
    }

    pub fn skyline(&self, tile: Tile) -> Skyline {
        let mut skyline = self.generator.skyline(tile);
        skyline.patches.resize(tile.patches().count(), (0, Block::AIR));
        skyline.translate(&self.ids);
        skyline
    }

    pub fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let mut chunks = self.generator.generate(column, layers.clone());
        chunks.resize(layers.len(), Chunk::AIR);
        chunks.iter_mut().for_each(|chunk| chunk.translate(&self.ids));
        chunks
    }
}

pub(crate) struct Terrain {
    pub registry: Arc<Registry>,
    pub source: BoundSource,
    pub authored: AuthoredEdits,
    pub edits: Edits,
    bounds: Area,
    first_layer: i32,
    /// The columns that streaming keeps in memory.
    columns: FxHashMap<ColumnPos, ColumnChunks>,
    /// Chunks generated on demand, and none of a resident column. When `recent` is full it
    /// replaces `older`.
    recent: FxHashMap<ChunkPos, Chunk>,
    older: FxHashMap<ChunkPos, Chunk>,
}

impl Terrain {
    pub fn new(
        registry: Registry,
        source: BoundSource,
        authored: AuthoredEdits,
        edits: Edits,
        bounds: Area,
    ) -> Self {
        Self {
            registry: Arc::new(registry),
            source,
            authored,
            edits,
            bounds,
            first_layer: bounds.layers().start,
            columns: FxHashMap::default(),
            recent: FxHashMap::default(),
            older: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    #[inline]
    pub fn check_cell(&self, cell: Cell) -> Result<()> {
        if self.bounds.contains(cell) {
            return Ok(());
        }
        Err(Error::CellOutOfBounds { cell, bounds: self.bounds })
    }

    /// The block at `cell`; air outside the bounds.
    #[inline]
    pub fn block(&mut self, cell: Cell) -> Block {
        if !self.bounds.contains(cell) {
            return Block::AIR;
        }
        let at = cell.chunk();
        match self.columns.get(&at.column()) {
            Some(column) => column[(at.0.y - self.first_layer) as usize].get(cell.index()),
            None => self.cached(at).get(cell.index()),
        }
    }

    /// A snapshot of a chunk. Its cells outside the bounds are air.
    pub fn chunk(&mut self, at: ChunkPos) -> Chunk {
        if self.bounds.intersection(at.area()).is_empty() {
            return Chunk::AIR;
        }
        match self.columns.get(&at.column()) {
            Some(column) => column[(at.0.y - self.first_layer) as usize].clone(),
            None => self.cached(at).clone(),
        }
    }

    /// Sets a cell within the bounds, and returns the block that was there.
    #[inline]
    pub fn set(&mut self, cell: Cell, block: Block) -> Result<Block> {
        let (at, index) = (cell.chunk(), cell.index());
        self.edits.page_in(at.column().region())?;
        let old = match self.columns.get_mut(&at.column()) {
            Some(column) => ColumnChunks::make_mut(column)[(at.0.y - self.first_layer) as usize]
                .set(index, block),
            None => self.cached(at).set(index, block),
        };
        let stored = self.edits.names.store(block, &self.registry);
        let region = self.edits.region_mut(at.column().region())?;
        region.set(cell, stored);
        if old.id() != block.id() {
            erase_data(region, &self.authored, at, index as DataKey)?;
        }
        Ok(old)
    }

    /// Sets cells within the bounds, and tells whether any may have changed. A chunk that is not
    /// in memory is not generated to find out.
    pub fn fill(&mut self, at: ChunkPos, mask: &CellMask, block: Block) -> Result<bool> {
        let region_at = at.column().region();
        self.edits.page_in(region_at)?;
        let mut retyped = self.cells_with_data(at);
        retyped
            .retain(|&index| mask.contains(index) && self.block(at.cell(index)).id() != block.id());

        let stored = self.edits.names.store(block, &self.registry);
        let region = self.edits.region_mut(region_at)?;
        region.fill(at, mask, stored);
        for index in retyped {
            erase_data(region, &self.authored, at, index as DataKey)?;
        }
        let chunk = match self.columns.get_mut(&at.column()) {
            Some(column) => {
                Some(&mut ColumnChunks::make_mut(column)[(at.0.y - self.first_layer) as usize])
            }
            None => self.recent.get_mut(&at).or_else(|| self.older.get_mut(&at)),
        };
        Ok(chunk.is_none_or(|chunk| chunk.fill(mask, block)))
    }

    pub fn data(&mut self, at: ChunkPos, key: DataKey) -> Option<Bytes> {
        let own = self.edits.region(at.column().region()).and_then(|region| region.data(at, key));
        own.or_else(|| self.authored.data(at, key)).filter(|bytes| !bytes.is_empty()).cloned()
    }

    /// The indices of the chunk's cells that may have data.
    pub fn cells_with_data(&mut self, at: ChunkPos) -> Vec<usize> {
        let region = at.column().region();
        let layers = [self.edits.region(region), self.authored.region(region)];
        layers.into_iter().flatten().flat_map(|region| region.cells_with_data(at)).collect()
    }

    pub fn set_data(&mut self, at: ChunkPos, key: DataKey, value: Option<Bytes>) -> Result<()> {
        let region_at = at.column().region();
        self.edits.page_in(region_at)?;
        // Games write their state before every save; the same bytes must not rewrite a region.
        if self.data(at, key) == value {
            return Ok(());
        }
        let region = self.edits.region_mut(region_at)?;
        match value {
            Some(value) => region.set_data(at, key, value),
            None => erase_data(region, &self.authored, at, key),
        }
    }

    /// Makes a chunk afresh from its layers, if it is in memory. Returns the cells that may have changed.
    pub fn refresh(&mut self, at: ChunkPos) -> CellMask {
        self.recent.remove(&at);
        self.older.remove(&at);
        let inside = CellMask::of_area(at, self.bounds);
        if inside.is_empty() || !self.columns.contains_key(&at.column()) {
            return inside;
        }
        let fresh = self.generate(at);
        let (old, new) = (self.chunk(at).to_blocks(), fresh.to_blocks());
        if let Some(column) = self.columns.get_mut(&at.column()) {
            ColumnChunks::make_mut(column)[(at.0.y - self.first_layer) as usize] = fresh;
        }
        let mut changed = CellMask::EMPTY;
        for index in inside.indices().filter(|&index| old[index] != new[index]) {
            changed.insert(index);
        }
        changed
    }

    pub fn column(&self, at: ColumnPos) -> Option<&ColumnChunks> {
        self.columns.get(&at)
    }

    /// Keeps a column, as the source gave it, in memory.
    pub fn insert_column(&mut self, at: ColumnPos, mut chunks: Vec<Chunk>) {
        self.finish(at, self.first_layer, &mut chunks);
        for layer in self.bounds.layers() {
            self.recent.remove(&at.chunk(layer));
            self.older.remove(&at.chunk(layer));
        }
        self.columns.insert(at, ColumnChunks::new(chunks));
    }

    pub fn remove_column(&mut self, at: ColumnPos) {
        self.columns.remove(&at);
    }

    /// The memory that resident and cached chunks take.
    pub fn heap_bytes(&self) -> usize {
        let resident = self.columns.values().flat_map(|column| column.iter());
        let chunks = resident.chain(self.recent.values()).chain(self.older.values());
        chunks.map(|chunk| size_of::<Chunk>() + chunk.heap_bytes()).sum()
    }

    fn cached(&mut self, at: ChunkPos) -> &mut Chunk {
        if !self.recent.contains_key(&at) {
            let chunk = self.older.remove(&at).unwrap_or_else(|| self.generate(at));
            if self.recent.len() >= CACHE_GENERATION {
                std::mem::swap(&mut self.recent, &mut self.older);
                self.recent.clear();
            }
            self.recent.insert(at, chunk);
        }
        self.recent.entry(at).or_insert(Chunk::AIR)
    }

    fn generate(&mut self, at: ChunkPos) -> Chunk {
        let mut chunks = self.source.generate(at.column(), at.0.y..at.0.y + 1);
        self.finish(at.column(), at.0.y, &mut chunks);
        chunks.swap_remove(0)
    }

    /// Applies the edits to generated chunks, and clears what lies outside the bounds.
    fn finish(&mut self, column: ColumnPos, first_layer: i32, chunks: &mut [Chunk]) {
        self.authored.apply(column, first_layer, chunks);
        self.edits.apply(column, first_layer, chunks);
        for (layer, chunk) in (first_layer..).zip(chunks) {
            let at = column.chunk(layer);
            if !self.bounds.encloses(at.area()) {
                chunk.fill(&CellMask::of_area(at, self.bounds).inverted(), Block::AIR);
            }
        }
    }
}

/// Authored data cannot be removed, so empty data hides it.
#[inline]
fn erase_data(
    region: &mut Region,
    authored: &AuthoredEdits,
    at: ChunkPos,
    key: DataKey,
) -> Result<()> {
    if authored.data(at, key).is_some() {
        return region.set_data(at, key, Bytes::default());
    }
    region.erase_data(at, key);
    Ok(())
}
