//! Turns the core's surfaces into an `ArrayMesh`.

use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, PrimitiveType};
use godot::classes::{ArrayMesh, RenderingServer};
use godot::prelude::*;
use voxel_core::glam::Vec3A;
use voxel_core::{Mesh, Surface};

use super::encoding::{attributes, bytes, compressed, floats};
use super::to_vector;
use crate::look::{Dress, Materials};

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

/// Surfaces go in as the bytes that a saved mesh has, which spares the main thread from turning each
/// vertex into floats and back.
pub fn array_mesh<'a>(
    surfaces: &[&Surface],
    positions: Positions,
    dress: impl Fn(&Surface) -> Dress<'a>,
) -> Gd<ArrayMesh> {
    let mut mesh = ArrayMesh::new_gd();
    let all_stored =
        surfaces.iter().map(|surface| stored(surface, positions, dress(surface)).to_variant());
    mesh.set("_surfaces", &all_stored.collect::<VarArray>().to_variant());
    mesh
}

pub fn whole_mesh(faces: &Mesh, materials: &Materials) -> Gd<ArrayMesh> {
    array_mesh(&Vec::from_iter(faces.surfaces()), Positions::Floats, |own| {
        materials.dress(own.material)
    })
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
    Dress { material, appearances }: Dress,
) -> VarDictionary {
    let vertices = &surface.vertices;
    let (min, max) = vertices.iter().fold((Vec3A::MAX, Vec3A::MIN), |(min, max), vertex| {
        (min.min(vertex.position.into()), max.max(vertex.position.into()))
    });
    let mut format = ArrayFormat::VERTEX | ArrayFormat::COLOR | ArrayFormat::INDEX;
    let has_normals = !surface.details.is_empty() || appearances.is_some();
    let is_compressed = positions == Positions::Compressed && !has_normals;
    let two_floats = (ArrayCustomFormat::RG_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
    for (is_present, more) in [
        (has_normals, ArrayFormat::NORMAL | ArrayFormat::TANGENT),
        (!surface.details.is_empty(), ArrayFormat::TEX_UV),
        (!surface.extras.is_empty(), ArrayFormat::CUSTOM0 | ArrayFormat::from_ord(two_floats)),
        (is_compressed, ArrayFormat::FLAG_COMPRESS_ATTRIBUTES),
    ] {
        if is_present {
            format |= more;
        }
    }
    let (size, positions) = if is_compressed {
        compressed(vertices, min, max)
    } else {
        (max - min, floats(surface, appearances))
    };

    let mut fields = VarDictionary::new();
    fields.set("format", (format.ord() | LAYOUT) as i64);
    fields.set("primitive", PrimitiveType::TRIANGLES.ord());
    fields.set("aabb", Aabb::new(to_vector(min.into()), to_vector(size.into())));
    fields.set("vertex_count", vertices.len() as i64);
    fields.set("vertex_data", &positions);
    fields.set("attribute_data", &attributes(surface));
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
