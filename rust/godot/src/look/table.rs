//! The table of appearances that shaders read, and the horizon's own version of it.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Material};
use godot::prelude::*;
use voxel_core::{Appearance, Error, Result};

/// The width of the texture. The shader has it too.
const TABLE_WIDTH: usize = 256;

/// A colour of a block's material that the horizon follows.
pub struct HorizonTint {
    pub(super) block: String,
    /// The number of the material among the blocks' own.
    pub(super) material: usize,
    property: StringName,
    /// For a uniform that has never been set. Another thread that asked for it would wait for the main one.
    default: Color,
}

impl HorizonTint {
    pub fn new(
        block: String,
        material: Option<(&Gd<Material>, u8)>,
        name: &StringName,
    ) -> Result<Self> {
        let found = material.and_then(|(material, number)| {
            let colors = material
                .get_property_list()
                .iter_shared()
                .filter_map(|property| {
                    let is_color = property.get("type")? == VariantType::COLOR.ord().to_variant();
                    is_color.then(|| property.get_or_nil("name").to_string())
                })
                .collect::<Vec<_>>();
            let spellings = [name.to_string(), format!("shader_parameter/{name}")];
            let property = spellings.into_iter().find(|spelling| colors.contains(spelling))?;
            let default = material.property_get_revert(&property).try_to().unwrap_or(Color::WHITE);
            Some(Self { block, material: number.into(), property: (&property).into(), default })
        });
        let expected = "a color property, or a source_color uniform, of the block's material";
        found.ok_or_else(|| {
            Error::invalid("horizon_tint_parameter", format_args!("\"{name}\""), expected)
        })
    }

    pub(super) fn color_in(&self, material: &Gd<Material>) -> Color {
        material.get(&self.property).try_to().unwrap_or(self.default)
    }
}

/// A texel for each appearance: its sRGB tint, and in alpha four times its layer plus its turn.
pub(super) fn appearance_table(
    appearances: &[Appearance],
    factor: impl Fn(u16) -> Color,
) -> Option<Gd<ImageTexture>> {
    let texels = (0..).zip(appearances).map(|(number, appearance)| {
        let Color { r, g, b, .. } = factor(number);
        let [red, green, blue] = appearance.tint.map(|channel| f32::from(channel) / 255.0);
        [
            red * r,
            green * g,
            blue * b,
            f32::from(appearance.layer) * 4.0 + f32::from(appearance.turn),
        ]
    });
    table(&Vec::from_iter(texels))
}

pub(super) fn table(texels: &[[f32; 4]]) -> Option<Gd<ImageTexture>> {
    let (rows, mut texels) = (texels.len().div_ceil(TABLE_WIDTH), texels.concat());
    texels.resize(rows * TABLE_WIDTH * 4, 0.0);
    let bytes = PackedFloat32Array::from(texels).to_byte_array();
    let image =
        Image::create_from_data(TABLE_WIDTH as i32, rows as i32, false, Format::RGBAF, &bytes)?;
    ImageTexture::create_from_image(&image)
}
