//! The default source.

use std::sync::LazyLock;

use godot::prelude::*;
use voxel_core::{Landscape, Result};

use super::{GivenList, List, Used, VoxelBiome, VoxelOre, announce_change, unshared_default};
use crate::convert::saturated;

static DEFAULT: LazyLock<Landscape> = LazyLock::new(Landscape::default);

/// Seeded terrain with biomes, sea, lakes, caves, ores and structures, and what a `VoxelWorld` uses
/// when it has no source. A new one has plains, forest, desert and highlands to reshape.
///
/// A slot keeps the settings that it was made with. After changing an array, a dictionary or a
/// volume of a landscape that is in use, call `emit_changed`.
///
/// ```gdscript
/// var landscape := VoxelLandscape.new()
/// landscape.biomes[0].hill_height = 30.0
/// landscape.water_amount = 0.7
/// world.source = landscape
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelLandscape {
    /// The kinds of land. The origin lies in the first.
    #[export]
    #[init(val = DEFAULT.biomes.iter().map(VoxelBiome::from_settings).collect())]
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
    /// The veins in the rock.
    #[export]
    #[init(val = DEFAULT.ores.iter().map(VoxelOre::from_settings).collect())]
    #[var(set)]
    ores: List<VoxelOre>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelLandscape {
    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        announce_change(&mut self.base_mut())
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelLandscape {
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
