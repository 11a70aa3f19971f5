//! Finds the nearest structure of a kind.

use glam::{IVec2, Vec3Swizzles};

use crate::base::coords::{Cell, square_ring};
use crate::source::PlacedStructure;

/// How many squares of `site_spacing`, and how many columns, are searched for a structure.
pub(super) const SITE_RINGS: i32 = 16;
pub(super) const SCATTER_RINGS: i32 = 48;

/// The nearest of what `found_in` finds in squares of `side`, ring by ring around `near`.
pub(super) fn nearest(
    near: Cell,
    (side, rings): (i32, i32),
    found_in: impl Fn(IVec2) -> Vec<PlacedStructure>,
) -> Option<PlacedStructure> {
    let distance = |found: &PlacedStructure| {
        (found.area.center().0 - near.0).xz().as_i64vec2().length_squared()
    };
    let middle = near.0.xz().div_euclid(IVec2::splat(side));
    let mut best: Option<PlacedStructure> = None;
    for ring in 0..=rings {
        if best.as_ref().is_some_and(|best| distance(best) < i64::from((ring - 1) * side).pow(2)) {
            break;
        }
        best = best
            .into_iter()
            .chain(square_ring(ring).flat_map(|offset| found_in(middle + offset)))
            .min_by_key(distance);
    }
    best
}
