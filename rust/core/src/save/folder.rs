//! The folder that holds a game's slots, and all that is done to a slot without loading it.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::SlotFiles;
use super::manifest::{FIRST_GENERATION, Manifest};
use super::places::{name_file, record_name};
use super::recovery::{self, Inspection, Opened};
use super::slot::publish;
use super::{Origin, SaveKind};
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
    /// Rises with each save of the slot.
    pub id: u64,
    /// When it was made, in seconds since 1970.
    pub time: u64,
    /// What asked for it.
    pub kind: SaveKind,
    /// The world's seed.
    pub seed: i64,
    /// What the game wanted shown of it.
    pub summary: Option<Bytes>,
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
    fn of(manifest: &Manifest) -> Self {
        let summary = manifest.game_data.summary.clone();
        Self {
            id: manifest.generation,
            time: manifest.time,
            kind: manifest.kind,
            seed: manifest.origin.seed,
            summary,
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

    /// Every slot, the most recently saved first. Reads one manifest of each, and locks none.
    pub fn list(&self) -> Result<Vec<SlotInfo>> {
        let mut slots: Vec<_> = self.slots()?.iter().filter_map(describe).collect();
        let time = |slot: &SlotInfo| slot.newest.as_ref().map_or(0, |save| save.time);
        slots.sort_by(|a, b| time(b).cmp(&time(a)).then_with(|| a.name.cmp(&b.name)));
        Ok(slots)
    }

    /// The saves before the slot's newest, newest first.
    pub fn backups(&self, name: &str) -> Result<Vec<SaveInfo>> {
        let files = self.existing(name)?;
        let found = files.manifests(&files.list()?).skip(1).collect::<Result<Vec<_>, _>>()?;
        let whole = found.iter().filter_map(|(_, manifest)| manifest.as_ref().ok());
        Ok(whole
            .filter(|manifest| manifest.generation != FIRST_GENERATION)
            .map(SaveInfo::of)
            .collect())
    }

    /// Makes the backup `id` the slot's newest save. The save that it replaces becomes a backup.
    pub fn restore(&self, name: &str, id: u64) -> Result<()> {
        let files = self.existing(name)?;
        let _lock = files.lock()?;
        let names = files.list()?;
        let found = files.manifests(&names).collect::<Result<Vec<_>, _>>()?;
        let damaged = |cause| SaveError::Damaged { slot: name.into(), cause };
        let backup = match found.into_iter().find(|found| found.0 == id) {
            Some((_, Ok(backup))) => backup,
            Some((_, Err(damage))) => return Err(damaged(format!("backup {id} {damage}")).into()),
            None => return Err(SaveError::NoSuchBackup { slot: name.into(), id }.into()),
        };
        if let Some((region, cause)) = Inspection::of(&files, backup.regions.iter())?.new_loss() {
            return Err(
                damaged(format!("backup {id} lacks its edits in {}: {cause}", region.at)).into()
            );
        }
        let newest = names.iter().map(|name| name.generation()).fold(id, u64::max);
        let restored = Manifest {
            generation: newest + 1,
            time: super::now(),
            kind: SaveKind::Manual,
            ..backup
        };
        Ok(publish(&files, &restored)?)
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
        record_name(&files, &target)?;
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
            record_name(&copy, &target)?;
            for name in from.list()? {
                let path = from.path(name);
                copy.create(
                    name,
                    &self.storage.read(&path, codec::MAX_FILE).doing("read", &path)?,
                )?;
                copy.sync(name)?;
            }
            copy.sync_folder()?;
            self.move_slot(&copy, lock, &target.folder)
        })();
        Ok(copied.inspect_err(|_| drop(self.storage.remove_folder(&copy.folder)))?)
    }

    /// Opens the slot, or creates it with `origin`.
    pub(crate) fn open(&self, name: &str, origin: Origin) -> Result<Opened> {
        let (files, exists) = self.find(name)?;
        if !exists {
            self.create_folders(&files.folder)?;
            let _lock = files.lock()?;
            record_name(&files, &files)?;
        }
        self.clear_unfinished();
        Ok(recovery::open(files, origin)?)
    }
}

fn describe(files: &SlotFiles) -> Option<SlotInfo> {
    let names = files.list().ok().filter(|names| !recovery::is_unused(files, names))?;
    let newest = files.manifests(&names).find_map(|found| match found {
        Ok((_, manifest)) => manifest.ok().map(|manifest| Ok(SaveInfo::of(&manifest))),
        Err(error) => Some(Err(error.to_string())),
    });
    let unreadable =
        || SaveError::Damaged { slot: files.slot.clone(), cause: "no manifest is readable".into() };
    Some(SlotInfo {
        name: files.slot.clone(),
        bytes: names.iter().filter_map(|name| files.storage.size(&files.path(name)).ok()).sum(),
        newest: newest.unwrap_or_else(|| Err(unreadable().to_string())),
    })
}
