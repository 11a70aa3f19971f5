//! A source as one world uses it.

use std::ops::Range;
use std::sync::Arc;

use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::error::Result;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::{Needs, Registry, flag};
use crate::source::{Generator, Skyline, Source, Tile};

/// A seeded source whose chunks come out in the world's ids.
#[derive(Clone)]
pub(crate) struct BoundSource {
    generator: Arc<dyn Generator>,
    ids: Arc<[u16]>,
    /// Those of all its blocks together.
    pub needs: Needs,
    /// It stands for what has not been generated under a column. It is dark rock if the source has any,
    /// so that no time goes on lighting it.
    pub filler: Block,
}

impl BoundSource {
    pub fn new(source: Arc<dyn Source>, seed: i64, registry: &mut Registry) -> Result<Self> {
        source.check()?;
        let ids = registry.adopt(&source.block_names())?;
        let needs = ids.iter().map(|&id| registry.needs(id)).fold(Needs::default(), Needs::and);
        let is_dark_rock = |&block: &Block| {
            registry.has(block, flag::OPAQUE) && registry.type_of(block).light_emission == 0
        };
        let filler = ids.iter().map(|&id| Block::new(id, 0)).find(is_dark_rock).unwrap_or_default();
        Ok(Self { generator: source.generator(seed), ids: ids.into(), needs, filler })
    }

    pub fn generator(&self) -> &dyn Generator {
        self.generator.as_ref()
    }

    pub fn needs_main_thread(&self) -> bool {
        self.generator.needs_main_thread()
    }

    pub fn skyline(&self, tile: Tile) -> Skyline {
        self.completed(tile, self.generator.skyline(tile))
    }

    /// The same, or nothing if the source gives no ground from afar.
    pub fn skyline_if_any(&self, tile: Tile) -> Option<Skyline> {
        let skyline = self.generator.skyline(tile);
        (!skyline.patches.is_empty()).then(|| self.completed(tile, skyline))
    }

    pub fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let mut chunks = self.generator.generate(column, layers.clone());
        chunks.resize(layers.len(), Chunk::AIR);
        chunks.iter_mut().for_each(|chunk| chunk.translate(&self.ids));
        chunks
    }

    /// Those of `layers` that only the main thread can finish.
    pub fn main_thread_layers(&self, layers: Range<i32>) -> Range<i32> {
        let own = if self.needs_main_thread() { self.generator.main_thread_layers() } else { 0..0 };
        own.start.max(layers.start)..own.end.min(layers.end)
    }

    /// What any thread can make. The chunks in [`Self::main_thread_layers`] still need [`Self::finish`].
    pub fn prepare(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        if !self.needs_main_thread() {
            return self.generate(column, layers);
        }
        let mut chunks = self.generator.prepare(column, layers.clone());
        chunks.resize(layers.len(), Chunk::AIR);
        let unfinished = self.main_thread_layers(layers.clone());
        let whole = layers.zip(&mut chunks).filter(|(layer, _)| !unfinished.contains(layer));
        whole.for_each(|(_, chunk)| chunk.translate(&self.ids));
        chunks
    }

    pub fn finish(&self, at: ChunkPos, prepared: Chunk) -> Chunk {
        let mut chunk = self.generator.finish(at, prepared);
        chunk.translate(&self.ids);
        chunk
    }

    pub fn generate_chunk(&self, at: ChunkPos) -> Chunk {
        self.generate(at.column(), at.0.y..at.0.y + 1).swap_remove(0)
    }

    /// Whether one is a clone of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ids, &other.ids)
    }

    fn completed(&self, tile: Tile, mut skyline: Skyline) -> Skyline {
        skyline.patches.resize(tile.patches().count(), (0, Block::AIR));
        skyline.translate(&self.ids);
        skyline
    }
}
