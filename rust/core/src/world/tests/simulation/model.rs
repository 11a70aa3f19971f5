//! The simulation's rules, cell by cell, with none of its masks, chunks, snapshots or second ids.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, IVec3, Vec3Swizzles};

use crate::base::coords::{Area, Cell, ColumnPos};
use crate::base::disc::Disc;

pub const FALLING: u8 = 16;
const SIDES: [IVec3; 4] = [IVec3::NEG_X, IVec3::X, IVec3::NEG_Z, IVec3::Z];
const AROUND: [IVec3; 6] = [IVec3::NEG_X, IVec3::X, IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fluid {
    Water,
    Lava,
}

impl Fluid {
    fn reach(self) -> u8 {
        if self == Self::Water { 7 } else { 3 }
    }

    fn period(self) -> u64 {
        if self == Self::Water { 5 } else { 12 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Air,
    Stone,
    Sand,
    Gravel,
    Reed,
    Vine,
    Liquid(Fluid, u8),
}

use Thing::*;

impl Thing {
    pub fn name(self) -> String {
        match self {
            Liquid(fluid, 0) => format!("{fluid:?}"),
            Liquid(fluid, FALLING) => format!("{fluid:?}[flow=falling]"),
            Liquid(fluid, stage) => format!("{fluid:?}[flow={stage}]"),
            other => format!("{other:?}"),
        }
        .to_lowercase()
    }

    pub fn falls(self) -> bool {
        matches!(self, Sand | Gravel)
    }

    fn is_firm(self) -> bool {
        self == Stone || self.falls()
    }

    fn is_source(self) -> bool {
        matches!(self, Liquid(_, 0))
    }

    fn is_open(self) -> bool {
        !self.is_firm() && !self.is_source()
    }
}

/// Since when, when it is due, whether it is a disturbance, and the cell with y first.
type Wake = (u64, u64, bool, [i32; 3]);

#[derive(Clone)]
pub struct Model {
    pub bounds: Area,
    pub things: BTreeMap<[i32; 3], Thing>,
    pub tick: u64,
    pub broken: Vec<[i32; 3]>,
    wakes: BTreeSet<Wake>,
    discs: Vec<Disc>,
    /// When the time of each column outside the discs stopped.
    absent: BTreeMap<[i32; 2], u64>,
    has_liquid: bool,
}

impl Model {
    pub fn new(bounds: Area, thing: impl Fn(IVec3) -> Thing) -> Self {
        let things: BTreeMap<_, _> =
            bounds.points().map(|cell| (cell.into(), thing(cell))).collect();
        let has_liquid = things.values().any(|thing| thing.is_source());
        let (wakes, discs, absent, broken) = Default::default();
        Self { bounds, things, tick: 0, broken, wakes, discs, absent, has_liquid }
    }

    pub fn is_settled(&self) -> bool {
        self.wakes.is_empty()
    }

    /// The cells that would change if they were woken.
    pub fn restless(&self) -> Vec<IVec3> {
        let blocks = Blocks(&self.things);
        let is_restless = |&cell: &IVec3| {
            blocks.fate(cell).is_some()
                || blocks.at(cell).falls() && !blocks.at(cell - IVec3::Y).is_firm()
        };
        self.bounds.points().filter(is_restless).collect()
    }

    pub fn set(&mut self, cell: IVec3, thing: Thing) {
        if self.things.insert(cell.into(), thing) != Some(thing) {
            self.wake(cell, self.tick, self.tick + 1, true);
        }
    }

    pub fn set_discs(&mut self, discs: Vec<Disc>) {
        self.discs = discs;
        for column in self.bounds.columns().map(|at| at.0) {
            if !self.is_simulated(column) {
                self.absent.entry(column.into()).or_insert(self.tick);
            } else if let Some(since) = self.absent.remove(&column.to_array()) {
                let delay = (self.tick - since).next_multiple_of(2);
                let own: Vec<_> =
                    self.wakes.extract_if(.., |wake| cell_of(wake).xz() >> 4 == column).collect();
                self.wakes.extend(
                    own.into_iter().map(|wake| (wake.0 + delay, wake.1 + delay, wake.2, wake.3)),
                );
            }
        }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        let (tick, old) = (self.tick, self.things.clone());
        let before = Blocks(&old);
        let is_due = |wake: &&Wake| wake.1 <= tick && self.is_simulated(cell_of(wake).xz() >> 4);
        let due: Vec<_> = self.wakes.iter().filter(is_due).copied().collect();
        due.iter().for_each(|wake| _ = self.wakes.remove(wake));
        let (mut seen, mut may_fall) = (BTreeSet::new(), BTreeSet::new());
        for wake @ (since, due, is_disturbance, place) in due {
            let cell = cell_of(&wake);
            if is_disturbance {
                let near =
                    Area::new(cell - IVec3::new(6, 0, 6), cell + IVec3::new(7, 2, 7)).points();
                let is_flow = |&other: &IVec3| matches!(before.at(other), Liquid(_, 1..));
                let flows = near
                    .filter(|other| (other - cell).xz().abs().element_sum() <= 6)
                    .filter(is_flow);
                flows.chain([cell]).for_each(|own| {
                    self.wake_around((own, before.at(own)), since, tick + 1, before)
                });
            } else if !seen.insert(place) {
            } else if before.at(cell).falls() {
                match due.next_multiple_of(2) {
                    even if even <= tick => _ = may_fall.insert(place),
                    even => self.wake(cell, since, even, false),
                }
            } else if let Some((new, period)) = before.fate(cell) {
                match period {
                    Some(period) if tick < since + period => {
                        self.wake(cell, since, since + period, false)
                    }
                    _ => self.change(cell, new, period.unwrap_or(1), before),
                }
            } else if matches!(before.at(cell), Air | Reed | Vine) {
                before
                    .preferred_to(cell)
                    .into_iter()
                    .for_each(|other| self.wake(other, since, tick + 1, false));
            }
        }
        let mut passed = BTreeSet::new();
        for [y, x, z] in may_fall {
            if !passed.contains(&[y, x, z]) {
                passed.extend(self.fall(IVec3::new(x, y, z), before).map(|y| [y, x, z]));
            }
        }
    }

    /// Returns the heights that the stack went through.
    fn fall(&mut self, bottom: IVec3, before: Blocks) -> std::ops::Range<i32> {
        let under = Blocks(&self.things).at(bottom - IVec3::Y);
        if under.is_firm() {
            return 0..0;
        }
        let mut cell = bottom;
        while let Some(&thing) = self.things.get(&cell.to_array()).filter(|thing| thing.falls()) {
            self.change(cell - IVec3::Y, thing, 2, before);
            cell.y += 1;
        }
        let (top, sides) = (cell - IVec3::Y, SIDES.map(|side| before.at(cell - IVec3::Y + side)));
        let is_held = sides.contains(&under) || before.at(cell) == under || sides == [Stone; 4];
        self.change(top, if under.is_source() && is_held { under } else { Air }, 2, before);
        bottom.y..cell.y
    }

    fn change(&mut self, cell: IVec3, new: Thing, delay: u64, before: Blocks) {
        let old = self.things.insert(cell.into(), new).unwrap();
        self.broken.extend(matches!(old, Reed | Vine).then_some(cell.to_array()));
        if old != new {
            self.wake_around((cell, new), self.tick, self.tick + delay, before);
            if self.has_liquid && !(old.is_open() && new.is_open()) {
                self.wake(cell, self.tick, self.tick + 1, true);
            }
        }
    }

    fn wake_around(&mut self, (cell, thing): (IVec3, Thing), since: u64, due: u64, before: Blocks) {
        let near = AROUND.map(|way| cell + way);
        let sources = near.into_iter().filter(|&near| before.at(near).is_source());
        let fed = sources.flat_map(|source| {
            SIDES.into_iter().chain([IVec3::NEG_Y]).map(move |way| source + way)
        });
        let near = near
            .into_iter()
            .filter(|&own| matches!(thing, Liquid(..)) || before.at(own) != Air || own.y > cell.y);
        for woken in fed.filter(|&fed| before.at(fed).is_open()).chain(near).chain([cell]) {
            self.wake(woken, since, due, false);
        }
    }

    fn wake(&mut self, cell: IVec3, mut since: u64, mut due: u64, is_disturbance: bool) {
        if let Some(&stopped) = self.absent.get(&(cell.xz() >> 4u8).to_array()) {
            (since, due) = (stopped, stopped + due - self.tick);
        }
        if self.bounds.contains(Cell(cell)) {
            self.wakes.insert((since, due, is_disturbance, cell.yxz().into()));
        }
    }

    fn is_simulated(&self, column: IVec2) -> bool {
        self.discs.iter().any(|disc| disc.contains(ColumnPos(column)))
    }
}

fn cell_of(wake: &Wake) -> IVec3 {
    IVec3::from(wake.3).yxz()
}

#[derive(Clone, Copy)]
struct Blocks<'a>(&'a BTreeMap<[i32; 3], Thing>);

impl Blocks<'_> {
    fn at(self, cell: IVec3) -> Thing {
        self.0.get(&cell.to_array()).copied().unwrap_or(Stone)
    }

    /// What a cell becomes, with the period that it has to wait.
    fn fate(self, cell: IVec3) -> Option<(Thing, Option<u64>)> {
        let own = self.at(cell);
        let holder = self.at(cell + if own == Vine { IVec3::Y } else { IVec3::NEG_Y });
        let touches_water =
            AROUND.iter().any(|&way| matches!(self.at(cell + way), Liquid(Fluid::Water, _)));
        match own {
            Reed | Vine if !holder.is_firm() && holder != own => Some((Air, None)),
            Liquid(Fluid::Lava, _) if touches_water => Some((Stone, None)),
            _ if !own.is_open() => None,
            _ => match (own, self.inflow(cell)) {
                (_, Some((fluid, stage))) => {
                    Some((Liquid(fluid, stage), Some(fluid.period()))).filter(|new| new.0 != own)
                }
                (Liquid(fluid, _), None) => Some((Air, Some(fluid.period()))),
                _ => None,
            },
        }
    }

    fn inflow(self, cell: IVec3) -> Option<(Fluid, u8)> {
        let feeder = |at: IVec3| match (self.at(at), self.at(cell)) {
            (Liquid(fluid, _), Liquid(own, _)) if fluid != own => None,
            (Liquid(fluid, stage), _) => Some((fluid, stage)),
            _ => None,
        };
        let (water, below) = (Some((Fluid::Water, 0)), self.at(cell - IVec3::Y));
        let springs = SIDES.iter().filter(|&&side| feeder(cell + side) == water).count();
        if springs >= 2 && (below.is_firm() || below == Liquid(Fluid::Water, 0)) {
            return water;
        }
        let from_sides = SIDES.iter().filter_map(|&side| {
            let (from, (fluid, stage)) = (cell + side, feeder(cell + side)?);
            let steps = |at| self.steps_down(at, 4.min(fluid.reach() - 1));
            let next = stage % FALLING + 1;
            let spreads = stage == 0 || self.at(from - IVec3::Y).is_firm();
            let is_fed = next <= fluid.reach()
                && spreads
                && SIDES.iter().all(|&way| steps(cell) <= steps(from + way));
            is_fed.then_some((fluid, next))
        });
        let from_above = feeder(cell + IVec3::Y).map(|(fluid, _)| (fluid, FALLING));
        from_above.or_else(|| from_sides.min_by_key(|own| own.1))
    }

    /// The dry cells that the sources beside `cell` head for in its place.
    fn preferred_to(self, cell: IVec3) -> Vec<IVec3> {
        let mut preferred = Vec::new();
        for from in SIDES.map(|side| cell + side) {
            let Liquid(fluid, 0) = self.at(from) else { continue };
            let steps = |at| self.steps_down(at, 4.min(fluid.reach() - 1));
            let nearer =
                SIDES.map(|side| from + side).into_iter().filter(|&own| steps(own) < steps(cell));
            preferred.extend(nearer.filter(|&own| !matches!(self.at(own), Liquid(..))));
        }
        preferred
    }

    /// The steps through open cells to one with a way down, or one more than `sight`.
    fn steps_down(self, start: IVec3, sight: u8) -> u8 {
        let mut reached = vec![start];
        for steps in 0..=sight {
            reached.retain(|&cell| self.at(cell).is_open());
            if reached.iter().any(|&cell| !self.at(cell - IVec3::Y).is_firm()) {
                return steps;
            }
            reached = reached.iter().flat_map(|&cell| SIDES.map(|side| cell + side)).collect();
            reached.sort_unstable_by_key(IVec3::to_array);
            reached.dedup();
        }
        sight + 1
    }
}
