//! Which biome a climate belongs to.

use glam::{DVec2, dvec2};

use super::Biome;

/// `climate` is a temperature and a moisture.
#[inline]
pub(super) fn nearest_biome(biomes: &[Biome], climate: DVec2) -> usize {
    let gaps = biomes
        .iter()
        .map(|biome| climate.distance_squared(dvec2(biome.temperature, biome.moisture)));
    gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |nearest| nearest.0)
}
