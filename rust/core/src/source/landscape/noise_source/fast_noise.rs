//! The settings of Godot's `FastNoiseLite`, with its numbering of the kinds, and their values.

use fastnoise_lite::{
    CellularDistanceFunction as Distance, CellularReturnType as Return, DomainWarpType,
    FastNoiseLite, FractalType, NoiseType,
};
use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::hash::mix;

const NOISE_TYPES: [NoiseType; 6] = [
    NoiseType::OpenSimplex2,
    NoiseType::OpenSimplex2S,
    NoiseType::Cellular,
    NoiseType::Perlin,
    NoiseType::ValueCubic,
    NoiseType::Value,
];
const FRACTALS: [FractalType; 4] =
    [FractalType::None, FractalType::FBm, FractalType::Ridged, FractalType::PingPong];
const DISTANCES: [Distance; 4] =
    [Distance::Euclidean, Distance::EuclideanSq, Distance::Manhattan, Distance::Hybrid];
const RETURNS: [Return; 7] = [
    Return::CellValue,
    Return::Distance,
    Return::Distance2,
    Return::Distance2Add,
    Return::Distance2Sub,
    Return::Distance2Mul,
    Return::Distance2Div,
];
const WARP_TYPES: [DomainWarpType; 3] =
    [DomainWarpType::OpenSimplex2, DomainWarpType::OpenSimplex2Reduced, DomainWarpType::BasicGrid];
const WARP_FRACTALS: [FractalType; 3] =
    [FractalType::None, FractalType::DomainWarpProgressive, FractalType::DomainWarpIndependent];
/// As in Godot's inspector.
const MAX_OCTAVES: i32 = 10;

/// Each field is the property of that name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Noise {
    pub seed: i32,
    pub noise_type: i32,
    pub frequency: f32,
    pub offset: Vec3,
    pub fractal: Fractal,
    pub fractal_weighted_strength: f32,
    pub fractal_ping_pong_strength: f32,
    pub cellular_distance_function: i32,
    pub cellular_return_type: i32,
    pub cellular_jitter: f32,
    pub domain_warp: Option<Warp>,
}

/// The properties that begin with `fractal_`, or with `domain_warp_fractal_`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Fractal {
    pub kind: i32,
    pub octaves: i32,
    pub lacunarity: f32,
    pub gain: f32,
}

/// The properties that begin with `domain_warp_`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Warp {
    pub kind: i32,
    pub amplitude: f32,
    pub frequency: f32,
    pub fractal: Fractal,
}

impl Noise {
    pub(super) fn check(&self) -> Result<()> {
        let Self { fractal, .. } = self;
        let choice = |what, value, count: usize| (what, value, 0..=count as i32 - 1);
        let mut whole = vec![
            choice("noise_type", self.noise_type, NOISE_TYPES.len()),
            choice("fractal_type", fractal.kind, FRACTALS.len()),
            ("fractal_octaves", fractal.octaves, 1..=MAX_OCTAVES),
            choice("cellular_distance_function", self.cellular_distance_function, DISTANCES.len()),
            choice("cellular_return_type", self.cellular_return_type, RETURNS.len()),
        ];
        let mut real = vec![
            ("frequency", self.frequency),
            ("fractal_lacunarity", fractal.lacunarity),
            ("fractal_gain", fractal.gain),
            ("fractal_weighted_strength", self.fractal_weighted_strength),
            ("fractal_ping_pong_strength", self.fractal_ping_pong_strength),
            ("cellular_jitter", self.cellular_jitter),
        ];
        real.extend(self.offset.to_array().map(|part| ("offset", part)));
        if let Some(Warp { kind, amplitude, frequency, fractal }) = self.domain_warp {
            whole.extend([
                choice("domain_warp_type", kind, WARP_TYPES.len()),
                choice("domain_warp_fractal_type", fractal.kind, WARP_FRACTALS.len()),
                ("domain_warp_fractal_octaves", fractal.octaves, 1..=MAX_OCTAVES),
            ]);
            real.extend([
                ("domain_warp_amplitude", amplitude),
                ("domain_warp_frequency", frequency),
                ("domain_warp_fractal_lacunarity", fractal.lacunarity),
                ("domain_warp_fractal_gain", fractal.gain),
            ]);
        }
        for (what, value, range) in whole {
            Error::check_range(what, value, range)?;
        }
        match real.into_iter().find(|(_, value)| !value.is_finite()) {
            Some((what, value)) => Err(Error::invalid(what, value, "finite")),
            None => Ok(()),
        }
    }
}

/// A noise with a world's seed.
pub(in crate::source::landscape) struct Sampler {
    noise: FastNoiseLite,
    warp: Option<FastNoiseLite>,
    offset: Vec3,
}

impl Sampler {
    pub fn new(settings: &Noise, world_seed: i64) -> Self {
        // The noise takes 32 bits. A seed that fits in them is simply added.
        let added = i32::try_from(world_seed).unwrap_or_else(|_| mix(world_seed as u64) as i32);
        let begin = |frequency, fractal: Fractal, kinds: &[FractalType]| {
            let mut noise = FastNoiseLite::with_seed(settings.seed.wrapping_add(added));
            noise.set_frequency(Some(frequency));
            noise.set_fractal_type(kinds.get(fractal.kind as usize).copied());
            noise.set_fractal_octaves(Some(fractal.octaves));
            noise.set_fractal_lacunarity(Some(fractal.lacunarity));
            noise.set_fractal_gain(Some(fractal.gain));
            noise
        };
        let mut noise = begin(settings.frequency, settings.fractal, &FRACTALS);
        noise.set_noise_type(NOISE_TYPES.get(settings.noise_type as usize).copied());
        noise.set_fractal_weighted_strength(Some(settings.fractal_weighted_strength));
        noise.set_fractal_ping_pong_strength(Some(settings.fractal_ping_pong_strength));
        noise.set_cellular_distance_function(
            DISTANCES.get(settings.cellular_distance_function as usize).copied(),
        );
        noise
            .set_cellular_return_type(RETURNS.get(settings.cellular_return_type as usize).copied());
        noise.set_cellular_jitter(Some(settings.cellular_jitter));
        let warp = settings.domain_warp.map(|own| {
            let mut warp = begin(own.frequency, own.fractal, &WARP_FRACTALS);
            warp.set_domain_warp_type(WARP_TYPES.get(own.kind as usize).copied());
            warp.set_domain_warp_amp(Some(own.amplitude));
            warp
        });
        Self { noise, warp, offset: settings.offset }
    }

    /// As `get_noise_2d(x, z)`, within -1 and 1.
    #[inline]
    pub fn flat(&self, at: IVec2) -> f32 {
        let at = at.as_vec2() + self.offset.xy();
        let (x, y) = self.warp.as_ref().map_or(at.into(), |warp| warp.domain_warp_2d(at.x, at.y));
        tamed(self.noise.get_noise_2d(x, y))
    }

    /// As `get_noise_3d`, within -1 and 1.
    #[inline]
    pub fn deep(&self, at: IVec3) -> f32 {
        let at = at.as_vec3() + self.offset;
        let (x, y, z) =
            self.warp.as_ref().map_or(at.into(), |warp| warp.domain_warp_3d(at.x, at.y, at.z));
        tamed(self.noise.get_noise_3d(x, y, z))
    }
}

/// Some cellular kinds pass 1, and extreme settings give no number at all.
fn tamed(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}
