//! Puts large edits into a tile: what was built becomes boxes, and what was dug lowers the ground.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use crate::base::coords::{Area, Cell, EDGE, VOLUME};
use crate::blocks::block::Block;
use crate::blocks::registry::Registry;
use crate::source::{Skyline, Tile};
use crate::terrain::{ChunkEdits, RegionEdits};

/// Of each pillar, the highest boxes are kept.
const MAX_BOXES: usize = 6;

/// What a pillar of a few cells across has at one height.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Untouched,
    Dug,
    Built(Block),
}

/// `layers` go from the lowest up.
pub(super) fn add_edits(
    skyline: &mut Skyline,
    tile: Tile,
    layers: &[RegionEdits],
    registry: &Registry,
) {
    let width = (tile.step() / 2).clamp(2, EDGE);
    let mut columns = BTreeMap::<[i32; 2], BTreeMap<i32, Vec<_>>>::new();
    for (region, ids) in layers {
        for (at, edits) in region.all_blocks().filter(|(_, edits)| edits.len() >= width as usize) {
            if tile.overlaps(at.area().min.xz(), at.area().max.xz()) {
                columns
                    .entry([at.0.z, at.0.x])
                    .or_default()
                    .entry(at.0.y)
                    .or_default()
                    .push((edits, ids.as_ref()));
            }
        }
    }

    let mut built: Vec<(Area, Block)> = Vec::new();
    for ([z, x], chunks) in columns {
        let across = EDGE / width;
        let mut pillars = vec![Vec::new(); (across * across) as usize];
        for (&layer, edits) in chunks.iter().rev() {
            let cells = overlaid(edits);
            for (index, pillar) in (0..).zip(&mut pillars) {
                let corner = ivec3(index % across, 0, index / across) * width;
                let level =
                    |y| (layer * EDGE + y, level_of(&cells, corner.with_y(y), width, registry));
                pillar.extend((0..EDGE).rev().map(level));
            }
        }
        for (index, pillar) in (0..).zip(&pillars) {
            let corner = ivec2(x, z) * EDGE + ivec2(index % across, index / across) * width;
            add_pillar(skyline, &mut built, tile, (corner, width), pillar);
        }
    }
    skyline.boxes.extend(built);
}

fn overlaid(layers: &[(&ChunkEdits, &[u16])]) -> Vec<Option<Block>> {
    let mut cells = vec![None; VOLUME];
    for (edits, ids) in layers {
        edits.for_each(|index, block| cells[index] = Some(block.translated(ids)));
    }
    cells
}

/// It is built if it has as much as a wall across it, and dug if most of it is.
fn level_of(cells: &[Option<Block>], corner: IVec3, width: i32, registry: &Registry) -> Level {
    let square = Area::new(corner, corner + ivec3(width, 1, width)).points();
    let (mut solid, mut empty, mut last) = (0, 0, Block::AIR);
    for block in square.filter_map(|cell| cells[Cell(cell).index()]) {
        if registry.shows_from_afar(block) {
            (solid, last) = (solid + 1, block);
        } else {
            empty += 1;
        }
    }
    match () {
        () if solid >= width => Level::Built(Block::new(last.id(), 0)),
        () if empty * 2 > width * width => Level::Dug,
        () => Level::Untouched,
    }
}

/// `pillar` has its levels from the top down, each with its height.
fn add_pillar(
    skyline: &mut Skyline,
    built: &mut Vec<(Area, Block)>,
    tile: Tile,
    (corner, width): (IVec2, i32),
    pillar: &[(i32, Level)],
) {
    let is_patch_middle =
        (corner - tile.corner()) % tile.step() == IVec2::splat(tile.step() / 2 / width * width);
    let mut room = MAX_BOXES;
    for run in pillar.chunk_by(|above, below| above.1 == below.1 && above.0 == below.0 + 1) {
        let (top, bottom) = (run[0].0 + 1, run[run.len() - 1].0);
        let area = Area::new(
            ivec3(corner.x, bottom, corner.y),
            ivec3(corner.x + width, top, corner.y + width),
        );
        if run[0].1 == Level::Untouched {
            continue;
        }
        let patch = &mut skyline.patches[tile.index(corner)];
        if is_patch_middle && (bottom..top).contains(&(patch.0 - 1)) && run[0].1 == Level::Dug {
            patch.0 = bottom;
        }
        match run[0].1 {
            Level::Built(block) if room > 0 => {
                room -= 1;
                // Or the two tops would flicker through each other.
                if is_patch_middle && top == patch.0 {
                    patch.0 = bottom;
                }
                join(built, area, block);
            }
            Level::Dug => skyline.boxes.retain(|thing| !area.contains(thing.0.center())),
            _ => {}
        }
    }
}

/// Lengthens a box that ends where this one begins, if one was made lately.
fn join(built: &mut Vec<(Area, Block)>, area: Area, block: Block) {
    let meets = |(other, its): &&mut (Area, Block)| {
        *its == block && other.max == area.max.with_x(area.min.x) && other.min.yz() == area.min.yz()
    };
    match built.iter_mut().rev().take(64).find(meets) {
        Some((other, _)) => other.max.x = area.max.x,
        None => built.push((area, block)),
    }
}
