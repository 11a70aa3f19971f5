//! What a server lets its clients see and do.

use glam::DVec3;

use crate::base::coords::Area;
use crate::net::PeerId;
use crate::terrain::Edit;

/// The game's choices.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// How far from one of its observers, in blocks, a client may set a block.
    pub reach: f64,
    /// How many edits a client may ask for in a second. It may save up for two seconds.
    pub edits_per_second: f64,
    /// Whether the game judges each edit. If not, only single blocks may be set.
    pub has_filter: bool,
    /// The types whose data is sent.
    pub shared_block_data: Vec<String>,
    /// Whether chunks' data is sent.
    pub shares_chunk_data: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            reach: 16.0,
            edits_per_second: 20.0,
            has_filter: false,
            shared_block_data: Vec::new(),
            shares_chunk_data: false,
        }
    }
}

impl Rules {
    pub(super) fn shares_like(&self, other: &Self) -> bool {
        self.shared_block_data == other.shared_block_data
            && self.shares_chunk_data == other.shares_chunk_data
    }

    /// Says why an edit of `area` is not allowed from these places.
    pub(super) fn check(&self, edit: &Edit, area: Area, places: &[DVec3]) -> Result<(), String> {
        if !matches!(edit, Edit::Set(..)) {
            let refusal =
                "the server lets clients set only single blocks, since it has no edit_filter";
            return if self.has_filter { Ok(()) } else { Err(refusal.into()) };
        }
        let (min, max) = (area.min.as_dvec3(), area.max.as_dvec3());
        match places.iter().any(|place| place.distance(place.clamp(min, max)) <= self.reach) {
            true => Ok(()),
            false => Err(format!("it is more than {} blocks from the player", self.reach)),
        }
    }
}

/// A peer's observer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    /// Whose it is.
    pub peer: PeerId,
    /// In cells.
    pub position: DVec3,
    /// How far around it the peer may see, in blocks.
    pub distance: i32,
}

/// Lets things happen at a rate, and saves up for two seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Throttle {
    /// How many are not yet paid for.
    debt: f64,
}

impl Throttle {
    pub fn pass_time(&mut self, seconds: f64, rate: f64) {
        self.debt = (self.debt - seconds * rate).max(0.0);
    }

    pub fn permits(&mut self, rate: f64) -> bool {
        let is_permitted = rate > 0.0 && self.debt + 1.0 <= (2.0 * rate).max(1.0);
        self.debt += f64::from(u8::from(is_permitted));
        is_permitted
    }

    pub fn is_rested(self) -> bool {
        self.debt == 0.0
    }
}
