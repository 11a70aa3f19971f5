//! Decides how the chunks' meshes reach the stage: each on its own, or merged in batches.
//!
//! A compact copy of every mesh is kept, so a batch is merged without meshing anything again. A chunk
//! that changes is cut out of its batch and drawn on its own in the same frame, so nothing waits for a merge.

mod batch;
mod canvas;
mod member;
mod merging;
mod nearness;
mod stage;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec3;
use rustc_hash::FxHashMap;

use batch::{Batch, QUIET_FRAMES, Step};
use canvas::Canvas;
use member::{Member, Place};
use merging::Merged;
use nearness::{Change, Nearness};
pub use stage::{BatchPos, BatchStage, MeshId, Tier};

use super::{Frame, Showing, Stage};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::{Allowance, Pace};
use crate::base::workers::Pending;
use crate::mesh::{CompactMesh, Mesh};
use crate::stream::Plan;

/// How many frames an edited chunk keeps a mesh of its own.
const EDITED_FRAMES: u64 = 120;
/// The most merges that are out or waiting to be installed, whose results take room.
const MAX_MERGES: usize = 24;
/// Merges are short, and only rebuilds go ahead of them.
const MERGE_PRIORITY: u32 = 1;

/// A chunk's new mesh.
pub(super) struct NewMesh<'a> {
    pub mesh: &'a Mesh,
    pub compact: Arc<CompactMesh>,
    pub is_underground: bool,
    /// Whether an edit called for it, and not streaming.
    pub is_rebuilt: bool,
}

struct Merge {
    job: Pending<Vec<Merged>>,
    vertex_count: usize,
    /// Whether all that it holds is drawn already.
    is_tidying: bool,
}

#[derive(Default)]
pub(crate) struct Drawing {
    batches: FxHashMap<BatchPos, Batch>,
    canvas: Canvas,
    /// The number of the frame.
    now: u64,
    nearness: Nearness,
    /// Whether distant chunks wait for their batches, which spares the stage a mesh for each.
    pub is_first_view: bool,
    /// The batches that may have chunks that wait so, each with the frame in which that began.
    unrevealed: FxHashMap<BatchPos, u64>,
    /// Those with chunks that have come since the last sweep for caves.
    unswept: BTreeSet<BatchPos>,
    /// Those to look at as soon as can be, and from some frame on.
    changed: BTreeSet<BatchPos>,
    agenda: BTreeSet<(u64, BatchPos)>,
    merges: BTreeMap<BatchPos, Merge>,
    /// Of installing a batch's vertices.
    pace: Pace,
}

impl Drawing {
    /// Follows the clearing of the stage.
    pub fn take_over_from(&mut self, old: Self) {
        self.canvas = old.canvas;
        self.canvas.forget_meshes();
    }

    pub fn set_cameras(&mut self, cameras: &[DVec3]) {
        self.canvas.set_cameras(cameras);
    }

    /// Leaves every mesh as it is drawn now, until it is replaced.
    pub fn outdate_all(&mut self) {
        self.merges.clear();
        let members = self.batches.values_mut().flat_map(|batch| batch.members.values_mut());
        members.for_each(|member| member.is_outdated = true);
    }

    pub(super) fn set(&mut self, at: ChunkPos, new: NewMesh, stage: &mut dyn Stage) {
        if stage.batches().is_none() {
            return stage.set_mesh(at, new.mesh);
        }
        let home = BatchPos::of(at);
        let batch =
            self.batches.entry(home).or_insert_with(|| Batch::new(home, self.nearness.mask(home)));
        batch.cut(at, &mut self.canvas, stage);
        let old = batch.members.get(&at).map(|old| (old.place, old.showing));
        let showing = old.map_or(Showing::Whole, |(_, showing)| showing);
        let place = match old.map(|(place, _)| place) {
            _ if new.is_rebuilt || batch.is_near(at) => Place::Loose,
            Some(Place::Merged) if showing != Showing::Nothing => Place::Loose,
            Some(place) => place,
            // Only a sweep can tell whether any of it has to be drawn.
            None if !new.compact.share.outer => Place::Merged,
            None if self.is_first_view && batch.near == 0 => Place::Waiting,
            None => Place::Loose,
        };
        match (place, old) {
            (Place::Loose, Some((Place::Loose, _))) => self.canvas.set_chunk(at, new.mesh, stage),
            (Place::Loose, _) => self.canvas.add_chunk(at, new.mesh, showing, stage),
            (Place::Waiting, _) => _ = self.unrevealed.entry(home).or_insert(self.now),
            (Place::Merged, _) => {}
        }
        let member = Member {
            mesh: new.compact,
            is_underground: new.is_underground,
            showing,
            place,
            held: Default::default(),
            settles_at: if new.is_rebuilt { self.now + EDITED_FRAMES } else { 0 },
            is_swept: false,
            is_outdated: false,
        };
        batch.members.insert(at, member);
        if !new.is_rebuilt {
            batch.changed_at = self.now;
        }
        self.unswept.insert(home);
        self.changed.insert(home);
    }

    pub fn remove(&mut self, at: ChunkPos, stage: &mut dyn Stage) {
        let home = BatchPos::of(at);
        let Some(batch) = self.batches.get_mut(&home) else { return stage.remove_mesh(at) };
        batch.cut(at, &mut self.canvas, stage);
        if batch.members.remove(&at).is_some_and(|member| member.place == Place::Loose) {
            self.canvas.remove_chunk(at, stage);
        }
        batch.changed_at = self.now;
        self.changed.insert(home);
        if batch.members.is_empty() {
            self.batches.remove(&home);
            self.merges.remove(&home);
        }
    }

    pub fn show(&mut self, at: ChunkPos, showing: Showing, stage: &mut dyn Stage) {
        let home = BatchPos::of(at);
        let Some(batch) = self.batches.get_mut(&home) else { return stage.show_mesh(at, showing) };
        let Some(member) = batch.members.get_mut(&at) else { return };
        member.showing = showing;
        if member.place == Place::Loose {
            return stage.show_mesh(at, showing);
        }
        batch.follow_showing(at, &mut self.canvas, stage);
        self.changed.insert(home);
    }

    /// Notes that what is shown of every mesh has been decided.
    pub fn note_sweep(&mut self) {
        while let Some(at) = self.unswept.pop_first() {
            let members = self.batches.get_mut(&at).map(|batch| batch.members.values_mut());
            members.into_iter().flatten().for_each(|member| member.is_swept = true);
            self.changed.insert(at);
        }
    }

    /// Follows the observers and the cameras.
    pub fn follow_viewers(&mut self, plan: &Plan, frame: u64, stage: &mut dyn Stage) {
        self.now = frame;
        self.canvas.follow_cameras(frame, stage);
        let around = match self.nearness.follow(plan, self.canvas.cameras()) {
            Some(Change::Everywhere) => self.batches.keys().copied().collect(),
            Some(Change::In(batches)) => batches,
            None => return,
        };
        for at in around {
            let Some(batch) = self.batches.get_mut(&at) else { continue };
            let near = self.nearness.mask(at);
            if std::mem::replace(&mut batch.near, near) != near {
                batch.changed_at = self.now;
                self.changed.insert(at);
            }
        }
    }

    /// Installs finished merges that change nothing in the picture, and tells whether there were any.
    pub fn install_tidied(&mut self, stage: &mut dyn Stage, mut allowance: Allowance) -> bool {
        let before = self.merges.len();
        self.install(true, stage, &mut allowance);
        self.merges.len() < before
    }

    /// Installs the other finished merges and begins new ones. `is_loading` tells of columns that have
    /// more to come.
    pub fn work(
        &mut self,
        frame: &mut Frame,
        allowance: &mut Allowance,
        is_loading: impl Fn(ColumnPos) -> bool,
    ) {
        self.install(false, frame.stage, allowance);
        while let Some(&(due, at)) = self.agenda.first()
            && due <= frame.number
            && self.merges.len() + self.changed.len() < MAX_MERGES
        {
            self.agenda.pop_first();
            self.changed.insert(at);
        }
        let (mut put_off, mut looked_at) = (Vec::new(), 0);
        while put_off.len() < MAX_MERGES
            && (looked_at < 2 * MAX_MERGES || !allowance.deadline.has_passed())
            && let Some(at) = self.changed.pop_first()
        {
            looked_at += 1;
            put_off.extend(self.advance(at, frame, allowance, &is_loading).is_none().then_some(at));
        }
        self.changed.extend(put_off);
    }

    /// Whether [`Self::work`] has anything to do, though all may be drawn already.
    pub fn has_work(&self, frame: u64) -> bool {
        !self.merges.is_empty() || self.agenda.first().is_some_and(|&(due, _)| due <= frame)
    }

    /// Whether it would have nothing to do in any later frame.
    pub fn is_tidy(&self) -> bool {
        self.merges.is_empty() && self.agenda.is_empty()
    }

    /// The work that would change what is drawn, besides merges.
    pub fn pending_work(&self) -> usize {
        self.changed.len() + self.unrevealed.len() + self.canvas.pending_work()
    }

    /// How many jobs would change nothing that is drawn.
    pub fn tidying_jobs(&self) -> usize {
        self.merges.values().filter(|merge| merge.is_tidying).count()
    }

    pub fn is_all_drawn(&self) -> bool {
        self.unrevealed.is_empty()
            && self.unswept.is_empty()
            && self.changed.is_empty()
            && self.tidying_jobs() == self.merges.len()
    }

    /// Whether any chunk of the first view is not drawn yet.
    pub fn is_any_waiting(&self) -> bool {
        !self.unrevealed.is_empty()
    }

    pub fn is_waiting(&self, at: ChunkPos) -> bool {
        let member = || self.batches.get(&BatchPos::of(at))?.members.get(&at);
        self.is_any_waiting() && member().is_some_and(|member| member.place == Place::Waiting)
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.batches.values().flat_map(|batch| batch.members.keys().copied())
    }

    /// A chunk's mesh as it was built, whether or not it is merged.
    pub fn mesh(&self, at: ChunkPos) -> Option<Mesh> {
        Some(self.batches.get(&BatchPos::of(at))?.members.get(&at)?.mesh.expand())
    }

    pub fn batch_count(&self) -> u64 {
        self.batches.values().map(|batch| batch.tier_count() as u64).sum()
    }

    fn install(&mut self, is_tidying: bool, stage: &mut dyn Stage, allowance: &mut Allowance) {
        self.merges.retain(|at, merge| {
            let is_ready = merge.is_tidying == is_tidying && merge.job.is_done();
            if !is_ready || !allowance.permits(self.pace.cost_of(merge.vertex_count)) {
                return true;
            }
            let began = Instant::now();
            if let Some((batch, merged)) = self.batches.get_mut(at).zip(merge.job.take()) {
                batch.install(merged, &mut self.canvas, stage);
            }
            self.pace.note(merge.vertex_count.max(10_000), began.elapsed());
            self.changed.insert(*at);
            false
        });
    }

    /// Takes a batch's next step. Gives nothing if it must be looked at again as soon as can be.
    fn advance(
        &mut self,
        at: BatchPos,
        frame: &mut Frame,
        allowance: &mut Allowance,
        is_loading: impl Fn(ColumnPos) -> bool,
    ) -> Option<()> {
        let Some(batch) = self.batches.get_mut(&at) else {
            self.unrevealed.remove(&at);
            return Some(());
        };
        let mut step = batch.next_step();
        while let Some(Step::Loosen(chunk)) = step {
            allowance.permits(Duration::ZERO).then_some(())?;
            batch.loosen(chunk, &mut self.canvas, frame.stage);
            step = batch.next_step();
        }
        if !matches!(step, Some(Step::Reveal)) {
            self.unrevealed.remove(&at);
        }
        if self.merges.contains_key(&at) {
            return Some(());
        }
        let is_tidying = matches!(step, Some(Step::Tidy(..)));
        let (due, tiers) = match step {
            None | Some(Step::Loosen(_)) => return Some(()),
            Some(Step::Tidy(due, tiers)) => (due, tiers),
            Some(Step::AddCaves) => (0, &[Tier::Caves][..]),
            Some(Step::Reveal) => {
                let since = *self.unrevealed.entry(at).or_insert(frame.number);
                let is_early =
                    frame.number < since + QUIET_FRAMES && at.area().columns().any(is_loading);
                (frame.number + u64::from(is_early), &Tier::BOTH[..])
            }
        };
        let is_crowded = self.merges.len() >= MAX_MERGES;
        if due > frame.number || is_tidying && is_crowded {
            self.agenda.insert((due.max(frame.number + 1), at));
            return Some(());
        }
        if is_crowded {
            return None;
        }
        let recipes = batch.recipes(tiers, frame.number);
        let ingredients = recipes.iter().flat_map(|recipe| &recipe.ingredients);
        let vertex_count = ingredients.map(|own| own.vertex_count()).sum();
        let job = frame.jobs.submit(MERGE_PRIORITY, move |_| {
            recipes.into_iter().map(|recipe| recipe.merge(at)).collect()
        });
        self.merges.insert(at, Merge { job, vertex_count, is_tidying });
        Some(())
    }
}
