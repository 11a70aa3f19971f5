//! Where trees, boulders and wrecks stand.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};

use super::ground::Ground;
use super::survey::Survey;
use super::{Form, Land};
use crate::base::coords::{ColumnPos, EDGE};
use crate::blocks::block::Block;
use crate::source::PlacedStructure;
use crate::source::landscape::noise::Dice;
use crate::source::landscape::scatter::{Scattered, THICKEST, scattered};
use crate::source::landscape::stamp::Stamp;
use crate::source::landscape::{Habitat, Structure};

pub(super) const STEEPEST: f64 = 1.0;
/// Nothing hides the view from the origin within this.
const CLEARING: f64 = 14.0;

impl Land {
    /// Those of a `wanted` kind whose middle is in the column.
    pub(super) fn scattered_in(
        &self,
        column: ColumnPos,
        wanted: impl Fn(&Structure) -> bool,
    ) -> Vec<PlacedStructure> {
        let chances = self.settings.biomes.iter().flat_map(|biome| {
            [Habitat::Land, Habitat::SeaBed].map(|habitat| {
                let options = scattered(biome, habitat).scan(0.0, |sum, (structure, chance)| {
                    *sum += chance;
                    Some((structure, *sum))
                });
                options.filter(|option| wanted(option.0)).fold(0.0, |_, option| option.1)
            })
        });
        // A roll above this picks none of them, so rare kinds that are listed first are quick to find.
        let limit = chances.fold(0.0, f64::max) * THICKEST;
        let mut survey = Survey::new(self);
        let places = self.scatter.places(self.dice, [column.0 * EDGE, (column.0 + 1) * EDGE]);
        let found = places
            .filter(|place| { place.2 }.fraction() < limit)
            .filter_map(|place| survey.scattered_at(place));
        found.filter(|found| wanted(found.structure)).map(|found| found.describe()).collect()
    }
}

impl<'a> Survey<'a> {
    /// All that may reach into the box, in an order that is the same for every box.
    pub fn scattered_around(&mut self, min: IVec2, max: IVec2) -> Vec<Scattered<'a>> {
        let Land { scatter, dice, .. } = self.land;
        let places = scatter.places(*dice, [min - scatter.reach, max + scatter.reach]);
        places.filter_map(|place| self.scattered_at(place)).collect()
    }

    fn scattered_at(&mut self, (at, id, mut dice): (IVec2, i64, Dice)) -> Option<Scattered<'a>> {
        let (land, ground) = (self.land, self.ground(at));
        let floor = ground.floors().nth(dice.of("floor").below(ground.floors().count()))?;
        let is_sunken = floor.start < land.sea_level;
        let habitat = if is_sunken { Habitat::SeaBed } else { Habitat::Land };
        let thickness = (1.0 + 1.3 * ground.patch).clamp(0.15, THICKEST);
        let options = scattered(&land.settings.biomes[ground.biome], habitat);
        let structure = dice.choose(options.map(|(own, chance)| (own, chance * thickness)))?;
        let template = &structure.templates[dice.below(structure.templates.len())];
        let foot = ivec3(at.x, floor.start, at.y);
        let stamp = Stamp::centered(template, foot, dice.below(4) as u8);

        let reach = template.size[0].max(template.size[2]) / 2;
        let roof = if is_sunken { floor.end.min(land.sea_level - 1) } else { floor.end };
        let clearing = if matches!(land.form, Form::Relief(_)) { CLEARING } else { 2.0 };
        let is_fit = stamp.area().max.y <= roof
            && ground.slope < STEEPEST
            && ground.cliff > f64::from(reach + 3)
            && (is_sunken || land.cover(&ground, foot.y).is_fertile)
            && at.as_dvec2().length() > clearing + f64::from(reach)
            && self.site(at).is_none_or(|site| !site.covers(&land.settings, at, reach + 2))
            && self.carries(stamp, foot, &ground);
        is_fit.then_some(Scattered { structure, stamp, foot, id })
    }

    /// Whether there is ground under its middle, and under each end of its lowest layer.
    fn carries(&mut self, stamp: Stamp, foot: IVec3, middle: &Ground) -> bool {
        let land = self.land;
        let is_undermined =
            |ground: &Ground, cell: IVec3| ground.is_open && land.caves.is_hollow(cell - IVec3::Y);
        let template = stamp.template;
        let sole = (0..template.size[0] * template.size[2])
            .map(|index| ivec3(index % template.size[0], 0, index / template.size[0]))
            .filter(|&cell| template.block(cell) != Block::AIR)
            .map(|cell| stamp.place(cell).xz());
        let ends = [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)]
            .map(|way| sole.clone().max_by_key(|at| at.dot(way)));
        let heights = foot.y - template.depth..=foot.y + template.depth.min(1);
        !is_undermined(middle, foot)
            && ends.into_iter().flatten().filter(|&at| at != foot.xz()).all(|at| {
                let ground = self.ground(at);
                let floor = ground.floors().find(|floor| heights.contains(&floor.start));
                floor.is_some_and(|floor| {
                    (floor.start < land.sea_level) == (foot.y < land.sea_level)
                        && !is_undermined(&ground, ivec3(at.x, floor.start, at.y))
                })
            })
    }
}
