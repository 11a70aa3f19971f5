//! An `ArrayMesh` and its rendering instance.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, RenderingServer};
use godot::prelude::*;
use voxel_core::Surface;
use voxel_core::glam::IVec3;

use super::{packed, to_vector};
use crate::convert::{from_dvec, to_affine};

/// Where a world is drawn, if it is.
#[derive(Clone, Copy, PartialEq)]
pub struct Placing {
    pub scenario: Rid,
    /// From cells to global space.
    pub grid: Transform3D,
    pub is_visible: bool,
}

pub struct Drawn {
    pub instance: Rid,
    pub mesh: Option<Gd<ArrayMesh>>,
    /// The cell that its vertices count from.
    origin: IVec3,
    is_hidden: bool,
}

impl Drop for Drawn {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

impl Drawn {
    pub fn new(origin: IVec3, placing: Placing) -> Self {
        let instance =
            RenderingServer::singleton().instance_create2(Rid::Invalid, placing.scenario);
        let drawn = Self { instance, mesh: None, origin, is_hidden: false };
        drawn.place(placing);
        drawn
    }

    pub fn transform(&self, grid: Transform3D) -> Transform3D {
        Transform3D::new(
            grid.basis,
            from_dvec(to_affine(grid).transform_point3(self.origin.as_dvec3())),
        )
    }

    pub fn place(&self, placing: Placing) {
        let mut server = RenderingServer::singleton();
        server.instance_set_transform(self.instance, self.transform(placing.grid));
        server.instance_set_visible(self.instance, placing.is_visible && !self.is_hidden);
    }

    pub fn hide(&mut self, is_hidden: bool, placing: Placing) {
        self.is_hidden = is_hidden;
        RenderingServer::singleton()
            .instance_set_visible(self.instance, placing.is_visible && !is_hidden);
    }

    /// A bias of zero has Godot draw the lowest level of detail at any distance.
    pub fn leave_out_caves(&self, leaves_out: bool) {
        RenderingServer::singleton()
            .instance_geometry_set_lod_bias(self.instance, if leaves_out { 0.0 } else { 1.0 });
    }

    pub fn set_faces<'a>(
        &mut self,
        surfaces: impl IntoIterator<Item = (&'a Surface, Option<&'a Gd<Material>>)>,
    ) {
        let mut mesh = ArrayMesh::new_gd();
        for (index, (surface, material)) in (0..).zip(surfaces) {
            match &surface.outer_indices {
                None => mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays(surface)),
                Some(outer) => mesh
                    .add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays(surface))
                    .lods(&as_level_of_detail(outer))
                    .done(),
            }
            mesh.surface_set_material(index, material);
        }
        RenderingServer::singleton().instance_set_base(self.instance, mesh.get_rid());
        self.mesh = Some(mesh);
    }
}

/// So a surface can be drawn without its caves, at the price of no second instance or draw call. The
/// key is the size of its error, so great that Godot never picks it by distance.
fn as_level_of_detail(indices: &[u32]) -> VarDictionary {
    let indices = if indices.is_empty() { &[0; 3] } else { indices };
    let mut levels = VarDictionary::new();
    levels.set(1e12, &packed(indices.iter().map(|&index| index as i32)));
    levels
}

fn arrays(surface: &Surface) -> VarArray {
    let positions = packed(surface.vertices.iter().map(|vertex| to_vector(vertex.position)));
    let colors = packed(surface.vertices.iter().map(|vertex| {
        // A quarter step up survives both rounding and truncation back to a byte.
        let [r, g, b, a] = vertex.packed.to_le_bytes().map(|byte| (f32::from(byte) + 0.25) / 255.0);
        Color { r, g, b, a }
    }));
    let indices = packed(surface.indices.iter().map(|&index| index as i32));
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &positions.to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &colors.to_variant());
    arrays.set(ArrayType::INDEX.ord() as usize, &indices.to_variant());
    if !surface.details.is_empty() {
        let normals = packed(surface.details.iter().map(|detail| to_vector(detail.normal)));
        let uvs =
            packed(surface.details.iter().map(|detail| Vector2::new(detail.uv.x, detail.uv.y)));
        arrays.set(ArrayType::NORMAL.ord() as usize, &normals.to_variant());
        arrays.set(ArrayType::TEX_UV.ord() as usize, &uvs.to_variant());
    }
    arrays
}
