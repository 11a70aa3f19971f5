//! Asking the physics server for something, when physics may have a thread of its own.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use godot::classes::{Engine, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;

const SETTING: &str = "physics/3d/run_on_separate_thread";
const TIME_TO_PARK: Duration = Duration::from_micros(200);

/// The server, for a call that returns something.
///
/// Godot's physics thread parks as a step begins. A question that comes at that very moment waits for
/// it for ever. Nothing tells when it has parked, so the first question of a step gives it time to.
pub fn server_to_ask() -> Gd<PhysicsServer3D> {
    static LAST_STEP: AtomicU64 = AtomicU64::new(u64::MAX);
    let engine = Engine::singleton();
    let step = engine.get_physics_frames();
    if engine.is_in_physics_frame()
        && LAST_STEP.swap(step, Ordering::Relaxed) != step
        && ProjectSettings::singleton().get_setting_with_override(SETTING).booleanize()
    {
        std::thread::sleep(TIME_TO_PARK);
    }
    PhysicsServer3D::singleton()
}

/// With physics on its own thread, Godot queues every change until after the step, and its queries
/// do not wait for them. Asking the server for anything has it make them first.
pub fn make_queued_changes(space: Rid) {
    if space.is_valid() {
        server_to_ask().space_is_active(space);
    }
}
