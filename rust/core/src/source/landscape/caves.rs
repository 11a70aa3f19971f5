//! Tunnels run where two noises are both near zero. Deep down, halls open where one is high.

use glam::{DVec3, IVec3, dvec3, ivec3};

use super::noise::{Dice, STEP, Wave, blend, ramp};
use crate::base::coords::{Area, Cell, ChunkPos, EDGE};

/// The two tunnel noises, and how far inside a hall.
type Density = [f64; 3];

pub(super) struct Caves {
    waves: [Wave; 3],
    radius: f64,
    sea_level: f64,
}

impl Caves {
    /// Halls begin some way under `sea_level`.
    pub fn new(amount: f64, sea_level: i32, dice: Dice) -> Self {
        let waves = [(0, 59.0), (1, 71.0), (2, 43.0)]
            .map(|(number, wavelength)| Wave::new(dice.with(number), wavelength));
        Self { waves, radius: 0.16 * amount, sea_level: sea_level.into() }
    }

    pub fn exist(&self) -> bool {
        self.radius > 0.0
    }

    /// Visits the chunk's hollow cells that lie under the ceiling of their x and z.
    #[inline]
    pub fn for_each_hollow(
        &self,
        at: ChunkPos,
        ceilings: &[i32; 256],
        mut visit: impl FnMut(Cell),
    ) {
        let origin = at.area().min;
        let ceiling = ceilings.iter().copied().fold(i32::MIN, i32::max);
        let levels = (ceiling - origin.y + STEP - 1).clamp(0, EDGE) / STEP;
        if !self.exist() || levels == 0 {
            return;
        }
        let number = |point: IVec3| (point.x + point.z * 5 + point.y * 25) as usize;
        let mut lattice = [Density::default(); 125];
        for point in Area::new(IVec3::ZERO, ivec3(5, levels + 1, 5)).points() {
            lattice[number(point)] = self.sample(origin + point * STEP);
        }
        for first in Area::new(IVec3::ZERO, ivec3(4, levels, 4)).points() {
            let corners =
                std::array::from_fn(|index| lattice[number(first + corner_offset(index))]);
            if !self.may_cross(&corners) {
                continue;
            }
            for offset in Area::new(IVec3::ZERO, IVec3::splat(STEP)).points() {
                let cell = Cell(origin + first * STEP + offset);
                if cell.0.y < ceilings[cell.index() % 256]
                    && self.is_hollow_between(&corners, offset)
                {
                    visit(cell);
                }
            }
        }
    }

    fn sample(&self, at: IVec3) -> Density {
        // Squashed, so that tunnels mostly run level.
        let place = at.as_dvec3() * dvec3(1.0, 1.6, 1.0);
        let depth = ramp(12.0, 30.0, self.sea_level - f64::from(at.y));
        let hall = if depth > 0.0 {
            self.waves[2].in_depth(place) * depth - 0.75 + 3.0 * self.radius
        } else {
            -1.0
        };
        [self.waves[0].in_depth(place), self.waves[1].in_depth(place), hall]
    }

    /// Whether anything between eight samples can be hollow.
    fn may_cross(&self, corners: &[Density; 8]) -> bool {
        let nears_zero = |noise: usize| {
            corners.iter().any(|corner| corner[noise] < self.radius)
                && corners.iter().any(|corner| corner[noise] > -self.radius)
        };
        nears_zero(0) && nears_zero(1) || corners.iter().any(|corner| corner[2] > 0.0)
    }

    /// At `offset` from the first of eight samples, which have x fastest, then z.
    #[inline]
    fn is_hollow_between(&self, corners: &[Density; 8], offset: IVec3) -> bool {
        let along: DVec3 = offset.as_dvec3() / f64::from(STEP);
        let [first, second, hall] = [0, 1, 2].map(|noise| {
            let [a, b, c, d] = [0, 2, 4, 6]
                .map(|index| blend(corners[index][noise], corners[index + 1][noise], along.x));
            blend(blend(a, b, along.z), blend(c, d, along.z), along.y)
        });
        first * first + second * second < self.radius * self.radius || hall > 0.0
    }

    pub fn is_hollow(&self, at: IVec3) -> bool {
        let first = at & !(STEP - 1);
        let corners = std::array::from_fn(|index| self.sample(first + corner_offset(index) * STEP));
        self.exist() && self.may_cross(&corners) && self.is_hollow_between(&corners, at - first)
    }
}

fn corner_offset(index: usize) -> IVec3 {
    ivec3(index as i32 & 1, index as i32 >> 2, index as i32 >> 1 & 1)
}
