//! Hides the meshes that need not be drawn: caves that no eye can see into, and columns that the
//! horizon still stands in for.
//!
//! A line of sight never turns back along any axis, and crosses a chunk within one of its rooms. So
//! one sweep outward from the eye's chunk finds every chunk that a line can reach, and some more.

use glam::{DVec3, IVec2, Vec3Swizzles, ivec2};

use super::column::{Column, Part, Progress, Want};
use super::{Frame, Streamer};
use crate::base::coords::{Cell, ChunkPos, ColumnPos, EDGE, Face};
use crate::blocks::registry::flag;
use crate::mesh::{Interior, Room, Rooms};
use crate::stream::{Showing, Stage};

/// New meshes are drawn until the next sweep, which is due after this many frames.
const LAZY_FRAMES: u64 = 16;

/// What a column knows of one chunk's visibility.
#[derive(Clone, Default)]
pub(super) struct ChunkSight {
    interior: Interior,
    /// The numbers of the last sweep that reached it, and of the last that entered its caves.
    reached_by: u32,
    caves_reached_by: u32,
    pub showing: Showing,
}

impl ChunkSight {
    /// Notes that a sweep has come in by these squares, or begins here. Returns where it can leave.
    #[inline]
    fn enter(&mut self, entries: [(Face, u16); 3], is_start: bool, sweep: u32) -> Room {
        let is_mouth = |&(face, squares): &(Face, u16)| {
            self.interior.cave_mouths[face as usize] & squares != 0
        };
        if is_start || entries.iter().any(is_mouth) {
            self.caves_reached_by = sweep;
        }
        self.reached_by = sweep;
        if is_start { self.interior.rooms.all_exits() } else { self.interior.rooms.exits(entries) }
    }
}

#[derive(Default)]
pub(super) struct Sight {
    eyes: Vec<Cell>,
    /// The chunks that the last sweep began in. With none, nothing is hidden.
    starts: Vec<ChunkPos>,
    sweep: u32,
    /// The frame by which there must be another sweep.
    due: Option<u64>,
    /// The squares that sight enters the next chunks by: along z for a row of columns, and along x
    /// for one column.
    entries: [Vec<u16>; 2],
}

impl Sight {
    pub fn set_eyes(&mut self, eyes: &[DVec3]) {
        self.eyes.clear();
        self.eyes.extend(eyes.iter().map(|eye| Cell(eye.floor().as_ivec3())));
    }

    /// Whether an eye has left the chunk that the last sweep began in.
    pub fn has_eye_moved(&self) -> bool {
        self.eyes.iter().zip(&self.starts).any(|(eye, &start)| eye.chunk() != start)
    }

    /// A change that may open a line of sight must be followed at once.
    pub fn outdate(&mut self, frame: u64, may_open: bool) {
        let due = frame + if may_open { 0 } else { LAZY_FRAMES };
        self.due =
            (!self.starts.is_empty()).then(|| self.due.map_or(due, |sooner| sooner.min(due)));
    }

    pub fn pending(&self) -> usize {
        self.due.iter().len()
    }
}

impl Streamer {
    pub(super) fn update_sight(&mut self, frame: &mut Frame) {
        // From inside the rock, or from beyond the chunks, every cave shows.
        let is_in_the_open = |&eye: &Cell| {
            frame.terrain.column(eye.chunk().column()).is_some()
                && eye.0.y >= self.context.bounds.min.y
                && {
                    let block = frame.terrain.block(eye);
                    !frame.terrain.registry.has(block, flag::OPAQUE)
                }
        };
        let may_hide = self.context.settings.lighting && self.sight.eyes.iter().all(is_in_the_open);
        let starts = self.sight.eyes.iter().map(|eye| eye.chunk()).take_while(|_| may_hide);
        if starts.clone().eq(self.sight.starts.iter().copied())
            && self.sight.due.is_none_or(|due| due > self.frame)
        {
            return;
        }
        self.sight.starts.clear();
        self.sight.starts.extend(starts);
        (self.sight.sweep, self.sight.due) = (self.sight.sweep.wrapping_add(1), None);
        for index in 0..self.sight.starts.len() {
            let start = self.sight.starts[index];
            if !self.sight.starts[..index].contains(&start) {
                [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                    .into_iter()
                    .for_each(|(x, z)| self.sweep(start, ivec2(x, z)));
            }
        }
        self.hide_all_anew(frame.stage);
    }

    /// A chunk is drawn until a sweep has had the chance to find it unseen.
    pub(super) fn set_interior(&mut self, at: ChunkPos, interior: Interior) {
        let level = self.level(at);
        let Some(column) = self.columns.get_mut(&at.column()) else { return };
        let (sight, is_kept) = (&mut column.sight[level], column.want[Part::Mesh] != Want::Drop);
        // A column that is dropped lies beyond all the others, and opens no line to them.
        let (old, sweep) = (&sight.interior.rooms, self.sight.sweep);
        self.sight.outdate(self.frame, is_kept && *old != Rooms::Open && *old != interior.rooms);
        *sight = ChunkSight {
            interior,
            reached_by: sweep,
            caves_reached_by: sweep,
            showing: sight.showing,
        };
        if sight.interior.rooms != Rooms::Open || column.chunks[level][Part::Mesh].shown {
            column.sky_level = column.sky_level.max(level + 1);
        }
    }

    pub(super) fn hide_all_anew(&mut self, stage: &mut dyn Stage) {
        let rule = self.hiding_rule();
        for (&at, column) in &mut self.columns {
            rule.apply(at, column, stage);
        }
    }

    /// To be called when one of the column's meshes has come or gone.
    pub(super) fn hide_anew(&mut self, at: ColumnPos, stage: &mut dyn Stage) {
        let rule = self.hiding_rule();
        let Some(column) = self.columns.get_mut(&at) else { return };
        let mut meshes = column.chunks.iter().map(|chunk| chunk[Part::Mesh]);
        // It stays whole while its meshes are replaced, and until the last of them is dropped.
        let is_whole = match column.is_whole {
            true => meshes.any(|mesh| mesh.shown || mesh.progress != Progress::Missing),
            false => meshes.all(|mesh| mesh.progress == Progress::Current || mesh.shown),
        };
        if std::mem::replace(&mut column.is_whole, is_whole) != is_whole {
            self.horizon.set_covered(at, is_whole);
        }
        rule.apply(at, column, stage);
    }

    fn hiding_rule(&self) -> HidingRule {
        HidingRule {
            sweep: (!self.sight.starts.is_empty()).then_some(self.sight.sweep),
            hides_partial_columns: self.horizon.is_on(),
            lowest_layer: self.context.bounds.layers().start,
        }
    }

    /// Marks what is reached in the quarter of the view that lies toward `way`.
    fn sweep(&mut self, start: ChunkPos, way: IVec2) {
        let away = self
            .anchors
            .iter()
            .map(|anchor| (anchor.tile / EDGE - start.0.xz()).abs().max_element())
            .min();
        let reach =
            (self.context.settings.view_distance / EDGE + 3 + away.unwrap_or(0).min(256)) as usize;
        let levels = self.context.bounds.layers().len();
        // An eye above the bounds looks in from a layer of open sky.
        let eye_level = self.level(start).min(levels);
        let [along_z, along_x] = &mut self.sight.entries;
        along_z.clear();
        along_z.resize((reach + 1) * levels, 0);
        let sides = [Face::ALL[usize::from(way.x > 0)], Face::ALL[4 + usize::from(way.y > 0)]];

        for z in 0..=reach {
            along_x.clear();
            along_x.resize(levels, 0);
            let across = (reach * reach - z * z).isqrt() + 1;
            for (x, along_z) in along_z.chunks_mut(levels).take(across).enumerate() {
                let at = ColumnPos(start.0.xz() + ivec2(x as i32, z as i32) * way);
                let known = self
                    .columns
                    .get_mut(&at)
                    .map_or(&mut [][..], |column| &mut column.sight[..column.sky_level]);
                let mut cross = |level: usize, (upright, squares): (Face, u16)| {
                    let is_start = x + z == 0 && level == eye_level;
                    if squares | along_x[level] | along_z[level] == 0 && !is_start {
                        return [0; 6];
                    }
                    let entries = [
                        (sides[0].opposite(), along_x[level]),
                        (sides[1].opposite(), along_z[level]),
                        (upright, squares),
                    ];
                    let exits = known.get_mut(level).map_or([u16::MAX; 6], |sight| {
                        sight.enter(entries, is_start, self.sight.sweep)
                    });
                    [along_x[level], along_z[level]] = sides.map(|side| exits[side as usize]);
                    exits
                };
                let middle = if eye_level < levels {
                    cross(eye_level, (Face::PosY, 0))
                } else {
                    [u16::MAX; 6]
                };
                (eye_level + 1..levels).fold(middle, |below, level| {
                    cross(level, (Face::NegY, below[Face::PosY as usize]))
                });
                (0..eye_level).rev().fold(middle, |above, level| {
                    cross(level, (Face::PosY, above[Face::NegY as usize]))
                });
            }
        }
    }
}

#[derive(Clone, Copy)]
struct HidingRule {
    sweep: Option<u32>,
    hides_partial_columns: bool,
    lowest_layer: i32,
}

impl HidingRule {
    fn apply(self, at: ColumnPos, column: &mut Column, stage: &mut dyn Stage) {
        let is_partial = self.hides_partial_columns && !column.is_whole;
        for (layer, (states, sight)) in (self.lowest_layer..)
            .zip(column.chunks.iter().zip(&mut column.sight[..column.sky_level]))
        {
            let Interior { is_underground, has_caves, has_outside, .. } = sight.interior;
            let is_unseen = |reached_by| self.sweep.is_some_and(|sweep| reached_by != sweep);
            let showing = match () {
                () if !states[Part::Mesh].shown => Showing::Whole,
                () if is_partial || is_underground && is_unseen(sight.reached_by) => {
                    Showing::Nothing
                }
                () if !has_caves || !is_unseen(sight.caves_reached_by) => Showing::Whole,
                () if has_outside => Showing::Outside,
                () => Showing::Nothing,
            };
            if std::mem::replace(&mut sight.showing, showing) != showing && states[Part::Mesh].shown
            {
                stage.show_mesh(at.chunk(layer), showing);
            }
        }
    }
}
