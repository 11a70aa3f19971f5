//! One `ArrayMesh` and one rendering instance for each chunk that has faces.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::{ChunkPos, Mesh, Surface};

use super::{chunk_origin, packed, to_vector};
use crate::look::Materials;

struct Shown {
    instance: Rid,
    mesh: Gd<ArrayMesh>,
}

impl Drop for Shown {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

pub struct Meshes {
    pub materials: Materials,
    pub(super) scenario: Rid,
    grid: Transform3D,
    visible: bool,
    shown: FxHashMap<ChunkPos, Shown>,
}

impl Meshes {
    pub(super) fn new() -> Self {
        Self {
            materials: Materials::default(),
            scenario: Rid::Invalid,
            grid: Transform3D::IDENTITY,
            visible: true,
            shown: FxHashMap::default(),
        }
    }

    pub fn get(&self, chunk: ChunkPos) -> Option<Gd<ArrayMesh>> {
        self.shown.get(&chunk).map(|shown| shown.mesh.clone())
    }

    pub fn set_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.visible, visible) != visible {
            let mut server = RenderingServer::singleton();
            self.shown
                .values()
                .for_each(|shown| server.instance_set_visible(shown.instance, visible));
        }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = (ChunkPos, Transform3D)> {
        self.shown.keys().map(|&chunk| (chunk, self.transform(chunk)))
    }

    pub(super) fn place(&mut self, grid: Transform3D) {
        self.grid = grid;
        let mut server = RenderingServer::singleton();
        for (&chunk, shown) in &self.shown {
            server.instance_set_transform(shown.instance, self.transform(chunk));
        }
    }

    pub(super) fn set(&mut self, chunk: ChunkPos, faces: &Mesh) {
        let mut mesh = ArrayMesh::new_gd();
        for (index, surface) in (0..).zip(faces.surfaces()) {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays(surface));
            mesh.surface_set_material(index, self.materials.get(surface.material));
        }
        let mut server = RenderingServer::singleton();
        if let Some(shown) = self.shown.get_mut(&chunk) {
            server.instance_set_base(shown.instance, mesh.get_rid());
            shown.mesh = mesh;
            return;
        }
        let instance = server.instance_create2(mesh.get_rid(), self.scenario);
        server.instance_set_transform(instance, self.transform(chunk));
        if !self.visible {
            server.instance_set_visible(instance, false);
        }
        self.shown.insert(chunk, Shown { instance, mesh });
    }

    pub(super) fn remove(&mut self, chunk: ChunkPos) {
        self.shown.remove(&chunk);
    }

    pub(super) fn clear(&mut self) {
        self.shown.clear();
    }

    fn transform(&self, chunk: ChunkPos) -> Transform3D {
        Transform3D::new(self.grid.basis, chunk_origin(self.grid, chunk))
    }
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
