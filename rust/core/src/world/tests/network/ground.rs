//! What a client draws and stands on.

use glam::ivec2;

use super::*;
use crate::testing::Recorder;

#[test]
fn nothing_is_drawn_or_solid_before_its_edits_and_the_nearest_come_first() {
    let mut party = Party::on(Land::flat());
    party.server.scatter(ivec3(-64, -4, -64), 128);
    party.add(quiet_game(&party.land));
    party.client(0).look(64);
    (party.players[0].distance, party.players[0].delay) = (64, 4);
    let (mut frames, mut partly) = (0, 0);
    while !party.client(0).world.is_synchronized() {
        party.run(1);
        let (id, Game { world, stage, .. }) =
            (party.players[0].id.unwrap(), &mut party.players[0].game);
        world.secure_ground(&Sweep::of_body(DVec3::new(56.0, 0.0, 0.0), DVec3::ZERO, 1.0), stage);
        for at in stage.meshes.keys().chain(stage.colliders.keys()) {
            let [own, theirs] = [&*world, &party.server.world].map(|own| own.layer_size(*at));
            assert_eq!(own, theirs, "{at} after {frames} frames");
        }
        let has = [0, 56].map(|x| world.peer_has(id, Cell::new(x, 0, 0)));
        assert!(has[0] || !has[1]);
        assert!(party.server.world.peer_has(id, Cell::new(56, 0, 0)) || !has[1]);
        (frames, partly) =
            (frames + 1, partly + usize::from(has == [true, false] && !stage.meshes.is_empty()));
    }
    assert!(partly > 20, "{partly} of {frames}");
    party.settle();
    assert_eq!(party.client(0).world.load_progress(), 1.0);
}

impl HostedWorld {
    fn layer_size(&self, at: ChunkPos) -> Option<usize> {
        let edits = self.terrain.edits.snapshot();
        Some(edits.region(at.column().region())?.blocks(at)?.len())
    }
}

#[test]
fn a_client_sees_no_further_than_it_is_let_and_forgets_what_it_has_left() {
    let mut party = Party::of(1);
    party.client(0).look(200);
    party.server.fill(ivec3(0, 0, 0), ivec3(8, 8, 8), Stone);
    party.settle();
    let game = party.client(0);
    assert_eq!((game.edited_cells(), game.world.load_progress()), (512, 1.0));
    assert!(game.stage.meshes.keys().all(|at| at.0.x.abs() < 4));

    // While it still draws the place, that stays as it last was.
    party.players[0].place.x = 600;
    party.settle();
    party.server.try_edit(Edit::Revert(Area::new(IVec3::ZERO, ivec3(8, 1, 8)))).unwrap();
    party.settle();
    assert_eq!(party.client(0).edited_cells(), 512);
    party.client(0).stand_at(&[ivec3(600, 0, 0)]);
    party.settle();
    assert_eq!(party.client(0).edited_cells(), 0);
    party.players[0].place.x = 0;
    party.settle();
    assert_eq!(party.client(0).edited_cells(), 448);
}

#[test]
fn the_horizon_shows_large_edits_and_their_changes_but_the_client_has_none_of_their_cells() {
    let mut party = Party::of(1);
    party.client(0).look(16);
    party.server.configure(|settings| settings.horizon_distance = 900);
    party.client(0).configure(|settings| settings.horizon_distance = 900);
    let highest = |stage: &Recorder| {
        let tiles = stage.tiles.iter().filter(|own| own.0.overlaps(ivec2(600, 0), ivec2(601, 1)));
        tiles.flat_map(|own| &own.1.0.vertices).map(|vertex| vertex.position.y as i32).max()
    };
    let tower = Area::new(ivec3(592, 0, 0), ivec3(608, 15, 16));
    party.server.fill(tower.min, tower.max - tower.min, Stone);
    party.settle();
    party.run(60);
    assert_eq!((highest(&party.client(0).stage), party.client(0).edited_cells()), (Some(15), 0));
    party.server.try_edit(Edit::Revert(tower)).unwrap();
    party.settle();
    party.run(60);
    assert!(highest(&party.client(0).stage) < Some(15));
}

#[test]
fn a_falling_block_slides_on_a_client_and_the_client_simulates_nothing() {
    let mut party = Party::of(1);
    party.client(0).look(16);
    party.settle();
    party.server.configure(|settings| settings.simulation_distance = 16);
    party.client(0).configure(|settings| settings.simulation_distance = 16);
    party.client(0).set(ivec3(3, 12, 3), Sand);
    let mut heights = Vec::new();
    for _ in 0..60 {
        party.run(1);
        heights.extend(party.client(0).loose_heights().first());
    }
    assert!(
        heights.len() > 20 && heights.is_sorted_by(|a: &f32, b| (0.0..=0.51).contains(&(a - b))),
        "{heights:?}"
    );
    let game = party.client(0);
    assert_eq!((game.name_at(ivec3(3, 0, 3)), game.edited_cells()), ("sand".into(), 1));
    assert_eq!((game.loose_heights().len(), game.world.simulation_tick()), (0, 0));
}
