//! A volume while a schematic is read into it.

use std::collections::BTreeMap;

use glam::{I64Vec3, IVec3};

use super::Cause;
use crate::base::coords::{Area, Cell, VOLUME};
use crate::base::error::Error;
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_VOLUME_SIDE};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::properties::Spelling;
use crate::blocks::registry::AIR_NAME;
use crate::volume::level::MAX_LOADED_BLOCKS;
use crate::volume::{LEAVE_ALONE, Volume};

/// Our own names get this namespace in a file, and any name its state as this property.
const OWN_NAMESPACE: &str = "voxel_world:";
const STATE: &str = "voxel_state";
const VOID: &str = "minecraft:structure_void";

pub(super) struct Canvas {
    area: Area,
    /// How far apart in `chunks` neighbours are.
    strides: IVec3,
    /// One that has yet to be written to is all `background`.
    chunks: Vec<Option<Box<[Block; VOLUME]>>>,
    background: Block,
    numbers: BTreeMap<String, u16>,
}

impl Canvas {
    /// The cells that are never set are left alone.
    pub fn new(size: I64Vec3) -> Result<Self, Cause> {
        if size.min_element() < 0 || size.max_element() > MAX_VOLUME_SIDE.into() {
            return Err(format!(
                "its size is {size}, but must be from 0 to {MAX_VOLUME_SIDE} on each axis"
            ));
        }
        let area = Area::new(IVec3::ZERO, size.as_ivec3());
        let (across, count) = (area.in_chunks().max, area.in_chunks().volume() as usize);
        if count > MAX_LOADED_BLOCKS / VOLUME {
            return Err(format!(
                "its size is {size}, which is past the limit of {} chunks",
                MAX_LOADED_BLOCKS / VOLUME
            ));
        }
        let (strides, chunks) = (IVec3::new(1, across.x * across.z, across.x), vec![None; count]);
        let mut canvas =
            Self { area, strides, chunks, background: Block::AIR, numbers: BTreeMap::new() };
        canvas.background = canvas.block(VOID)?;
        Ok(canvas)
    }

    pub fn area(&self) -> Area {
        self.area
    }

    /// The block of a name as the file spells it.
    pub fn block(&mut self, spelt: &str) -> Result<Block, Cause> {
        Error::check_size("a block's name", spelt.len(), 4096)
            .map_err(|error| error.to_string())?;
        let Spelling { type_name, mut pairs } = Spelling::parse(spelt);
        let state =
            pairs.extract_if(.., |pair| pair.0 == STATE).last().and_then(|own| own.1.parse().ok());
        let name = match type_name.strip_prefix("minecraft:").unwrap_or(type_name) {
            AIR_NAME | "cave_air" | "void_air" => return Ok(Block::AIR),
            "structure_void" => LEAVE_ALONE.to_owned(),
            _ => joined(type_name.strip_prefix(OWN_NAMESPACE).unwrap_or(type_name), pairs),
        };
        Error::check_name("a block's name", &name).map_err(|error| error.to_string())?;
        let next = self.numbers.len() as u16 + 1;
        match *self.numbers.entry(name).or_insert(next) {
            number if usize::from(number) <= MAX_BLOCK_TYPES => {
                Ok(Block::new(number, state.unwrap_or(0)))
            }
            _ => Err(format!("it has more than {} different blocks", MAX_BLOCK_TYPES - 1)),
        }
    }

    /// `cell` lies within the area.
    #[inline]
    pub fn at(&mut self, cell: IVec3) -> &mut Block {
        let (chunk, background) =
            (&mut self.chunks[(cell >> 4i32).dot(self.strides) as usize], self.background);
        &mut chunk.get_or_insert_with(|| Box::new([background; VOLUME]))[Cell(cell).index()]
    }

    /// Sets the cells of `part` in turn: x fastest, then z, then y. Air never replaces a block.
    pub fn fill(
        &mut self,
        part: Area,
        mut next: impl FnMut() -> Result<Block, Cause>,
    ) -> Result<(), Cause> {
        let background = self.background;
        for y in part.min.y..part.max.y {
            for z in part.min.z..part.max.z {
                for x in part.min.x..part.max.x {
                    let (new, old) = (next()?, self.at(IVec3::new(x, y, z)));
                    *old = if new == Block::AIR && *old != background { *old } else { new };
                }
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Volume {
        let mut volume = Volume { size: self.area.max, ..Volume::default() };
        for at in self.area.chunks() {
            let blocks = self.chunks[at.0.dot(self.strides) as usize].take();
            let mut chunk =
                blocks.map_or(Chunk::filled(self.background), |own| Chunk::from_blocks(&own));
            chunk.fill(&CellMask::of_area(at, self.area).inverted(), Block::AIR);
            volume
                .chunks
                .extend((chunk.uniform() != Some(Block::AIR)).then_some((at.0.into(), chunk)));
        }
        let used: std::collections::BTreeSet<_> = volume.types().collect();
        let named = self.numbers.into_iter().map(|(name, number)| (number, name));
        volume.names = named.filter(|own| used.contains(&own.0)).collect();
        volume
    }
}

/// Undoes [`Canvas::block`].
pub(super) fn spelt_for_file(name: &str, state: u8) -> String {
    let (Spelling { type_name, mut pairs }, digits) = (Spelling::parse(name), state.to_string());
    pairs.extend((state != 0).then_some((STATE, digits.as_str())));
    match type_name {
        AIR_NAME => "minecraft:air".into(),
        LEAVE_ALONE => VOID.into(),
        _ if type_name.contains(':') => joined(type_name, pairs),
        _ => joined(&format!("{OWN_NAMESPACE}{type_name}"), pairs),
    }
}

pub(super) fn joined(type_name: &str, mut pairs: Vec<(&str, &str)>) -> String {
    pairs.sort_unstable();
    let list: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if list.is_empty() { type_name.into() } else { format!("{type_name}[{}]", list.join(",")) }
}
