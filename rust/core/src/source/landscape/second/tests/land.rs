//! Biomes, water, cliffs and caves.

use glam::{IVec2, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::ground::Waterside;
use super::super::survey::Survey;
use super::*;
use crate::base::coords::square_ring;

/// Within 2,000 blocks of the origin, the nearest first.
fn places(step: i32) -> impl Iterator<Item = IVec2> {
    let all = (0..2000 / step).flat_map(square_ring).map(move |way| way * step);
    all.filter(|at| at.length_squared() < 2000 * 2000)
}

fn nearest(land: &Land, name: &str) -> Option<IVec2> {
    places(24).find(|at| land.biome(Cell::new(at.x, 0, at.y)) == Some(name))
}

#[test]
fn every_seed_has_each_biome_and_a_river_within_2000_blocks_and_no_water_in_the_air() {
    let mut all = FxHashMap::<_, usize>::default();
    for seed in 0..20 {
        let (land, mut sight) = (land(seed), Sight::new(NEWEST.clone(), seed));
        assert_eq!([-4, -3].map(|y| is_open(sight.name(ivec3(0, y, 0)))), [false, true]);
        assert_eq!(land.biome(Cell::new(0, 0, 0)), Some("plains"));
        let biomes = NEWEST.biomes.iter().map(|biome| biome.name.as_str());
        for name in biomes.chain(["river", "beach", "sea"]) {
            let at = nearest(&land, name).unwrap_or_else(|| panic!("seed {seed} has no {name}"));
            let counts = sight.census([ColumnPos(at >> 4), ColumnPos((at >> 4) + 1)]);
            counts.into_iter().for_each(|(name, count)| *all.entry(name).or_default() += count);
        }
    }
    for name in [
        "lava",
        "glow_mushroom",
        "glow_vine",
        "stalactite",
        "kelp",
        "seagrass",
        "lily_pad",
        "gold_ore",
    ] {
        assert!(all.get(name) > Some(&10), "{name}");
    }
}

#[test]
fn every_river_leads_to_a_lake_or_the_sea() {
    for seed in 0..20 {
        let land = land(seed);
        let mut survey = Survey::bare(&land);
        let rivers = places(40).filter(|&at| {
            survey.ground(at).shore < -2.0 && survey.ground(at).waterside == Waterside::River
        });
        for start in rivers.step_by(7).take(4).collect::<Vec<_>>() {
            let (mut open, mut seen) = (vec![start], FxHashSet::default());
            let end = std::iter::from_fn(|| {
                let at = open.pop()?;
                let ground = survey.ground(at);
                if ground.foot < land.sea_level && ground.shore < 0.0 {
                    open.extend(
                        square_ring(1).map(|way| at + way).filter(|&next| seen.insert(next)),
                    );
                }
                Some(ground.waterside)
            });
            assert!(
                { end }.any(|own| matches!(own, Waterside::Lake | Waterside::Sea)),
                "seed {seed} at {start}"
            );
        }
    }
}

#[test]
fn higher_hills_leave_the_biomes_where_they_were() {
    let [low, high] = [10.0, 40.0].map(|height| {
        let mut landscape = NEWEST.clone();
        landscape.biomes[0].hill_height = height;
        Land::new(&landscape, None, 3)
    });
    let mut rises = Vec::new();
    for at in places(50) {
        let [before, after] = [&low, &high].map(|land| land.biome(Cell::new(at.x, 0, at.y)));
        assert_eq!(before, after, "at {at}");
        let top = |land| Survey::bare(land).ground(at).top();
        rises.extend((before == Some("plains")).then(|| top(&high) - top(&low)));
    }
    assert!(rises.iter().sum::<i32>() > 6 * rises.len() as i32);
}

#[test]
fn there_are_cliffs_with_overhangs_and_peaks_within_the_bounds() {
    for seed in 0..5 {
        let land = land(seed);
        let mut survey = Survey::bare(&land);
        let grounds: Vec<_> = places(20).map(|at| survey.ground(at)).collect();
        let overhangs = grounds.iter().filter(|own| {
            own.floors().any(|air| (4..30).contains(&(air.end.saturating_sub(air.start))))
        });
        assert!(overhangs.count() > 20, "seed {seed}");
        let highest = grounds.iter().map(|ground| ground.top()).max().unwrap();
        assert!((80..BOUNDS.max.y - 30).contains(&highest), "seed {seed}: {highest}");
    }
}

#[test]
fn caves_have_pools_under_dry_land() {
    let (land, mut sight) = (land(1), Sight::new(NEWEST.clone(), 1));
    let columns = Area::new(ivec3(-48, 0, -48), ivec3(48, 1, 48)).columns();
    sight.census(columns);
    let deep = Area::new(ivec3(-48, -56, -48), ivec3(48, land.sea_level - 12, 48));
    let pools = deep
        .points()
        .filter(|&cell| sight.name(cell) == "water" && sight.name(cell + IVec3::Y) == "air");
    assert!(pools.count() > 50);
}
