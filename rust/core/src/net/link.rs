//! A stream of messages in each direction, with flow control.
//!
//! A game's own packets wait behind all that the transport has queued, and it cannot say how much that is. So
//! each side acknowledges what it has dealt with, and the other never has more than a window on the way.

use serde::Serialize;

use super::Fault;
use super::packet::{self, MAX_PIECE, Piece, Session};
use crate::base::codec::{self, Reader};

/// The most bytes, before compression, that may be sent and not yet acknowledged.
pub(super) const WINDOW: usize = 32 << 10;
/// Fewer bytes than this get no packet of their own to acknowledge them.
const WORTH_ACKNOWLEDGING: usize = 4 << 10;
/// A number takes at most so many bytes.
const MAX_NUMBER_LENGTH: usize = 9;

pub(super) struct Link {
    pub session: Session,
    /// The longest message that the other side may send.
    max_message: usize,
    unsent: Vec<u8>,
    in_flight: usize,
    received: Vec<u8>,
    /// Where the next message begins in `received`.
    read: usize,
    unacknowledged: usize,
}

impl Link {
    pub fn new(session: Session, max_message: usize) -> Self {
        let (unsent, received) = Default::default();
        Self { session, max_message, unsent, in_flight: 0, received, read: 0, unacknowledged: 0 }
    }

    /// How many more bytes could be sent at once.
    pub fn room(&self) -> usize {
        WINDOW.saturating_sub(self.in_flight + self.unsent.len())
    }

    /// How many bytes wait for room.
    pub fn backlog(&self) -> usize {
        self.unsent.len()
    }

    pub fn send(&mut self, message: &impl Serialize) {
        self.send_encoded(&encode(message));
    }

    pub fn send_encoded(&mut self, message: &[u8]) {
        codec::write_bytes(&mut self.unsent, message);
    }

    /// The packets that the window has room for.
    pub fn take_packets(&mut self) -> Vec<Vec<u8>> {
        // Bytes count as dealt with only once no whole message is left, which bounds what waits here.
        let is_drained = matches!(self.locate_message(), Ok(None));
        let (mut packets, mut sent) = (Vec::new(), 0);
        loop {
            let length = (self.unsent.len() - sent).min(MAX_PIECE).min(WINDOW - self.in_flight);
            let acknowledged = if is_drained { self.unacknowledged } else { 0 };
            if length == 0 && acknowledged < WORTH_ACKNOWLEDGING {
                break;
            }
            let bytes = &self.unsent[sent..sent + length];
            packets.push(packet::piece(self.session, acknowledged as u16, bytes));
            (sent, self.in_flight) = (sent + length, self.in_flight + length);
            self.unacknowledged -= acknowledged;
        }
        self.received.drain(..std::mem::take(&mut self.read));
        self.unsent.drain(..sent);
        for buffer in [&mut self.unsent, &mut self.received] {
            buffer.shrink_to(2 * buffer.len().max(WINDOW));
        }
        packets
    }

    pub fn receive(&mut self, piece: Piece) -> Result<(), Fault> {
        let length = piece.unpacked_length.unwrap_or(piece.bytes.len());
        if self.unacknowledged + length > WINDOW {
            return Err("sent more than it may before an answer".into());
        }
        if piece.acknowledged > self.in_flight || length + piece.acknowledged == 0 {
            return Err("acknowledged what it was not sent".into());
        }
        if piece.unpacked_length.is_some() {
            let bytes = lz4_flex::block::decompress(piece.bytes, length).ok();
            let bytes = bytes.filter(|bytes| bytes.len() == length);
            self.received.extend(bytes.ok_or("sent a packet that does not decompress")?);
        } else {
            self.received.extend(piece.bytes);
        }
        self.in_flight -= piece.acknowledged;
        self.unacknowledged += length;
        Ok(())
    }

    /// The next message, if all of it has come.
    pub fn next_message(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let Some(place) = self.locate_message()? else { return Ok(None) };
        self.read = place.end;
        Ok(Some(self.received[place].into()))
    }

    fn locate_message(&self) -> Result<Option<std::ops::Range<usize>>, Fault> {
        let rest = &self.received[self.read..];
        let mut reader = Reader::new(rest);
        match reader.small::<u64>() {
            Ok(length) if length > self.max_message as u64 => Err(format!(
                "began a message of {length} bytes, but the limit is {}",
                self.max_message
            )),
            Ok(length) => {
                let start = self.received.len() - reader.len();
                Ok((length <= reader.len() as u64).then(|| start..start + length as usize))
            }
            Err(_) if rest.len() < MAX_NUMBER_LENGTH => Ok(None),
            Err(_) => Err("sent a message with no length".into()),
        }
    }
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::write(&mut bytes, message);
    bytes
}
