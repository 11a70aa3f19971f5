//! Slots on the real disk: their names, their locks, and their ties to a world.

use std::fs;

use super::*;
use crate::testing::registry;

fn names(folder: &SaveFolder) -> Vec<String> {
    let mut names: Vec<_> = folder.list().unwrap().into_iter().map(|slot| slot.name).collect();
    names.sort();
    names
}

fn saved_slot(folder: &SaveFolder, name: &str, rounds: u8) {
    let mut world = open(folder, name).unwrap();
    (1..=rounds).for_each(|round| edit(&mut world, round));
    world.close_slot().unwrap();
}

#[test]
fn any_name_is_a_slot_of_its_own_inside_the_folder() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("Çağrı 世界").join("saves");
    let folder = SaveFolder::new(&path);
    let (long, wide) = ("x".repeat(256), "🌍".repeat(256));
    let mut all = vec![
        "world",
        "World",
        "WORLD",
        "world.",
        "world ",
        " ",
        ".",
        "..",
        "../outside",
        "..\\outside",
        "/etc",
        "C:\\x",
        "a/b",
        "a\\b",
        "a_b",
        "CON",
        "con",
        "nul.txt",
        "com1",
        "lpt9",
        "<>:\"|?*",
        "Dünyam",
        "Du\u{308}nyam",
        "мир",
        "世界",
        "a\0b",
        "line\nbreak",
        "[b]bold[/b]",
        "%s",
        "lock",
        "damaged",
        ".unfinished-0",
        "my_world+705d490a475db7cf",
        "My World",
        &long,
        &wide,
    ];
    for name in &all {
        let mut world = open(&folder, name).unwrap();
        assert_eq!(world.save_value("name"), None, "{name:?} opened another slot");
        world.set_save_value("name", Some(name.as_bytes().into())).unwrap();
        world.close_slot().unwrap();
    }
    for name in &all {
        assert_eq!(open(&folder, name).unwrap().save_value("name").unwrap()[..], *name.as_bytes());
    }
    all.sort_unstable();
    assert_eq!(names(&folder), all);
    assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
    all.iter().for_each(|name| folder.delete(name).unwrap());
    assert_eq!(path.read_dir().unwrap().count(), 0);

    for name in ["", &"x".repeat(257)] {
        assert!(matches!(open(&folder, name), Err(Error::InvalidValue { .. })));
    }
}

#[test]
fn slots_are_listed_renamed_copied_and_deleted() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(root.path().join("saves"));
    assert_eq!(folder.list().unwrap(), []);
    saved_slot(&folder, "First", 2);
    let listed = folder.list().unwrap().remove(0);
    let save = listed.newest.unwrap();
    assert_eq!((save.seed, save.summary.as_deref()), (0, Some(&[2; 5][..])));
    assert!(listed.bytes > 300 && save.time.abs_diff(crate::save::now()) < 600);

    folder.rename("First", "FIRST").unwrap();
    folder.copy("FIRST", "second").unwrap();
    assert_eq!(names(&folder), ["FIRST", "second"]);
    for refused in [
        folder.rename("FIRST", "second"),
        folder.copy("FIRST", "second"),
        folder.copy("FIRST", "FIRST"),
    ] {
        assert!(matches!(refused, Err(Error::Save(SaveError::AlreadyExists(_)))));
    }
    folder.delete("FIRST").unwrap();
    assert!(matches!(folder.delete("FIRST"), Err(Error::Save(SaveError::NotFound(_)))));
    assert!(State::of(&mut open(&folder, "second").unwrap()) == State::after(2));
}

#[test]
fn a_folder_that_is_no_slot_is_left_alone_and_one_copied_by_hand_opens() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(root.path());
    saved_slot(&folder, "mine", 2);
    fs::create_dir(root.path().join("photos")).unwrap();
    fs::write(root.path().join("photos/cat.png"), "cat").unwrap();
    assert!(folder.delete("photos").is_err() && folder.rename("mine", "photos").is_err());
    assert!(root.path().join("photos/cat.png").exists());

    fs::rename(root.path().join("mine"), root.path().join("Mine - Copy")).unwrap();
    assert_eq!(names(&folder), ["Mine - Copy"]);
    assert!(State::of(&mut open(&folder, "Mine - Copy").unwrap()) == State::after(2));
}

#[test]
fn an_open_slot_is_in_use_and_a_refusal_changes_nothing() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(root.path());
    let (mut first, mut second) = (open(&folder, "a").unwrap(), open(&folder, "b").unwrap());
    edit(&mut second, 1);
    let refusals = [
        second.open_slot(&folder, "a"),
        folder.delete("a"),
        folder.rename("a", "c"),
        folder.copy("a", "c"),
        folder.restore("a", 1),
    ];
    assert!(
        refusals.iter().all(|refusal| matches!(refusal, Err(Error::Save(SaveError::InUse(_)))))
    );
    assert!(second.slot_name() == Some("b") && State::of(&mut second) == State::after(1));

    (1..=2).for_each(|round| edit(&mut first, round));
    first.copy_slot(&folder, "a", "c").unwrap();
    first.close_slot().unwrap();
    for name in ["a", "c"] {
        second.open_slot(&folder, name).unwrap();
        assert!(State::of(&mut second) == State::after(2));
    }
}

#[test]
fn a_new_slot_adopts_loose_edits_and_an_existing_one_replaces_them() {
    let folder = folder_on(&MemoryDisk::new());
    let mut world = World::new(Content { seed: -5, ..flat(10) }, 0).unwrap();
    edit(&mut world, 1);
    for (name, rounds) in [("a", 1), ("a", 1), ("b", 0), ("a", 1)] {
        world.open_slot(&folder, name).unwrap();
        assert!(State::of(&mut world) == State::after(rounds));
    }
    assert!(world.set_content(flat(10)).unwrap_err().to_string().contains("world_seed is 0"));
    world.close_slot().unwrap();
    assert!(State::of(&mut world) == State::after(0));

    let mut other = new_world();
    edit(&mut other, 2);
    other.open_slot(&folder, "a").unwrap();
    assert!(State::of(&mut other) == State::after(1) && other.content().seed == -5);
}

#[test]
fn blocks_are_saved_by_name_and_unknown_ones_come_back() {
    let disk = disk_with_rounds(2);
    let blocks = Registry::new(["ruby", "water", "stone"].map(BlockType::new)).unwrap();
    let mut world = World::new(Content { blocks, ..flat(10) }, 0).unwrap();
    world.open_slot(&folder_on(&disk), SLOT).unwrap();
    let (filled, beside) = (Cell(PLACES[0] + IVec3::Y * 12), Cell(PLACES[0] - IVec3::Y));
    let name_at = |world: &mut World, cell| {
        let block = world.block(cell).unwrap();
        world.registry().type_of(block).name.clone()
    };
    assert_eq!(name_at(&mut world, filled), "oven");
    world.apply(Edit::Set(beside, Block::new(1, 0))).unwrap();
    world.close_slot().unwrap();

    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    assert!(State::of(&mut world) == State::after(2));
    assert_eq!(name_at(&mut world, beside), "ruby");
}

#[test]
fn a_slot_keeps_its_landscape_and_notices_any_other_change_of_source() {
    let folder = folder_on(&MemoryDisk::new());
    let ground_and_notices = |source: Arc<dyn Source>, slot| {
        let mut world = World::new(Content::new(registry(), source), 0).unwrap();
        world.open_slot(&folder, slot).unwrap();
        let hit =
            world.raycast(glam::dvec3(300.5, 190.0, 77.5), -glam::DVec3::Y, 300.0, 1).unwrap();
        let notices = world.take_save_notices().len();
        world.save_now(SaveKind::Manual).unwrap();
        (hit.unwrap().cell, notices)
    };
    let retuned = Arc::new(Landscape { sea_level: 40, biome_size: 90.0, ..Landscape::default() });
    let (ground, _) = ground_and_notices(Arc::new(Landscape::default()), "hills");
    assert_eq!(ground_and_notices(retuned.clone(), "hills"), (ground, 0));
    assert_eq!(ground_and_notices(flat(10).source, "hills"), (ground, 1));
    assert_ne!(ground_and_notices(retuned, "other hills").0, ground);

    assert_eq!(
        [10, 11, 10].map(|height| ground_and_notices(flat(height).source, "flat").1),
        [0, 1, 0]
    );
}
