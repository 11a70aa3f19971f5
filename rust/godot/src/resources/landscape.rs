//! The default source.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use voxel_core::backend::Lava;
use voxel_core::{Error, Landscape, Result};

use super::{
    GivenList, List, SharedTemplates, Used, VoxelBiome, VoxelOre, announce_change,
    hide_in_inspector, refresh_inspector, unshared_default,
};
use crate::convert::saturated;

static DEFAULT: LazyLock<Landscape> = LazyLock::new(Landscape::default);
static NEWEST: LazyLock<Landscape> = LazyLock::new(Landscape::newest);

/// Seeded terrain with biomes, sea, lakes, caves, ores and structures. `create_default` gives the
/// newest, with rivers, cliffs and six biomes. A new one is landscape 1, with four, which is also what a
/// `VoxelWorld` uses when it has no source.
///
/// A slot keeps the settings that it was made with. After changing an array, a dictionary or a
/// volume of a landscape that is in use, call `emit_changed`.
///
/// ```gdscript
/// var landscape := VoxelLandscape.create_default()
/// landscape.biomes[0].hill_height = 30.0
/// landscape.water_amount = 0.7
/// world.source = landscape
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelLandscape {
    /// How the settings become land. Neither will ever change what it makes of them. 2 adds rivers, cliffs,
    /// and what lies in caves and under water.
    #[export]
    #[var(hint = ENUM, hint_string = "Landscape 1:1,Landscape 2:2")]
    #[init(val = 1)]
    algorithm: i64,
    /// The kinds of land. The origin lies in the first.
    #[export]
    #[init(val = DEFAULT.biomes.iter().map(|biome| VoxelBiome::from_settings(biome, &mut SharedTemplates::default())).collect())]
    #[var(set)]
    biomes: List<VoxelBiome>,
    /// About how far a biome is across.
    #[export(range = (16.0, 16384.0, 1.0, suffix = "blocks"))]
    #[init(val = DEFAULT.biome_size)]
    biome_size: f64,
    /// The world is divided into squares of this side, each with at most one village or other site.
    #[export(range = (256.0, 16384.0, 1.0, suffix = "blocks"))]
    #[init(val = DEFAULT.site_spacing.into())]
    site_spacing: i64,
    /// The lowest cell above the water.
    #[export_group(name = "Water")]
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = DEFAULT.sea_level.into())]
    sea_level: i64,
    /// How much of the world is sea and lakes. At 0 there are none.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = DEFAULT.water_amount)]
    water_amount: f64,
    /// The name of the block of the sea and lakes.
    #[export]
    #[init(val = "water".into())]
    water_block: StringName,
    /// The name of the block of shores and sea beds.
    #[export]
    #[init(val = "sand".into())]
    beach_block: StringName,
    /// The name of the block under the soil.
    #[export_group(name = "Underground")]
    #[export]
    #[init(val = "stone".into())]
    rock_block: StringName,
    /// How wide the caves are. At 0 there are none.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = DEFAULT.cave_amount)]
    cave_amount: f64,
    /// With algorithm 2, the name of the block that fills the deepest caves. With none, caves go on down.
    #[export]
    #[init(val = "lava".into())]
    lava_block: StringName,
    /// The lowest cell above the lava. Caves end two blocks under it.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = -57)]
    lava_level: i64,
    /// The veins in the rock.
    #[export]
    #[init(val = DEFAULT.ores.iter().map(VoxelOre::from_settings).collect())]
    #[var(set)]
    ores: List<VoxelOre>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelLandscape {
    fn on_set(&mut self, property: StringName, _value: Variant) -> bool {
        if property == "algorithm" {
            refresh_inspector(&mut self.base_mut());
        }
        announce_change(&mut self.base_mut())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if self.algorithm == 1 && property.property_name.begins_with("lava_") {
            hide_in_inspector(property);
        }
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelLandscape {
    /// A copy of the newest built-in landscape. A later release may give another, so keep it in the scene
    /// if anything is built on it. Slots keep their own.
    #[func]
    fn create_default() -> Gd<Self> {
        let (mut resource, mut templates) = (Self::new_gd(), SharedTemplates::default());
        let mut own = resource.bind_mut();
        own.algorithm = NEWEST.algorithm.into();
        own.biomes = NEWEST
            .biomes
            .iter()
            .map(|own| VoxelBiome::from_settings(own, &mut templates))
            .collect();
        own.ores = NEWEST.ores.iter().map(VoxelOre::from_settings).collect();
        own.biome_size = NEWEST.biome_size;
        own.site_spacing = NEWEST.site_spacing.into();
        own.sea_level = NEWEST.sea_level.into();
        drop(own);
        resource
    }

    #[func]
    fn set_biomes(&mut self, biomes: GivenList<VoxelBiome>) {
        self.biomes.assign(biomes, "VoxelLandscape.biomes");
    }

    #[func]
    fn set_ores(&mut self, ores: GivenList<VoxelOre>) {
        self.ores.assign(ores, "VoxelLandscape.ores");
    }
}

impl VoxelLandscape {
    pub fn default_settings() -> Landscape {
        DEFAULT.clone()
    }

    pub fn to_settings(&self, used: &mut Used) -> Result<Landscape> {
        let mut settings = DEFAULT.clone();
        settings.algorithm = Error::check_range("algorithm", self.algorithm, 1..=2)? as u32;
        settings.lava = (self.algorithm > 1 && !self.lava_block.is_empty()).then(|| Lava {
            block: self.lava_block.to_string(),
            level: saturated(self.lava_level),
        });
        settings.biome_size = self.biome_size;
        settings.site_spacing = saturated(self.site_spacing);
        settings.sea_level = saturated(self.sea_level);
        settings.water_amount = self.water_amount;
        settings.cave_amount = self.cave_amount;
        settings.water_block = self.water_block.to_string();
        settings.beach_block = self.beach_block.to_string();
        settings.rock_block = self.rock_block.to_string();
        settings.ores = used.each(&self.ores, |ore, _| Ok(ore.to_settings()))?;
        settings.biomes = used.each(&self.biomes, VoxelBiome::to_settings)?;
        Ok(settings)
    }
}
