//! Between Godot's values and those of blocks' properties.

use godot::builtin::AnyArray;
use godot::prelude::*;
use voxel_core::backend::Value;
use voxel_core::{Block, Error, Registry, Result};

pub fn to_value(value: &Variant) -> Result<Value> {
    Ok(match value.get_type() {
        VariantType::BOOL => Value::Bool(value.to()),
        VariantType::INT => Value::Int(value.to()),
        VariantType::FLOAT => Value::Float(value.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::Name(value.to_string()),
        _ => {
            return Err(Error::invalid(
                "a property's value",
                value,
                "a number, a boolean or a name",
            ));
        }
    })
}

pub fn from_value(value: &Value) -> Variant {
    match value {
        Value::Bool(value) => value.to_variant(),
        Value::Int(value) => value.to_variant(),
        Value::Float(value) => value.to_variant(),
        Value::Name(value) => StringName::from(value).to_variant(),
    }
}

/// For each key, its array of values. One value by itself is a list of one.
pub fn to_lists(lists: &VarDictionary) -> Result<Vec<(String, Vec<Value>)>> {
    let convert = |(name, given): (Variant, Variant)| {
        let values = match given
            .try_to_relaxed::<VarArray>()
            .map(Array::upcast_any_array)
            .or_else(|_| given.try_to::<AnyArray>())
        {
            Ok(array) => array.iter_shared().map(|value| to_value(&value)).collect(),
            Err(_) => to_value(&given).map(|value| vec![value]),
        };
        Ok((
            name.to_string(),
            values.map_err(|error| error.within(format_args!("property \"{name}\"")))?,
        ))
    };
    lists.iter_shared().map(convert).collect()
}

/// A value for each of some properties.
pub fn to_values(values: &VarDictionary) -> Result<Vec<(String, Value)>> {
    values.iter_shared().map(|(name, value)| Ok((name.to_string(), to_value(&value)?))).collect()
}

/// Each of the block's properties, with its value.
pub fn properties_of(block: Block, registry: &Registry) -> VarDictionary {
    let mut values = VarDictionary::new();
    for (name, value) in registry.values_of(block) {
        values.set(&StringName::from(name), &from_value(value));
    }
    values
}

#[inline]
pub fn checked_block(registry: &Registry, id: i64, state: i64) -> Result<Block> {
    registry.get_type(id)?;
    Ok(Block::new(id as u16, Error::check_range("the state", state, 0..=15)? as u8))
}
