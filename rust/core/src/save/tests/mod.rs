mod backups;
mod crashes;
mod damage;
mod formats;
mod memory_disk;
mod paging;
mod slots;
mod sync_model;
mod synced;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec3, ivec3};

use crate::testing::{OVEN, STONE, WATER, flat};
use crate::*;
use memory_disk::MemoryDisk;

const SLOT: &str = "slot";
/// The edits around these cells reach into five regions. Round `n` edits the first `1 + n % 3` of them.
const PLACES: [IVec3; 3] = [ivec3(3, 20, 3), ivec3(-300, 20, 3), ivec3(3, 20, 600)];

fn folder_on(disk: &Arc<MemoryDisk>) -> SaveFolder {
    SaveFolder::on(disk.clone(), PathBuf::from("/saves"))
}

fn slot_path(file: &str) -> PathBuf {
    Path::new("/saves").join(SLOT).join(file)
}

/// A file's name without the part that says who wrote it.
fn plain_name(path: &Path) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    match name.as_bytes().get(8) {
        Some(b'-') => [&name[..8], &name[25..]].concat(),
        _ => name.into(),
    }
}

/// The slot's one file with this plain name.
fn file_on(disk: &MemoryDisk, name: &str) -> PathBuf {
    let mut paths: Vec<_> = disk.files().into_keys().collect();
    paths.retain(|path| path.parent() == Some(&slot_path("")) && plain_name(path) == name);
    assert_eq!(paths.len(), 1, "{name}");
    paths.remove(0)
}

fn new_world() -> World {
    World::new(flat(10), 0).unwrap()
}

fn open(folder: &SaveFolder, name: &str) -> Result<World> {
    let mut world = new_world();
    world.open_slot(folder, name)?;
    Ok(world)
}

/// Makes every kind of change, differently in each round.
fn edit(world: &mut World, round: u8) {
    let data = Some(Bytes::from([round; 5]));
    for &place in &PLACES[..1 + usize::from(round % 3)] {
        let filling = if round.is_multiple_of(2) { OVEN } else { WATER };
        let edits = [
            Edit::Fill(
                Shape::Box(Area::new(place + ivec3(-19, 12, -3), place + ivec3(4, 28, 13))),
                filling,
            ),
            Edit::Set(Cell(place + IVec3::X * i32::from(round)), Block::new(STONE.id(), round)),
            Edit::BlockData(Cell(place), data.clone()),
            Edit::ChunkData(Cell(place).chunk(), data.clone()),
        ];
        edits.into_iter().for_each(|edit| world.apply(edit).unwrap());
    }
    world.set_save_value("round", data.clone()).unwrap();
    world.set_save_summary(data).unwrap();
}

/// All that [`edit`] touches: the blocks and data of each place, and the game's own.
#[derive(Clone, Debug, PartialEq)]
struct State {
    places: [(Vec<Block>, [Option<Bytes>; 2]); 3],
    values: [Option<Bytes>; 2],
}

impl State {
    fn of(world: &mut World) -> Self {
        let places = PLACES.map(|place| {
            let row = (-21..21).flat_map(|x| [0, 11, 12, 27].map(|y| Cell(place + ivec3(x, y, 0))));
            let blocks = row.map(|cell| world.block(cell).unwrap()).collect();
            (
                blocks,
                [
                    world.block_data(Cell(place)).unwrap(),
                    world.chunk_data(Cell(place).chunk()).unwrap(),
                ],
            )
        });
        Self { places, values: [world.save_value("round").cloned(), world.save_summary().cloned()] }
    }

    /// After rounds 1 to `rounds`, in a world that was never saved.
    fn after(rounds: u8) -> Self {
        let mut world = new_world();
        (1..=rounds).for_each(|round| edit(&mut world, round));
        Self::of(&mut world)
    }
}

/// A closed slot with a save of each round. Round `n` is generation `n + 1`.
fn disk_with_rounds(rounds: u8) -> Arc<MemoryDisk> {
    let disk = MemoryDisk::new();
    let mut world = open(&folder_on(&disk), SLOT).unwrap();
    for round in 1..=rounds {
        edit(&mut world, round);
        world.save_now(SaveKind::Manual).unwrap();
    }
    disk
}

fn recoveries(world: &mut World) -> Vec<String> {
    let notices = world.take_save_notices().into_iter();
    notices
        .filter_map(
            |notice| if let SaveNotice::Recovered(text) = notice { Some(text) } else { None },
        )
        .collect()
}

/// Corrects a file's checksum after a change.
fn reseal(file: &mut [u8]) {
    let (body, checksum) = file.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
}
