//! The triangles of a chunk, ready for the graphics card.

use glam::{Vec2, Vec3};

use super::greedy::{Quad, quad_triangles};
use super::merge_key::MergeKey;
use super::translucent::cut_at_planes;
use crate::blocks::material::Material;
use crate::blocks::registry::Registry;

/// In place of a cube's face: the vertex has a [`Detail`].
pub(super) const DETAILED_FACE: u32 = 6;
/// The same, for a plant, which is lit alike from both sides.
pub(super) const PLANT_FACE: u32 = 7;

/// 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In cells, from the chunk's lowest corner.
    pub position: Vec3,
    /// From the lowest bit: the face (3 bits: -x, +x, -y, +y, -z, +z, detailed, plant), occlusion
    /// (2), sky light and block light (6 each, in quarter levels), and the appearance (15).
    pub packed: u32,
}

impl Vertex {
    #[inline]
    pub(crate) fn new(
        position: Vec3,
        face: u32,
        occlusion: u32,
        light: u16,
        appearance: u16,
    ) -> Self {
        Self {
            position,
            packed: face | occlusion << 3 | u32::from(light) << 5 | u32::from(appearance) << 17,
        }
    }
}

/// What a vertex has besides, unless it belongs to a merged cube face.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The normal.
    pub normal: Vec3,
    /// The place in the texture.
    pub uv: Vec2,
}

/// What only some vertices have: two whole numbers, each of which a float holds exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extra {
    /// Red, green and blue light (6 bits each, in quarter levels), and then six bits of chance. It is -1
    /// for a block that is not part of the terrain.
    pub light: i32,
    /// What the biome's tint takes from red, green and blue (8 bits each).
    pub tint: i32,
}

impl Extra {
    pub(super) const LONE: Self = Self { light: -1, tint: 0 };

    #[inline]
    pub(super) fn new(colors: u32, dice: u8) -> Self {
        Self { light: (colors | u32::from(dice & 63) << 18) as i32, tint: 0 }
    }

    pub(super) fn set_tint(&mut self, [red, green, blue]: [u8; 3]) {
        self.tint = i32::from_le_bytes([!red, !green, !blue, 0]);
    }
}

/// Triangles that share a material.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// What they are drawn with.
    pub material: Material,
    /// The corners. Each merged face has four in a row, so a shader knows which it has.
    pub vertices: Vec<Vertex>,
    /// One for each vertex, or none on a surface of merged faces.
    pub details: Vec<Detail>,
    /// Triangles, clockwise from the front.
    pub indices: Vec<u32>,
    /// Those that are drawn for [`Showing::Outside`](crate::Showing::Outside), if not all.
    pub outer_indices: Option<Vec<u32>>,
    /// Whether its material is that of a translucent block, so that the order of its triangles shows.
    pub is_translucent: bool,
    /// One for each vertex, or none if all would be zero.
    #[doc(hidden)]
    pub extras: Vec<Extra>,
}

impl Surface {
    /// Gives the next vertex its extra. Those that have none get theirs from [`Self::complete_extras`].
    #[inline(always)]
    pub(super) fn push_extra(&mut self, extra: Extra) {
        if extra != Extra::default() {
            self.push_extras(&[extra]);
        }
    }

    /// The same for the next few.
    #[inline]
    pub(super) fn push_extras(&mut self, extras: &[Extra]) {
        if !extras.is_empty() {
            self.extras.resize(self.vertices.len(), Extra::default());
            self.extras.extend_from_slice(extras);
        }
    }

    pub(super) fn complete_extras(&mut self) {
        if !self.extras.is_empty() {
            self.extras.resize(self.vertices.len(), Extra::default());
        }
    }

    pub(super) fn without_faces(&self) -> Self {
        Self { material: self.material, is_translucent: self.is_translucent, ..Self::default() }
    }
}

/// All the visible faces of a chunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh(pub(super) Vec<Surface>);

impl Mesh {
    /// Its surfaces, none of them empty. Those of merged faces come first.
    pub fn surfaces(&self) -> &[Surface] {
        &self.0
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn surfaces_mut(&mut self) -> &mut [Surface] {
        &mut self.0
    }
}

/// Two surfaces for each material, whose room is kept from chunk to chunk.
#[derive(Default)]
pub(super) struct MeshBuilder(Vec<Surface>);

impl MeshBuilder {
    #[inline]
    pub fn surface(&mut self, material_number: usize, is_detailed: bool) -> &mut Surface {
        let index = material_number * 2 + usize::from(is_detailed);
        while self.0.len() <= index {
            self.0.push(Surface {
                material: Material::numbered(self.0.len() / 2),
                ..Surface::default()
            });
        }
        &mut self.0[index]
    }

    #[inline(always)]
    pub fn push_quad(&mut self, quad: Quad, key: MergeKey, light: [u16; 4]) {
        let (surface, occlusion) = (self.surface(key.material_number(), false), key.occlusion());
        // Splitting between the lighter pair keeps a dark corner from streaking across the quad.
        let flipped = occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3];
        let first = surface.vertices.len() as u32;
        let mut indices = *quad_triangles(quad.face, flipped);
        indices.iter_mut().for_each(|corner| *corner += first);
        surface.indices.extend_from_slice(&indices);
        let corners = quad.corners();
        let vertex = |i: usize| {
            Vertex::new(corners[i], quad.face as u32, occlusion[i], light[i], key.appearance())
        };
        surface.vertices.extend_from_slice(&[vertex(0), vertex(1), vertex(2), vertex(3)]);
    }

    /// The same for a face in coloured light.
    pub fn push_colored_quad(
        &mut self,
        quad: Quad,
        key: MergeKey,
        light: [u16; 4],
        colors: [u32; 4],
    ) {
        self.surface(key.material_number(), false)
            .push_extras(&colors.map(|own| Extra::new(own, 0)));
        self.push_quad(quad, key, light);
    }

    /// A copy that is exactly as large as it must be, and allocates nothing if it is empty.
    pub fn take(&mut self, registry: &Registry) -> Mesh {
        let used = self.0.iter_mut().filter(|surface| !surface.vertices.is_empty());
        let copies = used.map(|surface| {
            surface.complete_extras();
            let mut copy = surface.clone();
            copy.is_translucent = registry.is_translucent(copy.material);
            if copy.is_translucent && copy.details.is_empty() {
                cut_at_planes(&mut copy);
            }
            surface.vertices.clear();
            surface.details.clear();
            surface.extras.clear();
            surface.indices.clear();
            copy
        });
        let mut surfaces: Vec<_> = copies.collect();
        surfaces.sort_by_key(|surface| !surface.details.is_empty());
        Mesh(surfaces)
    }
}
