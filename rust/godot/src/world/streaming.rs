//! Asking after streaming, and telling it about bodies.

use godot::classes::{ArrayMesh, ConcavePolygonShape3D};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::Error;

use super::VoxelWorld;
use super::monitors::counters;
use crate::convert::{to_area, to_chunk};

#[godot_api(secondary)]
impl VoxelWorld {
    /// Gives `body` solid ground before every physics step, wherever it is and however fast it
    /// moves. A body that is freed is forgotten.
    #[func]
    fn track_body(&mut self, body: Option<Gd<Node3D>>) -> Code {
        let body = body.ok_or_else(|| Error::invalid("the body", "null", "a Node3D"));
        let tracked = body.map(|body| self.presence.tracking.track(body));
        self.code(tracked)
    }

    /// Undoes `track_body`.
    #[func]
    fn untrack_body(&mut self, body: Option<Gd<Node3D>>) {
        if let Some(body) = body {
            self.presence.tracking.untrack(&body);
        }
    }

    /// Whether the area's chunks within the bounds have current meshes, and current colliders
    /// wherever they are within `collision_distance`.
    #[func]
    fn is_area_ready(&mut self, area: Aabb) -> bool {
        self.follow_scene();
        self.ok(to_area(area)).is_some_and(|area| self.world().is_area_ready(area))
    }

    /// How much of the view has been built, from 0 to 1.
    #[func]
    fn get_load_progress(&mut self) -> f64 {
        self.follow_scene();
        self.world().load_progress()
    }

    /// Counters, for profiling. `chunks_loaded`, `meshes`, `colliders` and `horizon_tiles` are what exists
    /// now, and `meshes_hidden` is how many of the meshes are not drawn.
    /// `meshes_built`, `colliders_built` and `jobs_skipped` are totals. `jobs_pending` is all work
    /// that is not yet on screen. `edited_cells` counts saved edits too. `block_bytes`,
    /// `light_bytes` and `edit_bytes` are the memory that chunks, light and edits take.
    #[func]
    fn get_stats(&mut self) -> VarDictionary {
        self.follow_scene();
        let mut dictionary = VarDictionary::new();
        for (name, count) in counters(&self.world().stats()) {
            dictionary.set(name, count);
        }
        dictionary
    }

    // For the project's own tests. Names with an underscore are not public.

    #[func]
    fn _get_help() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|class| GString::from(&class)).collect()
    }
    #[func]
    fn _get_chunk_mesh(&mut self, chunk: Vector3i) -> Option<Gd<ArrayMesh>> {
        self.runtime().stage.meshes.get(to_chunk(chunk))
    }

    #[func]
    fn _get_chunk_shape(&mut self, chunk: Vector3i) -> Option<Gd<ConcavePolygonShape3D>> {
        self.runtime().stage.colliders.get(to_chunk(chunk))
    }
}
