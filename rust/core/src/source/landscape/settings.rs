//! All that a landscape is made from, as plain data. Serde's form is how a slot keeps landscape 1,
//! so it skips every later field, which `record.rs` adds.

use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::base::coords::Cell;
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::volume::Volume;

/// Seeded terrain with biomes, sea, lakes, caves, ores and structures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landscape {
    /// 1, or 2 for rivers, cliffs and furnished caves. Serde's form has only the settings of 1.
    #[serde(skip, default = "first_algorithm")]
    pub algorithm: u32,
    /// The origin lies in the first.
    pub biomes: Vec<Biome>,
    /// About how many blocks a biome is across.
    pub biome_size: f64,
    /// The lowest cell above the water.
    pub sea_level: i32,
    /// How much of the world is sea and lakes, from 0 (none) to 1.
    pub water_amount: f64,
    /// How wide the caves are, from 0 (none) to 1.
    pub cave_amount: f64,
    /// The world is divided into squares of this side, each with at most one site.
    pub site_spacing: i32,
    /// The veins in the rock.
    pub ores: Vec<Ore>,
    /// The block under the soil.
    pub rock_block: String,
    /// The block of the sea and lakes.
    pub water_block: String,
    /// The block of shores and sea beds.
    pub beach_block: String,
    #[doc(hidden)]
    #[serde(skip)]
    pub lava: Option<Lava>,
}

fn first_algorithm() -> u32 {
    1
}

/// What fills the deepest caves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lava {
    /// Its block.
    pub block: String,
    /// The lowest cell above it.
    pub level: i32,
}

/// A kind of land. Each place belongs to the biome whose climate is nearest to its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Biome {
    /// What [`World::biome`](crate::World::biome) calls it.
    pub name: String,
    /// From -1 to 1.
    pub temperature: f64,
    /// From -1 to 1.
    pub moisture: f64,
    /// The height of its valleys.
    pub base_height: f64,
    /// How far its hills rise above them.
    pub hill_height: f64,
    /// From 0 (rounded hills) to 1 (sharp ridges).
    pub ruggedness: f64,
    /// The top block.
    pub surface_block: String,
    /// The blocks under it.
    pub soil_block: String,
    /// How many of those.
    pub soil_depth: i32,
    /// The top block from `peak_height` up.
    pub peak_block: String,
    /// Where the peaks begin.
    pub peak_height: i32,
    /// Blocks that stand on the surface block, each with its chance on a cell.
    pub plants: Vec<(String, f64)>,
    /// What is built or grows on it.
    pub structures: Vec<Structure>,
    #[doc(hidden)]
    #[serde(skip)]
    pub niches: Niches,
}

/// What grows elsewhere than on the land, each block with its chance on a cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Niches {
    /// On the ground under water.
    pub water_plants: Vec<(String, f64)>,
    /// On shallow, fresh water.
    pub floating_plants: Vec<(String, f64)>,
    /// On the floors of caves.
    pub cave_plants: Vec<(String, f64)>,
    /// From their roofs.
    pub hanging_plants: Vec<(String, f64)>,
}

impl Niches {
    pub(super) fn all(&self) -> impl Iterator<Item = &(String, f64)> {
        [&self.water_plants, &self.floating_plants, &self.cave_plants, &self.hanging_plants]
            .into_iter()
            .flatten()
    }
}

/// Veins of a block in the rock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ore {
    /// The block.
    pub block: String,
    /// The lowest height of a vein.
    pub min_height: i32,
    /// The greatest.
    pub max_height: i32,
    /// How many veins a chunk has within those heights.
    pub veins_per_chunk: f64,
    /// About how many blocks a vein has.
    pub vein_size: i32,
}

/// How a structure finds its places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placement {
    /// Often, on the ground as it is, and only into air: trees and boulders.
    #[default]
    Scattered,
    /// Rarely, on ground that is levelled for it: villages.
    Site,
}

/// Where a scattered structure lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habitat {
    /// On dry ground.
    #[default]
    Land,
    /// Wholly under water.
    SeaBed,
    /// Buried in the rock, with its lowest layer between two heights.
    Underground(i32, i32),
}

/// Templates, and the rule for placing them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// What games know it by.
    pub name: String,
    /// How it is placed.
    pub placement: Placement,
    /// If scattered, how many stand on 16 x 16 blocks. If a site, its chance in a square, up to 1.
    pub frequency: f64,
    /// One of these is picked, and turned at random.
    pub templates: Vec<Template>,
    /// A site has `piece_count` of these around it, with their fronts to its paths.
    pub pieces: Vec<Template>,
    /// How many.
    pub piece_count: i32,
    /// The block of those paths.
    pub path_block: String,
    #[doc(hidden)]
    #[serde(skip)]
    pub habitat: Habitat,
}

/// Blocks to place. The front is toward -z, and a path leads to the marker `door`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Template {
    pub(super) size: [i32; 3],
    pub(super) depth: i32,
    /// By type number.
    pub(super) names: Vec<String>,
    /// x fastest, then z, then y.
    pub(super) blocks: Vec<Block>,
    pub(super) markers: Vec<(String, [i32; 3])>,
}

impl Template {
    /// The longest side of a template. A scattered one may be half as wide.
    pub const MAX_SIDE: i32 = 64;

    /// The lowest `depth` layers of `volume` lie in the ground.
    pub fn new(volume: &Volume, depth: i32, markers: Vec<(String, Cell)>) -> Result<Self> {
        let size = volume.size();
        check_template_size(size, Self::MAX_SIDE)?;
        let cells = (0..size.element_product()).map(|index| {
            Cell::new(index % size.x, index / (size.x * size.z), index / size.x % size.z)
        });
        Ok(Self {
            size: size.to_array(),
            depth,
            names: volume.used_names(),
            blocks: cells.map(|cell| volume.block(cell)).collect::<Result<_>>()?,
            markers: markers.into_iter().map(|(name, cell)| (name, cell.0.to_array())).collect(),
        })
    }

    /// Its blocks.
    pub fn volume(&self) -> Volume {
        let mut volume = Volume::new(self.size.into()).unwrap_or_default();
        volume.names = (0..).zip(self.names.iter().cloned()).skip(1).collect();
        for cell in volume.area().points() {
            let _ = volume.set_block(Cell(cell), self.block(cell));
        }
        volume
    }

    /// How many of its layers lie in the ground.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// Its named cells.
    pub fn markers(&self) -> impl Iterator<Item = (&str, Cell)> {
        self.markers.iter().map(|(name, cell)| (name.as_str(), Cell((*cell).into())))
    }

    #[inline]
    pub(super) fn block(&self, cell: IVec3) -> Block {
        self.blocks[(cell.x + (cell.z + cell.y * self.size[2]) * self.size[0]) as usize]
    }
}

pub(super) fn check_template_size(size: IVec3, width: i32) -> Result<()> {
    let limit = IVec3::new(width, Template::MAX_SIDE, width);
    if size.min_element() < 1 || size.cmpgt(limit).any() {
        return Err(Error::invalid(
            "the template's size",
            Cell(size),
            format_args!("from (1, 1, 1) to {}", Cell(limit)),
        ));
    }
    Ok(())
}

impl Default for Biome {
    fn default() -> Self {
        Self {
            name: "biome".into(),
            temperature: 0.0,
            moisture: 0.0,
            base_height: -5.0,
            hill_height: 10.0,
            ruggedness: 0.0,
            surface_block: "grass".into(),
            soil_block: "dirt".into(),
            soil_depth: 3,
            peak_block: "snow".into(),
            peak_height: 56,
            plants: Vec::new(),
            structures: Vec::new(),
            niches: Niches::default(),
        }
    }
}

impl Default for Ore {
    fn default() -> Self {
        Self {
            block: "coal_ore".into(),
            min_height: -64,
            max_height: 96,
            veins_per_chunk: 3.0,
            vein_size: 10,
        }
    }
}
