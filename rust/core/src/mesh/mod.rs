//! Turns a chunk into faces to draw and faces to collide with.
//!
//! A chunk and a one-cell rim of its neighbours are unpacked, and summed up as one bit mask a
//! row. A shift and an and-not of those masks finds the exposed faces 16 at a time; the faces
//! then merge greedily into rectangles.

mod greedy;
mod occlusion;
mod padded;
#[cfg(test)]
mod tests;
mod vertex;

use glam::Vec3;

use greedy::{FaceGrid, Quad};
pub(crate) use occlusion::is_shaded_by;
pub(crate) use padded::Neighbourhood;
use padded::Padded;
pub use vertex::{Mesh, Surface, Vertex};

use crate::coords::Face;
use crate::registry::flag;
use crate::{Area, Registry};

/// All that a chunk's faces depend on besides the blocks.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub registry: &'a Registry,
    pub bounds: Area,
    pub draw_bounds: bool,
    pub ambient_occlusion: bool,
}

/// What must be equal for two faces to merge.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(4))]
struct Look {
    appearance: u16,
    /// Two bits a corner.
    occlusion: u8,
    surface: u8,
}

/// Scratch space that one thread reuses from chunk to chunk.
pub(crate) struct Mesher {
    padded: Padded,
    drawn: FaceGrid<Look>,
    solid: FaceGrid<()>,
    mesh: Mesh,
    triangles: Vec<Vec3>,
}

impl Mesher {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            padded: Padded::new(),
            drawn: FaceGrid::new(),
            solid: FaceGrid::new(),
            mesh: Mesh::default(),
            triangles: Vec::new(),
        })
    }

    /// Unpacks the chunk that [`Self::mesh`] and [`Self::collider`] then work on.
    pub fn load(&mut self, neighbourhood: &Neighbourhood, rules: Rules) {
        self.padded.load(neighbourhood, rules);
    }

    pub fn mesh(&mut self, rules: Rules) -> Mesh {
        let Self { padded, drawn, mesh, .. } = self;
        let registry = rules.registry;
        mesh.clear();
        for face in Face::ALL {
            let ahead = Padded::stride(face.normal());
            let ring = occlusion::ring(face);
            padded.for_each_exposed(face, flag::DRAWN, flag::OPAQUE, |cell, index| {
                let front = index.wrapping_add_signed(ahead);
                let block = padded.block(index);
                if registry.hides(padded.block(front), block) {
                    return;
                }
                let occlusion = match rules.ambient_occlusion {
                    true => occlusion::at_corners(ring.map(|offset| {
                        registry.has(padded.block(front.wrapping_add_signed(offset)), flag::OPAQUE)
                    })),
                    false => 0,
                };
                let surface = registry.type_of(block).transparency as u8;
                let appearance = registry.appearance(block, face);
                drawn.insert(face, cell, Look { appearance, occlusion, surface });
            });
            drawn.merge(face, |quad, look| mesh.push(quad, look));
        }
        // The clone is exactly as large as it must be, and allocates nothing if it is empty.
        mesh.clone()
    }

    /// Triangles, clockwise from outside. They merge across block types and ignore shading.
    pub fn collider(&mut self) -> Vec<Vec3> {
        let Self { padded, solid, triangles, .. } = self;
        triangles.clear();
        for face in Face::ALL {
            padded.for_each_exposed(face, flag::SOLID, flag::SOLID, |cell, _| {
                solid.insert(face, cell, ())
            });
            solid.merge(face, |quad: Quad, ()| {
                let corners = quad.corners();
                triangles.extend(quad.triangles(false).map(|corner| corners[corner as usize]));
            });
        }
        triangles.clone()
    }
}
