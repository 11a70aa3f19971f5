//! All that is known of a save without reading its values: where it belongs, and its regions.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::identity::{Lineage, SaveId, Writer};
use crate::base::Bytes;
use crate::base::codec::{self, Reader};
use crate::base::coords::{EDGE, REGION_EDGE, RegionPos};
use crate::base::limits::{MAX_COORDINATE, MAX_SUMMARY_BYTES};
use crate::base::save_error::Damage;
use crate::source::SourceRecord;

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
    pub written_by: SaveId,
    pub length: u32,
    pub checksum: u32,
    pub edited_cells: u64,
    /// Play went on without it, so its loss is no reason to return to an earlier save.
    pub known_lost: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub id: SaveId,
    pub time: u64,
    pub kind: SaveKind,
    pub origin: Origin,
    pub summary: Option<Bytes>,
    pub lineage: Lineage,
    /// The last writers of the other histories that the game had been told of.
    pub met: Vec<Writer>,
    pub regions: Vec<RegionRef>,
}

#[derive(Serialize, Deserialize)]
struct SavedStart {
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
    /// The settings come after the other fields.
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

impl Header {
    /// Whether `id` is this save, or one that it grew from.
    pub fn includes(&self, id: SaveId) -> bool {
        self.lineage.includes(id)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let (source, settings) = match &self.origin.source {
            SourceRecord::Fingerprint(hash) => (SavedSource::Fingerprint(*hash), None),
            SourceRecord::Landscape { version, settings } => {
                (SavedSource::Landscape { version: *version }, Some(settings))
            }
        };
        let start = SavedStart {
            generation: self.id.generation,
            time: self.time,
            automatic: self.kind == SaveKind::Automatic,
            seed: self.origin.seed,
            source,
            has_summary: self.summary.is_some(),
        };
        let mut out = Vec::new();
        codec::write(&mut out, &start);
        for bytes in settings.into_iter().chain(&self.summary) {
            codec::write_bytes(&mut out, bytes);
        }
        codec::write(&mut out, &(self.id.writer, &self.lineage, &self.met));
        codec::write(&mut out, &self.regions.len());
        for region in &self.regions {
            let &RegionRef { at, written_by, length, checksum, edited_cells, known_lost } = region;
            let (at, checksum) = (at.0.to_array(), checksum.to_le_bytes());
            let SaveId { generation, writer } = written_by;
            let saved = SavedRegion { at, generation, length, checksum, edited_cells, known_lost };
            codec::write(&mut out, &(saved, writer));
        }
        out
    }

    /// `id` is what the file's name claims.
    pub(super) fn decode(contents: &[u8], id: SaveId) -> Result<Self, Damage> {
        let mut reader = Reader::new(contents);
        let mut header = Self::read_start(&mut reader, id)?;
        let writer: Writer;
        (writer, header.lineage, header.met) = reader.small()?;
        if writer != id.writer || !header.includes(id) {
            return Err(Damage::WrongFile);
        }
        header.read_regions(&mut reader, |reader| reader.small())?;
        reader.finish().map(|()| header)
    }

    /// Reads the fields that every format begins with.
    pub(super) fn read_start(reader: &mut Reader, id: SaveId) -> Result<Self, Damage> {
        let start: SavedStart = reader.small()?;
        if start.generation != id.generation {
            return Err(Damage::WrongFile);
        }
        let source = match start.source {
            SavedSource::Fingerprint(hash) => SourceRecord::Fingerprint(hash),
            SavedSource::Landscape { version } => {
                SourceRecord::Landscape { version, settings: reader.bytes()?.into() }
            }
        };
        let summary = start.has_summary.then(|| reader.bytes()).transpose()?;
        if summary.is_some_and(|summary| summary.len() > MAX_SUMMARY_BYTES) {
            return Err(Damage::Invalid("summary"));
        }
        Ok(Self {
            id,
            time: start.time,
            kind: if start.automatic { SaveKind::Automatic } else { SaveKind::Manual },
            origin: Origin { seed: start.seed, source },
            summary: summary.map(Bytes::from),
            lineage: Lineage::starting_with(id),
            met: Vec::new(),
            regions: Vec::new(),
        })
    }

    pub(super) fn read_regions(
        &mut self,
        reader: &mut Reader,
        read_writer: impl Fn(&mut Reader) -> Result<Writer, Damage>,
    ) -> Result<(), Damage> {
        let reach = MAX_COORDINATE / (REGION_EDGE * EDGE);
        for _ in 0..reader.count(MAX_REGIONS)? {
            let SavedRegion { at, generation, length, checksum, edited_cells, known_lost } =
                reader.small()?;
            let is_valid = at.iter().all(|along| (-reach..reach).contains(along))
                && self.regions.last().is_none_or(|last| last.at.0.to_array() < at)
                && generation <= self.id.generation;
            if !is_valid {
                return Err(Damage::Invalid("region list"));
            }
            let (at, checksum) = (RegionPos(IVec2::from(at)), u32::from_le_bytes(checksum));
            let written_by = SaveId { generation, writer: read_writer(reader)? };
            self.regions.push(RegionRef {
                at,
                written_by,
                length,
                checksum,
                edited_cells,
                known_lost,
            });
        }
        Ok(())
    }
}
