//! The light at a point between the middles of cells.

use glam::{DVec3, IVec3, Vec3};

use super::LightChunk;
use super::chunk::Channel;
use crate::base::coords::{Area, Cell, Face};
use crate::blocks::block::Block;
use crate::blocks::form::Joins;
use crate::blocks::registry::{Registry, flag};

/// Levels from 0 to 15, which need not be whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightSample {
    /// Sky light.
    pub sky: f32,
    /// Plain block light.
    pub block: f32,
    /// Red, green and blue light.
    pub colors: Vec3,
}

impl LightSample {
    /// Under the open sky.
    pub const OPEN: Self = Self { sky: 15.0, block: 0.0, colors: Vec3::ZERO };

    pub(crate) fn of_cell(light: &LightChunk, index: usize) -> Self {
        let [sky, block] = Channel::BOTH.map(|channel| light.get(channel, index).into());
        Self { sky, block, colors: light.colors(index).map(f32::from).into() }
    }

    /// `cell_at` gives a cell's block and its light.
    pub(crate) fn at(
        point: DVec3,
        registry: &Registry,
        mut cell_at: impl FnMut(Cell) -> (Block, Self),
    ) -> Self {
        let own = Cell(point.floor().as_ivec3());
        let (block, _) = cell_at(own);
        if registry.has(block, flag::STOPS_LIGHT) && !registry.has(block, flag::OPAQUE) {
            // A slab's cell has no light of its own, so its open half takes the most of any side that is open.
            let hull = registry.body(block).look.hull(Joins::default());
            let open = Face::ALL.into_iter().filter(|&face| !hull.closes(face));
            return open.fold(Self::default(), |most, face| {
                most.max(cell_at(Cell(own.0 + face.normal())).1)
            });
        }
        let first = (point - 0.5).floor().as_ivec3();
        let (mut sum, mut weights) = (Self::default(), 0.0);
        for cell in Area::new(first, first + IVec3::splat(2)).points() {
            let (block, light) = cell_at(Cell(cell));
            if !registry.has(block, flag::STOPS_LIGHT) {
                let weight = (1.0 - (cell.as_dvec3() + 0.5 - point).abs()).element_product() as f32;
                (sum, weights) = (sum.plus(light, weight), weights + weight);
            }
        }
        Self::default().plus(sum, weights.max(f32::MIN_POSITIVE).recip())
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            sky: self.sky.max(other.sky),
            block: self.block.max(other.block),
            colors: self.colors.max(other.colors),
        }
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            sky: self.sky + other.sky * weight,
            block: self.block + other.block * weight,
            colors: self.colors + other.colors * weight,
        }
    }
}
