//! The result of a ray.

use godot::prelude::*;
use voxel_core::Hit;
use voxel_core::backend::{HostedWorld, adjacent_cell};
use voxel_core::glam::{IVec3, Vec3};

use crate::convert::from_ivec;

/// Where a ray met a block, as `VoxelWorld.raycast` returns it.
///
/// ```gdscript
/// var hit := world.raycast(camera.global_position, -camera.global_basis.z, 6.0)
/// if hit and not hit.inside:
///     world.place_block(hit, world.get_block_id(&"log"), -camera.global_basis.z)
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
    #[var]
    pub normal: Vector3i,
    /// The cell in front of that face, where a new block would go. The same as `cell` if `inside`.
    /// To build over a plant, set it to `cell`, and `normal` to up, before `VoxelWorld.place_block`.
    #[var]
    pub adjacent_cell: Vector3i,
    /// The point that was hit, in global space.
    #[var(no_set)]
    position: Vector3,
    /// How far that point is from the ray's origin, in global space.
    #[var(no_set)]
    distance: f64,
    /// Whether the ray began in the block.
    #[var(no_set)]
    inside: bool,
    /// The block's boxes as rays meet them, for an outline. They count in cells from the lowest corner of `cell`.
    #[var(get, no_set)]
    boxes: PhantomVar<Array<Aabb>>,
    /// Those, unless it fills its cell.
    corners: Option<Vec<[Vec3; 2]>>,
    /// Whether the point lies in the upper half of a cell.
    pub is_high: bool,
}

#[godot_api]
impl VoxelHit {
    #[func]
    fn get_boxes(&self) -> Array<Aabb> {
        let corners = self.corners.as_deref().unwrap_or(&[[Vec3::ZERO, Vec3::ONE]]).iter();
        let vector = |corner: Vec3| Vector3::from_array(corner.to_array());
        corners.map(|&[low, high]| Aabb::new(vector(low), vector(high - low))).collect()
    }
}

impl VoxelHit {
    /// `position` is in global space, and `height` is its y in cells.
    #[inline]
    pub fn new(world: &mut HostedWorld, hit: Hit, position: Vector3, height: f64) -> Self {
        Self {
            cell: from_ivec(hit.cell.0),
            block: world.registry().type_id(hit.block).into(),
            normal: from_ivec(hit.normal),
            adjacent_cell: from_ivec(adjacent_cell(&hit, height).0),
            position,
            distance: hit.distance,
            inside: hit.normal == IVec3::ZERO,
            boxes: PhantomVar::default(),
            corners: world.outline(&hit),
            is_high: (height - f64::from(hit.cell.0.y)).fract() > 0.5,
        }
    }
}
