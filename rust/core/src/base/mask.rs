//! A set of cells within one chunk.

use glam::IVec3;

use crate::base::coords::{Area, ChunkPos, EDGE};

/// One bit a cell: a row for each y and z, with x as the bit number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellMask(pub [u16; 256]);

impl CellMask {
    pub const EMPTY: Self = Self([0; 256]);
    pub const FULL: Self = Self([u16::MAX; 256]);

    /// The cells of `chunk` in `area`.
    pub fn of_area(chunk: ChunkPos, area: Area) -> Self {
        if area.encloses(chunk.area()) {
            return Self::FULL;
        }
        Self::of_spans(chunk, area, |_, _| (area.min.x, area.max.x))
    }

    /// The cells of `chunk` in `area` whose x lies in the span that `span(y, z)` gives.
    pub fn of_spans(chunk: ChunkPos, area: Area, span: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        let origin = chunk.area().min;
        let inside = area.intersection(chunk.area());
        let mut mask = Self::EMPTY;
        for y in inside.min.y..inside.max.y {
            for z in inside.min.z..inside.max.z {
                let (start, end) = span(y, z);
                let (start, end) = (start.max(inside.min.x), end.min(inside.max.x));
                if start < end {
                    let row = (y - origin.y) * EDGE + z - origin.z;
                    mask.0[row as usize] =
                        (((1u32 << (end - start)) - 1) << (start - origin.x)) as u16;
                }
            }
        }
        mask
    }

    /// From each row in two bytes, little-endian. Nothing if there are not 512.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let rows: &[[u8; 2]; 256] = bytes.as_chunks().0.try_into().ok()?;
        Some(Self(rows.map(u16::from_le_bytes)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|row| row.to_le_bytes()).collect()
    }

    pub fn inverted(&self) -> Self {
        Self(self.0.map(|row| !row))
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index >> 4] >> (index & 15) & 1 != 0
    }

    /// Adds a cell, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.0[index >> 4] |= 1 << (index & 15);
        new
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.0[index >> 4] &= !(1 << (index & 15));
    }

    pub fn extend(&mut self, other: &Self) {
        for (row, other) in self.0.iter_mut().zip(other.0) {
            *row |= other;
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    /// The cells whose six neighbours are all in it too.
    pub fn inner(&self) -> Self {
        let row = |y: usize, z: usize| if y < 16 && z < 16 { self.0[y * 16 + z] } else { 0 };
        Self(std::array::from_fn(|index| {
            let (y, z, own) = (index / 16, index % 16, self.0[index]);
            let around = row(y + 1, z)
                & row(y.wrapping_sub(1), z)
                & row(y, z + 1)
                & row(y, z.wrapping_sub(1));
            own & own << 1 & own >> 1 & around
        }))
    }

    pub fn len(&self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn is_full(&self) -> bool {
        *self == Self::FULL
    }

    /// The cells' indices, ascending.
    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        let (mut words, mut first, mut bits) = ((0..).step_by(64).zip(self.words()), 0, 0u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                (first, bits) = words.next()?;
            }
            let index = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index)
        })
    }

    /// Four rows at a time.
    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> + '_ {
        let joined =
            |rows: &[u16; 4]| rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row));
        self.0.as_chunks().0.iter().map(joined)
    }

    /// The smallest area around the cells of a mask that is not empty.
    pub fn extent(&self, chunk: ChunkPos) -> Area {
        if self.is_full() {
            return chunk.area();
        }
        let (mut xs, mut ys, mut zs) = (0u16, 0u16, 0u16);
        for (row, &bits) in self.0.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            xs |= bits;
            ys |= 1 << (row >> 4);
            zs |= 1 << (row & 15);
        }
        let low = IVec3::from([xs, ys, zs].map(|bits| bits.trailing_zeros() as i32));
        let high = IVec3::from([xs, ys, zs].map(|bits| bits.leading_zeros() as i32));
        Area::new(chunk.area().min + low, chunk.area().max - high)
    }
}

impl FromIterator<usize> for CellMask {
    fn from_iter<Indices: IntoIterator<Item = usize>>(indices: Indices) -> Self {
        let mut mask = Self::EMPTY;
        indices.into_iter().for_each(|index| _ = mask.insert(index));
        mask
    }
}

/// The numbers of the bits that are set, ascending.
#[inline]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
