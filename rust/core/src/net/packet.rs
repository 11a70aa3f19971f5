//! The packets. Their first five bytes mean the same in every version of the protocol.

use super::Fault;

pub(super) const VERSION: u16 = 1;
/// The most bytes of the stream in one packet, which keeps it under 16 KiB.
pub(super) const MAX_PIECE: usize = 16_000;

const HELLO: u8 = 0;
const REFUSAL: u8 = 1;
const GOODBYE: u8 = 2;
const PIECE: u8 = 3;
const PACKED_PIECE: u8 = 4;
/// Ends a hello, so that stray bytes do not pass for one.
const MAGIC: u8 = b'V';
/// A shorter piece has too little in it to repeat.
const MIN_PACKED: usize = 64;

/// The number of a client's attempt to join. A packet of another attempt is ignored.
pub(super) type Session = u8;

pub(super) enum Packet<'a> {
    Hello { version: u16 },
    Refusal(&'a str),
    Goodbye,
    Piece(Piece<'a>),
}

/// Some of the stream.
pub(super) struct Piece<'a> {
    /// How many more of the other side's bytes have been dealt with.
    pub acknowledged: usize,
    pub bytes: &'a [u8],
    /// Their length once they are decompressed, if they must be.
    pub unpacked_length: Option<usize>,
}

pub(super) fn hello(session: Session) -> Vec<u8> {
    [&[HELLO, session][..], &VERSION.to_le_bytes(), &[MAGIC]].concat()
}

pub(super) fn refusal(session: Session, reason: &str) -> Vec<u8> {
    [&[REFUSAL, session], super::quoted(reason).as_bytes()].concat()
}

pub(super) fn goodbye(session: Session) -> Vec<u8> {
    vec![GOODBYE, session]
}

pub(super) fn piece(session: Session, acknowledged: u16, bytes: &[u8]) -> Vec<u8> {
    let packed = (bytes.len() >= MIN_PACKED).then(|| lz4_flex::block::compress(bytes));
    let (acknowledged, length) = (acknowledged.to_le_bytes(), (bytes.len() as u16).to_le_bytes());
    match packed.filter(|packed| packed.len() + length.len() < bytes.len()) {
        Some(packed) => [&[PACKED_PIECE, session], &acknowledged, &length, &packed[..]].concat(),
        None => [&[PIECE, session], &acknowledged, bytes].concat(),
    }
}

pub(super) fn decode(packet: &[u8]) -> Result<(Session, Packet<'_>), Fault> {
    let malformed = || Fault::from("sent a malformed packet");
    if packet.len() > MAX_PIECE + 4 {
        return Err(format!("sent a packet of {} bytes, which is too large", packet.len()));
    }
    let number = |low, high| u16::from_le_bytes([low, high]);
    let piece = |low, high, bytes, unpacked_length| {
        Packet::Piece(Piece { acknowledged: number(low, high).into(), bytes, unpacked_length })
    };
    let (&[kind, session], rest) = packet.split_first_chunk().ok_or_else(malformed)?;
    let packet = match (kind, rest) {
        (HELLO, &[low, high, MAGIC, ..]) => Packet::Hello { version: number(low, high) },
        (REFUSAL, text) => Packet::Refusal(str::from_utf8(text).map_err(|_| malformed())?),
        (GOODBYE, []) => Packet::Goodbye,
        (PIECE, &[low, high, ref bytes @ ..]) => piece(low, high, bytes, None),
        (PACKED_PIECE, &[low, high, first, second, ref bytes @ ..]) => {
            piece(low, high, bytes, Some(number(first, second).into()))
        }
        _ => return Err(malformed()),
    };
    Ok((session, packet))
}
