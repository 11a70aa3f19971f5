//! The file operations that slots are built from, so that tests can fail each one.

use std::io;
use std::path::Path;

/// Held for as long as a slot is in use.
pub(crate) type Lock = Box<dyn Send + Sync>;

pub(crate) struct Entry {
    pub name: String,
    /// Links count as files, and so are never followed into.
    pub is_folder: bool,
}

/// Nothing is durable until it is synced: a file's bytes by `sync_file`, and the creation,
/// renaming and removal of a folder's entries by `sync_folder`.
pub(crate) trait Storage: Send + Sync {
    /// Fails with `FileTooLarge`, before allocating, if the file is longer than `limit`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// Fails if the file exists: nothing is ever overwritten in place.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn sync_file(&self, path: &Path) -> io::Result<()>;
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
}

/// Turns a failure of one kind into success.
pub(crate) fn allowing(kind: io::ErrorKind, result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == kind { Ok(()) } else { Err(error) })
}
