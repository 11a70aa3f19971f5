//! The protocol between a server's world and its clients', as two state machines that take and give packets.
//! `docs/protocol.md` is its specification.
//!
//! What is sent is the state of the player's layer, and not the edits that made it. So a client that falls
//! behind needs no backlog: it is sent the chunks as they are by then.

mod client;
mod interest;
mod link;
mod message;
mod packet;
mod request;
mod server;
mod sketch;

pub(crate) use client::{Client, Progress};
pub(crate) use message::Origin;
pub use request::{Request, extent_of};
pub(crate) use server::Server;
pub use server::{Rules, Viewer};

use crate::terrain::Edit;

/// A connection's number in the game's networking.
pub type PeerId = i32;

/// The server's.
pub const SERVER: PeerId = 1;

/// Something for the game to hear of.
#[derive(Clone, Debug, PartialEq)]
pub enum NetEvent {
    /// The client has all the edits around its observers, for the first time in this world.
    Synchronized,
    /// One of the client's edits has been taken back, for this reason.
    Rejected(Edit, String),
    /// Nothing more is exchanged with this peer, for this reason.
    Refused(PeerId, String),
    /// Something is wrong with a peer, which is still served.
    Warning(String),
}

/// What a state machine has for its host.
#[derive(Default)]
pub struct Output {
    /// To be sent reliably and in order, each to its peer.
    pub packets: Vec<(PeerId, Vec<u8>)>,
    /// In the order in which they happened.
    pub events: Vec<NetEvent>,
}

/// Why a peer cannot be talked to. It completes "the peer ...".
type Fault = String;

/// A peer's own words, which may end up in a log.
fn quoted(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(512).collect()
}
