//! Reads a block's shape out of a mesh.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh};
use godot::prelude::*;
use voxel_core::glam::{BVec3, Vec2, Vec3};
use voxel_core::{Error, Model, ModelVertex, Result};

pub fn to_model(mesh: &Gd<Mesh>) -> Result<Model> {
    if mesh.is_class("PlaceholderMesh") {
        return to_box(mesh.get_aabb());
    }
    let mut parts = Vec::new();
    for surface in 0..mesh.get_surface_count() {
        let kind = mesh
            .clone()
            .try_cast::<ArrayMesh>()
            .map(|mesh| mesh.surface_get_primitive_type(surface));
        if kind.is_ok_and(|kind| kind != PrimitiveType::TRIANGLES) {
            return Err(Error::invalid(
                "a surface of the mesh",
                "of another kind",
                "made of triangles",
            ));
        }
        let arrays = mesh.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let [positions, normals] = [ArrayType::VERTEX, ArrayType::NORMAL]
            .map(|kind| array(kind).try_to::<PackedVector3Array>().unwrap_or_default());
        let uvs = array(ArrayType::TEX_UV).try_to::<PackedVector2Array>().unwrap_or_default();
        let indices = array(ArrayType::INDEX)
            .try_to::<PackedInt32Array>()
            .map_or_else(|_| (0..positions.len() as i32).collect(), |indices| indices.to_vec());
        let vector = |vector: Vector3| Vec3::new(vector.x, vector.y, vector.z);
        let mut corners = Vec::new();
        for index in indices[..indices.len() / 3 * 3].iter().map(|&index| index as usize) {
            let position = positions
                .get(index)
                .ok_or_else(|| Error::invalid("an index of the mesh", index, "that of a vertex"))?;
            corners.push(ModelVertex {
                position: vector(position) + 0.5,
                normal: normals.get(index).map_or(Vec3::Y, vector),
                uv: uvs.get(index).map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, uv.y)),
            });
        }
        parts.push(corners);
    }
    Model::of_parts(&parts)
}

/// A dedicated server's export keeps only the box around a mesh, which is all that the block collides with.
fn to_box(aabb: Aabb) -> Result<Model> {
    let corner = |number: usize| {
        let is_far = BVec3::new(number & 1 != 0, number & 2 != 0, number & 4 != 0);
        let [near, far] = [aabb.position, aabb.end()].map(|own| Vec3::from(own.to_array()));
        ModelVertex {
            position: Vec3::select(is_far, far, near) + 0.5,
            normal: Vec3::Y,
            uv: Vec2::ZERO,
        }
    };
    let sides =
        [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]];
    Model::new(sides.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner).collect())
}
