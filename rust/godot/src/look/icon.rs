//! Draws a block as seen from above its front right corner, a ray for each sample.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use voxel_core::glam::{Vec2, Vec3, vec2, vec3};

use super::textures::pixels;
use crate::resources::VoxelTexture;

/// Samples along each side of a pixel.
const SAMPLES: i32 = 2;
/// How bright the right side, the top and the front are.
const SHADES: [f32; 3] = [0.8, 1.0, 0.62];
const TOWARD_VIEWER: Vec3 = vec3(0.61, 0.5, -0.61);

/// The lowest and the highest corner of each box of a shape. With none, the front's texture is the icon.
#[derive(Default)]
pub struct Figure(Vec<[Vec3; 2]>);

impl Figure {
    pub fn cube() -> Self {
        Self(vec![[Vec3::ZERO, Vec3::ONE]])
    }

    pub fn slab() -> Self {
        Self(vec![[Vec3::ZERO, vec3(1.0, 0.5, 1.0)]])
    }

    pub fn stairs() -> Self {
        Self(vec![Self::slab().0[0], [vec3(0.0, 0.5, 0.5), Vec3::ONE]])
    }

    /// With its arms to the left and the right.
    pub fn of_boxes(fixed: &[[Vec3; 2]], arm: &[[Vec3; 2]]) -> Self {
        let left = arm.iter().map(|own| own.map(|at| vec3(at.z, at.y, 1.0 - at.x)));
        let right = arm.iter().map(|own| own.map(|at| vec3(1.0 - at.z, at.y, at.x)));
        Self(fixed.iter().copied().chain(left).chain(right).collect())
    }

    /// `textures` are those of the right side, the top and the front. `tints` are the block's and the biome's.
    pub fn draw(
        &self,
        textures: [Option<&Gd<Texture2D>>; 3],
        tints: [Color; 2],
        size: i32,
    ) -> Option<Gd<Image>> {
        let faces = textures.map(|texture| Face::new(texture, tints));
        let side = size * SAMPLES;
        let places = (0..side * side)
            .map(|index| (vec2((index % side) as f32, (index / side) as f32) + 0.5) / side as f32);
        let colors = places.flat_map(|place| match self.0[..] {
            [] => faces[2].color(place, 1.0),
            _ => self.hit(place).map_or([0; 4], |(axis, uv)| faces[axis].color(uv, SHADES[axis])),
        });
        let mut icon =
            Image::create_from_data(side, side, false, Format::RGBA8, &colors.collect())?;
        icon.fix_alpha_edges();
        icon.resize_ex(size, size).interpolation(Interpolation::BILINEAR).done();
        Some(icon)
    }

    /// The axis of the face that shows at a place in the icon, and the place in its texture.
    fn hit(&self, place: Vec2) -> Option<(usize, Vec2)> {
        let right = Vec3::Y.cross(TOWARD_VIEWER).normalize();
        let up = TOWARD_VIEWER.cross(right).normalize();
        let top = self.0.iter().map(|corners| corners[1].y).fold(1.0, f32::max);
        let origin = vec3(0.5, top / 2.0, 0.5)
            + (right * (place.x - 0.5) + up * (0.5 - place.y)) * (0.7 + 0.9 * top);
        let hits = self.0.iter().filter_map(|corners| {
            let [low, high] = corners.map(|corner| (corner - origin) / TOWARD_VIEWER);
            let (front, back) = (low.max(high), low.min(high));
            (front.min_element() > back.max_element())
                .then(|| (front.min_element(), front.min_position()))
        });
        let (height, axis) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let Vec3 { x, y, z } = origin + TOWARD_VIEWER * height;
        let y = if y > 1.0 { y - 1.0 } else { y };
        Some((axis, [vec2(1.0 - z, 1.0 - y), vec2(x, z), vec2(1.0 - x, 1.0 - y)][axis]))
    }
}

struct Face {
    size: Vec2,
    texels: Vec<u8>,
    tint: Color,
}

impl Face {
    fn new(texture: Option<&Gd<Texture2D>>, [tint, biome_tint]: [Color; 2]) -> Self {
        let (size, mut texels) = match texture.and_then(pixels) {
            Some(image) => (
                vec2(image.get_width() as f32, image.get_height() as f32),
                image.get_data().to_vec(),
            ),
            None if tint == Color::WHITE => {
                (Vec2::splat(2.0), super::textures::CHECKERS.as_flattened().into())
            }
            None => (Vec2::ONE, vec![255; 4]),
        };
        let strip = texture
            .and_then(|own| own.clone().try_cast::<VoxelTexture>().ok()?.bind().to_strip().ok());
        let mask =
            strip.and_then(|strip| strip.first_mask(Vector2i::new(size.x as i32, size.y as i32)));
        for (index, texel) in texels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let share = mask.as_ref().map_or(1.0, |mask| f64::from(mask[4 * index]) / 255.0);
            let Color { r, g, b, .. } = Color::WHITE.lerp(biome_tint, share);
            texel
                .iter_mut()
                .zip([r, g, b])
                .for_each(|(own, factor)| *own = (f32::from(*own) * factor) as u8);
        }
        Self { size, texels, tint }
    }

    fn color(&self, uv: Vec2, shade: f32) -> [u8; 4] {
        let texel = (uv * self.size).clamp(Vec2::ZERO, self.size - 1.0).as_usizevec2();
        let start = (texel.y * self.size.x as usize + texel.x) * 4;
        let factors = [self.tint.r * shade, self.tint.g * shade, self.tint.b * shade, 1.0];
        std::array::from_fn(|channel| {
            (f32::from(self.texels[start + channel]) * factors[channel]) as u8
        })
    }
}
