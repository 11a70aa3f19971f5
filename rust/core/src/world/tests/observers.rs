//! Observers with distances of their own, without a view, or with a very long one.

use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, IVec3, dvec3, ivec3};
use rustc_hash::FxHashSet;

use crate::testing::*;
use crate::*;

fn observer(position: DVec3, view: i32, collision: i32) -> Observer {
    let (view_distance, collision_distance) = (Some(view), Some(collision));
    Observer { view_distance, collision_distance, ..Observer::new(position, DVec3::ZERO) }
}

/// Stone up to y = 8, in one layer of chunks.
fn plain() -> Content {
    Content { bounds: Area::new(ivec3(-32_768, 0, -32_768), ivec3(32_768, 16, 32_768)), ..flat(8) }
}

fn around(middle: IVec3, reach: i32) -> Area {
    Area::of_cell(Cell(middle)).grown(reach)
}

#[test]
fn a_world_without_a_view_is_lit_solid_and_ready_and_draws_nothing() {
    let mut scene = Scene::new(flat(8), 0);
    scene.configure(|settings| settings.collision_distance = 48);
    scene.stand_at(0.0, 9.0, 0.0);
    scene.settle();
    assert!(scene.world.is_area_ready(around(IVec3::ZERO, 30)));
    assert!(!scene.world.is_area_ready(around(ivec3(80, 0, 0), 1)));
    assert_eq!(scene.world.take_notices().last(), Some(&Notice::ViewReady));
    scene.set(40, 8, 0, TORCH);
    let levels =
        [Channel::Sky, Channel::Block].map(|kind| scene.world.light(Cell::new(42, 8, 0), kind));
    assert_eq!(levels, [Some(15), Some(12)]);
    scene.settle();
    assert!(scene.world.stats().meshes_built == 0 && scene.stage.colliders.len() > 30);
}

#[test]
fn only_the_band_is_built_and_the_sky_light_in_it_is_right() {
    let mut scene = Scene::new(flat(32), 32);
    let fill = |min, max, block| Edit::Fill(Shape::Box(Area::new(min, max)), block);
    scene.world.apply(fill(ivec3(-99, 170, -99), ivec3(0, 171, 99), STONE)).unwrap();
    scene.configure(|settings| settings.vertical_view_distance = 20);
    for (y, layers) in [(33.0, vec![0, 1]), (171.0, vec![10]), (100.0, vec![])] {
        scene.stand_at(0.0, y, 0.0);
        scene.settle();
        let built = scene.stage.meshes.keys().chain(scene.stage.colliders.keys());
        assert_eq!(built.map(|at| at.0.y).collect::<FxHashSet<_>>(), layers.into_iter().collect());
        assert!(scene.world.is_area_ready(around(ivec3(0, y as i32, 0), 20)));
        let sky = [-20, 20].map(|x| scene.world.light(Cell::new(x, 33, 0), Channel::Sky));
        assert_eq!(sky, [Some(0), Some(15)]);
    }
}

#[test]
fn high_above_its_band_the_horizon_shows_the_ground() {
    let mut scene = Scene::new(flat(8), 32);
    scene.configure(|settings| {
        (settings.vertical_view_distance, settings.horizon_distance) = (20, 256)
    });
    for (y, is_masked) in [(9.0, true), (150.0, false), (9.0, true)] {
        scene.stand_at(0.0, y, 0.0);
        scene.settle();
        let mut masks = scene.stage.tiles.values().flat_map(|tile| &tile.1);
        assert_eq!(masks.any(|mask| mask.contains(&255)), is_masked);
    }
}

#[test]
fn whatever_the_observers_do_the_stage_ends_with_what_they_want_and_little_else() {
    let bounds = Area::new(ivec3(-70, -40, -40), ivec3(90, 60, 40));
    for_seeds(12, |random| {
        let source = Rubble(random.next());
        let content = Content { bounds, ..Content::new(registry(), Arc::new(Rubble(source.0))) };
        let mut scene = Scene::with_threads(content, 0, random.pick(&[0, 2]));
        let band = random.pick(&[0, 10, 24]);
        scene.configure(|settings| settings.vertical_view_distance = band);
        scene.set_budget(Duration::from_micros(random.pick(&[0, 300])));
        let (mut observers, mut loaded) = (Vec::<Observer>::new(), FxHashSet::default());
        for step in 0..150 {
            match random.below(12) {
                0 if observers.len() > 1 => drop(observers.remove(random.below(observers.len()))),
                1 if observers.len() < 4 => {
                    let [view, collision] = [(); 2].map(|()| random.pick(&[0, 12, 30]));
                    observers.push(observer(random.cell(bounds).0.as_dvec3(), view, collision));
                }
                kind => observers.iter_mut().for_each(|observer| {
                    observer.position += (random.unit() - 0.5) * if kind == 2 { 80.0 } else { 8.0 };
                }),
            }
            scene.world.set_observers(&observers);
            drop(if step == 149 { scene.settle() } else { scene.frame() });
            for notice in scene.world.take_notices() {
                match notice {
                    Notice::ChunkLoaded(at) => assert!(loaded.insert(at)),
                    Notice::ChunkUnloading(at) => assert!(loaded.remove(&at)),
                    _ => {}
                }
            }
        }
        for at in bounds.chunks() {
            let is_within = |distance: fn(&Observer) -> Option<i32>, slack: f64| {
                observers.iter().filter(|observer| distance(observer) > Some(0)).any(|observer| {
                    let Area { min, max } = at.area();
                    let gap =
                        observer.position.clamp(min.as_dvec3(), max.as_dvec3()) - observer.position;
                    gap.with_y(0.0).length() < f64::from(distance(observer).unwrap()) + slack
                        && (band == 0 || gap.y.abs() < f64::from(band) + slack)
                })
            };
            let [is_seen, may_be_seen] =
                [0.0, 22.0].map(|slack| is_within(|o| o.view_distance, slack));
            let [is_solid, may_be_solid] =
                [0.0, 22.0].map(|slack| is_within(|o| o.collision_distance, slack));
            let block = |cell| if bounds.contains(cell) { source.block(cell) } else { Block::AIR };
            if is_seen {
                scene.assert_mesh_matches(at, block);
                assert!(scene.world.is_area_ready(at.area()));
            }
            if is_solid {
                scene.assert_collider_matches(at, block);
            }
            assert!(may_be_seen || !scene.stage.meshes.contains_key(&at));
            assert!(may_be_solid || !scene.stage.colliders.contains_key(&at));
            assert!(if loaded.contains(&at) {
                may_be_seen || may_be_solid
            } else {
                !is_seen && !is_solid
            });
        }
        assert_eq!((scene.world.load_progress() == 1.0), !observers.is_empty());

        scene.world.set_observers(&[]);
        scene.settle();
        let stats = scene.world.stats();
        assert_eq!(
            [
                stats.chunks_loaded,
                stats.meshes,
                stats.colliders,
                stats.light_bytes,
                stats.block_bytes
            ],
            [0; 5]
        );
    });
}

#[test]
fn the_nearest_ground_takes_as_many_steps_at_any_distance_and_with_any_number_of_observers() {
    let steps = |observers: &[Observer]| {
        let mut scene = Scene::new(plain(), 0);
        scene.set_budget(Duration::ZERO);
        scene.world.set_observers(observers);
        let steps = (0..100_000).position(|_| {
            scene.frame();
            assert!(scene.world.stats().jobs_pending < 4000);
            scene.world.is_area_ready(around(IVec3::ZERO, 32))
        });
        steps.unwrap()
    };
    let alone = steps(&[observer(DVec3::ZERO, 128, 48)]);
    assert_eq!(steps(&[observer(DVec3::ZERO, 2048, 48)]), alone);
    let crowd: Vec<_> =
        (0..20).map(|index| observer(DVec3::X * f64::from(index * 500), 128, 48)).collect();
    assert!(steps(&crowd) < alone * 21);
}

#[test]
fn observers_that_outrun_the_loading_leave_a_bounded_list_and_lose_no_column() {
    let mut scene = Scene::new(plain(), 0);
    scene.configure(|settings| settings.lighting = false);
    scene.set_budget(Duration::ZERO);
    let at = |step: i32| [0, 9000].map(|z| observer(ivec3(step * 24, 9, z).as_dvec3(), 480, 0));
    for step in 0..200 {
        scene.world.set_observers(&at(step));
        scene.frame();
        assert!(scene.world.load_progress() < 1.0);
    }
    scene.set_budget(Duration::from_secs(1));
    scene.settle();
    for middle in at(199).map(|observer| observer.position.as_ivec3()) {
        assert!(scene.world.is_area_ready(around(middle, 335)));
    }
    assert!(scene.stage.meshes.keys().all(|at| at.0.x > (199 * 24 - 520) / 16));
}

#[test]
fn far_caves_of_a_long_view_are_hidden_and_shown_too() {
    let bounds = Area::new(ivec3(-16, 0, -32), ivec3(640, 64, 32));
    let mut scene = Scene::new(Content { bounds, ..flat(60) }, 600);
    let dig = |from, to| {
        Edit::Fill(Shape::Box(Area::new(ivec3(from, 8, 8), ivec3(to, 9, 9))), Block::AIR)
    };
    let (eye, far) = (dvec3(8.5, 8.5, 8.5), Cell::new(560, 8, 8).chunk());
    [dig(4, 100), dig(101, 570)].into_iter().for_each(|edit| scene.world.apply(edit).unwrap());
    scene.stand_at(eye.x, eye.y, eye.z);
    scene.world.set_eyes(&[eye]);
    for (block, is_drawn) in [(STONE, false), (Block::AIR, true), (STONE, false)] {
        scene.set(100, 8, 8, block);
        scene.settle();
        assert_eq!(scene.stage.is_drawn(far), is_drawn);
    }
    scene.world.set_eyes(&[]);
    scene.settle();
    assert!(scene.stage.hidden().is_empty());
}
