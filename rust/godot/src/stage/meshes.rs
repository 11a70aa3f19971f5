//! All that a world draws: the near chunks' meshes, the batches of the others, and the horizon.

use godot::classes::ArrayMesh;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::backend::{BatchPos, BatchStage, MeshId, Tier};
use voxel_core::{ChunkPos, Mesh, Showing};

use super::drawn::{Placing, Rendering};
use super::horizon::Horizon;
use super::parted::Parted;
use super::surfaces::{Positions, array_mesh};
use crate::look::{Materials, Surroundings};

pub struct Meshes {
    pub materials: Materials,
    pub(super) horizon: Horizon,
    pub(super) placing: Placing,
    drawn: FxHashMap<MeshId, Parted>,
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
                rendering: Rendering::DEFAULT,
            },
            drawn: FxHashMap::default(),
        }
    }

    /// A chunk's own mesh, or if it is merged or in parts, the one mesh that it would have.
    pub fn get(&self, chunk: ChunkPos, faces: &Mesh) -> Gd<ArrayMesh> {
        let whole = self.drawn.get(&MeshId::Chunk(chunk)).filter(|drawn| drawn.parts.len() == 1);
        whole.and_then(|drawn| drawn.parts[0].mesh.clone()).unwrap_or_else(|| {
            let surfaces = Vec::from_iter(faces.surfaces());
            array_mesh(&surfaces, Positions::Floats, |own| self.materials.get(own.material))
        })
    }

    /// Those of the chunks and of the batches.
    pub fn all(&self) -> impl Iterator<Item = Gd<ArrayMesh>> {
        self.drawn.values().flat_map(|drawn| &drawn.parts).filter_map(|part| part.mesh.clone())
    }

    pub fn set_rendering(&mut self, rendering: Rendering) {
        self.place(Placing { rendering, ..self.placing });
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.place(Placing { is_visible, ..self.placing });
    }

    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        let copies = self.horizon.masked_materials(self.materials.generation());
        self.materials.set_surroundings(surroundings, copies);
    }

    pub(super) fn place(&mut self, placing: Placing) {
        if std::mem::replace(&mut self.placing, placing) != placing {
            self.drawn
                .values_mut()
                .flat_map(|drawn| &mut drawn.parts)
                .chain(self.horizon.drawn())
                .for_each(|drawn| drawn.place(placing));
        }
    }

    /// An empty mesh takes away the one that is there.
    pub(super) fn set(&mut self, id: MeshId, faces: &Mesh) {
        if faces.is_empty() {
            return drop(self.drawn.remove(&id));
        }
        self.materials.prepare();
        self.drawn.entry(id).or_default().set_faces(id, faces, self.placing, &self.materials);
    }

    pub(super) fn show(&mut self, chunk: ChunkPos, showing: Showing) {
        for drawn in
            self.drawn.get_mut(&MeshId::Chunk(chunk)).into_iter().flat_map(|own| &mut own.parts)
        {
            drawn.hide(showing == Showing::Nothing, self.placing);
            drawn.leave_out_caves(showing == Showing::Outside);
        }
    }

    pub(super) fn clear(&mut self) {
        self.drawn.clear();
        self.horizon.clear();
    }
}

impl BatchStage for Meshes {
    fn set_batch(&mut self, at: BatchPos, tier: Tier, mesh: &Mesh) {
        self.set(MeshId::Batch(at, tier), mesh);
    }

    fn set_indices(&mut self, mesh: MeshId, surface: usize, first: usize, indices: &[u32]) {
        if let Some((part, number)) = self.drawn.get_mut(&mesh).map(|own| own.part_with(surface)) {
            part.set_indices(number, first, indices);
        }
    }

    fn set_rank(&mut self, mesh: MeshId, surface: usize, rank: u8) {
        if let Some(drawn) = self.drawn.get_mut(&mesh) {
            drawn.part_with(surface).0.set_rank(rank, self.placing);
        }
    }
}
