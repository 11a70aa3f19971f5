use std::sync::Arc;
use std::time::Duration;

use glam::{DVec3, dvec3, ivec3};

use crate::testing::*;
use crate::*;

fn hills() -> Content {
    Content::new(registry(), Arc::new(Landscape::default()))
}

#[test]
fn a_first_load_builds_each_mesh_once_and_the_same_with_any_threads() {
    let load = |threads| {
        let mut scene = Scene::with_threads(hills(), 96, threads);
        assert_eq!(scene.world.load_progress(), 0.0);
        scene.stand_at(500.0, 0.0, -300.0);
        let changes = scene.settle().len() as u64;
        let stats = scene.world.stats();
        assert!(stats.meshes > 120);
        assert_eq!([changes, stats.meshes_built, stats.colliders_built], [stats.meshes; 3]);
        assert_eq!((stats.jobs_skipped, scene.world.load_progress()), (0, 1.0));
        let notices = scene.world.take_notices();
        assert_eq!(
            (notices.len() as u64, notices.last()),
            (stats.chunks_loaded + 1, Some(&Notice::ViewReady))
        );
        scene.stage.meshes
    };
    assert!(load(0) == load(4));
}

#[test]
fn near_chunks_and_those_in_view_come_first() {
    let mut scene = Scene::new(flat(8), 128);
    scene.set_budget(Duration::ZERO);
    scene.world.set_observers(&[Observer::new(dvec3(8.0, 10.0, 8.0), DVec3::X)]);
    let order = scene.settle();
    let turn = |x| order.iter().position(|at| at.0 == ivec3(x, 0, 0)).unwrap();
    assert!(turn(0) == 0 && turn(-1) < turn(3) && turn(3) < turn(7) && turn(7) < turn(-5));
}

#[test]
fn pacing_across_a_chunk_border_builds_nothing_twice() {
    let mut scene = Scene::new(flat(8), 64);
    let mut pace = || {
        let changes = [-5.0, 5.0].map(|x| {
            scene.stand_at(x, 10.0, 0.0);
            scene.settle().len()
        });
        changes.iter().sum::<usize>()
    };
    assert!(pace() > 0);
    assert_eq!(pace(), 0);
}

#[test]
fn a_long_flight_leaves_memory_flat() {
    let mut scene = Scene::new(flat(8), 48);
    let mut fly_until = |start: u32, end: u32| {
        for x in (start..=end).step_by(8) {
            scene.stand_at(x.into(), 10.0, 0.0);
            let sweep = Sweep::of_observer(dvec3(x.into(), 10.0, 0.0), DVec3::X * 8.0);
            scene.world.secure_ground(&sweep, &mut scene.stage);
            scene.frame();
        }
        (0..70).for_each(|_| drop(scene.frame()));
        let stats = scene.world.stats();
        (stats.chunks_loaded, stats.meshes, stats.colliders, stats.block_bytes, stats.jobs_pending)
    };
    assert_eq!(fly_until(0, 1024), fly_until(1024, 16_384));
}

#[test]
fn work_left_behind_is_skipped() {
    let mut scene = Scene::new(flat(8), 128);
    scene.set_budget(Duration::ZERO);
    scene.stand_at(0.0, 10.0, 0.0);
    scene.frame();
    scene.stand_at(10_000.0, 10.0, 0.0);
    let changed = scene.settle();
    assert!(changed.iter().all(|at| at.0.x > 600) && scene.world.stats().jobs_skipped > 200);
}

#[test]
fn a_fast_body_has_ground_along_its_whole_step_and_none_long_after() {
    let mut scene = Scene::new(flat(8), 0);
    scene.world.secure_ground(
        &Sweep::of_body(dvec3(0.0, 9.0, 0.0), dvec3(1000.0, 0.0, 1000.0), 0.5),
        &mut scene.stage,
    );
    assert!(
        (0..=62).all(|along| scene.stage.colliders.contains_key(&ChunkPos(ivec3(along, 0, along))))
    );
    assert!(scene.stage.colliders.len() < 400 && scene.stage.meshes.is_empty());
    (0..70).for_each(|_| drop(scene.frame()));
    assert!(scene.stage.colliders.is_empty());
}

#[test]
fn observers_and_bodies_at_impossible_places_do_no_harm() {
    let mut scene = Scene::new(flat(8), 32);
    for place in [DVec3::NAN, DVec3::INFINITY, DVec3::MAX, DVec3::MIN] {
        scene.world.set_observers(&[Observer::new(place, place)]);
        scene.world.secure_ground(&Sweep::of_body(place, place, place.x), &mut scene.stage);
        assert_eq!((scene.settle().len(), scene.stage.colliders.len()), (0, 0));
    }
    scene.world.secure_ground(&Sweep::of_body(DVec3::ZERO, DVec3::NAN, f64::NAN), &mut scene.stage);
    assert_eq!(scene.stage.colliders.len(), 4);
}

#[test]
fn a_source_that_panics_leaves_its_columns_empty() {
    struct Broken;
    impl Source for Broken {
        fn block_names(&self) -> Vec<String> {
            vec!["air".into()]
        }
        fn record(&self) -> SourceRecord {
            SourceRecord::Fingerprint(0)
        }
        fn generator(self: Arc<Self>, _: i64) -> Arc<dyn Generator> {
            self
        }
    }
    impl Generator for Broken {
        fn generate(&self, _: ColumnPos, _: std::ops::Range<i32>) -> Vec<Chunk> {
            // Unwinds without the message that the panic hook would print.
            std::panic::resume_unwind(Box::new(()))
        }
    }
    let mut scene = Scene::with_threads(Content::new(registry(), Arc::new(Broken)), 16, 1);
    scene.stand_at(0.0, 0.0, 0.0);
    assert_eq!((scene.settle().len(), scene.world.load_progress()), (0, 1.0));
}
