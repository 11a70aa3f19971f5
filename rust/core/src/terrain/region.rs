//! All that was changed in 16 x 16 columns: the unit of saving and of paging.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use triomphe::Arc;

use super::{Agenda, ChunkEdits, Layer};
use crate::base::Bytes;
use crate::base::coords::{Cell, ChunkPos, ColumnPos};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_DATA_BYTES, MAX_REGION_DATA_BYTES};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;

/// What a piece of data is attached to within a chunk: a cell's index, or the chunk itself.
pub(crate) type DataKey = u16;
pub(crate) const WHOLE_CHUNK: DataKey = 4096;
/// Charged for each piece of data besides its bytes, so that tiny ones are bounded too.
const DATA_OVERHEAD: usize = 16;

/// A clone shares every chunk with the original, so a save can snapshot it cheaply.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    blocks: FxHashMap<ChunkPos, Arc<ChunkEdits>>,
    data: FxHashMap<ChunkPos, Arc<BTreeMap<DataKey, Bytes>>>,
    agendas: FxHashMap<ColumnPos, Arc<Agenda>>,
    edited_cells: u64,
    data_bytes: usize,
    scheduled_ticks: usize,
}

impl Region {
    pub fn edited_cells(&self) -> u64 {
        self.edited_cells
    }

    pub fn blocks(&self, chunk: ChunkPos) -> Option<&ChunkEdits> {
        self.blocks.get(&chunk).map(Arc::as_ref)
    }

    pub fn all_blocks(&self) -> impl Iterator<Item = (ChunkPos, &ChunkEdits)> {
        self.blocks.iter().map(|(&chunk, edits)| (chunk, edits.as_ref()))
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.data.is_empty()
    }

    pub fn has_chunk(&self, at: ChunkPos) -> bool {
        self.blocks.contains_key(&at) || self.data.contains_key(&at)
    }

    /// The chunks that have edits or data, each once.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        let with_only_data = self.data.keys().filter(|at| !self.blocks.contains_key(at));
        self.blocks.keys().chain(with_only_data).copied()
    }

    /// Whether the two hold the very same edits of a chunk's blocks, or none.
    pub fn shares_blocks(&self, other: &Self, at: ChunkPos) -> bool {
        self.blocks.get(&at).map(Arc::as_ptr) == other.blocks.get(&at).map(Arc::as_ptr)
    }

    /// The keys of a chunk whose data is not the same in `other`.
    pub fn data_unlike(&self, other: &Self, at: ChunkPos) -> Vec<DataKey> {
        if self.data.get(&at).map(Arc::as_ptr) == other.data.get(&at).map(Arc::as_ptr) {
            return Vec::new();
        }
        let own = self.data_of(at).filter(|&(key, bytes)| other.data(at, key) != Some(bytes));
        let added = other.data_of(at).filter(|&(key, _)| self.data(at, key).is_none());
        own.chain(added).map(|(key, _)| key).collect()
    }

    pub fn layer(&self, at: ChunkPos) -> Layer {
        Layer { blocks: self.blocks.get(&at).cloned(), data: self.data.get(&at).cloned() }
    }

    /// Fails if there is no room for its data.
    pub fn set_layer(&mut self, at: ChunkPos, layer: &Layer) -> Result<()> {
        for key in self.layer(at).keys_unlike(layer) {
            match layer.value(key) {
                Some(value) => self.set_data(at, key, value.clone())?,
                None => self.erase_data(at, key),
            }
        }
        self.remove(at);
        self.edited_cells += layer.blocks.as_ref().map_or(0, |edits| edits.len() as u64);
        self.blocks.extend(layer.blocks.clone().map(|edits| (at, edits)));
        Ok(())
    }

    /// Takes away all edits of a chunk's blocks.
    pub fn remove(&mut self, chunk: ChunkPos) {
        self.edited_cells -= self.blocks.remove(&chunk).map_or(0, |old| old.len() as u64);
    }

    /// Replaces all of a chunk's edits.
    pub fn insert(&mut self, chunk: ChunkPos, edits: ChunkEdits) {
        self.edited_cells += edits.len() as u64;
        if let Some(old) = self.blocks.insert(chunk, Arc::new(edits)) {
            self.edited_cells -= old.len() as u64;
        }
    }

    /// Tells whether the cell had not been set before.
    #[inline]
    pub fn set(&mut self, cell: Cell, block: Block) -> bool {
        let edits = Arc::make_mut(self.blocks.entry(cell.chunk()).or_default());
        let is_new = edits.set(cell.index(), block);
        self.edited_cells += u64::from(is_new);
        is_new
    }

    /// Tells whether any of the cells had not been set before.
    pub fn fill(&mut self, chunk: ChunkPos, mask: &CellMask, block: Block) -> bool {
        let edits = Arc::make_mut(self.blocks.entry(chunk).or_default());
        let before = edits.len();
        edits.fill(mask, block);
        self.edited_cells += (edits.len() - before) as u64;
        edits.len() > before
    }

    #[inline]
    pub fn data(&self, chunk: ChunkPos, key: DataKey) -> Option<&Bytes> {
        self.data.get(&chunk)?.get(&key)
    }

    pub fn all_data(&self) -> impl Iterator<Item = (ChunkPos, DataKey, &Bytes)> {
        self.data
            .iter()
            .flat_map(|(&chunk, data)| data.iter().map(move |(&key, bytes)| (chunk, key, bytes)))
    }

    /// A chunk's data, by ascending key.
    pub fn data_of(&self, chunk: ChunkPos) -> impl Iterator<Item = (DataKey, &Bytes)> {
        let data = self.data.get(&chunk).into_iter();
        data.flat_map(|data| data.iter().map(|(&key, bytes)| (key, bytes)))
    }

    /// The indices of the chunk's cells that have data.
    pub fn cells_with_data(&self, chunk: ChunkPos) -> impl Iterator<Item = usize> {
        self.data_of(chunk).filter(|&(key, _)| key != WHOLE_CHUNK).map(|(key, _)| key.into())
    }

    pub fn set_data(&mut self, chunk: ChunkPos, key: DataKey, value: Bytes) -> Result<()> {
        Error::check_size("the data", value.len(), MAX_DATA_BYTES)?;
        let replaced = self.data(chunk, key).map_or(0, |old| old.len() + DATA_OVERHEAD);
        let total = self.data_bytes - replaced + value.len() + DATA_OVERHEAD;
        Error::check_size("the data of this region", total, MAX_REGION_DATA_BYTES)?;
        Arc::make_mut(self.data.entry(chunk).or_default()).insert(key, value);
        self.data_bytes = total;
        Ok(())
    }

    #[inline]
    pub fn erase_data(&mut self, chunk: ChunkPos, key: DataKey) {
        let Some(data) = self.data.get_mut(&chunk) else { return };
        if let Some(old) = Arc::make_mut(data).remove(&key) {
            self.data_bytes -= old.len() + DATA_OVERHEAD;
        }
        if data.is_empty() {
            self.data.remove(&chunk);
        }
    }

    pub fn agenda(&self, at: ColumnPos) -> Option<&Agenda> {
        self.agendas.get(&at).map(Arc::as_ref)
    }

    pub fn all_agendas(&self) -> impl Iterator<Item = (ColumnPos, &Agenda)> {
        self.agendas.iter().map(|(&at, agenda)| (at, agenda.as_ref()))
    }

    pub fn scheduled_ticks(&self) -> usize {
        self.scheduled_ticks
    }

    pub fn change_agenda<T>(&mut self, at: ColumnPos, change: impl FnOnce(&mut Agenda) -> T) -> T {
        let agenda = Arc::make_mut(self.agendas.entry(at).or_default());
        self.scheduled_ticks -= agenda.scheduled.len();
        let result = change(agenda);
        self.scheduled_ticks += agenda.scheduled.len();
        if agenda.is_empty() {
            self.agendas.remove(&at);
        }
        result
    }

    pub fn heap_bytes(&self) -> usize {
        let record = size_of::<(ChunkPos, Arc<ChunkEdits>)>() + size_of::<ChunkEdits>();
        self.data_bytes
            + self.blocks.values().map(|edits| record + edits.heap_bytes()).sum::<usize>()
    }
}
