//! An open slot, and the commit of a save.

use std::io::ErrorKind;
use std::sync::Arc;

use super::file_name::{FileKind, FileName};
use super::files::{Listing, SlotFiles, Unreadable};
use super::header::Header;
use super::history::History;
use super::identity::{SaveId, Writer};
use super::manifest::Manifest;
use super::region_writer::RegionWriter;
use super::tidy::Tidying;
use super::{Archive, GameData, SaveKind, reports};
use crate::base::save_error::{IoContext, SaveError};
use crate::base::storage::Lock;
use crate::terrain::RegionSnapshot;

/// How often a save is made while something takes its files away as they are written.
const ATTEMPTS: usize = 3;

/// What a save adds to the one before it.
pub(crate) struct Changes {
    pub kind: SaveKind,
    pub time: u64,
    /// With none, nothing is deleted.
    pub backup_count: Option<usize>,
    pub names: Arc<Vec<String>>,
    pub game_data: GameData,
    pub regions: RegionSnapshot,
    /// The other regions in memory, in case their files have gone.
    pub unchanged: RegionSnapshot,
}

pub(crate) struct Slot {
    files: SlotFiles,
    _lock: Lock,
    writer: Writer,
    current: Manifest,
    /// The last save that this computer made, if the folder has it.
    last_own: Option<Arc<Header>>,
    archive: Arc<Archive>,
    history: History,
    /// The folder as it was when the slot was opened or last saved.
    trusted: Listing,
    /// The last writers of the other histories that the game has been told of.
    met: Vec<Writer>,
    /// It rises with every attempt, so a failed save's files are never confused with a later one's.
    last_generation: u64,
}

impl Slot {
    /// The caller tells the game of the other histories that are there now.
    pub(super) fn new(
        (files, lock): (SlotFiles, Lock),
        (listing, history): (Listing, History),
        current: Manifest,
    ) -> Self {
        let last = files.last_own_save(&listing);
        let last_own = history.saves().find(|save| Some(save.id) == last).cloned();
        Self {
            last_own,
            writer: files.new_writer(),
            archive: Arc::new(Archive::new(files.clone(), &current.header.regions)),
            met: history.other_ends(&current.header).iter().map(|end| end.id.writer).collect(),
            last_generation: current.header.id.generation,
            trusted: listing,
            files,
            _lock: lock,
            current,
            history,
        }
    }

    pub fn files(&self) -> &SlotFiles {
        &self.files
    }

    pub fn current(&self) -> &Manifest {
        &self.current
    }

    pub fn archive(&self) -> &Arc<Archive> {
        &self.archive
    }

    /// Whether this computer's last save has lost its manifest. That takes one look at the disk.
    pub fn lacks_manifest(&self) -> bool {
        let name = FileKind::Manifest.of(self.current.header.id);
        let size = self.files.storage.size(&self.files.path(name));
        self.files.owns(name.save) && size.is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// Whether it has lost any file.
    pub fn lacks_files(&self) -> bool {
        let is_whole = || self.files.list().is_ok_and(|listing| self.is_whole_in(&listing));
        self.files.owns(self.current.header.id) && !is_whole()
    }

    /// Writes a save. On an error the previous save is still the one that opens.
    pub fn commit(&mut self, changes: &Changes) -> Result<(), SaveError> {
        self.commit_until_whole(changes).map_err(|error| match error {
            // A failed save has the error code of a write, whichever step failed.
            SaveError::Io { action: "read" | "list", path, source } => {
                SaveError::Io { action: "check", path, source }
            }
            error => error,
        })
    }

    fn commit_until_whole(&mut self, changes: &Changes) -> Result<(), SaveError> {
        for _ in 0..ATTEMPTS {
            let listing = self.look_at_folder()?;
            let newest = listing.keys().map(|name| name.save.generation);
            self.last_generation = newest.fold(self.last_generation, u64::max) + 1;
            let id = SaveId { generation: self.last_generation, writer: self.writer };
            self.write(id, changes, &listing).inspect_err(|_| self.take_back(id))?;
            // The save is on disk by now, so nothing after this can fail it.
            let _ = self.files.create(FileKind::Receipt.of(id), &[]);
            let Ok(listing) = self.files.list() else { return Ok(()) };
            if self.is_whole_in(&listing) {
                self.trusted = listing;
                changes.backup_count.into_iter().for_each(|count| self.tidy(count));
                return Ok(());
            }
        }
        Err(std::io::Error::other("another program keeps removing its files"))
            .doing("save in", &self.files.folder)
    }

    /// Lists the folder, and puts back what a slot needs besides its saves.
    fn look_at_folder(&mut self) -> Result<Listing, SaveError> {
        let listing = match self.files.list() {
            Err(SaveError::Io { source, .. }) if source.kind() == ErrorKind::NotFound => {
                self.files.create_folder().map(|()| Listing::default())
            }
            listed => listed,
        }?;
        // This succeeds only if the file that was locked has been replaced.
        if let Ok(lock) = self.files.lock() {
            self._lock = lock;
        }
        Ok(listing)
    }

    fn write(&mut self, id: SaveId, changes: &Changes, listing: &Listing) -> Result<(), SaveError> {
        let (files, before) = (&self.files, &self.current.header);
        let history = self.history.updated(files, listing);
        let last_own = self.last_own.as_ref().map_or(&[][..], |save| &save.regions);
        let writer = RegionWriter { files, id, listing, trusted: &self.trusted, last_own };
        let written = writer.write(changes, (&before.regions, &self.archive.lost()))?;
        let (met, mut sentences) = self.meet_others(&history);
        let has_save_here = |writer| history.0.iter().any(|(id, _)| id.writer == writer);
        let header = Header {
            id,
            time: changes.time,
            kind: changes.kind,
            origin: before.origin.clone(),
            summary: changes.game_data.summary.clone(),
            lineage: before.lineage.followed_by(id, has_save_here),
            met,
            regions: written.regions,
        };
        let (names, game_data) = (changes.names.clone(), changes.game_data.clone());
        let manifest = Manifest { header: Arc::new(header), names, game_data };
        files.publish(&manifest)?;

        if written.restored > 0 {
            let count = written.restored;
            sentences.push(format!(
                "The files of {count} regions had been removed or changed, and were written again."
            ));
        }
        sentences.extend(reports::losses(&written.lost));
        self.archive.follow(&manifest.header, written.lost.iter().map(|(region, _)| region.at));
        self.archive.report(&sentences);
        (self.history, self.met) = (history, manifest.header.met.clone());
        self.history.0.insert(0, (id, Ok(manifest.header.clone())));
        (self.last_own, self.current) = (Some(manifest.header.clone()), manifest);
        Ok(())
    }

    /// The last writers of the other histories, and a sentence for each that the game does not know of.
    fn meet_others(&self, history: &History) -> (Vec<Writer>, Vec<String>) {
        let ends = history.other_ends(&self.current.header);
        let readable = ends.iter().map(|end| (end.id.writer, reports::meeting(&self.files, end)));
        let too_new = history.0.iter().filter_map(|(id, header)| match header {
            Err(Unreadable::Failed(SaveError::NewerVersion { .. })) => Some((
                id.writer,
                format!("Save {} is from a newer version of the game, and is kept.", id.generation),
            )),
            _ => None,
        });
        let (mut met, mut sentences) = (Vec::new(), Vec::new());
        for (writer, sentence) in readable.chain(too_new) {
            if !met.contains(&writer) {
                met.push(writer);
                sentences.extend((!self.met.contains(&writer)).then_some(sentence));
            }
        }
        (met, sentences)
    }

    fn is_whole_in(&self, listing: &Listing) -> bool {
        let (header, lost) = (&self.current.header, self.archive.lost());
        let length = |name| listing.get(&name).map_or(0, |stamp| stamp.length);
        let mut regions =
            header.regions.iter().filter(|region| !region.known_lost && !lost.contains(&region.at));
        length(FileKind::Manifest.of(header.id)) > 0
            && regions
                .all(|region| FileName::twins(region).map(length) == [u64::from(region.length); 2])
    }

    /// Frees the space of a save that failed. What cannot be deleted now goes after the next save.
    fn take_back(&self, id: SaveId) {
        let names = self.files.list().unwrap_or_default().into_keys();
        let _ = self.files.remove_in_order(names.filter(|name| name.save == id).collect());
    }

    fn tidy(&mut self, backup_count: usize) {
        let (files, listing) = (&self.files, &self.trusted);
        self.history = self.history.updated(files, listing);
        let (history, current) = (&self.history, self.current.header.as_ref());
        let (unneeded, sentences) =
            Tidying { files, listing, history, current, backup_count }.unneeded();
        self.archive.report(&sentences);
        let _ = files.remove_in_order(unneeded);
    }
}
