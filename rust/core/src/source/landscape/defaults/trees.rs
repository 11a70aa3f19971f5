//! What grows in landscape 2, and what lies on its ground.

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles, dvec3, ivec2, ivec3};

use super::Template;
use super::nature::fray;
use super::sketch::Sketch;

/// Around the trunk, in an order in which no two that follow each other are close.
const BOUGHS: [IVec2; 6] =
    [ivec2(3, 1), ivec2(-2, -2), ivec2(-1, 3), ivec2(2, -2), ivec2(-3, 0), ivec2(1, 3)];

pub(super) struct Species {
    pub log: &'static str,
    pub leaves: &'static str,
    /// How tall a clump of leaves is, for its width.
    pub roundness: f64,
    /// The share of its outer leaves that vines hang from.
    pub vines: f64,
}

/// Whether the cell is in a ragged clump that is flatter below than above.
fn is_in_clump(cell: IVec3, middle: IVec3, radius: f64, roundness: f64) -> bool {
    let away = (cell - middle).as_dvec3();
    let squash = if away.y < 0.0 { 1.5 } else { 1.0 } / roundness;
    (away * dvec3(1.0, squash, 1.0)).length() < radius - 0.3 + 0.8 * fray(cell + middle)
}

/// A trunk of `height` with boughs, each ending in a clump of leaves. One of 9 or more has a stout foot.
pub(super) fn broadleaf(species: &Species, height: i32, boughs: usize) -> Template {
    let (radius, spread) = (1.9 + f64::from(height) * 0.12, 0.45 + f64::from(height) * 0.075);
    let reach = (radius + 0.5) as i32 + if boughs > 0 { (3.0 * spread + 0.5) as i32 } else { 0 };
    let depth = i32::from(height >= 9);
    let top = ivec3(reach, depth + height, reach);
    let ends =
        (0..).zip(BOUGHS.iter().cycle().skip(height as usize).take(boughs)).map(|(number, way)| {
            let out = (way.as_dvec2() * spread).round().as_ivec2();
            top + ivec3(out.x, -1 - number % 3 * height / 8, out.y)
        });
    let ends: Vec<_> = ends.collect();
    let is_leaf = |cell: IVec3| {
        is_in_clump(cell, top, radius, species.roundness)
            || ends.iter().any(|&end| is_in_clump(cell, end, radius - 0.3, species.roundness))
    };
    let crown = (radius * species.roundness + 1.5) as i32;
    let mut tree = Sketch::new([2 * reach + 1, top.y + crown, 2 * reach + 1]);
    tree.shape("vine", |cell| {
        let is_outer = (cell.xz() - reach).length_squared() > 7;
        let length = (fray(cell.with_y(0)) / species.vines * 4.0).min(9.0) as i32;
        is_outer && cell.y > depth && (1..=4 - length).any(|up| is_leaf(cell + IVec3::Y * up))
    });
    tree.shape(species.leaves, is_leaf);
    for end in ends {
        let from = top.with_y(end.y - (end - top).xz().abs().max_element() * 2 / 3);
        draw_bough(&mut tree, species.log, from, end);
    }
    tree.fill(top.with_y(0).to_array(), top.to_array(), species.log);
    for (way, rise) in [(IVec3::X, 3), (IVec3::Z, 1), (IVec3::NEG_X, 2), (IVec3::NEG_Z, 4)] {
        if depth > 0 {
            tree.fill(
                (top.with_y(0) + way).to_array(),
                (top.with_y(rise) + way).to_array(),
                species.log,
            );
        }
    }
    tree.finish(depth)
}

/// Its cells meet face to face, and lie along their way.
fn draw_bough(tree: &mut Sketch, log: &str, from: IVec3, to: IVec3) {
    let (mut cell, whole) = (from, (to - from).abs().as_dvec3().max(DVec3::ONE));
    while cell != to {
        let axis = ((to - cell).abs().as_dvec3() / whole).max_position();
        cell[axis] += (to - cell)[axis].signum();
        let name = if axis == 1 { log.into() } else { format!("{log}[pose=sideways]") };
        tree.fill_turned(cell.to_array(), cell.to_array(), &name, u8::from(axis == 0));
    }
}

/// Tiers of needles that narrow to a tip. The top of each is `capping`.
pub(super) fn conifer(height: i32, capping: &str) -> Template {
    let (radius, bare) = (2 + height / 9, 1 + height / 6);
    let is_needle = |cell: IVec3| {
        let below_tip = height - cell.y;
        let tier = [0.55, -0.75, -0.1][below_tip.rem_euclid(3) as usize];
        let width = f64::from(below_tip * radius) / f64::from(height - bare) + tier;
        let least = if below_tip % 2 == 1 || below_tip > 3 { 1.1 } else { 0.5 };
        (bare..=height).contains(&cell.y)
            && (cell.xz() - radius).as_dvec2().length() < (width + 0.4 * fray(cell)).max(least)
    };
    let mut tree = Sketch::new([2 * radius + 1, height + 1, 2 * radius + 1]);
    tree.shape("pine_leaves", is_needle);
    tree.shape(capping, |cell| is_needle(cell) && !is_needle(cell + IVec3::Y));
    tree.fill([radius, 0, radius], [radius, height - 4, radius], "log");
    tree.finish(0)
}

pub(super) fn bush(leaves: &str, radius: i32) -> Template {
    let mut bush = Sketch::new([2 * radius + 1, radius + 2, 2 * radius + 1]);
    let middle = ivec3(radius, 1, radius);
    bush.shape(leaves, |cell| {
        is_in_clump(cell.with_y(cell.y.max(1)), middle, f64::from(radius) + 0.3, 0.8)
    });
    bush.finish(1)
}

pub(super) fn dead_tree(height: i32) -> Template {
    let mut tree = Sketch::new([5, height + 2, 5]);
    for (fork, end) in [(height - 2, ivec3(0, height, 2)), (height - 1, ivec3(4, height + 1, 3))] {
        draw_bough(&mut tree, "log", ivec3(2, fork, 2), end);
    }
    tree.fill([2, 0, 2], [2, height - 1, 2], "log");
    tree.finish(0)
}

/// It lies beside its stump, with mushrooms on it.
pub(super) fn fallen_log(log: &str, length: i32) -> Template {
    let mut fallen = Sketch::new([1, 2, length + 2]);
    fallen.put([0, 0, 0], log);
    fallen.fill([0, 0, 2], [0, 0, length + 1], &format!("{log}[pose=sideways]"));
    (3..length + 1).step_by(3).for_each(|z| fallen.put([0, 1, z], "mushroom"));
    fallen.finish(0)
}

pub(super) fn kelp(height: i32) -> Template {
    let mut kelp = Sketch::new([1, height, 1]);
    kelp.shape("kelp", |_| true);
    kelp.finish(0)
}

/// Half buried, in two kinds of stone.
pub(super) fn boulder(radius: i32, [stone, other]: [&str; 2]) -> Template {
    let mut boulder = Sketch::new([2 * radius + 1, radius + 3, 2 * radius + 1]);
    let is_inside = |cell: IVec3| {
        is_in_clump(
            cell.with_y(cell.y.max(2)),
            ivec3(radius, 2, radius),
            f64::from(radius) + 0.3,
            1.0,
        )
    };
    boulder.shape(stone, is_inside);
    boulder.shape(other, |cell| is_inside(cell) && fray(cell + 9) < 0.45);
    boulder.finish(2)
}
