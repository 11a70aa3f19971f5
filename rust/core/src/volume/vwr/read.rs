//! Reads both versions of the header and of a chunk. Nothing is allocated for bytes that have not
//! been seen to exist.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::chunk::{CELLS, MAX_PALETTE};
use super::{Chunk, Header, MAX_MUSIC_TRACK, Record, World};
use crate::base::cursor::{Cursor, Flaw};
use crate::base::packed::PackedIndices;
use crate::blocks::block::Block;

pub(super) const ENTRY_BYTES: usize = 20;

pub(super) fn world(bytes: &[u8]) -> Result<World, Flaw> {
    let mut head = Cursor::new(bytes);
    head.magic("VWR1")?;
    let version = head.within::<1>("the header's version", 1..=2)?;
    head.within::<1>("the chunk edge", 10..=10)?;
    let side = head.within::<1>("the number of chunks per axis", 1..=255)?;
    let flag = head.within::<1>("the header's flags", 0..=version - 1)? == 1;
    let count = head.within::<4>("the number of table entries", side.pow(3)..=side.pow(3))?;
    let table_position = head.number::<4>("the table's position")?;
    head.bytes(4, "the data's position")?;
    let header = match version {
        1 => head.bytes(12, "the header").map(|_| Header { flag, ..Header::default() })?,
        _ => game_fields(&mut head, flag, side)?,
    };

    let mut table = section(bytes, table_position, count * ENTRY_BYTES as u64, "the chunk table")?;
    let mut world = World { header, ..World::empty(side as usize) };
    // Entries may share a payload. Parsing each only once keeps memory in step with the file.
    let mut parsed: FxHashMap<u64, (Arc<Chunk>, u64)> = FxHashMap::default();
    let mut parsed_bytes = 0;
    while !table.is_empty() {
        let entry = table.offset();
        let (position, length) = (table.number::<8>("an entry")?, table.number::<4>("an entry")?);
        let mut coordinate = || table.within::<2>("a chunk's coordinate", 0..=side - 1);
        let number = (coordinate()? + (coordinate()? + coordinate()? * side) * side) as usize;
        world.slots[number] = 0;
        if table.number::<2>("an entry")? & 1 == 1 {
            continue;
        }
        let in_entry = |flaw: Flaw| Flaw { offset: entry, ..flaw };
        let mut payload =
            section(bytes, position, length, "this entry's chunk").map_err(in_entry)?;
        if parsed.get(&position).is_none_or(|known| known.1 > length) {
            let chunk = Arc::new(chunk(&mut payload)?);
            let used = payload.offset() as u64 - position;
            parsed_bytes += used;
            table
                .require(
                    parsed_bytes <= 2 * bytes.len() as u64,
                    format_args!("the chunks overlap too much"),
                )
                .map_err(in_entry)?;
            parsed.insert(position, (chunk, used));
        }
        world.store(number, parsed[&position].0.clone());
    }
    Ok(world)
}

fn section<'a>(
    bytes: &'a [u8],
    position: u64,
    length: u64,
    what: &str,
) -> Result<Cursor<'a>, Flaw> {
    let mut file = Cursor::new(bytes);
    let beyond = |_| Flaw {
        offset: bytes.len(),
        cause: format!("the data ends before {what} at byte {position}"),
    };
    file.bytes(position, what).map_err(beyond)?;
    file.section(length, what)
}

fn game_fields(head: &mut Cursor, flag: bool, side: u64) -> Result<Header, Flaw> {
    let sky_region = head.number::<1>("the header")? as u8;
    let music_track = Some(head.number::<1>("the header")? as u8)
        .filter(|&track| track <= MAX_MUSIC_TRACK)
        .unwrap_or(0);
    head.bytes(2, "the header")?;
    let mission_number = head.number::<4>("the header")? as u32;
    let has_spawn = { *head }.bytes(12, "the spawn")? != [0; 12];
    let mut coordinate = || {
        head.within::<4>("a coordinate of the spawn, plus one,", 1..=10 * side)
            .map(|along| along as usize - 1)
    };
    let spawn = if has_spawn { Some([coordinate()?, coordinate()?, coordinate()?]) } else { None };
    Ok(Header { flag, sky_region, music_track, mission_number, spawn })
}

fn chunk(payload: &mut Cursor) -> Result<Chunk, Flaw> {
    payload.magic("VCH1")?;
    let version = payload.within::<1>("the chunk's version", 1..=2)?;
    payload.within::<1>("the chunk edge", 10..=10)?;
    let mut width_field = payload.section(1, "the index width")?;
    let has_records = payload.within::<1>("the chunk's flags", 0..=version - 1)? == 1;
    let entries = payload.within::<2>("the palette's length", 1..=MAX_PALETTE as u64)?;
    let bits = PackedIndices::bits_for(entries as usize);
    width_field.within::<1>("the index width", bits.into()..=bits.into())?;
    payload.within::<2>("the chunk's reserved field", 0..=0)?;
    payload.within::<4>("the number of cells", CELLS as u64..=CELLS as u64)?;
    let index_bytes = (CELLS as u64 * u64::from(bits)).div_ceil(64) * 8;
    payload.within::<4>("the length of the indices", index_bytes..=index_bytes)?;
    let lengths = if has_records { 1..=u32::MAX.into() } else { 0..=0 };
    let record_bytes =
        if version == 1 { 0 } else { payload.within::<4>("the length of the records", lengths)? };

    let palette = payload
        .bytes(entries * 2, "the palette")?
        .as_chunks()
        .0
        .iter()
        .map(|&value| Block(u16::from_le_bytes(value)))
        .collect();
    let indices = PackedIndices::from_bytes(bits, payload.bytes(index_bytes, "the indices")?);
    let highest = if entries == 1 << bits { 0 } else { indices.highest(CELLS) };
    payload.require(
        u64::from(highest) < entries,
        format_args!("an index is {highest}, past a palette of {entries}"),
    )?;
    let records = if has_records {
        records(payload.section(record_bytes, "the records")?)?
    } else {
        Vec::new()
    };
    Ok(Chunk { palette, indices, records })
}

fn records(mut section: Cursor) -> Result<Vec<Record>, Flaw> {
    section.magic("BMD1")?;
    section.within::<2>("the records' version", 1..=1)?;
    section.within::<2>("the records' reserved field", 0..=0)?;
    let mut records = Vec::new();
    for _ in 0..section.number::<4>("the number of records")? {
        let cell = section.within::<4>("a record's cell", 0..=CELLS as u64 - 1)? as usize;
        let (kind, length) =
            (section.number::<2>("a record")? as u16, section.number::<2>("a record")?);
        records.push(Record { cell, kind, bytes: section.bytes(length, "a record")?.into() });
    }
    section.bytes(0, "nothing")?;
    section.require(section.is_empty(), format_args!("bytes are left after the last record"))?;
    Ok(records)
}
