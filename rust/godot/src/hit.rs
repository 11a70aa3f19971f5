//! The result of a ray.

use godot::prelude::*;
use voxel_core::Hit;
use voxel_core::glam::IVec3;

use crate::convert::from_ivec;

/// Where a ray met a block, as `VoxelWorld.raycast` returns it.
///
/// ```gdscript
/// var hit := world.raycast(camera.global_position, -camera.global_basis.z, 6.0)
/// if hit and not hit.inside:
///     world.set_block(hit.adjacent_cell, world.get_block_id(&"planks"))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct VoxelHit {
    /// The cell of the block.
    #[var(no_set)]
    cell: Vector3i,
    /// The id of the block.
    #[var(no_set)]
    block: i64,
    /// The normal of the face that was hit, along the grid's axes. Zero if `inside`.
    #[var(no_set)]
    normal: Vector3i,
    /// The cell in front of that face, where a new block would go. The same as `cell` if `inside`.
    #[var(no_set)]
    adjacent_cell: Vector3i,
    /// The point that was hit, in global space.
    #[var(no_set)]
    position: Vector3,
    /// How far that point is from the ray's origin, in global space.
    #[var(no_set)]
    distance: f64,
    /// Whether the ray began in the block.
    #[var(no_set)]
    inside: bool,
}

impl VoxelHit {
    pub fn create(hit: Hit, position: Vector3) -> Gd<Self> {
        Gd::from_object(Self {
            cell: from_ivec(hit.cell.0),
            block: hit.block.id().into(),
            normal: from_ivec(hit.normal),
            adjacent_cell: from_ivec(hit.cell.0 + hit.normal),
            position,
            distance: hit.distance,
            inside: hit.normal == IVec3::ZERO,
        })
    }
}
