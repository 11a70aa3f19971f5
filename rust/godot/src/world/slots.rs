//! Listing and managing slots without loading them.

use godot::classes::{Os, ProjectSettings};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::{SaveRequest, SlotPreview};
use voxel_core::{Error, Result, SaveFolder, SaveInfo, SaveKind, SlotInfo};

use super::VoxelWorld;
use super::handle::Handle;
use crate::stored_value;

#[godot_api(secondary)]
impl VoxelWorld {
    /// The slots in `save_folder`, the most recently saved first. Each has `name`, `seed`,
    /// `time_saved` (Unix time), `size` (bytes on disk), `summary`, and `error`, which is empty
    /// unless the slot cannot be opened.
    #[func(gd_self)]
    fn list_slots(this: Gd<Self>) -> Array<VarDictionary> {
        let handle = Handle::of(&this);
        let slots = handle.folder().and_then(|folder| folder.list());
        handle.report_error(slots).unwrap_or_default().iter().map(describe_slot).collect()
    }

    /// The saves of a slot besides its newest, newest first. Each has `id`, `seed`, `time_saved`,
    /// `summary`, `automatic`, which is true of autosaves, and `other_history`, which is true of a save
    /// with changes that the newest lacks, as when two computers have both played.
    #[func(gd_self)]
    fn list_backups(this: Gd<Self>, name: GString) -> Array<VarDictionary> {
        let handle = Handle::of(&this);
        let backups = handle.folder().and_then(|folder| folder.backups(&name.to_string()));
        handle.report_error(backups).unwrap_or_default().iter().map(describe_backup).collect()
    }

    /// Makes the backup `id` the newest save of a slot that is not open. The save that it
    /// replaces becomes a backup.
    #[func(gd_self)]
    fn restore_backup(this: Gd<Self>, name: GString, id: i64) -> Code {
        let handle = Handle::of(&this);
        let restored = handle.folder().and_then(|folder| {
            folder.restore(
                &name.to_string(),
                Error::check_range("the backup's id", id, 0..=i64::MAX)? as u64,
            )
        });
        handle.report_code(restored)
    }

    /// Deletes a slot that is not open, with its backups.
    #[func(gd_self)]
    fn delete_slot(this: Gd<Self>, name: GString) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.move_slot(&name, None))
    }

    /// Renames a slot that is not open. The new name must be free.
    #[func(gd_self)]
    fn rename_slot(this: Gd<Self>, from: GString, to: GString) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.move_slot(&from, Some(&to)))
    }

    /// Copies a slot, with its backups, to a new one. This world's open slot is saved first.
    #[func(gd_self)]
    fn copy_slot(this: Gd<Self>, from: GString, to: GString) -> Code {
        let handle = Handle::of(&this);
        let (from, to) = (from.to_string(), to.to_string());
        let copied = handle.folder().and_then(|folder| {
            if !handle.lock(|world, _| world.slot_name() == Some(&from))? {
                return folder.copy(&from, &to);
            }
            handle.save(SaveRequest::IfChanged)?;
            handle.lock(|world, _| world.copy_slot(&folder, &from, &to))?
        });
        handle.conclude(copied)
    }

    // For the inspector. It is empty unless `save_slot` names a slot that exists.
    #[func(gd_self)]
    fn _preview_slot(this: Gd<Self>) -> VarDictionary {
        let Some(preview) = Handle::of(&this).preview_slot() else { return VarDictionary::new() };
        let mut entry = describe_slot(&preview.info);
        entry.set("path", preview.path.to_string_lossy().as_ref());
        entry.set("warning", slot_warning(&preview).unwrap_or_default().as_str());
        entry
    }
}

impl Handle {
    /// Says what the slot in `save_slot` hides of the world's properties, if anything.
    pub fn slot_warning(&self) -> Option<String> {
        slot_warning(&self.preview_slot()?)
    }

    fn preview_slot(&self) -> Option<SlotPreview> {
        let folder = self.folder().ok()?;
        let preview = self.lock(|world, host| {
            world.preview_slot(&folder, &host.properties.save_slot.to_string())
        });
        preview.ok()?
    }

    /// Renames a slot, or with no new name deletes it. A world that has let go of it follows.
    fn move_slot(&self, from: &GString, to: Option<&GString>) -> Result<()> {
        let (folder, name, new_name) =
            (self.folder()?, from.to_string(), to.map(GString::to_string));
        match &new_name {
            Some(new_name) => folder.rename(&name, new_name)?,
            None => folder.delete(&name)?,
        }
        self.lock(|world, host| {
            let was_parked = world.follow_slot((&folder, &name), new_name.as_deref());
            if let Some(to) = to.filter(|_| was_parked && host.properties.save_slot == *from) {
                host.properties.save_slot = to.clone();
            }
        })
    }

    pub fn folder(&self) -> Result<SaveFolder> {
        self.check_not_generating()?;
        let given = &self.lock(|_, host| host.properties.save_folder.clone())?;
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

fn slot_warning(preview: &SlotPreview) -> Option<String> {
    let SlotInfo { name, newest, .. } = &preview.info;
    let seed = newest.as_ref().ok()?.seed;
    let (kept, ignored) = match (preview.hides_seed, preview.hides_source) {
        (true, true) => (format!("its seed, {seed}, and its landscape"), "world_seed and source"),
        (true, false) => (format!("its seed, {seed}"), "world_seed"),
        (false, true) => ("its landscape".to_owned(), "source"),
        (false, false) => return None,
    };
    Some(format!(
        "The slot {name:?} keeps {kept}, so the game will not show your change to {ignored}. Reset \
         the slot in the inspector, or choose another save_slot."
    ))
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
    entry.set("other_history", save.is_other_history);
    entry
}
