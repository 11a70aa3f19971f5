//! The shape of a tile's ground: level patches near by, and slopes further off.
//!
//! Where a block is a pixel or two across, real slopes look smooth. Level patches of that size would
//! make a mountain a stack of boxes.

use glam::{IVec2, Vec2, Vec3Swizzles, ivec2};

use crate::base::coords::{Area, Face};
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};
use crate::source::Tile;

/// Patches this wide, and wider ones, slope.
const SLOPED_STEP: i32 = 8;

#[derive(Clone, Copy, Default, PartialEq)]
struct Patch {
    top: i32,
    block: Block,
    is_sloped: bool,
}

/// A square of patches, as they are drawn.
pub(crate) struct Floor {
    corner: IVec2,
    /// The side of a patch in blocks, and that of the square in patches.
    step: i32,
    pub(super) side: i32,
    patches: Box<[Patch]>,
    /// The heights at the patches' corners, if they slope.
    corners: Box<[f32]>,
}

impl Floor {
    pub fn empty(tile: Tile) -> Self {
        let patches = Box::new([Patch::default()]);
        Self { corner: tile.corner(), step: tile.side(), side: 1, patches, corners: Box::default() }
    }

    /// `patch` gives the top and the block of each, as the source has them and after the edits.
    pub(super) fn new(
        (tile, step): (Tile, i32),
        patch: impl Fn(IVec2) -> [(i32, Block); 2],
        registry: &Registry,
        bounds: Area,
    ) -> Self {
        let (corner, side) = (tile.corner(), tile.side() / step);
        let (mut natural, mut patches) = (Vec::new(), Vec::new());
        for at in square(side).map(|at| corner + at * step) {
            let is_outside =
                at.cmpge(bounds.max.xz()).any() || (at + step).cmple(bounds.min.xz()).any();
            let [before, after] = patch(at).map(|(top, block)| {
                let is_empty = block == Block::AIR || top <= bounds.min.y || is_outside;
                (!is_empty).then_some((top.min(bounds.max.y), block))
            });
            let is_liquid = before.is_some_and(|(_, block)| registry.has(block, flag::LIQUID));
            natural.push(before.map(|(top, _)| (top as f32, is_liquid)));
            // Water keeps its level, and a pit its walls.
            let is_sloped =
                step >= SLOPED_STEP && before.is_some() && before == after && !is_liquid;
            let (top, block) = after.unwrap_or((bounds.min.y, Block::AIR));
            patches.push(Patch { top, block, is_sloped });
        }
        let corners = square(if step >= SLOPED_STEP { side + 1 } else { 0 });
        let corners = corners.map(|at| corner_height(&natural, side, at)).collect();
        Self { corner, step, side, patches: patches.into(), corners }
    }

    /// Keeps the heights, for block types that no longer hold.
    pub fn forget_blocks(&mut self) {
        self.patches.iter_mut().for_each(|patch| patch.block = Block::AIR);
    }

    /// The patch that holds the cell at an x and z.
    pub(super) fn patch_at(&self, at: IVec2) -> IVec2 {
        (at - self.corner) / self.step
    }

    /// The x and z of a patch's lowest cell.
    pub(super) fn corner_of(&self, patch: IVec2) -> IVec2 {
        self.corner + patch * self.step
    }

    pub(super) fn block(&self, patch: IVec2) -> Block {
        self.patches[(patch.x + patch.y * self.side) as usize].block
    }

    /// At each of [`Face::CORNERS`].
    pub(super) fn heights(&self, patch: IVec2) -> [f32; 4] {
        let Patch { top, is_sloped, .. } = self.patches[(patch.x + patch.y * self.side) as usize];
        Face::CORNERS.map(|[x, z]| {
            let index = patch.x + i32::from(x) + (patch.y + i32::from(z)) * (self.side + 1);
            if is_sloped { self.corners[index as usize] } else { top as f32 }
        })
    }

    /// The height of a patch's two triangles at an x and z.
    pub(super) fn height(&self, patch: IVec2, at: IVec2) -> f32 {
        let Vec2 { x, y: z } = (at - self.corner_of(patch)).as_vec2() / self.step as f32;
        let [first, along_x, last, along_z] = self.heights(patch);
        match (x == 1.0 && z == 1.0, x > z) {
            (true, _) => last,
            (_, true) => first + (along_x - first) * x + (last - along_x) * z,
            (_, false) => first + (last - along_z) * x + (along_z - first) * z,
        }
    }

    /// The whole heights that the ground over one cell lies between.
    pub(super) fn span(&self, at: IVec2) -> [i32; 2] {
        let heights = square(2).map(|corner| self.height(self.patch_at(at), at + corner));
        let (low, high) =
            heights.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        [low.floor() as i32, high.ceil() as i32]
    }
}

pub(super) fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| ivec2(index % side, index / side))
}

/// `natural` has the height of each patch that is not empty, and whether it is a liquid's.
fn corner_height(natural: &[Option<(f32, bool)>], side: i32, corner: IVec2) -> f32 {
    let patch = |at: IVec2| natural[(at.x + at.y * side) as usize];
    // Beyond the tile, the ground is taken to go on as it slopes, which is about where the next tile has it.
    let height = |at: IVec2| {
        let edge = at.clamp(IVec2::ZERO, IVec2::splat(side - 1));
        Some(2.0 * patch(edge)?.0 - patch(2 * edge - at)?.0)
    };
    let touching = || square(2).map(|offset| corner + offset - 1);
    let inside = touching().filter_map(|at| patch(at.clamp(IVec2::ZERO, IVec2::splat(side - 1))));
    let (mut low, mut high, mut shore) = (f32::MAX, f32::MIN, None);
    for (top, is_liquid) in inside {
        (low, high, shore) = (low.min(top), high.max(top), shore.or(is_liquid.then_some(top)));
    }
    // A plain mean would wear the peaks down.
    const CUBIC: [f32; 4] = [-0.0625, 0.5625, 0.5625, -0.0625];
    let weighted = square(4)
        .map(|at| Some(height(corner + at - 2)? * CUBIC[at.x as usize] * CUBIC[at.y as usize]));
    let (low, high) = touching()
        .filter_map(height)
        .fold((low, high), |(low, high), top| (low.min(top), high.max(top)));
    shore.unwrap_or_else(|| weighted.sum::<Option<f32>>().map_or(high, |top| top.clamp(low, high)))
}
