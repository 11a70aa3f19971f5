//! The file that says what one save consists of.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::GameData;
use crate::base::codec::{self, Magic, Reader};
use crate::base::coords::{EDGE, REGION_EDGE, RegionPos};
use crate::base::error::Error;
use crate::base::limits::{MAX_BLOCK_TYPES, MAX_COORDINATE};
use crate::base::save_error::Damage;
use crate::blocks::registry::AIR_NAME;
use crate::source::SourceRecord;

const MAGIC: Magic = *b"VWSM";
/// The generation of the empty save that a new slot starts with.
pub(super) const FIRST_GENERATION: u64 = 1;
pub(super) const MAX_REGIONS: usize = 1 << 22;

/// What asked for a save. Automatic ones are thinned out of the backups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    /// The player or the game asked, or the world is closing.
    Manual,
    /// A timer asked.
    Automatic,
}

/// What a slot's edits were made on. It never changes.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub seed: i64,
    pub source: SourceRecord,
}

/// The pair of files that holds one region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RegionRef {
    pub at: RegionPos,
    /// The save that wrote it.
    pub generation: u64,
    pub length: u32,
    pub checksum: u32,
    pub edited_cells: u64,
    /// Play went on without it, so its loss is no reason to return to an earlier save.
    pub known_lost: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub generation: u64,
    pub time: u64,
    pub kind: SaveKind,
    pub origin: Origin,
    pub names: Arc<Vec<String>>,
    pub game_data: GameData,
    pub regions: Vec<RegionRef>,
}

#[derive(Serialize, Deserialize)]
struct SavedHeader {
    generation: u64,
    time: u64,
    automatic: bool,
    seed: i64,
    source: SavedSource,
    has_summary: bool,
}

#[derive(Serialize, Deserialize)]
enum SavedSource {
    Fingerprint(u64),
    /// The settings follow the header.
    Landscape {
        version: u32,
    },
}

#[derive(Serialize, Deserialize)]
struct SavedRegion {
    at: [i32; 2],
    generation: u64,
    length: u32,
    checksum: [u8; 4],
    edited_cells: u64,
    known_lost: bool,
}

impl Manifest {
    pub(super) fn empty(origin: Origin, time: u64) -> Self {
        Self {
            generation: FIRST_GENERATION,
            time,
            kind: SaveKind::Automatic,
            origin,
            names: Arc::new(vec![AIR_NAME.to_owned()]),
            game_data: GameData::default(),
            regions: Vec::new(),
        }
    }

    /// The file, unless it would be too large.
    pub(super) fn encode(&self) -> Option<Vec<u8>> {
        let (source, settings) = match &self.origin.source {
            SourceRecord::Fingerprint(hash) => (SavedSource::Fingerprint(*hash), None),
            SourceRecord::Landscape { version, settings } => {
                (SavedSource::Landscape { version: *version }, Some(settings))
            }
        };
        let header = SavedHeader {
            generation: self.generation,
            time: self.time,
            automatic: self.kind == SaveKind::Automatic,
            seed: self.origin.seed,
            source,
            has_summary: self.game_data.summary.is_some(),
        };
        let out = &mut Vec::new();
        codec::write(out, &header);
        for bytes in settings.into_iter().chain(&self.game_data.summary) {
            codec::write_bytes(out, bytes);
        }
        codec::write(out, self.names.as_ref());
        codec::write(out, &self.game_data.values().len());
        for (key, value) in self.game_data.values() {
            codec::write(out, &key);
            codec::write_bytes(out, value);
        }
        codec::write(out, &self.regions.len());
        for region in &self.regions {
            let &RegionRef { at, generation, length, checksum, edited_cells, known_lost } = region;
            let (at, checksum) = (at.0.to_array(), checksum.to_le_bytes());
            codec::write(
                out,
                &SavedRegion { at, generation, length, checksum, edited_cells, known_lost },
            );
        }
        codec::seal(MAGIC, out).filter(|_| self.regions.len() <= MAX_REGIONS)
    }

    /// `generation` is what the file's name claims.
    pub(super) fn decode(file: &[u8], generation: u64) -> Result<Self, Damage> {
        let contents = codec::unseal(MAGIC, file)?;
        let mut reader = Reader::new(&contents);
        let header: SavedHeader = reader.small()?;
        if header.generation != generation {
            return Err(Damage::WrongFile);
        }
        let source = match header.source {
            SavedSource::Fingerprint(hash) => SourceRecord::Fingerprint(hash),
            SavedSource::Landscape { version } => {
                SourceRecord::Landscape { version, settings: reader.bytes()?.into() }
            }
        };
        let mut game_data = GameData::default();
        if header.has_summary {
            game_data
                .set_summary(Some(reader.bytes()?.into()))
                .map_err(|_| Damage::Invalid("summary"))?;
        }
        let names = Arc::new(read_names(&mut reader)?);
        for _ in 0..reader.count(usize::MAX)? {
            let (key, value) = (reader.small()?, Some(reader.bytes()?.into()));
            game_data.set_value(key, value).map_err(|_| Damage::Invalid("save values"))?;
        }
        let regions = read_regions(&mut reader, generation)?;
        reader.finish()?;
        let kind = if header.automatic { SaveKind::Automatic } else { SaveKind::Manual };
        let origin = Origin { seed: header.seed, source };
        Ok(Self { generation, time: header.time, kind, origin, names, game_data, regions })
    }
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

fn read_regions(reader: &mut Reader, newest: u64) -> Result<Vec<RegionRef>, Damage> {
    let reach = MAX_COORDINATE / (REGION_EDGE * EDGE);
    let mut regions: Vec<RegionRef> = Vec::new();
    for _ in 0..reader.count(MAX_REGIONS)? {
        let SavedRegion { at, generation, length, checksum, edited_cells, known_lost } =
            reader.small()?;
        let is_valid = at.iter().all(|along| (-reach..reach).contains(along))
            && regions.last().is_none_or(|last| last.at.0.to_array() < at)
            && generation <= newest;
        if !is_valid {
            return Err(Damage::Invalid("region list"));
        }
        let (at, checksum) = (RegionPos(IVec2::from(at)), u32::from_le_bytes(checksum));
        regions.push(RegionRef { at, generation, length, checksum, edited_cells, known_lost });
    }
    Ok(regions)
}
