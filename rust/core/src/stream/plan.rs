//! Decides, from the observers' places, which columns are wanted and in what order.
//!
//! Nothing is stored for each column. What is wanted of one is worked out when it is asked, and a
//! step of an observer lists only the columns at the rims of its discs. The rest of a view is
//! scanned ring by ring, as the work in hand runs low.

use std::ops::{Index, IndexMut, Range};

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::{Levels, Observer, Settings};
use crate::base::coords::{Area, ChunkPos, ColumnPos, EDGE, RegionPos};
use crate::base::disc::{Disc, STEP};
use crate::base::limits::MAX_COORDINATE;

/// How far beyond its distance a chunk is kept, so that pacing along a border costs nothing.
const HYSTERESIS: i32 = 16;
/// An observer that moves further than this at once has its view scanned afresh.
const MAX_STRIDE: i32 = 32;
/// The columns of a wider disc are not listed when its observer jumps.
const MAX_LISTED_RADIUS: i32 = 160;
/// Columns this close come first even behind the observer, who may turn or step back.
const ALL_AROUND: f32 = 32.0;
/// The cosine of half the angle that counts as in view.
const IN_VIEW: f32 = 0.45;
/// The cosine of the turn that calls for a new order.
const TURNED: f32 = 0.94;

/// One of the two things that are built for a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Part {
    Mesh,
    Collider,
}

impl Part {
    pub const BOTH: [Self; 2] = [Self::Mesh, Self::Collider];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PerPart<T>(pub [T; 2]);

impl<T> Index<Part> for PerPart<T> {
    type Output = T;

    fn index(&self, part: Part) -> &T {
        &self.0[part as usize]
    }
}

impl<T> IndexMut<Part> for PerPart<T> {
    fn index_mut(&mut self, part: Part) -> &mut T {
        &mut self.0[part as usize]
    }
}

/// What the observers want of one part of a column's chunks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Want {
    pub build: Levels,
    /// Those that stay if they have been built. It includes `build`.
    pub keep: Levels,
}

/// A column's place in the order of work.
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    /// Lower comes first.
    pub priority: u32,
    /// From the nearest observer, in blocks.
    pub distance: i32,
    pub light: LightNeed,
}

/// Whose light a column needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LightNeed {
    None,
    /// Its own, for an observer without a view.
    Own,
    /// Its neighbours' too, which falls on its faces.
    Around,
}

impl LightNeed {
    pub fn columns(self, at: ColumnPos) -> impl Iterator<Item = ColumnPos> {
        let is_needed =
            move |&near: &ColumnPos| self == Self::Around || self == Self::Own && near == at;
        at.with_neighbours().into_iter().filter(is_needed)
    }
}

/// An observer, as far as the plan cares.
#[derive(Clone, Copy)]
struct Anchor {
    corner: IVec2,
    facing: Vec2,
    distances: PerPart<i32>,
    heights: Want,
    /// Every column that it wants within these distances has been listed as entering.
    scanned: PerPart<i32>,
    has_horizon: bool,
    simulation_distance: i32,
}

impl Anchor {
    fn new(observer: &Observer, plan: &Plan) -> Self {
        let Plan { ref settings, bounds, distance_limit, .. } = *plan;
        let limit = glam::IVec3::splat(2 * MAX_COORDINATE);
        let cell = observer.position.floor().as_ivec3().clamp(-limit, limit);
        let band = |margin| match settings.vertical_view_distance {
            0 => 0..bounds.layers().len(),
            distance => {
                levels_between(cell.y - distance - margin, cell.y + distance + margin, bounds)
            }
        };
        let distances = PerPart(
            observer
                .distances(settings)
                .map(|own| distance_limit.map_or(own, |limit| own.min(limit))),
        );
        Self {
            corner: cell.xz() & !(STEP - 1),
            facing: observer.facing.xz().as_vec2().normalize_or_zero(),
            distances,
            heights: Want {
                build: Levels::of_range(band(0)),
                keep: Levels::of_range(band(HYSTERESIS)),
            },
            scanned: PerPart::default(),
            has_horizon: observer.view_distance != Some(0),
            simulation_distance: settings.simulation_distance,
        }
    }

    fn disc(&self, radius: i32) -> Disc {
        Disc { corner: self.corner, radius, margin: 0 }
    }

    fn kept(&self, distance: i32, margin: i32) -> Disc {
        Disc { margin, ..self.disc(if distance > 0 { distance + HYSTERESIS } else { 0 }) }
    }

    /// The part whose distance light and readiness follow.
    fn main_part(&self) -> Part {
        if self.distances[Part::Mesh] > 0 { Part::Mesh } else { Part::Collider }
    }

    fn light_need(&self) -> LightNeed {
        if self.main_part() == Part::Mesh { LightNeed::Around } else { LightNeed::Own }
    }

    fn kept_light(&self, is_lit: bool) -> Disc {
        let margin = if self.light_need() == LightNeed::Around { EDGE } else { 0 };
        self.kept(if is_lit { self.distances[self.main_part()] } else { 0 }, margin)
    }

    /// Faces, light and the simulation all depend on the blocks of the columns beside them.
    fn kept_blocks(&self, is_lit: bool) -> [Disc; 2] {
        let light = self.kept_light(is_lit);
        [self.kept(self.reach(), EDGE), Disc { margin: light.margin + EDGE, ..light }]
    }

    fn reach(&self) -> i32 {
        self.distances.0.into_iter().fold(self.simulation_distance, i32::max)
    }

    fn all_kept(&self, is_lit: bool) -> [Disc; 5] {
        let [meshes, colliders] = self.distances.0.map(|distance| self.kept(distance, 0));
        let [for_faces, for_light] = self.kept_blocks(is_lit);
        [meshes, colliders, self.kept_light(is_lit), for_faces, for_light]
    }

    /// Whether it may be `old` after a stride, and wants the same of each column.
    fn follows(&self, old: &Self) -> bool {
        (self.corner - old.corner).abs().max_element() <= MAX_STRIDE
            && (self.distances, self.has_horizon) == (old.distances, old.has_horizon)
            && (self.heights, self.reach()) == (old.heights, old.reach())
    }

    fn has_turned_from(&self, old: &Self) -> bool {
        self.facing != old.facing && self.facing.dot(old.facing) < TURNED
    }

    /// The priority of a column and its distance, if the scan has reached it.
    fn rank(&self, at: ColumnPos) -> Option<(u32, i32)> {
        let scanned = self.scanned[Part::Mesh].max(self.scanned[Part::Collider]);
        self.disc(scanned).contains(at).then(|| {
            let toward = (at.0 * EDGE + EDGE / 2 - self.corner - STEP / 2).as_vec2();
            let distance = toward.length();
            let is_aside =
                self.facing != Vec2::ZERO && toward.dot(self.facing) < IN_VIEW * distance;
            let penalty = if is_aside { (distance - ALL_AROUND).max(0.0) * 2.0 } else { 0.0 };
            ((distance + penalty) as u32, distance as i32)
        })
    }
}

/// The levels of the chunks that hold the heights from `low` to `high`.
fn levels_between(low: i32, high: i32, bounds: Area) -> Range<usize> {
    let layers = bounds.layers();
    let level = |layer: i32| (layer.clamp(layers.start, layers.end) - layers.start) as usize;
    level(low >> 4)..level((high >> 4) + 1)
}

/// What a move of the observers has changed.
#[derive(Default)]
pub(crate) struct Shift {
    /// The columns that may be wanted for the first time.
    pub entered: Vec<ColumnPos>,
    /// The columns that may hold something that is no longer wanted.
    pub left: Vec<ColumnPos>,
    /// Whether any column may, since listing them would take too long.
    pub may_any_have_left: bool,
    /// Whether an observer has gone, or moved by more than a stride.
    pub has_jumped: bool,
}

pub(crate) struct Plan {
    settings: Settings,
    bounds: Area,
    observers: Vec<Observer>,
    anchors: Vec<Anchor>,
    /// How far a server lets this world see.
    distance_limit: Option<i32>,
}

impl Plan {
    pub fn new(settings: Settings, bounds: Area) -> Self {
        Self { settings, bounds, observers: Vec::new(), anchors: Vec::new(), distance_limit: None }
    }

    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn bounds(&self) -> Area {
        self.bounds
    }

    pub fn observers(&self) -> &[Observer] {
        &self.observers
    }

    /// The same observers, with nothing scanned yet.
    pub fn restart(&mut self, bounds: Area) {
        self.bounds = bounds;
        self.anchors = self.fresh_anchors().collect();
    }

    pub fn set_settings(&mut self, settings: Settings) -> Option<Shift> {
        self.settings = settings;
        self.follow_observers(false)
    }

    pub fn set_distance_limit(&mut self, limit: Option<i32>) -> Option<Shift> {
        let has_changed = std::mem::replace(&mut self.distance_limit, limit) != limit;
        has_changed.then(|| self.follow_observers(false)).flatten()
    }

    /// A turn changes only the order of work, so it counts only if `is_busy`.
    pub fn set_observers(&mut self, observers: &[Observer], is_busy: bool) -> Option<Shift> {
        self.observers.clear();
        self.observers.extend(observers.iter().filter(|observer| observer.position.is_finite()));
        self.follow_observers(is_busy)
    }

    pub fn want(&self, at: ColumnPos) -> PerPart<Want> {
        let mut wants = PerPart::<Want>::default();
        for anchor in &self.anchors {
            let gap = Disc::squared_gap(anchor.corner, at.0 * EDGE, (at.0 + 1) * EDGE);
            for (want, distance) in wants.0.iter_mut().zip(anchor.distances.0) {
                if gap < i64::from(anchor.kept(distance, 0).radius).pow(2) {
                    want.keep = want.keep | anchor.heights.keep;
                    if gap < i64::from(distance).pow(2) {
                        want.build = want.build | anchor.heights.build;
                    }
                }
            }
        }
        wants
    }

    /// The level from which a column's build needs blocks. Light carries less than a chunk, so one
    /// level under the lowest that is built is enough.
    pub fn floor(&self, at: ColumnPos) -> usize {
        if self.settings.vertical_view_distance == 0 {
            return 0;
        }
        let want = self.want(at);
        let lowest = (want[Part::Mesh].build | want[Part::Collider].build).iter().next();
        lowest.unwrap_or(self.bounds.layers().len()).saturating_sub(1)
    }

    /// The levels of a column that an observer without a view wants to be solid.
    pub fn viewless_levels(&self, at: ColumnPos) -> Levels {
        let viewless = self.anchors.iter().filter(|anchor| anchor.main_part() == Part::Collider);
        let near =
            viewless.filter(|anchor| anchor.disc(anchor.distances[Part::Collider]).contains(at));
        near.fold(Levels::NONE, |levels, anchor| levels | anchor.heights.build)
    }

    pub fn keeps_light(&self, at: ColumnPos) -> bool {
        self.anchors.iter().any(|anchor| anchor.kept_light(self.settings.lighting).contains(at))
    }

    pub fn keeps_blocks(&self, at: ColumnPos) -> bool {
        let mut discs =
            self.anchors.iter().flat_map(|anchor| anchor.kept_blocks(self.settings.lighting));
        discs.any(|disc| disc.contains(at))
    }

    /// Whether a column of the region may be wanted.
    pub fn is_near(&self, region: RegionPos) -> bool {
        let (min, max) = region.corners();
        self.anchors.iter().any(|anchor| {
            let reach = anchor.reach() + HYSTERESIS + 3 * EDGE;
            Disc::squared_gap(anchor.corner, min, max) < i64::from(reach).pow(2)
        })
    }

    /// Nothing for a column that no scan has reached.
    pub fn rank(&self, at: ColumnPos) -> Option<Rank> {
        let ranks = self.anchors.iter().filter_map(|anchor| anchor.rank(at));
        let (priority, distance) = ranks.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let lights = |anchor: &&Anchor| {
            self.settings.lighting && anchor.disc(anchor.distances[anchor.main_part()]).contains(at)
        };
        let light = self.anchors.iter().filter(lights).map(Anchor::light_need).max();
        Some(Rank { priority, distance, light: light.unwrap_or(LightNeed::None) })
    }

    /// The squared distance from the nearest observer to the chunk's middle.
    pub fn nearness(&self, at: ChunkPos) -> u64 {
        let middle = (at.area().min + EDGE / 2).as_dvec3();
        let distances =
            self.observers.iter().map(|observer| observer.position.distance_squared(middle));
        distances.map(|squared| squared as u64).min().unwrap_or(0)
    }

    /// The x and z of each observer that the horizon lies around, with its view distance.
    pub fn viewpoints(&self) -> impl Iterator<Item = (IVec2, i32)> + Clone {
        let viewers = self.anchors.iter().filter(|anchor| anchor.has_horizon);
        viewers.map(|anchor| (anchor.corner, anchor.distances[Part::Mesh]))
    }

    /// The columns that are simulated, as a disc for each observer.
    pub fn simulated(&self) -> impl Iterator<Item = Disc> + Clone {
        let distance = self.settings.simulation_distance;
        self.anchors.iter().filter(move |_| distance > 0).map(move |anchor| anchor.disc(distance))
    }

    pub fn is_scanned(&self) -> bool {
        self.anchors.iter().all(|anchor| anchor.scanned == anchor.distances)
    }

    /// Widens the least scanned disc by one ring, and returns that ring. Unless there `is_room` for
    /// more work, it does so only for a disc that lags behind another, since near work comes first.
    pub fn scan_ring(&mut self, is_room: bool) -> Option<impl Iterator<Item = ColumnPos> + use<>> {
        let furthest = self.anchors.iter().flat_map(|anchor| anchor.scanned.0).max()?;
        let discs = (0..self.anchors.len()).flat_map(|index| Part::BOTH.map(|part| (index, part)));
        let (index, part) = discs
            .filter(|&(index, part)| {
                self.anchors[index].scanned[part] < self.anchors[index].distances[part]
            })
            .min_by_key(|&(index, part)| self.anchors[index].scanned[part])?;
        let anchor = &mut self.anchors[index];
        let old = anchor.scanned[part];
        if !is_room && old + EDGE >= furthest {
            return None;
        }
        anchor.scanned[part] = (old + EDGE).min(anchor.distances[part]);
        Some(anchor.disc(anchor.scanned[part]).minus(anchor.disc(old), self.bounds))
    }

    /// Has all that lies beyond `distance` scanned again.
    pub fn forget_scans_beyond(&mut self, distance: i32) {
        let scans = self.anchors.iter_mut().flat_map(|anchor| &mut anchor.scanned.0);
        scans.for_each(|scanned| *scanned = distance.min(*scanned));
    }

    /// How many columns are wanted, and how many of them have been scanned and are not among
    /// `unfinished`. A column counts once for each observer that wants it.
    pub fn count_columns(&self, unfinished: impl Iterator<Item = ColumnPos> + Clone) -> [usize; 2] {
        let [mut wanted, mut finished] = [0, 0];
        for anchor in &self.anchors {
            let is_view_wider = anchor.distances[Part::Mesh] >= anchor.distances[Part::Collider];
            let widest = if is_view_wider { Part::Mesh } else { Part::Collider };
            let scanned = anchor.disc(anchor.scanned[widest]);
            wanted += anchor.disc(anchor.distances[widest]).len(self.bounds);
            finished += scanned.len(self.bounds);
            finished -= unfinished.clone().filter(|&at| scanned.contains(at)).count();
        }
        [wanted, finished]
    }

    fn fresh_anchors(&self) -> impl Iterator<Item = Anchor> {
        self.observers.iter().map(|observer| Anchor::new(observer, self))
    }

    fn follow_observers(&mut self, is_busy: bool) -> Option<Shift> {
        let is_same = |(new, old): (Anchor, &Anchor)| {
            new.corner == old.corner && new.follows(old) && !(is_busy && new.has_turned_from(old))
        };
        if self.observers.len() == self.anchors.len()
            && self.fresh_anchors().zip(&self.anchors).all(is_same)
        {
            return None;
        }
        let mut anchors: Vec<_> = self.fresh_anchors().collect();
        let mut unmatched: Vec<_> = self.anchors.iter().rev().collect();
        let mut shift = Shift::default();
        for new in &mut anchors {
            // Observers have no names, and one that leaves moves the others up the list.
            let Some(index) = unmatched.iter().rposition(|old| new.follows(old)) else { continue };
            let old = unmatched.remove(index);
            new.scanned = old.scanned;
            if new.corner == old.corner {
                continue;
            }
            for radius in new.scanned.0 {
                shift.entered.extend(new.disc(radius).minus(old.disc(radius), self.bounds));
            }
            let [before, after] = [old, new].map(|anchor| anchor.all_kept(self.settings.lighting));
            for (before, after) in before.into_iter().zip(after) {
                shift.left.extend(before.minus(after, self.bounds));
            }
        }
        shift.has_jumped = !unmatched.is_empty();
        for disc in unmatched.iter().flat_map(|old| old.kept_blocks(true)) {
            if disc.radius <= MAX_LISTED_RADIUS {
                shift.left.extend(disc.minus(Disc { radius: 0, ..disc }, self.bounds));
            } else {
                shift.may_any_have_left = true;
            }
        }
        self.anchors = anchors;
        Some(shift)
    }
}
