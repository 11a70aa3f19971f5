//! The shapes of blocks. Faces, colliders and rays all take them from here.

mod model;

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3, vec3};

pub use model::{Model, ModelVertex};

use crate::base::coords::Face;

/// The lowest and the highest corner of a box within a cell.
pub(crate) type CellBox = [Vec3; 2];

/// What rays and bodies meet of a plant: its planes alone could not be aimed at from above.
pub(crate) const PLANT_BOX: CellBox = [vec3(0.15, 0.0, 0.15), vec3(0.85, 0.8, 0.85)];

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
}

/// A rectangle of a block's surface, with its corners in the order of [`Face::CORNERS`].
#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub face: Face,
    pub corners: [Vec3; 4],
}

impl Form {
    /// Bit `x + 2 z + 4 y` is set if that eighth of the cell is filled. Zero for other forms.
    pub(crate) fn octants(&self, state: u8) -> u8 {
        let upright: u8 = match self {
            Self::Cube => 0xff,
            Self::Slab => 0x0f,
            // The back is toward +z, +x, -z and -x in turn.
            Self::Stairs => [0xcf, 0xaf, 0x3f, 0x5f][usize::from(state & 3)],
            Self::Cross | Self::Model(_) => 0,
        };
        if state & 4 == 0 { upright } else { upright.rotate_left(4) }
    }

    /// The form as boxes. A model has the one around it, as far as that lies within the cell.
    #[inline]
    pub(crate) fn boxes(&self, state: u8) -> [Option<CellBox>; 2] {
        let half = |y: f32| [vec3(0.0, y, 0.0), vec3(1.0, y + 0.5, 1.0)];
        let [whole, partial] = if state & 4 == 0 { [0.0, 0.5] } else { [0.5, 0.0] }.map(half);
        match self {
            Self::Cube => [Some([Vec3::ZERO, Vec3::ONE]), None],
            Self::Slab => [Some(whole), None],
            Self::Stairs => {
                let (side, axis) = [(0, 2), (0, 0), (1, 2), (1, 0)][usize::from(state & 3)];
                let mut back = partial;
                back[side][axis] = 0.5;
                [Some(whole), Some(back)]
            }
            Self::Cross => [Some(PLANT_BOX), None],
            Self::Model(model) => [Some(model.extent(state)), None],
        }
    }

    /// The distance and the normal at which a ray, given from the cell's lowest corner, first meets
    /// the form. The normal is zero if it starts inside.
    pub(crate) fn intersect(
        &self,
        state: u8,
        origin: DVec3,
        direction: DVec3,
    ) -> Option<(f64, IVec3)> {
        match self {
            Self::Cross => intersect_box(PLANT_BOX, origin, direction),
            Self::Model(model) => model.intersect(state, origin, direction),
            _ => {
                let filled = (0..8).filter(|octant| self.octants(state) >> octant & 1 != 0);
                let lowest = filled.map(|octant| {
                    vec3((octant & 1) as f32, (octant >> 2) as f32, (octant >> 1 & 1) as f32) / 2.0
                });
                let hits =
                    lowest.filter_map(|low| intersect_box([low, low + 0.5], origin, direction));
                hits.min_by(|a, b| {
                    a.0.total_cmp(&b.0).then(a.1.length_squared().cmp(&b.1.length_squared()))
                })
            }
        }
    }
}

fn intersect_box([low, high]: CellBox, origin: DVec3, direction: DVec3) -> Option<(f64, IVec3)> {
    enter_box(low.as_dvec3(), high.as_dvec3(), origin, direction)
}

pub(crate) fn box_panel([low, high]: CellBox, face: Face) -> Panel {
    let [u, v] = face.tangents();
    let corners = Face::CORNERS.map(|[along_u, along_v]| {
        let mut corner = if face.is_positive() { high } else { low };
        (corner[u], corner[v]) =
            ([low, high][usize::from(along_u)][u], [low, high][usize::from(along_v)][v]);
        corner
    });
    Panel { face, corners }
}

/// Visits the surface of a form made of `octants`, less what the neighbours' octants, which
/// `cover` gives, lie against.
pub(crate) fn exposed_panels(
    octants: u8,
    cover: impl Fn(Face) -> u8,
    mut visit: impl FnMut(Panel),
) {
    const BIT: [u32; 3] = [1, 4, 2];
    /// Sets of a side's quarters (bit `u + 2 v`) that make a rectangle, with its corners in halves.
    const RECTANGLES: [(u8, [u8; 2], [u8; 2]); 9] = [
        (0b1111, [0, 0], [2, 2]),
        (0b0011, [0, 0], [2, 1]),
        (0b1100, [0, 1], [2, 2]),
        (0b0101, [0, 0], [1, 2]),
        (0b1010, [1, 0], [2, 2]),
        (0b0001, [0, 0], [1, 1]),
        (0b0010, [1, 0], [2, 1]),
        (0b0100, [0, 1], [1, 2]),
        (0b1000, [1, 1], [2, 2]),
    ];
    for face in Face::ALL {
        let (axis, [u, v]) = (face.axis(), face.tangents());
        let quarters = |octants: u8, half: u32| {
            (0..4).fold(0, |set, i| {
                set | (octants >> (half * BIT[axis] + (i & 1) * BIT[u] + (i >> 1) * BIT[v]) & 1)
                    << i
            })
        };
        for half in 0..2 {
            let is_outer = (half == 1) == face.is_positive();
            let ahead = if is_outer { cover(face) } else { octants };
            let mut exposed = quarters(octants, half) & !quarters(ahead, 1 - half);
            for (set, start, end) in RECTANGLES {
                if exposed & set == set {
                    exposed &= !set;
                    let corner = |along: [u8; 2], depth: u32| {
                        (Vec3::AXES[axis] * depth as f32
                            + Vec3::AXES[u] * f32::from(along[0])
                            + Vec3::AXES[v] * f32::from(along[1]))
                            / 2.0
                    };
                    visit(box_panel([corner(start, half), corner(end, half + 1)], face));
                }
            }
        }
    }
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
