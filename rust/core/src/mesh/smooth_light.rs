//! A corner's light is the mean of the four cells around it that are in front of the face.

use glam::IVec3;

use super::Rules;
use super::padded::{Neighbourhood, Padded, SIDE};
use crate::Cell;
use crate::coords::Face;
use crate::light::{Channel, LightChunk};
use crate::registry::flag;

/// As a vertex has it: sky light in quarter levels, then block light from bit 6.
const FULL_SKY: u16 = 60;
/// A cell is its sky light, its block light from bit 8, and this. So cells can be added up.
const COUNTS: u32 = 1 << 16;
/// A cell beside or below the bounds, which counts for nothing unless a face looks right into it.
const OUTSIDE: u32 = 1 << 24;

pub(super) struct PaddedLight {
    is_lit: bool,
    /// Zero where the block stops light.
    cells: [u32; SIDE * SIDE * SIDE],
}

fn mean(sum: u32) -> u16 {
    let count = (sum >> 16 & 0xff).max(1);
    let [sky, block] = [sum & 0xff, sum >> 8 & 0xff].map(|total| total * 4 / count);
    (sky | block << 6) as u16
}

impl PaddedLight {
    pub fn new() -> Self {
        Self { is_lit: false, cells: [0; _] }
    }

    pub fn load(&mut self, chunks: Option<&[LightChunk; 27]>, padded: &Padded, rules: Rules) {
        self.is_lit = chunks.is_some();
        let Some(chunks) = chunks else { return };
        for (index, chunk) in chunks.iter().enumerate() {
            Padded::for_each_from(Neighbourhood::offset(index), |here, there| {
                let [sky, block] =
                    Channel::BOTH.map(|channel| u32::from(chunk.get(channel, there)));
                let is_open = !rules.registry.has(padded.block(here), flag::STOPS_LIGHT);
                self.cells[here] = (sky | block << 8 | COUNTS) * u32::from(is_open);
            });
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
