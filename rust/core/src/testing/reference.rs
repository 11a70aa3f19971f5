//! Faces worked out one at a time, and the same list read back from merged ones.

use glam::{IVec3, Vec3};

use crate::base::coords::{Cell, ChunkPos, Face, VOLUME};
use crate::blocks::block::Block;
use crate::blocks::block_type::Transparency;
use crate::blocks::registry::LightTraits;
use crate::mesh::{Mesh, Rules};

/// A cell within the chunk, and a side of it.
pub type Side = ([i32; 3], Face);
/// A side with its surface, its appearance, and the occlusion at each corner.
pub type DrawnSide = (Side, u8, u16, [u8; 4]);

const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// Each side of each block of the chunk that is not air and looks into open space.
fn sides(at: ChunkPos, rules: Rules, block: &impl Fn(Cell) -> Block) -> Vec<(Side, Block, IVec3)> {
    let mut sides = Vec::new();
    for cell in (0..VOLUME).map(|index| at.cell(index)).filter(|&cell| block(cell) != Block::AIR) {
        for face in Face::ALL {
            let front = cell.0 + face.normal();
            if rules.draw_bounds || face == Face::PosY || rules.bounds.contains(Cell(front)) {
                sides.push((((cell.0 & 15).to_array(), face), block(cell), front));
            }
        }
    }
    sides.sort_by_key(|side| side.0);
    sides
}

pub fn drawn_sides(at: ChunkPos, rules: Rules, block: impl Fn(Cell) -> Block) -> Vec<DrawnSide> {
    let opaque = |cell| {
        let block = block(Cell(cell));
        block != Block::AIR && rules.registry.type_of(block).transparency == Transparency::Opaque
    };
    let mut sides = sides(at, rules, &block);
    sides.retain(|&(_, own, front)| !opaque(front) && block(Cell(front)).id() != own.id());
    let drawn = sides.into_iter().map(|(side, own, front)| {
        let [u, v] = side.1.tangents().map(|axis| IVec3::AXES[axis]);
        let occlusion = CORNERS.map(|[along_u, along_v]| {
            let (u, v) = (u * (2 * along_u - 1), v * (2 * along_v - 1));
            match [front + u, front + v, front + u + v].map(opaque) {
                _ if !rules.ambient_occlusion => 0,
                [true, true, _] => 3,
                around => around.map(u8::from).iter().sum(),
            }
        });
        let surface = rules.registry.type_of(own).transparency as u8;
        (side, surface, rules.registry.appearance(own, side.1), occlusion)
    });
    drawn.collect()
}

pub fn solid_sides(at: ChunkPos, rules: Rules, block: impl Fn(Cell) -> Block) -> Vec<Side> {
    let solid = |block| rules.registry.type_of(block).solid;
    let exposed = sides(at, rules, &block).into_iter();
    exposed
        .filter(|&(_, own, front)| solid(own) && !solid(block(Cell(front))))
        .map(|side| side.0)
        .collect()
}

/// Splits a rectangle into sides, each with its place along the rectangle's tangents and the
/// rectangle's size. Checks that the triangles cover it, and takes the face from their winding.
fn split(triangles: [Vec3; 6]) -> Vec<(Side, [i32; 2], [i32; 2])> {
    let points = triangles.map(|point| point.as_ivec3());
    assert_eq!(points.map(|point| point.as_vec3()), triangles);
    let (min, max) =
        points.iter().fold((points[0], points[0]), |(min, max), &p| (min.min(p), max.max(p)));
    let [first, second] =
        [0, 3].map(|i| (points[i + 2] - points[i]).cross(points[i + 1] - points[i]));
    let face = Face::with_normal(first.signum()).unwrap();
    let [u, v] = face.tangents();
    let size = [max[u] - min[u], max[v] - min[v]];
    assert_eq!([first, second], [face.normal() * size[0] * size[1]; 2]);
    let shared: Vec<_> = points[..3].iter().filter(|point| points[3..].contains(point)).collect();
    assert!(
        shared.len() == 2 && *shared[0] + *shared[1] == min + max,
        "they must share a diagonal"
    );

    let places =
        (0..size[0]).flat_map(|along_u| (0..size[1]).map(move |along_v| [along_u, along_v]));
    let sides = places.map(|place| {
        let cell = min - face.normal().max(IVec3::ZERO)
            + IVec3::AXES[u] * place[0]
            + IVec3::AXES[v] * place[1];
        ((cell.to_array(), face), place, size)
    });
    sides.collect()
}

pub fn sides_of_mesh(mesh: &Mesh) -> Vec<DrawnSide> {
    let mut sides = Vec::new();
    for surface in mesh.surfaces() {
        let crate::blocks::material::Material::BuiltIn(transparency) = surface.material else {
            unreachable!()
        };
        assert_eq!(surface.vertices.len() / 4 * 6, surface.indices.len());
        for (vertices, indices) in
            surface.vertices.chunks(4).zip(surface.indices.as_chunks::<6>().0)
        {
            let level = |corner: usize| (vertices[corner].packed >> 3 & 3) as i32;
            for (side, place, [width, height]) in
                split(indices.map(|i| surface.vertices[i as usize].position))
            {
                assert!(vertices.iter().all(|vertex| vertex.packed & 7 == side.1 as u32));
                let occlusion = CORNERS.map(|corner| {
                    let [u, v] = [place[0] + corner[0], place[1] + corner[1]];
                    let blended = (level(0) * (width - u) + level(1) * u) * (height - v)
                        + (level(3) * (width - u) + level(2) * u) * v;
                    assert_eq!(blended % (width * height), 0, "merging stretched the shading");
                    (blended / (width * height)) as u8
                });
                sides.push((
                    side,
                    transparency as u8,
                    (vertices[0].packed >> 17) as u16,
                    occlusion,
                ));
            }
        }
    }
    sides.sort_by_key(|side| side.0);
    sides
}

pub fn sides_of_collider(triangles: &[Vec3]) -> Vec<Side> {
    let (quads, rest) = triangles.as_chunks::<6>();
    assert!(rest.is_empty());
    let mut sides: Vec<_> = quads.iter().flat_map(|&quad| split(quad)).map(|side| side.0).collect();
    sides.sort();
    sides
}

/// Every cell's sky light and block light, by raising levels until none can rise.
pub fn light(
    rules: Rules,
    block: impl Fn(Cell) -> Block,
    emission: impl Fn(LightTraits) -> u8,
) -> rustc_hash::FxHashMap<IVec3, [u8; 2]> {
    let mut levels: rustc_hash::FxHashMap<_, _> =
        rules.bounds.points().map(|cell| (cell, [0u8; 2])).collect();
    let mut unsettled: Vec<_> = rules.bounds.points().collect();
    while let Some(cell) = unsettled.pop() {
        let Some(&old) = levels.get(&cell) else { continue };
        let traits = rules.registry.light_traits(block(Cell(cell)));
        let (absorption, emission) = (traits.absorption, emission(traits));
        let mut new = [0, emission];
        for face in Face::ALL {
            let outside = if face == Face::PosY { [15, 0] } else { [0, 0] };
            let [sky, block] = levels.get(&(cell + face.normal())).copied().unwrap_or(outside);
            let sky_cost =
                if face == Face::PosY && sky == 15 { absorption } else { absorption.max(1) };
            new = [
                new[0].max(sky.saturating_sub(sky_cost)),
                new[1].max(block.saturating_sub(absorption.max(1))),
            ];
        }
        if new != old {
            levels.insert(cell, new);
            unsettled.extend(Face::ALL.map(|face| cell + face.normal()));
        }
    }
    levels
}
