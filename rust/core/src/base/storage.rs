//! The file operations that slots are built from, so that tests can fail each one.

use std::io;
use std::path::{Path, PathBuf};

/// Held for as long as a slot is in use.
pub(crate) type Lock = Box<dyn Send + Sync>;

pub(crate) struct Entry {
    pub name: String,
    /// Links count as files, and so are never followed into.
    pub is_folder: bool,
    pub stamp: Stamp,
}

/// What shows, without reading a file, that it has been written to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    pub length: u64,
    pub modified: u64,
}

/// Nothing is durable until it is synced: a file's bytes by `sync_files`, and the creation,
/// renaming and removal of a folder's entries by `sync_folder`.
pub(crate) trait Storage: Send + Sync {
    /// Fails with `FileTooLarge`, before allocating, if the file is longer than `limit`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// The first `length` bytes of a file, or all of a shorter one.
    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>>;
    /// Fails if the file exists: nothing is ever overwritten in place.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn sync_files(&self, paths: &[PathBuf]) -> io::Result<()>;
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove_file(&self, path: &Path) -> io::Result<()>;
    fn size(&self, path: &Path) -> io::Result<u64>;
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;
    /// Creates one folder, in a parent that exists.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Removes a folder and all in it.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;
    /// Creates the file if need be. Fails with `WouldBlock` if it is locked already.
    fn lock(&self, path: &Path) -> io::Result<Lock>;
    fn computer_name(&self) -> String;
    fn random_number(&self) -> u32;
}

/// Turns a failure of one kind into success.
pub(crate) fn allowing(kind: io::ErrorKind, result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == kind { Ok(()) } else { Err(error) })
}
