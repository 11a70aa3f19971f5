//! Trees, villages and ruins.

use std::collections::VecDeque;

use glam::{Vec3Swizzles, ivec2, ivec3};
use rustc_hash::FxHashSet;

use super::super::survey::Survey;
use super::*;
use crate::base::coords::square_ring;
use crate::blocks::block::Block;
use crate::source::landscape::scatter::Scattered;
use crate::source::landscape::stamp::Stamp;

const ORIGIN: Cell = Cell::new(0, 0, 0);

fn name_in(sight: &Sight, stamp: Stamp, cell: IVec3) -> &'static str {
    sight.names[usize::from(stamp.block(cell).id())]
}

#[test]
fn no_tree_is_cut_off_or_stands_on_air() {
    let (mut crossing, mut kinds) = (0, FxHashSet::default());
    for seed in 0..20 {
        let (land, mut sight) = (land(seed), Sight::new(NEWEST.clone(), seed));
        let biome = &NEWEST.biomes[seed as usize % 6].name;
        let mut places = (0..).flat_map(square_ring).map(|way| way * 48);
        let is_within = |at: IVec2| land.biome(Cell::new(at.x, 0, at.y)) == Some(biome);
        let middle = places.find(|&at| square_ring(1).all(|way| is_within(at + way * 30))).unwrap();
        let village = land.home().unwrap().middle;
        for around in [middle, village] {
            for Scattered { stamp, foot, structure, .. } in
                Survey::new(&land).scattered_around(around - 40, around + 40)
            {
                let ground = sight.name(foot - IVec3::Y);
                assert!(!is_open(ground) && !WET.contains(&ground), "seed {seed} at {foot}");
                for cell in stamp.area().points().filter(|&cell| stamp.block(cell) != Block::AIR) {
                    let (planned, found) = (name_in(&sight, stamp, cell), sight.name(cell));
                    assert!(
                        found != "air",
                        "seed {seed}: {} lacks {planned} at {cell}",
                        structure.name
                    );
                    let is_cut =
                        planned.ends_with("log") && (is_open(found) || found.ends_with("leaves"));
                    assert!(
                        !is_cut || cell.y < foot.y + 3,
                        "seed {seed}: {found} for {planned} at {cell}"
                    );
                }
                crossing += usize::from(stamp.area().columns().count() > 1);
                kinds.insert(structure.name.clone());
            }
        }
    }
    assert!(
        crossing > 500 && kinds.len() >= 12 && kinds.contains("fallen_log"),
        "{crossing} {kinds:?}"
    );
}

#[test]
fn no_building_floats_or_is_buried_and_each_door_can_be_walked_to() {
    for seed in 0..20 {
        let (land, mut sight) = (land(seed), Sight::new(NEWEST.clone(), seed));
        for (name, near) in
            [("village", ORIGIN), ("village", Cell::new(-20_000, 0, 9000)), ("ruin", ORIGIN)]
        {
            let found = land.find_structure(name, near, BOUNDS).unwrap();
            let site = land.site_around(found.area.center().0.xz()).unwrap();
            assert!(land.structures_at(ColumnPos(site.middle >> 4)).contains(&found));
            for stamp in site.stamps(site.structure(&land.settings)) {
                let (area, top) = (stamp.area(), stamp.origin.y + stamp.template.depth);
                for cell in area.grown(1).points().filter(|cell| cell.y == top) {
                    let under = sight.name(cell.with_y(area.min.y - 1));
                    assert!(!is_open(under) && under != "water", "seed {seed}: floats at {cell}");
                    assert_eq!(
                        Survey::new(&land).ground(cell.xz()).top(),
                        top,
                        "seed {seed} at {cell}"
                    );
                }
                for cell in area.points().filter(|cell| cell.y >= top) {
                    assert_eq!(
                        sight.name(cell),
                        name_in(&sight, stamp, cell),
                        "seed {seed} at {cell}"
                    );
                }
            }
            let marked =
                |name| found.markers.iter().filter(move |own| own.0 == name).map(|own| own.1.0);
            if name == "ruin" {
                assert_eq!(marked("treasure").count(), 1);
                continue;
            }
            assert!(marked("trader").count() >= 1 && marked("door").count() >= 7, "seed {seed}");
            assert!(near != ORIGIN || site.middle.length_squared() < 200 * 200, "seed {seed}");

            // From the well, with steps of at most one block, and never far from a path.
            let mut reached: FxHashSet<_> = marked("well").collect();
            let mut open = Vec::from_iter(reached.iter().copied());
            while let Some(cell) = open.pop() {
                for way in [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)] {
                    for next in [-1, 0, 1].map(|up| cell + ivec3(way.x, up, way.y)) {
                        let is_clear =
                            [-1, 0, 1].map(|up| is_open(sight.name(next + IVec3::Y * up)));
                        if is_clear == [false, true, true]
                            && site.covers(&land.settings, next.xz(), 0)
                            && reached.insert(next)
                        {
                            open.push(next);
                        }
                    }
                }
            }
            for door in marked("door") {
                assert!(reached.contains(&door), "seed {seed}: no way to {door}");
            }
        }
    }
}

#[test]
fn ruins_lie_whole_in_the_rock_and_under_the_sea() {
    let mut wrecks = 0;
    for seed in 0..20 {
        let (land, mut sight) = (land(seed), Sight::new(NEWEST.clone(), seed));
        let crypt = land.find_structure("buried_ruin", ORIGIN, BOUNDS).unwrap();
        assert!(land.structures_at(crypt.area.center().chunk().column()).contains(&crypt));
        let stamp = land.stamp_of(
            &land.room(super::super::underground::square_of(crypt.area.min.xz())).unwrap(),
        );
        for cell in crypt.area.points() {
            assert_eq!(sight.name(cell), name_in(&sight, stamp, cell), "seed {seed} at {cell}");
        }
        let lid = crypt.area.points().filter(|cell| cell.y == crypt.area.min.y);
        assert!(
            { lid }.all(|cell| Survey::new(&land).ground(cell.xz()).foot > crypt.area.max.y + 3)
        );
        sight.census(crypt.area.columns());

        let mut places = (0..).flat_map(square_ring).map(|way| way * 100);
        let deep = places.find(|&at| Survey::bare(&land).ground(at).shore < -120.0).unwrap();
        if let Some(wreck) =
            land.find_structure("sunken_ruin", Cell::new(deep.x, 0, deep.y), BOUNDS)
        {
            let treasure = wreck.markers[0].1.0;
            assert!(WET.contains(&sight.name(treasure)) && wreck.area.max.y < land.sea_level);
            sight.census(wreck.area.columns());
            wrecks += 1;
        }
    }
    assert!(wrecks >= 18, "{wrecks}");
}

#[test]
fn the_nearest_village_can_be_reached_from_the_spawn_without_digging() {
    for seed in 0..20 {
        let land = land(seed);
        let (village, mut survey) = (land.home().unwrap(), Survey::new(&land));
        // A swimmer is at the water's level.
        let mut height = |at: IVec2| survey.ground(at).foot.max(land.sea_level - 1);
        let mut reached = FxHashSet::from_iter([IVec2::ZERO]);
        let mut open = VecDeque::from([IVec2::ZERO]);
        while let Some(at) = open.pop_front().filter(|&at| at != village.middle) {
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| at + way) {
                let is_near = next.distance_squared(village.middle / 2) < 130 * 130;
                if is_near
                    && (-3..=1).contains(&(height(next) - height(at)))
                    && reached.insert(next)
                {
                    open.push_back(next);
                }
            }
        }
        assert!(reached.contains(&village.middle), "seed {seed}");
    }
}
