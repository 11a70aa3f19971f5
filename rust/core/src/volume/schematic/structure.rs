//! The `.nbt` of Minecraft's structure block: a list of cells. Those that it lacks are left alone.

use glam::IVec3;

use super::nbt::{Compound, Tag};
use super::{Canvas, Cause, Skipped, not_in_palette, read_palette};
use crate::base::coords::Cell;

pub(super) fn read(root: &Compound) -> Result<(Canvas, Skipped), Cause> {
    let mut canvas = Canvas::new(vector(root.get("size")?)?.into())?;
    // Minecraft picks one of several at random.
    let palette = match root.find("palettes") {
        Some(several) => several.list()?.next().ok_or("its list of palettes is empty")??,
        None => root.get("palette")?,
    };
    let palette = read_palette(palette, &mut canvas)?;
    let mut skipped = Skipped { entities: root.count("entities"), block_entities: 0 };
    for block in root.get("blocks")?.list()? {
        let block = block?.compound()?;
        let (cell, index) = (Cell(vector(block.get("pos")?)?), block.get("state")?.number()?);
        if !canvas.area().contains(cell) {
            return Err(format!("it has a block at {cell}, which is outside its size"));
        }
        *canvas.at(cell.0) = *palette.get(index as usize).ok_or_else(|| not_in_palette(index))?;
        skipped.block_entities += usize::from(block.find("nbt").is_some());
    }
    Ok((canvas, skipped))
}

fn vector(list: Tag) -> Result<IVec3, Cause> {
    let numbers = list.list()?.take(4).map(|own| own?.number()).collect::<Result<Vec<_>, _>>()?;
    <[i32; 3]>::try_from(numbers).map(IVec3::from).map_err(|_| list.is_not("three numbers"))
}
