//! Finds the cells of a chunk that pass a test, sixteen at a time, without unpacking them.
//!
//! The loops are plain integer arithmetic over arrays, which the compiler vectorises.

use crate::base::mask::set_bits;
use crate::base::packed::PackedIndices;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

pub(crate) enum Sieve<'a, Test> {
    Same(bool),
    /// Nearly every chunk has a palette of up to 16, and so rows that fit in a word. The entries that
    /// pass and that fail have a bit each.
    Small {
        indices: &'a PackedIndices,
        passing: u16,
        failing: u16,
    },
    Large(&'a Chunk, Test),
}

impl<Test: Fn(Block) -> bool> Sieve<'_, Test> {
    /// A mask along x for each of `N` rows, `step` apart. Rows are numbered `z + 16 y`.
    #[inline]
    pub fn rows<const N: usize>(&self, first: usize, step: usize) -> [u16; N] {
        match *self {
            Self::Same(passes) => [if passes { u16::MAX } else { 0 }; N],
            Self::Small { indices, passing, failing } => {
                let is_inverted = failing.count_ones() < passing.count_ones();
                let find = [find::<1, N>, find::<2, N>, find::<3, N>, find::<4, N>]
                    [usize::from(indices.bits() - 1) % 4];
                find(
                    indices.words(),
                    [first, step],
                    if is_inverted { failing } else { passing },
                    is_inverted,
                )
            }
            Self::Large(chunk, ref test) => std::array::from_fn(|row| {
                (0..16).fold(0, |bits, x| {
                    bits | u16::from(test(chunk.get((first + row * step) * 16 + x))) << x
                })
            }),
        }
    }

    /// The same for the one cell at `x` of each row: 1 if it passes, or else 0.
    #[inline]
    pub fn cells<const N: usize>(&self, first: usize, step: usize, x: usize) -> [u16; N] {
        match *self {
            Self::Same(passes) => [passes.into(); N],
            Self::Small { indices, passing, .. } => {
                let pick = [pick::<1, N>, pick::<2, N>, pick::<3, N>, pick::<4, N>]
                    [usize::from(indices.bits() - 1) % 4];
                pick(indices.words(), [first, step], x, passing)
            }
            Self::Large(chunk, ref test) => {
                std::array::from_fn(|row| test(chunk.get((first + row * step) * 16 + x)).into())
            }
        }
    }
}

/// A mask for each row, of the cells that have one entry of a palette of up to 16.
pub(crate) fn cells_with_index(indices: &PackedIndices, index: usize) -> [u16; 256] {
    let passing = 1 << index;
    let sieve: Sieve<fn(Block) -> bool> = Sieve::Small { indices, passing, failing: !passing };
    sieve.rows(0, 1)
}

/// Each row's sixteen values, side by side in a word. The bits above them mean nothing.
#[inline(always)]
fn unpack_rows<const BITS: usize, const N: usize>(
    words: &[u64],
    [first, step]: [usize; 2],
) -> [u64; N] {
    // Four rows fill `BITS` words.
    let groups: &[[u64; BITS]] = &words.as_chunks().0[..64];
    let row_of = |group: &[u64; BITS], row: usize| {
        let (word, shift) = (row * BITS / 4, row * BITS % 4 * 16);
        let is_split = BITS == 3 && shift > 16;
        group[word] >> shift | if is_split { group[(word + 1) % BITS] << (64 - shift) } else { 0 }
    };
    let mut rows = [0; N];
    if N == 256 {
        for (four, group) in rows.as_chunks_mut::<4>().0.iter_mut().zip(groups) {
            *four = [0, 1, 2, 3].map(|row| row_of(group, row));
        }
    } else {
        for (index, word) in rows.iter_mut().enumerate() {
            let row = first + index * step;
            *word = row_of(&groups[row / 4 % 64], row % 4);
        }
    }
    rows
}

/// Runs of `length` bits, `period` apart, as far as a row of `bits`-wide values goes.
const fn runs(length: usize, period: usize, bits: usize) -> u64 {
    let (mut mask, mut start) = (0, 0);
    while start < 16 * bits {
        mask |= ((1 << length) - 1) << start;
        start += period;
    }
    mask
}

fn find<const BITS: usize, const N: usize>(
    words: &[u64],
    which: [usize; 2],
    entries: u16,
    is_inverted: bool,
) -> [u16; N] {
    let (rows, lowest) = (unpack_rows::<BITS, N>(words, which), const { runs(1, BITS, BITS) });
    // The lowest bit of each value that is none of the entries.
    let mut unlike = [lowest; N];
    for entry in set_bits(entries.into()) {
        for (unlike, row) in unlike.iter_mut().zip(&rows) {
            let difference = row ^ (lowest * entry as u64);
            *unlike &= (0..BITS).fold(0, |any, bit| any | difference >> bit);
        }
    }
    let mut masks = [0; N];
    for (mask, &spread) in masks.iter_mut().zip(&unlike) {
        // Pairs, then fours, then eights close up.
        let mut bits = (spread | spread >> (BITS - 1)) & const { runs(2, 2 * BITS, BITS) };
        bits = (bits | bits >> (2 * (BITS - 1))) & const { runs(4, 4 * BITS, BITS) };
        bits = (bits | bits >> (4 * (BITS - 1))) & const { runs(8, 8 * BITS, BITS) };
        *mask = (bits | bits >> (8 * (BITS - 1))) as u16 ^ if is_inverted { 0 } else { u16::MAX };
    }
    masks
}

fn pick<const BITS: usize, const N: usize>(
    words: &[u64],
    which: [usize; 2],
    x: usize,
    entries: u16,
) -> [u16; N] {
    let mut values = [0u16; N];
    for (value, row) in values.iter_mut().zip(&unpack_rows::<BITS, N>(words, which)) {
        *value = (row >> (x * BITS)) as u16 & ((1 << BITS) - 1);
    }
    let mut passes = [0; N];
    for entry in set_bits(entries.into()) {
        passes
            .iter_mut()
            .zip(&values)
            .for_each(|(passes, &value)| *passes |= u16::from(value == entry as u16));
    }
    passes
}

#[cfg(test)]
mod tests {
    use crate::blocks::block::Block;
    use crate::blocks::chunk::Chunk;
    use crate::testing::for_seeds;

    #[test]
    fn a_sieve_agrees_with_asking_each_cell_at_every_width() {
        for_seeds(60, |random| {
            let (kinds, wanted) = (random.pick(&[1, 2, 3, 5, 8, 9, 16, 17, 40]), random.next());
            let mut chunk =
                Chunk::from_blocks(&std::array::from_fn(|_| Block(random.below(kinds) as u16)));
            chunk.set(random.below(4096), Block(random.below(kinds + 1) as u16));
            let test = |block: Block| wanted >> block.0 & 1 != 0;
            let row = |row: usize| {
                (0..16).fold(0, |bits, x| bits | u16::from(test(chunk.get(row * 16 + x))) << x)
            };

            let sieve = chunk.sieve(test);
            assert_eq!(sieve.rows::<256>(0, 1), std::array::from_fn(row));
            assert_eq!(sieve.rows::<16>(15, 16), std::array::from_fn(|y| row(15 + 16 * y)));
            assert_eq!(sieve.cells::<256>(0, 1, 15), std::array::from_fn(|index| row(index) >> 15));
            assert_eq!(sieve.cells::<16>(240, 1, 0), std::array::from_fn(|z| row(240 + z) & 1));
        });
    }
}
