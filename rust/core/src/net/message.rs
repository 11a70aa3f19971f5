//! The messages in the streams. All that varies in length is a slice, so no length in one can allocate.

use std::io::Write;

use glam::IVec3;
use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::base::codec::Reader;
use crate::base::coords::{Area, VOLUME};
use crate::base::error::{Error, Result};
use crate::base::hash::StableHash;
use crate::base::inflate;
use crate::base::mask::CellMask;
use crate::blocks::block::Block;
use crate::source::SourceRecord;
use crate::terrain::{AuthoredEdits, DataKey, UNSET};

/// The longest message from a server: a landscape's settings, and the rest of its welcome.
pub(super) const MAX_FROM_SERVER: usize = 32 << 20;
const MAX_SETTINGS: usize = 31 << 20;
const DICTIONARY: u32 = 256 << 10;
pub(super) const MAX_FROM_CLIENT: usize = 256 << 10;

/// A chunk's place, less that of the last chunk that the stream named.
pub(super) type Offset = [i32; 3];

#[derive(Serialize, Deserialize)]
pub(super) enum FromServer<'a> {
    /// A world begins, with no edits, no names and no interest.
    Welcome {
        seed: i64,
        bounds: [[i32; 3]; 2],
        source: SentSource<'a>,
        authored: u64,
    },
    /// The next entry of the table of names.
    Name(&'a str),
    /// The x, z and distance of each of the client's observers.
    Interest(&'a [u8]),
    /// All edits within this distance of those have been sent.
    Reach(i32),
    /// All the edits of a chunk's blocks, and the cells that are in the air.
    Blocks(Offset, &'a [u8], &'a [u8]),
    /// Some cells of a chunk. After the simulation's changes, the cells that are in the air follow.
    Cells(Offset, &'a [u8], Option<&'a [u8]>),
    Data(Offset, DataKey, Option<&'a [u8]>),
    /// The client's requests up to this number have had all their effect on what it has been sent.
    Settled(u64),
    Rejected(u64, &'a str),
    Sketch(Offset, &'a [u8]),
    ForgetSketches([i32; 2]),
}

#[derive(Serialize, Deserialize)]
pub(super) enum SentSource<'a> {
    Fingerprint(u64),
    /// In LZMA2, since a landscape's templates repeat from much further apart than a packet is long.
    Settings(u32, &'a [u8]),
}

/// Blocks have the ids of the client's own table of names. Requests are numbered from 1 in each world.
#[derive(Serialize, Deserialize)]
pub(super) enum FromClient<'a> {
    /// It has taken up the oldest welcome that it had not answered.
    Ready,
    Name(&'a str),
    Set([i32; 3], u16),
    FillBox([[i32; 3]; 2], u16),
    FillSphere([i32; 3], f64, u16),
    Paste {
        origin: [i32; 3],
        size: [u16; 3],
        turns: u8,
        skip_air: bool,
        runs: &'a [u8],
        data: &'a [u8],
    },
    Revert([[i32; 3]; 2]),
    BlockData([i32; 3], Option<&'a [u8]>),
    ChunkData([i32; 3], Option<&'a [u8]>),
}

pub(super) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Fault> {
    let mut reader = Reader::new(bytes);
    reader.large().and_then(|message| reader.finish().map(|()| message)).map_err(malformed)
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Fault {
    format!("sent a malformed message (it {cause})")
}

pub(super) fn bad(part: &str) -> Fault {
    format!("sent a message with invalid {part}")
}

/// What a client needs to make the terrain under the edits, or to tell that it cannot.
#[derive(Clone)]
pub(crate) struct Origin {
    pub seed: i64,
    pub bounds: Area,
    pub source: SourceRecord,
    /// A hash of the authored edits.
    pub authored: u64,
}

impl Origin {
    pub fn hash_of(authored: &AuthoredEdits) -> Result<u64> {
        Ok(StableHash::new().with(authored.to_bytes()?).0)
    }

    pub(super) fn welcome(&self) -> Result<Vec<u8>> {
        let packed;
        let source = match &self.source {
            SourceRecord::Fingerprint(hash) => SentSource::Fingerprint(*hash),
            SourceRecord::Landscape { version, settings } => {
                Error::check_size("the source's settings", settings.len(), MAX_SETTINGS)?;
                packed = pack(settings)
                    .map_err(|error| Error::invalid("the source", error, "compressible"))?;
                SentSource::Settings(*version, &packed)
            }
        };
        let Self { seed, bounds, authored, .. } = *self;
        Ok(super::link::encode(&FromServer::Welcome {
            seed,
            bounds: corners(bounds),
            source,
            authored,
        }))
    }
}

fn pack(settings: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut options = Lzma2Options::with_preset(3);
    options.lzma_options.dict_size = DICTIONARY;
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    writer.write_all(settings)?;
    writer.finish()
}

impl SentSource<'_> {
    pub fn into_record(self) -> Result<SourceRecord, Fault> {
        Ok(match self {
            Self::Fingerprint(hash) => SourceRecord::Fingerprint(hash),
            Self::Settings(version, bytes) => {
                let settings =
                    inflate::at_most(MAX_SETTINGS, Lzma2Reader::new(bytes, DICTIONARY, None));
                SourceRecord::Landscape { version, settings: settings.map_err(malformed)?.into() }
            }
        })
    }
}

pub(super) fn corners(area: Area) -> [[i32; 3]; 2] {
    [area.min, area.max].map(IVec3::into)
}

pub(super) fn area([min, max]: [[i32; 3]; 2]) -> Area {
    Area::new(min.into(), max.into())
}

/// Pairs of 16-bit numbers: cells or counts, each with a block.
pub(super) fn write_pairs(pairs: impl Iterator<Item = (usize, Block)>) -> Vec<u8> {
    pairs.flat_map(|(number, block)| [number as u16, block.0]).flat_map(u16::to_le_bytes).collect()
}

/// `names` is the length of the table that the blocks' ids count in. They may be [`UNSET`].
pub(super) fn read_pairs(bytes: &[u8], names: usize) -> Result<Vec<(usize, Block)>, Fault> {
    let (pairs, []) = bytes.as_chunks() else { return Err(bad("cells")) };
    let pair = |&[a, b, c, d]: &[u8; 4]| {
        let block = Block(u16::from_le_bytes([c, d]));
        let is_known = usize::from(block.id()) < names && block.id() > 0 || block.0 <= UNSET.0;
        is_known.then(|| (u16::from_le_bytes([a, b]).into(), block)).ok_or_else(|| bad("blocks"))
    };
    pairs.iter().map(pair).collect()
}

pub(super) fn write_runs(blocks: &[Block]) -> Vec<u8> {
    let runs = blocks.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(VOLUME));
    write_pairs(runs.map(|run| (run.len(), run[0])))
}

/// Fails unless there are exactly `count` blocks.
pub(super) fn read_runs(bytes: &[u8], names: usize, count: usize) -> Result<Vec<Block>, Fault> {
    let runs = read_pairs(bytes, names)?;
    if runs.iter().map(|run| run.0).sum::<usize>() != count {
        return Err(bad("runs of blocks"));
    }
    Ok(runs.into_iter().flat_map(|(length, block)| std::iter::repeat_n(block, length)).collect())
}

pub(super) fn write_mask(mask: &CellMask) -> Vec<u8> {
    if mask.is_empty() { Vec::new() } else { mask.to_bytes() }
}

pub(super) fn read_mask(bytes: &[u8]) -> Result<CellMask, Fault> {
    if bytes.is_empty() { Some(CellMask::EMPTY) } else { CellMask::from_bytes(bytes) }
        .ok_or_else(|| bad("falling cells"))
}

#[test]
fn settings_come_back_whole_and_no_damage_to_them_panics() {
    let settings: Vec<u8> = (0..9000u32).map(|index| (index * index % 7001 / 300) as u8).collect();
    let packed = pack(&settings).unwrap();
    let record = SentSource::Settings(2, &packed).into_record().unwrap();
    assert!(record == SourceRecord::Landscape { version: 2, settings: settings.into() });
    crate::testing::for_seeds(300, |random| {
        let _ = SentSource::Settings(2, &crate::testing::mutated(&packed, random)).into_record();
    });
    let bomb = pack(&vec![0; MAX_SETTINGS + 1]).unwrap();
    assert!(SentSource::Settings(2, &bomb).into_record().is_err_and(|own| own.contains("limit")));
}
