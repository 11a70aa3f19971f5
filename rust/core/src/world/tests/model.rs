//! Any mix of edits, moves and unloads, against a map of cells.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, IVec3, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::testing::{Random, Rubble, Scene, for_seeds, registry};
use crate::*;

const BOUNDS: Area = Area::new(ivec3(-27, -13, -21), ivec3(90, 22, 19));

struct Model {
    source: Rubble,
    edits: FxHashMap<IVec3, Block>,
    loaded: FxHashSet<ChunkPos>,
    observers: Vec<Observer>,
}

impl Model {
    fn block(&self, cell: Cell) -> Block {
        if !BOUNDS.contains(cell) {
            return Block::AIR;
        }
        self.edits.get(&cell.0).copied().unwrap_or_else(|| self.source.block(cell))
    }

    fn fill(&mut self, scene: &mut Scene, shape: Shape, block: Block) {
        scene.world.apply(Edit::Fill(shape, block)).unwrap();
        let inside = BOUNDS.points().filter(|&cell| match shape {
            Shape::Box(area) => area.contains(Cell(cell)),
            Shape::Sphere(center, radius) => {
                f64::from(cell.distance_squared(center.0)) <= radius * radius
            }
        });
        self.edits.extend(inside.map(|cell| (cell, block)));
    }

    fn step(&mut self, scene: &mut Scene, random: &mut Random) {
        let place = |random: &mut Random| random.cell(BOUNDS).0.as_dvec3() + random.unit();
        match random.below(40) {
            0..12 => {
                // Most faults lie at chunk borders, near the ground.
                let border = ((random.cell(BOUNDS).0 + 8) & !15) * ivec3(1, 0, 1);
                let cell = random.cell(Area::new(border - 2, border + 2)).0;
                let cell = Cell(cell.clamp(BOUNDS.min, BOUNDS.max - 1));
                let block = random.block();
                scene.world.apply(Edit::Set(cell, block)).unwrap();
                self.edits.insert(cell.0, block);
            }
            12 => self.fill(scene, Shape::Box(random.area(BOUNDS, 40)), random.block()),
            13 => self.fill(
                scene,
                Shape::Sphere(random.cell(BOUNDS), random.unit().x * 16.0),
                random.block(),
            ),
            14 | 15 => {
                self.observers = (0..random.pick(&[0, 1, 1, 1, 2]))
                    .map(|_| Observer::new(place(random), random.unit() - 0.5))
                    .collect();
                scene.world.set_observers(&self.observers);
            }
            16 => {
                let sweep = Sweep::of_body(place(random), (random.unit() - 0.5) * 30.0, 0.5);
                scene.world.secure_ground(&sweep, &mut scene.stage);
                let ends = [sweep.start, sweep.start + sweep.motion]
                    .map(|end| Cell(end.floor().as_ivec3()));
                for end in ends.into_iter().filter(|&end| BOUNDS.contains(end)) {
                    scene.assert_collider_matches(end.chunk(), |cell| self.block(cell));
                }
            }
            17 if random.one_in(4) => scene.configure(|settings| {
                settings.ambient_occlusion = random.one_in(2);
                settings.draw_bounds = random.one_in(2);
                settings.lighting = !random.one_in(3);
                settings.collision_distance = random.pick(&[0, 8, 30]);
                settings.rebuilds_per_frame = random.pick(&[1, 4, 64]);
            }),
            18 if random.one_in(8) => {
                scene.world.unload(&mut scene.stage);
                scene.world.set_observers(&self.observers);
            }
            19 => scene.world.show_late_edit(&mut scene.stage),
            20 => {
                let cell = random.cell(BOUNDS);
                assert_eq!(scene.world.block(cell).unwrap(), self.block(cell));
            }
            21 => {
                let at = random.cell(BOUNDS).chunk();
                if scene.world.is_area_ready(at.area()) {
                    scene.assert_mesh_matches(at, |cell| self.block(cell));
                }
            }
            _ => drop(scene.frame()),
        }
        self.hear(scene);
    }

    fn hear(&mut self, scene: &mut Scene) {
        for notice in scene.world.take_notices() {
            match notice {
                Notice::ChunkLoaded(at) => assert!(self.loaded.insert(at)),
                Notice::ChunkUnloading(at) => assert!(self.loaded.remove(&at)),
                _ => {}
            }
        }
    }

    fn check_settled(&mut self, scene: &mut Scene) {
        scene.settle();
        self.hear(scene);
        let (settings, stats) = (scene.world.settings(), scene.world.stats());
        for at in BOUNDS.chunks() {
            let Area { min, max } = at.area();
            let gap = |point: DVec3| {
                ((point.clamp(min.as_dvec3(), max.as_dvec3()) - point) * DVec3::new(1.0, 0.0, 1.0))
                    .length()
            };
            let distance = self
                .observers
                .iter()
                .map(|observer| gap(observer.position))
                .fold(f64::MAX, f64::min);
            let in_view = distance < settings.view_distance.into();
            assert!(!in_view || scene.world.is_area_ready(at.area()) && self.loaded.contains(&at));
            assert!(
                distance < f64::from(settings.view_distance) + 22.0
                    || !scene.stage.meshes.contains_key(&at)
            );
            if in_view || scene.stage.meshes.contains_key(&at) {
                scene.assert_mesh_matches(at, |cell| self.block(cell));
            }
            if distance < settings.collision_distance.into()
                || scene.stage.colliders.contains_key(&at)
            {
                scene.assert_collider_matches(at, |cell| self.block(cell));
            }
        }
        assert!(
            BOUNDS
                .points()
                .all(|cell| scene.world.block(Cell(cell)).unwrap() == self.block(Cell(cell)))
        );
        let counted = [
            self.edits.len(),
            self.loaded.len(),
            scene.stage.meshes.len(),
            scene.stage.colliders.len(),
        ];
        assert_eq!(
            [stats.edited_cells, stats.chunks_loaded, stats.meshes, stats.colliders],
            counted.map(|n| n as u64)
        );
    }
}

fn run(threads: usize, random: &mut Random) {
    let seed = random.next();
    let content = Content { bounds: BOUNDS, ..Content::new(registry(), Arc::new(Rubble(seed))) };
    let mut scene = Scene::with_threads(content, 20, threads);
    // With no budget each frame takes one step, so edits meet jobs in every state.
    scene.set_budget(Duration::ZERO);
    let observers = vec![Observer::new(DVec3::ZERO, DVec3::X)];
    scene.world.set_observers(&observers);
    let mut model = Model {
        source: Rubble(seed),
        edits: FxHashMap::default(),
        loaded: FxHashSet::default(),
        observers,
    };
    for _ in 0..2 {
        (0..400).for_each(|_| model.step(&mut scene, random));
        model.check_settled(&mut scene);
    }
}

#[test]
fn the_stage_ends_as_the_model_says() {
    for_seeds(40, |random| run(0, random));
}

#[test]
fn the_stage_ends_as_the_model_says_with_workers() {
    for_seeds(12, |random| run(3, random));
}
