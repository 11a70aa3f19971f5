use super::model::Model;
use super::*;
use crate::base::hash::mix;
use crate::testing::{Random, for_seeds};
use Thing::*;

const BUSY: Area = Area::new(ivec3(-6, -2, -6), ivec3(6, 10, 6));

/// Terraces with plants. Sand and vines hang in the air, and if it `is_wet`, so do some sources.
fn rough(seed: u64, is_wet: bool) -> Land {
    Land::of(move |cell| {
        let hash = |place: IVec3| {
            place.to_array().iter().fold(seed, |own, &along| mix(own ^ along as u64))
        };
        let top = (hash((cell / 5).with_y(0)) % 4) as i32;
        match (cell.y - top, hash(cell) % 600) {
            // Every chunk is near one of these, as the model takes for granted.
            _ if is_wet && cell.y == 15 && cell.x % 8 == 0 && cell.z.abs() == 11 => WATER,
            (..0, _) => Stone,
            (0 | 1, ..40) => Reed,
            (_, 40..44) => Sand,
            (_, 44..47) => Vine,
            (..6, 47) if is_wet => WATER,
            _ => Air,
        }
    })
}

fn wander(random: &mut Random) -> Vec<IVec3> {
    (0..random.pick(&[0, 1, 1, 2])).map(|_| random.cell(BOUNDS.grown(6)).0).collect()
}

struct Saved {
    folder: SaveFolder,
    _root: tempfile::TempDir,
}

impl Saved {
    fn open(game: &mut Game) -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = SaveFolder::new(root.path());
        game.world.switch_slot(Some((&folder, "slot")), false).unwrap();
        Self { folder, _root: root }
    }

    /// Into a new world, with the same settings and observers.
    fn reload(&self, game: &mut Game, land: &Land, threads: usize) {
        game.world.switch_slot(None, false).unwrap();
        let mut next = Game::new(land, BOUNDS, threads);
        next.world.set_settings(game.world.settings()).unwrap();
        next.world.set_observers(game.world.stream.plan.observers());
        next.world.switch_slot(Some((&self.folder, "slot")), false).unwrap();
        next.heard = std::mem::take(&mut game.heard);
        *game = next;
    }
}

fn assert_same(game: &mut Game, model: &Model) {
    let expected = BOUNDS.points().map(|cell| (cell, model.things[&cell.to_array()]));
    for (block, (cell, thing)) in game.blocks().into_iter().zip(expected) {
        if block != Block::AIR || thing != Air {
            let name = game.world.registry().saved_name(block.id());
            assert_eq!(name, thing.name(), "at {cell} after tick {}", model.tick);
        }
    }
}

#[test]
fn every_tick_is_the_models_with_any_threads_budget_saves_and_observers() {
    for_seeds(12, |random| {
        let (is_wet, threads) = (!random.one_in(5), random.pick(&[0, 1, 3]));
        let land = Land { needs_main_thread: random.one_in(3), ..rough(random.next(), is_wet) };
        let (mut game, mut model) =
            (Game::new(&land, BOUNDS, threads), Model::new(BOUNDS, &*land.thing));
        let budget = Duration::from_micros(random.pick(&[0, 50, 1_000_000]));
        let saved = Saved::open(&mut game);
        // Only a column with edits notes when its time stops, and the model takes that for granted.
        game.fill(BOUNDS.min, (BOUNDS.max - BOUNDS.min).with_y(1), Stone);
        let floor = game.edited_cells();
        game.frame(0.0);
        game.configure(|settings| {
            (settings.simulation_distance, settings.frame_budget) = (10, budget)
        });
        let things = [Air, Air, Stone, Sand, Sand, Gravel, Reed, Vine, WATER, WATER, WATER, LAVA];
        let edit = |game: &mut Game, model: &mut Model, random: &mut Random| {
            let (first, thing) =
                (random.cell(BUSY).0, random.pick(&things[..if is_wet { 12 } else { 8 }]));
            for cell in
                Area::new(first, first + random.cell(Area::new(IVec3::ONE, ivec3(3, 4, 3))).0)
                    .points()
            {
                game.set(cell, thing);
                model.set(cell, thing);
            }
        };
        model.set_discs(game.world.stream.plan.simulated().collect());
        for tick in 1..=160 {
            let is_clocked = random.one_in(2);
            game.frame(0.0);
            if tick < 100 && random.one_in(4) {
                edit(&mut game, &mut model, random);
            }
            if random.one_in(25) {
                game.stand_at(&wander(random));
                model.set_discs(game.world.stream.plan.simulated().collect());
            }
            if random.one_in(40) {
                saved.reload(&mut game, &land, threads);
            }
            if is_clocked {
                game.frame(0.05)
            } else {
                game.step(1)
            }
            let began = std::time::Instant::now();
            while game.world.simulation_tick() < tick {
                assert!(began.elapsed() < Duration::from_secs(20), "tick {tick} never ended");
                // An edit in the middle of a tick counts as made before it.
                if random.one_in(20) && tick < 100 {
                    edit(&mut game, &mut model, random);
                }
                game.frame(0.0);
            }
            model.step();
            if tick % 4 == 0 {
                assert_same(&mut game, &model);
            }
        }
        game.step(0);
        let broken = game.heard.iter().filter_map(|heard| match heard {
            Happening::Broken(cell, _) => Some(cell.0.to_array()),
            _ => None,
        });
        let mut broken: Vec<_> = broken.collect();
        [&mut broken, &mut model.broken].into_iter().for_each(|own| own.sort_unstable());
        assert_eq!(broken, model.broken);
        assert!(game.edited_cells() > floor);
    });
}

/// Makes the edits all at once, and lets the model settle with nothing in its way.
fn settled_model(land: &Land, edits: &[(IVec3, Thing)]) -> Model {
    let mut model = Model::new(BOUNDS, &*land.thing);
    model.set_discs(Game::flat().world.stream.plan.simulated().collect());
    edits.iter().for_each(|&(cell, thing)| model.set(cell, thing));
    while !model.is_settled() {
        model.step();
    }
    model
}

/// Runs the same edits with saves, reloads, and observers that `go` elsewhere at any tick.
fn settled_game(
    land: &Land,
    edits: &[(IVec3, Thing)],
    random: &mut Random,
    go: fn(&mut Random) -> Vec<IVec3>,
    distance: i32,
) -> Game {
    let mut game = Game::new(land, BOUNDS, 0);
    let saved = Saved::open(&mut game);
    game.configure(|settings| settings.simulation_distance = distance);
    game.step(0);
    edits.iter().for_each(|&(cell, thing)| game.set(cell, thing));
    for _ in 0..25 {
        game.step(random.below(12) as i64);
        game.stand_at(&go(random));
        if random.one_in(8) {
            saved.reload(&mut game, land, 0);
        }
    }
    game.configure(|settings| settings.simulation_distance = 64);
    game.stand_at(&[IVec3::ZERO]);
    game.settle();
    game
}

fn some_edits(random: &mut Random, count: usize, things: &[Thing]) -> Vec<(IVec3, Thing)> {
    (0..count).map(|_| (random.cell(BUSY).0, random.pick(things))).collect()
}

#[test]
fn water_or_sand_settles_the_same_wherever_the_observers_have_been() {
    for_seeds(14, |random| {
        let (rough, has_water) = (rough(random.next(), false), !random.one_in(3));
        let land = Land::of(move |cell| {
            Some((rough.thing)(cell)).filter(|&own| own == Stone).unwrap_or(Air)
        });
        let edits = match has_water {
            true => some_edits(random, 40, &[WATER, Stone, Air, Air, Air]),
            false => some_edits(random, 300, &[Sand, Gravel, Air, Stone]),
        };
        // The model looks for other ways down only in a world that begins with some liquid.
        let pocket =
            Land::of(move |cell| if cell == BOUNDS.min { WATER } else { (land.thing)(cell) });
        assert_same(
            &mut settled_game(&pocket, &edits, random, wander, 6),
            &settled_model(&pocket, &edits),
        );
    });
}

#[test]
fn races_end_the_same_however_long_the_observers_stay_away() {
    for_seeds(6, |random| {
        let land = rough(random.next(), true);
        let edits = some_edits(random, 40, &[WATER, LAVA, LAVA, Sand, Gravel, Reed, Air, Air]);
        let come_and_go = |random: &mut Random| vec![IVec3::ZERO; random.below(2)];
        assert_same(
            &mut settled_game(&land, &edits, random, come_and_go, 64),
            &settled_model(&land, &edits),
        );
    });
}

#[test]
fn no_cell_is_left_asleep_with_something_to_do() {
    for_seeds(100, |random| {
        let mut game = Game::flat();
        game.configure(|settings| settings.simulation_distance = 4);
        for _ in 0..random.pick(&[4, 8, 40]) {
            let cell = random.cell(Area::new(ivec3(-3, -1, -3), ivec3(3, 2, 3))).0;
            game.set(
                cell,
                random.pick(&[Air, Air, Air, Air, Stone, WATER, WATER, LAVA, Sand, Reed]),
            );
            game.stand_at(&[random.cell(BUSY.grown(6)).0]);
            game.step(random.below(5) as i64);
        }
        game.configure(|settings| settings.simulation_distance = 64);
        game.settle();
        let stages = (0..=16)
            .flat_map(|stage| [Fluid::Water, Fluid::Lava].map(|fluid| Liquid(fluid, stage)));
        let known: Vec<_> = [Air, Stone, Sand, Reed]
            .into_iter()
            .chain(stages)
            .map(|own| (game.block_of(own), own))
            .collect();
        let blocks: rustc_hash::FxHashMap<_, _> = BOUNDS.points().zip(game.blocks()).collect();
        let model =
            Model::new(BOUNDS, |cell| known.iter().find(|own| own.0 == blocks[&cell]).unwrap().1);
        assert_eq!(model.restless(), []);
    });
}

#[test]
fn falling_blocks_are_conserved_in_every_save() {
    for_seeds(6, |random| {
        let land = rough(random.next(), true);
        let mut game = Game::new(&land, BOUNDS, 0);
        let saved = Saved::open(&mut game);
        game.configure(|settings| settings.simulation_distance = 8);
        for (cell, thing) in some_edits(random, 60, &[Sand, Sand, Gravel, WATER, LAVA, Air]) {
            game.fill(cell, ivec3(2, 3, 2), thing);
        }
        let (first, counts) = (game.blocks(), [Sand, Gravel].map(|own| game.count(own)));
        for _ in 0..8 {
            game.step(random.below(7) as i64);
            game.stand_at(&wander(random));
            saved.reload(&mut game, &land, 0);
            assert_eq!([Sand, Gravel].map(|own| game.count(own)), counts);
        }
        assert!(game.blocks() != first);
    });
}

#[test]
fn a_spring_that_is_removed_leaves_no_edit() {
    for_seeds(12, |random| {
        let rough = rough(random.next(), false);
        let bare = Land::of(move |cell| {
            Some((rough.thing)(cell)).filter(|&own| own == Stone).unwrap_or(Air)
        });
        let land = Land { needs_main_thread: random.one_in(3), ..bare };
        let mut game = Game::new(&land, BOUNDS, 0);
        let (saved, spring) =
            (Saved::open(&mut game), random.cell(BUSY).0.with_y(4 + random.below(9) as i32));
        game.set(spring, random.pick(&[WATER, LAVA]));
        game.step(14 + random.below(100) as i64);
        assert!(game.edited_cells() > 1);
        saved.reload(&mut game, &land, 0);
        match random.one_in(3) {
            true => {
                game.call(|world| world.apply(Edit::Revert(Area::of_cell(Cell(spring))))).unwrap()
            }
            false => game.set(spring, Air),
        }
        game.settle();
        saved.reload(&mut game, &land, 0);
        assert_eq!((game.edited_cells(), game.world.edited_chunks()), (0, Vec::new()));
    });
}

#[test]
fn more_than_a_tick_can_take_is_put_off_and_not_dropped() {
    let bounds = Area::new(ivec3(-288, -2, -288), ivec3(288, 8, 288));
    let mut game = Game::new(&Land::flat(), bounds, 0);
    game.configure(|settings| settings.simulation_distance = 512);
    let cells = || bounds.columns().map(|at| at.chunk(0).area().min + ivec3(8, 5, 8));
    cells().for_each(|cell| game.set(cell, Sand));
    game.step(10);
    assert!(cells().any(|cell| game.name_at(cell.with_y(0)) == "air"));
    game.settle();
    assert!(cells().all(|cell| game.name_at(cell.with_y(0)) == "sand"));
    assert_eq!(game.edited_cells(), 36 * 36);
    let sand = game.block_of(Sand);
    assert!(cells().all(|cell| game.world.block(Cell(cell.with_y(0))).unwrap() == sand));
}

#[test]
fn a_tick_that_is_swapped_in_over_several_frames_comes_before_an_edit_or_a_save_meanwhile() {
    let (bounds, land) = (Area::new(ivec3(-64, -2, -64), ivec3(64, 8, 64)), Land::flat());
    let layers = [false, true].map(|is_clocked| {
        let (mut game, mut random, mut parts_seen) =
            (Game::new(&land, bounds, 0), Random::new(1), 0);
        let saved = Saved::open(&mut game);
        game.configure(|settings| {
            (settings.simulation_distance, settings.frame_budget) = (128, Duration::ZERO)
        });
        let corners: Vec<_> = bounds.columns().map(|at| at.chunk(0).area().min).collect();
        corners.iter().for_each(|&cell| game.set(cell + ivec3(2, 0, 2), WATER));
        corners.iter().for_each(|&cell| game.set(cell + ivec3(4, 7, 4), Sand));
        for tick in 1..=24 {
            if is_clocked {
                game.frame(0.05)
            } else {
                game.step(1)
            }
            while game.world.simulation_tick() < tick {
                game.frame(0.0);
            }
            parts_seen += u32::from(game.world.simulation.is_swapping());
            let cell =
                random.pick(&corners) + random.cell(Area::new(IVec3::splat(0), IVec3::splat(5))).0;
            match tick % 3 {
                0 => game.set(cell, Stone),
                1 => game.fill(cell, ivec3(20, 1, 2), Gravel),
                _ => [None, Some((&saved.folder, "slot"))]
                    .into_iter()
                    .for_each(|own| game.world.switch_slot(own, false).unwrap()),
            }
        }
        assert_eq!(parts_seen > 8, is_clocked);
        game.step(30);
        game.world
            .edited_chunks()
            .into_iter()
            .map(|at| game.world.chunk_edits(at).unwrap())
            .collect::<Vec<_>>()
    });
    assert!(layers[0] == layers[1]);
}
