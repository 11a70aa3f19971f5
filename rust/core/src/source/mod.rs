//! Where blocks come from before any edit.

mod heightmap;
pub(crate) mod landscape;
mod skyline;
mod volume;

use std::ops::Range;
use std::sync::Arc;

pub use heightmap::Heightmap;
pub use skyline::{Skyline, Tile};

use crate::base::Bytes;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos};
use crate::blocks::chunk::Chunk;

/// The settings of a kind of terrain.
pub trait Source: Send + Sync {
    /// The names of the types in this source's chunks, by id. The first is `"air"`.
    fn block_names(&self) -> Vec<String>;

    /// What a slot records of this source.
    fn record(&self) -> SourceRecord;

    /// Says what is wrong with the settings. A world asks before it makes a generator.
    fn check(&self) -> crate::base::error::Result<()> {
        Ok(())
    }

    /// The terrain for one seed.
    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator>;
}

/// Makes chunks. It is called from any thread and in any order, and must always answer alike.
pub trait Generator: Send + Sync {
    /// One chunk for each of `layers`, lowest first, with ids into [`Source::block_names`].
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk>;

    /// Whether [`Self::generate`] must be left to the thread that uses the world.
    fn needs_main_thread(&self) -> bool {
        false
    }

    /// If it needs the main thread, the layers that do. [`Self::prepare`] makes the others whole.
    #[doc(hidden)]
    fn main_thread_layers(&self) -> Range<i32> {
        i32::MIN..i32::MAX
    }

    /// As much of [`Self::generate`] as any thread may do. Chunks that it leaves out are air.
    #[doc(hidden)]
    fn prepare(&self, _column: ColumnPos, _layers: Range<i32>) -> Vec<Chunk> {
        Vec::new()
    }

    /// The rest, for a chunk in [`Self::main_thread_layers`].
    #[doc(hidden)]
    fn finish(&self, at: ChunkPos, _prepared: Chunk) -> Chunk {
        self.generate(at.column(), at.0.y..at.0.y + 1).into_iter().next().unwrap_or(Chunk::AIR)
    }

    /// The terrain for the horizon, made without its chunks. It is called from any thread, whatever
    /// [`Self::needs_main_thread`] says. Without it, the horizon has only the edits.
    fn skyline(&self, _tile: Tile) -> Skyline {
        Skyline::default()
    }

    /// The name of the biome at a cell, if this terrain has biomes.
    fn biome(&self, _cell: Cell) -> Option<&str> {
        None
    }

    /// The biome that tints the blocks there, which goes on under beaches and water.
    #[doc(hidden)]
    fn land_biome(&self, cell: Cell) -> Option<&str> {
        self.biome(cell)
    }

    /// Whether its players may be meant to live under the rock.
    #[doc(hidden)]
    fn has_caverns(&self) -> bool {
        false
    }

    /// The structures that games should hear of whose middle lies in `column`.
    fn structures_at(&self, _column: ColumnPos) -> Vec<PlacedStructure> {
        Vec::new()
    }

    /// The structure called `name` that is nearest to `near`, of those within `bounds` and the
    /// terrain's own reach.
    fn find_structure(&self, _name: &str, _near: Cell, _bounds: Area) -> Option<PlacedStructure> {
        None
    }
}

impl SourceRecord {
    /// The record of a source that is known by `identity`, and lies on top of `base`.
    #[doc(hidden)]
    pub fn layered(identity: &[u8], base: Option<&Self>) -> Self {
        let hash = crate::base::hash::StableHash::new().with(identity.iter().copied());
        Self::Fingerprint(match base {
            None => hash.0,
            Some(Self::Fingerprint(base)) => hash.with(base.to_le_bytes()).0,
            Some(Self::Landscape { version, settings }) => {
                hash.with(version.to_le_bytes()).with(settings.iter().copied()).0
            }
        })
    }
}

/// What a slot knows of the source that its edits were made on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceRecord {
    /// A hash of the source. The slot can tell that the source changed, but not undo it.
    Fingerprint(u64),
    /// All of a [`Landscape`](crate::Landscape) or of a noise source, which the slot keeps using.
    Landscape {
        /// The version of the algorithm.
        version: u32,
        /// The settings, encoded as that version does.
        settings: Bytes,
    },
}

/// A structure as it stands in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedStructure {
    /// The same in every run with this seed.
    pub id: i64,
    /// Its kind's name.
    pub name: String,
    /// The cells that it covers.
    pub area: Area,
    /// The named cells of its templates, in the world.
    pub markers: Vec<(String, Cell)>,
}
