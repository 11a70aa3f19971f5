//! Why a slot could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of a slot. The saves on disk are as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum SaveError {
    #[error("no slot is open; call open_slot first")]
    NoSlot,
    #[error("there is no slot named {0:?}")]
    NotFound(String),
    #[error("a slot named {0:?} exists already; choose another name")]
    AlreadyExists(String),
    #[error("slot {0:?} is in use by a running world; close it there first")]
    InUse(String),
    #[error("slot {slot:?} has no backup {id}")]
    NoSuchBackup { slot: String, id: u64 },
    #[error(
        "slot {slot:?} has {what} version {version}, which is newer than this game; update the game"
    )]
    NewerVersion { slot: String, what: &'static str, version: u32 },
    #[error("slot {slot:?} is damaged and was left as it is: {cause}")]
    Damaged { slot: String, cause: String },
    #[error("{0} would exceed the size limit of a save file; store less in it")]
    TooLarge(String),
    #[error("could not {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("the saving thread failed: {0}")]
    Thread(io::Error),
}

pub(crate) trait IoContext<T> {
    /// Names what was being done to which file.
    fn doing(self, action: &'static str, path: &Path) -> Result<T, SaveError>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, SaveError> {
        self.map_err(|source| SaveError::Io { action, path: path.to_owned(), source })
    }
}

/// What is wrong with the bytes of a file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("is missing")]
    Missing,
    #[error("is cut short at {0} bytes")]
    TooShort(usize),
    #[error("is too large to be a save file")]
    TooLarge,
    #[error("is not this kind of save file")]
    WrongMagic,
    #[error("fails its checksum")]
    WrongChecksum,
    #[error("is not the file that the save wrote")]
    WrongFile,
    #[error("has format version {0}")]
    UnknownVersion(u16),
    #[error("holds invalid {0}")]
    Invalid(&'static str),
}
