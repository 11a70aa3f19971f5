//! The one truth about every cell: the source with the edits over it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::edits::{DataKey, Edits};
use crate::mask::CellMask;
use crate::{
    Area, Block, Bytes, Cell, Chunk, ChunkPos, ColumnPos, Error, Generator, Registry, Result,
    Source,
};

/// The cache holds between this many chunks and twice as many.
const CACHE_GENERATION: usize = 512;

/// A column's chunks from the lowest layer up. A clone is a snapshot.
pub(crate) type ColumnChunks = Arc<Vec<Chunk>>;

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
    pub fn new(registry: Registry, source: BoundSource, edits: Edits, bounds: Area) -> Self {
        Self {
            registry: Arc::new(registry),
            source,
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
            Some(column) => {
                Arc::make_mut(column)[(at.0.y - self.first_layer) as usize].set(index, block)
            }
            None => self.cached(at).set(index, block),
        };
        let stored = self.edits.names.store(block, &self.registry);
        let region = self.edits.region_mut(at.column().region())?;
        region.set(cell, stored);
        if old.id() != block.id() {
            region.erase_data(at, index as DataKey);
        }
        Ok(old)
    }

    /// Sets cells within the bounds, and tells whether any may have changed. A chunk that is not
    /// in memory is not generated to find out.
    pub fn fill(&mut self, at: ChunkPos, mask: &CellMask, block: Block) -> Result<bool> {
        let region_at = at.column().region();
        let mut retyped: Vec<usize> =
            self.edits.region_mut(region_at)?.cells_with_data(at).collect();
        retyped
            .retain(|&index| mask.contains(index) && self.block(at.cell(index)).id() != block.id());

        let stored = self.edits.names.store(block, &self.registry);
        let region = self.edits.region_mut(region_at)?;
        region.fill(at, mask, stored);
        for index in retyped {
            region.erase_data(at, index as DataKey);
        }
        let chunk = match self.columns.get_mut(&at.column()) {
            Some(column) => Some(&mut Arc::make_mut(column)[(at.0.y - self.first_layer) as usize]),
            None => self.recent.get_mut(&at).or_else(|| self.older.get_mut(&at)),
        };
        Ok(chunk.is_none_or(|chunk| chunk.fill(mask, block)))
    }

    pub fn data(&mut self, at: ChunkPos, key: DataKey) -> Option<Bytes> {
        self.edits.region(at.column().region())?.data(at, key).cloned()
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
            Some(value) => region.set_data(at, key, value)?,
            None => region.erase_data(at, key),
        }
        Ok(())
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
        self.columns.insert(at, Arc::new(chunks));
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
            let chunk = self.older.remove(&at).unwrap_or_else(|| {
                let mut chunks = self.source.generate(at.column(), at.0.y..at.0.y + 1);
                self.finish(at.column(), at.0.y, &mut chunks);
                chunks.swap_remove(0)
            });
            if self.recent.len() >= CACHE_GENERATION {
                std::mem::swap(&mut self.recent, &mut self.older);
                self.recent.clear();
            }
            self.recent.insert(at, chunk);
        }
        self.recent.entry(at).or_insert(Chunk::AIR)
    }

    /// Applies the edits to generated chunks, and clears what lies outside the bounds.
    fn finish(&mut self, column: ColumnPos, first_layer: i32, chunks: &mut [Chunk]) {
        self.edits.apply(column, first_layer, chunks);
        for (layer, chunk) in (first_layer..).zip(chunks) {
            let at = column.chunk(layer);
            if !self.bounds.encloses(at.area()) {
                chunk.fill(&CellMask::of_area(at, self.bounds).inverted(), Block::AIR);
            }
        }
    }
}
