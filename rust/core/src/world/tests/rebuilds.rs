use glam::{IVec3, ivec3};
use rustc_hash::FxHashSet;

use crate::testing::*;
use crate::*;

/// Stone up to y = 64, seen from the corner of chunk (0, 1, 0).
fn quarry(view_distance: i32, ambient_occlusion: bool) -> Scene {
    let bounds = Area::new(ivec3(-512, 0, -512), ivec3(512, 96, 512));
    let mut scene = Scene::new(Content { bounds, ..flat(64) }, view_distance);
    scene.configure(|settings| {
        (settings.ambient_occlusion, settings.lighting) = (ambient_occlusion, false)
    });
    scene.stand_at(0.0, 16.0, 0.0);
    scene.settle();
    scene
}

fn meshes_built_in_a_frame(scene: &mut Scene) -> u64 {
    let before = scene.world.stats().meshes_built;
    scene.frame();
    scene.world.stats().meshes_built - before
}

#[test]
fn an_edit_rebuilds_only_the_chunks_that_share_its_faces() {
    for ambient_occlusion in [false, true] {
        for ([x, y, z], chunks) in
            [([8, 24, 8], 1), ([0, 24, 8], 2), ([0, 16, 8], 3), ([0, 16, 0], 4)]
        {
            let mut scene = quarry(32, ambient_occlusion);
            scene.set(x, y, z, Block::AIR);
            assert_eq!(meshes_built_in_a_frame(&mut scene), chunks);
            assert_eq!(
                (scene.world.stats().jobs_pending, scene.stage.disturbed.len() as u64),
                (0, chunks)
            );
        }
    }
}

#[test]
fn a_diagonal_chunk_is_rebuilt_only_if_its_shading_changes() {
    let rebuilt = |ambient_occlusion| {
        let mut scene = quarry(32, ambient_occlusion);
        scene.set(0, 64, 0, STONE);
        scene.settle().contains(&ChunkPos(ivec3(-1, 3, -1)))
    };
    assert_eq!([rebuilt(true), rebuilt(false)], [true, false]);
}

#[test]
fn an_edit_that_cannot_be_seen_or_felt_rebuilds_nothing_more() {
    let mut scene = quarry(32, true);
    scene.set(0, 16, 0, Block::new(STONE.id(), 4));
    assert_eq!(meshes_built_in_a_frame(&mut scene), 0);
    let colliders = scene.world.stats().colliders_built;
    scene.set(0, 16, 0, OVEN);
    assert_eq!(meshes_built_in_a_frame(&mut scene), 1);
    assert_eq!(scene.world.stats().colliders_built, colliders);
}

#[test]
fn a_burst_is_worked_off_at_four_chunks_a_frame_nearest_first() {
    for_seeds(6, |random| {
        let mut scene = quarry(64, true);
        let reach = random.pick(&[11, 24, 56]);
        let area = Area::new(ivec3(-reach, 4, -reach), ivec3(reach, 30, reach));
        (0..10_000)
            .for_each(|_| scene.world.apply(Edit::Set(random.cell(area), Block::AIR)).unwrap());
        let mut order = Vec::new();
        while scene.world.stats().jobs_pending > 0 {
            let before = scene.world.stats().meshes_built;
            order.extend(scene.frame());
            assert!((1..=4).contains(&(scene.world.stats().meshes_built - before)));
        }
        assert_eq!(order.len(), order.iter().collect::<FxHashSet<_>>().len());
        let distance = |at: &ChunkPos| (at.0 * 16 + 8 - ivec3(0, 16, 0)).length_squared();
        let (early, late) = order.split_at(order.len() / 2);
        assert!(
            reach < 56
                || early.iter().map(distance).sum::<i32>() * 2 < late.iter().map(distance).sum()
        );
    });
}

#[test]
fn a_crater_across_eight_chunks_appears_in_one_frame() {
    let mut scene = quarry(32, true);
    scene.world.apply(Edit::Fill(Shape::Sphere(Cell::new(0, 16, 0), 5.0), Block::AIR)).unwrap();
    assert_eq!([scene.frame().len(), scene.frame().len()], [0, 8]);
}

#[test]
fn the_nearest_edit_appears_whole_whatever_the_budget() {
    let mut scene = quarry(32, true);
    scene.configure(|settings| settings.rebuilds_per_frame = 1);
    scene.set_budget(std::time::Duration::ZERO);
    scene.set(24, 40, 24, Block::AIR);
    scene.set(0, 16, 0, Block::AIR);
    let changed = scene.frame();
    assert!(changed.len() == 4 && changed.contains(&ChunkPos(ivec3(0, 1, 0))));

    scene.set(-8, 24, 8, Block::AIR);
    scene.world.show_late_edit(&mut scene.stage);
    assert_eq!(scene.stage.mesh_changes, [ChunkPos(ivec3(-1, 1, 0))]);
}

#[test]
fn a_far_edit_is_not_starved_by_endless_near_ones() {
    let mut scene = quarry(64, false);
    scene.set(48, 32, 0, Block::AIR);
    let far = Area::of_cell(Cell::new(48, 32, 0));
    let frames = (0..100).position(|frame| {
        scene.set(0, 16, 0, if frame % 2 == 0 { Block::AIR } else { STONE });
        assert!(scene.frame().contains(&ChunkPos(ivec3(0, 1, 0))));
        scene.world.is_area_ready(far)
    });
    assert!(frames.is_some_and(|frames| frames < 40));
}

#[test]
fn the_middle_of_a_large_fill_costs_no_rebuilds() {
    let mut scene = quarry(64, true);
    let before = scene.world.stats().meshes_built;
    let area = Area::new(ivec3(-48, 8, -48), IVec3::new(48, 40, 48));
    scene.world.apply(Edit::Fill(Shape::Box(area), OVEN)).unwrap();
    scene.settle();
    assert_eq!(scene.world.stats().meshes_built, before);
}

#[test]
fn a_collider_does_not_wait_behind_meshes() {
    for_seeds(3, |random| {
        let mut scene = quarry(96, true);
        let everywhere = Area::new(ivec3(-64, 0, -64), ivec3(64, 64, 64));
        let mut scatter = |scene: &mut Scene| {
            (0..50).for_each(|_| {
                scene.world.apply(Edit::Set(random.cell(everywhere), Block::AIR)).unwrap()
            });
            scene.frame().len()
        };
        (0..20).for_each(|_| _ = scatter(&mut scene));
        scene.set(40, 88, 0, STONE);
        let frames = (0..100).position(|_| {
            scatter(&mut scene);
            scene.stage.colliders.contains_key(&Cell::new(40, 88, 0).chunk())
        });
        assert!(frames.is_some_and(|frames| frames < 3), "{frames:?}");
    });
}

#[test]
fn workers_that_finish_together_still_swap_in_only_a_frames_share() {
    let bounds = Area::new(ivec3(-512, 0, -512), ivec3(512, 96, 512));
    let mut scene = Scene::with_threads(Content { bounds, ..flat(64) }, 64, 2);
    scene.configure(|settings| settings.lighting = false);
    scene.stand_at(0.0, 16.0, 0.0);
    scene.settle();
    let middles = Area::new(ivec3(-3, 0, -3), ivec3(3, 3, 3)).points().map(|at| at * 16 + 8);
    middles.for_each(|cell| scene.set(cell.x, cell.y, cell.z, Block::AIR));
    let mut swapped = 0;
    while scene.world.stats().jobs_pending > 0 {
        let count = scene.frame().len();
        assert!(count <= 4);
        swapped += count;
    }
    assert_eq!(swapped, 108);
}
