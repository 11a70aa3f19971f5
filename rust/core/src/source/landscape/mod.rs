//! The sources that are dressed in biomes: the landscapes, and terrain from a game's own noise.
//!
//! Everything here is a function of the seed and a position, so chunks can be made in any order.
//! A seed must give the same bits everywhere: floats are only added, multiplied, divided and
//! compared, and their square roots taken, all of which IEEE 754 fixes exactly.
//!
//! Once an algorithm is released, its output never changes. That binds the files that both share.

mod caves;
mod check;
mod climate;
mod defaults;
mod far;
mod first;
mod layout;
mod memo;
mod noise;
mod noise_source;
mod ores;
mod palette;
mod record;
mod scatter;
mod search;
mod second;
mod settings;
mod silhouette;
mod stamp;

use std::sync::Arc;

pub use noise_source::{CurvePoint, Fractal, Noise, NoiseMode, NoiseShape, NoiseSource, Warp};
pub(crate) use record::{kind_of, recorded_source};
pub use settings::{Biome, Habitat, Landscape, Lava, Niches, Ore, Placement, Structure, Template};

use super::{Generator, Source, SourceRecord};
use crate::blocks::registry::AIR_NAME;

impl Source for Landscape {
    fn block_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .named_blocks()
            .into_iter()
            .map(|named| named.1)
            .filter(|&name| name != AIR_NAME)
            .collect();
        names.sort_unstable();
        names.dedup();
        [AIR_NAME].into_iter().chain(names).map(String::from).collect()
    }

    fn record(&self) -> SourceRecord {
        record::of_landscape(self)
    }

    fn check(&self) -> crate::base::error::Result<()> {
        Landscape::check(self)
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        match self.algorithm {
            1 => Arc::new(first::Land::new(&self, seed)),
            _ => Arc::new(second::Land::new(&self, None, seed)),
        }
    }
}
