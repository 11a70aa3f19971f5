//! Slots that released versions wrote. They are never written again.

use std::fs;

use super::*;

/// A folder whose one slot is a copy of a committed one.
fn copy_of(name: &str) -> (tempfile::TempDir, SaveFolder) {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join(SLOT)).unwrap();
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("saved-slots").join(name);
    for file in committed.read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), root.path().join(SLOT).join(file.file_name())).unwrap();
    }
    let folder = SaveFolder::new(root.path());
    (root, folder)
}

fn hash_of(world: &mut World, areas: impl IntoIterator<Item = Area>) -> u64 {
    let mut hash = crate::base::hash::StableHash::new();
    for cell in areas.into_iter().flat_map(|area| area.points()) {
        let block = world.block(Cell(cell)).unwrap();
        hash = hash.with(world.registry().type_of(block).name.bytes().chain([block.state()]));
    }
    hash.0
}

#[test]
fn format_1_on_landscape_1_opens_whole_on_the_same_ground() {
    let (_root, folder) = copy_of("format-1-landscape-1");
    let retuned = Landscape { biome_size: 50.0, ..Landscape::default() };
    let mut world =
        World::new(Content::new(crate::testing::registry(), Arc::new(retuned)), 0).unwrap();
    world.open_slot(&folder, SLOT).unwrap();
    assert_eq!((world.content().seed, world.take_save_notices()), (-77, vec![]));
    assert_eq!(world.block(Cell(PLACES[2] + IVec3::X * 2)).unwrap(), Block::new(STONE.id(), 2));
    assert_eq!(world.block_data(Cell(PLACES[1])).unwrap().as_deref(), Some(&[2; 5][..]));

    let village = world.find_structure("village", Cell::new(0, 0, 0)).unwrap().area;
    let hash = hash_of(&mut world, [village.grown(20), Area::of_cell(Cell(PLACES[0])).grown(40)]);
    assert_eq!(hash, 14_925_021_854_815_325_404);
}

#[test]
fn format_2_on_landscape_2_and_on_a_noise_opens_on_the_same_ground() {
    let hashes = ["format-2-landscape-2", "format-2-noise-1"].map(|name| {
        let (_root, folder) = copy_of(name);
        let content = Content::new(crate::testing::registry(), Arc::new(Landscape::default()));
        let mut world = World::new(content, 0).unwrap();
        world.open_slot(&folder, SLOT).unwrap();
        assert_eq!((world.content().seed, recoveries(&mut world)), (-77, vec![]));
        assert_eq!(world.block(Cell(PLACES[0])).unwrap(), STONE);
        hash_of(&mut world, [Area::of_cell(Cell::new(0, -20, 0)).grown(44)])
    });
    assert_eq!(hashes, [7_252_061_106_970_358_740, 16_386_092_290_686_122_648]);
}

#[test]
fn format_1_on_a_flat_source_opens_whole() {
    let (_root, folder) = copy_of("format-1-flat");
    let mut world = open(&folder, SLOT).unwrap();
    assert!(State::of(&mut world) == State::after(2));
    assert_eq!(
        (world.content().seed, world.stats().edited_cells, world.take_save_notices()),
        (i64::MIN + 1, 17_669, vec![])
    );

    edit(&mut world, 3);
    world.close_slot().unwrap();
    assert!(State::of(&mut open(&folder, SLOT).unwrap()) == State::after(3));
    folder.restore(SLOT, 2).unwrap();
    assert!(State::of(&mut open(&folder, SLOT).unwrap()) == State::after(1));
}

#[test]
fn format_2_with_two_histories_opens_whole() {
    let (_root, folder) = copy_of("format-2-two-computers");
    let mut world = open(&folder, SLOT).unwrap();
    assert!(State::of(&mut world) == State::after(3));
    assert!(recoveries(&mut world)[0].contains("on another computer"));
    drop(world);

    let backups = folder.backups(SLOT).unwrap();
    let others: Vec<_> = backups.iter().filter(|save| save.is_other_history).collect();
    assert_eq!((backups.len(), others.len()), (3, 1));
    folder.restore(SLOT, others[0].id).unwrap();
    let mut expected = new_world();
    [1, 8].into_iter().for_each(|round| edit(&mut expected, round));
    assert!(State::of(&mut open(&folder, SLOT).unwrap()) == State::of(&mut expected));
}

#[test]
fn a_slot_from_a_newer_format_is_refused_untouched() {
    let disk = disk_with_rounds(2);
    disk.alter(&file_on(&disk, "00000003.manifest"), |file| {
        file[4] += 1;
        reseal(file);
    });
    crate::base::storage::Storage::remove_file(&*disk, &slot_path("lock")).unwrap();
    let (folder, before) = (folder_on(&disk), disk.files());
    assert!(matches!(
        open(&folder, SLOT),
        Err(Error::Save(SaveError::NewerVersion { version: 3, .. }))
    ));
    assert!(folder.list().unwrap()[0].newest.as_ref().unwrap_err().contains("update the game"));
    assert!(disk.files() == before);
    assert!(folder.restore(SLOT, 2).is_err());
}

#[test]
fn a_slot_from_a_newer_landscape_is_refused_untouched() {
    let disk = MemoryDisk::new();
    let source = SourceRecord::Landscape { version: 999, settings: [].into() };
    drop(folder_on(&disk).open(SLOT, crate::save::Origin { seed: 0, source }).unwrap());
    let before = disk.files();
    assert!(matches!(
        open(&folder_on(&disk), SLOT),
        Err(Error::Save(SaveError::NewerVersion { version: 999, .. }))
    ));
    assert!(disk.files() == before);
}
