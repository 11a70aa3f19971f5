//! The groups of blocks that nothing holds up.
//!
//! Solid blocks hold those that they share a face with. Any other block but a liquid holds nothing, and
//! goes with the one that supports it.

use glam::IVec3;

use crate::base::coords::{Area, Cell, Face};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_FOUND_CELLS, MAX_OBJECT_SIDE};
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};
use crate::terrain::Terrain;

/// Blocks that hang together.
#[derive(Clone, Debug, PartialEq)]
pub struct Island {
    /// The smallest around its cells.
    pub area: Area,
    /// Its solid blocks come first.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Nothing that is still to be found.
    Empty,
    Solid,
    Held,
    /// It needs the block on that side.
    Supported(Face),
    /// It needs no block in particular.
    Loose,
}

/// The area, the cells around it, and an empty layer around those, so that every step stays within it.
struct Grid {
    area: Area,
    kinds: Vec<Kind>,
}

/// A solid block just outside the area holds, and so does the bottom of the bounds.
pub(crate) fn find(terrain: &mut Terrain, area: Area) -> Result<Vec<Island>> {
    let area = area.intersection(terrain.bounds());
    if area.is_empty() {
        return Ok(Vec::new());
    }
    let side = (area.max - area.min).max_element();
    Error::check_range("the longest side of an area with islands", side, 0..=MAX_OBJECT_SIDE)?;
    terrain.require_chunks(area.grown(1))?;
    let mut grid = Grid::of(terrain, area);
    let held = (0..grid.kinds.len()).filter(|&index| grid.kinds[index] == Kind::Held);
    let mut waiting: Vec<_> = held.map(|index| index as u32).collect();
    while let Some(index) = waiting.pop() {
        for next in grid.beside(index) {
            if grid.kinds[next as usize] == Kind::Solid {
                grid.kinds[next as usize] = Kind::Held;
                waiting.push(next);
            }
        }
    }
    let (mut islands, mut count) = (Vec::new(), 0);
    for index in 0..grid.kinds.len() {
        if grid.kinds[index] == Kind::Solid {
            let cells = grid.take_island(index as u32);
            count += cells.len() as i64;
            Error::check_range("the number of blocks in the islands", count, 0..=MAX_FOUND_CELLS)?;
            let cells: Vec<_> = cells.into_iter().map(|index| grid.cell(index)).collect();
            let area = cells
                .iter()
                .fold(Area::of_cell(cells[0]), |area, &cell| area.union(Area::of_cell(cell)));
            islands.push(Island { area, cells });
        }
    }
    Ok(islands)
}

impl Grid {
    fn of(terrain: &mut Terrain, inner: Area) -> Self {
        let (area, bounds) = (inner.grown(2), terrain.bounds());
        let mut grid = Self { area, kinds: vec![Kind::Empty; area.volume() as usize] };
        let read = inner.grown(1).intersection(bounds);
        for (at, chunk) in read
            .columns()
            .flat_map(|at| terrain.column_chunks(at, read.layers()))
            .collect::<Vec<_>>()
        {
            let kinds = chunk.mapped(|block| kind_of(block, &terrain.registry));
            for index in
                CellMask::of_area(at, read).indices().filter(|&own| kinds[own] != Kind::Empty)
            {
                let cell = at.cell(index);
                *grid.at(cell.0) = match kinds[index] {
                    kind if inner.contains(cell) => kind,
                    Kind::Solid => Kind::Held,
                    _ => Kind::Empty,
                };
            }
        }
        if inner.min.y == bounds.min.y {
            let floor = Area::new(inner.min - IVec3::Y, inner.max.with_y(inner.min.y));
            floor.points().for_each(|cell| *grid.at(cell) = Kind::Held);
        }
        grid
    }

    fn strides(&self) -> IVec3 {
        let size = self.area.max - self.area.min;
        IVec3::new(1, size.x * size.z, size.x)
    }

    fn at(&mut self, cell: IVec3) -> &mut Kind {
        let index = (cell - self.area.min).dot(self.strides());
        &mut self.kinds[index as usize]
    }

    fn cell(&self, index: u32) -> Cell {
        Cell(self.area.min + index as i32 / self.strides() % (self.area.max - self.area.min))
    }

    /// In the order of [`Face::ALL`].
    #[inline]
    fn beside(&self, index: u32) -> [u32; 6] {
        Face::ALL.map(|face| index.wrapping_add_signed(face.normal().dot(self.strides())))
    }

    fn take_island(&mut self, first: u32) -> Vec<u32> {
        let mut cells = vec![first];
        self.kinds[first as usize] = Kind::Empty;
        self.grow(&mut cells, |grid, next, _| grid.kinds[next as usize] == Kind::Solid);
        self.grow(&mut cells, |grid, next, way| match grid.kinds[next as usize] {
            Kind::Supported(side) => side == way.opposite(),
            Kind::Loose => {
                grid.beside(next).iter().all(|&own| grid.kinds[own as usize] != Kind::Held)
            }
            _ => false,
        });
        cells
    }

    /// Takes each cell that `joins` one of `cells`, given the way from that one to it.
    fn grow(&mut self, cells: &mut Vec<u32>, joins: impl Fn(&Self, u32, Face) -> bool) {
        let mut done = 0;
        while let Some(&index) = cells.get(done) {
            for (next, way) in self.beside(index).into_iter().zip(Face::ALL) {
                if joins(self, next, way) {
                    self.kinds[next as usize] = Kind::Empty;
                    cells.push(next);
                }
            }
            done += 1;
        }
    }
}

/// A block that is falling has none of these flags.
fn kind_of(block: Block, registry: &Registry) -> Kind {
    if registry.has(block, flag::COLLIDES) {
        Kind::Solid
    } else if !registry.has(block, flag::DRAWN) || registry.has(block, flag::LIQUID) {
        Kind::Empty
    } else {
        registry
            .toward_support(block)
            .and_then(Face::with_normal)
            .map_or(Kind::Loose, Kind::Supported)
    }
}
