//! A kind of land.

use godot::prelude::*;
use voxel_core::backend::Niches;
use voxel_core::{Biome, Error, Result};

use super::{
    GivenList, List, SharedTemplates, Used, VoxelStructure, announce_change, follow_name, plants,
    unshared_default,
};
use crate::convert::saturated;
use crate::table::Table;

/// A kind of land in a `VoxelLandscape`. Each place belongs to the biome whose temperature and
/// moisture are nearest to its own, and heights blend across the borders. A `VoxelNoiseSource` has one
/// too, and uses all but its Climate and Relief.
///
/// ```gdscript
/// var tundra := VoxelBiome.new()
/// tundra.name = &"tundra"
/// tundra.temperature = -0.9
/// tundra.surface_block = &"snow"
/// landscape.biomes.append(tundra)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelBiome {
    /// What `VoxelWorld.get_biome` calls it.
    #[export]
    #[init(val = "biome".into())]
    name: StringName,
    /// Where it lies in the climate, from cold to hot.
    #[export_group(name = "Climate")]
    #[export(range = (-1.0, 1.0, 0.01))]
    temperature: f64,
    /// Where it lies in the climate, from dry to wet.
    #[export(range = (-1.0, 1.0, 0.01))]
    moisture: f64,
    /// The height of its valleys.
    #[export_group(name = "Relief")]
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = Biome::default().base_height)]
    base_height: f64,
    /// How far its hills rise above them.
    #[export(range = (0.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = Biome::default().hill_height)]
    hill_height: f64,
    /// From rounded hills to sharp ridges.
    #[export(range = (0.0, 1.0, 0.01))]
    ruggedness: f64,
    /// The top block. Steep slopes are bare rock.
    #[export_group(name = "Ground")]
    #[export]
    #[init(val = "grass".into())]
    surface_block: StringName,
    /// The blocks under the top one.
    #[export]
    #[init(val = "dirt".into())]
    soil_block: StringName,
    /// How many of those.
    #[export(range = (0.0, 64.0, 1.0, suffix = "blocks"))]
    #[init(val = Biome::default().soil_depth.into())]
    soil_depth: i64,
    /// The top block from `peak_height` up.
    #[export]
    #[init(val = "snow".into())]
    peak_block: StringName,
    /// Where the peaks begin. About twelve blocks below them, the rock is bare and nothing grows.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = Biome::default().peak_height.into())]
    peak_height: i64,
    /// For each name of a block that stands on the surface, its chance on a cell, from 0 to 1.
    #[export_group(name = "Life")]
    #[export]
    plants: Table,
    /// The same for the ground under two or more blocks of water. These four need a `VoxelNoiseSource`,
    /// or a landscape whose `algorithm` is 2.
    #[export]
    water_plants: Table,
    /// The same for the surface of shallow water, other than the sea's.
    #[export]
    floating_plants: Table,
    /// The same for the floors of caves.
    #[export]
    cave_plants: Table,
    /// The same for the roofs of caves.
    #[export]
    hanging_plants: Table,
    /// What is built or grows on it.
    #[export]
    #[var(set)]
    structures: List<VoxelStructure>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelBiome {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == "name" {
            let old = self.name.clone();
            follow_name(&mut self.base_mut(), &old, &value);
        }
        announce_change(&mut self.base_mut())
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        unshared_default::<Self>(&property)
    }
}

#[godot_api]
impl VoxelBiome {
    #[func]
    fn set_structures(&mut self, structures: GivenList<VoxelStructure>) {
        self.structures.assign(structures, "VoxelBiome.structures");
    }
}

impl VoxelBiome {
    pub fn from_settings<'a>(settings: &'a Biome, templates: &mut SharedTemplates<'a>) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        own.temperature = settings.temperature;
        own.moisture = settings.moisture;
        own.base_height = settings.base_height;
        own.hill_height = settings.hill_height;
        own.ruggedness = settings.ruggedness;
        own.soil_depth = settings.soil_depth.into();
        own.peak_height = settings.peak_height.into();
        own.name = StringName::from(&settings.name);
        own.surface_block = StringName::from(&settings.surface_block);
        own.soil_block = StringName::from(&settings.soil_block);
        own.peak_block = StringName::from(&settings.peak_block);
        own.plants = plants::to_table(&settings.plants);
        own.water_plants = plants::to_table(&settings.niches.water_plants);
        own.floating_plants = plants::to_table(&settings.niches.floating_plants);
        own.cave_plants = plants::to_table(&settings.niches.cave_plants);
        own.hanging_plants = plants::to_table(&settings.niches.hanging_plants);
        let structures = settings.structures.iter();
        own.structures =
            structures.map(|own| VoxelStructure::from_settings(own, templates)).collect();
        drop(own);
        resource.set_name(&settings.name);
        resource
    }

    pub fn to_settings(&self, used: &mut Used) -> Result<Biome> {
        let mut settings = Biome::default();
        settings.temperature = self.temperature;
        settings.moisture = self.moisture;
        settings.base_height = self.base_height;
        settings.hill_height = self.hill_height;
        settings.ruggedness = self.ruggedness;
        settings.soil_depth = saturated(self.soil_depth);
        settings.peak_height = saturated(self.peak_height);
        settings.name = self.name.to_string();
        settings.surface_block = self.surface_block.to_string();
        settings.soil_block = self.soil_block.to_string();
        settings.peak_block = self.peak_block.to_string();
        let within = |error: Error| error.within(format_args!("biome \"{}\"", self.name));
        let plants = |table| plants::from_table(table).map_err(within);
        settings.plants = plants(&self.plants)?;
        settings.niches = Niches {
            water_plants: plants(&self.water_plants)?,
            floating_plants: plants(&self.floating_plants)?,
            cave_plants: plants(&self.cave_plants)?,
            hanging_plants: plants(&self.hanging_plants)?,
        };
        settings.structures =
            used.each(&self.structures, VoxelStructure::to_settings).map_err(within)?;
        Ok(settings)
    }
}
