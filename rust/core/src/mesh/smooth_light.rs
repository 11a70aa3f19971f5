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
}

#[inline]
fn mean(sum: u32) -> u16 {
    let count = (sum >> 16 & 0xff).max(1);
    // Four times the mean, by a multiplication that is exact for totals up to 60.
    let factor = [4 << 10, 2 << 10, 1366, 1 << 10][(count as usize - 1) % 4];
    let [sky, block] = [sum & 0xff, sum >> 8 & 0xff].map(|total| (total * factor) >> 10);
    (sky | block << 6) as u16
}

impl PaddedLight {
    pub fn new() -> Self {
        Self { is_lit: false, cells: [0; _] }
    }

    pub fn load(&mut self, chunks: Option<[&LightChunk; 27]>, padded: &Padded, rules: Rules) {
        self.is_lit = chunks.is_some();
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

    /// The light in a cell; or if its block stops light, the most of any cell beside it.
    pub fn of_cell(&self, index: usize) -> u16 {
        if !self.is_lit {
            return FULL_SKY;
        }
        if self.cells[index] != 0 {
            return mean(self.cells[index]);
        }
        let beside = Face::ALL
            .map(|face| mean(self.cells[index.wrapping_add_signed(Padded::stride(face.normal()))]));
        beside
            .into_iter()
            .fold(0, |most, light| (most & 63).max(light & 63) | (most & !63).max(light & !63))
    }

    pub fn has_light(&self, index: usize) -> bool {
        !self.is_lit || self.cells[index] != 0
    }
}
