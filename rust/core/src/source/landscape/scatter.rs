//! Trees, boulders and the like: at most one in each square of 4 x 4 blocks.

use glam::{IVec2, IVec3, ivec2};

use super::noise::Dice;
use super::stamp::Stamp;
use super::{Biome, Habitat, Landscape, Placement, Structure};
use crate::source::PlacedStructure;

const SQUARE: i32 = 4;
const SQUARES_PER_COLUMN: f64 = 16.0;
/// Groves have up to this many times the average.
pub(super) const THICKEST: f64 = 1.6;

/// What is true of all the scattered structures.
pub(super) struct Extent {
    /// How far one reaches from its middle.
    pub reach: i32,
    /// The greatest chance that a square has one.
    chance: f64,
}

/// Each comes with its chance in a square.
pub(super) fn scattered(
    biome: &Biome,
    habitat: Habitat,
) -> impl Iterator<Item = (&Structure, f64)> {
    let structures = biome.structures.iter().filter(move |structure| {
        structure.placement == Placement::Scattered && structure.habitat == habitat
    });
    structures.map(|structure| (structure, structure.frequency / SQUARES_PER_COLUMN))
}

impl Extent {
    pub fn new(settings: &Landscape) -> Self {
        let kinds = settings.biomes.iter().flat_map(|biome| {
            [Habitat::Land, Habitat::SeaBed]
                .map(|habitat| Vec::from_iter(scattered(biome, habitat)))
        });
        let templates = kinds.clone().flatten().flat_map(|(structure, _)| &structure.templates);
        let chances = kinds.map(|options| options.iter().map(|option| option.1).sum());
        Self {
            reach: templates
                .map(|template| template.size[0].max(template.size[2]) / 2)
                .max()
                .unwrap_or(0),
            chance: chances.fold(0.0, f64::max) * THICKEST,
        }
    }

    /// The places from `min` up to `max` that may have one, in an order that is the same for any
    /// bounds. Each comes with its id and its own dice.
    pub fn places(
        &self,
        dice: Dice,
        [min, max]: [IVec2; 2],
    ) -> impl Iterator<Item = (IVec2, i64, Dice)> + use<> {
        let [first, last] = [min, max - 1].map(|at| at.div_euclid(IVec2::splat(SQUARE)));
        let squares =
            (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| ivec2(x, z)));
        let (dice, chance) = (dice.of("scatter"), self.chance);
        squares.filter_map(move |square| {
            let mut dice = dice.at(square);
            let id = dice.0 as i64;
            // One cell of each square stays free, so no two stand side by side.
            let at = square * SQUARE + IVec2::from([(); 2].map(|()| dice.below(3) as i32));
            let is_wanted = at.cmpge(min).all() && at.cmplt(max).all();
            (is_wanted && { dice }.fraction() < chance).then_some((at, id, dice))
        })
    }
}

pub(super) struct Scattered<'a> {
    pub structure: &'a Structure,
    pub stamp: Stamp<'a>,
    /// The cell above the ground at its middle.
    pub foot: IVec3,
    pub id: i64,
}

impl Scattered<'_> {
    pub fn describe(&self) -> PlacedStructure {
        PlacedStructure {
            id: self.id,
            name: self.structure.name.clone(),
            area: self.stamp.area(),
            markers: self.stamp.markers().collect(),
        }
    }
}
