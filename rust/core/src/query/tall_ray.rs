//! Rays against the blocks that reach into the cells above their own.

use glam::{DVec3, IVec3};

use super::Hit;
use crate::base::coords::{Area, Cell, EDGE};
use crate::blocks::block::Block;
use crate::terrain::Terrain;

/// The nearest hit on such a block below the height `ceiling`.
pub(super) fn cast(
    terrain: &mut Terrain,
    ceiling: i32,
    [origin, direction]: [DVec3; 2],
    max_distance: f64,
    mask: u32,
) -> Option<Hit> {
    // A ray from above begins at the ceiling, where it meets the top of any block that is cut there.
    let is_from_above = origin.y > f64::from(ceiling) && direction.y < 0.0;
    let skipped = if is_from_above { (f64::from(ceiling) - origin.y) / direction.y } else { 0.0 };
    let start =
        if is_from_above { (origin + direction * skipped).with_y(ceiling.into()) } else { origin };
    let hit = nearest(terrain, ceiling, [start, direction], max_distance - skipped, mask)?;
    let normal = if is_from_above && hit.normal == IVec3::ZERO { IVec3::Y } else { hit.normal };
    Some(Hit { normal, distance: hit.distance + skipped, ..hit })
}

fn nearest(
    terrain: &mut Terrain,
    ceiling: i32,
    [origin, direction]: [DVec3; 2],
    max_distance: f64,
    mask: u32,
) -> Option<Hit> {
    let (registry, bounds, rise) =
        (terrain.registry.clone(), terrain.bounds(), terrain.needs().rise);
    let is_wanted = |block: Block| {
        registry.needs(block.id()).rise > 0 && registry.type_of(block).ray_layers & mask != 0
    };
    let per_cell = direction.length().recip();
    // The cells whose blocks may meet the part of the ray that begins at `start` and is some cells long.
    let beneath = |start: i32, cells: i32| {
        let [a, b] = [start, start + cells]
            .map(|along| origin + direction * (f64::from(along) * per_cell).min(max_distance));
        let [min, max] = [a.min(b), a.max(b)]
            .map(|end| end.floor().clamp(DVec3::splat(-1e9), DVec3::splat(1e9)).as_ivec3());
        Area::new(min - IVec3::Y * i32::from(rise), max + 1).intersection(bounds)
    };
    let mut nearest: Option<Hit> = None;
    for stretch in (0..=(max_distance / per_cell) as i32).step_by(EDGE as usize) {
        if !beneath(stretch, EDGE).chunks().any(|at| terrain.chunk(at).palette().any(is_wanted)) {
            continue;
        }
        for start in stretch..stretch + EDGE {
            if nearest.map_or(max_distance, |hit| hit.distance) < f64::from(start) * per_cell {
                return nearest;
            }
            for cell in beneath(start, 1).points().map(Cell) {
                let block = terrain.block(cell);
                let met = is_wanted(block).then(|| {
                    registry.body(block).intersect(
                        terrain.joins(cell, block),
                        origin - cell.0.as_dvec3(),
                        direction,
                    )
                });
                if let Some((distance, normal)) = met.flatten()
                    && nearest.map_or(distance <= max_distance, |hit| distance < hit.distance)
                    && cell.0.y < ceiling
                    && origin.y + direction.y * distance <= f64::from(ceiling)
                {
                    nearest = Some(Hit { cell, block, normal, distance: distance + 0.0 });
                }
            }
        }
    }
    nearest
}
