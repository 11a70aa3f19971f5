//! Terrain from an image.

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use voxel_core::{Error, Heightmap, Result};

const MAX_PIXELS: i64 = 8192 * 8192;

/// A source whose columns of one block take their heights from an image that repeats.
///
/// ```gdscript
/// var heightmap := VoxelHeightmap.new()
/// heightmap.image = load("res://island.png").get_image()
/// heightmap.height_range = 64
/// world.source = heightmap
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct VoxelHeightmap {
    /// Pixel (x, y) gives the column at cell (x, z). With no image the ground is flat, and
    /// `height_range` high. After drawing on the image, assign it again.
    #[export]
    #[var(set)]
    image: Option<Gd<Image>>,
    /// A pixel's red value times this, rounded, is the number of blocks from y = 0 up.
    #[export(range = (0.0, 4096.0, 1.0, suffix = "blocks"))]
    #[var(set)]
    #[init(val = 32.0)]
    height_range: f64,
    /// The name of the block that the columns are made of.
    #[export]
    #[var(set)]
    #[init(val = "stone".into())]
    block: StringName,
    base: Base<Resource>,
}

#[godot_api]
impl VoxelHeightmap {
    #[func]
    fn set_image(&mut self, value: Option<Gd<Image>>) {
        self.image = value;
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_height_range(&mut self, value: f64) {
        match Error::check_range("height_range", value, 0.0..=u16::MAX.into()) {
            Ok(value) => self.height_range = value,
            Err(error) => return godot_error!("VoxelHeightmap: {error}"),
        }
        self.base_mut().emit_changed();
    }

    #[func]
    fn set_block(&mut self, value: StringName) {
        self.block = value;
        self.base_mut().emit_changed();
    }
}

impl VoxelHeightmap {
    pub fn to_source(&self) -> Result<Heightmap> {
        let block = self.block.to_string();
        match self.image.as_ref().filter(|image| !image.is_empty()) {
            None => Ok(Heightmap::flat(self.height(1.0), block)),
            Some(image) => Heightmap::new(image.get_width() as usize, self.heights(image)?, block),
        }
    }

    fn height(&self, red: f64) -> u16 {
        (red * self.height_range).round() as u16
    }

    fn heights(&self, image: &Gd<Image>) -> Result<Vec<u16>> {
        let pixels = i64::from(image.get_width()) * i64::from(image.get_height());
        let pixels = Error::check_range("the heightmap's number of pixels", pixels, 1..=MAX_PIXELS)?
            as usize;
        let mut image = image.duplicate_resource();
        if image.is_compressed() && image.decompress() != godot::global::Error::OK {
            return Err(Error::invalid(
                "the heightmap's image",
                "compressed",
                "imported as lossless",
            ));
        }
        let byte_channels = match image.get_format() {
            Format::L8 | Format::R8 => 1,
            Format::LA8 | Format::RG8 => 2,
            Format::RGB8 => 3,
            Format::RGBA8 => 4,
            _ => {
                image.convert(Format::RF);
                let reds = image.get_data().to_float32_array();
                return Ok(reds
                    .as_slice()
                    .iter()
                    .take(pixels)
                    .map(|&red| self.height(red.into()))
                    .collect());
            }
        };
        let by_red: [u16; 256] = std::array::from_fn(|red| self.height(red as f64 / 255.0));
        let bytes = image.get_data();
        Ok(bytes
            .as_slice()
            .iter()
            .step_by(byte_channels)
            .take(pixels)
            .map(|&red| by_red[red as usize])
            .collect())
    }
}
