//! Tunnels run where two noises are both near zero. Deep down, halls open where one is high.

use glam::{DVec3, IVec3, dvec3, ivec3};

use super::Landscape;
use super::noise::{Dice, STEP, Wave, blend, ramp};

/// The two tunnel noises, and how far inside a hall.
pub(super) type Density = [f64; 3];

pub(super) struct Caves {
    waves: [Wave; 3],
    radius: f64,
    sea_level: f64,
}

impl Caves {
    pub fn new(settings: &Landscape, dice: Dice) -> Self {
        let waves = [(0, 59.0), (1, 71.0), (2, 43.0)]
            .map(|(number, wavelength)| Wave::new(dice.with(number), wavelength));
        Self { waves, radius: 0.16 * settings.cave_amount, sea_level: settings.sea_level.into() }
    }

    pub fn exist(&self) -> bool {
        self.radius > 0.0
    }

    pub fn sample(&self, at: IVec3) -> Density {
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
    pub fn may_cross(&self, corners: &[Density; 8]) -> bool {
        let nears_zero = |noise: usize| {
            corners.iter().any(|corner| corner[noise] < self.radius)
                && corners.iter().any(|corner| corner[noise] > -self.radius)
        };
        nears_zero(0) && nears_zero(1) || corners.iter().any(|corner| corner[2] > 0.0)
    }

    /// At `offset` from the first of eight samples, which have x fastest, then z.
    #[inline]
    pub fn is_hollow_between(&self, corners: &[Density; 8], offset: IVec3) -> bool {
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

pub(super) fn corner_offset(index: usize) -> IVec3 {
    ivec3(index as i32 & 1, index as i32 >> 2, index as i32 >> 1 & 1)
}
