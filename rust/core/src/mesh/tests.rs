use glam::IVec3;

use super::*;
use crate::base::coords::{Cell, ChunkPos};
use crate::blocks::block::Block;
use crate::blocks::block_type::BlockType;
use crate::blocks::chunk::Chunk;
use crate::testing::{OVEN, SLAB, STAIRS, STONE, TORCH, WATER, for_seeds, reference, registry};
use crate::world::Content;

const AT: ChunkPos = ChunkPos(IVec3::new(-1, 0, 3));

fn build(mesher: &mut Mesher, rules: Rules, block: impl Fn(Cell) -> Block) -> (Mesh, Vec<Vec3>) {
    let chunk = |offset| {
        Chunk::from_blocks(&std::array::from_fn(|index| block(AT.offset(offset).cell(index))))
    };
    mesher.load(&Neighbourhood::gather(AT, chunk), rules);
    (mesher.mesh(rules, None), mesher.collider(rules))
}

fn quads(block: impl Fn(Cell) -> Block) -> (usize, usize) {
    let rules = Rules {
        registry: &registry(),
        bounds: Content::DEFAULT_BOUNDS,
        draw_bounds: false,
        ambient_occlusion: true,
    };
    let (mesh, collider) = build(&mut Mesher::default(), rules, block);
    (mesh.surfaces().iter().map(|surface| surface.vertices.len() / 4).sum(), collider.len() / 6)
}

#[test]
fn faces_equal_those_found_one_at_a_time() {
    let (registry, mut mesher) = (registry(), Mesher::default());
    for_seeds(150, |random| {
        let around = AT.area().grown(1);
        let bounds = if random.one_in(2) {
            Content::DEFAULT_BOUNDS
        } else {
            random.area(AT.area().grown(3), 24)
        };
        let rules = Rules {
            registry: &registry,
            bounds,
            draw_bounds: random.one_in(2),
            ambient_occlusion: !random.one_in(4),
        };
        let mut cells = rustc_hash::FxHashMap::default();
        for _ in 0..random.below(12) {
            let block = random.block();
            cells.extend(
                random
                    .area(around.grown(6), 24)
                    .intersection(around)
                    .points()
                    .map(|cell| (cell, block)),
            );
        }
        for _ in 0..random.pick(&[0, 20, 400, 6000]) {
            cells.insert(random.cell(around).0, random.block());
        }
        let block = |cell: Cell| {
            cells.get(&cell.0).copied().filter(|_| bounds.contains(cell)).unwrap_or_default()
        };

        let (mesh, collider) = build(&mut mesher, rules, block);
        assert!(reference::sides_of_mesh(&mesh) == reference::drawn_sides(AT, rules, block));
        assert!(
            reference::sides_of_collider(&collider) == reference::solid_sides(AT, rules, block)
        );
    });
}

#[test]
fn level_ground_is_one_quad() {
    assert_eq!(quads(|cell| if cell.0.y < 5 { STONE } else { Block::AIR }), (1, 1));
}

#[test]
fn collision_faces_merge_across_block_types() {
    let stripes = |cell: Cell| match (cell.0.y < 5, cell.0.x & 1) {
        (false, _) => Block::AIR,
        (true, 0) => STONE,
        (true, _) => OVEN,
    };
    assert_eq!(quads(stripes), (16, 1));
}

#[test]
fn a_liquid_has_no_face_toward_a_plant_that_grows_in_it() {
    let base = registry();
    let faces = |liquid: bool| {
        let plant = BlockType { liquid, ..base.type_of(TORCH).clone() };
        let registry = Registry::new([base.type_of(WATER).clone(), plant]).unwrap();
        let rules = Rules {
            registry: &registry,
            bounds: Content::DEFAULT_BOUNDS,
            draw_bounds: false,
            ambient_occlusion: true,
        };
        // In a corner, so that three of its neighbours are in other chunks.
        let block = |cell: Cell| Block::new(if cell == AT.cell(0) { 2 } else { 1 }, 0);
        let mesh = build(&mut Mesher::default(), rules, block).0;
        mesh.surfaces().iter().map(|surface| surface.vertices.len() / 4).sum::<usize>()
    };
    // Two are the plant's own.
    assert_eq!((faces(false), faces(true)), (5, 2));
}

#[test]
fn a_checkerboard_has_every_face() {
    let checkers = |cell: Cell| if cell.0.element_sum() & 1 == 0 { STONE } else { Block::AIR };
    assert_eq!(quads(checkers), (2048 * 6, 2048 * 6));
}

#[test]
fn a_vertex_takes_16_bytes() {
    assert_eq!(size_of::<Vertex>(), 16);
}

/// Along any line, the triangles that it crosses must tell inside from outside as the blocks do.
/// Hidden faces may remain, but wherever the line enters a shape there must be one that faces it.
#[test]
fn shaped_blocks_leave_no_hole_and_no_face_in_the_air() {
    let (registry, mut mesher) = (registry(), Mesher::default());
    let rules = Rules {
        registry: &registry,
        bounds: Content::DEFAULT_BOUNDS,
        draw_bounds: false,
        ambient_occlusion: true,
    };
    for_seeds(12, |random| {
        let mut cells = rustc_hash::FxHashMap::default();
        for _ in 0..random.pick(&[300, 4000, 12_000]) {
            let kind = random.pick(&[STONE, SLAB, STAIRS, STAIRS]);
            cells.insert(
                random.cell(AT.area().grown(1)).0,
                Block::new(kind.id(), random.below(8) as u8),
            );
        }
        let block = |cell: Cell| cells.get(&cell.0).copied().unwrap_or_default();
        // In half cells from the chunk's corner, and from the shapes' descriptions alone.
        let is_filled = |half: IVec3| {
            let (block, within) = (block(Cell(AT.area().min + (half >> 1))), half & 1);
            let is_base = within.y == i32::from(block.state() & 4 != 0);
            let back = (0..block.yaw()).fold(IVec3::Z, |back, _| IVec3::new(back.z, 0, -back.x));
            match Block::new(block.id(), 0) {
                SLAB => is_base,
                STAIRS => is_base || (within * 2 - 1).dot(back) > 0,
                kind => kind == STONE,
            }
        };
        let (mesh, collider) = build(&mut mesher, rules, block);
        let drawn = mesh.surfaces().iter().flat_map(|surface| {
            surface.indices.iter().map(|&i| surface.vertices[i as usize].position)
        });
        for triangles in [drawn.collect(), collider] {
            let doubled: Vec<_> = triangles.iter().map(|corner| corner * 2.0).collect();
            let sides: rustc_hash::FxHashSet<_> =
                reference::sides_of_collider(&doubled).into_iter().collect();
            assert!(sides.iter().all(|side| is_filled(side.0.into())));
            for half in
                Area::new(IVec3::ZERO, IVec3::splat(32)).points().filter(|&half| is_filled(half))
            {
                let mut open =
                    Face::ALL.into_iter().filter(|face| !is_filled(half + face.normal()));
                assert!(
                    open.all(|face| sides.contains(&(half.to_array(), face))),
                    "a hole at {half}"
                );
            }
        }
    });
}
