//! The clock, and the ticks that the game is told of.

use super::*;
use crate::base::limits::MAX_SCHEDULED_TICKS;

const CROP: Block = Block::new(8, 0);

fn field(threads: usize) -> Game {
    let mut game = Game::new(&Land::flat(), BOUNDS, threads);
    game.world
        .apply(Edit::Fill(Shape::Box(Area::new(ivec3(-10, 0, -10), ivec3(10, 1, 10))), CROP))
        .unwrap();
    game
}

#[test]
fn the_clock_makes_twenty_ticks_a_second_and_catches_up_only_a_little() {
    let mut game = Game::flat();
    (0..120).for_each(|_| game.frame(1.0 / 60.0));
    assert_eq!(game.world.simulation_tick(), 40);
    game.frame(3600.0);
    assert_eq!(game.world.simulation_tick(), 50);
}

#[test]
fn random_ticks_come_at_their_rate_and_the_same_on_every_run() {
    let mut stepped = field(0);
    stepped.step(2000);
    // 400 crops, for 100 seconds, once in 10.
    assert!((3800..4200).contains(&stepped.heard.len()), "{}", stepped.heard.len());
    assert!(stepped.heard.iter().all(|heard| matches!(heard, Happening::Ticked(_, CROP))));

    let mut clocked = field(2);
    clocked.configure(|settings| settings.frame_budget = Duration::ZERO);
    while clocked.heard.len() < 300 {
        clocked.frame(0.05);
    }
    assert_eq!(clocked.heard[..300], stepped.heard[..300]);
}

#[test]
fn scheduled_ticks_wait_for_an_observer_and_outlast_a_save_in_the_middle_of_telling_them() {
    let (mut game, root) = (Game::flat(), tempfile::tempdir().unwrap());
    let (folder, cells) =
        (SaveFolder::new(root.path()), [Cell::new(-3, -1, 4), Cell::new(-2, 5, 4)]);
    game.world.switch_slot(Some((&folder, "slot")), false).unwrap();
    cells.into_iter().for_each(|cell| game.world.schedule_tick(cell, 30).unwrap());
    game.step(29);
    game.stand_at(&[]);
    game.step(100);
    assert_eq!(game.heard, []);

    game.stand_at(&[IVec3::ZERO]);
    game.world.step_simulation(1, None).unwrap();
    assert_eq!(game.world.next_happening(), Some(Happening::Ticked(cells[0], Block::new(1, 0))));
    game.world.switch_slot(None, false).unwrap();
    game.world.switch_slot(Some((&folder, "slot")), false).unwrap();
    game.step(50);
    assert_eq!(game.heard, [Happening::Ticked(cells[1], Block::AIR)]);
    assert_eq!((game.world.simulation_tick(), game.world.edited_chunks()), (180, Vec::new()));
}

#[test]
fn a_chunk_tells_how_long_it_was_away_even_across_a_save() {
    let (mut game, root) = (Game::flat(), tempfile::tempdir().unwrap());
    let folder = SaveFolder::new(root.path());
    game.world.switch_slot(Some((&folder, "slot")), false).unwrap();
    game.set(ivec3(1, 1, 1), Thing::Stone);
    game.step(10);
    game.world.switch_slot(None, false).unwrap();
    game.stand_at(&[IVec3::X * 1000]);
    game.world.switch_slot(Some((&folder, "slot")), false).unwrap();
    game.step(77);
    game.stand_at(&[IVec3::ZERO]);
    game.step(0);
    assert_eq!(game.heard, [Happening::Resumed(ChunkPos(IVec3::ZERO), 77)]);
}

#[test]
fn bad_delays_and_too_many_ticks_are_refused_and_the_others_all_come() {
    let (mut game, cell) = (Game::flat(), Cell::new(0, 0, 0));
    let refusal =
        |game: &mut Game, ticks| game.world.schedule_tick(cell, ticks).unwrap_err().to_string();
    assert!(refusal(&mut game, -1).contains("the delay in ticks is -1"));
    let cells = Area::new(IVec3::ZERO, IVec3::splat(8)).points();
    for (delay, cell) in cells.flat_map(|cell| (1..=256).map(move |delay| (delay, cell))) {
        game.world.schedule_tick(Cell(cell), delay).unwrap();
    }
    assert!(refusal(&mut game, 999).contains("pending ticks is 131073"));
    game.stand_at(&[]);
    game.step(300);
    game.stand_at(&[IVec3::ZERO]);
    game.step(1);
    assert_eq!(game.heard.len(), 4096);
    game.step(40);
    assert_eq!(game.heard.len(), MAX_SCHEDULED_TICKS);
}
