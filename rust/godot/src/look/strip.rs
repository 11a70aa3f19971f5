//! Cuts a texture of several frames, variations and maps into the layers that the shader reads.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use voxel_core::{Error, Result};

use super::textures::pixels;

pub struct Maps {
    pub normal: Option<Gd<Texture2D>>,
    pub roughness: Option<Gd<Texture2D>>,
    pub tint_mask: Option<Gd<Texture2D>>,
    pub emission: Option<Gd<Texture2D>>,
}

pub struct Strip {
    pub albedo: Option<Gd<Texture2D>>,
    pub frames: i32,
    pub rate: f32,
    pub variations: i32,
    pub energy: f32,
    pub maps: Maps,
}

/// What the shader knows of a texture's layers: the number of its frames, their rate, the number of its
/// variations plus 32 if it has a layer of surface maps and 64 if it has one of emission, and that one's energy.
pub(super) type Layout = [f32; 4];
pub(super) const PLAIN: Layout = [1.0, 0.0, 1.0, 0.0];

impl Strip {
    pub(super) fn layout(&self) -> Layout {
        let kinds =
            32 * i32::from(self.has_surface_maps()) + 64 * i32::from(self.maps.emission.is_some());
        [self.frames as f32, self.rate, (self.variations + kinds) as f32, self.energy]
    }

    /// For each frame of each variation: the colours, then the surface maps in one, then the emission.
    /// There are none if the colours cannot be read.
    pub(super) fn layers(&self) -> Result<Vec<Gd<Image>>> {
        let albedo = self.tiles("albedo", &self.albedo)?;
        let Maps { normal, roughness, tint_mask, emission } = &self.maps;
        let surface = [
            self.tiles("normal", normal)?,
            self.tiles("roughness", roughness)?,
            self.tiles("tint_mask", tint_mask)?,
        ];
        let emission = emission.as_ref().map(|_| self.tiles("emission", emission)).transpose()?;
        let mut layers = Vec::new();
        for (index, colors) in albedo.into_iter().enumerate() {
            layers.push(colors);
            if self.has_surface_maps() {
                layers.extend(packed_together(surface.each_ref().map(|tiles| tiles.get(index))));
            }
            if let Some(tiles) = &emission {
                layers.extend(
                    tiles
                        .get(index)
                        .cloned()
                        .or_else(|| Image::create_empty(1, 1, false, Format::RGBA8)),
                );
            }
        }
        Ok(layers)
    }

    /// The bytes of the tint mask's first tile, at some size.
    pub(super) fn first_mask(&self, size: Vector2i) -> Option<PackedByteArray> {
        Some(resized(self.tiles("tint_mask", &self.maps.tint_mask).ok()?.first()?, size))
    }

    fn has_surface_maps(&self) -> bool {
        [&self.maps.normal, &self.maps.roughness, &self.maps.tint_mask]
            .iter()
            .any(|map| map.is_some())
    }

    /// The frames of the first variation, then those of the next. None if there are no pixels.
    fn tiles(&self, what: &'static str, texture: &Option<Gd<Texture2D>>) -> Result<Vec<Gd<Image>>> {
        let Some(image) = texture.as_ref().and_then(pixels) else { return Ok(Vec::new()) };
        let (Vector2i { x: width, y: height }, count) =
            (image.get_size(), self.frames * self.variations);
        // A grid with as many frames as variations is square too, and so is told from one tile by its size.
        let tile_width = self.albedo.as_ref().map_or(0, |own| own.get_width()) / self.variations;
        let is_square_grid =
            self.frames == self.variations && width > tile_width && width % self.frames == 0;
        if count == 1 || width == height && what != "albedo" && !is_square_grid {
            return Ok((0..count).map(|_| image.duplicate_resource()).collect());
        }
        let is_grid = self.frames > 1 && self.variations > 1;
        let grids = if is_grid {
            vec![(self.variations, self.frames)]
        } else {
            vec![(1, count), (count, 1)]
        };
        let fits = |&(columns, rows): &(i32, i32)| {
            width % columns == 0 && width / columns * rows == height
        };
        let Some((columns, rows)) = grids.iter().copied().find(fits) else {
            let shapes: Vec<_> = grids
                .iter()
                .map(|(columns, rows)| format!("{columns} wide and {rows} high"))
                .collect();
            let expected = format_args!(
                "square tiles, {}, as frame_count and variation_count say",
                shapes.join(" or ")
            );
            return Err(Error::invalid(what, format_args!("{width} x {height} pixels"), expected)
                .within("its VoxelTexture"));
        };
        let side = width / columns;
        let tile = |index| {
            Rect2i::new(Vector2i::new(index / rows, index % rows) * side, Vector2i::splat(side))
        };
        Ok((0..count).filter_map(|index| image.get_region(tile(index))).collect())
    }
}

/// The normal's x and y, the roughness and the tint mask, in one channel each.
fn packed_together(maps: [Option<&Gd<Image>>; 3]) -> Option<Gd<Image>> {
    let size =
        maps.iter().flatten().fold(Vector2i::ONE, |size, map| size.coord_max(map.get_size()));
    let [normal, roughness, mask] = maps.map(|map| Some(resized(map?, size)));
    let byte = |map: &Option<PackedByteArray>, index: usize, or: u8| {
        map.as_ref().map_or(or, |map| map[index])
    };
    let texels = (0..(size.x * size.y) as usize * 4).step_by(4).flat_map(|at| {
        [
            byte(&normal, at, 128),
            byte(&normal, at + 1, 128),
            byte(&roughness, at, 255),
            byte(&mask, at, 255),
        ]
    });
    Image::create_from_data(size.x, size.y, false, Format::RGBA8, &texels.collect())
}

fn resized(image: &Gd<Image>, size: Vector2i) -> PackedByteArray {
    let mut copy = image.duplicate_resource();
    copy.resize_ex(size.x, size.y).interpolation(Interpolation::NEAREST).done();
    copy.get_data()
}
