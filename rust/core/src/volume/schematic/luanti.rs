//! Luanti's `.mts`. Its axes are left-handed, so z is reversed.

use std::collections::hash_map::Entry;

use flate2::bufread::ZlibDecoder;
use glam::ivec3;
use rustc_hash::FxHashMap;

use super::nbt::{take, take_length};
use super::{Canvas, Cause, MAX_INFLATED, not_in_palette, too_few_blocks};
use crate::base::inflate;
use crate::blocks::block::Block;

const ALWAYS: u8 = 127;

/// From after the magic.
pub(super) fn read(mut file: &[u8]) -> Result<Canvas, Cause> {
    let rest = &mut file;
    let version = take_length::<2>(rest)?;
    if !(1..=4).contains(&version) {
        return Err(format!("its version is {version}, but must be from 1 to 4"));
    }
    let size =
        glam::usizevec3(take_length::<2>(rest)?, take_length::<2>(rest)?, take_length::<2>(rest)?)
            .as_ivec3();
    let mut canvas = Canvas::new(size.into())?;
    // Each layer has a chance of its own, but every layer is taken.
    take(rest, if version >= 3 { size.y as usize } else { 0 })?;
    let names = (0..take_length::<2>(rest)?).map(|_| {
        let length = take_length::<2>(rest)?;
        Ok(String::from_utf8_lossy(take(rest, length)?))
    });
    let names = names.collect::<Result<Vec<_>, Cause>>()?;

    let cells = canvas.area().volume() as usize;
    let nodes = inflate::at_most((4 * cells).min(MAX_INFLATED), ZlibDecoder::new(*rest));
    let nodes = nodes.map_err(|cause| format!("the list of its nodes {cause}"))?;
    let (ids, params) = nodes
        .split_at_checked(2 * cells)
        .filter(|own| own.1.len() == 2 * cells)
        .ok_or_else(too_few_blocks)?;
    let mut known = FxHashMap::default();
    for (index, &id) in ids.as_chunks().0.iter().enumerate() {
        let (id, param1, param2) = (u16::from_be_bytes(id), params[index], params[cells + index]);
        let block = match known.entry((id, param1, param2)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let name = names.get(usize::from(id)).ok_or_else(|| not_in_palette(id))?;
                *entry.insert(block_of(name, version, [param1, param2], &mut canvas)?)
            }
        };
        let (row, x) = (index as i32 / size.x, index as i32 % size.x);
        *canvas.at(ivec3(x, row % size.y, size.z - 1 - row / size.y)) = block;
    }
    Ok(canvas)
}

fn block_of(
    name: &str,
    version: usize,
    [param1, param2]: [u8; 2],
    canvas: &mut Canvas,
) -> Result<Block, Cause> {
    let (chance, is_forced) = match version {
        1 if param1 == 0 => (ALWAYS, 0),
        ..4 => (param1 >> 1, 0),
        _ => (param1 & ALWAYS, param1 >> 7),
    };
    match name {
        _ if name == "ignore" || name == "air" && chance == 0 => canvas.block("structure_void"),
        _ => canvas.block(&format!("{name}[force={is_forced},param2={param2},prob={chance}]")),
    }
}
