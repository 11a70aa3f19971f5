//! What a save includes, and what stays in memory.

use rustc_hash::FxHashMap;

use super::*;
use crate::testing::{Scene, for_seeds};

#[test]
fn edits_made_during_a_save_go_into_the_next_one() {
    let disk = disk_with_rounds(1);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    edit(&mut world, 2);
    world.save(SaveKind::Manual).unwrap();
    edit(&mut world, 3);
    for rounds in [2, 3] {
        world.wait_for_save();
        assert_eq!(world.has_unsaved_changes(), rounds == 2);
        assert!(
            State::of(&mut open(&folder_on(&disk.copy()), SLOT).unwrap()) == State::after(rounds)
        );
        world.save(SaveKind::Manual).unwrap();
    }
}

#[test]
fn a_save_writes_only_the_regions_that_changed() {
    let disk = disk_with_rounds(2);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    let before = disk.files();
    world.apply(Edit::BlockData(Cell(PLACES[0]), Some([2; 5].into()))).unwrap();
    assert!(!world.has_unsaved_changes(), "the same data is no change");
    world.apply(Edit::BlockData(Cell(PLACES[1]), Some([9].into()))).unwrap();
    world.close_slot().unwrap();
    let new = disk.files().into_keys().filter(|path| !before.contains_key(path));
    assert_eq!(
        new.map(|path| plain_name(&path)).collect::<Vec<_>>(),
        ["-2.0.a.region", "-2.0.b.region", "last", "manifest"].map(|end| format!("00000004.{end}"))
    );
}

#[test]
fn saved_edits_far_from_the_observers_leave_memory_and_come_back() {
    let mut scene = Scene::new(flat(10), 32);
    scene.world.open_slot(&folder_on(&MemoryDisk::new()), SLOT).unwrap();
    (1..=2).for_each(|round| edit(&mut scene.world, round));
    let mut edit_bytes_at = |x, saves: bool| {
        scene.stand_at(x, 10.0, 100.0);
        if saves {
            scene.world.save_now(SaveKind::Manual).unwrap();
        }
        (0..31).for_each(|_| drop(scene.frame()));
        scene.world.stats().edit_bytes
    };
    let unsaved = edit_bytes_at(9000.0, false);
    assert!((1..unsaved / 2).contains(&edit_bytes_at(150.0, true)));
    assert_eq!(edit_bytes_at(9000.0, false), 0);
    assert!(
        scene.world.stats().edited_cells > 10_000 && State::of(&mut scene.world) == State::after(2)
    );
}

#[test]
fn reading_many_regions_in_one_frame_keeps_few() {
    let folder = folder_on(&MemoryDisk::new());
    let mut world = open(&folder, SLOT).unwrap();
    let cells = || (0..1000).map(|region| Cell::new(region % 40 * 256, 50, region / 40 * 256));
    cells().for_each(|cell| world.apply(Edit::BlockData(cell, Some([1; 1000].into()))).unwrap());
    world.close_slot().unwrap();
    world.open_slot(&folder, SLOT).unwrap();
    assert!(cells().all(|cell| world.block_data(cell).unwrap().is_some()));
    assert!(world.stats().edit_bytes < 300_000);
}

#[test]
fn any_mix_of_edits_saves_and_reopenings_matches_a_map() {
    for_seeds(20, |random| {
        let disk = MemoryDisk::new();
        let mut scene = Scene::new(flat(0), 0);
        scene.world.open_slot(&folder_on(&disk), SLOT).unwrap();
        let space = Area::new(ivec3(-24, -20, 240), ivec3(24, 20, 272));
        let (mut current, mut saved) = (FxHashMap::default(), FxHashMap::default());
        for _ in 0..150 {
            match random.below(10) {
                0 => {
                    let (area, block) =
                        (random.area(space, 40).intersection(space), random.block());
                    scene.world.apply(Edit::Fill(Shape::Box(area), block)).unwrap();
                    current.extend(area.points().map(|cell| (cell, block)));
                }
                1 => {
                    scene.world.save(SaveKind::Automatic).unwrap();
                    saved = current.clone();
                }
                2 => (0..30).for_each(|_| drop(scene.frame())),
                3 if random.one_in(3) => {
                    scene.world = World::new(flat(0), 0).unwrap();
                    scene.world.open_slot(&folder_on(&disk), SLOT).unwrap();
                    current = saved.clone();
                }
                _ => {
                    let patch = random.area(space, 12).intersection(space);
                    for _ in 0..random.pick(&[1, 400]) {
                        let (cell, block) = (random.cell(patch), random.block());
                        scene.world.apply(Edit::Set(cell, block)).unwrap();
                        current.insert(cell.0, block);
                    }
                }
            }
        }
        scene.world.close_slot().unwrap();
        scene.world.open_slot(&folder_on(&disk), SLOT).unwrap();
        assert_eq!(scene.world.stats().edited_cells, current.len() as u64);
        assert!(space.points().all(|cell| scene.world.block(Cell(cell)).unwrap()
            == current.get(&cell).copied().unwrap_or_default()));
    });
}
