//! Slots, and the folder that holds them.

use std::fmt::Debug;
use std::path::PathBuf;

use voxel_core::{
    Bytes, Cell, Edit, Error, Result, SaveError, SaveFolder, SaveInfo, SaveKind, SaveNotice,
    SlotInfo, World,
};

use crate::{PLANKS, STONE, flat_world};

items!(World {
    DEFAULT_BACKUP_COUNT: usize;
    slot_name: fn(&World) -> Option<&str>;
    set_backup_count: fn(&mut World, usize) -> Result<()>;
    open_slot: fn(&mut World, &SaveFolder, &str) -> Result<()>;
    close_slot: fn(&mut World) -> Result<()>;
    has_unsaved_changes: fn(&World) -> bool;
    is_saving: fn(&World) -> bool;
    save: fn(&mut World, SaveKind) -> Result<()>;
    save_now: fn(&mut World, SaveKind) -> Result<()>;
    wait_for_save: fn(&mut World);
    poll_save: fn(&mut World);
    copy_slot: fn(&mut World, &SaveFolder, &str, &str) -> Result<()>;
    save_value: for<'a> fn(&'a World, &str) -> Option<&'a Bytes>;
    set_save_value: fn(&mut World, &str, Option<Bytes>) -> Result<()>;
    save_summary: fn(&World) -> Option<&Bytes>;
    set_save_summary: fn(&mut World, Option<Bytes>) -> Result<()>;
    take_save_notices: fn(&mut World) -> Vec<SaveNotice>;
});

implements!(SaveFolder: Clone + PartialEq);
items!(SaveFolder {
    list: fn(&SaveFolder) -> Result<Vec<SlotInfo>>;
    backups: fn(&SaveFolder, &str) -> Result<Vec<SaveInfo>>;
    restore: fn(&SaveFolder, &str, u64) -> Result<()>;
    delete: fn(&SaveFolder, &str) -> Result<()>;
    rename: fn(&SaveFolder, &str, &str) -> Result<()>;
    copy: fn(&SaveFolder, &str, &str) -> Result<()>;
});

fn _generic_methods<P: Into<PathBuf>>() {
    let _: fn(P) -> SaveFolder = SaveFolder::new;
}

implements!(SaveInfo, SlotInfo, SaveNotice: Clone + Debug + PartialEq);
fields!(SaveInfo { id: u64, time: u64, kind: SaveKind, seed: i64, summary: Option<Bytes> });
fields!(SlotInfo { name: String, bytes: u64, newest: Result<SaveInfo, String> });
items!(SaveNotice {
    Saved: SaveNotice;
    Failed: fn(String) -> SaveNotice;
    Recovered: fn(String) -> SaveNotice;
    SourceMismatch: fn(String) -> SaveNotice;
});

implements!(SaveKind: Copy + Debug + Eq);
const _: fn(SaveKind) = |(SaveKind::Manual | SaveKind::Automatic)| ();
const _: () = assert!(SaveKind::Manual as u8 == 0 && SaveKind::Automatic as u8 == 1);

const CELL: Cell = Cell::new(1, 20, 3);

#[test]
fn a_slot_keeps_blocks_values_and_backups() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(temporary.path());
    let mut world = flat_world();
    assert_eq!(World::DEFAULT_BACKUP_COUNT, 3);
    assert!(matches!(world.save(SaveKind::Manual), Err(Error::Save(SaveError::NoSlot))));
    world.set_backup_count(5).unwrap();
    world.open_slot(&folder, "one").unwrap();
    assert_eq!(world.slot_name(), Some("one"));

    world.apply(Edit::Set(CELL, STONE)).unwrap();
    world.set_save_value("key", Some([1].into())).unwrap();
    world.set_save_summary(Some([2].into())).unwrap();
    assert!(world.has_unsaved_changes());
    world.save(SaveKind::Manual).unwrap();
    world.wait_for_save();
    world.poll_save();
    assert!(!world.is_saving() && !world.has_unsaved_changes());
    assert_eq!(world.take_save_notices(), [SaveNotice::Saved]);

    world.apply(Edit::Set(CELL, PLANKS)).unwrap();
    world.save_now(SaveKind::Automatic).unwrap();
    world.close_slot().unwrap();
    let newest = folder.list().unwrap().remove(0).newest.unwrap();
    assert_eq!((newest.kind, newest.summary), (SaveKind::Automatic, Some([2].into())));

    folder.restore("one", folder.backups("one").unwrap()[0].id).unwrap();
    world.open_slot(&folder, "one").unwrap();
    assert_eq!(world.block(CELL).unwrap(), STONE);
    assert_eq!(world.save_value("key"), Some(&[1].into()));
    assert_eq!(world.save_summary(), Some(&[2].into()));
}

#[test]
fn slots_are_copied_renamed_and_deleted() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = SaveFolder::new(temporary.path());
    let mut world = flat_world();
    world.open_slot(&folder, "a").unwrap();
    world.copy_slot(&folder, "a", "b").unwrap();
    folder.copy("b", "c").unwrap();
    folder.rename("c", "d").unwrap();
    folder.delete("b").unwrap();

    let mut names: Vec<_> = folder.list().unwrap().into_iter().map(|slot| slot.name).collect();
    names.sort();
    assert_eq!(names, ["a", "d"]);
    assert!(matches!(folder.delete("a"), Err(Error::Save(SaveError::InUse(_)))));
    assert!(matches!(folder.delete("b"), Err(Error::Save(SaveError::NotFound(_)))));
    assert!(matches!(folder.copy("d", "a"), Err(Error::Save(SaveError::AlreadyExists(_)))));
}
