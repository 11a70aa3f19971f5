//! Reading whole columns, for questions about many cells.

use std::ops::Range;

use glam::IVec2;

use super::Terrain;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_READ_CHUNKS;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

impl Terrain {
    /// The part of `area` within the bounds, unless that is too large to read in one call.
    pub fn clip_for_reading(&self, area: Area) -> Result<Area> {
        let area = area.intersection(self.bounds);
        let chunks = area.in_chunks().volume();
        Error::check_range(
            "the number of chunks that the area touches",
            chunks,
            0..=MAX_READ_CHUNKS,
        )?;
        Ok(area)
    }

    /// Snapshots of some of a column's chunks within the bounds, from the lowest up. A source makes them
    /// much faster together than one by one. Any that the supply lacks are air.
    pub fn column_chunks(&mut self, at: ColumnPos, layers: Range<i32>) -> Vec<(ChunkPos, Chunk)> {
        let places = layers.clone().map(|layer| at.chunk(layer));
        if self.is_supplied() || places.clone().all(|chunk| self.store.get(chunk).is_some()) {
            return places.map(|chunk| (chunk, self.chunk(chunk))).collect();
        }
        let generated = places.zip(self.source.generate(at, layers));
        let with_edits = generated.map(|(chunk, blocks)| {
            (chunk, self.chunk_in_memory(chunk).unwrap_or_else(|| self.cache(chunk, blocks)))
        });
        with_edits.collect()
    }

    /// The y and the block of the highest cell at an x and z that has been set, in either layer.
    pub fn highest_edit(&mut self, at: IVec2) -> Option<(i32, Block)> {
        let (column, bounds) = (ColumnPos(at >> 4), self.bounds);
        let player = self.edits.shared_region(column.region()).ok();
        let layers = [
            (self.authored.region(column.region()), &self.authored.names),
            (player.as_deref(), &self.edits.names),
        ];
        let highest_of_each = layers.into_iter().filter_map(|(region, names)| {
            let region = region.filter(|region| !region.is_empty())?;
            bounds.layers().rev().find_map(|layer| {
                let edits = region.blocks(column.chunk(layer))?;
                let heights =
                    (layer * EDGE).max(bounds.min.y)..((layer + 1) * EDGE).min(bounds.max.y);
                heights.rev().find_map(|y| {
                    let block = edits.get(Cell::new(at.x, y, at.y).index())?;
                    Some((y, block.translated(names.runtime_ids())))
                })
            })
        });
        // Of two at one height this gives the last, which is the player's.
        highest_of_each.max_by_key(|&(y, _)| y)
    }
}
