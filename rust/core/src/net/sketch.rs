//! A chunk's edits as the horizon needs them: in pillars of 4 x 4 cells, without what is too small to see.

use glam::ivec3;

use super::Fault;
use super::message::{read_runs, write_runs};
use crate::base::coords::{Area, Cell, EDGE};
use crate::blocks::block::Block;
use crate::terrain::{ChunkEdits, Layer, Terrain, UNSET};

const WIDTH: i32 = 4;
const SLICES: usize = (EDGE * (EDGE / WIDTH) * (EDGE / WIDTH)) as usize;

/// The cells of one slice of a pillar. They are numbered upward within each pillar.
fn cells_of(slice: usize) -> impl Iterator<Item = usize> {
    let (pillar, y) = (slice as i32 / EDGE, slice as i32 % EDGE);
    let corner = ivec3(pillar % (EDGE / WIDTH) * WIDTH, y, pillar / (EDGE / WIDTH) * WIDTH);
    Area::new(corner, corner + ivec3(WIDTH, 1, WIDTH)).points().map(|cell| Cell(cell).index())
}

/// It is empty if nothing would show. A slice is built if it has as much as a wall across it, and dug if
/// most of it is.
pub(super) fn encode(layer: &Layer, terrain: &Terrain) -> Vec<u8> {
    if layer.blocks.as_ref().is_none_or(|edits| edits.len() < WIDTH as usize) {
        return Vec::new();
    }
    let (blocks, ids) = (layer.to_blocks(), terrain.edits.names.runtime_ids());
    let slices: [Block; SLICES] = std::array::from_fn(|slice| {
        let (mut solid, mut empty, mut last) = (0, 0, UNSET);
        for block in cells_of(slice).map(|index| blocks[index]).filter(|&block| block != UNSET) {
            match terrain.registry.shows_from_afar(block.translated(ids)) {
                true => (solid, last) = (solid + 1, Block::new(block.id(), 0)),
                false => empty += 1,
            }
        }
        match () {
            () if solid >= WIDTH => last,
            () if 2 * empty > WIDTH * WIDTH => Block::AIR,
            () => UNSET,
        }
    });
    if slices == [UNSET; SLICES] { Vec::new() } else { write_runs(&slices) }
}

/// `ids` has the world's id for each of the stream's.
pub(super) fn decode(bytes: &[u8], ids: &[u16]) -> Result<Option<ChunkEdits>, Fault> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let slices = read_runs(bytes, ids.len(), SLICES)?.into_iter().enumerate();
    let mut cells: Vec<_> = slices
        .filter(|&(_, block)| block != UNSET)
        .flat_map(|(slice, block)| {
            cells_of(slice).map(move |own| (own as u16, block.translated(ids)))
        })
        .collect();
    cells.sort_unstable_by_key(|cell| cell.0);
    Ok(Some(ChunkEdits::from_cells(cells)))
}
