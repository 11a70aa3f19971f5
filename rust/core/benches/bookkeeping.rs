//! Times the frames of a walk within a loaded view, at two distances, and prints: RESULT {json}.

mod support;

use std::time::Instant;

use support::{Nowhere, landscape};
use voxel_core::glam::DVec3;
use voxel_core::{Observer, World};

/// A lap at five blocks a second, which crosses into the next chunk and back.
const LAP_FRAMES: i32 = 360;

fn run_frame(world: &mut World, frame: i32) {
    let position =
        DVec3::new(f64::from((frame % LAP_FRAMES - LAP_FRAMES / 2).abs()) / 12.0 + 8.0, 30.0, 8.0);
    world.set_observers(&[Observer::new(position, DVec3::X)]);
    world.set_eyes(&[position]);
    world.update(&mut Nowhere);
}

/// The first laps load all that the walk needs, so the later ones do nothing but keep the books.
fn microseconds_per_frame(view_distance: i32) -> f64 {
    let mut world = landscape(view_distance, 1);
    for frame in 0..2 * LAP_FRAMES {
        run_frame(&mut world, frame);
        while world.stats().jobs_pending > 0 {
            run_frame(&mut world, frame);
        }
    }
    let (start, frames) = (Instant::now(), 2000 * LAP_FRAMES);
    (0..frames).for_each(|frame| run_frame(&mut world, frame));
    start.elapsed().as_secs_f64() * 1e6 / f64::from(frames)
}

fn main() {
    let [near, far] = [256, 1024].map(microseconds_per_frame);
    println!(
        "RESULT {}",
        serde_json::json!({"frame_at_256_us": near, "frame_at_1024": far / near})
    );
}
