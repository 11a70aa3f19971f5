//! The default source.
//!
//! Everything here is a function of the seed and a position, so chunks can be made in any order.
//! A seed must give the same bits everywhere: floats are only added, multiplied, divided and
//! compared, and their square roots taken, all of which IEEE 754 fixes exactly.

mod caves;
mod check;
mod column;
mod defaults;
mod noise;
mod relief;
mod scatter;
mod settings;
mod silhouette;
mod sites;
mod skyline;
mod stamp;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

pub use settings::{Biome, Landscape, Ore, Placement, Structure, Template};

use super::{Generator, PlacedStructure, Skyline, Source, SourceRecord, Tile};
use crate::base::codec;
use crate::base::coords::{Area, Cell, ColumnPos, EDGE, square_ring};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::AIR_NAME;
use caves::Caves;
use relief::Relief;
use sites::SiteCache;

/// Once a version is released, its output never changes.
const VERSION: u32 = 1;
/// How many squares of `site_spacing`, and how many columns, are searched for a structure.
const SITE_RINGS: i32 = 16;
const SCATTER_RINGS: i32 = 48;

impl Landscape {
    /// The landscape that a slot recorded, unless this release does not know it.
    pub(crate) fn from_record(version: u32, settings: &[u8]) -> Option<Self> {
        let stored: Self =
            codec::Reader::new(settings).large().ok().filter(|_| version == VERSION)?;
        stored.check().ok().map(|()| stored)
    }
}

impl Source for Landscape {
    fn block_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .named_blocks()
            .into_iter()
            .map(|named| named.1)
            .filter(|&name| name != AIR_NAME)
            .collect();
        names.sort_unstable();
        names.dedup();
        [AIR_NAME].into_iter().chain(names).map(String::from).collect()
    }

    fn record(&self) -> SourceRecord {
        let mut settings = Vec::new();
        codec::write(&mut settings, self);
        SourceRecord::Landscape { version: VERSION, settings: settings.into() }
    }

    fn check(&self) -> crate::base::error::Result<()> {
        Landscape::check(self)
    }

    fn generator(self: Arc<Self>, seed: i64) -> Arc<dyn Generator> {
        Arc::new(Land::new(&self, seed))
    }
}

/// A landscape with its seed.
struct Land {
    /// Its templates' blocks have been renumbered to the source's ids.
    settings: Landscape,
    blocks: FxHashMap<String, Block>,
    soils: column::Soils,
    dice: noise::Dice,
    relief: Relief,
    caves: Caves,
    sites: SiteCache,
    scatter: scatter::Extent,
}

impl Land {
    fn new(settings: &Landscape, seed: i64) -> Self {
        let names = settings.block_names().into_iter().zip(0..);
        let blocks: FxHashMap<_, _> = names.map(|(name, id)| (name, Block::new(id, 0))).collect();
        let mut settings = settings.clone();
        let structures = settings.biomes.iter_mut().flat_map(|biome| &mut biome.structures);
        for template in structures
            .flat_map(|structure| structure.templates.iter_mut().chain(&mut structure.pieces))
        {
            let ids: Vec<_> = template.names.iter().map(|name| blocks[name].id()).collect();
            template.blocks.iter_mut().for_each(|block| *block = block.translated(&ids));
        }
        let dice = noise::Dice::new(seed);
        let (relief, caves) =
            (Relief::new(&settings, dice.of("relief")), Caves::new(&settings, dice.of("caves")));
        Self {
            scatter: scatter::Extent::new(&settings),
            soils: column::Soils::new(&settings, |name| {
                blocks.get(name).copied().unwrap_or_default()
            }),
            settings,
            blocks,
            dice,
            relief,
            caves,
            sites: SiteCache::default(),
        }
    }

    fn block(&self, name: &str) -> Block {
        self.blocks.get(name).copied().unwrap_or_default()
    }
}

/// The nearest of what `found_in` finds in squares of `side`, ring by ring around `near`.
fn nearest(
    near: Cell,
    (side, rings): (i32, i32),
    found_in: impl Fn(IVec2) -> Vec<PlacedStructure>,
) -> Option<PlacedStructure> {
    let distance = |found: &PlacedStructure| {
        (found.area.center().0 - near.0).xz().as_i64vec2().length_squared()
    };
    let middle = near.0.xz().div_euclid(IVec2::splat(side));
    let mut best: Option<PlacedStructure> = None;
    for ring in 0..=rings {
        if best.as_ref().is_some_and(|best| distance(best) < i64::from((ring - 1) * side).pow(2)) {
            break;
        }
        best = best
            .into_iter()
            .chain(square_ring(ring).flat_map(|offset| found_in(middle + offset)))
            .min_by_key(distance);
    }
    best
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
        site.map(|site| self.describe_site(&site)).into_iter().chain(marked).collect()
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
            wanted(self.site(square).iter().map(|site| self.describe_site(site)).collect())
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
