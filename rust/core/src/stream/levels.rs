//! A set of the chunks of one column.

use std::ops::{BitAnd, BitOr, Range, Sub};

/// A bit for each level. The tallest bounds touch 257 chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels([u64; 5]);

impl Levels {
    pub const NONE: Self = Self([0; 5]);

    pub fn of_range(levels: Range<usize>) -> Self {
        let below = |level: usize, word: usize| match level.saturating_sub(word * 64) {
            count @ ..64 => (1 << count) - 1,
            _ => u64::MAX,
        };
        Self(std::array::from_fn(|word| below(levels.end, word) & !below(levels.start, word)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, level: usize) -> bool {
        self.0.get(level / 64).is_some_and(|word| word >> (level % 64) & 1 != 0)
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// From the lowest up.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(index * 64 + bit)
        })
    }

    fn combined(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl BitOr for Levels {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, |own, other| own | other)
    }
}

impl BitAnd for Levels {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, |own, other| own & other)
    }
}

impl Sub for Levels {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }
}

#[test]
fn a_range_holds_exactly_its_levels() {
    for range in [0..0, 0..1, 3..64, 63..65, 64..128, 100..257, 0..257] {
        let levels = Levels::of_range(range.clone());
        assert!(levels.iter().eq(range.clone()) && levels.len() == range.len());
        assert!((0..400).all(|level| levels.contains(level) == range.contains(&level)));
    }
}
