//! What the tests share.

mod allocations;
mod batches;
mod random;
pub mod reference;
mod scene;
pub mod shapes;

use std::ops::Range;
use std::sync::Arc;

pub use allocations::largest_allocation;
pub use batches::Triangle;
pub use random::{Random, for_seeds};
pub use scene::{Recorder, Scene};

use crate::base::coords::{Cell, ColumnPos};
use crate::base::hash::mix;
use crate::blocks::block::Block;
use crate::blocks::block_type::{BlockType, Transparency};
use crate::blocks::chunk::Chunk;
use crate::blocks::form::Form;
use crate::blocks::registry::Registry;
use crate::source::landscape::Landscape;
use crate::source::{Generator, Heightmap, Source, SourceRecord};
use crate::world::Content;

pub const STONE: Block = Block::new(1, 0);
pub const OVEN: Block = Block::new(2, 0);
pub const WATER: Block = Block::new(4, 0);
pub const SLAB: Block = Block::new(6, 0);
pub const STAIRS: Block = Block::new(7, 0);
pub const TORCH: Block = Block::new(8, 0);
pub const NAMES: [&str; 9] =
    ["air", "stone", "oven", "leaves", "water", "fog", "slab", "stairs", "torch"];

/// One block of each kind that the mesher tells apart.
pub fn registry() -> Registry {
    let block = |id: usize, textures| BlockType { textures, ..BlockType::new(NAMES[id]) };
    Registry::new([
        block(1, [1; 6]),
        BlockType { light_emission: 9, ..block(2, [1, 1, 1, 2, 3, 1]) },
        BlockType { transparency: Transparency::Cutout, light_absorption: 1, ..block(3, [4; 6]) },
        BlockType {
            transparency: Transparency::Translucent,
            solid: false,
            liquid: true,
            ray_layers: 2,
            light_absorption: 3,
            ..block(4, [5; 6])
        },
        BlockType { solid: false, ..block(5, [6; 6]) },
        BlockType { form: Form::Slab, ..block(6, [1; 6]) },
        BlockType { form: Form::Stairs, ..block(7, [1; 6]) },
        BlockType {
            form: Form::Cross,
            transparency: Transparency::Cutout,
            solid: false,
            light_emission: 14,
            ..block(8, [7; 6])
        },
    ])
    .unwrap()
}

/// Stone from y = 0 up to below `height`.
pub fn flat(height: u16) -> Content {
    Content::new(registry(), Arc::new(Heightmap::flat(height, "stone")))
}

/// The default landscape, in opaque cubes but for its water.
pub fn landscape(seed: i64) -> Content {
    let names = Landscape::default().block_names().into_iter().skip(1);
    let water = registry().type_of(WATER).clone();
    let types =
        names.map(|name| if name == "water" { water.clone() } else { BlockType::new(name) });
    Content { seed, ..Content::new(Registry::new(types).unwrap(), Arc::new(Landscape::default())) }
}

/// Rough ground around y = 0, with holes and strays, defined cell by cell.
pub struct Rubble(pub u64);

impl Rubble {
    pub fn block(&self, Cell(cell): Cell) -> Block {
        let hash = |x: i32, y: i32, z: i32| mix(mix(mix(self.0 ^ x as u64) ^ y as u64) ^ z as u64);
        let top = (hash(cell.x >> 2, 0, cell.z >> 2) % 5) as i32 - 2;
        match hash(cell.x, cell.y, cell.z) % 400 {
            kind @ 0..6 if cell.y.abs() < 6 => Block::new(kind as u16, 0),
            _ if cell.y < top => STONE,
            _ => Block::AIR,
        }
    }
}

impl Source for Rubble {
    fn block_names(&self) -> Vec<String> {
        NAMES.map(String::from).into()
    }

    fn record(&self) -> SourceRecord {
        SourceRecord::Fingerprint(self.0)
    }

    fn generator(self: Arc<Self>, _seed: i64) -> Arc<dyn Generator> {
        self
    }
}

impl Generator for Rubble {
    fn generate(&self, column: ColumnPos, layers: Range<i32>) -> Vec<Chunk> {
        let blocks =
            |layer| std::array::from_fn(|index| self.block(column.chunk(layer).cell(index)));
        layers.map(|layer| Chunk::from_blocks(&blocks(layer))).collect()
    }
}

/// A folder of public sample files, which is not part of the project. Says so if it is absent.
pub fn samples(folder: &str) -> Option<std::path::PathBuf> {
    let path =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    if !path.is_dir() {
        // Not `eprintln!`, which the test harness would swallow.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped the samples: there is no ../shared/{folder}\n").as_bytes(),
        );
    }
    path.is_dir().then_some(path)
}

/// `file` cut short, or with a few bytes changed.
pub fn mutated(file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..=random.below(4) {
        let (at, any) = (random.below(file.len()), random.next() as u8);
        file[at] = random.pick(&[0, 1, 127, 255, any, file[at] ^ 1]);
    }
    file.truncate(if random.one_in(6) { random.below(file.len()) } else { file.len() });
    file
}
