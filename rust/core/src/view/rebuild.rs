//! Rebuilds after edits.
//!
//! The nearest edit is rebuilt on the main thread, so that it shows in the frame that made it. All
//! others go to the workers. Meshes and colliders have a queue each: a frame swaps in only so many
//! meshes, but colliders wait only for the budget.

use std::collections::VecDeque;

use super::Frame;
use super::background::Background;
use super::build::{Builder, Built};
use super::chunks::{Chunks, Progress};
use super::queue::RebuildQueue;
use super::snapshot::Snapshot;
use crate::base::coords::{ChunkPos, Face};
use crate::base::deadline::{Allowance, Deadline};
use crate::base::workers::Pending;
use crate::stream::{Cause, Part, PerPart, Plan};

/// An edit at a corner changes its chunk and three neighbours.
const ONE_EDIT: usize = 4;
/// The most meshes that are swapped in together.
const MAX_MESH_GROUP: usize = 27;
/// As many colliders are rebuilt at once as the budget could install at this time each, within limits.
/// More would only be outdated while they wait.
const LEAST_COLLIDER_MICROS: u128 = 64;
const COLLIDER_JOBS: (u128, u128) = (32, 256);
/// How often the mesh that has waited longest goes ahead of nearer ones.
const FAIR_TURN_FRAMES: u64 = 8;

/// Chunks that are built from one moment's blocks, and swapped in when all are done.
#[derive(Default)]
struct Group {
    unstarted: Vec<Snapshot>,
    started: Vec<(ChunkPos, Pending<Built>)>,
    /// How many were started in the latest frame that started any, and that frame. The earlier ones
    /// have been counted against earlier frames.
    latest: (usize, u64),
}

impl Group {
    fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.unstarted
            .iter()
            .map(|snapshot| snapshot.at)
            .chain(self.started.iter().map(|job| job.0))
    }

    fn is_done(&self) -> bool {
        self.unstarted.is_empty() && self.started.iter().all(|(_, job)| job.is_done())
    }
}

/// The rebuilds of one part.
struct Lane {
    part: Part,
    queue: RebuildQueue,
    /// Oldest first. They are swapped in this order, so a chunk never goes back to older faces.
    groups: VecDeque<Group>,
    /// How many chunks this frame has started, and how many it has swapped in.
    started: usize,
    swapped: usize,
    /// Whether this frame has swapped in a group from the workers.
    has_installed: bool,
}

pub(super) struct Rebuilds {
    lanes: PerPart<Lane>,
    pub background: Background,
    /// The chunks edited since the nearest edit was last shown.
    pub edited: Vec<ChunkPos>,
    last_fair_turn: u64,
    /// Whether the observers have moved since the queues' distances were measured.
    has_moved: bool,
}

impl Default for Rebuilds {
    fn default() -> Self {
        Self {
            lanes: PerPart(Part::BOTH.map(Lane::new)),
            background: Background::default(),
            edited: Vec::new(),
            last_fair_turn: 0,
            has_moved: false,
        }
    }
}

impl Rebuilds {
    /// Those after edits.
    pub fn len(&self) -> usize {
        self.lanes.0.iter().map(|lane| lane.queue.len() + lane.groups.len()).sum()
    }

    pub fn queue(&mut self, (at, part): (ChunkPos, Part), cause: Cause, frame: u64, plan: &Plan) {
        match cause {
            Cause::Edit => {
                self.background.forget((at, part));
                self.lanes[part].queue.insert(at, frame, plan);
            }
            Cause::Simulation => self.background.queue((at, part), frame, plan),
        }
    }

    /// Whether a part that waits would have to move up for a change with this cause.
    pub fn waits_behind(&self, key: (ChunkPos, Part), cause: Cause) -> bool {
        cause == Cause::Edit && self.background.contains(key)
    }

    /// Has a chunk and its neighbour swapped in together, if both are queued.
    pub fn link(&mut self, at: ChunkPos, face: Face, part: Part) {
        self.lanes[part].queue.link(at, face);
    }

    pub fn note_edit(&mut self, at: ChunkPos) {
        if self.edited.last() != Some(&at) {
            self.edited.push(at);
        }
    }

    pub fn note_move(&mut self) {
        self.has_moved = true;
    }

    /// Drops every rebuild of one part of a chunk.
    pub fn forget(&mut self, at: ChunkPos, part: Part) {
        self.background.forget((at, part));
        let lane = &mut self.lanes[part];
        lane.queue.remove(at);
        for group in &mut lane.groups {
            group.unstarted.retain(|snapshot| snapshot.at != at);
            group.started.retain(|job| job.0 != at);
        }
    }

    pub fn clear(&mut self, part: Part) {
        self.lanes[part] = Lane::new(part);
        self.background.clear(part);
    }

    pub fn begin_frame(&mut self, frame: &Frame) {
        let must_measure =
            frame.number.is_multiple_of(FAIR_TURN_FRAMES) && std::mem::take(&mut self.has_moved);
        for lane in &mut self.lanes.0 {
            (lane.started, lane.swapped, lane.has_installed) = (0, 0, false);
            if must_measure {
                lane.queue.measure_again(&frame.stream.plan);
            }
        }
    }

    pub fn show_nearest_edit(&mut self, chunks: &mut Chunks, frame: &mut Frame) {
        let plan = &frame.stream.plan;
        let queued = self
            .edited
            .drain(..)
            .filter(|&at| self.lanes.0.iter().any(|lane| lane.queue.contains(at)));
        if let Some(nearest) = queued.min_by_key(|&at| (plan.nearness(at), at.0.to_array())) {
            self.lanes.0.iter_mut().for_each(|lane| _ = lane.rebuild_now(nearest, chunks, frame));
        }
    }

    /// Hands the frame's share of the queues to the workers.
    pub fn dispatch(&mut self, chunks: &mut Chunks, frame: &mut Frame, deadline: Deadline) {
        self.dispatch_meshes(chunks, frame, deadline);
        // The longest wait goes first, since ground first sees to whatever is within reach.
        let (lane, mut allowance) =
            (&mut self.lanes[Part::Collider], Allowance { deadline, is_step_owed: true });
        let budget = frame.stream.plan.settings().frame_budget.as_micros();
        let most = (budget / LEAST_COLLIDER_MICROS).clamp(COLLIDER_JOBS.0, COLLIDER_JOBS.1);
        while lane.chunks_out() < most as usize
            && let Some((seed, _)) = lane.queue.oldest()
            && allowance.permits(Default::default())
            && lane.open_group(seed, ONE_EDIT, chunks, frame).is_some()
        {
            while lane.start_one(chunks, frame) {}
        }
    }

    pub fn dispatch_background(&mut self, chunks: &mut Chunks, frame: &mut Frame) {
        let is_busy = |(at, part): (ChunkPos, Part)| {
            self.lanes[part].groups.iter().flat_map(Group::chunks).any(|other| other == at)
        };
        self.background.dispatch(chunks, frame, is_busy);
    }

    /// Swaps in the groups that are done. However short the time, a frame takes one of each part.
    pub fn install(&mut self, chunks: &mut Chunks, frame: &mut Frame, deadline: Deadline) {
        let limit = PerPart([frame.stream.plan.settings().rebuilds_per_frame, usize::MAX]);
        for lane in &mut self.lanes.0 {
            while let Some(group) = lane.groups.pop_front_if(|group| {
                let has_room = lane.swapped + group.latest.0 <= limit[lane.part];
                group.is_done() && (!lane.has_installed || has_room && !deadline.has_passed())
            }) {
                (lane.swapped, lane.has_installed) = (lane.swapped + group.latest.0, true);
                for (at, job) in group.started {
                    lane.swap(at, job.take().unwrap_or_default(), chunks, frame);
                }
            }
        }
    }

    fn dispatch_meshes(&mut self, chunks: &mut Chunks, frame: &mut Frame, deadline: Deadline) {
        let (lane, limit) =
            (&mut self.lanes[Part::Mesh], frame.stream.plan.settings().rebuilds_per_frame);
        // New edits nearby could take every frame's count, so old ones get a turn regardless.
        let is_long_ago = |since: u64| since + FAIR_TURN_FRAMES <= frame.number;
        let oldest = is_long_ago(self.last_fair_turn).then(|| lane.queue.oldest()).flatten();
        let mut overdue = oldest.filter(|&(_, since)| is_long_ago(since)).map(|(at, _)| at);
        let is_group_overdue =
            lane.has_unstarted() && frame.number.is_multiple_of(FAIR_TURN_FRAMES);
        let mut is_owed = lane.started == 0 || overdue.is_some() || is_group_overdue;
        while std::mem::take(&mut is_owed) || lane.started < limit && !deadline.has_passed() {
            if !lane.has_unstarted() {
                // The workers get two frames' worth at most.
                if lane.chunks_out() >= 2 * limit.max(ONE_EDIT) + MAX_MESH_GROUP {
                    return;
                }
                if overdue.is_some() {
                    self.last_fair_turn = frame.number;
                }
                let piece = limit.saturating_sub(lane.started).min(ONE_EDIT);
                let seed = overdue.take().or_else(|| lane.queue.nearest());
                if seed.and_then(|seed| lane.open_group(seed, piece, chunks, frame)).is_none() {
                    return;
                }
            }
            lane.start_one(chunks, frame);
        }
    }
}

impl Lane {
    fn new(part: Part) -> Self {
        // A collider takes several times as long to install as a mesh.
        let queue = RebuildQueue::new(if part == Part::Mesh { MAX_MESH_GROUP } else { ONE_EDIT });
        Self { part, queue, groups: VecDeque::new(), started: 0, swapped: 0, has_installed: false }
    }

    fn chunks_out(&self) -> usize {
        self.groups.iter().map(|group| group.unstarted.len() + group.started.len()).sum()
    }

    fn has_unstarted(&self) -> bool {
        self.groups.back().is_some_and(|group| !group.unstarted.is_empty())
    }

    /// Builds and swaps in the group of `seed` on this thread, unless it is too large for that.
    fn rebuild_now(
        &mut self,
        seed: ChunkPos,
        chunks: &mut Chunks,
        frame: &mut Frame,
    ) -> Option<()> {
        let limit = frame.stream.plan.settings().rebuilds_per_frame;
        let mut members =
            self.queue.contains(seed).then(|| self.queue.group(seed, limit.min(ONE_EDIT)))?;
        // Older groups that share a chunk with it must not appear after it, so it takes them over.
        let mut taken_over = Vec::new();
        for (index, group) in self.groups.iter().enumerate().rev() {
            if group.chunks().any(|at| members.contains(&at)) {
                members
                    .extend(group.chunks().filter(|at| !members.contains(at)).collect::<Vec<_>>());
                taken_over.push(index);
            }
        }
        if members.len() > limit.max(ONE_EDIT) + if taken_over.is_empty() { 0 } else { ONE_EDIT } {
            return None;
        }
        let snapshots = self.take_snapshots(&members, chunks, frame)?;
        taken_over.into_iter().for_each(|index| drop(self.groups.remove(index)));
        let builder = Builder::new(frame.terrain, frame.stream.plan.settings());
        for snapshot in snapshots {
            // A later group may hold a chunk that was taken over, with older blocks than these.
            for group in &mut self.groups {
                group.unstarted.retain(|other| other.at != snapshot.at);
                group.started.retain(|job| job.0 != snapshot.at);
            }
            let built = snapshot.build(&builder, &mut frame.jobs.scratch);
            self.swap(snapshot.at, built, chunks, frame);
            (self.started, self.swapped) = (self.started + 1, self.swapped + 1);
            chunks.built[self.part] += 1;
        }
        Some(())
    }

    /// Takes the group of `seed` out of the queue, to be started.
    fn open_group(
        &mut self,
        seed: ChunkPos,
        piece: usize,
        chunks: &mut Chunks,
        frame: &mut Frame,
    ) -> Option<()> {
        let members = self.queue.group(seed, piece);
        let unstarted = self.take_snapshots(&members, chunks, frame)?;
        self.groups.push_back(Group { unstarted, ..Group::default() });
        Some(())
    }

    /// Takes these chunks out of the queue, unless the terrain's supply lacks something that they need.
    fn take_snapshots(
        &mut self,
        members: &[ChunkPos],
        chunks: &mut Chunks,
        frame: &mut Frame,
    ) -> Option<Vec<Snapshot>> {
        let snapshots = members.iter().map(|&at| Snapshot::take(at, self.part, frame));
        let snapshots = snapshots.collect::<Option<_>>()?;
        for &at in members {
            self.queue.remove(at);
            chunks.set_progress(at, self.part, Progress::Rebuilding);
        }
        Some(snapshots)
    }

    /// Sends a chunk of the newest group to the workers, and tells whether there was one.
    fn start_one(&mut self, chunks: &mut Chunks, frame: &mut Frame) -> bool {
        let Some(group) = self.groups.back_mut() else { return false };
        let Some(snapshot) = group.unstarted.pop() else { return false };
        let (at, builder) =
            (snapshot.at, Builder::new(frame.terrain, frame.stream.plan.settings()));
        group
            .started
            .push((at, frame.jobs.submit(0, move |scratch| snapshot.build(&builder, scratch))));
        let earlier = if group.latest.1 == frame.number { group.latest.0 } else { 0 };
        group.latest = (earlier + 1, frame.number);
        self.started += 1;
        chunks.built[self.part] += 1;
        true
    }

    fn swap(&self, at: ChunkPos, mut built: Built, chunks: &mut Chunks, frame: &mut Frame) {
        // If it has been edited since its snapshot, this is better than what shows, but not current.
        let is_in_a_later_group =
            self.groups.iter().flat_map(Group::chunks).any(|other| other == at);
        let progress = match chunks.state(at, self.part).progress {
            Progress::Rebuilding if !is_in_a_later_group => Progress::Current,
            progress => progress,
        };
        chunks.show((at, self.part), &mut built, progress, frame.stage);
        if self.part == Part::Collider {
            frame.stage.ground_changed(at);
        }
    }
}
