//! Paints a map in the blocks' colours.

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use voxel_core::backend::Map;

/// How much lighter or darker a slope of one in one is, and the steepest of all.
const RELIEF: f32 = 0.3;
const MAX_RELIEF: f32 = 0.35;

/// `colors` has one for each appearance. The light comes from -X and -Z, the picture's top left.
pub fn paint_map(map: &Map, colors: &[Color], step: f32) -> Option<Gd<Image>> {
    let width = map.size.x as usize;
    let pixels = map.pixels.iter().enumerate().flat_map(|(index, pixel)| {
        let Some((height, appearance)) = *pixel else { return [0; 4] };
        let before = [(index % width > 0).then(|| index - 1), index.checked_sub(width)];
        let rises = before.into_iter().filter_map(|other| Some(height - map.pixels[other?]?.0));
        let light =
            1.0 + (rises.sum::<i32>() as f32 / step * RELIEF).clamp(-MAX_RELIEF, MAX_RELIEF);
        let tint =
            map.tints.get(index).map_or(Color::WHITE, |&[r, g, b]| Color::from_rgba8(r, g, b, 255));
        let Color { r, g, b, .. } = colors[usize::from(appearance)] * tint * light;
        [r, g, b, 1.0].map(|channel| (channel * 255.0).round() as u8)
    });
    Image::create_from_data(map.size.x, map.size.y, false, Format::RGBA8, &pixels.collect())
}
