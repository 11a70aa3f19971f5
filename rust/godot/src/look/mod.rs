//! The materials that a world's meshes share.

mod icon;
mod model;
mod suns;
mod textures;

use std::sync::Arc;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Material, Shader, ShaderMaterial};
use godot::prelude::*;
use voxel_core::{Appearance, CustomMaterial, Error, Registry, Result};

use crate::ADDON_FOLDER;
pub use icon::Figure;
pub use model::to_model;
pub use suns::Suns;
pub use textures::TextureLayers;

/// The width of the texture that holds the table of appearances. The shader has it too.
const TABLE_WIDTH: usize = 256;
/// A mesh has at most 256 surfaces, and each material may need two.
const MAX_CUSTOM_MATERIALS: usize = 120;

/// The textures and materials of a block set.
pub struct BlockAssets {
    pub layers: TextureLayers,
    materials: Vec<Gd<Material>>,
}

impl BlockAssets {
    pub fn new() -> Self {
        Self { layers: TextureLayers::new(), materials: Vec::new() }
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

fn with_our_include(material: &Gd<Material>) -> Option<Gd<ShaderMaterial>> {
    let material = material.clone().try_cast::<ShaderMaterial>().ok()?;
    let is_table = |uniform: Variant| {
        uniform
            .try_to::<VarDictionary>()
            .is_ok_and(|uniform| uniform.get_or_nil("name").to_string() == "appearances")
    };
    material.get_shader()?.get_shader_uniform_list().iter_shared().any(is_table).then_some(material)
}

/// Gives the material one of the addon's shaders.
pub fn set_shader(material: &mut Gd<ShaderMaterial>, kind: &str) {
    let path = format!("{ADDON_FOLDER}/shaders/{kind}.gdshader");
    match try_load::<Shader>(&path) {
        Ok(shader) => material.set_shader(&shader),
        Err(_) => {
            godot_error!("VoxelWorld: {path} is missing; copy the whole addon to {ADDON_FOLDER}")
        }
    }
}

/// What lights the whole world.
#[derive(Clone, Copy, PartialEq)]
pub struct Surroundings {
    pub daylight: f64,
    /// Without an environment Godot gives no ambient light, so the blocks bring their own.
    pub has_environment: bool,
    pub is_sun_added_in_srgb: bool,
}

#[derive(Default)]
pub struct Materials {
    /// A block set whose materials have yet to be made. A world that draws nothing never makes them.
    pending: Option<BlockAssets>,
    /// It rises with each block set. Meshes keep the materials of the set that they were built for.
    generation: u32,
    /// The built-in ones, then the blocks' own.
    all: Vec<Gd<Material>>,
    /// Those among them that take this world's uniforms. They are copies, since another world may
    /// use the same blocks.
    ours: Vec<Gd<ShaderMaterial>>,
    /// The plain one and the masked one.
    horizon: Option<(Gd<Material>, Gd<ShaderMaterial>)>,
    surroundings: Option<Surroundings>,
    /// The block types that `table` is made from.
    registry: Option<Arc<Registry>>,
    table: Option<Gd<ImageTexture>>,
    /// Whether the masked materials have yet to get `table`.
    has_new_table: bool,
}

impl Materials {
    /// One for each transparency.
    const BUILT_IN: [&str; 3] = ["opaque_blocks", "cutout_blocks", "translucent_blocks"];

    pub fn get(&self, material: voxel_core::Material) -> Option<&Gd<Material>> {
        self.all.get(match material {
            voxel_core::Material::BuiltIn(transparency) => transparency as usize,
            voxel_core::Material::Custom(index) => Self::BUILT_IN.len() + usize::from(index),
        })
    }

    /// Readies the horizon's shaders, which a world without one need not compile.
    pub fn prepare_horizon(&mut self) {
        self.prepare();
        if self.horizon.is_some() {
            return;
        }
        let [plain, masked] = ["horizon", "masked_horizon"].map(|kind| {
            let mut material =
                self.ours.first().map_or_else(ShaderMaterial::new_gd, Gd::duplicate_resource);
            set_shader(&mut material, kind);
            material
        });
        self.ours.extend([plain.clone(), masked.clone()]);
        self.horizon = Some((plain.upcast(), masked));
    }

    pub fn horizon(&self) -> Option<&Gd<Material>> {
        self.horizon.as_ref().map(|horizon| &horizon.0)
    }

    /// A new material for a tile that is not drawn where `mask` is white.
    pub fn masked_horizon(&mut self, mask: &Gd<ImageTexture>) -> Gd<ShaderMaterial> {
        self.prepare_horizon();
        let masked = self.horizon.as_ref().map(|horizon| &horizon.1);
        let mut material = masked.map_or_else(ShaderMaterial::new_gd, Gd::duplicate_resource);
        material.set_shader_parameter("near_columns", &mask.to_variant());
        material
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// `copies` are those that `masked_horizon` made in this generation.
    pub fn set_surroundings<'a>(
        &'a mut self,
        surroundings: Surroundings,
        copies: impl Iterator<Item = &'a mut Gd<ShaderMaterial>>,
    ) {
        let has_changed = self.surroundings.replace(surroundings) != Some(surroundings);
        if std::mem::take(&mut self.has_new_table) || has_changed {
            let uniforms = self.uniforms();
            self.ours
                .iter_mut()
                .chain(copies)
                .for_each(|material| set_uniforms(material, &uniforms));
        }
    }

    pub fn set_blocks(&mut self, assets: BlockAssets) {
        *self = Self {
            pending: Some(assets),
            generation: self.generation + 1,
            surroundings: self.surroundings,
            ..Self::default()
        };
    }

    /// The table grows when a volume or a slot brings coloured cubes.
    pub fn set_registry(&mut self, registry: &Arc<Registry>) {
        if self.registry.as_ref().is_some_and(|known| Arc::ptr_eq(known, registry)) {
            return;
        }
        let old = self.registry.replace(registry.clone());
        if self.pending.is_none()
            && old.is_none_or(|old| old.appearances() != registry.appearances())
        {
            (self.table, self.has_new_table) = (appearance_table(registry.appearances()), true);
            let uniforms = self.uniforms();
            self.ours.iter_mut().for_each(|material| set_uniforms(material, &uniforms));
        }
    }

    /// Makes the materials of a new block set.
    pub fn prepare(&mut self) {
        let Some(assets) = self.pending.take() else { return };
        self.ours.extend(Self::BUILT_IN.map(|kind| {
            let mut material = ShaderMaterial::new_gd();
            set_shader(&mut material, kind);
            material
        }));
        self.all = self.ours.iter().cloned().map(Gd::upcast).collect();
        for material in assets.materials {
            let copy = with_our_include(&material).map(|ours| ours.duplicate_resource());
            self.all.push(copy.clone().map_or(material, Gd::upcast));
            self.ours.extend(copy);
        }
        self.table =
            self.registry.as_ref().and_then(|registry| appearance_table(registry.appearances()));
        let mut uniforms = self.uniforms();
        uniforms.push(("block_textures".into(), assets.layers.into_array().to_variant()));
        self.ours.iter_mut().for_each(|material| set_uniforms(material, &uniforms));
    }

    fn uniforms(&self) -> Vec<(StringName, Variant)> {
        let of_surroundings = self.surroundings.into_iter().flat_map(|surroundings| {
            [
                ("daylight", surroundings.daylight.to_variant()),
                ("has_environment", surroundings.has_environment.to_variant()),
                ("is_sun_added_in_srgb", surroundings.is_sun_added_in_srgb.to_variant()),
            ]
        });
        let all = of_surroundings.chain([("appearances", self.table.to_variant())]);
        all.map(|(name, value)| (name.into(), value)).collect()
    }
}

fn set_uniforms(material: &mut Gd<ShaderMaterial>, uniforms: &[(StringName, Variant)]) {
    uniforms.iter().for_each(|(name, value)| material.set_shader_parameter(name, value));
}

/// A texel for each appearance: its sRGB tint, and in alpha four times its layer plus its turn.
fn appearance_table(appearances: &[Appearance]) -> Option<Gd<ImageTexture>> {
    let rows = appearances.len().div_ceil(TABLE_WIDTH);
    let mut texels: Vec<f32> = appearances
        .iter()
        .flat_map(|appearance| {
            let [red, green, blue] = appearance.tint.map(|channel| f32::from(channel) / 255.0);
            [red, green, blue, f32::from(appearance.layer) * 4.0 + f32::from(appearance.turn)]
        })
        .collect();
    texels.resize(rows * TABLE_WIDTH * 4, 0.0);
    let bytes = PackedFloat32Array::from(texels).to_byte_array();
    let image =
        Image::create_from_data(TABLE_WIDTH as i32, rows as i32, false, Format::RGBAF, &bytes)?;
    ImageTexture::create_from_image(&image)
}
