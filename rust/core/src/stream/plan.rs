//! Decides, from the observers' places, which columns are wanted and in what order.

use std::time::Instant;

use glam::{IVec2, Vec2, Vec3Swizzles, ivec3};

use super::column::{Column, Part, PerPart, Want};
use super::{Observer, Streamer};
use crate::base::coords::{Area, ColumnPos, EDGE, RegionPos};
use crate::base::limits::MAX_COORDINATE;

/// Observers are placed to within this many blocks, so that small moves need no new plan.
const TILE: i32 = 4;
/// How far beyond its distance a column is kept.
const HYSTERESIS: i32 = 16;
/// Columns this close come first even behind the observer, who may turn or step back.
const ALL_AROUND: i32 = 32;
/// The cosine of half the angle that counts as in view.
const IN_VIEW: f32 = 0.45;
/// The cosine of the turn that calls for a new order.
const TURNED: f32 = 0.94;

/// An observer, as far as the plan cares.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    /// The lowest cell of its tile.
    pub tile: IVec2,
    facing: Vec2,
}

impl Anchor {
    fn new(observer: &Observer) -> Self {
        let limit = IVec2::splat(2 * MAX_COORDINATE);
        let cell = observer.position.xz().floor().as_ivec2().clamp(-limit, limit);
        Self {
            tile: cell & !(TILE - 1),
            facing: observer.facing.xz().as_vec2().normalize_or_zero(),
        }
    }

    /// The squared distance between the tile and the cells from `min` up to `max`.
    fn squared_gap(self, min: IVec2, max: IVec2) -> i64 {
        (min - self.tile - TILE).max(self.tile - max).max(IVec2::ZERO).as_i64vec2().length_squared()
    }

    fn priority(self, column: ColumnPos) -> u32 {
        let toward = (column.0 * EDGE + EDGE / 2 - self.tile - TILE / 2).as_vec2();
        let distance = toward.length();
        let out_of_view = self.facing != Vec2::ZERO && toward.dot(self.facing) < IN_VIEW * distance;
        let penalty = if out_of_view { (distance - ALL_AROUND as f32).max(0.0) * 2.0 } else { 0.0 };
        (distance + penalty) as u32
    }
}

fn want(squared_gap: i64, radius: i32) -> Want {
    match radius {
        0 => Want::Drop,
        _ if squared_gap < i64::from(radius).pow(2) => Want::Build,
        _ if squared_gap < i64::from(radius + HYSTERESIS).pow(2) => Want::Keep,
        _ => Want::Drop,
    }
}

impl Streamer {
    pub fn set_observers(&mut self, observers: &[Observer]) {
        self.observers.clear();
        self.observers.extend(observers.iter().filter(|observer| observer.position.is_finite()));
        let anchors = self.observers.iter().map(Anchor::new);
        // The order matters only while there is work to put in order.
        let is_busy = !self.todo.is_empty();
        let differs = |(new, old): (Anchor, &Anchor)| {
            let turned = new.facing != old.facing && new.facing.dot(old.facing) < TURNED;
            new.tile != old.tile || turned && is_busy
        };
        if anchors.len() == self.anchors.len() && !anchors.clone().zip(&self.anchors).any(differs) {
            return;
        }
        // A plan and a sweep would fill the frame between them. After a small step, the plan can wait.
        let is_step =
            |(new, old): (Anchor, &Anchor)| (new.tile - old.tile).abs().max_element() <= TILE;
        let may_wait = anchors.len() == self.anchors.len()
            && anchors.clone().zip(&self.anchors).all(is_step)
            && self.sight.has_eye_moved();
        self.anchors.clear();
        self.anchors.extend(anchors);
        self.plan_due.get_or_insert(self.frame + 1);
        if !may_wait {
            self.plan_due = Some(self.frame);
        }
        self.plan_if_due();
    }

    pub(super) fn plan_if_due(&mut self) {
        if self.plan_due.is_some_and(|due| due <= self.frame) {
            let began = Instant::now();
            self.plan();
            self.owed_time += began.elapsed();
        }
    }

    /// Whether a column of the region may be wanted.
    pub fn is_near(&self, region: RegionPos) -> bool {
        let (min, max) = region.corners();
        let reach = i64::from(self.reach() + HYSTERESIS + 3 * EDGE);
        self.anchors.iter().any(|anchor| anchor.squared_gap(min, max) < reach * reach)
    }

    pub(super) fn plan(&mut self) {
        self.plan_due = None;
        for column in self.columns.values_mut() {
            column.want = PerPart::default();
            (column.want_blocks, column.want_light) = (Want::Drop, Want::Drop);
            column.priority = u32::MAX;
        }
        for index in 0..self.anchors.len() {
            self.want_around(self.anchors[index]);
        }

        self.todo.clear();
        self.retiring.clear();
        self.columns_in_view = 0;
        for (&at, column) in &mut self.columns {
            let is_in_view = column.want.0.contains(&Want::Build);
            self.columns_in_view += usize::from(is_in_view);
            if column.done_for == Some(column.wants()) && !column.is_light_outdated {
                continue;
            }
            for part in Part::BOTH {
                if let (Some(ticket), Want::Drop) = (&column.building, column.want[part]) {
                    ticket.withdraw_all(part);
                }
            }
            for job in
                [(&column.generating, column.want_blocks), (&column.lighting, column.want_light)]
            {
                if let (Some(ticket), Want::Drop) = job {
                    ticket.cancel();
                }
            }
            let (is_due, needs_retiring) =
                (column.needs_build() || is_in_view && !column.announced, column.needs_retiring());
            self.todo.extend(is_due.then_some((column.priority, at)));
            self.retiring.extend(needs_retiring.then_some(at));
            if column.is_light_outdated && column.light.is_some() {
                self.to_relight.insert(at);
            }
            let is_done = !is_due && !needs_retiring && column.jobs().next().is_none();
            column.done_for = is_done.then_some(column.wants());
        }
        self.todo.sort_unstable_by_key(|&(priority, at)| (priority, at.0.to_array()));
        self.owes_view_ready |= !self.todo.is_empty();
    }

    fn reach(&self) -> i32 {
        self.context.settings.view_distance.max(self.context.settings.collision_distance)
    }

    fn want_around(&mut self, anchor: Anchor) {
        let (settings, bounds, reach) = (self.context.settings, self.context.bounds, self.reach());
        let tile = ivec3(anchor.tile.x, 0, anchor.tile.y);
        let mut square = Area::new(tile, tile + TILE).grown(reach + HYSTERESIS + 2 * EDGE);
        (square.min.y, square.max.y) = (bounds.min.y, bounds.max.y);
        let levels = bounds.layers().len();
        for at in square.intersection(bounds).columns() {
            let (min, max) = (at.0 * EDGE, (at.0 + 1) * EDGE);
            let [gap, beside, two_away] =
                [0, EDGE, 2 * EDGE].map(|by| anchor.squared_gap(min - by, max + by));
            let lit_distance = if settings.lighting { settings.view_distance } else { 0 };
            let want_blocks = want(beside, reach).max(want(two_away, lit_distance));
            let column = match want_blocks {
                Want::Drop => continue,
                Want::Keep => match self.columns.get_mut(&at) {
                    Some(column) => column,
                    None => continue,
                },
                Want::Build => self.columns.entry(at).or_insert_with(|| Column::new(levels)),
            };
            column.want_light = column.want_light.max(want(beside, lit_distance));
            column.want[Part::Mesh] =
                column.want[Part::Mesh].max(want(gap, settings.view_distance));
            column.want[Part::Collider] =
                column.want[Part::Collider].max(want(gap, settings.collision_distance));
            column.want_blocks = column.want_blocks.max(want_blocks);
            column.priority = column.priority.min(anchor.priority(at));
        }
    }
}
