//! An argument of any type that scripts may leave out.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// godot-rust allows no default for a `Variant`, which could be mutable. Null cannot.
#[derive(Clone, Debug)]
pub struct OrNull(pub Option<Variant>);

impl OrNull {
    pub const NULL: Self = Self(None);
}

// SAFETY: the only value that is shared as a default is `NULL`, which holds nothing.
unsafe impl GodotImmutable for OrNull {}

impl GodotConvert for OrNull {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for OrNull {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone().unwrap_or_default()
    }
}

impl FromGodot for OrNull {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(Some(value)))
    }
}
