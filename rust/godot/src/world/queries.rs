//! Rays, and conversions between positions, cells and chunks.

use godot::prelude::*;
use voxel_core::Error;
use voxel_core::glam::DAffine3;

use super::VoxelWorld;
use crate::convert::{from_area, from_dvec, from_ivec, to_affine, to_cell, to_chunk, to_dvec};
use crate::hit::VoxelHit;

#[godot_api(secondary)]
impl VoxelWorld {
    /// The first block along a ray in global space, or null. Only blocks whose `ray_layers` share
    /// a bit with `mask` are hit; water is on layer 2. The ray may be up to 16,384 blocks long.
    #[func]
    fn raycast(
        &mut self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f64,
        #[opt(default = 1)] mask: i64,
    ) -> Option<Gd<VoxelHit>> {
        let (start, to_cells) = (to_dvec(origin), self.global_to_cells());
        let hit = match to_dvec(direction).try_normalize() {
            None => Err(Error::invalid("the ray's direction", direction, "finite and not zero")),
            Some(_) if !start.is_finite() => {
                Err(Error::invalid("the ray's origin", origin, "finite"))
            }
            Some(_) if !to_cells.is_finite() => {
                Err(Error::invalid("the node's scale", self.base().get_scale(), "other than zero"))
            }
            Some(unit) => {
                let (from, along) =
                    (to_cells.transform_point3(start), to_cells.transform_vector3(unit));
                let hit = self.world().raycast(from, along, max_distance, mask as u32);
                hit.map(|hit| {
                    hit.map(|hit| VoxelHit::create(hit, from_dvec(start + unit * hit.distance)))
                })
            }
        };
        self.ok(hit).flatten()
    }

    /// The cell that holds `position`, which is in the node's space.
    #[func]
    fn local_to_map(&self, position: Vector3) -> Vector3i {
        from_ivec((to_dvec(position) / self.cell_size).floor().as_ivec3())
    }

    /// The centre of `cell`, in the node's space.
    #[func]
    fn map_to_local(&self, cell: Vector3i) -> Vector3 {
        from_dvec((to_cell(cell).0.as_dvec3() + 0.5) * self.cell_size)
    }

    /// The chunk that holds `cell`. A chunk is 16 cells along each edge.
    #[func]
    fn cell_to_chunk(&self, cell: Vector3i) -> Vector3i {
        from_ivec(to_cell(cell).chunk().0)
    }

    /// The cells of `chunk`.
    #[func]
    fn get_chunk_area(&self, chunk: Vector3i) -> Aabb {
        from_area(to_chunk(chunk).area())
    }
}

impl VoxelWorld {
    /// From cells to global space.
    pub(super) fn grid(&self) -> Transform3D {
        let base = self.base();
        let transform =
            if base.is_inside_tree() { base.get_global_transform() } else { base.get_transform() };
        transform.scaled_local(Vector3::splat(self.cell_size as f32))
    }

    pub(super) fn global_to_cells(&self) -> DAffine3 {
        to_affine(self.grid()).inverse()
    }
}
