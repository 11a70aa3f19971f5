//! Tunnels run where two noises are both near zero. Deep down, halls open where one is high.

use glam::{DVec3, IVec3, dvec3, ivec3};

use super::noise::{Dice, STEP, Wave, blend, ramp};
use crate::base::coords::{Area, Cell, ChunkPos, EDGE};

/// The two tunnel noises, and how far inside a hall.
type Density = [f64; 3];

/// The samples of one chunk, x fastest and then z. Kept from one chunk to the one above, they spare a layer.
pub(super) struct Lattice {
    /// The chunk whose samples it has up to the top.
    whole: Option<ChunkPos>,
    /// The second noise is NaN until it is needed, which in most places it is not.
    samples: [Density; 125],
}

impl Default for Lattice {
    fn default() -> Self {
        Self { whole: None, samples: [Density::default(); 125] }
    }
}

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
        (at, lattice): (ChunkPos, &mut Lattice),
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
        let Lattice { whole, samples } = lattice;
        let shared = i32::from(*whole == Some(at.offset(IVec3::NEG_Y)));
        *whole = (levels == 4).then_some(at);
        samples.copy_within(100.., 0);
        for point in Area::new(IVec3::Y * shared, ivec3(5, levels + 1, 5)).points() {
            let place = squashed(origin + point * STEP);
            samples[number(point)] =
                [self.waves[0].in_depth(place), f64::NAN, self.hall(origin + point * STEP)];
        }
        for first in Area::new(IVec3::ZERO, ivec3(4, levels, 4)).points() {
            let points: [_; 8] = std::array::from_fn(|index| first + corner_offset(index));
            if self.nears_zero(points.map(|point| samples[number(point)][0])) {
                for point in points {
                    if samples[number(point)][1].is_nan() {
                        samples[number(point)][1] =
                            self.waves[1].in_depth(squashed(origin + point * STEP));
                    }
                }
            }
            let corners = points.map(|point| samples[number(point)]);
            if !self.may_cross(&corners) {
                continue;
            }
            let planes = [0, 1, 2, 3].map(|x| narrowed::<4>(&corners, x));
            for (z, x) in (0..16).map(|index| (index / STEP, index % STEP)) {
                let ends = narrowed::<2>(&planes[x as usize], z);
                let lowest = Cell(origin + first * STEP + ivec3(x, 0, z));
                for y in 0..(ceilings[lowest.index() % 256] - lowest.0.y).min(STEP) {
                    if self.is_hollow_at(narrowed::<1>(&ends, y)[0]) {
                        visit(Cell(lowest.0 + IVec3::Y * y));
                    }
                }
            }
        }
    }

    fn sample(&self, at: IVec3) -> Density {
        [self.waves[0].in_depth(squashed(at)), self.waves[1].in_depth(squashed(at)), self.hall(at)]
    }

    fn hall(&self, at: IVec3) -> f64 {
        let depth = ramp(12.0, 30.0, self.sea_level - f64::from(at.y));
        if depth > 0.0 {
            self.waves[2].in_depth(squashed(at)) * depth - 0.75 + 3.0 * self.radius
        } else {
            -1.0
        }
    }

    /// Whether anything between eight samples can be hollow.
    fn may_cross(&self, corners: &[Density; 8]) -> bool {
        let nears_zero = |noise: usize| self.nears_zero(corners.map(|corner| corner[noise]));
        nears_zero(0) && nears_zero(1) || corners.iter().any(|corner| corner[2] > 0.0)
    }

    #[inline]
    fn nears_zero(&self, values: [f64; 8]) -> bool {
        values.iter().any(|&value| value < self.radius)
            && values.iter().any(|&value| value > -self.radius)
    }

    #[inline]
    fn is_hollow_at(&self, [first, second, hall]: Density) -> bool {
        first * first + second * second < self.radius * self.radius || hall > 0.0
    }

    pub fn is_hollow(&self, at: IVec3) -> bool {
        let first = at & !(STEP - 1);
        let corners = std::array::from_fn(|index| self.sample(first + corner_offset(index) * STEP));
        let IVec3 { x, y, z } = at - first;
        let [density] = narrowed(&narrowed::<2>(&narrowed::<4>(&corners, x), z), y);
        self.exist() && self.may_cross(&corners) && self.is_hollow_at(density)
    }
}

/// Each pair of samples blended, `offset` cells from its first. Eight corners narrow along x, z and then y.
#[inline(always)]
fn narrowed<const PAIRS: usize>(samples: &[Density], offset: i32) -> [Density; PAIRS] {
    let along = f64::from(offset) / f64::from(STEP);
    std::array::from_fn(|pair| {
        let (from, to) = (samples[2 * pair], samples[2 * pair + 1]);
        std::array::from_fn(|noise| blend(from[noise], to[noise], along))
    })
}

/// So that tunnels mostly run level.
#[inline]
fn squashed(at: IVec3) -> DVec3 {
    at.as_dvec3() * dvec3(1.0, 1.6, 1.0)
}

fn corner_offset(index: usize) -> IVec3 {
    ivec3(index as i32 & 1, index as i32 >> 2, index as i32 >> 1 & 1)
}
