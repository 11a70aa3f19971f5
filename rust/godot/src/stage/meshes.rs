//! All that a world draws: the near chunks' meshes, the batches of the others, the horizon, the caps and the falls.

use godot::classes::ArrayMesh;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use voxel_core::backend::{BatchPos, BatchStage, FallStage, LooseBlock, MeshId, Tier, lone_block};
use voxel_core::{ChunkPos, ColumnPos, Mesh, Showing};

use super::caps::Caps;
use super::clipping::Clipped;
use super::drawn::{Placing, Rendering};
use super::falls::{Falls, Phase};
use super::horizon::Horizon;
use super::parted::Parted;
use super::surfaces::whole_mesh;
use crate::convert::{from_affine, to_affine};
use crate::look::{Materials, Surroundings};

pub struct Meshes {
    pub materials: Materials,
    pub(super) horizon: Horizon,
    pub(super) placing: Placing,
    pub(super) caps: Caps,
    falls: Falls,
    drawn: FxHashMap<MeshId, Parted>,
    /// The lowest y that is cut away.
    slice: Option<i32>,
    /// The surfaces that cannot slice themselves.
    clipped: FxHashMap<MeshId, Vec<Clipped>>,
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
            caps: Caps::default(),
            falls: Falls::default(),
            drawn: FxHashMap::default(),
            slice: None,
            clipped: FxHashMap::default(),
        }
    }

    /// A chunk's own mesh, or if it is merged or in parts, the one mesh that it would have.
    pub fn get(&self, chunk: ChunkPos, faces: &Mesh) -> Gd<ArrayMesh> {
        let whole = self.drawn.get(&MeshId::Chunk(chunk)).filter(|drawn| drawn.parts.len() == 1);
        whole.and_then(|drawn| drawn.parts[0].mesh.clone()).unwrap_or_else(|| self.whole(faces))
    }

    /// A new mesh with all these faces.
    pub fn whole(&self, faces: &Mesh) -> Gd<ArrayMesh> {
        whole_mesh(faces, &self.materials)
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
        let generation = self.materials.generation();
        let copies =
            self.horizon.masked_materials(generation).chain(self.caps.materials(generation));
        self.materials.set_surroundings(surroundings, copies);
    }

    pub fn set_slice(&mut self, slice: Option<i32>) {
        let old = std::mem::replace(&mut self.slice, slice);
        if old == slice {
            return;
        }
        self.give_slice_plane();
        if old.is_some() != slice.is_some() {
            // Now, and not in the middle of a drag, when the slice first meets the ground.
            self.materials.prepare_caps();
            self.place_horizon();
        }
        let heights = [old, slice].map(|slice| slice.unwrap_or(i32::MAX));
        for (id, surfaces) in &self.clipped {
            let changed = surfaces.iter().filter(|clipped| clipped.differs_between(heights));
            changed.for_each(|clipped| show_clipped(self.drawn.get_mut(id), clipped, heights[1]));
        }
    }

    /// The horizon has no inside to cap, so a slice hides it.
    pub(super) fn horizon_placing(&self) -> Placing {
        Placing { is_visible: self.placing.is_visible && self.slice.is_none(), ..self.placing }
    }

    pub(super) fn place(&mut self, placing: Placing) {
        if std::mem::replace(&mut self.placing, placing) != placing {
            let parts = self.drawn.values_mut().flat_map(|drawn| &mut drawn.parts);
            parts.chain(self.caps.drawn()).for_each(|drawn| drawn.place(placing));
            self.place_horizon();
            self.falls.place(placing);
            self.give_slice_plane();
            self.materials.set_world_to_cells(from_affine(to_affine(placing.grid).inverse()));
        }
    }

    /// An empty mesh takes away the one that is there.
    pub(super) fn set(&mut self, id: MeshId, faces: &Mesh) {
        self.clipped.remove(&id);
        if faces.is_empty() {
            return drop(self.drawn.remove(&id));
        }
        self.materials.prepare();
        self.drawn.entry(id).or_default().set_faces(id, faces, self.placing, &self.materials);

        let (base, slice) = (id.origin().y, self.slice.unwrap_or(i32::MAX));
        let surfaces = faces.surfaces().iter().enumerate();
        for (number, surface) in surfaces.filter(|(_, own)| !self.materials.is_ours(own.material)) {
            let clipped = Clipped::new(number, surface, base);
            if clipped.differs_between([slice, i32::MAX]) {
                show_clipped(self.drawn.get_mut(&id), &clipped, slice);
            }
            self.clipped.entry(id).or_default().push(clipped);
        }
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
        self.caps.clear();
        self.clipped.clear();
        self.falls = Falls::default();
    }

    fn set_loose(&mut self, key: (ColumnPos, Phase), blocks: &[LooseBlock]) {
        let Some(registry) = self.materials.registry().cloned() else { return };
        let below_slice =
            blocks.iter().filter(|own| self.slice.is_none_or(|slice| own.cell.y < slice));
        let (blocks, mut falls) =
            (Vec::from_iter(below_slice.copied()), std::mem::take(&mut self.falls));
        self.materials.prepare();
        falls.prepare(&blocks, self.materials.generation(), |block| {
            self.whole(&lone_block(&registry, block))
        });
        falls.set(key, &blocks, self.placing);
        self.falls = falls;
    }

    fn place_horizon(&mut self) {
        let placing = self.horizon_placing();
        self.horizon.drawn().for_each(|drawn| drawn.place(placing));
    }

    fn give_slice_plane(&mut self) {
        let heights = to_affine(self.placing.grid).inverse();
        let plane = self.slice.map(|slice| {
            heights.matrix3.row(1).extend(heights.translation.y - f64::from(slice)).as_vec4()
        });
        self.materials.set_slice_plane(Vector4::from_array(plane.unwrap_or_default().to_array()));
    }
}

fn show_clipped(drawn: Option<&mut Parted>, clipped: &Clipped, slice: i32) {
    if let Some((part, number)) = drawn.map(|own| own.part_with(clipped.surface)) {
        part.set_indices(number, 0, &clipped.indices_below(slice));
    }
}

impl BatchStage for Meshes {
    fn set_batch(&mut self, at: BatchPos, tier: Tier, mesh: &Mesh) {
        self.set(MeshId::Batch(at, tier), mesh);
    }

    fn set_indices(&mut self, mesh: MeshId, surface: usize, first: usize, indices: &[u32]) {
        let mut all_clipped = self.clipped.get_mut(&mesh).into_iter().flatten();
        if let Some(clipped) = all_clipped.find(|clipped| clipped.surface == surface) {
            clipped.set_indices(first, indices);
            if let Some(slice) = self.slice {
                return show_clipped(self.drawn.get_mut(&mesh), clipped, slice);
            }
        }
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

impl FallStage for Meshes {
    fn set_falling(&mut self, column: ColumnPos, blocks: &[LooseBlock]) {
        self.set_loose((column, Phase::Falling), blocks);
    }

    fn raise_falling(&mut self, column: ColumnPos, height: f32) {
        self.falls.raise(column, height, self.placing);
    }

    fn set_landed(&mut self, column: ColumnPos, blocks: &[LooseBlock]) {
        self.set_loose((column, Phase::Landed), blocks);
    }
}
