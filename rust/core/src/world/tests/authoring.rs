use std::sync::Arc;

use glam::{IVec3, ivec3};

use crate::testing::*;
use crate::*;

const PLOT: Area = Area::new(ivec3(-20, -8, -20), ivec3(20, 12, 20));

fn rubble() -> Content {
    let mut content = Content::new(registry(), Arc::new(Rubble(7)));
    content.bounds = Area::new(ivec3(-24, -16, -24), ivec3(24, 16, 24));
    content
}

fn scribble(world: &mut World, random: &mut Random) {
    let edit = match random.below(3) {
        0 => Edit::Fill(Shape::Box(random.area(PLOT, 20)), random.block()),
        1 => Edit::Fill(Shape::Sphere(random.cell(PLOT), 4.0), random.block()),
        _ => Edit::Set(random.cell(PLOT), random.block()),
    };
    world.apply(edit).unwrap();
}

fn names_in(world: &mut World) -> Vec<(String, u8)> {
    let blocks: Vec<_> = PLOT.points().map(|at| world.block(Cell(at)).unwrap()).collect();
    blocks
        .iter()
        .map(|&block| (world.registry().type_of(block).name.clone(), block.state()))
        .collect()
}

fn authored(edits: impl IntoIterator<Item = Edit>) -> Content {
    let mut editor = World::new(flat(4), 0).unwrap();
    edits.into_iter().for_each(|edit| editor.apply(edit).unwrap());
    Content { authored: editor.snapshot().unwrap(), ..flat(4) }
}

#[test]
fn restoring_any_snapshot_brings_back_its_blocks_and_their_meshes() {
    for_seeds(4, |random| {
        let mut scene = Scene::new(rubble(), 32);
        scene.stand_at(0.0, 0.0, 0.0);
        scene.settle();
        let mut steps = Vec::new();
        for _ in 0..10 {
            steps.push((scene.world.snapshot().unwrap(), names_in(&mut scene.world)));
            scribble(&mut scene.world, random);
            if random.one_in(2) {
                let (snapshot, names) = &steps[random.below(steps.len())];
                scene.world.restore(snapshot).unwrap();
                assert!(names_in(&mut scene.world) == *names);
            }
        }
        scene.settle();

        let mut fresh =
            Scene::new(Content { authored: scene.world.snapshot().unwrap(), ..rubble() }, 32);
        fresh.stand_at(0.0, 0.0, 0.0);
        fresh.settle();
        assert!(scene.stage.meshes == fresh.stage.meshes);
        assert!(scene.stage.colliders == fresh.stage.colliders);
    });
}

#[test]
fn stored_edits_mean_the_same_in_a_reordered_block_set() {
    for_seeds(4, |random| {
        let mut editor = World::new(rubble(), 0).unwrap();
        (0..20).for_each(|_| scribble(&mut editor, random));
        let bytes = editor.snapshot().unwrap().to_bytes().unwrap();
        let authored = AuthoredEdits::from_bytes(&bytes).unwrap();
        assert_eq!(authored.to_bytes().unwrap(), bytes);

        let blocks = Registry::new(["water", "slab", "stone"].map(BlockType::new)).unwrap();
        let mut game = World::new(Content { authored, blocks, ..rubble() }, 0).unwrap();
        assert!(names_in(&mut game) == names_in(&mut editor));
        assert_eq!(game.stats().edited_cells, 0);
    });
}

#[test]
fn the_players_edits_lie_over_authored_ones_which_an_update_may_change() {
    let wall = |block| Edit::Fill(Shape::Box(Area::new(ivec3(0, 4, 0), ivec3(3, 5, 1))), block);
    let folder = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(folder.path());
    let mut game = World::new(authored([wall(OVEN)]), 0).unwrap();
    game.open_slot(&folder, "slot").unwrap();
    game.apply(Edit::Set(Cell::new(1, 4, 0), Block::AIR)).unwrap();
    assert!(game.snapshot().is_err());
    game.close_slot().unwrap();
    assert_eq!(game.block(Cell::new(1, 4, 0)).unwrap(), OVEN);

    let mut updated = World::new(authored([wall(SLAB)]), 0).unwrap();
    updated.open_slot(&folder, "slot").unwrap();
    let row = [0, 1, 2].map(|x| updated.block(Cell::new(x, 4, 0)).unwrap());
    assert_eq!(row, [SLAB, Block::AIR, SLAB]);
    assert_eq!(updated.take_save_notices(), []);
}

#[test]
fn authored_data_stays_until_it_is_erased_or_its_block_changes_type() {
    let (cell, loot) = (Cell::new(2, 4, 2), Some(Bytes::from([7])));
    let content = authored([Edit::Set(cell, OVEN), Edit::BlockData(cell, loot.clone())]);
    let around = Area::new(IVec3::ZERO, IVec3::splat(8));
    for (edit, expected) in [
        (Edit::Set(cell, OVEN.turned(1)), &loot),
        (Edit::Fill(Shape::Box(around), OVEN), &loot),
        (Edit::Set(cell, STONE), &None),
        (Edit::Fill(Shape::Box(around), STONE), &None),
        (Edit::BlockData(cell, None), &None),
    ] {
        let mut game = World::new(content.clone(), 0).unwrap();
        game.apply(edit).unwrap();
        assert_eq!(game.block_data(cell).unwrap(), *expected);
        assert_eq!(game.copy(around).unwrap().data(cell), expected.as_ref());
    }
}

#[test]
fn a_block_that_was_built_over_is_not_stored() {
    let cell = Cell::new(1, 9, 1);
    let [direct, roundabout] = [
        authored([Edit::Set(cell, SLAB)]),
        authored([Edit::Set(cell, OVEN), Edit::Set(cell, SLAB)]),
    ];
    assert_eq!(direct.authored.to_bytes().unwrap(), roundabout.authored.to_bytes().unwrap());
}

#[test]
fn damaged_edits_are_refused_or_usable() {
    let bytes = authored([Edit::Fill(Shape::Sphere(Cell::new(0, 4, 0), 9.0), OVEN)])
        .authored
        .to_bytes()
        .unwrap();
    let contents = base::codec::unseal(*b"VWAE", &bytes).unwrap();
    for_seeds(300, |random| {
        let damaged = mutated(&bytes, random);
        assert!(damaged == bytes || AuthoredEdits::from_bytes(&damaged).is_err());
        let resealed = base::codec::seal(*b"VWAE", &mutated(&contents, random)).unwrap();
        if let Ok(authored) = AuthoredEdits::from_bytes(&resealed)
            && let Ok(mut world) = World::new(Content { authored, ..flat(4) }, 0)
        {
            assert_ne!(world.block(Cell::new(0, 3, 0)).ok(), None);
        }
    });
}

#[test]
fn edits_stored_in_format_1_still_open() {
    let stored = include_bytes!("../../../saved-slots/format-1-authored-edits");
    let authored = AuthoredEdits::from_bytes(stored).unwrap();
    let mut world = World::new(Content { authored, ..flat(4) }, 0).unwrap();
    assert_eq!(world.block(Cell::new(-300, 9, 5)).unwrap(), STAIRS.turned(3));
    assert_eq!(world.block(Cell::new(20, 20, 20)).unwrap(), OVEN);
    assert_eq!(world.block_data(Cell::new(-300, 9, 5)).unwrap(), Some([1, 2].into()));
}
