//! The saved regions of the open slot, read when they are needed.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::SlotFiles;
use super::header::Header;
use super::twins::Twins;
use super::{RegionRef, reports};
use crate::base::coords::RegionPos;
use crate::terrain::{Region, RegionReader, region_file};

/// Reading need not wait for a running save, which deletes files only after the archive has followed it.
pub(crate) struct Archive {
    files: SlotFiles,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    regions: FxHashMap<RegionPos, RegionRef>,
    /// These were reported as lost in this run, and are not tried again.
    lost: FxHashSet<RegionPos>,
    reports: Vec<String>,
}

impl Archive {
    pub(super) fn new(files: SlotFiles, regions: &[RegionRef]) -> Self {
        let regions = regions.iter().map(|region| (region.at, *region)).collect();
        Self { files, state: Mutex::new(State { regions, ..State::default() }) }
    }

    pub(super) fn lost(&self) -> FxHashSet<RegionPos> {
        self.state.lock().lost.clone()
    }

    /// Reads from this save from now on, and gives up on the regions that have been found `lost`.
    pub(super) fn follow(&self, save: &Header, lost: impl Iterator<Item = RegionPos>) {
        let mut state = self.state.lock();
        for region in save.regions.iter().filter(|region| region.written_by == save.id) {
            state.lost.remove(&region.at);
        }
        state.regions.extend(save.regions.iter().map(|region| (region.at, *region)));
        state.lost.extend(lost);
    }

    /// Has the game told of these sentences, if there are any.
    pub(super) fn report(&self, sentences: &[String]) {
        self.state.lock().reports.extend(reports::joined(&self.files, sentences));
    }

    pub fn take_reports(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().reports)
    }
}

impl RegionReader for Archive {
    fn read(&self, at: RegionPos, names: usize) -> Option<Region> {
        let State { regions, lost, reports: messages } = &mut *self.state.lock();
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
                Some(reports::loss(stored, cause))
            }
        };
        messages.extend(reports::joined(&self.files, report.as_slice()));
        region.ok()
    }
}
