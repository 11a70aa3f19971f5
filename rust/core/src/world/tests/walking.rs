use glam::{DVec3, IVec3, dvec3, ivec3};

use crate::testing::*;
use crate::*;

const FLOOR: i32 = 8;
const BODY: DVec3 = dvec3(0.6, 1.8, 0.6);

fn world_with(boxes: &[([i32; 3], [i32; 3], Block)]) -> World {
    let mut world = World::new(flat(FLOOR as u16), 0).unwrap();
    for &(min, max, block) in boxes {
        let [min, max] = [min, max].map(|corner| IVec3::from(corner) + IVec3::Y * FLOOR);
        world.apply(Edit::Fill(Shape::Box(Area::new(min, max)), block)).unwrap();
    }
    world
}

fn feet(x: f64, above_floor: f64, z: f64) -> DVec3 {
    dvec3(x, f64::from(FLOOR) + above_floor, z)
}

fn body_at(feet: DVec3) -> [DVec3; 2] {
    let low = feet - BODY.with_y(0.0) / 2.0;
    [low, low + BODY]
}

/// By half cells, as the colliders are made.
fn overlaps_a_block(world: &mut World, [low, high]: [DVec3; 2]) -> bool {
    let halves =
        Area::new(((low + 1e-3) * 2.0).floor().as_ivec3(), ((high - 1e-3) * 2.0).ceil().as_ivec3());
    halves.points().any(|half| {
        let block = world.block(Cell(half >> 1)).unwrap();
        let (kind, within) = (world.registry().type_of(block), half & 1);
        let is_base = within.y == i32::from(block.state() & 4 != 0);
        let back = (0..block.yaw()).fold(IVec3::Z, |back, _| ivec3(back.z, 0, -back.x));
        kind.solid
            && match kind.form {
                Form::Slab => is_base,
                Form::Stairs => is_base || (within * 2 - 1).dot(back) > 0,
                _ => true,
            }
    })
}

fn obstacle_course(random: &mut Random) -> World {
    let mut world = world_with(&[]);
    for _ in 0..260 {
        let cell = random.cell(Area::new(ivec3(-10, FLOOR - 1, -10), ivec3(10, FLOOR + 3, 10)));
        let block = random.pick(&[STONE, STONE, SLAB, STAIRS, TORCH, Block::AIR]);
        world.apply(Edit::Set(cell, Block::new(block.id(), random.below(8) as u8))).unwrap();
    }
    world
}

#[test]
fn a_box_never_ends_in_a_block_however_it_moves() {
    for_seeds(30, |random| {
        let (mut world, mut at) = (obstacle_course(random), feet(0.5, 6.0, 0.5));
        for _ in 0..200 {
            let motion = (random.unit() - 0.5) * random.pick(&[0.2, 2.0, 14.0])
                - (at - feet(0.0, -4.0, 0.0)) * 0.1;
            let moved = world.move_box(body_at(at), motion, random.pick(&[0.0, 0.5, 1.1])).unwrap();
            // As a game would keep it.
            at = (at + moved.travel).as_vec3().as_dvec3();
            assert!(!overlaps_a_block(&mut world, body_at(at)), "at {at}");
        }
    });
}

#[test]
fn a_fast_box_stops_at_a_thin_wall_slides_along_it_and_lands() {
    let mut world = world_with(&[([5, 0, -99], [6, 9, 99], STONE)]);
    let moved =
        world.move_box(body_at(feet(0.0, 3.0, 0.0)), dvec3(200.0, -9.0, 40.0), 1.0).unwrap();
    assert!(moved.travel.abs_diff_eq(dvec3(4.7, -3.0, 40.0), 1e-9), "{moved:?}");
    assert!(moved.is_on_wall && moved.is_on_floor && !moved.is_on_ceiling);
}

#[test]
fn a_box_climbs_only_what_its_step_and_the_ceiling_allow() {
    let ceiling = ([-2, 2, -2], [9, 3, 2], STONE);
    for (ahead, over, step, risen) in [
        (SLAB, None, 0.5, 0.5),
        (STONE, None, 0.5, 0.0),
        (STONE, None, 1.0, 1.0),
        (STAIRS.turned(1), None, 0.5, 1.0),
        (STAIRS.turned(3), None, 0.5, 0.0),
        (SLAB, Some(ceiling), 1.0, 0.0),
    ] {
        let mut world = world_with(&[&[([2, 0, -2], [3, 1, 2], ahead)], over.as_slice()].concat());
        let mut at = feet(0.5, 0.0, 0.5);
        (0..20).for_each(|_| {
            at += world.move_box(body_at(at), dvec3(0.1, -0.1, 0.0), step).unwrap().travel
        });
        assert!(
            (at.y - feet(0.0, risen, 0.0).y).abs() < 1e-9,
            "{ahead:?} with a step of {step}: {at}"
        );
    }
}

#[test]
fn a_box_that_is_built_in_gets_out_and_knows_how_wet_it_is() {
    let mut world = world_with(&[([0, 0, 0], [1, 1, 1], STONE), ([1, 0, 0], [3, 1, 1], WATER)]);
    let moved = world.move_box(body_at(feet(0.5, 0.0, 0.5)), DVec3::X * 1.5, 0.0).unwrap();
    assert!(
        moved.travel == DVec3::X * 1.5 && (moved.submersion - 1.0 / 1.8).abs() < 1e-9,
        "{moved:?}"
    );
}

#[test]
fn a_box_can_follow_every_path() {
    let mut complete = 0;
    for_seeds(60, |random| {
        let (mut world, step) = (obstacle_course(random), random.pick(&[0.5, 1.0]));
        let ends = [feet(-12.5, 0.0, -11.5), feet(12.5, 0.0, random.below(20) as f64 - 9.5)];
        let path = world.find_path(ends, Walker::new(1.8, step, 2.0), 4096).unwrap();
        complete += usize::from(path.is_complete);
        let mut at = path.points[0];
        for &point in &path.points {
            for _ in 0..40 {
                let motion = (point - at).with_y(0.0).clamp_length_max(0.1).with_y(-0.3);
                at += world.move_box(body_at(at), motion, step.into()).unwrap().travel;
            }
            assert!(at.abs_diff_eq(point, 1e-3), "it came to {at}, not {point}");
        }
    });
    assert_eq!(complete, 60);
}

#[test]
fn a_path_goes_by_the_walkers_height_step_and_drop() {
    // A pen on a platform, with one way in that each case builds.
    let pen = [([4, 0, -3], [11, 6, 4], STONE), ([4, 1, -2], [10, 6, 3], Block::AIR)];
    let front = |block| ([4, 0, 0], [5, 1, 1], block);
    let lintel = ([4, 2, -2], [5, 6, 3], STONE);
    for (change, walker, gets_in) in [
        (front(STONE), Walker::new(1.8, 1.0, 3.0), true),
        (front(STONE), Walker::new(1.8, 0.5, 3.0), false),
        (front(SLAB), Walker::new(1.8, 0.5, 3.0), true),
        (front(STAIRS.turned(1)), Walker::new(1.8, 0.5, 3.0), true),
        (front(STAIRS.turned(3)), Walker::new(1.8, 0.5, 3.0), false),
        (lintel, Walker::new(1.8, 1.0, 3.0), false),
        (lintel, Walker::new(0.9, 1.0, 3.0), true),
    ] {
        let mut world = world_with(&[pen[0], pen[1], change]);
        let path =
            world.find_path([feet(0.5, 0.0, 0.5), feet(8.5, 1.0, 0.5)], walker, 600).unwrap();
        assert_eq!(path.is_complete, gets_in, "{change:?} {walker:?}");
    }
    let mut world = world_with(&[([0, 0, 0], [1, 3, 1], STONE)]);
    let [timid, bold] = [2.0, 3.0].map(|drop| {
        world
            .find_path([feet(0.5, 3.0, 0.5), feet(5.5, 0.0, 0.5)], Walker::new(1.8, 1.0, drop), 99)
            .unwrap()
    });
    assert!(bold.is_complete && timid.points == [feet(0.5, 3.0, 0.5)]);
}

#[test]
fn walkers_go_round_puddles_and_only_swimmers_cross_a_moat() {
    let (walker, ends) = (Walker::new(1.8, 1.0, 3.0), [feet(0.5, 0.0, 0.5), feet(9.5, 0.0, 0.5)]);
    let path = world_with(&[([3, -1, -1], [7, 0, 2], WATER)]).find_path(ends, walker, 999).unwrap();
    assert!(path.is_complete && path.points.iter().all(|point| point.y == f64::from(FLOOR)));

    for (depth, swims, crosses) in
        [(1, false, true), (2, false, false), (2, true, true), (6, true, true)]
    {
        let mut world = world_with(&[([3, -depth, -99], [7, 0, 99], WATER)]);
        let path = world.find_path(ends, Walker { swims, ..walker }, 999).unwrap();
        assert_eq!(path.is_complete, crosses, "{depth} deep");
        assert_eq!(path.points.last(), Some(&if crosses { ends[1] } else { feet(2.5, 0.0, 0.5) }));
        assert!(world.find_path([feet(5.0, -0.7, 0.5), ends[1]], walker, 999).unwrap().is_complete);
    }
}

#[test]
fn a_search_that_runs_out_gives_the_way_so_far() {
    let ends = [feet(0.5, 0.0, 0.5), feet(900.5, 0.0, 0.5)];
    let path = world_with(&[]).find_path(ends, Walker::new(1.8, 1.0, 3.0), 50).unwrap();
    assert!(!path.is_complete && path.points.last() == Some(&feet(49.5, 0.0, 0.5)));
}
