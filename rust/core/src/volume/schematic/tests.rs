use std::collections::BTreeMap;
use std::io::{Read, Write};

use fastnbt::{ByteArray, LongArray, nbt};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::{IVec3, ivec3};

use super::*;
use crate::base::coords::{Area, Cell};
use crate::testing::{for_seeds, largest_allocation, mutated, samples};
use crate::volume::{LEAVE_ALONE, Mapping};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn name_at(volume: &Volume, cell: IVec3) -> &str {
    volume.names.get(&volume.block(Cell(cell)).unwrap().id()).map_or("air", String::as_str)
}

fn names(volume: &Volume) -> Vec<&str> {
    volume.area().points().map(|cell| name_at(volume, cell)).collect()
}

fn sponge(width: i16, data: &[i8]) -> fastnbt::Value {
    nbt!({"Schematic": {
        "Version": 3, "Width": width, "Height": 1i16, "Length": 1i16, "Entities": [{}, {}],
        "Blocks": {
            "Palette": {"minecraft:cave_air": 0, "a:b[z=1,a=2]": 200},
            "Data": ByteArray::new(data.into()),
            "BlockEntities": [{}],
        },
    }})
}

/// One of each kind, not compressed.
fn own_files() -> [Vec<u8>; 5] {
    let palette =
        nbt!([{"Name": "minecraft:air"}, {"Name": "a:b", "Properties": {"z": "1", "a": "2"}}]);
    let region = |x: i32, size: i32, bits: i64| {
        nbt!({
            "Position": {"x": x, "y": 7, "z": -7}, "Size": {"x": size, "y": -1, "z": 1},
            "BlockStatePalette": palette.clone(), "BlockStates": LongArray::new(vec![bits]),
        })
    };
    let [sponge, litematic, structure, numbered] = [
        sponge(2, &[0, -56, 1]),
        nbt!({"Regions": {"first": region(-3, -2, 0b0100), "second": region(-1, 1, 1), "third": region(-1, 1, 0)}}),
        nbt!({"size": [3, 1, 1], "palettes": [palette.clone()], "blocks": [{"pos": [0, 0, 0], "state": 0}, {"pos": [2, 0, 0], "state": 1}]}),
        nbt!({
            "Width": 3i16, "Height": 1i16, "Length": 1i16, "Blocks": ByteArray::new(vec![0, -121, 1]),
            "Data": ByteArray::new(vec![3, 5, 0]), "AddBlocks": ByteArray::new(vec![0, 1]),
        }),
    ]
    .map(|value| fastnbt::to_bytes(&value).unwrap());
    let header = b"MTSM\0\x04\0\x01\0\x01\0\x03\x7f\0\x02\0\x03air\0\x03a:b";
    let luanti = [&header[..], &zlib(&[0, 1, 0, 0, 0, 0, 0xff, 0, 0x7f, 3, 0, 0])].concat();
    [sponge, litematic, structure, numbered, luanti]
}

#[test]
fn each_kind_is_told_by_its_content_however_it_is_compressed() {
    let block = "a:b[a=2,z=1]";
    let expected: [&[&str]; 5] = [
        &["air", block],
        &["air", block, LEAVE_ALONE, block],
        &["air", LEAVE_ALONE, block],
        &["air", "135:5", "257:0"],
        &["air", LEAVE_ALONE, "a:b[force=1,param2=3,prob=127]"],
    ];
    for (file, expected) in own_files().into_iter().zip(expected) {
        for file in [gzip(&file), zlib(&file), file] {
            assert_eq!(names(&Volume::from_file_bytes(&file, "wrong.vox", 0).unwrap()), expected);
        }
    }
    assert_eq!(read(&own_files()[0]).unwrap().1, Skipped { entities: 2, block_entities: 1 });
}

#[test]
fn every_sample_has_what_its_description_says() {
    let Some(folder) = samples("schematics") else { return };
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == "json").collect();
    for path in &paths {
        let expected: serde_json::Value =
            serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let (volume, _) = read(&std::fs::read(path.with_extension("")).unwrap()).unwrap();
        let vector =
            |value: &serde_json::Value| serde_json::from_value::<IVec3>(value.clone()).unwrap();
        assert_eq!(volume.size(), vector(&expected["size"]), "{path:?}");
        let mut counts = BTreeMap::<String, u64>::new();
        names(&volume).iter().for_each(|name| {
            *counts.entry(name.split('[').next().unwrap().into()).or_default() += 1
        });
        let (air, gaps) = (counts.remove("air"), counts.remove(LEAVE_ALONE).unwrap_or(0));
        assert_eq!(counts.values().sum::<u64>(), expected["non_air"], "{path:?}");
        assert!(
            expected.get("unlisted_cells").is_none_or(|unlisted| *unlisted == gaps),
            "{path:?}"
        );
        counts.extend(expected.get("raw_counts").and(air).map(|air| ("0:0".into(), air)));
        assert_eq!(
            serde_json::json!(counts),
            *expected.get("counts").unwrap_or(&expected["raw_counts"]),
            "{path:?}"
        );
        for probe in expected["probes"].as_array().into_iter().flatten() {
            let (cell, is_luanti) = (vector(&probe["cell"]), expected["format"] == "mts-v4");
            let cell = if is_luanti { cell.with_z(volume.size().z - 1 - cell.z) } else { cell };
            assert_eq!(name_at(&volume, cell), probe["state"], "{path:?}");
        }
        let again = read(&write_sponge(&volume).unwrap()).unwrap().0;
        assert!(again.size() == volume.size() && names(&again) == names(&volume), "{path:?}");
    }
    assert!(paths.len() >= 16);
}

#[test]
fn our_own_names_and_states_come_back_from_a_file_that_another_reader_takes() {
    for_seeds(8, |random| {
        let mut volume =
            Volume::new(random.cell(Area::new(IVec3::ONE, IVec3::splat(40))).0).unwrap();
        let own = [
            "air",
            LEAVE_ALONE,
            "stone",
            "door[hinge=left,open=true]",
            "type 7 #ff8000",
            "çam 𝄞",
            "a:b",
        ];
        let many = (0..200).map(|number| format!("block {number}"));
        let types: Vec<_> = own
            .map(String::from)
            .into_iter()
            .chain(many)
            .map(|name| volume.type_of(&name).unwrap())
            .collect();
        for cell in volume.area().points() {
            let number = random.pick(&types);
            volume
                .set_block(
                    Cell(cell),
                    Block::new(number, if number < 2 { 0 } else { random.below(16) as u8 }),
                )
                .unwrap();
        }
        let file = write_sponge(&volume).unwrap();
        let again = read(&file).unwrap().0;
        let states = |own: &Volume| {
            own.area()
                .points()
                .map(|cell| own.block(Cell(cell)).unwrap().state())
                .collect::<Vec<_>>()
        };
        assert!(names(&again) == names(&volume) && states(&again) == states(&volume));
        let root: BTreeMap<String, fastnbt::Value> =
            fastnbt::from_reader(GzDecoder::new(&file[..])).unwrap();
        assert_eq!(root["Width"], fastnbt::Value::Short(volume.size().x as i16));
    });
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause_in_little_memory() {
    let bytes = |value: fastnbt::Value| fastnbt::to_bytes(&value).unwrap();
    let good = bytes(sponge(1, &[0]));
    let vast = nbt!({"Width": 4096i16, "Height": 4096i16, "Length": 4096i16});
    let empty_lists = [&[10, 0, 0, 9, 0, 0][..], &[9, 0, 0, 0, 1].repeat(100_000)].concat();
    for (file, cause) in [
        (Vec::new(), "neither NBT nor"),
        (gzip(b"words"), "neither NBT nor"),
        (gzip(&good)[..40].into(), "does not inflate"),
        (good[..good.len() - 1].into(), "ends early"),
        (bytes(nbt!({"Level": 1})), "no schematic of a known kind"),
        (bytes(sponge(4000, &[0])), "fewer blocks than its size"),
        (bytes(sponge(1, &[0, 0])), "more blocks than its size"),
        (bytes(sponge(1, &[7])), "block 7, which its palette lacks"),
        (bytes(sponge(-2, &[])), "65534"),
        (bytes(vast), "limit of 16384 chunks"),
        (
            bytes(
                nbt!({"size": [1, 1, 1], "palette": [], "blocks": [{"pos": [0, -1, 0], "state": 0}]}),
            ),
            "outside its size",
        ),
        (bytes(nbt!({"size": [1, 1, 1, 1]})), "\"size\" is not three numbers"),
        ([10, 0, 0].repeat(100_000), "nested more than 512 deep"),
        (empty_lists, "nested more than 512 deep"),
        (vec![10, 0, 0, 9, 0, 0, 0, 127, 255, 255, 255, 0], "unknown kind 0"),
        (vec![10, 0, 0, 12, 0, 0, 255, 255, 255, 255, 0], "ends early"),
        (
            [&b"MTSM\0\x01\0\x01\0\x01\0\x01\0\0"[..], &zlib(&[0; 1 << 20])].concat(),
            "limit of 4 bytes",
        ),
    ] {
        let mut message = String::new();
        let largest = largest_allocation(|| {
            message = Volume::from_file_bytes(&file, "my.schem", 0).unwrap_err().to_string()
        });
        assert!(
            message.starts_with("my.schem cannot") && message.contains(cause),
            "{message} for {cause}"
        );
        assert!(largest < 1 << 20, "{largest} for {cause}");
    }
    assert!(read(&gzip(&vec![10; MAX_INFLATED + 1])).unwrap_err().contains("more than the limit"));
}

#[test]
fn no_damage_to_a_file_panics() {
    let mut files = Vec::from(own_files());
    for entry in samples("schematics").into_iter().flat_map(|folder| folder.read_dir().unwrap()) {
        let (file, mut inflated) = (std::fs::read(entry.unwrap().path()).unwrap(), Vec::new());
        // Or the checksum would catch nearly everything.
        let plain = if GzDecoder::new(&file[..]).read_to_end(&mut inflated).is_ok() {
            inflated
        } else {
            file
        };
        files.extend((is_schematic(&plain) && plain.len() < 60_000).then_some(plain));
    }
    let (mapping, mut outcomes) = (Mapping::parse("", true).unwrap(), [0; 2]);
    for_seeds(3000, |random| {
        let file = &files[random.below(files.len())];
        let read = read(&mutated(file, random));
        outcomes[usize::from(read.is_ok())] += 1;
        if let (Ok((volume, _)), true) = (read, random.one_in(20)) {
            crate::testing::registry().adopt(&mapping.apply(volume).used_names()).unwrap();
        }
    });
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

fn mapped(mapping: &Mapping, name: &str) -> (String, u8) {
    let mut volume = Volume::new(IVec3::ONE).unwrap();
    let block = Block::new(volume.type_of(name).unwrap(), 0);
    volume.set_block(Cell(IVec3::ZERO), block).unwrap();
    let volume = mapping.apply(volume);
    (name_at(&volume, IVec3::ZERO).into(), volume.block(Cell(IVec3::ZERO)).unwrap().state())
}

#[test]
fn the_built_in_rules_keep_the_way_that_blocks_stand() {
    let mapping = Mapping::parse(crate::volume::BUILT_IN_RULES, false).unwrap();
    // In state 0 a front is to the north, the high side of stairs to the south, and yaw 1 turns north to west.
    for (names, own, state) in [
        (
            "minecraft:oak_stairs[facing=south,half=bottom] 53:2 stairs:stair_wood[param2=2]",
            "plank_stairs",
            0,
        ),
        (
            "minecraft:oak_stairs[facing=east,half=top] 53:4 stairs:stair_wood[param2=23]",
            "plank_stairs",
            5,
        ),
        (
            "minecraft:andesite_stairs[facing=north] 67:3 stairs:stair_cobble[param2=0]",
            "stone_stairs",
            2,
        ),
        ("minecraft:birch_slab[type=top] 126:10 stairs:slab_wood[param2=20]", "plank_slab", 4),
        ("minecraft:birch_slab[type=double] 125:2 default:pine_wood", "planks", 0),
        ("minecraft:spruce_log[axis=x] 17:5 default:tree[param2=12]", "log[pose=sideways]", 1),
        ("minecraft:spruce_log[axis=z] 17:9 default:tree[param2=4]", "log[pose=sideways]", 0),
        ("minecraft:spruce_log[axis=y] 17:1 default:tree[param2=0]", "log", 0),
        (
            "minecraft:wall_torch[facing=east] 50:1 default:torch_wall[param2=3]",
            "torch[pose=sideways]",
            3,
        ),
        ("minecraft:torch 50:5 default:torch[param2=1]", "torch", 0),
        ("minecraft:ladder[facing=west] 65:4 default:ladder_wood[param2=2]", "ladder", 1),
        (
            "minecraft:oak_door[facing=west,half=lower,hinge=left,open=true] 64:6",
            "door[hinge=left,open=true]",
            3,
        ),
        ("minecraft:oak_door[half=upper] 64:8 doors:hidden", "air", 0),
        ("minecraft:oak_door", "door", 0),
        (
            "minecraft:red_bed[facing=north,part=head] 26:10 beds:bed_top[param2=0]",
            "bed[part=head]",
            2,
        ),
        ("default:tree[param2=12,prob=0] 217:0", LEAVE_ALONE, 0),
        ("minecraft:anvil[facing=east]", "minecraft:anvil[facing=east]", 0),
        ("oak_stairs", "oak_stairs", 0),
    ] {
        names
            .split(' ')
            .for_each(|name| assert_eq!(mapped(&mapping, name), (own.into(), state), "{name}"));
    }
}

#[test]
fn a_games_rules_come_first_and_are_read_as_people_type_them() {
    let rules = "\u{feff}# Mine\r\n\r\n\t*_wool, 35:* [x]\r\n";
    assert!(Mapping::parse(rules, true).is_err_and(|error| error.to_string().contains("line 3")));
    for bad in ["-> stone", "stone ->", "stone[a] -> stone", "stone[a=b -> stone"] {
        assert!(Mapping::parse(bad, true).is_err(), "{bad}");
    }
    let rules = "\u{feff}# Mine\r\n\r\n\t*_wool,17:*->soft cloth \r\nmod:*[a=1, b=*x] -> {name}[c={b},d={d}]\nstone -> <keep>";
    let [mine, alone] = [true, false].map(|falls_back| Mapping::parse(rules, falls_back).unwrap());
    for (name, own) in [
        ("minecraft:red_wool", "soft cloth"),
        ("35:3", "soft cloth"),
        ("17:0", "soft cloth"),
        ("mod:ore[a=1,b=fox]", "ore[c=fox]"),
        ("mod:ore[a=2,b=fox]", "mod:ore[a=2,b=fox]"),
        ("minecraft:stone", "minecraft:stone"),
        ("minecraft:dirt", "dirt"),
    ] {
        assert_eq!(mapped(&mine, name).0, own);
    }
    assert_eq!(mapped(&alone, "minecraft:dirt").0, "minecraft:dirt");
    for end in ["\n", "\r\n", "\r"] {
        let rules = ["# Mine", "stone -> rock", "dirt -> soil"].join(end);
        assert_eq!(mapped(&Mapping::parse(&rules, false).unwrap(), "minecraft:dirt").0, "soil");
    }
    let volume = read(&own_files()[1]).unwrap().0;
    assert_eq!(
        (volume.size(), mine.unmapped(&volume)),
        (ivec3(4, 1, 1), [("a:b".into(), 2)].into())
    );
}
