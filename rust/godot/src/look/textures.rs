//! Gathers the blocks' textures into one array.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, ImageTexture, Os, Texture2D, Texture2DArray};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::{Error, Result};

use super::strip::{Layout, PLAIN};
use super::table::table;
use crate::resources::VoxelTexture;

/// What desktop graphics cards allow.
const MAX_LAYERS: usize = 2048;
const MAX_SIDE: u32 = 1024;
/// Layers shrink until they all fit in this many pixels: 256 MiB, and a third more for mipmaps.
const MAX_PIXELS: usize = 1 << 26;

/// The 2 x 2 pixels of the placeholder.
pub(super) const CHECKERS: [[u8; 4]; 4] =
    [[255, 0, 255, 255], [40, 0, 40, 255], [40, 0, 40, 255], [255, 0, 255, 255]];

pub struct TextureLayers {
    images: Vec<Gd<Image>>,
    /// For each layer. Only that of a texture's first layer counts.
    layouts: Vec<Layout>,
    layers: FxHashMap<InstanceId, u16>,
}

impl TextureLayers {
    pub const PLACEHOLDER: u16 = 0;
    pub const WHITE: u16 = 1;

    pub fn new() -> Self {
        let images = [CHECKERS, [[255; 4]; 4]].into_iter().filter_map(|pixels| {
            Image::create_from_data(2, 2, false, Format::RGBA8, &pixels.as_flattened().into())
        });
        Self { images: images.collect(), layouts: vec![PLAIN; 2], layers: FxHashMap::default() }
    }

    /// The first layer that `texture` will have. One with no pixels to read gets the placeholder's.
    pub fn add(&mut self, texture: &Gd<Texture2D>, block: &str) -> Result<u16> {
        if let Some(&layer) = self.layers.get(&texture.instance_id()) {
            return Ok(layer);
        }
        let (images, layout) = match texture.clone().try_cast::<VoxelTexture>() {
            Ok(own) => {
                own.bind().to_strip().and_then(|strip| Ok((strip.layers()?, strip.layout())))?
            }
            Err(_) => (Vec::from_iter(pixels(texture)), PLAIN),
        };
        if texture.is_class("AnimatedTexture") {
            godot_warn!(
                "VoxelWorld: block {block:?} has an AnimatedTexture, which stands still on blocks; use a VoxelTexture with a strip of frames and a frame_count"
            );
        }
        // A dedicated server's export has no pixels at all, and needs none.
        if images.is_empty() && !Os::singleton().has_feature("dedicated_server") {
            godot_warn!(
                "VoxelWorld: the texture {texture} of block {block:?} has no pixels to read, and shows as a placeholder"
            );
        }
        let layer = if images.is_empty() { Self::PLACEHOLDER } else { self.images.len() as u16 };
        self.images.extend(images);
        let what = "the number of block textures, with their frames and maps";
        Error::check_range(what, self.images.len() - 2, 0..=MAX_LAYERS - 2)?;
        self.layouts.resize(self.images.len(), layout);
        self.layers.insert(texture.instance_id(), layer);
        Ok(layer)
    }

    /// Whether the texture that begins at this layer has variations.
    pub fn varies(&self, layer: u16) -> bool {
        self.layouts[usize::from(layer)][2] % 32.0 > 1.0
    }

    pub(super) fn layout_table(&self) -> Option<Gd<ImageTexture>> {
        table(&self.layouts)
    }

    /// The mean colour of each layer, in which clear pixels have no part.
    pub fn mean_colors(&self) -> Vec<Color> {
        let mean = |image: &Gd<Image>| {
            let data = image.get_data();
            let pixels = data.as_slice().as_chunks::<4>().0;
            // An odd step does not fall into one column.
            let samples = pixels.iter().step_by((pixels.len() / 1024) | 1);
            let [r, g, b, a] = samples.fold([0u32; 4], |sum, &[r, g, b, a]| {
                let weighted = [r, g, b, 255].map(|own| u32::from(own) * u32::from(a));
                std::array::from_fn(|channel| sum[channel] + weighted[channel])
            });
            let [r, g, b] = [r, g, b].map(|own| own as f32 / a.max(1) as f32);
            Color::from_rgb(r, g, b)
        };
        self.images.iter().map(mean).collect()
    }

    /// Scales every image to the size of the largest, and gives each its mipmaps.
    pub fn into_array(mut self) -> Gd<Texture2DArray> {
        let largest =
            self.images.iter().map(|image| image.get_width().max(image.get_height())).max();
        let affordable = (MAX_PIXELS / self.images.len()).isqrt() as u32;
        let side = (largest.unwrap_or(1) as u32).min(MAX_SIDE).min(affordable) as i32;
        for image in &mut self.images {
            // Pixel art stays crisp when it grows.
            let grows = image.get_width() <= side && image.get_height() <= side;
            let interpolation = if grows { Interpolation::NEAREST } else { Interpolation::LANCZOS };
            image.resize_ex(side, side).interpolation(interpolation).done();
            image.generate_mipmaps();
        }
        let mut array = Texture2DArray::new_gd();
        array.create_from_images(&self.images.into_iter().collect());
        array
    }
}

pub(super) fn pixels(texture: &Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut image = texture.get_image().filter(|image| !image.is_empty())?.duplicate_resource();
    if image.is_compressed() && image.decompress() != godot::global::Error::OK {
        return None;
    }
    image.clear_mipmaps();
    image.convert(Format::RGBA8);
    Some(image)
}
