//! The value of one cell.

use serde::{Deserialize, Serialize};

/// A 12-bit type id and a 4-bit state. State bits 0 and 1 are the yaw, in quarter turns, and
/// bit 2 turns a slab or stairs upside down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Block(pub u16);

impl Block {
    /// Empty space.
    pub const AIR: Self = Self(0);

    /// The block of type `id` in `state`. Bits beyond the 12 and the 4 are dropped.
    #[inline]
    pub const fn new(id: u16, state: u8) -> Self {
        Self(id << 4 | (state & 15) as u16)
    }

    /// The type, from 0 to 4095.
    #[inline]
    pub const fn id(self) -> u16 {
        self.0 >> 4
    }

    /// The state, from 0 to 15.
    #[inline]
    pub const fn state(self) -> u8 {
        (self.0 & 15) as u8
    }

    #[inline]
    pub(crate) const fn yaw(self) -> usize {
        (self.0 & 3) as usize
    }

    /// Turned anticlockwise, seen from above. Air has no state to turn.
    pub(crate) const fn turned(self, quarters: u8) -> Self {
        if self.id() == 0 { self } else { Self(self.0 & !3 | (self.0 % 4 + quarters as u16) & 3) }
    }

    /// As seen in a mirror across x, if the block itself is the same on its left and its right.
    pub(crate) const fn mirrored(self) -> Self {
        self.turned(2 * (self.0 % 2) as u8)
    }

    /// The same state on the type that `ids` gives for this one; air if it gives none.
    #[inline]
    pub(crate) fn translated(self, ids: &[u16]) -> Self {
        ids.get(self.id() as usize)
            .filter(|&&id| id != 0)
            .map_or(Self::AIR, |&id| Self::new(id, self.state()))
    }
}
