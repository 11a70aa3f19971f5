//! The player's layer in one chunk as a value, and making a chunk show another.

use std::collections::BTreeMap;

use triomphe::Arc;

use super::journal::Record;
use super::{ChunkEdits, DataKey, Step, Terrain, not_generated};
use crate::base::Bytes;
use crate::base::coords::{ChunkPos, VOLUME};
use crate::base::error::Result;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

/// Stands for a cell that is no edit. Air has no state, so it is no block.
pub(crate) const UNSET: Block = Block::new(0, 1);
/// More changed cells than this are told as an area, and not one by one.
const MAX_SINGLE_CHANGES: usize = 64;

/// A clone shares all that it holds. Its blocks have the ids of the edits' table of names.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    pub blocks: Option<Arc<ChunkEdits>>,
    pub data: Option<Arc<BTreeMap<DataKey, Bytes>>>,
}

impl Layer {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_none() && self.data.is_none()
    }

    /// It may be [`UNSET`].
    pub fn block(&self, index: usize) -> Block {
        self.blocks.as_ref().and_then(|edits| edits.get(index)).unwrap_or(UNSET)
    }

    /// Each block may be [`UNSET`].
    pub fn set_blocks(&mut self, cells: impl IntoIterator<Item = (usize, Block)>) {
        let edits = Arc::make_mut(self.blocks.get_or_insert_default());
        for (index, block) in cells {
            if block == UNSET { edits.remove(index) } else { _ = edits.set(index, block) }
        }
        self.blocks.take_if(|edits| edits.len() == 0);
    }

    pub fn value(&self, key: DataKey) -> Option<&Bytes> {
        self.data.as_ref()?.get(&key)
    }

    pub fn set_value(&mut self, key: DataKey, value: Option<Bytes>) {
        let data = Arc::make_mut(self.data.get_or_insert_default());
        match value {
            Some(value) => data.insert(key, value),
            None => data.remove(&key),
        };
        self.data.take_if(|data| data.is_empty());
    }

    pub fn keys(&self) -> impl Iterator<Item = DataKey> {
        self.data.iter().flat_map(|data| data.keys().copied())
    }

    pub fn cells_unlike(&self, other: &Self) -> CellMask {
        if self.blocks.as_ref().map(Arc::as_ptr) == other.blocks.as_ref().map(Arc::as_ptr) {
            return CellMask::EMPTY;
        }
        let [own, others] = [self, other].map(Self::to_blocks);
        (0..VOLUME).filter(|&index| own[index] != others[index]).collect()
    }

    pub fn keys_unlike(&self, other: &Self) -> Vec<DataKey> {
        if self.data.as_ref().map(Arc::as_ptr) == other.data.as_ref().map(Arc::as_ptr) {
            return Vec::new();
        }
        let own = self.keys().filter(|&key| self.value(key) != other.value(key));
        own.chain(other.keys().filter(|&key| self.value(key).is_none())).collect()
    }

    pub fn to_blocks(&self) -> [Block; VOLUME] {
        let mut blocks = [UNSET; VOLUME];
        self.blocks.iter().for_each(|edits| edits.for_each(|index, block| blocks[index] = block));
        blocks
    }
}

/// Another layer for a chunk, which a client has from its server.
pub(crate) struct Replacement<'a> {
    pub at: ChunkPos,
    pub layer: Layer,
    /// What lies under the player's layer, if that is known. It is filled in if it has to be generated.
    pub beneath: &'a mut Option<Chunk>,
    /// If the server's simulation has had a part in it: the number of the step, and the cells that are in the air.
    pub motion: Option<(u64, &'a CellMask)>,
}

impl Terrain {
    /// A lost region has none.
    pub fn layer(&mut self, at: ChunkPos) -> Layer {
        self.edits.region(at.column().region()).map(|region| region.layer(at)).unwrap_or_default()
    }

    pub(super) fn replace_layer(&mut self, replacement: Replacement) -> Result<()> {
        let Replacement { at, layer, beneath, motion } = replacement;
        let old = self.layer(at);
        let (unlike, keys) = (old.cells_unlike(&layer), old.keys_unlike(&layer));
        let cells = unlike.intersection(&CellMask::of_area(at, self.bounds));
        let level = self.level_of(at);
        let is_resident = self.store.floor(at.column()).is_some_and(|floor| floor <= level);
        let shown = self.store.get(at).filter(|_| is_resident).cloned();
        if old.blocks.is_none() && beneath.is_none() {
            beneath.clone_from(&shown);
        }
        if is_resident && beneath.is_none() && cells.indices().any(|own| layer.block(own) == UNSET)
        {
            *beneath = Some(self.beneath_the_player(at).ok_or_else(|| not_generated(at))?);
        }
        if !unlike.is_empty() || !keys.is_empty() {
            self.edits.region_mut(at.column().region())?.0.set_layer(at, &layer)?;
            self.journal.push(Record::Layer(at));
        }
        keys.into_iter().for_each(|key| self.journal.push(Record::Data(at, key)));

        let Some(old) = shown else {
            self.store.uncache(at);
            self.note_cells(at, &cells);
            return Ok(());
        };
        let mut new = old.clone();
        for index in cells.indices() {
            new.set(
                index,
                match (layer.block(index), &*beneath) {
                    (UNSET, Some(beneath)) => self.registry.grounded(beneath.get(index)),
                    (block, _) => block.translated(self.edits.names.runtime_ids()),
                },
            );
        }
        match motion {
            Some((tick, airborne)) => {
                let step = self.step_to((at, tick), [old, new], cells, airborne);
                self.show_step(step);
                return Ok(());
            }
            None if cells.len() > MAX_SINGLE_CHANGES => self.note_cells(at, &cells),
            None => {
                for index in cells.indices().filter(|&index| old.get(index) != new.get(index)) {
                    let (before, after) = (old.get(index), new.get(index));
                    self.journal.push(Record::Block(at.cell(index), before, after));
                }
            }
        }
        self.store.get_mut(at).into_iter().zip([new]).for_each(|(chunk, new)| *chunk = new);
        Ok(())
    }

    /// The cells of a resident chunk whose blocks are in the air.
    pub fn airborne_cells(&self, at: ChunkPos) -> CellMask {
        let is_airborne = |block| self.registry.role(block).is_airborne;
        let chunk = self.store.get(at).filter(|chunk| chunk.palette().any(is_airborne));
        chunk.map_or(CellMask::EMPTY, |chunk| CellMask(chunk.sieve(is_airborne).rows(0, 1)))
    }

    /// The step from one chunk to another, in which exactly the blocks of `airborne` are in the air.
    fn step_to(
        &self,
        place: (ChunkPos, u64),
        [old, mut new]: [Chunk; 2],
        changed: CellMask,
        airborne: &CellMask,
    ) -> Box<Step> {
        let (registry, mut touched) = (&self.registry, self.airborne_cells(place.0));
        touched.extend(airborne);
        let (lowered, has_falls) = (touched.intersection(&changed), !touched.is_empty());
        for index in touched.indices() {
            let block = registry.grounded(new.get(index));
            new.set(index, if airborne.contains(index) { registry.airborne(block) } else { block });
        }
        touched.extend(&changed);
        let mut step = Step::between(place, [old, new], &touched, registry);
        // Steps may have been merged on the way, so the view cannot count them. It must look again.
        (step.lowered, step.has_taken_off) = (lowered, has_falls);
        step
    }

    fn note_cells(&mut self, at: ChunkPos, cells: &CellMask) {
        if !cells.is_empty() {
            self.journal.push(Record::cells(at, cells));
            self.journal.push(Record::Area(cells.extent(at)));
        }
    }
}
