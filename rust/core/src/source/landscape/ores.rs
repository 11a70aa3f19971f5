//! Veins in the rock.

use super::Landscape;
use super::noise::Dice;
use super::palette::Palette;
use crate::base::coords::{Area, Cell, ChunkPos, Face, VOLUME};
use crate::blocks::block::Block;

/// A vein is a short random walk, and stays within its chunk.
pub(super) fn lay_ores(
    (settings, palette): (&Landscape, &Palette),
    dice: Dice,
    at: ChunkPos,
    blocks: &mut [Block; VOLUME],
) {
    let Area { min, max } = at.area();
    let dice = dice.of("ores").at(at.column().0).with(at.0.y);
    let rock = palette.block(&settings.rock_block);
    for (number, ore) in (0..)
        .zip(&settings.ores)
        .filter(|(_, ore)| ore.min_height < max.y && ore.max_height >= min.y)
    {
        let (mut dice, block) = (dice.with(number as i64), palette.block(&ore.block));
        for _ in 0..(ore.veins_per_chunk + dice.fraction()) as u32 {
            let mut cell = at.cell(dice.below(VOLUME)).0;
            for _ in 0..ore.vein_size {
                let old = &mut blocks[Cell(cell).index()];
                if *old == rock && (ore.min_height..=ore.max_height).contains(&cell.y) {
                    *old = block;
                }
                cell = (cell + Face::ALL[dice.below(6)].normal()).clamp(min, max - 1);
            }
        }
    }
}
