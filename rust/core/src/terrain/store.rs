//! The chunks that are in memory, with their edits applied.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::coords::{ChunkPos, ColumnPos};
use crate::blocks::chunk::Chunk;

/// The cache holds between this many chunks and twice as many.
const CACHE_GENERATION: usize = 512;

/// A column's chunks from the lowest layer up. A clone is a snapshot.
pub(crate) type ColumnChunks = triomphe::Arc<Vec<Chunk>>;

struct Resident {
    chunks: ColumnChunks,
    /// The lowest level that has been generated. Those under it are only filler, which no read sees.
    floor: usize,
}

#[derive(Default)]
pub(crate) struct ChunkStore {
    first_layer: i32,
    /// The resident columns, which streaming keeps in memory.
    columns: FxHashMap<ColumnPos, Resident>,
    /// The cache of chunks that were generated on demand. It has none that is resident. When
    /// `recent` is full it replaces `older`.
    recent: FxHashMap<ChunkPos, Chunk>,
    older: FxHashMap<ChunkPos, Chunk>,
}

impl ChunkStore {
    pub fn new(first_layer: i32) -> Self {
        Self { first_layer, ..Self::default() }
    }

    /// Nothing above or below the bounds.
    #[inline]
    pub fn get(&self, at: ChunkPos) -> Option<&Chunk> {
        let level = (at.0.y - self.first_layer) as usize;
        match self.columns.get(&at.column()).filter(|column| level >= column.floor) {
            Some(column) => column.chunks.get(level),
            None => self.recent.get(&at).or_else(|| self.older.get(&at)),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, at: ChunkPos) -> Option<&mut Chunk> {
        let level = (at.0.y - self.first_layer) as usize;
        match self.columns.get_mut(&at.column()).filter(|column| level >= column.floor) {
            Some(column) => ColumnChunks::make_mut(&mut column.chunks).get_mut(level),
            None => self.recent.get_mut(&at).or_else(|| self.older.get_mut(&at)),
        }
    }

    /// Keeps a chunk that is not in memory for a while.
    pub fn cache(&mut self, at: ChunkPos, chunk: Chunk) {
        if self.recent.len() >= CACHE_GENERATION {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
        }
        self.recent.insert(at, chunk);
    }

    pub fn uncache(&mut self, at: ChunkPos) {
        self.recent.remove(&at);
        self.older.remove(&at);
    }

    pub fn column(&self, at: ColumnPos) -> Option<&ColumnChunks> {
        self.columns.get(&at).map(|column| &column.chunks)
    }

    /// The lowest level of a resident column that has been generated.
    pub fn floor(&self, at: ColumnPos) -> Option<usize> {
        self.columns.get(&at).map(|column| column.floor)
    }

    /// Snapshots of a column and its neighbours, in the order of [`ColumnPos::with_neighbours`].
    pub fn around(&self, at: ColumnPos) -> [Option<ColumnChunks>; 9] {
        at.with_neighbours().map(|near| self.column(near).cloned())
    }

    pub fn resident_columns(&self) -> impl ExactSizeIterator<Item = ColumnPos> {
        self.columns.keys().copied()
    }

    /// Adds the chunks of `layers`: all of a column from some floor up, or those just under its floor.
    pub(super) fn insert_column(
        &mut self,
        at: ColumnPos,
        layers: Range<i32>,
        chunks: Vec<Chunk>,
        filler: Chunk,
    ) {
        layers.clone().for_each(|layer| self.uncache(at.chunk(layer)));
        let [floor, end] =
            [layers.start, layers.end].map(|layer| (layer - self.first_layer) as usize);
        let column = self
            .columns
            .entry(at)
            .or_insert_with(|| Resident { chunks: ColumnChunks::new(vec![filler; end]), floor });
        ColumnChunks::make_mut(&mut column.chunks).splice(floor..end, chunks);
        column.floor = floor;
    }

    pub fn remove_column(&mut self, at: ColumnPos) {
        self.columns.remove(&at);
    }

    pub fn remove_all_columns(&mut self) {
        self.columns = FxHashMap::default();
    }

    /// The resident columns alone, with their block types renumbered through `ids`.
    pub fn translated(self, ids: &[u16]) -> Self {
        let mut columns = self.columns;
        let is_same = (0..).zip(ids).all(|(old, &new)| old == new);
        for column in columns.values_mut().filter(|_| !is_same) {
            ColumnChunks::make_mut(&mut column.chunks)
                .iter_mut()
                .for_each(|chunk| chunk.translate(ids));
        }
        Self { columns, ..Self::new(self.first_layer) }
    }

    pub fn heap_bytes(&self) -> usize {
        let resident = self.columns.values().flat_map(|column| column.chunks.iter());
        let chunks = resident.chain(self.recent.values()).chain(self.older.values());
        chunks.map(|chunk| size_of::<Chunk>() + chunk.heap_bytes()).sum()
    }
}
