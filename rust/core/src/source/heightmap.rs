//! Terrain from a repeating grid of heights.

use std::ops::Range;
use std::sync::Arc;

use super::{Generator, Skyline, Source, SourceRecord, Tile};
use crate::base::coords::{ColumnPos, EDGE};
use crate::base::error::{Error, Result};
use crate::base::hash::StableHash;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::AIR_NAME;

/// Columns of one block that stand on y = 0. The grid repeats without end.
#[derive(Clone, Debug)]
pub struct Heightmap {
    width: usize,
    heights: Vec<u16>,
    block: String,
}

impl Heightmap {
    /// `heights` holds rows of `width` columns along x, one row for each z.
    pub fn new(width: usize, heights: Vec<u16>, block: impl Into<String>) -> Result<Self> {
        if heights.is_empty() || !heights.len().is_multiple_of(width) {
            let expected = format_args!("a whole number of rows of {width}");
            return Err(Error::invalid("the number of heights", heights.len(), expected));
        }
        Ok(Self { width, heights, block: block.into() })
    }

    /// Level ground, `height` blocks thick.
    pub fn flat(height: u16, block: impl Into<String>) -> Self {
        Self { width: 1, heights: vec![height], block: block.into() }
    }
}

impl Source for Heightmap {
    fn block_names(&self) -> Vec<String> {
        vec![AIR_NAME.to_owned(), self.block.clone()]
    }

    fn check(&self) -> Result<()> {
        Error::check_name("the block's name", &self.block)
    }

    fn record(&self) -> SourceRecord {
        let hash = StableHash::new()
            .with((self.width as u64).to_le_bytes())
            .with(self.heights.iter().flat_map(|height| height.to_le_bytes()))
            .with(self.block.bytes());
        SourceRecord::Fingerprint(hash.0)
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Heightmap {
    fn skyline(&self, tile: Tile) -> Skyline {
        let size = glam::ivec2(self.width as i32, (self.heights.len() / self.width) as i32);
        let middles =
            tile.patches().map(|corner| (corner + tile.step() / 2).rem_euclid(size).as_usizevec2());
        let tops = middles.map(|at| self.heights[at.y * self.width + at.x]);
        Skyline {
            patches: tops.map(|top| (top.into(), Block::new(top.min(1), 0))).collect(),
            boxes: Vec::new(),
        }
    }

    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let wrapped = |chunk: i32, size: usize| -> [usize; 16] {
            std::array::from_fn(|i| {
                (i64::from(chunk) * i64::from(EDGE) + i as i64).rem_euclid(size as i64) as usize
            })
        };
        let xs = wrapped(column.0.x, self.width);
        let zs = wrapped(column.0.y, self.heights.len() / self.width);
        let tops: [i32; 256] =
            std::array::from_fn(|i| self.heights[zs[i / 16] * self.width + xs[i % 16]].into());
        let block = Block::new(1, 0);
        let (lowest, highest) =
            tops.iter().fold((i32::MAX, 0), |(low, high), &top| (low.min(top), high.max(top)));
        let chunks = layers.map(|layer| match layer * EDGE {
            bottom if bottom < 0 || bottom >= highest => Chunk::AIR,
            bottom if bottom + EDGE <= lowest => Chunk::filled(block),
            bottom => {
                let row = |row: usize| {
                    (0..16).fold(0, |bits, x| {
                        bits | u16::from(bottom + ((row / 16) as i32) < tops[row % 16 * 16 + x])
                            << x
                    })
                };
                let mut chunk = Chunk::AIR;
                chunk.fill(&CellMask(std::array::from_fn(row)), block);
                chunk
            }
        });
        chunks.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::coords::Cell;

    #[test]
    fn columns_stand_on_zero_and_repeat_into_negative_cells() {
        let map = Heightmap::new(3, vec![1, 2, 3, 4, 5, 40], "stone").unwrap();
        let solid = |x, y, z| {
            let cell = Cell::new(x, y, z);
            let layer = cell.chunk().0.y;
            map.generate(cell.chunk().column(), layer..layer + 1)[0].get(cell.index()) != Block::AIR
        };
        let cells: Vec<_> = (-20..60).filter(|&y| solid(-1, y, -1)).collect();
        assert_eq!(cells, (0..40).collect::<Vec<_>>());
        assert!(solid(19, 1, 32) && !solid(19, 2, 32));
    }

    #[test]
    fn a_ragged_grid_is_refused() {
        assert!(Heightmap::new(2, vec![1, 2, 3], "stone").is_err());
        assert!(Heightmap::new(0, vec![1], "stone").is_err());
        assert!(Heightmap::new(0, vec![], "stone").is_err());
    }
}
