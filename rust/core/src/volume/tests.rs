use glam::ivec3;

use super::vox_write::{attributes, chunk, numbers, transform, wrap};
use super::*;
use crate::testing::{for_seeds, largest_allocation, mutated, registry, samples};
use crate::world::{Content, World};

fn load(file: &[u8], frame: u32) -> Result<Volume> {
    Volume::from_file_bytes(file, "model.VOX", frame)
}

fn cells(volume: &Volume) -> Vec<([i32; 3], u16)> {
    let mut cells: Vec<_> =
        volume.blocks().map(|(cell, block)| (cell.0.to_array(), block.id())).collect();
    cells.sort_unstable();
    cells
}

/// A bar of 4 x 1 x 1 with colour 1 at its start and 2 at its end, and a dot of colour 3.
fn scene(nodes: &[Vec<u8>]) -> Vec<u8> {
    let bar = [
        chunk(b"SIZE", &numbers([4, 1, 1])),
        chunk(b"XYZI", &[2, 0, 0, 0, 0, 0, 0, 1, 3, 0, 0, 2]),
    ];
    let dot = [chunk(b"SIZE", &numbers([1, 1, 1])), chunk(b"XYZI", &[1, 0, 0, 0, 0, 0, 0, 3])];
    wrap(&[&bar[..], &dot, nodes].concat().concat())
}

/// The dot at the origin; and the bar, turned from x to y, in a group that is 5 higher.
fn nested_scene() -> Vec<u8> {
    let animated = [
        numbers([7, 0, 2, 1]),
        attributes(&[("_f", "0")]),
        numbers([0]),
        attributes(&[("_f", "3")]),
    ]
    .concat();
    scene(&[
        transform(0, 1, &[]),
        chunk(b"nGRP", &numbers([1, 0, 2, 2, 6])),
        transform(2, 3, &[("_t", "0 0 5")]),
        chunk(b"nGRP", &numbers([3, 0, 1, 4])),
        transform(4, 5, &[("_r", "17"), ("_t", "3 0 0")]),
        chunk(b"nSHP", &numbers([5, 0, 1, 0, 0])),
        transform(6, 7, &[]),
        chunk(b"nSHP", &animated),
    ])
}

#[test]
fn the_sample_models_have_their_sizes_and_counts() {
    let Some(folder) = samples("vox") else { return };
    for (name, size, count) in [
        ("chr_knight", [20, 20, 21], 398),
        ("chr_cat", [20; 3], 563),
        ("deer", [26, 27, 9], 355),
        ("monu9", [97, 79, 97], 32_832),
    ] {
        let file = std::fs::read(folder.join(name).with_extension("vox")).unwrap();
        let volume = load(&file, 0).unwrap();
        assert_eq!((volume.size.to_array(), volume.blocks().count()), (size, count));
        assert_eq!(load(&file, 3).is_ok_and(|last| cells(&last) != cells(&volume)), name == "deer");
        let back = load(&vox_write::file(&volume).unwrap(), 0).unwrap();
        assert!(back == volume && back.colors == volume.colors);
    }
}

#[test]
fn a_scene_is_turned_shifted_and_stood_upright() {
    let volume = load(&nested_scene(), 0).unwrap();
    assert_eq!(cells(&volume), [([0, 0, 1], 3), ([2, 5, 0], 2), ([2, 5, 3], 1)]);
    assert_eq!(
        [1, 2, 216, 255].map(|index| volume.colors[&index]),
        [[255; 3], [255, 255, 204], [0xee, 0, 0], [0x11; 3]]
    );
    assert_eq!([2, 3].map(|frame| load(&nested_scene(), frame).unwrap().blocks().count()), [3, 4]);
}

#[test]
fn a_volume_wider_than_one_model_saves_back() {
    for_seeds(4, |random| {
        let mut volume =
            Volume::new(random.area(Area::new(IVec3::ZERO, IVec3::ONE), 600).max).unwrap();
        (0..200).for_each(|_| {
            volume
                .set_block(random.cell(volume.area()), Block::new(1 + random.below(255) as u16, 0))
                .unwrap()
        });
        assert!(load(&vox_write::file(&volume).unwrap(), 0).unwrap() == volume);
    });
}

#[test]
fn bad_vox_files_are_named_with_the_byte_and_the_cause() {
    let lying = [chunk(b"SIZE", &numbers([1, 1, 1])), chunk(b"XYZI", &numbers([i32::MAX]))];
    let spread = [
        transform(0, 1, &[]),
        chunk(b"nGRP", &numbers([1, 0, 2, 2, 3])),
        transform(2, 3, &[("_t", "99999 0 0")]),
        chunk(b"nSHP", &numbers([3, 0, 1, 0, 0])),
    ];
    let cases = [
        (vec![], "model.VOX cannot be loaded: at byte 0, the magic"),
        (b"GIF89a".to_vec(), "the magic is \"GIF8\""),
        (wrap(&[]), "no model"),
        (wrap(&lying.concat()), "at byte 60, the list of voxels needs 8589934588 bytes"),
        (scene(&[transform(0, 0, &[])]), "contains itself"),
        (scene(&[transform(0, 9, &[])]), "no node 9"),
        (scene(&[transform(0, 1, &[("_r", "0")])]), "rotation \"0\""),
        (scene(&spread), "size is (100003"),
    ];
    for (file, expected) in cases {
        let message = load(&file, 0).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let file = nested_scene();
    assert!((0..file.len()).all(|length| load(&file[..length], 0).is_err()));
    for_seeds(4000, |random| {
        assert!(largest_allocation(|| drop(load(&mutated(&file, random), 0))) < 16 << 20)
    });
}

#[test]
fn a_level_shows_its_unnamed_types_in_colour_and_gets_their_numbers_back() {
    let mut level = Volume::new(ivec3(3, 1, 1)).unwrap();
    [700, 5].into_iter().zip(0..).for_each(|(number, x)| {
        level.set_block(Cell::new(x, 0, 0), Block::new(number, 9)).unwrap()
    });
    (level.names, level.colors) = ([(5, "stone".into())].into(), [(700, [1, 2, 3])].into());
    let mut world = World::new(
        Content { bounds: level.area(), ..Content::new(registry(), std::sync::Arc::new(level)) },
        0,
    )
    .unwrap();
    let unnamed = world.block(Cell::new(0, 0, 0)).unwrap();
    assert_eq!(
        (world.registry().type_of(unnamed).tint, world.registry().placeholders().count()),
        ([1, 2, 3], 0)
    );

    world.apply(crate::terrain::Edit::Set(Cell::new(2, 0, 0), crate::testing::OVEN)).unwrap();
    let mut copy = world.copy(world.content().bounds).unwrap();
    copy.renumber(&[("stone".into(), 1), ("unused".into(), 2)].into()).unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| copy.block(Cell::new(x, 0, 0)).unwrap()),
        [Block::new(700, 9), Block::new(1, 9), Block::new(3, 0)]
    );
}
