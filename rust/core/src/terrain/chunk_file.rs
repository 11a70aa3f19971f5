//! The player's layer in one chunk, as bytes that any world can take. `docs/save-format.md` has the layout.

use super::names::{UsedNames, read_names};
use super::region_file::{read_blocks, write_blocks};
use super::{ChunkEdits, DataKey, NameTable, Region, WHOLE_CHUNK};
use crate::base::Bytes;
use crate::base::codec::{self, Magic, Reader};
use crate::base::coords::ChunkPos;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_CHUNK_EDITS_BYTES, MAX_DATA_BYTES};
use crate::base::save_error::Damage;

const MAGIC: Magic = *b"VWCE";

#[derive(Default)]
pub(super) struct ChunkFile {
    /// By the ids that `blocks` uses.
    pub names: Vec<String>,
    pub blocks: ChunkEdits,
    /// By ascending key.
    pub data: Vec<(DataKey, Bytes)>,
}

/// The same edits give the same bytes, however they were made. No edits give none.
pub(super) fn encode(region: &Region, at: ChunkPos, table: &NameTable) -> Result<Vec<u8>> {
    let cells = region.blocks(at).map(ChunkEdits::to_cells).unwrap_or_default();
    let data_count = region.data_of(at).count();
    if cells.is_empty() && data_count == 0 {
        return Ok(Vec::new());
    }
    let mut used = UsedNames::default();
    let blocks = ChunkEdits::from_cells(cells).renumbered(&mut |id| used.renumber(id));
    let out = &mut Vec::new();
    codec::write(out, &used.names(table));
    write_blocks(out, &blocks);
    codec::write(out, &data_count);
    for (key, bytes) in region.data_of(at) {
        codec::write(out, &key);
        codec::write_bytes(out, bytes);
    }
    codec::seal(MAGIC, out).ok_or_else(|| Error::BadChunkEdits(Damage::TooLarge.to_string()))
}

pub(super) fn decode(bytes: &[u8]) -> Result<ChunkFile> {
    Error::check_size("the chunk's edits", bytes.len(), MAX_CHUNK_EDITS_BYTES)?;
    if bytes.is_empty() {
        return Ok(ChunkFile::default());
    }
    read(bytes).map_err(|damage| {
        Error::BadChunkEdits(match damage {
            Damage::WrongMagic => "is of another kind".into(),
            Damage::UnknownVersion(version) => format!("has the unknown version {version}"),
            damage => damage.to_string(),
        })
    })
}

fn read(bytes: &[u8]) -> Result<ChunkFile, Damage> {
    let contents = codec::unseal_at_most(MAGIC, bytes, MAX_CHUNK_EDITS_BYTES)?;
    let mut reader = Reader::new(&contents);
    let names = read_names(&mut reader)?;
    let blocks = read_blocks(&mut reader, names.len())?;
    let mut data: Vec<(DataKey, Bytes)> = Vec::new();
    for _ in 0..reader.count(usize::from(WHOLE_CHUNK) + 1)? {
        let (key, bytes): (DataKey, _) = (reader.small()?, reader.bytes()?);
        let is_in_order = data.last().is_none_or(|last| last.0 < key);
        if key > WHOLE_CHUNK || !is_in_order || bytes.len() > MAX_DATA_BYTES {
            return Err(Damage::Invalid("block data"));
        }
        data.push((key, bytes.into()));
    }
    reader.finish()?;
    // Names that no block uses would take up the world's ids for nothing.
    let mut used = UsedNames::default();
    let blocks = blocks.renumbered(&mut |id| used.renumber(id));
    let table = NameTable::new(names.into());
    Ok(ChunkFile { names: used.names(&table).into_iter().cloned().collect(), blocks, data })
}
