//! The results of moving a box and of finding a path.

use godot::prelude::*;

/// How a box's move ended, as `VoxelWorld.move_box` returns it.
///
/// ```gdscript
/// var box := AABB(global_position - Vector3(0.3, 0, 0.3), Vector3(0.6, 1.8, 0.6))
/// var moved := world.move_box(box, velocity * get_physics_process_delta_time(), 1.0)
/// global_position += moved.travel
/// if moved.is_on_floor:
///     velocity.y = 0.0
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct VoxelMotion {
    /// How far the box went, in global space.
    #[var(no_set)]
    pub travel: Vector3,
    /// Whether it ended standing on a block.
    #[var(no_set)]
    pub is_on_floor: bool,
    /// Whether a block stopped it sideways.
    #[var(no_set)]
    pub is_on_wall: bool,
    /// Whether a block stopped it going up.
    #[var(no_set)]
    pub is_on_ceiling: bool,
    /// How much of its height ended in a liquid, from 0 to 1.
    #[var(no_set)]
    pub submersion: f64,
    /// Whether it ended in the cell of a `climbable` block, such as a ladder.
    #[var(no_set)]
    pub can_climb: bool,
}

/// A way for a walker, as `VoxelWorld.find_path` returns it.
///
/// ```gdscript
/// var path := world.find_path(global_position, world.find_spawn() + Vector3(9, 0, 0))
/// if path.points.size() > 1:
///     velocity = global_position.direction_to(path.points[1]) * 2.0
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct VoxelPath {
    /// Where the feet go, in global space: the middle of each cell on the way, beginning with the
    /// start's. It is empty if there is no ground within four blocks under the start.
    #[var(no_set)]
    pub points: PackedVector3Array,
    /// Whether it ends at the goal. If not, it ends as near to it as the search came.
    #[var(no_set)]
    pub is_complete: bool,
}
