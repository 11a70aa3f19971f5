//! The folder that holds a game's slots, and all that is done to a slot without loading it.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_name::FileKind;
use super::files::{SlotFiles, Unreadable};
use super::header::Header;
use super::history::History;
use super::identity::{FIRST_GENERATION, SaveId};
use super::places::name_file;
use super::recovery::{self, Inspection, Opened};
use super::{Changes, Origin, SaveKind, Slot};
use crate::base::Bytes;
use crate::base::codec;
use crate::base::disk::Disk;
use crate::base::error::Result;
use crate::base::save_error::IoContext;
use crate::base::save_error::SaveError;
use crate::base::storage::Storage;

/// One save of a slot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaveInfo {
    /// Rises with each save of the slot. A save of another history has some larger number.
    pub id: u64,
    /// When it was made, in seconds since 1970.
    pub time: u64,
    /// What asked for it.
    pub kind: SaveKind,
    /// The world's seed.
    pub seed: i64,
    /// What the game wanted shown of it.
    pub summary: Option<Bytes>,
    /// Whether it has changes that the slot's newest save lacks, as when two computers have both played.
    pub is_other_history: bool,
}

/// A slot, as a list of slots shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotInfo {
    /// The name that opens it.
    pub name: String,
    /// Its size on disk, backups included.
    pub bytes: u64,
    /// Its newest readable save, or why it has none.
    pub newest: Result<SaveInfo, String>,
}

/// A folder of slots. It is created when the first slot is.
#[derive(Clone)]
pub struct SaveFolder {
    pub(super) storage: Arc<dyn Storage>,
    pub(super) path: PathBuf,
}

impl PartialEq for SaveFolder {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl SaveInfo {
    fn of(save: &Header, newest: &Header) -> Self {
        let is_other_history = !newest.includes(save.id);
        Self {
            id: if is_other_history { save.id.unique_number() } else { save.id.generation },
            time: save.time,
            kind: save.kind,
            seed: save.origin.seed,
            summary: save.summary.clone(),
            is_other_history,
        }
    }
}

impl SaveFolder {
    /// The slots at `path` on disk.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::on(Arc::new(Disk), std::path::absolute(&path).unwrap_or(path))
    }

    pub(super) fn on(storage: Arc<dyn Storage>, path: PathBuf) -> Self {
        Self { storage, path }
    }

    /// Every slot, the most recently saved first. It reads no save values, and locks nothing.
    pub fn list(&self) -> Result<Vec<SlotInfo>> {
        let mut slots: Vec<_> =
            self.slots()?.iter().filter_map(|files| Some(describe(files)?.0)).collect();
        let time = |slot: &SlotInfo| slot.newest.as_ref().map_or(0, |save| save.time);
        slots.sort_by(|a, b| time(b).cmp(&time(a)).then_with(|| a.name.cmp(&b.name)));
        Ok(slots)
    }

    /// The saves besides the slot's newest, newest first. Those of other histories are among them.
    pub fn backups(&self, name: &str) -> Result<Vec<SaveInfo>> {
        let files = self.existing(name)?;
        let history = History::read(&files, &files.list()?).unless_failed()?;
        let Some(newest) = history.saves().next() else { return Ok(Vec::new()) };
        let others = history.saves().filter(|save| save.id != history.0[0].0);
        let saved = others.filter(|save| save.id.generation != FIRST_GENERATION);
        Ok(saved.map(|save| SaveInfo::of(save, newest)).collect())
    }

    /// Makes the backup `id` the slot's newest save. The save that it replaces becomes a backup.
    pub fn restore(&self, name: &str, id: u64) -> Result<()> {
        let files = self.existing(name)?;
        let lock = files.lock()?;
        let listing = files.list()?;
        let history = History::read(&files, &listing).unless_failed()?;
        let newest = history.saves().next().cloned();
        let is_earlier = |save: SaveId| newest.as_ref().is_none_or(|newest| newest.includes(save));
        let found =
            history.0.iter().map(|found| found.0).find(|&save| {
                id == save.unique_number() || id == save.generation && is_earlier(save)
            });
        let found = found.ok_or_else(|| SaveError::NoSuchBackup { slot: name.into(), id })?;
        let damaged = |cause| SaveError::Damaged { slot: name.into(), cause };
        let mut backup = files.read_manifest(found).map_err(|fault| match fault {
            Unreadable::Damaged(damage) => damaged(format!("backup {id} {damage}")),
            Unreadable::Failed(error) => error,
        })?;
        let inspection = Inspection::of(&files, backup.header.regions.iter())?;
        if let Some((region, cause)) = inspection.new_loss() {
            let cause = format!("backup {id} lacks its edits in {}: {cause}", region.at);
            return Err(damaged(cause).into());
        }
        // Going back within one history does not start another.
        if let Some(newest) = newest.as_ref().filter(|_| is_earlier(found)) {
            Arc::make_mut(&mut backup.header).lineage = newest.lineage.clone();
        }
        let changes = Changes {
            kind: SaveKind::Manual,
            time: super::now(),
            backup_count: None,
            names: backup.names.clone(),
            game_data: backup.game_data.clone(),
            regions: Vec::new(),
            unchanged: Vec::new(),
        };
        Ok(Slot::new((files, lock), (listing, history), backup).commit(&changes)?)
    }

    /// Deletes a slot that is not in use, with its backups.
    pub fn delete(&self, name: &str) -> Result<()> {
        let files = self.existing(name)?;
        let lock = files.lock()?;
        // The rename makes the slot vanish whole, however far the deletion gets.
        let unfinished = self.unfinished(&files.folder);
        self.move_slot(&files, lock, &unfinished)?;
        Ok(self.storage.remove_folder(&unfinished).doing("delete", &unfinished)?)
    }

    /// Renames a slot that is not in use.
    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        let files = self.existing(from)?;
        if from == to {
            return Ok(());
        }
        let lock = files.lock()?;
        let target = self.vacant(to)?;
        // Each folder name has a name file of its own, so one rename switches both.
        files.record_name(&target)?;
        files.sync_folder()?;
        self.move_slot(&files, lock, &target.folder)?;
        let _ = target.remove(name_file(&files.folder));
        Ok(())
    }

    /// Copies a slot that is not in use, with its backups, to a new one.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        let files = self.existing(from)?;
        let _lock = files.lock()?;
        self.copy_locked(&files, to)
    }

    pub(crate) fn copy_locked(&self, from: &SlotFiles, to: &str) -> Result<()> {
        let target = self.vacant(to)?;
        let copy = SlotFiles { folder: self.unfinished(&target.folder), ..target.clone() };
        self.storage.create_folder(&copy.folder).doing("create", &copy.folder)?;
        let copied = (|| {
            let lock = copy.lock()?;
            copy.record_name(&target)?;
            copy.mark_format()?;
            let names: Vec<_> =
                from.list()?.into_keys().filter(|name| name.kind != FileKind::Temporary).collect();
            for name in &names {
                let path = from.path(name);
                let bytes = self.storage.read(&path, codec::MAX_FILE).doing("read", &path)?;
                copy.create(name, &bytes)?;
            }
            copy.sync(names)?;
            copy.sync_folder()?;
            self.move_slot(&copy, lock, &target.folder)
        })();
        Ok(copied.inspect_err(|_| drop(self.storage.remove_folder(&copy.folder)))?)
    }

    /// Opens the slot, or creates it with `origin`.
    pub(crate) fn open(&self, name: &str, origin: Origin) -> Result<Opened> {
        let (files, exists) = self.find(name)?;
        if !exists {
            files.create_folder()?;
        }
        self.clear_unfinished();
        Ok(recovery::open(files, origin)?)
    }

    pub(crate) fn check_exists(&self, name: &str) -> Result<()> {
        self.existing(name).map(drop)
    }

    /// The slot as it is listed, its folder, and what its newest save was made on.
    pub(crate) fn inspect(&self, name: &str) -> Option<(SlotInfo, PathBuf, Option<Origin>)> {
        let files = self.existing(name).ok()?;
        describe(&files).map(|(info, origin)| (info, files.folder, origin))
    }
}

fn describe(files: &SlotFiles) -> Option<(SlotInfo, Option<Origin>)> {
    let listing = files.list().ok().filter(|listing| !recovery::is_unused(files, listing))?;
    let newest = History::read_newest(files, &listing).map_err(|error| error.to_string());
    let info = SlotInfo {
        name: files.slot.clone(),
        bytes: listing.values().map(|stamp| stamp.length).sum(),
        newest: newest.clone().map(|save| SaveInfo::of(&save, &save)),
    };
    Some((info, newest.ok().map(|save| save.origin.clone())))
}
