use std::sync::Arc;

use glam::{DVec3, IVec3, dvec3, ivec3};

use crate::testing::*;
use crate::*;

/// Where the ray enters and leaves a cell, and the axis that it enters along.
fn span(cell: IVec3, origin: DVec3, direction: DVec3) -> (f64, f64, usize) {
    let [low, high] = [cell, cell + 1].map(|corner| (corner.as_dvec3() - origin) / direction);
    let enter = low.min(high);
    (enter.max_element(), low.max(high).min_element(), enter.max_position())
}

#[test]
fn a_ray_hits_what_testing_every_cell_finds() {
    for_seeds(8, |random| {
        let bounds = Area::new(ivec3(-20, -6, -18), ivec3(5, 8, 17));
        let source = Arc::new(Rubble(random.next()));
        let mut world =
            World::new(Content { bounds, ..Content::new(registry(), source.clone()) }, 0).unwrap();
        let blocks: Vec<_> = bounds.points().map(|cell| (cell, source.block(Cell(cell)))).collect();
        let mut hits = 0;
        for _ in 0..400 {
            let origin = random.cell(bounds.grown(4)).0.as_dvec3() + random.unit();
            let mut direction = (random.unit() - 0.5) * 3.0;
            if random.one_in(3) {
                direction[random.below(3)] = 0.0;
            }
            let (reach, mask) = (random.unit().x * 60.0, random.pick(&[1, 2, 3]));
            let targets = blocks
                .iter()
                .filter(|(_, block)| world.registry().type_of(*block).ray_layers & mask != 0);
            let crossed = targets.filter_map(|&(cell, block)| {
                let (enter, leave, axis) = span(cell, origin, direction);
                let facing = if enter < 0.0 { 0 } else { -direction[axis].signum() as i32 };
                let hit = Hit {
                    cell: Cell(cell),
                    block,
                    normal: IVec3::AXES[axis] * facing,
                    distance: enter.max(0.0),
                };
                (hit.distance < leave && hit.distance <= reach).then_some(hit)
            });
            let expected = crossed.min_by(|a, b| a.distance.total_cmp(&b.distance));
            assert_eq!(world.raycast(origin, direction, reach, mask).unwrap(), expected);
            hits += usize::from(expected.is_some());
        }
        assert!(hits > 60);
    });
}

#[test]
fn a_ray_from_whole_coordinates_along_an_axis_hits_its_own_column() {
    let mut world = World::new(flat(10), 0).unwrap();
    for (height, distance) in [(20.0, 10.0), (10.0, 0.0)] {
        let hit = world.raycast(dvec3(-16.0, height, 16.0), -DVec3::Y, 10.0, 1).unwrap().unwrap();
        assert_eq!(
            (hit.cell, hit.normal, hit.distance),
            (Cell::new(-16, 9, 16), IVec3::Y, distance)
        );
    }
    assert_eq!(world.raycast(dvec3(0.0, 10.0, 0.0), DVec3::X, 100.0, 1).unwrap(), None);
}

#[test]
fn a_ray_cannot_slip_between_diagonal_blocks() {
    let mut scene = Scene::new(flat(0), 0);
    scene.set(1, 0, 0, STONE);
    scene.set(0, 0, 1, STONE);
    assert!(
        scene.world.raycast(DVec3::splat(0.5), dvec3(1.0, 0.0, 1.0), 5.0, 1).unwrap().is_some()
    );
}

#[test]
fn bad_rays_are_refused_by_name_and_remote_ones_miss() {
    let mut world = World::new(flat(10), 0).unwrap();
    let mut refusal = |origin, direction, reach| {
        world.raycast(origin, direction, reach, 1).unwrap_err().to_string()
    };
    assert!(refusal(DVec3::NAN, DVec3::X, 1.0).contains("origin is [NaN"));
    assert!(refusal(DVec3::ZERO, DVec3::ZERO, 1.0).contains("direction is [0, 0, 0]"));
    assert!(refusal(DVec3::ZERO, DVec3::INFINITY, 1.0).contains("direction"));
    for reach in [-1.0, f64::NAN, f64::INFINITY, 20_000.0] {
        assert!(
            refusal(DVec3::ZERO, DVec3::X, reach).contains(&format!("max_distance is {reach}"))
        );
    }
    assert_eq!(world.raycast(DVec3::splat(1e300), -DVec3::ONE, 9000.0, 1).unwrap(), None);
}

#[test]
fn a_ray_meets_a_shaped_block_where_its_collider_does() {
    let corner = |x, y, z| ModelVertex {
        position: glam::vec3(x, y, z),
        normal: glam::Vec3::Y,
        uv: glam::Vec2::ZERO,
    };
    let ramp =
        Model::new(vec![corner(0.1, 0.0, 0.1), corner(0.9, 0.2, 0.1), corner(0.5, 0.9, 0.8)])
            .unwrap();
    for form in [Form::Slab, Form::Stairs, Form::Cross, Form::Model(Arc::new(ramp))] {
        let blocks = Registry::new([BlockType { form, ..BlockType::new("stone") }]).unwrap();
        let mut scene = Scene::new(Content { blocks, ..flat(0) }, 16);
        scene.stand_at(0.0, 0.0, 0.0);
        let mut outcomes = [0, 0];
        for_seeds(8, |random| {
            scene.set(0, 0, 0, Block::new(1, random.below(8) as u8));
            scene.settle();
            let as_model = scene.stage.colliders[&ChunkPos(IVec3::ZERO)]
                .iter()
                .map(|at| corner(at.x, at.y, at.z));
            let collider = Model::new(as_model.collect()).unwrap();
            for _ in 0..100 {
                let origin = (random.unit() - 0.5).normalize() * 3.0;
                let direction = (random.unit() - origin).normalize();
                let hit = scene
                    .world
                    .raycast(origin, direction, 9.0, 1)
                    .unwrap()
                    .map(|hit| (hit.distance, hit.normal));
                let expected = collider.intersect(glam::Mat3::IDENTITY, origin, direction);
                assert_eq!(hit.map(|hit| hit.1), expected.map(|hit| hit.1));
                assert!(
                    hit.zip(expected)
                        .is_none_or(|(hit, expected)| (hit.0 - expected.0).abs() < 1e-5)
                );
                outcomes[usize::from(hit.is_some())] += 1;
            }
        });
        assert!(outcomes.iter().all(|&count| count > 20));
    }
}
