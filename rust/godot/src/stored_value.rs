//! Variants as the bytes that a slot keeps.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::meta::inspect::ElementType;
use godot::prelude::*;
use voxel_core::limits::MAX_SAVE_VALUE_BYTES;
use voxel_core::{Bytes, Error, Result};

/// Also what ends the walk through a container that holds itself.
const MAX_DEPTH: usize = 64;
/// A container that holds another many times over can be far larger than its memory.
const MAX_ELEMENTS: usize = 1 << 21;

/// Null becomes `None`.
pub fn encode(value: &Variant) -> Result<Option<Bytes>> {
    if value.is_nil() {
        return Ok(None);
    }
    Walk { elements: 0, bytes: 0 }.check(value, 0)?;
    Ok(Some(var_to_bytes(value).as_slice().into()))
}

/// Never makes an object or loads a resource, whatever the bytes claim.
pub fn decode(bytes: Option<&Bytes>) -> Variant {
    bytes.map_or_else(Variant::nil, |bytes| bytes_to_var(&PackedByteArray::from(&bytes[..])))
}

struct Walk {
    elements: usize,
    /// At least this many are needed.
    bytes: usize,
}

impl Walk {
    fn check(&mut self, value: &Variant, depth: usize) -> Result<()> {
        self.elements += 1;
        if depth > MAX_DEPTH {
            let expected = format_args!("nested at most {MAX_DEPTH} deep, and not hold itself");
            return Err(Error::invalid("the value", "nested too deeply", expected));
        }
        if self.elements > MAX_ELEMENTS || self.bytes > MAX_SAVE_VALUE_BYTES {
            let expected =
                format_args!("at most {MAX_ELEMENTS} elements and {MAX_SAVE_VALUE_BYTES} bytes");
            return Err(Error::invalid("the value", "too large", expected));
        }
        match value.get_type() {
            VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL => {
                Err(holds_object(value))
            }
            VariantType::ARRAY => {
                let array = value.to::<AnyArray>();
                check_element_type(array.element_type())?;
                array.iter_shared().try_for_each(|element| self.check(&element, depth + 1))
            }
            VariantType::DICTIONARY => {
                let dictionary = value.to::<AnyDictionary>();
                check_element_type(dictionary.key_element_type())?;
                check_element_type(dictionary.value_element_type())?;
                // Not by looking keys up, which fails for a NaN and recurses into a cyclic key.
                let [keys, values] = [dictionary.keys_array(), dictionary.values_array()];
                keys.iter_shared()
                    .chain(values.iter_shared())
                    .try_for_each(|part| self.check(&part, depth + 1))
            }
            VariantType::STRING | VariantType::STRING_NAME => {
                self.bytes += value.stringify().len();
                Ok(())
            }
            packed if packed.ord() >= VariantType::PACKED_BYTE_ARRAY.ord() => {
                self.bytes += value.call("size", &[]).to::<i64>() as usize;
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

fn check_element_type(element: ElementType) -> Result<()> {
    match element.variant_type() {
        VariantType::OBJECT => Err(holds_object("a container typed for objects")),
        _ => Ok(()),
    }
}

fn holds_object(what: impl std::fmt::Display) -> Error {
    Error::invalid(
        "part of the value",
        what,
        "plain data: objects, callables and signals cannot be saved",
    )
}
