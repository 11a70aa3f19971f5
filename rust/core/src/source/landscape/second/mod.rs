//! Landscape 2, which dresses a noise source's shape too.
//!
//! A [`Form`] gives the bare [`Ground`](ground::Ground) at any x and z. A [`Survey`] levels that for
//! sites, and answers for everything that is placed. `column` turns it all into chunks.

mod caverns;
mod column;
mod density;
mod dressing;
mod ground;
mod pillar;
mod relief;
mod rivers;
mod scatter;
mod sites;
mod skyline;
mod survey;
#[cfg(test)]
pub(super) mod tests;
mod underground;
mod waters;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec3Swizzles};

use super::caves::Caves;
use super::layout::Site;
use super::memo::Memo;
use super::noise::{Dice, Wave};
use super::noise_source::Sampler;
use super::palette::Palette;
use super::scatter::Extent;
use super::search::{SCATTER_RINGS, SITE_RINGS, nearest};
use super::{Habitat, Landscape, NoiseMode, NoiseShape, Placement, Structure};
use crate::base::coords::{Area, Cell, ColumnPos, EDGE};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::source::{Generator, PlacedStructure, Skyline, Tile};
use density::Density;
use dressing::Dressing;
use relief::Relief;
use survey::Survey;
use underground::Room;

/// Where the rock is.
enum Form {
    Relief(Box<Relief>),
    Heights(Box<(NoiseShape, Sampler)>),
    Density(Box<Density>),
}

/// The settings with a seed.
pub(super) struct Land {
    /// Its templates' blocks have been renumbered to the source's ids.
    settings: Landscape,
    palette: Palette,
    dice: Dice,
    form: Form,
    /// The lowest cell above the water. It lies under all ground if there is none.
    sea_level: i32,
    rock: Block,
    water: Block,
    beach: Block,
    /// By biome.
    dressings: Vec<Dressing>,
    /// For groves and the mouths of caves, where the form has no noise for them.
    patches: Wave,
    caves: Caves,
    scatter: Extent,
    sites: Memo<Option<Arc<Site>>>,
    /// The site beside the spawn.
    home: OnceLock<Option<Arc<Site>>>,
    rooms: Memo<Option<Room>>,
}

impl Land {
    pub fn new(settings: &Landscape, shape: Option<&NoiseShape>, seed: i64) -> Self {
        let (palette, dice) = (Palette::new(settings), Dice::new(seed).of("second"));
        let settings = palette.renumbered(settings);
        let [rock, water, beach] =
            [&settings.rock_block, &settings.water_block, &settings.beach_block]
                .map(|name| palette.block(name));
        let form = match shape.map(|shape| (shape.clone(), Sampler::new(&shape.noise, seed))) {
            None => Form::Relief(Box::new(Relief::new(&settings, dice.of("relief")))),
            Some(noise) if noise.0.mode == NoiseMode::Heights => Form::Heights(Box::new(noise)),
            Some((shape, sampler)) => Form::Density(Box::new(Density::new(&shape, sampler))),
        };
        let has_water = shape.is_none() || water != Block::AIR;
        Self {
            sea_level: if has_water { settings.sea_level } else { ground::NO_GROUND },
            dressings: settings
                .biomes
                .iter()
                .map(|own| Dressing::new(own, &palette, rock))
                .collect(),
            // Halls begin about 12 blocks under the height that this is given.
            caves: Caves::new(settings.cave_amount, settings.sea_level + 8, dice.of("caves")),
            patches: Wave::new(dice.of("patches"), 59.0),
            scatter: Extent::new(&settings),
            sites: Memo::default(),
            home: OnceLock::new(),
            rooms: Memo::default(),
            settings,
            palette,
            dice,
            form,
            rock,
            water,
            beach,
        }
    }

    fn describe_site(&self, site: Option<Arc<Site>>) -> Option<PlacedStructure> {
        site.map(|site| site.describe(&self.settings))
    }
}

impl Generator for Land {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        self.column(column, layers)
    }

    fn skyline(&self, tile: Tile) -> Skyline {
        self.far_view(tile)
    }

    fn biome(&self, cell: Cell) -> Option<&str> {
        let ground = Survey::bare(self).ground(cell.0.xz());
        Some(ground.waterside.name().unwrap_or(&self.settings.biomes[ground.biome].name))
    }

    fn land_biome(&self, cell: Cell) -> Option<&str> {
        let index = match &self.form {
            Form::Relief(relief) => relief.biome_at(&self.settings, cell.0.xz()),
            _ => 0,
        };
        Some(&self.settings.biomes[index].name)
    }

    fn has_caverns(&self) -> bool {
        matches!(self.form, Form::Density(_))
    }

    fn structures_at(&self, column: ColumnPos) -> Vec<PlacedStructure> {
        let middle = column.0 * EDGE + EDGE / 2;
        let site = self.site_around(middle).filter(|site| site.middle >> 4 == column.0);
        let room = self.room(underground::square_of(middle)).map(|room| self.describe_room(&room));
        let room = room.filter(|room| room.area.center().chunk().column() == column);
        let marked = self.scattered_in(column, |structure| {
            structure.templates.iter().any(|template| !template.markers.is_empty())
        });
        self.describe_site(site).into_iter().chain(room).chain(marked).collect()
    }

    fn find_structure(&self, name: &str, near: Cell, bounds: Area) -> Option<PlacedStructure> {
        let is_named = |structure: &Structure| structure.name == name;
        let is_wanted =
            |found: &PlacedStructure| found.name == name && bounds.contains(found.area.center());
        let search = |is_kind: fn(&Structure) -> bool,
                      squares: (i32, i32),
                      found_in: &dyn Fn(IVec2) -> Vec<PlacedStructure>| {
            self.settings.structures().find(|own| is_named(own) && is_kind(own))?;
            nearest(near, squares, |square| {
                found_in(square).into_iter().filter(is_wanted).collect()
            })
        };
        let is_site: fn(&Structure) -> bool = |own| own.placement == Placement::Site;
        let found = [
            self.describe_site(self.home()).filter(is_wanted),
            search(is_site, (self.settings.site_spacing, SITE_RINGS), &|square| {
                Vec::from_iter(self.describe_site(self.site(square)))
            }),
            search(
                |own| matches!(own.habitat, Habitat::Underground(..)),
                (underground::SQUARE, SITE_RINGS),
                &|square| Vec::from_iter(self.room(square).map(|room| self.describe_room(&room))),
            ),
            search(
                |own| {
                    own.placement == Placement::Scattered
                        && !matches!(own.habitat, Habitat::Underground(..))
                },
                (EDGE, SCATTER_RINGS),
                &|column| self.scattered_in(ColumnPos(column), is_named),
            ),
        ];
        found
            .into_iter()
            .flatten()
            .min_by_key(|found| (found.area.center().0 - near.0).xz().as_i64vec2().length_squared())
    }
}
