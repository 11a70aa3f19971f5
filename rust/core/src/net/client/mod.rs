//! A client's side.

mod guess;
mod replica;

use replica::Replica;

use super::link::Link;
use super::message::{self, FromClient, FromServer, MAX_FROM_CLIENT, MAX_FROM_SERVER};
use super::packet::{self, Packet, Session};
use super::request::{MAX_PENDING, extent_of};
use super::{Fault, NetEvent, Origin, Output, PeerId, SERVER, quoted};
use crate::base::coords::{ChunkPos, ColumnPos};
use crate::base::deadline::Allowance;
use crate::base::error::{Error, Result};
use crate::terrain::{Change, Edit, Terrain};

/// The server may not have its node yet, and then a hello is lost.
const HELLO_SECONDS: f64 = 2.0;
/// The most bytes of requests that wait to be sent.
const MAX_BACKLOG: usize = 4 * MAX_FROM_CLIENT;

#[derive(Default)]
enum Stage {
    #[default]
    Offline,
    /// With the seconds until the next hello.
    Knocking(f64),
    /// The server has answered.
    Heard,
    Welcomed,
}

/// Why [`Client::read`] has returned.
pub(crate) enum Progress {
    /// There is no more to read, no time, or the terrain's supply lacks a chunk.
    Paused,
    /// Make the terrain of this, with no edits, and then call [`Client::answer_welcome`].
    Welcome(Origin),
}

pub(crate) struct Client {
    pub output: Output,
    stage: Stage,
    link: Link,
    replica: Replica,
    /// How far the server last let it see.
    distance: Option<i32>,
    turns: u64,
    is_stranger_reported: bool,
}

impl Default for Client {
    fn default() -> Self {
        Self {
            output: Output::default(),
            stage: Stage::Offline,
            link: Link::new(0, MAX_FROM_SERVER),
            replica: Replica::default(),
            distance: None,
            turns: 0,
            is_stranger_reported: false,
        }
    }
}

impl Client {
    /// `session` differs from the last ones on this connection.
    pub fn connect(&mut self, session: Session) {
        self.end("the connection to the server was lost");
        (self.stage, self.link) = (Stage::Knocking(0.0), Link::new(session, MAX_FROM_SERVER));
    }

    /// The world stays as it is, but for the edits that have had no answer.
    pub fn disconnect(&mut self) {
        if self.is_online() {
            self.output.packets.push((SERVER, packet::goodbye(self.link.session)));
        }
        self.end("the connection to the server was lost");
    }

    pub fn is_online(&self) -> bool {
        !matches!(self.stage, Stage::Offline)
    }

    pub fn is_synchronized(&self) -> bool {
        matches!(self.stage, Stage::Welcomed) && self.replica.is_synchronized
    }

    pub fn distance(&self) -> Option<i32> {
        self.distance
    }

    pub fn receive(&mut self, from: PeerId, bytes: &[u8]) {
        if from != SERVER {
            let is_news = !std::mem::replace(&mut self.is_stranger_reported, true);
            let warning =
                || NetEvent::Warning(format!("peer {from} sent a packet, and is no server"));
            self.output.events.extend(is_news.then(warning));
        } else if self.is_online()
            && let Err(fault) = self.take_packet(bytes)
        {
            self.refuse(&format!("the server {fault}"));
        }
    }

    pub fn begin_turn(&mut self, seconds: f64, is_in_use: impl Fn(ColumnPos) -> bool) {
        self.turns += 1;
        self.replica.forget_unused(is_in_use);
        if let Stage::Knocking(wait) = &mut self.stage {
            *wait -= seconds;
            if *wait <= 0.0 {
                *wait = HELLO_SECONDS;
                self.output.packets.push((SERVER, packet::hello(self.link.session)));
            }
        }
    }

    /// Takes the server's messages into the terrain.
    pub fn read(&mut self, terrain: &mut Terrain, allowance: &mut Allowance) -> Progress {
        loop {
            match self.read_one(terrain, allowance) {
                Ok(Some(progress)) => return progress,
                Ok(None) => {}
                Err(fault) => self.refuse(&format!("the server {fault}")),
            }
        }
    }

    pub fn answer_welcome(&mut self, outcome: Result<()>) {
        match outcome {
            Ok(()) => {
                self.stage = Stage::Welcomed;
                self.link.send(&FromClient::Ready);
            }
            Err(error) => self.refuse(&error.to_string()),
        }
    }

    pub fn send(&mut self) {
        if self.is_online() {
            self.output
                .packets
                .extend(self.link.take_packets().into_iter().map(|own| (SERVER, own)));
        }
    }

    /// Makes an edit and asks the server for it, or fails and does neither.
    pub fn request(&mut self, edit: Edit, terrain: &mut Terrain) -> Result<()> {
        let refusal = |when, expected| Err(Error::invalid("this edit", when, expected));
        if !matches!(self.stage, Stage::Welcomed) {
            return refusal(
                "made in a server's world with no server",
                "made while connected, or after open_slot or close_slot",
            );
        }
        if self.replica.guesses.len() >= MAX_PENDING || self.link.backlog() > MAX_BACKLOG {
            return refusal(
                "one too many",
                "made once the server has answered some of the earlier ones",
            );
        }
        let area = extent_of(&edit)?.intersection(terrain.bounds());
        if !terrain.edits.arrived.as_ref().is_some_and(|arrived| arrived.contains_area(area)) {
            return refusal(
                "on ground that has not come from the server",
                "nearer to the player's observer",
            );
        }
        let encoded = self.replica.sent_names.encode(&edit, &terrain.registry)?;
        let before = area.chunks().map(|at| (at, terrain.layer(at))).collect();
        terrain.apply(Change::Edit(edit.clone()))?;
        self.replica.guess(edit, before, terrain);
        self.replica.sent_names.commit(encoded).iter().for_each(|own| self.link.send_encoded(own));
        Ok(())
    }

    /// The chunks whose sketches have changed since the last call.
    pub fn take_sketched(&mut self) -> Vec<ChunkPos> {
        std::mem::take(&mut self.replica.sketched)
    }

    /// For when the world's ids have changed, though its edits have not.
    pub fn forget_blocks(&mut self) {
        self.replica.forget_blocks();
    }

    fn take_packet(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        match packet::decode(bytes)? {
            (session, _) if session != self.link.session => {}
            (_, Packet::Piece(piece)) => {
                if matches!(self.stage, Stage::Knocking(_)) {
                    self.stage = Stage::Heard;
                }
                self.link.receive(piece)?;
            }
            (_, Packet::Refusal(reason)) => {
                let message = format!("the server has refused: {}", quoted(reason));
                self.end(&message);
                self.output.events.push(NetEvent::Refused(SERVER, message));
            }
            (session, Packet::Goodbye) => {
                self.connect(session.wrapping_add(1));
                self.stage = Stage::Knocking(HELLO_SECONDS / 4.0);
            }
            (_, Packet::Hello { .. }) => return Err("asked to join".into()),
        }
        Ok(())
    }

    fn read_one(
        &mut self,
        terrain: &mut Terrain,
        allowance: &mut Allowance,
    ) -> Result<Option<Progress>, Fault> {
        if let Err(error) = self.replica.show(terrain, self.turns) {
            if terrain.lacks_chunks() {
                return Ok(Some(Progress::Paused));
            }
            self.replica = Replica::default();
            return Err(format!("sent what does not fit: {error}"));
        }
        let may_read = self.is_online() && allowance.permits(Default::default());
        let Some(bytes) = may_read.then(|| self.link.next_message()).transpose()?.flatten() else {
            return Ok(Some(Progress::Paused));
        };
        match message::decode(&bytes)? {
            FromServer::Welcome { seed, bounds, source, authored } => {
                self.replica
                    .reject_all("the server has changed its world", &mut self.output.events);
                self.replica = Replica::default();
                let (bounds, source) = (message::area(bounds), source.into_record()?);
                return Ok(Some(Progress::Welcome(Origin { seed, bounds, source, authored })));
            }
            _ if !matches!(self.stage, Stage::Welcomed) => return Err("sent no welcome".into()),
            message => self.replica.take(message, terrain, &mut self.output.events)?,
        }
        self.distance = self.replica.interest.distance().or(self.distance);
        Ok(None)
    }

    fn refuse(&mut self, reason: &str) {
        self.output.packets.push((SERVER, packet::refusal(self.link.session, reason)));
        self.end(reason);
        self.output.events.push(NetEvent::Refused(SERVER, reason.into()));
    }

    fn end(&mut self, reason: &str) {
        self.stage = Stage::Offline;
        self.replica.reject_all(reason, &mut self.output.events);
    }
}
