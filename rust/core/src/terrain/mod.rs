//! The one truth about every cell: the source, the authored edits over it, and the player's over those.
//!
//! Every change enters through [`Terrain::apply`], and leaves its records in the journal.

mod agenda;
mod apply;
mod authored;
mod bound_source;
mod chunk_edits;
mod chunk_file;
mod draft;
mod edit;
mod edits;
pub(crate) mod journal;
mod layer;
mod names;
mod reading;
mod region;
pub(crate) mod region_file;
mod shapes;
mod simulated;
mod store;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use agenda::{Absence, Agenda, Alarm, Wake};
pub(crate) use apply::Change;
pub use authored::AuthoredEdits;
pub(crate) use bound_source::BoundSource;
pub(crate) use chunk_edits::{ChunkEdits, MAX_LISTED, Masked};
pub use edit::{Edit, Shape};
pub(crate) use edits::{Edits, RegionEdits, RegionReader, RegionSnapshot};
use journal::Journal;
pub(crate) use layer::{Layer, Replacement, UNSET};
pub(crate) use names::NameTable;
pub(crate) use region::{DataKey, Region, WHOLE_CHUNK};
pub(crate) use simulated::Step;
pub(crate) use store::{ChunkStore, ColumnChunks};

use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;

/// The most chunks that one call lists as lacking. It asks for any others when it is made again.
const MAX_LACKING: usize = 4096;

/// Takes the place of a source that may run only while nothing holds the world, as a script must.
///
/// A read that needs a chunk which has not been supplied sees air, and an edit fails. Either way the
/// chunk is listed, so that the caller can generate it and make the call again.
#[derive(Default)]
pub(crate) struct Supply {
    /// Chunks as the source gave them.
    pub chunks: FxHashMap<ChunkPos, Chunk>,
    /// In the order in which they were needed. A chunk may be listed more than once.
    pub lacking: Vec<ChunkPos>,
}

pub(crate) struct Terrain {
    pub registry: Arc<Registry>,
    pub source: BoundSource,
    pub authored: AuthoredEdits,
    pub edits: Edits,
    pub store: ChunkStore,
    pub journal: Journal,
    /// If present, it is used in place of a source that needs the main thread.
    pub supply: Option<Supply>,
    bounds: Area,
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
            store: ChunkStore::new(bounds.layers().start),
            journal: Journal::default(),
            supply: None,
            bounds,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The chunk's index in its column, which is out of range above and below the bounds.
    #[inline]
    pub fn level_of(&self, at: ChunkPos) -> usize {
        (at.0.y - (self.bounds.min.y >> 4)) as usize
    }

    #[inline]
    pub fn check_cell(&self, cell: Cell) -> Result<()> {
        if self.bounds.contains(cell) {
            return Ok(());
        }
        Err(Error::CellOutOfBounds { cell, bounds: self.bounds })
    }

    pub fn check_chunk(&self, chunk: ChunkPos) -> Result<()> {
        if self.bounds.overlaps(chunk.area()) {
            return Ok(());
        }
        let expected = format_args!("within the bounds {}, which count in cells", self.bounds);
        Err(Error::invalid("the chunk", chunk, expected))
    }

    /// Whether the edits of a column and of its neighbours are known, which only a client's may not be.
    #[inline]
    pub fn has_arrived_around(&self, at: ColumnPos) -> bool {
        self.edits.arrived.as_ref().is_none_or(|arrived| arrived.contains_around(at, self.bounds))
    }

    /// The world's id for a name. One that the block set lacks gets a placeholder.
    pub fn adopt(&mut self, name: &str) -> Result<u16> {
        match self.registry.id(name) {
            Some(id) => Ok(id),
            None => Ok(Arc::make_mut(&mut self.registry).adopt(&[name.into()])?[0]),
        }
    }

    /// The same in the ids that edits have.
    pub fn stored_id(&mut self, name: &str) -> Result<u16> {
        let id = self.adopt(name)?;
        Ok(self.edits.names.store(Block::new(id, 0), &self.registry)?.id())
    }

    /// The part of `area` within the bounds. Fails if there is none, unless `area` is empty.
    pub fn clip(&self, area: Area) -> Result<Area> {
        if area.is_empty() || area.overlaps(self.bounds) {
            return Ok(area.intersection(self.bounds));
        }
        Err(Error::AreaOutOfBounds { area, bounds: self.bounds })
    }

    /// The block at `cell`; air outside the bounds.
    #[inline]
    pub fn block(&mut self, cell: Cell) -> Block {
        self.block_in_memory(cell).unwrap_or_else(|| self.chunk(cell.chunk()).get(cell.index()))
    }

    /// The same, or nothing if its chunk would have to be generated.
    #[inline]
    pub fn block_in_memory(&self, cell: Cell) -> Option<Block> {
        if !self.bounds.contains(cell) {
            return Some(Block::AIR);
        }
        Some(self.store.get(cell.chunk())?.get(cell.index()))
    }

    /// A snapshot of a chunk. Its cells outside the bounds are air.
    pub fn chunk(&mut self, at: ChunkPos) -> Chunk {
        self.try_chunk(at).unwrap_or(Chunk::AIR)
    }

    /// The same, or nothing if the [`Supply`] lacks it.
    pub fn try_chunk(&mut self, at: ChunkPos) -> Option<Chunk> {
        self.chunk_in_memory(at).or_else(|| {
            let generated = self.generate(at)?;
            Some(self.cache(at, generated))
        })
    }

    /// The same, or nothing if it would have to be generated.
    pub fn chunk_in_memory(&self, at: ChunkPos) -> Option<Chunk> {
        if self.bounds.overlaps(at.area()) { self.store.get(at).cloned() } else { Some(Chunk::AIR) }
    }

    /// Fails if the [`Supply`] lacks any of the area's chunks. It spares a long task from being
    /// begun again and again.
    pub fn require_chunks(&mut self, area: Area) -> Result<()> {
        let chunks = self.is_supplied().then(|| area.chunks()).into_iter().flatten();
        let lacking = chunks.filter(|&at| self.try_chunk(at).is_none());
        lacking.last().map_or(Ok(()), |at| Err(not_generated(at)))
    }

    /// Whether chunks come from the [`Supply`] and not from the source.
    pub fn is_supplied(&self) -> bool {
        self.supply.is_some() && self.source.needs_main_thread()
    }

    /// Whether the [`Supply`] has been asked for a chunk that it lacks.
    pub fn lacks_chunks(&self) -> bool {
        self.supply.as_ref().is_some_and(|supply| !supply.lacking.is_empty())
    }

    pub fn has_lent_chunks(&self) -> bool {
        self.supply.as_ref().is_some_and(|supply| !supply.chunks.is_empty())
    }

    /// Whether the [`Supply`] has the chunk.
    pub fn is_lent(&self, at: ChunkPos) -> bool {
        self.supply.as_ref().is_some_and(|supply| supply.chunks.contains_key(&at))
    }

    /// A chunk with only its authored edits, unless the [`Supply`] lacks it.
    pub fn beneath_the_player(&mut self, at: ChunkPos) -> Option<Chunk> {
        self.generate(at).map(|chunk| self.authored.over(at, chunk))
    }

    /// Makes all of a column resident now, unless the [`Supply`] lacks any of it. Tells whether it is.
    pub fn load_column(&mut self, at: ColumnPos) -> bool {
        let layers = self.lacking_layers(at, 0);
        let chunks: Vec<_> = match self.is_supplied() {
            true => layers.clone().filter_map(|layer| self.generate(at.chunk(layer))).collect(),
            false => self.source.generate(at, layers.clone()),
        };
        let is_whole = chunks.len() == layers.len();
        if is_whole {
            self.insert_column(at, layers, chunks);
        }
        is_whole
    }

    pub fn data(&mut self, at: ChunkPos, key: DataKey) -> Option<Bytes> {
        shown_data(self.edits.region(at.column().region()), &self.authored, at, key).cloned()
    }

    /// The indices of the chunk's cells that may have data.
    pub fn cells_with_data(&mut self, at: ChunkPos) -> Vec<usize> {
        let region = at.column().region();
        let layers = [self.edits.region(region), self.authored.region(region)];
        layers.into_iter().flatten().flat_map(|region| region.cells_with_data(at)).collect()
    }

    /// The player's layer in a chunk, as [`Edit::ChunkEdits`] takes it.
    pub fn chunk_edits(&mut self, at: ChunkPos) -> Result<Vec<u8>> {
        self.check_chunk(at)?;
        let region = self.edits.shared_region(at.column().region())?;
        chunk_file::encode(&region, at, &self.edits.names)
    }

    /// The layers that a column lacks, if it is to be resident from the level `floor` up.
    pub fn lacking_layers(&self, at: ColumnPos, floor: usize) -> Range<i32> {
        let layers = self.bounds.layers();
        let end = self.store.floor(at).map_or(layers.end, |level| layers.start + level as i32);
        layers.start + floor as i32..end
    }

    /// Makes the [`Self::lacking_layers`] of a column resident, given their chunks as the source made them.
    pub fn insert_column(&mut self, at: ColumnPos, layers: Range<i32>, mut chunks: Vec<Chunk>) {
        chunks.resize(layers.len(), Chunk::AIR);
        let region = self.edits.shared_region(at.region()).unwrap_or_default();
        for (layer, chunk) in layers.clone().zip(&mut chunks) {
            self.overlay(at.chunk(layer), chunk, &region, &self.edits.names);
        }
        self.store.insert_column(at, layers, chunks, Chunk::filled(self.source.filler));
    }

    /// Keeps a chunk that is not in memory for a while, given it as the source made it. Returns it
    /// with its edits.
    pub fn cache(&mut self, at: ChunkPos, mut chunk: Chunk) -> Chunk {
        let region = self.edits.shared_region(at.column().region()).unwrap_or_default();
        self.overlay(at, &mut chunk, &region, &self.edits.names);
        self.store.cache(at, chunk.clone());
        chunk
    }

    /// A chunk as the source makes it, unless the [`Supply`] lacks it.
    fn generate(&mut self, at: ChunkPos) -> Option<Chunk> {
        let needs_errand = !self.source.main_thread_layers(at.0.y..at.0.y + 1).is_empty();
        let Some(supply) = self.supply.as_mut().filter(|_| needs_errand) else {
            return Some(self.source.generate_chunk(at));
        };
        let chunk = supply.chunks.get(&at).cloned();
        let is_new = chunk.is_none() && supply.lacking.last() != Some(&at);
        supply.lacking.extend((is_new && supply.lacking.len() < MAX_LACKING).then_some(at));
        chunk
    }

    /// Writes the authored edits and then the player's over a chunk of the source, and clears what
    /// lies outside the bounds.
    fn overlay(&self, at: ChunkPos, chunk: &mut Chunk, player: &Region, names: &NameTable) {
        *chunk = self.authored.over(at, std::mem::replace(chunk, Chunk::AIR));
        if let Some(edits) = player.blocks(at) {
            edits.apply(chunk, names.runtime_ids());
        }
        if !self.bounds.encloses(at.area()) {
            chunk.fill(&CellMask::of_area(at, self.bounds).inverted(), Block::AIR);
        }
    }
}

fn not_generated(at: ChunkPos) -> Error {
    Error::invalid("the chunk", at, "generated by its source first")
}

/// The player's data, or else the authored. Empty data is none.
fn shown_data<'a>(
    player: Option<&'a Region>,
    authored: &'a AuthoredEdits,
    at: ChunkPos,
    key: DataKey,
) -> Option<&'a Bytes> {
    let own = player.and_then(|region| region.data(at, key));
    own.or_else(|| authored.data(at, key)).filter(|bytes| !bytes.is_empty())
}

/// Sets or erases data in the player's layer. Authored data cannot be removed, so empty data hides it.
fn put_data(
    player: &mut Region,
    authored: &AuthoredEdits,
    (at, key): (ChunkPos, DataKey),
    value: Option<Bytes>,
) -> Result<()> {
    match value.or_else(|| authored.data(at, key).map(|_| Bytes::default())) {
        Some(value) => player.set_data(at, key, value)?,
        None => player.erase_data(at, key),
    }
    Ok(())
}
