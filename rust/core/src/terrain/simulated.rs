//! The changes that the simulation makes. They are worked out on snapshots, so making one only swaps chunks.

use glam::IVec3;

use super::journal::Record;
use super::{ChunkEdits, DataKey, Terrain, put_data};
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::error::Result;
use crate::base::mask::CellMask;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;

/// What one tick does to a resident chunk.
#[derive(Debug)]
pub(crate) struct Step {
    pub at: ChunkPos,
    pub tick: u64,
    pub old: Chunk,
    pub new: Chunk,
    /// The player's layer afterwards, if it has changed.
    pub edits: Option<ChunkEdits>,
    /// The cells that hold another block, and not only one that has taken off or landed.
    pub changed: CellMask,
    /// The cells whose blocks have gone one down.
    pub lowered: CellMask,
    /// The cells whose blocks have come to rest.
    pub landed: CellMask,
    pub has_taken_off: bool,
    /// The cells that pass or give light differently.
    pub relit: CellMask,
    /// The boxes around the cells that change the chunk's mesh, and its collider.
    pub redrawn: Option<Area>,
    pub reshaped: Option<Area>,
}

impl Step {
    /// `touched` has every cell in which the two chunks differ.
    pub fn between(
        (at, tick): (ChunkPos, u64),
        [old, new]: [Chunk; 2],
        touched: &CellMask,
        registry: &Registry,
    ) -> Box<Self> {
        let [mut changed, mut landed, mut relit, mut redrawn, mut reshaped] = [CellMask::EMPTY; 5];
        for index in touched.indices() {
            let (before, after) = (old.get(index), new.get(index));
            if before == after {
                continue;
            }
            let note = |mask: &mut CellMask, is_in: bool| _ = is_in && mask.insert(index);
            note(&mut changed, registry.grounded(before) != registry.grounded(after));
            note(&mut landed, registry.grounded(before) == after);
            note(&mut relit, registry.light_traits(before) != registry.light_traits(after));
            note(&mut redrawn, !registry.look_alike(before, after));
            note(&mut reshaped, !registry.feel_alike(before, after, false));
        }
        let [redrawn, reshaped] =
            [redrawn, reshaped].map(|mask| (!mask.is_empty()).then(|| mask.extent(at)));
        let (edits, lowered, has_taken_off) = (None, CellMask::EMPTY, false);
        Box::new(Self {
            at,
            tick,
            old,
            new,
            edits,
            changed,
            lowered,
            landed,
            has_taken_off,
            relit,
            redrawn,
            reshaped,
        })
    }
}

impl Terrain {
    /// The steps of a column must come from the lowest up.
    pub(super) fn take_step(&mut self, mut step: Box<Step>) -> Result<()> {
        let at = step.at;
        if let Some(edits) = step.edits.take() {
            let (region, _) = self.edits.region_mut(at.column().region())?;
            if edits.len() == 0 {
                region.remove(at)
            } else {
                region.insert(at, edits)
            }
            self.journal.push(Record::Layer(at));
        }
        let moved = self.move_data(&step);
        self.show_step(step);
        moved
    }

    pub(super) fn show_step(&mut self, step: Box<Step>) {
        if let Some(chunk) = self.store.get_mut(step.at) {
            *chunk = step.new.clone();
        }
        self.journal.push(Record::Simulated(step));
    }

    /// Data falls with its block, and goes when that is replaced by another type.
    fn move_data(&mut self, step: &Step) -> Result<()> {
        let mut indices = self.cells_with_data(step.at);
        indices.sort_unstable();
        indices.dedup();
        for index in indices {
            let [old, new] =
                [&step.old, &step.new].map(|own| self.registry.type_id(own.get(index)));
            let (cell, is_lowered) = (step.at.cell(index), step.lowered.contains(index));
            let Some(data) =
                self.data(step.at, index as DataKey).filter(|_| is_lowered || old != new)
            else {
                continue;
            };
            let below = is_lowered.then(|| (Cell(cell.0 - IVec3::Y), Some(data)));
            for (cell, value) in [(cell, None)].into_iter().chain(below) {
                let (region, _) = self.edits.region_mut(step.at.column().region())?;
                let (at, key) = (cell.chunk(), cell.index() as DataKey);
                put_data(region, &self.authored, (at, key), value)?;
                self.journal.push(Record::Data(at, key));
            }
        }
        Ok(())
    }
}
