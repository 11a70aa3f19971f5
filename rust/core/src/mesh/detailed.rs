//! The faces of the blocks that do not merge: slabs, stairs, plants and models.

use glam::{IVec3, Vec2, Vec3, vec2, vec3};

use super::padded::Padded;
use super::smooth_light::PaddedLight;
use super::vertex::{DETAILED_FACE, MeshBuilder, PLANT_FACE};
use super::{Detail, Rules, Surface, Vertex, occlusion};
use crate::base::coords::Face;
use crate::blocks::block::Block;
use crate::blocks::form::{Form, PLANT_BOX, Panel, box_panel, exposed_panels};
use crate::blocks::material::Material;
use crate::blocks::registry::{Transparency, flag};

/// The two planes of a plant, each as its top left and its bottom right corner.
const PLANT_PLANES: [[Vec3; 2]; 2] = [
    [vec3(0.15, 1.0, 0.15), vec3(0.85, 0.0, 0.85)],
    [vec3(0.15, 1.0, 0.85), vec3(0.85, 0.0, 0.15)],
];

fn detailed_blocks<'a>(
    padded: &'a Padded,
    rules: Rules<'a>,
) -> impl Iterator<Item = (IVec3, usize, Block)> + 'a {
    padded.detailed_cells(rules.registry).map(|(cell, index)| (cell, index, padded.block(index)))
}

/// The eighths of the neighbour toward `face` that `covers` says are in the way.
fn cover(
    padded: &Padded,
    rules: Rules,
    index: usize,
    face: Face,
    covers: impl Fn(Block) -> bool,
) -> u8 {
    let front = index.wrapping_add_signed(Padded::stride(face.normal()));
    let block = padded.block(front);
    match block {
        _ if padded.is_closed(front) => u8::MAX,
        Block::AIR => 0,
        _ if covers(block) => rules.registry.type_of(block).form.octants(block.state()),
        _ => 0,
    }
}

pub(super) fn add_faces(
    padded: &Padded,
    light: &PaddedLight,
    rules: Rules,
    mesh: &mut MeshBuilder,
) {
    let registry = rules.registry;
    for (cell, index, block) in detailed_blocks(padded, rules) {
        let block_type = registry.type_of(block);
        let surface = mesh.surface(Material::of(block_type).number(), true);
        let (origin, own_light) = (cell.as_vec3(), light.of_cell(index));
        let appearance = registry.appearance(Block::new(block.id(), 0), Face::NegZ);
        match &block_type.form {
            Form::Cross => add_plant(surface, |position| {
                Vertex::new(origin + position, PLANT_FACE, 0, own_light, appearance)
            }),
            Form::Model(model) => {
                for corner in model.corners(block.state()) {
                    surface.indices.push(surface.vertices.len() as u32);
                    surface.vertices.push(Vertex::new(
                        origin + corner.position,
                        DETAILED_FACE,
                        0,
                        own_light,
                        appearance,
                    ));
                    surface.details.push(Detail { normal: corner.normal, uv: corner.uv });
                }
            }
            form => {
                let hides = |other: Block| {
                    other.id() == block.id()
                        || registry.type_of(other).transparency == Transparency::Opaque
                };
                exposed_panels(
                    form.octants(block.state()),
                    |face| cover(padded, rules, index, face, hides),
                    |panel| {
                        let shading = panel_shading(panel, index, padded, light, rules);
                        let appearance = registry.appearance(block, panel.face);
                        add_panel(surface, panel, block.yaw(), |position, corner| {
                            Vertex::new(
                                origin + position,
                                DETAILED_FACE,
                                shading[corner].0,
                                shading[corner].1,
                                appearance,
                            )
                        });
                    },
                );
            }
        }
    }
}

pub(super) fn add_collision_faces(padded: &Padded, rules: Rules, triangles: &mut Vec<Vec3>) {
    let collides = |block| rules.registry.has(block, flag::COLLIDES);
    for (cell, index, block) in detailed_blocks(padded, rules).filter(|found| collides(found.2)) {
        let origin = cell.as_vec3();
        let mut add = |panel: Panel| {
            triangles.extend(
                panel.face.triangles().map(|corner| origin + panel.corners[corner as usize]),
            )
        };
        match &rules.registry.type_of(block).form {
            Form::Cube => {}
            Form::Cross => Face::ALL.into_iter().for_each(|face| add(box_panel(PLANT_BOX, face))),
            Form::Model(model) => triangles
                .extend(model.corners(block.state()).iter().map(|corner| origin + corner.position)),
            form => exposed_panels(
                form.octants(block.state()),
                |face| cover(padded, rules, index, face, collides),
                add,
            ),
        }
    }
}

/// The occlusion and the light at each corner, blended from those that a cube's face would have.
fn panel_shading(
    panel: Panel,
    index: usize,
    padded: &Padded,
    light: &PaddedLight,
    rules: Rules,
) -> [(u32, u16); 4] {
    let ahead = index.wrapping_add_signed(Padded::stride(panel.face.normal()));
    let is_inner = panel.corners[0][panel.face.axis()] == 0.5;
    let front = if is_inner && light.has_light(index) { index } else { ahead };
    let ring = occlusion::ring(panel.face);
    let occlusion = occlusion::of_face(padded, if is_inner { index } else { ahead }, &ring, rules);
    let levels = match light.has_light(front) || !is_inner {
        true => light.of_face(front, &ring),
        false => [light.of_cell(index); 4],
    };
    panel.corners.map(|corner| {
        let [u, v] = panel.face.tangents().map(|axis| corner[axis]);
        let blend = |values: [u16; 4]| {
            let [a, b, c, d] = values.map(f32::from);
            ((a + (b - a) * u) * (1.0 - v) + (d + (c - d) * u) * v) as u16
        };
        let shade = blend([0, 2, 4, 6].map(|shift| u16::from(occlusion >> shift & 3)));
        (
            shade.into(),
            blend(levels.map(|level| level & 63)) | blend(levels.map(|level| level >> 6)) << 6,
        )
    })
}

fn add_panel(
    surface: &mut Surface,
    panel: Panel,
    yaw: usize,
    vertex: impl Fn(Vec3, usize) -> Vertex,
) {
    let first = surface.vertices.len() as u32;
    surface.indices.extend(panel.face.triangles().map(|corner| first + corner));
    for (corner, position) in panel.corners.into_iter().enumerate() {
        surface.vertices.push(vertex(position, corner));
        surface.details.push(Detail {
            normal: panel.face.normal().as_vec3(),
            uv: texture_place(panel.face, yaw, position),
        });
    }
}

/// As the shader lays a texture on a cube's face.
fn texture_place(face: Face, yaw: usize, position: Vec3) -> Vec2 {
    let along = Vec2::from(face.tangents().map(|axis| position[axis] - 0.5));
    let is_level = face.axis() == 1;
    let along = (0..if is_level { yaw } else { 0 }).fold(along, |along, _| along.perp());
    let is_mirrored = matches!(face, Face::PosX | Face::NegY | Face::NegZ);
    along * vec2(if is_mirrored { -1.0 } else { 1.0 }, if is_level { 1.0 } else { -1.0 }) + 0.5
}

fn add_plant(surface: &mut Surface, vertex: impl Fn(Vec3) -> Vertex) {
    for [start, end] in PLANT_PLANES {
        let first = surface.vertices.len() as u32;
        surface.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        for uv in Face::CORNERS.map(|corner| Vec2::from(corner.map(f32::from))) {
            surface.vertices.push(vertex(start + (end - start) * vec3(uv.x, uv.y, uv.x)));
            surface.details.push(Detail { normal: Vec3::Y, uv });
        }
    }
}
