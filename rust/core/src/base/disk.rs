//! The real file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::storage::{Entry, Lock, Storage, allowing};

pub(crate) struct Disk;

/// On Windows, a virus scanner that holds a new file makes operations on it fail for a moment.
fn patiently<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for milliseconds in [1, 4, 16, 64, 256, 512] {
        match operation() {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(Duration::from_millis(milliseconds));
            }
            result => return result,
        }
    }
    operation()
}

/// Writes a file of its own through a temporary one, so that any earlier file stays whole until
/// the new one is.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    let temporary = path.with_file_name(format!(
        ".{}-{}.tmp",
        std::process::id(),
        WRITES.fetch_add(1, Ordering::Relaxed)
    ));
    allowing(ErrorKind::NotFound, Disk.remove_file(&temporary))?;
    let written = Disk.create(&temporary, bytes).and_then(|()| Disk.sync_file(&temporary));
    written
        .and_then(|()| Disk.rename(&temporary, path))
        .inspect_err(|_| drop(Disk.remove_file(&temporary)))?;
    Disk.sync_folder(
        path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")),
    )
}

/// Unlocks explicitly, because a child process may have inherited the descriptor.
struct LockedFile(File);

impl Drop for LockedFile {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Storage for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        // Asked before opening, since opening a pipe would wait for a writer.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        patiently(|| File::open(path))?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        patiently(|| File::create_new(path))?.write_all(bytes)
    }

    fn sync_file(&self, path: &Path) -> io::Result<()> {
        patiently(|| File::options().write(true).open(path))?.sync_all()
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        // Windows cannot sync a folder, and neither can some network and shared file systems.
        if cfg!(windows) {
            return Ok(());
        }
        let synced = File::open(path)?.sync_all();
        allowing(ErrorKind::Unsupported, allowing(ErrorKind::InvalidInput, synced))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        patiently(|| fs::rename(from, to))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_file(path))
    }

    fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(fs::metadata(path)?.len())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if let Ok(name) = entry.file_name().into_string() {
                entries.push(Entry { name, is_folder: entry.file_type()?.is_dir() });
            }
        }
        Ok(entries)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_dir_all(path))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file =
            patiently(|| File::options().create(true).write(true).truncate(false).open(path))?;
        file.try_lock()?;
        Ok(Box::new(LockedFile(file)))
    }
}
