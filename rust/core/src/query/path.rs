//! Paths for walkers, found by A* over the places where they can stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles, dvec3, ivec2};
use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::limits::MAX_PATH_CELLS;
use crate::query::footing::{Footing, Ground, Walker};
use crate::terrain::Terrain;

/// Trusting the straight line a little more than is safe finds a path at most this much longer than
/// the shortest, in a fraction of the time.
const GREED: f32 = 1.25;
/// What each block of climbing or dropping adds.
const HEIGHT_COST: f32 = 0.5;
/// How far below the start and the goal their ground is looked for.
const SETTLING: f32 = 4.0;
const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];

/// A way from one place toward another.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Where the feet go, in cells: the middle of each cell on the way, beginning with the start's.
    pub points: Vec<DVec3>,
    /// Whether it ends at the goal. If not, it ends as near to it as the search came.
    pub is_complete: bool,
}

struct Node {
    footing: Footing,
    cost: f32,
    parent: u32,
    is_done: bool,
}

/// Keeps its buffers from one search to the next.
#[derive(Default)]
pub(crate) struct Pathfinder {
    nodes: Vec<Node>,
    by_cell: FxHashMap<IVec3, u32>,
    /// By the bits of the estimated length, which order as the number does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Pathfinder {
    pub fn find(
        &mut self,
        terrain: &mut Terrain,
        [from, to]: [DVec3; 2],
        walker: Walker,
        max_cells: usize,
    ) -> Result<Path> {
        walker.check()?;
        Error::check_range("max_cells", max_cells, 1..=MAX_PATH_CELLS)?;
        if let Some(end) = [from, to].iter().find(|end| !end.abs().cmplt(DVec3::splat(1e9)).all()) {
            return Err(Error::invalid("an end of the path", end, "finite"));
        }
        let mut ground = Ground::new(terrain, walker);
        let Some(start) = ground.near(from, SETTLING) else { return Ok(Path::default()) };
        let goal = ground.under(to, SETTLING).map_or(to.floor().as_ivec3(), Footing::cell);

        self.nodes.clear();
        self.by_cell.clear();
        self.open.clear();
        self.reach(start, 0.0, 0, goal);
        let mut best = (f32::INFINITY, 0);
        for _ in 0..max_cells {
            let Some(index) = self.take_nearest() else { break };
            let left = distance(self.nodes[index as usize].footing.cell(), goal);
            if left < best.0 {
                best = (left, index);
            }
            if left == 0.0 {
                break;
            }
            self.expand(index, &mut ground, goal);
        }
        Ok(Path { points: self.trace(best.1), is_complete: best.0 == 0.0 })
    }

    fn take_nearest(&mut self) -> Option<u32> {
        loop {
            let Reverse((_, index)) = self.open.pop()?;
            if !std::mem::replace(&mut self.nodes[index as usize].is_done, true) {
                return Some(index);
            }
        }
    }

    fn expand(&mut self, index: u32, ground: &mut Ground, goal: IVec3) {
        let Node { footing: here, cost, .. } = self.nodes[index as usize];
        // Gives the place back, unless it is forbidden.
        let mut go = |ground: &mut Ground, next: Footing, length: f32| {
            let added =
                length * ground.effort(next) + (next.height - here.height).abs() * HEIGHT_COST;
            added.is_finite().then(|| self.reach(next, cost + added, index, goal))?;
            Some(next)
        };
        let beside =
            SIDES.map(|side| ground.step(here, side).and_then(|next| go(ground, next, 1.0)));
        for next in ground.climbs(here, SIDES) {
            go(ground, next, 1.0);
        }
        // A diagonal needs level ground on both sides of it, so no corner is cut.
        for side in 0..4 {
            let level =
                |footing: Option<Footing>| footing.filter(|footing| footing.height == here.height);
            let other = (side + 1) % 4;
            if let (Some(first), Some(second)) = (level(beside[side]), level(beside[other]))
                && let Some(next) = level(ground.step(first, SIDES[other]))
                && ground.is_clear_across(second, SIDES[side])
            {
                go(ground, next, std::f32::consts::SQRT_2);
            }
        }
    }

    fn reach(&mut self, footing: Footing, cost: f32, parent: u32, goal: IVec3) {
        let (fresh, node) =
            (self.nodes.len() as u32, Node { footing, cost, parent, is_done: false });
        let index = *self.by_cell.entry(footing.cell()).or_insert(fresh);
        match self.nodes.get_mut(index as usize) {
            None => self.nodes.push(node),
            Some(known) if !known.is_done && cost < known.cost => *known = node,
            Some(_) => return,
        }
        self.open.push(Reverse(((cost + distance(footing.cell(), goal) * GREED).to_bits(), index)));
    }

    fn trace(&self, end: u32) -> Vec<DVec3> {
        let way = std::iter::successors(Some(end), |&index| {
            (index != 0).then(|| self.nodes[index as usize].parent)
        });
        let feet = way.map(|index| self.nodes[index as usize].footing);
        let mut points: Vec<_> = feet
            .map(|at| {
                dvec3(f64::from(at.column.x) + 0.5, at.height.into(), f64::from(at.column.y) + 0.5)
            })
            .collect();
        points.reverse();
        points
    }
}

/// The cost of the way with nothing in it.
fn distance(from: IVec3, to: IVec3) -> f32 {
    let gap = (to.as_i64vec3() - from.as_i64vec3()).abs().as_vec3();
    gap.xz().max_element()
        + gap.xz().min_element() * (std::f32::consts::SQRT_2 - 1.0)
        + gap.y * HEIGHT_COST
}
