//! Sponge's `.schem`. Versions 1 to 3 are read, and version 2, which most programs know, is written.

use std::collections::BTreeMap;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::canvas::{Canvas, spelt_for_file};
use super::nbt::Compound;
use super::{Cause, MAX_PALETTE, Skipped, canvas_of_sides, not_in_palette, too_few_blocks};
use crate::base::coords::{Cell, ChunkPos, EDGE};
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::volume::{LEAVE_ALONE, Volume};

/// That of Minecraft 1.20.1, from which other programs update the names.
const DATA_VERSION: i32 = 3465;

pub(super) fn read(root: &Compound) -> Result<(Canvas, Skipped), Cause> {
    let version = root.find("Version").map_or(Ok(1), |tag| tag.number())?;
    if !(1..=3).contains(&version) {
        return Err(format!("its version is {version}, but must be from 1 to 3"));
    }
    let mut canvas = canvas_of_sides(root)?;
    let container = (version == 3).then(|| root.get("Blocks")?.compound()).transpose()?;
    let blocks = container.as_ref().unwrap_or(root);
    let mut palette = Vec::new();
    for entry in blocks.get("Palette")?.compound()?.0 {
        let index = usize::try_from(entry.number()?).ok().filter(|&index| index < MAX_PALETTE);
        let index = index.ok_or_else(|| entry.is_not(&format!("from 0 to {}", MAX_PALETTE - 1)))?;
        palette.resize(palette.len().max(index + 1), None);
        palette[index] = Some(canvas.block(&entry.name())?);
    }
    let mut data = blocks.get(if version == 3 { "Data" } else { "BlockData" })?.bytes()?.iter();
    canvas.fill(canvas.area(), || {
        let mut index = 0;
        for shift in [0, 7, 14] {
            let byte = data.next().ok_or_else(too_few_blocks)?;
            index |= usize::from(byte & 127) << shift;
            if byte & 128 == 0 {
                return palette.get(index).copied().flatten().ok_or_else(|| not_in_palette(index));
            }
        }
        Err(not_in_palette("of a number over three bytes long"))
    })?;
    if data.len() > 0 {
        return Err("it has more blocks than its size says".into());
    }
    let block_entities = blocks.count("BlockEntities") + blocks.count("TileEntities");
    Ok((canvas, Skipped { entities: root.count("Entities"), block_entities }))
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct File {
    version: i32,
    data_version: i32,
    width: i16,
    height: i16,
    length: i16,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: fastnbt::ByteArray,
}

pub(in crate::volume) fn write(volume: &Volume) -> Result<Vec<u8>> {
    Error::check_copy_size(volume.area())?;
    let (names, size) = (volume.used_names(), volume.size);
    let (mut palette, mut indices, mut data) = (BTreeMap::new(), FxHashMap::default(), Vec::new());
    let mut index_of = |block: Block| {
        let name =
            if volume.leaves_alone(block) { LEAVE_ALONE } else { &names[usize::from(block.id())] };
        let next = palette.len() as i32;
        *palette.entry(spelt_for_file(name, block.state())).or_insert(next)
    };
    for (y, z) in (0..size.y).flat_map(|y| (0..size.z).map(move |z| (y, z))) {
        for first in (0..size.x).step_by(EDGE as usize) {
            let chunk = volume.chunk(ChunkPos(glam::ivec3(first, y, z) / EDGE));
            for x in first..size.x.min(first + EDGE) {
                let block = chunk.get(Cell::new(x, y, z).index());
                let mut index = *indices.entry(block).or_insert_with(|| index_of(block));
                while index > 127 {
                    data.push(index as i8 | i8::MIN);
                    index >>= 7;
                }
                data.push(index as i8);
            }
        }
    }
    let [width, height, length] = size.as_i16vec3().to_array();
    let (palette_max, block_data) = (palette.len() as i32, fastnbt::ByteArray::new(data));
    let file = File {
        version: 2,
        data_version: DATA_VERSION,
        width,
        height,
        length,
        palette_max,
        palette,
        block_data,
    };
    let unwritable = |error: &dyn std::fmt::Display| {
        Error::invalid("the volume", error, "one that NBT can hold")
    };
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    fastnbt::to_writer_with_opts(
        &mut packed,
        &file,
        fastnbt::SerOpts::new().root_name("Schematic"),
    )
    .map_err(|error| unwritable(&error))?;
    packed.finish().map_err(|error| unwritable(&error))
}
