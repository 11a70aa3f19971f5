//! Writes MagicaVoxel's `.vox`: a model for each 256 blocks, and a scene that puts them together.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec3, ivec3};

use super::Volume;
use crate::base::error::{Error, Result};
use crate::blocks::block_type::ColorName;

const MODEL_SIDE: i32 = 256;

pub(super) fn numbers(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(i32::to_le_bytes).collect()
}

pub(super) fn chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [kind, &numbers([body.len() as i32, 0])[..], body].concat()
}

pub(super) fn attributes(pairs: &[(&str, &str)]) -> Vec<u8> {
    let texts = pairs.iter().flat_map(|&(key, value)| [key, value]);
    let texts = texts.flat_map(|text| [numbers([text.len() as i32]), text.into()]);
    [numbers([pairs.len() as i32])].into_iter().chain(texts).flatten().collect()
}

pub(super) fn transform(id: i32, child: i32, frame: &[(&str, &str)]) -> Vec<u8> {
    chunk(
        b"nTRN",
        &[numbers([id, 0, child, -1, if id == 0 { -1 } else { 0 }, 1]), attributes(frame)].concat(),
    )
}

pub(super) fn wrap(children: &[u8]) -> Vec<u8> {
    [b"VOX ", &numbers([150])[..], b"MAIN", &numbers([0, children.len() as i32]), children].concat()
}

/// States are lost. Type numbers are kept if they all fit a byte.
pub(super) fn file(volume: &Volume) -> Result<Vec<u8>> {
    let types: BTreeSet<u16> = volume.types().filter(|&number| number != 0).collect();
    Error::check_range("the number of types in a .vox file", types.len(), 0..=255)?;
    let all_fit = types.last().is_none_or(|&last| last <= 255);
    let indices: BTreeMap<u16, u8> = types
        .iter()
        .zip(1..=255)
        .map(|(&number, rank)| (number, if all_fit { number as u8 } else { rank }))
        .collect();

    let size = ivec3(volume.size.x, volume.size.z, volume.size.y).max(IVec3::ONE);
    // The two corner models are written even if empty, since they give the size.
    let mut models = BTreeMap::from(
        [[0; 3], ((size - 1) / MODEL_SIDE).to_array()].map(|place| (place, Vec::new())),
    );
    for (cell, block) in volume.blocks().filter(|(_, block)| block.id() != 0) {
        let at = ivec3(cell.0.x, size.y - 1 - cell.0.z, cell.0.y);
        models.entry((at / MODEL_SIDE).to_array()).or_default().extend([
            at.x as u8,
            at.y as u8,
            at.z as u8,
            indices[&block.id()],
        ]);
    }
    Error::check_size("the .vox file", models.values().map(Vec::len).sum(), 1 << 30)?;

    let count = models.len() as i32;
    let mut scene = [
        transform(0, 1, &[]),
        chunk(
            b"nGRP",
            &numbers([1, 0, count].into_iter().chain((0..count).map(|model| 2 + 2 * model))),
        ),
    ]
    .concat();
    let mut out = Vec::new();
    for (model, (place, voxels)) in (0..).zip(models) {
        let corner = IVec3::from(place) * MODEL_SIDE;
        let own_size = (size - corner).min(IVec3::splat(MODEL_SIDE));
        let middle = corner + own_size / 2 - (size / 2).with_z(0);
        out.extend(chunk(b"SIZE", &numbers(own_size.to_array())));
        out.extend(chunk(b"XYZI", &[numbers([voxels.len() as i32 / 4]), voxels].concat()));
        scene.extend(transform(
            2 + 2 * model,
            3 + 2 * model,
            &[("_t", &format!("{} {} {}", middle.x, middle.y, middle.z))],
        ));
        scene.extend(chunk(b"nSHP", &numbers([3 + 2 * model, 0, 1, model, 0])));
    }
    let mut palette = [[128, 128, 128, 255]; 256];
    for (number, index) in volume
        .colors
        .keys()
        .filter(|&&number| all_fit && (1..256).contains(&number))
        .map(|&number| (number, number as u8))
        .chain(indices)
    {
        let named = volume.names.get(&number).and_then(|name| ColorName::parse(name));
        palette[usize::from(index) - 1][..3]
            .copy_from_slice(&named.unwrap_or_else(|| volume.color_name(number)).color);
    }
    Ok(wrap(&[out, scene, chunk(b"RGBA", palette.as_flattened())].concat()))
}
