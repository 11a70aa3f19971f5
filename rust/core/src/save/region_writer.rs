//! Gives each region of a new save two sound files that this computer wrote.

use rustc_hash::{FxHashMap, FxHashSet};

use super::file_name::FileName;
use super::files::{Listing, SlotFiles};
use super::identity::SaveId;
use super::twins::Twins;
use super::{Changes, RegionRef};
use crate::base::codec;
use crate::base::coords::RegionPos;
use crate::base::save_error::SaveError;
use crate::terrain::{Region, region_file};

pub(super) struct RegionWriter<'a> {
    pub files: &'a SlotFiles,
    pub id: SaveId,
    /// The folder as it is, and as it was when its files were last known to be sound.
    pub listing: &'a Listing,
    pub trusted: &'a Listing,
    /// The regions of this computer's last save, in its order. It may have deleted any other of its files,
    /// and a sync tool that has brought one back may take it away again.
    pub last_own: &'a [RegionRef],
}

#[derive(Default)]
pub(super) struct Written {
    /// In the manifest's order.
    pub regions: Vec<RegionRef>,
    /// How many had lost a file, or both, and were written again.
    pub restored: usize,
    /// Those that are newly found to be neither in the folder nor in memory, each with the cause.
    pub lost: Vec<(RegionRef, String)>,
}

impl RegionWriter<'_> {
    /// `before` has the regions of the save before, of which the game has been told that `lost` are.
    pub fn write(
        &self,
        changes: &Changes,
        (before, lost): (&[RegionRef], &FxHashSet<RegionPos>),
    ) -> Result<Written, SaveError> {
        let (mut written, mut by_place) = (Written::default(), FxHashMap::default());
        for (at, region) in &changes.regions {
            by_place.insert(*at, self.write_from_memory(*at, region)?);
        }
        let in_memory: FxHashMap<_, _> =
            changes.unchanged.iter().map(|(at, region)| (*at, region.as_ref())).collect();
        for old in before {
            if by_place.contains_key(&old.at) {
                continue;
            }
            let (memory, is_lost) = (in_memory.get(&old.at).copied(), lost.contains(&old.at));
            let region = if is_lost && memory.is_none() {
                RegionRef { known_lost: true, ..*old }
            } else if !is_lost && self.is_as_it_was(old) {
                *old
            } else if let Some(copy) = self.own_copy(old) {
                copy
            } else {
                self.recover(old, memory, &mut written)?
            };
            by_place.insert(old.at, region);
        }
        written.regions = by_place.into_values().collect();
        written.regions.sort_unstable_by_key(|region| region.at.0.to_array());
        let new = written.regions.iter().filter(|region| region.written_by == self.id);
        self.files.sync(new.flat_map(FileName::twins))?;
        Ok(written)
    }

    fn is_own(&self, region: &RegionRef) -> bool {
        region.written_by.writer.computer == self.files.computer
            && self.last_own_at(region.at).is_some_and(|own| own.written_by == region.written_by)
    }

    fn last_own_at(&self, at: RegionPos) -> Option<RegionRef> {
        let index = self.last_own.binary_search_by_key(&at.0.to_array(), |own| own.at.0.to_array());
        index.ok().map(|index| self.last_own[index]).filter(|own| !own.known_lost)
    }

    fn is_as_it_was(&self, region: &RegionRef) -> bool {
        let is_untouched = |name: &FileName| {
            self.listing.get(name).is_some_and(|stamp| {
                stamp.length == u64::from(region.length) && self.trusted.get(name) == Some(stamp)
            })
        };
        self.is_own(region)
            && !region.known_lost
            && FileName::twins(region).iter().all(is_untouched)
    }

    /// The same bytes in this computer's last save, so that it copies only what another has changed.
    fn own_copy(&self, region: &RegionRef) -> Option<RegionRef> {
        self.last_own_at(region.at).filter(|own| {
            (own.length, own.checksum) == (region.length, region.checksum) && self.is_as_it_was(own)
        })
    }

    /// For a region whose files are another computer's, or may not be sound.
    fn recover(
        &self,
        old: &RegionRef,
        memory: Option<&Region>,
        written: &mut Written,
    ) -> Result<RegionRef, SaveError> {
        let twins = Twins::read(self.files, old);
        let region = match (&twins.file, memory) {
            (Some(_), _) if self.is_own(old) && !twins.needs_mending() => {
                return Ok(RegionRef { known_lost: false, ..*old });
            }
            (Some(file), _) => self.write_file(old.at, file, old.edited_cells)?,
            (None, Some(region)) => self.write_from_memory(old.at, region)?,
            // A file that cannot be read today may be sound. The next save tries again.
            (None, None) if twins.failure.is_some() => return Ok(*old),
            (None, None) => {
                written.lost.push((*old, twins.faults()));
                return Ok(RegionRef { known_lost: true, ..*old });
            }
        };
        written.restored += usize::from(self.is_own(old));
        Ok(region)
    }

    fn write_from_memory(&self, at: RegionPos, region: &Region) -> Result<RegionRef, SaveError> {
        let too_large = || SaveError::TooLarge(format!("the region at {at}"));
        let file = region_file::encode(at, region).ok_or_else(too_large)?;
        self.write_file(at, &file, region.edited_cells())
    }

    fn write_file(
        &self,
        at: RegionPos,
        file: &[u8],
        edited_cells: u64,
    ) -> Result<RegionRef, SaveError> {
        let (length, checksum) = (file.len() as u32, codec::checksum(file));
        let region = RegionRef {
            at,
            written_by: self.id,
            length,
            checksum,
            edited_cells,
            known_lost: false,
        };
        FileName::twins(&region).into_iter().try_for_each(|twin| self.files.create(twin, file))?;
        Ok(region)
    }
}
