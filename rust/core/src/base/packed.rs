//! Small integers packed end to end.

use crate::base::mask::set_bits;

/// An array of `bits`-wide values in one unbroken bit string, low bit first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PackedIndices {
    bits: u8,
    words: Box<[u64]>,
}

/// Calls `$function::<BITS>`, so that every shift in it is a constant.
macro_rules! with_width {
    ($bits:expr, $function:ident $arguments:tt) => {
        with_width!($bits, $function $arguments, 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($bits:expr, $function:ident $arguments:tt, $($width:literal)*) => {
        match $bits {
            $($width => $function::<$width> $arguments,)*
            bits => unreachable!("no palette needs {bits} bits"),
        }
    };
}

impl PackedIndices {
    /// The width that indexes a palette of `len` entries, at most 4,096.
    pub fn bits_for(len: usize) -> u8 {
        (len.max(2) - 1).ilog2() as u8 + 1
    }

    pub fn zeroed(bits: u8, len: usize) -> Self {
        Self { bits, words: vec![0; (len * bits as usize).div_ceil(64)].into() }
    }

    /// Packs `values`, whose length is a multiple of 64.
    pub fn pack(bits: u8, values: &[u16]) -> Self {
        let mut packed = Self::zeroed(bits, values.len());
        with_width!(bits, pack_groups(values, &mut packed.words));
        packed
    }

    /// Fills `values`, whose length is a multiple of 64.
    pub fn unpack(&self, values: &mut [u16]) {
        self.unpack_from(0, values);
    }

    /// The same from `first` on, which is a multiple of 64 too.
    pub fn unpack_from(&self, first: usize, values: &mut [u16]) {
        let words = &self.words[first / 64 * usize::from(self.bits)..];
        with_width!(self.bits, unpack_groups(words, values));
    }

    /// `bytes` holds whole little-endian words.
    pub fn from_bytes(bits: u8, bytes: &[u8]) -> Self {
        Self {
            bits,
            words: bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect(),
        }
    }

    pub fn write_bytes(&self, out: &mut Vec<u8>) {
        out.extend(self.words.iter().flat_map(|word| word.to_le_bytes()));
    }

    /// The highest of the first `len` values, of which there are at most 4,096.
    pub fn highest(&self, len: usize) -> u16 {
        let mut values = [0; 4096];
        let whole = &mut values[..len / 64 * 64];
        self.unpack(whole);
        let most = whole.iter().copied().max().unwrap_or(0);
        (whole.len()..len).map(|index| self.get(index)).fold(most, u16::max)
    }

    pub fn bits(&self) -> u8 {
        self.bits
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    pub fn get(&self, index: usize) -> u16 {
        read(&self.words, self.bits as usize, index)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: u16) {
        let bits = self.bits as usize;
        let change = self.get(index) ^ value;
        flip(&mut self.words, bits, index, change);
    }

    /// Sets the values that `rows` has a bit for, sixteen to a row. They are at most four bits wide.
    pub fn fill(&mut self, rows: &[u16], value: u16) {
        let (bits, mut start) = (usize::from(self.bits), 0);
        for run in rows.chunk_by(|a, b| a == b) {
            let lowest = set_bits(run[0].into()).fold(0u64, |spread, x| spread | 1 << (x * bits));
            let (old, new) = (lowest * ((1 << bits) - 1), lowest * u64::from(value));
            for _ in run {
                let (word, shift) = (start / 64, start % 64);
                self.words[word] = self.words[word] & !(old << shift) | new << shift;
                if shift + 16 * bits > 64 {
                    let rest = 64 - shift;
                    self.words[word + 1] = self.words[word + 1] & !(old >> rest) | new >> rest;
                }
                start += 16 * bits;
            }
        }
    }
}

#[inline(always)]
fn read(words: &[u64], bits: usize, index: usize) -> u16 {
    let (word, shift) = (index * bits / 64, index * bits % 64);
    let mut value = words[word] >> shift;
    if shift + bits > 64 {
        value |= words[word + 1] << (64 - shift);
    }
    (value & ((1 << bits) - 1)) as u16
}

#[inline(always)]
fn flip(words: &mut [u64], bits: usize, index: usize, change: u16) {
    let (word, shift) = (index * bits / 64, index * bits % 64);
    words[word] ^= u64::from(change) << shift;
    if shift + bits > 64 {
        words[word + 1] ^= u64::from(change) >> (64 - shift);
    }
}

// 64 values fill exactly `BITS` words.
fn pack_groups<const BITS: usize>(values: &[u16], words: &mut [u64]) {
    for (values, words) in values.as_chunks::<64>().0.iter().zip(words.as_chunks_mut::<BITS>().0) {
        // The first entry of a palette is often most of a chunk.
        if *values == [0; 64] {
            continue;
        }
        for (index, &value) in values.iter().enumerate() {
            flip(words, BITS, index, value);
        }
    }
}

fn unpack_groups<const BITS: usize>(words: &[u64], values: &mut [u16]) {
    for (words, values) in words.as_chunks::<BITS>().0.iter().zip(values.as_chunks_mut::<64>().0) {
        for (index, value) in values.iter_mut().enumerate() {
            *value = read(words, BITS, index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn widths_fit_their_palettes() {
        let widths = [1, 2, 3, 4, 5, 256, 257, 4096].map(PackedIndices::bits_for);
        assert_eq!(widths, [1, 1, 2, 2, 3, 8, 9, 12]);
    }

    #[test]
    fn every_width_keeps_its_values_across_word_borders() {
        let mut random = Random::new(1);
        for bits in 1..=12 {
            let mut values: Vec<u16> = (0..256).map(|_| random.below(1 << bits) as u16).collect();
            let mut packed = PackedIndices::pack(bits, &values);
            for _ in 0..500 {
                let (index, value) = (random.below(256), random.below(1 << bits) as u16);
                assert_eq!(packed.get(index), values[index]);
                packed.set(index, value);
                values[index] = value;
            }
            let mut unpacked = [0; 256];
            packed.unpack(&mut unpacked);
            assert_eq!(unpacked[..], values);
        }
    }
}
