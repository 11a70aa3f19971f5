//! First builds: finds the columns that lack something, sends them to the workers, and installs
//! what comes back.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Frame;
use super::build::{Builder, Built, Parts, Ticket};
use super::chunks::{Chunks, Progress};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::workers::{Jobs, Pending};
use crate::stream::{LightNeed, Part, Plan, Rank, Stream};

/// The most jobs that are out or waiting to be installed. Enough to keep the workers busy from
/// one frame to the next.
const MAX_JOBS: usize = 384;
/// The most of those that are builds, whose results take room while they wait.
const MAX_BUILDS: usize = 112;
/// This many builds are two rows of columns across a view of 256.
const BACKLOG: usize = 64;
/// The scan pauses while this many columns wait, so that no frame has more to put in order.
const ENOUGH_WAITING: usize = 1024;
/// The scan also pauses once it has looked at this many columns in a frame.
const SCANNED_PER_FRAME: usize = 1024;
/// A collider this far below every observer waits for the meshes. Bodies get their ground regardless.
const DEEP: f64 = 16.0;

/// Which results to install.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    WithoutColliders,
    AllButDeepColliders,
    All,
}

struct Build {
    priority: u32,
    ticket: Ticket,
    job: Pending<Vec<(usize, Built)>>,
    /// Once the job is done, the chunks that are left to install, each with its level.
    results: Option<Vec<(usize, Built)>>,
}

#[derive(Default)]
pub(super) struct Loader {
    /// The columns whose builds have not begun.
    waiting: Vec<(Rank, ColumnPos)>,
    is_in_order: bool,
    builds: FxHashMap<ColumnPos, Build>,
    /// The columns of both.
    unfinished: FxHashSet<ColumnPos>,
}

impl Loader {
    pub fn len(&self) -> usize {
        self.unfinished.len()
    }

    pub fn unfinished(&self) -> impl Iterator<Item = ColumnPos> + Clone {
        self.unfinished.iter().copied()
    }

    pub fn is_unfinished(&self, at: ColumnPos) -> bool {
        self.unfinished.contains(&at)
    }

    /// Whether builds are made faster than they are installed.
    pub fn is_backed_up(&self) -> bool {
        self.builds.len() >= BACKLOG
    }

    pub fn is_done(&self, plan: &Plan) -> bool {
        self.unfinished.is_empty() && plan.is_scanned()
    }

    /// Adds those of `columns` that lack something, and returns how many it looked at.
    pub fn consider(
        &mut self,
        columns: impl IntoIterator<Item = ColumnPos>,
        chunks: &Chunks,
        stream: &Stream,
    ) -> usize {
        let mut count = 0;
        for at in columns {
            count += 1;
            if !self.unfinished.contains(&at)
                && let Some(rank) = stream.plan.rank(at)
                && !(chunks.is_loaded(at, stream.plan.want(at)) && stream.has_light(at, rank.light))
            {
                self.unfinished.insert(at);
                self.waiting.push((rank, at));
                self.is_in_order = false;
            }
        }
        count
    }

    /// Looks further out for columns that lack something, if the work in hand runs low.
    pub fn scan(&mut self, chunks: &Chunks, stream: &mut Stream) {
        if self.waiting.len() > 2 * ENOUGH_WAITING {
            // The observers have outrun the loading. What is far away will be found again.
            let (_, (rank, _), _) =
                self.waiting.select_nth_unstable_by_key(ENOUGH_WAITING, |(rank, _)| rank.distance);
            stream.plan.forget_scans_beyond(rank.distance.max(1));
            self.reorder(&stream.plan);
        }
        let mut scanned = 0;
        while scanned < SCANNED_PER_FRAME
            && let Some(ring) = stream.plan.scan_ring(self.waiting.len() < ENOUGH_WAITING)
        {
            scanned += 1 + self.consider(ring, chunks, stream);
        }
    }

    /// Ranks the waiting columns again, and drops those that the plan's scans no longer cover.
    pub fn reorder(&mut self, plan: &Plan) {
        self.waiting.retain_mut(|(rank, at)| {
            let is_wanted = plan.rank(*at).map(|new| *rank = new).is_some();
            is_wanted || !self.unfinished.remove(at)
        });
        self.is_in_order = false;
    }

    /// Hands out the most urgent work. Looking further ahead than the builds costs time, which only
    /// the first view has to spare.
    pub fn dispatch(&mut self, chunks: &mut Chunks, frame: &mut Frame, looks_ahead: bool) {
        if !std::mem::replace(&mut self.is_in_order, true) {
            self.waiting.sort_unstable_by_key(|&(rank, at)| (rank.priority, at.0.to_array()));
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|&(rank, at)| {
            let jobs = frame.jobs.outstanding() + frame.stream.residency.main_thread_work();
            let has_room = jobs < MAX_JOBS && (looks_ahead || self.builds.len() < MAX_BUILDS);
            !(has_room && self.advance(at, rank, chunks, frame).is_some())
        });
        self.waiting = waiting;
    }

    /// Installs finished builds a chunk at a time, the most urgent first.
    pub fn install(
        &mut self,
        pass: Pass,
        chunks: &mut Chunks,
        frame: &mut Frame,
        allowance: &mut Allowance,
    ) {
        let mut done = Vec::new();
        for (&at, build) in &mut self.builds {
            build.results = build.results.take().or_else(|| build.job.take());
            done.extend(build.results.is_some().then_some((build.priority, at)));
        }
        done.sort_unstable_by_key(|&(priority, at)| (priority, at.0.to_array()));
        for (_, at) in done {
            let Some(Build { ticket, results: Some(results), .. }) = self.builds.get_mut(&at)
            else {
                continue;
            };
            while let Some((level, built)) = results.last_mut() {
                let (level, chunk) = (*level, chunks.chunk_at(at, *level));
                let is_put_off = match pass {
                    Pass::WithoutColliders => built.parts.has(Part::Collider),
                    Pass::AllButDeepColliders => {
                        !built.parts.has(Part::Mesh) && is_deep(chunk, &frame.stream.plan)
                    }
                    Pass::All => false,
                };
                if is_put_off {
                    break;
                }
                if !allowance.permits(chunks.cost_of(built)) {
                    return;
                }
                for part in built.parts.iter() {
                    if !ticket.withdraw(level, part) {
                        frame.jobs.skipped += 1;
                    } else if chunks.show((chunk, part), built, Progress::Current, frame.stage) {
                        chunks.built[part] += 1;
                    }
                }
                results.pop();
            }
            if results.is_empty() {
                self.end_build(at, chunks);
                let want = frame.stream.plan.want(at);
                if chunks.missing(at, want).all(|parts| parts == Parts::NONE) {
                    chunks.announce_loaded(at, want, frame.terrain);
                }
                self.consider([at], chunks, frame.stream);
            }
        }
    }

    /// Withdraws from a column's build what is no longer kept, and cancels it if nothing is left.
    pub fn withdraw_unwanted(
        &mut self,
        at: ColumnPos,
        chunks: &mut Chunks,
        plan: &Plan,
        jobs: &mut Jobs,
    ) {
        let Some(build) = self.builds.get(&at) else { return };
        let (want, levels) = (plan.want(at), chunks.column_or_new(at).states.len());
        for part in Part::BOTH {
            let unwanted = (0..levels).filter(|&level| !want[part].keep.contains(level));
            unwanted.for_each(|level| _ = build.ticket.withdraw(level, part));
        }
        if want.0.iter().all(|want| want.keep.is_empty()) {
            self.end_build(at, chunks);
            jobs.skipped += 1;
        }
    }

    /// Does so for every build, as after a teleport.
    pub fn cancel_unwanted(&mut self, chunks: &mut Chunks, plan: &Plan, jobs: &mut Jobs) {
        for at in self.builds.keys().copied().collect::<Vec<_>>() {
            self.withdraw_unwanted(at, chunks, plan, jobs);
        }
    }

    fn end_build(&mut self, at: ColumnPos, chunks: &mut Chunks) {
        self.builds.remove(&at);
        self.unfinished.remove(&at);
        chunks.column_or_new(at).ticket = None;
        chunks.remove_if_empty(at);
    }

    /// Starts the column's build if it may, or else the jobs that it waits for. Gives nothing if
    /// the column has to wait on.
    fn advance(
        &mut self,
        at: ColumnPos,
        rank: Rank,
        chunks: &mut Chunks,
        frame: &mut Frame,
    ) -> Option<()> {
        let Frame { terrain, stream, jobs, .. } = frame;
        if !stream.has_light(at, rank.light) {
            stream.request_light(at, rank, terrain, jobs);
            return None;
        }
        let blocks =
            stream.residency.request((at, stream.plan.floor(at)), rank.priority, terrain, jobs)?;
        if self.builds.len() >= MAX_BUILDS {
            return None;
        }
        let want = stream.plan.want(at);
        let ticket = Ticket::new(chunks.missing(at, want));
        if ticket.owes_nothing() {
            chunks.announce_loaded(at, want, terrain);
            self.unfinished.remove(&at);
            return Some(());
        }
        let is_shaded = rank.light == LightNeed::Around;
        let light = is_shaded.then(|| stream.lighting.around(at, terrain)).flatten();
        let (builder, owed) = (Builder::new(terrain, stream.plan.settings()), ticket.clone());
        let job = jobs.submit(rank.priority, move |scratch| {
            builder.column((at, &owed), &blocks, light.as_ref(), scratch)
        });
        chunks.column_or_new(at).ticket = Some(ticket.clone());
        self.builds.insert(at, Build { priority: rank.priority, ticket, job, results: None });
        Some(())
    }
}

fn is_deep(chunk: ChunkPos, plan: &Plan) -> bool {
    let top = f64::from(chunk.area().max.y);
    plan.observers().iter().all(|observer| observer.position.y > top + DEEP)
}
