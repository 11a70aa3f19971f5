//! What must be equal for two faces to merge, packed so that it compares in a step or two.

use crate::blocks::material::Skin;

/// A skin, and above it two bits of occlusion for each corner.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct MergeKey(u32);

impl MergeKey {
    #[inline]
    pub fn new(skin: Skin, occlusion: u8) -> Self {
        Self(skin.0.get() | u32::from(occlusion) << 24)
    }

    #[inline]
    pub fn appearance(self) -> u16 {
        self.0 as u16 & 0x7fff
    }

    #[inline]
    pub fn material_number(self) -> usize {
        (self.0 >> 15 & 0x1ff) as usize - 1
    }

    #[inline]
    pub fn occlusion(self) -> [u32; 4] {
        [24, 26, 28, 30].map(|shift| self.0 >> shift & 3)
    }
}

/// The same in a world with light.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct LitMergeKey {
    pub key: MergeKey,
    /// Differs between neighbouring faces that must not merge.
    pub apart: bool,
    /// Sky light and block light at each corner, as a vertex has them.
    pub light: [u16; 4],
}
