//! The layers as the clients have been told of them, and what has changed since.

use rustc_hash::FxHashMap;

use super::Rules;
use crate::base::column_set::ColumnSet;
use crate::base::coords::ChunkPos;
use crate::net::message::{write_mask, write_pairs};
use crate::terrain::journal::Record;
use crate::terrain::{DataKey, Layer, Terrain, UNSET, WHOLE_CHUNK};

/// A chunk in which more cells have changed is sent whole.
const MAX_LISTED_CHANGES: usize = 256;

/// How a chunk differs from what the clients have.
pub(super) struct Difference {
    /// The changed cells as they are sent, unless there are too many.
    pub cells: Option<Vec<u8>>,
    /// The cells that are in the air, if the simulation has had a part in it.
    pub airborne: Option<Vec<u8>>,
    pub keys: Vec<DataKey>,
}

#[derive(Default)]
pub(super) struct Published {
    /// With only the data that is shared. A chunk that a client has and that is not here has no edits.
    layers: FxHashMap<ChunkPos, Layer>,
    /// Each with whether the simulation has changed it.
    changed: FxHashMap<ChunkPos, bool>,
}

impl Published {
    pub fn note(&mut self, records: &[Record]) {
        for record in records {
            match record {
                Record::Simulated(step) => _ = self.changed.insert(step.at, true),
                _ => record
                    .chunk()
                    .into_iter()
                    .for_each(|at| _ = self.changed.entry(at).or_default()),
            }
        }
    }

    pub fn changed(&self) -> Vec<ChunkPos> {
        self.changed.keys().copied().collect()
    }

    /// For a changed chunk that no client has.
    pub fn forget(&mut self, at: ChunkPos) {
        self.changed.remove(&at);
        self.layers.remove(&at);
    }

    pub fn retain_within(&mut self, columns: &ColumnSet) {
        self.layers.retain(|at, _| columns.contains(at.column()));
    }

    /// Takes up a changed chunk. Nothing if the terrain's supply lacks it.
    pub fn update(
        &mut self,
        at: ChunkPos,
        terrain: &mut Terrain,
        rules: &Rules,
    ) -> Option<Difference> {
        let new = shared_layer(at, terrain, rules)?;
        let old = self.layers.remove(&at).unwrap_or_default();
        let (cells, is_simulated) = (old.cells_unlike(&new), self.changed.remove(&at)?);
        let listed = cells.indices().map(|index| (index, new.block(index)));
        let difference = Difference {
            cells: (cells.len() <= MAX_LISTED_CHANGES).then(|| write_pairs(listed)),
            airborne: is_simulated.then(|| write_mask(&terrain.airborne_cells(at))),
            keys: old.keys_unlike(&new),
        };
        self.layers.extend((!new.is_empty()).then_some((at, new)));
        Some(difference)
    }

    /// No change may be waiting. Nothing if the terrain's supply lacks the chunk.
    pub fn layer(&mut self, at: ChunkPos, terrain: &mut Terrain, rules: &Rules) -> Option<Layer> {
        if let Some(layer) = self.layers.get(&at) {
            return Some(layer.clone());
        }
        let layer = shared_layer(at, terrain, rules)?;
        self.layers.extend((!layer.is_empty()).then(|| (at, layer.clone())));
        Some(layer)
    }
}

fn shared_layer(at: ChunkPos, terrain: &mut Terrain, rules: &Rules) -> Option<Layer> {
    let whole = terrain.layer(at);
    let mut shared = Layer { data: None, ..whole.clone() };
    for key in whole.keys() {
        let is_shared = match key {
            WHOLE_CHUNK => rules.shares_chunk_data,
            _ if rules.shared_block_data.is_empty() => false,
            // Empty data hides what was authored, which the client has already.
            _ if whole.value(key).is_some_and(|value| value.is_empty()) => true,
            _ => {
                let block = match whole.block(key.into()) {
                    UNSET => terrain.try_chunk(at)?.get(key.into()),
                    stored => stored.translated(terrain.edits.names.runtime_ids()),
                };
                rules.shared_block_data.contains(&terrain.registry.type_of(block).name)
            }
        };
        if is_shared {
            shared.set_value(key, whole.value(key).cloned());
        }
    }
    Some(shared)
}
