//! Fails, and cuts the power at, every file operation in turn.

use super::memory_disk::{Fault, Unsynced};
use super::*;

fn outcomes() -> impl Iterator<Item = Unsynced> {
    [Unsynced::Kept, Unsynced::Dropped].into_iter().chain((0..10).map(Unsynced::Garbled))
}

/// Calls `attempt` with a copy of `disk` and each operation number, until the fault that it sets
/// is never reached. Returns how many operations there were.
fn at_every_operation(
    disk: &MemoryDisk,
    mut attempt: impl FnMut(Arc<MemoryDisk>, usize) -> bool,
) -> usize {
    (0..).find(|&operation| !attempt(disk.copy(), operation)).unwrap()
}

/// What the slot opens as. A crash is no damage, so nothing may be reported.
fn reopened(disk: &Arc<MemoryDisk>, name: &str) -> State {
    let mut world = open(&folder_on(disk), name).unwrap();
    let state = State::of(&mut world);
    assert_eq!(recoveries(&mut world), [""; 0]);
    assert!(
        disk.files().keys().all(|path| path.extension().is_none_or(|extension| extension != "tmp"))
    );
    state
}

#[test]
fn a_power_cut_during_a_save_leaves_exactly_the_old_save_or_the_new() {
    for (rounds, backup_count) in [(0, 3), (4, 3), (4, 1), (4, 0)] {
        let (old, new) = (State::after(rounds), State::after(rounds + 1));
        let mut seen = [0, 0];
        let operations = at_every_operation(&disk_with_rounds(rounds), |disk, operation| {
            let mut world = open(&folder_on(&disk), SLOT).unwrap();
            world.set_backup_count(backup_count).unwrap();
            edit(&mut world, rounds + 1);
            disk.set_fault(operation, Fault::PowerCut);
            let is_saved = world.save_now(SaveKind::Manual).is_ok();
            for unsynced in outcomes() {
                let after = disk.after_power_cut(unsynced);
                let state = reopened(&after, SLOT);
                assert!(
                    state == new || state == old && !is_saved,
                    "operation {operation}, {unsynced:?}"
                );
                seen[usize::from(state == new)] += 1;
                for backup in folder_on(&after).backups(SLOT).unwrap() {
                    folder_on(&after.copy()).restore(SLOT, backup.id).unwrap();
                }
            }
            disk.clear_fault()
        });
        assert!(operations > 12 && seen[0] > 100 && seen[1] > 20);
    }
}

#[test]
fn a_failed_save_harms_nothing_and_the_next_has_every_edit() {
    let [old, new, next] = [4, 5, 6].map(State::after);
    for fault in [Fault::Fails, Fault::FailsLate, Fault::DiskFull] {
        let mut failures = 0;
        at_every_operation(&disk_with_rounds(4), |disk, operation| {
            let mut world = open(&folder_on(&disk), SLOT).unwrap();
            let before = disk.files();
            edit(&mut world, 5);
            disk.set_fault(operation, fault);
            world.save(SaveKind::Manual).unwrap();
            world.wait_for_save();
            let was_reached = disk.clear_fault();
            let is_saved = world.take_save_notices() == [SaveNotice::Saved];
            failures += usize::from(!is_saved);
            assert!(is_saved || disk.files() == before, "a failed save must give its space back");
            assert_eq!(world.has_unsaved_changes(), !is_saved);
            for unsynced in outcomes() {
                let state = reopened(&disk.after_power_cut(unsynced), SLOT);
                assert!(
                    state == *if is_saved { &new } else { &old },
                    "{fault:?} at {operation}, {unsynced:?}"
                );
            }

            edit(&mut world, 6);
            world.save_now(SaveKind::Manual).unwrap();
            assert!(reopened(&disk.after_power_cut(Unsynced::Dropped), SLOT) == next);
            was_reached
        });
        assert!(failures > 10);
    }
}

#[test]
fn a_power_cut_while_a_slot_is_created_leaves_its_name_usable() {
    let name = "New World!";
    at_every_operation(&MemoryDisk::new(), |disk, operation| {
        disk.set_fault(operation, Fault::PowerCut);
        let is_created = open(&folder_on(&disk), name).is_ok();
        for after in outcomes().map(|unsynced| disk.after_power_cut(unsynced)) {
            let listed = |disk| {
                folder_on(disk)
                    .list()
                    .unwrap()
                    .into_iter()
                    .map(|slot| slot.name)
                    .collect::<Vec<_>>()
            };
            assert!(listed(&after) == [name] || listed(&after).is_empty() && !is_created);
            assert!(reopened(&after, name) == State::after(0) && listed(&after) == [name]);
        }
        disk.clear_fault()
    });
}

#[test]
fn a_slot_is_renamed_copied_deleted_or_restored_whole_or_not_at_all() {
    type Action = fn(&SaveFolder) -> Result<()>;
    let actions: [(Action, &[(&str, u8)]); 4] = [
        (|folder| folder.rename(SLOT, "Other"), &[("Other", 3)]),
        (|folder| folder.copy(SLOT, "Other"), &[("Other", 3), (SLOT, 3)]),
        (|folder| folder.delete(SLOT), &[]),
        (|folder| folder.restore(SLOT, 2), &[(SLOT, 1)]),
    ];
    let states = [0, 1, 2, 3].map(State::after);
    for ((action, done), fault) in actions
        .into_iter()
        .flat_map(|case| [(case, Fault::PowerCut), (case, Fault::Fails), (case, Fault::FailsLate)])
    {
        at_every_operation(&disk_with_rounds(3), |disk, operation| {
            disk.set_fault(operation, fault);
            let is_done = action(&folder_on(&disk)).is_ok();
            for after in outcomes().take(6).map(|unsynced| disk.after_power_cut(unsynced)) {
                let mut names: Vec<_> =
                    folder_on(&after).list().unwrap().into_iter().map(|slot| slot.name).collect();
                names.sort();
                let round_of = |name| {
                    states.iter().position(|state| *state == reopened(&after, name)).unwrap() as u8
                };
                let found: Vec<_> =
                    names.iter().map(|name| (name.as_str(), round_of(name))).collect();
                assert!(
                    found == done || found == [(SLOT, 3)] && !is_done,
                    "{fault:?} at {operation}: {found:?}"
                );
            }
            disk.clear_fault()
        });
    }
}

#[test]
fn a_fault_while_opening_is_never_taken_for_damage() {
    let (disk, state) = (disk_with_rounds(3), State::after(3));
    let before = disk.files();
    at_every_operation(&disk, |disk, operation| {
        disk.set_fault(operation, Fault::Fails);
        let opened = open(&folder_on(&disk), SLOT);
        let was_reached = disk.clear_fault();
        if let Ok(mut world) = opened {
            assert!(State::of(&mut world) == state && recoveries(&mut world).is_empty());
        }
        assert!(disk.files() == before);
        was_reached
    });
}

#[test]
fn a_power_cut_during_recovery_leaves_the_same_save_to_recover() {
    let (disk, state) = (disk_with_rounds(4), State::after(3));
    disk.alter(&file_on(&disk, "00000005.manifest"), Vec::clear);
    disk.alter(&file_on(&disk, "00000004.0.0.a.region"), Vec::clear);
    at_every_operation(&disk, |disk, operation| {
        disk.set_fault(operation, Fault::PowerCut);
        drop(open(&folder_on(&disk), SLOT));
        for after in outcomes().map(|unsynced| disk.after_power_cut(unsynced)) {
            assert!(State::of(&mut open(&folder_on(&after), SLOT).unwrap()) == state);
        }
        disk.clear_fault()
    });
}
