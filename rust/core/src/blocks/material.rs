//! What a face is drawn with.

use std::num::NonZeroU32;

use super::block_type::{BlockType, Transparency};

/// What a surface is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// The one for all blocks of this transparency.
    BuiltIn(Transparency),
    /// The [`CustomMaterial`](crate::CustomMaterial) with this index.
    Custom(u8),
}

impl Default for Material {
    fn default() -> Self {
        Self::BuiltIn(Transparency::Opaque)
    }
}

impl Material {
    #[inline]
    pub(crate) fn of(block_type: &BlockType) -> Self {
        block_type
            .material
            .map_or(Self::BuiltIn(block_type.transparency), |custom| Self::Custom(custom.index))
    }

    /// The built-in ones come first.
    pub(crate) fn number(self) -> usize {
        match self {
            Self::BuiltIn(transparency) => transparency as usize,
            Self::Custom(index) => Transparency::ALL.len() + usize::from(index),
        }
    }

    pub(crate) fn numbered(number: usize) -> Self {
        let custom = || Self::Custom((number - Transparency::ALL.len()) as u8);
        Transparency::ALL
            .get(number)
            .map_or_else(custom, |&transparency| Self::BuiltIn(transparency))
    }
}

/// A face's appearance (15 bits) and the number of its material plus one (9).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skin(pub NonZeroU32);

impl Skin {
    pub fn new(appearance: u16, material: Material) -> Self {
        let bits = u32::from(appearance) | (material.number() as u32 + 1) << 15;
        Self(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MIN))
    }
}
