//! Fixed-size worlds that save to one `.vwr` file. `docs/levels.md` describes the format.
//!
//! ```
//! use voxel_core::{Block, vwr};
//!
//! let mut world = vwr::World::default();
//! world.set_block(10, 0, 10, Block::new(1, 0))?;
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("level.vwr");
//! world.save_to_file(&path)?;
//! assert_eq!(vwr::World::load_from_file(&path)?.get_block(10, 0, 10)?.id(), 1);
//! # Ok::<(), vwr::Error>(())
//! ```

mod chunk;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use crate::base::level_error::Error;
pub use chunk::{Chunk, Record};

use crate::blocks::block::Block;

/// Blocks along one edge of a chunk.
pub const CHUNK_EDGE: usize = 10;
const MAX_CHUNKS_PER_AXIS: usize = 255;
const MAX_MUSIC_TRACK: u8 = 10;

/// The result of a request that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

#[inline]
fn check(what: &'static str, value: usize, least: usize, most: usize) -> Result<usize> {
    if (least..=most).contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfRange { what, value, least, most })
    }
}

/// The fields of a file that games give meaning to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// Flag bit 0, a game rule. It is set in a new world.
    pub flag: bool,
    /// Which sky to show.
    pub sky_region: u8,
    /// From 1 to 10, or 0 for none. Any other becomes 0.
    pub music_track: u8,
    /// Or 0 for none.
    pub mission_number: u32,
    /// A cell of the world.
    pub spawn: Option<[usize; 3]>,
}

impl Default for Header {
    fn default() -> Self {
        Self { flag: true, sky_region: 0, music_track: 0, mission_number: 0, spawn: None }
    }
}

/// A cube of chunks. Y is up, and coordinates run from 0.
#[derive(Clone, Debug)]
pub struct World {
    chunks_per_axis: usize,
    header: Header,
    /// For each chunk, x fastest and then y, its index in `contents`. Untouched ones all have 0, so
    /// they take no room and reading them needs no branch.
    slots: Vec<u32>,
    /// The first is air, and never changes. A file may share one among many chunks.
    contents: Vec<Arc<Chunk>>,
    /// For each coordinate, what it adds on each axis to 1,024 times a chunk's number plus a cell's.
    /// Looking that up is quicker than dividing.
    shares: Vec<[u64; 3]>,
}

impl Default for World {
    /// 100 x 100 x 100 blocks of air.
    fn default() -> Self {
        Self::empty(10)
    }
}

impl World {
    /// A world of air, from 1 to 255 chunks along each axis.
    pub fn new(chunks_per_axis: usize) -> Result<Self> {
        check("the number of chunks per axis", chunks_per_axis, 1, MAX_CHUNKS_PER_AXIS)
            .map(Self::empty)
    }

    /// Chunks along each axis.
    pub fn chunks_per_axis(&self) -> usize {
        self.chunks_per_axis
    }

    /// Blocks along each axis.
    pub fn blocks_per_axis(&self) -> usize {
        self.chunks_per_axis * CHUNK_EDGE
    }

    /// All the chunks, empty ones included.
    pub fn chunk_count(&self) -> usize {
        self.slots.len()
    }

    /// The header's fields.
    pub fn header(&self) -> Header {
        self.header
    }

    /// Replaces the header's fields. The spawn must lie in the world.
    pub fn set_header(&mut self, header: Header) -> Result<()> {
        header.spawn.map(|spawn| self.locate(spawn)).transpose()?;
        self.header = Header {
            music_track: if header.music_track > MAX_MUSIC_TRACK { 0 } else { header.music_track },
            ..header
        };
        Ok(())
    }

    /// The block at a cell.
    #[inline]
    pub fn get_block(&self, x: usize, y: usize, z: usize) -> Result<Block> {
        let (chunk, cell) = self.locate([x, y, z])?;
        Ok(self.chunk_by_number(chunk).get(cell))
    }

    /// Replaces the block at a cell, and leaves its records alone.
    #[inline]
    pub fn set_block(&mut self, x: usize, y: usize, z: usize, block: Block) -> Result<()> {
        let (chunk, cell) = self.locate([x, y, z])?;
        self.touch(chunk).set(cell, block)
    }

    /// The chunk at a place counted in chunks.
    pub fn chunk(&self, x: usize, y: usize, z: usize) -> Result<&Chunk> {
        Ok(self.chunk_by_number(self.chunk_number([x, y, z])?))
    }

    /// The same, to change.
    pub fn chunk_mut(&mut self, x: usize, y: usize, z: usize) -> Result<&mut Chunk> {
        Ok(self.touch(self.chunk_number([x, y, z])?))
    }

    /// The bytes of a cell's record of one kind.
    pub fn record(&self, cell: [usize; 3], kind: u16) -> Result<Option<&[u8]>> {
        let (chunk, cell) = self.locate(cell)?;
        Ok(self.chunk_by_number(chunk).record(cell, kind))
    }

    /// Adds or replaces a cell's record of one kind, of up to 65,535 bytes.
    pub fn set_record(&mut self, cell: [usize; 3], kind: u16, bytes: &[u8]) -> Result<()> {
        let (chunk, cell) = self.locate(cell)?;
        check("a record's length", bytes.len(), 0, u16::MAX.into())?;
        self.touch(chunk).set_record(cell, kind, bytes);
        Ok(())
    }

    /// Removes a cell's record of one kind, and tells whether it had one.
    pub fn remove_record(&mut self, cell: [usize; 3], kind: u16) -> Result<bool> {
        let (chunk, cell) = self.locate(cell)?;
        Ok(self.touch(chunk).remove_record(cell, kind))
    }

    /// Every record with its cell, in the order of the file.
    pub fn records(&self) -> impl Iterator<Item = ([usize; 3], &Record)> {
        self.stored().flat_map(|(origin, chunk)| {
            chunk.records.iter().map(move |record| (chunk::cell_at(origin, record.cell), record))
        })
    }

    /// Reads a file of either version.
    pub fn load_from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes =
            std::fs::read(path).map_err(|source| Error::Io { path: path.into(), source })?;
        read::world(&bytes).map_err(|flaw| Error::Format {
            path: path.into(),
            offset: flaw.offset,
            cause: flaw.cause,
        })
    }

    /// The same, from a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        read::world(bytes).map_err(|flaw| Error::Format {
            path: PathBuf::new(),
            offset: flaw.offset,
            cause: flaw.cause,
        })
    }

    /// Writes version 2 to a temporary file, syncs it and renames it, so that a crash or a full
    /// disk leaves any earlier file whole.
    pub fn save_to_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        crate::base::disk::replace_file(path, &self.to_bytes())
            .map_err(|source| Error::Io { path: path.into(), source })
    }

    /// The bytes that [`Self::save_to_file`] writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        write::world(self)
    }

    pub(crate) fn parse(bytes: &[u8]) -> std::result::Result<Self, crate::base::cursor::Flaw> {
        read::world(bytes)
    }

    /// The chunks that are not empty, each with its lowest cell.
    pub(crate) fn stored(&self) -> impl Iterator<Item = ([usize; 3], &Chunk)> {
        let chunks = (0..self.chunk_count()).map(|number| (number, self.chunk_by_number(number)));
        chunks
            .filter(|(_, chunk)| !chunk.is_empty())
            .map(|(number, chunk)| (self.place_of(number).map(|along| along * CHUNK_EDGE), chunk))
    }

    fn empty(chunks_per_axis: usize) -> Self {
        let side = chunks_per_axis as u64;
        let share = |along: u64| {
            [0, 1, 2].map(|axis| along / 10 * side.pow(axis) * 1024 + along % 10 * 10u64.pow(axis))
        };
        Self {
            shares: (0..side * 10).map(share).collect(),
            chunks_per_axis,
            header: Header::default(),
            contents: vec![Arc::default()],
            slots: vec![0; chunks_per_axis.pow(3)],
        }
    }

    fn place_of(&self, number: usize) -> [usize; 3] {
        let side = self.chunks_per_axis;
        [number % side, number / side % side, number / side / side]
    }

    fn chunk_number(&self, [x, y, z]: [usize; 3]) -> Result<usize> {
        check("a chunk's coordinate", x.max(y).max(z), 0, self.chunks_per_axis - 1)?;
        Ok(x + (y + z * self.chunks_per_axis) * self.chunks_per_axis)
    }

    /// The number of a cell's chunk, and the cell's number in it.
    #[inline]
    fn locate(&self, [x, y, z]: [usize; 3]) -> Result<(usize, usize)> {
        let Some(((x, y), z)) = self.shares.get(x).zip(self.shares.get(y)).zip(self.shares.get(z))
        else {
            let (value, most) = (x.max(y).max(z), self.blocks_per_axis() - 1);
            return Err(Error::OutOfRange { what: "a block's coordinate", value, least: 0, most });
        };
        let sum = x[0] + y[1] + z[2];
        Ok(((sum >> 10) as usize, (sum & 1023) as usize))
    }

    #[inline]
    fn chunk_by_number(&self, number: usize) -> &Chunk {
        &self.contents[self.slots[number] as usize]
    }

    #[inline]
    fn touch(&mut self, number: usize) -> &mut Chunk {
        if self.slots[number] == 0 {
            self.store(number, Arc::default());
        }
        Arc::make_mut(&mut self.contents[self.slots[number] as usize])
    }

    fn store(&mut self, number: usize, chunk: Arc<Chunk>) {
        self.slots[number] = self.contents.len() as u32;
        self.contents.push(chunk);
    }
}
