//! Has columns generated, so that their blocks stay in memory.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

use super::column_jobs::{ColumnJobs, take_finished};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::workers::Jobs;
use crate::blocks::chunk::Chunk;
use crate::light::Nine;
use crate::terrain::{ColumnChunks, Terrain};

/// A column of a source that needs the main thread. It is made a chunk at a time, so that the
/// work can stop within the frame's budget.
struct PartialColumn {
    priority: u32,
    chunks: Vec<Chunk>,
}

#[derive(Default)]
pub(crate) struct Residency {
    on_workers: ColumnJobs<Vec<Chunk>>,
    on_main_thread: FxHashMap<ColumnPos, PartialColumn>,
}

impl Residency {
    /// How many columns wait for the main thread.
    pub fn main_thread_work(&self) -> usize {
        self.on_main_thread.len()
    }

    /// The columns that are being generated.
    pub fn requested(&self) -> impl Iterator<Item = ColumnPos> {
        self.on_workers.keys().chain(self.on_main_thread.keys()).copied()
    }

    /// The blocks of a column and its neighbours. If any are not resident, starts generating them.
    pub fn request(
        &mut self,
        at: ColumnPos,
        priority: u32,
        terrain: &Terrain,
        jobs: &mut Jobs,
    ) -> Option<Nine<ColumnChunks>> {
        let mut is_complete = true;
        for near in at.with_neighbours() {
            if terrain.store.column(near).is_some() || !terrain.bounds().has_column(near) {
                continue;
            }
            is_complete = false;
            if terrain.source.needs_main_thread() {
                self.on_main_thread
                    .entry(near)
                    .or_insert(PartialColumn { priority, chunks: Vec::new() });
            } else {
                self.on_workers.entry(near).or_insert_with(|| {
                    let (source, layers) = (terrain.source.clone(), terrain.bounds().layers());
                    (priority, jobs.submit(priority, move |_| source.generate(near, layers)))
                });
            }
        }
        is_complete.then(|| terrain.store.around(at))
    }

    /// Makes the finished columns resident, the most urgent first.
    pub fn install(&mut self, terrain: &mut Terrain, allowance: &mut Allowance) {
        for (at, chunks) in take_finished(&mut self.on_workers, allowance) {
            terrain.insert_column(at, chunks);
        }
    }

    /// The most urgent of the chunks that only the main thread may generate.
    pub fn next_for_main_thread(&self, terrain: &Terrain) -> Option<ChunkPos> {
        let columns = self.on_main_thread.iter();
        let (at, column) = columns.min_by_key(|(at, column)| {
            (column.chunks.is_empty(), column.priority, at.0.to_array())
        })?;
        Some(at.chunk(terrain.bounds().layers().start + column.chunks.len() as i32))
    }

    /// Generates that chunk, unless the terrain has a supply. Tells whether it did.
    pub fn generate_here(&mut self, terrain: &mut Terrain) -> bool {
        let Some(at) = self.next_for_main_thread(terrain).filter(|_| !terrain.is_supplied()) else {
            return false;
        };
        // A source that panics has been reported by the panic hook. Its chunk stays empty.
        let chunk = catch_unwind(AssertUnwindSafe(|| terrain.source.generate_chunk(at)));
        self.add_chunk(at, chunk.unwrap_or(Chunk::AIR), terrain);
        true
    }

    /// Takes a chunk that [`Self::next_for_main_thread`] named, as the source made it. Any other is
    /// given back.
    pub fn add_chunk(
        &mut self,
        at: ChunkPos,
        chunk: Chunk,
        terrain: &mut Terrain,
    ) -> Option<Chunk> {
        let layers = terrain.bounds().layers();
        let column = self.on_main_thread.get_mut(&at.column());
        let Some(column) =
            column.filter(|column| layers.start + column.chunks.len() as i32 == at.0.y)
        else {
            return Some(chunk);
        };
        column.chunks.push(chunk);
        if column.chunks.len() == layers.len() {
            terrain.insert_column(at.column(), std::mem::take(&mut column.chunks));
            self.on_main_thread.remove(&at.column());
        }
        None
    }

    /// Returns how many jobs that cancelled.
    pub fn cancel(&mut self, at: ColumnPos) -> u64 {
        u64::from(self.on_workers.remove(&at).is_some() | self.on_main_thread.remove(&at).is_some())
    }

    /// Returns how many jobs that cancelled.
    pub fn cancel_unless(&mut self, is_wanted: impl Fn(ColumnPos) -> bool) -> u64 {
        let on_workers = self.on_workers.extract_if(|&at, _| !is_wanted(at)).count();
        (on_workers + self.on_main_thread.extract_if(|&at, _| !is_wanted(at)).count()) as u64
    }
}
