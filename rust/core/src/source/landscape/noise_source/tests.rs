//! The noise is checked against Godot's own by the tests in the engine.

use glam::{IVec2, ivec3};

use super::*;
use crate::base::coords::{Area, ColumnPos};
use crate::source::Tile;
use crate::source::landscape::second::tests::{
    NEWEST, Sight, golden_hash, is_open, scattered_columns,
};

fn source(mode: NoiseMode, kind: i32) -> NoiseSource {
    let fractal = Fractal { kind: kind % 4, octaves: 3, lacunarity: 2.0, gain: 0.5 };
    let warp = Warp {
        kind: kind % 3,
        amplitude: 20.0,
        frequency: 0.02,
        fractal: Fractal { kind: kind / 2, ..fractal },
    };
    let noise = Noise {
        noise_type: kind,
        frequency: 0.013,
        fractal,
        fractal_ping_pong_strength: 2.0,
        cellular_return_type: 1,
        cellular_jitter: 1.0,
        domain_warp: (kind % 2 == 1).then_some(warp),
        ..Noise::default()
    };
    let mut dressing = Landscape { lava: None, ..NEWEST.clone() };
    dressing.biomes = vec![dressing.biomes.swap_remove(1)];
    if mode == NoiseMode::Density {
        dressing.biomes[0].structures.retain(|own| {
            own.placement != Placement::Site && !matches!(own.habitat, Habitat::Underground(..))
        });
    }
    let shape = NoiseShape {
        noise,
        curve: Vec::new(),
        mode,
        min_height: -41,
        max_height: 30,
        sample_spacing: 4,
    };
    NoiseSource { shape, dressing }
}

fn islands() -> NoiseSource {
    let mut islands = source(NoiseMode::Density, 1);
    let points = [(0.0, 0.0), (0.6, 0.45), (1.0, 0.0)];
    islands.shape.curve =
        points.map(|(along, value)| CurvePoint { along, value, tangents: [0.1; 2] }).into();
    islands.dressing.water_block = "air".into();
    islands
}

fn near_the_origin() -> impl Iterator<Item = ColumnPos> {
    Area::new(ivec3(-40, 0, -40), ivec3(40, 1, 40)).columns()
}

#[test]
fn a_seed_keeps_its_terrain_in_any_order_and_on_any_threads() {
    let columns = scattered_columns(12);
    let hashes = [NoiseMode::Heights, NoiseMode::Density].map(|mode| {
        let kinds =
            (0..6).map(|kind| golden_hash(source(mode, kind), i64::from(kind) << 29, &columns));
        kinds.fold(0, |all: u64, own| all.rotate_left(9) ^ own)
    });
    assert_eq!(hashes, [15_666_894_552_372_670_809, 2_459_710_670_447_175_682]);
    assert_eq!(golden_hash(islands(), -5, &columns), 10_843_385_867_447_059_575);
}

#[test]
fn both_modes_are_dressed_and_hold_their_water() {
    for mode in [NoiseMode::Heights, NoiseMode::Density] {
        let mut found = rustc_hash::FxHashSet::default();
        for seed in 0..3 {
            found.extend(Sight::new(source(mode, 1), seed).census(near_the_origin()).into_keys());
        }
        for name in
            ["grass", "dirt", "sand", "water", "log", "leaves", "fern", "coal_ore", "seagrass"]
        {
            assert!(found.contains(name), "{mode:?} has no {name}");
        }
    }
}

#[test]
fn islands_float_and_carry_their_trees_near_and_far() {
    let mut sight = Sight::new(islands(), 0);
    let counts = sight.census(near_the_origin());
    assert!(counts["stone"] > 5000 && counts["log"] > 20 && !counts.contains_key("water"));
    for cell in Area::new(ivec3(-40, -50, -40), ivec3(40, 40, 40)).points() {
        assert!(cell.y >= -41 || sight.name(cell) == "air");
        let is_plant = ["fern", "tall_grass"].contains(&sight.name(cell));
        assert!(!is_plant || !is_open(sight.name(cell.with_y(cell.y - 1))), "at {cell}");
    }
    let skyline = Arc::new(islands()).generator(0).skyline(Tile::around(IVec2::ZERO, 16));
    assert!(skyline.patches.iter().all(|patch| patch.1.id() == 0));
    assert!(skyline.boxes.len() > 100 && skyline.boxes.iter().all(|own| own.0.min.y >= -41));
}

#[test]
fn bad_settings_are_named() {
    let refusal = |change: fn(&mut NoiseSource)| {
        let mut source = islands();
        change(&mut source);
        source.check().unwrap_err().to_string()
    };
    assert!(refusal(|own| own.shape.min_height = 31).contains("min_height is 31"));
    assert!(refusal(|own| own.shape.max_height = 472).contains("max_height is 472"));
    assert!(refusal(|own| own.shape.sample_spacing = 3).contains("sample_spacing is 3"));
    assert!(
        refusal(|own| own.shape.noise.fractal.octaves = 1 << 30)
            .contains("its noise: fractal_octaves")
    );
    assert!(
        refusal(|own| own.shape.noise.offset.y = f32::NAN).contains("its noise: offset is NaN")
    );
    assert!(refusal(|own| own.shape.curve[1].value = f64::INFINITY).contains("its curve"));
    assert!(
        refusal(|own| own.dressing.biomes = NEWEST.biomes.clone())
            .contains("structure \"village\": placement")
    );
}

#[test]
fn extreme_noises_generate_without_a_panic() {
    for (mode, kind) in [NoiseMode::Heights, NoiseMode::Density]
        .into_iter()
        .flat_map(|mode| (0..6).map(move |kind| (mode, kind)))
    {
        let mut source = source(mode, kind);
        let NoiseShape { noise, min_height, max_height, sample_spacing, .. } = &mut source.shape;
        (noise.frequency, noise.fractal.gain) = ([f32::MAX, -1e9, 0.0][kind as usize % 3], -1e30);
        (*min_height, *max_height) = [(4096, 4096), (-4096, -3600), (-3, -2)][kind as usize / 2];
        *sample_spacing = [8, 2][kind as usize % 2];
        source.check().unwrap();
        let generator = Arc::new(source).generator(i64::MIN);
        assert_eq!(
            generator.generate(ColumnPos(IVec2::new(-262_144, 262_143)), -256..0).len(),
            256
        );
    }
}
