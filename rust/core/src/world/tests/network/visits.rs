//! Joining, leaving, and what becomes of a client's own world.

use std::sync::Arc;

use super::*;
use crate::testing::{Rubble, landscape};

const OWN: IVec3 = ivec3(1, 0, 1);
const SERVERS: IVec3 = ivec3(2, 0, 2);

fn update(source: Arc<dyn Source>, seed: i64) -> ContentUpdate {
    let source = Some(NewSource { source, is_same_terrain: false, named_blocks: Vec::new() });
    ContentUpdate { source, seed: Some(seed), ..Default::default() }
}

#[test]
fn a_client_comes_back_to_its_own_edits_with_nothing_of_the_servers() {
    for has_slot in [true, false] {
        let (mut party, home) = (Party::on(Land::flat()), tempfile::tempdir().unwrap());
        let (mut game, folder) = (quiet_game(&party.land), SaveFolder::new(home.path()));
        let slot = has_slot.then_some((&folder, "mine"));
        game.world.switch_slot(slot, false).unwrap();
        game.set(OWN, Gravel);
        game.world.set_save_value("coins", Some([1].into())).unwrap();
        party.server.world.reconcile(ContentUpdate { seed: Some(7), ..Default::default() });
        party.server.set(SERVERS, Reed);
        party.add(game);
        party.settle();

        let game = party.client(0);
        assert_eq!([OWN, SERVERS].map(|cell| game.name_at(cell)), ["air", "reed"]);
        assert_eq!((game.world.slot_name(), game.world.content().seed), (None, 7));
        assert!(
            game.world.switch_slot(slot, false).unwrap_err().to_string().contains("on a client")
        );
        game.world.set_save_value("coins", Some([2].into())).unwrap();
        game.set(OWN + IVec3::Y, Stone);
        party.disconnect(0);
        assert!(party.players[0].rejections()[0].contains("was lost"));

        let game = party.client(0);
        assert_eq!((game.name_at(SERVERS), game.edited_cells()), ("reed".into(), 1));
        assert!(game.try_edit(Edit::Set(Cell(OWN), Block::AIR)).is_err());
        game.world.switch_slot(slot, false).unwrap();
        assert_eq!([OWN, SERVERS].map(|cell| game.name_at(cell)), ["gravel", "air"]);
        assert_eq!((game.edited_cells(), game.world.content().seed), (1, 0));
        assert_eq!(game.world.save_value("coins"), Some(&[1].into()));
        game.set(SERVERS, Stone);
    }
}

#[test]
fn a_client_takes_the_servers_landscape_and_follows_it_to_another() {
    let mut party = Party::of(1);
    for (seed, algorithm) in [(3, 1), (4, 1)] {
        let source = Arc::new(Landscape { algorithm, ..Landscape::default() });
        let blocks = Some(landscape(seed).blocks);
        party.client(0).set(OWN, Air);
        assert!(party.server.world.reconcile(ContentUpdate { blocks, ..update(source, seed) }));
        party.settle();
        assert!(party.players[0].rejections()[0].contains("changed its world"));
        for cell in Area::new(ivec3(0, -4, 0), ivec3(3, 18, 3)).points() {
            assert_eq!(party.client(0).name_at(cell), party.server.name_at(cell));
        }
    }
    assert_eq!(party.players[0].events, vec![NetEvent::Synchronized; 3]);
    assert_eq!(party.server.edited_cells(), 0);
}

#[test]
fn a_source_or_authored_edits_that_differ_are_refused_on_both_sides() {
    let mut author = quiet_game(&Land::flat());
    author.set(OWN, Stone);
    let authored = ContentUpdate { authored: author.world.snapshot().ok(), ..Default::default() };
    for (change, cause) in [(update(Arc::new(Rubble(5)), 0), "source"), (authored, "editor")] {
        let mut party = Party::on(Land::flat());
        let mut game = quiet_game(&party.land);
        game.look(16);
        assert!(game.world.reconcile(change));
        party.add(game);
        party.settle();
        for events in [&party.events, &party.players[0].events] {
            assert!(
                matches!(&events[..], [NetEvent::Refused(_, text)] if text.contains(cause)),
                "{events:?}"
            );
        }
        assert!(
            party.client(0).stage.meshes.is_empty() && !party.client(0).world.is_synchronized()
        );
    }
}

#[test]
fn a_client_joins_again_when_the_server_starts_over_or_missed_its_hello() {
    let mut party = Party::of(1);
    party.server.world.go_offline();
    party.run(30);
    assert!(!party.client(0).world.is_synchronized());
    party.server.set(SERVERS, Reed);
    party.server.world.serve().unwrap();
    party.settle();
    assert_eq!(party.assert_all_are_equal(), 1);
}
