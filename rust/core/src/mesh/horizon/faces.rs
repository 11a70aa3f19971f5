//! The faces of a tile.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use super::edits::add_edits;
use super::floor::{Floor, square};
use crate::base::coords::{Area, Cell, Face};
use crate::blocks::block::Block;
use crate::blocks::block_type::Transparency;
use crate::blocks::form::Panel;
use crate::blocks::registry::{Registry, flag};
use crate::mesh::{Surface, Tinter, Vertex};
use crate::source::Tile;
use crate::terrain::{BoundSource, RegionEdits};

/// A tile with this step, or a greater one, is sampled twice as finely. That keeps the outlines of
/// mountains, at no draw call.
pub(super) const FINER_STEP: i32 = 32;
pub(super) const WALLS: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];
/// As a vertex has them. The horizon has no block light, so that marks a liquid.
const FULL_SKY: u16 = 60;
const LIQUID: u16 = 60 << 6;

/// Collects the sides of boxes, in the form of a chunk's merged faces.
pub(super) struct Panels<'a> {
    pub surface: Surface,
    pub registry: &'a Registry,
    /// The cell that positions count from.
    pub origin: IVec3,
    /// Nothing is drawn outside it.
    pub within: Area,
}

impl Panels<'_> {
    /// `foot_light` is the share of the sky's light at the lower edge.
    pub fn add(&mut self, area: Area, face: Face, block: Block, foot_light: f32) {
        let inside = area.intersection(self.within);
        if inside.is_empty() || block == Block::AIR {
            return;
        }
        let panel = Panel::of_box(
            [inside.min, inside.max].map(|corner| (corner - self.origin).as_vec3()),
            face,
        );
        let first = self.surface.vertices.len() as u32;
        self.surface.indices.extend(face.triangles().map(|corner| first + corner));

        let is_liquid = self.registry.has(block, flag::LIQUID);
        // Leaves shade each other.
        let occlusion =
            u32::from(self.registry.type_of(block).transparency == Transparency::Cutout);
        let appearance = self.registry.appearance(block, face);
        for (corner, position) in panel.corners().into_iter().enumerate() {
            let sky = if face.axis() != 1 && corner < 2 {
                (f32::from(FULL_SKY) * foot_light) as u16
            } else {
                FULL_SKY
            };
            let light = sky | if is_liquid { LIQUID } else { 0 };
            self.surface.vertices.push(Vertex::new(
                position,
                face as u32,
                occlusion,
                light,
                appearance,
            ));
        }
    }

    /// Adds the top or a side of some patches that are alike, down to `foot`.
    fn add_patches(&mut self, floor: &Floor, [first, last]: [IVec2; 2], face: Face, foot: i32) {
        let [min, max] = [first, last + 1].map(|patch| floor.corner_of(patch));
        let start = self.surface.vertices.len();
        let area = Area::new(ivec3(min.x, foot, min.y), ivec3(max.x, i32::MAX, max.y));
        self.add(area, face, floor.block(first), 1.0);
        let upper =
            self.surface.vertices[start..].iter_mut().skip(if face == Face::PosY { 0 } else { 2 });
        for Vertex { position, .. } in upper {
            let at = position.xz().as_ivec2() + self.origin.xz();
            let patch = floor.patch_at(at).min(last);
            position.y =
                floor.height(patch, at).clamp(self.within.min.y as f32, self.within.max.y as f32);
        }
    }

    /// Adds the part of a tree or a building that lies `within`.
    fn add_box(&mut self, floor: &Floor, mut area: Area, block: Block) {
        let inside = area.intersection(self.within);
        if inside.is_empty() {
            return;
        }
        let [[low, high], [other_low, _]] =
            [inside.min, inside.max - 1].map(|at| floor.span(at.xz()));
        if area.max.y <= low.min(other_low) {
            return;
        }
        let is_aloft = area.min.y > high + 1;
        if !is_aloft {
            area.min.y = area.min.y.min(low.min(other_low) + 1);
        }
        for face in Face::ALL.into_iter().filter(|&face| face != Face::NegY || is_aloft) {
            // The tile that holds the rest of a box has its other side.
            let outermost = if face.is_positive() { area.max - 1 } else { area.min };
            let side = IVec3::select(face.normal().cmpne(IVec3::ZERO), outermost, inside.min);
            if face.axis() == 1 || self.within.contains(Cell(side)) {
                self.add(area, face, block, 0.9);
            }
        }
    }
}

pub(crate) fn faces(
    tile: Tile,
    source: &BoundSource,
    edits: &[RegionEdits],
    registry: &Registry,
    bounds: Area,
) -> (Surface, Floor) {
    let across = if tile.step() >= FINER_STEP { 2 } else { 1 };
    let step = tile.step() / across;
    let parts = square(across).map(|at| {
        let part = Tile::around(tile.corner() + at * step * Tile::PATCHES, step);
        let mut skyline = source.skyline(part);
        let natural = skyline.patches.clone();
        add_edits(&mut skyline, part, edits, registry);
        (part, natural, skyline)
    });
    let parts: Vec<_> = parts.collect();
    let patch = |at: IVec2| {
        let number = (at - tile.corner()) / (step * Tile::PATCHES);
        let (part, natural, edited) = &parts[(number.x + number.y * across) as usize];
        [natural, &edited.patches].map(|patches| patches[part.index(at)])
    };
    let floor = Floor::new((tile, step), patch, registry, bounds);

    let origin = |tile: Tile| ivec3(tile.corner().x, 0, tile.corner().y);
    let within = |tile: Tile| {
        let (min, max) = (origin(tile), origin(tile) + tile.side());
        Area::new(min.with_y(i32::MIN), max.with_y(i32::MAX)).intersection(bounds)
    };
    let mut panels = Panels {
        surface: Surface::default(),
        registry,
        origin: origin(tile),
        within: within(tile),
    };
    add_tops(&mut panels, &floor, Tinter::spacing(step) / step);
    WALLS.into_iter().for_each(|face| add_walls(&mut panels, &floor, face));
    for (part, _, skyline) in parts {
        panels.within = within(part);
        skyline.boxes.into_iter().for_each(|(area, block)| panels.add_box(&floor, area, block));
    }
    Tinter::new(source.generator(), registry, step).tint(&mut panels.surface, panels.origin);
    (panels.surface, floor)
}

fn is_level(heights: &[f32]) -> bool {
    heights.iter().all(|&height| height == heights[0])
}

/// Merges equal level patches into rectangles. Those that biomes tint stay within squares of `tint_side` patches.
fn add_tops(panels: &mut Panels, floor: &Floor, tint_side: i32) {
    let (side, look) = (floor.side, |patch| (floor.heights(patch), floor.block(patch)));
    let index = |x: i32, z: i32| (x + z * side) as usize;
    let mut is_done = vec![false; index(0, side)];
    for first @ IVec2 { x, y: z } in square(side) {
        if is_done[index(x, z)] {
            continue;
        }
        let own = look(first);
        let fits = |x, z| !is_done[index(x, z)] && is_level(&own.0) && look(ivec2(x, z)) == own;
        let is_tinted = !panels.registry.type_of(own.1).traits.biome_tints.is_empty();
        let end = if is_tinted { (first / tint_side + 1) * tint_side } else { IVec2::splat(side) };
        let last_x = (x + 1..end.x).take_while(|&x| fits(x, z)).last().unwrap_or(x);
        let last_z =
            (z + 1..end.y).take_while(|&z| (x..=last_x).all(|x| fits(x, z))).last().unwrap_or(z);
        (z..=last_z).for_each(|z| is_done[index(x, z)..=index(last_x, z)].fill(true));
        panels.add_patches(floor, [first, ivec2(last_x, last_z)], Face::PosY, panels.within.min.y);
    }
}

/// At the tile's edge they reach the bottom of the world, whatever the next tile's step is.
fn add_walls(panels: &mut Panels, floor: &Floor, face: Face) {
    let (ahead, along) = (face.normal().xz(), IVec3::AXES[2 - face.axis()].xz());
    let bottom = panels.within.min.y as f32;
    // The corners of a patch on this side, and those of the next patch that meet them.
    let (own, met) = match face {
        Face::NegX => ([0, 3], [1, 2]),
        Face::PosX => ([1, 2], [0, 3]),
        Face::NegZ => ([0, 1], [3, 2]),
        _ => ([3, 2], [0, 1]),
    };
    let edge = |patch, corners: [usize; 2]| {
        let heights = floor.heights(patch);
        corners.map(|corner| heights[corner])
    };
    for line in 0..floor.side {
        let walls = (0..floor.side).map(|place| {
            let patch = ahead.abs() * line + along * place;
            let is_last = !(0..floor.side).contains(&(patch + ahead).dot(ahead.abs()));
            let feet = if is_last { [bottom; 2] } else { edge(patch + ahead, met) };
            (patch, (feet, edge(patch, own), floor.block(patch)))
        });
        let walls: Vec<_> = walls.collect();
        for run in walls.chunk_by(|first, second| first.1 == second.1 && is_level(&first.1.1)) {
            let (first, (feet, tops, _)) = run[0];
            if tops[0] > feet[0] || tops[1] > feet[1] {
                let foot = feet[0].min(feet[1]).min(tops[0]).min(tops[1]).floor() as i32;
                panels.add_patches(floor, [first, run[run.len() - 1].0], face, foot);
            }
        }
    }
}
