//! The chunks that wait to be rebuilt after edits, and which of them must appear together.

use rustc_hash::FxHashMap;

use crate::base::coords::{ChunkPos, Face};
use crate::stream::Plan;

struct Waiting {
    /// The frame since which it waits.
    since: u64,
    /// Its squared distance from the nearest observer, as last measured.
    nearness: u64,
    /// A bit for each face whose neighbour would show a hole if it were swapped at another time.
    links: u8,
    /// Part of a change too large to appear at once.
    piecewise: bool,
}

pub(super) struct RebuildQueue {
    /// The most chunks that are swapped in together. Any more would stall the frame of the swap.
    max_group: usize,
    waiting: FxHashMap<ChunkPos, Waiting>,
}

impl RebuildQueue {
    pub fn new(max_group: usize) -> Self {
        Self { max_group, waiting: FxHashMap::default() }
    }

    pub fn contains(&self, at: ChunkPos) -> bool {
        self.waiting.contains_key(&at)
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn insert(&mut self, at: ChunkPos, frame: u64, plan: &Plan) {
        let fresh =
            || Waiting { since: frame, nearness: plan.nearness(at), links: 0, piecewise: false };
        self.waiting.entry(at).or_insert_with(fresh);
    }

    pub fn measure_again(&mut self, plan: &Plan) {
        self.waiting.iter_mut().for_each(|(&at, waiting)| waiting.nearness = plan.nearness(at));
    }

    pub fn remove(&mut self, at: ChunkPos) {
        if self.waiting.remove(&at).is_some() {
            for face in Face::ALL {
                self.set_link(at.offset(face.normal()), face.opposite(), false);
            }
        }
    }

    /// Ties a chunk to its neighbour, if both wait.
    pub fn link(&mut self, at: ChunkPos, face: Face) {
        if self.contains(at.offset(face.normal())) && self.set_link(at, face, true) {
            self.set_link(at.offset(face.normal()), face.opposite(), true);
        }
    }

    pub fn nearest(&self) -> Option<ChunkPos> {
        let first =
            self.waiting.iter().min_by_key(|(at, waiting)| (waiting.nearness, at.0.to_array()));
        first.map(|(&at, _)| at)
    }

    /// The nearest of the chunks that have waited longest, and the frame since which it waits.
    pub fn oldest(&self) -> Option<(ChunkPos, u64)> {
        let waiting = self.waiting.iter();
        let first =
            waiting.min_by_key(|(at, waiting)| (waiting.since, waiting.nearness, at.0.to_array()));
        first.map(|(&at, waiting)| (at, waiting.since))
    }

    /// The chunks that must appear together with `seed`. Of a change that is too large for that,
    /// the `piece` chunks nearest to `seed`.
    pub fn group(&mut self, seed: ChunkPos, piece: usize) -> Vec<ChunkPos> {
        if !self.waiting[&seed].piecewise {
            let group = self.linked(seed, self.max_group + 1);
            if group.len() <= self.max_group && group.iter().all(|at| !self.waiting[at].piecewise) {
                return group;
            }
            self.mark_piecewise(seed);
        }
        self.linked(seed, piece.clamp(1, self.max_group))
    }

    /// Tells whether the link changed.
    fn set_link(&mut self, at: ChunkPos, face: Face, linked: bool) -> bool {
        let Some(waiting) = self.waiting.get_mut(&at) else { return false };
        let (bit, before) = (1 << face as u8, waiting.links);
        waiting.links = if linked { before | bit } else { before & !bit };
        waiting.links != before
    }

    fn neighbours(&self, at: ChunkPos) -> impl Iterator<Item = ChunkPos> + use<> {
        let links = self.waiting[&at].links;
        let faces = Face::ALL.into_iter().filter(move |&face| links >> face as u8 & 1 != 0);
        faces.map(move |face| at.offset(face.normal()))
    }

    /// Breadth first, up to `limit`.
    fn linked(&self, seed: ChunkPos, limit: usize) -> Vec<ChunkPos> {
        let mut group = vec![seed];
        let mut next = 0;
        while let Some(&at) = group.get(next) {
            for near in self.neighbours(at) {
                if group.len() < limit && !group.contains(&near) {
                    group.push(near);
                }
            }
            next += 1;
        }
        group
    }

    fn mark_piecewise(&mut self, seed: ChunkPos) {
        let mut open = vec![seed];
        while let Some(at) = open.pop() {
            if self
                .waiting
                .get_mut(&at)
                .is_some_and(|chunk| !std::mem::replace(&mut chunk.piecewise, true))
            {
                open.extend(self.neighbours(at));
            }
        }
    }
}
