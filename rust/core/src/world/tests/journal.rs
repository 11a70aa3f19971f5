//! Following the edits, and taking them away.

use std::sync::Arc;
use std::time::Duration;

use glam::{IVec3, ivec3};

use crate::base::codec;
use crate::testing::*;
use crate::*;

/// It reaches into four regions, and ends within chunks.
const BOUNDS: Area = Area::new(ivec3(-27, -13, -21), ivec3(40, 22, 19));

fn rubble() -> Content {
    let mut content = Content { bounds: BOUNDS, ..Content::new(registry(), Arc::new(Rubble(3))) };
    let mut editor = World::new(content.clone(), 0).unwrap();
    editor.apply(Edit::Fill(Shape::Sphere(Cell::new(0, 0, 0), 6.0), OVEN)).unwrap();
    editor.apply(Edit::BlockData(Cell::new(1, 1, 1), Some([9].into()))).unwrap();
    content.authored = editor.snapshot().unwrap();
    content
}

fn any_edit(world: &mut World, random: &mut Random) -> Edit {
    // A few cells are edited often, so that data meets other edits.
    let busy = Area::new(IVec3::splat(-1), IVec3::splat(2));
    let within = random.pick(&[BOUNDS, busy]);
    let (cell, data) =
        (random.cell(within), (!random.one_in(4)).then(|| Bytes::from([random.next() as u8])));
    match random.below(16) {
        0 => Edit::Fill(Shape::Box(random.area(BOUNDS, 40)), random.any_block()),
        1 => Edit::Fill(Shape::Sphere(cell, random.unit().x * 9.0), random.any_block()),
        2 => Edit::Paste {
            volume: world.copy(random.area(busy, 8)).unwrap().into(),
            origin: cell,
            quarter_turns: random.below(4) as u8,
            skip_air: random.one_in(2),
        },
        3 | 4 => Edit::Revert(random.area(within, 40)),
        5 => Edit::ChunkEdits(
            cell.chunk(),
            world.chunk_edits(random.cell(BOUNDS).chunk()).unwrap().into(),
        ),
        6..9 => Edit::BlockData(cell, data),
        9 => Edit::ChunkData(cell.chunk(), data),
        10 => Edit::Set(cell, world.block(cell).unwrap()),
        _ => Edit::Set(cell, random.any_block()),
    }
}

/// Every block by name, and all data.
fn contents(world: &mut World) -> (Vec<(String, u8)>, Vec<Option<Bytes>>) {
    let blocks: Vec<_> = BOUNDS.points().map(|at| world.block(Cell(at)).unwrap()).collect();
    let named =
        blocks.iter().map(|&block| (world.registry().type_of(block).name.clone(), block.state()));
    let named = named.collect();
    let mut data: Vec<_> = BOUNDS.points().map(|at| world.block_data(Cell(at)).unwrap()).collect();
    data.extend(BOUNDS.chunks().map(|at| world.chunk_data(at).unwrap()));
    (named, data)
}

fn layers(world: &mut World) -> Vec<(ChunkPos, Vec<u8>)> {
    world.edited_chunks().into_iter().map(|at| (at, world.chunk_edits(at).unwrap())).collect()
}

#[test]
fn a_world_that_follows_the_changed_chunks_ends_equal_through_edits_reverts_saves_and_unloads() {
    for_seeds(8, |random| {
        let folder = tempfile::tempdir().unwrap();
        let folder = SaveFolder::new(folder.path());
        let mut first = Scene::new(rubble(), 20);
        first.set_budget(Duration::ZERO);
        first.world.open_slot(&folder, "slot").unwrap();
        // Its ids differ, and it has only placeholders for most of the blocks.
        let blocks = Registry::new(["water", "stone"].map(BlockType::new)).unwrap();
        let mut second = Scene::new(Content { blocks, ..rubble() }, 32);
        second.stand_at(0.0, 0.0, 0.0);
        let mut follow = |first: &mut World| {
            for at in first.take_changed_chunks() {
                second
                    .world
                    .apply(Edit::ChunkEdits(at, first.chunk_edits(at).unwrap().into()))
                    .unwrap();
            }
            second.frame();
        };
        for _ in 0..250 {
            match random.below(60) {
                0 => first.world.save(SaveKind::Manual).unwrap(),
                1 => {
                    first.world.close_slot().unwrap();
                    first.world.open_slot(&folder, "slot").unwrap();
                }
                2 => first.world.unload(&mut first.stage),
                3 | 4 => first.stand_at(random.pick(&[0.0, 30.0, 9000.0]), 0.0, 0.0),
                5 => (0..40).for_each(|_| drop(first.frame())),
                // More than the journal holds.
                6 => (0..5000).for_each(|_| {
                    first.world.apply(Edit::Set(random.cell(BOUNDS), STONE)).unwrap()
                }),
                7..16 => follow(&mut first.world),
                _ => {
                    let edit = any_edit(&mut first.world, random);
                    first.world.apply(edit).unwrap();
                }
            }
        }
        follow(&mut first.world);
        assert!(layers(&mut first.world) == layers(&mut second.world));
        assert!(contents(&mut first.world) == contents(&mut second.world));
        assert_eq!(first.world.stats().edited_cells, second.world.stats().edited_cells);
    });
}

#[test]
fn the_changed_chunks_are_exactly_those_whose_layer_differs() {
    for_seeds(4, |random| {
        let mut scene = Scene::new(rubble(), 64);
        scene.stand_at(0.0, 0.0, 0.0);
        scene.settle();
        let all = |world: &mut World| {
            BOUNDS.chunks().map(|at| world.chunk_edits(at).unwrap()).collect::<Vec<_>>()
        };
        for _ in 0..60 {
            let (before, edit) = (all(&mut scene.world), any_edit(&mut scene.world, random));
            scene.world.apply(edit.clone()).unwrap();
            let pairs = BOUNDS.chunks().zip(before.into_iter().zip(all(&mut scene.world)));
            let differing = pairs.filter(|(_, (old, new))| old != new).map(|(at, _)| at);
            assert_eq!(
                scene.world.take_changed_chunks(),
                world::editing::sorted(differing),
                "{edit:?}"
            );
        }
    });
}

#[test]
fn reverting_shows_the_authored_edits_and_the_source_in_blocks_meshes_and_colliders() {
    for_seeds(6, |random| {
        let [mut scene, mut untouched] = [(); 2].map(|()| Scene::new(rubble(), 64));
        for scene in [&mut scene, &mut untouched] {
            scene.stand_at(0.0, 0.0, 0.0);
            scene.settle();
        }
        for _ in 0..60 {
            let edit = any_edit(&mut scene.world, random);
            scene.world.apply(edit).unwrap();
        }
        let area = random.area(BOUNDS, 30);
        let before: Vec<_> =
            BOUNDS.points().map(|at| scene.world.block(Cell(at)).unwrap()).collect();
        scene.world.apply(Edit::Revert(area)).unwrap();
        for (cell, before) in BOUNDS.points().map(Cell).zip(before) {
            let expected =
                if area.contains(cell) { untouched.world.block(cell).unwrap() } else { before };
            assert_eq!(scene.world.block(cell).unwrap(), expected, "at {cell}");
        }

        scene.world.apply(Edit::Revert(BOUNDS)).unwrap();
        scene.settle();
        assert!(contents(&mut scene.world) == contents(&mut untouched.world));
        assert!(
            scene.stage.meshes == untouched.stage.meshes
                && scene.stage.colliders == untouched.stage.colliders
        );
        assert_eq!((scene.world.edited_chunks(), scene.world.stats().edited_cells), (vec![], 0));
        assert!(scene.world.snapshot().unwrap().is_empty());
    });
}

#[test]
fn thousands_of_edits_far_apart_name_only_their_chunks() {
    let mut world = World::new(flat(10), 0).unwrap();
    for index in 0..4200 {
        let cell =
            Cell::new(index % 2 * 10_000 + index / 2 % 16, 16 + index / 32 % 16, index / 512);
        world.apply(Edit::Set(cell, STONE)).unwrap();
    }
    assert_eq!(world.take_changed_chunks(), [0, 625].map(|x| ChunkPos(ivec3(x, 1, 0))));
    assert!(matches!(world.take_notices()[..], [Notice::AreaChanged(_)]));
}

#[test]
fn edits_of_data_do_not_crowd_out_the_notices_of_blocks() {
    let mut world = World::new(flat(10), 0).unwrap();
    for x in 0..4096 {
        world.apply(Edit::Set(Cell::new(x, 20, 0), STONE)).unwrap();
        world.apply(Edit::BlockData(Cell::new(x, 20, 0), Some([1].into()))).unwrap();
    }
    assert_eq!(world.take_notices().len(), 4096);
}

#[test]
fn bad_chunk_edits_and_reverts_are_refused_and_change_nothing() {
    let (mut world, at) = (World::new(flat(10), 0).unwrap(), ChunkPos(IVec3::ZERO));
    world.apply(Edit::Fill(Shape::Sphere(Cell::new(8, 8, 8), 5.0), OVEN)).unwrap();
    world.apply(Edit::BlockData(Cell::new(8, 8, 8), Some([1, 2].into()))).unwrap();
    let good = world.chunk_edits(at).unwrap();
    world.take_changed_chunks();
    let mut newer = good.clone();
    newer[4] = 2;
    let (body, checksum) = newer.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    let replace = |bytes: Vec<u8>| Edit::ChunkEdits(at, bytes.into());
    for (edit, expected) in [
        (replace(good[..9].into()), "cut short at 9 bytes"),
        (replace(good[..good.len() - 1].into()), "fails its checksum"),
        (replace(world.snapshot().unwrap().to_bytes().unwrap()), "of another kind"),
        (replace(newer), "unknown version 2"),
        (replace(vec![0; limits::MAX_CHUNK_EDITS_BYTES + 1]), "the limit is"),
        (Edit::ChunkEdits(ChunkPos(ivec3(0, 99, 0)), good.clone().into()), "(0, 99, 0)"),
        (Edit::Revert(Area::new(IVec3::MIN, IVec3::MAX)), "more than 65536 chunks"),
        (Edit::Revert(Area::new(IVec3::splat(500), IVec3::splat(501))), "wholly outside"),
    ] {
        let message = world.apply(edit).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(
        (world.chunk_edits(at).unwrap(), world.take_changed_chunks()),
        (good.clone(), vec![])
    );

    let contents = codec::unseal(*b"VWCE", &good).unwrap();
    for_seeds(400, |random| {
        let lying = codec::seal(*b"VWCE", &mutated(&contents, random)).unwrap();
        let (before, names) = (world.chunk_edits(at).unwrap(), world.registry().names().count());
        if world.apply(replace(lying)).is_err() {
            assert_eq!(
                (world.chunk_edits(at).unwrap(), world.registry().names().count()),
                (before, names)
            );
        }
    });
}

#[test]
fn a_paste_that_passes_the_limit_of_data_midway_changes_nothing() {
    let mut world = World::new(flat(10), 0).unwrap();
    let mut volume = Volume::new(ivec3(200, 1, 1)).unwrap();
    let (ruby, data) =
        (Block::new(volume.type_of("ruby").unwrap(), 0), Bytes::from(vec![1; 1 << 20]));
    for x in 0..200 {
        volume.set_block(Cell::new(x, 0, 0), ruby).unwrap();
        volume.set_data(Cell::new(x, 0, 0), Some(data.clone())).unwrap();
    }
    let origin = Cell::new(-20, 5, 0);
    let pasted = world.apply(Edit::Paste {
        volume: volume.into(),
        origin,
        quarter_turns: 0,
        skip_air: true,
    });
    assert!(matches!(pasted, Err(Error::DataTooLarge { .. })));
    assert_eq!((world.block(origin).unwrap(), world.registry().id("ruby")), (STONE, None));
    assert_eq!((world.edited_chunks(), world.take_notices()), (vec![], vec![]));
}
