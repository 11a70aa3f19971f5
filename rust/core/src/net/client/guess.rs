//! A client's own edit, which it shows until the server has answered.

use crate::base::coords::ChunkPos;
use crate::base::mask::CellMask;
use crate::terrain::{DataKey, Edit, Layer};

pub(super) struct Guess {
    pub number: u64,
    pub edit: Edit,
    pub effects: Vec<Effect>,
}

/// What an edit did to one chunk.
pub(super) struct Effect {
    pub at: ChunkPos,
    cells: CellMask,
    keys: Vec<DataKey>,
    after: Layer,
}

impl Effect {
    pub fn between(at: ChunkPos, before: &Layer, after: Layer) -> Option<Self> {
        let (cells, keys) = (before.cells_unlike(&after), before.keys_unlike(&after));
        (!cells.is_empty() || !keys.is_empty()).then_some(Self { at, cells, keys, after })
    }

    pub fn repeat_on(&self, layer: &mut Layer) {
        layer.set_blocks(self.cells.indices().map(|index| (index, self.after.block(index))));
        self.keys.iter().for_each(|&key| layer.set_value(key, self.after.value(key).cloned()));
    }
}
