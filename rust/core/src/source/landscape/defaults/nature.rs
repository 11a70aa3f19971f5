//! The built-in trees, cacti and boulders.

use glam::{IVec3, Vec3Swizzles, ivec3};

use super::Template;
use super::sketch::Sketch;
use crate::source::landscape::noise::Dice;

/// From 0 to 1, to fray an outline.
pub(super) fn fray(cell: IVec3) -> f64 {
    Dice(0).at(cell.xz()).with(cell.y).fraction()
}

pub(super) fn round_tree(log: &str, leaves: &str, trunk: i32, radius: i32) -> Template {
    let mut tree = Sketch::new([2 * radius + 1, trunk + radius + 1, 2 * radius + 1]);
    let middle = ivec3(radius, trunk, radius);
    tree.shape(leaves, |cell| {
        let away = (cell - middle).as_dvec3();
        // Flatter below than above.
        let height =
            if away.y < 0.0 { away.y * (0.5 + f64::from(radius) * 0.28) } else { away.y * 1.15 };
        away.with_y(height).length() < f64::from(radius) + 0.15 + 0.7 * fray(cell)
    });
    tree.fill([radius, 0, radius], middle.to_array(), log);
    tree.finish(0)
}

pub(super) fn pine(height: i32) -> Template {
    let radius = 2 + height / 10;
    let mut tree = Sketch::new([2 * radius + 1, height + 1, 2 * radius + 1]);
    tree.shape("pine_leaves", |cell| {
        let below_tip = height - cell.y;
        // Wide and narrow tiers take turns.
        let tier = f64::from(below_tip * radius) / f64::from(height - 3)
            + if below_tip % 2 == 0 { 0.5 } else { -0.5 };
        cell.y >= 2 + height / 10
            && (cell.xz() - radius).as_dvec2().length()
                < tier.max(if below_tip > 2 { 1.1 } else { 0.5 })
    });
    tree.fill([radius, 0, radius], [radius, height - 3, radius], "log");
    tree.finish(0)
}

pub(super) fn cactus(height: i32) -> Template {
    let mut cactus = Sketch::new([5, height, 1]);
    cactus.fill([2, 0, 0], [2, height - 1, 0], "cactus");
    if height >= 5 {
        for (hand, elbow) in [(0, 1), (4, 2)] {
            cactus.fill([hand.min(2), elbow, 0], [hand.max(2), elbow, 0], "cactus");
            cactus.put([hand, elbow + 1, 0], "cactus");
        }
    }
    cactus.finish(0)
}

pub(super) fn boulder(radius: i32) -> Template {
    let mut boulder = Sketch::new([2 * radius + 1, radius + 3, 2 * radius + 1]);
    let is_inside = |cell: IVec3| {
        (cell - ivec3(radius, cell.y.min(2), radius)).as_dvec3().length()
            < f64::from(radius) + 0.8 * fray(cell) + 0.05
    };
    boulder.shape("stone", is_inside);
    boulder.shape("cobblestone", |cell| is_inside(cell) && fray(cell + 9) < 0.45);
    boulder.finish(2)
}
