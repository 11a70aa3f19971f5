//! A chunk with a one-cell rim of its neighbours.

use glam::{IVec3, ivec3};

use super::Rules;
use crate::base::coords::{EDGE, Face};

use crate::base::coords::{Area, ChunkPos};
use crate::base::mask::{CellMask, set_bits};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::{Registry, flag};
use crate::blocks::sieve::Sieve;

pub(super) const SIDE: usize = 18;
const ROW: u32 = (1 << SIDE) - 1;
const ROWS: usize = SIDE * SIDE;
const MIDDLE: usize = 13;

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

/// Indexed like a chunk, x then z then y, from -1 to 16 on each axis. A row runs along x.
///
/// No block is unpacked: faces are found from masks, and only those that have one are looked up.
pub(super) struct Padded {
    pub at: ChunkPos,
    chunks: [Chunk; 27],
    /// By flag, for each row, its cells that have that flag.
    masks: [[u32; ROWS]; flag::STOPS_LIGHT as usize + 1],
    /// A bit for each flag whose mask has been made.
    made: u8,
    /// A bit for each combination of those flags that one of the blocks has.
    kinds: u32,
    /// For each row, the cells that no face looks into.
    closed: [u32; ROWS],
}

impl Padded {
    pub fn new() -> Self {
        Self {
            at: ChunkPos(IVec3::ZERO),
            chunks: [Chunk::AIR; _],
            masks: [[0; _]; _],
            made: 0,
            kinds: 0,
            closed: [0; _],
        }
    }

    /// The difference between the indices of two cells `offset` apart.
    #[inline(always)]
    pub fn stride(offset: IVec3) -> isize {
        let side = SIDE as i32;
        (offset.x + (offset.z + offset.y * side) * side) as isize
    }

    /// The index of the next cell toward `face`.
    #[inline(always)]
    pub fn beside(index: usize, face: Face) -> usize {
        index.wrapping_add_signed(Self::stride(face.normal()))
    }

    /// The number of the first of the three chunks that a row runs through, and its number within them.
    #[inline]
    pub fn source_of(row: usize) -> (usize, usize) {
        let [y, z] = [row / SIDE + 15, row % SIDE + 15];
        (y / 16 * 9 + z / 16 * 3, y % 16 * 16 + z % 16)
    }

    #[inline]
    pub fn block(&self, index: usize) -> Block {
        let ((first, row), x) = (Self::source_of(index / SIDE), index % SIDE + 15);
        self.chunks[first + x / 16].get(row * 16 + x % 16)
    }

    /// One of the chunk's own blocks.
    #[inline(always)]
    pub fn own_block(&self, [x, y, z]: [usize; 3]) -> Block {
        self.chunks[MIDDLE].get(x + z * 16 + y * 256)
    }

    /// The cells of a row that have a flag whose mask has been made.
    #[inline(always)]
    pub fn row(&self, row: usize, flag: u32) -> u32 {
        debug_assert!(self.made >> flag & 1 != 0);
        self.masks[flag as usize][row]
    }

    #[inline(always)]
    pub fn has(&self, index: usize, flag: u32) -> bool {
        self.row(index / SIDE, flag) >> (index % SIDE) & 1 != 0
    }

    /// Whether any block here is drawn, and can be seen through or past.
    pub fn has_open_blocks(&self) -> bool {
        !self.are_alike(flag::DRAWN, flag::OPAQUE)
    }

    /// For each y and z of the chunk itself, the cells along x that have a flag.
    pub fn inner_rows(&self, flag: u32) -> [u16; 256] {
        std::array::from_fn(|row| (self.row(own_row(row), flag) >> 1) as u16)
    }

    /// Whether no face looks into the cell.
    pub fn is_closed(&self, index: usize) -> bool {
        self.closed[index / SIDE] >> (index % SIDE) & 1 != 0
    }

    /// The place and the index of each of the chunk's own blocks that passes `test`.
    pub fn cells_where(&self, test: impl Fn(Block) -> bool) -> std::vec::IntoIter<(IVec3, usize)> {
        let sieve = self.chunks[MIDDLE].sieve(test);
        let mask = (!matches!(sieve, Sieve::Same(false))).then(|| CellMask(sieve.rows(0, 1)));
        let cells = mask.iter().flat_map(CellMask::indices).map(|index| {
            (ChunkPos(IVec3::ZERO).cell(index).0, own_row(index / 16) * SIDE + index % 16 + 1)
        });
        cells.collect::<Vec<_>>().into_iter()
    }

    pub fn load(&mut self, neighbourhood: &Neighbourhood, rules: Rules) {
        (self.at, self.made, self.kinds) = (neighbourhood.at, 0, 0);
        self.chunks.clone_from(&neighbourhood.chunks);
        for chunk in &self.chunks {
            chunk.palette().for_each(|block| self.kinds |= 1 << (rules.registry.flags(block) & 15));
        }
        self.load_closed(neighbourhood.at.area().grown(1), open_space(rules));
    }

    /// Makes the masks of a flag, up to [`flag::STOPS_LIGHT`].
    pub fn make_masks(&mut self, flag: u32, registry: &Registry) {
        match set_bits(self.made.into()).find(|&other| self.are_alike(flag, other as u32)) {
            Some(other) => self.masks[flag as usize] = self.masks[other],
            None => {
                let sieves = self
                    .chunks
                    .each_ref()
                    .map(|chunk| chunk.sieve(|block| registry.has(block, flag)));
                let (masks, sieves) = (&mut self.masks[flag as usize], sieves.as_chunks::<3>().0);
                // For the lower and the upper neighbour along an axis: its row that is needed, and ours.
                for (side, [there, here]) in [(0, [15, 0]), (2, [0, 17])] {
                    masks[here * SIDE + 1..][..16].copy_from_slice(&joined::<16>(
                        &sieves[side * 3 + 1],
                        there * 16,
                        1,
                    ));
                    for (y, row) in
                        joined::<16>(&sieves[3 + side], there, 16).into_iter().enumerate()
                    {
                        masks[(y + 1) * SIDE + here] = row;
                    }
                    for (side_z, [there_z, here_z]) in [(0, [15, 0]), (2, [0, 17])] {
                        [masks[here * SIDE + here_z]] =
                            joined(&sieves[side * 3 + side_z], there * 16 + there_z, 1);
                    }
                }
                for (y, rows) in
                    joined::<256>(&sieves[4], 0, 1).as_chunks::<16>().0.iter().enumerate()
                {
                    masks[(y + 1) * SIDE + 1..][..16].copy_from_slice(rows);
                }
            }
        }
        self.made |= 1 << flag;
    }

    /// Whether every block here has both flags or neither.
    fn are_alike(&self, a: u32, b: u32) -> bool {
        set_bits(self.kinds).all(|flags| flags >> a & 1 == flags >> b & 1)
    }

    /// Calls `visit` with the place and the index of each of the chunk's blocks that has flag
    /// `own`, and whose neighbour toward `face` lacks flag `cover`.
    #[inline(always)]
    pub fn for_each_exposed(
        &self,
        face: Face,
        own: u32,
        cover: u32,
        mut visit: impl FnMut([usize; 3], usize),
    ) {
        let normal = face.normal();
        let row_ahead = (normal.z + normal.y * SIDE as i32) as isize;
        for y in 0..16 {
            let first = (y + 1) * SIDE + 1;
            let exposed: [u16; 16] = std::array::from_fn(|z| {
                let ahead = (first + z).wrapping_add_signed(row_ahead);
                let covered = (self.row(ahead, cover) | self.closed[ahead]) >> (1 + normal.x);
                (self.row(first + z, own) >> 1 & !covered) as u16
            });
            // Four rows at a time, so that the processor has fewer loops' ends to guess.
            for (quarter, rows) in exposed.as_chunks::<4>().0.iter().enumerate() {
                let mut bits = rows.iter().rev().fold(0, |bits, &row| bits << 16 | u64::from(row));
                while bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    let (x, z) = (bit % 16, quarter * 4 + bit / 16 % 4);
                    visit([x, y, z], (first + z) * SIDE + x + 1);
                    bits &= bits - 1;
                }
            }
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

/// The padded row for the chunk's own row `z + 16 y`.
#[inline]
fn own_row(row: usize) -> usize {
    (row / 16 + 1) * SIDE + row % 16 + 1
}

/// Rows of a chunk, each with the cell before it and the cell after it.
#[inline]
fn joined<const N: usize>(
    [before, own, after]: &[Sieve<impl Fn(Block) -> bool>; 3],
    first: usize,
    step: usize,
) -> [u32; N] {
    let parts: [[u16; N]; 3] =
        [before.cells(first, step, 15), own.rows(first, step), after.cells(first, step, 0)];
    let mut rows = [0; N];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u32::from(parts[0][index])
            | u32::from(parts[1][index]) << 1
            | u32::from(parts[2][index]) << 17;
    }
    rows
}
