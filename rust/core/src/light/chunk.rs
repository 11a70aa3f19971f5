//! The light of one chunk.

use std::sync::Arc;

use super::field::{Bits, COLOR_SHIFTS, COLORS};
use crate::base::coords::VOLUME;
use crate::base::mask::CellMask;

/// The two kinds of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Enters at the top of the bounds.
    Sky,
    /// Comes from blocks that emit it.
    Block,
}

impl Channel {
    pub(crate) const BOTH: [Self; 2] = [Self::Sky, Self::Block];
}

/// A level from 0 to 15 for each cell. Most chunks have one level throughout, and no array.
#[derive(Clone, Debug, PartialEq)]
enum Levels {
    Uniform(u8),
    Nibbles(Arc<[u8; VOLUME / 2]>),
}

impl Levels {
    /// The sixteen levels along x.
    #[inline]
    fn row(&self, row: usize) -> u64 {
        u64::from_le_bytes(match self {
            Self::Uniform(level) => [level * 17; 8],
            Self::Nibbles(nibbles) => nibbles.as_chunks().0[row],
        })
    }
}

/// A clone is a cheap snapshot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LightChunk {
    plain: [Levels; 2],
    /// Red, green and blue light at [`COLOR_SHIFTS`], unless no cell has any.
    colors: Option<Arc<[Bits; VOLUME]>>,
}

/// A column's light from the lowest layer up.
pub(crate) type ColumnLight = Arc<Vec<LightChunk>>;

impl LightChunk {
    pub const DARK: Self = Self { plain: [Levels::Uniform(0), Levels::Uniform(0)], colors: None };
    pub const OPEN_SKY: Self =
        Self { plain: [Levels::Uniform(15), Levels::Uniform(0)], colors: None };

    /// Each cell has its sky light in bits 0 to 3, and its block light in bits 4 to 7.
    pub(super) fn with_plain(&self, cells: &[Bits; VOLUME]) -> Self {
        let plain = [0, 4].map(|shift| {
            let mut nibbles = [0; VOLUME / 2];
            for (byte, pair) in nibbles.iter_mut().zip(cells.as_chunks::<2>().0) {
                *byte = (pair[0] >> shift & 15 | (pair[1] >> shift & 15) << 4) as u8;
            }
            let first = nibbles[0] & 15;
            let differences =
                nibbles.iter().fold(0, |differences, byte| differences | byte ^ (first * 17));
            if differences == 0 {
                Levels::Uniform(first)
            } else {
                Levels::Nibbles(Arc::new(nibbles))
            }
        });
        Self { plain, colors: self.colors.clone() }
    }

    pub(super) fn with_colors(&self, cells: &[Bits; VOLUME]) -> Self {
        let has_any = cells.iter().fold(0, |any, cell| any | cell) & COLORS != 0;
        Self {
            plain: self.plain.clone(),
            colors: has_any.then(|| Arc::new(cells.map(|cell| cell & COLORS))),
        }
    }

    /// Adds the levels to cells of the form that [`Self::with_colors`] takes.
    pub(super) fn add_colors_to(&self, cells: &mut [Bits; VOLUME]) {
        if let Some(colors) = &self.colors {
            cells.iter_mut().zip(colors.iter()).for_each(|(cell, own)| *cell |= own);
        }
    }

    /// The same for [`Self::with_plain`].
    pub(super) fn add_plain_to(&self, cells: &mut [Bits; VOLUME]) {
        for (levels, shift) in self.plain.iter().zip([0, 4]) {
            match levels {
                Levels::Uniform(0) => {}
                Levels::Uniform(level) => {
                    cells.iter_mut().for_each(|cell| *cell |= u16::from(*level) << shift)
                }
                Levels::Nibbles(nibbles) => {
                    for (pair, &byte) in cells.as_chunks_mut::<2>().0.iter_mut().zip(nibbles.iter())
                    {
                        pair[0] |= u16::from(byte & 15) << shift;
                        pair[1] |= u16::from(byte >> 4) << shift;
                    }
                }
            }
        }
    }

    #[inline]
    pub fn get(&self, channel: Channel, index: usize) -> u8 {
        match &self.plain[channel as usize] {
            Levels::Uniform(level) => *level,
            Levels::Nibbles(nibbles) => nibbles[index % VOLUME / 2] >> (index % 2 * 4) & 15,
        }
    }

    /// The sixteen levels along x, four bits each, of the row `z + 16 y`.
    #[inline]
    pub fn row(&self, channel: Channel, row: usize) -> u64 {
        self.plain[channel as usize].row(row)
    }

    pub fn has_colors(&self) -> bool {
        self.colors.is_some()
    }

    /// The levels of red, green and blue.
    #[inline]
    pub fn colors(&self, index: usize) -> [u8; 3] {
        let bits = self.colors.as_ref().map_or(0, |colors| colors[index % VOLUME]);
        COLOR_SHIFTS.map(|shift| (bits >> shift & 15) as u8)
    }

    /// The cells whose light differs from `other`'s.
    pub fn differences(&self, other: &Self) -> CellMask {
        let mut mask = CellMask::EMPTY;
        for (own, others) in
            self.plain.iter().zip(&other.plain).filter(|(own, others)| own != others)
        {
            for (row, bits) in mask.0.iter_mut().enumerate() {
                let differing = own.row(row) ^ others.row(row);
                if differing != 0 {
                    *bits |= (0..16)
                        .fold(0, |bits, x| bits | u16::from(differing >> (4 * x) & 15 != 0) << x);
                }
            }
        }
        if self.colors != other.colors {
            let [own, others] =
                [self, other].map(|light| light.colors.as_deref().unwrap_or(&[0; VOLUME]));
            let rows = own.as_chunks::<16>().0.iter().zip(others.as_chunks::<16>().0);
            for (bits, (own, others)) in mask.0.iter_mut().zip(rows) {
                *bits |= (0..16).fold(0, |bits, x| bits | u16::from(own[x] != others[x]) << x);
            }
        }
        mask
    }

    pub fn heap_bytes(&self) -> usize {
        self.plain.iter().filter(|levels| matches!(levels, Levels::Nibbles(_))).count() * VOLUME / 2
            + self.colors.as_deref().map_or(0, size_of_val)
    }
}
