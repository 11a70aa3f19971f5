//! The saves in a slot's folder, and how they are related.

use std::cmp::Reverse;
use std::sync::Arc;

use super::file_name::FileKind;
use super::files::{Listing, SlotFiles, Unreadable};
use super::header::Header;
use super::identity::{FIRST_GENERATION, SaveId};
use crate::base::save_error::SaveError;

/// A manifest, with its header or the reason that it has none.
pub(super) type Found = (SaveId, Result<Arc<Header>, Unreadable>);

/// Every manifest in the folder, newest first. All computers put the same files in the same order.
#[derive(Default)]
pub(super) struct History(pub Vec<Found>);

impl History {
    pub fn read(files: &SlotFiles, listing: &Listing) -> Self {
        Self::default().updated(files, listing)
    }

    /// The newest save that is not damaged. It reads no header of a lower generation.
    pub fn read_newest(files: &SlotFiles, listing: &Listing) -> Result<Arc<Header>, SaveError> {
        let mut manifests: Vec<_> = manifests_in(listing).collect();
        manifests.sort_unstable();
        for peers in manifests.chunk_by(|a, b| a.generation == b.generation).rev() {
            let history = Self::default().of(files, peers.iter().copied()).unless_failed()?;
            if let Some(newest) = history.saves().next() {
                return Ok(newest.clone());
            }
        }
        let cause = "no manifest is readable".into();
        Err(SaveError::Damaged { slot: files.slot.clone(), cause })
    }

    /// Reads only the headers that it lacks. A manifest never changes.
    pub fn updated(&self, files: &SlotFiles, listing: &Listing) -> Self {
        self.of(files, manifests_in(listing))
    }

    /// Fails if the newest manifest is of a newer format, or cannot be read for now.
    pub fn unless_failed(mut self) -> Result<Self, SaveError> {
        if let Some((_, Err(Unreadable::Failed(_)))) = self.0.first()
            && let (_, Err(Unreadable::Failed(error))) = self.0.remove(0)
        {
            return Err(error);
        }
        Ok(self)
    }

    fn of(&self, files: &SlotFiles, manifests: impl Iterator<Item = SaveId>) -> Self {
        let known = |id| self.saves().find(|save| save.id == id).cloned();
        let read = |id| (id, known(id).map_or_else(|| files.read_header(id), Ok));
        let mut found: Vec<_> = manifests.map(read).collect();
        found.sort_by_key(|(id, header)| {
            Reverse((id.generation, header.as_ref().map_or(0, |header| header.time), id.writer))
        });
        Self(found)
    }

    /// Those that can be read, newest first.
    pub fn saves(&self) -> impl DoubleEndedIterator<Item = &Arc<Header>> + Clone {
        self.0.iter().filter_map(|(_, header)| header.as_ref().ok())
    }

    /// The last save of each history that `current` did not grow from.
    pub fn other_ends(&self, current: &Header) -> Vec<&Arc<Header>> {
        ends(self.saves().filter(|save| !current.includes(save.id)))
    }
}

fn manifests_in(listing: &Listing) -> impl Iterator<Item = SaveId> {
    listing.keys().filter(|name| name.kind == FileKind::Manifest).map(|name| name.save)
}

/// Those of `saves` that none of the others grew from. An empty first save is the end of nothing.
pub(super) fn ends<'a>(
    saves: impl Iterator<Item = &'a Arc<Header>> + Clone,
) -> Vec<&'a Arc<Header>> {
    let is_end = |save: &&Arc<Header>| {
        save.id.generation != FIRST_GENERATION
            && !saves.clone().any(|later| later.id != save.id && later.includes(save.id))
    };
    saves.clone().filter(is_end).collect()
}
