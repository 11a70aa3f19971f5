//! First builds: sends columns to the workers, installs what comes back, and lets go of them.

use std::cmp::Reverse;

use super::column::{Part, Parts, Progress, Ticket, Want};
use super::jobs::{Finished, Job, Output, Task};
use super::{Deadline, Frame, Streamer};
use crate::{Chunk, ColumnPos, Notice};

/// The most jobs that are out or waiting to be installed. Enough to keep the workers busy from
/// one frame to the next.
const MAX_JOBS: usize = 384;

impl Streamer {
    /// Hands out the most urgent work, and drops finished columns from the list.
    pub(super) fn dispatch(&mut self, frame: &mut Frame) {
        let mut todo = std::mem::take(&mut self.todo);
        todo.retain(|&(priority, at)| {
            let column = &self.columns[&at];
            if column.building.is_some() {
                return true;
            }
            if !column.needs_build() {
                self.announce(at, true, frame);
                return false;
            }
            if self.jobs_out < MAX_JOBS {
                self.advance(at, priority, frame);
            }
            true
        });
        self.todo = todo;
    }

    /// Installs finished jobs, most urgent first. However short the budget, something is done.
    pub(super) fn install_finished(&mut self, frame: &mut Frame, deadline: Deadline) {
        self.pool.take_finished(&mut self.finished);
        let columns = &self.columns;
        // Blocks are cheap to take, and the workers are waiting for them.
        self.finished.sort_unstable_by_key(|finished| {
            let priority = columns.get(&finished.column).map_or(0, |column| column.priority);
            (matches!(finished.output, Output::Generated(_)), Reverse(priority))
        });
        while let Some(mut finished) = self.finished.pop() {
            if self.install_some(&mut finished, frame) {
                self.jobs_out -= 1;
            } else {
                self.finished.push(finished);
            }
            if deadline.has_passed() {
                break;
            }
        }
    }

    /// Frees what is no longer wanted. However short the budget, something is done.
    pub(super) fn retire(&mut self, frame: &mut Frame, deadline: Deadline) {
        let mut next = self.retiring.len();
        while next > 0 {
            next -= 1;
            let at = self.retiring[next];
            let (freed_any, is_done) = self.retire_column(at, frame);
            if is_done {
                self.retiring.swap_remove(next);
            }
            if freed_any && deadline.has_passed() {
                break;
            }
        }
    }

    pub(super) fn announce(&mut self, at: ColumnPos, loaded: bool, frame: &mut Frame) {
        let Some(column) = self.columns.get_mut(&at) else { return };
        if std::mem::replace(&mut column.announced, loaded) == loaded {
            return;
        }
        let notice = if loaded { Notice::ChunkLoaded } else { Notice::ChunkUnloading };
        for layer in self.context.bounds.layers() {
            frame.notices.streamed(notice(at.chunk(layer)));
        }
    }

    /// Starts the column's build, or else the generation of the blocks that it waits for.
    fn advance(&mut self, at: ColumnPos, priority: u32, frame: &mut Frame) {
        let mut has_blocks = true;
        for near in at.with_neighbours() {
            // A neighbour that is not in the plan lies outside the bounds.
            let Some(column) = self.columns.get_mut(&near) else { continue };
            if frame.terrain.column(near).is_some() {
                continue;
            }
            has_blocks = false;
            if column.generating.is_none() {
                let ticket = column.generating.insert(Ticket::new([Parts::BOTH])).clone();
                self.submit(priority, near, ticket, Task::Generate);
            }
        }
        if let (true, Some(column)) = (has_blocks, self.columns.get_mut(&at)) {
            let ticket = Ticket::new((0..column.chunks.len()).map(|level| column.missing(level)));
            column.building = Some(ticket.clone());
            let blocks = at.with_neighbours().map(|near| frame.terrain.column(near).cloned());
            self.submit(priority, at, ticket, Task::Build(blocks));
        }
    }

    fn submit(&mut self, priority: u32, column: ColumnPos, ticket: Ticket, task: Task) {
        self.jobs_out += 1;
        self.pool.submit(priority, Job { column, ticket, context: self.context.clone(), task });
    }

    /// Takes one step of a finished job, and tells whether that was its last.
    fn install_some(&mut self, finished: &mut Finished, frame: &mut Frame) -> bool {
        let Finished { column: at, ticket, output } = finished;
        let levels = self.context.bounds.layers().len();
        let column = self.columns.get_mut(at);
        let own_job = column.map(|column| match output {
            Output::Generated(_) => &mut column.generating,
            Output::Built(_) => &mut column.building,
        });
        let own_job = own_job.filter(|job| job.as_ref().is_some_and(|job| job.is_same(ticket)));
        let Some(own_job) = own_job else {
            self.counts.jobs_skipped += 1;
            return true;
        };
        if ticket.is_cancelled() {
            *own_job = None;
            self.counts.jobs_skipped += 1;
            return true;
        }
        match output {
            Output::Generated(chunks) => {
                *own_job = None;
                let mut chunks = chunks.take().unwrap_or_default();
                chunks.resize(levels, Chunk::AIR);
                frame.terrain.insert_column(*at, chunks);
                true
            }
            Output::Built(chunks) => {
                let next = chunks.pop();
                // A job that has been paid in full must not look cancelled on its next step.
                let is_last = chunks.iter().all(|(level, _)| ticket.owed(*level) == Parts::NONE);
                if is_last {
                    *own_job = None;
                }
                if let Some((level, built)) = next {
                    let chunk = at.chunk(self.context.bounds.layers().start + level as i32);
                    for part in built.parts.iter() {
                        if !ticket.withdraw(level, part) {
                            self.counts.jobs_skipped += 1;
                        } else if self.show(chunk, part, &built, Progress::Current, frame) {
                            self.counts.built[part] += 1;
                        }
                    }
                }
                is_last
            }
        }
    }

    /// Tells whether anything was freed, and whether nothing is left to free.
    fn retire_column(&mut self, at: ColumnPos, frame: &mut Frame) -> (bool, bool) {
        let Some(column) = self.columns.get(&at) else { return (false, true) };
        let is_held = column.held_until > self.frame && column.want[Part::Collider] == Want::Drop;
        let mut want = column.want;
        if is_held {
            want[Part::Collider] = Want::Keep;
        }
        let (drops_blocks, is_out_of_reach) =
            (column.want_blocks == Want::Drop, column.is_out_of_reach());
        if is_out_of_reach {
            self.announce(at, false, frame);
        }
        let mut freed_any = false;
        for layer in self.context.bounds.layers() {
            for part in Part::BOTH {
                freed_any |= self.forget_unless(want[part], at.chunk(layer), part, frame);
            }
        }
        if drops_blocks {
            frame.terrain.remove_column(at);
            if !is_held {
                self.columns.remove(&at);
            }
        }
        (freed_any, !is_held)
    }
}
