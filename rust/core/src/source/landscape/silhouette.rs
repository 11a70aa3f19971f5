//! A template as a few boxes: a trunk and a crown, or walls and a roof.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec3};
use rustc_hash::FxHashMap;

use super::Template;
use crate::base::coords::Area;
use crate::blocks::block::Block;

/// One height of a template.
#[derive(Clone, Copy)]
struct Layer {
    y: i32,
    min: IVec2,
    max: IVec2,
    /// Its commonest.
    block: Block,
}

/// The boxes of all that is above the ground, from the lowest up, in the template's cells.
pub(super) fn silhouette(template: &Template) -> Vec<(Area, Block)> {
    let layers: Vec<_> =
        (template.depth..template.size[1]).filter_map(|y| layer(template, y)).collect();
    let bands =
        layers.chunk_by(|below, above| below.block == above.block && below.y + 1 == above.y);
    // A tall band is cut in two, so that a pine comes to a point.
    let parts = bands.flat_map(|band| {
        let width = (band[0].max - band[0].min).max_element() as usize;
        band.chunks(if width > 2 && band.len() > width {
            band.len().div_ceil(2)
        } else {
            band.len()
        })
    });
    parts.map(mean_box).collect()
}

fn layer(template: &Template, y: i32) -> Option<Layer> {
    let plane = Area::new(ivec3(0, y, 0), IVec3::from(template.size).with_y(y + 1));
    let (mut min, mut max, mut counts) = (IVec2::MAX, IVec2::MIN, FxHashMap::<u16, u32>::default());
    for cell in plane.points().filter(|&cell| template.block(cell) != Block::AIR) {
        (min, max) = (min.min(cell.xz()), max.max(cell.xz() + 1));
        *counts.entry(template.block(cell).id()).or_default() += 1;
    }
    let (id, _) = counts.into_iter().max_by_key(|&(id, count)| (count, id))?;
    Some(Layer { y, min, max, block: Block::new(id, 0) })
}

fn mean_box(band: &[Layer]) -> (Area, Block) {
    let mean = |corner: fn(&Layer) -> IVec2| {
        (band.iter().map(corner).sum::<IVec2>().as_vec2() / band.len() as f32).round().as_ivec2()
    };
    let (min, max) = (mean(|layer| layer.min), mean(|layer| layer.max));
    (
        Area::new(
            ivec3(min.x, band[0].y, min.y),
            ivec3(max.x, band[0].y + band.len() as i32, max.y),
        ),
        band[0].block,
    )
}
