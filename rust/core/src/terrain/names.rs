//! The table of block names that a layer of edits carries.

use std::sync::Arc;

use crate::base::codec::Reader;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::base::save_error::Damage;
use crate::blocks::block::Block;
use crate::blocks::registry::{AIR_NAME, Needs, Registry};

/// Edits hold ids into this table, which only grows. They therefore mean the same whatever the
/// block set's order, and are saved and loaded without renumbering.
#[derive(Clone, Debug)]
pub(crate) struct NameTable {
    names: Arc<Vec<String>>,
    /// By stored id.
    runtime_ids: Vec<u16>,
    /// By runtime id.
    stored_ids: Vec<Option<u16>>,
    /// Those of all its blocks together.
    pub needs: Needs,
}

impl Default for NameTable {
    fn default() -> Self {
        Self::new(Arc::new(vec![AIR_NAME.to_owned()]))
    }
}

impl NameTable {
    /// A table that is not yet bound to a registry. `names` are distinct and begin with air.
    pub fn new(names: Arc<Vec<String>>) -> Self {
        Self { names, runtime_ids: Vec::new(), stored_ids: Vec::new(), needs: Needs::default() }
    }

    /// The same names with their ids in `registry`, which gains a placeholder for each it lacks.
    pub fn bound_to(&self, registry: &mut Registry) -> Result<Self> {
        let mut table = Self::new(self.names.clone());
        for runtime_id in registry.adopt(&self.names)? {
            table.link(runtime_id, registry);
        }
        Ok(table)
    }

    pub fn names(&self) -> &Arc<Vec<String>> {
        &self.names
    }

    pub fn runtime_ids(&self) -> &[u16] {
        &self.runtime_ids
    }

    /// `block` as edits hold it.
    #[inline]
    pub fn store(&mut self, block: Block, registry: &Registry) -> Result<Block> {
        let known = self.stored_ids.get(block.id() as usize).copied().flatten();
        Ok(Block::new(known.map_or_else(|| self.add(block.id(), registry), Ok)?, block.state()))
    }

    /// A block has several names here once updates have given it more properties, so the table can fill
    /// up before the registry does.
    #[cold]
    fn add(&mut self, runtime_id: u16, registry: &Registry) -> Result<u16> {
        let name = registry.saved_name(runtime_id);
        if self.names.len() > MAX_BLOCK_TYPES {
            let older = self.runtime_ids.iter().position(|&known| known == runtime_id);
            return older.map(|id| id as u16).ok_or_else(|| Error::TooManyBlockTypes(name.into()));
        }
        Arc::make_mut(&mut self.names).push(name.into());
        Ok(self.link(runtime_id, registry))
    }

    fn link(&mut self, runtime_id: u16, registry: &Registry) -> u16 {
        let stored_id = self.runtime_ids.len();
        self.runtime_ids.push(runtime_id);
        self.needs = self.needs.and(registry.needs(runtime_id));
        // An older name leaves some values to the defaults, which may change. New edits do not use it.
        if self.names[stored_id] == registry.saved_name(runtime_id) {
            self.stored_ids.resize(self.stored_ids.len().max(usize::from(runtime_id) + 1), None);
            self.stored_ids[usize::from(runtime_id)] = Some(stored_id as u16);
        }
        stored_id as u16
    }
}

/// Numbers the ids of a [`NameTable`] in the order of their first use, for a file that holds only those.
pub(super) struct UsedNames(Vec<u16>);

impl Default for UsedNames {
    fn default() -> Self {
        Self(vec![0])
    }
}

impl UsedNames {
    pub fn renumber(&mut self, id: u16) -> u16 {
        self.0.iter().position(|&known| known == id).unwrap_or_else(|| {
            self.0.push(id);
            self.0.len() - 1
        }) as u16
    }

    pub fn names<'a>(&self, table: &'a NameTable) -> Vec<&'a String> {
        self.0.iter().map(|&id| &table.names[usize::from(id)]).collect()
    }
}

/// Reads what [`UsedNames::names`] gave.
pub(super) fn read_names(reader: &mut Reader) -> Result<Vec<String>, Damage> {
    let names = (0..reader.count(MAX_BLOCK_TYPES + 1)?).map(|_| reader.small::<String>());
    let names = names.collect::<Result<Vec<_>, _>>()?;
    let begins_with_air = names.first().is_some_and(|first| first == AIR_NAME);
    if begins_with_air { Ok(names) } else { Err(Damage::Invalid("block names")) }
}
