//! A finite box of blocks: a clipboard, a structure's template or a level.

mod growing;
mod level;
mod mapping;
mod mirror;
mod packed;
mod schematic;
#[cfg(test)]
mod tests;
mod vox_palette;
mod vox_read;
mod vox_write;
pub mod vwr;

use std::collections::BTreeMap;

use glam::IVec3;
use serde::{Deserialize, Serialize};

pub use level::read_volume;
pub use mapping::{BUILT_IN_RULES, Mapping};
pub use mirror::mirrored;
pub use packed::{packed_blocks, set_packed_blocks};
pub use schematic::{SCHEMATIC_ENDINGS, Skipped};
pub use vox_palette::VoxNumbers;

use crate::base::Bytes;
use crate::base::codec::{self, Magic, Reader};
use crate::base::coords::{Area, Cell, ChunkPos, VOLUME};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_DATA_BYTES, MAX_VOLUME_SIDE};
use crate::base::mask::CellMask;
use crate::base::save_error::Damage;
use crate::blocks::block::Block;
use crate::blocks::block_type::ColorName;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::AIR_NAME;

const MAGIC: Magic = *b"VWVO";
/// The name of a type that a paste leaves out. For all else it is air.
pub(crate) const LEAVE_ALONE: &str = "<leave alone>";

/// Its blocks have type numbers of its own, which its names tie to a world's blocks. Type 0 is air,
/// and chunks of it take no room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Volume {
    size: IVec3,
    /// The name of the block that each type number stands for.
    pub names: BTreeMap<u16, String>,
    /// The sRGB colour that a type is drawn in if it has no name.
    pub colors: BTreeMap<u16, [u8; 3]>,
    extras: level::Extras,
    pub(crate) chunks: BTreeMap<[i32; 3], Chunk>,
    data: BTreeMap<[i32; 3], Bytes>,
}

impl Volume {
    /// A box of air.
    pub fn new(size: IVec3) -> Result<Self> {
        if size.min_element() < 0 || size.max_element() > MAX_VOLUME_SIDE {
            return Err(Error::invalid(
                "the volume's size",
                Cell(size),
                format_args!("from 0 to {MAX_VOLUME_SIDE} on each axis"),
            ));
        }
        Ok(Self { size, ..Self::default() })
    }

    /// A volume of one chunk.
    #[doc(hidden)]
    pub fn of_chunk(chunk: Chunk) -> Self {
        Self {
            size: IVec3::splat(crate::base::coords::EDGE),
            chunks: [([0; 3], chunk)].into(),
            ..Self::default()
        }
    }

    /// Its size.
    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// Changes the size, and keeps the blocks that still fit.
    pub fn resize(&mut self, size: IVec3) -> Result<()> {
        self.size = Self::new(size)?.size;
        let area = self.area();
        self.chunks.retain(|&at, chunk| {
            chunk.fill(&CellMask::of_area(ChunkPos(at.into()), area).inverted(), Block::AIR);
            chunk.uniform() != Some(Block::AIR)
        });
        self.data.retain(|&cell, _| area.contains(Cell(cell.into())));
        Ok(())
    }

    /// The block at `cell`.
    pub fn block(&self, cell: Cell) -> Result<Block> {
        self.check(cell)?;
        Ok(self
            .chunks
            .get(&cell.chunk().0.to_array())
            .map_or(Block::AIR, |chunk| chunk.get(cell.index())))
    }

    /// Replaces the block at `cell`. A change of its type clears its data.
    pub fn set_block(&mut self, cell: Cell, block: Block) -> Result<()> {
        self.check(cell)?;
        if self.chunk_mut(cell.chunk()).set(cell.index(), block).id() != block.id() {
            self.data.remove(&cell.0.to_array());
        }
        Ok(())
    }

    /// Replaces the blocks of `area` that lie within the volume, and clears their data.
    pub fn fill(&mut self, area: Area, block: Block) -> Result<()> {
        let area = Error::check_fill(area.intersection(self.area()))?;
        for at in area.chunks() {
            self.chunk_mut(at).fill(&CellMask::of_area(at, area), block);
        }
        self.data.retain(|&cell, _| !area.contains(Cell(cell.into())));
        Ok(())
    }

    /// The data of the block at `cell`.
    pub fn data(&self, cell: Cell) -> Option<&Bytes> {
        self.data.get(&cell.0.to_array())
    }

    /// Attaches data to the block at `cell`, or erases it.
    pub fn set_data(&mut self, cell: Cell, value: Option<Bytes>) -> Result<()> {
        self.check(cell)?;
        Error::check_size(
            "the data",
            value.as_ref().map_or(0, |value| value.len()),
            MAX_DATA_BYTES,
        )?;
        match value {
            Some(value) => self.data.insert(cell.0.to_array(), value),
            None => self.data.remove(&cell.0.to_array()),
        };
        Ok(())
    }

    /// The type number of the block called `name`. A new name gets the lowest free one.
    pub fn type_of(&mut self, name: &str) -> Result<u16> {
        Error::check_name("a block's name", name)?;
        if name == AIR_NAME {
            return Ok(0);
        }
        if let Some((&number, _)) = self.names.iter().find(|(_, known)| *known == name) {
            return Ok(number);
        }
        let free = (1..=MAX_BLOCK_TYPES as u16).find(|number| {
            !self.names.contains_key(number) && !self.types().any(|used| used == *number)
        });
        let number = free.ok_or_else(|| Error::TooManyBlockTypes(name.into()))?;
        self.names.insert(number, name.into());
        Ok(number)
    }

    /// A snapshot of the chunk at `at`, counted from the volume's lowest corner.
    pub fn chunk(&self, at: ChunkPos) -> Chunk {
        self.chunks.get(&at.0.to_array()).cloned().unwrap_or(Chunk::AIR)
    }

    /// The type numbers that its blocks have. One may come up more than once.
    pub fn types(&self) -> impl Iterator<Item = u16> {
        self.chunks.values().flat_map(Chunk::palette).map(Block::id)
    }

    /// By type number, up to the highest that a block has: its name, or air's if no block has it.
    /// A type without a name gets one that makes it a coloured cube.
    pub fn used_names(&self) -> Vec<String> {
        let used: std::collections::BTreeSet<u16> = self.types().collect();
        let name = |number: u16| match self.names.get(&number) {
            _ if number == 0 || !used.contains(&number) => AIR_NAME.to_owned(),
            Some(name) if name == LEAVE_ALONE => AIR_NAME.to_owned(),
            Some(name) => name.clone(),
            None => self.color_name(number).to_string(),
        };
        (0..=used.last().copied().unwrap_or(0)).map(name).collect()
    }

    pub(crate) fn leaves_alone(&self, block: Block) -> bool {
        block.id() != 0 && self.names.get(&block.id()).is_some_and(|name| name == LEAVE_ALONE)
    }

    fn color_name(&self, number: u16) -> ColorName {
        let [red, green, blue, ..] =
            crate::base::hash::mix(number.into()).to_le_bytes().map(|byte| 80 + byte % 150);
        ColorName { number, color: self.colors.get(&number).copied().unwrap_or([red, green, blue]) }
    }

    /// The volume in the form that `docs/save-format.md` gives. Empty if it exceeds 256 MiB.
    pub fn to_bytes(&self) -> Vec<u8> {
        let out = &mut Vec::new();
        codec::write(out, &(self.size.to_array(), &self.names, self.chunks.len()));
        for (at, chunk) in &self.chunks {
            let blocks = chunk.to_blocks();
            let runs: Vec<_> =
                blocks.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0].0)).collect();
            codec::write(out, &(at, runs));
        }
        codec::write(out, &self.data.len());
        for (cell, bytes) in &self.data {
            codec::write(out, cell);
            codec::write_bytes(out, bytes);
        }
        codec::write(out, &(&self.colors, &self.extras));
        codec::seal(MAGIC, out).unwrap_or_default()
    }

    /// Undoes [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes).map_err(|damage| {
            Error::invalid(
                "the volume's data",
                format_args!("damaged (it {damage})"),
                "as it was saved",
            )
        })
    }

    /// Its cells.
    pub fn area(&self) -> Area {
        Area::new(IVec3::ZERO, self.size)
    }

    fn chunk_mut(&mut self, at: ChunkPos) -> &mut Chunk {
        self.chunks.entry(at.0.to_array()).or_insert(Chunk::AIR)
    }

    fn check(&self, cell: Cell) -> Result<()> {
        if self.area().contains(cell) {
            return Ok(());
        }
        Err(Error::invalid(
            "the cell",
            cell,
            format_args!("within the volume's size {}", Cell(self.size)),
        ))
    }

    fn decode(bytes: &[u8]) -> Result<Self, Damage> {
        let contents = codec::unseal(MAGIC, bytes)?;
        let mut reader = Reader::new(&contents);
        let mut volume =
            Self::new(reader.small::<[i32; 3]>()?.into()).map_err(|_| Damage::Invalid("size"))?;
        for _ in 0..reader.count(MAX_BLOCK_TYPES + 1)? {
            let (number, name): (u16, &str) = reader.small()?;
            volume.names.insert(number, name.into());
        }
        for _ in 0..reader.count(usize::MAX)? {
            let (at, runs): ([i32; 3], Vec<(u16, u16)>) = reader.small()?;
            let blocks = runs
                .iter()
                .flat_map(|&(count, value)| std::iter::repeat_n(Block(value), count.into()));
            let blocks: Vec<_> = blocks.take(VOLUME + 1).collect();
            let blocks = blocks
                .as_slice()
                .try_into()
                .ok()
                .filter(|_| volume.area().in_chunks().contains(Cell(at.into())));
            volume.chunks.insert(at, Chunk::from_blocks(blocks.ok_or(Damage::Invalid("blocks"))?));
        }
        for _ in 0..reader.count(usize::MAX)? {
            let (cell, bytes) = (reader.small::<[i32; 3]>()?, reader.bytes()?);
            volume
                .set_data(Cell(cell.into()), Some(bytes.into()))
                .map_err(|_| Damage::Invalid("data"))?;
        }
        (volume.colors, volume.extras) = reader.large()?;
        reader.finish()?;
        Ok(volume)
    }
}

/// The data of each of its blocks that has any.
pub fn volume_data(volume: &Volume) -> impl Iterator<Item = &Bytes> {
    volume.data.values()
}

impl PartialEq for Volume {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |&at: &[i32; 3]| {
            self.chunk(ChunkPos(at.into())).to_blocks()
                == other.chunk(ChunkPos(at.into())).to_blocks()
        };
        (self.size, &self.names, &self.data) == (other.size, &other.names, &other.data)
            && self.chunks.keys().chain(other.chunks.keys()).all(is_alike)
    }
}

impl From<Volume> for Vec<u8> {
    fn from(volume: Volume) -> Self {
        volume.to_bytes()
    }
}

impl TryFrom<Vec<u8>> for Volume {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self> {
        Self::from_bytes(&bytes)
    }
}
