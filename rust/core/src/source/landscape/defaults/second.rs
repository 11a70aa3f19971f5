//! The settings of landscape 2. Scenes and slots keep their own copy.

use super::blueprints::blueprints;
use super::trees::{Species, boulder, broadleaf, bush, conifer, dead_tree, fallen_log, kelp};
use super::{nature, plants, scattered};
use crate::source::landscape::{
    Biome, Habitat, Landscape, Lava, Niches, Ore, Placement, Structure, Template,
};

const OAK: Species = Species { log: "log", leaves: "leaves", roundness: 0.85, vines: 0.0 };
const BIRCH: Species = Species { log: "birch_log", leaves: "birch_leaves", roundness: 1.3, ..OAK };
const MAPLE: Species = Species { leaves: "autumn_leaves", roundness: 1.0, ..OAK };
const CHERRY: Species = Species { leaves: "blossom_leaves", roundness: 0.65, ..OAK };
const WILLOW: Species = Species { leaves: "willow_leaves", roundness: 0.6, vines: 0.55, ..OAK };
/// Green on its sides too, so that a slope shows no stripes of soil.
const TURF: &str = "grass[lush=true]";

/// Makes a kind of structure, at any frequency, from templates that are drawn once.
fn kind(name: &'static str, templates: Vec<Template>) -> impl Fn(f64) -> Structure {
    move |frequency| scattered(name, frequency, templates.clone())
}

fn trees(
    name: &'static str,
    species: &Species,
    sizes: &[(i32, usize)],
) -> impl Fn(f64) -> Structure + use<> {
    kind(name, sizes.iter().map(|&(height, boughs)| broadleaf(species, height, boughs)).collect())
}

fn site(structure: Structure) -> Structure {
    Structure { placement: Placement::Site, ..structure }
}

fn sunken(structure: Structure) -> Structure {
    Structure { habitat: Habitat::SeaBed, ..structure }
}

fn village(
    middle: Vec<Template>,
    pieces: Vec<Template>,
    piece_count: i32,
) -> impl Fn(f64) -> Structure {
    move |frequency| Structure {
        pieces: pieces.clone(),
        piece_count,
        path_block: "path".into(),
        ..site(scattered("village", frequency, middle.clone()))
    }
}

fn niches(water: &[(&str, f64)], lilies: f64) -> Niches {
    Niches {
        water_plants: plants(water),
        floating_plants: plants(&[("lily_pad", lilies)][..usize::from(lilies > 0.0)]),
        cave_plants: plants(&[
            ("glow_mushroom", 0.006),
            ("mushroom", 0.004),
            ("stalagmite", 0.025),
        ]),
        hanging_plants: plants(&[("glow_vine", 0.006), ("stalactite", 0.06)]),
    }
}

fn biomes() -> Vec<Biome> {
    let oaks = trees("oak", &OAK, &[(4, 0), (5, 2), (6, 3), (8, 4)]);
    let great_oaks = trees("great_oak", &OAK, &[(10, 5), (12, 6)]);
    let birches = trees("birch", &BIRCH, &[(6, 0), (8, 0)]);
    let maples = trees("maple", &MAPLE, &[(5, 0), (7, 3)]);
    let cherries = trees("cherry", &CHERRY, &[(5, 3), (7, 4)]);
    let willows = trees("willow", &WILLOW, &[(6, 3), (7, 4), (9, 5)]);
    let pines = kind("pine", [9, 12, 16].map(|height| conifer(height, "pine_leaves")).into());
    let snowy_pines =
        kind("pine", [7, 11, 15, 20].map(|height| conifer(height, "snowy_leaves")).into());
    let bushes = kind("bush", [1, 2].map(|radius| bush("leaves", radius)).into());
    let logs = kind(
        "fallen_log",
        vec![fallen_log("log", 4), fallen_log("birch_log", 3), fallen_log("log", 5)],
    );
    let stones = |blocks| kind("boulder", [1, 2].map(|radius| boulder(radius, blocks)).into());
    let (boulders, mossy) =
        (stones(["stone", "cobblestone"]), stones(["stone", "mossy_cobblestone"]));
    let kelps = kind("kelp", [2, 4, 6, 9].map(kelp).into());

    let pieces = blueprints![
        "shop",
        "cottage",
        "wheat_field",
        "tower",
        "farmhouse",
        "smithy",
        "garden",
        "town_house",
        "wheat_field",
        "cottage"
    ];
    let villages = village(blueprints!["well"], pieces, 10);
    let pieces = blueprints![
        "desert_shop",
        "desert_house",
        "wheat_field",
        "desert_tall_house",
        "desert_workshop"
    ];
    let desert_villages = village(blueprints!["desert_well"], pieces, 8);
    let ruins = kind("ruin", blueprints!["ruined_tower", "ruined_hall", "stone_circle"]);
    let temples = kind("ruin", blueprints!["desert_temple"]);
    let crypts = kind("buried_ruin", blueprints!["crypt", "buried_hall", "old_mine"]);
    let wrecks = kind("sunken_ruin", blueprints!["shipwreck", "sunken_shrine"]);
    let with_the_rest = |own: Vec<Structure>| {
        let buried = Structure { habitat: Habitat::Underground(-52, -26), ..crypts(0.4) };
        own.into_iter().chain([buried, sunken(wrecks(0.012)), sunken(kelps(2.2))]).collect()
    };

    let plains = Biome {
        name: "plains".into(),
        temperature: 0.16,
        moisture: 0.02,
        base_height: -14.0,
        hill_height: 17.0,
        surface_block: TURF.into(),
        peak_height: 72,
        plants: plants(&[
            ("buttercup", 0.02),
            ("cornflower", 0.02),
            ("poppy", 0.02),
            ("tall_grass", 0.08),
        ]),
        niches: niches(&[("seagrass", 0.12)], 0.012),
        structures: with_the_rest(vec![
            villages(0.7),
            site(ruins(0.3)),
            logs(0.03),
            great_oaks(0.025),
            cherries(0.05),
            oaks(0.12),
            birches(0.04),
            bushes(0.2),
            boulders(0.05),
        ]),
        ..Biome::default()
    };
    let forest = Biome {
        name: "forest".into(),
        temperature: -0.02,
        moisture: 0.52,
        hill_height: 30.0,
        ruggedness: 0.15,
        plants: plants(&[
            ("fern", 0.06),
            ("mushroom", 0.004),
            ("poppy", 0.004),
            ("tall_grass", 0.04),
        ]),
        structures: with_the_rest(vec![
            villages(0.3),
            site(ruins(0.6)),
            logs(0.35),
            great_oaks(0.12),
            oaks(1.0),
            birches(0.6),
            maples(0.35),
            pines(0.15),
            bushes(0.3),
            mossy(0.08),
        ]),
        ..plains.clone()
    };
    let desert = Biome {
        name: "desert".into(),
        temperature: 0.62,
        moisture: -0.45,
        hill_height: 24.0,
        ruggedness: 0.55,
        surface_block: "sand".into(),
        soil_block: "sandstone".into(),
        soil_depth: 24,
        plants: plants(&[("dry_bush", 0.01)]),
        niches: niches(&[("coral", 0.035), ("seagrass", 0.06)], 0.0),
        structures: with_the_rest(vec![
            desert_villages(0.55),
            site(temples(0.45)),
            scattered("dead_tree", 0.04, [4, 6].map(dead_tree).into()),
            scattered("cactus", 0.5, [2, 3, 5].map(nature::cactus).into()),
            stones(["sandstone"; 2])(0.05),
        ]),
        ..plains.clone()
    };
    let highlands = Biome {
        name: "highlands".into(),
        temperature: -0.3,
        moisture: -0.32,
        base_height: -4.0,
        hill_height: 128.0,
        ruggedness: 0.92,
        soil_depth: 1,
        plants: plants(&[("cornflower", 0.008), ("fern", 0.015), ("tall_grass", 0.04)]),
        structures: with_the_rest(vec![site(ruins(1.0)), logs(0.08), pines(1.4), boulders(0.3)]),
        ..plains.clone()
    };
    let snowy_forest = Biome {
        name: "snowy_forest".into(),
        temperature: -0.66,
        moisture: 0.26,
        base_height: -10.0,
        hill_height: 38.0,
        ruggedness: 0.35,
        surface_block: "snow".into(),
        soil_block: "snow".into(),
        soil_depth: 1,
        plants: plants(&[("dry_bush", 0.003)]),
        niches: niches(&[("seagrass", 0.05)], 0.0),
        structures: with_the_rest(vec![
            villages(0.3),
            site(ruins(0.6)),
            logs(0.15),
            snowy_pines(2.0),
            boulders(0.08),
        ]),
        ..plains.clone()
    };
    let swamp = Biome {
        name: "swamp".into(),
        temperature: 0.6,
        moisture: 0.5,
        base_height: -17.6,
        hill_height: 5.0,
        surface_block: "moss".into(),
        soil_block: "mud".into(),
        plants: plants(&[
            ("fern", 0.05),
            ("glow_mushroom", 0.001),
            ("mushroom", 0.008),
            ("reeds", 0.09),
        ]),
        niches: niches(&[("seagrass", 0.2)], 0.07),
        structures: with_the_rest(vec![site(ruins(0.8)), logs(0.4), willows(1.3), mossy(0.08)]),
        ..plains.clone()
    };
    vec![plains, forest, desert, highlands, snowy_forest, swamp]
}

impl Landscape {
    /// The newest built-in landscape, which a later release may change. [`Self::default`] never does.
    pub fn newest() -> Self {
        let ore = |block: &str, max_height, veins_per_chunk, vein_size| Ore {
            block: block.into(),
            max_height,
            veins_per_chunk,
            vein_size,
            ..Ore::default()
        };
        Self {
            algorithm: 2,
            biomes: biomes(),
            biome_size: 480.0,
            sea_level: -16,
            water_amount: 0.5,
            cave_amount: 0.5,
            site_spacing: 320,
            ores: vec![
                ore("coal_ore", 128, 3.0, 14),
                ore("iron_ore", -12, 2.5, 9),
                ore("gold_ore", -40, 1.0, 7),
            ],
            rock_block: "stone".into(),
            water_block: "water".into(),
            beach_block: "sand".into(),
            lava: Some(Lava { block: "lava".into(), level: -57 }),
        }
    }
}
