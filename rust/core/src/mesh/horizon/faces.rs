//! The faces of a tile.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use crate::base::coords::{Area, Cell, Face};
use crate::blocks::block::Block;
use crate::blocks::form::box_panel;
use crate::blocks::registry::{Registry, Transparency, flag};
use crate::mesh::{Surface, Vertex};
use crate::source::{Skyline, Tile};

const SIDE: usize = Tile::PATCHES as usize;
pub(super) const WALLS: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];
/// As a vertex has them. The horizon has no block light, so that marks a liquid.
const FULL_SKY: u16 = 60;
const LIQUID: u16 = 60 << 6;

/// The height and the block of each of a tile's patches, as they are drawn.
pub(crate) type Floor = Box<[(i32, Block)]>;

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
        let panel = box_panel(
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
        for (corner, position) in panel.corners.into_iter().enumerate() {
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
}

pub(crate) fn faces(
    tile: Tile,
    skyline: Skyline,
    registry: &Registry,
    bounds: Area,
) -> (Surface, Floor) {
    let origin = ivec3(tile.corner().x, 0, tile.corner().y);
    let within = Area::new(origin.with_y(i32::MIN), (origin + tile.side()).with_y(i32::MAX))
        .intersection(bounds);
    let mut panels = Panels { surface: Surface::default(), registry, origin, within };

    let floor: Floor = tile
        .patches()
        .zip(&skyline.patches)
        .map(|(at, &(top, block))| {
            // Far off, heights come in steps too, so that more patches merge. Water keeps its level.
            let rise = if registry.has(block, flag::LIQUID) { 1 } else { (tile.step() / 8).max(1) };
            let is_empty = block == Block::AIR
                || top <= bounds.min.y
                || patch_area(tile, at, [bounds.min.y, top]).intersection(bounds).is_empty();
            if is_empty {
                (bounds.min.y, Block::AIR)
            } else {
                ((top.saturating_add(rise - 1) & -rise).min(bounds.max.y), block)
            }
        })
        .collect();

    add_tops(&mut panels, tile, &floor);
    WALLS.into_iter().for_each(|face| add_walls(&mut panels, tile, &floor, face));
    for (area, block) in skyline.boxes {
        let inside = area.intersection(within);
        let ground = |corner: IVec3| floor[tile.index(corner.xz())].0;
        if inside.is_empty() || area.max.y <= ground(inside.min).min(ground(inside.max - 1)) {
            continue;
        }
        let is_aloft = area.min.y > ground(inside.min) + 1;
        for face in Face::ALL.into_iter().filter(|&face| face != Face::NegY || is_aloft) {
            // The tile that holds the rest of a box has its other side.
            let outermost = if face.is_positive() { area.max - 1 } else { area.min };
            if face.axis() == 1
                || within.contains(Cell(IVec3::select(
                    face.normal().cmpne(IVec3::ZERO),
                    outermost,
                    inside.min,
                )))
            {
                panels.add(area, face, block, 0.9);
            }
        }
    }
    (panels.surface, floor)
}

fn patch_area(tile: Tile, corner: IVec2, [bottom, top]: [i32; 2]) -> Area {
    Area::new(
        ivec3(corner.x, bottom, corner.y),
        ivec3(corner.x + tile.step(), top, corner.y + tile.step()),
    )
}

/// The cells from one patch to another, both included, between two heights.
fn span(tile: Tile, [first, last]: [[usize; 2]; 2], heights: [i32; 2]) -> Area {
    let [first, last] = [first, last].map(|[x, z]| {
        patch_area(tile, tile.corner() + ivec2(x as i32, z as i32) * tile.step(), heights)
    });
    first.union(last)
}

/// Merges equal patches into rectangles.
fn add_tops(panels: &mut Panels, tile: Tile, floor: &Floor) {
    let mut is_done = [[false; SIDE]; SIDE];
    for (z, x) in (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| (z, x))) {
        let patch = floor[x + z * SIDE];
        let fits = |x: usize, z: usize| !is_done[z][x] && floor[x + z * SIDE] == patch;
        let Some(last_x) = (x..SIDE).take_while(|&x| fits(x, z)).last() else { continue };
        let last_z =
            (z..SIDE).take_while(|&z| (x..=last_x).all(|x| fits(x, z))).last().unwrap_or(z);
        is_done[z..=last_z].iter_mut().for_each(|row| row[x..=last_x].fill(true));
        panels.add(
            span(tile, [[x, z], [last_x, last_z]], [patch.0 - 1, patch.0]),
            Face::PosY,
            patch.1,
            1.0,
        );
    }
}

/// At the tile's edge they reach the bottom of the world, whatever the next tile's step is.
fn add_walls(panels: &mut Panels, tile: Tile, floor: &Floor, face: Face) {
    let bottom = panels.within.min.y;
    for line in 0..SIDE {
        let place = |along: usize, line: usize| {
            if face.axis() == 0 { [line, along] } else { [along, line] }
        };
        let patch = |[x, z]: [usize; 2]| floor[x + z * SIDE];
        let ahead = line
            .checked_add_signed(if face.is_positive() { 1 } else { -1 })
            .filter(|&ahead| ahead < SIDE);
        let walls: [_; SIDE] = std::array::from_fn(|along| {
            (
                along,
                ahead.map_or(bottom, |ahead| patch(place(along, ahead)).0),
                patch(place(along, line)),
            )
        });
        for run in walls.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)) {
            let (first, foot, (top, block)) = run[0];
            panels.add(
                span(tile, [place(first, line), place(first + run.len() - 1, line)], [foot, top]),
                face,
                block,
                1.0,
            );
        }
    }
}
