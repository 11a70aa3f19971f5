//! Questions about many cells at once.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, Vec3};

use super::HostedWorld;
use crate::base::coords::{Area, Cell, ChunkPos};
use crate::base::error::Result;
use crate::query::{Hit, Map, census, map, ray};
use crate::view::collision_faces;

impl HostedWorld {
    /// How many blocks of each id the area has, apart from air.
    pub fn count_blocks(&mut self, area: Area) -> Result<BTreeMap<u16, u64>> {
        census::count(&mut self.world.terrain, area)
    }

    /// The cells with one of `ids` that are nearest to the area's middle, the nearest first.
    pub fn find_blocks(&mut self, area: Area, ids: &[i64], max_count: i64) -> Result<Vec<Cell>> {
        census::find(&mut self.world.terrain, area, ids, max_count)
    }

    /// `corner` and `size` are in cells along x and z, and a pixel is `step` cells wide.
    pub fn create_map(&mut self, corner: IVec2, size: IVec2, step: i64) -> Result<Map> {
        map::create(&mut self.world.terrain, corner, size, step)
    }

    /// The triangles of the collider of each chunk that the area touches, whether or not it is streamed.
    pub fn collision_faces(&mut self, area: Area) -> Result<Vec<(ChunkPos, Vec<Vec3>)>> {
        let settings = self.settings();
        collision_faces(&mut self.world.terrain, &settings, area)
    }

    /// Like [`World::raycast`](crate::World::raycast), as if there were no block from `height` up.
    pub fn raycast_below(
        &mut self,
        height: i32,
        [origin, direction]: [DVec3; 2],
        max_distance: f64,
        mask: u32,
    ) -> Result<Option<Hit>> {
        ray::cast(&mut self.world.terrain, height, [origin, direction], max_distance, mask)
    }
}
