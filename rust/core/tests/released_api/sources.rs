//! The built-in sources, and sources of a user's own.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use voxel_core::glam::{IVec2, IVec3, ivec2};
use voxel_core::{
    Area, Biome, Block, Bytes, Cell, Chunk, ColumnPos, Content, Error, Generator, Heightmap,
    Landscape, Ore, PlacedStructure, Placement, Result, Skyline, Source, SourceRecord, Structure,
    Template, Tile, Volume,
};

use crate::{PLANKS, STONE, Serde, assert_reads, world_on};

implements!(Box<dyn Source>, Box<dyn Generator>: Sized);

implements!(Heightmap: Clone + Debug + Source + Generator);

implements!(Landscape: Source);
implements!(Landscape, Biome, Ore, Structure: Clone + Debug + Default + PartialEq + Serde);
items!(Landscape {
    check: fn(&Landscape) -> Result<()>;
    named_blocks: fn(&Landscape) -> Vec<(String, &str)>;
});
fields!(Landscape {
    biomes: Vec<Biome>,
    biome_size: f64,
    sea_level: i32,
    water_amount: f64,
    cave_amount: f64,
    site_spacing: i32,
    ores: Vec<Ore>,
    rock_block: String,
    water_block: String,
    beach_block: String,
});
fields!(Biome {
    name: String,
    temperature: f64,
    moisture: f64,
    base_height: f64,
    hill_height: f64,
    ruggedness: f64,
    surface_block: String,
    soil_block: String,
    soil_depth: i32,
    peak_block: String,
    peak_height: i32,
    plants: Vec<(String, f64)>,
    structures: Vec<Structure>,
});
fields!(Ore {
    block: String,
    min_height: i32,
    max_height: i32,
    veins_per_chunk: f64,
    vein_size: i32
});
fields!(Structure {
    name: String,
    placement: Placement,
    frequency: f64,
    templates: Vec<Template>,
    pieces: Vec<Template>,
    piece_count: i32,
    path_block: String,
});
implements!(Placement: Copy + Debug + Default + Eq + Serde);

implements!(Template: Clone + Debug + PartialEq + Serde);
items!(Template {
    MAX_SIDE: i32;
    new: fn(&Volume, i32, Vec<(String, Cell)>) -> Result<Template>;
    volume: fn(&Template) -> Volume;
    depth: fn(&Template) -> i32;
});
const _: () = assert!(Template::MAX_SIDE >= 64);

implements!(PlacedStructure: Clone + Debug + PartialEq);
fields!(PlacedStructure { id: i64, name: String, area: Area, markers: Vec<(String, Cell)> });

implements!(Skyline: Clone + Debug + Default + PartialEq);
items!(Skyline { translate: fn(&mut Skyline, &[u16]); });
fields!(Skyline { patches: Vec<(i32, Block)>, boxes: Vec<(Area, Block)> });

implements!(SourceRecord: Clone + Debug + Eq);
items!(SourceRecord {
    Fingerprint: fn(u64) -> SourceRecord;
    layered: fn(&[u8], Option<&SourceRecord>) -> SourceRecord;
});
variant!(SourceRecord::Landscape { version: u32, settings: Bytes });

implements!(Tile: Copy + Debug + Eq + Hash);
items!(Tile {
    PATCHES: i32;
    corner: fn(Tile) -> IVec2;
    step: fn(Tile) -> i32;
    side: fn(Tile) -> i32;
});

fn _generic_methods<Name: Into<String>>(template: &Template, tile: Tile) {
    let _: fn(usize, Vec<u16>, Name) -> Result<Heightmap> = Heightmap::new;
    let _: fn(u16, Name) -> Heightmap = Heightmap::flat;
    let _: Option<(&str, Cell)> = template.markers().next();
    let _: Option<IVec2> = Tile::patches(tile).next();
}

/// Planks below y = 0. It has only the methods that the traits require.
struct Floor;

impl Source for Floor {
    fn block_names(&self) -> Vec<String> {
        vec!["air".into(), "planks".into()]
    }

    fn record(&self) -> SourceRecord {
        SourceRecord::Fingerprint(1)
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Floor {
    fn generate(&self, _column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        layers.map(|layer| Chunk::filled(Block::new((layer < 0).into(), 0))).collect()
    }
}

/// The same terrain, with every method of the traits.
pub struct Deck {
    pub is_valid: bool,
}

impl Source for Deck {
    fn block_names(&self) -> Vec<String> {
        Floor.block_names()
    }

    fn record(&self) -> SourceRecord {
        SourceRecord::layered(b"deck", Some(&Floor.record()))
    }

    fn check(&self) -> Result<()> {
        self.is_valid.then_some(()).ok_or_else(|| Error::invalid("the deck", "rotten", "sound"))
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Deck {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        Floor.generate(column, layers)
    }

    fn needs_main_thread(&self) -> bool {
        true
    }

    fn skyline(&self, tile: Tile) -> Skyline {
        let mut skyline = Skyline::default();
        skyline.patches = tile.patches().map(|_| (0, Block::new(1, 0))).collect();
        skyline
    }

    fn biome(&self, _cell: Cell) -> Option<&str> {
        Some("deck")
    }

    fn structures_at(&self, _column: ColumnPos) -> Vec<PlacedStructure> {
        Vec::new()
    }

    // Only a landscape can make a `PlacedStructure`.
    fn find_structure(&self, name: &str, near: Cell, bounds: Area) -> Option<PlacedStructure> {
        Arc::new(Landscape::default()).generator(0).find_structure(name, near, bounds)
    }
}

const ORIGIN: Cell = Cell::new(0, 0, 0);

#[test]
fn a_source_needs_only_the_required_methods() {
    let mut world = world_on(Floor);
    assert_eq!(world.block(Cell::new(5, -1, 5)).unwrap(), PLANKS);
    assert_eq!(world.block(ORIGIN).unwrap(), Block::AIR);
    assert_eq!((world.biome(ORIGIN), world.find_structure("village", ORIGIN)), (None, None));
    assert!(!Floor.needs_main_thread());
    assert_eq!(Floor.structures_at(ColumnPos(IVec2::ZERO)), []);
}

#[test]
fn a_world_calls_the_methods_that_a_source_overrides() {
    let mut world = world_on(Deck { is_valid: true });
    assert_eq!(world.block(Cell::new(5, -1, 5)).unwrap(), PLANKS);
    assert_eq!(world.biome(ORIGIN), Some("deck"));
    assert_eq!(world.find_structure("village", ORIGIN).unwrap().name, "village");

    let rotten = Content::new(world.registry().clone(), Arc::new(Deck { is_valid: false }));
    assert!(world.set_content(rotten).unwrap_err().to_string().contains("rotten"));
}

/// Slots hold these numbers, and report a mismatch if they change.
#[test]
fn fingerprints_stay_the_same() {
    assert_eq!(
        Deck { is_valid: true }.record(),
        SourceRecord::Fingerprint(10_032_078_759_508_342_569)
    );
    assert_eq!(
        Heightmap::flat(10, "stone").record(),
        SourceRecord::Fingerprint(18_297_860_542_136_526_931)
    );
}

#[test]
fn a_heightmap_repeats_its_grid() {
    let mut world = world_on(Heightmap::new(2, vec![1, 2, 3, 4], "stone").unwrap());
    let columns = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(-1, 3)];
    assert_eq!(columns.map(|at| world.surface_height(at.x, at.y).unwrap()), [1, 2, 3, 4]);
}

#[test]
fn a_skyline_is_renumbered() {
    let mut skyline = Skyline::default();
    skyline.patches.push((3, STONE));
    skyline.translate(&[0, 2]);
    assert_eq!((skyline.patches, skyline.boxes), (vec![(3, PLANKS)], vec![]));
}

#[test]
fn the_default_landscape_stays_the_same() {
    let land = Landscape::default();
    land.check().unwrap();
    let biomes: Vec<_> = land.biomes.iter().map(|biome| &biome.name).collect();
    assert_eq!(biomes, ["plains", "forest", "desert", "highlands"]);
    assert_eq!((land.biome_size, land.sea_level, land.site_spacing), (400.0, -8, 384));
    assert_eq!((land.water_amount, land.cave_amount), (0.5, 0.5));
    assert_eq!(
        [&land.rock_block, &land.water_block, &land.beach_block],
        ["stone", "water", "sand"]
    );
    assert!(land.named_blocks().iter().any(|(_, name)| *name == "coal_ore"));
    assert!(matches!(land.record(), SourceRecord::Landscape { version: 1, .. }));
}

#[test]
fn the_parts_of_a_landscape_keep_their_defaults_and_serialized_names() {
    let biome = r#"{"name":"biome","temperature":0,"moisture":0,"base_height":-5,"hill_height":10,
        "ruggedness":0,"surface_block":"grass","soil_block":"dirt","soil_depth":3,
        "peak_block":"snow","peak_height":56,"plants":[],"structures":[{"name":"",
        "placement":"Scattered","frequency":0,"templates":[],"pieces":[],"piece_count":0,
        "path_block":""}]}"#;
    let ore = r#"{"block":"coal_ore","min_height":-64,"max_height":96,"veins_per_chunk":3,
        "vein_size":10}"#;
    let json = format!(
        r#"{{"biomes":[{biome}],"biome_size":400,"sea_level":-8,"water_amount":0.5,
        "cave_amount":0.5,"site_spacing":384,"ores":[{ore}],"rock_block":"stone",
        "water_block":"water","beach_block":"sand"}}"#
    );
    let mut expected = Landscape::default();
    (expected.biomes, expected.ores) = (vec![Biome::default()], vec![Ore::default()]);
    expected.biomes[0].structures.push(Structure::default());
    assert_eq!(serde_json::from_str::<Landscape>(&json).unwrap(), expected);
}

#[test]
fn there_are_two_placements() {
    let number = |placement| match placement {
        Placement::Scattered => 0,
        Placement::Site => 1,
    };
    for placement in [Placement::Scattered, Placement::Site] {
        assert_eq!(placement as u8, number(placement));
    }
    assert_eq!(Placement::default(), Placement::Scattered);
    assert_reads(Placement::Site, r#""Site""#, &[1]);
}

#[test]
fn a_template_keeps_its_blocks_and_markers() {
    let mut volume = Volume::new(IVec3::ONE).unwrap();
    volume.names.insert(1, "a".into());
    volume.set_block(ORIGIN, STONE).unwrap();
    let template = Template::new(&volume, 1, vec![("b".into(), ORIGIN)]).unwrap();
    assert_eq!((template.volume(), template.depth()), (volume, 1));
    assert_eq!(template.markers().collect::<Vec<_>>(), [("b", ORIGIN)]);
    assert_reads(
        template,
        r#"{"size":[1,1,1],"depth":1,"names":["air","a"],"blocks":[16],"markers":[["b",[0,0,0]]]}"#,
        b"\x02\x02\x02\x02\x02\x03air\x01a\x01\x10\x01\x01b\0\0\0",
    );
}
