//! A corner's light is the mean of the four cells around it that are in front of the face.

use glam::IVec3;

use super::Rules;
use super::padded::{Padded, SIDE};
use crate::base::coords::{Cell, Face};
use crate::blocks::registry::flag;
use crate::light::{Channel, LightChunk};

/// As a vertex has it: sky light in quarter levels, then block light from bit 6.
pub(super) const FULL_SKY: u16 = 60;
/// A cell is its sky light, its block light from bit 8, and this. So cells can be added up.
const COUNTS: u32 = 1 << 16;
/// A cell beside or below the bounds, which counts for nothing unless a face looks right into it.
const OUTSIDE: u32 = 1 << 24;

pub(super) struct PaddedLight {
    is_lit: bool,
    /// Zero where the block stops light.
    cells: [u32; SIDE * SIDE * SIDE],
    /// For each cell, a byte each for red, green and blue light. It is empty if no chunk here has any.
    colors: Vec<u32>,
}

/// Four times the mean of the cells that `sum` counts, by a multiplication that is exact for totals up to 60.
#[inline]
fn quarters(total: u32, sum: u32) -> u32 {
    let count = (sum >> 16 & 0xff).max(1);
    ((total & 0xff) * [4 << 10, 2 << 10, 1366, 1 << 10][(count as usize - 1) % 4]) >> 10
}

#[inline]
fn mean(sum: u32) -> u16 {
    (quarters(sum, sum) | quarters(sum >> 8, sum) << 6) as u16
}

/// The same for the colours of those cells, in six bits each.
#[inline]
fn mean_color(colors: u32, sum: u32) -> u32 {
    quarters(colors, sum) | quarters(colors >> 8, sum) << 6 | quarters(colors >> 16, sum) << 12
}

/// The most of each level of six bits.
fn brightest(lights: [u32; 6]) -> u32 {
    let most = |shift: u32| lights.into_iter().map(|light| light & 63 << shift).max().unwrap_or(0);
    most(0) | most(6) | most(12)
}

impl PaddedLight {
    pub fn new() -> Self {
        Self { is_lit: false, cells: [0; _], colors: Vec::new() }
    }

    pub fn load(&mut self, chunks: Option<[&LightChunk; 27]>, padded: &Padded, rules: Rules) {
        self.is_lit = chunks.is_some();
        self.colors.clear();
        let Some(chunks) = chunks else { return };
        for (row, cells) in self.cells.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let closed = padded.row(row, flag::STOPS_LIGHT);
            if closed == (1 << SIDE) - 1 {
                *cells = [0; SIDE];
                continue;
            }
            let (first, there) = Padded::source_of(row);
            let [sky, block] = Channel::BOTH.map(|channel| {
                let [before, own, after] = [0, 1, 2].map(|x| chunks[first + x].row(channel, there));
                (before >> 60, own, after & 15)
            });
            let cell = |x: usize, sky: u64, block: u64| {
                (sky as u32 & 15 | (block as u32 & 15) << 8 | COUNTS) * (!closed >> x & 1)
            };
            (cells[0], cells[SIDE - 1]) = (cell(0, sky.0, block.0), cell(SIDE - 1, sky.2, block.2));
            for x in 0..16 {
                cells[x + 1] = cell(x + 1, sky.1 >> (4 * x), block.1 >> (4 * x));
            }
        }
        if chunks.iter().any(|chunk| chunk.has_colors()) {
            self.load_colors(chunks);
        }
        let around = padded.at.area().grown(1);
        if !rules.bounds.encloses(around) {
            for cell in around.points().filter(|&cell| !rules.bounds.contains(Cell(cell))) {
                let is_sky = rules.bounds.contains(Cell(cell - IVec3::Y));
                self.cells[Padded::stride(cell - around.min) as usize] =
                    if is_sky { 15 | COUNTS } else { OUTSIDE };
            }
        }
    }

    /// The light at the corners of the face that looks into `front`.
    #[inline]
    pub fn of_face(&self, front: usize, ring: &[isize; 8]) -> [u16; 4] {
        let middle = self.cells[front];
        if !self.is_lit || middle == OUTSIDE {
            return [FULL_SKY; 4];
        }
        let ring = ring.map(|offset| self.cells[front.wrapping_add_signed(offset)] & !OUTSIDE);
        [0, 2, 4, 6].map(|corner| {
            let sides = ring[(corner + 7) % 8] + ring[corner + 1];
            // Light does not pass between two blocks that meet at an edge.
            mean(middle + sides + if sides == 0 { 0 } else { ring[corner] })
        })
    }

    #[inline]
    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The same for red, green and blue light.
    #[inline]
    pub fn colors_of_face(&self, front: usize, ring: &[isize; 8]) -> [u32; 4] {
        if !self.has_colors() {
            return [0; 4];
        }
        let (middle, ring) =
            (self.both(front), ring.map(|offset| self.both(front.wrapping_add_signed(offset))));
        if ring.iter().fold(middle, |any, cell| any | cell) >> 32 == 0 {
            return [0; 4];
        }
        [0, 2, 4, 6].map(|corner| {
            let sides = ring[(corner + 7) % 8] + ring[corner + 1];
            let sum = middle + sides + if sides == 0 { 0 } else { ring[corner] };
            mean_color((sum >> 32) as u32, sum as u32)
        })
    }

    /// The light in a cell; or if its block stops light, the most of any cell beside it.
    pub fn of_cell(&self, index: usize) -> u16 {
        if self.is_lit {
            self.in_or_beside(index, |at| mean(self.cells[at]).into()) as u16
        } else {
            FULL_SKY
        }
    }

    /// The same for red, green and blue light.
    pub fn colors_of_cell(&self, index: usize) -> u32 {
        if self.has_colors() {
            self.in_or_beside(index, |at| mean_color(self.colors[at], COUNTS))
        } else {
            0
        }
    }

    pub fn has_light(&self, index: usize) -> bool {
        !self.is_lit || self.cells[index] != 0
    }

    fn in_or_beside(&self, index: usize, light: impl Fn(usize) -> u32) -> u32 {
        match self.cells[index] {
            0 => brightest(Face::ALL.map(|face| light(Padded::beside(index, face)))),
            _ => light(index),
        }
    }

    /// A cell, with its colours in the upper half.
    #[inline]
    fn both(&self, index: usize) -> u64 {
        u64::from(self.cells[index] & !OUTSIDE) | u64::from(self.colors[index]) << 32
    }

    fn load_colors(&mut self, chunks: [&LightChunk; 27]) {
        self.colors.resize(self.cells.len(), 0);
        let rows =
            self.colors.as_chunks_mut::<SIDE>().0.iter_mut().zip(self.cells.as_chunks::<SIDE>().0);
        for (row, (colors, cells)) in rows.enumerate() {
            let (first, there) = Padded::source_of(row);
            for (chunk, along) in chunks[first..].iter().zip([0..1, 1..SIDE - 1, SIDE - 1..SIDE]) {
                if chunk.has_colors() {
                    for x in along {
                        let [red, green, blue] = chunk.colors(there * 16 + (x + 15) % 16);
                        colors[x] =
                            u32::from_le_bytes([red, green, blue, 0]) * u32::from(cells[x] != 0);
                    }
                }
            }
        }
    }
}
