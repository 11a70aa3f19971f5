//! Loads one view of the default landscape on one thread and on two, and prints: RESULT {json}.

use std::sync::Arc;
use std::time::{Duration, Instant};

use voxel_core::glam::{DVec3, Vec3};
use voxel_core::{
    BlockType, ChunkPos, Content, Landscape, Mesh, Observer, Registry, Source, Stage, World,
};

struct Nowhere;

impl Stage for Nowhere {
    fn set_mesh(&mut self, _: ChunkPos, _: &Mesh) {}
    fn remove_mesh(&mut self, _: ChunkPos) {}
    fn set_collider(&mut self, _: ChunkPos, _: &[Vec3]) {}
    fn remove_collider(&mut self, _: ChunkPos) {}
    fn ground_changed(&mut self, _: ChunkPos) {}
    fn clear(&mut self) {}
}

/// The thread that loads a first view works on it too.
fn seconds_to_load(threads: usize) -> f64 {
    let types = Landscape::default().block_names().into_iter().skip(1).map(BlockType::new);
    let content = Content::new(Registry::new(types).unwrap(), Arc::new(Landscape::default()));
    let mut world = World::new(content, threads - 1).unwrap();
    let mut settings = world.settings();
    (settings.view_distance, settings.loading_budget) = (256, Duration::from_millis(100));
    world.set_settings(settings).unwrap();

    let start = Instant::now();
    world.set_observers(&[Observer::new(DVec3::ZERO, DVec3::ZERO)]);
    while world.load_progress() < 1.0 {
        world.update(&mut Nowhere);
    }
    start.elapsed().as_secs_f64()
}

fn main() {
    let [one, two] = [1, 2].map(seconds_to_load);
    println!(
        "RESULT {}",
        serde_json::json!({"one_thread_s": one, "two_threads_s": two, "two_over_one": two / one})
    );
}
