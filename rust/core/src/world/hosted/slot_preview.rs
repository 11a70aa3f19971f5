//! What an editor shows of the slot that a world would open.

use std::path::PathBuf;

use super::HostedWorld;
use crate::save::{SaveFolder, SlotInfo};
use crate::source::SourceRecord;

/// A slot, and what it would make of a world's content.
pub struct SlotPreview {
    /// The slot as it is listed.
    pub info: SlotInfo,
    /// Its own folder.
    pub path: PathBuf,
    /// Whether it keeps another seed than the world has.
    pub hides_seed: bool,
    /// Whether it keeps a landscape that is not the world's source.
    pub hides_source: bool,
}

impl HostedWorld {
    /// Nothing if there is no such slot. It neither locks nor writes.
    pub fn preview_slot(&self, folder: &SaveFolder, name: &str) -> Option<SlotPreview> {
        let (info, path, origin) = folder.inspect(name)?;
        let content = self.content();
        let hides_seed = origin.as_ref().is_some_and(|origin| origin.seed != content.seed);
        let hides_source = origin.is_some_and(|origin| {
            matches!(origin.source, SourceRecord::Landscape { .. })
                && origin.source != content.source.record()
        });
        Some(SlotPreview { info, path, hides_seed, hides_source })
    }
}
