//! The block types of a running world, and how each looks and behaves.
//!
//! A type's id stands for its default values. Each other combination of its properties' values has an
//! id too, after those of all the types. So tables of names can save them, and states keep their meaning.

mod entry;
mod names;
mod placing;
mod roles;
mod shapes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use entry::Entry;
pub(crate) use entry::{LightTraits, Needs};
pub use placing::Aim;

use crate::base::coords::Face;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::blocks::appearance::{Appearance, Appearances};
use crate::blocks::behaviour::Role;
use crate::blocks::block::Block;
use crate::blocks::block_type::{BlockType, Transparency};
use crate::blocks::form::Form;
use crate::blocks::material::{Material, Skin};
use crate::blocks::properties::Properties;

pub(crate) const AIR_NAME: &str = "air";

/// The numbers of the bits that say what a block does.
pub(crate) mod flag {
    pub const DRAWN: u32 = 0;
    /// A whole cube that hides its neighbours.
    pub const OPAQUE: u32 = 1;
    /// A whole cube that collides.
    pub const SOLID: u32 = 2;
    pub const STOPS_LIGHT: u32 = 3;
    /// Drawn on its own, with normals and texture coordinates.
    pub const DETAILED: u32 = 4;
    pub const COLLIDES: u32 = 5;
    pub const LIQUID: u32 = 6;
    /// Rays meet the whole cell.
    pub const WHOLE: u32 = 7;
}

/// A type with properties.
pub struct Family {
    /// Its properties.
    pub properties: Properties,
    /// What it is with each combination of their values. All have the type's name.
    pub members: Vec<BlockType>,
}

impl From<BlockType> for Family {
    fn from(only: BlockType) -> Self {
        Self { properties: Properties::default(), members: vec![only] }
    }
}

/// Gives each block type an id for this run. Id 0 is air.
#[derive(Clone, Debug)]
pub struct Registry {
    entries: Vec<Arc<Entry>>,
    /// How many types the block set has, with air.
    type_count: usize,
    /// Ids from here on stand in for names that the block set lacks.
    first_stand_in: usize,
    ids: FxHashMap<String, u16>,
    flags: Box<[u8; MAX_BLOCK_TYPES + 1]>,
    /// By id, yaw and face: the appearance and the material. Blocks that do not merge have `None`.
    skins: Vec<[[Option<Skin>; 6]; 4]>,
    appearances: Appearances,
    /// The different types that connect, both ways round.
    connections: FxHashSet<(u16, u16)>,
    roles: Vec<Role>,
    /// By the type of a liquid and the type that it touches.
    reactions: FxHashMap<(u16, u16), Block>,
}

impl Registry {
    /// Numbers `types` from 1, in order.
    pub fn new(types: impl IntoIterator<Item = BlockType>) -> Result<Self> {
        Self::of_families(types.into_iter().map(Family::from).collect())
    }

    /// The same for types with properties.
    #[doc(hidden)]
    pub fn of_families(families: Vec<Family>) -> Result<Self> {
        let air = BlockType { solid: false, ray_layers: 0, ..BlockType::new(AIR_NAME) };
        let mut registry = Self {
            entries: Vec::new(),
            type_count: families.len() + 1,
            first_stand_in: 0,
            ids: FxHashMap::default(),
            flags: Box::new([0; _]),
            skins: Vec::new(),
            appearances: Appearances::default(),
            connections: FxHashSet::default(),
            roles: Vec::new(),
            reactions: FxHashMap::default(),
        };
        let mut others = Vec::new();
        for (type_id, family) in std::iter::once(air.into()).chain(families).enumerate() {
            let first_other = registry.type_count + others.len();
            let (family, ids) = (family.with_stages()?, [type_id, first_other]);
            let mut entries = Entry::of_family(family, ids, &mut registry.appearances)?;
            others.extend(entries.drain(1..));
            entries.into_iter().try_for_each(|entry| registry.add(entry).map(drop))?;
        }
        others.into_iter().try_for_each(|entry| registry.add(entry).map(drop))?;
        registry.link_roles()?;
        (registry.flags[0], registry.first_stand_in) = (0, registry.entries.len());
        for entry in &registry.entries {
            let named = entry.block_type.traits.connects_to.iter();
            for other in named.filter_map(|name| registry.ids.get(name)) {
                registry.connections.extend([(entry.type_id, *other), (*other, entry.type_id)]);
            }
        }
        if registry.type_count == 1 { Err(Error::EmptyBlockSet) } else { Ok(registry) }
    }

    /// The type with this id, or an error naming the id.
    #[inline]
    pub fn get(&self, id: i64) -> Result<&BlockType> {
        let entry = usize::try_from(id).ok().and_then(|index| self.entries.get(index));
        entry.map(|entry| &entry.block_type).ok_or_else(|| self.unknown(id))
    }

    /// The same, unless the id is only that of some values of a type. Scripts never see those.
    #[doc(hidden)]
    #[inline]
    pub fn get_type(&self, id: i64) -> Result<&BlockType> {
        let block_type = self.get(id)?;
        if self.type_id(Block::new(id as u16, 0)) == id as u16 {
            Ok(block_type)
        } else {
            Err(self.unknown(id))
        }
    }

    /// The id of the block's type, whatever the values of its properties.
    #[doc(hidden)]
    #[inline]
    pub fn type_id(&self, block: Block) -> u16 {
        if usize::from(block.id()) < self.type_count {
            block.id()
        } else {
            self.entry(block).type_id
        }
    }

    /// The table that vertices index. Entry 0 is the placeholder.
    pub fn appearances(&self) -> &[Appearance] {
        &self.appearances.table
    }

    pub(crate) fn biome_tints(&self) -> &Appearances {
        &self.appearances
    }

    #[inline]
    pub(crate) fn type_of(&self, block: Block) -> &BlockType {
        &self.entry(block).block_type
    }

    #[inline]
    pub(crate) fn flags(&self, block: Block) -> u8 {
        self.flags[block.id() as usize]
    }

    #[inline]
    pub(crate) fn has(&self, block: Block, flag: u32) -> bool {
        self.flags(block) >> flag & 1 != 0
    }

    /// Whether the horizon counts it as something built.
    pub(crate) fn shows_from_afar(&self, block: Block) -> bool {
        block != Block::AIR
            && !matches!(self.type_of(block).form, Form::Cross | Form::Model(_) | Form::Boxes(_))
    }

    /// Whether `cover` hides the face of the cube `block` that it touches.
    #[inline]
    pub(crate) fn hides(&self, cover: Block, block: Block) -> bool {
        self.has(cover, flag::OPAQUE) || self.blend_together(cover, block)
    }

    /// Whether two cubes of one type have no face between them, though they can be seen through.
    #[inline]
    pub(crate) fn blend_together(&self, a: Block, b: Block) -> bool {
        a.id() == b.id()
            || a != Block::AIR
                && (self.entry(a).blends_as == self.entry(b).blends_as || self.stands_in(a, b))
    }

    /// Whether `plant` is under the liquid `around`, which then has no face toward it.
    #[inline]
    pub(crate) fn stands_in(&self, plant: Block, around: Block) -> bool {
        self.entry(plant).is_sunken && self.has(around, flag::LIQUID)
    }

    #[inline]
    pub(crate) fn appearance(&self, block: Block, face: Face) -> u16 {
        self.entry(block).faces[block.yaw()][face as usize]
    }

    /// The appearance of a plant, or of one part of a model.
    #[inline]
    pub(crate) fn part_appearance(&self, block: Block, part: usize) -> u16 {
        let parts = &self.entry(block).parts;
        parts[part.min(parts.len() - 1)]
    }

    #[inline]
    pub(crate) fn skin(&self, block: Block, face: Face) -> Option<Skin> {
        self.skins[block.id() as usize][block.yaw()][face as usize]
    }

    /// Whether any translucent block is drawn with this material.
    pub(crate) fn is_translucent(&self, material: Material) -> bool {
        match material {
            Material::BuiltIn(transparency) => transparency == Transparency::Translucent,
            Material::Custom(_) => self.entries.iter().map(|entry| &entry.block_type).any(|own| {
                own.transparency == Transparency::Translucent && Material::of(own) == material
            }),
        }
    }

    #[inline]
    pub(crate) fn light_traits(&self, block: Block) -> LightTraits {
        self.entry(block).light
    }

    /// What a world must do that it need not without this block.
    pub(crate) fn needs(&self, id: u16) -> Needs {
        self.entries[usize::from(id)].needs
    }

    #[inline]
    fn entry(&self, block: Block) -> &Entry {
        &self.entries[block.id() as usize]
    }

    #[cold]
    fn unknown(&self, id: i64) -> Error {
        let last = self.entries.iter().map(|entry| usize::from(entry.type_id)).max();
        Error::UnknownBlock { id, last: last.unwrap_or(0) }
    }

    fn add(&mut self, entry: Entry) -> Result<u16> {
        let (id, type_name) = (self.entries.len(), &entry.block_type.name);
        let plain_name = (usize::from(entry.type_id) == id).then_some(type_name);
        let names = plain_name.into_iter().chain([&entry.saved_name]);
        if let Some(taken) = names.clone().find(|name| self.ids.contains_key(*name)) {
            return Err(Error::DuplicateBlockName(taken.clone()));
        }
        let names: Vec<_> = names.map(|name| (name.clone(), id as u16)).collect();
        self.add_unnamed(entry).inspect(|_| self.ids.extend(names))
    }

    fn add_unnamed(&mut self, entry: Entry) -> Result<u16> {
        let id = self.entries.len();
        if id > MAX_BLOCK_TYPES {
            return Err(Error::TooManyBlockTypes(entry.saved_name.clone()));
        }
        self.flags[id] = entry.flags;
        self.roles.push(entry.role);
        let (material, merges) =
            (Material::of(&entry.block_type), entry.flags >> flag::DETAILED & 1 == 0);
        self.skins.push(entry.faces.map(|turned| {
            turned.map(|appearance| merges.then(|| Skin::new(appearance, material)))
        }));
        self.entries.push(Arc::new(entry));
        Ok(id as u16)
    }
}

/// The numbers of the appearances that the type of this name has, with repeats.
pub fn appearances_of(registry: &Registry, name: &str) -> Vec<u16> {
    let entries = registry.entries.iter().filter(|entry| entry.block_type.name == name);
    entries.flat_map(|entry| entry.faces.concat()).collect()
}
