//! Whatever happens on the way, every client ends with the server's world.

use super::*;
use crate::testing::{Random, for_seeds};

const THINGS: [Thing; 8] = [Air, Air, Stone, Stone, Sand, Reed, WATER, LAVA];
const PLACES: [IVec3; 4] =
    [ivec3(0, 2, 0), ivec3(12, 2, -9), ivec3(110, 2, 20), ivec3(-260, 2, 250)];

fn any_edit(game: &mut Game, near: IVec3, random: &mut Random) -> Edit {
    // Mostly a few cells, so that players meet.
    let spread = random.pick(&[1, 1, 4, 20]);
    let cell = random.cell(Area::of_cell(Cell(near)).grown(spread).intersection(BOUNDS));
    let (area, block) = (random.area(Area::of_cell(cell), 9), game.block_of(random.pick(&THINGS)));
    let data = (!random.one_in(3))
        .then(|| Bytes::from(vec![random.next() as u8; random.pick(&[1, 9, 40_000])]));
    match random.below(16) {
        0 => Edit::Fill(Shape::Box(area), block),
        1 => Edit::Fill(Shape::Sphere(cell, 2.5), block),
        2 => Edit::Revert(area.grown(random.pick(&[0, 16]))),
        3 => Edit::BlockData(cell, data),
        4 => Edit::ChunkData(cell.chunk(), data),
        5 => {
            let from = random.area(Area::of_cell(Cell(near)), 4);
            let volume = game.call(|world| world.copy(from)).unwrap().into();
            let (quarter_turns, skip_air) = (random.below(4) as u8, random.one_in(2));
            Edit::Paste { volume, origin: cell, quarter_turns, skip_air }
        }
        _ => Edit::Set(cell, block),
    }
}

#[test]
fn clients_end_equal_to_the_server_through_delays_drops_conflicts_refusals_and_floods() {
    let (mut accepted, mut rejected, mut compared) = (0, 0, 0);
    for_seeds(16, |random| {
        let mut land = Land::flat();
        land.needs_main_thread = random.one_in(4);
        let (mut party, folder) = (Party::on(land), tempfile::tempdir().unwrap());
        party.server.configure(|settings| settings.simulation_distance = 24);
        party.rules.shared_block_data = super::super::simulation::NAMES.map(String::from).into();
        (party.rules.shares_chunk_data, party.rules.has_filter) = (true, !random.one_in(4));
        party.filter = |request| extent_of(&request.edit).unwrap().min.x % 5 != 1;
        for index in 0..random.pick(&[1, 2, 3, 8]) {
            party.add(quiet_game(&party.land));
            party.client(index).look(if index < 2 { 16 } else { 0 });
            party.players[index].delay = random.pick(&[0, 1, 3, 12]);
        }
        for _ in 0..260 {
            let index = random.below(party.players.len());
            let player = &mut party.players[index];
            match random.below(60) {
                0 => party.disconnect(index),
                1..=3 if player.id.is_none() || random.one_in(4) => party.connect(index),
                4 | 5 => player.is_frozen = random.one_in(2),
                6 | 7 => player.place = random.pick(&PLACES),
                8..=11 => player.place += ivec3(random.pick(&[-10, 10]), 0, random.pick(&[-3, 3])),
                // Its own observer follows only now and then, so the two sides often disagree.
                12..=15 => player.game.stand_at(&[player.place]),
                16 if random.one_in(3) => {
                    let name = random.pick(&["first", "second"]);
                    let slot = SaveFolder::new(folder.path());
                    party.server.world.switch_slot(Some((&slot, name)), false).unwrap();
                }
                17 if random.one_in(3) => party.server.scatter((player.place + 40).with_y(-4), 40),
                18..=28 => {
                    let near = if random.one_in(4) { random.pick(&PLACES) } else { player.place };
                    let edit = any_edit(&mut party.server, near, random);
                    party.server.try_edit(edit).unwrap();
                }
                _ => {
                    for _ in 0..random.pick(&[1, 1, 1, 2, 50]) {
                        let edit = any_edit(&mut player.game, player.place, random);
                        let _ = player.game.try_edit(edit);
                    }
                }
            }
            party.run(1);
        }
        for index in 0..party.players.len() {
            party.players[index].is_frozen = false;
            if party.players[index].id.is_none() {
                party.connect(index);
            }
        }
        party.run(40);
        party.server.configure(|settings| settings.simulation_distance = 0);
        party.settle();
        compared += party.assert_all_are_equal();
        assert!(
            party.events.iter().all(|event| matches!(event, NetEvent::Warning(_))),
            "{:?}",
            party.events
        );
        accepted += party.authors.len();
        rejected += party.players.iter_mut().map(|own| own.rejections().len()).sum::<usize>();
    });
    assert!(accepted > 300 && rejected > 300 && compared > 200, "{accepted} {rejected} {compared}");
}

#[test]
fn a_client_that_stops_costs_the_server_no_backlog_and_holds_up_no_other() {
    let mut party = Party::of(2);
    party.players[0].is_frozen = true;
    let before = party.players[0].down.bytes_carried;
    for round in 0..400 {
        party.server.fill(
            ivec3(-8, round % 7, -8),
            ivec3(20, 1, 10),
            [Stone, Air, Gravel][round as usize % 3],
        );
        party.run(1);
    }
    party.run(10);
    assert_eq!(party.client(1).name_at(ivec3(0, 399 % 7, 0)), "stone");
    party.players[0].is_frozen = false;
    party.settle();
    party.assert_all_are_equal();
    let [slow, quick] = [0, 1].map(|index| party.players[index].down.bytes_carried - before);
    assert!(slow < MOST_IN_FLIGHT + 4000 && quick > 4 * slow, "{slow} {quick}");
}

#[test]
fn an_unedited_world_costs_a_few_bytes_at_any_distance_and_an_edit_under_sixteen() {
    let mut party = Party::on(Land::flat());
    party.add(quiet_game(&party.land));
    party.players[0].distance = limits::MAX_DISTANCE;
    party.settle();
    let joined = party.players[0].down.bytes_carried;
    assert!(party.players[0].events == [NetEvent::Synchronized] && joined < 200, "{joined}");
    let mut random = Random::new(0);
    for _ in 0..50 {
        (0..10).for_each(|_| party.server.set(random.cell(BOUNDS).0, Gravel));
        party.run(1);
    }
    party.settle();
    assert_eq!(party.client(0).edited_cells(), 500);
    assert!(party.players[0].down.bytes_carried - joined < 16 * 500);
}
