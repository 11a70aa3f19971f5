//! Properties, placing, outlines and the light at a point.

use glam::{DVec3, IVec3, Vec3};

use super::HostedWorld;
use crate::base::coords::Cell;
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::blocks::orientation::Pose;
use crate::blocks::properties::Value;
use crate::blocks::registry::flag;
use crate::light::LightSample;
use crate::query::Hit;
use crate::terrain::Edit;

impl HostedWorld {
    /// Gives one property of the block at `cell` another value. Its state and its data stay.
    pub fn set_value(&mut self, cell: Cell, name: &str, value: &Value) -> Result<()> {
        let block = self.block(cell)?;
        self.set_with(cell, block, name, value)
    }

    /// Turns and tilts the block at `cell` as near to this top and front as its orientation allows.
    pub fn set_rotation(&mut self, cell: Cell, top: Vec3, front: Vec3) -> Result<()> {
        let block = self.block(cell)?;
        let rotated = self.registry().rotated(block, top, front);
        if rotated.id() == block.id() {
            return self.apply(Edit::Set(cell, rotated));
        }
        let pose = Value::Name(self.registry().pose(rotated).name().into());
        self.set_with(cell, Block::new(block.id(), rotated.state()), Pose::PROPERTY, &pose)
    }

    /// It goes by name, which keeps any value that the block set no longer has.
    fn set_with(&mut self, cell: Cell, block: Block, name: &str, value: &Value) -> Result<()> {
        let name = self.registry().name_with(block, name, value)?;
        let id = self.world.terrain.adopt(&name)?;
        self.apply(Edit::Set(cell, Block::new(id, block.state())))
    }

    /// The boxes of the block that was hit, unless it fills its cell.
    #[inline]
    pub fn outline(&mut self, hit: &Hit) -> Option<Vec<[Vec3; 2]>> {
        let terrain = &mut self.world.terrain;
        (!terrain.registry.has(hit.block, flag::WHOLE))
            .then(|| terrain.boxes(hit.cell, hit.block).into())
    }

    /// The light at a point, in cells. Where there is none yet, it is that of the open sky.
    pub fn sample_light(&mut self, point: DVec3) -> Result<LightSample> {
        if !point.is_finite() {
            return Err(Error::invalid("the position", point, "finite"));
        }
        self.world.update_light();
        let (terrain, lighting) = (&self.world.terrain, &self.world.stream.lighting);
        if !self.settings().lighting
            || !terrain.bounds().grown(1).contains(Cell(point.floor().as_ivec3()))
        {
            return Ok(LightSample::OPEN);
        }
        Ok(LightSample::at(point, &terrain.registry, |cell| {
            let known = terrain.block_in_memory(cell).zip(lighting.sample(cell, terrain));
            known.unwrap_or((Block::AIR, LightSample::OPEN))
        }))
    }
}

/// The cell in front of the face that was hit at this height, in cells. A tall block has faces above its own cell.
#[inline]
pub fn adjacent_cell(hit: &Hit, height: f64) -> Cell {
    let above_base = height - f64::from(hit.cell.0.y);
    let cells_up = match hit.normal.y {
        _ if hit.normal == IVec3::ZERO => 0,
        1 => (above_base + 1e-3) as i32 - 1,
        _ => (above_base - 1e-3) as i32,
    };
    Cell(hit.cell.0 + hit.normal + IVec3::Y * cells_up.max(0))
}
