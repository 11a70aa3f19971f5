//! A disk in memory that knows what has been synced, and can fail or lose power on cue.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::storage::{Entry, Lock, Stamp, Storage};
use crate::testing::Random;

type Id = usize;
/// Names that change together, as in a rename. `None` removes one.
type Change = Vec<(String, Option<Id>)>;

#[derive(Clone)]
enum Node {
    File { bytes: Vec<u8>, is_synced: bool },
    Folder { entries: BTreeMap<String, Id>, synced: BTreeMap<String, Id>, pending: Vec<Change> },
}

/// What happens to the operation that a fault is set for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// It fails and does nothing.
    Fails,
    /// It is carried out, or for a write half carried out, and then reports a failure.
    FailsLate,
    /// It is carried out, and nothing is after it.
    PowerCut,
    /// From it on, no file can grow.
    DiskFull,
}

/// What a power cut does to all that was not synced.
#[derive(Clone, Copy, Debug)]
pub enum Unsynced {
    Kept,
    Dropped,
    /// Each change of a folder is kept or not, in any combination, and bytes are garbled.
    Garbled(u64),
}

#[derive(Clone)]
struct Tree {
    nodes: Vec<Node>,
    operations: usize,
    fault: Option<(usize, Fault)>,
    random_numbers: u32,
    bytes_read: usize,
}

/// Called before each operation, as another program would act between any two.
type Meddler = Box<dyn Fn() + Send>;

pub struct MemoryDisk {
    computer: String,
    meddler: Mutex<Option<Meddler>>,
    tree: Mutex<Tree>,
    locks: Arc<Mutex<BTreeSet<Id>>>,
}

struct Held(Arc<Mutex<BTreeSet<Id>>>, Id);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.lock().remove(&self.1);
    }
}

fn empty_folder() -> Node {
    Node::Folder { entries: BTreeMap::new(), synced: BTreeMap::new(), pending: Vec::new() }
}

fn apply(entries: &mut BTreeMap<String, Id>, change: &Change) {
    for (name, id) in change {
        match id {
            Some(id) => entries.insert(name.clone(), *id),
            None => entries.remove(name),
        };
    }
}

impl Tree {
    fn find(&self, path: &Path) -> io::Result<Id> {
        path.components().try_fold(0, |id, component| match (component, &self.nodes[id]) {
            (Component::RootDir, _) => Ok(0),
            (Component::Normal(name), Node::Folder { entries, .. }) => {
                entries.get(name.to_str().unwrap()).copied().ok_or(ErrorKind::NotFound.into())
            }
            (Component::Normal(_), _) => Err(ErrorKind::NotADirectory.into()),
            _ => panic!("{path:?} climbs out of its folder"),
        })
    }

    fn place(&self, path: &Path) -> io::Result<(Id, String)> {
        Ok((self.find(path.parent().unwrap())?, path.file_name().unwrap().to_str().unwrap().into()))
    }

    fn change(&mut self, folder: Id, change: Change) {
        let Node::Folder { entries, pending, .. } = &mut self.nodes[folder] else { unreachable!() };
        apply(entries, &change);
        pending.push(change);
    }

    fn add(&mut self, path: &Path, node: Node) -> io::Result<Id> {
        let (folder, name) = self.place(path)?;
        if self.find(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.nodes.push(node);
        self.change(folder, vec![(name, Some(self.nodes.len() - 1))]);
        Ok(self.nodes.len() - 1)
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        let (folder, name) = self.find(path).and_then(|_| self.place(path))?;
        self.change(folder, vec![(name, None)]);
        Ok(())
    }

    fn bytes(&mut self, path: &Path) -> io::Result<(&mut Vec<u8>, &mut bool)> {
        let id = self.find(path)?;
        match &mut self.nodes[id] {
            Node::File { bytes, is_synced } => Ok((bytes, is_synced)),
            Node::Folder { .. } => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn collect(&self, id: Id, path: PathBuf, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
        match &self.nodes[id] {
            Node::File { bytes, .. } => drop(files.insert(path, bytes.clone())),
            Node::Folder { entries, .. } => {
                entries.iter().for_each(|(name, &id)| self.collect(id, path.join(name), files))
            }
        }
    }
}

impl MemoryDisk {
    pub fn new() -> Arc<Self> {
        Self::of_computer("desktop")
    }

    pub fn of_computer(name: &str) -> Arc<Self> {
        Self::with(name, vec![empty_folder()], 0)
    }

    fn with(computer: &str, nodes: Vec<Node>, random_numbers: u32) -> Arc<Self> {
        let tree = Tree { nodes, operations: 0, fault: None, random_numbers, bytes_read: 0 };
        Arc::new(Self {
            computer: computer.into(),
            meddler: Mutex::default(),
            tree: Mutex::new(tree),
            locks: Arc::default(),
        })
    }

    pub fn set_meddler(&self, meddler: Option<Meddler>) {
        *self.meddler.lock() = meddler;
    }

    pub fn take_bytes_read(&self) -> usize {
        std::mem::take(&mut self.tree.lock().bytes_read)
    }

    /// Writes or removes a file as another program would, with any folders that it needs.
    pub fn put(&self, path: &Path, bytes: Option<&[u8]>) {
        let mut tree = self.tree.lock();
        let _ = tree.remove(path);
        let Some(bytes) = bytes else { return };
        let folders: Vec<_> = path.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev().skip(1) {
            let _ = tree.add(folder, empty_folder());
        }
        tree.add(path, Node::File { bytes: bytes.into(), is_synced: true }).unwrap();
    }

    /// Sets a fault for the operation that comes `after` this many more.
    pub fn set_fault(&self, after: usize, fault: Fault) {
        let mut tree = self.tree.lock();
        tree.fault = Some((tree.operations + after, fault));
    }

    /// Clears the fault, and tells whether its operation was reached.
    pub fn clear_fault(&self) -> bool {
        let mut tree = self.tree.lock();
        tree.fault.take().is_some_and(|(at, _)| at < tree.operations)
    }

    /// The disk as it is found after a power cut now.
    pub fn after_power_cut(&self, unsynced: Unsynced) -> Arc<Self> {
        let mut random = Random::new(if let Unsynced::Garbled(seed) = unsynced { seed } else { 0 });
        let mut nodes = self.tree.lock().nodes.clone();
        for node in &mut nodes {
            match node {
                Node::File { bytes, is_synced } if !*is_synced => {
                    *is_synced = true;
                    match unsynced {
                        Unsynced::Kept => {}
                        Unsynced::Dropped => bytes.clear(),
                        Unsynced::Garbled(_) if random.one_in(2) => {
                            bytes.truncate(random.below(bytes.len() + 1))
                        }
                        Unsynced::Garbled(_) => {
                            bytes.iter_mut().step_by(7).for_each(|byte| *byte = random.next() as u8)
                        }
                    }
                }
                Node::File { .. } => {}
                Node::Folder { entries, synced, pending } => {
                    for change in pending.drain(..) {
                        if matches!(unsynced, Unsynced::Kept)
                            || matches!(unsynced, Unsynced::Garbled(_)) && random.one_in(2)
                        {
                            apply(synced, &change);
                        }
                    }
                    *entries = synced.clone();
                }
            }
        }
        Self::with(&self.computer, nodes, self.tree.lock().random_numbers)
    }

    pub fn copy(&self) -> Arc<Self> {
        self.after_power_cut(Unsynced::Kept)
    }

    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = BTreeMap::new();
        self.tree.lock().collect(0, "/".into(), &mut files);
        files
    }

    /// Damages a file in place.
    pub fn alter(&self, path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
        change(self.tree.lock().bytes(path).unwrap().0);
    }

    /// `operation` is told whether a write must stop halfway.
    fn run<T>(&self, operation: impl FnOnce(&mut Tree, bool) -> io::Result<T>) -> io::Result<T> {
        self.meddler.lock().iter().for_each(|meddle| meddle());
        let mut tree = self.tree.lock();
        let now = tree.operations;
        tree.operations += 1;
        match tree.fault {
            Some((at, Fault::Fails)) if at == now => Err(io::Error::other("injected")),
            Some((at, Fault::FailsLate)) if at == now => {
                operation(&mut tree, true).and(Err(io::Error::other("injected")))
            }
            Some((at, Fault::PowerCut)) if at < now => Err(io::Error::other("no power")),
            Some((at, Fault::DiskFull)) if at <= now => operation(&mut tree, true),
            _ => operation(&mut tree, false),
        }
    }
}

impl Storage for MemoryDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.run(|tree, _| {
            let bytes = tree.bytes(path)?.0.clone();
            tree.bytes_read += bytes.len();
            if bytes.len() as u64 > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
        })
    }

    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        self.run(|tree, _| {
            let bytes: Vec<_> = tree.bytes(path)?.0.iter().copied().take(length as usize).collect();
            tree.bytes_read += bytes.len();
            Ok(bytes)
        })
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.run(|tree, is_cut_short| {
            let bytes = bytes[..bytes.len() / (1 + usize::from(is_cut_short))].to_vec();
            tree.add(path, Node::File { bytes, is_synced: false })?;
            if is_cut_short { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
        })
    }

    fn sync_files(&self, paths: &[PathBuf]) -> io::Result<()> {
        paths.iter().try_for_each(|path| {
            self.run(|tree, _| tree.bytes(path).map(|(_, is_synced)| *is_synced = true))
        })
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        self.run(|tree, _| {
            let id = tree.find(path)?;
            if let Node::Folder { entries, synced, pending } = &mut tree.nodes[id] {
                (*synced, *pending) = (entries.clone(), Vec::new());
            }
            Ok(())
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.run(|tree, _| {
            let (id, (source, old), (target, new)) =
                (tree.find(from)?, tree.place(from)?, tree.place(to)?);
            assert!(tree.find(to).is_err(), "{to:?} would be overwritten");
            if source == target {
                tree.change(source, vec![(old, None), (new, Some(id))]);
            } else {
                tree.change(source, vec![(old, None)]);
                tree.change(target, vec![(new, Some(id))]);
            }
            Ok(())
        })
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.run(|tree, _| tree.remove(path))
    }

    fn size(&self, path: &Path) -> io::Result<u64> {
        self.run(|tree, _| Ok(tree.bytes(path)?.0.len() as u64))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.run(|tree, _| {
            let Node::Folder { entries, .. } = &tree.nodes[tree.find(folder)?] else {
                return Err(ErrorKind::NotADirectory.into());
            };
            let entry = |(name, &id): (&String, &Id)| {
                let stamp = match &tree.nodes[id] {
                    Node::File { bytes, .. } => {
                        let modified = bytes.iter().take(4096).map(|&byte| u64::from(byte)).sum();
                        Some(Stamp { length: bytes.len() as u64, modified })
                    }
                    Node::Folder { .. } => None,
                };
                Entry {
                    name: name.clone(),
                    is_folder: stamp.is_none(),
                    stamp: stamp.unwrap_or_default(),
                }
            };
            Ok(entries.iter().map(entry).collect())
        })
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.run(|tree, _| tree.add(path, empty_folder()).map(drop))
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        self.run(|tree, _| tree.remove(path))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let id = self.run(|tree, _| {
            tree.find(path)
                .or_else(|_| tree.add(path, Node::File { bytes: Vec::new(), is_synced: true }))
        })?;
        if self.locks.lock().insert(id) {
            Ok(Box::new(Held(self.locks.clone(), id)))
        } else {
            Err(ErrorKind::WouldBlock.into())
        }
    }

    fn computer_name(&self) -> String {
        self.computer.clone()
    }

    fn random_number(&self) -> u32 {
        let mut tree = self.tree.lock();
        tree.random_numbers += 1;
        tree.random_numbers
    }
}
