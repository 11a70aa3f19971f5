//! The node that marks where to stream.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use voxel_core::Error;
use voxel_core::limits::MAX_DISTANCE;

/// Worlds find their observers through this group.
pub const GROUP: &str = "_voxel_observers";

/// An observer's properties, which worlds read in every frame without binding it.
pub struct Outlook {
    /// The distances. -1 is the world's.
    view: AtomicI32,
    collision: AtomicI32,
    peer: AtomicI32,
}

impl Outlook {
    pub fn peer(&self) -> i32 {
        self.peer.load(Relaxed)
    }

    /// The view distance and the collision distance, where it has its own.
    pub fn distances(&self) -> [Option<i32>; 2] {
        [&self.view, &self.collision]
            .map(|distance| Some(distance.load(Relaxed)).filter(|&own| own >= 0))
    }
}

/// A point around which every `VoxelWorld` in the same 3D world is streamed.
///
/// There can be any number. With none of this game's own, the current camera serves. The chunks toward an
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
    /// The player that it belongs to, in a world with a `VoxelReplicator`. The server sends that peer the ground
    /// within the greater of the two distances, and draws none of it. Other clients ignore it. At 0 it belongs
    /// to whichever game it is in.
    #[export]
    #[var(get, set)]
    peer_id: PhantomVar<i64>,

    #[init(val = Arc::new(Outlook { view: (-1).into(), collision: (-1).into(), peer: 0.into() }))]
    pub outlook: Arc<Outlook>,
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
        self.outlook.view.load(Relaxed).into()
    }

    #[func]
    fn set_view_distance(&mut self, value: i64) {
        set(&self.outlook.view, "view_distance", value, -1..=MAX_DISTANCE);
    }

    #[func]
    fn get_collision_distance(&self) -> i64 {
        self.outlook.collision.load(Relaxed).into()
    }

    #[func]
    fn set_collision_distance(&mut self, value: i64) {
        set(&self.outlook.collision, "collision_distance", value, -1..=MAX_DISTANCE);
    }

    #[func]
    fn get_peer_id(&self) -> i64 {
        self.outlook.peer().into()
    }

    #[func]
    fn set_peer_id(&mut self, value: i64) {
        set(&self.outlook.peer, "peer_id", value, 0..=i32::MAX);
    }
}

fn set(field: &AtomicI32, name: &'static str, value: i64, range: RangeInclusive<i32>) {
    match Error::check_range(name, value, i64::from(*range.start())..=i64::from(*range.end())) {
        Ok(value) => field.store(value as i32, Relaxed),
        Err(error) => godot_error!("VoxelObserver: {error}"),
    }
}
