//! One client as the server knows it: its stream, and the requests in that.

use glam::DVec3;

use super::feed::Feed;
use super::rules::{Rules, Throttle};
use crate::net::link::{Link, WINDOW};
use crate::net::message::{self, FromClient, FromServer, MAX_FROM_CLIENT};
use crate::net::packet::Session;
use crate::net::request::{MAX_PENDING, ReceivedNames, extent_of};
use crate::net::{Fault, NetEvent, PeerId, Request, quoted};
use crate::terrain::{Edit, Terrain};

/// So many of a client's messages are read in a turn.
const MESSAGES_PER_TURN: u32 = 64;

/// A client's time in one of the server's worlds.
#[derive(Default)]
pub(super) struct Stay {
    /// No other stay on this server has it.
    pub number: u64,
    pub feed: Feed,
    names: ReceivedNames,
    requests: u64,
}

pub(super) struct Peer {
    pub link: Link,
    /// It is present once the client has answered the latest welcome.
    pub stay: Option<Stay>,
    /// Whether the world has changed since the latest welcome, and whether that has yet to be answered.
    pub needs_welcome: bool,
    is_invited: bool,
    /// Where its observers are.
    pub places: Vec<DVec3>,
    /// What it has been through in this turn.
    pub packets: u32,
    messages: u32,
    edits: Throttle,
    is_known_as_hasty: bool,
}

/// What the reading of requests needs.
pub(super) struct Desk<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    pub events: &'a mut Vec<NetEvent>,
    /// How many stays there have been.
    pub stays: &'a mut u64,
}

impl Peer {
    pub fn new(session: Session) -> Self {
        Self {
            link: Link::new(session, MAX_FROM_CLIENT),
            stay: None,
            needs_welcome: true,
            is_invited: false,
            places: Vec::new(),
            packets: 0,
            messages: 0,
            edits: Throttle::default(),
            is_known_as_hasty: false,
        }
    }

    pub fn begin_turn(&mut self, seconds: f64, rules: &Rules) {
        (self.packets, self.messages) = (0, 0);
        self.edits.pass_time(seconds, rules.edits_per_second);
        self.is_known_as_hasty &= !self.edits.is_rested();
    }

    /// Only one is ever on its way, so a client that has stopped is not sent one after another.
    pub fn welcome_if_due(&mut self, welcome: &[u8]) {
        if self.needs_welcome && !self.is_invited {
            self.link.send_encoded(welcome);
            (self.needs_welcome, self.is_invited) = (false, true);
        }
    }

    /// Reads on to the next request that the game must decide. It rejects those that break the rules.
    pub fn next_request(&mut self, id: PeerId, desk: &mut Desk) -> Result<Option<Request>, Fault> {
        // A client that does not read its answers is not listened to either.
        while self.messages < MESSAGES_PER_TURN
            && self.link.backlog() < WINDOW
            && self.stay.as_ref().is_none_or(|stay| stay.feed.unsettled_requests() < MAX_PENDING)
            && let Some(bytes) = self.link.next_message()?
        {
            self.messages += 1;
            let registry = &desk.terrain.registry;
            match (message::decode(&bytes)?, &mut self.stay) {
                (FromClient::Ready, _) if !self.is_invited => {
                    return Err("answered no welcome".into());
                }
                (FromClient::Ready, _) => {
                    *desk.stays += 1;
                    self.is_invited = false;
                    let stay = Stay { number: *desk.stays, ..Stay::default() };
                    self.stay = (!self.needs_welcome).then_some(stay);
                }
                // It was meant for a world that has gone.
                (_, None) => {}
                (FromClient::Name(name), Some(stay)) => stay.names.add(name, registry)?,
                (request, Some(stay)) => {
                    stay.requests += 1;
                    let (number, stay, names) = (stay.requests, stay.number, &stay.names);
                    let edit = match self.edits.permits(desk.rules.edits_per_second) {
                        true => names.decode(request, registry)?,
                        false => Err(self.note_haste(id, desk)),
                    };
                    match edit.and_then(|edit| self.check(edit, desk)) {
                        Ok(edit) => return Ok(Some(Request { peer: id, edit, number, stay })),
                        Err(reason) => self.reject(number, &reason),
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn reject(&mut self, number: u64, reason: &str) {
        self.link.send(&FromServer::Rejected(number, &quoted(reason)));
    }

    fn check(&self, edit: Edit, desk: &Desk) -> Result<Edit, String> {
        let area = extent_of(&edit).map_err(|error| error.to_string())?;
        desk.rules.check(&edit, area, &self.places)?;
        let within = desk.terrain.clip(area).map_err(|error| error.to_string())?;
        match self.stay.as_ref().is_some_and(|stay| stay.feed.arrived.contains_area(within)) {
            true => Ok(edit),
            false => Err("it lies beyond what the player has been sent".into()),
        }
    }

    fn note_haste(&mut self, id: PeerId, desk: &mut Desk) -> String {
        let rate = desk.rules.edits_per_second;
        if !std::mem::replace(&mut self.is_known_as_hasty, true) {
            let warning = format!("peer {id} asks for more than edits_per_second, which is {rate}");
            desk.events.push(NetEvent::Warning(warning));
        }
        format!("the server takes at most {rate} edits a second")
    }
}
