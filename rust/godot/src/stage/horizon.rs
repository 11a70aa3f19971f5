//! One mesh and one rendering instance for each tile of the horizon, and each piece of its seam.

use godot::classes::image::Format;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{Image, ImageTexture, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::glam::{IVec2, ivec3};
use voxel_core::{EDGE, Surface, Tile};

use super::drawn::{Drawn, Placing};
use crate::look::Materials;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Tile(Tile),
    /// By its corner.
    Seam(IVec2),
}

struct Piece {
    drawn: Drawn,
    /// Made once it has near chunks on it.
    mask: Option<(Gd<ShaderMaterial>, Gd<ImageTexture>)>,
}

#[derive(Default)]
pub struct Horizon {
    pieces: FxHashMap<Place, Piece>,
}

impl Horizon {
    pub fn drawn(&mut self) -> impl Iterator<Item = &mut Drawn> {
        self.pieces.values_mut().map(|piece| &mut piece.drawn)
    }

    /// The materials of the tiles' own, which need each uniform that the shared ones get.
    pub fn masked_materials(&mut self) -> impl Iterator<Item = &mut Gd<ShaderMaterial>> {
        self.pieces.values_mut().flat_map(|piece| &mut piece.mask).map(|mask| &mut mask.0)
    }

    pub fn set(
        &mut self,
        place: Place,
        faces: &Surface,
        placing: Placing,
        materials: &mut Materials,
    ) {
        if faces.vertices.is_empty() {
            return self.remove(place);
        }
        let piece = self.pieces.entry(place).or_insert_with(|| {
            let (corner, is_hidden) = match place {
                Place::Tile(tile) => (tile.corner(), true),
                Place::Seam(corner) => (corner, false),
            };
            let mut drawn = Drawn::new(ivec3(corner.x, 0, corner.y), placing);
            drawn.hide(is_hidden, placing);
            RenderingServer::singleton().instance_geometry_set_cast_shadows_setting(
                drawn.instance,
                ShadowCastingSetting::OFF,
            );
            Piece { drawn, mask: None }
        });

        materials.prepare_horizon();
        piece.drawn.set_faces([(faces, materials.horizon())]);
    }

    pub fn show(&mut self, tile: Tile, mask: &[u8], placing: Placing, materials: &Materials) {
        let Some(piece) = self.pieces.get_mut(&Place::Tile(tile)) else { return };
        piece.drawn.hide(!mask.is_empty() && !mask.contains(&0), placing);
        let across = tile.side() / EDGE;
        let image = (!mask.is_empty())
            .then(|| Image::create_from_data(across, across, false, Format::R8, &mask.into()))
            .flatten();
        if let (Some(image), Some((_, texture))) = (&image, &mut piece.mask) {
            return texture.update(image);
        }
        let texture = image.and_then(|image| ImageTexture::create_from_image(&image));
        let mask = texture.map(|texture| (materials.masked_horizon(&texture), texture));
        let material = mask.as_ref().map_or(Rid::Invalid, |mask| mask.0.get_rid());
        RenderingServer::singleton()
            .instance_geometry_set_material_override(piece.drawn.instance, material);
        piece.mask = mask;
    }

    pub fn remove(&mut self, place: Place) {
        self.pieces.remove(&place);
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
    }
}
