//! The textures and materials that a block set names.

use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;
use voxel_core::{CustomMaterial, Error, Result};

use super::TextureLayers;
use super::table::HorizonTint;

/// A mesh has at most 256 surfaces, and each material may need two.
const MAX_CUSTOM_MATERIALS: usize = 120;

/// The textures and materials of a block set.
pub struct BlockAssets {
    pub layers: TextureLayers,
    pub(super) materials: Vec<Gd<Material>>,
    pub horizon_tints: Vec<HorizonTint>,
}

impl BlockAssets {
    pub fn new() -> Self {
        Self { layers: TextureLayers::new(), materials: Vec::new(), horizon_tints: Vec::new() }
    }

    pub fn add_material(&mut self, material: &Gd<Material>) -> Result<CustomMaterial> {
        let index =
            self.materials.iter().position(|known| known == material).unwrap_or_else(|| {
                self.materials.push(material.clone());
                self.materials.len() - 1
            });
        Error::check_range("the number of materials", index + 1, 0..=MAX_CUSTOM_MATERIALS)?;
        Ok(CustomMaterial {
            index: index as u8,
            needs_details: with_our_include(material).is_none(),
        })
    }
}

pub(super) fn with_our_include(material: &Gd<Material>) -> Option<Gd<ShaderMaterial>> {
    let material = material.clone().try_cast::<ShaderMaterial>().ok()?;
    let is_table = |uniform: Variant| {
        uniform
            .try_to::<VarDictionary>()
            .is_ok_and(|uniform| uniform.get_or_nil("name").to_string() == "appearances")
    };
    material.get_shader()?.get_shader_uniform_list().iter_shared().any(is_table).then_some(material)
}
