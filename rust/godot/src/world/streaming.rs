//! Asking after streaming, and telling it about bodies.

use godot::classes::{ArrayMesh, ConcavePolygonShape3D};
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::HostedWorld;
use voxel_core::{Error, Result};

use super::VoxelWorld;
use super::handle::Handle;
use super::monitors::counters;
use crate::convert::{to_area, to_chunk};
use crate::survey::Moment;

#[godot_api(secondary)]
impl VoxelWorld {
    /// Gives `body` solid ground before every physics step, wherever it is and however fast it
    /// moves. A body that is freed is forgotten.
    #[func(gd_self)]
    fn track_body(this: Gd<Self>, body: Option<Gd<Node3D>>) -> Code {
        let (handle, body) =
            (Handle::of(&this), body.ok_or_else(|| Error::invalid("the body", "null", "a Node3D")));
        handle.report_code(body.and_then(|body| handle.lock(|_, host| host.tracking.track(body))))
    }

    /// Undoes `track_body`.
    #[func(gd_self)]
    fn untrack_body(this: Gd<Self>, body: Option<Gd<Node3D>>) {
        if let Some(body) = body {
            let handle = Handle::of(&this);
            handle.report_error(handle.lock(|_, host| host.tracking.untrack(&body)));
        }
    }

    /// Whether the area's chunks within the bounds have current meshes, and current colliders
    /// wherever they are within `collision_distance`. Around an observer with a view of 0, colliders and light
    /// are enough.
    #[func(gd_self)]
    fn is_area_ready(this: Gd<Self>, area: Aabb) -> bool {
        Handle::of(&this).ask_of_streaming(|world| Ok(world.is_area_ready(to_area(area)?)))
    }

    /// How much of the view has been built, from 0 to 1.
    #[func(gd_self)]
    fn get_load_progress(this: Gd<Self>) -> f64 {
        Handle::of(&this).ask_of_streaming(|world| Ok(world.load_progress()))
    }

    /// Counters, for profiling. `chunks_loaded`, `meshes`, `colliders` and `horizon_tiles` are what exists
    /// now, and `meshes_hidden` is how many of the meshes are not drawn. `batches` is how many large
    /// meshes the distant ones are merged into.
    /// `meshes_built`, `colliders_built` and `jobs_skipped` are totals. `jobs_pending` is all work
    /// that is not yet on screen. `edited_cells` counts saved edits too. `block_bytes`,
    /// `light_bytes` and `edit_bytes` are the memory that chunks, light and edits take. `cells_awake` wait for
    /// a turn in the simulated area, and `cell_updates` is the total of such turns.
    #[func(gd_self)]
    fn get_stats(this: Gd<Self>) -> VarDictionary {
        let (stats, mut dictionary) =
            (Handle::of(&this).ask_of_streaming(|world| Ok(world.stats())), VarDictionary::new());
        counters(&stats).for_each(|(name, count)| dictionary.set(name, count));
        dictionary
    }

    // For the project's own tests. Names with an underscore are not public.

    #[func]
    fn _get_help() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|class| GString::from(&class)).collect()
    }

    #[func(gd_self)]
    fn _get_chunk_mesh(this: Gd<Self>, chunk: Vector3i) -> Option<Gd<ArrayMesh>> {
        let (handle, chunk) = (Handle::of(&this), to_chunk(chunk));
        handle
            .lock(|world, host| Some(host.stage.meshes.get(chunk, &world.chunk_mesh(chunk)?)))
            .ok()?
    }

    #[func(gd_self)]
    fn _get_meshes(this: Gd<Self>) -> Array<Gd<ArrayMesh>> {
        Handle::of(&this).lock(|_, host| host.stage.meshes.all().collect()).unwrap_or_default()
    }

    #[func(gd_self)]
    fn _get_chunk_shape(this: Gd<Self>, chunk: Vector3i) -> Option<Gd<ConcavePolygonShape3D>> {
        Handle::of(&this).lock(|_, host| host.stage.colliders.get(to_chunk(chunk))).ok()?
    }
}

impl Handle {
    /// Answers for the observers as they stand now, even if they have only just moved.
    fn ask_of_streaming<T: Default>(&self, ask: impl Fn(&HostedWorld) -> Result<T>) -> T {
        let answer = self.with_world(|world, host| {
            if self.may_touch_node() {
                self.follow_scene(Moment::Call, world, host);
            }
            world.follow_edits();
            ask(world)
        });
        self.report_error(answer).unwrap_or_default()
    }
}
