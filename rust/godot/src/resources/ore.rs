//! Veins in the rock.

use godot::prelude::*;
use voxel_core::Ore;

use super::{announce_change, follow_name};
use crate::convert::saturated;

/// Veins of a block in the rock of a `VoxelLandscape` or a `VoxelNoiseSource`.
///
/// ```gdscript
/// var ruby := VoxelOre.new()
/// ruby.block = &"ruby"
/// ruby.max_height = -48
/// landscape.ores.append(ruby)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelOre {
    /// The name of the block.
    #[export]
    #[init(val = "coal_ore".into())]
    block: StringName,
    /// The lowest height of a vein.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = Ore::default().min_height.into())]
    min_height: i64,
    /// The greatest height of a vein.
    #[export(range = (-4096.0, 4096.0, 1.0, suffix = "blocks"))]
    #[init(val = Ore::default().max_height.into())]
    max_height: i64,
    /// How many veins a chunk has within those heights.
    #[export(range = (0.0, 64.0, 0.1))]
    #[init(val = Ore::default().veins_per_chunk)]
    veins_per_chunk: f64,
    /// About how many blocks a vein has.
    #[export(range = (1.0, 256.0, 1.0, suffix = "blocks"))]
    #[init(val = Ore::default().vein_size.into())]
    vein_size: i64,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for VoxelOre {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == "block" {
            let old = self.block.clone();
            follow_name(&mut self.base_mut(), &old, &value);
        }
        announce_change(&mut self.base_mut())
    }
}

impl VoxelOre {
    pub fn from_settings(settings: &Ore) -> Gd<Self> {
        let mut resource = Self::new_gd();
        let mut own = resource.bind_mut();
        own.min_height = settings.min_height.into();
        own.max_height = settings.max_height.into();
        own.veins_per_chunk = settings.veins_per_chunk;
        own.vein_size = settings.vein_size.into();
        own.block = StringName::from(&settings.block);
        drop(own);
        resource.set_name(&settings.block);
        resource
    }

    pub fn to_settings(&self) -> Ore {
        let mut settings = Ore::default();
        settings.min_height = saturated(self.min_height);
        settings.max_height = saturated(self.max_height);
        settings.veins_per_chunk = self.veins_per_chunk;
        settings.vein_size = saturated(self.vein_size);
        settings.block = self.block.to_string();
        settings
    }
}
