//! The faces of blocks that are no part of the terrain.

use glam::Vec3;

use super::{CompactMesh, Extra, Ingredient, Mesh, Share, merge};
use crate::blocks::registry::Registry;

impl Mesh {
    /// Has the faces take their light from what they are drawn as, and the mean of their biomes' tints.
    pub(crate) fn set_lone(&mut self, registry: &Registry) {
        let appearances = registry.biome_tints();
        for surface in &mut self.0 {
            let extras = surface.vertices.iter().map(|vertex| {
                let mut extra = Extra::LONE;
                if let Some(tints) = appearances.tint_number((vertex.packed >> 17) as u16) {
                    extra.set_tint(appearances.mean_tint(tints));
                }
                extra
            });
            surface.extras = extras.collect();
        }
    }

    /// One of several chunks' meshes, each with its offset.
    pub(crate) fn joined(parts: impl Iterator<Item = (Self, Vec3)>) -> Self {
        let share = Share { outer: true, caves: true };
        let parts = parts.map(|(mesh, offset)| Ingredient {
            mesh: CompactMesh::new(&mesh).into(),
            share,
            offset,
        });
        merge(&parts.collect::<Vec<_>>()).0
    }
}
