use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::*;
use crate::testing::{for_seeds, largest_allocation, mutated, samples};
use crate::volume::Volume;

fn blocks(world: &World) -> Vec<Block> {
    let side = world.blocks_per_axis();
    (0..side.pow(3))
        .map(|i| world.get_block(i % side, i / side % side, i / side / side).unwrap())
        .collect()
}

/// One chunk of three values, whose payload is at byte 60, its indices at 90 and its records at 346.
fn small_file() -> Vec<u8> {
    let mut world = World::new(1).unwrap();
    (1..=2).for_each(|x| world.set_block(x, 0, 0, Block::new(x as u16, 0)).unwrap());
    world.set_record([1, 2, 3], 7, b"abc").unwrap();
    world.to_bytes()
}

#[test]
fn every_sample_reads_as_its_json_says_and_saves_back() {
    let Some(folder) = samples("vwr/samples") else { return };
    let paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "vwr")
        .collect();
    assert!(paths.len() >= 12);
    for path in paths {
        let expected: Value =
            serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        let world = World::load_from_file(&path).unwrap();
        let raw: Vec<_> = blocks(&world).iter().flat_map(|block| block.0.to_le_bytes()).collect();
        assert_eq!(format!("{:x}", Sha256::digest(raw)), expected["blocks_sha256"], "{path:?}");
        for probe in expected["probes"].as_array().unwrap() {
            let [x, y, z] = [0, 1, 2].map(|axis| probe["pos"][axis].as_u64().unwrap() as usize);
            assert_eq!(world.get_block(x, y, z).unwrap().0, probe["raw"]);
        }
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let records = world.records().map(|(cell, record)| json!({"pos": cell, "type": record.kind, "payload_hex": hex(&record.bytes)}));
        assert_eq!(records.collect::<Value>(), expected["extra_metadata"]);
        let Header { flag, sky_region, music_track, mission_number, spawn } = world.header();
        let fields = ["flags", "sky_region", "music_track", "mission_number", "spawn"]
            .map(|field| &expected["header"][field]);
        assert_eq!(
            json!([u8::from(flag), sky_region, music_track, mission_number, spawn]),
            json!(fields)
        );
        assert!(
            expected["header"]["version"] == 1 || world.to_bytes() == std::fs::read(&path).unwrap(),
            "{path:?}"
        );

        let stored = Volume::from_bytes(&Volume::from_level(&world).unwrap().to_bytes()).unwrap();
        let back = stored.to_level().unwrap();
        assert!(
            blocks(&back) == blocks(&world)
                && back.header() == world.header()
                && back.records().eq(world.records())
        );
    }
    let mut seeded = World::default();
    seeded.set_block(10, 0, 10, Block::new(1, 0)).unwrap();
    seeded.set_block(10, 1, 10, Block::new(2, 0)).unwrap();
    assert!(seeded.to_bytes() == std::fs::read(folder.join("seed_two_blocks.vwr")).unwrap());
}

#[test]
fn blocks_survive_a_round_trip_on_both_sides_of_every_width() {
    for_seeds(3, |random| {
        for entries in
            (1..=8).flat_map(|bits| [1 << bits, (1 << bits) + 1]).filter(|&entries| entries <= 256)
        {
            let (mut world, mut plain) = (World::new(2).unwrap(), vec![Block::AIR; 8000]);
            for turn in 0..1500 {
                let [x, y, z] = [(); 3].map(|()| 10 + random.below(10));
                plain[x + 20 * y + 400 * z] = Block((turn % entries * 255) as u16);
                world.set_block(x, y, z, plain[x + 20 * y + 400 * z]).unwrap();
            }
            let (file, bits) = (world.to_bytes(), (entries as f64).log2().ceil() as usize);
            let loaded = World::from_bytes(&file).unwrap();
            assert!(blocks(&loaded) == plain && loaded.to_bytes() == file);
            // The seven empty chunks have entries and nothing more.
            assert_eq!(file.len(), 40 + 8 * 20 + 24 + 2 * entries + 8 * (1000 * bits).div_ceil(64));
        }
    });
}

#[test]
fn a_full_palette_drops_unused_entries_before_it_refuses() {
    let mut world = World::new(1).unwrap();
    (1..=2000).for_each(|value| world.set_block(0, 0, 0, Block(value)).unwrap());
    (1..255).for_each(|cell| {
        world.set_block(cell % 10, cell / 10 % 10, cell / 100, Block(cell as u16)).unwrap()
    });
    let before = world.to_bytes();
    assert!(
        matches!(world.set_block(9, 9, 9, Block(999)), Err(Error::PaletteFull))
            && world.to_bytes() == before
    );
    world.set_block(1, 0, 0, Block(999)).unwrap();
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(
        blocks(&loaded)[..256],
        [2000, 999].into_iter().chain(2..255).chain([0]).map(Block).collect::<Vec<_>>()
    );
}

#[test]
fn errors_tell_a_range_from_the_disk_from_the_format() {
    let (mut world, folder) = (World::default(), tempfile::tempdir().unwrap());
    let spawn = Header { spawn: Some([0, 100, 0]), ..Header::default() };
    let refusals = [
        World::new(0).err(),
        World::new(256).err(),
        world.get_block(100, 0, 0).err(),
        world.set_block(0, usize::MAX, 0, Block::AIR).err(),
        world.chunk(0, 0, 10).err(),
        world.chunk_mut(0, 0, 0).unwrap().set_block(10, 0, 0, Block::AIR).err(),
        world.set_header(spawn).err(),
        world.set_record([0; 3], 1, &[0; 65_536]).err(),
        world.remove_record([100; 3], 1).err(),
    ];
    assert!(
        refusals.iter().all(|refusal| matches!(refusal, Some(Error::OutOfRange { .. })))
            && world.to_bytes() == World::default().to_bytes()
    );
    let path = folder.path().join("level.vwr");
    assert!(matches!(World::load_from_file(&path), Err(Error::Io { .. })));
    std::fs::create_dir(&path).unwrap();
    assert!(
        matches!(world.save_to_file(&path), Err(Error::Io { .. }))
            && folder.path().read_dir().unwrap().count() == 1
    );
    std::fs::write(path.join("empty.vwr"), "").unwrap();
    assert!(
        World::load_from_file(path.join("empty.vwr"))
            .unwrap_err()
            .to_string()
            .contains("empty.vwr is no valid .vwr file: at byte 0")
    );
}

#[test]
fn records_keep_their_order_through_replacing_and_removing() {
    let mut world = World::new(1).unwrap();
    [(3, b"a"), (1, b"b"), (2, b"c"), (3, b"d")]
        .into_iter()
        .for_each(|(kind, bytes)| world.set_record([0; 3], kind, bytes).unwrap());
    assert_eq!([1, 1].map(|kind| world.remove_record([0; 3], kind).unwrap()), [true, false]);
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(loaded.records().map(|(_, record)| record.bytes[0]).collect::<Vec<_>>(), b"dc");
    assert_eq!(loaded.record([0; 3], 2).unwrap(), Some(&b"c"[..]));
}

#[test]
fn each_fault_is_rejected_at_its_byte() {
    type Changes<'a> = &'a [(usize, u8)];
    #[rustfmt::skip]
    let faults: &[(Changes, usize, &str)] = &[
        (&[(0, b'X')], 0, "magic"), (&[(4, 3)], 4, "version"), (&[(5, 16)], 5, "edge"), (&[(6, 0)], 6, "per axis"),
        (&[(7, 2)], 7, "flags"), (&[(4, 1)], 7, "flags"), (&[(8, 2)], 8, "entries"), (&[(14, 1)], 369, "table"),
        (&[(28, 1)], 32, "spawn"), (&[(28, 11), (32, 1), (36, 1)], 28, "spawn"),
        (&[(52, 1)], 52, "coordinate"), (&[(56, 1), (58, 1)], 56, "coordinate"), (&[(48, 0), (49, 0)], 60, "ends"),
        (&[(50, 1)], 40, "ends"), (&[(47, 255)], 40, "ends"), (&[(48, 52)], 346, "ends"),
        (&[(60, b'X')], 60, "magic"), (&[(64, 0)], 64, "version"), (&[(65, 9)], 65, "edge"), (&[(70, 1)], 70, "reserved"),
        (&[(67, 3)], 67, "flags"), (&[(64, 1)], 67, "flags"), (&[(68, 0)], 68, "palette"), (&[(68, 1), (69, 1)], 68, "palette"),
        (&[(66, 3)], 66, "width"), (&[(66, 1)], 66, "width"), (&[(72, 0)], 72, "cells"), (&[(76, 8)], 76, "indices"),
        (&[(67, 0)], 80, "records"), (&[(80, 0)], 80, "records"), (&[(339, 0xc0)], 90, "index is 3"), (&[(90, 3)], 90, "index is 3"),
        (&[(346, b'X')], 346, "magic"), (&[(350, 2)], 350, "version"), (&[(352, 1)], 352, "reserved"), (&[(359, 4)], 358, "cell"),
        (&[(354, 0)], 358, "left"), (&[(357, 255)], 369, "ends"), (&[(364, 4)], 366, "ends"),
    ];
    for &(changes, at, word) in faults {
        let mut file = small_file();
        changes.iter().for_each(|&(index, value)| file[index] = value);
        let error = World::from_bytes(&file).err();
        assert!(
            matches!(&error, Some(Error::Format { offset, cause, .. }) if *offset == at && cause.contains(word)),
            "{changes:?}: {error:?}"
        );
    }
    let file = small_file();
    assert!((0..file.len()).all(|length| World::from_bytes(&file[..length]).is_err()));
}

#[test]
fn what_the_format_tolerates_is_read() {
    let mut file = small_file();
    // The data position, the music track, reserved bytes, unknown table flags, spare bits, a tail.
    [(16, 99), (21, 200), (22, 1), (58, 6), (345, 255), (48, 54)]
        .iter()
        .for_each(|&(index, value)| file[index] = value);
    file.extend([1, 2, 3]);
    assert!(
        blocks(&World::from_bytes(&file).unwrap())
            == blocks(&World::from_bytes(&small_file()).unwrap())
    );

    // Every entry shares the one payload, and the last says again that the first chunk is empty.
    let mut world = World::new(20).unwrap();
    world.set_record([0; 3], 1, &[7; 60_000]).unwrap();
    let mut file = world.to_bytes();
    for entry in (1..7999).map(|number| 40 + 20 * number) {
        file.copy_within(40..52, entry);
        file[entry + 18] = 0;
    }
    file[40 + 20 * 7999 + 12..][..6].fill(0);
    let shared = World::from_bytes(&file).unwrap();
    assert_eq!((shared.records().count(), shared.record([0; 3], 1).unwrap()), (7998, None));
    assert!(Volume::from_level(&shared).unwrap_err().to_string().contains("records"));
}

#[test]
fn mutated_files_never_panic_or_take_much_memory() {
    let (file, mut accepted) = (small_file(), 0);
    for_seeds(20_000, |random| {
        let file = mutated(&file, random);
        let largest = largest_allocation(|| {
            if let Ok(world) = World::from_bytes(&file) {
                accepted += usize::from(
                    World::from_bytes(&world.to_bytes())
                        .is_ok_and(|again| blocks(&again) == blocks(&world)),
                );
            }
        });
        assert!(largest < 10_000);
    });
    assert!(accepted > 1000);
}
