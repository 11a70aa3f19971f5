//! Questions about the ground, the light and the source.

use glam::{DVec3, IVec2, Vec3Swizzles, ivec2};

use super::World;
use crate::base::coords::{Cell, EDGE, square_ring};
use crate::base::error::Result;
use crate::blocks::block_type::Transparency;
use crate::blocks::registry::flag;
use crate::light::Channel;
use crate::query::{Hit, Motion, Path, Walker, motion, ray};
use crate::source::PlacedStructure;

/// The spawn is looked for on rings around the origin, at first close together.
const SPAWN_RINGS: i32 = 24;
/// The clear cells that a spawn in a cavern needs.
const HEADROOM: i32 = 4;

impl World {
    /// The first block on one of `mask`'s layers along a ray in cells. Distances are in lengths
    /// of `direction`.
    pub fn raycast(
        &mut self,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
        mask: u32,
    ) -> Result<Option<Hit>> {
        ray::cast(&mut self.terrain, i32::MAX, [origin, direction], max_distance, mask)
    }

    /// Slides the box between two corners, in cells, along the blocks that collide. On the ground or
    /// in a liquid, it climbs ledges of up to `step_height`.
    pub fn move_box(
        &mut self,
        corners: [DVec3; 2],
        motion: DVec3,
        step_height: f64,
    ) -> Result<Motion> {
        motion::move_box(&mut self.terrain, corners, motion, step_height)
    }

    /// The way between two places for the feet, in cells. The search visits at most `max_cells`.
    pub fn find_path(
        &mut self,
        ends: [DVec3; 2],
        walker: Walker,
        max_cells: usize,
    ) -> Result<Path> {
        self.pathfinder.find(&mut self.terrain, ends, walker, max_cells)
    }

    /// The height of the cell above the highest block with collision at `x` and `z`, edits
    /// included. If there is none, the lowest of the bounds.
    pub fn surface_height(&mut self, x: i32, z: i32) -> Result<i32> {
        let bounds = self.terrain.bounds();
        self.terrain.check_cell(Cell::new(x, bounds.min.y, z))?;
        for layer in bounds.layers().rev() {
            let chunk = self.terrain.chunk(Cell::new(x, layer * EDGE, z).chunk());
            let collides = |y: &i32| {
                self.registry().has(chunk.get(Cell::new(x, *y, z).index()), flag::COLLIDES)
            };
            if let Some(y) = (layer * EDGE..(layer + 1) * EDGE).rev().find(collides) {
                return Ok(y + 1);
            }
        }
        Ok(bounds.min.y)
    }

    /// A cell to stand in near the origin: on whole, dry, level ground under the open sky. A
    /// density whose rock reaches the top of the bounds is searched for a cavern.
    pub fn find_spawn(&mut self) -> Option<Cell> {
        let bounds = self.terrain.bounds();
        let origin = IVec2::ZERO.clamp(bounds.min.xz(), bounds.max.xz() - 1);
        let places = || {
            (0..SPAWN_RINGS).flat_map(|ring| {
                square_ring(ring.min(3))
                    .map(move |way| origin + way * (ring * ring * ring / 27).max(ring.max(3) - 2))
            })
        };
        let mut uneven = None;
        let level = places().find_map(|at| {
            let cell = self.dry_ground(at)?;
            uneven.get_or_insert(cell);
            let mut around = [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)].into_iter();
            around
                .all(|step| {
                    self.dry_ground(at + step).is_some_and(|near| near.0.y.abs_diff(cell.0.y) <= 1)
                })
                .then_some(cell)
        });
        let open = level.or(uneven);
        let is_roofed = self.terrain.source.generator().has_caverns()
            && open.is_none_or(|cell| cell.0.y == bounds.max.y);
        is_roofed.then(|| places().find_map(|at| self.cavern_floor(at))).flatten().or(open)
    }

    /// The level at `cell`, from 0 to 15, unless its column has not been lit.
    pub fn light(&mut self, cell: Cell, channel: Channel) -> Option<u8> {
        self.terrain.check_cell(cell).ok()?;
        self.update_light();
        self.stream.lighting.level(cell, channel, &self.terrain)
    }

    /// The name of the biome at `cell`, if it is within the bounds and the source has biomes.
    pub fn biome(&self, cell: Cell) -> Option<&str> {
        self.terrain.check_cell(cell).ok()?;
        self.terrain.source.generator().biome(cell)
    }

    /// The source's nearest structure called `name`.
    pub fn find_structure(&self, name: &str, near: Cell) -> Option<PlacedStructure> {
        let bounds = self.terrain.bounds();
        let near = Cell(near.0.clamp(bounds.min, bounds.max - 1));
        self.terrain.source.generator().find_structure(name, near, bounds)
    }

    pub(super) fn update_light(&mut self) {
        self.stream.lighting.follow_journal(&mut self.terrain);
        self.stream.lighting.relight(&self.terrain, &mut self.jobs);
    }

    fn dry_ground(&mut self, at: IVec2) -> Option<Cell> {
        let y = self.surface_height(at.x, at.y).ok()?;
        self.dry_floor(at, y)
    }

    /// The floor nearest to y = 0 that has room to jump.
    fn cavern_floor(&mut self, at: IVec2) -> Option<Cell> {
        let bounds = self.terrain.bounds();
        let mut heights = Vec::from_iter(bounds.min.y..bounds.max.y - HEADROOM);
        heights.sort_by_key(|y| y.abs());
        heights.into_iter().find_map(|y| {
            let floor = self.dry_floor(at, y)?;
            let mut above = (0..HEADROOM).map(|up| Cell(floor.0.with_y(y + up)));
            let is_roomy = above.all(|cell| {
                let block = self.terrain.block(cell);
                !self.registry().has(block, flag::COLLIDES)
            });
            is_roomy.then_some(floor)
        })
    }

    fn dry_floor(&mut self, at: IVec2, y: i32) -> Option<Cell> {
        let [ground, feet, head] =
            [-1, 0, 1].map(|above| self.terrain.block(Cell::new(at.x, y + above, at.y)));
        let is_dry = [feet, head].map(|block| self.registry().type_of(block)).iter().all(|own| {
            own.transparency != Transparency::Translucent && own.traits.extra_cost.is_finite()
        });
        (is_dry && self.registry().has(ground, flag::OPAQUE)).then_some(Cell::new(at.x, y, at.y))
    }
}
