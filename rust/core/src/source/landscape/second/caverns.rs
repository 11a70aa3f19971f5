//! Caves, and what is in them: lava, pools, and what grows on their floors and roofs.

use glam::{IVec3, Vec3Swizzles, ivec3};

use super::column::Grounds;
use super::ground::NO_GROUND;
use super::pillar::Pillar;
use super::{Form, Land};
use crate::base::coords::{Area, Cell, EDGE};
use crate::blocks::block::Block;
use crate::source::landscape::caves::Lattice;

const LAVA_DEPTH: i32 = 2;
/// The chance that a chunk with a fit place has a pool.
const POOLS: f64 = 0.3;
/// Plants and pools keep this far under the ground, out of the daylight.
const DARKNESS: i32 = 9;

impl Land {
    /// No cave goes under this height.
    pub(super) fn cave_floor(&self) -> i32 {
        self.settings.lava.as_ref().map_or(NO_GROUND + 2 * EDGE, |lava| lava.level - LAVA_DEPTH)
    }

    /// `room` is a structure that will be buried nearby.
    pub(super) fn dig_caves(
        &self,
        grounds: &Grounds,
        ceilings: &[i32; 256],
        room: Option<Area>,
        pillar: &mut Pillar,
    ) {
        // A density has no one ground to keep its caves under, so the water runs into them.
        let (flood_level, flood) = match &self.settings.lava {
            _ if matches!(self.form, Form::Density(_)) => (self.sea_level, self.water),
            Some(lava) => (lava.level, self.palette.block(&lava.block)),
            None => (NO_GROUND, Block::AIR),
        };
        let (floor, mut hollows, mut lattice) = (self.cave_floor(), Vec::new(), Lattice::default());
        for (at, blocks) in pillar.chunks_mut().filter(|(at, _)| at.area().max.y > floor) {
            let first = hollows.len();
            self.caves.for_each_hollow((at, &mut lattice), ceilings, |cell| {
                let (old, y) = (&mut blocks[cell.index()], cell.0.y);
                if y >= floor && *old != Block::AIR {
                    *old = if y < flood_level { flood } else { Block::AIR };
                    let is_dark = y < grounds[cell.index() % 256].1.top() - DARKNESS;
                    hollows.extend((is_dark && y >= flood_level).then_some(cell.0));
                }
            });
            let ceiling = ceilings.iter().copied().fold(i32::MAX, i32::min);
            let is_fit = |basin: Area| {
                at.area().encloses(basin)
                    && basin.min.y >= flood_level
                    && basin.max.y <= ceiling
                    && room.is_none_or(|room| !room.overlaps(basin))
            };
            let mut dice = self.dice.of("pools").at(at.column().0).with(at.0.y);
            if self.water != Block::AIR && dice.fraction() < POOLS {
                let radius = 3 + dice.below(3) as i32;
                let around = ivec3(radius + 1, 3, radius + 1);
                let mut places = hollows[first..].iter().filter(|&&cell| {
                    is_fit(Area::new(cell - around, cell + around + 1))
                        && blocks[Cell(cell - IVec3::Y).index()] == self.rock
                });
                if let Some(&middle) = places.next() {
                    self.dig_pool(middle, radius, |cell, block| blocks[Cell(cell).index()] = block);
                }
            }
        }
        self.furnish(grounds, &hollows, pillar);
    }

    /// A bowl under `middle`, lined with rock so that it holds its water, and a dome over it.
    fn dig_pool(&self, middle: IVec3, radius: i32, mut set: impl FnMut(IVec3, Block)) {
        let dice = self.dice.of("shores");
        let is_inside = |away: IVec3| {
            let fray = 0.25 * dice.at((middle + away).xz() >> 1).fraction();
            let across = away.xz().as_dvec2().length_squared() / f64::from(radius * radius);
            let up = (f64::from(away.y) + 0.5) / if away.y < 0 { 2.2 } else { 3.2 };
            across + up * up + fray < 1.15
        };
        let is_wet = |away: IVec3| away.y < 0 && is_inside(away);
        let around = ivec3(radius + 1, 3, radius + 1);
        for away in Area::new(-around, around + 1).points() {
            let beside = [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z, IVec3::Y];
            match () {
                () if is_wet(away) => set(middle + away, self.water),
                () if beside.iter().any(|&way| is_wet(away + way)) => set(middle + away, self.rock),
                () if is_inside(away) => set(middle + away, Block::AIR),
                () => {}
            }
        }
    }

    fn furnish(&self, grounds: &Grounds, hollows: &[IVec3], pillar: &mut Pillar) {
        let [floors, roofs] = ["floors", "roofs"].map(|purpose| self.dice.of(purpose));
        for &cell in hollows {
            let own = &self.dressings[grounds[Cell(cell).index() % 256].1.biome];
            let [below, here, above] = [-1, 0, 1].map(|up| pillar.get(cell + IVec3::Y * up));
            let plant = match (below == Some(self.rock), above == Some(self.rock)) {
                _ if here != Some(Block::AIR) => None,
                (true, false) => own.cave_floor.at(floors, cell),
                (false, true) => own.cave_roof.at(roofs, cell),
                _ => None,
            };
            if let Some(plant) = plant {
                pillar.set(cell, plant);
            }
        }
    }
}
