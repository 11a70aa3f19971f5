//! Rebuilds after edits, a few chunks a frame.
//!
//! They run on the main thread: a chunk takes less time to mesh than its collider takes to
//! install, and so an edit shows in the frame that made it.

use super::column::{Part, Parts, Progress};
use super::jobs::Built;
use super::{Deadline, Frame, Streamer};
use crate::base::coords::{ChunkPos, EDGE};
use crate::light::{ColumnLight, Nine};
use crate::mesh::Neighbourhood;

/// An edit at a corner changes its chunk and three neighbours.
const ONE_EDIT: usize = 4;
/// How often the chunk that has waited longest goes ahead of nearer ones.
const FAIR_TURN_FRAMES: u64 = 8;

/// A group of chunks, built from one moment's blocks and swapped in when all are done.
#[derive(Default)]
pub(super) struct Batch {
    todo: Vec<(ChunkPos, Parts, Neighbourhood, Option<Nine<ColumnLight>>)>,
    done: Vec<(ChunkPos, Built)>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.todo.len() + self.done.len()
    }

    fn contains(&self, at: ChunkPos) -> bool {
        self.todo.iter().any(|todo| todo.0 == at) || self.done.iter().any(|done| done.0 == at)
    }
}

impl Streamer {
    /// Shows the nearest group if it was edited since the last call, whatever the budget.
    pub(super) fn rebuild_nearest_edit(&mut self, frame: &mut Frame) {
        let limit = self.context.settings.rebuilds_per_frame;
        self.relight(frame.terrain);
        if let Some((seed, since)) = self.rebuilds.first_by(|at, _| self.nearness(at))
            && since == self.frame
        {
            let group = self.rebuilds.group(seed, limit.min(ONE_EDIT));
            if group.len() <= limit.max(ONE_EDIT) {
                self.rebuild_group(&group, frame);
            }
        }
    }

    pub(super) fn rebuild(&mut self, frame: &mut Frame, deadline: Deadline) {
        let limit = self.context.settings.rebuilds_per_frame;
        self.rebuilt_this_frame = 0;
        self.rebuild_nearest_edit(frame);
        // New edits nearby could take every frame's count, so old ones get a turn regardless.
        let mut overdue = self.overdue();
        let is_batch_overdue = self.batch.len() > 0 && self.frame.is_multiple_of(FAIR_TURN_FRAMES);
        let mut is_owed = self.rebuilt_this_frame == 0 || overdue.is_some() || is_batch_overdue;
        loop {
            let room = limit.saturating_sub(self.rebuilt_this_frame);
            if !is_owed && (room == 0 || deadline.has_passed()) {
                return;
            }
            is_owed = false;
            if self.batch.len() == 0 {
                if overdue.is_some() {
                    self.last_fair_turn = self.frame;
                }
                let nearest =
                    || self.rebuilds.first_by(|at, _| self.nearness(at)).map(|first| first.0);
                let Some(seed) = overdue.take().or_else(nearest) else { return };
                let group = self.rebuilds.group(seed, room.min(ONE_EDIT));
                self.batch = self.start_batch(&group, frame);
            }
            let mut batch = std::mem::take(&mut self.batch);
            self.advance_batch(&mut batch, frame);
            self.batch = batch;
        }
    }

    /// The chunk that has waited longest, if it is time for it to go first.
    fn overdue(&self) -> Option<ChunkPos> {
        let is_long_ago = |frame: u64| frame + FAIR_TURN_FRAMES <= self.frame;
        if !is_long_ago(self.last_fair_turn) {
            return None;
        }
        let (oldest, since) = self.rebuilds.first_by(|at, since| (since, self.nearness(at)))?;
        is_long_ago(since).then_some(oldest)
    }

    /// Builds and swaps a group at once, unless it has to follow the batch in progress.
    fn rebuild_group(&mut self, group: &[ChunkPos], frame: &mut Frame) {
        if group.iter().any(|&at| self.batch.contains(at)) {
            return;
        }
        let mut batch = self.start_batch(group, frame);
        while batch.len() > 0 {
            self.advance_batch(&mut batch, frame);
        }
    }

    fn start_batch(&mut self, group: &[ChunkPos], frame: &mut Frame) -> Batch {
        let mut batch = Batch::default();
        for &at in group {
            self.rebuilds.remove(at);
            let Some(states) = self.states_mut(at) else { continue };
            let parts = Parts::matching(|part| states[part].progress == Progress::Stale);
            parts.iter().for_each(|part| states[part].progress = Progress::Rebuilding);
            let blocks = Neighbourhood::gather(at, |offset| frame.terrain.chunk(at.offset(offset)));
            batch.todo.push((at, parts, blocks, self.light_around(at.column())));
        }
        batch
    }

    /// Builds one chunk, and swaps the batch in if that was its last.
    fn advance_batch(&mut self, batch: &mut Batch, frame: &mut Frame) {
        if let Some((at, parts, blocks, light)) = batch.todo.pop() {
            let chunk = |offset| blocks.chunk(offset).clone();
            batch.done.push((
                at,
                Built::new(
                    (at, parts),
                    self.context.rules(),
                    &mut self.scratch.mesher,
                    chunk,
                    light.as_ref(),
                ),
            ));
            parts.iter().for_each(|part| self.counts.built[part] += 1);
            self.rebuilt_this_frame += 1;
        }
        if !batch.todo.is_empty() {
            return;
        }
        for (at, built) in batch.done.drain(..) {
            for part in built.parts.iter() {
                let progress = match self.states(at).map(|states| states[part].progress) {
                    Some(Progress::Rebuilding) => Progress::Current,
                    // Edited again since the snapshot: better than what shows, but still queued.
                    Some(Progress::Stale) => Progress::Stale,
                    _ => continue,
                };
                self.show(at, part, &built, progress, frame);
                if part == Part::Collider {
                    frame.stage.ground_changed(at);
                }
            }
        }
    }

    /// The squared distance from the nearest observer to the chunk's middle.
    fn nearness(&self, at: ChunkPos) -> u64 {
        let middle = (at.area().min + EDGE / 2).as_dvec3();
        let distances =
            self.observers.iter().map(|observer| observer.position.distance_squared(middle));
        distances.map(|squared| squared as u64).min().unwrap_or(0)
    }
}
