//! Between Godot's geometry and the core's.

use godot::prelude::*;
use voxel_core::glam::{DAffine3, DVec3, IVec3};
use voxel_core::{Area, Cell, ChunkPos, Error, Result};

/// Beyond any bounds.
const FAR_AWAY: DVec3 = DVec3::splat(2e9);

#[inline]
pub fn to_cell(cell: Vector3i) -> Cell {
    Cell::new(cell.x, cell.y, cell.z)
}

pub fn to_chunk(chunk: Vector3i) -> ChunkPos {
    ChunkPos(to_cell(chunk).0)
}

#[inline]
pub fn from_ivec(point: IVec3) -> Vector3i {
    Vector3i::new(point.x, point.y, point.z)
}

#[inline]
pub fn to_dvec(point: Vector3) -> DVec3 {
    DVec3::new(point.x.into(), point.y.into(), point.z.into())
}

#[inline]
pub fn from_dvec(point: DVec3) -> Vector3 {
    Vector3::new(point.x as f32, point.y as f32, point.z as f32)
}

pub fn to_affine(transform: Transform3D) -> DAffine3 {
    let [x, y, z] = transform.basis.to_cols().map(to_dvec);
    DAffine3::from_cols(x, y, z, to_dvec(transform.origin))
}

pub fn from_affine(DAffine3 { matrix3, translation }: DAffine3) -> Transform3D {
    let [x, y, z] = [matrix3.x_axis, matrix3.y_axis, matrix3.z_axis].map(from_dvec);
    Transform3D::new(Basis::from_cols(x, y, z), from_dvec(translation))
}

/// The cells that `area` touches.
pub fn to_area(area: Aabb) -> Result<Area> {
    let (min, size) = (to_dvec(area.position), to_dvec(area.size));
    if !(min + size).is_finite() || size.min_element() < 0.0 {
        return Err(Error::invalid(
            "the area",
            area,
            "finite, with no negative size (see AABB.abs)",
        ));
    }
    let [min, max] =
        [min.floor(), (min + size).ceil()].map(|end| end.clamp(-FAR_AWAY, FAR_AWAY).as_ivec3());
    // Clamping must not make a remote area empty, or it would pass without an error.
    Ok(Area::new(min, IVec3::select(size.cmpgt(DVec3::ZERO), max.max(min + 1), max)))
}

pub fn from_area(area: Area) -> Aabb {
    let (min, max) = (area.min.as_dvec3(), area.max.as_dvec3());
    Aabb::new(from_dvec(min), from_dvec(max - min))
}

/// For each name, an array of its cells.
pub fn from_markers(markers: &[(String, Cell)]) -> VarDictionary {
    let mut by_name = VarDictionary::new();
    for (name, _) in markers {
        let cells: Array<Vector3i> = markers
            .iter()
            .filter(|marker| marker.0 == *name)
            .map(|marker| from_ivec(marker.1.0))
            .collect();
        by_name.set(&StringName::from(name), &cells);
    }
    by_name
}

/// A number too large for the core stays too large, and is refused there.
pub fn saturated(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub fn from_chunks(chunks: &[ChunkPos]) -> Array<Vector3i> {
    chunks.iter().map(|chunk| from_ivec(chunk.0)).collect()
}
