//! Finds the chunks that an eye may see into.
//!
//! A line of sight never turns back along any axis, and crosses a chunk within one of its rooms. So
//! one sweep outward from the eye's chunk finds every chunk that a line can reach, and some more.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2};

use super::sight::{ColumnSights, Range};
use crate::base::coords::{ChunkPos, ColumnPos, Face};

/// The chunks that a sweep begins in: those within `slack` of the middle one, along each axis.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub middle: ChunkPos,
    pub slack: IVec3,
}

impl Start {
    pub fn contains(self, at: ChunkPos) -> bool {
        (at.0 - self.middle.0).abs().cmple(self.slack).all()
    }
}

/// The sweep through one quarter of the view. It goes a row of columns at a time, so it can pause.
pub(super) struct Quarter {
    start: Start,
    /// The signs of the x and z that it moves toward.
    way: IVec2,
    /// How many columns it goes from the middle, and how many it passes without marking them.
    reach: i32,
    unmarked: i32,
    row: i32,
    /// For each column of a row and each level, the squares by which sight enters it along z: first
    /// the sight that rises, then the sight that falls.
    along_z: Vec<[u16; 2]>,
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
    pub fn all_around(start: Start, unmarked: i32, reach: i32) -> [Self; 4] {
        [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)].map(|way| Self {
            start,
            way,
            reach,
            unmarked,
            row: -start.slack.z,
            along_z: Vec::new(),
        })
    }

    /// Marks what is reached in the next row. Returns its number of columns, or nothing after the last.
    pub fn sweep_row(&mut self, columns: &mut ColumnSights, marking: Marking) -> Option<usize> {
        let (z, levels, Start { middle, slack }) = (self.row, marking.levels, self.start);
        let across = -slack.x..(self.reach.pow(2) - z.max(0).pow(2)).checked_isqrt()? + 1;
        self.row += 1;
        // An eye above the bounds looks in from a layer of open sky.
        let [lowest, highest] = [-slack.y, slack.y].map(|offset| {
            (middle.0.y + offset - marking.first_layer).clamp(0, levels as i32) as usize
        });
        let sides =
            [Face::ALL[usize::from(self.way.x > 0)], Face::ALL[4 + usize::from(self.way.y > 0)]];
        // The last place is for the squares by which sight enters the next column along x.
        let widest = (slack.x + self.reach + 1) as usize;
        self.along_z.resize((widest + 1) * levels, [0; 2]);
        let (rows, along_x) = self.along_z.split_at_mut(widest * levels);
        along_x.fill([0; 2]);

        for (x, along_z) in across.clone().zip(rows.chunks_mut(levels)) {
            let at = ColumnPos(middle.0.xz() + ivec2(x, z) * self.way);
            let known = columns.get_mut(&at).map_or(&mut [][..], |column| &mut column.chunks);
            let mark = (x * x + z * z >= self.unmarked.pow(2)).then_some(marking);
            // It returns the squares by which sight goes on to the next level.
            let mut cross = |level: usize, onward: Face, squares: u16| {
                let is_start = x <= slack.x && z <= slack.z && (lowest..=highest).contains(&level);
                let slope = usize::from(onward == Face::NegY);
                let (along_x, along_z) = (&mut along_x[level][slope], &mut along_z[level][slope]);
                if squares | *along_x | *along_z == 0 && !is_start {
                    return 0;
                }
                let entries = [
                    (sides[0].opposite(), *along_x),
                    (sides[1].opposite(), *along_z),
                    (onward.opposite(), squares),
                ];
                let exits = known
                    .get_mut(level)
                    .map_or([u16::MAX; 6], |sight| sight.enter(entries, is_start, mark));
                [*along_x, *along_z] = sides.map(|side| exits[side as usize]);
                exits[onward as usize]
            };
            let sky = if highest == levels { u16::MAX } else { 0 };
            (lowest..levels).fold(0, |below, level| cross(level, Face::PosY, below));
            (0..levels.min(highest + 1)).rfold(sky, |above, level| cross(level, Face::NegY, above));
        }
        Some(across.len())
    }
}
