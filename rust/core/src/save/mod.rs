//! Slots on disk. `docs/save-format.md` gives the bytes, and the argument for a crash at each step.

mod archive;
mod file_name;
mod files;
mod folder;
mod folder_name;
mod game_data;
mod header;
mod history;
mod identity;
mod manifest;
mod places;
mod recovery;
mod region_writer;
mod reports;
mod slot;
#[cfg(test)]
mod tests;
mod tidy;
mod twins;

use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) use archive::Archive;
pub use folder::{SaveFolder, SaveInfo, SlotInfo};
pub(crate) use game_data::GameData;
pub use header::SaveKind;
pub(crate) use header::{Origin, RegionRef};
pub(crate) use slot::{Changes, Slot};

/// What happened to the open slot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SaveNotice {
    /// A background save is on disk.
    Saved,
    /// A background save failed for this reason. Its changes go into the next one.
    Failed(String),
    /// The slot was damaged, or met another history. The text says what was done and what was lost.
    Recovered(String),
    /// The slot was made on a different source than the world's.
    SourceMismatch(String),
}

/// Seconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
