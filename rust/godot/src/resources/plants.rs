//! Dictionaries that give plants their chances.

use godot::prelude::*;
use voxel_core::{Error, Result};

use crate::table::Table;

pub fn to_table(plants: &[(String, f64)]) -> Table {
    let mut table = Table::default();
    plants.iter().for_each(|(block, chance)| table.set(&StringName::from(block), *chance));
    table
}

pub fn from_table(table: &Table) -> Result<Vec<(String, f64)>> {
    let plants = table.iter_shared().map(|(block, chance)| {
        let number = chance.try_to_relaxed();
        Ok((
            block.to_string(),
            number.map_err(|_| Error::invalid("a plant's chance", &chance, "a number"))?,
        ))
    });
    let mut plants = plants.collect::<Result<Vec<(String, f64)>>>()?;
    // Godot sorts a dictionary's keys when it saves them, which must not change the terrain.
    plants.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(plants)
}
