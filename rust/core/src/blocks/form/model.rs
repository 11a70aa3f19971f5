//! A block's shape as triangles.

use glam::{DVec3, IVec3, Mat3, Vec2, Vec3};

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

/// Triangles. Rays meet only what lies within the cell or straight above it.
#[derive(Debug, PartialEq)]
pub struct Model {
    corners: Vec<ModelVertex>,
    /// For each part, how many of the corners are its own.
    part_lengths: Vec<usize>,
    extent: CellBox,
}

impl Model {
    /// `corners` holds three for each triangle, clockwise from the front.
    pub fn new(corners: Vec<ModelVertex>) -> Result<Self> {
        Self::of_parts(&[corners])
    }

    /// The same, in parts that may each have a texture of their own.
    #[doc(hidden)]
    pub fn of_parts(parts: &[Vec<ModelVertex>]) -> Result<Self> {
        let parts: Vec<_> = parts.iter().map(|part| &part[..part.len() / 3 * 3]).collect();
        let corners = parts.concat();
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
        let positions = corners.iter().map(|corner| corner.position);
        let extent =
            positions.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        Ok(Self { corners, part_lengths: parts.iter().map(|part| part.len()).collect(), extent })
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &[ModelVertex]> {
        let mut rest = &self.corners[..];
        self.part_lengths.iter().filter_map(move |&length| rest.split_off(..length))
    }

    pub(super) fn extent(&self) -> CellBox {
        self.extent
    }

    /// The nearest triangle from either side, by the method of Möller and Trumbore.
    pub(crate) fn intersect(
        &self,
        rotation: Mat3,
        origin: DVec3,
        direction: DVec3,
    ) -> Option<(f64, IVec3)> {
        let back = rotation.transpose().as_dmat3();
        let (own_origin, own_direction) = (back * (origin - 0.5) + 0.5, back * direction);
        let hits = self.corners.as_chunks::<3>().0.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner.position.as_dvec3());
            let (normal, offset) = ((b - a).cross(c - a), own_origin - a);
            let (facing, across) = (-own_direction.dot(normal), offset.cross(own_direction));
            let [u, v, distance] =
                [(c - a).dot(across), -(b - a).dot(across), offset.dot(normal)].map(|n| n / facing);
            let point = origin + direction * distance - 0.5;
            let is_in_column = point.with_y(point.y.min(0.0)).abs().max_element() <= 0.500_001;
            let is_hit = u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0 && is_in_column;
            is_hit
                .then(|| (distance, Face::toward(rotation * (normal * facing).as_vec3()).normal()))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
