//! The materials that a world's meshes share.

mod textures;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Shader, ShaderMaterial};
use godot::prelude::*;
use voxel_core::{Appearance, Transparency};

use crate::ADDON_FOLDER;
pub use textures::TextureLayers;

/// The width of the texture that holds the table of appearances. The shader has it too.
const TABLE_WIDTH: usize = 256;

pub struct Materials {
    built_in: [Gd<ShaderMaterial>; 3],
    surroundings: Option<Surroundings>,
}

/// What lights the whole world.
#[derive(Clone, Copy, PartialEq)]
pub struct Surroundings {
    /// Without an environment Godot gives no ambient light, so the blocks bring their own.
    pub has_environment: bool,
}

impl Materials {
    pub fn new() -> Self {
        let built_in = ["opaque", "cutout", "translucent"].map(|kind| {
            let mut material = ShaderMaterial::new_gd();
            let path = format!("{ADDON_FOLDER}/shaders/{kind}_blocks.gdshader");
            match try_load::<Shader>(&path) {
                Ok(shader) => material.set_shader(&shader),
                Err(_) => godot_error!(
                    "VoxelWorld: {path} is missing; copy the whole addon to {ADDON_FOLDER}"
                ),
            }
            material
        });
        Self { built_in, surroundings: None }
    }

    pub fn get(&self, transparency: Transparency) -> &Gd<ShaderMaterial> {
        &self.built_in[transparency as usize]
    }

    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        if self.surroundings.replace(surroundings) != Some(surroundings) {
            for material in &mut self.built_in {
                material.set_shader_parameter(
                    "has_environment",
                    &surroundings.has_environment.to_variant(),
                );
            }
        }
    }

    pub fn set_blocks(&mut self, layers: TextureLayers, appearances: &[Appearance]) {
        let (textures, table) =
            (layers.into_array().to_variant(), appearance_table(appearances).to_variant());
        for material in &mut self.built_in {
            material.set_shader_parameter("block_textures", &textures);
            material.set_shader_parameter("appearances", &table);
        }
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
