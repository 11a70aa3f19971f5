//! Rays against the grid.

use glam::{DVec3, IVec3};

use super::tall_ray;
use crate::base::coords::{Area, Cell};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_RAY_LENGTH;
use crate::blocks::block::Block;
use crate::blocks::form::enter_box;
use crate::blocks::registry::flag;
use crate::terrain::Terrain;

/// Where a ray met a block.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The block's cell.
    pub cell: Cell,
    /// The block.
    pub block: Block,
    /// The normal of the face that the ray entered by; zero if it began inside the block.
    pub normal: IVec3,
    /// How far the ray went, in lengths of its direction.
    pub distance: f64,
}

/// Blocks from the height `ceiling` up are passed over.
#[inline]
pub(crate) fn cast(
    terrain: &mut Terrain,
    ceiling: i32,
    ray: [DVec3; 2],
    max_distance: f64,
    mask: u32,
) -> Result<Option<Hit>> {
    check(ray[0], ray[1], max_distance)?;
    let hit = cast_within_cells(terrain, ceiling, ray, max_distance, mask);
    if terrain.needs().rise == 0 {
        return Ok(hit);
    }
    let nearest = hit.map_or(max_distance, |hit| hit.distance);
    let tall = tall_ray::cast(terrain, ceiling, ray, nearest, mask);
    Ok(tall.filter(|tall| hit.is_none_or(|hit| tall.distance < hit.distance)).or(hit))
}

/// Visits the cells along the ray in order. Each crossing is computed from the origin, so no
/// error builds up; and one axis steps at a time, so no ray slips between two diagonal blocks.
fn cast_within_cells(
    terrain: &mut Terrain,
    ceiling: i32,
    [origin, direction]: [DVec3; 2],
    max_distance: f64,
    mask: u32,
) -> Option<Hit> {
    let mut bounds = terrain.bounds();
    bounds.max.y = bounds.max.y.min(ceiling);
    if bounds.is_empty() {
        return None;
    }
    let (mut cell, mut normal, mut distance) = entry(bounds, origin, direction)?;
    let [origin_along, direction_along] = [origin, direction].map(|vector| vector.to_array());
    let step = direction_along.map(|along| i32::from(along > 0.0) - i32::from(along < 0.0));
    let crossing = |axis: usize, cell: i32| match step[axis] {
        0 => f64::INFINITY,
        step => (f64::from(cell + step.max(0)) - origin_along[axis]) / direction_along[axis],
    };
    let mut next = [0, 1, 2].map(|axis| crossing(axis, cell[axis]));

    while distance <= max_distance && bounds.contains(Cell(cell)) {
        let at = Cell(cell).chunk();
        let mut own;
        let mut chunk = match terrain.store.get(at) {
            Some(chunk) => chunk,
            None => {
                own = terrain.chunk(at);
                &own
            }
        };
        if chunk.uniform() == Some(Block::AIR) {
            // Straight to the last cell of the chunk along the ray.
            let mut along = cell.to_array();
            let leaves = [0, 1, 2].map(|axis| {
                crossing(axis, if step[axis] > 0 { along[axis] | 15 } else { along[axis] & !15 })
            });
            let exit = leaves[0].min(leaves[1]).min(leaves[2]);
            for axis in 0..3 {
                // A guess that falls short by a cell saves most of the steps.
                let skipped = ((exit - next[axis]) * direction_along[axis].abs() - 1.0) as i32;
                if skipped > 0 {
                    along[axis] += step[axis] * skipped;
                    next[axis] = crossing(axis, along[axis]);
                }
                while next[axis] < exit {
                    along[axis] += step[axis];
                    next[axis] = crossing(axis, along[axis]);
                }
            }
            cell = along.into();
        }
        // The chunk's cells beyond the bounds are air, so the bounds need no check in here.
        while distance <= max_distance && Cell(cell).chunk() == at {
            let block = chunk.get(Cell(cell).index());
            if block != Block::AIR && terrain.registry.type_of(block).ray_layers & mask != 0 {
                let met = if terrain.registry.has(block, flag::WHOLE) {
                    Some((distance, normal))
                } else if terrain.registry.needs(block.id()).rise == 0 {
                    // Its neighbours may have to be generated, which can move the chunks in memory.
                    own = chunk.clone();
                    chunk = &own;
                    let joins = terrain.joins(Cell(cell), block);
                    terrain.registry.body(block).intersect(
                        joins,
                        origin - cell.as_dvec3(),
                        direction,
                    )
                } else {
                    None
                };
                if let Some((distance, normal)) =
                    met.filter(|met| met.0 <= max_distance && cell.y < ceiling)
                {
                    // Adding zero turns -0 into 0.
                    let distance = distance + 0.0;
                    return Some(Hit { cell: Cell(cell), block, normal, distance });
                }
            }
            // A branch for each axis keeps the coordinates in registers.
            let mut advance = |axis: usize, next: &mut f64| {
                (distance, normal) = (distance.max(*next), IVec3::AXES[axis] * -step[axis]);
                cell -= normal;
                *next = crossing(axis, cell[axis]);
            };
            match &mut next {
                [x, y, z] if *y <= x.min(*z) => advance(1, y),
                [x, _, z] if *x <= *z => advance(0, x),
                [_, _, z] => advance(2, z),
            }
        }
    }
    None
}

fn check(origin: DVec3, direction: DVec3, max_distance: f64) -> Result<()> {
    if !origin.is_finite() {
        return Err(Error::invalid("the ray's origin", origin, "finite"));
    }
    let length = direction.length();
    if !length.is_normal() {
        return Err(Error::invalid("the ray's direction", direction, "finite and not zero"));
    }
    // The slack keeps the limit itself valid for a direction that was normalised with rounding.
    if !(0.0..=MAX_RAY_LENGTH + 0.01).contains(&(max_distance * length)) {
        let expected = format_args!("from 0 to {MAX_RAY_LENGTH} blocks");
        return Err(Error::invalid("max_distance", max_distance, expected));
    }
    Ok(())
}

/// The ray's first cell within the bounds, with the face and the distance at which it enters.
fn entry(bounds: Area, origin: DVec3, direction: DVec3) -> Option<(IVec3, IVec3, f64)> {
    let (distance, normal) =
        enter_box(bounds.min.as_dvec3(), bounds.max.as_dvec3(), origin, direction)?;
    let cell = (origin + direction * distance).floor().as_ivec3().clamp(bounds.min, bounds.max - 1);
    Some((cell, normal, distance))
}
