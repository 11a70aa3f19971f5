//! Where the sea, the lakes and the rivers are. Heights have no part in it: the land comes down to
//! meet them, so all lie at the sea's level.

use glam::{DVec2, dvec2};

use super::ground::Waterside;
use super::rivers::{FAR, Rivers};
use crate::base::coords::square_ring;
use crate::source::landscape::Landscape;
use crate::source::landscape::noise::{Dice, Wave, ramp};

/// How far rivers swing from side to side, in blocks.
const MEANDER: f64 = 50.0;
/// How far from the origin the nearest river or lake should be.
const SHORE_AT_SPAWN: f64 = 34.0;

/// About how many blocks away the edge of each is. It is negative within.
#[derive(Clone, Copy, Default)]
pub(super) struct Shores {
    pub sea: f64,
    pub lake: f64,
    pub river: f64,
}

impl Shores {
    pub fn nearest(self) -> f64 {
        self.sea.min(self.lake).min(self.river)
    }

    pub fn waterside(self, patch: f64) -> Waterside {
        match () {
            () if self.sea < 0.0 => Waterside::Sea,
            () if self.lake < 0.0 => Waterside::Lake,
            () if self.river < 0.0 => Waterside::River,
            () if self.sea < 11.0 + 7.0 * patch || self.lake < 1.0 + 6.0 * patch => {
                Waterside::Beach
            }
            () => Waterside::Inland,
        }
    }

    /// Of the water, within one of them.
    pub fn depth(self, patch: f64) -> f64 {
        let river = (-0.7 * self.river).min(3.4);
        let lake = (-0.3 * self.lake).min(8.0 + 2.0 * patch);
        let sea = (-0.16 * self.sea).min(3.0) + (15.0 + 4.0 * patch) * ramp(-8.0, -110.0, self.sea);
        river.max(lake).max(sea)
    }
}

pub(super) struct Waters {
    /// Moves them so that the origin lies on dry land, in sight of fresh water.
    offset: DVec2,
    coast: [Wave; 2],
    meander: [Wave; 2],
    /// The sea is where the coast's noise is above this.
    threshold: f64,
    /// About how many blocks the coast's noise takes to change by 1.
    scale: f64,
    rivers: Rivers,
}

impl Waters {
    /// `origin` is the world's, warped as places are for [`Self::shores`].
    pub fn new(settings: &Landscape, dice: Dice, origin: DVec2) -> Self {
        let wave = |number: i32, wavelength| Wave::new(dice.with(number), wavelength);
        let (size, wet) = (settings.biome_size, settings.water_amount);
        let mut waters = Self {
            offset: DVec2::ZERO,
            coast: [wave(0, size * 3.37), wave(1, size * 0.47)],
            meander: [wave(2, 151.0), wave(3, 163.0)],
            threshold: if wet > 0.0 { 1.45 - 2.1 * wet } else { f64::from(f32::MAX) },
            scale: size * 1.5,
            rivers: Rivers::new(wet, dice.of("rivers")),
        };
        // The coast first, which is cheap to ask, and then the rivers around that place.
        let misfit = |offset: &DVec2| (waters.inland(origin + *offset) - 380.0).abs() as i64;
        let coarse = grid(8, size * 0.83).min_by_key(misfit).unwrap_or_default();
        let misfit = |offset: &DVec2| {
            let shores = waters.shores(origin + *offset, true);
            let gap = (shores.river.min(shores.lake) - SHORE_AT_SPAWN).abs();
            // The nearest shore may be that of a spring's dry valley.
            let mut around = square_ring(3)
                .map(|way| origin + *offset + way.as_dvec2().normalize() * 1.5 * SHORE_AT_SPAWN);
            let has_water = gap < 12.0 && around.any(|at| waters.shores(at, true).nearest() < -2.5);
            (!has_water, (gap + (200.0 - shores.sea).max(0.0)) as i64)
        };
        waters.offset =
            grid(11, 47.0).map(|step| coarse + step).min_by_key(misfit).unwrap_or_default();
        waters
    }

    /// Rivers and lakes take a search of the squares around, which is wasted on the far horizon.
    pub fn shores(&self, at: DVec2, has_rivers: bool) -> Shores {
        let at = at + self.offset;
        let sea = self.inland(at);
        if !has_rivers || sea < -FAR {
            return Shores { sea, lake: FAR, river: FAR };
        }
        let swung = at + dvec2(self.meander[0].at(at), self.meander[1].at(at)) * MEANDER;
        let [river, lake] = self.rivers.shores(swung, |node| self.inland(node));
        Shores { sea, lake, river }
    }

    fn inland(&self, at: DVec2) -> f64 {
        (self.threshold - self.coast[0].at(at) - 0.13 * self.coast[1].at(at)) * self.scale
    }
}

/// `side` x `side` points around (0, 0).
pub(super) fn grid(side: i32, spacing: f64) -> impl Iterator<Item = DVec2> {
    (0..side * side).map(move |index| {
        dvec2(f64::from(index % side - side / 2), f64::from(index / side - side / 2)) * spacing
    })
}
