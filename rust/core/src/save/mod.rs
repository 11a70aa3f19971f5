//! Slots on disk. `docs/save-format.md` gives the bytes, and the argument for a crash at each step.

mod archive;
pub(crate) mod codec;
mod disk;
mod error;
mod files;
mod folder;
mod folder_name;
mod game_data;
mod manifest;
mod places;
mod recovery;
pub(crate) mod region_file;
mod slot;
mod storage;
#[cfg(test)]
mod tests;
mod twins;

use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) use archive::Archive;
pub(crate) use disk::replace_file;
pub(crate) use error::Damage;
pub use error::SaveError;
pub use folder::{SaveFolder, SaveInfo, SlotInfo};
pub(crate) use game_data::GameData;
pub use manifest::SaveKind;
pub(crate) use manifest::{Origin, RegionRef};
pub(crate) use slot::{Changes, Slot};

/// Seconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
