//! Coarse terrain beyond the view: which tiles it has, and what is drawn for each.
//!
//! Tiles are the leaves of a quadtree, finer toward the observers. They lie under the near chunks
//! too, where a mask hides them column by column, so the two never overlap and never leave a gap.

mod edits;
mod faces;
mod floor;
mod seam;

use glam::{IVec2, Vec3Swizzles};

use faces::FINER_STEP;
pub(crate) use faces::faces;
pub(crate) use floor::Floor;
pub(crate) use seam::{Rim, Seam};

use crate::base::coords::Area;
use crate::source::Tile;

/// Each has patches twice as wide as the last.
pub(crate) const STEPS: [i32; 8] = [2, 4, 8, 16, 32, 64, 128, 256];
/// From this view on, the finest step would only be seen under the near chunks.
const WIDE_VIEW: i32 = 192;

/// The tiles that lie within `distance` of one of `middles`, and within the bounds.
pub(crate) fn choose_tiles(
    middles: &[IVec2],
    distance: i32,
    view_distance: i32,
    bounds: Area,
) -> Vec<Tile> {
    let coarsest = STEPS[STEPS.len() - 1];
    let finest = STEPS[usize::from(view_distance >= WIDE_VIEW)];
    let mut open = Vec::new();
    for &middle in middles {
        let [first, last] = [-distance, distance].map(|way| Tile::around(middle + way, coarsest));
        let along = |from: i32, to: i32| (from..=to).step_by(first.side() as usize);
        for z in along(first.corner.y, last.corner.y) {
            let row = along(first.corner.x, last.corner.x)
                .map(|x| Tile { corner: IVec2::new(x, z), step: coarsest });
            row.for_each(|root| open.extend((!open.contains(&root)).then_some(root)));
        }
    }

    let mut chosen = Vec::new();
    while let Some(tile) = open.pop() {
        let gap = gap(tile, middles);
        if gap >= distance || !tile.overlaps(bounds.min.xz(), bounds.max.xz()) {
            continue;
        }
        // So a patch is at most a 40th of its distance across, or a 64th where they are sampled finely.
        let least_gap = if tile.step >= FINER_STEP { tile.side() } else { tile.side() * 5 / 4 };
        if tile.step > finest && gap < least_gap {
            let quarters =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| IVec2::new(x, z) * tile.side() / 2);
            open.extend(
                quarters.map(|offset| Tile { corner: tile.corner + offset, step: tile.step / 2 }),
            );
        } else {
            chosen.push(tile);
        }
    }
    chosen.sort_by_cached_key(|&tile| gap(tile, middles));
    chosen
}

fn gap(tile: Tile, middles: &[IVec2]) -> i32 {
    let to = |&at: &IVec2| {
        (at.clamp(tile.corner, tile.corner + tile.side()) - at).as_dvec2().length() as i32
    };
    middles.iter().map(to).min().unwrap_or(i32::MAX)
}
