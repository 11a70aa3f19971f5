//! How bright levels of light are. `blocks.gdshaderinc` has the same curves.

use godot::prelude::*;
use voxel_core::backend::LightSample;
use voxel_core::glam::Vec3;

/// The light at a point, as it falls on a block there.
#[derive(Clone, Copy, PartialEq)]
pub struct Falling {
    pub levels: LightSample,
    pub daylight: f32,
    /// The colour of plain block light.
    pub plain: Color,
}

impl Falling {
    /// The share of the sky's light that arrives, from 0 to 1.
    pub fn sky(self) -> f32 {
        (0.8f32.powf(15.0 - self.levels.sky) - 0.0352).max(0.0) / 0.9648 * self.daylight
    }

    /// What blocks add, in linear colour.
    pub fn glow(self) -> Vec3 {
        let glow = |level: f32| (level / 15.0).powi(2) * (0.5 + 1.4 * level / 15.0);
        let Color { r, g, b, .. } = self.plain.srgb_to_linear();
        let plain = Vec3::new(r, g, b) * glow(self.levels.block);
        plain.max(self.levels.colors.map(glow)) * (1.0 - 0.85 * self.sky())
    }

    /// Both together in sRGB, and no brighter than white.
    pub fn color(self) -> Color {
        let sum = self.glow() + self.sky();
        to_srgb(sum / sum.max_element().max(1.0))
    }
}

pub fn to_srgb(Vec3 { x, y, z }: Vec3) -> Color {
    Color::from_rgb(x, y, z).linear_to_srgb()
}
