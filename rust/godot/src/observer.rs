//! The node that marks where to stream.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

/// Worlds find their observers through this group.
pub const GROUP: &str = "_voxel_observers";

/// A point around which every `VoxelWorld` in the same 3D world is streamed.
///
/// There can be any number. With none, the current camera serves. The chunks toward an
/// observer's -Z are built first.
///
/// ```gdscript
/// player.add_child(VoxelObserver.new())
/// ```
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct VoxelObserver {
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for VoxelObserver {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }
}
