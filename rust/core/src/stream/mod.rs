//! Which chunks are resident and lit, and for which observer.
//!
//! A column is generated when something asks for it, and lit once its eight neighbours have blocks.
//! With a vertical view distance, both stop at a floor under the observers, which sinks as they do.
//! Both are done on the workers. Nothing here knows what is drawn.

mod column_jobs;
mod levels;
mod lighting;
mod observer;
mod plan;
mod residency;
mod settings;

pub(crate) use levels::Levels;
pub(crate) use lighting::Lighting;
pub use observer::Observer;
pub(crate) use plan::{LightNeed, Part, PerPart, Plan, Rank, Shift, Want};
pub(crate) use residency::Residency;
pub use settings::Settings;

use crate::base::coords::{Area, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::workers::Jobs;
use crate::terrain::Terrain;

/// What has outdated some light, a mesh or a collider. The later is the more urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Simulation,
    Edit,
}

impl Cause {
    /// Of the jobs that follow from it. Those of first builds count in blocks from the observer.
    pub fn priority(self) -> u32 {
        if self == Self::Edit { 0 } else { 24 }
    }
}

pub(crate) struct Stream {
    pub plan: Plan,
    pub residency: Residency,
    pub lighting: Lighting,
}

impl Stream {
    pub fn new(plan: Plan) -> Self {
        Self { plan, residency: Residency::default(), lighting: Lighting::default() }
    }

    /// Forgets all that was requested and lit, and keeps the observers.
    pub fn restart(&mut self, bounds: Area) {
        self.plan.restart(bounds);
        (self.residency, self.lighting) = Default::default();
    }

    pub fn has_light(&self, at: ColumnPos, need: LightNeed) -> bool {
        let floor = self.plan.floor(at);
        need.columns(at)
            .all(|near| self.lighting.has(near, floor) || !self.plan.bounds().has_column(near))
    }

    /// Starts the next jobs on the way to the light that a column needs.
    pub fn request_light(&mut self, at: ColumnPos, rank: Rank, terrain: &Terrain, jobs: &mut Jobs) {
        let floor = self.plan.floor(at);
        for near in rank.light.columns(at) {
            if terrain.bounds().has_column(near)
                && !self.lighting.has(near, floor)
                && !self.lighting.has_job(near)
                && let Some(blocks) =
                    self.residency.request((near, floor), rank.priority, terrain, jobs)
            {
                self.lighting.start(near, blocks, rank.priority, terrain, jobs);
            }
        }
    }

    /// Takes the blocks and the light that the workers have finished.
    pub fn install(&mut self, terrain: &mut Terrain, allowance: &mut Allowance) {
        self.lighting.install(terrain, allowance);
        self.residency.install(terrain, allowance);
    }

    /// Cancels the jobs that no observer needs any more, as after a teleport.
    pub fn cancel_unwanted(&mut self, jobs: &mut Jobs) {
        jobs.skipped += self.residency.cancel_unless(|at| self.plan.keeps_blocks(at));
        jobs.skipped += self.lighting.cancel_first_unless(|at| self.plan.keeps_light(at));
    }

    /// Frees a column's light and blocks, unless they are still wanted.
    ///
    /// A lit column's neighbours always have blocks, and a meshed column's neighbours always have
    /// light. So `free_meshes` is called first for each column that loses a neighbour's light.
    pub fn release(
        &mut self,
        at: ColumnPos,
        terrain: &mut Terrain,
        jobs: &mut Jobs,
        mut free_meshes: impl FnMut(ColumnPos, &Plan, &mut Jobs),
    ) {
        let keeps_blocks = self.plan.keeps_blocks(at);
        for unlit in at.with_neighbours().into_iter().filter(|&near| near == at || !keeps_blocks) {
            if self.lighting.knows(unlit) && !self.plan.keeps_light(unlit) {
                unlit
                    .with_neighbours()
                    .into_iter()
                    .for_each(|near| free_meshes(near, &self.plan, jobs));
                jobs.skipped += self.lighting.remove(unlit);
            }
        }
        if !keeps_blocks {
            jobs.skipped += self.residency.cancel(at);
            terrain.store.remove_column(at);
        }
    }
}
