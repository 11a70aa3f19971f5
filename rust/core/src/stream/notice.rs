//! What the world has to tell the game.

use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::limits::MAX_PENDING_CHANGES;
use crate::blocks::block::Block;
use crate::source::PlacedStructure;

/// Something that happened, in the order it happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A cell went from the first block to the second.
    BlockChanged(Cell, Block, Block),
    /// Any cell of the area may have changed.
    AreaChanged(Area),
    /// Streaming has built the chunk.
    ChunkLoaded(ChunkPos),
    /// Streaming has let go of the chunk.
    ChunkUnloading(ChunkPos),
    /// Streaming has built the column that holds the middle of a structure.
    StructureLoaded(Box<PlacedStructure>),
    /// Everything around the observers has become current.
    ViewReady,
}

/// The notices that have not been taken yet. Changes past the limit collapse into one area.
#[derive(Default)]
pub(crate) struct Notices {
    changes: Vec<Notice>,
    collapsed: Option<Area>,
    streaming: Vec<Notice>,
}

impl Notices {
    #[inline]
    pub fn block_changed(&mut self, cell: Cell, old: Block, new: Block) {
        if !self.collapse(Area::of_cell(cell)) {
            self.changes.push(Notice::BlockChanged(cell, old, new));
        }
    }

    pub fn area_changed(&mut self, area: Area) {
        if !self.collapse(area) {
            self.changes.push(Notice::AreaChanged(area));
        }
    }

    pub fn streamed(&mut self, notice: Notice) {
        self.streaming.push(notice);
    }

    /// Turns the waiting changes into an area, for when their ids no longer hold.
    pub fn collapse_all(&mut self) {
        for notice in self.changes.drain(..) {
            let area = match notice {
                Notice::BlockChanged(cell, ..) => Area::of_cell(cell),
                Notice::AreaChanged(area) => area,
                _ => continue,
            };
            self.collapsed = Some(self.collapsed.map_or(area, |all| all.union(area)));
        }
    }

    pub fn take(&mut self) -> Vec<Notice> {
        let collapsed = self.collapsed.take().map(Notice::AreaChanged);
        self.changes.drain(..).chain(collapsed).chain(self.streaming.drain(..)).collect()
    }

    /// Folds `area` into the one collapsed notice, if there is or must be one.
    #[inline]
    fn collapse(&mut self, area: Area) -> bool {
        if self.changes.len() == MAX_PENDING_CHANGES {
            self.collapse_all();
        }
        self.collapsed = self.collapsed.map(|all| all.union(area));
        self.collapsed.is_some()
    }
}
