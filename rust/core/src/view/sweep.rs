//! Finds the chunks that an eye may see into.
//!
//! A line of sight never turns back along any axis, and crosses a chunk within one of its rooms. So
//! one sweep outward from the eye's chunk finds every chunk that a line can reach, and some more.

use glam::{IVec2, Vec3Swizzles, ivec2};

use super::sight::{ColumnSights, Range};
use crate::base::coords::{ChunkPos, ColumnPos, Face};

/// The sweep through one quarter of the view. It goes a row of columns at a time, so it can pause.
pub(super) struct Quarter {
    start: ChunkPos,
    /// The signs of the x and z that it moves toward.
    way: IVec2,
    /// How many columns it goes from the start, and how many it passes without marking them.
    reach: usize,
    unmarked: usize,
    row: usize,
    /// For each column of a row and each level, the squares by which sight enters it along z.
    along_z: Vec<u16>,
}

/// What a sweep marks the chunks with, and the heights that it covers.
#[derive(Clone, Copy)]
pub(super) struct Marking {
    pub range: Range,
    pub number: u32,
    pub first_layer: i32,
    pub levels: usize,
}

impl Quarter {
    pub fn all_around(start: ChunkPos, unmarked: usize, reach: usize) -> [Self; 4] {
        [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)].map(|way| Self {
            start,
            way,
            reach,
            unmarked,
            row: 0,
            along_z: Vec::new(),
        })
    }

    /// Marks what is reached in the next row. Returns its number of columns, or nothing after the last.
    pub fn sweep_row(&mut self, columns: &mut ColumnSights, marking: Marking) -> Option<usize> {
        let (z, levels) = (self.row, marking.levels);
        let across = (self.reach * self.reach).checked_sub(z * z)?.isqrt() + 1;
        self.row += 1;
        // An eye above the bounds looks in from a layer of open sky.
        let eye_level = ((self.start.0.y - marking.first_layer) as usize).min(levels);
        let sides =
            [Face::ALL[usize::from(self.way.x > 0)], Face::ALL[4 + usize::from(self.way.y > 0)]];
        // The last place is for the squares by which sight enters the next column along x.
        self.along_z.resize((self.reach + 2) * levels, 0);
        let (rows, along_x) = self.along_z.split_at_mut((self.reach + 1) * levels);
        along_x.fill(0);

        for (x, along_z) in rows.chunks_mut(levels).take(across).enumerate() {
            let at = ColumnPos(self.start.0.xz() + ivec2(x as i32, z as i32) * self.way);
            let known = columns.get_mut(&at).map_or(&mut [][..], |column| &mut column.chunks);
            let mark = (x * x + z * z >= self.unmarked * self.unmarked).then_some(marking);
            let mut cross = |level: usize, (upright, squares): (Face, u16)| {
                let is_start = x + z == 0 && level == eye_level;
                if squares | along_x[level] | along_z[level] == 0 && !is_start {
                    return [0; 6];
                }
                let entries = [
                    (sides[0].opposite(), along_x[level]),
                    (sides[1].opposite(), along_z[level]),
                    (upright, squares),
                ];
                let exits = known
                    .get_mut(level)
                    .map_or([u16::MAX; 6], |sight| sight.enter(entries, is_start, mark));
                [along_x[level], along_z[level]] = sides.map(|side| exits[side as usize]);
                exits
            };
            let middle =
                if eye_level < levels { cross(eye_level, (Face::PosY, 0)) } else { [u16::MAX; 6] };
            (eye_level + 1..levels).fold(middle, |below, level| {
                cross(level, (Face::NegY, below[Face::PosY as usize]))
            });
            (0..eye_level).rev().fold(middle, |above, level| {
                cross(level, (Face::PosY, above[Face::NegY as usize]))
            });
        }
        Some(across)
    }
}
