//! The chunks that wait to be rebuilt after edits, and which of them must appear together.

use rustc_hash::FxHashMap;

use crate::base::coords::{ChunkPos, Face};

/// The most chunks that are swapped in together. Any more would stall the frame of the swap.
pub(super) const MAX_GROUP: usize = 27;

struct Waiting {
    since: u64,
    /// A bit for each face whose neighbour would show a hole if it were swapped at another time.
    links: u8,
    /// Part of a change too large to appear at once.
    piecewise: bool,
}

#[derive(Default)]
pub(super) struct RebuildQueue {
    waiting: FxHashMap<ChunkPos, Waiting>,
}

impl RebuildQueue {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn insert(&mut self, at: ChunkPos, frame: u64) {
        self.waiting.entry(at).or_insert(Waiting { since: frame, links: 0, piecewise: false });
    }

    pub fn remove(&mut self, at: ChunkPos) {
        if self.waiting.remove(&at).is_some() {
            for face in Face::ALL {
                self.set_link(at.offset(face.normal()), face.opposite(), false);
            }
        }
    }

    /// Ties two waiting chunks together.
    pub fn link(&mut self, at: ChunkPos, face: Face) {
        if self.set_link(at, face, true) {
            self.set_link(at.offset(face.normal()), face.opposite(), true);
        }
    }

    /// The chunk with the least `key` of its place and the frame since which it waits, and that frame.
    pub fn first_by<Key: Ord>(
        &self,
        key: impl Fn(ChunkPos, u64) -> Key,
    ) -> Option<(ChunkPos, u64)> {
        let waiting = self.waiting.iter().map(|(&at, waiting)| (at, waiting.since));
        waiting.min_by_key(|&(at, since)| (key(at, since), at.0.to_array()))
    }

    /// The chunks that must appear together with `seed`. Of a change that is too large for that,
    /// the `piece` chunks nearest to `seed`.
    pub fn group(&mut self, seed: ChunkPos, piece: usize) -> Vec<ChunkPos> {
        if !self.waiting[&seed].piecewise {
            let group = self.linked(seed, MAX_GROUP + 1);
            if group.len() <= MAX_GROUP && group.iter().all(|at| !self.waiting[at].piecewise) {
                return group;
            }
            self.mark_piecewise(seed);
        }
        self.linked(seed, piece.clamp(1, MAX_GROUP))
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
