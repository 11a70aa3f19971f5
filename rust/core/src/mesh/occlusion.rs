//! Ambient occlusion: a corner darkens with each opaque block around it, in front of the face.
//!
//! Neighbouring faces agree on the corners that they share. Two with the same four values are
//! therefore constant along the line that joins them, and merge without changing the picture.

use glam::IVec3;

use super::Rules;
use super::padded::{Padded, SIDE};
use crate::base::coords::{Cell, Face};
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};

/// The cells around the one in front of a face. Corner `n` touches `2n - 1`, `2n` and `2n + 1`.
const RING: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];

/// The four corners' occlusion for each set of opaque ring cells.
const BY_RING: [u8; 256] = {
    let mut table = [0; 256];
    let mut ring = 0;
    while ring < 256 {
        let mut corner = 0;
        while corner < 4 {
            let around = (ring as u8).rotate_left(1).rotate_right(2 * corner) & 0b111;
            // Two sides shut the corner in, whatever is behind them.
            let level = if around & 0b101 == 0b101 { 3 } else { around.count_ones() as u8 };
            table[ring] |= level << (2 * corner);
            corner += 1;
        }
        ring += 1;
    }
    table
};

/// The same for three rows of three cells, with the one in front of the face in the middle.
const BY_SQUARE: [u8; 512] = {
    let mut table = [0; 512];
    let mut square = 0;
    while square < 512 {
        let (mut ring, mut place) = (0, 0);
        while place < 8 {
            ring |= (square >> (RING[place][0] + 3 * RING[place][1] + 4) & 1) << place;
            place += 1;
        }
        table[square] = BY_RING[ring];
        square += 1;
    }
    table
};

/// What [`of_face`] gives for a side of one of the chunk's own cells, read from the rows' masks.
#[inline(always)]
pub(super) fn of_cube(padded: &Padded, face: Face, [x, y, z]: [usize; 3]) -> u8 {
    // In a padded chunk, the cell behind this one has the same coordinates, and the one ahead two more.
    let ahead = 2 * usize::from(face.is_positive());
    let opaque = |y: usize, z: usize| padded.row(y * SIDE + z, flag::OPAQUE) as usize;
    let line = |v: usize| match face.axis() {
        0 => (0..3).fold(0, |bits, u| bits | (opaque(y + v, z + u) >> (x + ahead) & 1) << u),
        1 => opaque(y + ahead, z + v) >> x & 7,
        _ => opaque(y + v, z + ahead) >> x & 7,
    };
    BY_SQUARE[line(0) | line(1) << 3 | line(2) << 6]
}

/// The ring as steps in a padded chunk.
#[inline(always)]
pub(super) fn ring(face: Face) -> [isize; 8] {
    let [u, v] = face.tangents().map(|axis| IVec3::AXES[axis]);
    RING.map(|[along_u, along_v]| Padded::stride(u * along_u + v * along_v))
}

/// Two bits a corner, from 0 (open) to 3.
#[inline]
pub(super) fn of_face(padded: &Padded, front: usize, ring: &[isize; 8], rules: Rules) -> u8 {
    let is_opaque = |offset| padded.has(front.wrapping_add_signed(offset), flag::OPAQUE);
    match rules.ambient_occlusion {
        true => {
            BY_RING[ring
                .iter()
                .rev()
                .fold(0, |bits, &offset| bits << 1 | usize::from(is_opaque(offset)))]
        }
        false => 0,
    }
}

/// Whether the block at `cell` has a visible face whose shading depends on `caster`, one of the
/// 26 cells around it.
pub(crate) fn is_shaded_by(
    cell: Cell,
    caster: Cell,
    registry: &Registry,
    mut block_at: impl FnMut(Cell) -> Block,
) -> bool {
    let block = block_at(cell);
    let looks_at_caster = |face: Face| {
        let front = cell.0 + face.normal();
        front[face.axis()] == caster.0[face.axis()] && !registry.hides(block_at(Cell(front)), block)
    };
    registry.has(block, flag::DETAILED)
        || registry.has(block, flag::DRAWN) && Face::ALL.into_iter().any(looks_at_caster)
}
