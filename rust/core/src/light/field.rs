//! Three by three columns, unpacked chunk by chunk as light reaches them.
//!
//! Light carries 14 cells sideways at most, so these columns hold all that the middle one's light
//! depends on, and all that an edit in it can change.

use glam::{IVec3, ivec3};

use super::LightChunk;
use super::chunk::ColumnLight;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::registry::Registry;
use crate::terrain::ColumnChunks;

/// Which light a field holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    Colored,
}

/// Four bits each: sky light, block light, absorption and emission; or red, green, absorption and blue.
pub(super) type Bits = u16;
pub(super) const COLOR_SHIFTS: [u32; 3] = [0, 4, 12];
pub(super) const COLORS: Bits = !WALL;
const ABSORPTION: u32 = 8;
const EMISSION: u32 = 12;
/// What lies outside the field or the bounds.
const WALL: Bits = 15 << ABSORPTION;

#[inline]
pub(super) fn absorption(bits: Bits) -> u16 {
    bits >> ABSORPTION & 15
}

#[inline]
pub(super) fn emission(bits: Bits) -> u16 {
    bits >> EMISSION
}

/// `x + 64 z + 4096 y` within the field. x and z from 48 to 63, and the lowest and the highest
/// sixteen y, are wall, so a step from any other point stays in range.
pub(super) type Point = u32;
pub(super) const UP: Point = 4096;
pub(super) const DOWN: Point = UP.wrapping_neg();
pub(super) const STEPS: [Point; 6] = [1, u32::MAX, 64, 64u32.wrapping_neg(), UP, DOWN];

/// The columns as [`ColumnPos::with_neighbours`] orders them. Those outside the bounds are absent.
pub(crate) type Nine<T> = [Option<T>; 9];

#[derive(Default)]
pub(super) struct Buffers {
    /// For each of 4 x 4 chunks a layer, its index in `chunks`, or `UNLOADED`.
    slots: Vec<u16>,
    /// The first is all wall.
    chunks: Vec<[Bits; VOLUME]>,
}

const UNLOADED: u16 = u16::MAX;

pub(super) struct Field<'a> {
    buffers: &'a mut Buffers,
    kind: Kind,
    registry: &'a Registry,
    bounds: Area,
    /// The cell at point 0.
    origin: IVec3,
    blocks: &'a Nine<ColumnChunks>,
    /// The light that a chunk starts with, by column and level.
    initial: &'a dyn Fn(usize, usize) -> LightChunk,
}

impl<'a> Field<'a> {
    pub fn new(
        buffers: &'a mut Buffers,
        kind: Kind,
        (registry, bounds): (&'a Registry, Area),
        (center, blocks): (ColumnPos, &'a Nine<ColumnChunks>),
        initial: &'a dyn Fn(usize, usize) -> LightChunk,
    ) -> Self {
        buffers.slots.clear();
        buffers.slots.resize((bounds.layers().len() + 2) * 16, UNLOADED);
        buffers.chunks.resize(1, [WALL; VOLUME]);
        let origin = (center.chunk(bounds.layers().start).0 - 1) * EDGE;
        Self { buffers, kind, registry, bounds, origin, blocks, initial }
    }

    pub fn point(&self, cell: Cell) -> Point {
        let local = cell.0 - self.origin;
        (local.x + local.z * 64 + local.y * 4096) as Point
    }

    /// Whether the point's x and z are within the bounds.
    pub fn is_under_sky(&self, point: Point) -> bool {
        let (x, z) =
            (self.origin.x + (point & 63) as i32, self.origin.z + (point >> 6 & 63) as i32);
        self.bounds.contains(Cell::new(x, self.bounds.min.y, z))
    }

    /// Whether the sky is right above the point.
    #[inline]
    pub fn is_top(&self, point: Point) -> bool {
        (point >> 12) as i32 + self.origin.y == self.bounds.max.y - 1
    }

    #[inline]
    pub fn at(&mut self, point: Point) -> &mut Bits {
        let slot = (point >> 16 << 4 | point >> 8 & 12 | point >> 4 & 3) as usize;
        let chunk = match self.buffers.slots[slot] {
            UNLOADED => self.load(slot),
            chunk => chunk,
        };
        let index = point & 15 | point >> 2 & 0xf0 | point >> 4 & 0xf00;
        &mut self.buffers.chunks[chunk as usize][index as usize]
    }

    /// The red, green and blue light that the block at a point gives.
    pub fn colors_given(&self, point: Point) -> [u8; 3] {
        let cell = Cell(ivec3(point as i32 & 63, point as i32 >> 12, point as i32 >> 6 & 63));
        let IVec3 { x, y, z } = cell.chunk().0;
        let column = self.blocks[(x + 3 * z) as usize].as_ref();
        let chunk = column.and_then(|column| column.get((y as usize).wrapping_sub(1)));
        chunk.map_or([0; 3], |chunk| self.registry.light_traits(chunk.get(cell.index())).colors)
    }

    /// `old` with the light of a chunk in place of that kind of its own, if the chunk has been unpacked.
    fn light(&self, column: usize, level: usize, old: &LightChunk) -> Option<LightChunk> {
        let chunk = self.buffers.slots[(level + 1) * 16 + column / 3 * 4 + column % 3];
        let cells = self.buffers.chunks.get(chunk as usize).filter(|_| chunk != 0)?;
        Some(if self.kind == Kind::Plain { old.with_plain(cells) } else { old.with_colors(cells) })
    }

    /// Stores the light of the middle column's chunks that have been unpacked.
    pub fn store_middle(&self, light: &mut [LightChunk]) {
        for (level, old) in light.iter_mut().enumerate() {
            if let Some(new) = self.light(4, level, old) {
                *old = new;
            }
        }
    }

    /// Stores the light of every chunk that has been unpacked, and reports each cell that changed.
    pub fn store(
        &self,
        light: &mut Nine<ColumnLight>,
        mut changed: impl FnMut(ChunkPos, CellMask),
    ) {
        for (index, column) in light.iter_mut().enumerate() {
            let Some(column) = column else { continue };
            for level in 0..column.len() {
                if let Some(new) =
                    self.light(index, level, &column[level]).filter(|new| *new != column[level])
                {
                    let offset = ivec3(index as i32 % 3, level as i32 + 1, index as i32 / 3);
                    changed(
                        Cell(self.origin).chunk().offset(offset),
                        new.differences(&column[level]),
                    );
                    std::sync::Arc::make_mut(column)[level] = new;
                }
            }
        }
    }

    #[cold]
    fn load(&mut self, slot: usize) -> u16 {
        let (x, z, level) = (slot & 3, slot >> 2 & 3, (slot >> 4).wrapping_sub(1));
        let column = (x < 3 && z < 3).then(|| self.blocks[x + z * 3].as_ref()).flatten();
        let Some(blocks) = column.and_then(|column| column.get(level)) else {
            self.buffers.slots[slot] = 0;
            return 0;
        };
        let mut cells = blocks.mapped(|block: Block| {
            let traits = self.registry.light_traits(block);
            let emission = if self.kind == Kind::Plain { traits.emission } else { 0 };
            Bits::from(traits.absorption) << ABSORPTION | Bits::from(emission) << EMISSION
        });
        let add = if self.kind == Kind::Plain {
            LightChunk::add_plain_to
        } else {
            LightChunk::add_colors_to
        };
        add(&(self.initial)(x + z * 3, level), &mut cells);
        let at = Cell(self.origin).chunk().offset(ivec3(x as i32, level as i32 + 1, z as i32));
        if !self.bounds.encloses(at.area()) {
            CellMask::of_area(at, self.bounds)
                .inverted()
                .indices()
                .for_each(|index| cells[index] = WALL);
        }
        self.buffers.chunks.push(cells);
        self.buffers.slots[slot] = self.buffers.chunks.len() as u16 - 1;
        self.buffers.slots[slot]
    }
}
