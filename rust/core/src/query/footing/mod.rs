//! Where a walker can stand, and which steps it can take from there.

mod ladders;

use glam::{DVec3, IVec2, IVec3, Vec2, Vec3Swizzles, ivec3};

use crate::base::coords::Cell;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_BOX_SIDE;
use crate::blocks::block::Block;
use crate::blocks::form::CellBox;
use crate::blocks::registry::{Needs, flag};
use crate::terrain::Terrain;

/// Heights that differ by less are the same.
const SLACK: f32 = 1e-3;
/// How far a walker keeps from the sides of its cell.
const MARGIN: f32 = 0.2;
/// What a step through a liquid costs, in steps on land.
const WADING: f32 = 4.0;
/// How far below the surface a swimmer's feet are.
const DRAUGHT: f32 = 0.5;

/// What walks a path. It keeps to the middle of cells, and is taken to be 0.6 of one wide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// In cells, as the next two.
    pub height: f32,
    /// The most that it climbs at once. Half a cell is enough for slabs, and for stairs from the front.
    pub step: f32,
    /// The most that it drops.
    pub drop: f32,
    /// Whether it enters a liquid that is more than a cell deep.
    pub swims: bool,
    /// Whether it goes up and down ladders.
    #[doc(hidden)]
    pub climbs: bool,
}

impl Walker {
    /// A walker that does not swim.
    pub fn new(height: f32, step: f32, drop: f32) -> Self {
        Self { height, step, drop, swims: false, climbs: true }
    }

    pub(crate) fn check(self) -> Result<()> {
        Error::check_range("the walker's height", self.height, 0.01..=MAX_BOX_SIDE as f32)?;
        Error::check_range("the walker's step", self.step, 0.0..=MAX_BOX_SIDE as f32)?;
        Error::check_range("the walker's drop", self.drop, 0.0..=MAX_BOX_SIDE as f32).map(drop)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// The x and z of the cell.
    pub column: IVec2,
    /// Of the feet.
    pub height: f32,
    pub is_wet: bool,
    is_afloat: bool,
}

impl Footing {
    pub fn cell(self) -> IVec3 {
        ivec3(self.column.x, (self.height + SLACK).floor() as i32, self.column.y)
    }
}

pub(crate) struct Ground<'a> {
    terrain: &'a mut Terrain,
    walker: Walker,
    needs: Needs,
}

impl<'a> Ground<'a> {
    pub fn new(terrain: &'a mut Terrain, walker: Walker) -> Self {
        Self { needs: terrain.needs(), terrain, walker }
    }

    /// The footing at or below `point`, within `depth`.
    pub fn under(&mut self, point: DVec3, depth: f32) -> Option<Footing> {
        let (column, height) = (point.xz().floor().as_ivec2(), point.y as f32);
        let ground = self.highest(column, height + 0.5, height - depth);
        let is_level = ground.is_some_and(|ground| ground.height >= height - 0.5);
        self.hold(column, height.round()).filter(|_| !is_level).or(ground)
    }

    /// The same, for a walker that may stand with its middle over an edge.
    pub fn near(&mut self, point: DVec3, depth: f32) -> Option<Footing> {
        let corners = [(0.0, 0.0), (-0.4, -0.4), (0.4, -0.4), (-0.4, 0.4), (0.4, 0.4)];
        let level =
            corners.into_iter().find_map(|(x, z)| self.under(point + DVec3::new(x, 0.0, z), 0.5));
        level.or_else(|| self.under(point, depth))
    }

    /// Where a step to the next column ends, if it can be taken.
    pub fn step(&mut self, from: Footing, toward: IVec2) -> Option<Footing> {
        let Walker { height, step, drop, swims, .. } = self.walker;
        let column = from.column + toward;
        // Stairs rise twice in one cell.
        let next =
            self.highest(column, from.height + (step + 0.5).min(2.0 * step), from.height - drop)?;
        let edge = self.height_at_edge(next, -toward);
        let leaves_from = self.height_at_edge(from, toward);
        let climb = (edge - from.height).max(next.height - edge);
        let fall = (leaves_from - next.height).max(from.height - leaves_from);

        let top = next.height.max(from.height);
        let is_possible = climb <= step + SLACK
            && fall <= drop + SLACK
            // One that has fallen in may swim out.
            && (swims || from.is_afloat || !next.is_afloat)
            && self.is_clear(from.column, toward, [from.height, top + height])
            && self.is_clear(next.column, -toward, [next.height, top + height]);
        is_possible.then_some(next)
    }

    /// What a step to a footing costs, in steps on plain ground. The dearest block that the walker stands
    /// on or is in decides.
    pub fn effort(&mut self, footing: Footing) -> f32 {
        let plain = if footing.is_wet { WADING } else { 1.0 };
        if !self.needs.path_rules {
            return plain;
        }
        let top = footing.height + self.walker.height - SLACK;
        let heights = self.support_of(footing).0.y..top.ceil() as i32;
        heights.fold(plain, |most, y| {
            let block = self.terrain.block(Cell(footing.cell().with_y(y)));
            most.max(1.0 + self.terrain.registry.type_of(block).traits.extra_cost)
        })
    }

    /// Whether a level step is free, between two places that are known to be footings.
    pub fn is_clear_across(&mut self, from: Footing, toward: IVec2) -> bool {
        let heights = [from.height, from.height + self.walker.height];
        self.is_clear(from.column, toward, heights)
            && self.is_clear(from.column + toward, -toward, heights)
    }

    /// The cell of the block that the feet rest on, which is lower than usual if that is tall.
    fn support_of(&mut self, footing: Footing) -> Cell {
        let under = footing.cell().with_y((footing.height - SLACK).floor() as i32);
        let mut lower =
            (1..=i32::from(self.needs.rise)).map(|depth| Cell(under - IVec3::Y * depth));
        let tall = lower.find(|&cell| {
            let block = self.terrain.block(cell);
            self.top_of(cell, block).is_some_and(|top| cell.0.y as f32 + top == footing.height)
        });
        tall.unwrap_or(Cell(under))
    }

    /// The highest place in a column for the feet between two heights, with room above it.
    fn highest(&mut self, column: IVec2, top: f32, bottom: f32) -> Option<Footing> {
        let cell = |y| Cell::new(column.x, y, column.y);
        let mut above = self.terrain.block(cell((top + SLACK).floor() as i32 + 1));
        let lowest = (bottom - SLACK).floor() as i32 - i32::from(self.needs.rise);
        for y in (lowest..=(top + SLACK).floor() as i32).rev() {
            let block = self.terrain.block(cell(y));
            let is_wet =
                self.terrain.registry.has(std::mem::replace(&mut above, block), flag::LIQUID);
            let (surface, is_afloat) = match self.top_of(cell(y), block) {
                Some(top) => (y as f32 + top, false),
                None if !is_wet && self.is_deep(cell(y)) => ((y + 1) as f32 - DRAUGHT, true),
                None => continue,
            };
            let is_drowned = is_wet && self.is_deep(cell(y + 2));
            if (bottom - SLACK..=top + SLACK).contains(&surface)
                && !is_drowned
                && self.is_clear(column, IVec2::ZERO, [surface, surface + self.walker.height])
            {
                return Some(Footing {
                    column,
                    height: surface,
                    is_wet: is_wet || is_afloat,
                    is_afloat,
                });
            }
        }
        None
    }

    /// Whether the cell and the one below it are both liquid.
    fn is_deep(&mut self, cell: Cell) -> bool {
        [cell, Cell(cell.0 - IVec3::Y)].into_iter().all(|cell| {
            let block = self.terrain.block(cell);
            self.terrain.registry.has(block, flag::LIQUID)
        })
    }

    /// Whether nothing between two heights is in the middle of a column, or between that and a side.
    /// So a door stops only those who would pass through it.
    fn is_clear(&mut self, column: IVec2, side: IVec2, [bottom, top]: [f32; 2]) -> bool {
        let (bottom, top) = (bottom + SLACK, top - SLACK);
        (bottom.floor() as i32 - i32::from(self.needs.rise)..top.ceil() as i32).all(|y| {
            let cell = Cell::new(column.x, y, column.y);
            let block = self.terrain.block(cell);
            !self.terrain.collision_boxes(cell, block).iter().any(|&[low, high]| {
                y as f32 + high.y > bottom && y as f32 + low.y < top && is_in_way([low, high], side)
            })
        })
    }

    /// How high within its cell a block can be stood on.
    #[inline]
    fn top_of(&mut self, cell: Cell, block: Block) -> Option<f32> {
        let boxes = self.terrain.collision_boxes(cell, block).iter();
        boxes
            .filter(|&&corners| is_in_way(corners, IVec2::ZERO))
            .map(|[_, high]| high.y)
            .reduce(f32::max)
    }

    /// How high the footing's block is along one side: lower than its top at the front of stairs.
    fn height_at_edge(&mut self, footing: Footing, side: IVec2) -> f32 {
        let cell = self.support_of(footing);
        let (block, edge) = (self.terrain.block(cell), Vec2::splat(0.5) + side.as_vec2() * 0.25);
        let boxes = self.terrain.collision_boxes(cell, block).iter();
        let reaching =
            boxes.filter(|[low, high]| low.xz().cmple(edge).all() && high.xz().cmpge(edge).all());
        reaching
            .map(|[_, high]| high.y + cell.0.y as f32)
            .reduce(f32::max)
            .unwrap_or(footing.height)
    }
}

#[inline]
fn is_in_way([low, high]: CellBox, side: IVec2) -> bool {
    let reach = side.as_vec2() * MARGIN;
    low.xz().cmplt(1.0 - MARGIN + reach.max(Vec2::ZERO)).all()
        && high.xz().cmpgt(MARGIN + reach.min(Vec2::ZERO)).all()
}
