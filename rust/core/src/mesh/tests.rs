use glam::IVec3;

use super::*;
use crate::testing::{OVEN, STONE, for_seeds, reference, registry};
use crate::{Block, Cell, Chunk, ChunkPos, Content};

const AT: ChunkPos = ChunkPos(IVec3::new(-1, 0, 3));

fn build(mesher: &mut Mesher, rules: Rules, block: impl Fn(Cell) -> Block) -> (Mesh, Vec<Vec3>) {
    let chunk = |offset| {
        Chunk::from_blocks(&std::array::from_fn(|index| block(AT.offset(offset).cell(index))))
    };
    mesher.load(&Neighbourhood::gather(AT, chunk), rules);
    (mesher.mesh(rules), mesher.collider())
}

fn quads(block: impl Fn(Cell) -> Block) -> (usize, usize) {
    let rules = Rules {
        registry: &registry(),
        bounds: Content::DEFAULT_BOUNDS,
        draw_bounds: false,
        ambient_occlusion: true,
    };
    let (mesh, collider) = build(&mut Mesher::new(), rules, block);
    (mesh.surfaces().map(|(_, surface)| surface.vertices.len() / 4).sum(), collider.len() / 6)
}

#[test]
fn faces_equal_those_found_one_at_a_time() {
    let (registry, mut mesher) = (registry(), Mesher::new());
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
fn a_checkerboard_has_every_face() {
    let checkers = |cell: Cell| if cell.0.element_sum() & 1 == 0 { STONE } else { Block::AIR };
    assert_eq!(quads(checkers), (2048 * 6, 2048 * 6));
}

#[test]
fn a_vertex_takes_16_bytes() {
    assert_eq!(size_of::<Vertex>(), 16);
}
