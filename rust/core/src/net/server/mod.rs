//! The server's side. A turn is [`Server::begin_turn`], then the requests one by one, and then [`Server::send`].

mod feed;
mod peer;
mod published;
mod rules;
mod sketchbook;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use feed::Stock;
use peer::{Desk, Peer};
use published::Published;
use rules::Throttle;
pub use rules::{Rules, Viewer};
use sketchbook::Sketchbook;

use super::interest::{Interest, MAX_OBSERVERS};
use super::packet::{self, Packet, Session, VERSION};
use super::{Fault, NetEvent, Origin, Output, PeerId, Request, quoted};
use crate::base::column_set::ColumnSet;
use crate::base::coords::RegionPos;
use crate::base::deadline::{Allowance, Deadline};
use crate::base::error::Result;
use crate::terrain::Terrain;
use crate::terrain::journal::Record;

/// The horizons are brought up to date, and what no client has is forgotten, this often.
const SURVEY_SECONDS: f64 = 1.0;
/// A region with fewer edits is not read for the horizon's sake.
const FEW_EDITS: u64 = 32;
/// More than a client can send between two turns, however long those take.
const MAX_PACKETS_PER_TURN: u32 = 4096;
const JOINS_PER_SECOND: f64 = 2.0;

/// What is kept of a connection, whatever becomes of its sessions.
#[derive(Default)]
struct Standing {
    joins: Throttle,
    /// The session that was refused. What else comes from it is ignored, and not reported again.
    refused: Option<Session>,
    is_known_as_stray: bool,
}

#[derive(Default)]
pub(crate) struct Server {
    pub output: Output,
    rules: Rules,
    peers: BTreeMap<PeerId, Peer>,
    standings: FxHashMap<PeerId, Standing>,
    /// It is absent until a client needs it.
    welcome: Option<Vec<u8>>,
    published: Published,
    sketchbook: Sketchbook,
    until_survey: f64,
    turns: usize,
    stays: u64,
    /// The requests of the peers before this one have been read in this turn.
    next_asker: PeerId,
}

impl Server {
    /// Every client has to start again, since the world or what is shared of it is another.
    pub fn start_over(&mut self) {
        (self.welcome, self.published, self.sketchbook) = Default::default();
        self.peers.values_mut().for_each(|peer| (peer.stay, peer.needs_welcome) = (None, true));
    }

    pub fn note(&mut self, records: &[Record]) {
        self.published.note(records);
    }

    pub fn set_rules(&mut self, rules: &Rules) {
        if !self.rules.shares_like(rules) {
            self.start_over();
        }
        if self.rules != *rules {
            self.rules = rules.clone();
        }
    }

    /// Forgets the peers that have disconnected.
    pub fn retain_peers(&mut self, is_connected: impl Fn(PeerId) -> bool) {
        self.peers.retain(|&id, _| is_connected(id));
        self.standings.retain(|&id, _| is_connected(id));
    }

    /// Tells every client that it must ask again.
    pub fn close(&mut self) {
        let peers = std::mem::take(&mut self.peers).into_iter();
        self.output
            .packets
            .extend(peers.map(|(id, peer)| (id, packet::goodbye(peer.link.session))));
    }

    /// The columns that a peer has.
    pub fn arrived(&self, id: PeerId) -> Option<&ColumnSet> {
        Some(&self.peers.get(&id)?.stay.as_ref()?.feed.arrived)
    }

    pub fn is_followed(&self, region: RegionPos) -> bool {
        let mut stays = self.peers.values().filter_map(|peer| peer.stay.as_ref());
        stays.any(|stay| stay.feed.followed.touches(region))
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8]) {
        if let Err(fault) = self.take_packet(id, bytes) {
            self.refuse(id, bytes.get(1).copied().unwrap_or_default(), &fault);
        }
    }

    pub fn begin_turn(&mut self, seconds: f64, viewers: &[Viewer], terrain: &Terrain) {
        (self.turns, self.next_asker) = (self.turns + 1, PeerId::MIN);
        self.until_survey -= seconds;
        self.standings.values_mut().for_each(|own| own.joins.pass_time(seconds, JOINS_PER_SECOND));
        for (&id, peer) in &mut self.peers {
            peer.begin_turn(seconds, &self.rules);
            let own = viewers.iter().filter(|viewer| viewer.peer == id).take(MAX_OBSERVERS);
            peer.places.clear();
            peer.places.extend(own.clone().map(|viewer| viewer.position));
            if let Some(stay) = &mut peer.stay {
                let interest = Interest::of(own.map(|viewer| (viewer.position, viewer.distance)));
                stay.feed.set_interest(interest, terrain, &mut peer.link);
            }
        }
    }

    /// Make the edit or not, and then call [`Self::answer`].
    pub fn next_request(&mut self, terrain: &Terrain) -> Option<Request> {
        loop {
            let (&id, peer) = self.peers.range_mut(self.next_asker..).next()?;
            let (events, stays) = (&mut self.output.events, &mut self.stays);
            match peer.next_request(id, &mut Desk { terrain, rules: &self.rules, events, stays }) {
                Ok(Some(request)) => return Some(request),
                Ok(None) => self.next_asker = id.checked_add(1)?,
                Err(fault) => self.refuse(id, 0, &fault),
            }
        }
    }

    /// Whether the client is still in the world that it made the request in.
    pub fn awaits(&self, request: &Request) -> bool {
        let stay = self.peers.get(&request.peer).and_then(|peer| peer.stay.as_ref());
        stay.is_some_and(|stay| stay.number == request.stay)
    }

    pub fn answer(&mut self, request: &Request, verdict: Result<(), &str>) {
        let Some(peer) = self.peers.get_mut(&request.peer) else { return };
        match verdict {
            Ok(()) => peer.stay.iter_mut().for_each(|stay| stay.feed.note_granted(request.number)),
            Err(reason) => peer.reject(request.number, reason),
        }
    }

    /// Puts what is due in the output. The journal must have been noted. It stops early if the terrain's supply
    /// lacks a chunk, and can be called again.
    pub fn send(
        &mut self,
        terrain: &mut Terrain,
        origin: impl FnOnce() -> Result<Origin>,
        (horizon, deadline): (i32, Deadline),
    ) -> Option<()> {
        self.send_welcomes(origin);
        for Peer { stay, link, .. } in self.peers.values_mut() {
            stay.iter_mut().for_each(|stay| stay.feed.send_names(terrain, link));
        }
        self.send_changes(terrain)?;
        if self.until_survey <= 0.0 {
            self.until_survey = SURVEY_SECONDS;
            self.survey(terrain, horizon);
        }
        let Self { peers, published, sketchbook, rules, .. } = self;
        let mut stock = Stock { terrain, published, sketchbook, rules };
        // Each is owed a step, and another has the first claim on the time in each turn.
        let (allowance, first) =
            (Allowance { deadline, is_step_owed: true }, self.turns % peers.len().max(1));
        let mut in_turn: Vec<_> = peers.values_mut().collect();
        in_turn.rotate_left(first);
        for Peer { stay, link, .. } in in_turn {
            stay.iter_mut().try_for_each(|stay| stay.feed.fill(&mut stock, link, allowance))?;
        }
        self.sketchbook.work(terrain, allowance);
        for (&id, peer) in &mut self.peers {
            self.output.packets.extend(peer.link.take_packets().into_iter().map(|own| (id, own)));
        }
        Some(())
    }

    fn take_packet(&mut self, id: PeerId, bytes: &[u8]) -> Result<(), Fault> {
        let (session, packet) = packet::decode(bytes)?;
        let standing = self.standings.entry(id).or_default();
        let Some(peer) = self.peers.get_mut(&id).filter(|peer| peer.link.session == session) else {
            return match packet {
                _ if standing.refused == Some(session) => Ok(()),
                Packet::Hello { .. } if !standing.joins.permits(JOINS_PER_SECOND) => {
                    Err("tried to join too often".into())
                }
                Packet::Hello { version: VERSION } => {
                    (standing.refused, standing.is_known_as_stray) = (None, false);
                    self.peers.insert(id, Peer::new(session));
                    Ok(())
                }
                Packet::Hello { version } => Err(format!(
                    "speaks version {version} of the protocol, and the server version {VERSION}"
                )),
                // It may have been on its way to an earlier server.
                _ => {
                    let is_news = !std::mem::replace(&mut standing.is_known_as_stray, true);
                    let warning =
                        || NetEvent::Warning(format!("peer {id} sent a packet without joining"));
                    self.output.events.extend(is_news.then(warning));
                    Ok(())
                }
            };
        };
        peer.packets += 1;
        match packet {
            _ if peer.packets > MAX_PACKETS_PER_TURN => return Err("sent too many packets".into()),
            Packet::Piece(piece) => peer.link.receive(piece)?,
            Packet::Hello { .. } => {}
            Packet::Goodbye => _ = self.peers.remove(&id),
            Packet::Refusal(reason) => {
                (_, standing.refused) = (self.peers.remove(&id), Some(session));
                let message = format!("peer {id} cannot join: {}", quoted(reason));
                self.output.events.push(NetEvent::Refused(id, message));
            }
        }
        Ok(())
    }

    /// `session` counts only if the peer has none.
    fn refuse(&mut self, id: PeerId, session: Session, fault: &str) {
        let session = self.peers.remove(&id).map_or(session, |peer| peer.link.session);
        if self.standings.entry(id).or_default().refused.replace(session).is_none() {
            self.output
                .packets
                .push((id, packet::refusal(session, &format!("this client {fault}"))));
            self.output.events.push(NetEvent::Refused(id, format!("peer {id} {fault}")));
        }
    }

    fn send_welcomes(&mut self, origin: impl FnOnce() -> Result<Origin>) {
        if self.welcome.is_none() && !self.peers.is_empty() {
            match origin().and_then(|origin| origin.welcome()) {
                Ok(welcome) => self.welcome = Some(welcome),
                Err(error) => {
                    while let Some(&id) = self.peers.keys().next() {
                        self.refuse(id, 0, &format!("cannot be sent the world: {error}"));
                    }
                }
            }
        }
        let welcome = self.welcome.as_deref().unwrap_or_default();
        self.peers.values_mut().for_each(|peer| peer.welcome_if_due(welcome));
    }

    fn send_changes(&mut self, terrain: &mut Terrain) -> Option<()> {
        let feeds = self.peers.values_mut();
        let mut feeds: Vec<_> = feeds
            .filter_map(|peer| Some((&mut peer.stay.as_mut()?.feed, &mut peer.link)))
            .collect();
        for at in self.published.changed() {
            self.sketchbook.note_change(at);
            let mut followers =
                feeds.iter_mut().filter(|own| own.0.followed.contains(at.column())).peekable();
            if followers.peek().is_none() {
                self.published.forget(at);
                continue;
            }
            let difference = self.published.update(at, terrain, &self.rules)?;
            for (feed, link) in followers {
                feed.send_change(at, &difference, link);
                difference.keys.iter().for_each(|&key| feed.note_data_change(at, key));
            }
        }
        Some(())
    }

    fn survey(&mut self, terrain: &Terrain, horizon: i32) {
        let edited = if horizon > 0 { terrain.edits.regions_with(FEW_EDITS) } else { Vec::new() };
        let (mut followed, mut sketched) = (ColumnSet::default(), FxHashSet::default());
        for Peer { stay, link, .. } in self.peers.values_mut() {
            let Some(stay) = stay else { continue };
            followed.extend(&stay.feed.followed);
            sketched.extend(stay.feed.survey((&edited, horizon), &self.sketchbook, link));
        }
        self.published.retain_within(&followed);
        self.sketchbook.survey(&sketched);
    }
}
