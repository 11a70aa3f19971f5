//! Ground first: builds, on the spot, the colliders that the next physics step could touch.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::build::{Builder, Parts};
use super::chunks::{Chunks, Progress};
use super::rebuild::Rebuilds;
use super::{Frame, Sweep};
use crate::base::coords::{Area, ChunkPos, ColumnPos, EDGE};
use crate::blocks::chunk::Chunk;
use crate::stream::Part;

/// Added to every sweep, for a velocity that changes within the step.
const MARGIN: f64 = 2.0;
/// The most blocks of one step's motion, and of a body's radius, that are covered.
const MAX_MOTION: f64 = 4096.0;
const MAX_RADIUS: f64 = 128.0;
/// How many frames a collider outlasts the last body that was near it.
const HOLD_FRAMES: u64 = 60;

#[derive(Default)]
pub(super) struct Ground {
    /// The columns that something stands in, each with the frame until which its colliders stay.
    held: FxHashMap<ColumnPos, u64>,
}

impl Ground {
    pub fn is_held(&self, at: ColumnPos) -> bool {
        self.held.contains_key(&at)
    }

    /// Keeps the colliders of a chunk's column for a while, and tells whether the chunk's own must
    /// be built now. Unless it has to be `exact`, one that an edit has outdated will do.
    pub fn hold(&mut self, at: ChunkPos, exact: bool, chunks: &Chunks, frame: u64) -> bool {
        self.held.insert(at.column(), frame + HOLD_FRAMES);
        let state = chunks.state(at, Part::Collider);
        match state.progress {
            Progress::Missing => true,
            Progress::Current => false,
            Progress::Stale | Progress::Rebuilding => exact || !state.is_shown,
        }
    }

    /// Gives the columns that nothing has stood in for a while.
    pub fn let_go(&mut self, frame: u64) -> impl Iterator<Item = ColumnPos> {
        self.held.extract_if(move |_, until| *until <= frame).map(|(at, _)| at)
    }
}

/// A chunk may come up more than once.
pub(super) fn chunks_within_reach(sweep: &Sweep, bounds: Area) -> impl Iterator<Item = ChunkPos> {
    let motion =
        Some(sweep.motion.clamp_length_max(MAX_MOTION)).filter(|motion| motion.is_finite());
    let motion = motion.unwrap_or(DVec3::ZERO);
    let radius = if sweep.radius > 0.0 { sweep.radius.min(MAX_RADIUS) } else { 0.0 } + MARGIN;
    // It is taken in pieces, because the box around a long diagonal is mostly far from it.
    let pieces =
        if sweep.start.is_finite() { (motion.length() / f64::from(EDGE)) as u32 + 1 } else { 0 };
    (0..pieces).flat_map(move |piece| {
        let [from, to] =
            [piece, piece + 1].map(|n| sweep.start + motion * f64::from(n) / f64::from(pieces));
        let min = (from.min(to) - radius).floor().as_ivec3();
        let max = (from.max(to) + radius).ceil().as_ivec3();
        Area::new(min, max).intersection(bounds).chunks()
    })
}

/// Does nothing if the terrain's supply lacks a chunk that the collider depends on.
pub(super) fn build_now(
    at: ChunkPos,
    chunks: &mut Chunks,
    rebuilds: &mut Rebuilds,
    frame: &mut Frame,
) {
    let (builder, mut is_complete) =
        (Builder::new(frame.terrain, frame.stream.plan.settings()), true);
    let neighbour = |offset| {
        let chunk = frame.terrain.try_chunk(at.offset(offset));
        is_complete &= chunk.is_some();
        chunk.unwrap_or(Chunk::AIR)
    };
    let what = (at, Parts::only(Part::Collider));
    let mut built = builder.chunk(what, neighbour, None, &mut frame.jobs.scratch);
    if !is_complete {
        return;
    }
    let is_first = chunks.state(at, Part::Collider).progress == Progress::Missing;
    chunks.withdraw(at, Part::Collider);
    if chunks.show((at, Part::Collider), &mut built, Progress::Current, frame.stage) || !is_first {
        chunks.built[Part::Collider] += 1;
    }
    if !is_first {
        rebuilds.forget(at, Part::Collider);
        frame.stage.ground_changed(at);
    }
}
