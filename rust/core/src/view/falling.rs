//! The blocks that are in the air. They are drawn apart from their chunks, sliding from cell to cell.
//!
//! All those of a column move in step, so the stage gets them once and then only their height.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use super::Frame;
use super::chunks::{Chunks, Progress};
use crate::base::coords::{Cell, ChunkPos, ColumnPos, Face};
use crate::base::deadline::Allowance;
use crate::base::mask::CellMask;
use crate::blocks::behaviour::TICKS_PER_SECOND;
use crate::blocks::block::Block;
use crate::blocks::registry::flag;
use crate::light::LightSample;
use crate::sim::FALL_PERIOD;
use crate::stream::Part;
use crate::terrain::Step;

/// After so many cells they are given to the stage again, for their light.
const CELLS_PER_LIGHT: i32 = 3;
/// The mesh of a busy chunk may never be current, but by then it has a block that has landed.
const LANDING_FRAMES: u64 = 60;
/// A step that comes early, as a server's may, leaves up to so much of the last one still to be shown.
const MOST_CARRIED: f32 = 0.5;

/// A block that is drawn by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseBlock {
    /// Its cell.
    pub cell: IVec3,
    /// What it is.
    pub block: Block,
    /// The light on it.
    pub light: LightSample,
}

/// What a stage must be able to do for falls to be drawn. In its lists, blocks that are alike follow each other.
pub trait FallStage {
    /// Draws a column's blocks that are in the air, in place of any it had.
    fn set_falling(&mut self, column: ColumnPos, blocks: &[LooseBlock]);

    /// Draws those so many cells above where they were given.
    fn raise_falling(&mut self, column: ColumnPos, height: f32);

    /// Draws a column's blocks that have landed, and that its chunks' meshes may not have yet.
    fn set_landed(&mut self, column: ColumnPos, blocks: &[LooseBlock]);
}

#[derive(Default)]
struct Fall {
    /// The tick of its last step.
    tick: u64,
    /// How many cells its blocks have gone down since the stage got them.
    depth: i32,
    /// The share of the last step that has yet to be shown.
    lag: f32,
    shown_height: Option<f32>,
    /// Whether blocks have joined it or left it since the stage got them.
    is_outdated: bool,
    is_empty: bool,
    /// By chunk, with the frame of the landing.
    landed: Vec<(ChunkPos, Box<CellMask>, u64)>,
}

#[derive(Default)]
pub(super) struct Falls {
    columns: FxHashMap<ColumnPos, Fall>,
    /// The share of a new step that is shown at once, since ticks come only with frames.
    head_start: f32,
}

impl Falls {
    /// How many columns the stage lacks the blocks of.
    pub fn pending_work(&self) -> usize {
        self.columns.values().filter(|fall| fall.is_outdated || !fall.landed.is_empty()).count()
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn follow(&mut self, step: &Step, frame: u64) {
        let (has_fallen, has_landed) = (!step.lowered.is_empty(), !step.landed.is_empty());
        if !has_fallen && !has_landed {
            return;
        }
        let fall = self.columns.entry(step.at.column()).or_default();
        if has_fallen && std::mem::replace(&mut fall.tick, step.tick) != step.tick {
            fall.depth += 1;
            fall.lag = fall.lag.min(MOST_CARRIED) + 1.0 - self.head_start;
        }
        fall.is_outdated |= has_landed || step.has_taken_off;
        fall.landed.extend(has_landed.then(|| (step.at, Box::new(step.landed.clone()), frame)));
    }

    /// An edit may have taken one of the blocks.
    pub fn note_edit(&mut self, at: ColumnPos) {
        self.columns.get_mut(&at).into_iter().for_each(|fall| fall.is_outdated = true);
    }

    pub fn outdate_all(&mut self) {
        self.columns.values_mut().for_each(|fall| fall.is_outdated = true);
    }

    /// A simulation that runs slow is always late, and its blocks should still slide.
    pub fn set_lateness(&mut self, ticks: f64) {
        self.head_start =
            if ticks < 1.0 { ticks.max(0.0) as f32 / FALL_PERIOD as f32 } else { 0.0 };
    }

    pub fn pass_time(&mut self, seconds: f64) {
        let cells = (seconds * (TICKS_PER_SECOND / FALL_PERIOD) as f64) as f32;
        self.columns.values_mut().for_each(|fall| fall.lag = (fall.lag - cells).max(0.0));
    }

    pub fn show(&mut self, chunks: &Chunks, frame: &mut Frame, mut allowance: Allowance) {
        if frame.stage.falls().is_none() {
            return self.columns.clear();
        }
        let mut due = Vec::new();
        for (&at, fall) in &mut self.columns {
            let count = fall.landed.len();
            fall.landed.retain(|&(chunk, _, since)| {
                let progress = chunks.state(chunk, Part::Mesh).progress;
                matches!(progress, Progress::Stale | Progress::Rebuilding)
                    && frame.number < since + LANDING_FRAMES
            });
            fall.is_outdated |= fall.landed.len() != count;
            if fall.is_outdated || fall.depth >= CELLS_PER_LIGHT {
                let first = frame
                    .stream
                    .plan
                    .observers()
                    .first()
                    .map_or(0, |own| own.position.y as i32 >> 4);
                due.push((
                    !fall.is_outdated,
                    frame.stream.plan.nearness(at.chunk(first)),
                    at.0.to_array(),
                ));
            }
        }
        due.sort_unstable();
        for (.., at) in due.into_iter().take_while(|_| allowance.permits(Default::default())) {
            let at = ColumnPos(at.into());
            self.columns.get_mut(&at).into_iter().for_each(|fall| fall.give(at, chunks, frame));
        }
        let Some(stage) = frame.stage.falls() else { return };
        self.columns.retain(|&at, fall| {
            let height = fall.lag - fall.depth as f32;
            if fall.shown_height.replace(height) != Some(height) {
                stage.raise_falling(at, height);
            }
            fall.is_outdated || !fall.is_empty || !fall.landed.is_empty()
        });
    }
}

impl Fall {
    fn give(&mut self, at: ColumnPos, chunks: &Chunks, frame: &mut Frame) {
        let (terrain, mut falling, mut landed) = (&*frame.terrain, Vec::new(), Vec::new());
        let is_airborne = |block| terrain.registry.role(block).is_airborne;
        let column = terrain.store.column(at).into_iter().flat_map(|column| column.iter());
        self.is_empty = true;
        for (layer, chunk) in terrain.bounds().layers().zip(column) {
            if chunk.palette().any(is_airborne) {
                self.is_empty = false;
                let cells = CellMask(chunk.sieve(is_airborne).rows(0, 1));
                falling.extend(loose_blocks(at.chunk(layer), &cells, chunks, frame));
            }
        }
        for (chunk, cells, _) in &self.landed {
            let blocks = loose_blocks(*chunk, cells, chunks, frame).into_iter();
            landed.extend(
                blocks.filter(|own| terrain.block_in_memory(Cell(own.cell)) == Some(own.block)),
            );
        }
        if let Some(stage) = frame.stage.falls() {
            [&mut falling, &mut landed]
                .into_iter()
                .for_each(|own| own.sort_by_key(|own| own.block.0));
            stage.set_falling(at, &falling);
            stage.set_landed(at, &landed);
        }
        (self.depth, self.is_outdated, self.shown_height) = (0, false, None);
    }
}

/// The blocks of `cells` that can fall, but for those that the others hide.
fn loose_blocks(at: ChunkPos, cells: &CellMask, chunks: &Chunks, frame: &Frame) -> Vec<LooseBlock> {
    let (terrain, registry) = (&*frame.terrain, &*frame.terrain.registry);
    let Some(chunk) = terrain.store.get(at).filter(|_| chunks.has_had_mesh(at)) else {
        return Vec::new();
    };
    let is_opaque = |block| registry.has(registry.grounded(block), flag::OPAQUE);
    let hidden = CellMask(chunk.sieve(is_opaque).rows(0, 1)).intersection(cells).inner();
    let shown = cells.intersection(&hidden.inverted());
    let blocks =
        shown.indices().map(|index| (at.cell(index).0, registry.grounded(chunk.get(index))));
    let falling = blocks.filter(|&(_, block)| registry.role(block).falls);
    falling.map(|(cell, block)| LooseBlock { cell, block, light: light_on(cell, frame) }).collect()
}

/// The light is not yet in a cell that a block has only just left, nor any more in one where it has landed.
#[inline]
fn light_on(cell: IVec3, frame: &Frame) -> LightSample {
    let at = |cell| frame.stream.lighting.sample(Cell(cell), frame.terrain);
    match at(cell) {
        None => LightSample::OPEN,
        Some(own) if own.sky + own.block > 0.0 || own.colors != Vec3::ZERO => own,
        Some(own) => {
            Face::ALL.iter().filter_map(|face| at(cell + face.normal())).fold(own, LightSample::max)
        }
    }
}
