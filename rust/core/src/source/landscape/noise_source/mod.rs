//! Terrain in the shape of a game's own noise, dressed as landscape 2 is.

mod curve;
mod fast_noise;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use curve::CurvePoint;
pub(super) use fast_noise::Sampler;
pub use fast_noise::{Fractal, Noise, Warp};

use super::check::HEIGHTS;
use super::{Habitat, Landscape, Placement, record, second};
use crate::base::error::{Error, Result};
use crate::source::{Generator, Source, SourceRecord};

/// Every cell between the heights may need a look, whichever chunk is asked for.
const MAX_DENSITY_SPAN: i32 = 512;

/// What the noise gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoiseMode {
    /// The height of the ground at each x and z.
    Heights,
    /// Whether each cell is rock.
    Density,
}

/// Where the rock is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NoiseShape {
    /// The world's seed is added to its own.
    pub noise: Noise,
    /// From left to right. With no points, it is a straight line.
    pub curve: Vec<CurvePoint>,
    /// How the two are read.
    pub mode: NoiseMode,
    /// The lowest height that they decide.
    pub min_height: i32,
    /// The greatest.
    pub max_height: i32,
    /// How many cells apart a density is sampled.
    pub sample_spacing: i32,
}

/// A shape, and what it is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseSource {
    /// Where the rock is.
    pub shape: NoiseShape,
    /// It has algorithm 2 and one biome, whose climate and relief go unused. A water block of air is none.
    pub dressing: Landscape,
}

impl NoiseShape {
    /// The curve's value at `along`, which goes from 0 to 1 over its domain.
    pub(super) fn curve_at(&self, along: f64) -> f64 {
        curve::sample(&self.curve, along).unwrap_or(match self.mode {
            NoiseMode::Heights => along,
            NoiseMode::Density => 1.0 - along,
        })
    }

    fn check(&self) -> Result<()> {
        Error::check_range("min_height", self.min_height, HEIGHTS)?;
        Error::check_range("max_height", self.max_height, HEIGHTS)?;
        if self.min_height > self.max_height {
            let expected = format_args!("at most max_height, which is {}", self.max_height);
            return Err(Error::invalid("min_height", self.min_height, expected));
        }
        if self.mode == NoiseMode::Density && self.max_height - self.min_height > MAX_DENSITY_SPAN {
            let expected =
                format_args!("at most {MAX_DENSITY_SPAN} above min_height for a density");
            return Err(Error::invalid("max_height", self.max_height, expected));
        }
        if ![1, 2, 4, 8].contains(&self.sample_spacing) {
            return Err(Error::invalid("sample_spacing", self.sample_spacing, "1, 2, 4 or 8"));
        }
        self.noise.check().map_err(|error| error.within("its noise"))?;
        curve::check(&self.curve).map_err(|error| error.within("its curve"))
    }
}

impl Source for NoiseSource {
    fn block_names(&self) -> Vec<String> {
        self.dressing.block_names()
    }

    fn record(&self) -> SourceRecord {
        record::of_noise(self)
    }

    fn check(&self) -> Result<()> {
        self.shape.check()?;
        Error::check_range("algorithm", self.dressing.algorithm, 2..=2)?;
        self.dressing.check()?;
        // These need ground with one height.
        let unsupported = self.dressing.structures().find(|structure| {
            structure.placement == Placement::Site
                || matches!(structure.habitat, Habitat::Underground(..))
        });
        match unsupported.filter(|_| self.shape.mode == NoiseMode::Density) {
            Some(structure) => {
                let expected = "scattered or on a sea bed, since the mode is density";
                let value =
                    if structure.placement == Placement::Site { "site" } else { "underground" };
                Err(Error::invalid("placement", value, expected)
                    .within(format_args!("structure {:?}", structure.name)))
            }
            None => Ok(()),
        }
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        Arc::new(second::Land::new(&self.dressing, Some(&self.shape), seed))
    }
}
