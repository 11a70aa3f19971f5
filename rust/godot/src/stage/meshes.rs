//! All that a world draws: a mesh for each chunk that has faces, and the horizon.

use godot::classes::ArrayMesh;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::{ChunkPos, Mesh, Showing};

use super::drawn::{Drawn, Placing};
use super::horizon::Horizon;
use crate::look::{Materials, Surroundings};

pub struct Meshes {
    pub materials: Materials,
    pub(super) horizon: Horizon,
    pub(super) placing: Placing,
    chunks: FxHashMap<ChunkPos, Drawn>,
}

impl Meshes {
    pub(super) fn new() -> Self {
        Self {
            materials: Materials::default(),
            horizon: Horizon::default(),
            placing: Placing {
                scenario: Rid::Invalid,
                grid: Transform3D::IDENTITY,
                is_visible: true,
            },
            chunks: FxHashMap::default(),
        }
    }

    pub fn get(&self, chunk: ChunkPos) -> Option<Gd<ArrayMesh>> {
        self.chunks.get(&chunk)?.mesh.clone()
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.place(Placing { is_visible, ..self.placing });
    }

    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        let copies = self.horizon.masked_materials(self.materials.generation());
        self.materials.set_surroundings(surroundings, copies);
    }

    pub(super) fn places(&self) -> impl Iterator<Item = (ChunkPos, Transform3D)> {
        self.chunks.iter().map(|(&chunk, drawn)| (chunk, drawn.transform(self.placing.grid)))
    }

    pub(super) fn place(&mut self, placing: Placing) {
        if std::mem::replace(&mut self.placing, placing) != placing {
            self.chunks
                .values_mut()
                .chain(self.horizon.drawn())
                .for_each(|drawn| drawn.place(placing));
        }
    }

    pub(super) fn set(&mut self, chunk: ChunkPos, faces: &Mesh) {
        self.materials.prepare();
        let drawn =
            self.chunks.entry(chunk).or_insert_with(|| Drawn::new(chunk.area().min, self.placing));
        drawn.set_faces(
            faces.surfaces().iter().map(|surface| (surface, self.materials.get(surface.material))),
        );
    }

    pub(super) fn show(&mut self, chunk: ChunkPos, showing: Showing) {
        if let Some(drawn) = self.chunks.get_mut(&chunk) {
            drawn.hide(showing == Showing::Nothing, self.placing);
            drawn.leave_out_caves(showing == Showing::Outside);
        }
    }

    pub(super) fn remove(&mut self, chunk: ChunkPos) {
        self.chunks.remove(&chunk);
    }

    pub(super) fn clear(&mut self) {
        self.chunks.clear();
        self.horizon.clear();
    }
}
