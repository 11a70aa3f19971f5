//! Puts the core's meshes and colliders into Godot's servers.
//!
//! Chunks are not nodes: thousands of them would cost time to add, and clutter the scene tree.

mod colliders;
mod meshes;

use godot::classes::World3D;
use godot::prelude::*;
use voxel_core::glam::Vec3;
use voxel_core::{ChunkPos, Mesh, Stage};

pub use colliders::{BodySettings, Colliders};
pub use meshes::Meshes;

use crate::convert::{from_dvec, to_affine};

pub struct GodotStage {
    pub meshes: Meshes,
    pub colliders: Colliders,
}

impl GodotStage {
    pub fn new(owner: InstanceId) -> Self {
        Self { meshes: Meshes::new(), colliders: Colliders::new(owner) }
    }

    /// Sets the transform from cells to global space, and the world that new chunks go into.
    pub fn place(&mut self, world: Option<&Gd<World3D>>, grid: Transform3D) {
        self.meshes.scenario = world.map_or(Rid::Invalid, |world| world.get_scenario());
        self.colliders.space = world.map_or(Rid::Invalid, |world| world.get_space());
        self.meshes.place(grid);
        self.colliders.place(grid);
    }
}

impl Stage for GodotStage {
    fn set_mesh(&mut self, chunk: ChunkPos, mesh: &Mesh) {
        self.meshes.set(chunk, mesh);
    }

    fn remove_mesh(&mut self, chunk: ChunkPos) {
        self.meshes.remove(chunk);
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

    fn clear(&mut self) {
        self.meshes.clear();
        self.colliders.clear();
    }
}

/// The chunk's lowest corner in global space.
fn chunk_origin(grid: Transform3D, chunk: ChunkPos) -> Vector3 {
    from_dvec(to_affine(grid).transform_point3(chunk.area().min.as_dvec3()))
}

fn to_vector(point: Vec3) -> Vector3 {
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
