//! The blocks that a biome puts on bare ground.

use glam::{IVec3, Vec3Swizzles};

use super::Land;
use super::ground::{Ground, Waterside};
use crate::blocks::block::Block;
use crate::source::landscape::Biome;
use crate::source::landscape::noise::Dice;
use crate::source::landscape::palette::Palette;

/// On slopes steeper than this nothing holds.
const BARE: f64 = 1.25;
/// Snow holds on steeper ground than soil does.
const ICY: f64 = 2.1;
/// A soil this deep shows in cliffs too, as sandstone does.
const DEEP_SOIL: i32 = 8;
/// A plant that is rarer than this grows in clumps, on one in so many of the patches.
const RARE: f64 = 0.04;
const CLUMPING: usize = 4;

/// Plants, each with its chance on a cell.
pub(super) struct Flora {
    chances: Vec<(Block, f64)>,
    /// The greatest chance that a cell has any.
    most: f64,
}

impl Flora {
    fn new(plants: &[(String, f64)], palette: &Palette) -> Self {
        let chances: Vec<_> =
            plants.iter().map(|plant| (palette.block(&plant.0), plant.1)).collect();
        let in_a_clump =
            |chance: f64| if chance < RARE { chance * CLUMPING as f64 } else { chance };
        Self { most: chances.iter().map(|plant| in_a_clump(plant.1)).sum(), chances }
    }

    #[inline]
    pub fn at(&self, dice: Dice, cell: IVec3) -> Option<Block> {
        let mut own = dice.at(cell.xz()).with(cell.y);
        if { own }.fraction() >= self.most {
            return None;
        }
        // The patches' edges are frayed, so that no square shows.
        let fray = own.of("fray").below(64) as i32;
        let patch: IVec3 = (cell + IVec3::new(fray % 8, 0, fray / 8)) >> 4;
        let patch = dice.of("clumps").at(patch.xz()).with(patch.y);
        own.choose(self.chances.iter().map(|&(block, chance)| match chance {
            RARE.. => (block, chance),
            _ if patch.with(block.id()).below(CLUMPING) == 0 => (block, chance * CLUMPING as f64),
            _ => (block, 0.0),
        }))
    }
}

pub(super) struct Dressing {
    surface: Block,
    soil: Block,
    peak: Block,
    /// What cliffs and steep slopes show.
    face: Block,
    pub land: Flora,
    pub sunken: Flora,
    pub floating: Flora,
    pub cave_floor: Flora,
    pub cave_roof: Flora,
}

impl Dressing {
    pub fn new(biome: &Biome, palette: &Palette, rock: Block) -> Self {
        let (soil, niches) = (palette.block(&biome.soil_block), &biome.niches);
        Self {
            surface: palette.block(&biome.surface_block),
            soil,
            peak: palette.block(&biome.peak_block),
            face: if biome.soil_depth >= DEEP_SOIL { soil } else { rock },
            land: Flora::new(&biome.plants, palette),
            sunken: Flora::new(&niches.water_plants, palette),
            floating: Flora::new(&niches.floating_plants, palette),
            cave_floor: Flora::new(&niches.cave_plants, palette),
            cave_roof: Flora::new(&niches.hanging_plants, palette),
        }
    }
}

/// What the top of a run of rock becomes.
pub(super) struct Cover {
    pub surface: Block,
    pub soil: Block,
    pub depth: i32,
    /// Whether the land's plants and trees grow on it.
    pub is_fertile: bool,
}

impl Land {
    /// For a run of the ground that ends under `top`.
    #[inline]
    pub(super) fn cover(&self, ground: &Ground, top: i32) -> Cover {
        let (biome, own) = (&self.settings.biomes[ground.biome], &self.dressings[ground.biome]);
        let above_peaks = f64::from(top - biome.peak_height) - 7.0 * ground.patch;
        let barren =
            |surface, soil| Cover { surface, soil, depth: biome.soil_depth, is_fertile: false };
        let is_shore = ground.waterside != Waterside::Inland && top < self.sea_level + 4;
        match () {
            () if is_shore || top < self.sea_level && ground.shore == f64::MAX => {
                Cover { depth: biome.soil_depth.min(3), ..barren(self.beach, self.beach) }
            }
            () if top < self.sea_level => barren(own.soil, own.soil),
            () if above_peaks > 0.0 && ground.slope < ICY => barren(own.peak, own.face),
            // A ragged band of bare rock lies under the peaks.
            () if ground.slope > BARE || above_peaks > -10.0 => barren(own.face, own.face),
            () if ground.cliff < 5.0 && own.face != own.soil => Cover {
                depth: biome.soil_depth.min(1),
                is_fertile: true,
                ..barren(own.surface, own.soil)
            },
            () => Cover { is_fertile: true, ..barren(own.surface, own.soil) },
        }
    }
}
