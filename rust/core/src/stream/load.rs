//! First builds: sends columns to the workers, installs what comes back, and lets go of them.

use std::cmp::Reverse;

use super::column::{Column, Part, Parts, Progress, Ticket, Want};
use super::jobs::{Built, Finished, Job, Output, Task};
use super::{Deadline, Frame, Streamer};
use crate::base::coords::{ColumnPos, EDGE};
use crate::blocks::chunk::Chunk;
use crate::light::{LightChunk, Nine};
use crate::stream::Notice;
use crate::terrain::ColumnChunks;

/// The most jobs that are out or waiting to be installed. Enough to keep the workers busy from
/// one frame to the next.
const MAX_JOBS: usize = 384;
/// The most of those that are builds, whose results take room while they wait.
const MAX_BUILDS: usize = 112;

/// A collider this far below every observer waits for the meshes. Bodies get their ground regardless.
const REMOTE_DEPTH: f64 = 16.0;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    RemoteCollider,
    Tile,
    Built,
    /// Blocks and light are cheap to take, and the workers are waiting for them.
    Awaited,
}

impl Streamer {
    /// Hands out the most urgent work, and drops finished columns from the list.
    pub(super) fn dispatch(&mut self, frame: &mut Frame) {
        let mut to_relight = std::mem::take(&mut self.to_relight);
        to_relight.retain(|&at| {
            let is_due = self
                .columns
                .get(&at)
                .is_some_and(|column| column.is_light_outdated && column.want_light != Want::Drop);
            // Ahead of first builds: until it is done, meshes show the wrong light.
            is_due && (self.jobs_out >= 2 * MAX_JOBS || !self.start_lighting(at, 0, frame))
        });
        self.to_relight = to_relight;

        let mut todo = std::mem::take(&mut self.todo);
        let mut builds = todo.iter().filter(|(_, at)| self.columns[at].building.is_some()).count();
        todo.retain(|&(priority, at)| {
            let column = &self.columns[&at];
            if column.building.is_some() {
                return true;
            }
            if !column.needs_build() {
                self.announce(at, true, frame);
                return false;
            }
            // Looking further ahead costs time, which only the first view has to spare.
            let may_build = builds < MAX_BUILDS;
            if self.jobs_out < MAX_JOBS && (may_build || self.is_first_view) {
                builds += usize::from(self.advance(at, priority, may_build, frame));
            }
            true
        });
        self.todo = todo;
    }

    /// Installs finished jobs, most urgent first. If it `must`, it takes a step however short the time.
    pub(super) fn install_finished(
        &mut self,
        frame: &mut Frame,
        deadline: Deadline,
        mut must: bool,
    ) {
        self.pool.take_finished(&mut self.finished);
        let mut all = std::mem::take(&mut self.finished);
        all.sort_by_cached_key(|finished| {
            let priority = self.columns.get(&finished.column).map_or(0, |column| column.priority);
            (self.urgency(finished), Reverse(priority))
        });
        self.finished = all;
        while let Some(mut finished) = self.finished.pop_if(|next| {
            std::mem::take(&mut must)
                || !deadline.is_within(self.corner_time * next.collider_corners())
        }) {
            if let Output::Tile(tile, built) = finished.output {
                self.horizon.install(tile, &finished.ticket, built, frame.stage);
            } else if self.install_some(&mut finished, frame) {
                self.jobs_out -= 1;
            } else if self.urgency(&finished) == Urgency::RemoteCollider {
                self.finished.insert(0, finished);
            } else {
                self.finished.push(finished);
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
        let structures =
            if loaded { self.context.source.generator().structures_at(at) } else { Vec::new() };
        for structure in structures {
            if !structure.area.intersection(self.context.bounds).is_empty() {
                frame.notices.streamed(Notice::StructureLoaded(Box::new(structure)));
            }
        }
    }

    /// Of the job's next step.
    fn urgency(&self, finished: &Finished) -> Urgency {
        let chunks = match &finished.output {
            Output::Tile(..) => return Urgency::Tile,
            Output::Built(chunks) => chunks,
            Output::Generated(_) | Output::Lit(_) => return Urgency::Awaited,
        };
        let is_remote = |(level, built): &(usize, Built)| {
            let top = f64::from((self.context.bounds.layers().start + *level as i32 + 1) * EDGE);
            !built.parts.has(Part::Mesh)
                && self.observers.iter().all(|observer| observer.position.y > top + REMOTE_DEPTH)
        };
        // The first view needs them all, and those that waited would keep other builds from starting.
        let may_wait = !self.is_first_view && chunks.last().is_some_and(is_remote);
        if may_wait { Urgency::RemoteCollider } else { Urgency::Built }
    }

    /// Starts the column's build if it may, or else the jobs that it waits for. Tells whether it built.
    fn advance(
        &mut self,
        at: ColumnPos,
        priority: u32,
        may_build: bool,
        frame: &mut Frame,
    ) -> bool {
        let column = &self.columns[&at];
        let needs_light = self.context.settings.lighting && column.want[Part::Mesh] == Want::Build;
        let light = needs_light.then(|| self.light_around(at)).flatten();
        if needs_light && light.is_none() {
            for near in at.with_neighbours() {
                if self.columns.get(&near).is_some_and(|column| column.light.is_none()) {
                    self.start_lighting(near, priority, frame);
                }
            }
        } else if let (Some(blocks), Some(column)) =
            (self.blocks_around(at, priority, frame), self.columns.get_mut(&at))
            && may_build
        {
            let ticket = Ticket::new((0..column.chunks.len()).map(|level| column.missing(level)));
            column.building = Some(ticket.clone());
            self.submit(priority, at, ticket, Task::Build(blocks, light.map(Box::new)));
            return true;
        }
        false
    }

    /// Tells whether it started, which it cannot while it lacks blocks or another is running.
    fn start_lighting(&mut self, at: ColumnPos, priority: u32, frame: &mut Frame) -> bool {
        if self.columns[&at].lighting.is_some() {
            return false;
        }
        let (Some(blocks), Some(column)) =
            (self.blocks_around(at, priority, frame), self.columns.get_mut(&at))
        else {
            return false;
        };
        column.is_light_outdated = false;
        let ticket = column.lighting.insert(Ticket::new([Parts::BOTH])).clone();
        self.submit(priority, at, ticket, Task::Light(blocks));
        true
    }

    /// The blocks of the column and its neighbours. If any are missing, starts generating them.
    fn blocks_around(
        &mut self,
        at: ColumnPos,
        priority: u32,
        frame: &mut Frame,
    ) -> Option<Nine<ColumnChunks>> {
        let (mut has_blocks, levels) = (true, self.context.bounds.layers().len());
        for near in at.with_neighbours() {
            if frame.terrain.column(near).is_some() || !self.is_in_bounds(near) {
                continue;
            }
            has_blocks = false;
            let column = self.columns.entry(near).or_insert_with(|| Column::new(levels));
            column.want_blocks = column.want_blocks.max(Want::Keep);
            if column.generating.is_none() {
                let ticket = column.generating.insert(Ticket::new([Parts::BOTH])).clone();
                self.submit(priority, near, ticket, Task::Generate(Vec::new()));
            }
        }
        has_blocks.then(|| at.with_neighbours().map(|near| frame.terrain.column(near).cloned()))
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
            Output::Lit(_) => &mut column.lighting,
            _ => &mut column.building,
        });
        let own_job = own_job.filter(|job| job.as_ref().is_some_and(|job| job.is_same(ticket)));
        let Some(own_job) = own_job else {
            self.counts.jobs_skipped += 1;
            return true;
        };
        if ticket.is_cancelled() {
            *own_job = None;
            self.counts.jobs_skipped += 1;
            if let (Output::Lit(_), Some(column)) = (output, self.columns.get_mut(at)) {
                column.is_light_outdated = true;
                self.to_relight.insert(*at);
            }
            return true;
        }
        match output {
            Output::Tile(..) => true,
            Output::Lit(light) => {
                *own_job = None;
                light.resize(levels, LightChunk::DARK);
                self.install_light(*at, std::mem::take(light).into(), frame.terrain);
                true
            }
            Output::Generated(chunks) => {
                *own_job = None;
                chunks.resize(levels, Chunk::AIR);
                frame.terrain.insert_column(*at, std::mem::take(chunks));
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
        freed_any |= self.retire_light(at, frame);
        if drops_blocks {
            for near in at.with_neighbours() {
                freed_any |= self.retire_light(near, frame);
            }
            frame.terrain.remove_column(at);
            if !is_held {
                self.columns.remove(&at);
            }
        }
        (freed_any, !is_held)
    }

    /// Drops light that is not wanted, and first the meshes around it, which are not wanted either
    /// and could not be rebuilt without it. Tells whether there were any.
    fn retire_light(&mut self, at: ColumnPos, frame: &mut Frame) -> bool {
        let unwanted = self.columns.get_mut(&at).filter(|column| column.want_light == Want::Drop);
        if unwanted.and_then(|column| column.light.take()).is_none() {
            return false;
        }
        let mut freed_any = false;
        for near in at.with_neighbours() {
            let has_meshes = |column: &Column| {
                column.chunks.iter().any(|chunk| chunk[Part::Mesh].is_unwanted(Want::Drop))
            };
            if self.columns.get(&near).is_some_and(has_meshes) {
                for layer in self.context.bounds.layers() {
                    freed_any |=
                        self.forget_unless(Want::Drop, near.chunk(layer), Part::Mesh, frame);
                }
            }
        }
        freed_any
    }
}
