//! The sloping surface of a liquid that flows. Its sources are plain cubes.

use glam::{IVec3, Vec2, Vec3, ivec3};

use super::padded::Padded;
use crate::base::coords::Face;
use crate::blocks::behaviour::{FALLING, Matter};
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};

/// A texture that runs has its u raised by this, times its speed in eighths of a cell a second. That is a whole
/// number of repeats, so a material that does not know of it is not upset. `blocks.gdshaderinc` does.
const SPEED_STEP: f32 = 64.0;

/// One side of a cell of liquid.
pub(super) struct Sheet {
    pub face: Face,
    /// From the cell's lowest corner, in the order of [`Face::CORNERS`].
    pub corners: [Vec3; 4],
    pub uvs: [Vec2; 4],
}

/// The sides that show of the flow at `cell` of the chunk, and `index` of `padded`.
pub(super) fn sheets(
    (cell, index): (Vec3, usize),
    padded: &Padded,
    registry: &Registry,
) -> impl Iterator<Item = Sheet> {
    let near = move |offset: IVec3| padded.block(index.wrapping_add_signed(Padded::stride(offset)));
    let (block, own) = (near(IVec3::ZERO), registry.role(near(IVec3::ZERO)));
    let heights = corner_heights(near, registry);
    let speed = registry.flow(own.liquid).map_or(0.0, |flow| flow.speed());
    let is_hidden = move |face: Face| {
        let (front, cover) = (Padded::beside(index, face), near(face.normal()));
        let is_covered = padded.is_closed(front) || registry.has(cover, flag::OPAQUE);
        registry.role(cover).liquid == own.liquid
            || registry.stands_in(cover, block) && face != Face::PosY
            || is_covered && (face != Face::PosY || heights == [[1.0; 2]; 2])
    };
    Face::ALL.into_iter().filter(move |&face| !is_hidden(face)).map(move |face| {
        let corners = Face::CORNERS.map(|along| {
            let mut corner = face.normal().max(IVec3::ZERO);
            face.tangents()
                .into_iter()
                .zip(along)
                .for_each(|(axis, step)| corner[axis] = step.into());
            corner.as_vec3().with_y(corner.y as f32 * heights[corner.x as usize][corner.z as usize])
        });
        let (downstream, speed) = match face.axis() {
            1 => (registry.current(near).with_y(0.0), speed / 2.0),
            _ => (Vec3::NEG_Y, if own.stage == FALLING { speed } else { speed / 2.0 }),
        };
        let (downstream, speed) =
            if downstream == Vec3::ZERO { (Vec3::Z, 0.0) } else { (downstream, speed) };
        let (across, mark) = (
            downstream.cross(face.normal().as_vec3()),
            SPEED_STEP * (speed * 8.0).ceil().min(63.0),
        );
        // One that runs goes on from cell to cell. One that does not cannot repeat.
        let (origin, shift) = if speed > 0.0 { (-cell, 0.0) } else { (Vec3::splat(0.5), 0.5) };
        let uv = |corner: Vec3| {
            Vec2::new(across.dot(corner - origin) + mark, downstream.dot(corner - origin)) + shift
        };
        Sheet { face, corners, uvs: corners.map(uv) }
    })
}

/// By x and z. The four cells around a corner agree on it, so the surface has no gaps.
fn corner_heights(near: impl Fn(IVec3) -> Block, registry: &Registry) -> [[f32; 2]; 2] {
    let liquid = registry.role(near(IVec3::ZERO)).liquid;
    // Each cell's height and how much it counts, or nothing if it is full. Solid cells have no say.
    let cells = [-1, 0, 1].map(|x| {
        [-1, 0, 1].map(|z| {
            let block = near(ivec3(x, 0, z));
            match registry.role(block) {
                role if role.liquid != liquid => {
                    Some(Vec2::new(0.0, f32::from(role.matter == Matter::Air)))
                }
                _ if registry.role(near(ivec3(x, 1, z))).liquid == liquid => None,
                _ => Some(Vec2::new(registry.liquid_height(block), 1.0)).filter(|own| own.x < 1.0),
            }
        })
    });
    [0, 1].map(|x| {
        [0, 1].map(|z| {
            let around = [cells[x][z], cells[x + 1][z], cells[x][z + 1], cells[x + 1][z + 1]];
            around.into_iter().sum::<Option<Vec2>>().map_or(1.0, |sum| sum.x / sum.y)
        })
    })
}
