//! Has columns generated, so that their blocks stay in memory.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

use super::Cause;
use super::column_jobs::{ColumnJobs, take_finished};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::workers::Jobs;
use crate::blocks::chunk::Chunk;
use crate::light::Nine;
use crate::terrain::{ColumnChunks, Terrain};

/// Some layers of a column on their way in. Those that need the main thread are finished a chunk at a
/// time, so that the work can stop within the frame's budget.
#[derive(Default)]
struct PartialColumn {
    priority: u32,
    layers: Range<i32>,
    /// As the workers prepared them, and then as they are finished.
    chunks: Vec<Chunk>,
    unfinished: Range<i32>,
}

impl PartialColumn {
    fn next_chunk(&self) -> usize {
        (self.unfinished.start - self.layers.start) as usize
    }
}

#[derive(Default)]
pub(crate) struct Residency {
    on_workers: ColumnJobs<PartialColumn>,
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

    /// The blocks of a column and its neighbours. If any are not resident from the level `floor` up,
    /// starts generating them. On a client it waits for their edits first.
    pub fn request(
        &mut self,
        (at, floor): (ColumnPos, usize),
        priority: u32,
        terrain: &Terrain,
        jobs: &mut Jobs,
    ) -> Option<Nine<ColumnChunks>> {
        let mut is_complete = terrain.has_arrived_around(at).then_some(true)?;
        for near in at.with_neighbours() {
            let layers = terrain.lacking_layers(near, floor);
            if layers.is_empty() || !terrain.bounds().has_column(near) {
                continue;
            }
            is_complete = false;
            if !self.on_main_thread.contains_key(&near) {
                self.on_workers.entry(near).or_insert_with(|| {
                    let source = terrain.source.clone();
                    let job = jobs.submit(priority, move |_| {
                        // A source that panics has been reported by the panic hook. Its column stays empty.
                        let prepared =
                            catch_unwind(AssertUnwindSafe(|| source.prepare(near, layers.clone())));
                        let chunks = prepared.unwrap_or_else(|_| vec![Chunk::AIR; layers.len()]);
                        let unfinished = source.main_thread_layers(layers.clone());
                        PartialColumn { priority, layers, chunks, unfinished }
                    });
                    (priority, job)
                });
            }
        }
        is_complete.then(|| terrain.store.around(at))
    }

    /// Whether all of a column and its neighbours is resident. If not, starts generating them.
    pub fn request_whole(&mut self, at: ColumnPos, terrain: &Terrain, jobs: &mut Jobs) -> bool {
        lacking_around(at, terrain).next().is_none()
            || self.request((at, 0), Cause::Simulation.priority(), terrain, jobs).is_some()
    }

    /// The same, but it generates them now, unless the terrain's supply lacks them.
    pub fn load_whole(&mut self, at: ColumnPos, terrain: &mut Terrain) -> bool {
        for near in lacking_around(at, terrain).collect::<Vec<_>>() {
            if terrain.load_column(near) {
                self.cancel(near);
            }
        }
        lacking_around(at, terrain).next().is_none()
    }

    /// Makes the finished columns resident, the most urgent first.
    pub fn install(&mut self, terrain: &mut Terrain, allowance: &mut Allowance) {
        for (at, column) in take_finished(&mut self.on_workers, allowance) {
            if column.unfinished.is_empty() {
                terrain.insert_column(at, column.layers, column.chunks);
            } else {
                self.on_main_thread.insert(at, column);
            }
        }
    }

    /// The most urgent of the chunks that only the main thread may finish, as it was prepared.
    pub fn next_for_main_thread(&self) -> Option<(ChunkPos, Chunk)> {
        let (at, column) = self.on_main_thread.iter().min_by_key(|(at, column)| {
            (column.unfinished.len(), column.priority, at.0.to_array())
        })?;
        Some((at.chunk(column.unfinished.start), column.chunks[column.next_chunk()].clone()))
    }

    /// Finishes that chunk, unless the terrain has a supply. Tells whether it did.
    pub fn generate_here(&mut self, terrain: &mut Terrain) -> bool {
        let next = (!terrain.is_supplied()).then(|| self.next_for_main_thread());
        let Some((at, prepared)) = next.flatten() else { return false };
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
        let index = column.next_chunk();
        column.chunks[index] = chunk;
        column.unfinished.start += 1;
        if column.unfinished.is_empty() {
            terrain.insert_column(
                at.column(),
                column.layers.clone(),
                std::mem::take(&mut column.chunks),
            );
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

fn lacking_around(at: ColumnPos, terrain: &Terrain) -> impl Iterator<Item = ColumnPos> {
    let near = at.with_neighbours().into_iter();
    near.filter(|&near| terrain.store.floor(near) != Some(0) && terrain.bounds().has_column(near))
}
