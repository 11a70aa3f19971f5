//! Landscape 1. It has been released, so its output never changes.

mod column;
mod relief;
mod scatter;
mod sites;
mod skyline;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3Swizzles;

use super::caves::Caves;
use super::layout::Site;
use super::memo::Memo;
use super::noise::Dice;
use super::palette::Palette;
use super::search::{SCATTER_RINGS, SITE_RINGS, nearest};
use super::{Landscape, Placement};
use crate::base::coords::{Area, Cell, ColumnPos, EDGE};
use crate::blocks::chunk::Chunk;
use crate::source::{Generator, PlacedStructure, Skyline, Tile};
use relief::Relief;

/// A landscape with its seed.
pub(super) struct Land {
    /// Its templates' blocks have been renumbered to the source's ids.
    settings: Landscape,
    palette: Palette,
    soils: column::Soils,
    dice: Dice,
    relief: Relief,
    caves: Caves,
    sites: Memo<Option<Arc<Site>>>,
    scatter: super::scatter::Extent,
}

impl Land {
    pub fn new(settings: &Landscape, seed: i64) -> Self {
        let (palette, dice) = (Palette::new(settings), Dice::new(seed));
        let settings = palette.renumbered(settings);
        Self {
            scatter: super::scatter::Extent::new(&settings),
            soils: column::Soils::new(&settings, |name| palette.block(name)),
            relief: Relief::new(&settings, dice.of("relief")),
            caves: Caves::new(settings.cave_amount, settings.sea_level, dice.of("caves")),
            sites: Memo::default(),
            settings,
            palette,
            dice,
        }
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
        let ground = self.ground(cell.0.xz());
        Some(match ground.top - self.settings.sea_level {
            ..0 if ground.is_sea => "sea",
            ..0 => "lake",
            _ if ground.is_beach => "beach",
            _ => &self.settings.biomes[ground.biome].name,
        })
    }

    fn land_biome(&self, cell: Cell) -> Option<&str> {
        Some(&self.settings.biomes[self.relief.biome_at(&self.settings, cell.0.xz())].name)
    }

    fn structures_at(&self, column: ColumnPos) -> Vec<PlacedStructure> {
        let site = self
            .site_around(column.0 * EDGE + EDGE / 2)
            .filter(|site| site.middle >> 4 == column.0);
        let marked = self.scattered_in(column, |structure| {
            structure.templates.iter().any(|template| !template.markers.is_empty())
        });
        site.map(|site| site.describe(&self.settings)).into_iter().chain(marked).collect()
    }

    fn find_structure(&self, name: &str, near: Cell, bounds: Area) -> Option<PlacedStructure> {
        let is_placed = |placement| {
            self.settings
                .structures()
                .any(|structure| structure.name == name && structure.placement == placement)
        };
        let wanted = |mut found: Vec<PlacedStructure>| {
            found.retain(|found| found.name == name && bounds.contains(found.area.center()));
            found
        };
        let site_in = |square| {
            wanted(self.site(square).iter().map(|site| site.describe(&self.settings)).collect())
        };
        let scattered_in = |column| {
            wanted(self.scattered_in(ColumnPos(column), |structure| structure.name == name))
        };
        let site = is_placed(Placement::Site)
            .then(|| nearest(near, (self.settings.site_spacing, SITE_RINGS), site_in));
        site.flatten().or_else(|| {
            is_placed(Placement::Scattered)
                .then(|| nearest(near, (EDGE, SCATTER_RINGS), scattered_in))?
        })
    }
}
