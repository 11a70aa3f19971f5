//! The table of block names that a layer of edits carries.

use std::sync::Arc;

use crate::base::codec::Reader;
use crate::base::error::Result;
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::base::save_error::Damage;
use crate::blocks::block::Block;
use crate::blocks::registry::{AIR_NAME, Registry};

/// Edits hold ids into this table, which only grows. They therefore mean the same whatever the
/// block set's order, and are saved and loaded without renumbering.
#[derive(Clone, Debug)]
pub(crate) struct NameTable {
    names: Arc<Vec<String>>,
    /// By stored id.
    runtime_ids: Vec<u16>,
    /// By runtime id.
    stored_ids: Vec<Option<u16>>,
}

impl Default for NameTable {
    fn default() -> Self {
        Self::new(Arc::new(vec![AIR_NAME.to_owned()]))
    }
}

impl NameTable {
    /// A table that is not yet bound to a registry. `names` are distinct and begin with air.
    pub fn new(names: Arc<Vec<String>>) -> Self {
        Self { names, runtime_ids: Vec::new(), stored_ids: Vec::new() }
    }

    /// The same names with their ids in `registry`, which gains a placeholder for each it lacks.
    pub fn bound_to(&self, registry: &mut Registry) -> Result<Self> {
        let mut table = Self::new(self.names.clone());
        for runtime_id in registry.adopt(&self.names)? {
            table.link(runtime_id);
        }
        Ok(table)
    }

    pub fn names(&self) -> &Arc<Vec<String>> {
        &self.names
    }

    pub fn runtime_ids(&self) -> &[u16] {
        &self.runtime_ids
    }

    /// `block` as edits hold it. Every name here is in the registry, so the table cannot overflow.
    #[inline]
    pub fn store(&mut self, block: Block, registry: &Registry) -> Block {
        let known = self.stored_ids.get(block.id() as usize).copied().flatten();
        let id = known.unwrap_or_else(|| {
            Arc::make_mut(&mut self.names).push(registry.type_of(block).name.clone());
            self.link(block.id())
        });
        Block::new(id, block.state())
    }

    fn link(&mut self, runtime_id: u16) -> u16 {
        let stored_id = self.runtime_ids.len() as u16;
        self.runtime_ids.push(runtime_id);
        if self.stored_ids.len() <= runtime_id as usize {
            self.stored_ids.resize(runtime_id as usize + 1, None);
        }
        self.stored_ids[runtime_id as usize] = Some(stored_id);
        stored_id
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
