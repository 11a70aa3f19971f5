//! Boxes that slide along the grid, for creatures that need no physics body.

use glam::{DVec3, IVec3};

use crate::base::coords::{Area, Cell};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_BOX_MOTION, MAX_BOX_SIDE};
use crate::blocks::registry::flag;
use crate::terrain::Terrain;

/// The longest stretch that is swept at once. Axes are swept in turn, which cuts corners by this much.
const STRETCH: f64 = 1.0;

/// How a box's move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// How far it went, in cells.
    pub travel: DVec3,
    /// Whether it ended standing on something.
    pub is_on_floor: bool,
    /// Whether something stopped it sideways.
    pub is_on_wall: bool,
    /// Whether something stopped it going up.
    pub is_on_ceiling: bool,
    /// How much of its height is in a liquid, from 0 to 1, along its middle.
    pub submersion: f64,
    /// Whether it ended in the cell of a block that can be climbed.
    #[doc(hidden)]
    pub can_climb: bool,
}

/// The lowest and the highest corner.
type Corners = [DVec3; 2];

struct Sweeper<'a> {
    terrain: &'a mut Terrain,
    /// Boxes that overlap by less only touch. Callers keep positions in single precision.
    slack: f64,
}

pub(crate) fn move_box(
    terrain: &mut Terrain,
    start: Corners,
    motion: DVec3,
    step_height: f64,
) -> Result<Motion> {
    let size = start[1] - start[0];
    if !(size.cmpgt(DVec3::ZERO).all()
        && size.max_element() <= MAX_BOX_SIDE
        && start[0].abs().max_element() < 1e9)
    {
        let expected = format_args!(
            "at a finite place, and above 0 and at most {MAX_BOX_SIDE} blocks on each side"
        );
        return Err(Error::invalid(
            "the box",
            format_args!("{} to {}", start[0], start[1]),
            expected,
        ));
    }
    Error::check_range("the motion's length", motion.length(), 0.0..=MAX_BOX_MOTION)?;
    Error::check_range("step_height", step_height, 0.0..=MAX_BOX_SIDE)?;

    let slack = (1e-4 + start[0].abs().max_element() * 2.5e-7).min(size.min_element() / 4.0);
    let (mut sweeper, mut result, mut now) = (Sweeper { terrain, slack }, Motion::default(), start);
    let stretches = (motion.length() / STRETCH).ceil().max(1.0);
    for _ in 0..stretches as u32 {
        let step = motion / stretches;
        let is_stopped = sweeper.slide(&mut now, 1, step.y);
        result.is_on_ceiling |= is_stopped && step.y > 0.0;
        result.is_on_wall |= sweeper.walk(&mut now, step, step_height);
    }
    result.travel = now[0] - start[0];
    result.is_on_floor = motion.y <= 0.0 && sweeper.stands(now);
    result.submersion = sweeper.submersion(now);
    result.can_climb = sweeper.can_climb(now);
    Ok(result)
}

impl Sweeper<'_> {
    /// Moves sideways, over a step if that gets further. Tells whether a wall stopped it.
    fn walk(&mut self, corners: &mut Corners, step: DVec3, step_height: f64) -> bool {
        let start = *corners;
        let is_stopped = self.slide(corners, 0, step.x) | self.slide(corners, 2, step.z);
        // A swimmer climbs out at the bank, though it stands on nothing.
        if !is_stopped || step_height == 0.0 || !self.stands(start) && self.submersion(start) == 0.0
        {
            return is_stopped;
        }
        let mut over = start;
        self.slide(&mut over, 1, step_height);
        let risen = over[0].y - start[0].y;
        let is_stopped_above = self.slide(&mut over, 0, step.x) | self.slide(&mut over, 2, step.z);
        self.slide(&mut over, 1, -risen);

        let progress = |end: Corners| (end[0] - start[0]).with_y(0.0).length();
        if progress(over) <= progress(*corners) + 1e-9 {
            return true;
        }
        *corners = over;
        is_stopped_above
    }

    fn stands(&mut self, mut corners: Corners) -> bool {
        self.slide(&mut corners, 1, -2.0 * self.slack)
    }

    /// Moves along one axis as far as it can, and tells whether it was stopped. Blocks that the box
    /// is already in do not stop it, so it can always get out.
    fn slide(&mut self, corners: &mut Corners, axis: usize, distance: f64) -> bool {
        if distance == 0.0 {
            return false;
        }
        let (inner, sign) = ([corners[0] + self.slack, corners[1] - self.slack], distance.signum());
        let (front, near_side) = if distance > 0.0 { (1, 0) } else { (0, 1) };
        let mut swept = inner;
        swept[near_side][axis] = inner[front][axis];
        swept[front][axis] = corners[front][axis] + distance;

        let mut room = distance.abs();
        let lowest = swept[0].floor().as_ivec3() - IVec3::Y * i32::from(self.terrain.needs().rise);
        for cell in Area::new(lowest, swept[1].ceil().as_ivec3()).points() {
            let block = self.terrain.block(Cell(cell));
            for obstacle in self.terrain.collision_boxes(Cell(cell), block) {
                let obstacle = obstacle.map(|corner| corner.as_dvec3() + cell.as_dvec3());
                let overlaps = obstacle[0].cmplt(inner[1]) & obstacle[1].cmpgt(inner[0]);
                let gap = (obstacle[near_side][axis] - corners[front][axis]) * sign;
                if overlaps.bitmask() | 1 << axis == 0b111 && gap >= -self.slack {
                    room = room.min(gap);
                }
            }
        }
        corners.iter_mut().for_each(|corner| corner[axis] += room * sign);
        room < distance.abs()
    }

    fn can_climb(&mut self, [low, high]: Corners) -> bool {
        let cells =
            Area::new((low + self.slack).floor().as_ivec3(), (high - self.slack).ceil().as_ivec3());
        self.terrain.needs().path_rules
            && cells.points().any(|cell| {
                let block = self.terrain.block(Cell(cell));
                self.terrain.registry.type_of(block).traits.is_climbable
            })
    }

    fn submersion(&mut self, [low, high]: Corners) -> f64 {
        let middle = ((low + high) / 2.0).floor().as_ivec3();
        let depths = (low.y.floor() as i32..high.y.ceil() as i32).filter_map(|y| {
            let (block, registry) =
                (self.terrain.block(Cell(middle.with_y(y))), &self.terrain.registry);
            let surface = f64::from(y) + f64::from(registry.liquid_height(block));
            registry
                .has(block, flag::LIQUID)
                .then(|| (high.y.min(surface) - low.y.max(y.into())).max(0.0))
        });
        let depth: f64 = depths.sum();
        (depth / (high.y - low.y)).clamp(0.0, 1.0) + 0.0
    }
}
