//! The files in one slot's folder: their names, and reading each with its checks.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use glam::ivec2;

use super::RegionRef;
use super::manifest::Manifest;
use crate::base::codec;
use crate::base::coords::RegionPos;
use crate::base::save_error::SaveError;
use crate::base::save_error::{Damage, IoContext};
use crate::base::storage::{Lock, Storage, allowing};
use crate::terrain::region_file;

pub(super) const LOCK: &str = "lock";
pub(super) const SET_ASIDE: &str = "damaged";
/// Far below where counting on could overflow.
const MAX_GENERATION: u64 = 1 << 53;

/// The files that saves write. Anything else in the folder is left alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FileName {
    Manifest(u64),
    Temporary(u64),
    Region { at: RegionPos, generation: u64, twin: char },
}

impl FileName {
    pub fn twins(region: &RegionRef) -> [Self; 2] {
        ['a', 'b'].map(|twin| Self::Region { at: region.at, generation: region.generation, twin })
    }

    pub fn generation(self) -> u64 {
        let (Self::Manifest(generation)
        | Self::Temporary(generation)
        | Self::Region { generation, .. }) = self;
        generation
    }

    fn parse(name: &str) -> Option<Self> {
        let parsed = match name.split('.').collect::<Vec<_>>()[..] {
            [generation, "manifest"] => Self::Manifest(generation.parse().ok()?),
            [generation, "manifest", "tmp"] => Self::Temporary(generation.parse().ok()?),
            [generation, x, z, twin @ ("a" | "b"), "region"] => Self::Region {
                at: RegionPos(ivec2(x.parse().ok()?, z.parse().ok()?)),
                generation: generation.parse().ok()?,
                twin: twin.chars().next()?,
            },
            _ => return None,
        };
        (parsed.generation() < MAX_GENERATION && parsed.to_string() == name).then_some(parsed)
    }
}

impl std::fmt::Display for FileName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:08}.", self.generation())?;
        match self {
            Self::Manifest(_) => write!(f, "manifest"),
            Self::Temporary(_) => write!(f, "manifest.tmp"),
            Self::Region { at, twin, .. } => write!(f, "{}.{}.{twin}.region", at.0.x, at.0.y),
        }
    }
}

/// Why a file gave nothing.
pub(super) enum Unreadable {
    Damaged(Damage),
    /// The file may be sound, and readable another time.
    Failed(SaveError),
}

/// A manifest's generation, with its contents or its fault.
pub(super) type FoundManifest = (u64, Result<Manifest, Damage>);

#[derive(Clone)]
pub(crate) struct SlotFiles {
    pub(super) storage: Arc<dyn Storage>,
    pub(super) folder: PathBuf,
    /// The slot's name, for messages.
    pub(super) slot: String,
}

impl SlotFiles {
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

    pub(super) fn list(&self) -> Result<Vec<FileName>, SaveError> {
        let entries = self.storage.list(&self.folder).doing("list", &self.folder)?;
        let files = entries.iter().filter(|entry| !entry.is_folder);
        Ok(files.filter_map(|file| FileName::parse(&file.name)).collect())
    }

    pub(super) fn create(&self, name: impl ToString, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.path(name);
        self.storage.create(&path, bytes).doing("write", &path)
    }

    pub(super) fn sync(&self, name: impl ToString) -> Result<(), SaveError> {
        let path = self.path(name);
        self.storage.sync_file(&path).doing("sync", &path)
    }

    pub(super) fn sync_folder(&self) -> Result<(), SaveError> {
        self.storage.sync_folder(&self.folder).doing("sync", &self.folder)
    }

    pub(super) fn remove(&self, name: impl ToString) -> Result<(), SaveError> {
        let path = self.path(name);
        allowing(ErrorKind::NotFound, self.storage.remove_file(&path)).doing("remove", &path)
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

    /// Reads the manifests among `names`, newest first.
    pub(super) fn manifests(
        &self,
        names: &[FileName],
    ) -> impl Iterator<Item = Result<FoundManifest, SaveError>> {
        let manifests = names.iter().filter(|name| matches!(name, FileName::Manifest(_)));
        let mut generations: Vec<_> = manifests.map(|name| name.generation()).collect();
        generations.sort_unstable();
        generations.into_iter().rev().map(|generation| {
            let manifest = match self.read(FileName::Manifest(generation), codec::MAX_FILE) {
                Ok(file) => Manifest::decode(&file, generation),
                Err(Unreadable::Damaged(damage)) => Err(damage),
                Err(Unreadable::Failed(error)) => return Err(error),
            };
            match manifest {
                Err(Damage::UnknownVersion(version)) if version > codec::VERSION => {
                    Err(SaveError::NewerVersion {
                        slot: self.slot.clone(),
                        what: "format",
                        version: version.into(),
                    })
                }
                manifest => Ok((generation, manifest)),
            }
        })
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

    fn read(&self, name: FileName, limit: u64) -> Result<Vec<u8>, Unreadable> {
        let path = self.path(name);
        match self.storage.read(&path, limit) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(Unreadable::Damaged(Damage::Missing))
            }
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(Unreadable::Damaged(Damage::TooLarge))
            }
            result => result.doing("read", &path).map_err(Unreadable::Failed),
        }
    }
}
