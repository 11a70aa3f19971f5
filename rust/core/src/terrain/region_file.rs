//! The file that holds one region's edits.

use glam::ivec3;
use serde::{Deserialize, Serialize};

use super::{Agenda, ChunkEdits, DataKey, MAX_LISTED, Masked, Region, WHOLE_CHUNK};
use crate::base::codec::{self, Magic, Reader};
use crate::base::coords::{ChunkPos, EDGE, REGION_EDGE, RegionPos, VOLUME};
use crate::base::limits::MAX_COORDINATE;
use crate::base::mask::CellMask;
use crate::base::save_error::Damage;
use crate::blocks::block::Block;
use crate::blocks::chunk::Chunk;

pub(crate) const MAGIC: Magic = *b"VWSR";
/// Four times what the tallest bounds hold, since the bounds may move between saves.
const MAX_CHUNKS: usize = 1 << 18;

/// A chunk's place: `x + 16 z` within the region, and its height in chunks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct SavedPlace(u8, i32);

#[derive(Serialize, Deserialize)]
enum SavedBlocks<'a> {
    /// A little-endian cell index and a block, by ascending index.
    Listed(Vec<([u8; 2], u16)>),
    /// 512 bytes with a bit for each cell, and the set cells' blocks as (count, block).
    Masked(&'a [u8], Vec<(u16, u16)>),
    Filled(u16),
}

impl SavedPlace {
    fn of(chunk: ChunkPos) -> Self {
        let local = chunk.0 & (REGION_EDGE - 1);
        Self((local.x + local.z * REGION_EDGE) as u8, chunk.0.y)
    }

    fn chunk(self, region: RegionPos) -> Result<ChunkPos, Damage> {
        let (column, first) = (i32::from(self.0), region.0 * REGION_EDGE);
        let chunk = ivec3(first.x + column % REGION_EDGE, self.1, first.y + column / REGION_EDGE);
        let reach = MAX_COORDINATE / EDGE;
        (-reach..reach)
            .contains(&self.1)
            .then_some(ChunkPos(chunk))
            .ok_or(Damage::Invalid("chunk height"))
    }
}

/// The file, unless it would be too large.
pub(crate) fn encode(at: RegionPos, region: &Region) -> Option<Vec<u8>> {
    let mut blocks: Vec<_> =
        region.all_blocks().map(|(at, edits)| (SavedPlace::of(at), edits)).collect();
    let mut data: Vec<_> =
        region.all_data().map(|(at, key, bytes)| (SavedPlace::of(at), key, bytes)).collect();
    blocks.sort_unstable_by_key(|&(place, _)| place);
    data.sort_unstable_by_key(|&(place, key, _)| (place, key));

    let out = &mut Vec::new();
    codec::write(out, &at.0.to_array());
    codec::write(out, &blocks.len());
    for &(place, edits) in &blocks {
        codec::write(out, &place);
        write_blocks(out, edits);
    }
    codec::write(out, &data.len());
    for (place, key, bytes) in data {
        codec::write(out, &(place, key));
        codec::write_bytes(out, bytes);
    }
    let mut agendas: Vec<_> =
        region.all_agendas().map(|(at, agenda)| (SavedPlace::of(at.chunk(0)).0, agenda)).collect();
    agendas.sort_unstable_by_key(|&(place, _)| place);
    for (place, agenda) in agendas {
        codec::write(out, &place);
        agenda.write(out);
    }
    codec::seal(MAGIC, out).filter(|_| blocks.len() <= MAX_CHUNKS)
}

/// `names` is the length of the slot's table of block names.
pub(crate) fn decode(file: &[u8], at: RegionPos, names: usize) -> Result<Region, Damage> {
    let contents = codec::unseal(MAGIC, file)?;
    let mut reader = Reader::new(&contents);
    if reader.small::<[i32; 2]>()? != at.0.to_array() {
        return Err(Damage::WrongFile);
    }
    let mut region = Region::default();
    for _ in 0..reader.count(MAX_CHUNKS)? {
        let place: SavedPlace = reader.small()?;
        region.insert(place.chunk(at)?, read_blocks(&mut reader, names)?);
    }
    for _ in 0..reader.count(usize::MAX)? {
        let (place, key): (SavedPlace, DataKey) = reader.small()?;
        let bytes = reader.bytes()?;
        if key > WHOLE_CHUNK || region.set_data(place.chunk(at)?, key, bytes.into()).is_err() {
            return Err(Damage::Invalid("data"));
        }
    }
    while !reader.is_at_end() {
        let column = SavedPlace(reader.small()?, 0).chunk(at)?.column();
        let agenda = Agenda::read(&mut reader)?;
        region.change_agenda(column, |own| *own = agenda);
    }
    Ok(region)
}

pub(crate) fn write_blocks(out: &mut Vec<u8>, edits: &ChunkEdits) {
    let mask: Vec<u8>;
    let saved = match edits {
        ChunkEdits::Listed(cells) => SavedBlocks::Listed(
            cells.iter().map(|(index, block)| (index.to_le_bytes(), block.0)).collect(),
        ),
        ChunkEdits::Masked(masked) => {
            mask = masked.mask.to_bytes();
            SavedBlocks::Masked(&mask, runs(masked))
        }
        ChunkEdits::Filled(block) => SavedBlocks::Filled(block.0),
    };
    codec::write(out, &saved);
}

/// `names` is the length of the table of block names.
pub(crate) fn read_blocks(reader: &mut Reader, names: usize) -> Result<ChunkEdits, Damage> {
    chunk_edits(reader.small()?, names).ok_or(Damage::Invalid("blocks"))
}

fn runs(masked: &Masked) -> Vec<(u16, u16)> {
    let all = masked.values.to_blocks();
    let set: Vec<Block> = masked.mask.indices().map(|index| all[index]).collect();
    set.chunk_by(|a, b| a == b).map(|run| (run.len() as u16, run[0].0)).collect()
}

fn chunk_edits(saved: SavedBlocks, names: usize) -> Option<ChunkEdits> {
    let checked = |value| {
        Some(Block(value))
            .filter(|block| (block.id() as usize) < names && (block.id() != 0 || value == 0))
    };
    match saved {
        SavedBlocks::Listed(cells) => {
            let cells = cells
                .into_iter()
                .map(|(index, value)| Some((u16::from_le_bytes(index), checked(value)?)));
            let cells: Vec<_> = cells.collect::<Option<_>>()?;
            let is_valid = cells.len() <= MAX_LISTED
                && cells.is_sorted_by(|a, b| a.0 < b.0)
                && cells.last().is_none_or(|last| (last.0 as usize) < VOLUME);
            is_valid.then_some(ChunkEdits::Listed(cells))
        }
        SavedBlocks::Masked(mask, runs) => {
            let mask = CellMask::from_bytes(mask)?;
            if runs.iter().map(|run| run.0 as usize).sum::<usize>() != mask.len() {
                return None;
            }
            let mut values = [checked(runs.first()?.1)?; VOLUME];
            let set =
                runs.iter().flat_map(|&(count, value)| std::iter::repeat_n(value, count.into()));
            for (index, value) in mask.indices().zip(set) {
                values[index] = checked(value)?;
            }
            Some(ChunkEdits::Masked(Box::new(Masked { mask, values: Chunk::from_blocks(&values) })))
        }
        SavedBlocks::Filled(value) => checked(value).map(ChunkEdits::Filled),
    }
}
