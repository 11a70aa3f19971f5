//! Our mesher and terrain beside others', on the same blocks. It ends with one line: RESULT {json}.
//!
//! The blocks are the default landscape's, as plain cubes, since the peers have no other shapes. Each
//! mesher starts from its own form of storage, builds its masks, and may skip the chunks of one block.
//! Ours goes on to vertices, where the peers stop at quads.

use std::collections::{BTreeMap, BTreeSet};
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use binary_greedy_meshing as bgm;
use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{
    GreedyQuadsBuffer, MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility, greedy_quads,
};
use criterion::Criterion;
use noise::{NoiseFn, Perlin};
use voxel_core::benchmarks::Bench;
use voxel_core::glam::{IVec3, Vec3Swizzles, ivec2, ivec3};
use voxel_core::{
    Block, BlockType, Cell, Chunk, ColumnPos, Content, Landscape, Registry, Source, World,
};

/// Whole chunks of 62, and nearly whole ones of 16.
const SIZE: IVec3 = ivec3(248, 124, 248);
const CORNER: IVec3 = ivec3(-124, -64, -124);
const PLANTS: [&str; 6] = ["tall_grass", "fern", "dry_bush", "poppy", "buttercup", "torch"];

fn points(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.y)
        .flat_map(move |y| (0..size.z).flat_map(move |z| (0..size.x).map(move |x| ivec3(x, y, z))))
}

struct Blocks {
    ids: Vec<u16>,
    registry: Registry,
}

impl Blocks {
    fn new() -> Self {
        let names = Landscape::default().block_names();
        let types = (1..).zip(&names[1..]).map(|(layer, name)| {
            let mut block_type = BlockType::new(name);
            block_type.textures = [layer; 6];
            block_type
        });
        let registry = Registry::new(types).unwrap();
        let mut world =
            World::new(Content::new(registry.clone(), Arc::new(Landscape::default())), 0).unwrap();
        let ids = points(SIZE).map(|at| world.block(Cell(CORNER + at)).unwrap().id());
        Self {
            ids: ids
                .map(|id| if PLANTS.contains(&names[usize::from(id)].as_str()) { 0 } else { id })
                .collect(),
            registry,
        }
    }

    /// The rock goes on beyond the edges, so that they have no faces.
    fn get(&self, at: IVec3) -> u16 {
        let at = at.clamp(IVec3::ZERO, SIZE - 1);
        self.ids[(at.x + (at.z + at.y * SIZE.z) * SIZE.x) as usize]
    }

    /// Chunks of `side` with a rim, less those without faces.
    fn padded(&self, side: i32) -> Vec<Vec<u16>> {
        let chunks = points((SIZE + side - 1) / side).map(|chunk| {
            points(IVec3::splat(side + 2))
                .map(|at| self.get(chunk * side + at - 1))
                .collect::<Vec<_>>()
        });
        chunks.filter(|ids| ids.contains(&0) && ids.iter().any(|&id| id != 0)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Id(u16);

impl Voxel for Id {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Id {
    type MergeValue = u16;

    fn merge_value(&self) -> u16 {
        self.0
    }
}

fn ours(blocks: &Blocks, ambient_occlusion: bool) -> impl FnMut() -> usize {
    let count = (SIZE + 15) / 16;
    let stored = points(count + 2).map(|chunk| {
        let mut cells =
            points(IVec3::splat(16)).map(|at| Block::new(blocks.get((chunk - 1) * 16 + at), 0));
        Chunk::from_blocks(&std::array::from_fn(|_| cells.next().unwrap()))
    });
    let (stored, mut mesher): (Vec<_>, _) = (stored.collect(), Bench::default());
    move || {
        let meshes = points(count).map(|chunk| {
            let near = |offset| {
                let at: IVec3 = chunk + offset + 1;
                stored[(at.x + (at.z + at.y * (count.z + 2)) * (count.x + 2)) as usize].clone()
            };
            mesher.mesh(&blocks.registry, ambient_occlusion, near)
        });
        meshes
            .map(|mesh| {
                mesh.surfaces().iter().map(|surface| surface.vertices.len() / 4).sum::<usize>()
            })
            .sum()
    }
}

fn block_mesh(blocks: &Blocks) -> impl FnMut() -> usize {
    type Shape = ConstShape3u32<18, 18, 18>;
    let chunks: Vec<Vec<Id>> =
        blocks.padded(16).into_iter().map(|ids| ids.into_iter().map(Id).collect()).collect();
    let mut buffer = GreedyQuadsBuffer::new(Shape::USIZE);
    move || {
        let quads = chunks.iter().map(|chunk| {
            greedy_quads(
                chunk,
                &Shape {},
                [0; 3],
                [17; 3],
                &RIGHT_HANDED_Y_UP_CONFIG.faces,
                &mut buffer,
            );
            buffer.quads.num_quads()
        });
        quads.sum()
    }
}

/// By its fast path, with a tighter loop for the mask than the crate's own.
fn binary_greedy<const SIDE: usize>(blocks: &Blocks) -> impl FnMut() -> usize {
    let (chunks, mut mesher) = (blocks.padded(SIDE as i32), bgm::Mesher::<SIDE>::new());
    let transparent = bgm::compute_transparent_mask::<SIDE>(&chunks[0], &BTreeSet::new());
    let mut opaque = vec![0; transparent.len()];
    move || {
        let quads = chunks.iter().map(|chunk| {
            for (mask, row) in opaque.iter_mut().zip(chunk.chunks_exact(SIDE + 2)) {
                *mask = row.iter().rev().fold(0, |mask, &id| mask << 1 | u64::from(id != 0));
            }
            mesher.clear();
            mesher.fast_mesh(chunk, &opaque, &transparent);
            mesher.quads.iter().map(Vec::len).sum::<usize>()
        });
        quads.sum()
    }
}

const COLUMNS: IVec3 = ivec3(8, 1, 8);
const LAYERS: std::ops::Range<i32> = -4..12;

/// Columns that lie far apart, so that every biome has some.
fn column_of(index: IVec3) -> ColumnPos {
    ColumnPos(ivec2(index.x, index.z) * 23)
}

fn our_terrain() -> impl FnMut() -> usize {
    let generator = Arc::new(Landscape::default()).generator(0);
    move || {
        points(COLUMNS).map(|at| black_box(generator.generate(column_of(at), LAYERS)).len()).sum()
    }
}

/// Terrain as a game would make it with the crate: heights from four octaves at each x and z, and
/// caves from two at every fourth cell below them, blended between. It has no biomes, ores or trees.
fn plain_terrain() -> impl FnMut() -> usize {
    const LEVELS: usize = 16 * (LAYERS.end - LAYERS.start) as usize;
    let perlin = Perlin::new(0);
    let mut blocks = vec![0u16; 256 * LEVELS];
    move || {
        for at in points(COLUMNS) {
            let corner = column_of(at).chunk(LAYERS.start).area().min;
            let tops: [usize; 256] = std::array::from_fn(|index| {
                let at = (corner.xz() + ivec2(index as i32 % 16, index as i32 / 16)).as_dvec2();
                let octave = |size: f64| perlin.get((at / size).to_array()) * size / 8.0;
                (64.0 + [236.0, 118.0, 59.0, 29.0].map(octave).iter().sum::<f64>()) as usize
            });
            let highest = tops.into_iter().max().unwrap_or_default() as i32;
            let lattice: Vec<_> = points(ivec3(5, highest / 4 + 2, 5))
                .map(|point| (corner + point * 4).as_dvec3())
                .map(|at| [59.0, 29.0].map(|size| perlin.get((at / size).to_array())).iter().sum())
                .collect();
            blocks.fill(0);
            for (index, &top) in tops.iter().enumerate() {
                let (x, z) = (index % 16, index / 16);
                let blend = |a: f64, b: f64, cell: usize| a + (b - a) * (cell % 4) as f64 / 4.0;
                let at_level = |level: usize| {
                    let row = |z| &lattice[level * 25 + z * 5 + x / 4..];
                    let [near, far] = [z / 4, z / 4 + 1].map(|z| blend(row(z)[0], row(z)[1], x));
                    blend(near, far, z)
                };
                for level in 0..top.div_ceil(4) {
                    let (below, above) = (at_level(level), at_level(level + 1));
                    for y in level * 4..top.min(level * 4 + 4) {
                        blocks[y * 256 + index] = u16::from(blend(below, above, y) < 0.6);
                    }
                }
            }
            black_box(&blocks);
        }
        blocks.len()
    }
}

type Contestant<'a> = (&'a str, &'a mut dyn FnMut() -> usize);

/// Each one's mean time in milliseconds, which is not a number if Criterion's filter left all out.
///
/// A shared machine changes its speed from second to second. So whichever one Criterion is sampling,
/// they all run in turn, and their ratios hold.
fn race<const N: usize>(criterion: &mut Criterion, mut contestants: [Contestant; N]) -> [f64; N] {
    let (mut totals, mut rounds) = ([Duration::ZERO; N], 0);
    for sampled in 0..N {
        let name = contestants[sampled].0;
        criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                let before = totals[sampled];
                for _ in 0..runs {
                    for ((_, work), total) in contestants.iter_mut().zip(&mut totals) {
                        let start = Instant::now();
                        black_box(work());
                        *total += start.elapsed();
                    }
                }
                rounds += runs;
                totals[sampled] - before
            })
        });
        println!("{name} gives {}", contestants[sampled].1());
    }
    totals.map(|total| total.as_secs_f64() * 1e3 / rounds as f64)
}

fn main() {
    let criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let criterion = &mut criterion.measurement_time(Duration::from_secs(4)).configure_from_args();
    let blocks = Blocks::new();
    let [shaded, block_mesh] = race(
        criterion,
        [("mesh/ours", &mut ours(&blocks, true)), ("mesh/block-mesh", &mut block_mesh(&blocks))],
    );
    let [plain, binary_62, binary_31] = race(
        criterion,
        [
            ("mesh/ours without occlusion", &mut ours(&blocks, false)),
            ("mesh/binary-greedy-meshing 62", &mut binary_greedy::<62>(&blocks)),
            ("mesh/binary-greedy-meshing 31", &mut binary_greedy::<31>(&blocks)),
        ],
    );
    let [terrain, noise] = race(
        criterion,
        [("terrain/ours", &mut our_terrain()), ("terrain/plain, with noise", &mut plain_terrain())],
    );

    let figures = BTreeMap::from([
        ("mesh_ms", shaded),
        ("mesh_ms_peer", block_mesh),
        ("plain_mesh_ms", plain),
        ("plain_mesh_ms_peer", binary_62.min(binary_31)),
        ("terrain_ms", terrain),
        ("terrain_ms_peer", noise),
    ]);
    println!("RESULT {}", serde_json::json!(figures));
}
