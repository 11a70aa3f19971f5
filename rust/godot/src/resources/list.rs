//! An exported array that takes an untyped array too, as those of Godot's own classes do.

use std::marker::PhantomData;

use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::meta::{Element, ToGodot};
use godot::prelude::*;
use godot::register::property::{Export, Var};
use voxel_core::Error;

/// The property. Its setter takes a [`Given`].
pub struct Typed<E: Element>(Array<E>);

/// Any array, though scripts are told that it is typed.
#[derive(Debug)]
pub struct Given<E>(AnyArray, PhantomData<fn() -> E>);

/// The same two for resources.
pub type List<T> = Typed<Option<Gd<T>>>;
pub type GivenList<T> = Given<Option<Gd<T>>>;

/// What an entry must be, for messages.
pub trait Entry: Element + FromGodot + ToGodot {
    fn expected() -> String;
}

impl<T: Inherits<Resource>> Entry for Option<Gd<T>> {
    fn expected() -> String {
        format!("a {} or null", T::class_id())
    }
}

impl Entry for Aabb {
    fn expected() -> String {
        "an AABB".into()
    }
}

impl<T: Inherits<Resource>> List<T> {
    /// Without the empty ones that the inspector leaves.
    pub fn entries(&self) -> impl Iterator<Item = Gd<T>> {
        self.0.iter_shared().flatten()
    }
}

impl<E: Entry> Typed<E> {
    pub fn as_array(&self) -> &Array<E> {
        &self.0
    }

    /// An array of the right type is shared, and any other is copied. A wrong entry changes nothing.
    pub fn assign(&mut self, given: Given<E>, property: &str) {
        let convert = |(index, entry): (usize, Variant)| {
            let wrong = || {
                Error::invalid("an entry", format_args!("{entry} at index {index}"), E::expected())
            };
            entry.try_to::<E>().map_err(|_| wrong())
        };
        let typed = given.0.try_cast_array();
        match typed.or_else(|other| other.iter_shared().enumerate().map(convert).collect()) {
            Ok(entries) => self.0 = entries,
            Err(error) => godot_error!("{property}: {error}"),
        }
    }
}

impl<E: Entry> Default for Typed<E> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: Inherits<Resource>> FromIterator<Gd<T>> for List<T> {
    fn from_iter<All: IntoIterator<Item = Gd<T>>>(entries: All) -> Self {
        Self(entries.into_iter().map(Some).collect())
    }
}

impl<E: Entry> GodotConvert for Typed<E> {
    type Via = Array<E>;

    fn godot_shape() -> GodotShape {
        Array::<E>::godot_shape()
    }
}

impl<E: Entry> Var for Typed<E> {
    type PubType = Given<E>;

    fn var_get(field: &Self) -> Array<E> {
        field.0.clone()
    }

    fn var_set(field: &mut Self, entries: Array<E>) {
        field.0 = entries;
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        Given(field.0.clone().upcast_any_array(), PhantomData)
    }

    fn var_pub_set(field: &mut Self, given: Self::PubType) {
        field.assign(given, "the array");
    }
}

impl<E: Entry> Export for Typed<E> {}

impl<E: Entry> GodotConvert for Given<E> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<E>::godot_shape()
    }
}

impl<E: Entry> FromGodot for Given<E> {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array, PhantomData))
    }
}
