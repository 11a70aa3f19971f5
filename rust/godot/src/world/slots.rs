//! Listing and managing slots without loading them.

use godot::classes::{Os, ProjectSettings};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{Error, Result, SaveFolder, SaveInfo, SaveKind, SlotInfo};

use super::VoxelWorld;
use crate::stored_value;

#[godot_api(secondary)]
impl VoxelWorld {
    /// The slots in `save_folder`, the most recently saved first. Each has `name`, `seed`,
    /// `time_saved` (Unix time), `size` (bytes on disk), `summary`, and `error`, which is empty
    /// unless the slot cannot be opened.
    #[func]
    fn list_slots(&mut self) -> Array<VarDictionary> {
        let slots = self.folder().and_then(|folder| folder.list());
        self.ok(slots).unwrap_or_default().iter().map(describe_slot).collect()
    }

    /// The earlier saves of a slot, newest first. Each has `id`, `seed`, `time_saved`, `summary`,
    /// and `automatic`, which is true of autosaves.
    #[func]
    fn list_backups(&mut self, name: GString) -> Array<VarDictionary> {
        let backups = self.folder().and_then(|folder| folder.backups(&name.to_string()));
        self.ok(backups).unwrap_or_default().iter().map(describe_backup).collect()
    }

    /// Makes the backup `id` the newest save of a slot that is not open. The save that it
    /// replaces becomes a backup.
    #[func]
    fn restore_backup(&mut self, name: GString, id: i64) -> Code {
        let restored = self.folder().and_then(|folder| {
            folder.restore(
                &name.to_string(),
                Error::check_range("the backup's id", id, 0..=i64::MAX)? as u64,
            )
        });
        self.code(restored)
    }

    /// Deletes a slot that is not open, with its backups.
    #[func]
    fn delete_slot(&mut self, name: GString) -> Code {
        let deleted = self.folder().and_then(|folder| folder.delete(&name.to_string()));
        self.code(deleted)
    }

    /// Renames a slot that is not open. The new name must be free.
    #[func]
    fn rename_slot(&mut self, from: GString, to: GString) -> Code {
        let renamed =
            self.folder().and_then(|folder| folder.rename(&from.to_string(), &to.to_string()));
        self.code(renamed)
    }

    /// Copies a slot, with its backups, to a new one. This world's open slot is saved first.
    #[func]
    fn copy_slot(&mut self, from: GString, to: GString) -> Code {
        let (from, to) = (from.to_string(), to.to_string());
        let copied = self.folder().and_then(|folder| {
            if !self.has_open_slot() || self.world().slot_name() != Some(&from) {
                return folder.copy(&from, &to);
            }
            self.save_if_changed()?;
            self.world().copy_slot(&folder, &from, &to)
        });
        self.conclude(copied)
    }
}

impl VoxelWorld {
    pub(super) fn folder(&self) -> Result<SaveFolder> {
        if self.runtime.is_out {
            return Err(super::runtime::in_generator());
        }
        let given = &self.save_folder;
        // An exported game's res:// is inside its pack.
        if given.is_empty()
            || given.begins_with("res://") && Os::singleton().has_feature("template")
        {
            return Err(Error::invalid(
                "save_folder",
                format_args!("\"{given}\""),
                "a folder on disk, such as user://saves",
            ));
        }
        Ok(SaveFolder::new(ProjectSettings::singleton().globalize_path(given).to_string()))
    }
}

fn describe_save(save: Option<&SaveInfo>) -> VarDictionary {
    let mut entry = VarDictionary::new();
    entry.set("seed", save.map_or(0, |save| save.seed));
    entry.set("time_saved", save.map_or(0, |save| save.time as i64));
    entry.set("summary", &stored_value::decode(save.and_then(|save| save.summary.as_ref())));
    entry
}

fn describe_slot(slot: &SlotInfo) -> VarDictionary {
    let mut entry = describe_save(slot.newest.as_ref().ok());
    entry.set("name", slot.name.as_str());
    entry.set("size", slot.bytes as i64);
    entry.set("error", slot.newest.as_ref().err().map_or("", String::as_str));
    entry
}

fn describe_backup(save: &SaveInfo) -> VarDictionary {
    let mut entry = describe_save(Some(save));
    entry.set("id", save.id as i64);
    entry.set("automatic", save.kind == SaveKind::Automatic);
    entry
}
