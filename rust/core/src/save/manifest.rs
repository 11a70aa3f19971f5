//! The file that says what one save consists of. Its header comes first, and can be read alone.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::header::{Header, MAX_REGIONS};
use super::identity::{Lineage, SaveId, Writer};
use super::{GameData, Origin, SaveKind};
use crate::base::codec::{self, Magic, Reader};
use crate::base::error::Error;
use crate::base::limits::MAX_BLOCK_TYPES;
use crate::base::save_error::Damage;
use crate::blocks::registry::AIR_NAME;

/// The format that is written. Format 1 is still read.
pub(super) const VERSION: u16 = 2;
const MAGIC: Magic = *b"VWSM";
const HEADER_MAGIC: Magic = *b"VWSH";
const BODY_MAGIC: Magic = *b"VWSB";

#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub header: Arc<Header>,
    pub names: Arc<Vec<String>>,
    /// Its summary is the header's.
    pub game_data: GameData,
}

impl Manifest {
    pub(super) fn empty(id: SaveId, origin: Origin, time: u64) -> Self {
        let header = Header {
            id,
            time,
            kind: SaveKind::Automatic,
            origin,
            summary: None,
            lineage: Lineage::starting_with(id),
            met: Vec::new(),
            regions: Vec::new(),
        };
        let names = Arc::new(vec![AIR_NAME.to_owned()]);
        Self { header: Arc::new(header), names, game_data: GameData::default() }
    }

    /// The file, unless it would be too large.
    pub(super) fn encode(&self) -> Option<Vec<u8>> {
        let body = &mut Vec::new();
        codec::write(body, self.names.as_ref());
        codec::write(body, &self.game_data.values().len());
        for (key, value) in self.game_data.values() {
            codec::write(body, &key);
            codec::write_bytes(body, value);
        }
        self.game_data.simulation.iter().for_each(|record| codec::write_bytes(body, record));
        let header = codec::seal(HEADER_MAGIC, &self.header.encode())?;
        Some(frame(&header, &codec::seal(BODY_MAGIC, body)?)).filter(|file| {
            file.len() as u64 <= codec::MAX_FILE && self.header.regions.len() <= MAX_REGIONS
        })
    }

    /// `id` is what the file's name claims.
    pub(super) fn decode(file: &[u8], id: SaveId) -> Result<Self, Damage> {
        if version(file)? == 1 {
            return Self::decode_format_1(file, id);
        }
        let header = decode_header_in(file, id)?;
        let body = header_end(file).and_then(|end| file.get(end..file.len() - codec::CHECKSUM));
        let contents = codec::unseal(BODY_MAGIC, body.unwrap_or_default())?;
        let mut reader = Reader::new(&contents);
        let (names, mut game_data) = read_body(&mut reader, &header)?;
        if !reader.is_at_end() {
            game_data.simulation = Some(reader.bytes()?.into());
        }
        reader.finish().map(|()| Self { header: Arc::new(header), names, game_data })
    }

    /// The header of a whole file, whose every byte is checked.
    pub(super) fn decode_header(file: &[u8], id: SaveId) -> Result<Arc<Header>, Damage> {
        match version(file)? {
            1 => Ok(Self::decode_format_1(file, id)?.header),
            _ => decode_header_in(file, id).map(Arc::new),
        }
    }

    fn decode_format_1(file: &[u8], id: SaveId) -> Result<Self, Damage> {
        if id.writer != Writer::UNKNOWN {
            return Err(Damage::WrongFile);
        }
        let contents = codec::unseal(MAGIC, file)?;
        let mut reader = Reader::new(&contents);
        let mut header = Header::read_start(&mut reader, id)?;
        let (names, game_data) = read_body(&mut reader, &header)?;
        header.read_regions(&mut reader, |_| Ok(Writer::UNKNOWN))?;
        reader.finish().map(|()| Self { header: Arc::new(header), names, game_data })
    }
}

/// A manifest of this format. With two empty parts, it only says what the format is.
pub(super) fn frame(header: &[u8], body: &[u8]) -> Vec<u8> {
    codec::frame(MAGIC, VERSION, header.len() as u32, &[header, body])
}

/// How much of a file holds its header, if `start` is the beginning of one of this format.
pub(super) fn header_end(start: &[u8]) -> Option<usize> {
    let (version, length) = codec::preamble(start)?;
    (version == VERSION).then_some(codec::PREAMBLE + length)
}

/// The header in the beginning of a file.
pub(super) fn decode_header_in(start: &[u8], id: SaveId) -> Result<Header, Damage> {
    let sealed = header_end(start).and_then(|end| start.get(codec::PREAMBLE..end));
    Header::decode(&codec::unseal(HEADER_MAGIC, sealed.ok_or(Damage::TooShort(start.len()))?)?, id)
}

fn version(file: &[u8]) -> Result<u16, Damage> {
    match codec::checked_version(MAGIC, file)? {
        version @ 1..=VERSION => Ok(version),
        version => Err(Damage::UnknownVersion(version)),
    }
}

fn read_body(reader: &mut Reader, header: &Header) -> Result<(Arc<Vec<String>>, GameData), Damage> {
    let (names, mut game_data) = (Arc::new(read_names(reader)?), GameData::default());
    game_data.summary = header.summary.clone();
    for _ in 0..reader.count(usize::MAX)? {
        let (key, value) = (reader.small()?, Some(reader.bytes()?.into()));
        game_data.set_value(key, value).map_err(|_| Damage::Invalid("save values"))?;
    }
    Ok((names, game_data))
}

fn read_names(reader: &mut Reader) -> Result<Vec<String>, Damage> {
    let count = reader.count(MAX_BLOCK_TYPES + 1)?;
    let names = (0..count).map(|_| reader.small()).collect::<Result<Vec<&str>, _>>()?;
    let is_valid = names.first() == Some(&AIR_NAME)
        && names.iter().all(|name| Error::check_name("", name).is_ok())
        && names.iter().collect::<FxHashSet<_>>().len() == count;
    if is_valid {
        Ok(names.into_iter().map(String::from).collect())
    } else {
        Err(Damage::Invalid("block names"))
    }
}
