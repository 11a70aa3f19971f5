//! The columns within a distance of an observer.

use std::ops::Range;

use glam::{IVec2, ivec2, ivec3};

use crate::base::coords::{Area, ColumnPos, EDGE, RegionPos};

/// Observers are placed to within this many blocks, so that most of their moves change nothing.
pub(crate) const STEP: i32 = 4;

/// The columns that come nearer than `radius` to a square of [`STEP`] blocks, once they are widened
/// by `margin` on each side. A margin of one chunk thus adds every column's neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disc {
    /// The square's lowest x and z.
    pub corner: IVec2,
    pub radius: i32,
    pub margin: i32,
}

impl Disc {
    /// The squared distance from the square to the cells from `min` up to `max`.
    #[inline]
    pub fn squared_gap(corner: IVec2, min: IVec2, max: IVec2) -> i64 {
        (min - corner - STEP).max(corner - max).max(IVec2::ZERO).as_i64vec2().length_squared()
    }

    #[inline]
    pub fn contains(self, at: ColumnPos) -> bool {
        let (min, max) = (at.0 * EDGE - self.margin, (at.0 + 1) * EDGE + self.margin);
        Self::squared_gap(self.corner, min, max) < i64::from(self.radius).pow(2)
    }

    /// How many of its columns lie within the bounds.
    pub fn len(self, bounds: Area) -> usize {
        self.rows(bounds).map(|(_, row)| row.len()).sum()
    }

    /// Its columns within the bounds that `other` lacks. That takes time only for those, and for each row.
    pub fn minus(self, other: Self, bounds: Area) -> impl Iterator<Item = ColumnPos> {
        self.rows(bounds).flat_map(move |(z, row)| {
            let hole = other.row(z);
            let [before, after] =
                [row.start..row.end.min(hole.start), row.start.max(hole.end)..row.end];
            before.chain(after).map(move |x| ColumnPos(ivec2(x, z)))
        })
    }

    fn rows(self, bounds: Area) -> impl Iterator<Item = (i32, Range<i32>)> {
        let Area { min, max } = bounds.in_chunks();
        let rows = self.span(self.corner.y, self.radius - 1);
        (rows.start.max(min.z)..rows.end.min(max.z)).map(move |z| {
            let row = self.row(z);
            (z, row.start.max(min.x)..row.end.min(max.x))
        })
    }

    /// The regions that may have any of its columns.
    pub fn regions(self) -> impl Iterator<Item = RegionPos> {
        let [min, max] =
            [self.corner - 1, self.corner + STEP + 1].map(|own| ivec3(own.x, 0, own.y));
        Area::new(min, max).grown(self.radius + self.margin + 1).regions()
    }

    pub fn row(self, z: i32) -> Range<i32> {
        let (min, max) = (z * EDGE - self.margin, (z + 1) * EDGE + self.margin);
        let gap = i64::from((min - self.corner.y - STEP).max(self.corner.y - max).max(0));
        let widest_gap = (i64::from(self.radius).pow(2) - gap.pow(2) - 1).checked_isqrt();
        widest_gap.map_or(0..0, |widest| self.span(self.corner.x, widest as i32))
    }

    /// The columns along one axis that are at most `gap` from the square.
    fn span(self, corner: i32, gap: i32) -> Range<i32> {
        let reach = gap + self.margin;
        (corner - reach - 1).div_euclid(EDGE)..(corner + STEP + reach).div_euclid(EDGE) + 1
    }
}

#[test]
fn a_difference_has_exactly_the_columns_that_only_the_first_contains() {
    crate::testing::for_seeds(200, |random| {
        let bounds = Area::new(ivec3(-150, 0, -200), ivec3(200, 1, 90));
        let [first, second] = [(); 2].map(|()| Disc {
            corner: (ivec2(random.below(64) as i32, random.below(64) as i32) - 32) * STEP,
            radius: random.pick(&[0, 1, 16, 37, 128]),
            margin: random.pick(&[0, 16, 32]),
        });
        let expected = bounds.columns().filter(|&at| first.contains(at) && !second.contains(at));
        assert!(first.minus(second, bounds).eq(expected));
        assert_eq!(first.len(bounds), bounds.columns().filter(|&at| first.contains(at)).count());
    });
}
