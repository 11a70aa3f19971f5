//! The terrain as seen from straight above.

use glam::{IVec2, Vec3Swizzles, ivec2};
use rustc_hash::FxHashMap;

use crate::base::coords::{Area, Cell, ColumnPos, EDGE, Face};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_FILL_CHUNKS, MAX_MAP_PIXELS, MAX_MAP_STEP};
use crate::blocks::block::Block;
use crate::blocks::form::Form;
use crate::blocks::registry::Registry;
use crate::source::Tile;
use crate::terrain::Terrain;

/// A map is made from the blocks themselves up to this step, and up to this many cells of ground.
const FINE_STEP: i32 = 4;
const FINE_GROUND: i64 = 1 << 20;

/// The height of a block's top, and the block.
type Top = (i32, Block);

/// The highest block at the middle of each of some squares.
#[derive(Debug, PartialEq)]
pub struct Map {
    /// How many squares there are along x and z.
    pub size: IVec2,
    /// For each, x fastest: the height of that block's top, and the number of that face's appearance.
    pub pixels: Vec<Option<(i32, u16)>>,
    /// For each, the biome's tint; or none at all if biomes tint no block.
    pub tints: Vec<[u8; 3]>,
}

/// `corner` and `size` are in cells along x and z, and `step` is the side of a square.
pub(crate) fn create(terrain: &mut Terrain, corner: IVec2, size: IVec2, step: i64) -> Result<Map> {
    let step = Error::check_range("step", step, 1..=MAX_MAP_STEP)? as i32;
    if size.min_element() < 1 {
        return Err(Error::invalid("the map's size", size, "at least 1 on each axis"));
    }
    let is_fine = step <= FINE_STEP && size.as_i64vec2().element_product() <= FINE_GROUND;
    let size = (size - 1) / step + 1;
    let count = size.as_i64vec2().element_product();
    let count = Error::check_range("the number of the map's pixels", count, 1..=MAX_MAP_PIXELS)?;

    let bounds = terrain.bounds();
    let place_of = |pixel: usize| {
        let square = ivec2(pixel as i32 % size.x, pixel as i32 / size.x);
        corner.saturating_add(square * step + step / 2)
    };
    let mut skylines = Skylines { step: 1 << step.max(2).ilog2(), tiles: FxHashMap::default() };
    let mut tops: Vec<Option<Top>> = vec![None; count as usize];
    let mut to_read = FxHashMap::<ColumnPos, Vec<usize>>::default();
    for (pixel, top) in tops.iter_mut().enumerate() {
        let at = place_of(pixel);
        if !bounds.contains(Cell::new(at.x, bounds.min.y, at.y)) {
            continue;
        }
        match (!is_fine).then(|| skylines.top_with_edits(terrain, at)).flatten() {
            Some(known) => *top = Some(known),
            None => to_read.entry(ColumnPos(at >> 4)).or_default().push(pixel),
        }
    }
    if terrain.is_supplied() && skylines.tiles.values().all(Option::is_none) {
        let chunks = (to_read.len() * bounds.layers().len()) as u64;
        Error::check_range("the number of scripted chunks to map", chunks, 0..=MAX_FILL_CHUNKS)?;
    }
    for (column, pixels) in to_read {
        let mut chunks = terrain.column_chunks(column, bounds.layers());
        chunks.retain(|(_, chunk)| chunk.uniform() != Some(Block::AIR));
        for pixel in pixels {
            let at = place_of(pixel);
            let mut downward = chunks.iter().rev().flat_map(|(chunk_at, chunk)| {
                let heights = (chunk_at.0.y * EDGE..(chunk_at.0.y + 1) * EDGE).rev();
                heights.map(move |y| (y + 1, chunk.get(Cell::new(at.x, y, at.y).index())))
            });
            tops[pixel] = downward.find(|&(_, block)| shows(block, &terrain.registry));
        }
    }
    let pixel = |top: Option<Top>| {
        let (height, block) = top.filter(|&(_, block)| block != Block::AIR)?;
        Some((height, terrain.registry.appearance(block, Face::PosY)))
    };
    let pixels: Vec<_> = tops.into_iter().map(pixel).collect();
    let biome_tints = terrain.registry.biome_tints();
    let tint = |(index, pixel): (usize, &Option<(i32, u16)>)| {
        let (number, at) =
            (pixel.and_then(|(_, own)| biome_tints.tint_number(own)), place_of(index));
        let biome = || terrain.source.generator().land_biome(Cell::new(at.x, 0, at.y));
        number.map_or([255; 3], |number| biome_tints.tint_in(number, biome()))
    };
    let tints =
        pixels.iter().enumerate().take_while(|_| biome_tints.has_biome_tints()).map(tint).collect();
    Ok(Map { size, pixels, tints })
}

/// Plants have no top to be seen.
fn shows(block: Block, registry: &Registry) -> bool {
    block.id() != 0 && !matches!(registry.type_of(block).form, Form::Cross)
}

/// The source from afar, as the horizon has it, which costs a small part of making the blocks.
struct Skylines {
    step: i32,
    /// The top of each patch, if the source has a skyline.
    tiles: FxHashMap<Tile, Option<Vec<Top>>>,
}

impl Skylines {
    /// Gives nothing where only the blocks can tell.
    fn top_with_edits(&mut self, terrain: &mut Terrain, at: IVec2) -> Option<Top> {
        let (tile, bounds) = (Tile::around(at, self.step), terrain.bounds());
        let tops = self.tiles.entry(tile).or_insert_with(|| tops_of(terrain, tile));
        let (ground, block) = tops.as_ref()?[tile.index(at)];
        match terrain.highest_edit(at) {
            Some((y, built)) => {
                (y + 1 >= ground && shows(built, &terrain.registry)).then_some((y + 1, built))
            }
            None if ground <= bounds.min.y => Some((ground, Block::AIR)),
            None => (ground <= bounds.max.y).then_some((ground, block)),
        }
    }
}

fn tops_of(terrain: &Terrain, tile: Tile) -> Option<Vec<Top>> {
    let skyline = terrain.source.skyline_if_any(tile)?;
    let mut tops = skyline.patches;
    for (area, block) in skyline.boxes {
        // The patches whose middles the box covers.
        let [first, end] = [area.min, area.max].map(|corner| {
            let from_middle = corner.xz() - tile.corner() + tile.step() / 2 - 1;
            (from_middle / tile.step()).clamp(IVec2::ZERO, IVec2::splat(Tile::PATCHES))
        });
        for patch in Area::new(first.extend(0), end.extend(1)).points() {
            let top = &mut tops[(patch.x + patch.y * Tile::PATCHES) as usize];
            if area.max.y > top.0 {
                *top = (area.max.y, block);
            }
        }
    }
    Some(tops)
}
