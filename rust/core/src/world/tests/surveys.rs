use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, IVec3, ivec2, ivec3};

use crate::base::coords::Face;
use crate::query::{census, map};
use crate::testing::*;
use crate::view::collision_faces;
use crate::*;

const BOUNDS: Area = Area::new(ivec3(-37, -9, -20), ivec3(30, 21, 40));

/// Rough ground with edits, of which only a part is streamed.
fn edited_scene(random: &mut Random) -> Scene {
    let content = Content::new(registry(), Arc::new(Rubble(random.next())));
    let mut scene = Scene::new(Content { bounds: BOUNDS, ..content }, 1);
    scene.stand_at(-30.0, 0.0, -15.0);
    scene.settle();
    edit(&mut scene.world, random);
    scene
}

fn edit(world: &mut World, random: &mut Random) {
    for _ in 0..12 {
        let fill = Edit::Fill(Shape::Box(random.area(BOUNDS, 24)), random.any_block());
        let _ = world.apply(fill);
        world.apply(Edit::Set(random.cell(BOUNDS), random.any_block())).unwrap();
    }
}

#[test]
fn counting_and_finding_agree_with_reading_each_cell() {
    for_seeds(20, |random| {
        let terrain = &mut edited_scene(random).world.terrain;
        let area = random.area(BOUNDS.grown(6), 50);
        let (ids, max_count) = ([random.below(9), 2], random.pick(&[0, 1, 7, 300, 100_000]));
        let counts = census::count(terrain, area).unwrap();
        let found = census::find(terrain, area, &ids.map(|id| id as i64), max_count).unwrap();

        let (mut expected, mut cells) = (BTreeMap::new(), Vec::new());
        for cell in area.intersection(BOUNDS).points().map(Cell) {
            let id = terrain.block(cell).id();
            *expected.entry(id).or_insert(0) += 1;
            cells.extend(ids.contains(&id.into()).then_some(cell));
        }
        expected.remove(&0);
        assert_eq!(counts, expected);
        let distance = |cell: IVec3| (cell * 2 + 1 - area.min - area.max).length_squared();
        cells.sort_by_key(|cell| (distance(cell.0), cell.0.to_array()));
        cells.truncate(max_count as usize);
        assert_eq!(found, cells);
    });
}

fn top_at(world: &mut World, at: IVec2) -> Option<(i32, u16)> {
    (BOUNDS.min.y..BOUNDS.max.y).rev().find_map(|y| {
        let block = world.terrain.block(Cell::new(at.x, y, at.y));
        (![0, TORCH.id()].contains(&block.id()))
            .then(|| (y + 1, world.registry().appearance(block, Face::PosY)))
    })
}

#[test]
fn a_map_has_the_highest_block_in_the_middle_of_each_square() {
    for_seeds(30, |random| {
        // The one has a skyline, which is exact, and the other has none.
        let content = match random.one_in(2) {
            true => flat(random.pick(&[0, 5, 40])),
            false => Content::new(registry(), Arc::new(Rubble(random.next()))),
        };
        let mut world = World::new(Content { bounds: BOUNDS, ..content }, 0).unwrap();
        edit(&mut world, random);
        let (corner, step) = (ivec2(-45, -23), random.pick(&[1, 3, 5, 8, 16]));
        let map = map::create(&mut world.terrain, corner, ivec2(81, 64), step.into()).unwrap();
        assert_eq!(map.size, ivec2(80 / step + 1, 63 / step + 1));
        for (index, pixel) in (0..).zip(map.pixels) {
            let square = ivec2(index % map.size.x, index / map.size.x);
            assert_eq!(pixel, top_at(&mut world, corner + square * step + step / 2));
        }
    });
}

#[test]
fn a_coarse_map_of_the_landscape_is_close_to_its_blocks() {
    let mut world = World::new(landscape(3), 0).unwrap();
    let corner = ivec2(-130, -70);
    let [coarse, fine] = [8, 1]
        .map(|step| map::create(&mut world.terrain, corner, IVec2::splat(256), step).unwrap());
    let close = (0..1024).filter(|index| {
        let exact = fine.pixels[(index / 32 * 8 + 4) * 256 + index % 32 * 8 + 4].unwrap();
        (coarse.pixels[*index].unwrap().0 - exact.0).abs() <= 3
    });
    assert!(close.count() > 850);
}

#[test]
fn the_faces_for_baking_are_those_of_the_colliders() {
    for_seeds(3, |random| {
        let mut scene = edited_scene(random);
        let settings = scene.world.settings();
        let faces = collision_faces(&mut scene.world.terrain, &settings, BOUNDS.grown(50)).unwrap();
        scene.configure(|settings| settings.collision_distance = 200);
        scene.settle();
        assert!(faces.len() > 20 && scene.stage.colliders == faces.into_iter().collect());
    });
}

#[test]
fn bad_input_is_refused_by_its_value() {
    let terrain = &mut World::new(flat(4), 0).unwrap().terrain;
    let (small, vast) = (Area::new(IVec3::ZERO, IVec3::ONE), Area::new(IVec3::MIN, IVec3::MAX));
    let mut map = |size, step| map::create(terrain, IVec2::MAX, size, step).map(drop);
    assert!(map(IVec2::splat(500), 7).is_ok());
    let errors = [
        (map(IVec2::ONE, 0), "step is 0"),
        (map(IVec2::ONE, 257), "step is 257"),
        (map(ivec2(4, -1), 1), "size is [4, -1]"),
        (map(IVec2::MAX, 1), "1048576"),
        (census::count(terrain, vast).map(drop), "16384"),
        (census::find(terrain, vast, &[1], 1).map(drop), "16384"),
        (census::find(terrain, small, &[1, 99], 1).map(drop), "99"),
        (census::find(terrain, small, &[-1], 1).map(drop), "-1"),
        (census::find(terrain, small, &[1], -5).map(drop), "max_count is -5"),
    ];
    for (result, words) in errors {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
