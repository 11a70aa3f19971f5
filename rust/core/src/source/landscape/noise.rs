//! The landscape's chance: hashes of places, and smooth noise.

use glam::{DVec2, DVec3, IVec2};
use noise::{NoiseFn, Perlin};

use crate::base::hash::{StableHash, mix};

/// Noise is sampled this many blocks apart, and interpolated between.
pub(super) const STEP: i32 = 4;

/// A hash of the seed and of all that it has been narrowed by.
#[derive(Clone, Copy)]
pub(super) struct Dice(pub u64);

impl Dice {
    pub fn new(seed: i64) -> Self {
        Self(mix(seed as u64))
    }

    pub fn of(self, purpose: &str) -> Self {
        self.with(StableHash::new().with(purpose.bytes()).0 as i64)
    }

    #[inline]
    pub fn with(self, number: impl Into<i64>) -> Self {
        Self(mix(self.0 ^ number.into() as u64))
    }

    #[inline]
    pub fn at(self, place: IVec2) -> Self {
        self.with(i64::from(place.x) << 32 | i64::from(place.y as u32))
    }

    /// From 0 to below 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0 = mix(self.0);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        (self.fraction() * limit as f64) as usize
    }

    /// Picks by chances that add up to at most 1.
    pub fn choose<T>(&mut self, options: impl IntoIterator<Item = (T, f64)>) -> Option<T> {
        let mut roll = self.fraction();
        options.into_iter().find_map(|(option, chance)| {
            roll -= chance;
            (roll < 0.0).then_some(option)
        })
    }
}

/// One octave, from -1 to 1.
pub(super) struct Wave {
    perlin: Perlin,
    shift: DVec3,
    frequency: f64,
}

impl Wave {
    pub fn new(mut dice: Dice, wavelength: f64) -> Self {
        // Perlin takes only 32 bits of a seed. The others shift its lattice.
        let perlin = Perlin::new(dice.0 as u32);
        Self {
            perlin,
            shift: DVec3::from([(); 3].map(|()| dice.fraction() * 256.0)),
            frequency: 1.0 / wavelength,
        }
    }

    #[inline]
    pub fn at(&self, place: DVec2) -> f64 {
        // Askew, so that the lattice does not line up with the blocks.
        let turned = DVec2::new(0.8 * place.x - 0.6 * place.y, 0.6 * place.x + 0.8 * place.y);
        self.perlin.get((turned * self.frequency + self.shift.truncate()).to_array())
    }

    #[inline]
    pub fn in_depth(&self, place: DVec3) -> f64 {
        self.perlin.get((place * self.frequency + self.shift).to_array())
    }
}

/// 0 up to `from`, 1 from `to`, and smooth between.
#[inline]
pub(super) fn ramp(from: f64, to: f64, value: f64) -> f64 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

#[inline]
pub(super) fn blend(from: f64, to: f64, along: f64) -> f64 {
    from + (to - from) * along
}
