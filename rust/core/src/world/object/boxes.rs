//! The boxes that a body takes for an object's blocks. Equal ones in neighbouring cells merge.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3, Vec3, ivec3};

use super::Object;
use crate::base::coords::{Cell, ChunkPos};
use crate::base::mask::CellMask;
use crate::blocks::registry::flag;

/// Corners count in so many steps a cell, which a block's own boxes are rounded to.
const STEPS: i32 = 4096;

/// The lowest and the highest corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectBox([[i32; 3]; 2]);

impl ObjectBox {
    /// In cells.
    pub fn center(self) -> Vec3 {
        (IVec3::from(self.0[0]) + IVec3::from(self.0[1])).as_vec3() / (2 * STEPS) as f32
    }

    /// In cells.
    pub fn size(self) -> Vec3 {
        (IVec3::from(self.0[1]) - IVec3::from(self.0[0])).as_vec3() / STEPS as f32
    }
}

/// How much some boxes hold, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bulk {
    /// In cells.
    pub volume: f64,
    /// It is zero if there are none.
    pub center: DVec3,
}

impl Bulk {
    /// Of all these together.
    pub fn of(boxes: impl Iterator<Item = ObjectBox>) -> Self {
        let (volume, moment) = boxes.fold((0.0, DVec3::ZERO), |(volume, moment), own| {
            let held = own.size().as_dvec3().element_product();
            (volume + held, moment + own.center().as_dvec3() * held)
        });
        Self { volume, center: if volume > 0.0 { moment / volume } else { moment } }
    }
}

impl Object {
    /// Those of one chunk, in order.
    pub fn boxes(&self, at: ChunkPos) -> Vec<ObjectBox> {
        let (registry, chunk) = (&self.registry, self.chunk(at));
        let with_flag = |flag| CellMask(chunk.sieve(|block| registry.has(block, flag)).rows(0, 1));
        let (cubes, solid) = (with_flag(flag::SOLID), with_flag(flag::COLLIDES));
        let shaped = solid.intersection(&cubes.inverted());
        let mut cells_by_box = BTreeMap::from([([[0; 3], [STEPS; 3]], cubes)]);
        for index in shaped.indices() {
            let (cell, block) = (at.cell(index).0, chunk.get(index));
            let joins = registry.joins(block, |face| self.block(Cell(cell + face.normal())));
            for corners in &registry.body(block).feel.hull(joins).boxes {
                let corners = corners.map(|corner| (corner * STEPS as f32).round().as_ivec3());
                // A flat model has no box.
                if corners[0].cmplt(corners[1]).all() {
                    cells_by_box
                        .entry(corners.map(IVec3::into))
                        .or_insert(CellMask::EMPTY)
                        .insert(index);
                }
            }
        }
        let mut boxes = Vec::new();
        for (corners, cells) in cells_by_box {
            let [low, high] = corners.map(IVec3::from);
            let spans = low.cmpeq(IVec3::ZERO) & high.cmpeq(IVec3::splat(STEPS));
            boxes.extend(runs(cells, spans.into()).into_iter().map(|ends| {
                let [first, last] = ends.map(|end| (at.area().min + end) * STEPS);
                ObjectBox([(first + low).into(), (last + high).into()])
            }));
        }
        boxes.sort_unstable();
        boxes
    }
}

/// The first and the last cell of boxes that cover `cells`. They grow only along the axes that `may_grow`.
fn runs(CellMask(mut rows): CellMask, may_grow: [bool; 3]) -> Vec<[IVec3; 2]> {
    let mut runs = Vec::new();
    for (y, z) in (0..16).flat_map(|y| (0..16).map(move |z| (y, z))) {
        while rows[y * 16 + z] != 0 {
            let x = rows[y * 16 + z].trailing_zeros();
            let width = if may_grow[0] { (rows[y * 16 + z] >> x).trailing_ones() } else { 1 };
            let bits = (((1u32 << width) - 1) << x) as u16;
            let is_full = |y: usize, z: usize| rows[y * 16 + z] & bits == bits;
            let last_z =
                (z + 1..16).take_while(|&z| may_grow[2] && is_full(y, z)).last().unwrap_or(z);
            let has_layer = |&y: &usize| may_grow[1] && (z..=last_z).all(|z| is_full(y, z));
            let last_y = (y + 1..16).take_while(has_layer).last().unwrap_or(y);
            for y in y..=last_y {
                rows[y * 16 + z..=y * 16 + last_z].iter_mut().for_each(|row| *row &= !bits);
            }
            runs.push(
                [(x, y, z), (x + width - 1, last_y, last_z)]
                    .map(|(x, y, z)| ivec3(x as i32, y as i32, z as i32)),
            );
        }
    }
    runs
}
