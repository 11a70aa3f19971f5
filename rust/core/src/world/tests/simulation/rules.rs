//! What the manual says of liquids and falling blocks, in numbers that do not come from the model.

use glam::{Vec3, dvec3};

use super::*;
use Thing::*;

#[test]
fn water_runs_seven_cells_at_four_a_second_and_then_recedes() {
    let mut game = Game::flat();
    game.set(IVec3::ZERO, WATER);
    game.step(20);
    assert_eq!([4, 5].map(|x| game.name_at(ivec3(x, 0, 0))), ["water[flow=4]", "air"]);
    game.settle();
    assert_eq!([7, 8].map(|x| game.name_at(ivec3(-x, 0, 0))), ["water[flow=7]", "air"]);
    assert_eq!(game.edited_cells(), 113);
    assert_eq!(game.world.current(dvec3(3.5, 0.2, 0.5)).unwrap(), Vec3::X * 4.0);
    assert_eq!(game.world.current(dvec3(0.5, 0.2, 0.5)).unwrap(), Vec3::ZERO);
    game.set(IVec3::ZERO, Air);
    game.settle();
    assert_eq!(game.edited_cells(), 0);
}

#[test]
fn water_heads_for_a_hole_and_spreads_once_that_is_closed() {
    let mut game = Game::flat();
    game.set(ivec3(5, -1, 0), Air);
    game.set(IVec3::ZERO, WATER);
    game.settle();
    assert_eq!(
        (game.name_at(ivec3(5, -1, 0)), game.edited_cells()),
        ("water[flow=falling]".into(), 7)
    );
    game.set(ivec3(5, -1, 0), Stone);
    game.settle();
    assert_eq!(game.name_at(ivec3(-7, 0, 0)), "water[flow=7]");
}

#[test]
fn a_spring_follows_a_hole_that_is_dug_before_it_has_begun_to_flow() {
    let mut game = Game::flat();
    game.set(ivec3(5, -1, 0), Air);
    game.set(IVec3::ZERO, WATER);
    game.step(3);
    game.set(ivec3(-3, -1, 0), Air);
    game.settle();
    assert_eq!([-1, 1].map(|x| game.name_at(IVec3::X * x)), ["water[flow=1]", "air"]);
}

#[test]
fn water_makes_a_source_between_two_and_lava_does_not() {
    for (liquid, between) in [(WATER, "water"), (LAVA, "lava[flow=1]")] {
        let mut game = Game::flat();
        [-1, 1].into_iter().for_each(|x| game.set(ivec3(x, 0, 0), liquid));
        game.settle();
        assert_eq!(game.name_at(IVec3::ZERO), between);
    }
}

#[test]
fn generated_water_and_sand_sleep_until_a_neighbour_changes() {
    let land = Land::of(|cell| match cell.to_array() {
        [0, 0, 0] => WATER,
        [0, 9, 0] => Sand,
        _ => (Land::flat().thing)(cell),
    });
    let mut game = Game::new(&land, BOUNDS, 0);
    game.step(100);
    game.set(ivec3(2, 0, 0), Stone);
    game.set(ivec3(1, 10, 0), Stone);
    game.settle();
    assert_eq!(game.edited_cells(), 2);
    game.set(ivec3(0, 1, 0), Stone);
    game.set(ivec3(1, 9, 0), Stone);
    game.settle();
    assert_eq!(
        [ivec3(-1, 0, 0), ivec3(0, 2, 0)].map(|own| game.name_at(own)),
        ["water[flow=1]", "sand"]
    );
}

#[test]
fn edits_wake_nothing_while_it_is_off() {
    let mut game = Game::flat();
    game.configure(|settings| settings.simulation_distance = 0);
    game.set(IVec3::ZERO, WATER);
    game.frame(1.0);
    assert!(game.world.step_simulation(1, None).is_err());
    game.configure(|settings| settings.simulation_distance = 32);
    game.step(50);
    assert_eq!((game.edited_cells(), game.world.simulation_tick()), (1, 50));
}

#[test]
fn sand_sinks_through_a_lake_and_a_well_without_draining_or_raising_them() {
    for width in [1, 5] {
        let is_basin = move |cell: IVec3| cell.y > -4 && cell.x.abs().max(cell.z.abs()) * 2 < width;
        let land =
            Land::of(
                move |cell| {
                    if cell.y < 0 && is_basin(cell) { WATER } else { (Land::flat().thing)(cell) }
                },
            );
        let mut game = Game::new(&land, BOUNDS, 0);
        game.set(ivec3(0, 6, 0), Sand);
        game.settle();
        assert_eq!(
            [-3, -2, -1, 0].map(|y| game.name_at(IVec3::Y * y)),
            ["sand", "water", "water", "air"]
        );
        assert_eq!(game.edited_cells(), 1);
    }
}

#[test]
fn a_falling_block_keeps_its_state_and_data_and_crushes_a_plant_with_its_own() {
    let (mut game, top) = (Game::flat(), Cell::new(0, 17, 0));
    let turned = Block::new(game.block_of(Sand).id(), 9);
    game.set(IVec3::ZERO, Reed);
    game.world.apply(Edit::Set(top, turned)).unwrap();
    for (cell, data) in [(top, [7]), (Cell(IVec3::ZERO), [8])] {
        game.world.apply(Edit::BlockData(cell, Some(data.into()))).unwrap();
    }
    game.settle();
    assert_eq!(game.world.block(Cell(IVec3::ZERO)).unwrap(), turned);
    let data = [top, Cell(IVec3::ZERO)].map(|cell| game.world.block_data(cell).unwrap());
    assert_eq!(data, [None, Some([7].into())]);
    assert_eq!(game.heard, [Happening::Broken(Cell(IVec3::ZERO), game.block_of(Reed))]);
}

#[test]
fn a_fill_wakes_the_same_cells_whether_or_not_they_are_in_memory() {
    let outcomes = [false, true].map(|is_in_memory| {
        let mut game =
            Game::new(&Land::of(|cell| if cell == IVec3::Y * 5 { Sand } else { Air }), BOUNDS, 0);
        if is_in_memory {
            game.blocks();
        }
        game.fill(IVec3::ZERO, ivec3(1, 5, 1), Air);
        game.settle();
        game.name_at(IVec3::Y * -4)
    });
    assert_eq!(outcomes, ["sand", "sand"]);
}

#[test]
fn a_flow_goes_on_when_the_block_types_change() {
    let mut game = Game::flat();
    game.set(IVec3::ZERO, WATER);
    game.step(12);
    game.set(ivec3(-10, 9, 9), Sand);
    let (old, names) = (registry(), NAMES[1..].iter().rev());
    let reversed = names.map(|name| old.get(old.id(name).unwrap().into()).unwrap().clone());
    let blocks = Some(Registry::new(reversed).unwrap());
    game.world.reconcile(ContentUpdate { blocks, ..Default::default() });
    game.settle();
    assert_eq!(
        [ivec3(7, 0, 0), ivec3(-10, 0, 9)].map(|own| game.name_at(own)),
        ["water[flow=7]", "sand"]
    );
}
