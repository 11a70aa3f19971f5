//! The part of the recording stage that takes batches, and what it all comes to when drawn.

use std::hash::BuildHasher;

use glam::{IVec3, Vec3};
use rustc_hash::FxBuildHasher;

use super::Recorder;
use crate::base::hash::mix;
use crate::mesh::{Mesh, Surface};
use crate::view::{BatchPos, BatchStage, MeshId, Showing, Tier};

/// A triangle as it is drawn: its material, and each corner's place in 64ths of a cell, its bits and its extra.
pub type Triangle = (usize, [([i32; 3], u32, [i32; 2]); 3]);

impl BatchStage for Recorder {
    fn set_batch(&mut self, at: BatchPos, tier: Tier, mesh: &Mesh) {
        let batches = self.batches.as_mut().unwrap();
        if mesh.is_empty() {
            batches.remove(&(at, tier)).unwrap();
        } else {
            batches.insert((at, tier), mesh.clone());
        }
    }

    fn set_indices(&mut self, mesh: MeshId, surface: usize, first: usize, indices: &[u32]) {
        let mesh = match mesh {
            MeshId::Chunk(at) => self.meshes.get_mut(&at),
            MeshId::Batch(at, tier) => self.batches.as_mut().unwrap().get_mut(&(at, tier)),
        };
        mesh.unwrap().surfaces_mut()[surface].indices[first..][..indices.len()]
            .copy_from_slice(indices);
    }

    fn set_rank(&mut self, _mesh: MeshId, _surface: usize, _rank: u8) {}
}

impl Recorder {
    /// Each surface that is drawn, with the cell that it counts from and the indices in use.
    pub fn drawn_surfaces(&self) -> impl Iterator<Item = (&Surface, IVec3, &[u32])> {
        let chunks = self.meshes.iter().map(|(at, mesh)| {
            (mesh, at.area().min, self.showing.get(at).copied().unwrap_or_default())
        });
        let batches = self.batches.iter().flatten();
        let all = chunks.chain(batches.map(|((at, _), mesh)| (mesh, at.origin(), Showing::Whole)));
        all.filter(|mesh| mesh.2 != Showing::Nothing).flat_map(|(mesh, origin, showing)| {
            mesh.surfaces().iter().map(move |surface| {
                let outer = surface.outer_indices.as_ref().filter(|_| showing == Showing::Outside);
                (surface, origin, &outer.unwrap_or(&surface.indices)[..])
            })
        })
    }

    /// Sorted.
    pub fn drawn_triangles(&self) -> Vec<Triangle> {
        let mut all: Vec<_> = self.triangles().collect();
        all.sort_unstable();
        all
    }

    /// It changes with any triangle that is drawn, but not with their order.
    pub fn fingerprint(&self) -> u64 {
        self.triangles().map(|own| mix(FxBuildHasher.hash_one(own))).fold(0, u64::wrapping_add)
    }

    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.drawn_surfaces().flat_map(|(surface, origin, indices)| {
            let triangles = indices.as_chunks::<3>().0.iter().filter(|&&corners| corners != [0; 3]);
            triangles.map(move |corners| {
                let corners = corners.map(|index| {
                    let vertex = surface.vertices[index as usize];
                    let place: Vec3 = (vertex.position + origin.as_vec3()) * 64.0;
                    let extra = surface.extras.get(index as usize).copied().unwrap_or_default();
                    (place.as_ivec3().to_array(), vertex.packed, [extra.light, extra.tint])
                });
                (surface.material.number(), corners)
            })
        })
    }
}
