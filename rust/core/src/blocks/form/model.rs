//! A block's shape as triangles.

use glam::{DVec3, IVec3, Vec2, Vec3, vec3};

use super::CellBox;
use crate::base::coords::Face;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_MODEL_TRIANGLES;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelVertex {
    /// From 0 to 1 within the cell.
    pub position: Vec3,
    /// The normal.
    pub normal: Vec3,
    /// The place in the block's texture.
    pub uv: Vec2,
}

/// Triangles in each of the four turns. Rays meet only what lies within the cell.
#[derive(Debug, PartialEq)]
pub struct Model {
    turns: [Vec<ModelVertex>; 4],
    extents: [CellBox; 4],
}

impl Model {
    /// `corners` holds three for each triangle, clockwise from the front.
    pub fn new(corners: Vec<ModelVertex>) -> Result<Self> {
        Error::check_range(
            "the number of the mesh's triangles",
            corners.len() / 3,
            1..=MAX_MODEL_TRIANGLES,
        )?;
        if let Some(stray) =
            corners.iter().find(|corner| !corner.position.abs().cmple(Vec3::splat(16.0)).all())
        {
            return Err(Error::invalid(
                "a corner of the mesh",
                stray.position - 0.5,
                "within 15 cells of the block",
            ));
        }
        let turn = |v: Vec3| vec3(v.z, v.y, -v.x);
        let turns: [Vec<ModelVertex>; 4] = std::array::from_fn(|yaw| {
            let turned = |&corner: &ModelVertex| {
                (0..yaw).fold(corner, |c, _| ModelVertex {
                    position: turn(c.position - 0.5) + 0.5,
                    normal: turn(c.normal),
                    ..c
                })
            };
            corners[..corners.len() / 3 * 3].iter().map(turned).collect()
        });
        let extents = turns.each_ref().map(|corners| {
            let positions =
                corners.iter().map(|corner| corner.position.clamp(Vec3::ZERO, Vec3::ONE));
            positions.fold([Vec3::ONE, Vec3::ZERO], |[low, high], at| [low.min(at), high.max(at)])
        });
        Ok(Self { turns, extents })
    }

    pub(crate) fn corners(&self, state: u8) -> &[ModelVertex] {
        &self.turns[usize::from(state & 3)]
    }

    pub(super) fn extent(&self, state: u8) -> CellBox {
        self.extents[usize::from(state & 3)]
    }

    /// The nearest triangle from either side, by the method of Möller and Trumbore.
    pub(super) fn intersect(
        &self,
        state: u8,
        origin: DVec3,
        direction: DVec3,
    ) -> Option<(f64, IVec3)> {
        let hits = self.corners(state).as_chunks::<3>().0.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner.position.as_dvec3());
            let (normal, offset) = ((b - a).cross(c - a), origin - a);
            let (facing, across) = (-direction.dot(normal), offset.cross(direction));
            let [u, v, distance] =
                [(c - a).dot(across), -(b - a).dot(across), offset.dot(normal)].map(|n| n / facing);
            let is_in_cell = (origin + direction * distance - 0.5).abs().max_element() <= 0.500_001;
            let is_hit = u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0 && is_in_cell;
            is_hit.then(|| (distance, Face::toward((normal * facing).as_vec3()).normal()))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
