//! Terrain as it looks from afar.

use glam::{IVec2, ivec2};

use crate::base::coords::Area;
use crate::blocks::block::Block;

/// A square of the horizon: 32 x 32 patches, each `step` blocks on a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) corner: IVec2,
    pub(crate) step: i32,
}

impl Tile {
    /// Patches along one side.
    pub const PATCHES: i32 = 32;

    /// The tile with this step that holds the cell at `x` and `z`.
    pub(crate) fn around(at: IVec2, step: i32) -> Self {
        Self { corner: at & -(step * Self::PATCHES), step }
    }

    /// The x and z of its lowest cell.
    pub fn corner(self) -> IVec2 {
        self.corner
    }

    /// The side of a patch, in blocks: a power of two.
    pub fn step(self) -> i32 {
        self.step
    }

    /// Its own side, in blocks.
    pub fn side(self) -> i32 {
        self.step * Self::PATCHES
    }

    /// The x and z of each patch's lowest cell, x fastest.
    pub fn patches(self) -> impl Iterator<Item = IVec2> {
        (0..Self::PATCHES * Self::PATCHES).map(move |index| {
            self.corner + ivec2(index % Self::PATCHES, index / Self::PATCHES) * self.step
        })
    }

    /// The number of the patch that holds a cell of the tile.
    pub(crate) fn index(self, at: IVec2) -> usize {
        let patch = (at - self.corner) / self.step;
        (patch.x + patch.y * Self::PATCHES) as usize
    }

    pub(crate) fn overlaps_tile(self, other: Self) -> bool {
        self.overlaps(other.corner, other.corner + other.side())
    }

    pub(crate) fn overlaps(self, min: IVec2, max: IVec2) -> bool {
        self.corner.cmplt(max).all() && (self.corner + self.side()).cmpgt(min).all()
    }
}

/// What a source has on one [`Tile`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skyline {
    /// For each of [`Tile::patches`], the lowest cell above the ground or the water, and the block
    /// below that cell. It is air where there is nothing.
    pub patches: Vec<(i32, Block)>,
    /// What stands on them, such as trees and houses. These may reach beyond the tile.
    pub boxes: Vec<(Area, Block)>,
}

impl Skyline {
    /// Renumbers the block types through `ids`. Those that it does not reach become air.
    pub fn translate(&mut self, ids: &[u16]) {
        let blocks = self.patches.iter_mut().map(|patch| &mut patch.1);
        for block in blocks.chain(self.boxes.iter_mut().map(|thing| &mut thing.1)) {
            *block = block.translated(ids);
        }
    }
}
