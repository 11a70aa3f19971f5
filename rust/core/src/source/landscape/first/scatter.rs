//! Where trees, boulders and the like stand.

use glam::{IVec2, IVec3, ivec3};

use super::Land;
use super::relief::CLEARING_RADIUS;
use crate::base::coords::{ColumnPos, EDGE};
use crate::source::PlacedStructure;
use crate::source::landscape::scatter::{Scattered, THICKEST, scattered};
use crate::source::landscape::stamp::Stamp;
use crate::source::landscape::{Habitat, Structure};

pub(super) const STEEPEST: f64 = 0.9;

impl Land {
    /// All that reach into the column, in an order that is the same for every column.
    pub(super) fn scattered_around(&self, column: ColumnPos) -> Vec<Scattered<'_>> {
        let (min, reach) = (column.0 * EDGE, self.scatter.reach);
        self.scattered_within(min - reach, min + EDGE + reach).collect()
    }

    /// Those of a `wanted` kind whose middle is in the column.
    pub(super) fn scattered_in(
        &self,
        column: ColumnPos,
        wanted: impl Fn(&Structure) -> bool,
    ) -> Vec<PlacedStructure> {
        if !self.settings.structures().any(&wanted) {
            return Vec::new();
        }
        let found = self
            .scattered_within(column.0 * EDGE, (column.0 + 1) * EDGE)
            .filter(|found| wanted(found.structure));
        found.map(|found| found.describe()).collect()
    }

    pub(super) fn scattered_within(
        &self,
        min: IVec2,
        max: IVec2,
    ) -> impl Iterator<Item = Scattered<'_>> {
        self.scatter.places(self.dice, [min, max]).filter_map(move |(at, id, mut dice)| {
            let site = self.site_around(at);
            let ground = self.ground_beside(at, site.as_deref());
            let biome = &self.settings.biomes[ground.biome];
            let thickness = (1.0 + ground.patch).clamp(0.3, THICKEST);
            let structure = dice.choose(
                scattered(biome, Habitat::Land)
                    .map(|(structure, chance)| (structure, chance * thickness)),
            )?;
            let foot = ivec3(at.x, ground.top, at.y);
            let is_unfit = ground.is_beach
                || ground.slope > STEEPEST
                || ground.is_above_tree_line(biome)
                || at.as_dvec2().length() < CLEARING_RADIUS + f64::from(self.scatter.reach)
                || site.is_some_and(|site| site.is_within(at, self.scatter.reach + 1))
                || ground.cave_ceiling == ground.top && self.caves.is_hollow(foot - IVec3::Y);
            let template = &structure.templates[dice.below(structure.templates.len())];
            let stamp = Stamp::centered(template, foot, dice.below(4) as u8);
            (!is_unfit).then_some(Scattered { structure, stamp, foot, id })
        })
    }
}
