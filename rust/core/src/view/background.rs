//! Rebuilds after the simulation's changes. They wait for those after edits, and then only for the budget.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::Frame;
use super::build::{Builder, Built};
use super::chunks::{Chunks, Progress};
use super::snapshot::Snapshot;
use crate::base::coords::ChunkPos;
use crate::base::deadline::{Allowance, Pace};
use crate::base::workers::Pending;
use crate::stream::{Cause, Part, Plan};

/// So many are built by one job, so that a small flow shows all its changes in one frame.
const ROUND: usize = 12;
const MAX_ROUNDS: usize = 3;
/// A frame of waiting is worth being this much nearer, in blocks. So the nearest go first, and none starves.
const BLOCKS_PER_FRAME: u64 = 1;

type Key = (ChunkPos, Part);

struct Round {
    number: u64,
    job: Pending<Vec<(Key, Built)>>,
    /// Once the job is done, those that are left to install.
    results: Option<Vec<(Key, Built)>>,
}

#[derive(Default)]
pub(super) struct Background {
    /// Each with its place in the order.
    waiting: FxHashMap<Key, u64>,
    /// The number of the round that is building each.
    building: FxHashMap<Key, u64>,
    rounds: Vec<Round>,
    rounds_started: u64,
    /// Of installing a mesh's vertices. A flood's meshes are large, and their faces must be put in order.
    pace: Pace,
}

impl Background {
    pub fn len(&self) -> usize {
        self.waiting.len() + self.rounds.len()
    }

    pub fn contains(&self, key: Key) -> bool {
        self.waiting.contains_key(&key)
    }

    pub fn queue(&mut self, key: Key, frame: u64, plan: &Plan) {
        let place = || plan.nearness(key.0).isqrt() + frame * BLOCKS_PER_FRAME;
        self.waiting.entry(key).or_insert_with(place);
    }

    pub fn forget(&mut self, key: Key) {
        self.waiting.remove(&key);
        self.building.remove(&key);
    }

    pub fn clear(&mut self, part: Part) {
        self.waiting.retain(|key, _| key.1 != part);
        self.building.retain(|key, _| key.1 != part);
    }

    /// It leaves those that are `is_busy` with an edit, whose older faces would be swapped in later.
    pub fn dispatch(
        &mut self,
        chunks: &mut Chunks,
        frame: &mut Frame,
        is_busy: impl Fn(Key) -> bool,
    ) {
        if self.waiting.is_empty() || self.rounds.len() == MAX_ROUNDS {
            return;
        }
        let order = |(&(at, part), &place): (&Key, &u64)| (place, at.0.to_array(), part);
        let free = self.waiting.iter().filter(|(key, _)| !self.building.contains_key(key));
        let mut first: Vec<_> = free.map(order).collect();
        let count = ROUND * (MAX_ROUNDS - self.rounds.len());
        if first.len() > count {
            first.select_nth_unstable(count);
            first.truncate(count);
        }
        first.sort_unstable();
        for round in first.chunks(ROUND) {
            let keys = round.iter().map(|&(_, at, part)| (ChunkPos(at.into()), part));
            let taken = keys
                .filter(|&key| !is_busy(key))
                .filter_map(|key| Snapshot::take(key.0, key.1, frame));
            let snapshots: Vec<_> = taken.collect();
            if !snapshots.is_empty() {
                self.start(snapshots, chunks, frame);
            }
        }
    }

    pub fn install(&mut self, chunks: &mut Chunks, frame: &mut Frame, allowance: &mut Allowance) {
        for Round { number, job, results } in &mut self.rounds {
            *results = results.take().or_else(|| job.take());
            while let Some(((at, part), mut built)) = results.as_mut().and_then(|results| {
                results.pop_if(|(_, built)| {
                    allowance
                        .permits(chunks.cost_of(built) + self.pace.cost_of(vertex_count(built)))
                })
            }) {
                if self.building.get(&(at, part)) == Some(number) {
                    self.building.remove(&(at, part));
                    // If it has changed since its snapshot, this is better than what shows, but not current.
                    let is_current = !self.waiting.contains_key(&(at, part));
                    let progress = if is_current { Progress::Current } else { Progress::Stale };
                    let began = Instant::now();
                    chunks.show((at, part), &mut built, progress, frame.stage);
                    match part {
                        Part::Mesh => self.pace.note(vertex_count(&built), began.elapsed()),
                        Part::Collider => frame.stage.ground_changed(at),
                    }
                }
            }
        }
        self.rounds.retain(|round| round.results.as_ref().is_none_or(|left| !left.is_empty()));
    }

    fn start(&mut self, snapshots: Vec<Snapshot>, chunks: &mut Chunks, frame: &mut Frame) {
        self.rounds_started += 1;
        for &Snapshot { at, part, .. } in &snapshots {
            self.waiting.remove(&(at, part));
            self.building.insert((at, part), self.rounds_started);
            chunks.set_progress(at, part, Progress::Rebuilding);
            chunks.built[part] += 1;
        }
        let builder = Builder::new(frame.terrain, frame.stream.plan.settings());
        let job = frame.jobs.submit(Cause::Simulation.priority(), move |scratch| {
            let built = snapshots
                .iter()
                .rev()
                .map(|own| ((own.at, own.part), own.build(&builder, scratch)));
            built.collect()
        });
        self.rounds.push(Round { number: self.rounds_started, job, results: None });
    }
}

/// With some more for what any mesh costs.
fn vertex_count(built: &Built) -> usize {
    200 + built.mesh.surfaces().iter().map(|surface| surface.vertices.len()).sum::<usize>()
}
