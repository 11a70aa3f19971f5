//! Runs a script for each of its chunks.

use std::cell::Cell as Local;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use godot::prelude::*;
use voxel_core::{
    Area, Cell, Chunk, ChunkPos, ColumnPos, Error, Generator, PlacedStructure, Registry, Result,
    Skyline, Source, SourceRecord, Tile, Volume,
};

use super::METHOD;
use crate::convert::from_ivec;
use crate::resources::VoxelVolume;

/// A script that fails for every chunk would fill the log.
const MAX_FAILURES: u32 = 8;

/// How many threads are in a `thread_safe` script. It spares most calls a look at their thread's own flag.
static THREADED_RUNS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static IS_IN_THREADED_SCRIPT: Local<bool> = const { Local::new(false) };
}

/// Such a script may use no world: the thread that holds one may be waiting for its chunk.
#[inline]
pub fn is_in_threaded_script() -> bool {
    THREADED_RUNS.load(Relaxed) > 0 && IS_IN_THREADED_SCRIPT.get()
}

/// The resource that has the script.
pub(super) enum Callee {
    /// It goes with its world, which an earlier chunk's script may have freed.
    MainThread(InstanceId),
    /// It is held, so that it cannot be freed under a worker.
    AnyThread(Gd<Resource>),
}

// SAFETY: Godot counts references atomically, and the game has said that the script may run on any thread.
unsafe impl Send for Callee {}
// SAFETY: as above.
unsafe impl Sync for Callee {}

impl Callee {
    /// Nothing if the call could not be made.
    fn call(&self, arguments: &[Variant]) -> Option<Variant> {
        match self {
            Self::MainThread(id) => {
                Gd::<Resource>::try_from_instance_id(*id).ok()?.try_call(METHOD, arguments).ok()
            }
            Self::AnyThread(resource) => {
                THREADED_RUNS.fetch_add(1, Relaxed);
                IS_IN_THREADED_SCRIPT.set(true);
                let returned = resource.clone().try_call(METHOD, arguments).ok();
                IS_IN_THREADED_SCRIPT.set(false);
                THREADED_RUNS.fetch_sub(1, Relaxed);
                returned
            }
        }
    }

    fn is_gone(&self) -> bool {
        matches!(self, Self::MainThread(id) if !id.lookup_validity())
    }
}

/// `names` begin with those of `blocks`, which knows the other ways to spell them.
pub(super) fn position(names: &[String], blocks: &Registry, name: &str) -> Option<usize> {
    blocks.id(name).map(usize::from).or_else(|| names.iter().position(|known| known == name))
}

/// What a world and the scripts of its source know of each other.
#[derive(Clone, Default)]
pub struct ScriptStatus(Arc<Flags>);

#[derive(Default)]
struct Flags {
    has_failed: AtomicBool,
    is_dismissed: AtomicBool,
}

impl ScriptStatus {
    /// For any chunk.
    pub fn has_failed(&self) -> bool {
        self.0.has_failed.load(Relaxed)
    }

    /// No further chunk calls them, so nothing waits for the rest of a column that is no longer wanted.
    pub fn dismiss(&self) {
        self.0.is_dismissed.store(true, Relaxed);
    }
}

pub(super) struct Scripted {
    pub callee: Callee,
    /// Those that call the script.
    pub layers: Range<i32>,
    pub title: String,
    pub names: Vec<String>,
    pub blocks: Registry,
    pub base: Option<Arc<dyn Source>>,
    pub base_ids: Vec<u16>,
    pub record: SourceRecord,
    pub status: ScriptStatus,
}

impl Source for Scripted {
    fn block_names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn record(&self) -> SourceRecord {
        self.record.clone()
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        let base = self.base.clone().map(|base| base.generator(seed));
        Arc::new(Script { source: self, base, seed, failures: AtomicU32::new(0) })
    }
}

struct Script {
    source: Arc<Scripted>,
    base: Option<Arc<dyn Generator>>,
    seed: i64,
    failures: AtomicU32,
}

impl Script {
    fn run(&self, at: ChunkPos, start: Chunk) -> Result<Chunk> {
        let names = &self.source.names;
        let mut volume = Volume::of_chunk(start);
        // Only the names in use: a set may have thousands, and the script adds those it asks for.
        volume.names = volume
            .types()
            .filter(|&id| id != 0)
            .map(|id| (id, names[usize::from(id)].clone()))
            .collect();
        let mut lent = VoxelVolume::create(volume);
        lent.bind_mut().verdict = Some(Ok(()));
        let arguments =
            [lent.to_variant(), from_ivec(at.area().min).to_variant(), self.seed.to_variant()];
        let returned = self.source.callee.call(&arguments);
        lent.bind_mut().verdict.take().transpose()?;
        let returned = returned.and_then(|value| value.try_to::<Gd<VoxelVolume>>().ok());
        let failed = || {
            Error::invalid(
                "the result of _generate",
                "no volume",
                "the volume; it takes (volume, origin, world_seed)",
            )
        };
        let volume = returned.ok_or_else(failed)?.bind().to_volume()?;

        let ids = volume.used_names().into_iter().map(|name| {
            let id = position(names, &self.source.blocks, &name);
            id.map(|id| id as u16).ok_or_else(|| {
                Error::invalid("a block", format_args!("{name:?}"), "in the world's block set")
            })
        });
        let mut chunk = volume.chunk(ChunkPos(Default::default()));
        chunk.translate(&ids.collect::<Result<Vec<_>>>()?);
        Ok(chunk)
    }

    /// Given the base's finished chunk.
    fn chunk(&self, at: ChunkPos, mut base: Chunk) -> Chunk {
        let Scripted { callee, layers, status, base_ids, .. } = &*self.source;
        base.translate(base_ids);
        let is_over = self.failures.load(Relaxed) >= MAX_FAILURES
            || status.0.is_dismissed.load(Relaxed)
            || callee.is_gone();
        if is_over || !layers.contains(&at.0.y) {
            return base;
        }
        self.run(at, base.clone()).unwrap_or_else(|error| {
            status.0.has_failed.store(true, Relaxed);
            if self.failures.fetch_add(1, Relaxed) == 0 {
                let outcome = format_args!("such chunks keep the base's blocks, and after {MAX_FAILURES} the script is no longer called");
                godot_error!("VoxelWorld: in {}, at chunk {at}: {error}; {outcome}", self.source.title);
            }
            base
        })
    }

    fn main_thread_base(&self) -> Option<&dyn Generator> {
        self.base.as_deref().filter(|base| base.needs_main_thread())
    }
}

impl Generator for Script {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let mut base = self.base.iter().flat_map(|base| base.generate(column, layers.clone()));
        layers
            .clone()
            .map(|layer| self.chunk(column.chunk(layer), base.next().unwrap_or(Chunk::AIR)))
            .collect()
    }

    fn needs_main_thread(&self) -> bool {
        matches!(self.source.callee, Callee::MainThread(_)) || self.main_thread_base().is_some()
    }

    fn main_thread_layers(&self) -> Range<i32> {
        let own = self.source.layers.clone();
        match (self.main_thread_base().map(Generator::main_thread_layers), &self.source.callee) {
            (Some(base), Callee::MainThread(_)) => base.start.min(own.start)..base.end.max(own.end),
            (Some(base), Callee::AnyThread(_)) => base,
            (None, _) => own,
        }
    }

    fn prepare(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let mut base = self.base.iter().flat_map(|base| match base.needs_main_thread() {
            true => base.prepare(column, layers.clone()),
            false => base.generate(column, layers.clone()),
        });
        let unfinished = self.main_thread_layers();
        let chunks = layers.clone().map(|layer| {
            let base = base.next().unwrap_or(Chunk::AIR);
            if unfinished.contains(&layer) { base } else { self.chunk(column.chunk(layer), base) }
        });
        chunks.collect()
    }

    fn finish(&self, at: ChunkPos, prepared: Chunk) -> Chunk {
        match self.main_thread_base().filter(|base| base.main_thread_layers().contains(&at.0.y)) {
            Some(base) => self.chunk(at, base.finish(at, prepared)),
            None => self.chunk(at, prepared),
        }
    }

    fn skyline(&self, tile: Tile) -> Skyline {
        let mut skyline = self.base.as_ref().map(|base| base.skyline(tile)).unwrap_or_default();
        skyline.translate(&self.source.base_ids);
        skyline
    }

    fn biome(&self, cell: Cell) -> Option<&str> {
        self.base.as_ref()?.biome(cell)
    }

    fn land_biome(&self, cell: Cell) -> Option<&str> {
        self.base.as_ref()?.land_biome(cell)
    }

    fn has_caverns(&self) -> bool {
        self.base.as_ref().is_some_and(|base| base.has_caverns())
    }

    fn structures_at(&self, column: ColumnPos) -> Vec<PlacedStructure> {
        self.base.as_ref().map(|base| base.structures_at(column)).unwrap_or_default()
    }

    fn find_structure(&self, name: &str, near: Cell, bounds: Area) -> Option<PlacedStructure> {
        self.base.as_ref()?.find_structure(name, near, bounds)
    }
}
