//! The open slot: opening, saving and closing it, and the game's values in it.

use std::time::Instant;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::{Error, Result, SaveError, SaveFolder, SaveKind, SaveNotice};

use super::VoxelWorld;
use super::authoring::check_may_open_slots;
use super::content::Outdated;
use crate::optional::OrNull;
use crate::stored_value;

/// A handler of `saved` that saves would recurse without end. Past this depth, signals wait for
/// the next frame. Below it they must not: a late `saved` would pass for that of a later save.
const MAX_REPORTING_DEPTH: u32 = 4;

#[derive(Default)]
pub struct SaveState {
    /// The slot that is open, or that was until the node left the tree.
    slot: Option<(SaveFolder, String)>,
    last_save: Option<Instant>,
    /// `save` was called while another save was running.
    is_another_due: bool,
    /// `saving` is being emitted.
    is_collecting: bool,
    /// How many emissions of the other signals are under way, one within another.
    reporting_depth: u32,
    notices: Vec<SaveNotice>,
}

#[godot_api(secondary)]
impl VoxelWorld {
    /// Saves and closes the open slot, then loads or creates the one called `name`. Any text of up
    /// to 256 characters is a name. On an error, nothing changes.
    ///
    /// A new slot adopts the edits made while no slot was open. An existing one replaces them, and
    /// `world_seed`.
    #[func]
    fn open_slot(&mut self, name: GString) -> Code {
        self.forget_parked_slot();
        let opened = check_may_open_slots().and_then(|()| self.folder()).and_then(|folder| {
            self.save_if_changed().and_then(|()| self.open(folder, name.to_string()))
        });
        self.conclude(opened)
    }

    /// Saves and closes the open slot, which leaves the world without edits. If the save fails,
    /// the slot stays open.
    #[func]
    fn close_slot(&mut self) -> Code {
        self.forget_parked_slot();
        let closed = self.close();
        if closed.is_ok() {
            (self.save_state.slot, self.save_slot) = Default::default();
        }
        self.conclude(closed)
    }

    /// The name of the open slot, or an empty string.
    #[func]
    fn get_open_slot(&mut self) -> GString {
        self.world().slot_name().unwrap_or_default().into()
    }

    /// Saves in the background, and then emits `saved` or `save_failed`. Edits made meanwhile go
    /// into the next save. If a save is running, this one follows it.
    #[func]
    fn save(&mut self) -> Code {
        let started = self.start_save(SaveKind::Manual);
        self.code(started)
    }

    /// Saves, and returns once the save is on disk.
    #[func]
    fn save_now(&mut self) -> Code {
        let saved = self.collect().and_then(|()| self.write_now());
        self.conclude(saved)
    }

    /// Stores a copy of `value` that is saved together with the blocks: anything without objects.
    /// Null erases. All of a slot's values may take 64 MiB.
    #[func]
    fn set_save_value(&mut self, key: GString, value: Variant) -> Code {
        let stored = stored_value::encode(&value)
            .and_then(|bytes| self.world().set_save_value(&key.to_string(), bytes));
        self.code(stored)
    }

    /// A copy of the save value called `key`, or `default` if there is none.
    #[func]
    fn get_save_value(
        &mut self,
        key: GString,
        #[opt(default = OrNull::NULL)] default: OrNull,
    ) -> Variant {
        self.world()
            .save_value(&key.to_string())
            .map_or(default.0.unwrap_or_default(), |bytes| stored_value::decode(Some(bytes)))
    }

    /// Sets what `list_slots` shows of this slot from its next save on: anything without objects,
    /// up to 256 KiB.
    #[func]
    fn set_save_summary(&mut self, summary: Variant) -> Code {
        let stored =
            stored_value::encode(&summary).and_then(|bytes| self.world().set_save_summary(bytes));
        self.code(stored)
    }

    /// A copy of the summary, or null.
    #[func]
    fn get_save_summary(&mut self) -> Variant {
        stored_value::decode(self.world().save_summary())
    }
}

impl VoxelWorld {
    pub(super) fn open_slot_on_entering(&mut self) {
        let name = self.save_slot.to_string();
        if self.save_state.slot.as_ref().is_some_and(|slot| slot.1 == name) {
            self.runtime();
        } else if !name.is_empty() {
            self.forget_parked_slot();
            let opened = self.folder().and_then(|folder| self.open(folder, name));
            self.fail_if(opened);
        }
    }

    /// Saves the slot and lets go of it, so that the next scene can open it. If the node is used
    /// again, it opens the slot again first.
    pub(super) fn park_slot(&mut self) {
        if self.has_open_slot() {
            let closed = self.close();
            if closed.is_ok() {
                self.outdated.mark(Outdated::SLOT);
            }
            self.conclude(closed);
        }
    }

    pub(super) fn reopen_parked_slot(&mut self) {
        if let Some((folder, name)) = self.save_state.slot.take() {
            let opened = self.open(folder, name);
            self.fail_if(opened);
        }
    }

    /// A phone may end a paused app without another word.
    pub(super) fn save_before_pausing(&mut self) {
        if self.has_open_slot() {
            let saved = self.save_if_changed();
            self.conclude(saved);
        }
    }

    /// Once a frame: reports finished saves, and starts those that are due.
    pub(super) fn keep_saving(&mut self) {
        let Some(runtime) = self.runtime.get() else { return };
        runtime.world.poll_save();
        self.report_saves();
        let since_save = self.save_state.last_save.map_or(0.0, |last| last.elapsed().as_secs_f64());
        let kind = match self.save_state.is_another_due {
            true => SaveKind::Manual,
            false if self.autosave_seconds > 0.0 && since_save >= self.autosave_seconds => {
                SaveKind::Automatic
            }
            false => return,
        };
        if self.has_open_slot() && !self.world().is_saving() {
            let started = self.start_save(kind);
            self.fail_if(started);
        }
    }

    /// Lets the game add its state, then saves if the slot lacks anything.
    pub(super) fn save_if_changed(&mut self) -> Result<()> {
        if self.world().slot_name().is_none() {
            return Ok(());
        }
        self.collect()?;
        self.world().wait_for_save();
        let is_due = self.save_state.is_another_due || self.world().has_unsaved_changes();
        if is_due { self.write_now() } else { Ok(()) }
    }

    /// Ends a call from a script: prints its error, and emits what it caused.
    pub(super) fn conclude(&mut self, result: Result<()>) -> Code {
        let code = self.code(result);
        self.report_saves();
        code
    }

    pub(super) fn has_open_slot(&mut self) -> bool {
        self.runtime.get().is_some_and(|runtime| runtime.world.slot_name().is_some())
    }

    fn forget_parked_slot(&mut self) {
        if self.outdated.take(Outdated::SLOT) != 0 {
            self.save_state.slot = None;
        }
    }

    fn open(&mut self, folder: SaveFolder, name: String) -> Result<()> {
        self.world().open_slot(&folder, &name)?;
        self.world_seed = self.world().content().seed;
        self.save_slot = GString::from(&name);
        self.save_state.slot = Some((folder, name));
        self.save_state.last_save = Some(Instant::now());
        self.follow_registry();
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.save_if_changed()?;
        self.world().close_slot()?;
        self.follow_registry();
        Ok(())
    }

    /// Emits `saving`.
    fn collect(&mut self) -> Result<()> {
        if self.save_state.is_collecting {
            let expected = "made elsewhere: a save is about to follow the handler";
            return Err(Error::invalid("this call", "in a handler of `saving`", expected));
        }
        self.world().slot_name().ok_or(SaveError::NoSlot)?;
        self.save_state.is_collecting = true;
        self.signals().saving().emit();
        self.save_state.is_collecting = false;
        self.save_state.last_save = Some(Instant::now());
        let backup_count = self.backup_count as usize;
        self.world().set_backup_count(backup_count)
    }

    fn start_save(&mut self, kind: SaveKind) -> Result<()> {
        self.save_state.is_another_due = self.world().is_saving();
        if self.save_state.is_another_due {
            return Ok(());
        }
        self.collect()?;
        let is_due = kind == SaveKind::Manual || self.world().has_unsaved_changes();
        if is_due { self.world().save(kind) } else { Ok(()) }
    }

    fn write_now(&mut self) -> Result<()> {
        self.save_state.is_another_due = false;
        let saved = self.world().save_now(SaveKind::Manual);
        self.gather_notices();
        let notice = saved
            .as_ref()
            .map_or_else(|error| SaveNotice::Failed(error.to_string()), |()| SaveNotice::Saved);
        self.save_state.notices.push(notice);
        saved
    }

    /// For a failure that has no caller to return to.
    fn fail_if(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.complain(&error);
            self.save_state.notices.push(SaveNotice::Failed(error.to_string()));
        }
    }

    fn gather_notices(&mut self) {
        let notices = self.runtime.get().map(|runtime| runtime.world.take_save_notices());
        for notice in notices.unwrap_or_default() {
            match &notice {
                SaveNotice::Failed(message) => self.complain(message),
                SaveNotice::Recovered(message) | SaveNotice::SourceMismatch(message) => {
                    godot_warn!("VoxelWorld: {message}")
                }
                _ => {}
            }
            self.save_state.notices.push(notice);
        }
    }

    fn report_saves(&mut self) {
        self.gather_notices();
        if self.save_state.reporting_depth == MAX_REPORTING_DEPTH || self.save_state.is_collecting {
            return;
        }
        self.save_state.reporting_depth += 1;
        for notice in std::mem::take(&mut self.save_state.notices) {
            match notice {
                SaveNotice::Saved => self.signals().saved().emit(),
                SaveNotice::Failed(message) => self.signals().save_failed().emit(&message),
                SaveNotice::Recovered(message) => self.signals().save_recovered().emit(&message),
                SaveNotice::SourceMismatch(message) => {
                    self.signals().source_mismatch().emit(&message)
                }
                _ => {}
            }
        }
        self.save_state.reporting_depth -= 1;
    }
}

impl Drop for VoxelWorld {
    /// The last chance for edits made after the node left the tree, or after a failed save.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.runtime.get().map(|runtime| runtime.world.close_slot()) {
            godot_error!("VoxelWorld: {error}");
        }
    }
}
