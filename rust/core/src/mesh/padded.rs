//! A chunk with a one-cell rim of its neighbours.

use glam::{IVec3, ivec3};

use super::Rules;
use crate::coords::{EDGE, Face, VOLUME};
use crate::mask::set_bits;
use crate::registry::flag;
use crate::{Area, Block, Cell, Chunk, ChunkPos};

pub(super) const SIDE: usize = 18;
const ROW: u32 = (1 << SIDE) - 1;
/// The bits of a row that belong to the chunk itself.
const INNER: u32 = 0xffff << 1;

/// A snapshot of a chunk and the 26 around it.
pub(crate) struct Neighbourhood {
    at: ChunkPos,
    chunks: [Chunk; 27],
}

impl Neighbourhood {
    /// `chunk` is asked for each offset from `at`.
    pub fn gather(at: ChunkPos, mut chunk: impl FnMut(IVec3) -> Chunk) -> Self {
        Self { at, chunks: std::array::from_fn(|index| chunk(Self::offset(index))) }
    }

    pub fn chunk(&self, offset: IVec3) -> &Chunk {
        let index = offset + 1;
        &self.chunks[(index.x + index.z * 3 + index.y * 9) as usize]
    }

    /// Whether the palettes alone show that no block with flag `own` has a side free of `cover`.
    pub fn is_faceless(
        at: ChunkPos,
        rules: Rules,
        (own, cover): (u32, u32),
        mut chunk: impl FnMut(IVec3) -> Chunk,
    ) -> bool {
        let center = chunk(IVec3::ZERO);
        let covers = |chunk: &Chunk| chunk.all(|block| rules.registry.has(block, cover));
        let is_closed =
            |face: Face| at.offset(face.normal()).area().intersection(open_space(rules)).is_empty();
        center.all(|block| !rules.registry.has(block, own))
            || covers(&center)
                && Face::ALL
                    .into_iter()
                    .all(|face| is_closed(face) || covers(&chunk(face.normal())))
    }

    pub fn offset(index: usize) -> IVec3 {
        let index = index as i32;
        ivec3(index % 3, index / 9, index / 3 % 3) - 1
    }
}

/// The cells that faces may look into. The sky above the bounds is always among them: a block
/// placed at the build limit must have a top.
fn open_space(rules: Rules) -> Area {
    match rules.draw_bounds {
        true => rules.bounds.grown(1),
        false => Area::new(rules.bounds.min, rules.bounds.max + IVec3::Y),
    }
}

/// Indexed like a chunk, x then z then y, from -1 to 16 on each axis.
pub(super) struct Padded {
    pub at: ChunkPos,
    /// Whether any of the chunk's own blocks is drawn on its own.
    pub has_details: bool,
    blocks: [Block; SIDE * SIDE * SIDE],
    /// For each row along x, a mask for each of the flags.
    rows: [u64; SIDE * SIDE],
    /// For each row, the cells that no face looks into.
    closed: [u32; SIDE * SIDE],
}

impl Padded {
    pub fn new() -> Self {
        Self {
            at: ChunkPos(IVec3::ZERO),
            has_details: false,
            blocks: [Block::AIR; _],
            rows: [0; _],
            closed: [0; _],
        }
    }

    /// The difference between the indices of two cells `offset` apart.
    pub fn stride(offset: IVec3) -> isize {
        let side = SIDE as i32;
        (offset.x + (offset.z + offset.y * side) * side) as isize
    }

    #[inline]
    pub fn block(&self, index: usize) -> Block {
        self.blocks[index]
    }

    /// For each y and z of the chunk itself, the cells along x that have a flag.
    pub fn inner_rows(&self, flag: u32) -> [u16; 256] {
        std::array::from_fn(|row| {
            (self.rows[(row / 16 + 1) * SIDE + row % 16 + 1] >> (flag + 1)) as u16
        })
    }

    /// Whether no face looks into the cell.
    pub fn is_closed(&self, index: usize) -> bool {
        self.closed[index / SIDE] >> (index % SIDE) & 1 != 0
    }

    /// The place and the index of each of the chunk's own cells.
    pub fn cells() -> impl Iterator<Item = (IVec3, usize)> {
        let cells = (0..VOLUME).map(|index| ChunkPos(IVec3::ZERO).cell(index).0);
        cells.map(|cell| (cell, Self::stride(cell + 1) as usize))
    }

    /// Calls `visit` with the index here and the index there of each cell that the chunk at
    /// `offset` contributes.
    #[inline]
    pub fn for_each_from(offset: IVec3, mut visit: impl FnMut(usize, usize)) {
        let part = ChunkPos(IVec3::ZERO).area().grown(1).intersection(ChunkPos(offset).area());
        for y in part.min.y..part.max.y {
            for z in part.min.z..part.max.z {
                let first = ivec3(part.min.x, y, z);
                let (here, there) = (Self::stride(first + 1) as usize, Cell(first).index());
                (0..(part.max.x - part.min.x) as usize).for_each(|x| visit(here + x, there + x));
            }
        }
    }

    pub fn load(&mut self, neighbourhood: &Neighbourhood, rules: Rules) {
        self.at = neighbourhood.at;
        self.has_details = !neighbourhood
            .chunk(IVec3::ZERO)
            .all(|block| !rules.registry.has(block, flag::DETAILED));
        for (index, chunk) in neighbourhood.chunks.iter().enumerate() {
            match Neighbourhood::offset(index) {
                IVec3::ZERO => self.load_center(chunk),
                offset => {
                    Self::for_each_from(offset, |here, there| self.blocks[here] = chunk.get(there))
                }
            }
        }
        for (row, blocks) in self.rows.iter_mut().zip(self.blocks.as_chunks::<SIDE>().0) {
            *row =
                blocks.iter().rev().fold(0, |row, &block| row << 1 | rules.registry.flags(block));
        }
        self.load_closed(neighbourhood.at.area().grown(1), open_space(rules));
    }

    /// Calls `visit` with the place and the index of each of the chunk's blocks that has flag
    /// `own`, and whose neighbour toward `face` lacks flag `cover`.
    #[inline]
    pub fn for_each_exposed(
        &self,
        face: Face,
        own: u32,
        cover: u32,
        mut visit: impl FnMut([usize; 3], usize),
    ) {
        debug_assert!(
            [own, cover].iter().all(|f| [flag::DRAWN, flag::OPAQUE, flag::SOLID].contains(f))
        );
        let normal = face.normal();
        let row_ahead = (normal.z + normal.y * SIDE as i32) as isize;
        for y in 0..16 {
            for z in 0..16 {
                let row = (y + 1) * SIDE + z + 1;
                let ahead = row.wrapping_add_signed(row_ahead);
                let covered = (self.rows[ahead] >> cover) as u32 & ROW | self.closed[ahead];
                let covered = covered << 1 >> (1 + normal.x);
                for bit in set_bits((self.rows[row] >> own) as u32 & INNER & !covered) {
                    visit([bit - 1, y, z], row * SIDE + bit);
                }
            }
        }
    }

    fn load_center(&mut self, chunk: &Chunk) {
        for (row, blocks) in chunk.to_blocks().as_chunks::<16>().0.iter().enumerate() {
            let start = ((row / 16 + 1) * SIDE + row % 16 + 1) * SIDE + 1;
            self.blocks[start..start + 16].copy_from_slice(blocks);
        }
    }

    fn load_closed(&mut self, padded: Area, open: Area) {
        if open.encloses(padded) {
            self.closed.fill(0);
            return;
        }
        let clamped =
            |corner: IVec3| (corner - padded.min).clamp(IVec3::ZERO, IVec3::splat(EDGE + 2));
        let (min, max) = (clamped(open.min), clamped(open.max));
        let along_x = !((1u32 << max.x) - (1 << min.x)) & ROW;
        for (row, closed) in self.closed.iter_mut().enumerate() {
            let (y, z) = ((row / SIDE) as i32, (row % SIDE) as i32);
            let crosses = (min.y..max.y).contains(&y) && (min.z..max.z).contains(&z);
            *closed = if crosses { along_x } else { ROW };
        }
    }
}
