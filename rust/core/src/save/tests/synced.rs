//! Slots whose folder another program changes, as a sync tool does.

use std::collections::BTreeMap;

use super::*;
use crate::save::tidy::MAX_OTHERS;
use crate::testing::Random;

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

fn synced_files(disk: &MemoryDisk) -> Files {
    let mut files = disk.files();
    files.retain(|path, _| has_extension(path, "manifest") || has_extension(path, "region"));
    files
}

fn deliver(files: &Files, to: &MemoryDisk) {
    files.iter().for_each(|(path, bytes)| to.put(path, Some(bytes)));
}

fn has_all(disk: &MemoryDisk, files: &Files) -> bool {
    let present = disk.files();
    files.iter().all(|(path, bytes)| present.get(path) == Some(bytes))
}

fn computer_with(name: &str, files: &Files) -> Arc<MemoryDisk> {
    let disk = MemoryDisk::of_computer(name);
    deliver(files, &disk);
    disk
}

/// Plays and saves these rounds, and returns the state and the files that are new.
fn play(disk: &Arc<MemoryDisk>, rounds: impl IntoIterator<Item = u8>) -> (State, Files) {
    let (before, mut world) = (disk.files(), open(&folder_on(disk), SLOT).unwrap());
    for round in rounds {
        edit(&mut world, round);
        world.save_now(SaveKind::Manual).unwrap();
    }
    let mut new = synced_files(disk);
    new.retain(|path, _| !before.contains_key(path));
    (State::of(&mut world), new)
}

fn opened(disk: &Arc<MemoryDisk>) -> (State, Vec<String>) {
    let mut world = open(&folder_on(disk), SLOT).unwrap();
    (State::of(&mut world), recoveries(&mut world))
}

fn other_histories(disk: &Arc<MemoryDisk>) -> Vec<u64> {
    let backups = folder_on(disk).backups(SLOT).unwrap().into_iter();
    backups.filter(|save| save.is_other_history).map(|save| save.id).collect()
}

#[test]
fn saves_made_after_the_folder_went_back_in_time_open() {
    let disk = disk_with_rounds(1);
    let older = synced_files(&disk);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    for round in 2..=5 {
        edit(&mut world, round);
        world.save_now(SaveKind::Manual).unwrap();
    }
    disk.put(&slot_path(""), None);
    deliver(&older, &disk);
    for round in [6, 9] {
        edit(&mut world, round);
        world.save_now(SaveKind::Manual).unwrap();
    }
    let reports = recoveries(&mut world);
    assert!(reports.len() == 1 && reports[0].contains("written again"), "{reports:?}");
    assert!(matches!(open(&folder_on(&disk), SLOT), Err(Error::Save(SaveError::InUse(_)))));
    let state = State::of(&mut world);
    drop(world);
    assert!(opened(&disk) == (state, vec![]));
}

#[test]
fn a_deleted_folder_is_made_again_from_memory_and_the_rest_is_reported() {
    let (disk, name) = (MemoryDisk::new(), "My world");
    let mut world = open(&folder_on(&disk), name).unwrap();
    edit(&mut world, 2);
    world.close_slot().unwrap();
    world.open_slot(&folder_on(&disk), name).unwrap();
    let near = world.block_data(Cell(PLACES[0])).unwrap();
    disk.put(Path::new("/saves"), None);

    // Nothing has changed, and closing saves all the same.
    world.close_slot().unwrap();
    let reports = recoveries(&mut world);
    assert!(reports.len() == 1 && reports[0].matches("are lost").count() == 4, "{reports:?}");
    assert_eq!(folder_on(&disk).list().unwrap()[0].name, name);
    world.open_slot(&folder_on(&disk), name).unwrap();
    assert!(near.is_some() && world.block_data(Cell(PLACES[0])).unwrap() == near);
    assert_eq!(world.save_value("round"), near.as_ref());
}

#[test]
fn a_file_that_was_written_over_is_noticed_by_the_next_save() {
    let disk = disk_with_rounds(2);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    State::of(&mut world);
    for twin in ["a", "b"] {
        disk.alter(&file_on(&disk, &format!("00000003.0.2.{twin}.region")), |bytes| bytes.fill(0));
    }
    world.save_now(SaveKind::Manual).unwrap();
    drop(world);
    assert!(opened(&disk) == (State::after(2), vec![]));
}

#[test]
fn saves_that_arrive_in_an_open_slot_are_kept_and_can_be_restored() {
    // The desktop's own name stands for files that come back from a backup of its disk.
    for (name, rounds) in [("laptop", 7..8), ("laptop", 7..15), ("desktop", 7..15)] {
        let disk = disk_with_rounds(2);
        let other = computer_with(name, &synced_files(&disk));
        (0..9).for_each(|_| _ = crate::base::storage::Storage::random_number(&*other));
        let mut world = open(&folder_on(&disk), SLOT).unwrap();
        edit(&mut world, 3);
        world.save_now(SaveKind::Manual).unwrap();
        let (theirs, arrivals) = play(&other, rounds);
        deliver(&arrivals, &disk);
        world.set_backup_count(0).unwrap();
        for round in 4..=6 {
            edit(&mut world, round);
            world.save_now(SaveKind::Manual).unwrap();
        }
        let (reports, id) = (recoveries(&mut world), other_histories(&disk)[0]);
        assert!(reports.len() == 1 && reports[0].contains(&format!("kept as backup {id}")));
        drop(world);
        assert!(has_all(&disk, &arrivals) && opened(&disk) == (State::after(6), vec![]));

        folder_on(&disk).restore(SLOT, id).unwrap();
        assert!(opened(&disk) == (theirs, vec![]));
        play(&disk, 1..9);
        folder_on(&disk).restore(SLOT, other_histories(&disk)[0]).unwrap();
        assert!(opened(&disk).0 == State::after(6));
    }
}

#[test]
fn a_save_opens_once_its_files_have_arrived_in_any_order() {
    for (name, first) in [("laptop", "region"), ("laptop", "manifest"), ("desktop", "region")] {
        let disk = disk_with_rounds(2);
        let other = computer_with(name, &synced_files(&disk));
        (0..9).for_each(|_| _ = crate::base::storage::Storage::random_number(&*other));
        let (theirs, arrivals) = play(&other, [3]);
        let mut early = arrivals.clone();
        early.retain(|path, _| has_extension(path, first));
        deliver(&early, &disk);
        let (state, reports) = opened(&disk);
        assert!(state == State::after(2) && reports.len() == usize::from(first == "manifest"));

        let played = disk.copy();
        // A computer's own save leans on the one that it grew from, which stays only as a backup.
        play(&played, if name == "desktop" { 4..7 } else { 4..12 });
        for disk in [&disk, &played] {
            assert!(has_all(disk, &early));
            deliver(&arrivals, disk);
        }
        assert!(opened(&disk) == (theirs.clone(), vec![]));
        folder_on(&played).restore(SLOT, other_histories(&played)[0]).unwrap();
        assert!(opened(&played).0 == theirs);
    }
}

#[test]
fn each_computer_is_told_once_that_their_histories_have_met() {
    let desktop = disk_with_rounds(2);
    let laptop = computer_with("laptop", &synced_files(&desktop));
    let ((newer, of_desktop), (_, of_laptop)) = (play(&desktop, 3..5), play(&laptop, [9]));
    deliver(&of_desktop, &laptop);
    deliver(&of_laptop, &desktop);
    let (state, reports) = opened(&desktop);
    assert!(state == newer && reports.len() == 1 && reports[0].contains("on another computer"));
    deliver(&play(&desktop, [5]).1, &laptop);
    assert_eq!(opened(&desktop).1, [""; 0]);

    let (state, reports) = opened(&laptop);
    assert!(
        state == State::after(5) && reports.len() == 1 && reports[0].contains("on this computer")
    );
    deliver(&play(&laptop, [6]).1, &desktop);
    assert_eq!([opened(&laptop).1, opened(&desktop).1], [[""; 0]; 2]);
}

#[test]
fn computers_that_take_turns_copy_only_what_the_other_changed() {
    let disks = [disk_with_rounds(2), MemoryDisk::of_computer("laptop")];
    for turn in 0..30 {
        let [from, to] = [&disks[turn % 2], &disks[1 - turn % 2]];
        synced_files(to).keys().for_each(|path| to.put(path, None));
        deliver(&synced_files(from), to);
        assert_eq!(opened(to).1, [""; 0]);
        let written = play(to, [3 * turn as u8]).1.len();
        assert_eq!(written, 1 + 2 * if turn == 0 { 5 } else { 2 });
        assert!(other_histories(to).is_empty() && folder_on(to).backups(SLOT).unwrap().len() <= 7);
    }
}

#[test]
fn a_save_that_has_vanished_is_reported() {
    let disk = disk_with_rounds(3);
    disk.put(&file_on(&disk, "00000004.manifest"), None);
    let (state, reports) = opened(&disk);
    assert!(state == State::after(2) && reports[0].contains("Save 4, the last that this computer"));
    play(&disk, [3]);
    assert!(opened(&disk) == (State::after(3), vec![]));
}

#[test]
fn conflict_copies_are_left_alone() {
    let disk = disk_with_rounds(3);
    let mut copies = Files::new();
    for (path, bytes) in disk.files() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (stem, end) = name.rsplit_once('.').unwrap_or((name, "file"));
        let marks = [" (Laptop's conflicted copy 2026-01-31)", "-LAPTOP", "-1", " (1)", " 2"];
        for mark in marks.into_iter().chain([".sync-conflict-20260131-180000-ABCDEFG"]) {
            copies.insert(slot_path(&format!("{stem}{mark}.{end}")), bytes.clone());
        }
    }
    deliver(&copies, &disk);
    assert!(opened(&disk) == (State::after(3), vec![]));
    play(&disk, 4..10);
    assert!(has_all(&disk, &copies) && folder_on(&disk).backups(SLOT).unwrap().len() == 3);
}

#[test]
fn a_save_from_a_newer_version_that_arrives_is_reported_and_kept() {
    let disk = disk_with_rounds(2);
    let (_, mut arrivals) = play(&computer_with("laptop", &synced_files(&disk)), [3]);
    let (_, file) = arrivals.iter_mut().find(|(path, _)| has_extension(path, "manifest")).unwrap();
    file[4] += 1;
    reseal(file);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    deliver(&arrivals, &disk);
    world.save_now(SaveKind::Manual).unwrap();
    assert!(recoveries(&mut world)[0].contains("newer version"));
    drop(world);
    assert!(has_all(&disk, &arrivals) && opened(&disk) == (State::after(2), vec![]));
}

#[test]
fn what_is_kept_of_other_computers_histories_and_unfinished_saves_is_bounded() {
    for kind in ["computer", "history", "unfinished"] {
        let disk = disk_with_rounds(2);
        let (start, mut counts, mut deletions) = (synced_files(&disk), Vec::new(), 0);
        for index in 0..MAX_OTHERS + 4 {
            let name = if kind == "computer" { index.to_string() } else { "desktop".into() };
            let other = computer_with(&name, &start);
            (0..100 + index)
                .for_each(|_| _ = crate::base::storage::Storage::random_number(&*other));
            let (_, mut arrivals) = play(&other, [2]);
            arrivals.retain(|path, _| kind != "unfinished" || has_extension(path, "region"));
            let mut world = open(&folder_on(&disk), SLOT).unwrap();
            deliver(&arrivals, &disk);
            world.set_backup_count(0).unwrap();
            world.save_now(SaveKind::Manual).unwrap();
            deletions += recoveries(&mut world).concat().matches("was deleted").count();
            counts.push(disk.files().len());
        }
        let (growing, full) = counts.split_at(MAX_OTHERS - 1);
        assert!(growing.is_sorted_by(|a, b| a < b) && growing.last() < full.first(), "{kind}");
        assert!(full.iter().all(|count| *count == full[0]), "{kind}: {counts:?}");
        assert_eq!(deletions, if kind == "unfinished" { 0 } else { 4 });
    }
}

#[test]
fn opening_reads_one_saves_values_and_listing_reads_none() {
    let (disk, mut random) = (MemoryDisk::new(), Random::new(1));
    let folder = folder_on(&disk);
    let mut world = open(&folder, SLOT).unwrap();
    let value: Bytes = (0..4 << 20).map(|_| random.next() as u8).collect();
    world.set_backup_count(10).unwrap();
    world.set_save_value("large", Some(value.clone())).unwrap();
    (0..11).for_each(|_| world.save_now(SaveKind::Manual).unwrap());
    drop(world);
    disk.take_bytes_read();
    assert_eq!((folder.list().unwrap().len(), folder.backups(SLOT).unwrap().len()), (1, 10));
    assert!(disk.take_bytes_read() < value.len() / 4);
    assert_eq!(open(&folder, SLOT).unwrap().save_value("large"), Some(&value));
    assert!(disk.take_bytes_read() < value.len() * 5 / 4);
}
