//! A set of columns, which takes a bit for each.

use rustc_hash::FxHashMap;

use crate::base::coords::{Area, ColumnPos, REGION_EDGE, RegionPos};
use crate::base::disc::Disc;

/// Some of a region's columns: a row for each z, with a bit for each x.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ColumnMask([u16; REGION_EDGE as usize]);

impl ColumnMask {
    /// The columns of the region that lie in any of the discs.
    pub fn of(region: RegionPos, discs: &[Disc]) -> Self {
        let first = region.0 * REGION_EDGE;
        Self(std::array::from_fn(|z| {
            discs.iter().fold(0, |bits, disc| {
                let row = disc.row(first.y + z as i32);
                let [start, end] =
                    [row.start, row.end].map(|x| (x - first.x).clamp(0, REGION_EDGE));
                bits | ((1u32 << end) - (1 << start.min(end))) as u16
            })
        }))
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    pub fn contains(&self, at: ColumnPos) -> bool {
        let local = at.0 & (REGION_EDGE - 1);
        self.0[local.y as usize] >> local.x & 1 != 0
    }

    fn merged(self, other: Self, merge: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|z| merge(self.0[z], other.0[z])))
    }
}

#[derive(Clone, Default)]
pub(crate) struct ColumnSet(FxHashMap<RegionPos, ColumnMask>);

impl ColumnSet {
    #[inline]
    pub fn contains(&self, at: ColumnPos) -> bool {
        self.0.get(&at.region()).is_some_and(|mask| mask.contains(at))
    }

    pub fn contains_area(&self, area: Area) -> bool {
        area.columns().all(|at| self.contains(at))
    }

    /// Whether it has the column and its neighbours, as far as they lie within the bounds.
    pub fn contains_around(&self, at: ColumnPos, bounds: Area) -> bool {
        at.with_neighbours().into_iter().all(|near| self.contains(near) || !bounds.has_column(near))
    }

    pub fn touches(&self, region: RegionPos) -> bool {
        self.0.contains_key(&region)
    }

    /// The columns of the region that the discs have and this lacks.
    pub fn lacking(&self, region: RegionPos, discs: &[Disc]) -> ColumnMask {
        let own = self.0.get(&region).copied().unwrap_or_default();
        ColumnMask::of(region, discs).merged(own, |wanted, own| wanted & !own)
    }

    pub fn insert(&mut self, region: RegionPos, columns: ColumnMask) {
        if !columns.is_empty() {
            let own = self.0.entry(region).or_default();
            *own = own.merged(columns, |own, added| own | added);
        }
    }

    /// Adds the columns that lie in any of the discs and no further than `radius` from its middle.
    pub fn insert_within(&mut self, discs: &[Disc], radius: i32) {
        for disc in discs.iter().map(|disc| Disc { radius: radius.min(disc.radius), ..*disc }) {
            disc.regions().for_each(|region| self.insert(region, ColumnMask::of(region, &[disc])));
        }
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(&region, &columns)| self.insert(region, columns));
    }

    pub fn retain_within(&mut self, discs: &[Disc]) {
        self.0.retain(|&region, own| {
            *own = own.merged(ColumnMask::of(region, discs), |own, kept| own & kept);
            !own.is_empty()
        });
    }
}

#[test]
fn it_has_exactly_the_columns_of_the_discs_that_were_added_and_kept() {
    use glam::{ivec2, ivec3};
    crate::testing::for_seeds(50, |random| {
        let [added, also, kept] = [(); 3].map(|()| Disc {
            corner: ivec2(random.below(600) as i32, random.below(600) as i32) - 300,
            radius: random.pick(&[0, 1, 16, 137, 400]),
            margin: 0,
        });
        let mut set = ColumnSet::default();
        set.insert_within(&[added, also], 200);
        set.retain_within(&[kept]);
        let near = [added, also].map(|disc| Disc { radius: disc.radius.min(200), ..disc });
        for at in Area::new(ivec3(-720, 0, -720), ivec3(720, 1, 720)).columns() {
            let expected = near.iter().any(|disc| disc.contains(at)) && kept.contains(at);
            assert_eq!(set.contains(at), expected);
        }
    });
}
