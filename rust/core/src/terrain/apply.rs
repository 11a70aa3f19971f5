//! The one way in for changes.

use super::draft::Draft;
use super::journal::Record;
use super::{AuthoredEdits, DataKey, Edit, Replacement, Step, Terrain, WHOLE_CHUNK};
use super::{not_generated, put_data, shown_data};
use crate::base::Bytes;
use crate::base::coords::{Cell, ChunkPos, ColumnPos};
use crate::base::error::Result;
use crate::blocks::block::Block;

pub(crate) enum Change<'a> {
    Edit(Edit),
    /// Replaces the player's whole layer, as an editor's undo does. No slot may be open.
    Restore(&'a AuthoredEdits),
    Simulated(Box<Step>),
    Replaced(Replacement<'a>),
}

impl Change<'_> {
    /// The column that it lies in, if it is a change to one cell.
    pub fn column(&self) -> Option<ColumnPos> {
        match *self {
            Self::Edit(Edit::Set(cell, _) | Edit::BlockData(cell, _)) => {
                Some(cell.chunk().column())
            }
            _ => None,
        }
    }
}

impl Terrain {
    /// Makes all of a change and records it in the journal, or fails and makes none of it.
    #[inline]
    pub fn apply(&mut self, change: Change) -> Result<()> {
        let edit = match change {
            Change::Edit(edit) => edit,
            Change::Replaced(replacement) => return self.replace_layer(replacement),
            Change::Restore(snapshot) => return Draft::new(self).restore(snapshot),
            Change::Simulated(step) => return self.take_step(step),
        };
        match edit {
            Edit::Set(cell, block) => self.set(cell, self.checked(block)?),
            Edit::Fill(shape, block) => {
                let block = self.checked(block)?;
                Draft::new(self).fill(shape, block)
            }
            Edit::Paste { volume, origin, quarter_turns, skip_air } => {
                Draft::new(self).paste(&volume, origin, quarter_turns, skip_air)
            }
            Edit::BlockData(cell, value) => {
                self.check_cell(cell)?;
                self.set_data(cell.chunk(), cell.index() as DataKey, value)
            }
            Edit::ChunkData(chunk, value) => {
                self.check_chunk(chunk)?;
                self.set_data(chunk, WHOLE_CHUNK, value)
            }
            Edit::Revert(area) => Draft::new(self).revert(area),
            Edit::ChunkEdits(chunk, bytes) => Draft::new(self).replace_chunk(chunk, &bytes),
        }
    }

    /// Scripts call this in their innermost loops, so it works in place and not on a [`Draft`].
    #[inline]
    fn set(&mut self, cell: Cell, block: Block) -> Result<()> {
        self.check_cell(cell)?;
        let (at, index) = (cell.chunk(), cell.index());
        let Some(chunk) = self.store.get_mut(at) else {
            self.try_chunk(at).ok_or_else(|| not_generated(at))?;
            return self.set(cell, block);
        };
        let (old, key) = (chunk.get(index), index as DataKey);
        let (region, names) = self.edits.region_mut(at.column().region())?;
        let stored = names.store(block, &self.registry)?;
        // This is the last step that can fail, so it comes before the block is set.
        if old.id() != block.id()
            && shown_data(Some(region), &self.authored, at, key).is_some()
            && self.registry.type_id(old) != self.registry.type_id(block)
        {
            put_data(region, &self.authored, (at, key), None)?;
            self.journal.push(Record::Data(at, key));
        }
        let is_new = region.set(cell, stored);
        if old != block {
            chunk.set(index, block);
            self.journal.push(Record::Block(cell, old, block));
        } else if is_new {
            self.journal.push(Record::Layer(at));
        }
        Ok(())
    }

    fn set_data(&mut self, at: ChunkPos, key: DataKey, value: Option<Bytes>) -> Result<()> {
        let value = value.filter(|bytes| !bytes.is_empty());
        self.edits.page_in(at.column().region())?;
        // Games write their state before every save; the same bytes must not rewrite a region.
        if self.data(at, key) != value {
            let (region, _) = self.edits.region_mut(at.column().region())?;
            put_data(region, &self.authored, (at, key), value)?;
            self.journal.push(Record::Data(at, key));
        }
        Ok(())
    }

    /// `block` if its type exists. Air has no state, and only the simulation puts blocks in the air.
    #[inline]
    fn checked(&self, block: Block) -> Result<Block> {
        self.registry.get(block.id().into())?;
        Ok(if block.id() == 0 { Block::AIR } else { self.registry.grounded(block) })
    }
}
