//! Trees, boulders and the like: at most one in each square of 4 x 4 blocks.

use glam::{IVec2, IVec3, ivec2, ivec3};

use super::relief::CLEARING_RADIUS;
use super::stamp::Stamp;
use super::{Biome, Land, Landscape, Placement, Structure};
use crate::base::coords::{ColumnPos, EDGE};
use crate::source::PlacedStructure;

const SQUARE: i32 = 4;
const SQUARES_PER_COLUMN: f64 = 16.0;
pub(super) const STEEPEST: f64 = 0.9;
/// Groves have up to this many times the average.
const THICKEST: f64 = 1.6;

/// What is true of all the scattered structures.
pub(super) struct Extent {
    /// How far one reaches from its middle.
    pub reach: i32,
    /// The greatest chance that a square has one.
    chance: f64,
}

pub(super) fn scattered(biome: &Biome) -> impl Iterator<Item = (&Structure, f64)> {
    let structures =
        biome.structures.iter().filter(|structure| structure.placement == Placement::Scattered);
    structures.map(|structure| (structure, structure.frequency / SQUARES_PER_COLUMN))
}

impl Extent {
    pub fn new(settings: &Landscape) -> Self {
        let templates = settings
            .biomes
            .iter()
            .flat_map(scattered)
            .flat_map(|(structure, _)| &structure.templates);
        let chances =
            settings.biomes.iter().map(|biome| scattered(biome).map(|option| option.1).sum());
        Self {
            reach: templates
                .map(|template| template.size[0].max(template.size[2]) / 2)
                .max()
                .unwrap_or(0),
            chance: chances.fold(0.0, f64::max) * THICKEST,
        }
    }
}

pub(super) struct Scattered<'a> {
    pub structure: &'a Structure,
    pub stamp: Stamp<'a>,
    /// The cell above the ground at its middle.
    pub foot: IVec3,
    id: i64,
}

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
        if !self.settings.biomes.iter().flat_map(scattered).any(|option| wanted(option.0)) {
            return Vec::new();
        }
        let found = self
            .scattered_within(column.0 * EDGE, (column.0 + 1) * EDGE)
            .filter(|found| wanted(found.structure));
        let described = found.map(|Scattered { structure, stamp, id, .. }| PlacedStructure {
            id,
            name: structure.name.clone(),
            area: stamp.area(),
            markers: stamp.markers().collect(),
        });
        described.collect()
    }

    pub(super) fn scattered_within(
        &self,
        min: IVec2,
        max: IVec2,
    ) -> impl Iterator<Item = Scattered<'_>> {
        let (first, last) =
            (min.div_euclid(IVec2::splat(SQUARE)), (max - 1).div_euclid(IVec2::splat(SQUARE)));
        let squares =
            (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| ivec2(x, z)));
        let dice = self.dice.of("scatter");
        squares.filter_map(move |square| {
            let mut dice = dice.at(square);
            let id = dice.0 as i64;
            // One cell of each square stays free, so no two stand side by side.
            let at = square * SQUARE + IVec2::from([(); 2].map(|()| dice.below(3) as i32));
            let is_wanted = at.cmpge(min).all() && at.cmplt(max).all();
            if !is_wanted || { dice }.fraction() >= self.scatter.chance {
                return None;
            }
            let site = self.site_around(at);
            let ground = self.ground_beside(at, site.as_deref());
            let biome = &self.settings.biomes[ground.biome];
            let thickness = (1.0 + ground.patch).clamp(0.3, THICKEST);
            let structure = dice.choose(
                scattered(biome).map(|(structure, chance)| (structure, chance * thickness)),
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
