//! Which cells a change wakes.

use glam::{IVec3, Vec3Swizzles};

use super::rules::SEEK;
use super::surroundings::{Plane, Surroundings};
use crate::base::coords::{Cell, ChunkPos, ColumnPos, EDGE, Face};
use crate::base::mask::CellMask;
use crate::blocks::behaviour::{Matter, Role};
use crate::terrain::{Alarm, Wake};

/// Gathers the wakes that one column's tick sets, in that column and in its neighbours.
pub(super) struct Waker<'a> {
    around: Surroundings<'a>,
    /// There are few, and most wakes go to the same one as the last.
    cells: Vec<((ChunkPos, Alarm), CellMask)>,
    last_used: usize,
    /// By level, once it is known: whether a liquid is in that chunk, or in one beside it.
    wet_levels: Vec<Option<bool>>,
}

impl<'a> Waker<'a> {
    pub fn new(around: Surroundings<'a>) -> Self {
        Self {
            around,
            cells: Vec::new(),
            last_used: 0,
            wet_levels: vec![None; around.bounds.layers().len()],
        }
    }

    #[inline]
    pub fn is_wet(&mut self, layer: i32) -> bool {
        let known = &mut self.wet_levels[(layer - (self.around.bounds.min.y >> 4)) as usize];
        *known.get_or_insert_with(|| self.around.has_near(layer, Role::is_liquid))
    }

    #[inline]
    pub fn wake(&mut self, cell: IVec3, alarm: Alarm) {
        if self.around.bounds.contains(Cell(cell)) {
            self.mask(Cell(cell).chunk(), alarm).insert(Cell(cell).index());
        }
    }

    /// Wakes a cell that has changed, and those neighbours that it could change in turn. Air beside anything
    /// but a liquid stays asleep, or it would draw from a source that nothing has touched. A source among the
    /// neighbours wakes the cells that it feeds.
    pub fn wake_around(&mut self, cell: IVec3, is_liquid: bool, alarm: Alarm) {
        let (around, roles) = (self.around, self.around.roles_around(cell));
        self.wake(cell, alarm);
        for (face, role) in Face::ALL.into_iter().zip(roles) {
            if is_liquid || role.matter != Matter::Air || face == Face::PosY {
                self.wake(cell + face.normal(), alarm);
            }
            if role.matter == Matter::Source {
                let ways = Face::SIDES.into_iter().chain([Face::NegY]);
                let fed = ways.map(|way| cell + face.normal() + way.normal());
                fed.filter(|&fed| around.role(fed).is_open()).for_each(|fed| self.wake(fed, alarm));
            }
        }
    }

    /// For a change that may have opened or closed a liquid's way.
    pub fn disturb(&mut self, cell: IVec3, tick: u64) {
        if self.is_wet(cell.y >> 4) {
            self.wake(cell, Alarm { since: tick, due: tick + 1, is_disturbance: true });
        }
    }

    /// Wakes what lies around a disturbance, and the flows that may now choose another way down.
    pub fn spread(&mut self, Wake { layer, alarm, cells }: &Wake, tick: u64) {
        let around = self.around;
        if !self.is_wet(*layer) && !around.has_near(*layer, Role::is_loose) {
            return;
        }
        let alarm = Alarm { since: alarm.since, due: tick + 1, is_disturbance: false };
        let at = around.at.chunk(*layer);
        for Cell(cell) in cells.indices().map(|index| at.cell(index)) {
            self.wake_around(cell, around.role(cell).is_liquid(), alarm);
        }
        if !self.is_wet(*layer) {
            return;
        }
        for (y, rows) in (layer * EDGE..).zip(cells.0.chunks(16)).filter(|own| own.1 != [0; 16]) {
            // The furthest that it matters is to a cell beside one that is fed from beside the last in sight.
            let near = (0..SEEK + 2).fold(Plane::of_rows(rows), |plane, _| plane.grown());
            for y in [y, y + 1] {
                for offset in
                    near.and(around.plane(y, |role| role.matter == Matter::Flow)).offsets()
                {
                    self.wake_around((around.corner() + offset).extend(y).xzy(), true, alarm);
                }
            }
        }
    }

    pub fn into_wakes(self) -> Vec<(ColumnPos, Wake)> {
        let wakes = self.cells.into_iter();
        wakes.map(|((at, alarm), cells)| (at.column(), Wake::new(at.0.y, alarm, &cells))).collect()
    }

    #[inline]
    fn mask(&mut self, at: ChunkPos, alarm: Alarm) -> &mut CellMask {
        if self.cells.get(self.last_used).is_none_or(|last| last.0 != (at, alarm)) {
            // A column's work goes upward, so the latest are the likeliest.
            self.last_used =
                self.cells.iter().rposition(|own| own.0 == (at, alarm)).unwrap_or_else(|| {
                    self.cells.push(((at, alarm), CellMask::EMPTY));
                    self.cells.len() - 1
                });
        }
        &mut self.cells[self.last_used].1
    }
}
