//! Loads one view of the default landscape on one thread and on two, and prints: RESULT {json}.

mod support;

use std::time::Instant;

use support::{Nowhere, landscape};
use voxel_core::Observer;
use voxel_core::glam::DVec3;

/// The thread that loads a first view works on it too.
fn seconds_to_load(threads: usize) -> f64 {
    let mut world = landscape(256, threads - 1);
    let start = Instant::now();
    world.set_observers(&[Observer::new(DVec3::ZERO, DVec3::ZERO)]);
    while world.load_progress() < 1.0 {
        world.update(&mut Nowhere);
    }
    start.elapsed().as_secs_f64()
}

fn main() {
    // The first load pays for memory that the others reuse, and then each goes first as often.
    seconds_to_load(2);
    let [first, second, third, fourth] = [1, 2, 2, 1].map(seconds_to_load);
    let [one, two] = [first + fourth, second + third].map(|both| both / 2.0);
    println!(
        "RESULT {}",
        serde_json::json!({"one_thread_s": one, "two_threads_s": two, "two_over_one": two / one})
    );
}
