//! The shape of the land: climate, heights, sea and lakes.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::Land;
use crate::source::landscape::climate::nearest_biome;
use crate::source::landscape::layout::Site;
use crate::source::landscape::noise::{Dice, STEP, Wave, blend, ramp};
use crate::source::landscape::{Biome, Landscape};

/// The ground at the origin, just under a camera that was left where Godot puts it.
const ORIGIN_HEIGHT: f64 = -2.5;
pub(super) const CLEARING_RADIUS: f64 = 10.0;
/// A biome's height counts where its climate is less than this much further than the nearest.
const BLEND: f64 = 0.42;
const FOOTHILLS: f64 = 24.0;
/// How far borders and coasts are pushed about, in blocks.
const WARP: f64 = 14.0;

/// The land at a point of the lattice.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub height: f64,
    climate: DVec2,
    /// How far out to sea, from 0 to 1.
    sea: f64,
    /// Where this is above 0, caves may break the surface.
    openness: f64,
    /// From -1 to 1, changing over a few dozen blocks: for patches of plants and ragged snow lines.
    patch: f64,
}

/// The land at one x and z.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// The lowest cell above it.
    pub top: i32,
    pub biome: usize,
    pub slope: f64,
    pub patch: f64,
    pub is_sea: bool,
    pub is_beach: bool,
    /// Caves stay below this.
    pub cave_ceiling: i32,
}

impl Ground {
    /// A ragged band of bare rock lies under the peaks.
    pub fn is_above_tree_line(&self, biome: &Biome) -> bool {
        f64::from(self.top - biome.peak_height) > -12.0 - 9.0 * self.patch
    }
}

pub(super) struct Relief {
    /// Moves the land so that the origin lies on dry, gentle ground of the first biome.
    offset: DVec2,
    climate: [Wave; 2],
    coast: [Wave; 2],
    hills: [Wave; 2],
    ridges: [Wave; 2],
    lakes: Wave,
    warp: [Wave; 2],
    detail: Wave,
}

impl Relief {
    pub fn new(settings: &Landscape, dice: Dice) -> Self {
        let wave = |number: i32, wavelength| Wave::new(dice.with(number), wavelength);
        let size = settings.biome_size;
        // No two wavelengths have a simple ratio, so the waves never repeat together.
        let mut relief = Self {
            offset: DVec2::ZERO,
            climate: [wave(0, size * 1.31), wave(1, size * 1.13)],
            coast: [wave(2, size * 2.17), wave(3, size * 0.43)],
            hills: [wave(4, 131.0), wave(5, 47.0)],
            ridges: [wave(6, 241.0), wave(7, 73.0)],
            lakes: wave(8, 173.0),
            warp: [wave(9, 61.0), wave(10, 67.0)],
            detail: wave(11, 19.0),
        };
        let misfit = |offset: &DVec2| {
            let around =
                [dvec2(0.0, 0.0), dvec2(40.0, 0.0), dvec2(-20.0, 35.0), dvec2(-20.0, -35.0)];
            let samples = around.map(|step| relief.natural(settings, *offset + step));
            let misfits = samples.map(|sample| {
                (sample.height - ORIGIN_HEIGHT).abs()
                    + 50.0 * nearest_biome(&settings.biomes, sample.climate).min(1) as f64
            });
            (3.0 * misfits[0] + misfits[1] + misfits[2] + misfits[3]) as i64
        };
        let offsets =
            (0..64).map(|index| dvec2(f64::from(index % 8), f64::from(index / 8)) * size * 0.77);
        relief.offset = offsets.min_by_key(misfit).unwrap_or_default();
        relief
    }

    /// The land before any site levels it.
    pub fn sample(&self, settings: &Landscape, at: IVec2) -> Sample {
        let mut sample = self.natural(settings, at.as_dvec2() + self.offset);
        let away = ramp(CLEARING_RADIUS, 48.0, at.as_dvec2().length());
        sample.height =
            blend(ORIGIN_HEIGHT.max(f64::from(settings.sea_level) + 2.5), sample.height, away);
        sample.openness -= 1.0 - away;
        sample
    }

    pub fn biome_at(&self, settings: &Landscape, at: IVec2) -> usize {
        nearest_biome(&settings.biomes, self.climate_at(at.as_dvec2() + self.offset).0)
    }

    /// The climate, with the warp and the detail that went into it.
    #[inline]
    fn climate_at(&self, at: DVec2) -> (DVec2, DVec2, f64) {
        let warp = dvec2(self.warp[0].at(at), self.warp[1].at(at));
        let (warped, detail) = (at + warp * WARP, self.detail.at(at));
        let climate = dvec2(self.climate[0].at(warped), self.climate[1].at(warped));
        (climate * 1.4 + detail * 0.02, warp, detail)
    }

    fn natural(&self, settings: &Landscape, at: DVec2) -> Sample {
        let (climate, warp, detail) = self.climate_at(at);
        let warped = at + warp * WARP;

        let rolling =
            0.45 + 0.42 * self.hills[0].at(at) + 0.17 * self.hills[1].at(at) + 0.03 * detail;
        let [great, small] = [0, 1].map(|index| 1.0 - self.ridges[index].at(at + warp * 8.0).abs());
        let ridged = great * great * (0.5 + 0.24 * small * small)
            + 0.1 * small
            + 0.2 * rolling
            + 0.035 * detail;
        let gap = |biome: &Biome| climate.distance(dvec2(biome.temperature, biome.moisture));
        let gaps = settings.biomes.iter().map(gap);
        let (least, second) = gaps.fold((f64::MAX, f64::MAX), |(least, second), gap| {
            (least.min(gap), second.min(least.max(gap)))
        });
        let (mut sum, mut weights) = (0.0, 0.0);
        for biome in &settings.biomes {
            let weight = ramp(BLEND, 0.0, gap(biome) - least);
            // Mountains begin as foothills, and reach their height only well within their borders.
            let inwardness = if gap(biome) == least { ramp(0.0, 0.8, second - least) } else { 0.0 };
            let hills = blend(biome.hill_height.min(FOOTHILLS), biome.hill_height, inwardness);
            sum += weight * (biome.base_height + hills * blend(rolling, ridged, biome.ruggedness));
            weights += weight;
        }
        let (land, level) = (sum / weights, f64::from(settings.sea_level));

        let wet = settings.water_amount;
        let coast = self.coast[0].at(warped) + 0.22 * self.coast[1].at(warped);
        let sea = ramp(0.0, 0.6, coast - 1.25 + 2.1 * wet) * ramp(0.0, 0.05, wet);
        let lake = ramp(0.0, 0.42, self.lakes.at(warped) - 1.0 + wet.min(0.6))
            * ramp(26.0, 6.0, land - level);
        let height = blend(blend(land, level - 7.0, lake), level - 17.0 + 6.0 * rolling, sea);
        Sample { height, climate, sea, openness: warp.x - 0.25, patch: 0.7 * warp.y + 0.5 * detail }
    }
}

impl Land {
    /// The land at a point of the lattice, levelled for the site nearby.
    pub(super) fn sample(&self, at: IVec2, site: Option<&Site>) -> Sample {
        let mut sample = self.relief.sample(&self.settings, at);
        if let Some(site) = site {
            let levelled = site.levelling(at);
            sample.height = blend(sample.height, f64::from(site.top) + 0.5, levelled);
            sample.openness -= 4.0 * levelled;
        }
        sample
    }

    pub(super) fn ground(&self, at: IVec2) -> Ground {
        self.ground_beside(at, self.site_around(at).as_deref())
    }

    pub(super) fn ground_beside(&self, at: IVec2, site: Option<&Site>) -> Ground {
        let corner = at & !(STEP - 1);
        let samples = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)]
            .map(|step| self.sample(corner + step * STEP, site));
        self.ground_between(samples.each_ref(), at - corner)
    }

    /// The ground at `offset` from the first of four samples, which have x fastest.
    #[inline]
    pub(super) fn ground_between(&self, samples: [&Sample; 4], offset: IVec2) -> Ground {
        let along = offset.as_dvec2() / f64::from(STEP);
        let value = |of: fn(&Sample) -> f64| {
            let [a, b, c, d] = samples.map(of);
            blend(blend(a, b, along.x), blend(c, d, along.x), along.y)
        };
        let [a, b, c, d] = samples.map(|sample| sample.height);
        let slope = dvec2(blend(b - a, d - c, along.y), blend(c - a, d - b, along.x)).length()
            / f64::from(STEP);
        let (height, patch) = (value(|sample| sample.height), value(|sample| sample.patch));
        let above_water = height - f64::from(self.settings.sea_level);
        let top = height.floor() as i32;
        let is_open = value(|sample| sample.openness) > 0.0 && above_water > 5.0;
        Ground {
            top,
            biome: nearest_biome(
                &self.settings.biomes,
                dvec2(value(|sample| sample.climate.x), value(|sample| sample.climate.y)),
            ),
            slope,
            patch,
            is_sea: value(|sample| sample.sea) > 0.2,
            is_beach: above_water < 1.5 + 0.8 * patch,
            cave_ceiling: if is_open { top } else { top - 5 },
        }
    }
}
