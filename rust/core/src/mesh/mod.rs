//! Turns a chunk into faces to draw and faces to collide with.
//!
//! A chunk and a one-cell rim of its neighbours are unpacked, and summed up as one bit mask a
//! row. A shift and an and-not of those masks finds the exposed faces 16 at a time; the faces
//! then merge greedily into rectangles.

mod detailed;
mod greedy;
mod occlusion;
mod padded;
mod rooms;
mod smooth_light;
#[cfg(test)]
mod tests;
mod vertex;

use glam::Vec3;

use greedy::{FaceGrid, Quad};
pub(crate) use occlusion::is_shaded_by;
pub(crate) use padded::Neighbourhood;
use padded::Padded;
pub(crate) use rooms::Rooms;
use smooth_light::PaddedLight;
use vertex::MeshBuilder;
pub use vertex::{Detail, Material, Mesh, Surface, Vertex};

use crate::coords::Face;
use crate::light::LightChunk;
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
    material: Material,
    /// Sky light and block light at each corner, as a vertex has them.
    light: [u16; 4],
    /// Differs between neighbouring faces that must not merge.
    apart: bool,
}

/// Scratch space that one thread reuses from chunk to chunk.
pub(crate) struct Mesher {
    padded: Padded,
    light: PaddedLight,
    drawn: FaceGrid<Look>,
    solid: FaceGrid<()>,
    mesh: MeshBuilder,
    triangles: Vec<Vec3>,
}

impl Mesher {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            padded: Padded::new(),
            drawn: FaceGrid::new(),
            solid: FaceGrid::new(),
            light: PaddedLight::new(),
            mesh: MeshBuilder::default(),
            triangles: Vec::new(),
        })
    }

    /// Unpacks the chunk that [`Self::mesh`] and [`Self::collider`] then work on.
    pub fn load(&mut self, neighbourhood: &Neighbourhood, rules: Rules) {
        self.padded.load(neighbourhood, rules);
    }

    /// Without `light`, all is in full sky light.
    pub fn mesh(&mut self, rules: Rules, light: Option<&[LightChunk; 27]>) -> Mesh {
        let Self { padded, drawn, mesh, .. } = self;
        let registry = rules.registry;
        self.light.load(light, padded, rules);
        for face in Face::ALL {
            let ahead = Padded::stride(face.normal());
            let ring = occlusion::ring(face);
            padded.for_each_exposed(face, flag::DRAWN, flag::OPAQUE, |cell, index| {
                let front = index.wrapping_add_signed(ahead);
                let block = padded.block(index);
                if registry.has(block, flag::DETAILED) || registry.hides(padded.block(front), block)
                {
                    return;
                }
                let look = Look {
                    appearance: registry.appearance(block, face),
                    occlusion: occlusion::of_face(padded, front, &ring, rules),
                    material: Material::of(registry.type_of(block)),
                    light: self.light.of_face(front, &ring),
                    // Behind a slab, neighbouring faces can disagree on a corner's light.
                    apart: registry.has(padded.block(front), flag::STOPS_LIGHT)
                        && cell.iter().sum::<usize>() % 2 == 0,
                };
                drawn.insert(face, cell, look);
            });
            drawn.merge(face, |quad, look| mesh.push_quad(quad, look));
        }
        detailed::add_faces(padded, &self.light, rules, mesh);
        mesh.take()
    }

    pub fn rooms(&self) -> Rooms {
        Rooms::flood(self.padded.inner_rows(flag::OPAQUE).map(|row| !row))
    }

    /// Triangles, clockwise from outside. Cubes merge across block types and ignore shading.
    pub fn collider(&mut self, rules: Rules) -> Vec<Vec3> {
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
        detailed::add_collision_faces(padded, rules, triangles);
        triangles.clone()
    }
}
