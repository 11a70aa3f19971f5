//! A dictionary that scripts may give typed or untyped, as to Godot's own classes.

use std::ops::{Deref, DerefMut};

use godot::builtin::AnyDictionary;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};

/// An untyped dictionary is shared, and a typed one is copied. godot-rust's own `VarDictionary` aborts on those.
#[derive(Clone, Debug, Default)]
pub struct Table(VarDictionary);

impl Table {
    /// The default of an argument.
    pub fn empty() -> Self {
        Self(VarDictionary::new().into_read_only())
    }
}

impl Deref for Table {
    type Target = VarDictionary;

    fn deref(&self) -> &VarDictionary {
        &self.0
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut VarDictionary {
        &mut self.0
    }
}

impl From<VarDictionary> for Table {
    fn from(entries: VarDictionary) -> Self {
        Self(entries)
    }
}

// SAFETY: the only value that is shared as a default is that of `empty`, which is read-only.
unsafe impl GodotImmutable for Table {}
impl SimpleVar for Table {}
impl Export for Table {}

impl GodotConvert for Table {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Table {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }
}

impl FromGodot for Table {
    fn try_from_godot(given: AnyDictionary) -> Result<Self, ConvertError> {
        Ok(Self(
            given.try_cast_var_dictionary().unwrap_or_else(|typed| typed.iter_shared().collect()),
        ))
    }
}
