//! Lifting blocks out of a world, and stamping them back. Each is one paste, so it happens whole or not at all.

use glam::{DAffine3, DMat3, DVec3, IVec3, Mat3};

use super::Object;
use crate::base::Bytes;
use crate::base::coords::{Area, Cell};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_COORDINATE;
use crate::blocks::block::Block;
use crate::blocks::orientation::Pose;
use crate::blocks::registry::flag;
use crate::query::islands::{self, Island};
use crate::terrain::Edit;
use crate::volume::{LEAVE_ALONE, Volume};
use crate::world::hosted::HostedWorld;

/// A block that found no room in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOver {
    /// Where it would have gone.
    pub cell: Cell,
    /// In the world's ids.
    pub block: Block,
    /// Its own.
    pub data: Option<Bytes>,
}

/// What became of an object's blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamped {
    /// The smallest around all their cells.
    pub area: Area,
    /// Those that met a block, or the bounds.
    pub left_over: Vec<LeftOver>,
}

impl HostedWorld {
    /// The groups of blocks in the area that nothing holds up, the lowest first.
    pub fn find_islands(&mut self, area: Area) -> Result<Vec<Island>> {
        islands::find(self.terrain(), area)
    }

    /// Takes the blocks and the data of these cells out, into a volume of the smallest area around them.
    pub fn lift(&mut self, cells: &[Cell]) -> Result<Volume> {
        cells.iter().try_for_each(|&cell| self.terrain().check_cell(cell))?;
        let area = around(cells.iter().copied())
            .ok_or_else(|| Error::invalid("the list of cells", "empty", "one or more cells"))?;
        Object::check_size(area.max - area.min)?;
        self.terrain().require_chunks(area)?;
        let (mut lifted, mut hole) = (Volume::new(area.max - area.min)?, stencil(area)?);
        for &cell in cells {
            let (block, place) = (self.block(cell)?, Cell(cell.0 - area.min));
            lifted.set_named(place, self.registry().grounded(block), self.registry())?;
            lifted.set_data(place, self.block_data(cell)?)?;
            hole.set_block(place, Block::AIR)?;
        }
        self.paste_stencil(hole, area).map(|()| lifted)
    }

    /// Writes a volume's blocks where there is air, a liquid or something that washes away. `place` leads from
    /// its cells to the world's, and is rounded to the grid about the middle of its blocks.
    pub fn stamp(&mut self, volume: &Volume, place: DAffine3) -> Result<Stamped> {
        Object::check_size(volume.size())?;
        let terrain = self.terrain();
        let ids = volume
            .used_names()
            .iter()
            .map(|name| terrain.adopt(name))
            .collect::<Result<Vec<_>>>()?;
        let blocks = volume.blocks().map(|(cell, block)| (cell, block.translated(&ids)));
        let blocks: Vec<_> = blocks.filter(|own| own.1 != Block::AIR).collect();
        let middle = blocks.iter().map(|own| own.0.0.as_dvec3() + 0.5).sum::<DVec3>()
            / blocks.len().max(1) as f64;
        let (rotation, offset) = snapped(place, middle)?;
        let moved = |Cell(cell): Cell| {
            Cell((rotation * (cell.as_vec3() + 0.5)).floor().as_ivec3() + offset)
        };
        let Some(area) = around(blocks.iter().map(|own| moved(own.0))) else {
            return Ok(Stamped { area: Area::new(offset, offset), left_over: Vec::new() });
        };
        terrain.require_chunks(area)?;
        let (mut placed, mut left_over, registry) =
            (stencil(area)?, Vec::new(), terrain.registry.clone());
        for (from, block) in blocks {
            let (cell, data) = (moved(from), volume.data(from).cloned());
            let (block, there) = (registry.carried(block, rotation), terrain.block(cell));
            if terrain.bounds().contains(cell)
                && (registry.role(there).yields() || registry.has(there, flag::LIQUID))
            {
                placed.set_named(Cell(cell.0 - area.min), block, &registry)?;
                placed.set_data(Cell(cell.0 - area.min), data)?;
            } else {
                left_over.push(LeftOver { cell, block, data });
            }
        }
        self.paste_stencil(placed, area).map(|()| Stamped { area, left_over })
    }

    fn paste_stencil(&mut self, volume: Volume, area: Area) -> Result<()> {
        self.apply(Edit::Paste {
            volume: volume.into(),
            origin: Cell(area.min),
            quarter_turns: 0,
            skip_air: false,
        })
    }
}

fn around(cells: impl Iterator<Item = Cell>) -> Option<Area> {
    cells.map(Area::of_cell).reduce(Area::union)
}

/// A volume of the area's size that leaves everything alone.
fn stencil(area: Area) -> Result<Volume> {
    let mut volume = Volume::new(area.max - area.min)?;
    let gap = Block::new(volume.type_of(LEAVE_ALONE)?, 0);
    volume.fill(volume.area(), gap).map(|()| volume)
}

/// The nearest of the 24 rotations, and the offset with which that keeps `pivot` nearest to its place.
fn snapped(place: DAffine3, pivot: DVec3) -> Result<(Mat3, IVec3)> {
    let (turn, target) = (place.matrix3, place.transform_point3(pivot));
    if !(turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, 0.05) || turn.determinant() < 0.0 {
        return Err(Error::invalid(
            "the size of the object's blocks",
            "another, or mirrored",
            "that of the world's",
        ));
    }
    if !target.is_finite() || target.abs().max_element() > 2.0 * f64::from(MAX_COORDINATE) {
        return Err(Error::invalid("the object's position", target, "within the bounds"));
    }
    let fit =
        |own: &Mat3| (0..3).map(|axis| own.col(axis).as_dvec3().dot(turn.col(axis))).sum::<f64>();
    let all = Pose::ALL.into_iter().flat_map(|pose| (0..4).map(move |yaw| pose.rotation(yaw)));
    let rotation = all.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or_default();
    Ok((rotation, (target - rotation.as_dmat3() * pivot).round().as_ivec3()))
}
