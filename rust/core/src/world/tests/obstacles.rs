//! Walkers among fences, ladders and ground that costs more.

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec2, Vec3, dvec3, ivec3, vec3};

use crate::backend::{Boxes, Traits};
use crate::testing::*;
use crate::*;

const FENCE: Block = Block::new(2, 0);
const MESH_FENCE: Block = Block::new(3, 0);
const LADDER: Block = Block::new(4, 0);
const MUD: Block = Block::new(5, 0);
const FIRE: Block = Block::new(6, 0);
const FLOOR: i32 = 15;

fn world_with(boxes: &[([i32; 3], [i32; 3], Block)]) -> World {
    let (post, arm) = (
        [vec3(0.375, 0.0, 0.375), vec3(0.625, 1.5, 0.625)],
        [vec3(0.375, 0.0, 0.0), vec3(0.625, 1.5, 0.375)],
    );
    let of_boxes = |fixed, arm: &[_]| Form::Boxes(Arc::new(Boxes::new(&[fixed], arm).unwrap()));
    let corners = [vec3(0.5, 0.0, 0.0), vec3(0.5, 1.5, 0.0), vec3(0.6, 1.5, 1.0)];
    let model = Model::new(
        corners.map(|position| ModelVertex { position, normal: Vec3::X, uv: Vec2::ZERO }).into(),
    );
    let costing = |extra_cost| Traits { extra_cost, ..Traits::default() };
    let blocks = Registry::new([
        BlockType::new("stone"),
        BlockType { form: of_boxes(post, &[arm]), ..BlockType::new("fence") },
        BlockType { form: Form::Model(Arc::new(model.unwrap())), ..BlockType::new("mesh_fence") },
        BlockType {
            form: of_boxes([vec3(0.0, 0.0, 0.875), Vec3::ONE], &[]),
            traits: Traits { is_climbable: true, ..Traits::default() },
            ..BlockType::new("ladder")
        },
        BlockType { traits: costing(9.0), ..BlockType::new("mud") },
        BlockType { solid: false, traits: costing(f32::INFINITY), ..BlockType::new("fire") },
    ]);
    let mut world =
        World::new(Content { blocks: blocks.unwrap(), ..flat(FLOOR as u16) }, 0).unwrap();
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
    [feet - dvec3(0.3, 0.0, 0.3), feet + dvec3(0.3, 1.8, 0.3)]
}

#[test]
fn a_fence_of_boxes_or_of_a_mesh_is_as_high_for_boxes_paths_and_rays() {
    for fence in [FENCE, MESH_FENCE] {
        let mut world = world_with(&[([3, 0, -99], [4, 1, 99], fence)]);
        let ends = [feet(0.5, 0.0, 0.5), feet(6.5, 0.0, 0.5)];
        for (step, gets_over) in [(1.0, false), (1.4, false), (1.5, true)] {
            let moved = world.move_box(body_at(ends[0]), DVec3::X * 6.0, step).unwrap();
            let path = world.find_path(ends, Walker::new(1.8, step as f32, 3.0), 300).unwrap();
            assert_eq!(
                [!moved.is_on_wall, path.is_complete],
                [gets_over; 2],
                "{fence:?}, a step of {step}"
            );
        }
        let fallen = world.move_box(body_at(feet(3.5, 4.0, 0.5)), DVec3::Y * -9.0, 0.0).unwrap();
        assert!((fallen.travel.y + 2.5).abs() < 1e-9);
        let hits = [1.4, 1.6]
            .map(|height| world.raycast(feet(-40.5, height, 0.5), DVec3::X, 99.0, 1).unwrap());
        assert_eq!(hits.map(|hit| hit.map(|own| own.cell)), [Some(Cell::new(3, FLOOR, 0)), None]);
        let beside = backend::adjacent_cell(&hits[0].unwrap(), feet(0.0, 1.4, 0.0).y);
        assert_eq!(beside, Cell::new(2, FLOOR + 1, 0));
    }
}

#[test]
fn a_box_can_follow_every_path_among_fences() {
    for_seeds(40, |random| {
        let mut world = world_with(&[]);
        for _ in 0..200 {
            let cell = random.cell(Area::new(ivec3(-8, FLOOR - 1, -8), ivec3(8, FLOOR + 2, 8)));
            world.apply(Edit::Set(cell, random.pick(&[STONE, FENCE, FENCE, Block::AIR]))).unwrap();
        }
        let ends = [feet(-10.5, 0.0, -9.5), feet(10.5, 0.0, random.below(16) as f64 - 7.5)];
        let path = world.find_path(ends, Walker::new(1.8, 1.0, 2.0), 4096).unwrap();
        assert!(path.is_complete);
        let mut at = path.points[0];
        for &point in &path.points {
            for _ in 0..40 {
                // It jumps, as it must to get from the edge of a block onto a post.
                let is_there = (point - at).with_y(0.0).length() < 1e-6;
                let rise = if is_there { -0.3 } else { (point.y - at.y).max(0.0) };
                let motion = (point - at).with_y(0.0).clamp_length_max(0.1).with_y(rise);
                at += world.move_box(body_at(at), motion, 0.0).unwrap().travel;
            }
            assert!(at.abs_diff_eq(point, 1e-3), "it came to {at}, not {point}");
        }
    });
}

#[test]
fn a_walker_that_climbs_takes_a_ladder_up_and_down() {
    let mut world = world_with(&[([-2, 0, 1], [3, 6, 4], STONE), ([0, 0, 0], [1, 6, 1], LADDER)]);
    let (ground, top) = (feet(4.5, 0.0, -2.5), feet(1.5, 6.0, 2.5));
    for ends in [[ground, top], [top, ground], [feet(0.5, 3.2, 0.5), top]] {
        let walker = Walker::new(1.8, 1.0, 1.0);
        let path = world.find_path(ends, walker, 999).unwrap();
        assert!(path.is_complete && path.points.contains(&feet(0.5, 4.0, 0.5)), "{path:?}");
        assert!(
            !world.find_path(ends, Walker { climbs: false, ..walker }, 999).unwrap().is_complete
        );
    }
    let can_climb = [0.5, 1.5]
        .map(|x| world.move_box(body_at(feet(x, 2.0, 0.5)), DVec3::ZERO, 0.0).unwrap().can_climb);
    assert_eq!(can_climb, [true, false]);
}

#[test]
fn a_path_goes_round_what_costs_more_and_never_through_what_is_forbidden() {
    let (walker, ends) = (Walker::new(1.8, 1.0, 3.0), [feet(0.5, 0.0, 0.5), feet(9.5, 0.0, 0.5)]);
    for (block, y, crosses_a_moat) in [(MUD, -1, true), (FIRE, 0, false), (FIRE, 1, false)] {
        let path =
            world_with(&[([3, y, -2], [6, y + 1, 3], block)]).find_path(ends, walker, 999).unwrap();
        let is_clear =
            |point: &DVec3| !(3.0..6.0).contains(&point.x) || !(-2.0..3.0).contains(&point.z);
        assert!(path.is_complete && path.points.iter().all(is_clear), "{path:?}");
        let path = world_with(&[([3, y, -99], [4, y + 1, 99], block)])
            .find_path(ends, walker, 999)
            .unwrap();
        assert_eq!(path.is_complete, crosses_a_moat);
    }
}
