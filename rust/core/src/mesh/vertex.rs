//! The triangles of a chunk, ready for the graphics card.

use glam::Vec3;

use super::Look;
use super::greedy::Quad;
use crate::Transparency;

const FULL_SKY_LIGHT: u32 = 60;

/// 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In cells, from the chunk's lowest corner.
    pub position: Vec3,
    /// From the lowest bit: the face (3 bits: -x, +x, -y, +y, -z, +z), occlusion (2), sky light
    /// and block light (6 each, in quarter levels), and the index of the appearance (15).
    pub packed: u32,
}

/// Quads that share a material. Each has four vertices in a row, so a shader knows its corner.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The quads' corners.
    pub vertices: Vec<Vertex>,
    /// Triangles, clockwise from the front.
    pub indices: Vec<u32>,
}

/// All the visible faces of a chunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    surfaces: [Surface; 3],
}

impl Mesh {
    /// The surfaces that have any faces.
    pub fn surfaces(&self) -> impl Iterator<Item = (Transparency, &Surface)> {
        let all = Transparency::ALL.into_iter().zip(&self.surfaces);
        all.filter(|(_, surface)| !surface.vertices.is_empty())
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.surfaces().next().is_none()
    }

    pub(super) fn clear(&mut self) {
        for surface in &mut self.surfaces {
            surface.vertices.clear();
            surface.indices.clear();
        }
    }

    #[inline]
    pub(super) fn push(&mut self, quad: Quad, look: Look) {
        let surface = &mut self.surfaces[look.surface as usize];
        let occlusion = [0, 2, 4, 6].map(|shift| u32::from(look.occlusion >> shift & 3));
        // Splitting between the lighter pair keeps a dark corner from streaking across the quad.
        let flipped = occlusion[0] + occlusion[2] > occlusion[1] + occlusion[3];
        let first = surface.vertices.len() as u32;
        surface.indices.extend(quad.triangles(flipped).map(|corner| first + corner));
        let shared = quad.face as u32 | FULL_SKY_LIGHT << 5 | u32::from(look.appearance) << 17;
        let corners = quad.corners().into_iter().zip(occlusion);
        surface.vertices.extend(
            corners
                .map(|(position, occlusion)| Vertex { position, packed: shared | occlusion << 3 }),
        );
    }
}
