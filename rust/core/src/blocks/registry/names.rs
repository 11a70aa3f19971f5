//! From names to ids, and the properties of a block.
//!
//! A name that the block set cannot give exactly gets an id of its own, so that it is saved again as it
//! was. One of an unknown type is a placeholder. One with an unknown value shows as the rest of it says.

use super::Registry;
use super::entry::Entry;
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::blocks::block_type::{BlockType, ColorName};
use crate::blocks::foreign::{self, Foreign};
use crate::blocks::properties::{Spelling, Value};

impl Registry {
    /// The id of the type called `name`.
    pub fn id(&self, name: &str) -> Option<u16> {
        let spelt_otherwise =
            || self.nearest(name).and_then(|(id, is_exact)| is_exact.then_some(id));
        self.ids.get(name).copied().or_else(spelt_otherwise)
    }

    /// The same, unless the name has any values.
    #[doc(hidden)]
    pub fn type_named(&self, name: &str) -> Option<u16> {
        self.id(name).filter(|&id| self.get_type(id.into()).is_ok_and(|own| own.name == name))
    }

    /// The name of each type, by id.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..).zip(&self.entries).map(|(id, entry)| match id == entry.type_id {
            true => entry.block_type.name.as_str(),
            false => entry.saved_name.as_str(),
        })
    }

    /// The names that a source or a slot uses but the block set lacks.
    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.stand_ins().filter(|name| !self.is_of_known_type(name))
    }

    /// The same, with those whose type it has but not their values.
    pub(crate) fn stand_ins(&self) -> impl Iterator<Item = &str> {
        self.names().skip(self.first_stand_in).filter(|name| ColorName::parse(name).is_none())
    }

    pub(crate) fn is_of_known_type(&self, name: &str) -> bool {
        self.nearest(name).is_some()
    }

    /// The name with the values of the block's properties.
    #[doc(hidden)]
    pub fn saved_name(&self, id: u16) -> &str {
        &self.entries[usize::from(id)].saved_name
    }

    /// Each of the block's properties, with its value. One that is no longer known reads as the default.
    #[doc(hidden)]
    pub fn values_of(&self, block: Block) -> impl Iterator<Item = (&str, &Value)> {
        let entry = self.entry(block);
        entry.properties.values_in(entry.combination)
    }

    /// The block of the type `id` in state 0, with these values and the defaults for all else.
    #[doc(hidden)]
    pub fn block_with(&self, id: i64, values: &[(String, Value)]) -> Result<Block> {
        self.get_type(id)?;
        let entry = &self.entries[id as usize];
        let combination =
            entry.properties.combination(values).map_err(|error| within(entry, error))?;
        Ok(Block::new(entry.id_of(combination), 0))
    }

    /// The name of the same block with another value for one property. It keeps any unknown ones of others.
    pub(crate) fn name_with(&self, block: Block, name: &str, value: &Value) -> Result<String> {
        let entry = self.entry(block);
        let checked = entry.properties.named(name).and_then(|property| property.index_of(value));
        checked.map_err(|error| within(entry, error))?;
        let (mut spelling, value) = (self.spelling(block), value.to_string());
        spelling.pairs.retain(|pair| pair.0 != name);
        spelling.pairs.push((name, &value));
        spelling.pairs.sort_unstable();
        Ok(spelling.to_string())
    }

    /// The name that a block has in a mirror: the values `left` and `right` change places.
    pub(crate) fn mirrored_name(&self, name: &str) -> String {
        let Some((id, _)) = self.nearest(name) else { return foreign::mirrored_name(name) };
        let (mut spelling, properties) =
            (Spelling::parse(name), &self.entries[usize::from(id)].properties);
        // A default that goes unsaid has a side too.
        let unsaid = properties.spell("", 0).pairs.into_iter();
        let unsaid: Vec<_> =
            unsaid.filter(|own| spelling.pairs.iter().all(|said| said.0 != own.0)).collect();
        spelling.pairs.extend(unsaid);
        for (name, value) in &mut spelling.pairs {
            let other =
                [("left", "right"), ("right", "left")].into_iter().find(|sides| sides.0 == *value);
            let is_known =
                |other: &&str| properties.find(name).is_some_and(|own| own.find(other).is_some());
            *value = other.map(|sides| sides.1).filter(is_known).unwrap_or(value);
        }
        spelling.to_string()
    }

    /// The id in `other` of each block here, or 0 for one that it lacks.
    pub(crate) fn ids_in(&self, other: &Self) -> Vec<u16> {
        self.names().map(|name| other.id(name).unwrap_or(0)).collect()
    }

    /// Each block here with the block of the same name in `other`, if there is one. An airborne block
    /// has the name of the one at rest, and is left out.
    pub(crate) fn pairs_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [Block; 2]> {
        let ids = (0..).zip(self.names()).filter_map(|(id, name)| Some([id, other.id(name)?]));
        let pairs = ids.map(|ids| ids.map(|id| Block::new(id, 0)));
        pairs.filter(|&[own, _]| !self.role(own).is_airborne)
    }

    /// Whether the types that both have differ in no property. Otherwise two names that had one id may
    /// now have two.
    pub(crate) fn has_same_properties(&self, other: &Self) -> bool {
        let mut types = self.pairs_with(other).filter(|[own, _]| self.type_id(*own) == own.id());
        types.all(|[own, others]| {
            self.entry(own).properties.is_same(&other.entry(others).properties)
        })
    }

    /// The id of each of `names`, with a stand-in added for each unknown one.
    pub(crate) fn adopt(&mut self, names: &[String]) -> Result<Vec<u16>> {
        names.iter().map(|name| self.id(name).map_or_else(|| self.add_stand_in(name), Ok)).collect()
    }

    fn spelling(&self, block: Block) -> Spelling<'_> {
        let Entry { block_type, saved_name, .. } = self.entry(block);
        match *saved_name == block_type.name {
            true => Spelling { type_name: saved_name, pairs: Vec::new() },
            false => Spelling::parse(saved_name),
        }
    }

    /// The block of the set that has all the known values of a name, and whether that is all of them.
    fn nearest(&self, name: &str) -> Option<(u16, bool)> {
        let Spelling { type_name, pairs } = Spelling::parse(name);
        let type_id = usize::from(*self.ids.get(type_name)?);
        let entry = self.entries[1..self.type_count].get(type_id.checked_sub(1)?)?;
        let (mut combination, mut is_exact) = (0, true);
        for (name, value) in pairs {
            match entry.properties.find(name).and_then(|own| Some((own, own.find(value)?))) {
                Some((property, index)) => combination = property.with_index(combination, index),
                None => is_exact = false,
            }
        }
        Some((entry.id_of(combination), is_exact))
    }

    fn add_stand_in(&mut self, name: &str) -> Result<u16> {
        Error::check_name("a block's name", name)?;
        let entry = match self.nearest(name) {
            Some((id, _)) => self.entries[usize::from(id)].renamed(name),
            None => {
                let ids = [self.entries.len(), 0];
                Entry::of_family(placeholder(name).into(), ids, &mut self.appearances)?.remove(0)
            }
        };
        self.add(entry)
    }
}

fn within(entry: &Entry, error: Error) -> Error {
    error.within(format_args!("block {:?}", entry.block_type.name))
}

fn placeholder(name: &str) -> BlockType {
    match ColorName::parse(name) {
        Some(ColorName { color, .. }) => {
            BlockType { textures: [1; 6], tint: color, ..BlockType::new(name) }
        }
        None => Foreign::parse(name).map_or_else(|| BlockType::new(name), |own| own.stand_in(name)),
    }
}
