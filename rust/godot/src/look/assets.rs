//! The textures and materials that a block set names.

use std::sync::Arc;

use godot::classes::{Material, Mesh, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::{CustomMaterial, Error, Model, Result};

use super::TextureLayers;
use super::model::to_model;
use super::table::HorizonTint;

/// A mesh has at most 256 surfaces, and each material may need two.
const MAX_CUSTOM_MATERIALS: usize = 120;

/// The textures and materials of a block set.
pub struct BlockAssets {
    pub layers: TextureLayers,
    pub(super) materials: Vec<Gd<Material>>,
    pub horizon_tints: Vec<HorizonTint>,
    models: FxHashMap<InstanceId, Arc<Model>>,
}

impl BlockAssets {
    pub fn new() -> Self {
        Self {
            layers: TextureLayers::new(),
            materials: Vec::new(),
            horizon_tints: Vec::new(),
            models: FxHashMap::default(),
        }
    }

    pub fn add_model(&mut self, mesh: &Gd<Mesh>) -> Result<Arc<Model>> {
        if let Some(known) = self.models.get(&mesh.instance_id()) {
            return Ok(known.clone());
        }
        Ok(self.models.entry(mesh.instance_id()).insert_entry(to_model(mesh)?.into()).get().clone())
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

/// Godot tells which uniforms a shader has, but not which built-ins it uses. So this goes by its text, and
/// suspects any include but ours.
pub(super) fn may_use_tangents(material: &Gd<ShaderMaterial>) -> bool {
    let code =
        material.get_shader().map(|shader| shader.get_code().to_string()).unwrap_or_default();
    ["NORMAL_MAP", "TANGENT", "BINORMAL", "ANISOTROPY"].iter().any(|word| code.contains(word))
        || code.matches("#include").count() > code.matches("blocks.gdshaderinc").count()
}
