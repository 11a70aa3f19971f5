//! Visits a few objects in each frame, for their light and for changes that no signal tells of. A turn of its
//! own for each would cost more than all else that a moving object does.

use std::collections::VecDeque;

use godot::prelude::*;
use parking_lot::Mutex;

use super::VoxelObject;
use super::wardrobe::Wardrobe;

const VISITS_PER_FRAME: usize = 32;

/// Those that are in the tree, or were at their last visit. The next comes first.
static WAITING: Mutex<VecDeque<InstanceId>> = Mutex::new(VecDeque::new());
static CONNECTION: Mutex<Option<Connection>> = Mutex::new(None);

struct Connection(Signal, Callable);

// SAFETY: only the main thread has nodes enter the tree, or ends the main loop.
unsafe impl Send for Connection {}

/// It is visited until [`VoxelObject::visit`] says otherwise.
pub fn enlist(object: InstanceId, tree: &Gd<SceneTree>) {
    WAITING.lock().push_back(object);
    CONNECTION.lock().get_or_insert_with(|| {
        // Bound for the reason that `Watcher` gives.
        let on_frame = Callable::from_sync_fn("visit_objects", |_| visit_some()).bind(vslice![0]);
        let signal = Signal::from_object_signal(tree, "process_frame");
        signal.connect(&on_frame);
        Connection(signal, on_frame)
    });
}

/// Lets go of all that Godot would otherwise find leaked.
pub fn shut_down() {
    if let Some(Connection(signal, callable)) =
        CONNECTION.lock().take().filter(|own| own.0.is_connected(&own.1))
    {
        signal.disconnect(&callable);
    }
    Wardrobe::forget_all();
}

fn visit_some() {
    Wardrobe::follow_scenes();
    let count = WAITING.lock().len().min(VISITS_PER_FRAME);
    let due: Vec<_> = WAITING.lock().drain(..count).collect();
    let staying =
        due.into_iter().filter(|&id| Gd::try_from_instance_id(id).is_ok_and(VoxelObject::visit));
    let staying: Vec<_> = staying.collect();
    WAITING.lock().extend(staying);
}
