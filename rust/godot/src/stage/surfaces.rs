//! Turns the core's surfaces into an `ArrayMesh`.

use godot::classes::mesh::{ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, RenderingServer};
use godot::prelude::*;
use voxel_core::glam::Vec3A;
use voxel_core::{Surface, Vertex};

use super::{packed, to_vector};

/// `ARRAY_FLAG_FORMAT_VERSION_2`: the layout that `stored` writes, whatever later Godots prefer.
const LAYOUT: u64 = 1 << 35;
/// The error of the level of detail that has no caves, so great that Godot never picks it by distance.
const NEVER_BY_DISTANCE: f64 = 1e12;

/// How the positions of merged faces are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Positions {
    Floats,
    /// In 16 bits an axis, which saves a fifth of the mesh. They must be whole numbers.
    Compressed,
}

/// Merged faces go in as the bytes that a saved mesh has, which spares the main thread from turning
/// each vertex into floats and back. Godot encodes the normals of the others.
pub fn array_mesh<'a>(
    surfaces: &[&Surface],
    positions: Positions,
    material: impl Fn(&Surface) -> Option<&'a Gd<Material>>,
) -> Gd<ArrayMesh> {
    let (merged, detailed) =
        surfaces.split_at(surfaces.partition_point(|surface| surface.details.is_empty()));
    let mut mesh = ArrayMesh::new_gd();
    let all_stored =
        merged.iter().map(|surface| stored(surface, positions, material(surface)).to_variant());
    mesh.set("_surfaces", &all_stored.collect::<VarArray>().to_variant());
    for (index, surface) in (merged.len() as i32..).zip(detailed) {
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays(surface));
        mesh.surface_set_material(index, material(surface));
    }
    mesh
}

/// Overwrites indices in the buffer that a surface already has.
pub fn set_indices(mesh: &Gd<ArrayMesh>, surface: usize, first: usize, indices: &[u32]) {
    let data = index_bytes(indices, mesh.surface_get_array_len(surface as i32) as usize);
    let offset = first * (data.len() / indices.len().max(1));
    RenderingServer::singleton().mesh_surface_update_index_region(
        mesh.get_rid(),
        surface as i32,
        offset as i32,
        &data,
    );
}

/// Godot takes the width of an index from the number of vertices.
fn index_bytes(indices: &[u32], vertex_count: usize) -> PackedByteArray {
    match vertex_count {
        ..=0x10000 => bytes(indices.iter().map(|&index| (index as u16).to_le_bytes())),
        _ => bytes(indices.iter().map(|index| index.to_le_bytes())),
    }
}

fn stored(
    surface: &Surface,
    positions: Positions,
    material: Option<&Gd<Material>>,
) -> VarDictionary {
    let vertices = &surface.vertices;
    let (min, max) = vertices.iter().fold((Vec3A::MAX, Vec3A::MIN), |(min, max), vertex| {
        (min.min(vertex.position.into()), max.max(vertex.position.into()))
    });
    let mut format = ArrayFormat::VERTEX | ArrayFormat::COLOR | ArrayFormat::INDEX;
    let (size, positions) = match positions {
        Positions::Floats => (max - min, floats(vertices)),
        Positions::Compressed => {
            format |= ArrayFormat::FLAG_COMPRESS_ATTRIBUTES;
            compressed(vertices, min, max)
        }
    };

    let mut fields = VarDictionary::new();
    fields.set("format", (format.ord() | LAYOUT) as i64);
    fields.set("primitive", PrimitiveType::TRIANGLES.ord());
    fields.set("aabb", Aabb::new(to_vector(min.into()), to_vector(size.into())));
    fields.set("vertex_count", vertices.len() as i64);
    fields.set("vertex_data", &positions);
    fields.set("attribute_data", &bytes(vertices.iter().map(|vertex| vertex.packed.to_le_bytes())));
    fields.set("index_count", surface.indices.len() as i64);
    fields.set("index_data", &index_bytes(&surface.indices, vertices.len()));
    if let Some(material) = material {
        fields.set("material", material);
    }
    // So a surface can be drawn without its caves, at the price of no second instance or draw call.
    if let Some(outer) = &surface.outer_indices {
        let outer = index_bytes(if outer.is_empty() { &[0; 3] } else { outer }, vertices.len());
        fields.set("lods", &varray![NEVER_BY_DISTANCE, &outer]);
    }
    fields
}

fn floats(vertices: &[Vertex]) -> PackedByteArray {
    bytes::<12>(vertices.iter().map(|vertex| {
        let axes = vertex.position.to_array().map(f32::to_le_bytes);
        std::array::from_fn(|byte| axes[byte / 4][byte % 4])
    }))
}

/// Godot spreads the 16 bits over the surface's box, whose size this gives too. It is made a little
/// larger than the faces, so that a block is a whole number of steps and no position is rounded.
fn compressed(vertices: &[Vertex], min: Vec3A, max: Vec3A) -> (Vec3A, PackedByteArray) {
    let most = f32::from(u16::MAX);
    let steps_per_block = (most / (max - min).max(Vec3A::ONE)).floor();
    let [min_at, steps] = [min, steps_per_block].map(|vector| vector.as_ivec3());
    let data = bytes(vertices.iter().map(|vertex| {
        let [x, y, z] = ((vertex.position.as_ivec3() - min_at) * steps).as_u64vec3().to_array();
        (x | y << 16 | z << 32).to_le_bytes()
    }));
    (most / steps_per_block, data)
}

pub fn bytes<const N: usize>(values: impl ExactSizeIterator<Item = [u8; N]>) -> PackedByteArray {
    let mut array = PackedByteArray::new();
    array.resize(values.len() * N);
    for (slot, value) in array.as_mut_slice().as_chunks_mut().0.iter_mut().zip(values) {
        *slot = value;
    }
    array
}

fn arrays(surface: &Surface) -> VarArray {
    let positions = packed(surface.vertices.iter().map(|vertex| to_vector(vertex.position)));
    let colors = packed(surface.vertices.iter().map(|vertex| {
        // A quarter step up survives both rounding and truncation back to a byte.
        let [r, g, b, a] = vertex.packed.to_le_bytes().map(|byte| (f32::from(byte) + 0.25) / 255.0);
        Color { r, g, b, a }
    }));
    let indices = packed(surface.indices.iter().map(|&index| index as i32));
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &positions.to_variant());
    arrays.set(ArrayType::COLOR.ord() as usize, &colors.to_variant());
    arrays.set(ArrayType::INDEX.ord() as usize, &indices.to_variant());
    let normals = packed(surface.details.iter().map(|detail| to_vector(detail.normal)));
    let uvs = packed(surface.details.iter().map(|detail| Vector2::new(detail.uv.x, detail.uv.y)));
    arrays.set(ArrayType::NORMAL.ord() as usize, &normals.to_variant());
    arrays.set(ArrayType::TEX_UV.ord() as usize, &uvs.to_variant());
    arrays
}
