//! Writes version 2.

use super::chunk::CELLS;
use super::read::ENTRY_BYTES;
use super::{Chunk, World};

const HEADER_BYTES: usize = 40;

fn put<const BYTES: usize>(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = usize>) {
    numbers
        .into_iter()
        .for_each(|number| out.extend_from_slice(&(number as u64).to_le_bytes()[..BYTES]));
}

pub(super) fn world(world: &World) -> Vec<u8> {
    let (header, count) = (world.header, world.chunk_count());
    let data_position = HEADER_BYTES + ENTRY_BYTES * count;
    let mut out = Vec::with_capacity(data_position);
    out.extend(b"VWR1");
    out.extend([2, 10, world.chunks_per_axis as u8, header.flag.into()]);
    put::<4>(&mut out, [count, HEADER_BYTES, data_position]);
    out.extend([header.sky_region, header.music_track, 0, 0]);
    out.extend(header.mission_number.to_le_bytes());
    put::<4>(&mut out, header.spawn.map_or([0; 3], |spawn| spawn.map(|along| along + 1)));

    let mut payloads = Vec::new();
    for number in 0..count {
        let (start, stored) =
            (payloads.len(), Some(world.chunk_by_number(number)).filter(|chunk| !chunk.is_empty()));
        stored.into_iter().for_each(|stored| chunk(&mut payloads, stored));
        put::<8>(&mut out, [stored.map_or(0, |_| data_position + start)]);
        put::<4>(&mut out, [payloads.len() - start]);
        put::<2>(&mut out, world.place_of(number).into_iter().chain([stored.is_none().into()]));
    }
    out.extend(payloads);
    out
}

fn chunk(out: &mut Vec<u8>, chunk: &Chunk) {
    let has_records = !chunk.records.is_empty();
    let record_bytes =
        12 + chunk.records.iter().map(|record| 8 + record.bytes.len()).sum::<usize>();
    out.extend(b"VCH1");
    out.extend([2, 10, chunk.indices.bits(), has_records.into()]);
    put::<2>(out, [chunk.palette.len(), 0]);
    put::<4>(out, [CELLS, chunk.indices.heap_bytes(), if has_records { record_bytes } else { 0 }]);
    put::<2>(out, chunk.palette.iter().map(|block| block.0.into()));
    chunk.indices.write_bytes(out);
    if has_records {
        out.extend(b"BMD1\x01\0\0\0");
        put::<4>(out, [chunk.records.len()]);
        for record in &chunk.records {
            put::<4>(out, [record.cell]);
            put::<2>(out, [record.kind.into(), record.bytes.len()]);
            out.extend(&record.bytes);
        }
    }
}
