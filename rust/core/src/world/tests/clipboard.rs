use std::sync::Arc;

use glam::{IVec3, ivec3};

use crate::testing::*;
use crate::*;

fn paste(
    world: &mut World,
    volume: &Volume,
    origin: IVec3,
    quarter_turns: u8,
    skip_air: bool,
) -> Result<()> {
    world.apply(Edit::Paste {
        volume: Arc::new(volume.clone()),
        origin: Cell(origin),
        quarter_turns,
        skip_air,
    })
}

#[test]
fn four_quarter_turns_and_a_round_trip_through_bytes_change_nothing() {
    for_seeds(10, |random| {
        let mut world = World::new(flat(0), 0).unwrap();
        let area = random.area(Area::new(IVec3::splat(-20), IVec3::ZERO), 24);
        for _ in 0..300 {
            let cell = random.cell(area);
            world.apply(Edit::Set(cell, random.any_block())).unwrap();
            world.apply(Edit::BlockData(cell, Some([random.next() as u8].into()))).unwrap();
        }
        let original = world.copy(area).unwrap();
        let mut volume = Volume::from_bytes(&original.to_bytes()).unwrap();
        for _ in 0..4 {
            let size = volume.size();
            paste(&mut world, &volume, area.min + 5, 1, false).unwrap();
            volume = world
                .copy(Area::new(area.min + 5, area.min + 5 + ivec3(size.z, size.y, size.x)))
                .unwrap();
        }
        assert!(volume == original);
    });
}

#[test]
fn a_turn_is_anticlockwise_and_blocks_go_by_name() {
    let mut volume = Volume::new(ivec3(3, 1, 2)).unwrap();
    let [ruby, stairs] = ["ruby", "stairs"].map(|name| volume.type_of(name).unwrap());
    volume.set_block(Cell::new(2, 0, 0), Block::new(stairs, 4 + 3)).unwrap();
    volume.set_block(Cell::new(0, 0, 0), Block::new(ruby, 0)).unwrap();
    let mut world = World::new(flat(1), 0).unwrap();
    paste(&mut world, &volume, IVec3::ZERO, 1, true).unwrap();
    let row = [0, 1, 2].map(|z| world.block(Cell::new(0, 0, z)).unwrap());
    assert_eq!(
        row,
        [Block::new(STAIRS.id(), 4), STONE, Block::new(world.registry().id("ruby").unwrap(), 1)]
    );
}

#[test]
fn bad_copies_and_pastes_are_refused() {
    let mut world = World::new(flat(1), 0).unwrap();
    let mut unnamed = Volume::new(IVec3::ONE).unwrap();
    unnamed.set_block(Cell::new(0, 0, 0), Block::new(77, 0)).unwrap();
    let huge = Volume::new(IVec3::splat(4096)).unwrap();
    let cases = [
        (&huge, IVec3::ZERO, "68719476736"),
        (&unnamed, IVec3::MAX, "outside"),
        (&unnamed, IVec3::MIN, "outside"),
    ];
    for (volume, origin, expected) in cases {
        let message = paste(&mut world, volume, origin, 3, false).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(
        world.copy(Area::new(IVec3::MIN, IVec3::MAX)).is_err() && Volume::new(-IVec3::ONE).is_err()
    );
    assert_eq!(world.stats().edited_cells, 0);
    let bytes = unnamed.to_bytes();
    assert!((0..bytes.len()).all(|length| Volume::from_bytes(&bytes[..length]).is_err()));
}
