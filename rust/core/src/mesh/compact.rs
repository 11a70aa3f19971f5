//! A chunk's mesh in a fifth of the room, kept so that it can be merged with others and set apart again.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec3, Vec3};

use super::greedy::quad_triangles;
use super::{Mesh, Surface, Vertex};
use crate::base::coords::Face;

/// The bits of a vertex that differ between the corners of a merged face.
const SHADE: u32 = 0x3fff << 3;

/// Some of a mesh's faces: those that [`Surface::outer_indices`] keeps, and those that it leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Share {
    pub outer: bool,
    pub caves: bool,
}

impl Share {
    pub const NONE: Self = Self { outer: false, caves: false };
    const ALL: Self = Self { outer: true, caves: true };

    pub fn covers(self, other: Self) -> bool {
        self.outer >= other.outer && self.caves >= other.caves
    }
}

/// A merged face.
#[derive(Clone, Copy)]
struct CompactQuad {
    /// Five bits for each coordinate of the first corner and of the third. Then whether it is flipped, and
    /// whether it is a cave's.
    place: u32,
    /// The bits that its vertices have in common.
    look: u32,
    shades: [u16; 4],
}

impl CompactQuad {
    fn new(corners: &[Vertex; 4], indices: &[u32; 6], is_in_cave: bool) -> Self {
        let bits = |corner: usize| {
            let UVec3 { x, y, z } = corners[corner].position.as_uvec3();
            x | y << 5 | z << 10
        };
        Self {
            place: bits(0) | bits(2) << 15 | (indices[0] % 4) << 30 | u32::from(is_in_cave) << 31,
            look: corners[0].packed & !SHADE,
            shades: corners.map(|corner| ((corner.packed & SHADE) >> 3) as u16),
        }
    }

    fn is_in(self, share: Share) -> bool {
        if self.place >> 31 != 0 { share.caves } else { share.outer }
    }

    fn add_to(self, surface: &mut Surface, offset: Vec3) {
        let face = Face::ALL[self.look as usize & 7];
        let (first, third) = (self.place & 0x7fff, self.place >> 15 & 0x7fff);
        let along_u = 31 << (5 * face.tangents()[0]);
        let corners =
            [first, first & !along_u | third & along_u, third, third & !along_u | first & along_u];
        let start = surface.vertices.len() as u32;
        surface
            .indices
            .extend(quad_triangles(face, self.place >> 30 & 1 != 0).map(|at| start + at));
        surface.vertices.extend(corners.into_iter().zip(self.shades).map(|(bits, shade)| Vertex {
            position: UVec3::new(bits & 31, bits >> 5 & 31, bits >> 10).as_vec3() + offset,
            packed: self.look | u32::from(shade) << 3,
        }));
    }
}

struct CompactSurface {
    /// A detailed surface whole, or else all but the faces' vertices and indices.
    rest: Surface,
    quads: Box<[CompactQuad]>,
    outer_count: usize,
}

impl CompactSurface {
    fn new(surface: &Surface) -> Self {
        if !surface.details.is_empty() {
            return Self { rest: surface.clone(), quads: Box::default(), outer_count: 0 };
        }
        let outer = surface.outer_indices.as_ref().unwrap_or(&surface.indices);
        let (outer, all) = (outer.as_chunks::<6>().0, surface.indices.as_chunks::<6>().0);
        let mut unmet = outer.iter().peekable();
        let quads =
            surface.vertices.as_chunks::<4>().0.iter().zip(all).map(|(corners, indices)| {
                CompactQuad::new(corners, indices, unmet.next_if_eq(&indices).is_none())
            });
        let rest = Surface { extras: surface.extras.clone(), ..surface.without_faces() };
        Self { rest, quads: quads.collect(), outer_count: outer.len() }
    }

    /// Surfaces of one kind can be joined. Meshes list theirs in this order.
    fn kind(&self) -> (bool, usize) {
        (!self.rest.details.is_empty(), self.rest.material.number())
    }

    fn vertex_count(&self, share: Share) -> usize {
        let outer = 4 * self.outer_count + self.rest.vertices.len();
        let caves = 4 * (self.quads.len() - self.outer_count);
        usize::from(share.outer) * outer + usize::from(share.caves) * caves
    }

    fn add_to(&self, surface: &mut Surface, share: Share, offset: Vec3) {
        let Surface { vertices, details, indices, extras, .. } = &self.rest;
        for (number, quad) in self.quads.iter().enumerate().filter(|(_, quad)| quad.is_in(share)) {
            surface.push_extras(extras.get(4 * number..4 * number + 4).unwrap_or_default());
            quad.add_to(surface, offset);
        }
        if share.outer && !vertices.is_empty() {
            surface.push_extras(extras);
            let start = surface.vertices.len() as u32;
            let moved = |vertex: &Vertex| Vertex { position: vertex.position + offset, ..*vertex };
            surface.vertices.extend(vertices.iter().map(moved));
            surface.details.extend(details);
            surface.indices.extend(indices.iter().map(|index| start + index));
        }
    }
}

pub(crate) struct CompactMesh {
    surfaces: Box<[CompactSurface]>,
    /// The kinds of face that it has.
    pub share: Share,
    pub vertex_count: usize,
}

impl CompactMesh {
    pub fn new(mesh: &Mesh) -> Self {
        let surfaces: Box<[_]> = mesh.0.iter().map(CompactSurface::new).collect();
        let count = |outer, caves| -> usize {
            surfaces.iter().map(|surface| surface.vertex_count(Share { outer, caves })).sum()
        };
        let (outer, caves) = (count(true, false), count(false, true));
        let share = Share { outer: outer > 0, caves: caves > 0 };
        Self { surfaces, share, vertex_count: outer + caves }
    }

    /// The mesh that it was made from.
    pub fn expand(&self) -> Mesh {
        let surfaces = self.surfaces.iter().map(|compact| {
            let mut surface = compact.rest.without_faces();
            surface.vertices.reserve_exact(compact.vertex_count(Share::ALL));
            surface.indices.reserve_exact(6 * compact.quads.len());
            compact.add_to(&mut surface, Share::ALL, Vec3::ZERO);
            if compact.outer_count < compact.quads.len() {
                let quads = compact.quads.iter().zip(surface.indices.chunks(6));
                let outer =
                    quads.filter(|(quad, _)| quad.is_in(Share { outer: true, caves: false }));
                let mut indices = Vec::with_capacity(6 * compact.outer_count);
                outer.for_each(|(_, own)| indices.extend(own));
                surface.outer_indices = Some(indices);
            }
            surface
        });
        Mesh(surfaces.collect())
    }
}

/// What one chunk adds to a merged mesh.
#[derive(Clone)]
pub(crate) struct Ingredient {
    pub mesh: Arc<CompactMesh>,
    pub share: Share,
    pub offset: Vec3,
}

impl Ingredient {
    pub fn vertex_count(&self) -> usize {
        self.mesh.surfaces.iter().map(|surface| surface.vertex_count(self.share)).sum()
    }
}

/// A run of one surface's indices.
#[derive(Clone)]
pub(crate) struct Span {
    pub surface: usize,
    pub indices: Range<usize>,
}

/// Joins meshes into one, and tells for each where its triangles went.
pub(crate) fn merge(ingredients: &[Ingredient]) -> (Mesh, Vec<Vec<Span>>) {
    let all = ingredients.iter().enumerate().flat_map(|(number, ingredient)| {
        let surfaces = ingredient.mesh.surfaces.iter();
        let with_faces = surfaces.filter(|surface| surface.vertex_count(ingredient.share) > 0);
        with_faces.map(move |surface| (surface, number))
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|(surface, _)| surface.kind());
    let (mut mesh, mut spans) = (Mesh::default(), vec![Vec::new(); ingredients.len()]);
    for alike in all.chunk_by(|first, second| first.0.kind() == second.0.kind()) {
        let mut merged = alike[0].0.rest.without_faces();
        let counts = alike.iter().map(|&(own, number)| own.vertex_count(ingredients[number].share));
        merged.vertices.reserve_exact(counts.sum());
        merged.indices.reserve(merged.vertices.capacity() / 4 * 6);
        for &(surface, number) in alike {
            let (Ingredient { share, offset, .. }, start) =
                (&ingredients[number], merged.indices.len());
            surface.add_to(&mut merged, *share, *offset);
            spans[number]
                .push(Span { surface: mesh.0.len(), indices: start..merged.indices.len() });
        }
        merged.complete_extras();
        mesh.0.push(merged);
    }
    (mesh, spans)
}
