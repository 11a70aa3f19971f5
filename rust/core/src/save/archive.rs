//! The saved regions of the open slot, read when they are needed.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::SlotFiles;
use super::twins::{Twins, loss_report};
use super::{RegionRef, Slot};
use crate::base::coords::RegionPos;
use crate::terrain::{Region, RegionReader, region_file};

/// Reading need not wait for a running save. That one deletes only files which the newest manifest
/// no longer names, and the regions they held stay in memory until it has reported.
pub(crate) struct Archive {
    files: SlotFiles,
    state: Mutex<State>,
}

struct State {
    regions: FxHashMap<RegionPos, RegionRef>,
    /// These were reported as lost in this run, and are not tried again.
    lost: FxHashSet<RegionPos>,
    reports: Vec<String>,
}

impl Archive {
    pub fn new(slot: &Slot) -> Self {
        let state = State {
            regions: slot.current().regions.iter().map(|region| (region.at, *region)).collect(),
            lost: slot.lost_at_opening().collect(),
            reports: Vec::new(),
        };
        Self { files: slot.files().clone(), state: Mutex::new(state) }
    }

    pub fn lost(&self) -> Vec<RegionPos> {
        self.state.lock().lost.iter().copied().collect()
    }

    pub fn extend(&self, written: Vec<RegionRef>) {
        self.state.lock().regions.extend(written.into_iter().map(|region| (region.at, region)));
    }

    pub fn take_reports(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().reports)
    }
}

impl RegionReader for Archive {
    fn read(&self, at: RegionPos, names: usize) -> Option<Region> {
        let State { regions, lost, reports } = &mut *self.state.lock();
        let stored = regions.get(&at).filter(|_| !lost.contains(&at))?;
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
                lost.insert(at);
                Some(loss_report(stored, cause))
            }
        };
        reports.extend(report.map(|report| format!("Slot {:?}: {report}", self.files.slot)));
        region.ok()
    }
}
