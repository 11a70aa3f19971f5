//! The node that marks where to stream.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use voxel_core::Error;
use voxel_core::limits::MAX_DISTANCE;

/// Worlds find their observers through this group.
pub const GROUP: &str = "_voxel_observers";

/// An observer's distances, which worlds read in every frame without binding it. -1 is the world's.
pub struct Distances {
    view: AtomicI32,
    collision: AtomicI32,
}

impl Distances {
    /// The view distance and the collision distance, where it has its own.
    pub fn get(&self) -> [Option<i32>; 2] {
        [&self.view, &self.collision]
            .map(|distance| Some(distance.load(Relaxed)).filter(|&own| own >= 0))
    }
}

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
    /// The horizontal radius within which chunks are drawn around it. At -1 it is the world's. At 0
    /// nothing is drawn for it, and light and readiness follow its `collision_distance`.
    #[export(range = (-1.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    view_distance: PhantomVar<i64>,
    /// The horizontal radius within which chunks are solid around it. At -1 it is the world's.
    #[export(range = (-1.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    collision_distance: PhantomVar<i64>,

    #[init(val = Arc::new(Distances { view: AtomicI32::new(-1), collision: AtomicI32::new(-1) }))]
    pub distances: Arc<Distances>,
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

#[godot_api]
impl VoxelObserver {
    #[func]
    fn get_view_distance(&self) -> i64 {
        self.distances.view.load(Relaxed).into()
    }

    #[func]
    fn set_view_distance(&mut self, value: i64) {
        set(&self.distances.view, "view_distance", value);
    }

    #[func]
    fn get_collision_distance(&self) -> i64 {
        self.distances.collision.load(Relaxed).into()
    }

    #[func]
    fn set_collision_distance(&mut self, value: i64) {
        set(&self.distances.collision, "collision_distance", value);
    }
}

fn set(distance: &AtomicI32, name: &'static str, value: i64) {
    match Error::check_range(name, value, -1..=MAX_DISTANCE.into()) {
        Ok(value) => distance.store(value as i32, Relaxed),
        Err(error) => godot_error!("VoxelObserver: {error}"),
    }
}
