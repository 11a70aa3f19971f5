//! Finds the folder that a slot's name stands for, and makes and moves such folders.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::file_name::FileName;
use super::files::{FORMAT_MARK, LOCK, SlotFiles};
use super::{SaveFolder, folder_name, recovery};
use crate::base::error::{Error, Result};
use crate::base::hash::{StableHash, mix};
use crate::base::limits::MAX_NAME_LENGTH;
use crate::base::save_error::IoContext;
use crate::base::save_error::SaveError;
use crate::base::storage::{Lock, Storage, allowing};

/// Starts the name of a folder that is being copied or deleted, and is no slot.
const UNFINISHED: &str = ".unfinished-";

impl SaveFolder {
    /// Every folder that may be a slot.
    pub(super) fn slots(&self) -> Result<Vec<SlotFiles>, SaveError> {
        let folders = self.folders()?.into_iter().filter(|folder| !folder.starts_with(UNFINISHED));
        Ok(folders.map(|folder| self.files_in(&folder)).collect())
    }

    fn folders(&self) -> Result<Vec<String>, SaveError> {
        match self.storage.list(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            listed => {
                let folders =
                    listed.doing("list", &self.path)?.into_iter().filter(|entry| entry.is_folder);
                Ok(folders.map(|entry| entry.name).collect())
            }
        }
    }

    /// The slot in `folder`. If it does not record a name that leads there, as when a player has
    /// copied it by hand, it goes by the folder's name.
    fn files_in(&self, folder: &str) -> SlotFiles {
        let path = self.path.join(folder);
        let recorded =
            self.storage.read(&path.join(name_file(&path)), 4 * MAX_NAME_LENGTH as u64).ok();
        let recorded = recorded.and_then(|bytes| String::from_utf8(bytes).ok());
        let slot = recorded
            .filter(|name| folder_name::for_slot(name) == folder)
            .unwrap_or_else(|| folder.into());
        self.files_at(path, slot)
    }

    fn files_at(&self, folder: PathBuf, slot: String) -> SlotFiles {
        SlotFiles { storage: self.storage.clone(), folder, slot, computer: self.computer() }
    }

    /// Tells this copy of a synced folder from the others. It is never that of format 1.
    fn computer(&self) -> u32 {
        let path: PathBuf = self.path.components().collect();
        let place = format!("{} {}", self.storage.computer_name(), path.display());
        (mix(StableHash::new().with(place.bytes()).0) as u32).max(1)
    }

    /// Where the slot is or would be, and whether it exists. The name itself becomes part of a
    /// path only if it is the name of a folder that was listed.
    pub(super) fn find(&self, name: &str) -> Result<(SlotFiles, bool)> {
        Error::check_name("the slot's name", name)?;
        let files = self.files_at(self.path.join(folder_name::for_slot(name)), name.into());
        let folders = self.folders()?;
        // Asking the system, and not the list, also finds a folder whose case it ignores.
        let is_present = !matches!(self.storage.list(&files.folder), Err(error) if error.kind() == ErrorKind::NotFound);
        if is_present && !recovery::is_unused(&files, &files.list()?) {
            return Ok((files, true));
        }
        if !name.starts_with(UNFINISHED) && folders.iter().any(|folder| folder == name) {
            let by_hand = self.files_in(name);
            if by_hand.slot == name && !recovery::is_unused(&by_hand, &by_hand.list()?) {
                return Ok((by_hand, true));
            }
        }
        Ok((files, false))
    }

    pub(super) fn existing(&self, name: &str) -> Result<SlotFiles> {
        match self.find(name)? {
            (files, true) => Ok(files),
            _ => Err(SaveError::NotFound(name.into()).into()),
        }
    }

    /// The place for a new slot, cleared of what an interrupted creation left there.
    pub(super) fn vacant(&self, name: &str) -> Result<SlotFiles> {
        let (files, exists) = self.find(name)?;
        if exists {
            return Err(SaveError::AlreadyExists(name.into()).into());
        }
        if let Ok(entries) = self.storage.list(&files.folder) {
            let is_ours = |entry: &str| {
                [&name_file(&files.folder), LOCK, FORMAT_MARK].contains(&entry)
                    || FileName::parse(entry).is_some()
            };
            if !entries.iter().all(|entry| is_ours(&entry.name)) {
                return Err(SaveError::AlreadyExists(name.into()).into());
            }
            drop(files.lock()?);
            self.storage.remove_folder(&files.folder).doing("remove", &files.folder)?;
        }
        Ok(files)
    }

    /// A free place for the slot at `folder` while it is copied or deleted.
    pub(super) fn unfinished(&self, folder: &Path) -> PathBuf {
        self.clear_unfinished();
        let hash = StableHash::new().with(name_file(folder).bytes());
        self.path.join(format!("{UNFINISHED}{:016x}+{:08x}", hash.0, self.computer()))
    }

    pub(super) fn clear_unfinished(&self) {
        let own = format!("{:08x}", self.computer());
        let is_own = |folder: &&String| folder.split_once('+').is_none_or(|(_, tag)| tag == own);
        let folders = self.folders().unwrap_or_default();
        for folder in folders.iter().filter(|folder| folder.starts_with(UNFINISHED)).filter(is_own)
        {
            let files = self.files_in(folder);
            // A copy that is still being made holds its lock.
            if files.lock().map(drop).is_ok() {
                let _ = self.storage.remove_folder(&files.folder);
            }
        }
    }

    pub(super) fn move_slot(
        &self,
        files: &SlotFiles,
        lock: Lock,
        to: &Path,
    ) -> Result<(), SaveError> {
        // Windows moves no folder with an open file in it, which guards it as well as the lock.
        let _lock = (!cfg!(windows)).then_some(lock);
        self.storage.rename(&files.folder, to).doing("rename", &files.folder)?;
        self.storage.sync_folder(&self.path).doing("sync", &self.path)
    }
}

impl SlotFiles {
    /// Creates the slot's folder, and any above it.
    pub(super) fn create_folder(&self) -> Result<(), SaveError> {
        create_folders(self.storage.as_ref(), &self.folder)
    }

    /// Writes the name that the slot has once it is at `target`. The folder has yet to be synced.
    pub(super) fn record_name(&self, target: &Self) -> Result<(), SaveError> {
        if folder_name::for_slot(&target.slot) == target.slot {
            return Ok(());
        }
        self.provide(&name_file(&target.folder), target.slot.as_bytes())
    }
}

fn create_folders(storage: &dyn Storage, path: &Path) -> Result<(), SaveError> {
    let Some(parent) = path.parent() else { return Ok(()) };
    let create = || allowing(ErrorKind::AlreadyExists, storage.create_folder(path));
    if create().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        create_folders(storage, parent)?;
    }
    create().doing("create", path)?;
    storage.sync_folder(parent).doing("sync", parent)
}

pub(super) fn name_file(folder: &Path) -> String {
    format!("{}.name", folder.file_name().unwrap_or_default().display())
}
