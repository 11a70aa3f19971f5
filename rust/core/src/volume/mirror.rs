//! A volume as it looks in a mirror.

use super::Volume;
use crate::base::coords::Cell;
use crate::base::error::{Error, Result};
use crate::blocks::registry::Registry;

/// The volume mirrored across x. `registry` knows which blocks have a left and a right.
pub fn mirrored(volume: &Volume, registry: &Registry) -> Result<Volume> {
    Error::check_copy_size(volume.area())?;
    let mut mirror = Volume::new(volume.size)?;
    mirror.colors = volume.colors.clone();
    mirror.names =
        volume.names.iter().map(|(&number, name)| (number, registry.mirrored_name(name))).collect();
    let across = |Cell(cell): Cell| Cell(cell.with_x(volume.size.x - 1 - cell.x));
    volume
        .blocks()
        .try_for_each(|(cell, block)| mirror.set_block(across(cell), block.mirrored()))?;
    for (&cell, data) in &volume.data {
        mirror.set_data(across(Cell(cell.into())), Some(data.clone()))?;
    }
    Ok(mirror)
}
