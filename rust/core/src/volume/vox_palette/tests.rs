use std::sync::Arc;

use crate::save::{SaveFolder, SaveKind, SaveNotice};
use crate::terrain::Edit;
use crate::testing::{for_seeds, registry, samples};
use crate::volume::vox_write::{chunk, numbers, wrap};
use crate::volume::*;
use crate::world::{Content, World};

fn load(file: &[u8]) -> Volume {
    Volume::from_file_bytes(file, "model.vox", 0).unwrap()
}

/// A row of voxels with the indices 1 to 255, and `order` as its `IMAP`. Each one's red is its index.
fn row(order: Option<&[u8]>) -> Volume {
    let voxels = (1..=255).flat_map(|index| [index - 1, 0, 0, index]);
    let colors: Vec<u8> = (1..=255).chain([0]).flat_map(|red| [red, 0, 0, 255]).collect();
    let chunks = [
        chunk(b"SIZE", &numbers([255, 1, 1])),
        chunk(b"XYZI", &[numbers([255]), voxels.collect()].concat()),
        chunk(b"RGBA", &colors),
        order.map_or(Vec::new(), |order| chunk(b"IMAP", order)),
    ];
    load(&wrap(&chunks.concat()))
}

/// The stored 3, 1 and 2 are shown as 1, 2 and 3. Unlike a swap, that differs from its inverse.
fn rotated_order() -> Vec<u8> {
    [3, 1, 2].into_iter().chain(4..=255).chain([0]).collect()
}

/// The type number and the red of each block along x.
fn types_and_reds(volume: &Volume) -> Vec<(u16, u8)> {
    let numbers = (0..255).map(|x| volume.block(Cell::new(x, 0, 0)).unwrap().id());
    numbers.map(|number| (number, volume.colors[&number][0])).collect()
}

fn saved_and_loaded(volume: &Volume) -> Volume {
    load(&vox_write::file(volume).unwrap())
}

fn world_on(level: Volume) -> World {
    World::new(Content { bounds: level.area(), ..Content::new(registry(), Arc::new(level)) }, 0)
        .unwrap()
}

#[test]
fn types_have_the_numbers_that_the_artist_sees() {
    let volume = row(Some(&rotated_order()));
    assert_eq!(types_and_reds(&volume)[..4], [(2, 1), (3, 2), (1, 3), (4, 4)]);
}

#[test]
fn any_order_keeps_each_voxel_and_its_colour_and_saves_back() {
    for_seeds(50, |random| {
        let mut order: Vec<u8> = (0..=255).collect();
        (1..256).for_each(|place| order.swap(place, random.below(place + 1)));
        let volume = row(Some(&order));
        for (index, (number, red)) in (1..=255).zip(types_and_reds(&volume)) {
            let shown = if index == order[255] { 0 } else { index };
            assert_eq!((order[usize::from(number) - 1], red), (shown, index));
        }
        let back = saved_and_loaded(&volume);
        assert!(back == volume && back.colors == volume.colors);
    });
}

#[test]
fn a_damaged_order_is_ignored() {
    let order = rotated_order();
    let repeating = [&order[..100], &[3], &order[101..]].concat();
    let too_long = [&order[..], &[0]].concat();
    for damaged in [&[][..], &order[..255], &too_long, &repeating, &[0; 256]] {
        assert_eq!(types_and_reds(&row(Some(damaged))), types_and_reds(&row(None)));
    }
}

#[test]
fn the_reordered_sample_looks_as_stored_under_the_artists_numbers() {
    let Some(folder) = samples("vox") else { return };
    let file = std::fs::read(folder.join("reordered_palette.vox")).unwrap();
    let shown = load(&file);
    let stored = read_volume(&file, "model.vox", 0, VoxNumbers::Stored).unwrap().0;

    let mut new_numbers = BTreeMap::new();
    for (cell, block) in stored.blocks() {
        let number = shown.block(cell).unwrap().id();
        assert_eq!(shown.colors[&number], stored.colors[&block.id()]);
        new_numbers.insert(block.id(), number);
    }
    assert_eq!([17, 21].map(|index| new_numbers[&index]), [17, 24]);
    let first_colors = [1, 2, 3].map(|number| shown.colors[&number]);
    assert_eq!(first_colors, [79, 12, 5].map(|index| stored.colors[&index]));
    let back = saved_and_loaded(&shown);
    assert!(back == shown && back.colors == shown.colors);
}

/// Version 0.1.0 ignored the order, so `row(None)` is what it made of the same file.
#[test]
fn edits_made_on_the_stored_numbers_keep_their_colours() {
    let (temporary, edited) = (tempfile::tempdir().unwrap(), Cell::new(9, 0, 0));
    let folder = SaveFolder::new(temporary.path());
    let mut old = world_on(row(None));
    let first = old.block(Cell::new(0, 0, 0)).unwrap();
    old.apply(Edit::Set(edited, first)).unwrap();
    let authored = old.snapshot().unwrap();
    old.open_slot(&folder, "slot").unwrap();
    old.save(SaveKind::Manual).unwrap();
    drop(old);

    let [mut played, mut built] = [(); 2].map(|()| world_on(row(Some(&rotated_order()))));
    played.open_slot(&folder, "slot").unwrap();
    assert!(matches!(played.take_save_notices()[..], [SaveNotice::SourceMismatch(_)]));
    built.set_content(Content { authored, ..built.content().clone() }).unwrap();
    for mut world in [played, built] {
        let mut level = world.copy(world.content().bounds).unwrap();
        level.renumber(&BTreeMap::new()).unwrap();
        let blocks = types_and_reds(&saved_and_loaded(&level));
        // The edit's number is now another colour's, so it gets the one that it left free.
        assert_eq!((&blocks[..3], blocks[9]), (&[(2, 1), (3, 2), (1, 3)][..], (10, 1)));
    }
}
