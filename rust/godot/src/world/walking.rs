//! Moving creatures through the grid, and finding their way.

use godot::prelude::*;
use voxel_core::glam::{DAffine3, DVec3};
use voxel_core::limits::MAX_PATH_CELLS;
use voxel_core::{Error, Result, Walker};

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{from_dvec, to_affine, to_dvec};
use crate::walking::{VoxelMotion, VoxelPath};

#[godot_api(secondary)]
impl VoxelWorld {
    /// Slides a box in global space along the blocks that have collision, streamed or not, and tells
    /// how far it got; or null. On the ground or in a liquid it climbs ledges of up to `step_height`.
    /// Blocks that it starts in do not hold it. It may be up to 32 blocks on a side and move up to
    /// 1,024. If the node is turned, the box turns with it about its centre.
    #[func(gd_self)]
    fn move_box(
        this: Gd<Self>,
        aabb: Aabb,
        motion: Vector3,
        #[opt(default = 0.0)] step_height: f64,
    ) -> Option<Gd<VoxelMotion>> {
        let handle = Handle::of(&this);
        let moved = handle.with_world(|world, host| {
            let (to_cells, per_unit) = cell_space(handle.grid(host))?;
            let size = to_dvec(aabb.size);
            let center = to_cells.transform_point3(to_dvec(aabb.position) + size / 2.0);
            let corners = [-0.5, 0.5].map(|side| center + size * per_unit * side);
            let motion = to_cells.transform_vector3(to_dvec(motion));
            let moved = world.move_box(corners, motion, step_height * per_unit.y)?;
            Ok(VoxelMotion {
                travel: from_dvec(to_cells.matrix3.inverse() * moved.travel),
                is_on_floor: moved.is_on_floor,
                is_on_wall: moved.is_on_wall,
                is_on_ceiling: moved.is_on_ceiling,
                submersion: moved.submersion,
                can_climb: moved.can_climb,
            })
        });
        handle.report_error(moved).map(Gd::from_object)
    }

    /// The way between two places for the feet, in global space; or null. The walker is narrower
    /// than a cell and `height` tall, climbs `step` and drops `drop` at most. Half a block of `step` takes slabs,
    /// and stairs from the front. It avoids liquids, and enters one that is over a block deep only if it
    /// `swims`. The search gives up after `max_cells` places, up to 1,048,576, with the best way so far.
    /// It takes ladders if it `climbs`, and minds each block's `walkable` and `walk_cost`.
    #[func(gd_self)]
    #[expect(clippy::too_many_arguments, reason = "scripts leave most of them out")]
    fn find_path(
        this: Gd<Self>,
        from: Vector3,
        to: Vector3,
        #[opt(default = 1.8)] height: f64,
        #[opt(default = 1.0)] step: f64,
        #[opt(default = 3.0)] drop: f64,
        #[opt(default = false)] swims: bool,
        #[opt(default = 2048)] max_cells: i64,
        #[opt(default = true)] climbs: bool,
    ) -> Option<Gd<VoxelPath>> {
        let handle = Handle::of(&this);
        let path = handle.with_world(|world, host| {
            let (to_cells, per_unit) = cell_space(handle.grid(host))?;
            let [height, step, drop] =
                [height, step, drop].map(|length| (length * per_unit.y) as f32);
            let mut walker = Walker::new(height, step, drop);
            (walker.swims, walker.climbs) = (swims, climbs);
            let max_cells =
                Error::check_range("max_cells", max_cells, 1..=MAX_PATH_CELLS as i64)? as usize;
            let ends = [from, to].map(|end| to_cells.transform_point3(to_dvec(end)));
            let path = world.find_path(ends, walker, max_cells)?;
            let to_global = to_cells.inverse();
            let points =
                path.points.iter().map(|&point| from_dvec(to_global.transform_point3(point)));
            Ok(VoxelPath { points: points.collect(), is_complete: path.is_complete })
        });
        handle.report_error(path).map(Gd::from_object)
    }
}

/// From global space to cells, and how many cells a unit is along each of the grid's axes.
fn cell_space(grid: Transform3D) -> Result<(DAffine3, DVec3)> {
    let to_cells = to_affine(grid).inverse();
    if !to_cells.is_finite() {
        return Err(Error::invalid("the node's scale", grid.basis.get_scale(), "other than zero"));
    }
    Ok((to_cells, to_dvec(grid.basis.get_scale()).abs().recip()))
}
