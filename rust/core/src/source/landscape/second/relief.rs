//! The shape of landscape 2: climate, hills and ridges, valleys down to the water, and cliffs.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::ground::Ground;
use super::waters::{Shores, Waters, grid};
use crate::base::coords::square_ring;
use crate::source::landscape::climate::nearest_biome;
use crate::source::landscape::noise::{Dice, STEP, Wave, blend, ramp};
use crate::source::landscape::{Biome, Landscape};

/// The ground at the origin, just under a camera that was left where Godot puts it.
const ORIGIN_HEIGHT: f64 = -2.5;
/// A biome's height counts where its climate is less than this much further than the nearest.
const BLEND: f64 = 0.3;
const FOOTHILLS: f64 = 30.0;
/// How far borders and coasts are pushed about, in blocks.
const WARP: f64 = 13.0;
const MAX_CLIFF: f64 = 22.0;
/// How far a cliff's face may lean out, or be worn in.
const OVERHANG: f64 = 3.5;
/// About how wide the level plates are that slopes are broken into.
const PLATE: i32 = 5;
/// This share of the plates keep the slope, so that a walker finds a way up.
const RAMPS: f64 = 0.3;

/// The land at a point of the lattice.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// How far the land is above the water, without its cliffs.
    pub rise: f64,
    /// 1, or down to 0 where the land is kept smooth and closed, as for a village.
    pub wildness: f64,
    pub shores: Shores,
    climate: DVec2,
    /// How many blocks within the edge of a plateau, which is negative outside it.
    plateau: f64,
    /// The height of that plateau's cliff.
    pub cliff: f64,
    /// Where this is above 0, caves may break the surface.
    openness: f64,
    patch: f64,
}

pub(super) struct Relief {
    /// Moves the biomes so that the origin lies in the first, with others in sight.
    offset: DVec2,
    climate: [Wave; 2],
    warp: [Wave; 2],
    hills: [Wave; 2],
    ridges: [Wave; 3],
    plateaus: [Wave; 2],
    detail: Wave,
    hummocks: Wave,
    plates: Dice,
    strata: Wave,
    waters: Waters,
}

impl Relief {
    pub fn new(settings: &Landscape, dice: Dice) -> Self {
        let wave = |number: i32, wavelength| Wave::new(dice.with(number), wavelength);
        let (size, warp) = (settings.biome_size, [wave(2, 61.0), wave(3, 67.0)]);
        let origin = DVec2::from(warp.each_ref().map(|wave| wave.at(DVec2::ZERO))) * WARP;
        // No two wavelengths have a simple ratio, so the waves never repeat together.
        let mut relief = Self {
            offset: DVec2::ZERO,
            climate: [wave(0, size * 1.71), wave(1, size * 1.49)],
            warp,
            hills: [wave(4, 149.0), wave(5, 53.0)],
            ridges: [wave(6, 311.0), wave(7, 101.0), wave(8, 41.0)],
            plateaus: [wave(9, 137.0), wave(10, 113.0)],
            detail: wave(11, 19.0),
            hummocks: wave(12, 14.3),
            plates: dice.of("plates"),
            strata: wave(13, 7.3),
            waters: Waters::new(settings, dice.of("waters"), origin),
        };
        let misfit = |offset: &DVec2| {
            let biome_at =
                |step: DVec2| nearest_biome(&settings.biomes, relief.climate_at(*offset + step));
            let around = |radius: f64| {
                square_ring(1).map(move |way| biome_at(way.as_dvec2().normalize() * radius))
            };
            if biome_at(origin) != 0 {
                return u32::MAX;
            }
            let strangers = around(size * 0.11).filter(|&biome| biome != 0).count() as u32;
            let seen = around(size * 0.55).fold(1u64, |seen, biome| seen | 1 << biome);
            64 + 2 * strangers - seen.count_ones()
        };
        relief.offset = grid(15, size * 0.61).min_by_key(misfit).unwrap_or_default();
        relief
    }

    pub fn biome_at(&self, settings: &Landscape, at: IVec2) -> usize {
        let at = at.as_dvec2();
        nearest_biome(&settings.biomes, self.climate_at(at + self.warp_at(at) * WARP))
    }

    fn warp_at(&self, at: DVec2) -> DVec2 {
        dvec2(self.warp[0].at(at), self.warp[1].at(at))
    }

    fn climate_at(&self, warped: DVec2) -> DVec2 {
        DVec2::from(self.climate.each_ref().map(|wave| wave.at(warped + self.offset))) * 1.45
    }

    /// The land before any site levels it.
    pub fn sample(&self, settings: &Landscape, at: IVec2, has_rivers: bool) -> Sample {
        let at = at.as_dvec2();
        let (warp, detail) = (self.warp_at(at), self.detail.at(at));
        let warped = at + warp * WARP;
        let (climate, shores) = (self.climate_at(warped), self.waters.shores(warped, has_rivers));
        let shore = shores.nearest();

        let rolling =
            0.42 + 0.46 * self.hills[0].at(at) + 0.2 * self.hills[1].at(at) + 0.03 * detail;
        let (height, tallest_cliff) =
            blend_biomes(settings, climate, rolling, || self.ridged(at + warp * 7.0, detail));
        let level = f64::from(settings.sea_level);
        // High land needs a wide valley. Some banks are gentle and some steep.
        let width = (12.0 + 1.15 * (height - level)).clamp(14.0, 115.0) * (1.0 + 0.3 * warp.y);
        let up = (shore / width).clamp(0.0, 1.0);
        let rise = (height - level) * blend(up * (2.0 - up), ramp(0.0, 1.0, up), 0.6);
        // The spawn is a hilltop, from which the water can be seen.
        let rise = rise * blend(0.45, 1.0, ramp(60.0, 150.0, at.length()));

        let knoll = (1.0 - (at.length() - 4.0) / 44.0).clamp(0.0, 1.0) * ramp(0.0, 20.0, shore);
        let knoll = knoll * knoll;
        let plateau = (self.plateaus[0].at(warped) - 0.14) * 95.0 + 2.5 * detail;
        let cliff = tallest_cliff * ramp(-0.3, 0.3, self.plateaus[1].at(at)) - 2.0;
        Sample {
            rise: blend(rise, (ORIGIN_HEIGHT - level).max(2.5), knoll),
            wildness: ramp(4.0, 12.0, at.length()),
            shores,
            climate: climate + detail * 0.015,
            // A plateau ends in a cliff above the water too.
            plateau: plateau.min(shore - OVERHANG - 2.0 + 2.0 * detail),
            cliff: cliff.max(0.0) * ramp(30.0, 70.0, at.length()),
            openness: warp.x - 0.25,
            patch: 0.7 * warp.y + 0.5 * detail,
        }
    }

    /// From 0 in the valleys to 1 on the highest crests. The lesser ridges branch off the greater.
    fn ridged(&self, at: DVec2, detail: f64) -> f64 {
        let [great, lesser, least] = self.ridges.each_ref().map(|wave| {
            let crest = 1.0 - wave.at(at).abs();
            crest * crest
        });
        great * (0.5 + lesser * (0.34 + 0.13 * least) + 0.012 * detail)
            + 0.06 * lesser
            + 0.02 * least
    }

    /// The ground at `at`, between four samples that have x fastest. It has not been rounded to a
    /// whole height, which [`Self::finish`] does.
    #[inline]
    pub fn between(&self, settings: &Landscape, samples: &[Sample; 4], at: IVec2) -> Draft {
        let along = (at & (STEP - 1)).as_dvec2() / f64::from(STEP);
        let value = |of: fn(&Sample) -> f64| {
            let [a, b, c, d] = samples.each_ref().map(of);
            blend(blend(a, b, along.x), blend(c, d, along.x), along.y)
        };
        let uphill = |of: fn(&Sample) -> f64| {
            let [a, b, c, d] = samples.each_ref().map(of);
            dvec2(blend(b - a, d - c, along.y), blend(c - a, d - b, along.x)) / f64::from(STEP)
        };
        let shores = Shores {
            sea: value(|sample| sample.shores.sea),
            lake: value(|sample| sample.shores.lake),
            river: value(|sample| sample.shores.river),
        };
        let (shore, patch) = (shores.nearest(), value(|sample| sample.patch));
        let (incline, wildness) = (uphill(|sample| sample.rise), value(|sample| sample.wildness));
        let (plateau, cliff) = (value(|sample| sample.plateau), value(|sample| sample.cliff));

        let slope = incline.length();
        let hummock = self.hummocks.at(at.as_dvec2()) * (0.8 + 3.5 * slope).min(2.0);
        let bump = (hummock + self.onto_plate(at, incline, slope)) * wildness;
        let scree = 0.25 * cliff * ramp(-9.0, 0.0, plateau);
        let rise = if shore < 0.0 {
            -(shores.depth(patch) + 0.4 * bump).max(0.1)
        } else {
            let rise = value(|sample| sample.rise);
            let bumped = rise + (bump + scree) * ramp(0.0, 5.0, shore);
            // Low land has pools, which keep off the banks.
            if bumped < 0.0 { bumped * ramp(3.0, 8.0, shore) } else { bumped }
        };
        let climate = dvec2(value(|sample| sample.climate.x), value(|sample| sample.climate.y));
        Draft {
            height: f64::from(settings.sea_level) + rise,
            cliff: cliff - scree,
            plateau,
            // Where a plateau dwindles to a point, a leaning face would leave its top in the air.
            lean: ramp(0.25, 0.7, uphill(|sample| sample.plateau).length()),
            ground: Ground {
                biome: nearest_biome(&settings.biomes, climate),
                waterside: shores.waterside(patch),
                shore,
                cliff: if cliff > 1.5 { plateau.abs() } else { f64::MAX },
                slope,
                patch,
                is_open: value(|sample| sample.openness) > 1.0 - wildness && rise > 5.0,
                ..Ground::default()
            },
        }
    }

    /// How far the ground moves to lie level with the middle of its plate. Even steps would run
    /// across a slope like the lines on a map.
    #[inline]
    fn onto_plate(&self, at: IVec2, incline: DVec2, slope: f64) -> f64 {
        let first = (at - PLATE / 2).div_euclid(IVec2::splat(PLATE));
        let plates = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|step| {
            let dice = self.plates.at(first + step);
            let within = (ivec2(dice.0 as i32, dice.0 as i32 >> 8) & 255) * PLATE;
            (((first + step) * PLATE - at) * 256 + within - 128, dice)
        });
        let nearest = plates.into_iter().min_by_key(|(way, _)| way.length_squared());
        let (way, mut dice) = nearest.unwrap_or(plates[0]);
        if dice.fraction() < RAMPS {
            return 0.0;
        }
        let lift = (2.0 * dice.fraction() - 1.0) * (0.2 + 3.5 * slope).min(1.0);
        let limit = blend(1.1, 2.0, ramp(0.3, 0.9, slope));
        (0.9 * incline.dot(way.as_dvec2() / 256.0) + lift).clamp(-limit, limit)
    }

    /// Raises the plateau, whose face leans out at the top and is worn in bands.
    #[inline]
    pub fn finish(&self, draft: Draft, at: IVec2) -> Ground {
        let Draft { height, cliff, plateau, lean, mut ground } = draft;
        let (foot, top) = (height.floor() as i32, (height + cliff).floor() as i32);
        ground.foot = if plateau > OVERHANG { top } else { foot };
        if plateau.abs() <= OVERHANG {
            for y in foot..top {
                let up = (f64::from(y) - height) / cliff;
                let band = self.strata.at(dvec2(f64::from(y), f64::from(at.x + at.y) * 0.23));
                let out = (4.6 * (up - 0.45) * ramp(3.0, 9.0, cliff) + 2.2 * band) * lean;
                if plateau + out.clamp(-OVERHANG, OVERHANG) > 0.0 {
                    ground.stack(y);
                }
            }
        }
        ground
    }
}

/// Ground whose height a site may still change.
pub(super) struct Draft {
    pub height: f64,
    pub cliff: f64,
    plateau: f64,
    lean: f64,
    pub ground: Ground,
}

/// The land's height, and how tall its cliffs may be.
fn blend_biomes(
    settings: &Landscape,
    climate: DVec2,
    rolling: f64,
    ridged: impl Fn() -> f64,
) -> (f64, f64) {
    let gap = |biome: &Biome| climate.distance(dvec2(biome.temperature, biome.moisture));
    let gaps = settings.biomes.iter().map(gap);
    let [least, second] = gaps
        .fold([f64::MAX; 2], |[least, second], gap| [least.min(gap), second.min(least.max(gap))]);
    let (mut height, mut cliff, mut weights, mut ridges) = (0.0, 0.0, 0.0, None);
    for biome in settings.biomes.iter().filter(|biome| gap(biome) < least + BLEND) {
        let weight = ramp(BLEND, 0.0, gap(biome) - least);
        // Mountains begin as foothills, and reach their height only well within their borders.
        let inwardness = if gap(biome) == least { ramp(0.0, 0.42, second - least) } else { 0.0 };
        let hills = blend(biome.hill_height.min(FOOTHILLS), biome.hill_height, inwardness);
        let ridges = if biome.ruggedness > 0.0 { *ridges.get_or_insert_with(&ridged) } else { 0.0 };
        height += weight * (biome.base_height + hills * blend(rolling, ridges, biome.ruggedness));
        cliff += weight * (biome.hill_height * (0.42 + 0.6 * biome.ruggedness)).min(MAX_CLIFF);
        weights += weight;
    }
    (height / weights, cliff / weights)
}
