//! The landscape that a world has unless it is given another. Slots keep their own copy, so these
//! settings belong to the first version as much as the algorithm does.

use super::buildings::{self, DESERT, MEADOW, Style};
use super::{nature, plants, scattered};
use crate::source::landscape::{Biome, Landscape, Ore, Placement, Structure};

fn village(style: &Style, frequency: f64) -> Structure {
    Structure {
        name: "village".into(),
        placement: Placement::Site,
        frequency,
        templates: vec![buildings::well(style)],
        pieces: buildings::houses(style),
        piece_count: 7,
        path_block: style.path.into(),
        ..Structure::default()
    }
}

fn biomes() -> Vec<Biome> {
    let oaks = |frequency| {
        scattered(
            "oak",
            frequency,
            vec![
                nature::round_tree("log", "leaves", 4, 2),
                nature::round_tree("log", "leaves", 5, 3),
                nature::round_tree("log", "leaves", 7, 4),
            ],
        )
    };
    let birches = |frequency| {
        scattered(
            "birch",
            frequency,
            [6, 8].map(|trunk| nature::round_tree("birch_log", "birch_leaves", trunk, 2)).into(),
        )
    };
    let pines = |frequency| scattered("pine", frequency, [8, 11, 14].map(nature::pine).into());
    let boulders = |frequency| scattered("boulder", frequency, [1, 2].map(nature::boulder).into());
    let plains = Biome {
        name: "plains".into(),
        temperature: 0.1,
        plants: plants(&[("buttercup", 0.012), ("poppy", 0.012), ("tall_grass", 0.09)]),
        structures: vec![oaks(0.14), boulders(0.03), village(&MEADOW, 1.0)],
        ..Biome::default()
    };
    let forest = Biome {
        name: "forest".into(),
        temperature: 0.1,
        moisture: 0.65,
        hill_height: 20.0,
        plants: plants(&[("fern", 0.06), ("poppy", 0.004), ("tall_grass", 0.04)]),
        structures: vec![oaks(2.6), birches(1.1), pines(0.2), boulders(0.06)],
        ..Biome::default()
    };
    let desert = Biome {
        name: "desert".into(),
        base_height: -7.0,
        temperature: 0.55,
        moisture: -0.5,
        hill_height: 20.0,
        ruggedness: 0.6,
        surface_block: "sand".into(),
        soil_block: "sandstone".into(),
        soil_depth: 5,
        plants: plants(&[("dry_bush", 0.007)]),
        structures: vec![
            scattered("cactus", 0.55, [2, 3, 5].map(nature::cactus).into()),
            village(&DESERT, 0.7),
        ],
        ..Biome::default()
    };
    let highlands = Biome {
        name: "highlands".into(),
        temperature: -0.6,
        moisture: -0.15,
        base_height: 0.0,
        hill_height: 88.0,
        ruggedness: 0.9,
        soil_depth: 1,
        plants: plants(&[("fern", 0.015), ("tall_grass", 0.03)]),
        structures: vec![pines(1.3), boulders(0.3)],
        ..Biome::default()
    };
    vec![plains, forest, desert, highlands]
}

impl Default for Landscape {
    fn default() -> Self {
        let ore = |block: &str, max_height, veins_per_chunk, vein_size| Ore {
            block: block.into(),
            max_height,
            veins_per_chunk,
            vein_size,
            ..Ore::default()
        };
        Self {
            algorithm: 1,
            lava: None,
            biomes: biomes(),
            biome_size: 400.0,
            sea_level: -8,
            water_amount: 0.5,
            cave_amount: 0.5,
            site_spacing: 384,
            ores: vec![
                ore("coal_ore", 96, 3.0, 14),
                ore("iron_ore", -12, 2.5, 9),
                ore("gold_ore", -40, 1.0, 7),
            ],
            rock_block: "stone".into(),
            water_block: "water".into(),
            beach_block: "sand".into(),
        }
    }
}
