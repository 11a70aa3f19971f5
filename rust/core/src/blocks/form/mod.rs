//! The shapes of blocks. Faces, colliders, rays and boxes all take them from here.

mod body;
mod boxes;
mod hull;
mod model;

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3};

pub(crate) use body::{Body, Joins};
pub use boxes::Boxes;
pub(crate) use hull::{Cover, Hull, Panel};
pub use model::{Model, ModelVertex};

/// The lowest and the highest corner of a box, from the lowest corner of its cell.
pub(crate) type CellBox = [Vec3; 2];

/// A block's shape, before its state turns it. The front is toward -z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// Fills its cell.
    Cube,
    /// The lower half of the cell.
    Slab,
    /// A slab, and the back half of the cell above it.
    Stairs,
    /// Two crossed planes.
    Cross,
    /// Any triangles.
    Model(Arc<Model>),
    #[doc(hidden)]
    Boxes(Arc<Boxes>),
}

/// The distance and the normal at which a ray enters a box; both zero if it starts in it.
pub(crate) fn enter_box(
    low: DVec3,
    high: DVec3,
    origin: DVec3,
    direction: DVec3,
) -> Option<(f64, IVec3)> {
    if origin.cmpge(low).all() && origin.cmplt(high).all() {
        return Some((0.0, IVec3::ZERO));
    }
    let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, IVec3::ZERO);
    for axis in 0..3 {
        if direction[axis] == 0.0 {
            if !(low[axis]..high[axis]).contains(&origin[axis]) {
                return None;
            }
            continue;
        }
        let [to_low, to_high] =
            [low, high].map(|side| (side[axis] - origin[axis]) / direction[axis]);
        if to_low.min(to_high) > enter {
            enter = to_low.min(to_high);
            normal = IVec3::AXES[axis] * if direction[axis] > 0.0 { -1 } else { 1 };
        }
        leave = leave.min(to_low.max(to_high));
    }
    (0.0 <= enter && enter < leave).then_some((enter, normal))
}
