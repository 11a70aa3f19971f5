use super::*;
use crate::save::{Changes, GameData, Origin};

fn ids(folder: &SaveFolder) -> Vec<u64> {
    folder.backups(SLOT).unwrap().iter().map(|backup| backup.id).collect()
}

#[test]
fn earlier_saves_are_listed_and_restored_and_a_restore_can_be_undone() {
    let disk = disk_with_rounds(6);
    let folder = folder_on(&disk);
    assert_eq!(ids(&folder), [6, 5, 4]);
    assert_eq!(folder.backups(SLOT).unwrap()[2].summary.as_deref(), Some(&[3; 5][..]));
    for (id, rounds) in [(4, 3), (7, 6)] {
        folder.restore(SLOT, id).unwrap();
        assert!(State::of(&mut open(&folder, SLOT).unwrap()) == State::after(rounds));
    }
    assert!(matches!(folder.restore(SLOT, 2), Err(Error::Save(SaveError::NoSuchBackup { .. }))));
}

#[test]
fn a_backup_that_is_not_whole_is_not_restored() {
    let disk = disk_with_rounds(3);
    ["a", "b"].iter().for_each(|twin| {
        disk.alter(&file_on(&disk, &format!("00000002.0.0.{twin}.region")), Vec::clear)
    });
    let before = disk.files();
    assert!(
        folder_on(&disk)
            .restore(SLOT, 2)
            .unwrap_err()
            .to_string()
            .contains("backup 2 lacks its edits")
    );
    assert!(disk.files() == before);
}

#[test]
fn only_the_files_of_kept_saves_remain() {
    let disk = disk_with_rounds(5);
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    world.set_backup_count(0).unwrap();
    world.save_now(SaveKind::Manual).unwrap();
    assert_eq!(
        disk.files().len(),
        4 + 5 * 2,
        "a lock, a mark, a receipt, a manifest and five pairs of twins"
    );
}

#[test]
fn autosaves_add_a_backup_at_most_every_ten_minutes() {
    let folder = folder_on(&MemoryDisk::new());
    let origin = Origin { seed: 0, source: SourceRecord::Fingerprint(0) };
    let mut slot = folder.open(SLOT, origin).unwrap().slot;
    for minute in 0..=34 {
        let kind = if minute == 25 { SaveKind::Manual } else { SaveKind::Automatic };
        let (names, game_data) = (slot.current().names.clone(), GameData::default());
        let changes = Changes {
            kind,
            time: minute * 60,
            backup_count: Some(9),
            names,
            game_data,
            regions: vec![],
            unchanged: vec![],
        };
        slot.commit(&changes).unwrap();
    }
    let minutes: Vec<_> =
        folder.backups(SLOT).unwrap().iter().map(|backup| backup.time / 60).collect();
    assert_eq!(minutes, [33, 25, 20, 10, 0]);
}
