//! A column's tick as a job: its effects, and what they make of the player's layer.

use std::sync::Arc;

use super::column::{self, Effects};
use super::surroundings::Surroundings;
use crate::base::coords::{Area, ChunkPos, ColumnPos};
use crate::base::error::Result;
use crate::base::mask::CellMask;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::Registry;
use crate::terrain::{AuthoredEdits, BoundSource, ColumnChunks, NameTable, Region, Step, Terrain};

/// For some layers of a column, what lies beneath the player's edits.
pub(super) type Beneath = Vec<(i32, Chunk)>;

/// What the tasks of a tick share.
pub(super) struct Context {
    tick: u64,
    registry: Arc<Registry>,
    bounds: Area,
    names: NameTable,
    source: BoundSource,
    authored: AuthoredEdits,
}

impl Context {
    pub fn new(tick: u64, terrain: &Terrain) -> Arc<Self> {
        Arc::new(Self {
            tick,
            registry: terrain.registry.clone(),
            bounds: terrain.bounds(),
            names: terrain.edits.names.clone(),
            source: terrain.source.clone(),
            authored: terrain.authored.clone(),
        })
    }
}

pub(super) struct Task {
    pub context: Arc<Context>,
    pub at: ColumnPos,
    pub columns: [Option<ColumnChunks>; 9],
    pub region: Arc<Region>,
    pub beneath: Beneath,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub effects: Effects,
    /// What the task was given, and what it has found out.
    pub beneath: Beneath,
    /// If either list has anything, the task must be run again once the world has these layers of the
    /// source, and these ids in its table of names.
    pub lacking_layers: Vec<i32>,
    pub lacking_names: Vec<u16>,
}

impl Outcome {
    pub fn is_whole(&self) -> bool {
        self.lacking_layers.is_empty() && self.lacking_names.is_empty()
    }
}

impl Task {
    /// Unless it `may_generate`, it leaves the source alone, which may take a millisecond for a chunk.
    pub fn run(mut self, may_generate: bool) -> Outcome {
        let context = self.context.clone();
        let Context { tick, ref registry, bounds, .. } = *context;
        let around = Surroundings { at: self.at, columns: &self.columns, registry, bounds };
        let wakes = self.region.agenda(self.at).into_iter().flat_map(|own| own.due_wakes(tick));
        let mut outcome =
            Outcome { effects: column::run(around, wakes, tick), ..Outcome::default() };
        let mut names = context.names.clone();
        for (step, cells) in outcome.effects.steps.iter_mut().filter(|own| !own.1.is_empty()) {
            let Some(beneath) = self.beneath(step, may_generate) else {
                outcome.lacking_layers.push(step.at.0.y);
                continue;
            };
            // With no room for another name, nothing that needs it can happen.
            if self.record_edits(step, cells, &beneath, &mut names).is_err() {
                return Outcome::default();
            }
        }
        outcome.lacking_names = names.runtime_ids()[context.names.runtime_ids().len()..].into();
        Outcome { beneath: self.beneath, ..outcome }
    }

    fn beneath(&mut self, step: &Step, may_generate: bool) -> Option<Chunk> {
        let (at, layer): (ChunkPos, _) = (step.at, step.at.0.y);
        if let Some((_, known)) = self.beneath.iter().find(|known| known.0 == layer) {
            return Some(known.clone());
        }
        let Context { source, authored, .. } = &*self.context;
        let chunk = if self.region.blocks(at).is_none() {
            step.old.clone()
        } else if may_generate && source.main_thread_layers(layer..layer + 1).is_empty() {
            authored.over(at, source.generate_chunk(at))
        } else {
            return None;
        };
        self.beneath.push((layer, chunk.clone()));
        Some(chunk)
    }

    /// A cell that is as it was beneath the player's layer is no longer an edit.
    fn record_edits(
        &self,
        step: &mut Step,
        cells: &CellMask,
        beneath: &Chunk,
        names: &mut NameTable,
    ) -> Result<()> {
        let registry = &self.context.registry;
        let mut edits = self.region.blocks(step.at).cloned().unwrap_or_default();
        let count = edits.len();
        for index in cells.indices() {
            let block = registry.grounded(step.new.get(index));
            if block == registry.grounded(beneath.get(index)) {
                edits.remove(index);
            } else {
                edits.set(index, names.store(block, registry)?);
            }
        }
        step.edits = (edits.len() != count || !step.changed.is_empty()).then_some(edits);
        Ok(())
    }
}
