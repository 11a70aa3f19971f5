//! A way in to the mesher, for the benchmarks that set it beside others.

use glam::IVec3;

use crate::base::coords::ChunkPos;
use crate::blocks::chunk::Chunk;
use crate::blocks::registry::{Registry, flag};
use crate::mesh::{Mesh, Mesher, Neighbourhood, Rules};
use crate::world::Content;

/// A mesher.
#[derive(Default)]
pub struct Bench(Box<Mesher>);

impl Bench {
    /// All that streaming does for a chunk without light, from its stored blocks to its vertices.
    pub fn mesh(
        &mut self,
        registry: &Registry,
        ambient_occlusion: bool,
        chunk: impl Fn(IVec3) -> Chunk,
    ) -> Mesh {
        let (at, bounds) = (ChunkPos(IVec3::ZERO), Content::DEFAULT_BOUNDS);
        let rules = Rules { registry, bounds, draw_bounds: false, ambient_occlusion };
        if Neighbourhood::is_faceless(at, rules, (flag::DRAWN, flag::OPAQUE), &chunk) {
            return Mesh::default();
        }
        self.0.load(&Neighbourhood::gather(at, chunk), rules);
        self.0.mesh(rules, None)
    }
}
