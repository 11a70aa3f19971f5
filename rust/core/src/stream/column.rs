//! What streaming wants of one column, and how far it has come.

use std::ops::{BitOr, Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::sight::ChunkSight;
use crate::blocks::registry::flag;
use crate::light::ColumnLight;

/// One of the two things that are built for a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Mesh,
    Collider,
}

impl Part {
    pub const BOTH: [Self; 2] = [Self::Mesh, Self::Collider];

    /// The flag of the blocks that have such faces, and of those that cover them.
    pub fn flags(self) -> (u32, u32) {
        match self {
            Self::Mesh => (flag::DRAWN, flag::OPAQUE),
            Self::Collider => (flag::COLLIDES, flag::SOLID),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const BOTH: Self = Self(0b11);

    pub fn only(part: Part) -> Self {
        Self(1 << part as u8)
    }

    pub fn matching(mut test: impl FnMut(Part) -> bool) -> Self {
        Self(u8::from(test(Part::Mesh)) | u8::from(test(Part::Collider)) << 1)
    }

    pub fn has(self, part: Part) -> bool {
        self.0 >> part as u8 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Part> {
        Part::BOTH.into_iter().filter(move |&part| self.has(part))
    }
}

impl BitOr for Parts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PerPart<T>(pub [T; 2]);

impl<T> Index<Part> for PerPart<T> {
    type Output = T;

    fn index(&self, part: Part) -> &T {
        &self.0[part as usize]
    }
}

impl<T> IndexMut<Part> for PerPart<T> {
    fn index_mut(&mut self, part: Part) -> &mut T {
        &mut self.0[part as usize]
    }
}

/// The parts that a job still owes, for each chunk of its column.
///
/// An edit or a move withdraws what it outdates. The worker looks before it builds, and the main
/// thread looks again before it installs, so an outdated result is never shown.
#[derive(Clone)]
pub(super) struct Ticket(Arc<[AtomicU8]>);

impl Ticket {
    pub fn new(owed: impl IntoIterator<Item = Parts>) -> Self {
        Self(owed.into_iter().map(|parts| AtomicU8::new(parts.0)).collect())
    }

    pub fn owed(&self, level: usize) -> Parts {
        Parts(self.0[level].load(Relaxed))
    }

    /// Withdraws a part, and tells whether it was owed.
    pub fn withdraw(&self, level: usize, part: Part) -> bool {
        Parts(self.0[level].fetch_and(!Parts::only(part).0, Relaxed)).has(part)
    }

    pub fn withdraw_all(&self, part: Part) {
        for level in 0..self.0.len() {
            self.withdraw(level, part);
        }
    }

    pub fn cancel(&self) {
        self.0.iter().for_each(|owed| owed.store(0, Relaxed));
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.iter().all(|owed| owed.load(Relaxed) == 0)
    }
}

/// Between `Build` and `Drop` lies a band where nothing is started or removed, so that pacing
/// along a border costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Want {
    #[default]
    Drop,
    Keep,
    Build,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Progress {
    /// Awaits its first build.
    #[default]
    Missing,
    Current,
    /// Outdated by an edit, and in the rebuild queue.
    Stale,
    /// In the batch that is being rebuilt.
    Rebuilding,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PartState {
    pub progress: Progress,
    /// Whether the stage holds something for it. A part without faces is current without.
    pub shown: bool,
}

impl PartState {
    pub fn is_unwanted(self, want: Want) -> bool {
        let is_built = self.progress != Progress::Missing;
        match want {
            Want::Drop => self.shown || is_built,
            // Left from before a change of settings, where nothing will replace it.
            Want::Keep => self.shown && !is_built,
            Want::Build => false,
        }
    }
}

pub(super) struct Column {
    pub want: PerPart<Want>,
    /// Blocks are kept in memory wherever a neighbour's faces depend on them.
    pub want_blocks: Want,
    /// So is light.
    pub want_light: Want,
    pub light: Option<ColumnLight>,
    /// Whether blocks have changed since the snapshot that the light was, or is being, made from.
    pub is_light_outdated: bool,
    pub lighting: Option<Ticket>,
    /// Lower comes first.
    pub priority: u32,
    pub generating: Option<Ticket>,
    pub building: Option<Ticket>,
    /// By level: the chunk's height above the lowest chunk of the bounds.
    pub chunks: Box<[PerPart<PartState>]>,
    pub sight: Box<[ChunkSight]>,
    /// No chunk from this level up has had a mesh, or anything to stop sight.
    pub sky_level: usize,
    /// What was wanted of it when a plan found all done. Until that changes, none need look again.
    pub done_for: Option<[Want; 4]>,
    /// Whether every chunk has had its mesh, so that it can take the horizon's place.
    pub is_whole: bool,
    /// Whether the game has been told that its chunks are loaded.
    pub announced: bool,
    /// Until this frame, something stands on its colliders.
    pub held_until: u64,
}

impl Column {
    pub fn new(levels: usize) -> Self {
        Self {
            want: PerPart::default(),
            want_blocks: Want::Drop,
            want_light: Want::Drop,
            light: None,
            is_light_outdated: false,
            lighting: None,
            priority: u32::MAX,
            generating: None,
            building: None,
            chunks: vec![PerPart::default(); levels].into(),
            sight: vec![ChunkSight::default(); levels].into(),
            sky_level: 0,
            done_for: None,
            is_whole: false,
            announced: false,
            held_until: 0,
        }
    }

    pub fn wants(&self) -> [Want; 4] {
        [self.want[Part::Mesh], self.want[Part::Collider], self.want_blocks, self.want_light]
    }

    /// The parts of a chunk that are wanted and have never been built.
    pub fn missing(&self, level: usize) -> Parts {
        Parts::matching(|part| {
            self.want[part] == Want::Build && self.chunks[level][part].progress == Progress::Missing
        })
    }

    pub fn needs_build(&self) -> bool {
        self.want.0.contains(&Want::Build)
            && (0..self.chunks.len()).any(|level| self.missing(level) != Parts::NONE)
    }

    /// Whether it holds anything that is no longer wanted.
    pub fn needs_retiring(&self) -> bool {
        let holds_unwanted = |part| {
            let mut states = self.chunks.iter().map(|chunk| chunk[part]);
            self.want[part] != Want::Build && states.any(|state| state.is_unwanted(self.want[part]))
        };
        self.want_blocks == Want::Drop
            || self.want_light == Want::Drop && self.light.is_some()
            || self.announced && self.is_out_of_reach()
            || Part::BOTH.into_iter().any(holds_unwanted)
    }

    pub fn is_lit(&self) -> bool {
        self.light.is_some() && !self.is_light_outdated && self.lighting.is_none()
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Ticket> {
        self.generating.iter().chain(&self.lighting).chain(&self.building)
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.want.0 == [Want::Drop; 2]
    }
}
