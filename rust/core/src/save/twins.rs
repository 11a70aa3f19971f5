//! Reads a region from whichever of its two copies is sound, and mends the other.

use super::RegionRef;
use super::file_name::FileName;
use super::files::{SET_ASIDE, SlotFiles, Unreadable};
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

    /// Whether a copy is there, with wrong bytes.
    pub fn is_garbled(&self) -> bool {
        self.damaged.iter().any(|(_, damage)| *damage != Damage::Missing)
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
    /// Another computer's copy is left alone, since it may still be arriving.
    pub fn mend(&self, files: &SlotFiles) -> Option<String> {
        let file = self.file.as_ref().filter(|_| files.owns(self.region.written_by))?;
        let (name, damage) = self.damaged.first()?;
        let is_present = *damage != Damage::Missing;
        let mended = (|| {
            files.set_aside(if is_present { std::slice::from_ref(name) } else { &[] })?;
            files.create(name, file)?;
            files.sync([name])?;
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
