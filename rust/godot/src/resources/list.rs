//! An exported array of resources that takes an untyped array too, as those of Godot's own classes do.

use std::marker::PhantomData;

use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};
use voxel_core::Error;

type Entries<T> = Array<Option<Gd<T>>>;

/// The property. Its setter takes a [`GivenList`].
pub struct List<T: Inherits<Resource>>(Entries<T>);

/// Any array, though scripts are told that it is typed.
#[derive(Debug)]
pub struct GivenList<T>(AnyArray, PhantomData<fn() -> T>);

impl<T: Inherits<Resource>> List<T> {
    /// Without the empty ones that the inspector leaves.
    pub fn entries(&self) -> impl Iterator<Item = Gd<T>> {
        self.0.iter_shared().flatten()
    }

    /// An array of the right type is shared, and any other is copied. A wrong entry changes nothing.
    pub fn assign(&mut self, given: GivenList<Gd<T>>, property: &str) {
        let convert = |(index, entry): (usize, Variant)| {
            entry.try_to::<Option<Gd<T>>>().map_err(|_| {
                let found = format!("{entry} at index {index}");
                Error::invalid("an entry", found, format_args!("a {} or null", T::class_id()))
            })
        };
        let typed = given.0.try_cast_array();
        match typed.or_else(|other| other.iter_shared().enumerate().map(convert).collect()) {
            Ok(entries) => self.0 = entries,
            Err(error) => godot_error!("{property}: {error}"),
        }
    }
}

impl<T: Inherits<Resource>> Default for List<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: Inherits<Resource>> FromIterator<Gd<T>> for List<T> {
    fn from_iter<All: IntoIterator<Item = Gd<T>>>(entries: All) -> Self {
        Self(entries.into_iter().map(Some).collect())
    }
}

impl<T: Inherits<Resource>> GodotConvert for List<T> {
    type Via = Entries<T>;

    fn godot_shape() -> GodotShape {
        Entries::<T>::godot_shape()
    }
}

impl<T: Inherits<Resource>> Var for List<T> {
    type PubType = GivenList<Gd<T>>;

    fn var_get(field: &Self) -> Entries<T> {
        Var::var_get(&field.0)
    }

    fn var_set(field: &mut Self, entries: Entries<T>) {
        field.0 = entries;
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        GivenList(field.0.clone().upcast_any_array(), PhantomData)
    }

    fn var_pub_set(field: &mut Self, given: Self::PubType) {
        field.assign(given, "the array");
    }
}

impl<T: Inherits<Resource>> Export for List<T> {}

impl<T: Inherits<Resource>> GodotConvert for GivenList<Gd<T>> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Entries::<T>::godot_shape()
    }
}

impl<T: Inherits<Resource>> FromGodot for GivenList<Gd<T>> {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array, PhantomData))
    }
}
