//! A world with a stage that remembers what it was given.

use std::time::Duration;

use glam::{DVec3, IVec2, Vec3};
use rustc_hash::FxHashMap;

use super::reference;
use crate::base::coords::{Cell, ChunkPos, ColumnPos};
use crate::blocks::block::Block;
use crate::mesh::{Mesh, Rules, Surface};
use crate::source::Tile;
use crate::stream::{Observer, Settings};
use crate::terrain::Edit;
use crate::view::{BatchPos, BatchStage, FallStage, LooseBlock, Sheet, Showing, Stage, Tier};
use crate::world::{Content, World};

#[derive(Default)]
pub struct Recorder {
    pub meshes: FxHashMap<ChunkPos, Mesh>,
    pub colliders: FxHashMap<ChunkPos, Vec<Vec3>>,
    /// Every mesh that was set or removed, in order.
    pub mesh_changes: Vec<ChunkPos>,
    pub disturbed: Vec<ChunkPos>,
    pub showing: FxHashMap<ChunkPos, Showing>,
    /// Each with its mask, once it is shown.
    pub tiles: FxHashMap<Tile, (Surface, Option<Vec<u8>>)>,
    pub tiles_set: usize,
    pub seams: FxHashMap<IVec2, Surface>,
    pub caps: FxHashMap<IVec2, Sheet>,
    /// The blocks that are falling, each column's with the height that they are drawn at; and those that have landed.
    pub falling: FxHashMap<ColumnPos, (Vec<LooseBlock>, f32)>,
    pub landed: FxHashMap<ColumnPos, Vec<LooseBlock>>,
    /// It takes batches only if this is present.
    pub batches: Option<FxHashMap<(BatchPos, Tier), Mesh>>,
}

impl Recorder {
    pub fn hidden(&self) -> Vec<ChunkPos> {
        self.showing
            .iter()
            .filter(|entry| *entry.1 == Showing::Nothing)
            .map(|entry| *entry.0)
            .collect()
    }

    pub fn is_drawn(&self, chunk: ChunkPos) -> bool {
        self.meshes.contains_key(&chunk) && self.showing.get(&chunk) != Some(&Showing::Nothing)
    }
}

impl Stage for Recorder {
    fn set_mesh(&mut self, chunk: ChunkPos, mesh: &Mesh) {
        assert!(!mesh.is_empty());
        self.meshes.insert(chunk, mesh.clone());
        self.mesh_changes.push(chunk);
    }

    fn remove_mesh(&mut self, chunk: ChunkPos) {
        self.meshes.remove(&chunk).unwrap();
        self.showing.remove(&chunk);
        self.mesh_changes.push(chunk);
    }

    fn set_collider(&mut self, chunk: ChunkPos, triangles: &[Vec3]) {
        assert!(!triangles.is_empty());
        self.colliders.insert(chunk, triangles.to_vec());
    }

    fn remove_collider(&mut self, chunk: ChunkPos) {
        self.colliders.remove(&chunk).unwrap();
    }

    fn ground_changed(&mut self, chunk: ChunkPos) {
        self.disturbed.push(chunk);
    }

    fn show_mesh(&mut self, chunk: ChunkPos, showing: Showing) {
        assert!(self.meshes.contains_key(&chunk));
        assert_ne!(self.showing.insert(chunk, showing).unwrap_or_default(), showing);
    }

    fn set_tile(&mut self, tile: Tile, faces: &Surface) {
        self.tiles.entry(tile).or_default().0 = faces.clone();
        self.tiles_set += 1;
    }

    fn show_tile(&mut self, tile: Tile, mask: &[u8]) {
        self.tiles.get_mut(&tile).unwrap().1 = Some(mask.into());
    }

    fn remove_tile(&mut self, tile: Tile) {
        self.tiles.remove(&tile).unwrap();
    }

    fn set_seam(&mut self, origin: IVec2, faces: &Surface) {
        self.seams.insert(origin, faces.clone());
        self.seams.retain(|_, faces| !faces.vertices.is_empty());
    }

    fn set_caps(&mut self, corner: IVec2, sheet: Option<&Sheet>) {
        match sheet {
            Some(sheet) => drop(self.caps.insert(corner, sheet.clone())),
            None => drop(self.caps.remove(&corner).unwrap()),
        }
    }

    fn batches(&mut self) -> Option<&mut dyn BatchStage> {
        if self.batches.is_some() { Some(self) } else { None }
    }

    fn falls(&mut self) -> Option<&mut dyn FallStage> {
        Some(self)
    }

    fn clear(&mut self) {
        (self.falling, self.landed) = Default::default();
        self.batches.iter_mut().for_each(FxHashMap::clear);
        (self.showing, self.tiles, self.seams, self.caps) = Default::default();
        self.meshes.clear();
        self.colliders.clear();
    }
}

impl FallStage for Recorder {
    fn set_falling(&mut self, column: ColumnPos, blocks: &[LooseBlock]) {
        self.falling.insert(column, (blocks.into(), 0.0));
        self.falling.retain(|_, own| !own.0.is_empty());
    }

    fn raise_falling(&mut self, column: ColumnPos, height: f32) {
        self.falling.entry(column).and_modify(|own| own.1 = height);
    }

    fn set_landed(&mut self, column: ColumnPos, blocks: &[LooseBlock]) {
        self.landed.insert(column, blocks.into());
        self.landed.retain(|_, own| !own.is_empty());
    }
}

pub struct Scene {
    pub world: World,
    pub stage: Recorder,
}

impl Scene {
    /// Has no threads and a budget that never runs out, so every run does the same.
    pub fn new(content: Content, view_distance: i32) -> Self {
        Self::with_threads(content, view_distance, 0)
    }

    pub fn with_threads(content: Content, view_distance: i32, threads: usize) -> Self {
        let mut scene =
            Self { world: World::new(content, threads).unwrap(), stage: Recorder::default() };
        scene.configure(|settings| {
            (settings.view_distance, settings.collision_distance) = (view_distance, view_distance)
        });
        scene.set_budget(Duration::from_secs(1));
        scene
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.world.settings();
        change(&mut settings);
        self.world.set_settings(settings).unwrap();
    }

    pub fn set_budget(&mut self, budget: Duration) {
        self.configure(|settings| {
            (settings.frame_budget, settings.loading_budget) = (budget, budget)
        });
    }

    pub fn stand_at(&mut self, x: f64, y: f64, z: f64) {
        self.world.set_observers(&[Observer::new(DVec3::new(x, y, z), DVec3::ZERO)]);
    }

    pub fn set(&mut self, x: i32, y: i32, z: i32, block: Block) {
        self.world.apply(Edit::Set(Cell::new(x, y, z), block)).unwrap();
    }

    /// Runs a frame, and returns the chunks whose meshes changed in it.
    pub fn frame(&mut self) -> Vec<ChunkPos> {
        self.world.update(&mut self.stage);
        std::mem::take(&mut self.stage.mesh_changes)
    }

    pub fn settle(&mut self) -> Vec<ChunkPos> {
        let mut changed = self.frame();
        for _ in 0..1_000_000 {
            if self.world.stats().jobs_pending == 0 {
                return changed;
            }
            std::thread::yield_now();
            changed.extend(self.frame());
        }
        panic!("the world never settled: {:?}", self.world.stats());
    }

    pub fn assert_mesh_matches(&self, at: ChunkPos, block: impl Fn(Cell) -> Block) {
        let shown = self.stage.meshes.get(&at).map(reference::sides_of_mesh).unwrap_or_default();
        assert!(
            shown == reference::drawn_sides(at, self.rules(), block),
            "the mesh of {at} differs"
        );
    }

    pub fn assert_collider_matches(&self, at: ChunkPos, block: impl Fn(Cell) -> Block) {
        let shown = self.stage.colliders.get(&at).map(|faces| reference::sides_of_collider(faces));
        let expected = reference::solid_sides(at, self.rules(), block);
        assert!(shown.unwrap_or_default() == expected, "the collider of {at} differs");
    }

    pub fn rules(&self) -> Rules<'_> {
        let Settings { draw_bounds, ambient_occlusion, .. } = self.world.settings();
        Rules {
            registry: self.world.registry(),
            bounds: self.world.content().bounds,
            draw_bounds,
            ambient_occlusion,
        }
    }
}
