//! Reads a region from whichever of its two copies is sound, and mends the other.

use super::RegionRef;
use super::files::{FileName, SET_ASIDE, SlotFiles, Unreadable};
use crate::base::save_error::Damage;
use crate::base::save_error::SaveError;

pub(super) struct Twins {
    region: RegionRef,
    /// The bytes of a sound copy.
    pub file: Option<Vec<u8>>,
    damaged: Vec<(FileName, Damage)>,
    /// A copy could not be read at all, which says nothing of its bytes.
    pub failure: Option<SaveError>,
}

impl Twins {
    pub fn read(files: &SlotFiles, region: &RegionRef) -> Self {
        let mut twins = Self { region: *region, file: None, damaged: Vec::new(), failure: None };
        for name in FileName::twins(region) {
            match files.read_twin(name, region) {
                Ok(file) => twins.file = Some(file),
                Err(Unreadable::Damaged(damage)) => twins.damaged.push((name, damage)),
                Err(Unreadable::Failed(error)) => twins.failure = Some(error),
            }
        }
        twins
    }

    pub fn needs_mending(&self) -> bool {
        self.file.is_some() && !self.damaged.is_empty()
    }

    /// Says what is wrong with the copies.
    pub fn faults(&self) -> String {
        let damaged = self.damaged.iter().map(|(name, damage)| format!("{name} {damage}"));
        damaged
            .chain(self.failure.iter().map(SaveError::to_string))
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// Sets a damaged copy aside and writes it again from its twin. Returns the report.
    pub fn mend(&self, files: &SlotFiles) -> Option<String> {
        let (file, (name, damage)) = (self.file.as_ref()?, self.damaged.first()?);
        let is_present = *damage != Damage::Missing;
        let mended = (|| {
            files.set_aside(if is_present { std::slice::from_ref(name) } else { &[] })?;
            files.create(name, file)?;
            files.sync(name)?;
            files.sync_folder()
        })();
        let outcome = match mended {
            Ok(()) if is_present => format!("It was moved to {SET_ASIDE}/ and written again."),
            Ok(()) => "It was written again.".to_owned(),
            Err(error) => format!("It could not be written again: {error}."),
        };
        let at = self.region.at;
        Some(format!("{name} {damage}, so its twin was used for {at}; nothing was lost. {outcome}"))
    }
}

pub(super) fn loss_report(region: &RegionRef, cause: &str) -> String {
    let (cells, at) = (region.edited_cells, region.at);
    format!(
        "The {cells} edited cells and any data in {at} are lost, and that region is read-only: {cause}."
    )
}
