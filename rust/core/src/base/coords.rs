//! A type for each kind of position.

use std::fmt;
use std::ops::Range;

use glam::{IVec2, IVec3, ivec2, ivec3};
use serde::{Deserialize, Serialize};

/// Blocks along one edge of a chunk.
pub const EDGE: i32 = 16;
/// Blocks in a chunk.
pub const VOLUME: usize = 4096;
/// Columns along one edge of a region.
pub(crate) const REGION_EDGE: i32 = 16;

/// A block's place in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(pub IVec3);

impl Cell {
    /// The cell at these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self(ivec3(x, y, z))
    }

    /// The chunk that holds this cell.
    #[inline]
    pub fn chunk(self) -> ChunkPos {
        // A shift rounds down, where division would put cells -1 and 1 in one chunk.
        ChunkPos(self.0 >> 4)
    }

    /// The cell's number within its chunk: `x + 16 z + 256 y`.
    #[inline]
    pub fn index(self) -> usize {
        let local = self.0 & (EDGE - 1);
        (local.x | local.z << 4 | local.y << 8) as usize
    }
}

/// A chunk's place in the world, counted in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ChunkPos(pub IVec3);

impl ChunkPos {
    /// The chunk's cells. Coordinates too large for a cell saturate.
    pub fn area(self) -> Area {
        let min = self.0.saturating_mul(IVec3::splat(EDGE));
        Area::new(min, min.saturating_add(IVec3::splat(EDGE)))
    }

    #[inline]
    pub(crate) fn column(self) -> ColumnPos {
        ColumnPos(ivec2(self.0.x, self.0.z))
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let index = index as i32;
        Cell(self.0 * EDGE + ivec3(index & 15, index >> 8, index >> 4 & 15))
    }

    pub(crate) fn offset(self, by: IVec3) -> Self {
        Self(self.0 + by)
    }
}

/// The place of a vertical stack of chunks: x and z, counted in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColumnPos(pub IVec2);

impl ColumnPos {
    /// The chunk at height `layer`, counted in chunks.
    pub fn chunk(self, layer: i32) -> ChunkPos {
        ChunkPos(ivec3(self.0.x, layer, self.0.y))
    }

    #[inline]
    pub(crate) fn region(self) -> RegionPos {
        RegionPos(self.0 >> 4)
    }

    /// This column and the eight around it, x fastest.
    pub(crate) fn with_neighbours(self) -> [Self; 9] {
        std::array::from_fn(|i| Self(self.0 + ivec2(i as i32 % 3 - 1, i as i32 / 3 - 1)))
    }
}

/// The place of 16 x 16 columns, whose edits are saved in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegionPos(pub IVec2);

impl RegionPos {
    /// The lowest x and z of the region's cells, and the first ones beyond it.
    pub fn corners(self) -> (IVec2, IVec2) {
        let min = self.0 * REGION_EDGE * EDGE;
        (min, min + REGION_EDGE * EDGE)
    }
}

impl fmt::Display for RegionPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (min, max) = self.corners();
        write!(f, "x {} to {}, z {} to {}", min.x, max.x - 1, min.y, max.y - 1)
    }
}

/// A box of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The lowest cell.
    pub min: IVec3,
    /// The first coordinate beyond the box on each axis.
    pub max: IVec3,
}

impl Area {
    /// The cells from `min` up to, but not including, `max`.
    pub const fn new(min: IVec3, max: IVec3) -> Self {
        Self { min, max }
    }

    /// Whether the box holds no cell.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether `cell` lies in the box.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.0.cmpge(self.min).all() && cell.0.cmplt(self.max).all()
    }

    /// The cell nearest to the middle.
    pub fn center(self) -> Cell {
        Cell(
            (self.min.as_i64vec3() + self.max.as_i64vec3() - 1)
                .div_euclid(glam::I64Vec3::splat(2))
                .as_ivec3(),
        )
    }

    pub(crate) fn of_cell(cell: Cell) -> Self {
        Self::new(cell.0, cell.0.saturating_add(IVec3::ONE))
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        let by = IVec3::splat(by);
        Self::new(self.min.saturating_sub(by), self.max.saturating_add(by))
    }

    /// The box of chunks that this one touches, in chunk coordinates.
    pub(crate) fn in_chunks(self) -> Self {
        if self.is_empty() {
            return Self::new(IVec3::ZERO, IVec3::ZERO);
        }
        Self::new(self.min >> 4, ((self.max - 1) >> 4) + 1)
    }

    pub(crate) fn volume(self) -> u64 {
        let size = (self.max.as_i64vec3() - self.min.as_i64vec3()).to_array();
        size.iter().fold(1, |product, &side| product.saturating_mul(side.max(0) as u64))
    }

    #[inline]
    pub(crate) fn points(self) -> impl Iterator<Item = IVec3> {
        let Self { min, max } = self;
        // Not nested `flat_map`s, which are slow in a `for` loop.
        std::iter::successors((!self.is_empty()).then_some(min), move |&at| match () {
            () if at.y + 1 < max.y => Some(at.with_y(at.y + 1)),
            () if at.x + 1 < max.x => Some(ivec3(at.x + 1, min.y, at.z)),
            () => (at.z + 1 < max.z).then(|| min.with_z(at.z + 1)),
        })
    }

    pub(crate) fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        self.in_chunks().points().map(ChunkPos)
    }

    pub(crate) fn columns(self) -> impl Iterator<Item = ColumnPos> {
        let Self { min, max } = self.in_chunks();
        (min.z..max.z).flat_map(move |z| (min.x..max.x).map(move |x| ColumnPos(ivec2(x, z))))
    }

    pub(crate) fn regions(self) -> impl Iterator<Item = RegionPos> {
        let Self { min, max } = self.in_chunks().in_chunks();
        (min.z..max.z).flat_map(move |z| (min.x..max.x).map(move |x| RegionPos(ivec2(x, z))))
    }

    /// Whether any of the column lies in the box.
    #[inline]
    pub(crate) fn has_column(self, at: ColumnPos) -> bool {
        let (min, max) = (ivec2(self.min.x, self.min.z), ivec2(self.max.x, self.max.z));
        (at.0 * EDGE).cmplt(max).all() && ((at.0 + 1) * EDGE).cmpgt(min).all()
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The heights, in chunks, that the box touches.
    pub(crate) fn layers(self) -> Range<i32> {
        let chunks = self.in_chunks();
        chunks.min.y..chunks.max.y
    }
}

/// Where `cell` of a box of `size` lies once the box has turned anticlockwise, seen from above.
pub(crate) fn turn_within(cell: IVec3, size: IVec3, quarters: u8) -> IVec3 {
    let far = size - 1 - cell;
    let (x, z) = [(cell.x, cell.z), (cell.z, far.x), (far.x, far.z), (far.z, cell.x)]
        [usize::from(quarters % 4)];
    ivec3(x, cell.y, z)
}

pub(crate) fn turned_size(size: IVec3, quarters: u8) -> IVec3 {
    if quarters.is_multiple_of(2) { size } else { ivec3(size.z, size.y, size.x) }
}

/// The points whose larger coordinate is `radius` from zero.
pub(crate) fn square_ring(radius: i32) -> impl Iterator<Item = IVec2> {
    let side = (-radius..radius).map(move |along| ivec2(along, -radius));
    side.flat_map(|point| [point, point.perp(), -point, -point.perp()])
        .chain((radius == 0).then_some(IVec2::ZERO))
}

fn write_point(f: &mut fmt::Formatter<'_>, point: IVec3) -> fmt::Result {
    write!(f, "({}, {}, {})", point.x, point.y, point.z)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_point(f, self.0)
    }
}

impl fmt::Display for ChunkPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_point(f, self.0)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", Cell(self.min), Cell(self.max))
    }
}

/// A side of a block or a chunk. The shaders rely on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Face {
    NegX,
    PosX,
    NegY,
    PosY,
    NegZ,
    PosZ,
}

impl Face {
    pub const ALL: [Self; 6] =
        [Self::NegX, Self::PosX, Self::NegY, Self::PosY, Self::NegZ, Self::PosZ];

    pub const SIDES: [Self; 4] = [Self::NegX, Self::PosX, Self::NegZ, Self::PosZ];

    /// The corners along the two tangents, in the order of a quad's vertices.
    pub const CORNERS: [[u8; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

    /// Two triangles as numbers of corners, clockwise from outside.
    #[inline]
    pub fn triangles(self) -> [u32; 6] {
        let is_clockwise = matches!(self, Self::PosX | Self::PosY | Self::NegZ);
        if is_clockwise { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] }
    }

    /// The face whose normal is nearest to `direction`.
    pub fn toward(direction: glam::Vec3) -> Self {
        let axis = direction.abs().max_position();
        Self::ALL[axis * 2 + usize::from(direction[axis] > 0.0)]
    }

    #[inline]
    pub fn axis(self) -> usize {
        self as usize / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self as usize % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    #[inline]
    pub fn normal(self) -> IVec3 {
        IVec3::AXES[self.axis()] * if self.is_positive() { 1 } else { -1 }
    }

    pub fn with_normal(normal: IVec3) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.normal() == normal)
    }

    /// The two axes that lie in the face.
    #[inline]
    pub fn tangents(self) -> [usize; 2] {
        [[2, 1], [0, 2], [0, 1]][self.axis()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negative_cells_round_down() {
        let cell = Cell::new(-1, 15, -17);
        assert_eq!(cell.chunk(), ChunkPos(ivec3(-1, 0, -2)));
        assert_eq!(cell.chunk().cell(cell.index()), cell);
    }

    #[test]
    fn an_area_ending_on_a_border_stops_at_that_chunk() {
        let area = Area::new(ivec3(-16, 0, 15), ivec3(0, 16, 17));
        let chunks: Vec<_> = area.chunks().map(|chunk| chunk.0).collect();
        assert_eq!(chunks, [ivec3(-1, 0, 0), ivec3(-1, 0, 1)]);
    }

    #[test]
    fn the_largest_area_does_not_overflow() {
        let area = Area::new(IVec3::MIN, IVec3::MAX);
        assert_eq!(area.grown(1).volume(), u64::MAX);
        assert_eq!(area.in_chunks().volume(), u64::MAX);
    }
}
