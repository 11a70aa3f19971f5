//! 10 x 10 x 10 blocks and their records. The palette keeps its order and its unused entries, so
//! that a file saves back byte for byte.

use super::{CHUNK_EDGE, Error, Result, check};
use crate::base::packed::PackedIndices;
use crate::blocks::block::Block;

pub(super) const CELLS: usize = 1000;
pub(super) const MAX_PALETTE: usize = 256;

/// Bytes that a game has attached to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) cell: usize,
    /// What the game takes the bytes for.
    pub kind: u16,
    /// The bytes.
    pub bytes: Vec<u8>,
}

/// One chunk of a [`World`](super::World).
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub(super) palette: Vec<Block>,
    pub(super) indices: PackedIndices,
    pub(super) records: Vec<Record>,
}

impl Default for Chunk {
    fn default() -> Self {
        Self::filled(Block::AIR)
    }
}

pub(super) fn cell_at(origin: [usize; 3], cell: usize) -> [usize; 3] {
    [origin[0] + cell % 10, origin[1] + cell / 10 % 10, origin[2] + cell / 100]
}

fn cell_number(x: usize, y: usize, z: usize) -> Result<usize> {
    check("a coordinate in a chunk", x.max(y).max(z), 0, CHUNK_EDGE - 1)
        .map(|_| x + 10 * y + 100 * z)
}

impl Chunk {
    /// A chunk of one value.
    pub fn filled(block: Block) -> Self {
        Self { palette: vec![block], indices: PackedIndices::zeroed(1, CELLS), records: Vec::new() }
    }

    /// The block at a cell of the chunk.
    pub fn get_block(&self, x: usize, y: usize, z: usize) -> Result<Block> {
        Ok(self.get(cell_number(x, y, z)?))
    }

    /// Replaces the block at a cell of the chunk.
    pub fn set_block(&mut self, x: usize, y: usize, z: usize, block: Block) -> Result<()> {
        self.set(cell_number(x, y, z)?, block)
    }

    /// The values that its cells index, in order of first use.
    pub fn palette(&self) -> &[Block] {
        &self.palette
    }

    /// The width of each cell's index.
    pub fn bits_per_block(&self) -> u8 {
        self.indices.bits()
    }

    /// Whether a file leaves it out. One that was built on and erased again is not empty.
    pub fn is_empty(&self) -> bool {
        self.palette == [Block::AIR] && self.records.is_empty()
    }

    /// Each cell that is not air, for a chunk whose lowest cell is `origin`.
    pub(crate) fn blocks(&self, origin: [usize; 3]) -> impl Iterator<Item = ([usize; 3], Block)> {
        (0..CELLS)
            .map(move |cell| (cell_at(origin, cell), self.get(cell)))
            .filter(|cell| cell.1 != Block::AIR)
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> Block {
        self.palette[self.indices.get(cell) as usize]
    }

    #[inline]
    pub(super) fn set(&mut self, cell: usize, block: Block) -> Result<()> {
        // Stopping at the match would be mispredicted, which costs more than a short palette.
        let found = match self.palette.len() {
            ..=8 => {
                let matches = self
                    .palette
                    .iter()
                    .rev()
                    .fold(0u32, |bits, &entry| bits << 1 | u32::from(entry == block));
                (matches != 0).then_some(matches.trailing_zeros() as usize)
            }
            _ => self.palette.iter().position(|&entry| entry == block),
        };
        match found {
            Some(entry) => self.indices.set(cell, entry as u16),
            None => self.set_new(cell, block)?,
        }
        Ok(())
    }

    pub(super) fn record(&self, cell: usize, kind: u16) -> Option<&[u8]> {
        self.records
            .iter()
            .find(|record| (record.cell, record.kind) == (cell, kind))
            .map(|record| &record.bytes[..])
    }

    pub(super) fn set_record(&mut self, cell: usize, kind: u16, bytes: &[u8]) {
        match self.records.iter_mut().find(|record| (record.cell, record.kind) == (cell, kind)) {
            Some(record) => record.bytes = bytes.into(),
            None => self.records.push(Record { cell, kind, bytes: bytes.into() }),
        }
    }

    pub(super) fn remove_record(&mut self, cell: usize, kind: u16) -> bool {
        self.records.extract_if(.., |record| (record.cell, record.kind) == (cell, kind)).count() > 0
    }

    #[cold]
    fn set_new(&mut self, cell: usize, block: Block) -> Result<()> {
        let mut palette = self.palette.clone();
        if palette.len() == MAX_PALETTE {
            // Only now are the unused entries dropped, and the repeated ones with them.
            let mut used: rustc_hash::FxHashSet<_> =
                (0..CELLS).filter(|&other| other != cell).map(|other| self.get(other)).collect();
            palette.retain(|entry| used.remove(entry));
        }
        if palette.len() == MAX_PALETTE {
            return Err(Error::PaletteFull);
        }
        palette.push(block);
        let bits = PackedIndices::bits_for(palette.len());
        if bits != self.indices.bits() || palette.len() <= self.palette.len() {
            let entry_of =
                |old: &Block| palette.iter().position(|entry| entry == old).unwrap_or(0) as u16;
            let entries: Vec<_> = self.palette.iter().map(entry_of).collect();
            let old = std::mem::replace(&mut self.indices, PackedIndices::zeroed(bits, CELLS));
            (0..CELLS).for_each(|cell| self.indices.set(cell, entries[old.get(cell) as usize]));
        }
        self.indices.set(cell, palette.len() as u16 - 1);
        self.palette = palette;
        Ok(())
    }
}
