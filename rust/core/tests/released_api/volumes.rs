//! Volumes, and their files.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use voxel_core::glam::{IVec3, ivec3};
use voxel_core::{
    Area, Block, Bytes, Cell, Chunk, ChunkPos, Edit, Error, Generator, Result, Source, Volume, vwr,
};

use crate::{PLANKS, STONE, Serde, assert_reads, world_on};

implements!(Volume: Clone + Debug + Default + PartialEq + Serde + Source + Generator);
implements!(Volume: TryFrom<Vec<u8>, Error = Error>);
implements!(Vec<u8>: From<Volume>);
items!(Volume {
    new: fn(IVec3) -> Result<Volume>;
    of_chunk: fn(Chunk) -> Volume;
    size: fn(&Volume) -> IVec3;
    area: fn(&Volume) -> Area;
    resize: fn(&mut Volume, IVec3) -> Result<()>;
    block: fn(&Volume, Cell) -> Result<Block>;
    set_block: fn(&mut Volume, Cell, Block) -> Result<()>;
    fill: fn(&mut Volume, Area, Block) -> Result<()>;
    data: fn(&Volume, Cell) -> Option<&Bytes>;
    set_data: fn(&mut Volume, Cell, Option<Bytes>) -> Result<()>;
    type_of: fn(&mut Volume, &str) -> Result<u16>;
    chunk: fn(&Volume, ChunkPos) -> Chunk;
    used_names: fn(&Volume) -> Vec<String>;
    to_bytes: fn(&Volume) -> Vec<u8>;
    from_bytes: fn(&[u8]) -> Result<Volume>;
    from_file_bytes: fn(&[u8], &str, u32) -> Result<Volume>;
    save_file: fn(&Volume, &Path) -> Result<()>;
    from_level: fn(&vwr::World) -> Result<Volume>;
    to_level: fn(&Volume) -> Result<vwr::World>;
    keep_extras_of: fn(&mut Volume, &Volume);
    renumber: fn(&mut Volume, &BTreeMap<String, u16>) -> Result<()>;
});
const _: fn(&Volume) -> Option<u16> = |volume| volume.types().next();
fields!(Volume { names: BTreeMap<u16, String>, colors: BTreeMap<u16, [u8; 3]> });

const TOP: Cell = Cell::new(1, 2, 3);

/// A layer of stone, and planks with data at `TOP`.
fn sample() -> Volume {
    let mut volume = Volume::new(ivec3(2, 3, 4)).unwrap();
    assert_eq!(["stone", "planks"].map(|name| volume.type_of(name).unwrap()), [1, 2]);
    volume.fill(Area::new(IVec3::ZERO, ivec3(9, 1, 9)), STONE).unwrap();
    volume.set_block(TOP, PLANKS).unwrap();
    volume.set_data(TOP, Some([7].into())).unwrap();
    volume
}

#[test]
fn a_volume_holds_named_blocks_and_data() {
    let mut volume = sample();
    assert_eq!(volume.area(), Area::new(IVec3::ZERO, ivec3(2, 3, 4)));
    assert_eq!(volume.used_names(), ["air", "stone", "planks"]);
    assert_eq!(volume.types().max(), Some(2));
    assert_eq!(volume.data(TOP), Some(&Bytes::from([7])));
    assert_eq!(volume.chunk(TOP.chunk()).get(TOP.index()), PLANKS);
    assert_eq!(world_on(volume.clone()).block(TOP).unwrap(), PLANKS);

    volume.renumber(&BTreeMap::from([("planks".into(), 9)])).unwrap();
    assert_eq!(volume.block(TOP).unwrap().id(), 9);
    volume.resize(IVec3::ONE).unwrap();
    assert!(volume.block(TOP).is_err());
    assert_eq!(Volume::of_chunk(Chunk::AIR).size(), IVec3::splat(16));
    assert_eq!(Volume::default().size(), IVec3::ZERO);
}

#[test]
fn a_volume_survives_bytes_levels_and_files() {
    let volume = sample();
    assert_eq!(Volume::from_bytes(&volume.to_bytes()).unwrap(), volume);
    assert_eq!(Volume::try_from(Vec::from(volume.clone())).unwrap(), volume);

    let mut level = volume.to_level().unwrap();
    level.set_record([1, 2, 3], 5, b"sign").unwrap();
    let mut copy = volume.clone();
    copy.keep_extras_of(&Volume::from_level(&level).unwrap());
    assert_eq!(copy.to_level().unwrap().record([1, 2, 3], 5).unwrap(), Some(&b"sign"[..]));

    let folder = tempfile::tempdir().unwrap();
    for name in ["sample.vwr", "sample.vox"] {
        let path = folder.path().join(name);
        volume.save_file(&path).unwrap();
        let read = Volume::from_file_bytes(&std::fs::read(path).unwrap(), name, 0).unwrap();
        assert_eq!(read.block(TOP).unwrap(), PLANKS, "{name}");
    }
}

#[test]
fn a_serialized_paste_can_be_read() {
    let stored: &[u8] = b"VWVO\x01\0=\0\0\0\xf6\r\x04\x06\x08\x02\x01\x05stone\x02\x06planks\
        \x01\0\0\0\n\x02\x10\x0e\0\x04\0\xf0\x08\xfb\xff\x01\0\x01 \xfb\xce\r\0\x01\x02\x04\x06\
        \x01\x07\0\x01\0\0\0\0\0-\x16f\x94";
    let json = format!(
        r#"{{"Paste":{{"volume":{stored:?},"origin":[1,2,3],"quarter_turns":1,"skip_air":true}}}}"#
    );
    let bytes = [&[2, stored.len() as u8], stored, &[2, 4, 6, 1, 1]].concat();
    let volume = Arc::new(sample());
    assert_reads(
        Edit::Paste { volume, origin: TOP, quarter_turns: 1, skip_air: true },
        &json,
        &bytes,
    );
}
