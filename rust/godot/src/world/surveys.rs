//! Questions about many cells at once: counts, searches, maps and the faces for navigation.

use godot::builtin::AnyArray;
use godot::classes::Image;
use godot::prelude::*;
use voxel_core::Error;
use voxel_core::glam::ivec2;

use super::VoxelWorld;
use super::handle::Handle;
use crate::convert::{from_dvec, from_ivec, to_affine, to_area};
use crate::look::paint_map;
use crate::navigation::Bake;

#[godot_api(secondary)]
impl VoxelWorld {
    /// For the name of each type of block in `area`, apart from air, how many there are. The area may
    /// touch up to 16,384 chunks within the bounds.
    #[func(gd_self)]
    fn count_blocks(this: Gd<Self>, area: Aabb) -> VarDictionary {
        let counts = Handle::of(&this).ask(|world| {
            let mut by_name = VarDictionary::new();
            for (id, count) in world.count_blocks(to_area(area)?)? {
                by_name
                    .set(&StringName::from(&world.registry().get(id.into())?.name), count as i64);
            }
            Ok(by_name)
        });
        counts.unwrap_or_default()
    }

    /// The cells of `area` that have one of `ids`, the nearest to its middle first. `max_count` may be
    /// up to 1,048,576, and the area may touch up to 16,384 chunks within the bounds.
    #[func(gd_self)]
    fn find_blocks(this: Gd<Self>, area: Aabb, ids: AnyArray, max_count: i64) -> Array<Vector3i> {
        // A packed array would turn a name into 0, which is air.
        let to_id = |id: Variant| {
            id.try_to_relaxed()
                .map_err(|_| Error::invalid("an id", &id, "a number, from get_block_id"))
        };
        let found = Handle::of(&this).ask(|world| {
            let ids = ids.iter_shared().map(to_id).collect::<Result<Vec<i64>, _>>()?;
            world.find_blocks(to_area(area)?, &ids, max_count)
        });
        found.into_iter().flatten().map(|cell| from_ivec(cell.0)).collect()
    }

    /// The terrain from above, edits included and shaded by its slopes; or null. `rect` is in cells along X
    /// and Z. Each pixel shows the middle of a square of `step` cells, from 1 to 256, and is clear where
    /// there is no block. There may be up to 1,048,576 pixels. Past a step of 4, or 1,024 x 1,024 cells,
    /// unedited land is as the horizon has it, which is much quicker.
    #[func(gd_self)]
    fn create_map(this: Gd<Self>, rect: Rect2i, step: i64) -> Option<Gd<Image>> {
        let [corner, size] = [rect.position, rect.size].map(|point| ivec2(point.x, point.y));
        let handle = Handle::of(&this);
        let surveyed = handle.with_world(|world, host| {
            let map = world.create_map(corner, size, step)?;
            Ok((map, host.stage.meshes.materials.mean_colors(world.registry())))
        });
        let (map, colors) = handle.report_error(surveyed)?;
        paint_map(&map, &colors, step as f32)
    }
}

impl VoxelWorld {
    pub fn add_navigation_faces(this: &Gd<Self>, mut bake: Bake) {
        let (handle, limits) = (Handle::of(this), bake.limits());
        let found = handle.with_world(|world, host| {
            let grid = handle.grid(host);
            if !bake.takes(host.properties.collision_layer) || !grid.basis.determinant().is_normal()
            {
                return Ok((grid, Vec::new()));
            }
            let area = match limits {
                Some((limits, to_global)) => {
                    to_area((grid.affine_inverse() * to_global * limits).grow(0.5))?
                }
                None => world.content().bounds,
            };
            let advice = "the navigation bake, which needs a smaller box (set the NavigationMesh's filter_baking_aabb, under Filters)";
            let faces = world.collision_faces(area).map_err(|error| error.within(advice))?;
            Ok((grid, faces))
        });
        let Some((grid, faces)) = handle.report_error(found) else { return };
        for (chunk, mut triangles) in faces {
            // A mirror would turn the floors into ceilings.
            if grid.basis.determinant() < 0.0 {
                triangles.reverse();
            }
            let origin = from_dvec(to_affine(grid).transform_point3(chunk.area().min.as_dvec3()));
            let corners = triangles.iter().map(|corner| Vector3::from_array(corner.to_array()));
            bake.add(corners.collect(), Transform3D::new(grid.basis, origin));
        }
    }
}
