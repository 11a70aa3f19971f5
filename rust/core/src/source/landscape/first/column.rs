//! Fills a column's chunks: ground and water, then ores, caves, structures and plants.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, Vec3Swizzles, ivec2};

use super::Land;
use super::relief::Ground;
use crate::base::coords::{Area, Cell, ChunkPos, ColumnPos, EDGE, VOLUME};
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;
use crate::source::landscape::caves::Lattice;
use crate::source::landscape::layout::Site;
use crate::source::landscape::noise::STEP;
use crate::source::landscape::ores::lay_ores;
use crate::source::landscape::scatter::Scattered;
use crate::source::landscape::{Biome, Landscape};

/// On slopes steeper than this the rock is bare.
const CLIFF: f64 = 1.15;
/// Snow holds on steeper ground than soil does.
const ICY_CLIFF: f64 = 1.9;

/// The blocks that the ground is made of.
pub(super) struct Soils {
    /// The surface, soil and peak blocks.
    by_biome: Vec<[Block; 3]>,
    rock: Block,
    pub water: Block,
    beach: Block,
}

impl Soils {
    pub fn new(settings: &Landscape, block: impl Fn(&String) -> Block) -> Self {
        let of_biome = |biome: &Biome| {
            [&biome.surface_block, &biome.soil_block, &biome.peak_block].map(&block)
        };
        let [rock, water, beach] =
            [&settings.rock_block, &settings.water_block, &settings.beach_block].map(&block);
        Self { by_biome: settings.biomes.iter().map(of_biome).collect(), rock, water, beach }
    }

    /// The top block, those under it, and whether anything grows there.
    #[inline]
    pub fn of(&self, ground: &Ground, biome: &Biome) -> (Block, Block, bool) {
        let (Self { rock, beach, .. }, [surface, soil, peak]) = (self, self.by_biome[ground.biome]);
        let is_peak = f64::from(ground.top - biome.peak_height) > 6.0 * ground.patch;
        match ground.slope {
            slope if is_peak => (if slope < ICY_CLIFF { peak } else { *rock }, *rock, false),
            slope if slope > CLIFF || ground.is_above_tree_line(biome) => (*rock, *rock, false),
            _ if ground.is_beach => (*beach, *beach, false),
            _ => (surface, soil, true),
        }
    }
}

/// The blocks of one x and z, from the top down.
#[derive(Clone, Copy)]
struct Strata {
    ground: Ground,
    plant: Block,
    surface: Block,
    soil: Block,
    /// The lowest cell of the soil.
    soil_floor: i32,
}

struct Column<'a> {
    land: &'a Land,
    strata: [Strata; 256],
    site: Option<Arc<Site>>,
    scattered: Vec<Scattered<'a>>,
    rock: Block,
    water: Block,
}

impl Land {
    pub(super) fn column(&self, at: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let origin = at.0 * EDGE;
        let site = self.site_around(origin + EDGE / 2);
        let lattice: [_; 25] = std::array::from_fn(|i| {
            self.sample(origin + ivec2(i as i32 % 5, i as i32 / 5) * STEP, site.as_deref())
        });
        let Soils { rock, water, .. } = self.soils;
        let dice = self.dice.of("plants");
        let strata = std::array::from_fn(|index| {
            let offset = ivec2(index as i32 % 16, index as i32 / 16);
            let first = (offset.x / STEP + offset.y / STEP * 5) as usize;
            let ground =
                self.ground_between([0, 1, 5, 6].map(|step| &lattice[first + step]), offset % STEP);
            let biome = &self.settings.biomes[ground.biome];
            let (surface, soil, is_fertile) = self.soils.of(&ground, biome);
            // Each plant grows thickest in patches of its own.
            let thickness = |number: usize| {
                (1.0 + ground.patch * if number.is_multiple_of(2) { -1.4 } else { 1.8 }).max(0.1)
            };
            let plants = biome
                .plants
                .iter()
                .enumerate()
                .map(|(number, plant)| (&plant.0, plant.1 * thickness(number)));
            let plant = dice
                .at(origin + offset)
                .choose(plants)
                .filter(|_| is_fertile)
                .map_or(Block::AIR, |name| self.palette.block(name));
            Strata { ground, plant, surface, soil, soil_floor: ground.top - 1 - biome.soil_depth }
        });
        let column =
            Column { land: self, strata, site, scattered: self.scattered_around(at), rock, water };
        let (highest, mut lattice) = (column.highest(), Lattice::default());
        layers
            .map(|layer| {
                if layer * EDGE > highest {
                    Chunk::AIR
                } else {
                    column.chunk(at.chunk(layer), &mut lattice)
                }
            })
            .collect()
    }
}

impl Column<'_> {
    /// No cell above this holds a block.
    fn highest(&self) -> i32 {
        let built =
            self.site.iter().flat_map(|site| site.stamps(site.structure(&self.land.settings)));
        let stamps = built.chain(self.scattered.iter().map(|scattered| scattered.stamp));
        let tops = self.strata.iter().map(|strata| strata.ground.top);
        tops.chain(stamps.map(|stamp| stamp.area().max.y))
            .fold(self.land.settings.sea_level, i32::max)
    }

    fn chunk(&self, at: ChunkPos, lattice: &mut Lattice) -> Chunk {
        let mut blocks = [self.rock; VOLUME];
        self.lay_ground(at, &mut blocks);
        lay_ores((&self.land.settings, &self.land.palette), self.land.dice, at, &mut blocks);
        self.carve(at, lattice, &mut blocks);
        for Scattered { stamp, foot, .. } in &self.scattered {
            // A trunk must pass through a neighbour's leaves.
            stamp.write(at, &mut blocks, |cell, old, new| {
                new != Block::AIR && (old == Block::AIR || cell.xz() == foot.xz())
            });
        }
        self.plant(at, &mut blocks);
        self.build_site(at, &mut blocks);
        Chunk::from_blocks(&blocks)
    }

    fn lay_ground(&self, at: ChunkPos, blocks: &mut [Block; VOLUME]) {
        let (bottom, sea_level) = (at.area().min.y, self.land.settings.sea_level);
        for (index, strata) in self.strata.iter().enumerate() {
            for y in strata.soil_floor.max(bottom)..bottom + EDGE {
                blocks[index + (y - bottom) as usize * 256] = match y - strata.ground.top {
                    ..-1 => strata.soil,
                    -1 => strata.surface,
                    _ if y < sea_level => self.water,
                    _ => Block::AIR,
                };
            }
        }
    }

    fn carve(&self, at: ChunkPos, lattice: &mut Lattice, blocks: &mut [Block; VOLUME]) {
        let ceilings = self.strata.each_ref().map(|strata| strata.ground.cave_ceiling);
        self.land
            .caves
            .for_each_hollow((at, lattice), &ceilings, |cell| blocks[cell.index()] = Block::AIR);
    }

    fn plant(&self, at: ChunkPos, blocks: &mut [Block; VOLUME]) {
        for (index, Strata { ground, plant, .. }) in
            self.strata.iter().enumerate().filter(|(_, strata)| strata.plant != Block::AIR)
        {
            let cell = Cell(at.cell(index).0.with_y(ground.top));
            let is_undermined = || {
                ground.cave_ceiling == ground.top && self.land.caves.is_hollow(cell.0 - IVec3::Y)
            };
            if cell.chunk() == at && blocks[cell.index()] == Block::AIR && !is_undermined() {
                blocks[cell.index()] = *plant;
            }
        }
    }

    fn build_site(&self, at: ChunkPos, blocks: &mut [Block; VOLUME]) {
        let Some(site) = &self.site else { return };
        let structure = site.structure(&self.land.settings);
        let paving = self.land.palette.block(&structure.path_block);
        for path in &site.paths {
            for cell in Area::new(path.min, path.max + IVec3::Y).intersection(at.area()).points() {
                blocks[Cell(cell).index()] = if cell.y < site.top { paving } else { Block::AIR };
            }
        }
        // Above the ground a template's air clears the plants. Below it, the ground stays.
        site.stamps(structure).for_each(|stamp| {
            stamp.write(at, blocks, |cell, _, new| new != Block::AIR || cell.y >= site.top)
        });
    }
}
