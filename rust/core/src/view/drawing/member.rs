//! One chunk of a batch.

use std::sync::Arc;

use super::stage::Tier;
use crate::mesh::{CompactMesh, Share, Span};
use crate::view::Showing;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// It has a mesh of its own on the stage.
    Loose,
    /// Whatever is drawn of it is in the batch's tiers.
    Merged,
    /// It belongs to the first view, and is not drawn until the batch is.
    Waiting,
}

/// What a tier holds of a chunk.
#[derive(Default)]
pub(super) struct Held {
    pub share: Share,
    pub spans: Vec<Span>,
}

pub(super) struct Member {
    pub mesh: Arc<CompactMesh>,
    pub is_underground: bool,
    pub showing: Showing,
    pub place: Place,
    /// By tier.
    pub held: [Held; 2],
    /// The frame until which an edit keeps it loose, since another is likely.
    pub settles_at: u64,
    /// Whether a sweep has had the chance to find its caves unseen.
    pub is_swept: bool,
    /// Its faces are for materials that the stage no longer has, so it stays as it is until it is rebuilt.
    pub is_outdated: bool,
}

impl Member {
    /// The faces that must be drawn now, and that belong in this tier.
    pub fn shown(&self, tier: Tier) -> Share {
        let home_of_outer = if self.is_underground { Tier::Caves } else { Tier::Land };
        Share {
            outer: self.mesh.share.outer
                && self.showing != Showing::Nothing
                && tier == home_of_outer,
            caves: self.mesh.share.caves && self.showing == Showing::Whole && tier == Tier::Caves,
        }
    }

    /// What a tier that is merged now should hold.
    pub fn wanted(&self, tier: Tier) -> Share {
        let shown = self.shown(tier);
        Share { caves: shown.caves && self.is_swept, ..shown }
    }

    pub fn held(&self, tier: Tier) -> Share {
        self.held[tier as usize].share
    }
}
