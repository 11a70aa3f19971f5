//! The materials that a world's meshes share.

mod icon;
mod model;
mod suns;
mod textures;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Material, Shader, ShaderMaterial};
use godot::prelude::*;
use voxel_core::{Appearance, CustomMaterial, Error, Result};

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
pub struct Looks {
    pub layers: TextureLayers,
    materials: Vec<Gd<Material>>,
}

impl Looks {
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
    /// The three built-in ones, then the blocks' own.
    all: Vec<Gd<Material>>,
    /// Those among them that take this world's uniforms. They are copies, since another world may
    /// use the same blocks.
    ours: Vec<Gd<ShaderMaterial>>,
    surroundings: Option<Surroundings>,
    appearances: Vec<Appearance>,
}

impl Materials {
    const BUILT_IN: [&str; 3] = ["opaque", "cutout", "translucent"];

    fn built_in() -> [Gd<ShaderMaterial>; 3] {
        Self::BUILT_IN.map(|kind| {
            let mut material = ShaderMaterial::new_gd();
            let path = format!("{ADDON_FOLDER}/shaders/{kind}_blocks.gdshader");
            match try_load::<Shader>(&path) {
                Ok(shader) => material.set_shader(&shader),
                Err(_) => godot_error!(
                    "VoxelWorld: {path} is missing; copy the whole addon to {ADDON_FOLDER}"
                ),
            }
            material
        })
    }

    pub fn get(&self, material: voxel_core::Material) -> Option<&Gd<Material>> {
        self.all.get(match material {
            voxel_core::Material::BuiltIn(transparency) => transparency as usize,
            voxel_core::Material::Custom(index) => Self::BUILT_IN.len() + usize::from(index),
        })
    }

    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        if self.surroundings.replace(surroundings) != Some(surroundings) {
            self.set_uniform("daylight", &surroundings.daylight.to_variant());
            self.set_uniform("has_environment", &surroundings.has_environment.to_variant());
            self.set_uniform(
                "is_sun_added_in_srgb",
                &surroundings.is_sun_added_in_srgb.to_variant(),
            );
        }
    }

    pub fn set_blocks(&mut self, looks: Looks) {
        self.ours = Self::built_in().into();
        self.all = self.ours.iter().cloned().map(Gd::upcast).collect();
        for material in looks.materials {
            let copy = with_our_include(&material).map(|ours| ours.duplicate_resource());
            self.all.push(copy.clone().map_or(material, Gd::upcast));
            self.ours.extend(copy);
        }
        self.set_uniform("block_textures", &looks.layers.into_array().to_variant());
        (self.surroundings, self.appearances) = (None, Vec::new());
    }

    /// The table grows when a volume or a slot brings coloured cubes.
    pub fn set_appearances(&mut self, appearances: &[Appearance]) {
        if self.appearances != appearances {
            self.appearances = appearances.into();
            self.set_uniform("appearances", &appearance_table(appearances).to_variant());
        }
    }

    fn set_uniform(&mut self, name: &str, value: &Variant) {
        self.ours.iter_mut().for_each(|material| material.set_shader_parameter(name, value));
    }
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
