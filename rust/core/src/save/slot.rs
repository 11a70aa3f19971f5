//! An open slot, and the commit of a save.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::files::{FileName, SlotFiles};
use super::manifest::{FIRST_GENERATION, Manifest};
use super::{GameData, RegionRef, SaveKind};
use crate::base::codec;
use crate::base::coords::RegionPos;
use crate::base::save_error::IoContext;
use crate::base::save_error::SaveError;
use crate::base::storage::Lock;
use crate::terrain::RegionSnapshot;
use crate::terrain::region_file;

/// Beyond the previous save, automatic ones are kept no closer together than this.
const AUTOMATIC_BACKUP_SECONDS: u64 = 600;

/// What a save adds to the one before it.
pub(crate) struct Changes {
    pub kind: SaveKind,
    pub time: u64,
    pub backup_count: usize,
    pub names: Arc<Vec<String>>,
    pub game_data: GameData,
    pub regions: RegionSnapshot,
    pub lost: Vec<RegionPos>,
}

pub(crate) struct Slot {
    pub(super) files: SlotFiles,
    pub(super) _lock: Lock,
    pub(super) current: Manifest,
    /// Oldest first.
    pub(super) backups: Vec<Manifest>,
    /// Rises with every attempt, so a failed save's files are never confused with a later one's.
    pub(super) next_generation: u64,
    pub(super) lost_at_opening: Vec<RegionPos>,
}

impl Slot {
    pub fn files(&self) -> &SlotFiles {
        &self.files
    }

    pub fn current(&self) -> &Manifest {
        &self.current
    }

    pub fn lost_at_opening(&self) -> impl Iterator<Item = RegionPos> {
        self.lost_at_opening.iter().copied()
    }

    /// Writes a save, and returns the regions that it wrote. On an error the previous save is
    /// still the current one.
    pub fn commit(&mut self, changes: &Changes) -> Result<Vec<RegionRef>, SaveError> {
        let generation = self.next_generation;
        self.next_generation += 1;
        let written =
            self.write_regions(&changes.regions, generation).inspect_err(|_| self.sweep())?;
        let kept = self.current.regions.iter().map(|region| RegionRef {
            known_lost: region.known_lost || changes.lost.contains(&region.at),
            ..*region
        });
        let by_place: BTreeMap<_, _> = kept
            .chain(written.iter().copied())
            .map(|region| (region.at.0.to_array(), region))
            .collect();
        let manifest = Manifest {
            generation,
            time: changes.time,
            kind: changes.kind,
            origin: self.current.origin.clone(),
            names: changes.names.clone(),
            game_data: changes.game_data.clone(),
            regions: by_place.into_values().collect(),
        };
        publish(&self.files, &manifest).inspect_err(|_| self.sweep())?;
        self.backups.push(std::mem::replace(&mut self.current, manifest));
        self.thin_backups(changes.backup_count);
        self.sweep();
        Ok(written)
    }

    /// Deletes what no kept save needs. What cannot be deleted now is left for the next time.
    pub(super) fn sweep(&self) {
        let _ = self.try_sweep();
    }

    fn write_regions(
        &self,
        regions: &RegionSnapshot,
        generation: u64,
    ) -> Result<Vec<RegionRef>, SaveError> {
        let mut written = Vec::with_capacity(regions.len());
        for (at, region) in regions {
            let too_large = || SaveError::TooLarge(format!("the region at {at}"));
            let file = region_file::encode(*at, region).ok_or_else(too_large)?;
            let stored = RegionRef {
                at: *at,
                generation,
                length: file.len() as u32,
                checksum: codec::checksum(&file),
                edited_cells: region.edited_cells(),
                known_lost: false,
            };
            for twin in FileName::twins(&stored) {
                self.files.create(twin, &file)?;
            }
            written.push(stored);
        }
        // Syncing after all the writes lets the system flush them together.
        for twin in written.iter().flat_map(FileName::twins) {
            self.files.sync(twin)?;
        }
        Ok(written)
    }

    fn thin_backups(&mut self, backup_count: usize) {
        if let [.., candidate, _previous] = &self.backups[..] {
            let index = self.backups.len() - 2;
            let is_soon_after =
                |older: &Manifest| candidate.time.abs_diff(older.time) < AUTOMATIC_BACKUP_SECONDS;
            let is_crowded = candidate.kind == SaveKind::Automatic
                && self.backups[..index].last().is_some_and(is_soon_after);
            if is_crowded || candidate.generation == FIRST_GENERATION {
                self.backups.remove(index);
            }
        }
        self.backups.drain(..self.backups.len().saturating_sub(backup_count));
    }

    fn try_sweep(&self) -> Result<(), SaveError> {
        let kept = || self.backups.iter().chain([&self.current]);
        let needed: FxHashSet<_> = kept()
            .flat_map(|manifest| &manifest.regions)
            .map(|region| (region.at, region.generation))
            .collect();
        let mut unneeded = self.files.list()?;
        unneeded.retain(|name| match *name {
            FileName::Manifest(generation) => {
                kept().all(|manifest| manifest.generation != generation)
            }
            FileName::Temporary(_) => true,
            FileName::Region { at, generation, .. } => !needed.contains(&(at, generation)),
        });
        if unneeded.is_empty() {
            return Ok(());
        }
        // A manifest must be gone for good before the regions that it names go.
        let (regions, manifests): (Vec<_>, Vec<_>) =
            unneeded.into_iter().partition(|name| matches!(name, FileName::Region { .. }));
        manifests.iter().try_for_each(|name| self.files.remove(name))?;
        self.files.sync_folder()?;
        regions.iter().try_for_each(|name| self.files.remove(name))
    }
}

/// The commit: a manifest gets its name only when it and all that it names are on disk.
pub(super) fn publish(files: &SlotFiles, manifest: &Manifest) -> Result<(), SaveError> {
    let file = manifest.encode().ok_or_else(|| SaveError::TooLarge("the manifest".into()))?;
    let temporary = FileName::Temporary(manifest.generation);
    let path = files.path(FileName::Manifest(manifest.generation));
    files.create(temporary, &file)?;
    files.sync(temporary)?;
    files.sync_folder()?;
    files.storage.rename(&files.path(temporary), &path).doing("commit", &path)?;
    files.sync_folder()
}
