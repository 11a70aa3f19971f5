//! Volumes as levels: their files and their numbering.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::{SCHEMATIC_ENDINGS, Skipped, Volume, VoxNumbers, schematic, vox_read, vox_write};
use crate::base::coords::{Cell, ChunkPos, VOLUME};
use crate::base::cursor::Flaw;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::blocks::block::Block;
use crate::blocks::block_type::ColorName;
use crate::blocks::registry::AIR_NAME;
use crate::volume::vwr;

/// A short file can repeat one chunk over billions of cells.
pub(super) const MAX_LOADED_BLOCKS: usize = 1 << 26;

/// What a `.vwr` file has besides its blocks, kept for when it is saved again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Extras {
    header: vwr::Header,
    records: Vec<([usize; 3], u16, Vec<u8>)>,
}

fn flawed(name: &str) -> impl Fn(Flaw) -> Error {
    move |Flaw { offset, cause }| Error::BadFile { name: name.into(), offset, cause }
}

/// As [`Volume::from_file_bytes`], with a choice of numbers. A schematic comes with what was skipped.
pub fn read_volume(
    bytes: &[u8],
    name: &str,
    frame: u32,
    numbers: VoxNumbers,
) -> Result<(Volume, Option<Skipped>)> {
    // The name only decides what a file of no known kind is said to have failed as.
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let volume = match bytes.first_chunk() {
        Some(b"VOX ") => vox_read::volume(bytes, frame, numbers).map_err(flawed(name)),
        Some(b"VWR1") => read_level(bytes, name),
        _ if schematic::is_schematic(bytes) || SCHEMATIC_ENDINGS.contains(&ending.as_str()) => {
            let read = schematic::read(bytes)
                .map_err(|cause| Error::BadSchematic { name: name.into(), cause });
            return read.map(|(volume, skipped)| (volume, Some(skipped)));
        }
        _ if ending == "vox" => vox_read::volume(bytes, frame, numbers).map_err(flawed(name)),
        _ => read_level(bytes, name),
    };
    Ok((volume?, None))
}

fn read_level(bytes: &[u8], name: &str) -> Result<Volume> {
    let level = vwr::World::parse(bytes).map_err(flawed(name))?;
    Volume::from_level(&level).map_err(|error| error.within(name))
}

impl Volume {
    /// Reads a `.vwr` file, a MagicaVoxel `.vox` file, or a schematic from Minecraft or Luanti, told apart by
    /// what is in them. `name` is for messages, and `frame` picks a frame of an animation.
    pub fn from_file_bytes(bytes: &[u8], name: &str, frame: u32) -> Result<Self> {
        read_volume(bytes, name, frame, VoxNumbers::Shown).map(|read| read.0)
    }

    /// Writes a `.vwr`, `.vox` or `.schem` file, as the path ends, through a temporary file.
    pub fn save_file(&self, path: &Path) -> Result<()> {
        let bytes =
            match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref()
            {
                Some("vwr") => self.with_gaps_as_air().to_level().map(|level| level.to_bytes()),
                Some("vox") => vox_write::file(&self.with_gaps_as_air()),
                Some("schem") => schematic::write_sponge(self),
                _ => {
                    return Err(Error::invalid(
                        "the path",
                        path.display(),
                        "one that ends in .vwr or .vox, or in .schem",
                    ));
                }
            };
        let bytes = bytes.map_err(|error| error.within(path.display()))?;
        crate::base::disk::replace_file(path, &bytes)
            .map_err(|source| vwr::Error::Io { path: path.into(), source }.into())
    }

    /// The level's blocks. Its header and records are kept for [`Self::to_level`].
    pub fn from_level(level: &vwr::World) -> Result<Self> {
        Error::check_range(
            "the number of stored chunks",
            level.stored().count(),
            0..=MAX_LOADED_BLOCKS / 1000,
        )?;
        Error::check_size(
            "the records",
            level.records().take(1 << 21).map(|(_, record)| 64 + record.bytes.len()).sum(),
            8 << 20,
        )?;
        let mut volume = Self::new(IVec3::splat(level.blocks_per_axis() as i32))?;
        for (cell, block) in level.stored().flat_map(|(origin, chunk)| chunk.blocks(origin)) {
            volume.set_block(Cell(cell.map(|along| along as i32).into()), block)?;
        }
        let records =
            level.records().map(|(cell, record)| (cell, record.kind, record.bytes.clone()));
        volume.extras = Extras { header: level.header(), records: records.collect() };
        Ok(volume)
    }

    /// The smallest level that holds the volume. A spawn or a record that lies outside it is dropped.
    pub fn to_level(&self) -> Result<vwr::World> {
        let mut level =
            vwr::World::new((self.size.max_element().max(1) as usize).div_ceil(vwr::CHUNK_EDGE))?;
        for (cell, block) in self.blocks() {
            let [x, y, z] = cell.0.to_array().map(|along| along as usize);
            level
                .set_block(x, y, z, block)
                .map_err(|error| Error::from(error).within(format_args!("the chunk at {cell}")))?;
        }
        let side = level.blocks_per_axis();
        let is_inside = |cell: &[usize; 3]| cell.iter().all(|&along| along < side);
        let mut header = self.extras.header;
        header.spawn = header.spawn.filter(is_inside);
        level.set_header(header)?;
        for (cell, kind, bytes) in self.extras.records.iter().filter(|record| is_inside(&record.0))
        {
            level.set_record(*cell, *kind, bytes)?;
        }
        Ok(level)
    }

    /// Takes the header and the records that `level` was loaded with.
    #[doc(hidden)]
    pub fn keep_extras_of(&mut self, level: &Self) {
        self.extras = level.extras.clone();
    }

    /// Gives each block the type number that `numbers` has for its name. Any other keeps the
    /// number that it had in the file it came from, or else gets the lowest free one.
    pub fn renumber(&mut self, numbers: &BTreeMap<String, u16>) -> Result<()> {
        let old = self.used_names();
        // Cubes from two palettes can have one number, and sharing it would lose a colour.
        let mut kept = BTreeSet::new();
        let mut keep_number =
            |name| Some(ColorName::parse(name)?.number).filter(|&number| kept.insert(number));
        let mut new: Vec<_> = old
            .iter()
            .map(|name| numbers.get(name).copied().or_else(|| keep_number(name)))
            .collect();
        for (number, name) in new.iter_mut().zip(&old) {
            *number = if name == AIR_NAME { Some(0) } else { *number };
            number
                .map(|number| {
                    Error::check_range("a type number", number.into(), 0..=MAX_BLOCK_TYPES)
                })
                .transpose()?;
        }
        let taken: Vec<_> = new.iter().flatten().chain(numbers.values()).copied().collect();
        let mut free = (1..=MAX_BLOCK_TYPES as u16).filter(|number| !taken.contains(number));
        let ids = new.iter().zip(&old).map(|(number, name)| {
            number.or_else(|| free.next()).ok_or_else(|| Error::TooManyBlockTypes(name.clone()))
        });
        let ids = ids.collect::<Result<Vec<_>>>()?;
        self.chunks.values_mut().for_each(|chunk| chunk.translate(&ids));
        self.names = ids.into_iter().zip(old).filter(|named| named.0 != 0).collect();
        self.colors.clear();
        Ok(())
    }

    fn with_gaps_as_air(&self) -> Self {
        let (mut plain, shown) =
            (self.clone(), |block| if self.leaves_alone(block) { Block::AIR } else { block });
        let with_gaps =
            plain.chunks.values_mut().filter(|own| !own.all(|block| shown(block) == block));
        with_gaps.for_each(|chunk| chunk.replace_each(shown));
        plain
    }

    /// Each cell that is not air.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        let stored = self.chunks.iter().filter(|(_, chunk)| chunk.uniform() != Some(Block::AIR));
        let cells = stored.flat_map(|(&at, chunk)| {
            (0..VOLUME).map(move |index| (ChunkPos(at.into()).cell(index), chunk.get(index)))
        });
        cells.filter(|&(cell, block)| block != Block::AIR && self.area().contains(cell))
    }
}
