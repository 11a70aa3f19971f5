//! Reads and writes the files in one slot's folder, each with its checks.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::RegionRef;
use super::file_name::{FileKind, FileName};
use super::header::Header;
use super::identity::{SaveId, Writer};
use super::manifest::{self, Manifest};
use crate::base::codec;
use crate::base::save_error::{Damage, IoContext, SaveError};
use crate::base::storage::{Lock, Stamp, Storage, allowing};
use crate::terrain::region_file;

pub(super) const LOCK: &str = "lock";
pub(super) const SET_ASIDE: &str = "damaged";
/// A game that knows only format 1 sees no other manifest of a later format. This one stops it.
pub(super) const FORMAT_MARK: &str = "00000000.manifest";
/// A shorter manifest is read whole, and so checked whole, even when only its header is wanted.
const SHORT_MANIFEST: usize = 64 << 10;

/// The files of saves that are in the folder.
pub(super) type Listing = FxHashMap<FileName, Stamp>;

/// Why a file gave nothing.
pub(super) enum Unreadable {
    Damaged(Damage),
    /// The file may be sound, and readable another time.
    Failed(SaveError),
}

#[derive(Clone)]
pub(crate) struct SlotFiles {
    pub(super) storage: Arc<dyn Storage>,
    pub(super) folder: PathBuf,
    /// The slot's name, for messages.
    pub(super) slot: String,
    /// What the names of the files that are written here begin with, after their generation.
    pub(super) computer: u32,
}

impl SlotFiles {
    /// Whether this computer may move or delete the files of a save. Any may those of format 1.
    pub(super) fn owns(&self, id: SaveId) -> bool {
        id.writer.computer == self.computer || id.writer == Writer::UNKNOWN
    }

    /// Its manifest may have gone.
    pub(super) fn last_own_save(&self, listing: &Listing) -> Option<SaveId> {
        let names = listing
            .keys()
            .filter(|name| matches!(name.kind, FileKind::Manifest | FileKind::Receipt));
        names.map(|name| name.save).filter(|&id| self.owns(id)).max()
    }

    pub(super) fn new_writer(&self) -> Writer {
        Writer { computer: self.computer, opening: self.storage.random_number() }
    }

    pub(super) fn path(&self, name: impl ToString) -> PathBuf {
        self.folder.join(name.to_string())
    }

    pub(super) fn lock(&self) -> Result<Lock, SaveError> {
        let path = self.path(LOCK);
        match self.storage.lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                Err(SaveError::InUse(self.slot.clone()))
            }
            result => result.doing("lock", &path),
        }
    }

    pub(super) fn list(&self) -> Result<Listing, SaveError> {
        let entries = self.storage.list(&self.folder).doing("list", &self.folder)?;
        let files = entries.iter().filter(|entry| !entry.is_folder);
        Ok(files.filter_map(|file| Some((FileName::parse(&file.name)?, file.stamp))).collect())
    }

    pub(super) fn create(&self, name: impl ToString, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.path(name);
        self.storage.create(&path, bytes).doing("write", &path)
    }

    pub(super) fn sync(&self, names: impl IntoIterator<Item: ToString>) -> Result<(), SaveError> {
        let paths: Vec<_> = names.into_iter().map(|name| self.path(name)).collect();
        self.storage.sync_files(&paths).doing("sync the files in", &self.folder)
    }

    pub(super) fn sync_folder(&self) -> Result<(), SaveError> {
        self.storage.sync_folder(&self.folder).doing("sync", &self.folder)
    }

    pub(super) fn remove(&self, name: impl ToString) -> Result<(), SaveError> {
        let path = self.path(name);
        allowing(ErrorKind::NotFound, self.storage.remove_file(&path)).doing("remove", &path)
    }

    /// A manifest must be gone for good before the regions that it names go.
    pub(super) fn remove_in_order(&self, names: Vec<FileName>) -> Result<(), SaveError> {
        let (regions, others): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| name.is_region());
        others.iter().try_for_each(|name| self.remove(name))?;
        if others.iter().any(|name| name.kind == FileKind::Manifest) || !regions.is_empty() {
            self.sync_folder()?;
        }
        regions.iter().try_for_each(|name| self.remove(name))
    }

    /// Writes a file that has the same bytes on every computer, unless it is there.
    pub(super) fn provide(&self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        match self.read(name, bytes.len() as u64) {
            Ok(found) if found == bytes => return Ok(()),
            Err(Unreadable::Failed(error)) => return Err(error),
            Err(Unreadable::Damaged(Damage::Missing)) => {}
            _ => self.remove(name)?,
        }
        // A sync tool may have brought it meanwhile.
        let path = self.path(name);
        allowing(ErrorKind::AlreadyExists, self.storage.create(&path, bytes))
            .doing("write", &path)?;
        self.sync([name])
    }

    pub(super) fn mark_format(&self) -> Result<(), SaveError> {
        self.provide(FORMAT_MARK, &manifest::frame(&[], &[]))
    }

    /// The commit: a manifest gets its name only when it and all that it names are on disk.
    pub(super) fn publish(&self, manifest: &Manifest) -> Result<(), SaveError> {
        let file = manifest.encode().ok_or_else(|| SaveError::TooLarge("the manifest".into()))?;
        let temporary = FileKind::Temporary.of(manifest.header.id);
        let path = self.path(FileKind::Manifest.of(manifest.header.id));
        self.mark_format()?;
        self.record_name(self)?;
        self.create(temporary, &file)?;
        self.sync([temporary])?;
        self.sync_folder()?;
        self.storage.rename(&self.path(temporary), &path).doing("commit", &path)?;
        self.sync_folder()
    }

    /// Moves files into the slot's folder for damaged ones, under names that are free there.
    pub(super) fn set_aside(&self, names: &[FileName]) -> Result<(), SaveError> {
        if names.is_empty() {
            return Ok(());
        }
        let folder = self.path(SET_ASIDE);
        allowing(ErrorKind::AlreadyExists, self.storage.create_folder(&folder))
            .doing("create", &folder)?;
        self.sync_folder()?;
        for name in names {
            let mut target = folder.join(name.to_string());
            for copy in 2.. {
                if self.storage.size(&target).is_err() {
                    break;
                }
                target = folder.join(format!("{name}.{copy}"));
            }
            self.storage.rename(&self.path(name), &target).doing("set aside", &self.path(name))?;
        }
        self.storage.sync_folder(&folder).doing("sync", &folder)?;
        self.sync_folder()
    }

    pub(super) fn read_manifest(&self, id: SaveId) -> Result<Manifest, Unreadable> {
        let file = self.read(FileKind::Manifest.of(id), codec::MAX_FILE)?;
        Manifest::decode(&file, id).map_err(|damage| self.fault_of_manifest(damage))
    }

    /// It leaves the values of a long manifest unread, unless that is of format 1.
    pub(super) fn read_header(&self, id: SaveId) -> Result<Arc<Header>, Unreadable> {
        let name = FileKind::Manifest.of(id);
        let read_start = |length: usize| {
            let path = self.path(name);
            bytes_or_fault(self.storage.read_start(&path, codec::MAX_FILE.min(length as u64)), path)
        };
        let start = read_start(SHORT_MANIFEST)?;
        let header = match manifest::header_end(&start) {
            _ if start.len() < SHORT_MANIFEST => Manifest::decode_header(&start, id),
            Some(end) => manifest::decode_header_in(&read_start(end)?, id).map(Arc::new),
            None => Manifest::decode_header(&self.read(name, codec::MAX_FILE)?, id),
        };
        header.map_err(|damage| self.fault_of_manifest(damage))
    }

    /// One of a region's twins, if it is exactly what the save wrote.
    pub(super) fn read_twin(
        &self,
        name: FileName,
        region: &RegionRef,
    ) -> Result<Vec<u8>, Unreadable> {
        let file = self.read(name, codec::MAX_FILE.min(region.length.into()))?;
        if file.len() < region.length as usize {
            return Err(Unreadable::Damaged(Damage::TooShort(file.len())));
        }
        match codec::verify(region_file::MAGIC, &file) {
            Ok(checksum) if checksum == region.checksum => Ok(file),
            Ok(_) => Err(Unreadable::Damaged(Damage::WrongFile)),
            Err(damage) => Err(Unreadable::Damaged(damage)),
        }
    }

    fn read(&self, name: impl ToString, limit: u64) -> Result<Vec<u8>, Unreadable> {
        let path = self.path(name);
        bytes_or_fault(self.storage.read(&path, limit), path)
    }

    fn fault_of_manifest(&self, damage: Damage) -> Unreadable {
        match damage {
            Damage::UnknownVersion(version) if version > manifest::VERSION => {
                let (slot, version) = (self.slot.clone(), version.into());
                Unreadable::Failed(SaveError::NewerVersion { slot, what: "format", version })
            }
            damage => Unreadable::Damaged(damage),
        }
    }
}

fn bytes_or_fault(read: std::io::Result<Vec<u8>>, path: PathBuf) -> Result<Vec<u8>, Unreadable> {
    match read.as_ref().map_err(std::io::Error::kind) {
        Err(ErrorKind::NotFound) => Err(Unreadable::Damaged(Damage::Missing)),
        Err(ErrorKind::FileTooLarge) => Err(Unreadable::Damaged(Damage::TooLarge)),
        _ => read.doing("read", &path).map_err(Unreadable::Failed),
    }
}
