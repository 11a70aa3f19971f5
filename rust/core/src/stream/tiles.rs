//! Keeps the horizon's tiles current, and swaps them so that no frame has a gap or an overlap.

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{Parts, Ticket};
use super::jobs::{Job, Task};
use super::{Deadline, Frame, Streamer};
use crate::base::coords::{Area, Cell, ColumnPos, EDGE, RegionPos};
use crate::mesh::Surface;
use crate::mesh::horizon::{Floor, Rim, STEPS, Seam, choose_tiles};
use crate::source::Tile;
use crate::stream::Settings;
use crate::stream::Stage;
use crate::terrain::RegionEdits;

/// How far an observer moves before the tiles are chosen again. Pacing changes none.
const SLACK: i32 = 24;
const MAX_JOBS: usize = 24;
/// After all that is near.
const PRIORITY: u32 = 1 << 30;
/// Edits are gathered for this long before their tiles are made again.
const EDIT_FRAMES: u64 = 30;
/// A saved region with fewer edits is not read for the horizon's sake.
const FEW_EDITS: u64 = 32;

/// The seam is in pieces, so that a column that comes or goes has only one of them made again.
fn seam_piece(column: ColumnPos) -> Tile {
    Tile::around(column.0 * EDGE, STEPS[1])
}

#[derive(Default)]
struct State {
    is_wanted: bool,
    is_stale: bool,
    job: Option<Ticket>,
    /// Present once its faces are on the stage.
    floor: Option<Floor>,
    is_shown: bool,
    /// For each of its columns, 255 if near chunks are drawn there. Empty until one is.
    mask: Vec<u8>,
    /// Whether the stage has yet to hear of a change to `is_shown` or `mask`.
    has_changed: bool,
    /// The edits that its next job needs, and how many of its regions they come from so far.
    layers: (Vec<RegionEdits>, i32),
}

#[derive(Default)]
pub(super) struct Horizon {
    middles: Vec<IVec2>,
    /// The horizon's and the view's distances that the tiles were chosen for.
    distances: [i32; 2],
    tiles: FxHashMap<Tile, State>,
    /// Those that need a job, the nearest last.
    todo: Vec<Tile>,
    jobs_out: usize,
    /// The columns whose near chunks are drawn.
    covered: FxHashSet<ColumnPos>,
    /// Those of them that lie beside one that is not.
    rims: FxHashMap<ColumnPos, Rim>,
    /// The pieces of the seam that must be made again.
    stale_seams: FxHashSet<Tile>,
    /// The finest tiles that have been edited, and the frame of the first such edit.
    edited: (FxHashSet<Tile>, u64),
    may_swap: bool,
    has_changed: bool,
}

impl State {
    fn set_covered(&mut self, tile: Tile, column: ColumnPos, is_covered: bool) {
        let (across, within) = (tile.side() / EDGE, column.0 - tile.corner() / EDGE);
        self.mask.resize((across * across) as usize, 0);
        self.mask[(within.x + within.y * across) as usize] = if is_covered { u8::MAX } else { 0 };
        self.has_changed = true;
    }
}

impl Horizon {
    pub fn is_on(&self) -> bool {
        self.distances[0] > 0
    }

    pub fn shown(&self) -> u64 {
        self.tiles.values().filter(|state| state.is_shown).count() as u64
    }

    pub fn set_covered(&mut self, column: ColumnPos, is_covered: bool) {
        match is_covered {
            true => self.covered.insert(column),
            false => self.covered.remove(&column),
        };
        let beside = |at: ColumnPos| {
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| ColumnPos(at.0 + side))
        };
        for near in beside(column).into_iter().chain([column]) {
            self.stale_seams.extend((!self.tiles.is_empty()).then(|| seam_piece(near)));
            if self.covered.contains(&near)
                && !beside(near).iter().all(|other| self.covered.contains(other))
            {
                self.rims.entry(near).or_default();
            } else {
                self.rims.remove(&near);
            }
        }
        for tile in STEPS.map(|step| Tile::around(column.0 * EDGE, step)) {
            if let Some(state) = self.tiles.get_mut(&tile) {
                state.set_covered(tile, column, is_covered);
                self.has_changed = true;
            }
        }
    }

    #[inline]
    pub fn note_edit(&mut self, cell: Cell, frame: u64) {
        if self.is_on() {
            self.edited.1 = if self.edited.0.is_empty() { frame } else { self.edited.1 };
            self.edited.0.insert(Tile::around(cell.0.xz(), STEPS[0]));
        }
    }

    /// The stage is cleared by the caller.
    pub fn restart(&mut self) {
        self.tiles.values().flat_map(|state| &state.job).for_each(Ticket::cancel);
        *self = Self { jobs_out: self.jobs_out, distances: self.distances, ..Self::default() };
    }

    pub fn install(
        &mut self,
        tile: Tile,
        ticket: &Ticket,
        built: Option<(Surface, Floor)>,
        stage: &mut dyn Stage,
    ) {
        self.jobs_out -= 1;
        let own = self
            .tiles
            .get_mut(&tile)
            .filter(|state| state.job.as_ref().is_some_and(|job| job.is_same(ticket)));
        let Some(state) = own else { return };
        // A source that panicked gives nothing, and must not hold up the tiles around it.
        let (surface, floor) =
            built.unwrap_or_else(|| (Surface::default(), vec![Default::default(); 1024].into()));
        stage.set_tile(tile, &surface);
        (state.job, state.floor, state.has_changed) = (None, Some(floor), true);
        (self.may_swap, self.has_changed) = (true, true);
        self.todo.extend(state.is_stale.then_some(tile));
        self.outdate_seam_near(tile);
    }

    fn outdate_seam_near(&mut self, tile: Tile) {
        let is_near =
            |column: &&ColumnPos| tile.overlaps((column.0 - 1) * EDGE, (column.0 + 2) * EDGE);
        self.stale_seams.extend(self.rims.keys().filter(is_near).copied().map(seam_piece));
    }

    fn choose(&mut self, bounds: Area) {
        let chosen = choose_tiles(&self.middles, self.distances[0], self.distances[1], bounds);
        self.tiles.values_mut().for_each(|state| state.is_wanted = false);
        self.todo.clear();
        for &tile in chosen.iter().rev() {
            let state = self.tiles.entry(tile).or_insert_with(|| {
                let mut state = State { is_stale: true, ..State::default() };
                let covered = self
                    .covered
                    .iter()
                    .filter(|column| Tile::around(column.0 * EDGE, tile.step()) == tile);
                covered.for_each(|&column| state.set_covered(tile, column, true));
                state
            });
            state.is_wanted = true;
            self.todo.extend((state.is_stale && state.job.is_none()).then_some(tile));
        }
        self.may_swap = true;
    }

    fn outdate_edited(&mut self) {
        for edited in std::mem::take(&mut self.edited.0) {
            for tile in STEPS.map(|step| Tile::around(edited.corner(), step)) {
                let Some(state) = self.tiles.get_mut(&tile) else { continue };
                state.layers = Default::default();
                if !std::mem::replace(&mut state.is_stale, true)
                    && state.is_wanted
                    && state.job.is_none()
                {
                    self.todo.push(tile);
                }
            }
        }
    }

    /// A tile that is no longer wanted stays until all those that take its place are ready.
    fn swap(&mut self, stage: &mut dyn Stage) {
        let overlap = |a: Tile, b: Tile| a.overlaps(b.corner(), b.corner() + b.side());
        let those = |test: fn(&State) -> bool| {
            self.tiles.iter().filter(move |(_, state)| test(state)).map(|(&tile, _)| tile)
        };
        let unready: Vec<_> = those(|state| state.is_wanted && state.floor.is_none()).collect();
        let old = those(|state| state.is_shown && !state.is_wanted);
        let staying: Vec<_> =
            old.filter(|&old| unready.iter().any(|&new| overlap(old, new))).collect();

        let mut swapped = Vec::new();
        self.tiles.retain(|&tile, state| {
            let is_kept = state.is_wanted || staying.contains(&tile);
            if !is_kept {
                state.job.iter().for_each(Ticket::cancel);
                state.floor.iter().for_each(|_| stage.remove_tile(tile));
                swapped.push(tile);
            } else if !state.is_shown
                && state.floor.is_some()
                && !staying.iter().any(|&old| overlap(old, tile))
            {
                (state.is_shown, state.has_changed) = (true, true);
                swapped.push(tile);
            }
            is_kept
        });
        swapped.into_iter().for_each(|tile| self.outdate_seam_near(tile));
        self.has_changed = true;
    }

    fn show_changes(&mut self, frame: &mut Frame) {
        for (&tile, state) in self.tiles.iter_mut().filter(|(_, state)| state.is_shown) {
            if std::mem::take(&mut state.has_changed) {
                frame
                    .stage
                    .show_tile(tile, if state.mask.contains(&u8::MAX) { &state.mask } else { &[] });
            }
        }
    }

    fn show_seams(&mut self, frame: &mut Frame) {
        let drawn_at = |column: ColumnPos| {
            let tiles = STEPS
                .into_iter()
                .take_while(|_| !self.covered.contains(&column))
                .map(|step| Tile::around(column.0 * EDGE, step));
            { tiles }.find_map(|tile| {
                Some((tile, self.tiles.get(&tile).filter(|state| state.is_shown)?.floor.as_ref()?))
            })
        };
        for piece in self.stale_seams.drain() {
            let mut seam = Seam::new(frame.terrain, piece.corner());
            for (&column, rim) in self.rims.iter_mut().filter(|rim| seam_piece(*rim.0) == piece) {
                seam.close(column, rim, drawn_at);
            }
            frame.stage.set_seam(piece.corner(), &seam.finish());
        }
    }
}

impl Streamer {
    /// Follows the observers and the edits, and hands out the nearest work.
    pub(super) fn advance_horizon(&mut self, frame: &mut Frame, deadline: Deadline) {
        if self.must_choose_tiles() {
            let (distances, horizon) = (self.horizon_distances(), &mut self.horizon);
            let middles =
                self.anchors.iter().map(|anchor| anchor.tile).take_while(|_| distances[0] > 0);
            let was_on = horizon.is_on();
            (horizon.middles, horizon.distances) = (middles.collect(), distances);
            horizon.choose(self.context.bounds);
            if was_on != self.horizon.is_on() {
                self.hide_all_anew(frame.stage);
            }
        }
        if !self.horizon.edited.0.is_empty() && self.frame >= self.horizon.edited.1 + EDIT_FRAMES {
            self.horizon.outdate_edited();
        }
        // The first view has every thread to itself.
        let may_start = !self.is_first_view || self.todo.is_empty();
        while let Some(&tile) =
            self.horizon.todo.last().filter(|_| may_start && self.horizon.jobs_out < MAX_JOBS)
        {
            if !self.start_tile(tile, frame, deadline) {
                break;
            }
            self.horizon.todo.pop();
        }
    }

    /// Tells the stage, in one frame, of all that must change together.
    pub(super) fn show_horizon(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.horizon.may_swap) {
            self.horizon.swap(frame.stage);
        }
        if std::mem::take(&mut self.horizon.has_changed) {
            self.horizon.show_changes(frame);
        }
        self.horizon.show_seams(frame);
    }

    pub(super) fn horizon_work(&self) -> usize {
        let horizon = &self.horizon;
        horizon.todo.len()
            + horizon.jobs_out
            + usize::from(!horizon.edited.0.is_empty() || self.must_choose_tiles())
    }

    /// Both are zero if the horizon does not reach beyond the view.
    fn horizon_distances(&self) -> [i32; 2] {
        let Settings { horizon_distance, view_distance, .. } = self.context.settings;
        if horizon_distance > view_distance { [horizon_distance, view_distance] } else { [0; 2] }
    }

    fn must_choose_tiles(&self) -> bool {
        let (middles, mut anchors) = (&self.horizon.middles, self.anchors.iter());
        let has_moved = anchors.len() != middles.len()
            || middles.iter().any(|&old| {
                anchors.next().is_some_and(|new| (new.tile - old).abs().max_element() > SLACK)
            });
        self.horizon_distances() != self.horizon.distances || self.horizon.is_on() && has_moved
    }

    /// Tells whether it started. Reading its edits from the slot may take more than one frame.
    fn start_tile(&mut self, tile: Tile, frame: &mut Frame, deadline: Deadline) -> bool {
        let Some(state) = self.horizon.tiles.get_mut(&tile) else { return true };
        let across = (tile.side() >> 8).max(1);
        while state.layers.1 < across * across {
            let region = RegionPos(
                (tile.corner() >> 8) + IVec2::new(state.layers.1 % across, state.layers.1 / across),
            );
            let before = state.layers.0.len();
            state.layers.0.extend(frame.terrain.authored.layer(region));
            state.layers.0.extend(frame.terrain.edits.layer(region, FEW_EDITS));
            state.layers.1 += 1;
            if state.layers.0.len() > before
                && state.layers.1 < across * across
                && deadline.has_passed()
            {
                return false;
            }
        }
        let ticket = state.job.insert(Ticket::new([Parts::BOTH])).clone();
        let task = Task::Tile(tile, std::mem::take(&mut state.layers).0);
        state.is_stale = false;
        self.horizon.jobs_out += 1;
        self.pool.submit(
            PRIORITY,
            Job {
                column: ColumnPos(tile.corner() >> 4),
                ticket,
                context: self.context.clone(),
                task,
            },
        );
        true
    }
}
