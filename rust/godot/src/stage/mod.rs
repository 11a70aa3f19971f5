//! Puts the core's meshes and colliders into Godot's servers.
//!
//! Chunks are not nodes: thousands of them would cost time to add, and clutter the scene tree.

mod caps;
mod clipping;
mod colliders;
mod drawn;
mod encoding;
mod falls;
mod horizon;
mod meshes;
mod outlines;
mod parted;
mod surfaces;
mod waking;

use godot::classes::{BoxShape3D, World3D};
use godot::prelude::*;
use voxel_core::backend::{BatchStage, FallStage, MeshId, Sheet};
use voxel_core::glam::{IVec2, Vec3};
use voxel_core::{ChunkPos, EDGE, Mesh, Showing, Stage, Surface, Tile};

pub use colliders::{BodySettings, Colliders};
use drawn::Placing;
pub use drawn::Rendering;
pub use falls::lit_instance;
use horizon::Place;
pub use meshes::Meshes;
use outlines::Outlines;
pub use surfaces::whole_mesh;
pub use waking::Waker;

use crate::convert::{from_dvec, to_affine};

pub struct GodotStage {
    pub meshes: Meshes,
    pub colliders: Colliders,
    chunk_outlines: Option<(Outlines, Gd<BoxShape3D>)>,
    collider_outlines: Option<Outlines>,
}

impl GodotStage {
    pub fn new(owner: InstanceId) -> Self {
        Self {
            meshes: Meshes::new(),
            colliders: Colliders::new(owner),
            chunk_outlines: None,
            collider_outlines: None,
        }
    }

    /// Sets the transform from cells to global space, and the world that new chunks go into.
    pub fn place(&mut self, world: Option<&Gd<World3D>>, grid: Transform3D) {
        let scenario = world.map_or(Rid::Invalid, |world| world.get_scenario());
        self.colliders.space = world.map_or(Rid::Invalid, |world| world.get_space());
        self.meshes.place(Placing { scenario, grid, ..self.meshes.placing });
        self.colliders.place(grid);
    }

    /// Brings the debug view up to date.
    pub fn draw_outlines(
        &mut self,
        chunks: Option<impl Iterator<Item = ChunkPos>>,
        of_colliders: bool,
    ) {
        self.chunk_outlines.take_if(|_| chunks.is_none());
        self.collider_outlines.take_if(|_| !of_colliders);
        if let Some(chunks) = chunks {
            let (outlines, cube) = self
                .chunk_outlines
                .get_or_insert_with(|| (Outlines::new(Color::YELLOW), BoxShape3D::new_gd()));
            let (lines, edge) = (cube.get_debug_mesh(), Vector3::splat(EDGE as f32));
            let grid = self.meshes.placing.grid;
            let boxes = chunks.filter_map(|chunk| {
                let corner = Transform3D::new(grid.basis, chunk_origin(grid, chunk));
                Some((
                    chunk,
                    lines.clone()?,
                    corner.translated_local(edge / 2.0).scaled_local(edge),
                ))
            });
            outlines.show(self.meshes.placing.scenario, boxes);
        }
        if of_colliders {
            let outlines = self.collider_outlines.get_or_insert_with(|| Outlines::new(Color::CYAN));
            outlines.show(self.meshes.placing.scenario, self.colliders.lines());
        }
    }
}

impl Stage for GodotStage {
    fn set_mesh(&mut self, chunk: ChunkPos, mesh: &Mesh) {
        self.meshes.set(MeshId::Chunk(chunk), mesh);
    }

    fn remove_mesh(&mut self, chunk: ChunkPos) {
        self.meshes.set(MeshId::Chunk(chunk), &Mesh::default());
    }

    fn set_collider(&mut self, chunk: ChunkPos, triangles: &[Vec3]) {
        self.colliders.set(chunk, triangles);
    }

    fn remove_collider(&mut self, chunk: ChunkPos) {
        self.colliders.remove(chunk);
    }

    fn ground_changed(&mut self, chunk: ChunkPos) {
        self.colliders.disturb(chunk);
    }

    fn show_mesh(&mut self, chunk: ChunkPos, showing: Showing) {
        self.meshes.show(chunk, showing);
    }

    fn set_tile(&mut self, tile: Tile, faces: &Surface) {
        let placing = self.meshes.horizon_placing();
        let Meshes { horizon, materials, .. } = &mut self.meshes;
        horizon.set(Place::Tile(tile), faces, placing, materials);
    }

    fn show_tile(&mut self, tile: Tile, mask: &[u8]) {
        let placing = self.meshes.horizon_placing();
        let Meshes { horizon, materials, .. } = &mut self.meshes;
        horizon.show(tile, mask, placing, materials);
    }

    fn remove_tile(&mut self, tile: Tile) {
        self.meshes.horizon.remove(Place::Tile(tile));
    }

    fn set_seam(&mut self, origin: IVec2, faces: &Surface) {
        let placing = self.meshes.horizon_placing();
        let Meshes { horizon, materials, .. } = &mut self.meshes;
        horizon.set(Place::Seam(origin), faces, placing, materials);
    }

    fn set_caps(&mut self, corner: IVec2, sheet: Option<&Sheet>) {
        let Meshes { caps, placing, materials, .. } = &mut self.meshes;
        match sheet {
            Some(sheet) => caps.set(corner, sheet, *placing, materials),
            None => caps.remove(corner),
        }
    }

    fn batches(&mut self) -> Option<&mut dyn BatchStage> {
        Some(&mut self.meshes)
    }

    fn falls(&mut self) -> Option<&mut dyn FallStage> {
        Some(&mut self.meshes)
    }

    fn clear(&mut self) {
        self.meshes.clear();
        self.colliders.clear();
        (self.chunk_outlines, self.collider_outlines) = (None, None);
    }
}

/// The chunk's lowest corner in global space.
fn chunk_origin(grid: Transform3D, chunk: ChunkPos) -> Vector3 {
    from_dvec(to_affine(grid).transform_point3(chunk.area().min.as_dvec3()))
}

pub fn to_vector(point: Vec3) -> Vector3 {
    Vector3::new(point.x, point.y, point.z)
}

/// A packed array made in place, without a vector in between.
fn packed<T: godot::meta::PackedElement>(
    values: impl ExactSizeIterator<Item = T>,
) -> PackedArray<T> {
    let mut array = PackedArray::new();
    array.resize(values.len());
    for (slot, value) in array.as_mut_slice().iter_mut().zip(values) {
        *slot = value;
    }
    array
}
