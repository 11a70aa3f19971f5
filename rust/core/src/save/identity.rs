//! Who made a save, and which saves it grew from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The generation of the empty save that a new slot starts with.
pub(super) const FIRST_GENERATION: u64 = 1;
/// Far below where counting on could overflow.
pub(super) const MAX_GENERATION: u64 = 1 << 52;
/// A lineage remembers this many writers, besides those that still have a save in the folder.
const REMEMBERED_WRITERS: usize = 256;

/// One opening of a slot on one computer. Its saves follow each other in a single line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Writer {
    pub computer: u32,
    pub opening: u32,
}

impl Writer {
    /// Stands for every writer of format 1, which did not say who it was.
    pub const UNKNOWN: Self = Self { computer: 0, opening: 0 };
}

/// Names a save and the files that it wrote. No two saves have the same, on any computers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct SaveId {
    /// Above that of every file that was in the folder, so it is above those of its ancestors.
    pub generation: u64,
    pub writer: Writer,
}

impl SaveId {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (generation, writer) = text.split_once('-').unwrap_or((text, "0"));
        let writer = u64::from_str_radix(writer, 16).ok()?;
        let writer = Writer { computer: (writer >> 32) as u32, opening: writer as u32 };
        let generation = generation.parse().ok()?;
        (FIRST_GENERATION..MAX_GENERATION)
            .contains(&generation)
            .then_some(Self { generation, writer })
    }

    /// A number that tells it from a save of another history with the same generation.
    pub(super) fn unique_number(self) -> u64 {
        let hash = crate::base::hash::StableHash::new().with(self.to_string().bytes());
        MAX_GENERATION + hash.0 % MAX_GENERATION
    }
}

impl fmt::Display for SaveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08}", self.generation)?;
        match self.writer {
            Writer::UNKNOWN => Ok(()),
            Writer { computer, opening } => write!(f, "-{computer:08x}{opening:08x}"),
        }
    }
}

/// A save and all that it grew from, as the last such save of each writer, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lineage(Vec<SaveId>);

impl Lineage {
    pub fn includes(&self, id: SaveId) -> bool {
        self.0.iter().any(|last| last.writer == id.writer && last.generation >= id.generation)
    }

    /// The lineage of a save that follows this one's. Of the old writers it keeps those that `matter`.
    pub fn followed_by(&self, id: SaveId, matters: impl Fn(Writer) -> bool) -> Self {
        let old = self.0.len().saturating_sub(REMEMBERED_WRITERS);
        let kept = self.0.iter().enumerate().filter(|(index, last)| {
            last.writer != id.writer && (*index >= old || matters(last.writer))
        });
        Self(kept.map(|(_, &last)| last).chain([id]).collect())
    }

    pub fn starting_with(id: SaveId) -> Self {
        Self(vec![id])
    }
}
