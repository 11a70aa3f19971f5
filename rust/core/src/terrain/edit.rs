//! A change to the world, as a plain value.

use std::sync::Arc;

use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::error::{Error, Result};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::volume::Volume;

/// Every change goes through [`World::apply`](crate::World::apply) as one of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Replaces one block. A change of its type clears its data.
    Set(Cell, Block),
    /// Replaces the blocks of a shape, as far as it lies within the bounds.
    Fill(Shape, Block),
    /// Writes a volume's blocks and their data, as far as they lie within the bounds.
    Paste {
        /// What to write.
        volume: Arc<Volume>,
        /// Where the lowest corner goes, after the turn.
        origin: Cell,
        /// Anticlockwise, seen from above.
        quarter_turns: u8,
        /// Whether the volume's air leaves the world's blocks as they are.
        skip_air: bool,
    },
    /// Attaches data to a block, or erases it.
    BlockData(Cell, Option<Bytes>),
    /// Attaches data to a chunk, or erases it.
    ChunkData(ChunkPos, Option<Bytes>),
    /// Takes the player's edits and block data out of an area, and the chunk data of each chunk that
    /// lies wholly in it. The authored edits and the source show again.
    Revert(Area),
    /// Replaces the player's layer in a chunk with what
    /// [`World::chunk_edits`](crate::World::chunk_edits) gave, in this world or another.
    ChunkEdits(ChunkPos, Bytes),
}

/// A set of cells to fill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// Every cell of the area.
    Box(Area),
    /// The cells whose centres are no further than the radius from this cell's.
    Sphere(Cell, f64),
}

impl Shape {
    /// The area around the shape, or why the shape cannot be filled.
    pub(crate) fn extent(self) -> Result<Area> {
        let area = match self {
            Self::Box(area) => area,
            Self::Sphere(center, radius) if radius >= 0.0 => {
                Area::of_cell(center).grown(radius as i32)
            }
            Self::Sphere(_, radius) => return Err(Error::invalid("radius", radius, "0 or more")),
        };
        Error::check_fill(area)
    }

    /// The shape's cells in `chunk` and in `within`, which is part of the shape's extent.
    pub(crate) fn mask(self, chunk: ChunkPos, within: Area) -> CellMask {
        match self {
            Self::Box(_) => CellMask::of_area(chunk, within),
            Self::Sphere(Cell(center), radius) => {
                let squared = (radius * radius) as i32;
                let Area { min, max } = chunk.area();
                let furthest = (min - center).abs().max((max - IVec3::ONE - center).abs());
                if furthest.length_squared() <= squared {
                    return CellMask::of_area(chunk, within);
                }
                CellMask::of_spans(chunk, within, |y, z| {
                    let left = squared - (y - center.y).pow(2) - (z - center.z).pow(2);
                    left.checked_isqrt()
                        .map_or((0, 0), |half| (center.x - half, center.x + half + 1))
                })
            }
        }
    }
}
