//! What must hold of landscape 2 for any seed.

mod land;
mod structures;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::Land;
use crate::base::coords::{Area, Cell, ColumnPos};
use crate::base::hash::StableHash;
use crate::blocks::chunk::Chunk;
use crate::source::landscape::{Landscape, recorded_source};
use crate::source::{Generator, Source, SourceRecord};
use crate::testing::Random;
use crate::world::Content;

const LAYERS: Range<i32> = -4..12;
const BOUNDS: Area = Content::DEFAULT_BOUNDS;
const WET: [&str; 5] = ["water", "lava", "seagrass", "kelp", "coral"];
pub static NEWEST: LazyLock<Landscape> = LazyLock::new(Landscape::newest);

/// A source's blocks by name, without their values.
pub struct Sight {
    generator: Arc<dyn Generator>,
    names: Vec<&'static str>,
    columns: FxHashMap<ColumnPos, Vec<Chunk>>,
}

impl Sight {
    pub fn new(source: impl Source + 'static, seed: i64) -> Self {
        source.check().unwrap();
        let names =
            source.block_names().into_iter().map(|name| name.leak().split('[').next().unwrap());
        Self {
            names: names.collect(),
            generator: Arc::new(source).generator(seed),
            columns: FxHashMap::default(),
        }
    }

    pub fn name(&mut self, cell: IVec3) -> &'static str {
        let at = Cell(cell).chunk();
        let column = self.columns.entry(at.column());
        let chunks = column.or_insert_with(|| self.generator.generate(at.column(), LAYERS));
        self.names
            [usize::from(chunks[(at.0.y - LAYERS.start) as usize].get(Cell(cell).index()).id())]
    }

    /// Counts the blocks of the columns, and fails if a liquid has air beside or under it.
    pub fn census(
        &mut self,
        columns: impl IntoIterator<Item = ColumnPos>,
    ) -> FxHashMap<&'static str, usize> {
        let mut counts = FxHashMap::default();
        for column in columns {
            let area = column.chunk(LAYERS.start).area().union(column.chunk(4).area());
            for cell in area.points().filter(|cell| cell.y > area.min.y) {
                let name = self.name(cell);
                *counts.entry(name).or_default() += 1;
                if WET.contains(&name) {
                    for way in [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z, IVec3::NEG_Y] {
                        assert!(
                            !is_open(self.name(cell + way)),
                            "{name} stands in the air at {cell}"
                        );
                    }
                    let is_plant = !["water", "lava"].contains(&name);
                    assert!(
                        !is_plant || !is_open(self.name(cell + IVec3::Y)),
                        "dry {name} at {cell}"
                    );
                }
            }
        }
        counts
    }
}

/// Whether a walker, or water, would pass through it.
pub fn is_open(name: &str) -> bool {
    let plants =
        ["grass", "fern", "poppy", "buttercup", "cornflower", "dry_bush", "reeds", "wheat"];
    let others = ["air", "lily_pad", "stalactite", "stalagmite", "torch", "rug", "shop_sign"];
    name != "grass"
        && !WET.contains(&name)
        && plants
            .into_iter()
            .chain(others)
            .chain(["mushroom", "vine"])
            .any(|own| name.ends_with(own))
}

fn land(seed: i64) -> Land {
    Land::new(&NEWEST, None, seed)
}

/// Columns near the origin and far from it.
pub fn scattered_columns(count: usize) -> Vec<ColumnPos> {
    let mut random = Random::new(7);
    let reaches = [2, 100, 100, 100, 2048, 262_144].into_iter().cycle().take(count);
    let anywhere = |reach: usize| {
        ColumnPos(IVec2::from([(); 2].map(|()| random.below(2 * reach) as i32 - reach as i32)))
    };
    reaches.map(anywhere).collect()
}

/// Of the columns' blocks. It fails unless chunks that are made one by one, backward and on three
/// threads, by a source that a slot gave back, are the same.
pub fn golden_hash(source: impl Source + 'static, seed: i64, columns: &[ColumnPos]) -> u64 {
    let hash = |chunks: Vec<Chunk>| {
        let blocks = chunks.iter().flat_map(Chunk::to_blocks);
        StableHash::new().with(blocks.flat_map(|block| block.0.to_le_bytes())).0
    };
    let SourceRecord::Landscape { version, settings } = source.record() else { panic!() };
    let restored = recorded_source(version, &settings).unwrap();
    assert_eq!(
        (restored.record(), restored.block_names()),
        (source.record(), source.block_names())
    );
    let (first, second) = (Arc::new(source).generator(seed), restored.generator(seed));
    let in_order: Vec<_> = columns.iter().map(|&at| hash(first.generate(at, LAYERS))).collect();
    std::thread::scope(|scope| {
        for thread in 0..3 {
            let (in_order, second) = (&in_order, &second);
            scope.spawn(move || {
                for (&at, &expected) in columns.iter().zip(in_order).rev().skip(thread).step_by(3) {
                    let chunks = LAYERS.flat_map(|layer| second.generate(at, layer..layer + 1));
                    assert_eq!(hash(chunks.collect()), expected, "{at:?}");
                }
            });
        }
    });
    StableHash::new().with(in_order.into_iter().flat_map(u64::to_le_bytes)).0
}

#[test]
fn a_seed_keeps_its_terrain_in_any_order_and_on_any_threads() {
    let hashes = [0, -1, 1 << 32, i64::MIN + 12_345].map(|seed| {
        let (land, mut columns) = (land(seed), scattered_columns(48));
        for name in ["village", "ruin", "buried_ruin"] {
            columns.extend(
                land.find_structure(name, Cell::new(0, 0, 0), BOUNDS).unwrap().area.columns(),
            );
        }
        golden_hash(NEWEST.clone(), seed, &columns)
    });
    assert_eq!(
        hashes,
        [
            5_103_517_897_130_226_343,
            1_660_723_353_276_398_843,
            10_519_796_564_557_150_643,
            32_687_359_469_506_300
        ]
    );
}

#[test]
fn what_only_landscape_2_has_is_refused_by_landscape_1() {
    let refusal = |landscape: Landscape| landscape.check().unwrap_err().to_string();
    let mut landscape = Landscape { algorithm: 1, ..NEWEST.clone() };
    assert!(
        refusal(landscape.clone()).contains("biome \"plains\": a plant of the water or the caves")
    );
    landscape.biomes[0].niches = Default::default();
    assert!(refusal(landscape).contains("structure \"buried_ruin\": placement is underground"));
    assert!(refusal(Landscape { algorithm: 3, ..NEWEST.clone() }).contains("algorithm is 3"));
}

#[test]
fn settings_at_their_limits_generate_without_a_panic() {
    for bits in 0..16 {
        let either = |bit: u32, low: f64, high: f64| if bits >> bit & 1 == 0 { low } else { high };
        let mut landscape = NEWEST.clone();
        landscape.biome_size = either(0, 16.0, 16_384.0);
        landscape.sea_level = either(1, -4096.0, 4096.0) as i32;
        (landscape.water_amount, landscape.cave_amount) =
            (either(2, 0.0, 1.0), either(0, 1.0, 0.0));
        (landscape.site_spacing, landscape.lava) = (256, None);
        landscape.biomes.truncate(either(2, 1.0, 6.0) as usize);
        let biome = &mut landscape.biomes[0];
        (biome.hill_height, biome.soil_depth) =
            (either(3, 0.0, 4096.0), either(3, 0.0, 64.0) as i32);
        landscape.check().unwrap();
        let land = Land::new(&landscape, None, i64::MAX);
        for column in [IVec2::splat(8), IVec2::new(-262_144, 262_143)] {
            assert_eq!(land.generate(ColumnPos(column), -128..128).len(), 256);
            let tile = crate::source::Tile::around(column * 16, 8);
            assert_eq!(land.skyline(tile).patches.len(), 1024);
        }
    }
}
