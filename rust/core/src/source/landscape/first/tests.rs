use glam::{IVec2, IVec3, ivec2, ivec3};
use rustc_hash::FxHashSet;

use super::*;
use crate::base::coords::square_ring;
use crate::base::hash::StableHash;
use crate::blocks::block::Block;
use crate::blocks::block_type::{BlockType, Transparency};
use crate::blocks::registry::Registry;
use crate::source::Source;
use crate::source::landscape::Template;
use crate::source::landscape::scatter::Scattered;
use crate::testing::Random;
use crate::volume::Volume;
use crate::world::{Content, World};

const LAYERS: Range<i32> = -4..12;
const SEEDS: [i64; 5] = [0, 1, -1, 1 << 32, i64::MIN + 12_345];
/// Nothing that a walker must go around.
const PASSABLE: [&str; 7] =
    ["air", "torch", "tall_grass", "fern", "poppy", "buttercup", "dry_bush"];

fn land(seed: i64) -> Land {
    Land::new(&Landscape::default(), seed)
}

fn world(seed: i64) -> World {
    let landscape = Landscape::default();
    let types = landscape.block_names().into_iter().skip(1).map(|name| {
        let solid = name != "water" && !PASSABLE.contains(&name.as_str());
        let transparency = match name.as_str() {
            "water" => Transparency::Translucent,
            _ if !solid || name.ends_with("leaves") => Transparency::Cutout,
            _ => Transparency::Opaque,
        };
        BlockType { solid, transparency, ..BlockType::new(name) }
    });
    World::new(
        Content { seed, ..Content::new(Registry::new(types).unwrap(), Arc::new(landscape)) },
        0,
    )
    .unwrap()
}

fn name_at(world: &mut World, cell: IVec3) -> String {
    let block = world.block(Cell(cell)).unwrap();
    world.registry().type_of(block).name.clone()
}

/// Columns near the origin, far from it, and in a village.
fn columns(land: &Land) -> Vec<ColumnPos> {
    let village =
        land.find_structure("village", Cell::new(0, 0, 0), Content::DEFAULT_BOUNDS).unwrap();
    let mut random = Random::new(7);
    let mut anywhere = |reach: usize| {
        ColumnPos(IVec2::from([(); 2].map(|()| random.below(2 * reach) as i32 - reach as i32)))
    };
    let scattered: Vec<_> =
        [2, 100, 100, 100, 2048, 262_144].repeat(8).into_iter().map(&mut anywhere).collect();
    scattered.into_iter().chain(village.area.columns()).collect()
}

fn hash(chunks: impl IntoIterator<Item = Chunk>) -> u64 {
    StableHash::new()
        .with(
            chunks
                .into_iter()
                .flat_map(|chunk| chunk.to_blocks())
                .flat_map(|block| block.0.to_le_bytes()),
        )
        .0
}

#[test]
fn a_seed_keeps_its_terrain() {
    let hashes = SEEDS.map(land).map(|land| {
        hash(columns(&land).into_iter().flat_map(|column| land.generate(column, LAYERS)))
    });
    assert_eq!(
        hashes,
        [
            17387306426979911223,
            1529866892749503111,
            14968321817555223951,
            3372408319654221221,
            9253122328392614093
        ]
    );
}

#[test]
fn chunks_are_the_same_in_any_order_alone_or_on_any_threads() {
    for seed in &SEEDS[2..] {
        let (first, second) = (land(*seed), land(*seed));
        let columns = columns(&first);
        let in_order: Vec<_> =
            columns.iter().map(|&column| hash(first.generate(column, LAYERS))).collect();
        std::thread::scope(|scope| {
            for thread in 0..3 {
                let (columns, in_order, second) = (&columns, &in_order, &second);
                scope.spawn(move || {
                    for (&column, &expected) in
                        columns.iter().zip(in_order).rev().skip(thread).step_by(3)
                    {
                        assert_eq!(
                            hash(
                                LAYERS.flat_map(|layer| second.generate(column, layer..layer + 1))
                            ),
                            expected
                        );
                    }
                });
            }
        });
    }
}

#[test]
fn every_seed_has_a_dry_spawn_with_all_biomes_and_a_village_within_2000_blocks() {
    for seed in 0..20 {
        let mut world = world(seed);
        let spawn = world.find_spawn().unwrap().0;
        assert_eq!(
            (spawn, name_at(&mut world, spawn - IVec3::Y)),
            (ivec3(0, -3, 0), "grass".into())
        );
        let near = Area::new(ivec3(-50, 0, -50), ivec3(50, 1, 50))
            .points()
            .map(|step| step * 40)
            .filter(|step| step.length_squared() < 2000 * 2000);
        let biomes: FxHashSet<_> =
            near.map(|step| world.biome(Cell(spawn + step)).unwrap().to_owned()).collect();
        assert_eq!(
            biomes,
            ["plains", "forest", "desert", "highlands", "beach", "lake", "sea"]
                .map(String::from)
                .into_iter()
                .collect(),
            "seed {seed}"
        );
        let village = world.find_structure("village", Cell(spawn)).unwrap();
        assert!(village.area.center().0.distance_squared(spawn) < 2000 * 2000, "seed {seed}");
    }
}

#[test]
fn no_tree_is_cut_off_or_stands_on_air() {
    let mut crossing = 0;
    for seed in 0..20 {
        let (land, mut world) = (land(seed), world(seed));
        let forest = (0..)
            .flat_map(square_ring)
            .map(|step| step * 4)
            .find(|at| land.biome(ColumnPos(*at).chunk(0).cell(0)) == Some("forest"))
            .unwrap();
        for column in ColumnPos(forest).with_neighbours() {
            for Scattered { stamp, foot, .. } in land.scattered_around(column) {
                assert!(
                    !PASSABLE.contains(&name_at(&mut world, foot - IVec3::Y).as_str()),
                    "seed {seed} at {foot}"
                );
                for cell in stamp.area().points().filter(|&cell| stamp.block(cell) != Block::AIR) {
                    assert!(
                        !PASSABLE.contains(&name_at(&mut world, cell).as_str()),
                        "seed {seed} at {cell}"
                    );
                }
                crossing += usize::from(stamp.area().columns().count() > 1);
            }
        }
    }
    assert!(crossing > 300);
}

#[test]
fn houses_sit_on_the_ground_and_their_doors_can_be_walked_to() {
    for (seed, near) in
        (0..20).flat_map(|seed| [(seed, Cell::new(0, 0, 0)), (seed, Cell::new(-20_000, 0, 9000))])
    {
        let (land, mut world) = (land(seed), world(seed));
        let village = world.find_structure("village", near).unwrap();
        let site = land.site_around(village.area.center().0.xz()).unwrap();
        assert_eq!(land.structures_at(ColumnPos(site.middle >> 4)), std::slice::from_ref(&village));
        for stamp in site.stamps(site.structure(&land.settings)) {
            for cell in stamp.area().grown(1).points().filter(|cell| cell.y == site.top) {
                assert_eq!(land.ground(cell.xz()).top, site.top, "seed {seed}: uneven at {cell}");
                assert!(
                    !PASSABLE
                        .contains(&name_at(&mut world, cell.with_y(stamp.origin.y - 1)).as_str()),
                    "seed {seed}: hollow at {cell}"
                );
            }
            let mut above_ground = stamp.area().points().filter(|cell| cell.y >= site.top);
            assert!(
                above_ground.all(|cell| world.block(Cell(cell)).unwrap() == stamp.block(cell)),
                "seed {seed}: buried"
            );
        }

        // From the well, along paving and floors only.
        let mut reached: FxHashSet<_> = village
            .markers
            .iter()
            .filter(|marker| marker.0 == "well")
            .map(|marker| marker.1.0)
            .collect();
        let mut open: Vec<_> = reached.iter().copied().collect();
        while let Some(cell) = open.pop() {
            for next in square_ring(1)
                .filter(|step| step.length_squared() == 1)
                .map(|step| cell + ivec3(step.x, 0, step.y))
            {
                let [floor, feet, head] =
                    [-1, 0, 1].map(|above| name_at(&mut world, next + IVec3::Y * above));
                let is_paved =
                    ["path", "planks", "cobblestone", "sandstone"].contains(&floor.as_str());
                if is_paved
                    && feet == "air"
                    && head == "air"
                    && village.area.contains(Cell(next))
                    && reached.insert(next)
                {
                    open.push(next);
                }
            }
        }
        assert!(village.markers.iter().all(|marker| reached.contains(&marker.1.0)), "seed {seed}");
        let count = |name| village.markers.iter().filter(|marker| marker.0 == name).count();
        assert!(count("door") == 7 && count("trader") >= 1);
    }
}

#[test]
fn the_ground_has_caves_with_entrances_ores_by_depth_and_no_water_beside_air() {
    let mut world = world(3);
    let area = Area::new(ivec3(-96, -64, -96), ivec3(96, 32, 96));
    let (volume, land) = (world.copy(area).unwrap(), land(3));
    let name = |cell: IVec3| {
        volume
            .names
            .get(&volume.block(Cell(cell - area.min)).unwrap().id())
            .map_or("air", String::as_str)
    };
    let highest =
        |ore| area.points().filter(|&cell| name(cell) == ore).map(|cell| cell.y).max().unwrap();
    assert!(highest("gold_ore") == -40 && highest("iron_ore") == -12 && highest("coal_ore") > -12);
    let deep = Area::new(area.min, area.max.with_y(-30));
    let hollow =
        deep.points().filter(|&cell| name(cell) == "air").count() as f64 / deep.volume() as f64;
    assert!((0.02..0.15).contains(&hollow), "{hollow}");
    let mut water = area.grown(-1).points().filter(|&cell| name(cell) == "water");
    assert!(water.all(|cell| {
        [IVec3::X, IVec3::Z, -IVec3::X, -IVec3::Z, -IVec3::Y]
            .iter()
            .all(|&step| name(cell + step) != "air")
    }));

    let places = Area::new(ivec3(-200, 0, -200), ivec3(200, 1, 200)).points().map(|cell| cell * 2);
    let entrances = places.filter(|cell| {
        let ground = land.ground(cell.xz());
        ground.cave_ceiling == ground.top && land.caves.is_hollow(cell.with_y(ground.top - 1))
    });
    assert!(entrances.count() > 100);
}

#[test]
fn heights_blend_across_biome_borders() {
    let land = land(5);
    let row: Vec<_> = (-6000..6000).map(|x| land.ground(ivec2(x, 777))).collect();
    let borders: Vec<_> = row.windows(2).filter(|pair| pair[0].biome != pair[1].biome).collect();
    assert!(
        borders.len() > 20 && borders.iter().all(|pair| pair[0].top.abs_diff(pair[1].top) <= 2)
    );
}

#[test]
fn bad_settings_are_named_with_the_part_that_has_them() {
    let refusal = |change: fn(&mut Landscape)| {
        let mut landscape = Landscape::default();
        change(&mut landscape);
        World::new(Content::new(crate::testing::registry(), Arc::new(landscape)), 0)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal(|landscape| landscape.biomes.clear()).contains("number of biomes is 0"));
    assert!(
        refusal(|landscape| landscape.biomes[1].hill_height = f64::NAN)
            .contains("biome \"forest\": hill_height is NaN")
    );
    assert!(
        refusal(|landscape| landscape.biomes[2].soil_block.clear())
            .contains("biome \"desert\": a block's name is empty")
    );
    let oversized = refusal(|landscape| {
        landscape.biomes[0].structures[0].templates[0] =
            Template::new(&Volume::new(ivec3(40, 1, 1)).unwrap(), 0, vec![]).unwrap();
    });
    assert!(oversized.contains("structure \"oak\": the template's size is (40, 1, 1)"));
}

#[test]
fn settings_at_their_limits_generate_without_a_panic() {
    let block = Template::new(
        &Volume::of_chunk(Chunk::AIR),
        16,
        vec![("door".into(), Cell::new(23, -8, 0))],
    )
    .unwrap();
    for (high, mut landscape) in [false, true].map(|high| (high, Landscape::default())) {
        let either = |low: f64, high_value: f64| if high { high_value } else { low };
        (landscape.biome_size, landscape.sea_level, landscape.site_spacing) =
            (either(16.0, 16_384.0), either(-4096.0, 4096.0) as i32, 256);
        (landscape.cave_amount, landscape.water_amount) = (either(0.0, 1.0), either(0.0, 1.0));
        landscape.biomes.truncate(1);
        landscape.biomes[0].hill_height = either(0.0, 4096.0);
        let village = &mut landscape.biomes[0].structures[2];
        (village.pieces, village.piece_count) = (vec![block.clone()], 32);
        landscape.check().unwrap();
        let land = Land::new(&landscape, i64::MAX);
        for column in [ivec2(8, 8), ivec2(-262_144, 262_143)] {
            assert_eq!(land.generate(ColumnPos(column), -128..128).len(), 256);
        }
        assert_eq!(
            land.find_structure("village", Cell::new(0, 0, 0), Content::DEFAULT_BOUNDS).is_some(),
            !high
        );
    }
}
