//! Between Godot's values and those of blocks' properties.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use voxel_core::backend::Value;
use voxel_core::{Error, Result};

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

/// An argument with a value for some of a block's properties, which scripts may leave out.
#[derive(Clone, Debug)]
pub struct Chosen(AnyDictionary);

impl Chosen {
    pub fn none() -> Self {
        Self(VarDictionary::new().into_read_only().upcast_any_dictionary())
    }

    pub fn to_values(&self) -> Result<Vec<(String, Value)>> {
        self.0
            .iter_shared()
            .map(|(name, value)| Ok((name.to_string(), to_value(&value)?)))
            .collect()
    }
}

// SAFETY: the only value that is shared as a default is that of `none`, which is empty and read-only.
unsafe impl GodotImmutable for Chosen {}

impl GodotConvert for Chosen {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Chosen {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone()
    }
}

impl FromGodot for Chosen {
    fn try_from_godot(values: AnyDictionary) -> Result<Self, ConvertError> {
        Ok(Self(values))
    }
}
