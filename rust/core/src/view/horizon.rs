//! Keeps the horizon's tiles current, and swaps them so that no frame has a gap or an overlap.

use std::time::Instant;

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Coverage;
use super::{Frame, Stage};
use crate::base::coords::{Area, Cell, ColumnPos, EDGE, RegionPos};
use crate::base::deadline::{Allowance, Deadline, Pace};
use crate::base::workers::Pending;
use crate::mesh::Surface;
use crate::mesh::horizon::{Floor, STEPS, choose_tiles, faces};
use crate::source::Tile;
use crate::stream::Plan;
use crate::terrain::RegionEdits;

/// How far an observer moves before the tiles are chosen again, so that pacing changes none.
const SLACK: i32 = 24;
const MAX_JOBS: usize = 24;
/// Tiles come after all that is near.
const PRIORITY: u32 = 1 << 30;
/// Edits are gathered for this long before their tiles are made again.
const EDIT_FRAMES: u64 = 30;
/// A saved region with fewer edits is not read for the horizon's sake.
const FEW_EDITS: u64 = 32;

/// It gives nothing if the source panics.
type TileJob = Pending<Option<(Surface, Floor)>>;

#[derive(Default)]
struct TileState {
    is_wanted: bool,
    is_stale: bool,
    /// It is present once the tile's faces are on the stage.
    floor: Option<Floor>,
    is_shown: bool,
    /// For each of its columns, 255 if near chunks are drawn there. It is empty until one is.
    mask: Vec<u8>,
    /// The edits that its next job needs, and how many of its regions have been read for them.
    edits: Vec<RegionEdits>,
    regions_read: i32,
}

impl TileState {
    fn set_covered(&mut self, tile: Tile, column: ColumnPos, is_covered: bool) {
        let (across, within) = (tile.side() / EDGE, column.0 - tile.corner() / EDGE);
        self.mask.resize((across * across) as usize, 0);
        self.mask[(within.x + within.y * across) as usize] = if is_covered { u8::MAX } else { 0 };
    }
}

#[derive(Default)]
pub(super) struct Horizon {
    /// What the tiles were chosen for: the observers' places, and the horizon's and the view's distances.
    middles: Vec<IVec2>,
    distances: [i32; 2],
    tiles: FxHashMap<Tile, TileState>,
    /// The tiles that need a job, the nearest last.
    waiting: Vec<Tile>,
    /// In the order in which they were started.
    jobs: Vec<(Tile, TileJob)>,
    coverage: Coverage,
    /// The finest tiles that have been edited, and the frame of the first such edit.
    edited: FxHashSet<Tile>,
    edited_since: u64,
    may_swap: bool,
    /// The tiles whose `is_shown` or `mask` the stage has yet to hear of.
    changed: FxHashSet<Tile>,
    /// Of installing tiles.
    pace: Pace,
}

impl Horizon {
    pub fn is_on(&self) -> bool {
        self.distances[0] > 0
    }

    pub fn shown_count(&self) -> u64 {
        self.tiles.values().filter(|state| state.is_shown).count() as u64
    }

    pub fn pending_work(&self, plan: &Plan) -> usize {
        self.waiting.len() + usize::from(!self.edited.is_empty() || self.must_choose(plan))
    }

    pub fn set_covered(&mut self, column: ColumnPos, is_covered: bool) {
        if self.coverage.contains(column) == is_covered {
            return;
        }
        self.coverage.set(column, is_covered, !self.tiles.is_empty());
        for tile in STEPS.map(|step| Tile::around(column.0 * EDGE, step)) {
            if let Some(state) = self.tiles.get_mut(&tile) {
                state.set_covered(tile, column, is_covered);
                self.changed.insert(tile);
            }
        }
    }

    #[inline]
    pub fn note_edit(&mut self, cell: Cell, frame: u64) {
        if self.is_on() {
            self.edited_since = if self.edited.is_empty() { frame } else { self.edited_since };
            self.edited.insert(Tile::around(cell.0.xz(), STEPS[0]));
        }
    }

    /// Has every tile made again, for other block types. The old ones show until then.
    pub fn outdate_all(&mut self) {
        self.jobs.clear();
        self.waiting.clear();
        self.coverage.outdate_all_rims();
        for (&tile, state) in &mut self.tiles {
            (state.is_stale, state.edits, state.regions_read) = (true, Vec::new(), 0);
            self.waiting.extend(state.is_wanted.then_some(tile));
            // The floors keep their heights until they are replaced, but their blocks may be gone.
            state.floor.iter_mut().for_each(Floor::forget_blocks);
        }
    }

    /// Follows the observers and the edits. Given a deadline, it also hands out the nearest work.
    pub fn advance(&mut self, frame: &mut Frame, deadline: Option<Deadline>) {
        if self.must_choose(&frame.stream.plan) {
            self.choose(&frame.stream.plan, frame.terrain.bounds());
        }
        if !self.edited.is_empty() && frame.number >= self.edited_since + EDIT_FRAMES {
            self.outdate_edited();
        }
        while let Some((&tile, deadline)) = self.waiting.last().zip(deadline)
            && self.jobs.len() < MAX_JOBS
            && self.start(tile, frame, deadline)
        {
            self.waiting.pop();
        }
    }

    pub fn install(&mut self, frame: &mut Frame, allowance: &mut Allowance) {
        let cost = self.pace.cost_of(1);
        let is_due = |(_, job): &mut (Tile, TileJob)| job.is_done() && allowance.permits(cost);
        for (tile, job) in self.jobs.extract_if(.., is_due) {
            let Some(state) = self.tiles.get_mut(&tile) else { continue };
            // A tile that failed must not hold up the tiles around it.
            let empty = || (Surface::default(), Floor::empty(tile));
            let (surface, floor) = job.take().flatten().unwrap_or_else(empty);
            let began = Instant::now();
            frame.stage.set_tile(tile, &surface);
            self.pace.note(1, began.elapsed());
            (state.floor, self.may_swap) = (Some(floor), true);
            self.changed.insert(tile);
            self.waiting.extend(state.is_stale.then_some(tile));
            self.coverage.outdate_seam_near(tile);
        }
    }

    /// Tells the stage, in one frame, of all that must change together.
    pub fn show(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.may_swap) {
            self.swap(frame.stage);
        }
        for tile in self.changed.drain() {
            if let Some(TileState { is_shown: true, mask, .. }) = self.tiles.get(&tile) {
                frame.stage.show_tile(tile, if mask.contains(&u8::MAX) { mask } else { &[] });
            }
        }
        let floor = |tile| self.tiles.get(&tile).filter(|state| state.is_shown)?.floor.as_ref();
        self.coverage.show_seam(frame, floor);
    }

    fn must_choose(&self, plan: &Plan) -> bool {
        let has_moved = || {
            let is_far =
                |((new, _), &old): ((IVec2, i32), &IVec2)| (new - old).abs().max_element() > SLACK;
            plan.viewpoints().count() != self.middles.len()
                || plan.viewpoints().zip(&self.middles).any(is_far)
        };
        distances(plan) != self.distances || self.is_on() && has_moved()
    }

    fn choose(&mut self, plan: &Plan, bounds: Area) {
        self.distances = distances(plan);
        self.middles =
            plan.viewpoints().map(|(middle, _)| middle).take_while(|_| self.is_on()).collect();
        let chosen = choose_tiles(&self.middles, self.distances[0], self.distances[1], bounds);
        self.tiles.values_mut().for_each(|state| state.is_wanted = false);
        self.waiting.clear();
        for &tile in chosen.iter().rev() {
            let state = self.tiles.entry(tile).or_insert_with(|| {
                let mut state = TileState { is_stale: true, ..TileState::default() };
                self.coverage.within(tile).for_each(|column| state.set_covered(tile, column, true));
                state
            });
            state.is_wanted = true;
            let is_due = state.is_stale && !self.jobs.iter().any(|job| job.0 == tile);
            self.waiting.extend(is_due.then_some(tile));
        }
        self.may_swap = true;
    }

    fn outdate_edited(&mut self) {
        for edited in std::mem::take(&mut self.edited) {
            for tile in STEPS.map(|step| Tile::around(edited.corner(), step)) {
                let Some(state) = self.tiles.get_mut(&tile) else { continue };
                (state.edits, state.regions_read) = (Vec::new(), 0);
                let is_due = !std::mem::replace(&mut state.is_stale, true)
                    && state.is_wanted
                    && !self.jobs.iter().any(|job| job.0 == tile);
                self.waiting.extend(is_due.then_some(tile));
            }
        }
    }

    /// Tells whether it started. Reading its edits from the slot may take more than one frame.
    fn start(&mut self, tile: Tile, frame: &mut Frame, deadline: Deadline) -> bool {
        let (Some(state), terrain) = (self.tiles.get_mut(&tile), &mut *frame.terrain) else {
            return true;
        };
        let across = (tile.side() >> 8).max(1);
        while state.regions_read < across * across {
            let offset = IVec2::new(state.regions_read % across, state.regions_read / across);
            let (region, before) = (RegionPos((tile.corner() >> 8) + offset), state.edits.len());
            state.edits.extend(terrain.authored.region_edits(region));
            state.edits.extend(terrain.edits.sketch_of(region));
            state.edits.extend(terrain.edits.region_edits(region, FEW_EDITS));
            state.regions_read += 1;
            if state.edits.len() > before
                && state.regions_read < across * across
                && deadline.has_passed()
            {
                return false;
            }
        }
        let (source, registry, bounds) =
            (terrain.source.clone(), terrain.registry.clone(), terrain.bounds());
        let edits = std::mem::take(&mut state.edits);
        (state.is_stale, state.regions_read) = (false, 0);
        let job = frame
            .jobs
            .submit(PRIORITY, move |_| Some(faces(tile, &source, &edits, &registry, bounds)));
        self.jobs.push((tile, job));
        true
    }

    /// A tile that is no longer wanted stays until all those that take its place are ready.
    fn swap(&mut self, stage: &mut dyn Stage) {
        let those = |test: fn(&TileState) -> bool| {
            self.tiles.iter().filter(move |(_, state)| test(state)).map(|(&tile, _)| tile)
        };
        let unready: Vec<_> = those(|state| state.is_wanted && state.floor.is_none()).collect();
        let old = those(|state| state.is_shown && !state.is_wanted);
        let staying: Vec<_> =
            old.filter(|&old| unready.iter().any(|new| new.overlaps_tile(old))).collect();

        self.tiles.retain(|&tile, state| {
            let is_kept = state.is_wanted || staying.contains(&tile);
            if !is_kept {
                self.jobs.retain(|job| job.0 != tile);
                state.floor.iter().for_each(|_| stage.remove_tile(tile));
                self.coverage.outdate_seam_near(tile);
            } else if !state.is_shown
                && state.floor.is_some()
                && !staying.iter().any(|old| old.overlaps_tile(tile))
            {
                state.is_shown = true;
                self.changed.insert(tile);
                self.coverage.outdate_seam_near(tile);
            }
            is_kept
        });
    }
}

/// The distances of the horizon and of the shortest view. Both are zero unless the horizon reaches beyond it.
fn distances(plan: &Plan) -> [i32; 2] {
    let horizon = plan.settings().horizon_distance;
    let view =
        plan.viewpoints().map(|(_, view)| view).min().unwrap_or(plan.settings().view_distance);
    if horizon > view { [horizon, view] } else { [0; 2] }
}
