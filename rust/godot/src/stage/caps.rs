//! Draws the caps of a slice: a flat square for each sheet, with a texel for each cell.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, PlaneMesh, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::backend::Sheet;
use voxel_core::glam::{IVec2, ivec3};

use super::drawn::{Drawn, Kind, Placing};
use super::encoding::bytes;
use crate::look::Materials;

struct Square {
    drawn: Drawn,
    texture: Gd<ImageTexture>,
    /// The solid one, and the translucent one that is its next pass.
    materials: [Gd<ShaderMaterial>; 2],
    /// The generation of the materials that those were copied from.
    generation: u32,
}

#[derive(Default)]
pub struct Caps {
    squares: FxHashMap<IVec2, Square>,
    plane: Option<Gd<PlaneMesh>>,
}

impl Caps {
    pub fn drawn(&mut self) -> impl Iterator<Item = &mut Drawn> {
        self.squares.values_mut().map(|square| &mut square.drawn)
    }

    /// The squares' own materials of one generation, which need each uniform that the shared ones get.
    pub fn materials(&mut self, generation: u32) -> impl Iterator<Item = &mut Gd<ShaderMaterial>> {
        let current = self.squares.values_mut().filter(move |own| own.generation == generation);
        current.flat_map(|square| &mut square.materials)
    }

    pub fn set(
        &mut self,
        corner: IVec2,
        sheet: &Sheet,
        placing: Placing,
        materials: &mut Materials,
    ) {
        let texels = bytes(sheet.cells.iter().map(|cell| cell.to_le_bytes()));
        let image = Image::create_from_data(Sheet::SIDE, Sheet::SIDE, false, Format::RG8, &texels);
        let (origin, generation) =
            (ivec3(corner.x, sheet.height, corner.y), materials.generation());
        if let Some(square) =
            self.squares.get_mut(&corner).filter(|own| own.generation == generation)
        {
            square.drawn.move_to(origin, placing);
            return image.iter().for_each(|image| square.texture.update(image));
        }
        let Some(texture) = image.and_then(|image| ImageTexture::create_from_image(&image)) else {
            return;
        };
        let (drawn, materials) =
            (Drawn::new(Kind::Caps, origin, placing), materials.caps(&texture));
        let mut server = RenderingServer::singleton();
        server.instance_set_base(drawn.instance, self.plane.get_or_insert_with(plane).get_rid());
        server.instance_geometry_set_material_override(drawn.instance, materials[0].get_rid());
        self.squares.insert(corner, Square { drawn, texture, materials, generation });
    }

    pub fn remove(&mut self, corner: IVec2) {
        self.squares.remove(&corner);
    }

    pub fn clear(&mut self) {
        self.squares.clear();
    }
}

fn plane() -> Gd<PlaneMesh> {
    let (mut plane, side) = (PlaneMesh::new_gd(), Sheet::SIDE as f32);
    plane.set_size(Vector2::splat(side));
    plane.set_center_offset(Vector3::new(side, 0.0, side) / 2.0);
    plane
}
