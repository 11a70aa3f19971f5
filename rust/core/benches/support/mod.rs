//! The default landscape, on a stage that shows nothing.

use std::sync::Arc;
use std::time::Duration;

use voxel_core::glam::Vec3;
use voxel_core::{BlockType, ChunkPos, Content, Landscape, Mesh, Registry, Source, Stage, World};

pub struct Nowhere;

impl Stage for Nowhere {
    fn set_mesh(&mut self, _: ChunkPos, _: &Mesh) {}
    fn remove_mesh(&mut self, _: ChunkPos) {}
    fn set_collider(&mut self, _: ChunkPos, _: &[Vec3]) {}
    fn remove_collider(&mut self, _: ChunkPos) {}
    fn ground_changed(&mut self, _: ChunkPos) {}
    fn clear(&mut self) {}
}

pub fn landscape(view_distance: i32, workers: usize) -> World {
    let types = Landscape::default().block_names().into_iter().skip(1).map(BlockType::new);
    let content = Content::new(Registry::new(types).unwrap(), Arc::new(Landscape::default()));
    let mut world = World::new(content, workers).unwrap();
    let mut settings = world.settings();
    (settings.view_distance, settings.loading_budget) = (view_distance, Duration::from_millis(100));
    world.set_settings(settings).unwrap();
    world
}
