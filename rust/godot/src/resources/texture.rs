//! A block's texture that is more than one picture.

use godot::classes::{AtlasTexture, IAtlasTexture, Texture2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use voxel_core::{Error, Result};

use crate::look::{Maps, Strip};

/// A texture for a `VoxelBlock` that is animated, varies from cell to cell, or has maps for its relief,
/// gloss and glow. It goes wherever a block takes a texture. Anywhere else it shows its first tile.
///
/// With `frame_count` or `variation_count` above 1, `albedo` is a row or a column of square tiles. With
/// both, each column is the frames of one variation. Each map is laid out the same, or is one tile for all.
///
/// ```gdscript
/// var embers := VoxelTexture.new()
/// embers.albedo = load("res://ruby.png")
/// embers.emission = embers.albedo
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = AtlasTexture)]
pub struct VoxelTexture {
    /// The colours.
    #[export]
    #[var(set)]
    albedo: Option<Gd<Texture2D>>,
    /// How many frames it plays, in a loop.
    #[export_group(name = "Tiles")]
    #[export(range = (1.0, 256.0))]
    #[var(set)]
    #[init(val = 1)]
    frame_count: i64,
    /// How many it plays in a second.
    #[export(range = (0.0, 60.0, 0.1, suffix = "fps"))]
    #[init(val = 8.0)]
    frame_rate: f64,
    /// How many versions it has. Each place gets one by chance, and always the same.
    #[export(range = (1.0, 16.0))]
    #[var(set)]
    #[init(val = 1)]
    variation_count: i64,
    /// A normal map, with green up as elsewhere in Godot.
    #[export_group(name = "Maps")]
    #[export]
    normal: Option<Gd<Texture2D>>,
    /// Black is glossy, and white is as matt as a block without this map.
    #[export]
    roughness: Option<Gd<Texture2D>>,
    /// The colours that glow in the dark. To light what is around it, a block needs `light_emission`.
    #[export]
    emission: Option<Gd<Texture2D>>,
    /// Multiplies `emission`.
    #[export(range = (0.0, 16.0, 0.01))]
    #[init(val = 1.0)]
    emission_energy: f64,
    /// The block's `biome_tints` apply where this is white, and not where it is black.
    #[export]
    tint_mask: Option<Gd<Texture2D>>,
    base: Base<AtlasTexture>,
}

#[godot_api]
impl IAtlasTexture for VoxelTexture {
    // godot-rust asks every texture for these two, though an `AtlasTexture` answers by itself.
    fn get_width(&self) -> i32 {
        self.base().get_width()
    }

    fn get_height(&self) -> i32 {
        self.base().get_height()
    }

    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        super::announce_change(&mut self.base_mut())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if ["atlas", "region", "margin", "filter_clip"]
            .iter()
            .any(|&own| property.property_name == own)
        {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}

#[godot_api]
impl VoxelTexture {
    #[func]
    fn set_albedo(&mut self, value: Option<Gd<Texture2D>>) {
        // One within another could come round to itself.
        if value.as_ref().is_some_and(|texture| texture.is_class("VoxelTexture")) {
            return godot_error!(
                "VoxelTexture: albedo is a VoxelTexture, but must be a plain texture"
            );
        }
        self.albedo = value;
        self.show_first_tile();
    }

    #[func]
    fn set_frame_count(&mut self, value: i64) {
        self.frame_count = value;
        self.show_first_tile();
    }

    #[func]
    fn set_variation_count(&mut self, value: i64) {
        self.variation_count = value;
        self.show_first_tile();
    }
}

impl VoxelTexture {
    pub fn to_strip(&self) -> Result<Strip> {
        Ok(Strip {
            albedo: self.albedo.clone(),
            frames: Error::check_range("frame_count", self.frame_count, 1..=256)? as i32,
            rate: Error::check_range("frame_rate", self.frame_rate, 0.0..=1000.0)? as f32,
            variations: Error::check_range("variation_count", self.variation_count, 1..=16)? as i32,
            energy: Error::check_range("emission_energy", self.emission_energy, 0.0..=1000.0)?
                as f32,
            maps: Maps {
                normal: self.normal.clone(),
                roughness: self.roughness.clone(),
                tint_mask: self.tint_mask.clone(),
                emission: self.emission.clone(),
            },
        })
    }

    /// The textures that it is made of.
    pub fn parts(&self) -> impl Iterator<Item = Gd<Texture2D>> + use<> {
        [&self.albedo, &self.normal, &self.roughness, &self.emission, &self.tint_mask]
            .map(Clone::clone)
            .into_iter()
            .flatten()
    }

    fn show_first_tile(&mut self) {
        let albedo = self.albedo.clone();
        let is_strip = self.frame_count > 1 || self.variation_count > 1;
        let size =
            albedo.as_ref().filter(|_| is_strip).map_or(Vector2::ZERO, |albedo| albedo.get_size());
        let columns = if self.frame_count > 1 { self.variation_count.max(1) } else { 1 };
        let mut base = self.base_mut();
        base.set_atlas(albedo.as_ref());
        // A region of no size is the whole atlas.
        base.set_region(Rect2::new(
            Vector2::ZERO,
            Vector2::splat((size.x / columns as f32).min(size.y)),
        ));
    }
}
