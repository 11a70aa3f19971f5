//! What a client may ask for, and what it sees meanwhile.

use super::*;

const CELL: IVec3 = ivec3(3, 0, 3);

#[test]
fn an_edit_shows_at_once_never_flickers_and_the_server_knows_its_author() {
    let mut party = Party::of(2);
    party.client(1).set(CELL, Gravel);
    for _ in 0..10 {
        assert_eq!(party.client(1).name_at(CELL), "gravel");
        party.run(1);
    }
    assert_eq!([party.server.name_at(CELL), party.client(0).name_at(CELL)], ["gravel"; 2]);
    assert_eq!(party.authors, [party.players[1].id.unwrap()]);
}

#[test]
fn a_rejected_edit_goes_and_leaves_the_later_ones_and_the_other_players() {
    let mut party = Party::of(2);
    party.filter = |request| !matches!(request.edit, Edit::Set(Cell(CELL), _)) || request.peer == 3;
    party.client(1).set(CELL, Reed);
    party.client(0).set(CELL, Stone);
    party.run(1);
    party.client(0).set(CELL + IVec3::X, Gravel);
    party.run(4);
    assert_eq!(
        [CELL, CELL + IVec3::X].map(|cell| party.client(0).name_at(cell)),
        ["reed", "gravel"]
    );
    let edit = Edit::Set(Cell(CELL), party.server.block_of(Stone));
    assert_eq!(party.players[0].events[1..], [NetEvent::Rejected(edit, "not here".into())]);
}

#[test]
fn by_default_only_single_blocks_within_reach_are_allowed() {
    let mut party = Party::of(1);
    let (stone, area) = (party.server.block_of(Stone), Area::new(IVec3::ZERO, IVec3::ONE));
    let volume = party.server.world.copy(area.grown(1)).unwrap().into();
    let others = [
        Edit::Fill(Shape::Box(area), stone),
        Edit::Paste { volume, origin: Cell(CELL), quarter_turns: 0, skip_air: true },
        Edit::Revert(area),
        Edit::BlockData(Cell(CELL), Some([1].into())),
        Edit::ChunkData(Cell(CELL).chunk(), Some([1].into())),
    ];
    others.iter().for_each(|edit| party.client(0).try_edit(edit.clone()).unwrap());
    [16, 17].into_iter().for_each(|x| party.client(0).set(ivec3(x, 0, 0), Stone));
    party.settle();
    let reasons = party.players[0].rejections();
    assert!(reasons[..5].iter().all(|reason| reason.contains("no edit_filter")), "{reasons:?}");
    assert!(reasons[5].contains("more than 16 blocks") && reasons.len() == 6, "{reasons:?}");
    assert_eq!((party.server.edited_cells(), party.client(0).edited_cells()), (1, 1));
    assert_eq!(party.client(0).world.block_data(Cell(CELL)).unwrap(), None);

    party.rules.has_filter = true;
    others.iter().for_each(|edit| party.client(0).try_edit(edit.clone()).unwrap());
    party.settle();
    assert_eq!((party.authors.len(), party.players[0].rejections().len()), (6, 0));
}

#[test]
fn edits_past_the_rate_are_rejected_and_reported_once() {
    let mut party = Party::of(1);
    (0..60).for_each(|index| party.client(0).set(ivec3(index % 8, 0, index / 8), Stone));
    party.settle();
    assert_eq!((party.server.edited_cells(), party.client(0).edited_cells()), (40, 40));
    assert_eq!(party.players[0].rejections().len(), 20);
    assert!(
        matches!(&party.events[..], [NetEvent::Warning(text)] if text.contains("edits_per_second"))
    );
}

#[test]
fn what_no_server_would_take_fails_at_once_and_changes_nothing() {
    let mut party = Party::of(1);
    let (game, stone) = (party.client(0), Block::new(1, 0));
    for (edit, cause) in [
        (Edit::Set(Cell::new(500, 0, 0), stone), "has not come from the server"),
        (Edit::Fill(Shape::Box(BOUNDS), stone), "number of chunks"),
        (Edit::BlockData(Cell(CELL), Some(vec![1; 300 << 10].into())), "a client's edit"),
        (Edit::ChunkEdits(Cell(CELL).chunk(), [].into()), "left to the server"),
        (Edit::Set(Cell(CELL), Block::new(999, 0)), "unknown"),
    ] {
        let error = game.try_edit(edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        game.world.schedule_tick(Cell(CELL), 1).is_err() && game.world.edited_chunks().is_empty()
    );
    (0..1024).for_each(|_| game.set(CELL, Stone));
    assert!(
        game.try_edit(Edit::Set(Cell(CELL), stone))
            .unwrap_err()
            .to_string()
            .contains("one too many")
    );
}

#[test]
fn only_the_data_that_the_game_shares_is_sent() {
    let mut party = Party::of(1);
    let (secret, cells) = (Bytes::from(*b"secret"), [CELL, ivec3(0, -1, 0)].map(Cell));
    party.server.set(CELL, Reed);
    party.server.world.set_save_value("key", Some(secret.clone())).unwrap();
    party.server.try_edit(Edit::ChunkData(cells[0].chunk(), Some(secret.clone()))).unwrap();
    cells.iter().for_each(|&cell| {
        party.server.try_edit(Edit::BlockData(cell, Some(secret.clone()))).unwrap()
    });
    for (names, shares_chunks, expected) in [
        (vec![], false, [false; 3]),
        (vec!["stone"], false, [false, true, false]),
        (vec!["reed"], true, [true, false, true]),
    ] {
        party.rules.shared_block_data = names.into_iter().map(String::from).collect();
        party.rules.shares_chunk_data = shares_chunks;
        party.settle();
        let world = &mut party.client(0).world;
        let [on_reed, on_stone] = cells.map(|cell| world.block_data(cell).unwrap());
        let values = [on_reed, on_stone, world.chunk_data(cells[0].chunk()).unwrap()];
        assert_eq!(values, expected.map(|is_sent| is_sent.then(|| secret.clone())));
        assert_eq!(world.save_value("key"), None);
    }
}

#[test]
fn a_block_that_only_one_side_has_is_a_placeholder_on_the_client_and_rejected_by_the_server() {
    let mut party = Party::on(Land::flat());
    let mut game = quiet_game(&party.land);
    let blocks = Registry::new(["ruby", "stone"].map(BlockType::new)).ok();
    assert!(game.world.reconcile(ContentUpdate { blocks, ..Default::default() }));
    party.add(game);
    party.server.set(CELL, Liquid(super::super::simulation::model::Fluid::Water, 3));
    party.settle();
    assert_eq!(party.client(0).name_at(CELL), party.server.name_at(CELL));
    party.client(0).try_edit(Edit::Set(Cell(CELL), Block::new(1, 0))).unwrap();
    party.settle();
    assert!(party.players[0].rejections()[0].contains("no such block"));
    assert_eq!(party.server.world.registry().id("ruby"), None);
}
