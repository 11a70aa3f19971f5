//! Litematica's `.litematic`: regions, each with a palette and a string of bits.

use glam::I64Vec3;

use super::nbt::Compound;
use super::{Canvas, Cause, Skipped, not_in_palette, read_palette, too_few_blocks};
use crate::base::coords::Area;
use crate::volume::level::MAX_LOADED_BLOCKS;

/// What lies between the regions is left alone.
pub(super) fn read(root: &Compound) -> Result<(Canvas, Skipped), Cause> {
    let regions = root.get("Regions")?.compound()?.0;
    let boxes = regions.iter().map(|region| corners(&region.compound()?));
    let boxes = boxes.collect::<Result<Vec<_>, _>>()?;
    let around = boxes.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let [origin, end] = around.ok_or("it has no region")?;
    let (mut canvas, mut skipped, mut cells) = (Canvas::new(end - origin)?, Skipped::default(), 0);
    for (region, corners) in regions.into_iter().zip(boxes) {
        let [min, max] = corners.map(|corner| (corner - origin).as_ivec3());
        let (region, part) = (region.compound()?, Area::new(min, max));
        cells += part.volume();
        if cells > MAX_LOADED_BLOCKS as u64 {
            return Err(format!("its regions have more than {MAX_LOADED_BLOCKS} cells together"));
        }
        read_blocks(&region, part, &mut canvas)?;
        skipped.entities += region.count("Entities");
        skipped.block_entities += region.count("TileEntities");
    }
    Ok((canvas, skipped))
}

/// A negative size reaches back from the position, whose cell is part of the region either way.
fn corners(region: &Compound) -> Result<[I64Vec3; 2], Cause> {
    let vector = |name| -> Result<I64Vec3, Cause> {
        let own = region.get(name)?.compound()?;
        Ok(glam::ivec3(own.get("x")?.number()?, own.get("y")?.number()?, own.get("z")?.number()?)
            .into())
    };
    let (position, size) = (vector("Position")?, vector("Size")?);
    let min = position + (size + 1).min(I64Vec3::ZERO);
    Ok([min, min + size.abs()])
}

fn read_blocks(region: &Compound, part: Area, canvas: &mut Canvas) -> Result<(), Cause> {
    let palette = read_palette(region.get("BlockStatePalette")?, canvas)?;
    let width = palette.len().next_power_of_two().trailing_zeros().max(2);
    let (mut longs, mut bits, mut count) = (region.get("BlockStates")?.longs()?.iter(), 0u128, 0);
    canvas.fill(part, || {
        if count < width {
            bits |=
                u128::from(u64::from_be_bytes(*longs.next().ok_or_else(too_few_blocks)?)) << count;
            count += 64;
        }
        let index = bits as usize & ((1 << width) - 1);
        (bits, count) = (bits >> width, count - width);
        palette.get(index).copied().ok_or_else(|| not_in_palette(index))
    })
}
