//! Frees what the observers have left behind.

use super::build::Built;
use super::chunks::{Chunks, PartState, Progress};
use super::ground::Ground;
use super::loader::Loader;
use super::rebuild::Rebuilds;
use super::{Frame, Stage};
use crate::base::coords::ColumnPos;
use crate::base::deadline::Deadline;
use crate::base::workers::Jobs;
use crate::stream::{Part, Plan};

/// In place of a longer list, every column is checked.
const MAX_LISTED: usize = 1 << 16;
/// However short the time, a frame checks this many columns or frees something.
const LEAST_CHECKED: usize = 64;

/// All in the view that holds something for a column.
pub(super) struct Holders<'a> {
    pub chunks: &'a mut Chunks,
    pub loader: &'a mut Loader,
    pub rebuilds: &'a mut Rebuilds,
    pub ground: &'a Ground,
}

#[derive(Default)]
pub(super) struct Retiring {
    /// The columns that may hold something unwanted. One may be listed more than once.
    columns: Vec<ColumnPos>,
    /// Whether every column must be checked once that list is empty.
    must_check_all: bool,
}

impl Retiring {
    pub fn len(&self) -> usize {
        self.columns.len() + usize::from(self.must_check_all)
    }

    pub fn add(&mut self, columns: impl IntoIterator<Item = ColumnPos>) {
        for at in columns {
            if self.columns.len() < MAX_LISTED {
                self.columns.push(at);
            } else {
                self.check_all();
            }
        }
    }

    pub fn check_all(&mut self) {
        self.must_check_all = true;
    }

    pub fn work(&mut self, mut holders: Holders, frame: &mut Frame, deadline: Deadline) {
        let Frame { terrain, stream, jobs, stage, .. } = frame;
        for checked in 1.. {
            if self.columns.is_empty() && std::mem::take(&mut self.must_check_all) {
                let resident = terrain.store.resident_columns().chain(stream.residency.requested());
                self.columns.extend(resident);
                self.columns.extend(
                    holders.chunks.columns().filter(|&at| terrain.store.column(at).is_none()),
                );
            }
            let Some(at) = self.columns.pop() else { return };
            let mut has_freed = holders.free_unwanted(at, &stream.plan, jobs, *stage);
            stream.release(at, terrain, jobs, |near, plan, jobs| {
                has_freed |= holders.free_unwanted(near, plan, jobs, *stage);
            });
            if (has_freed || checked % LEAST_CHECKED == 0) && deadline.has_passed() {
                return;
            }
        }
    }
}

impl Holders<'_> {
    /// Tells whether that took anything off the stage.
    fn free_unwanted(
        &mut self,
        at: ColumnPos,
        plan: &Plan,
        jobs: &mut Jobs,
        stage: &mut dyn Stage,
    ) -> bool {
        self.loader.withdraw_unwanted(at, self.chunks, plan, jobs);
        let Some(levels) = self.chunks.column(at).map(|column| column.states.len()) else {
            return false;
        };
        let want = plan.want(at);
        self.chunks.announce_unloading(at, want[Part::Mesh].keep | want[Part::Collider].keep);
        let mut has_freed = false;
        for part in Part::BOTH {
            let is_held = part == Part::Collider && self.ground.is_held(at);
            for level in (0..levels).filter(|&level| !want[part].build.contains(level)) {
                let chunk = self.chunks.chunk_at(at, level);
                let state = self.chunks.state(chunk, part);
                // A part that awaits a first build is left from before a change, and nothing will replace it.
                let is_kept = (is_held || want[part].keep.contains(level))
                    && state.progress != Progress::Missing;
                if !is_kept && state != PartState::default() {
                    self.rebuilds.forget(chunk, part);
                    self.chunks.show(
                        (chunk, part),
                        &mut Built::default(),
                        Progress::Missing,
                        stage,
                    );
                    has_freed |= state.is_shown;
                }
            }
        }
        self.chunks.remove_if_empty(at);
        has_freed
    }
}
