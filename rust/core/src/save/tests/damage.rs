//! Truncated, flipped, missing and lying files.

use super::*;
use crate::base::codec;
use crate::base::coords::RegionPos;
use crate::base::storage::Storage;
use crate::save::file_name::FileName;
use crate::save::manifest::{self, Manifest};
use crate::terrain::region_file;
use crate::testing::{Random, for_seeds};

const NEWEST: &str = "00000004.manifest";
/// One of the regions that round 3 wrote.
const TWINS: [&str; 2] = ["00000004.0.0.a.region", "00000004.0.0.b.region"];

/// Every truncation, all zeros, a longer file, and seeded flips of one to three bits.
fn damaged_forms(file: &[u8], flips: usize) -> Vec<Vec<u8>> {
    let mut random = Random::new(file.len() as u64);
    let mut forms: Vec<_> = (0..file.len()).map(|length| file[..length].to_vec()).collect();
    forms.extend([vec![0; file.len()], [file, &[0]].concat()]);
    forms.extend((0..flips).map(|_| {
        let mut form = file.to_vec();
        (0..=random.below(3)).for_each(|_| form[random.below(file.len())] ^= 1 << random.below(8));
        form
    }));
    forms.retain(|form| form != file);
    forms
}

/// Damages `files` alike in every way. Each time, the slot must open as after `rounds`, say so
/// once with `report` in its words, and keep the damaged bytes.
fn check_recovery(files: &[&str], rounds: u8, report: &str) {
    let (disk, state) = (disk_with_rounds(3), State::after(rounds));
    let paths: Vec<_> = files.iter().map(|file| file_on(&disk, file)).collect();
    let names: Vec<_> =
        paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect();
    for form in damaged_forms(&disk.files()[&paths[0]], 2000) {
        let disk = disk.copy();
        paths.iter().for_each(|path| disk.alter(path, |bytes| bytes.clone_from(&form)));
        let mut world = open(&folder_on(&disk), SLOT).unwrap();
        assert!(State::of(&mut world) == state);
        let reports = recoveries(&mut world);
        assert!(
            reports.len() == 1 && reports[0].contains(names[0]) && reports[0].contains(report),
            "{reports:?}"
        );
        assert!(names.iter().all(|name| disk.files()[&slot_path("damaged").join(name)] == form));

        drop(world);
        assert_eq!(recoveries(&mut open(&folder_on(&disk), SLOT).unwrap()), [""; 0]);
    }
}

#[test]
fn a_damaged_manifest_gives_way_to_the_save_before_it() {
    check_recovery(&[NEWEST], 2, "Save 3 of 20");
}

#[test]
fn a_damaged_backup_is_set_aside() {
    check_recovery(&["00000002.manifest"], 3, "the current save is whole");
}

#[test]
fn a_damaged_region_gives_way_to_its_twin() {
    for twin in TWINS {
        check_recovery(&[twin], 3, "x 0 to 255, z 0 to 255; nothing was lost");
    }
}

#[test]
fn two_damaged_twins_give_way_to_a_whole_earlier_save() {
    check_recovery(&TWINS, 2, "What was saved after it, up to save 4, is lost");
}

#[test]
fn a_sound_file_in_the_wrong_place_is_damage() {
    let disk = disk_with_rounds(3);
    let misplace = |from, to| {
        disk.put(&file_on(&disk, to), Some(&disk.files()[&file_on(&disk, from)]));
    };
    misplace("00000003.0.0.a.region", TWINS[0]);
    assert!(State::of(&mut open(&folder_on(&disk), SLOT).unwrap()) == State::after(3));
    misplace("00000002.manifest", NEWEST);
    assert!(State::of(&mut open(&folder_on(&disk), SLOT).unwrap()) == State::after(2));
}

#[test]
fn a_rejected_save_is_kept_and_never_overwritten() {
    let disk = disk_with_rounds(3);
    for marker in [1, 2] {
        let before = disk.files();
        let newest = before
            .keys()
            .rfind(|path| {
                path.parent() == Some(&slot_path(""))
                    && path.extension().is_some_and(|e| e == "manifest")
            })
            .unwrap();
        disk.alter(newest, |bytes| *bytes = vec![marker]);
        drop(open(&folder_on(&disk), SLOT).unwrap());
        let mut world = open(&folder_on(&disk), SLOT).unwrap();
        edit(&mut world, 9);
        world.save_now(SaveKind::Manual).unwrap();
    }
    let mut set_aside = disk.files();
    set_aside.retain(|path, _| path.starts_with(slot_path("damaged")));
    let kept = |name: &str| {
        let named = set_aside.iter().filter(|(path, _)| plain_name(path) == name);
        named.map(|(_, bytes)| bytes.clone()).collect::<Vec<_>>()
    };
    assert_eq!(kept(NEWEST), [[1], [2]]);
    assert!(!kept(TWINS[0])[0].is_empty());
}

#[test]
fn a_slot_with_no_readable_manifest_is_refused_untouched() {
    for is_removed in [false, true] {
        let disk = disk_with_rounds(2);
        for path in
            disk.files().keys().filter(|path| path.extension().is_some_and(|e| e == "manifest"))
        {
            if is_removed { disk.remove_file(path).unwrap() } else { disk.alter(path, Vec::clear) }
        }
        let before = disk.files();
        assert!(matches!(
            open(&folder_on(&disk), SLOT),
            Err(Error::Save(SaveError::Damaged { .. }))
        ));
        assert!(folder_on(&disk).list().unwrap()[0].newest.is_err() && disk.files() == before);
    }
}

#[test]
fn a_region_that_no_save_has_whole_is_reported_and_read_only() {
    let disk = disk_with_rounds(0);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    for round in [2, 3] {
        edit(&mut world, round);
        world.save_now(SaveKind::Manual).unwrap();
    }
    let erase = |world: &mut World| {
        let lost = Area::new(ivec3(0, 10, 512), ivec3(256, 64, 768));
        world.apply(Edit::Fill(Shape::Box(lost), Block::AIR))?;
        world.apply(Edit::BlockData(Cell(PLACES[2]), None))?;
        world.apply(Edit::ChunkData(Cell(PLACES[2]).chunk(), None))
    };
    erase(&mut world).unwrap();
    let expected = State::of(&mut world);
    drop(world);
    ["a", "b"].iter().for_each(|twin| {
        disk.alter(&file_on(&disk, &format!("00000002.0.2.{twin}.region")), Vec::clear)
    });

    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    assert!(State::of(&mut world) == expected);
    let reports = recoveries(&mut world);
    assert!(
        reports.len() == 1
            && reports[0]
                .contains("1793 edited cells and any data in x 0 to 255, z 512 to 767 are lost"),
        "{reports:?}"
    );
    let edited = world.stats().edited_cells;
    let across = Shape::Box(Area::new(ivec3(0, 50, 500), ivec3(1, 51, 520)));
    let mut wall = Volume::new(ivec3(1, 1, 20)).unwrap();
    let stone = Block::new(wall.type_of("stone").unwrap(), 0);
    wall.fill(wall.area(), stone).unwrap();
    let origin = Cell::new(0, 50, 500);
    for edit in [
        Edit::Set(Cell(PLACES[2]), STONE),
        Edit::Fill(across, STONE),
        Edit::Paste { volume: wall.into(), origin, quarter_turns: 0, skip_air: true },
        Edit::Revert(Area::new(ivec3(0, 0, 0), ivec3(9, 64, 520))),
        Edit::ChunkEdits(Cell(PLACES[2]).chunk(), Bytes::default()),
        Edit::BlockData(Cell(PLACES[2]), None),
    ] {
        assert!(matches!(world.apply(edit), Err(Error::ReadOnlyRegion(_))));
    }
    assert_eq!((world.stats().edited_cells, world.has_unsaved_changes()), (edited, false));
}

#[test]
fn playing_on_after_a_loss_is_not_undone_by_the_next_opening() {
    let disk = disk_with_rounds(2);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    ["a", "b"].iter().for_each(|twin| {
        disk.remove_file(&file_on(&disk, &format!("00000003.0.2.{twin}.region"))).unwrap()
    });
    assert_eq!(world.block_data(Cell(PLACES[2])).unwrap(), None);
    assert!(recoveries(&mut world)[0].contains("read-only"));
    edit(&mut world, 3);
    let state = State::of(&mut world);
    world.close_slot().unwrap();
    assert!(State::of(&mut open(&folder_on(&disk), SLOT).unwrap()) == state);
}

/// Changes a file's contents and seals it again, so that its checksum cannot catch the change.
fn lying_form(file: &[u8], random: &mut Random) -> Vec<u8> {
    let magic = *file.first_chunk().unwrap();
    let mut contents = codec::unseal(magic, file).unwrap();
    for _ in 0..=random.below(3) {
        let at = random.below(contents.len());
        match random.below(4) {
            0 => contents[at] ^= 1 << random.below(8),
            1 => contents[at] = random.next() as u8,
            // The largest lengths that the encoding has.
            2 => drop(contents.splice(
                at..=at,
                [253, 255, 255, 255, 255, 255, 255, 255, random.pick(&[0, 127, 255])],
            )),
            _ => drop(contents.splice(at..=at, [252, 255, 255, 255, 127])),
        }
    }
    codec::seal(magic, &contents).unwrap()
}

fn lying_manifest(file: &[u8], random: &mut Random) -> Vec<u8> {
    let end = manifest::header_end(file).unwrap();
    let parts = [&file[codec::PREAMBLE..end], &file[end..file.len() - codec::CHECKSUM]];
    match random.one_in(3) {
        true => manifest::frame(parts[0], &lying_form(parts[1], random)),
        false => manifest::frame(&lying_form(parts[0], random), parts[1]),
    }
}

#[test]
fn files_that_lie_under_a_good_checksum_never_panic_or_take_much_memory() {
    let disk = disk_with_rounds(3);
    let files = disk.files();
    let (newest, twin) = (file_on(&disk, NEWEST), file_on(&disk, TWINS[0]));
    let id = FileName::parse(newest.file_name().unwrap().to_str().unwrap()).unwrap().save;
    let format_1 = include_bytes!("../../../saved-slots/format-1-flat/00000003.manifest");
    let old_id = FileName::parse("00000003.manifest").unwrap().save;
    let mut accepted = [0, 0, 0];
    for_seeds(4000, |random| {
        let region = lying_form(&files[&twin], random);
        let manifest = lying_manifest(&files[&newest], random);
        let old_manifest = lying_form(format_1, random);
        let largest = crate::testing::largest_allocation(|| {
            if let Ok(region) = region_file::decode(&region, RegionPos(glam::IVec2::ZERO), 4) {
                region
                    .all_blocks()
                    .for_each(|(_, edits)| edits.apply(&mut Chunk::filled(STONE), &[0, 1, 2, 3]));
                accepted[0] += 1;
            }
            accepted[1] += usize::from(Manifest::decode(&manifest, id).is_ok());
            accepted[2] += usize::from(Manifest::decode(&old_manifest, old_id).is_ok());
        });
        assert!(largest <= 1 << 20, "{largest} bytes were allocated");

        let disk = disk.copy();
        disk.alter(&newest, |bytes| *bytes = manifest);
        if let Ok(mut world) = open(&folder_on(&disk), SLOT) {
            State::of(&mut world);
            world.stats();
            world.save_now(SaveKind::Automatic).unwrap();
        }
    });
    assert!(accepted.iter().all(|count| (50..3000).contains(count)), "{accepted:?}");
}

#[test]
fn a_lying_length_is_refused_before_it_is_allocated() {
    let mut file = codec::seal(region_file::MAGIC, &[0; 100]).unwrap();
    file[6..10].copy_from_slice(&(200u32 << 20).to_le_bytes());
    reseal(&mut file);
    let largest = crate::testing::largest_allocation(|| {
        assert!(codec::unseal(region_file::MAGIC, &file).is_err())
    });
    assert!(largest < 1000);
}
