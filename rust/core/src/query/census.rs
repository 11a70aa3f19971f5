//! Counting and finding the blocks of an area, a chunk at a time.

use std::collections::BTreeMap;

use glam::{I64Vec3, IVec3};

use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_FOUND_CELLS};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::terrain::Terrain;

/// How many blocks of each id there are, apart from air.
pub(crate) fn count(terrain: &mut Terrain, area: Area) -> Result<BTreeMap<u16, u64>> {
    let (area, mut counts) = (terrain.clip_for_reading(area)?, BTreeMap::new());
    for column in area.columns() {
        for (at, mut chunk) in terrain.column_chunks(column, area.layers()) {
            if !area.encloses(at.area()) && chunk.uniform() != Some(Block::AIR) {
                chunk.fill(&CellMask::of_area(at, area).inverted(), Block::AIR);
            }
            for (block, cells) in chunk.counts().filter(|(block, _)| block.id() != 0) {
                *counts.entry(terrain.registry.type_id(block)).or_default() += cells as u64;
            }
        }
    }
    Ok(counts)
}

/// The cells with one of `ids` that are nearest to the area's middle, the nearest first.
pub(crate) fn find(
    terrain: &mut Terrain,
    area: Area,
    ids: &[i64],
    max_count: i64,
) -> Result<Vec<Cell>> {
    let max_count = Error::check_range("max_count", max_count, 0..=MAX_FOUND_CELLS)? as usize;
    let mut is_wanted = [false; MAX_BLOCK_TYPES + 1];
    for &id in ids {
        terrain.registry.get_type(id)?;
        is_wanted[id as usize] = true;
    }
    let mut nearest = Nearest { area, max_count, found: Vec::new(), cutoff: i64::MAX };
    let area = terrain.clip_for_reading(area)?;
    let in_column = |at: ColumnPos| {
        let Area { min, max } = at.chunk(0).area();
        Area::new(min.with_y(area.min.y), max.with_y(area.max.y))
    };
    let mut columns: Vec<_> = area.columns().map(|at| (nearest.gap(in_column(at)), at)).collect();
    columns.sort_unstable_by_key(|&(gap, _)| gap);
    for (gap, column) in columns {
        if gap > nearest.cutoff || max_count == 0 {
            break;
        }
        let mut chunks = terrain.column_chunks(column, area.layers());
        chunks.sort_unstable_by_key(|(at, _)| nearest.gap(at.area()));
        for (at, chunk) in chunks {
            nearest.add(at, &chunk, area, |block| {
                is_wanted[usize::from(terrain.registry.type_id(block))]
            });
        }
    }
    nearest.keep_the_nearest();
    nearest.found.sort_unstable();
    Ok(nearest.found.into_iter().map(|(_, cell)| Cell(cell.into())).collect())
}

/// Keeps the cells nearest to the middle of an area. Distances are squared, and in half cells.
struct Nearest {
    area: Area,
    max_count: usize,
    /// Each with its distance. Ties go by position, so the order of the search does not show.
    found: Vec<(i64, [i32; 3])>,
    /// Enough cells are known that are no further than this.
    cutoff: i64,
}

impl Nearest {
    /// The distance of the nearest cell of `part`.
    fn gap(&self, part: Area) -> i64 {
        let middle = self.area.min.as_i64vec3() + self.area.max.as_i64vec3();
        let centre = |cell: IVec3| cell.as_i64vec3() * 2 + 1;
        let away = middle.clamp(centre(part.min), centre(part.max - 1)) - middle;
        // The middle of a vast area may be too far away to square.
        away.abs().min(I64Vec3::splat(1 << 30)).length_squared()
    }

    fn add(
        &mut self,
        at: ChunkPos,
        chunk: &Chunk,
        within: Area,
        is_wanted: impl Fn(Block) -> bool,
    ) {
        if self.gap(at.area()) > self.cutoff || !chunk.palette().any(&is_wanted) {
            return;
        }
        let wanted = CellMask(chunk.sieve(is_wanted).rows(0, 1));
        for index in wanted.intersection(&CellMask::of_area(at, within)).indices() {
            let (cell, gap) = (at.cell(index), self.gap(Area::of_cell(at.cell(index))));
            self.found.extend((gap <= self.cutoff).then_some((gap, cell.0.to_array())));
        }
        if self.found.len() >= 2 * self.max_count {
            self.keep_the_nearest();
        }
    }

    fn keep_the_nearest(&mut self) {
        if self.found.len() > self.max_count {
            self.cutoff = self.found.select_nth_unstable(self.max_count).1.0;
            self.found.truncate(self.max_count);
        }
    }
}
