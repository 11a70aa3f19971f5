//! Seeded hills.
//!
//! A seed must give the same bits everywhere, so this uses only addition, multiplication and
//! division of floats, which IEEE 754 fixes exactly.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, IVec2, ivec2};
use noise::{NoiseFn, Perlin};
use serde::{Deserialize, Serialize};

use super::{Generator, Source, SourceRecord, layered_chunks};
use crate::coords::EDGE;
use crate::hash::mix;
use crate::registry::AIR_NAME;
use crate::save::codec;
use crate::{Block, Chunk, ColumnPos, Error, Result};

const VERSION: u32 = 1;
/// Noise is sampled this many blocks apart and interpolated.
const STEP: i32 = 4;
/// Each octave's wavelength, in hill widths, and its weight. The ratios are uneven so that the
/// octaves, each of which repeats after 256 wavelengths, never repeat together.
const OCTAVES: [(f64, f64); 4] = [(2.71, 0.75), (1.0, 0.55), (0.413, 0.2), (0.171, 0.06)];
/// The ground at the origin, just under a camera that was left where Godot puts it.
const ORIGIN_TOP: f64 = -3.0;
const CLEARING_RADIUS: f64 = 40.0;
const SOIL_DEPTH: i32 = 4;
const BLOCK_NAMES: [&str; 5] = [AIR_NAME, "stone", "dirt", "grass", "sand"];
const STONE: Block = Block::new(1, 0);
const DIRT: Block = Block::new(2, 0);
const GRASS: Block = Block::new(3, 0);
const SAND: Block = Block::new(4, 0);

/// Grassy hills with sandy hollows and bare, steep rock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    hill_height: f64,
    hill_width: f64,
}

impl Default for Landscape {
    fn default() -> Self {
        Self { hill_height: 28.0, hill_width: 96.0 }
    }
}

impl Landscape {
    /// Hills that rise about `hill_height` blocks (0 to 1,024) and lie about `hill_width` blocks
    /// (8 to 4,096) apart.
    pub fn new(hill_height: f64, hill_width: f64) -> Result<Self> {
        Ok(Self {
            hill_height: Error::check_range("hill_height", hill_height, 0.0..=1024.0)?,
            hill_width: Error::check_range("hill_width", hill_width, 8.0..=4096.0)?,
        })
    }

    /// How far the hills rise, in blocks.
    pub fn hill_height(&self) -> f64 {
        self.hill_height
    }

    /// How far apart the hills lie, in blocks.
    pub fn hill_width(&self) -> f64 {
        self.hill_width
    }

    /// The landscape that a slot recorded, unless this release does not know it.
    pub(crate) fn from_record(version: u32, settings: &[u8]) -> Option<Self> {
        let stored: Self = codec::Reader::new(settings).small().ok()?;
        Self::new(stored.hill_height, stored.hill_width).ok().filter(|_| version == VERSION)
    }
}

impl Source for Landscape {
    fn block_names(&self) -> Vec<String> {
        BLOCK_NAMES.map(String::from).into()
    }

    fn record(&self) -> SourceRecord {
        let mut settings = Vec::new();
        codec::write(&mut settings, self);
        SourceRecord::Landscape { version: VERSION, settings: settings.into() }
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        let mut state = seed as u64;
        let octaves = OCTAVES.map(|(wavelength, weight)| {
            state = mix(state);
            // Perlin takes 32 bits of the seed; the other 32 shift its lattice.
            let shift = DVec2::new((state >> 32 & 0xffff) as f64, (state >> 48) as f64) / 256.0;
            Octave {
                noise: Perlin::new(state as u32),
                shift,
                wavelength: wavelength * self.hill_width,
                height: weight * self.hill_height,
            }
        });
        Arc::new(Hills { octaves, sand_below: ORIGIN_TOP - 2.0 - 0.3 * self.hill_height })
    }
}

struct Octave {
    noise: Perlin,
    shift: DVec2,
    wavelength: f64,
    height: f64,
}

struct Hills {
    octaves: [Octave; 4],
    sand_below: f64,
}

impl Hills {
    fn height_at(&self, cell: IVec2) -> f64 {
        let at = cell.as_dvec2();
        let rise = self.octaves.iter().fold(0.0, |sum, octave| {
            sum + octave.height
                * octave.noise.get((at / octave.wavelength + octave.shift).to_array())
        });
        // Hills rise further than hollows sink, and both fade toward the origin.
        let rise = if rise > 0.0 { rise * 1.3 } else { rise * 0.6 };
        let away = at.x * at.x + at.y * at.y;
        ORIGIN_TOP + 0.5 + rise * away / (away + CLEARING_RADIUS * CLEARING_RADIUS)
    }
}

impl Generator for Hills {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let origin = column.0 * EDGE;
        let lattice: [[f64; 5]; 5] = std::array::from_fn(|z| {
            std::array::from_fn(|x| self.height_at(origin + ivec2(x as i32, z as i32) * STEP))
        });
        let mut tops = [0; 256];
        let mut covers = [[GRASS, DIRT]; 256];
        for (index, (top, cover)) in tops.iter_mut().zip(&mut covers).enumerate() {
            let (x, z, step) = (index % 16, index / 16, STEP as usize);
            let (along_x, along_z) = ((x % step) as f64 / 4.0, (z % step) as f64 / 4.0);
            let [near, far] = [0, 1].map(|row| &lattice[z / step + row][x / step..]);
            let [near_height, far_height] =
                [near, far].map(|row| row[0] + (row[1] - row[0]) * along_x);
            let height = near_height + (far_height - near_height) * along_z;
            let slope = (near[1] - near[0]).abs().max((far_height - near_height).abs()) / 4.0;
            *top = height.floor() as i32;
            if slope > 1.1 {
                *cover = [STONE, STONE];
            } else if height < self.sand_below {
                *cover = [SAND, SAND];
            }
        }
        layered_chunks(&tops, i32::MIN, layers, (SOIL_DEPTH, STONE), |column, depth| {
            covers[column][usize::from(depth > 0)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;
    use crate::hash::StableHash;

    fn hash(seed: i64) -> u64 {
        let hills = Arc::new(Landscape::default()).generator(seed);
        let columns = [ivec2(0, 0), ivec2(-7, 12), ivec2(65_000, -65_000)];
        let chunks = columns.iter().flat_map(|&at| hills.generate(ColumnPos(at), -4..6));
        let bytes =
            chunks.flat_map(|chunk| chunk.to_blocks()).flat_map(|block| block.0.to_le_bytes());
        StableHash::new().with(bytes).0
    }

    #[test]
    fn a_seed_keeps_its_terrain() {
        assert_eq!(
            [0, -1, 1 << 32, i64::MIN].map(hash),
            [810546270836811909, 8809392558332983077, 17689173226135579237, 14358058902239054869]
        );
    }

    #[test]
    fn a_chunk_is_the_same_alone_as_in_its_column() {
        let hills = Arc::new(Landscape::default()).generator(5);
        let column = ColumnPos(ivec2(9, -4));
        for (layer, chunk) in (-4..).zip(hills.generate(column, -4..6)) {
            assert_eq!(chunk.to_blocks(), hills.generate(column, layer..layer + 1)[0].to_blocks());
        }
    }

    #[test]
    fn every_seed_has_grass_just_under_the_origin() {
        for seed in 0..20 {
            let hills = Arc::new(Landscape::default()).generator(seed);
            let chunk = &hills.generate(ColumnPos(IVec2::ZERO), -1..0)[0];
            let blocks = [-3, -4].map(|y| chunk.get(Cell::new(0, y, 0).index()));
            assert_eq!(blocks, [Block::AIR, GRASS]);
        }
    }
}
