//! Islands against a plain flood fill, and lifting and stamping.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DQuat, DVec3, IVec3, ivec3};

use super::simulation::model::Thing::{self, *};
use super::simulation::{Game, Land, WATER};
use crate::base::coords::Face;
use crate::blocks::orientation::Pose;
use crate::testing::{Random, for_seeds};
use crate::*;

const BOUNDS: Area = Area::new(ivec3(-40, -4, -40), ivec3(40, 40, 40));
const BUSY: Area = Area::new(ivec3(-9, -4, -9), ivec3(9, 18, 9));

type Things = BTreeMap<[i32; 3], Thing>;

fn littered(random: &mut Random) -> (Game, Things) {
    let mut land = Land::flat();
    land.needs_main_thread = random.one_in(3);
    let (mut game, mut things) = (Game::new(&land, BOUNDS, 0), Things::new());
    game.configure(|settings| settings.simulation_distance = 0);
    let rarity = random.pick(&[2, 3, 6]);
    for cell in BUSY.points() {
        let thing = random.pick(&[Stone, Stone, Stone, Sand, Reed, Vine, WATER]);
        things.insert(cell.into(), if random.one_in(rarity) { thing } else { Air });
        game.set(cell, things[&cell.to_array()]);
    }
    (game, things)
}

fn plain_islands(things: &Things, area: Area) -> BTreeSet<BTreeSet<[i32; 3]>> {
    let at = |cell: IVec3| {
        things.get(&cell.to_array()).copied().unwrap_or(if cell.y < 0 { Stone } else { Air })
    };
    let is_solid = |cell: IVec3| matches!(at(cell), Stone | Sand);
    let (mut islands, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for first in area.points().filter(|&cell| is_solid(cell)) {
        let (mut group, mut waiting, mut is_held) = (BTreeSet::new(), vec![first], false);
        while let Some(cell) = waiting.pop() {
            is_held |= !area.contains(Cell(cell));
            if area.contains(Cell(cell)) && seen.insert(cell.to_array()) {
                group.insert(cell.to_array());
                waiting.extend(
                    Face::ALL
                        .map(|face| cell + face.normal())
                        .into_iter()
                        .filter(|&own| is_solid(own)),
                );
            }
        }
        for (cell, (plant, way)) in group
            .clone()
            .into_iter()
            .flat_map(|cell| [(Reed, 1), (Vine, -1)].map(|own| (cell, own)))
        {
            let line = (1..).map(|step| IVec3::from(cell) + IVec3::Y * way * step);
            group.extend(
                line.take_while(|&own| at(own) == plant && area.contains(Cell(own)))
                    .map(<[i32; 3]>::from),
            );
        }
        islands.extend((!is_held && !group.is_empty()).then_some(group));
    }
    islands
}

#[test]
fn islands_are_what_a_plain_flood_fill_finds() {
    let mut found = 0;
    for_seeds(20, |random| {
        let (mut game, things) = littered(random);
        let area = if random.one_in(3) { BUSY.grown(2) } else { random.area(BUSY.grown(3), 20) };
        let islands = game.call(|world| world.find_islands(area)).unwrap();
        let cells =
            islands.iter().map(|own| own.cells.iter().map(|cell| cell.0.to_array()).collect());
        assert_eq!(
            cells.collect::<BTreeSet<_>>(),
            plain_islands(&things, area.intersection(BOUNDS))
        );
        assert!(islands.iter().all(|own| own.cells.iter().all(|&cell| own.area.contains(cell))));
        found += islands.len();
    });
    assert!(found > 1000, "{found}");
}

#[test]
fn lifting_out_and_stamping_back_conserves_blocks_and_data() {
    let mut left = 0;
    for_seeds(20, |random| {
        let (mut game, _) = littered(random);
        let islands = game.call(|world| world.find_islands(BUSY)).unwrap();
        let island = islands.into_iter().max_by_key(|own| own.cells.len()).unwrap();
        for (number, &cell) in island.cells.iter().enumerate().step_by(3) {
            game.call(|world| {
                world.apply(Edit::BlockData(cell, Some(number.to_le_bytes().into())))
            })
            .unwrap();
        }
        let snapshot = |game: &mut Game| game.call(|world| world.copy(BOUNDS)).unwrap();
        let solids = |all: &Volume| {
            let own = all
                .blocks()
                .filter(|own| ["stone", "sand"].contains(&all.names[&own.1.id()].as_str()));
            (own.count(), backend::volume_data(all).count())
        };
        let before = snapshot(&mut game);
        let lifted = game.call(|world| world.lift(&island.cells)).unwrap();
        assert!(island.cells.iter().all(|cell| game.name_at(cell.0) == "air"));
        assert_eq!(
            snapshot(&mut game).blocks().count() + lifted.blocks().count(),
            before.blocks().count()
        );
        assert_eq!(solids(&snapshot(&mut game)).1, 0);

        let near =
            DAffine3::from_translation(island.area.min.as_dvec3() + (random.unit() - 0.5) * 0.9);
        assert_eq!(game.call(|world| world.stamp(&lifted, near)).unwrap().area, island.area);
        assert!(snapshot(&mut game) == before);

        game.call(|world| world.lift(&island.cells)).unwrap();
        let turn = DQuat::from_scaled_axis(random.unit() * 6.0);
        let anywhere = DAffine3::from_rotation_translation(turn, DVec3::Y * 10.0);
        let left_over = game.call(|world| world.stamp(&lifted, anywhere)).unwrap().left_over;
        let (blocks, data) = solids(&snapshot(&mut game));
        let is_solid = |own: &&backend::LeftOver| game.world.registry().type_of(own.block).solid;
        let with_data = left_over.iter().filter(|own| own.data.is_some()).count();
        assert_eq!(
            (blocks + left_over.iter().filter(is_solid).count(), data + with_data),
            solids(&before)
        );
        left += left_over.len();
    });
    assert!(left > 20);
}

#[test]
fn a_block_that_can_stand_any_way_turns_with_its_object() {
    let properties = backend::Properties::new(Vec::new(), backend::Orientation::Any).unwrap();
    let registry = Registry::of_families(vec![backend::Family {
        properties,
        members: vec![BlockType::new("a"); 6],
    }])
    .unwrap();
    for (pose, yaw, id, state) in
        (0..24 * 24).map(|own| (own % 6, own / 6 % 4, own / 24 % 6, own / 144))
    {
        let (turn, block) =
            (Pose::ALL[pose].rotation(yaw as u8), Block::new(1 + id as u16, state as u8));
        assert_eq!(
            registry.rotation(registry.carried(block, turn)),
            turn * registry.rotation(block)
        );
    }
}

#[test]
fn what_is_past_a_limit_is_refused_and_changes_nothing() {
    let mut game = Game::new(&Land::flat(), Content::DEFAULT_BOUNDS, 0);
    let (ends, one) = (
        [Cell::new(0, -1, 0), Cell::new(256, -1, 0)],
        Volume::of_chunk(Chunk::filled(Block::new(1, 0))),
    );
    let errors = [
        game.world.find_islands(Area::new(IVec3::ZERO, ivec3(257, 1, 1))).map(drop),
        game.world.lift(&ends).map(drop),
        game.world.lift(&[ends[0], Cell(IVec3::MAX)]).map(drop),
        game.world.lift(&[]).map(drop),
        game.world.stamp(&one, DAffine3::from_scale(DVec3::splat(0.5))).map(drop),
        game.world.stamp(&one, DAffine3::from_translation(DVec3::NAN)).map(drop),
    ];
    let causes = [
        "257, but must be from 0 to 256",
        "257",
        "outside the bounds",
        "empty",
        "that of the world's",
        "position",
    ];
    errors
        .into_iter()
        .zip(causes)
        .for_each(|(own, cause)| assert!(own.unwrap_err().to_string().contains(cause), "{cause}"));
    assert_eq!(game.edited_cells(), 0);
}
