//! Hides the meshes that need not be drawn: caves that no eye can see into, and columns that the
//! horizon still stands in for.
//!
//! Near the eyes, a sweep for caves is made in the frame that calls for it. The rest of a long view
//! is swept a little in each frame, so that no frame's work grows with the view. That far sweep holds
//! for any eye within a few chunks, so a player who stays in one place does not set it off again.

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chunks::MeshChange;
use super::sweep::{Marking, Quarter, Start};
use super::{Frame, Showing};
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, Face};
use crate::blocks::registry::flag;
use crate::mesh::{Interior, Room, Rooms};
use crate::stream::Part;

/// New meshes are drawn until the next sweep, which is due after this many frames.
const LAZY_FRAMES: u64 = 16;
/// How many columns from an eye count as near. That covers a view of 256 blocks.
const NEAR_REACH: i32 = 19;
/// How many chunks an eye may move before there must be another far sweep.
const FAR_SLACK: IVec3 = ivec3(2, 1, 2);
/// The far sweep also marks this many of the near columns, which the eye may leave behind meanwhile.
const OVERLAP: i32 = 4;
/// Any further eyes have only the far sweep.
const MAX_NEAR_EYES: usize = 4;
/// How many columns the far sweep crosses in a frame. It then shows its result for four times as many.
const FAR_COLUMNS_PER_FRAME: usize = 48;
/// With up to this many columns, it is quickest to show a near sweep's result for them all.
const FEW_COLUMNS: usize = 2048;

#[derive(Clone, Copy)]
pub(super) enum Range {
    Near,
    Far,
}

/// What is known of one chunk's visibility.
#[derive(Default)]
pub(super) struct ChunkSight {
    interior: Interior,
    has_mesh: bool,
    /// By range, the numbers of the last sweep that reached it, and of the last that entered its caves.
    reached_by: [u32; 2],
    caves_reached_by: [u32; 2],
    showing: Showing,
}

impl ChunkSight {
    /// Notes that a sweep has come in by these squares, or begins here. Returns where it can leave.
    #[inline]
    pub fn enter(
        &mut self,
        entries: [(Face, u16); 3],
        is_start: bool,
        mark: Option<Marking>,
    ) -> Room {
        let is_mouth = |&(face, squares): &(Face, u16)| {
            self.interior.cave_mouths[face as usize] & squares != 0
        };
        if let Some(Marking { range, number, .. }) = mark {
            if is_start || entries.iter().any(is_mouth) {
                self.caves_reached_by[range as usize] = number;
            }
            self.reached_by[range as usize] = number;
        }
        if is_start { self.interior.rooms.all_exits() } else { self.interior.rooms.exits(entries) }
    }
}

#[derive(Default)]
pub(super) struct ColumnSight {
    /// By level. No chunk above these has had a mesh, or anything to stop sight.
    pub chunks: Vec<ChunkSight>,
    /// Whether every wanted chunk has had its mesh, so that it can take the horizon's place.
    is_whole: bool,
}

pub(super) type ColumnSights = FxHashMap<ColumnPos, ColumnSight>;

/// All that decides how much of a mesh is drawn, besides its own marks.
#[derive(Clone, Copy, Default)]
struct Rule {
    hides_caves: bool,
    hides_partial_columns: bool,
    /// The numbers of the last near sweep, of the last far one that began, and of the last that ended.
    near: u32,
    far_begun: u32,
    far_ended: u32,
    first_layer: i32,
}

#[derive(Default)]
pub(super) struct Sight {
    pub eyes: Vec<Cell>,
    /// The meshes of which more or less is to be drawn, in order, for the view to take.
    pub changes: Vec<(ChunkPos, Showing)>,
    columns: ColumnSights,
    rule: Rule,
    /// The chunks that the last sweep began in. With none, no cave is hidden.
    starts: Vec<ChunkPos>,
    /// The frame by which there must be another sweep.
    due: Option<u64>,
    /// Where the last far sweep began for each eye, and whether any chunk has changed since.
    far_starts: Vec<Start>,
    has_changed: bool,
    is_far_sweep_due: bool,
    /// What is left of the far sweep, and then the columns that have yet to show its result.
    far_quarters: Vec<Quarter>,
    far_columns: Vec<ColumnPos>,
    /// The last frame that worked on the far sweep.
    far_frame: u64,
}

impl Sight {
    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.eyes.clear();
        self.eyes.extend(eyes.iter().map(|eye| Cell(eye.floor().as_ivec3())));
    }

    pub fn pending_work(&self) -> usize {
        let is_sweeping = !self.far_quarters.is_empty() || !self.far_columns.is_empty();
        usize::from(self.due.is_some() || self.is_far_sweep_due || is_sweeping)
    }

    /// Whether every mesh has been through a sweep, or needs none.
    pub fn is_swept(&self) -> bool {
        self.due.is_none()
    }

    /// Has the next update make the sweep that new meshes wait for.
    pub fn hurry(&mut self) {
        self.due = self.due.and(Some(0));
    }

    pub fn is_whole(&self, at: ColumnPos) -> bool {
        self.columns.get(&at).is_some_and(|column| column.is_whole)
    }

    pub fn hidden_count(&self) -> u64 {
        let chunks = self.columns.values().flat_map(|column| &column.chunks);
        chunks.filter(|sight| sight.showing == Showing::Nothing).count() as u64
    }

    pub fn set_hides_partial_columns(&mut self, hides: bool) {
        if std::mem::replace(&mut self.rule.hides_partial_columns, hides) != hides {
            let partial = self.columns.iter_mut().filter(|(_, column)| !column.is_whole);
            partial.for_each(|(&at, column)| self.rule.apply(at, column, &mut self.changes));
        }
    }

    /// A chunk is drawn until a sweep has had the chance to find it unseen.
    pub fn set_interior(
        &mut self,
        MeshChange { at, has_mesh, interior }: MeshChange,
        frame: &Frame,
    ) {
        self.rule.first_layer = frame.terrain.bounds().layers().start;
        let (column, level) =
            (self.columns.entry(at.column()).or_default(), frame.terrain.level_of(at));
        if level >= column.chunks.len() {
            if !has_mesh && interior.rooms == Rooms::Open {
                return;
            }
            column.chunks.resize_with(level + 1, ChunkSight::default);
        }
        let sight = &mut column.chunks[level];
        // A change that may open a line of sight is followed at once. A column that is dropped lies
        // beyond all the others, and opens no line to them.
        let may_open = sight.interior.rooms != Rooms::Open
            && sight.interior.rooms != interior.rooms
            && frame.stream.plan.want(at.column())[Part::Mesh].keep.contains(level);
        let due = frame.number + if may_open { 0 } else { LAZY_FRAMES };
        self.due = self.rule.hides_caves.then(|| self.due.map_or(due, |sooner| sooner.min(due)));
        self.has_changed = true;
        let marks = [self.rule.near, self.rule.far_begun];
        // The stage forgets how much of a mesh was drawn when the mesh goes.
        let showing = if has_mesh { sight.showing } else { Showing::Whole };
        *sight =
            ChunkSight { interior, has_mesh, reached_by: marks, caves_reached_by: marks, showing };
    }

    /// Follows a change to a column's meshes. `is_whole` is absent if it has none left.
    pub fn show_column(&mut self, at: ColumnPos, is_whole: Option<bool>) {
        let Some(is_whole) = is_whole else { return drop(self.columns.remove(&at)) };
        let column = self.columns.entry(at).or_default();
        column.is_whole = is_whole;
        self.rule.apply(at, column, &mut self.changes);
    }

    /// Sweeps if an eye has entered another chunk or the chunks have changed, and goes on with the far sweep.
    pub fn update(&mut self, frame: &Frame) {
        let terrain = &*frame.terrain;
        // From inside the rock, or from beyond the chunks, every cave shows.
        let is_in_the_open = |&eye: &Cell| {
            eye.0.y >= terrain.bounds().min.y
                && terrain.store.column(eye.chunk().column()).is_some()
                && terrain
                    .block_in_memory(eye)
                    .is_some_and(|block| !terrain.registry.has(block, flag::OPAQUE))
        };
        let may_hide =
            frame.stream.plan.settings().lighting && self.eyes.iter().all(is_in_the_open);
        let starts = self.eyes.iter().map(|eye| eye.chunk()).take_while(|_| may_hide);
        if !starts.clone().eq(self.starts.iter().copied())
            || self.due.is_some_and(|due| due <= frame.number)
        {
            self.starts.clear();
            self.starts.extend(starts);
            self.sweep_near(frame);
        }
        if self.pending_work() > 0
            && std::mem::replace(&mut self.far_frame, frame.number) != frame.number
        {
            self.sweep_far(frame);
        }
    }

    fn sweep_near(&mut self, frame: &Frame) {
        (self.due, self.rule.hides_caves) = (None, !self.starts.is_empty());
        self.rule.near = self.rule.near.wrapping_add(1);
        let (marking, mut is_all_near) = (marking(Range::Near, self.rule.near, frame), true);
        for (index, start) in self.distinct_starts().into_iter().enumerate().take(MAX_NEAR_EYES + 1)
        {
            let reach = reach_from(start, frame);
            is_all_near &= reach <= NEAR_REACH && index < MAX_NEAR_EYES;
            let start = Start { middle: start, slack: IVec3::ZERO };
            for mut quarter in Quarter::all_around(start, 0, reach.min(NEAR_REACH)) {
                while index < MAX_NEAR_EYES
                    && quarter.sweep_row(&mut self.columns, marking).is_some()
                {}
            }
        }

        let needs_far_sweep = !is_all_near || self.columns.len() > FEW_COLUMNS;
        self.is_far_sweep_due = needs_far_sweep && !self.is_far_sweep_current();
        if !needs_far_sweep {
            // An empty far sweep, which makes the marks of the earlier ones lapse.
            self.rule.far_begun = self.rule.far_begun.wrapping_add(1);
            self.rule.far_ended = self.rule.far_begun;
            (self.far_starts, self.far_quarters, self.far_columns) = Default::default();
        }
        if self.columns.len() <= FEW_COLUMNS {
            return self
                .columns
                .iter_mut()
                .for_each(|(&at, column)| self.rule.apply(at, column, &mut self.changes));
        }
        for eye in self.eyes.iter().take(MAX_NEAR_EYES) {
            for at in Area::of_cell(*eye).grown(NEAR_REACH * EDGE).columns() {
                if let Some(column) = self.columns.get_mut(&at) {
                    self.rule.apply(at, column, &mut self.changes);
                }
            }
        }
    }

    fn sweep_far(&mut self, frame: &Frame) {
        let is_resting = self.far_quarters.is_empty() && self.far_columns.is_empty();
        if is_resting && std::mem::take(&mut self.is_far_sweep_due) {
            self.rule.far_begun = self.rule.far_begun.wrapping_add(1);
            let around = |middle| Start { middle, slack: FAR_SLACK };
            self.far_starts = self.starts.iter().copied().map(around).collect();
            self.has_changed = false;
            for (index, start) in self.distinct_starts().into_iter().enumerate() {
                let unmarked = if index < MAX_NEAR_EYES { NEAR_REACH - OVERLAP } else { 0 };
                let reach = reach_from(start, frame) + FAR_SLACK.x;
                self.far_quarters.extend(Quarter::all_around(around(start), unmarked, reach));
            }
        }
        let (marking, mut crossed) = (marking(Range::Far, self.rule.far_begun, frame), 0);
        while crossed < FAR_COLUMNS_PER_FRAME
            && let Some(quarter) = self.far_quarters.last_mut()
        {
            match quarter.sweep_row(&mut self.columns, marking) {
                Some(columns) => crossed += columns,
                None => drop(self.far_quarters.pop()),
            }
        }
        if self.far_quarters.is_empty() && self.rule.far_ended != self.rule.far_begun {
            self.rule.far_ended = self.rule.far_begun;
            self.far_columns.extend(self.columns.keys());
        }
        let later = self.far_columns.len().saturating_sub(4 * FAR_COLUMNS_PER_FRAME);
        for at in self.far_columns.drain(later..) {
            if let Some(column) = self.columns.get_mut(&at) {
                self.rule.apply(at, column, &mut self.changes);
            }
        }
    }

    fn is_far_sweep_current(&self) -> bool {
        // Which of many eyes have a near sweep depends on which of them share a chunk.
        !self.has_changed
            && self.starts.len() <= MAX_NEAR_EYES
            && self.starts.len() == self.far_starts.len()
            && self.far_starts.iter().zip(&self.starts).all(|(far, &at)| far.contains(at))
    }

    fn distinct_starts(&self) -> Vec<ChunkPos> {
        let mut seen = FxHashSet::default();
        self.starts.iter().copied().filter(|&start| seen.insert(start)).collect()
    }
}

fn marking(range: Range, number: u32, frame: &Frame) -> Marking {
    let layers = frame.terrain.bounds().layers();
    Marking { range, number, first_layer: layers.start, levels: layers.len() }
}

/// How many columns a sweep has to go to cover the view of the nearest observer.
fn reach_from(start: ChunkPos, frame: &Frame) -> i32 {
    let away = |corner: IVec2| ((corner >> 4i32) - start.0.xz()).abs().max_element().min(256);
    let viewers = frame.stream.plan.viewpoints().map(|(corner, view)| (away(corner), -view));
    let (away, view) = viewers.min().unwrap_or_default();
    away - view / EDGE + 3
}

impl Rule {
    fn apply(
        self,
        at: ColumnPos,
        column: &mut ColumnSight,
        changes: &mut Vec<(ChunkPos, Showing)>,
    ) {
        let is_partial = self.hides_partial_columns && !column.is_whole;
        let is_unseen = |[near, far]: [u32; 2]| {
            self.hides_caves && near != self.near && far != self.far_begun && far != self.far_ended
        };
        for (layer, sight) in
            (self.first_layer..).zip(&mut column.chunks).filter(|(_, sight)| sight.has_mesh)
        {
            let Interior { is_underground, has_caves, has_outside, .. } = sight.interior;
            let showing = match () {
                () if is_partial || is_underground && is_unseen(sight.reached_by) => {
                    Showing::Nothing
                }
                () if !has_caves || !is_unseen(sight.caves_reached_by) => Showing::Whole,
                () if has_outside => Showing::Outside,
                () => Showing::Nothing,
            };
            if std::mem::replace(&mut sight.showing, showing) != showing {
                changes.push((at.chunk(layer), showing));
            }
        }
    }
}
