//! Turns a chunk into faces to draw and faces to collide with.
//!
//! No block is unpacked. The packed indices of a chunk and of a one-cell rim around it are sieved
//! into one bit mask for each row. A shift and an and-not of those masks finds the exposed faces 16
//! at a time. Only their blocks are looked up, and the faces then merge greedily into rectangles.

mod caps;
mod compact;
mod detailed;
mod greedy;
pub(crate) mod horizon;
mod interior;
mod liquid;
mod lone;
mod merge_key;
mod occlusion;
mod padded;
mod rooms;
mod shading;
mod smooth_light;
#[cfg(test)]
mod tests;
mod tint;
mod translucent;
mod vertex;

use glam::Vec3;

pub(crate) use caps::{NO_CAP, caps};
pub(crate) use compact::{CompactMesh, Ingredient, Share, Span, merge};
pub use detailed::lone_block;
use greedy::{FaceGrid, Quad, quad_triangles};
pub(crate) use interior::Interior;
use merge_key::{LitMergeKey, MergeKey};
pub(crate) use occlusion::is_shaded_by;
pub(crate) use padded::Neighbourhood;
use padded::Padded;
pub(crate) use rooms::{Room, Rooms};
use smooth_light::{FULL_SKY, PaddedLight};
pub(crate) use tint::Tinter;
pub(crate) use translucent::DrawOrder;
use vertex::MeshBuilder;
pub use vertex::{Detail, Extra, Mesh, Surface, Vertex};

use crate::base::coords::{Area, Face};
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};
use crate::light::LightChunk;

/// All that a chunk's faces depend on besides the blocks.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub registry: &'a Registry,
    pub bounds: Area,
    pub draw_bounds: bool,
    pub ambient_occlusion: bool,
}

/// Scratch space that one thread reuses from chunk to chunk.
pub(crate) struct Mesher {
    padded: Padded,
    light: PaddedLight,
    unlit: FaceGrid<MergeKey>,
    lit: FaceGrid<LitMergeKey>,
    solid: FaceGrid<()>,
    mesh: MeshBuilder,
    triangles: Vec<Vec3>,
}

impl Default for Mesher {
    fn default() -> Self {
        Self {
            padded: Padded::new(),
            unlit: FaceGrid::new(),
            lit: FaceGrid::new(),
            solid: FaceGrid::new(),
            light: PaddedLight::new(),
            mesh: MeshBuilder::default(),
            triangles: Vec::new(),
        }
    }
}

impl Mesher {
    /// Sets the chunk that [`Self::mesh`] and [`Self::collider`] then work on.
    pub fn load(&mut self, neighbourhood: &Neighbourhood, rules: Rules) {
        self.padded.load(neighbourhood, rules);
    }

    /// Without `light`, all is in full sky light.
    pub fn mesh(&mut self, rules: Rules, light: Option<[&LightChunk; 27]>) -> Mesh {
        let flags = [flag::OPAQUE, flag::DRAWN].into_iter().chain(light.map(|_| flag::STOPS_LIGHT));
        flags.for_each(|flag| self.padded.make_masks(flag, rules.registry));
        self.light.load(light, &self.padded, rules);
        // Each direction is compiled on its own, so that its strides and axes are constants.
        let directions = [
            Self::add_cubes::<0>,
            Self::add_cubes::<1>,
            Self::add_cubes::<2>,
            Self::add_cubes::<3>,
            Self::add_cubes::<4>,
            Self::add_cubes::<5>,
        ];
        directions.into_iter().for_each(|add_cubes| add_cubes(self, rules, light.is_some()));
        detailed::add_faces(&self.padded, &self.light, rules, &mut self.mesh);
        self.mesh.take(rules.registry)
    }

    fn add_cubes<const FACE: usize>(&mut self, rules: Rules, is_lit: bool) {
        let Self { padded, light, unlit, lit, mesh, .. } = self;
        let (face, registry) = (Face::ALL[FACE], rules.registry);
        let has_open_blocks = padded.has_open_blocks();
        let (ahead, ring) = (Padded::stride(face.normal()), occlusion::ring(face));
        padded.for_each_exposed(
            face,
            flag::DRAWN,
            flag::OPAQUE,
            #[inline(always)]
            |cell, index| {
                let front = index.wrapping_add_signed(ahead);
                let block = padded.own_block(cell);
                let cover = if has_open_blocks && padded.has(front, flag::DRAWN) {
                    padded.block(front)
                } else {
                    Block::AIR
                };
                let Some(skin) =
                    registry.skin(block, face).filter(|_| !registry.blend_together(cover, block))
                else {
                    return;
                };
                let key = MergeKey::new(
                    skin,
                    if rules.ambient_occlusion {
                        occlusion::of_cube(padded, face, cell)
                    } else {
                        0
                    },
                );
                if !is_lit {
                    return unlit.insert(face, cell, key);
                }
                let colors = light.colors_of_face(front, &ring);
                if colors != [0; 4] {
                    // Light from a lamp changes from cell to cell, so such faces would seldom merge.
                    let quad = Quad::single(face, cell);
                    return mesh.push_colored_quad(quad, key, light.of_face(front, &ring), colors);
                }
                // Behind a slab, neighbouring faces can disagree on a corner's light.
                let apart =
                    registry.has(cover, flag::STOPS_LIGHT) && cell.iter().sum::<usize>() % 2 == 0;
                lit.insert(
                    face,
                    cell,
                    LitMergeKey { key, apart, light: light.of_face(front, &ring) },
                );
            },
        );
        unlit.merge(face, |quad, key| mesh.push_quad(quad, key, [FULL_SKY; 4]));
        lit.merge(face, |quad, lit| mesh.push_quad(quad, lit.key, lit.light));
    }

    pub fn survey(&self, mesh: &mut Mesh) -> Interior {
        Interior::survey(self.padded.inner_rows(flag::OPAQUE).map(|row| !row), mesh)
    }

    /// Triangles, clockwise from outside. Cubes merge across block types and ignore shading.
    pub fn collider(&mut self, rules: Rules) -> Vec<Vec3> {
        let Self { padded, solid, triangles, .. } = self;
        padded.make_masks(flag::SOLID, rules.registry);
        triangles.clear();
        for face in Face::ALL {
            padded.for_each_exposed(face, flag::SOLID, flag::SOLID, |cell, _| {
                solid.insert(face, cell, ())
            });
            solid.merge(face, |quad: Quad, ()| {
                let corners = quad.corners();
                triangles
                    .extend(quad_triangles(face, false).map(|corner| corners[corner as usize]));
            });
        }
        detailed::add_collision_faces(padded, rules.registry, triangles);
        triangles.clone()
    }
}
