//! The faces of the blocks that do not merge: those made of boxes, plants and models.

use glam::{IVec3, Mat3, Vec2, Vec3, vec3};

use super::liquid::{Sheet, sheets};
use super::padded::Padded;
use super::shading::{CellShading, Shade};
use super::smooth_light::PaddedLight;
use super::vertex::{DETAILED_FACE, Extra, MeshBuilder, PLANT_FACE};
use super::{Detail, Mesh, Rules, Surface, Vertex};
use crate::base::coords::{Area, Face};
use crate::base::hash::mix;
use crate::blocks::appearance::texture_axes;
use crate::blocks::behaviour::Matter;
use crate::blocks::block::Block;
use crate::blocks::block_type::Transparency;
use crate::blocks::form::{Cover, Form, Joins, Panel};
use crate::blocks::material::Material;
use crate::blocks::registry::{Registry, flag};

/// The two planes of a plant, each as its top left and its bottom right corner.
const PLANT_PLANES: [[Vec3; 2]; 2] = [
    [vec3(0.15, 1.0, 0.15), vec3(0.85, 0.0, 0.85)],
    [vec3(0.15, 1.0, 0.85), vec3(0.85, 0.0, 0.15)],
];

pub(super) fn add_faces(
    padded: &Padded,
    light: &PaddedLight,
    rules: Rules,
    mesh: &mut MeshBuilder,
) {
    let registry = rules.registry;
    for (cell, index) in padded.cells_where(|block| registry.has(block, flag::DETAILED)) {
        let block = padded.block(index);
        let block_type = registry.type_of(block);
        let place = (padded.at.area().min + cell).as_i64vec3().to_array();
        let dice = block_type
            .traits
            .has_variations
            .then(|| place.iter().fold(0, |hash, &along| mix(hash ^ along as u64)));
        let joins = || registry.joins(block, |face| padded.block(Padded::beside(index, face)));
        let surface = mesh.surface(Material::of(block_type).number(), true);
        let mut writer = Writer { surface, origin: cell.as_vec3(), dice: dice.unwrap_or(0) as u8 };
        writer.add_block(block, joins, CellShading::new(index, padded, light, rules));
    }
}

/// A block by itself in daylight, with the middle of its cell at the origin. Its arms reach left and right.
pub fn lone_block(registry: &Registry, block: Block) -> Mesh {
    let bounds = Area::new(IVec3::ZERO, IVec3::ONE);
    let rules = Rules { registry, bounds, draw_bounds: true, ambient_occlusion: false };
    let (padded, light, mut mesh) = (Padded::new(), PaddedLight::new(), MeshBuilder::default());
    let surface = mesh.surface(Material::of(registry.type_of(block)).number(), true);
    let shading = CellShading::new(Padded::stride(IVec3::ONE) as usize, &padded, &light, rules);
    if registry.has(block, flag::DRAWN) {
        Writer { surface, origin: Vec3::splat(-0.5), dice: 0 }.add_block(
            block,
            || Joins(0b1010),
            shading,
        );
    }
    let mut extra = Extra::LONE;
    extra.set_tint(registry.type_of(block).traits.mean_biome_tint());
    surface.extras = vec![extra; surface.vertices.len()];
    mesh.take(registry)
}

/// Cubes that collide as they look have merged faces instead.
pub(super) fn add_collision_faces(padded: &Padded, registry: &Registry, triangles: &mut Vec<Vec3>) {
    let collides = |block| registry.has(block, flag::COLLIDES);
    for (cell, index) in
        padded.cells_where(|block| collides(block) && !registry.has(block, flag::SOLID))
    {
        let (block, origin) = (padded.block(index), cell.as_vec3());
        let (body, beside) =
            (registry.body(block), |face| padded.block(Padded::beside(index, face)));
        if let Some(model) = &body.model {
            let corners = model.parts().flatten();
            triangles
                .extend(corners.map(|corner| origin + rotated(corner.position, body.rotation)));
            continue;
        }
        let cover = |face: Face| match beside(face) {
            _ if padded.is_closed(Padded::beside(index, face)) => Cover::Everything,
            other if !collides(other) || registry.body(other).model.is_some() => Cover::Nothing,
            // A collider is built without the diagonal chunks, so only the arm toward this block is known.
            other => {
                let joins = registry
                    .joins(other, |back| if back == face.opposite() { block } else { Block::AIR });
                Cover::By(registry.body(other).feel.hull(joins))
            }
        };
        body.feel.hull(registry.joins(block, beside)).for_each_exposed(cover, |panel| {
            let corners = panel.corners();
            triangles
                .extend(panel.face.triangles().map(|corner| origin + corners[corner as usize]));
        });
    }
}

/// What hides the side toward `face` of the block at `index`.
fn cover<'a>(
    padded: &Padded,
    registry: &'a Registry,
    (block, index): (Block, usize),
    face: Face,
) -> Cover<'a> {
    let front = Padded::beside(index, face);
    let other = padded.block(front);
    let hides = || {
        let [own, others] = [block, other].map(|block| registry.type_of(block).transparency);
        others == Transparency::Opaque
            || others == own && registry.type_id(other) == registry.type_id(block)
    };
    if padded.is_closed(front) || registry.stands_in(other, block) {
        Cover::Everything
    } else if registry.has(other, flag::DRAWN)
        && registry.role(other).matter != Matter::Flow
        && hides()
    {
        // The cell beyond it may lie outside the rim, and its arm that way hardly matters here.
        let beside = |side| {
            if side == face { Block::AIR } else { padded.block(Padded::beside(front, side)) }
        };
        Cover::By(registry.body(other).look.hull(registry.joins(other, beside)))
    } else {
        Cover::Nothing
    }
}

fn rotated(position: Vec3, rotation: Mat3) -> Vec3 {
    rotation * (position - 0.5) + 0.5
}

/// Adds one block's vertices to a surface.
struct Writer<'a> {
    surface: &'a mut Surface,
    origin: Vec3,
    /// Picks among the versions of its textures.
    dice: u8,
}

impl Writer<'_> {
    fn add_block(&mut self, block: Block, joins: impl FnOnce() -> Joins, mut shading: CellShading) {
        let (padded, registry, index) = (shading.padded, shading.rules.registry, shading.index);
        match &registry.type_of(block).form {
            Form::Cross => {
                // Yaw alone would only mirror its texture.
                let rotation = registry.body(block).rotation;
                let rotation = if rotation.y_axis == Vec3::Y { Mat3::IDENTITY } else { rotation };
                self.add_plant(rotation, shading.flat(), registry.part_appearance(block, 0));
            }
            // One that stands alone, as an item, is a plain cube.
            Form::Cube if registry.role(padded.block(index)).matter == Matter::Flow => {
                for sheet in sheets((self.origin, index), padded, registry) {
                    let shades = shading.of_liquid(sheet.face);
                    self.add_sheet(&sheet, shades, registry.appearance(block, sheet.face));
                }
            }
            Form::Model(model) => {
                let (rotation, shade) = (registry.body(block).rotation, shading.flat());
                for (part, corners) in model.parts().enumerate() {
                    let appearance = registry.part_appearance(block, part);
                    for corner in corners {
                        self.surface.indices.push(self.surface.vertices.len() as u32);
                        let detail = Detail { normal: rotation * corner.normal, uv: corner.uv };
                        self.push(
                            (rotated(corner.position, rotation), detail),
                            DETAILED_FACE,
                            shade,
                            appearance,
                        );
                    }
                }
            }
            _ => registry.body(block).look.hull(joins()).for_each_exposed(
                |face| cover(padded, registry, (block, index), face),
                |panel| {
                    let appearance = registry.appearance(block, panel.face);
                    let turn = registry.appearances()[usize::from(appearance)].turn;
                    self.add_panel(panel, shading.of_panel(panel), appearance, turn);
                },
            ),
        }
    }

    #[inline]
    fn add_panel(&mut self, panel: Panel, shades: [Shade; 4], appearance: u16, turn: u8) {
        let first = self.surface.vertices.len() as u32;
        self.surface.indices.extend(panel.face.triangles().map(|corner| first + corner));
        let (normal, axes) = (panel.face.normal().as_vec3(), texture_axes(panel.face, turn));
        let middle = vec3(0.5, if panel.is_above() { 1.5 } else { 0.5 }, 0.5);
        for (position, shade) in panel.corners().into_iter().zip(shades) {
            let uv = Vec2::from(axes.map(|axis| axis.dot(position - middle))) + 0.5;
            self.push((position, Detail { normal, uv }), DETAILED_FACE, shade, appearance);
        }
    }

    fn add_sheet(&mut self, sheet: &Sheet, shades: [Shade; 4], appearance: u16) {
        let first = self.surface.vertices.len() as u32;
        self.surface.indices.extend(sheet.face.triangles().map(|corner| first + corner));
        for ((position, uv), shade) in sheet.corners.into_iter().zip(sheet.uvs).zip(shades) {
            self.push(
                (position, Detail { normal: sheet.face.normal().as_vec3(), uv }),
                DETAILED_FACE,
                shade,
                appearance,
            );
        }
    }

    fn add_plant(&mut self, rotation: Mat3, shade: Shade, appearance: u16) {
        for [start, end] in PLANT_PLANES {
            let first = self.surface.vertices.len() as u32;
            self.surface.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            for uv in Face::CORNERS.map(|corner| Vec2::from(corner.map(f32::from))) {
                let position = rotated(start + (end - start) * vec3(uv.x, uv.y, uv.x), rotation);
                self.push(
                    (position, Detail { normal: Vec3::Y, uv }),
                    PLANT_FACE,
                    shade,
                    appearance,
                );
            }
        }
    }

    #[inline(always)]
    fn push(
        &mut self,
        (position, detail): (Vec3, Detail),
        face: u32,
        shade: Shade,
        appearance: u16,
    ) {
        let vertex = Vertex::new(
            self.origin + position,
            face,
            shade.occlusion.into(),
            shade.light,
            appearance,
        );
        self.surface.push_extra(Extra::new(shade.colors, self.dice));
        self.surface.vertices.push(vertex);
        self.surface.details.push(detail);
    }
}
