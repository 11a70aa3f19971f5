//! The world as a server or as a client. The host carries the packets, and takes a turn in each frame:
//! [`HostedWorld::begin_network_turn`], each of [`HostedWorld::next_request`], and [`HostedWorld::end_network_turn`].

use std::time::{Duration, Instant};

use super::HostedWorld;
use crate::base::coords::Cell;
use crate::base::deadline::{Allowance, Deadline};
use crate::base::error::Result;
use crate::net::{Origin, Output, PeerId, Progress, Request, Rules, SERVER, Viewer};
use crate::stream::Observer;
use crate::terrain::Edit;
use crate::world::World;

/// A frame's budget may be nothing, and the network must still get on.
const MIN_BUDGET: Duration = Duration::from_micros(500);

/// Whose an observer is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// This game's.
    Local,
    /// That player's.
    Peer(PeerId),
    /// This game's, unless one of its own has come before.
    StandIn,
}

/// Who is who among the observers.
#[derive(Default)]
pub(super) struct Roster {
    /// This side's number, once it has been a client.
    own_id: PeerId,
    /// The other peers' observers.
    remote: Vec<(PeerId, Observer)>,
    /// What is left of a server that has stopped.
    farewells: Output,
}

impl HostedWorld {
    /// Serves the world from now on. One that was a client's goes back to its own first.
    pub fn serve(&mut self) -> Result<()> {
        self.go_offline();
        self.world.end_visit()?;
        self.world.publish_changes();
        self.world.server = Some(Box::default());
        Ok(())
    }

    /// Puts the world's own edits away, saving and closing its slot, until a slot is next opened or closed.
    pub fn prepare_to_join(&mut self) -> Result<()> {
        self.world.begin_visit().map(drop)
    }

    /// The same, and asks the server for its world. `session` differs from the last ones on this connection.
    pub fn join(&mut self, own_id: PeerId, session: u8) -> Result<()> {
        self.go_offline();
        self.world.begin_visit()?.client.connect(session);
        self.roster.own_id = own_id;
        Ok(())
    }

    /// Ends either part. A client keeps what it was showing.
    pub fn go_offline(&mut self) {
        if let Some(mut server) = self.world.server.take() {
            server.close();
            self.roster.farewells = server.output;
        }
        self.world.visit.iter_mut().for_each(|visit| visit.client.disconnect());
    }

    /// Whether it shows a server's world, or waits for one.
    pub fn is_visiting(&self) -> bool {
        self.world.visit.is_some()
    }

    /// This side's number, unless the world is on its own.
    pub fn own_peer(&self) -> Option<PeerId> {
        let server = self.world.server.as_ref().map(|_| SERVER);
        server.or(self.is_visiting().then_some(self.roster.own_id))
    }

    /// Notes the other peers' observers, and fills `streamed` with those that this side is to stream around.
    /// A server draws nothing for its clients', and a client ignores the others'.
    pub fn choose_observers(
        &mut self,
        observers: impl Iterator<Item = (Owner, Observer)>,
        streamed: &mut Vec<Observer>,
    ) {
        let own = self.own_peer();
        streamed.clear();
        self.roster.remote.clear();
        for (owner, observer) in observers {
            match owner {
                Owner::StandIn if streamed.len() > self.roster.remote.len() => {}
                Owner::Peer(peer) if own.is_some_and(|own| own != peer) => {
                    if own == Some(SERVER) && observer.position.is_finite() {
                        self.roster.remote.push((peer, observer));
                        streamed.push(Observer { view_distance: Some(0), ..observer });
                    }
                }
                _ => streamed.push(observer),
            }
        }
    }

    /// Whether a peer has all the edits that the ground at a cell depends on. A client knows that only of itself.
    pub fn peer_has(&self, peer: PeerId, cell: Cell) -> bool {
        let arrived = match (&self.world.server, &self.world.visit) {
            (_, None) if peer == SERVER => return true,
            (Some(server), _) => server.arrived(peer),
            // With no connection, Godot gives every game the server's number.
            (_, Some(visit)) if peer == self.roster.own_id || !visit.client.is_online() => {
                self.world.terrain.edits.arrived.as_ref()
            }
            _ => None,
        };
        let bounds = self.world.terrain.bounds();
        arrived.is_some_and(|arrived| arrived.contains_around(cell.chunk().column(), bounds))
    }

    /// Whether it is no client, or one that is connected and has had all the edits around it.
    pub fn is_synchronized(&self) -> bool {
        self.world.visit.as_ref().is_none_or(|visit| visit.client.is_synchronized())
    }

    /// Takes a packet. It has no effect on the blocks until the next turn.
    pub fn receive(&mut self, from: PeerId, packet: &[u8]) {
        self.world.server.iter_mut().for_each(|server| server.receive(from, packet));
        self.world.visit.iter_mut().for_each(|visit| visit.client.receive(from, packet));
    }

    /// `seconds` have passed since the last. A server forgets the peers that are not among `connected`.
    pub fn begin_network_turn(&mut self, seconds: f64, rules: &Rules, connected: &[PeerId]) {
        let (settings, seconds) = (self.settings(), seconds.max(0.0));
        let World { server, visit, terrain, view, .. } = &mut self.world;
        if let Some(server) = server {
            let viewers = self.roster.remote.iter().map(|&(peer, observer)| {
                let [view, collision] = observer.distances(&settings);
                Viewer { peer, position: observer.position, distance: view.max(collision) }
            });
            server.retain_peers(|peer| connected.contains(&peer));
            server.set_rules(rules);
            server.begin_turn(seconds, &viewers.collect::<Vec<_>>(), terrain);
        }
        if let Some(visit) = visit {
            let is_in_use = |at| terrain.store.column(at).is_some() || view.has_column(at);
            visit.client.begin_turn(seconds, is_in_use);
        }
    }

    /// The next edit that a client asks for. Give it to [`Self::decide`].
    pub fn next_request(&mut self) -> Option<Request> {
        self.world.server.as_mut()?.next_request(&self.world.terrain)
    }

    /// Makes the edit, or rejects it for a reason. Tells whether it was made.
    pub fn decide(&mut self, request: &Request, verdict: Result<(), &str>) -> bool {
        if !self.world.server.as_ref().is_some_and(|server| server.awaits(request)) {
            return false;
        }
        let made = verdict.map_err(String::from);
        let made = made.and_then(|()| {
            self.world.apply_unhurried(&request.edit).map_err(|own| own.to_string())
        });
        // The host tries again once it has the chunk.
        if let Some(server) =
            self.world.server.as_mut().filter(|_| !self.world.terrain.lacks_chunks())
        {
            server.answer(request, made.as_ref().copied().map_err(String::as_str));
        }
        made.is_ok()
    }

    /// Sends what a server has for its clients, or shows what a client has been sent.
    pub fn end_network_turn(&mut self) {
        let began = Instant::now();
        let deadline = Deadline::after((self.settings().frame_budget / 2).max(MIN_BUDGET));
        self.world.send_to_clients(deadline);
        self.world.follow_server(deadline);
        self.report_placeholders();
        self.charge(began);
    }

    /// The packets to send, and what to tell the game.
    pub fn take_network_output(&mut self) -> Output {
        let World { server, visit, .. } = &mut self.world;
        let mut all = std::mem::take(&mut self.roster.farewells);
        let outputs = server.iter_mut().map(|server| &mut server.output);
        for output in outputs.chain(visit.iter_mut().map(|visit| &mut visit.client.output)) {
            all.packets.append(&mut output.packets);
            all.events.append(&mut output.events);
        }
        all
    }
}

impl World {
    /// A peer's edit is late already, so its chunks wait for the workers and the budget.
    fn apply_unhurried(&mut self, edit: &Edit) -> Result<()> {
        self.follow_journal();
        let urgent = std::mem::take(self.view.urgent_edits());
        let made = self.apply(edit.clone());
        self.follow_journal();
        *self.view.urgent_edits() = urgent;
        made
    }

    fn send_to_clients(&mut self, deadline: Deadline) {
        self.publish_changes();
        let horizon = self.settings().horizon_distance;
        let Self { server: Some(server), terrain, content, slot, .. } = self else { return };
        let bounds = terrain.bounds();
        let origin = || {
            let pinned = slot.as_ref().map(|slot| slot.pin(content)).transpose()?;
            let content = pinned.as_ref().map_or(&*content, |pinned| &pinned.0);
            let (source, authored) = (content.source.record(), Origin::hash_of(&content.authored)?);
            Ok(Origin { seed: content.seed, bounds, source, authored })
        };
        server.send(terrain, origin, (horizon, deadline));
    }

    fn follow_server(&mut self, deadline: Deadline) {
        let mut allowance = Allowance { deadline, is_step_owed: true };
        while let Some(visit) = &mut self.visit
            && let Progress::Welcome(origin) = visit.client.read(&mut self.terrain, &mut allowance)
        {
            let outcome = self.enter(origin);
            self.visit
                .iter_mut()
                .zip([outcome])
                .for_each(|(own, outcome)| own.client.answer_welcome(outcome));
        }
        let Some(visit) = &mut self.visit else { return };
        visit.client.send();
        visit
            .client
            .take_sketched()
            .into_iter()
            .for_each(|at| self.view.note_far_edit(at, self.frame));
        if let Some(shift) = self.stream.plan.set_distance_limit(visit.client.distance()) {
            self.view.shift(shift, &mut self.stream, &mut self.jobs, Instant::now());
        }
        self.follow_simulation();
    }
}
