//! The module for `.vwr` levels.

use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

use voxel_core::Block;
use voxel_core::vwr::{CHUNK_EDGE, Chunk, Error, Header, Record, Result, World};

use crate::{PLANKS, STONE, Serde, assert_reads};

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;

implements!(Error: std::error::Error);
items!(Error {
    PaletteFull: Error;
});
variant!(Error::OutOfRange { what: &'static str, value: usize, least: usize, most: usize });
variant!(Error::Io { path: PathBuf, source: io::Error });
variant!(Error::Format { path: PathBuf, offset: usize, cause: String });

implements!(Chunk: Clone + Debug + Default + PartialEq);
items!(Chunk {
    filled: fn(Block) -> Chunk;
    get_block: fn(&Chunk, usize, usize, usize) -> Result<Block>;
    set_block: fn(&mut Chunk, usize, usize, usize, Block) -> Result<()>;
    palette: fn(&Chunk) -> &[Block];
    bits_per_block: fn(&Chunk) -> u8;
    is_empty: fn(&Chunk) -> bool;
});

implements!(Record: Clone + Debug + Eq);
fields!(Record { kind: u16, bytes: Vec<u8> });

implements!(Header: Copy + Debug + Default + Eq + Serde);
fields!(Header {
    flag: bool,
    sky_region: u8,
    music_track: u8,
    mission_number: u32,
    spawn: Option<[usize; 3]>,
});

implements!(World: Clone + Debug + Default);
items!(World {
    new: fn(usize) -> Result<World>;
    chunks_per_axis: fn(&World) -> usize;
    blocks_per_axis: fn(&World) -> usize;
    chunk_count: fn(&World) -> usize;
    header: fn(&World) -> Header;
    set_header: fn(&mut World, Header) -> Result<()>;
    get_block: fn(&World, usize, usize, usize) -> Result<Block>;
    set_block: fn(&mut World, usize, usize, usize, Block) -> Result<()>;
    chunk: fn(&World, usize, usize, usize) -> Result<&Chunk>;
    chunk_mut: fn(&mut World, usize, usize, usize) -> Result<&mut Chunk>;
    record: fn(&World, [usize; 3], u16) -> Result<Option<&[u8]>>;
    set_record: fn(&mut World, [usize; 3], u16, &[u8]) -> Result<()>;
    remove_record: fn(&mut World, [usize; 3], u16) -> Result<bool>;
    from_bytes: fn(&[u8]) -> Result<World>;
    to_bytes: fn(&World) -> Vec<u8>;
});

fn _generic_methods<P: AsRef<Path>>(level: &World) {
    let _: fn(P) -> Result<World> = World::load_from_file;
    let _: fn(&World, P) -> Result<()> = World::save_to_file;
    let _: Option<([usize; 3], &Record)> = level.records().next();
}

#[test]
fn a_default_level_is_a_cube_of_air() {
    let level = World::default();
    assert_eq!(CHUNK_EDGE, 10_usize);
    assert_eq!([level.chunks_per_axis(), level.blocks_per_axis()], [10, 100]);
    assert_eq!(level.chunk_count(), 1000);
    assert!(level.chunk(9, 9, 9).unwrap().is_empty() && Chunk::default().is_empty());
    assert!(matches!(level.get_block(100, 0, 0), Err(Error::OutOfRange { value: 100, .. })));
    assert_eq!(level.header(), Header::default());
    assert_reads(
        Header::default(),
        r#"{"flag":true,"sky_region":0,"music_track":0,"mission_number":0,"spawn":null}"#,
        &[1, 0, 0, 0, 0],
    );
}

#[test]
fn a_level_survives_its_file() {
    let mut level = World::new(2).unwrap();
    let mut header = level.header();
    header.spawn = Some([1, 2, 3]);
    level.set_header(header).unwrap();
    *level.chunk_mut(1, 0, 0).unwrap() = Chunk::filled(STONE);
    level.set_block(11, 2, 3, PLANKS).unwrap();
    level.set_record([11, 2, 3], 5, b"sign").unwrap();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.vwr");
    assert!(matches!(World::load_from_file(&path), Err(Error::Io { .. })));
    assert!(matches!(World::from_bytes(b"not a level"), Err(Error::Format { .. })));
    level.save_to_file(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), level.to_bytes());

    let mut read = World::load_from_file(&path).unwrap();
    let chunk = read.chunk(1, 0, 0).unwrap();
    assert_eq!((chunk.palette(), chunk.bits_per_block()), (&[STONE, PLANKS][..], 1));
    assert_eq!((chunk.get_block(1, 2, 3).unwrap(), read.header()), (PLANKS, header));
    let (cell, record) = read.records().next().unwrap();
    assert_eq!((cell, record.kind, &record.bytes[..]), ([11, 2, 3], 5, &b"sign"[..]));
    assert!(read.remove_record(cell, 5).unwrap());
    assert_eq!(read.record(cell, 5).unwrap(), None);
}
