mod bad_peers;
mod convergence;
mod edits;
mod ground;
mod visits;

use std::collections::VecDeque;

use glam::{DVec3, IVec3, ivec3};

use super::simulation::model::Thing::{self, *};
use super::simulation::{Game, LAVA, Land, WATER};
use crate::backend::*;
use crate::*;

const BOUNDS: Area = Area::new(ivec3(-1000, -4, -1000), ivec3(1000, 18, 1000));
const FRAME: f64 = 0.05;
/// No side may have more on its way: the window, and the packets' own few bytes.
const MOST_IN_FLIGHT: usize = 34 << 10;

/// Packets on their way, each with the frame in which it arrives.
#[derive(Default)]
struct Wire {
    packets: VecDeque<(u64, Vec<u8>)>,
    bytes_carried: usize,
}

impl Wire {
    fn put(&mut self, due: u64, packet: Vec<u8>) {
        assert!(packet.len() <= 16 << 10);
        self.bytes_carried += packet.len();
        self.packets.push_back((due, packet));
        assert!(
            self.packets.iter().map(|own| own.1.len().saturating_sub(6)).sum::<usize>()
                <= MOST_IN_FLIGHT
        );
    }

    fn take(&mut self, frame: u64) -> Option<Vec<u8>> {
        self.packets.pop_front_if(|own| own.0 <= frame).map(|own| own.1)
    }
}

struct Player {
    game: Game,
    /// It is absent while the player is not connected.
    id: Option<PeerId>,
    /// Where the server has its observer, and how far that sees.
    place: IVec3,
    distance: i32,
    /// In frames, each way.
    delay: u64,
    /// Whether it takes no turns.
    is_frozen: bool,
    up: Wire,
    down: Wire,
    events: Vec<NetEvent>,
}

impl Player {
    fn rejections(&mut self) -> Vec<String> {
        let rejected = self.events.extract_if(.., |event| matches!(event, NetEvent::Rejected(..)));
        rejected.map(|event| format!("{event:?}")).collect()
    }
}

struct Party {
    server: Game,
    rules: Rules,
    filter: fn(&Request) -> bool,
    players: Vec<Player>,
    events: Vec<NetEvent>,
    /// Who made each edit that was accepted.
    authors: Vec<PeerId>,
    land: Land,
    frame: u64,
    last_id: PeerId,
}

fn quiet_game(land: &Land) -> Game {
    let mut game = Game::new(land, BOUNDS, 0);
    game.configure(|settings| settings.simulation_distance = 0);
    game
}

impl Party {
    fn on(land: Land) -> Self {
        let mut server = quiet_game(&land);
        server.world.serve().unwrap();
        let (players, events, authors) = Default::default();
        let (rules, filter) = (Rules::default(), |_: &Request| true);
        Self { server, rules, filter, players, events, authors, land, frame: 0, last_id: SERVER }
    }

    /// With so many players at the origin, who have all joined.
    fn of(count: usize) -> Self {
        let mut party = Self::on(Land::flat());
        (0..count).for_each(|_| party.add(quiet_game(&party.land)));
        party.settle();
        party
    }

    fn add(&mut self, game: Game) {
        let (up, down, events) = Default::default();
        let (place, distance, delay) = (IVec3::ZERO, 16, 2);
        self.players.push(Player {
            game,
            id: None,
            place,
            distance,
            delay,
            is_frozen: false,
            up,
            down,
            events,
        });
        self.connect(self.players.len() - 1);
    }

    fn connect(&mut self, index: usize) {
        self.disconnect(index);
        self.last_id += 1;
        self.players[index].game.world.join(self.last_id, self.last_id as u8).unwrap();
        self.players[index].id = Some(self.last_id);
    }

    fn disconnect(&mut self, index: usize) {
        let player = &mut self.players[index];
        player.game.world.go_offline();
        player.game.call(HostedWorld::end_network_turn);
        player.events.extend(player.game.world.take_network_output().events);
        (player.id, player.up.packets, player.down.packets) = Default::default();
    }

    fn client(&mut self, index: usize) -> &mut Game {
        &mut self.players[index].game
    }

    fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            self.frame += 1;
            self.run_server();
            (0..self.players.len()).for_each(|index| self.run_client(index));
        }
    }

    /// Runs until nothing has been sent for longer than the server waits between its surveys.
    fn settle(&mut self) {
        let carried = |party: &Self| {
            party
                .players
                .iter()
                .map(|own| own.up.bytes_carried + own.down.bytes_carried)
                .sum::<usize>()
        };
        for _ in 0..400 {
            let before = carried(self);
            self.run(45);
            if carried(self) == before {
                return;
            }
        }
        panic!("the packets never stopped");
    }

    fn observers(&self) -> Vec<(Owner, Observer)> {
        let observer = |player: &Player| {
            let mut observer = Observer::new(player.place.as_dvec3(), DVec3::ZERO);
            observer.view_distance = Some(player.distance);
            Some((Owner::Peer(player.id?), observer))
        };
        self.players.iter().filter_map(observer).collect()
    }

    fn run_server(&mut self) {
        let (observers, mut streamed) = (self.observers(), Vec::new());
        let (server, ids) = (&mut self.server, self.players.iter().filter_map(|own| own.id));
        let ids: Vec<_> = ids.collect();
        server.world.choose_observers(observers.into_iter(), &mut streamed);
        server.world.set_observers(&streamed);
        for player in &mut self.players {
            while let Some((id, packet)) = player.id.zip(player.up.take(self.frame)) {
                server.world.receive(id, &packet);
            }
        }
        server.world.begin_network_turn(FRAME, &self.rules, &ids);
        while let Some(request) = server.world.next_request() {
            let verdict = if (self.filter)(&request) { Ok(()) } else { Err("not here") };
            self.authors.extend(
                server.call(|world| world.decide(&request, verdict)).then_some(request.peer),
            );
        }
        server.call(HostedWorld::end_network_turn);
        let Output { packets, events } = server.world.take_network_output();
        self.events.extend(events);
        for (id, packet) in packets {
            if let Some(player) = self.players.iter_mut().find(|own| own.id == Some(id)) {
                player.down.put(self.frame + player.delay, packet);
            }
        }
        server.frame(FRAME);
    }

    fn run_client(&mut self, index: usize) {
        let player = &mut self.players[index];
        if player.is_frozen || player.id.is_none() {
            return;
        }
        while let Some(packet) = player.down.take(self.frame) {
            player.game.world.receive(SERVER, &packet);
        }
        player.game.world.begin_network_turn(FRAME, &Rules::default(), &[SERVER]);
        player.game.call(HostedWorld::end_network_turn);
        let Output { packets, events } = player.game.world.take_network_output();
        packets.into_iter().for_each(|own| player.up.put(self.frame + player.delay, own.1));
        player.events.extend(events);
        player.game.frame(FRAME);
    }

    /// Both the edits and the blocks that they make, wherever each player can see. Returns how many edited
    /// chunks it compared.
    fn assert_all_are_equal(&mut self) -> usize {
        let mut compared = 0;
        for player in &mut self.players {
            assert!(player.game.world.is_synchronized(), "{:?}", player.events);
            let seen = Area::of_cell(Cell(player.place)).grown(player.distance + 16);
            let seen = Area::new(seen.min.with_y(BOUNDS.min.y), seen.max.with_y(BOUNDS.max.y));
            for at in seen.intersection(BOUNDS).chunks() {
                let [theirs, own] = [&mut self.server, &mut player.game].map(|game| {
                    let edits = game.world.chunk_edits(at).unwrap();
                    let is_known = game
                        .world
                        .block_at_hand(Cell(at.area().center().0.clamp(BOUNDS.min, BOUNDS.max - 1)))
                        .is_some();
                    let blocks = (is_known || !edits.is_empty())
                        .then(|| game.call(|world| world.copy(at.area())).unwrap());
                    (edits, blocks)
                });
                assert!(theirs.0 == own.0, "the edits of {at} differ");
                assert!(
                    theirs.1.zip(own.1).is_none_or(|(theirs, own)| theirs == own),
                    "{at} differs"
                );
                compared += usize::from(!own.0.is_empty());
            }
        }
        compared
    }
}

impl Game {
    fn try_edit(&mut self, edit: Edit) -> Result<()> {
        self.call(|world| world.apply(edit.clone()))
    }

    fn look(&mut self, distance: i32) {
        self.configure(|own| (own.view_distance, own.collision_distance) = (distance, distance));
    }

    /// Blocks that do not compress, in whole chunks from `corner` on.
    fn scatter(&mut self, corner: IVec3, side: i32) {
        let (mut volume, mut random) =
            (Volume::new(ivec3(side, 16, side)).unwrap(), testing::Random::new(0));
        let types = ["air", "stone", "crop", "gravel"].map(|name| volume.type_of(name).unwrap());
        for cell in volume.area().points() {
            volume.set_block(Cell(cell), Block::new(random.pick(&types), 0)).unwrap();
        }
        let (volume, origin) = (volume.into(), Cell(corner));
        self.try_edit(Edit::Paste { volume, origin, quarter_turns: 0, skip_air: false }).unwrap();
    }
}
