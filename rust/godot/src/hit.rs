//! The result of a ray.

use godot::prelude::*;
use voxel_core::backend::{Aim, adjacent_cell};
use voxel_core::glam::{DVec3, IVec3, Vec3};
use voxel_core::{Error, Hit, Registry, Result};

use crate::convert::{from_dvec, from_ivec, to_affine, to_cell, to_dvec};
use crate::table::Table;

/// Where a ray met a block, as `VoxelWorld.raycast` and `VoxelObject.raycast` return it.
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
    normal: Vector3i,
    /// The cell in front of that face, where a new block would go. The same as `cell` if `inside`.
    /// To build over a plant, set it to `cell`, and `normal` to up, before `VoxelWorld.place_block`.
    #[var]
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
    /// The block's boxes as rays meet them, for an outline. They count in cells from the lowest corner of `cell`.
    #[var(get, no_set)]
    boxes: PhantomVar<Array<Aabb>>,
    /// Those, unless it fills its cell.
    corners: Option<Vec<[Vec3; 2]>>,
    /// Whether the point lies in the upper half of a cell.
    is_high: bool,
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

/// A ray that is given in global space.
pub struct Ray {
    start: DVec3,
    unit: DVec3,
    /// Its origin and its direction, which is one global unit long.
    pub in_cells: [DVec3; 2],
}

impl Ray {
    /// `grid` leads from cells to global space.
    #[inline]
    pub fn new(origin: Vector3, direction: Vector3, grid: Transform3D) -> Result<Self> {
        let (start, to_cells) = (to_dvec(origin), to_affine(grid).inverse());
        let unit = to_dvec(direction).try_normalize().ok_or_else(|| {
            Error::invalid("the ray's direction", direction, "finite and not zero")
        })?;
        if !start.is_finite() {
            return Err(Error::invalid("the ray's origin", origin, "finite"));
        }
        if !to_cells.is_finite() {
            return Err(Error::invalid(
                "the node's scale",
                grid.basis.get_scale(),
                "other than zero",
            ));
        }
        Ok(Self {
            start,
            unit,
            in_cells: [to_cells.transform_point3(start), to_cells.transform_vector3(unit)],
        })
    }
}

impl VoxelHit {
    /// `corners` are those of the block's boxes, unless it fills its cell.
    #[inline]
    pub fn new(registry: &Registry, hit: Hit, corners: Option<Vec<[Vec3; 2]>>, ray: &Ray) -> Self {
        let height = ray.in_cells[0].y + ray.in_cells[1].y * hit.distance;
        Self {
            cell: from_ivec(hit.cell.0),
            block: registry.type_id(hit.block).into(),
            normal: from_ivec(hit.normal),
            adjacent_cell: from_ivec(adjacent_cell(&hit, height).0),
            position: from_dvec(ray.start + ray.unit * hit.distance),
            distance: hit.distance,
            inside: hit.normal == IVec3::ZERO,
            boxes: PhantomVar::default(),
            corners,
            is_high: (height - f64::from(hit.cell.0.y)).fract() > 0.5,
        }
    }

    /// With its cells counted from elsewhere.
    pub fn moved(self, offset: IVec3) -> Self {
        Self {
            cell: self.cell + from_ivec(offset),
            adjacent_cell: self.adjacent_cell + from_ivec(offset),
            ..self
        }
    }

    /// Where a block goes that is placed against the hit, and how. `look` is in global space, and `grid` leads there.
    pub fn aim(
        hit: Option<&Gd<Self>>,
        (look, grid): (Vector3, Transform3D),
        properties: &Table,
    ) -> Result<(Vector3i, Aim)> {
        let hit = hit.ok_or_else(|| Error::invalid("the hit", "null", "a VoxelHit"))?.bind();
        if hit.normal == Vector3i::ZERO {
            return Err(Error::invalid("the hit", "inside a block", "on a face to place against"));
        }
        if !look.is_finite() {
            return Err(Error::invalid("look_direction", look, "finite"));
        }
        let aim = Aim {
            normal: to_cell(hit.normal).0,
            look: to_affine(grid).inverse().transform_vector3(to_dvec(look)).as_vec3(),
            is_high: hit.is_high,
            keeps_pose: properties.contains_key("pose"),
        };
        Ok((hit.adjacent_cell, aim))
    }
}
