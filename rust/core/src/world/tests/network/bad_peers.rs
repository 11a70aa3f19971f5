//! Packets that no honest peer sends.

use super::*;
use crate::testing::{Random, for_seeds, largest_allocation, mutated};

const STRANGER: PeerId = 99;

fn piece(session: u8, stream: &[u8]) -> Vec<u8> {
    [&[3, session, 0, 0], stream].concat()
}

impl Party {
    /// What the server says of packets in the first player's name.
    fn hear_from_client(&mut self, packets: &[Vec<u8>]) -> String {
        let id = self.players[0].id.unwrap();
        let largest = largest_allocation(|| {
            packets.iter().for_each(|packet| self.server.world.receive(id, packet));
            self.run(5);
        });
        assert!(largest < 128 << 10 && self.server.edited_cells() == 0, "{largest}");
        assert_eq!(self.events.len(), 1, "{:?}", self.events);
        format!("{:?}", self.events.remove(0))
    }
}

#[test]
fn a_bad_packet_is_refused_once_with_its_cause_and_changes_nothing() {
    // The first player's session is 2.
    let endless = [252, 0, 0, 0, 64];
    let huge_paste = [&[17, 5, 0, 0, 0][..], &[251, 0, 16].repeat(3), &[0; 4]].concat();
    for (packets, cause) in [
        (vec![vec![]], "malformed packet"),
        (vec![vec![9, 2]; 3], "malformed packet"),
        (vec![piece(2, &[0; 16_001])], "too large"),
        (vec![piece(2, &[1; 16_000]); 3], "more than it may"),
        (vec![vec![0, 2, 1, 0, b'V']; 5000], "too many packets"),
        (vec![vec![3, 2, 255, 255]], "acknowledged"),
        (vec![vec![4, 2, 0, 0, 100, 0, 255]], "decompress"),
        (vec![piece(2, &endless)], "the limit is"),
        (vec![piece(2, &[1, 77])], "malformed message"),
        (vec![piece(2, &[1, 0])], "no welcome"),
        (vec![piece(2, &[5, 2, 0, 0, 0, 16])], "invalid blocks"),
        (vec![piece(2, &huge_paste)], "invalid size"),
        ((10..20).map(|session| vec![0, session, 1, 0, b'V']).collect(), "too often"),
    ] {
        let mut party = Party::of(2);
        party.rules.has_filter = true;
        let said = party.hear_from_client(&packets);
        assert!(said.starts_with("Refused(2") && said.contains(cause), "{said} is not {cause}");
        party.client(1).set(IVec3::ZERO, Stone);
        party.run(5);
        assert_eq!(party.server.edited_cells(), 1);
    }
}

#[test]
fn another_version_is_refused_with_a_message_on_both_sides() {
    let mut party = Party::on(Land::flat());
    party.add(quiet_game(&party.land));
    party.run(1);
    party.players[0].up.packets[0].1[2] = 2;
    party.settle();
    for events in [&party.events, &party.players[0].events] {
        let text = "speaks version 2 of the protocol, and the server version 1";
        assert!(
            matches!(&events[..], [NetEvent::Refused(_, own)] if own.contains(text)),
            "{events:?}"
        );
    }
}

#[test]
fn neither_side_listens_to_a_stranger() {
    let mut party = Party::of(1);
    party.client(0).set(IVec3::ZERO, Stone);
    party.server.set(IVec3::ONE, Stone);
    party.run(1);
    let Player { up, down, game, .. } = &mut party.players[0];
    for (world, wire) in [(&mut party.server.world, up), (&mut game.world, down)] {
        let packet = wire.packets.pop_front().unwrap().1;
        (0..3).for_each(|_| world.receive(STRANGER, &packet));
    }
    party.run(10);
    assert_eq!(
        [party.server.name_at(IVec3::ZERO), party.client(0).name_at(IVec3::ONE)],
        ["air"; 2]
    );
    for events in [&party.events[..], &party.players[0].events[1..]] {
        assert!(
            matches!(events, [NetEvent::Warning(text)] if text.contains("peer 99")),
            "{events:?}"
        );
    }
}

/// Damages the stream itself where it can, since damage to compressed bytes seldom gets past LZ4.
fn damaged(packet: &[u8], random: &mut Random) -> Vec<u8> {
    let plain = match *packet {
        [4, session, low, high, first, second, ref packed @ ..] if !random.one_in(8) => {
            let length = u16::from_le_bytes([first, second]).into();
            [&[3, session, low, high][..], &lz4_flex::block::decompress(packed, length).unwrap()]
                .concat()
        }
        _ => packet.into(),
    };
    let (head, rest) = plain.split_at(if plain.len() > 4 && !random.one_in(8) { 4 } else { 0 });
    [head, &mutated(rest, random)].concat()
}

/// A session with every kind of message, in which one packet is damaged.
fn play_with_damage(random: &mut Random) -> bool {
    let mut party = Party::on(Land::flat());
    let chosen = random.below(44) as u64;
    if chosen < 6 && random.one_in(2) {
        let source = std::sync::Arc::new(Landscape::default());
        let source = Some(NewSource { source, is_same_terrain: false, named_blocks: Vec::new() });
        party.server.world.reconcile(ContentUpdate { source, ..Default::default() });
    }
    party.server.configure(|own| (own.simulation_distance, own.horizon_distance) = (8, 100));
    (party.rules.has_filter, party.rules.shares_chunk_data) = (true, true);
    party.filter = |request| !matches!(request.edit, Edit::Set(_, Block::AIR));
    party.server.fill(ivec3(20, 0, 20), ivec3(9, 5, 9), Stone);
    party.server.fill(ivec3(300, 0, 0), ivec3(9, 5, 9), Stone);
    party.add(quiet_game(&party.land));
    party.players[0].delay = 1;
    let (cell, area, mut is_damaged) =
        (Cell::new(1, 3, 1), Area::new(IVec3::ZERO, IVec3::splat(3)), false);
    let mut volume = party.server.world.copy(area.grown(1)).unwrap();
    volume.set_data(cell, Some([5].into())).unwrap();
    let edits = [
        Edit::Set(cell, Block::new(2, 0)),
        Edit::Set(cell, Block::AIR),
        Edit::Fill(Shape::Box(area), Block::new(1, 0)),
        Edit::Fill(Shape::Sphere(cell, 2.0), Block::new(3, 0)),
        Edit::Paste { volume: volume.into(), origin: cell, quarter_turns: 1, skip_air: false },
        Edit::BlockData(cell, Some([1, 2].into())),
        Edit::ChunkData(cell.chunk(), Some([3].into())),
        Edit::Revert(area),
    ];
    for frame in 0..if chosen < 6 { 12 } else { 50 } {
        if let Some(edit) = edits.get((frame as usize).wrapping_sub(8)) {
            let _ = party.client(0).try_edit(edit.clone());
        }
        party.players[0].place.x = if frame < 30 { 0 } else { -400 };
        party.run(1);
        let Player { up, down, .. } = &mut party.players[0];
        let wire = if random.one_in(2) { up } else { down };
        if let Some((_, packet)) =
            wire.packets.back_mut().filter(|_| frame >= chosen && !is_damaged)
        {
            (*packet, is_damaged) = (damaged(packet, random), true);
        }
    }
    party
        .events
        .iter()
        .chain(&party.players[0].events)
        .any(|own| matches!(own, NetEvent::Refused(..)))
}

#[test]
fn no_damage_to_any_message_panics_or_allocates_much() {
    let mut refusals = 0;
    let seeds = 1200;
    for_seeds(seeds, |random| {
        let largest = largest_allocation(|| refusals += u64::from(play_with_damage(random)));
        assert!(largest <= 2 << 20, "{largest}");
    });
    assert!(refusals > seeds / 4, "{refusals}");
}
