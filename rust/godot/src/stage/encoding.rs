//! The bytes of a surface's vertices, laid out as in a saved mesh.

use godot::prelude::*;
use voxel_core::backend::texture_tangent;
use voxel_core::glam::{Vec2, Vec3, Vec3A, Vec3Swizzles, vec2};
use voxel_core::{Appearance, Surface, Vertex};

pub fn bytes<const N: usize>(values: impl ExactSizeIterator<Item = [u8; N]>) -> PackedByteArray {
    let mut array = PackedByteArray::new();
    array.resize(values.len() * N);
    fill(array.as_mut_slice(), values);
    array
}

fn fill<const N: usize>(slots: &mut [u8], values: impl Iterator<Item = [u8; N]>) {
    slots.as_chunks_mut().0.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
}

#[inline]
fn joined<const WORDS: usize, const N: usize>(words: [u32; WORDS]) -> [u8; N] {
    let words = words.map(u32::to_le_bytes);
    std::array::from_fn(|byte| words[byte / 4][byte % 4])
}

/// The colour of each vertex, then its UV if it has one, then its extra as two floats.
pub fn attributes(Surface { vertices, details, extras, .. }: &Surface) -> PackedByteArray {
    let colors = vertices.iter().map(|vertex| vertex.packed);
    let uvs = details.iter().map(|detail| detail.uv.to_array().map(f32::to_bits));
    let more =
        extras.iter().map(|extra| [extra.light, extra.tint].map(|own| (own as f32).to_bits()));
    let with_one = |(color, [a, b]): (u32, [u32; 2])| joined::<3, 12>([color, a, b]);
    match (details.is_empty(), extras.is_empty()) {
        (true, true) => bytes(colors.map(u32::to_le_bytes)),
        (false, true) => bytes(colors.zip(uvs).map(with_one)),
        (true, false) => bytes(colors.zip(more).map(with_one)),
        (false, false) => bytes(
            colors
                .zip(uvs)
                .zip(more)
                .map(|((color, [u, v]), [a, b])| joined::<5, 20>([color, u, v, a, b])),
        ),
    }
}

/// All the positions, and then the normal and the tangent of each vertex, if it is to have them. With
/// `appearances`, the tangents follow the textures.
pub fn floats(surface: &Surface, appearances: Option<&[Appearance]>) -> PackedByteArray {
    let Surface { vertices, details, .. } = surface;
    let has_normals = !details.is_empty() || appearances.is_some();
    let mut array = PackedByteArray::new();
    array.resize(vertices.len() * if has_normals { 20 } else { 12 });
    let (positions, frames) = array.as_mut_slice().split_at_mut(vertices.len() * 12);
    fill(
        positions,
        vertices.iter().map(|own| joined::<3, 12>(own.position.to_array().map(f32::to_bits))),
    );
    match appearances {
        None => {
            let mut last = (Vec3::NAN, [0; 8]);
            fill(
                frames,
                details.iter().map(|detail| {
                    if detail.normal != last.0 {
                        last = (
                            detail.normal,
                            frame(detail.normal, detail.normal.any_orthogonal_vector(), false),
                        );
                    }
                    last.1
                }),
            );
        }
        Some(appearances) if details.is_empty() => fill(
            frames,
            vertices.iter().map(|vertex| {
                let [normal, tangent] = texture_tangent(vertex.packed, appearances);
                frame(normal, tangent, false)
            }),
        ),
        Some(_) => fill_along_textures(frames.as_chunks_mut().0, surface),
    }
    array
}

/// Godot spreads the 16 bits over the surface's box, whose size this gives too. It is made a little
/// larger than the faces, so that a block is a whole number of steps and no position is rounded.
pub fn compressed(vertices: &[Vertex], min: Vec3A, max: Vec3A) -> (Vec3A, PackedByteArray) {
    let most = f32::from(u16::MAX);
    let steps_per_block = (most / (max - min).max(Vec3A::ONE)).floor();
    let [min_at, steps] = [min, steps_per_block].map(|vector| vector.as_ivec3());
    let data = bytes(vertices.iter().map(|vertex| {
        let [x, y, z] = ((vertex.position.as_ivec3() - min_at) * steps).as_u64vec3().to_array();
        (x | y << 16 | z << 32).to_le_bytes()
    }));
    (most / steps_per_block, data)
}

/// No vertex is shared between faces, so each takes the tangent of any triangle that it is in.
fn fill_along_textures(
    frames: &mut [[u8; 8]],
    Surface { vertices, details, indices, .. }: &Surface,
) {
    for triangle in indices.as_chunks::<3>().0.iter().map(|own| own.map(|index| index as usize)) {
        let [(origin, uv), first, second] =
            triangle.map(|at| (vertices[at].position, details[at].uv));
        let [(a, along_a), (b, along_b)] =
            [first, second].map(|corner| (corner.0 - origin, corner.1 - uv));
        let sign = along_a.perp_dot(along_b).signum();
        let (right, down) =
            ((a * along_b.y - b * along_a.y) * sign, (b * along_a.x - a * along_b.x) * sign);
        for at in triangle {
            let normal = details[at].normal;
            let tangent =
                (right - normal * normal.dot(right)).normalize_or(normal.any_orthogonal_vector());
            frames[at] = frame(normal, tangent, normal.cross(tangent).dot(down) > 0.0);
        }
    }
}

/// As `Vector3::octahedron_encode` and `octahedron_tangent_encode` have them, in 16 bits a number.
fn frame(normal: Vec3, tangent: Vec3, is_mirrored: bool) -> [u8; 8] {
    let Vec2 { x, y } = on_octahedron(tangent);
    let y = y.max(1.0 / 32767.0) * 0.5 + 0.5;
    let pair = |point: Vec2| (point.x * 65535.0) as u32 | ((point.y * 65535.0) as u32) << 16;
    // Godot reads these bits of a tangent as the mark of a compressed mesh. The others mean the same direction.
    let tangent = Some(pair(vec2(x, if is_mirrored { 1.0 - y } else { y })))
        .filter(|&bits| bits != 0xffff_0000);
    joined([pair(on_octahedron(normal)), tangent.unwrap_or(u32::MAX)])
}

fn on_octahedron(direction: Vec3) -> Vec2 {
    let point = direction / direction.abs().element_sum().max(f32::MIN_POSITIVE);
    let sides = Vec2::select(point.xy().cmpge(Vec2::ZERO), Vec2::ONE, Vec2::NEG_ONE);
    (if point.z >= 0.0 { point.xy() } else { (1.0 - point.yx().abs()) * sides }) * 0.5 + 0.5
}
