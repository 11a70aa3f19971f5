//! The light of one chunk.

use std::sync::Arc;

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
pub(crate) struct LightChunk([Levels; 2]);

/// A column's light from the lowest layer up.
pub(crate) type ColumnLight = Arc<Vec<LightChunk>>;

impl LightChunk {
    pub const DARK: Self = Self([Levels::Uniform(0), Levels::Uniform(0)]);
    pub const OPEN_SKY: Self = Self([Levels::Uniform(15), Levels::Uniform(0)]);

    /// Each cell has its sky light in bits 0 to 3, and its block light in bits 4 to 7.
    pub fn from_cells(cells: &[u16; VOLUME]) -> Self {
        Self([0, 4].map(|shift| {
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
        }))
    }

    /// Adds the levels to cells of the form that [`Self::from_cells`] takes.
    pub fn add_to_cells(&self, cells: &mut [u16; VOLUME]) {
        for (levels, shift) in self.0.iter().zip([0, 4]) {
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
        match &self.0[channel as usize] {
            Levels::Uniform(level) => *level,
            Levels::Nibbles(nibbles) => nibbles[index % VOLUME / 2] >> (index % 2 * 4) & 15,
        }
    }

    /// The sixteen levels along x, four bits each, of the row `z + 16 y`.
    #[inline]
    pub fn row(&self, channel: Channel, row: usize) -> u64 {
        self.0[channel as usize].row(row)
    }

    /// The cells whose light differs from `other`'s.
    pub fn differences(&self, other: &Self) -> CellMask {
        let mut mask = CellMask::EMPTY;
        for (own, others) in self.0.iter().zip(&other.0).filter(|(own, others)| own != others) {
            for (row, bits) in mask.0.iter_mut().enumerate() {
                let differing = own.row(row) ^ others.row(row);
                if differing != 0 {
                    *bits |= (0..16)
                        .fold(0, |bits, x| bits | u16::from(differing >> (4 * x) & 15 != 0) << x);
                }
            }
        }
        mask
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.iter().filter(|levels| matches!(levels, Levels::Nibbles(_))).count() * VOLUME / 2
    }
}
