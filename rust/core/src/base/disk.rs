//! The real file system.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use super::storage::{Entry, Lock, Stamp, Storage, allowing};

/// A file system flushes together the files whose syncs are waiting together.
const SYNCING_THREADS: usize = 32;
/// Fewer files than this are not worth a thread.
const SYNCS_PER_THREAD: usize = 4;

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
    let written = Disk.create(&temporary, bytes).and_then(|()| sync_file(&temporary));
    written
        .and_then(|()| Disk.rename(&temporary, path))
        .inspect_err(|_| drop(Disk.remove_file(&temporary)))?;
    Disk.sync_folder(
        path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")),
    )
}

fn sync_file(path: &Path) -> io::Result<()> {
    patiently(|| File::options().write(true).open(path))?.sync_all()
}

/// The length of a file. It is asked before opening one, since opening a pipe would wait for a writer.
fn length_of_file(path: &Path) -> io::Result<u64> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(io::Error::other("it is not a file")) }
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
        if length_of_file(path)? > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.read_start(path, limit)
    }

    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length_of_file(path)?.min(length) as usize);
        patiently(|| File::open(path))?.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        patiently(|| File::create_new(path))?.write_all(bytes)
    }

    fn sync_files(&self, paths: &[PathBuf]) -> io::Result<()> {
        let sync = |share: &[PathBuf]| share.iter().try_for_each(|path| sync_file(path));
        let mut shares = paths.chunks(paths.len().div_ceil(SYNCING_THREADS).max(SYNCS_PER_THREAD));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            let spawn =
                |share| std::thread::Builder::new().spawn_scoped(scope, move || sync(share));
            let threads = shares.map(spawn).collect::<io::Result<Vec<_>>>()?;
            sync(own)?;
            let panicked = |_| Err(io::Error::other("a thread panicked"));
            threads.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(panicked))
        })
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
            let metadata = match entry.metadata() {
                // A sync tool has removed it meanwhile.
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                metadata => metadata?,
            };
            let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            let stamp = Stamp { length: metadata.len(), modified: modified.as_nanos() as u64 };
            if let Ok(name) = entry.file_name().into_string() {
                entries.push(Entry { name, is_folder: metadata.is_dir(), stamp });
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

    fn computer_name(&self) -> String {
        gethostname::gethostname().to_string_lossy().into_owned()
    }

    fn random_number(&self) -> u32 {
        RandomState::new().hash_one(()) as u32
    }
}
