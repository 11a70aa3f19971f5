//! Has columns generated, so that their blocks stay in memory.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

use super::column_jobs::{ColumnJobs, take_finished};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::workers::Jobs;
use crate::blocks::chunk::Chunk;
use crate::light::Nine;
use crate::terrain::{ColumnChunks, Terrain};

/// A column of a source that needs the main thread. It is finished a chunk at a time, so that the
/// work can stop within the frame's budget.
struct PartialColumn {
    priority: u32,
    /// As the workers prepared them, and then as they are finished.
    chunks: Vec<Chunk>,
    unfinished: Range<i32>,
}

#[derive(Default)]
pub(crate) struct Residency {
    on_workers: ColumnJobs<(u32, Vec<Chunk>)>,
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
            if !self.on_main_thread.contains_key(&near) {
                self.on_workers.entry(near).or_insert_with(|| {
                    let (source, layers) = (terrain.source.clone(), terrain.bounds().layers());
                    (
                        priority,
                        jobs.submit(priority, move |_| (priority, source.prepare(near, layers))),
                    )
                });
            }
        }
        is_complete.then(|| terrain.store.around(at))
    }

    /// Makes the finished columns resident, the most urgent first.
    pub fn install(&mut self, terrain: &mut Terrain, allowance: &mut Allowance) {
        let layers = terrain.bounds().layers();
        let unfinished = terrain.source.main_thread_layers(layers.clone());
        for (at, (priority, mut chunks)) in take_finished(&mut self.on_workers, allowance) {
            if unfinished.is_empty() {
                terrain.insert_column(at, chunks);
            } else {
                chunks.resize(layers.len(), Chunk::AIR);
                let unfinished = unfinished.clone();
                self.on_main_thread.insert(at, PartialColumn { priority, chunks, unfinished });
            }
        }
    }

    /// The most urgent of the chunks that only the main thread may finish, as it was prepared.
    pub fn next_for_main_thread(&self, terrain: &Terrain) -> Option<(ChunkPos, Chunk)> {
        let (at, column) = self.on_main_thread.iter().min_by_key(|(at, column)| {
            (column.unfinished.len(), column.priority, at.0.to_array())
        })?;
        let next = at.chunk(column.unfinished.start);
        Some((next, column.chunks[terrain.level_of(next)].clone()))
    }

    /// Finishes that chunk, unless the terrain has a supply. Tells whether it did.
    pub fn generate_here(&mut self, terrain: &mut Terrain) -> bool {
        let next = (!terrain.is_supplied()).then(|| self.next_for_main_thread(terrain));
        let Some((at, prepared)) = next.flatten() else { return false };
        // A source that panics has been reported by the panic hook. Its chunk stays empty.
        let chunk = catch_unwind(AssertUnwindSafe(|| terrain.source.finish(at, prepared)));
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
        let column = self.on_main_thread.get_mut(&at.column());
        let Some(column) = column.filter(|column| column.unfinished.start == at.0.y) else {
            return Some(chunk);
        };
        column.chunks[terrain.level_of(at)] = chunk;
        column.unfinished.start += 1;
        if column.unfinished.is_empty() {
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
