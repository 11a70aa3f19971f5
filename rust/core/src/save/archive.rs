//! The saved regions of the open slot, read when they are needed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::SlotFiles;
use super::twins::{Twins, loss_report};
use super::{RegionRef, Slot};
use crate::base::coords::RegionPos;
use crate::terrain::Region;
use crate::terrain::region_file;

/// Reading needs no turn with a running save: that one deletes only files which the newest
/// manifest no longer names, and the regions they held stay in memory until it has reported.
pub(crate) struct Archive {
    files: SlotFiles,
    regions: FxHashMap<RegionPos, RegionRef>,
    /// Reported as lost in this run, and not tried again.
    lost: FxHashSet<RegionPos>,
    reports: Vec<String>,
}

impl Archive {
    pub fn new(slot: &Slot) -> Self {
        Self {
            files: slot.files().clone(),
            regions: slot.current().regions.iter().map(|region| (region.at, *region)).collect(),
            lost: slot.lost_at_opening().collect(),
            reports: Vec::new(),
        }
    }

    #[inline]
    pub fn contains(&self, at: RegionPos) -> bool {
        self.regions.contains_key(&at)
    }

    pub fn edited_cells(&self, at: RegionPos) -> u64 {
        self.regions.get(&at).map_or(0, |region| region.edited_cells)
    }

    pub fn regions(&self) -> impl Iterator<Item = &RegionRef> {
        self.regions.values()
    }

    pub fn lost(&self) -> impl Iterator<Item = RegionPos> {
        self.lost.iter().copied()
    }

    pub fn extend(&mut self, written: Vec<RegionRef>) {
        self.regions.extend(written.into_iter().map(|region| (region.at, region)));
    }

    /// The region, unless it is lost. `names` is the length of the table of block names.
    pub fn load(&mut self, at: RegionPos, names: usize) -> Option<Region> {
        let stored = self.regions.get(&at).filter(|_| !self.lost.contains(&at))?;
        let twins = Twins::read(&self.files, stored);
        let region = match &twins.file {
            Some(file) => {
                region_file::decode(file, at, names).map_err(|damage| format!("its file {damage}"))
            }
            None => Err(twins.faults()),
        };
        let report = match &region {
            Ok(_) => twins.mend(&self.files),
            Err(cause) => {
                self.lost.insert(at);
                Some(loss_report(stored, cause))
            }
        };
        self.reports.extend(report.map(|report| format!("Slot {:?}: {report}", self.files.slot)));
        region.ok()
    }

    pub fn take_reports(&mut self) -> impl Iterator<Item = String> {
        self.reports.drain(..)
    }
}
