use std::sync::Arc;

use glam::{IVec3, ivec3};

use crate::testing::*;
use crate::*;

fn cube(min: i32, max: i32) -> Area {
    Area::new(IVec3::splat(min), IVec3::splat(max))
}

#[test]
fn bad_edits_name_their_value_and_change_nothing() {
    let mut world = World::new(flat(10), 0).unwrap();
    let (origin, huge) = (Cell::new(0, 0, 0), Area::new(IVec3::MIN, IVec3::MAX));
    let cases = [
        (Edit::Set(Cell::new(0, 192, 0), STONE), "(0, 192, 0) is outside"),
        (Edit::Set(Cell(IVec3::MIN), STONE), "-2147483648"),
        (Edit::Set(origin, Block::new(9, 0)), "id 9 is unknown"),
        (Edit::Fill(Shape::Box(huge), STONE), "more than 65536 chunks"),
        (Edit::Fill(Shape::Box(cube(500, 510)), STONE), "wholly outside"),
        (Edit::Fill(Shape::Sphere(origin, -2.0), STONE), "radius is -2"),
        (Edit::Fill(Shape::Sphere(origin, f64::NAN), STONE), "radius is NaN"),
        (Edit::Fill(Shape::Sphere(origin, f64::INFINITY), STONE), "more than 65536 chunks"),
        (Edit::Fill(Shape::Sphere(Cell(IVec3::MAX), 3.0), STONE), "wholly outside"),
        (Edit::ChunkData(ChunkPos(IVec3::MAX), None), "the chunk is (2147483647"),
        (Edit::BlockData(origin, Some(vec![0; 2 << 20].into())), "2097152 bytes"),
    ];
    for (edit, expected) in cases {
        let message = world.apply(edit).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!((world.stats().edited_cells, world.take_notices()), (0, vec![]));
}

#[test]
fn bad_bounds_are_refused() {
    let tall = Area::new(ivec3(0, 0, 0), ivec3(1, 5000, 1));
    for bounds in [cube(5, 5), cube(5, -5), tall, Area::new(ivec3(i32::MIN, 0, 0), IVec3::ONE)] {
        assert!(World::new(Content { bounds, ..flat(1) }, 0).is_err());
    }
}

#[test]
fn notices_report_real_changes_and_collapse_past_the_limit() {
    let mut scene = Scene::new(flat(10), 0);
    scene.set(0, 0, 0, STONE);
    scene.set(0, 0, 0, Block::new(1, 5));
    assert_eq!(
        scene.world.take_notices(),
        [Notice::BlockChanged(Cell::new(0, 0, 0), STONE, Block::new(1, 5))]
    );

    (0..4096).for_each(|x| scene.set(x, 20, 0, STONE));
    assert_eq!(scene.world.take_notices().len(), 4096);
    (0..4097).for_each(|x| scene.set(x, 21, 0, STONE));
    assert_eq!(
        scene.world.take_notices(),
        [Notice::AreaChanged(Area::new(ivec3(0, 21, 0), ivec3(4097, 22, 1)))]
    );
}

#[test]
fn block_data_lasts_until_the_type_changes() {
    let mut world = World::new(flat(10), 0).unwrap();
    let (cell, data) = (Cell::new(3, 3, 3), Some(Bytes::from([7])));
    let cases = [
        (Edit::Set(cell, Block::new(1, 9)), true),
        (Edit::Fill(Shape::Box(cube(-20, 20)), STONE), true),
        (Edit::Fill(Shape::Box(cube(0, 3)), OVEN), true),
        (Edit::Set(cell, OVEN), false),
        (Edit::Fill(Shape::Sphere(cell, 0.0), WATER), false),
    ];
    world.apply(Edit::ChunkData(cell.chunk(), data.clone())).unwrap();
    for (edit, is_kept) in cases {
        world.apply(Edit::BlockData(cell, data.clone())).unwrap();
        world.apply(edit).unwrap();
        assert_eq!(world.block_data(cell).unwrap().is_some(), is_kept);
    }
    assert_eq!(world.chunk_data(cell.chunk()).unwrap(), data);
}

#[test]
fn edits_keep_their_names_and_cells_through_changes_of_content() {
    let mut world = World::new(flat(10), 0).unwrap();
    let cell = Cell::new(100, 50, 0);
    world.apply(Edit::Set(cell, Block::new(OVEN.id(), 3))).unwrap();
    let blocks = Registry::new(["water", "stone"].map(BlockType::new)).unwrap();
    world.set_content(Content { blocks, ..flat(10) }).unwrap();
    assert_eq!(world.block(cell).unwrap(), Block::new(3, 3));
    assert_eq!(world.registry().placeholders().collect::<Vec<_>>(), ["oven"]);
    assert_eq!(world.block(Cell::new(0, 0, 0)).unwrap(), Block::new(2, 0));

    world.set_content(Content { bounds: cube(0, 16), ..flat(10) }).unwrap();
    world.set_content(flat(10)).unwrap();
    assert_eq!(world.block(cell).unwrap(), Block::new(OVEN.id(), 3));
}

#[test]
fn reading_far_and_wide_keeps_the_cache_small() {
    let mut world =
        World::new(Content::new(registry(), Arc::new(Heightmap::flat(8, "stone"))), 0).unwrap();
    for x in -2000..2000 {
        assert_eq!(world.block(Cell::new(x * 16, 7, 0)).unwrap(), STONE);
    }
    assert!(world.stats().block_bytes < 1024 * 700);
}
