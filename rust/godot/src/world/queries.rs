//! Rays, questions about the land and its light, and conversions between positions, cells and chunks.

use godot::prelude::*;
use voxel_core::glam::DVec3;
use voxel_core::{Channel, Error};

use super::VoxelWorld;
use super::handle::{Handle, Host};
use crate::convert::{
    from_area, from_dvec, from_ivec, from_markers, saturated, to_affine, to_cell, to_chunk, to_dvec,
};
use crate::hit::{Ray, VoxelHit};

#[godot_api(secondary)]
impl VoxelWorld {
    /// The first block along a ray in global space, or null. Only blocks whose `ray_layers` share
    /// a bit with `mask` are hit; water is on layer 2. Add `RAY_SKIP_SLICED` to hit only what is drawn.
    /// The ray may be up to 16,384 blocks long.
    #[func]
    #[cfg(false)] // This gives the editor its help text. `hot_methods.rs` has the method itself.
    fn raycast(
        &mut self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f64,
        #[opt(default = 1)] mask: i64,
    ) -> Option<Gd<VoxelHit>> {
    }

    /// The y of the cell above the highest block with collision at `x` and `z`, edits included.
    /// Where there is none, or outside the bounds, it is `bounds_min.y`.
    #[func(gd_self)]
    fn get_surface_height(this: Gd<Self>, x: i64, z: i64) -> i64 {
        let handle = Handle::of(&this);
        let height = handle.ask(|world| world.surface_height(saturated(x), saturated(z)));
        height
            .or_else(|| handle.lock(|_, host| host.properties.bounds_min.y).ok())
            .unwrap_or_default()
            .into()
    }

    /// A point for a character's feet, in global space: on dry, open ground near the origin, or in a cavern
    /// if a `VoxelNoiseSource`'s rock reaches the top of the bounds. If there is none, it is the top of the bounds, with a message.
    #[func(gd_self)]
    fn find_spawn(this: Gd<Self>) -> Vector3 {
        let handle = Handle::of(&this);
        let found = handle.with_world(|world, host| {
            Ok((world.find_spawn(), world.content().bounds, handle.grid(host)))
        });
        let Some((cell, bounds, grid)) = handle.report_error(found) else { return Vector3::ZERO };
        let no_ground = || {
            Error::invalid(
                "the ground near the origin",
                "all water or air",
                "dry somewhere, for a spawn",
            )
        };
        let cell = handle.report_error(cell.ok_or_else(no_ground));
        let cell = cell.map_or(bounds.center().0.with_y(bounds.max.y), |cell| cell.0);
        from_dvec(to_affine(grid).transform_point3(cell.as_dvec3() + DVec3::new(0.5, 0.0, 0.5)))
    }

    /// The name of the biome at `cell`: one of the source's, or `beach`, `river`, `lake` or `sea`. Empty
    /// outside the bounds, and for a source without biomes.
    #[func(gd_self)]
    fn get_biome(this: Gd<Self>, cell: Vector3i) -> StringName {
        Handle::of(&this)
            .ask(|world| Ok(world.biome(to_cell(cell)).unwrap_or_default().into()))
            .unwrap_or_default()
    }

    /// The sky light at `cell`, from 0 to 15, whatever `daylight` is. It is -1 where the world is
    /// not yet lit, and with `lighting` off.
    #[func(gd_self)]
    fn get_sky_light(this: Gd<Self>, cell: Vector3i) -> i64 {
        Handle::of(&this).light(cell, Channel::Sky)
    }

    /// The light from blocks at `cell`, from 0 to 15: of coloured light, that of the brightest colour. It is -1
    /// where the world is not yet lit, and with `lighting` off.
    #[func(gd_self)]
    fn get_block_light(this: Gd<Self>, cell: Vector3i) -> i64 {
        Handle::of(&this).light(cell, Channel::Block)
    }

    /// The structure called `name` that is nearest to the cell `near`, with the `id`, `name`, `area`
    /// and `markers` that `structure_loaded` gives. Empty if there is none within 16 times
    /// `site_spacing`, or for a scattered one within 768 blocks.
    #[func(gd_self)]
    fn find_structure(this: Gd<Self>, name: StringName, near: Vector3i) -> VarDictionary {
        let mut found = VarDictionary::new();
        let nearest = Handle::of(&this)
            .ask(|world| Ok(world.find_structure(&name.to_string(), to_cell(near))));
        if let Some(structure) = nearest.flatten() {
            found.set("id", structure.id);
            found.set("name", &name);
            found.set("area", from_area(structure.area));
            found.set("markers", &from_markers(&structure.markers));
        }
        found
    }

    /// The cell that holds `position`, which is in the node's space.
    #[func]
    fn local_to_map(&self, position: Vector3) -> Vector3i {
        from_ivec((to_dvec(position) / self.get_cell_size()).floor().as_ivec3())
    }

    /// The centre of `cell`, in the node's space.
    #[func]
    fn map_to_local(&self, cell: Vector3i) -> Vector3 {
        from_dvec((to_cell(cell).0.as_dvec3() + 0.5) * self.get_cell_size())
    }

    /// The chunk that holds `cell`. A chunk is 16 cells along each edge.
    #[func]
    fn cell_to_chunk(&self, cell: Vector3i) -> Vector3i {
        from_ivec(to_cell(cell).chunk().0)
    }

    /// The cells of `chunk`.
    #[func]
    fn get_chunk_area(&self, chunk: Vector3i) -> Aabb {
        from_area(to_chunk(chunk).area())
    }
}

impl Handle {
    #[inline]
    pub fn raycast(
        &self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f64,
        mask: i64,
    ) -> Option<Gd<VoxelHit>> {
        let hit = self.with_world(|world, host| {
            // A mask such as -1 or ~2 has every high bit, and means only its layers.
            let slice = (mask > 0 && mask & VoxelWorld::RAY_SKIP_SLICED != 0)
                .then(|| host.properties.slice());
            let ceiling = slice.flatten().unwrap_or(i32::MAX);
            let mask = if mask == VoxelWorld::RAY_SKIP_SLICED { 1 } else { mask };
            let ray = Ray::new(origin, direction, self.grid(host))?;
            let hit = world.raycast_below(ceiling, ray.in_cells, max_distance, mask as u32)?;
            Ok(hit.map(|hit| {
                let corners = world.outline(&hit);
                VoxelHit::new(world.registry(), hit, corners, &ray)
            }))
        });
        self.report_error(hit)?.map(Gd::from_object)
    }

    /// From cells to global space. Other threads get the node's place as the main thread last saw it.
    #[inline]
    pub fn grid(&self, host: &mut Host) -> Transform3D {
        if self.may_touch_node() {
            let is_in_tree = host.presence.is_some();
            host.last_transform = if is_in_tree {
                self.node.get_global_transform()
            } else {
                self.node.get_transform()
            };
        }
        host.last_transform.scaled_local(Vector3::splat(host.properties.cell_size as f32))
    }

    fn light(&self, cell: Vector3i, channel: Channel) -> i64 {
        self.ask(|world| Ok(world.light(to_cell(cell), channel))).flatten().map_or(-1, i64::from)
    }
}
