//! Opening, saving and closing a slot.

use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;

use super::{Content, World};
use crate::base::Bytes;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BACKUPS;
use crate::base::save_error::SaveError;
use crate::save::{Archive, Changes, GameData, Origin, SaveFolder, SaveKind, SaveNotice, Slot};
use crate::sim::Simulation;
use crate::source::SourceRecord;
use crate::source::landscape::{kind_of, recorded_source};
use crate::terrain::NameTable;

type Committed = Result<(), SaveError>;

pub(super) struct OpenSlot {
    pub name: String,
    pub folder: SaveFolder,
    origin: Origin,
    slot: Arc<Mutex<Slot>>,
    archive: Arc<Archive>,
    /// The game's data as the last completed save has it.
    saved_data: GameData,
    running: Option<(Arc<Changes>, JoinHandle<Committed>)>,
}

impl OpenSlot {
    /// `content` as this slot has it, and a notice if the slot was made on another source.
    pub fn pin(&self, content: &Content) -> Result<(Content, Option<SaveNotice>)> {
        if content.seed != self.origin.seed {
            let expected = format_args!(
                "{} while slot {:?} is open; close it first",
                self.origin.seed, self.name
            );
            return Err(Error::invalid("world_seed", content.seed, expected));
        }
        pin(&self.name, &self.origin, content)
    }
}

impl Drop for OpenSlot {
    fn drop(&mut self) {
        if let Some((_, thread)) = self.running.take() {
            let _ = thread.join();
        }
    }
}

fn pin(name: &str, origin: &Origin, content: &Content) -> Result<(Content, Option<SaveNotice>)> {
    let mut pinned = Content { seed: origin.seed, ..content.clone() };
    let given = content.source.record();
    let mismatch = match &origin.source {
        SourceRecord::Landscape { version, settings } => {
            let what = kind_of(*version);
            pinned.source = recorded_source(*version, settings).ok_or_else(|| {
                SaveError::NewerVersion { slot: name.into(), what, version: *version }
            })?;
            let is_same_kind = matches!(given, SourceRecord::Landscape { version, .. } if kind_of(version) == what);
            (!is_same_kind).then(|| {
                format!("was made on a {what}, and keeps using it instead of the world's source")
            })
        }
        recorded => (*recorded != given)
            .then(|| "was made on a different source; its edits now lie on this one".into()),
    };
    Ok((pinned, mismatch.map(|text| SaveNotice::SourceMismatch(format!("slot {name:?} {text}")))))
}

impl World {
    /// How many earlier saves a slot keeps unless told otherwise.
    pub const DEFAULT_BACKUP_COUNT: usize = 3;

    /// The name of the open slot.
    pub fn slot_name(&self) -> Option<&str> {
        self.slot.as_ref().map(|slot| slot.name.as_str())
    }

    /// Sets how many earlier saves are kept from the next save on.
    pub fn set_backup_count(&mut self, count: usize) -> Result<()> {
        self.backup_count = Error::check_range("backup_count", count, 0..=MAX_BACKUPS)?;
        Ok(())
    }

    /// Saves the open slot, then loads or creates `name` in its place. On an error the world and
    /// its slot stay as they were.
    ///
    /// A new slot adopts edits that were made with no slot open. An existing one replaces them,
    /// and the seed.
    pub fn open_slot(&mut self, folder: &SaveFolder, name: &str) -> Result<()> {
        self.end_visit()?;
        self.save_if_changed()?;
        if self.slot.as_ref().is_some_and(|open| open.name == name && open.folder == *folder) {
            return Ok(());
        }
        let fresh = Origin { seed: self.content.seed, source: self.content.source.record() };
        let opened = folder.open(name, fresh)?;
        self.save_notices.extend(opened.recovery.map(SaveNotice::Recovered));
        let manifest = opened.slot.current();
        let (origin, saved_data) = (manifest.header.origin.clone(), manifest.game_data.clone());
        let archive = opened.slot.archive().clone();
        let regions = manifest.header.regions.iter().map(|region| (region.at, region.edited_cells));

        if opened.is_new && self.slot.is_none() {
            self.terrain.edits.read_from(archive.clone(), regions);
        } else {
            let (content, mismatch) = pin(name, &origin, &self.content)?;
            let mut terrain = content.terrain(&NameTable::new(manifest.names.clone()))?;
            terrain.edits.read_from(archive.clone(), regions);
            self.save_notices.extend(mismatch);
            self.content.seed = origin.seed;
            self.game_data = saved_data.clone();
            self.replace_terrain(terrain);
            self.simulation = Simulation::resumed(saved_data.simulation.as_ref());
        }
        let slot = Arc::new(Mutex::new(opened.slot));
        let (name, folder) = (name.to_owned(), folder.clone());
        self.slot =
            Some(OpenSlot { name, folder, origin, slot, archive, saved_data, running: None });
        Ok(())
    }

    /// Saves and closes the open slot, which leaves the world without edits. If the save fails,
    /// the slot stays open.
    pub fn close_slot(&mut self) -> Result<()> {
        self.end_visit()?;
        if self.slot.is_some() {
            self.save_if_changed()?;
            let terrain = self.content.terrain(&NameTable::default())?;
            (self.slot, self.game_data) = Default::default();
            self.replace_terrain(terrain);
            self.simulation = Simulation::default();
        }
        Ok(())
    }

    /// Whether the open slot lacks anything that the world has.
    pub fn has_unsaved_changes(&self) -> bool {
        let differs = |slot: &OpenSlot| !slot.saved_data.is_same(&self.game_data);
        self.slot.as_ref().is_some_and(|slot| differs(slot) || self.terrain.edits.has_unsaved())
    }

    /// Whether a background save has yet to report.
    pub fn is_saving(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.running.is_some())
    }

    /// Saves the world as it is now, on a thread of its own, after waiting for any save that is
    /// running. A [`SaveNotice`] tells how it ended.
    pub fn save(&mut self, kind: SaveKind) -> Result<()> {
        let changes = Arc::new(self.changes(kind));
        let open = self.slot.as_mut().ok_or(SaveError::NoSlot)?;
        let (slot, to_write) = (open.slot.clone(), changes.clone());
        let thread = std::thread::Builder::new().name("voxel-save".into());
        let thread = thread.spawn(move || slot.lock().commit(&to_write));
        open.running = Some((changes, thread.map_err(SaveError::Thread)?));
        Ok(())
    }

    /// Saves the world, and returns once it is on disk.
    pub fn save_now(&mut self, kind: SaveKind) -> Result<()> {
        let changes = self.changes(kind);
        self.slot.as_ref().ok_or(SaveError::NoSlot)?.slot.lock().commit(&changes)?;
        self.mark_saved(&changes);
        Ok(())
    }

    /// Blocks until no background save is running.
    pub fn wait_for_save(&mut self) {
        let Some((changes, thread)) = self.slot.as_mut().and_then(|slot| slot.running.take())
        else {
            return;
        };
        let stopped = || SaveError::Thread(std::io::Error::other("it panicked"));
        let notice = match thread.join().unwrap_or_else(|_| Err(stopped())) {
            Ok(()) => {
                self.mark_saved(&changes);
                SaveNotice::Saved
            }
            Err(error) => SaveNotice::Failed(error.to_string()),
        };
        self.save_notices.push(notice);
    }

    /// Copies the slot `from` to a new one called `to`. If it is the open slot, it is saved first.
    pub fn copy_slot(&mut self, folder: &SaveFolder, from: &str, to: &str) -> Result<()> {
        if !self.slot.as_ref().is_some_and(|open| open.name == from && open.folder == *folder) {
            return folder.copy(from, to);
        }
        self.save_if_changed()?;
        let open = self.slot.as_ref().ok_or(SaveError::NoSlot)?;
        folder.copy_locked(open.slot.lock().files(), to)
    }

    /// The save value called `key`.
    pub fn save_value(&self, key: &str) -> Option<&Bytes> {
        self.game_data.value(key)
    }

    /// Sets or erases a value that is committed together with the blocks.
    pub fn set_save_value(&mut self, key: &str, value: Option<Bytes>) -> Result<()> {
        self.game_data.set_value(key, value)
    }

    /// What [`SaveFolder::list`] will show of this slot.
    pub fn save_summary(&self) -> Option<&Bytes> {
        self.game_data.summary.as_ref()
    }

    /// Sets or erases the summary.
    pub fn set_save_summary(&mut self, summary: Option<Bytes>) -> Result<()> {
        self.game_data.set_summary(summary)
    }

    /// What has happened to the slot since the last call.
    pub fn take_save_notices(&mut self) -> Vec<SaveNotice> {
        self.take_damage_reports();
        std::mem::take(&mut self.save_notices)
    }

    /// Notes the end of a background save, if it has come. [`Self::update`] does this too.
    pub fn poll_save(&mut self) {
        let running = self.slot.as_ref().and_then(|slot| slot.running.as_ref());
        if running.is_some_and(|(_, thread)| thread.is_finished()) {
            self.wait_for_save();
        }
    }

    fn take_damage_reports(&mut self) {
        if let Some(slot) = &self.slot {
            self.save_notices
                .extend(slot.archive.take_reports().into_iter().map(SaveNotice::Recovered));
        }
    }

    fn save_if_changed(&mut self) -> Result<()> {
        self.wait_for_save();
        self.take_damage_reports();
        if self.must_save_before_closing() { self.save_now(SaveKind::Manual) } else { Ok(()) }
    }

    /// Whether anything has changed, if only the simulation's clock, or the last save has lost files. No
    /// save may be running.
    pub(super) fn must_save_before_closing(&self) -> bool {
        let is_behind = |open: &OpenSlot| open.saved_data.simulation != self.simulation.record();
        self.has_unsaved_changes()
            || self.slot.iter().any(|open| is_behind(open) || open.slot.lock().lacks_files())
    }

    /// The same, but not for the clock, and quick enough for any frame: of the files, it looks only for the manifest.
    pub(super) fn must_autosave(&self) -> bool {
        self.has_unsaved_changes() || self.slot.iter().any(|open| open.slot.lock().lacks_manifest())
    }

    /// A snapshot of all that the last save lacks. It shares its data with the world.
    fn changes(&mut self, kind: SaveKind) -> Changes {
        self.wait_for_save();
        self.settle_simulation();
        self.game_data.simulation = self.simulation.record();
        let edits = &self.terrain.edits;
        let [regions, unchanged] = edits.unsaved_and_saved();
        Changes {
            kind,
            time: crate::save::now(),
            backup_count: Some(self.backup_count),
            names: edits.names.names().clone(),
            game_data: self.game_data.clone(),
            regions,
            unchanged,
        }
    }

    fn mark_saved(&mut self, changes: &Changes) {
        self.take_damage_reports();
        self.terrain.edits.mark_saved(&changes.regions);
        if let Some(slot) = &mut self.slot {
            slot.saved_data = changes.game_data.clone();
        }
    }
}
