//! One mesh and one rendering instance for each tile of the horizon, and each piece of its seam.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::glam::{IVec2, ivec3};
use voxel_core::{EDGE, Surface, Tile};

use super::drawn::{Drawn, Kind, Placing};
use crate::look::{Dress, Materials};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Tile(Tile),
    /// By its corner.
    Seam(IVec2),
}

struct Piece {
    drawn: Drawn,
    /// It is made once the tile has near chunks on it.
    mask: Option<Mask>,
}

struct Mask {
    texture: Gd<ImageTexture>,
    material: Gd<ShaderMaterial>,
    /// The generation of the materials that this one was copied from.
    generation: u32,
}

impl Piece {
    fn set_mask(&mut self, texture: Option<Gd<ImageTexture>>, materials: &mut Materials) {
        let generation = materials.generation();
        let mask = texture.map(|texture| Mask {
            material: materials.masked_horizon(&texture),
            texture,
            generation,
        });
        let material = mask.as_ref().map_or(Rid::Invalid, |mask| mask.material.get_rid());
        RenderingServer::singleton()
            .instance_geometry_set_material_override(self.drawn.instance, material);
        self.mask = mask;
    }
}

#[derive(Default)]
pub struct Horizon {
    pieces: FxHashMap<Place, Piece>,
}

impl Horizon {
    pub fn drawn(&mut self) -> impl Iterator<Item = &mut Drawn> {
        self.pieces.values_mut().map(|piece| &mut piece.drawn)
    }

    /// The tiles' own materials of one generation, which need each uniform that the shared ones get.
    pub fn masked_materials(
        &mut self,
        generation: u32,
    ) -> impl Iterator<Item = &mut Gd<ShaderMaterial>> {
        let masks = self.pieces.values_mut().flat_map(|piece| &mut piece.mask);
        masks.filter(move |mask| mask.generation == generation).map(|mask| &mut mask.material)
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
            let mut drawn = Drawn::new(Kind::Horizon, ivec3(corner.x, 0, corner.y), placing);
            drawn.hide(is_hidden, placing);
            Piece { drawn, mask: None }
        });

        materials.prepare_horizon();
        piece
            .drawn
            .set_faces(&[faces], |_| Dress { material: materials.horizon(), appearances: None });
        if let Some(old) = piece.mask.take_if(|mask| mask.generation != materials.generation()) {
            piece.set_mask(Some(old.texture.clone()), materials);
        }
    }

    pub fn show(&mut self, tile: Tile, mask: &[u8], placing: Placing, materials: &mut Materials) {
        let Some(piece) = self.pieces.get_mut(&Place::Tile(tile)) else { return };
        piece.drawn.hide(!mask.is_empty() && !mask.contains(&0), placing);
        let across = tile.side() / EDGE;
        let image = (!mask.is_empty())
            .then(|| Image::create_from_data(across, across, false, Format::R8, &mask.into()))
            .flatten();
        if let (Some(image), Some(Mask { texture, .. })) = (&image, &mut piece.mask) {
            return texture.update(image);
        }
        piece.set_mask(image.and_then(|image| ImageTexture::create_from_image(&image)), materials);
    }

    pub fn remove(&mut self, place: Place) {
        self.pieces.remove(&place);
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
    }
}
