//! MCEdit's `.schematic`, whose blocks are an id and four bits of data. Their names are `id:data`.

use super::nbt::Compound;
use super::{Canvas, Cause, Skipped, canvas_of_sides};
use crate::blocks::block::Block;

pub(super) fn read(root: &Compound) -> Result<(Canvas, Skipped), Cause> {
    let mut canvas = canvas_of_sides(root)?;
    let (ids, data) = (root.get("Blocks")?.bytes()?, root.get("Data")?.bytes()?);
    if [ids.len(), data.len()] != [canvas.area().volume() as usize; 2] {
        return Err("its number of blocks is not what its size says".into());
    }
    let high_bits = root.find("AddBlocks").map_or(Ok(&[][..]), |tag| tag.bytes())?;
    // Schematica has the first of two cells in the high half of a byte, and WorldEdit in the low.
    let first = usize::from(root.find("SchematicaMapping").is_some());
    let key = |index: usize| {
        let high =
            high_bits.get(index / 2).map_or(0, |byte| byte >> ((index + first) % 2 * 4) & 15);
        usize::from(high) << 12 | usize::from(ids[index]) << 4 | usize::from(data[index] & 15)
    };
    let mut palette = vec![Block::AIR; 1 << 16];
    for key in (0..ids.len()).map(key).filter(|&key| key >= 16) {
        if palette[key] == Block::AIR {
            palette[key] = canvas.block(&format!("{}:{}", key >> 4, key & 15))?;
        }
    }
    let mut keys = (0..ids.len()).map(key);
    canvas.fill(canvas.area(), || Ok(palette[keys.next().unwrap_or(0)]))?;
    Ok((
        canvas,
        Skipped { entities: root.count("Entities"), block_entities: root.count("TileEntities") },
    ))
}
