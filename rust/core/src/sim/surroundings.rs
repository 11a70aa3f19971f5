//! A column and its neighbours, as they were when a tick began.

use glam::{IVec2, IVec3, Vec3Swizzles};

use crate::base::coords::{Area, Cell, ColumnPos, EDGE, Face};
use crate::blocks::behaviour::Role;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;
use crate::terrain::ColumnChunks;

/// How far a [`Plane`] reaches beyond the column.
const MARGIN: i32 = 8;

/// Cells at one height, in the column and around it: a row for each z, with a bit for each x.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plane([u32; 32]);

impl Plane {
    pub const EMPTY: Self = Self([0; 32]);

    /// The rows of one layer of a chunk, in the middle.
    pub fn of_rows(rows: &[u16]) -> Self {
        let mut plane = Self::EMPTY;
        for (own, &row) in plane.0[MARGIN as usize..].iter_mut().zip(rows) {
            *own = u32::from(row) << MARGIN;
        }
        plane
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|z| self.0[z] & other.0[z]))
    }

    /// With the four neighbours of each cell.
    pub fn grown(self) -> Self {
        let row = |z: usize| self.0.get(z).copied().unwrap_or(0);
        Self(std::array::from_fn(|z| {
            row(z) | row(z) << 1 | row(z) >> 1 | row(z + 1) | row(z.wrapping_sub(1))
        }))
    }

    /// `offset` counts from the column's corner.
    #[inline]
    pub fn contains(&self, offset: IVec2) -> bool {
        self.0[(offset.y + MARGIN) as usize] >> (offset.x + MARGIN) & 1 != 0
    }

    pub fn offsets(self) -> impl Iterator<Item = IVec2> {
        let rows = (-MARGIN..).zip(self.0);
        rows.flat_map(|(z, row)| {
            crate::base::mask::set_bits(row).map(move |x| IVec2::new(x as i32 - MARGIN, z))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub at: ColumnPos,
    /// In the order of [`ColumnPos::with_neighbours`]. Those within the bounds are present.
    pub columns: &'a [Option<ColumnChunks>; 9],
    pub registry: &'a Registry,
    pub bounds: Area,
}

impl Surroundings<'_> {
    /// The lowest x and z of the column.
    pub fn corner(&self) -> IVec2 {
        self.at.0 * EDGE
    }

    /// `offset` is the column's, from the middle one.
    #[inline]
    pub fn chunk(&self, offset: IVec2, layer: i32) -> Option<&Chunk> {
        let column = self.columns[(offset.x + 1 + (offset.y + 1) * 3) as usize].as_ref()?;
        column.get((layer - (self.bounds.min.y >> 4)) as usize)
    }

    /// Nothing outside the bounds.
    #[inline]
    pub fn block(&self, cell: IVec3) -> Option<Block> {
        let chunk = self.chunk((cell.xz() >> 4) - self.at.0, cell.y >> 4);
        Some(chunk.filter(|_| self.bounds.contains(Cell(cell)))?.get(Cell(cell).index()))
    }

    #[inline]
    pub fn role(&self, cell: IVec3) -> Role {
        self.block(cell).map_or(Role::OUTSIDE, |block| self.registry.role(block))
    }

    /// The roles of a cell's six neighbours, in the order of [`Face::ALL`]. Most lie in its own chunk.
    #[inline]
    pub fn roles_around(&self, cell: IVec3) -> [Role; 6] {
        let own = self.chunk((cell.xz() >> 4) - self.at.0, cell.y >> 4);
        let own = own.filter(|_| self.bounds.grown(-1).contains(Cell(cell)));
        let (local, index) = (cell & (EDGE - 1), Cell(cell).index());
        let role = |along: i32, stride: isize, face: Face| match own {
            Some(chunk) if along != if stride < 0 { 0 } else { EDGE - 1 } => {
                self.registry.role(chunk.get(index.wrapping_add_signed(stride)))
            }
            _ => self.role(cell + face.normal()),
        };
        [
            role(local.x, -1, Face::NegX),
            role(local.x, 1, Face::PosX),
            role(local.y, -256, Face::NegY),
            role(local.y, 256, Face::PosY),
            role(local.z, -16, Face::NegZ),
            role(local.z, 16, Face::PosZ),
        ]
    }

    /// Whether a block in the column's chunk at `layer`, or in any of the 26 around it, passes `test`.
    pub fn has_near(&self, layer: i32, test: impl Fn(Role) -> bool) -> bool {
        let offsets = Area::new(IVec3::NEG_ONE, IVec3::splat(2)).points();
        let mut chunks = offsets.filter_map(|offset| self.chunk(offset.xz(), layer + offset.y));
        chunks.any(|chunk| chunk.palette().any(|block| test(self.registry.role(block))))
    }

    /// The cells at height `y` and within the bounds that pass `test`.
    pub fn plane(&self, y: i32, test: impl Fn(Role) -> bool) -> Plane {
        let rows_of = |x: i32, z: i32| {
            let chunk = self.chunk(IVec2::new(x, z), y >> 4);
            let sieve = chunk.map(|chunk| chunk.sieve(|block| test(self.registry.role(block))));
            sieve.map_or([0; 16], |sieve| sieve.rows::<16>((y & 15) as usize * 16, 1))
        };
        let chunks = [-1, 0, 1].map(|z| [-1, 0, 1].map(|x| rows_of(x, z)));
        let first = self.corner() - MARGIN;
        let [min, max] = [self.bounds.min, self.bounds.max]
            .map(|corner| (corner.xz() - first).clamp(IVec2::ZERO, IVec2::splat(32)));
        let is_within = (self.bounds.min.y..self.bounds.max.y).contains(&y);
        let along_x = if is_within { ((1u64 << max.x) - (1 << min.x)) as u32 } else { 0 };
        Plane(std::array::from_fn(|z| {
            let from = z + (EDGE - MARGIN) as usize;
            let [before, own, after] = chunks[from / 16].map(|rows| u32::from(rows[from % 16]));
            let row = before >> (EDGE - MARGIN) | own << MARGIN | after << (EDGE + MARGIN);
            if (min.y..max.y).contains(&(z as i32)) { row & along_x } else { 0 }
        }))
    }
}
