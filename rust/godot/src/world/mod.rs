//! The `VoxelWorld` node: its properties and signals. Each group of methods has a file beside this.

mod authoring;
mod blocks;
mod content;
pub mod hot_methods;
mod level;
mod lifecycle;
mod loan;
mod monitors;
mod queries;
mod runtime;
mod saving;
mod slots;
mod streaming;
mod walking;
mod warnings;

use std::time::Duration;

use godot::classes::PhysicsMaterial;
use godot::prelude::*;
use voxel_core::limits::{MAX_BACKUPS, MAX_DISTANCE, MAX_HORIZON};
use voxel_core::{Content, Settings, World};

use crate::convert::from_ivec;
use crate::resources::{SOURCE_CLASSES, VoxelBlockSet};
use content::Outdated;
use lifecycle::Presence;
use loan::Home;
use saving::SaveState;
use warnings::Problems;

/// A blocky world that can be changed anywhere. With nothing set, it shows a landscape around
/// the current camera.
///
/// A *cell* is a block's position; cell (0, 0, 0) spans (0, 0, 0) to (1, 1, 1) times `cell_size`
/// in the node's space. An *area* is an `AABB` in cells, rounded outward, without its `end`. Reads,
/// edits and rays work on every cell within the bounds, whether or not it has been streamed.
///
/// In the editor it shows a preview, and what is built there, by hand or by a tool script, is stored
/// in the scene and lies under the player's edits.
///
/// A method that is given bad input changes nothing, prints one message, and returns an error or
/// null.
///
/// ```gdscript
/// var world := VoxelWorld.new()
/// add_child(world)
/// world.open_slot("My world")
/// world.fill_sphere(Vector3i(0, 8, -16), 4.0, world.get_block_id(&"stone"))
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct VoxelWorld {
    /// The types of block. With none, the built-in set.
    #[export_group(name = "Content")]
    #[export]
    #[var(set)]
    blocks: Option<Gd<VoxelBlockSet>>,
    /// The terrain before any edit. With none, a default `VoxelLandscape`. Setting a
    /// `VoxelVolume` sets the bounds to its size.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = SOURCE_CLASSES)]
    source: Option<Gd<Resource>>,
    /// The same seed gives the same terrain. Opening a slot replaces it with the slot's.
    #[export]
    #[var(set)]
    world_seed: i64,
    /// The lowest cell that exists.
    #[export]
    #[var(set)]
    #[init(val = from_ivec(Content::DEFAULT_BOUNDS.min))]
    bounds_min: Vector3i,
    /// The first cell beyond the world on each axis.
    #[export]
    #[var(set)]
    #[init(val = from_ivec(Content::DEFAULT_BOUNDS.max))]
    bounds_max: Vector3i,
    /// Whether the sides and the bottom of the bounds have faces. The top always has. Until it is
    /// set, it is on only for a `VoxelVolume` source.
    #[var(get, set, usage_flags = [EDITOR])]
    draw_bounds: PhantomVar<bool>,
    /// What `draw_bounds` was set to, or -1. Scenes keep this, since `false` may not be the default.
    #[var(get = _get_bounds_choice, set = _set_bounds_choice, usage_flags = [STORAGE, INTERNAL])]
    #[init(val = -1)]
    _bounds_choice: i64,
    #[var(get = _get_authored_edits, set = _set_authored_edits, usage_flags = [STORAGE, INTERNAL])]
    _authored_edits: PackedByteArray,
    /// The edge of a block, in the node's space.
    #[export(range = (0.001, 1000.0, 0.001, exp, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    cell_size: f64,

    /// The horizontal radius around each observer within which chunks are drawn.
    #[export_group(name = "Streaming")]
    #[export(range = (0.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    view_distance: PhantomVar<i64>,
    /// The horizontal radius around each observer within which chunks are solid. At 0, only
    /// tracked bodies get colliders.
    #[export(range = (0.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    collision_distance: PhantomVar<i64>,
    /// The horizontal radius of the coarse terrain beyond `view_distance`. It has no colliders. The
    /// camera's `far` must reach it.
    #[export(range = (0.0, MAX_HORIZON as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    horizon_distance: PhantomVar<i64>,
    /// How many chunks a frame rebuilds after edits, nearest first.
    #[export(range = (1.0, 4096.0))]
    #[var(get, set)]
    rebuilds_per_frame: PhantomVar<i64>,
    /// How long each frame may spend on installing and freeing chunks.
    #[export(range = (0.0, 1000.0, 0.1, exp, suffix = "ms"))]
    #[var(get, set)]
    frame_budget_ms: PhantomVar<f64>,
    /// The same, until the first view is complete.
    #[export(range = (0.0, 1000.0, 0.1, exp, suffix = "ms"))]
    #[var(get, set)]
    loading_budget_ms: PhantomVar<f64>,

    /// Whether corners are darkened.
    #[export_group(name = "Look")]
    #[export]
    #[var(get, set)]
    ambient_occlusion: PhantomVar<bool>,
    /// Whether sky light and block light are worked out. If not, all is in full sky light.
    #[export]
    #[var(get, set)]
    lighting: PhantomVar<bool>,
    /// Whether caves are left undrawn while neither the camera nor an observer can see into them. It
    /// needs `lighting`. Give any other camera that goes underground a `VoxelObserver`.
    #[export]
    #[init(val = true)]
    cave_culling: bool,
    /// How bright sky light is, from night to day. Changing it rebuilds nothing.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    daylight: f64,

    /// The physics layers that the terrain is on.
    #[export_group(name = "Physics")]
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: i64,
    /// The physics layers that the terrain scans.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_mask: i64,
    /// The terrain's friction and bounce.
    #[export]
    #[var(set)]
    physics_material: Option<Gd<PhysicsMaterial>>,

    /// The folder that holds the slots. A change applies to the slots opened after it.
    #[export_group(name = "Saving")]
    #[export]
    #[var(set)]
    #[init(val = "user://saves".into())]
    save_folder: GString,
    /// The slot to open on entering the tree, if any. `open_slot` and `close_slot` set it.
    #[export]
    save_slot: GString,
    /// How often the open slot is saved in the background, if anything changed. 0 is never.
    #[export(range = (0.0, 3600.0, 1.0, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 60.0)]
    autosave_seconds: f64,
    /// How many earlier saves a slot keeps.
    #[export(range = (0.0, MAX_BACKUPS as f64))]
    #[var(set)]
    #[init(val = World::DEFAULT_BACKUP_COUNT as i64)]
    backup_count: i64,

    /// What is outlined: a sum of the `DEBUG_` constants. The editor's Visible Collision Shapes
    /// outlines the colliders too.
    #[export_group(name = "Debug")]
    #[export(flags = (Chunks = 1, Colliders = 2))]
    debug_draw: i64,

    settings: Settings,
    /// The area of the `VoxelVolume` source that the bounds were last fitted to.
    level_area: Option<voxel_core::Area>,
    outdated: Outdated,
    /// Made on first use, so that a scene can load on any thread.
    runtime: Home,
    presence: Presence,
    save_state: SaveState,
    problems: Problems,
    last_error: String,
    base: Base<Node3D>,
}

#[godot_api]
impl VoxelWorld {
    /// The id of empty space.
    #[constant]
    const AIR: i64 = 0;
    /// Outlines each chunk that has a mesh.
    #[constant]
    const DEBUG_CHUNKS: i64 = 1;
    /// Outlines the triangles of each collider.
    #[constant]
    const DEBUG_COLLIDERS: i64 = 2;

    /// A block's type or state has changed. It is emitted later in the frame, not during the edit.
    #[signal]
    fn block_changed(cell: Vector3i, old_id: i64, new_id: i64);
    /// Any block in the area may have changed: after a fill, or in place of more than 4,096
    /// `block_changed` signals in one frame.
    #[signal]
    fn area_changed(area: Aabb);
    /// Streaming has built a chunk, whether or not it has faces.
    #[signal]
    fn chunk_loaded(chunk: Vector3i);
    /// Streaming is letting go of a chunk. Its blocks and data can still be read and set.
    #[signal]
    fn chunk_unloading(chunk: Vector3i);
    /// Streaming has built the middle of a site, or of a scattered structure that has markers. It is
    /// emitted on every load, with the same `id`. `markers` has an array of cells for each name.
    #[signal]
    fn structure_loaded(id: i64, name: StringName, area: Aabb, markers: VarDictionary);
    /// The meshes and colliders around all observers have become current.
    #[signal]
    fn view_ready();
    /// A save is about to be made. What handlers set becomes part of it. On quitting, their
    /// nodes may have left the tree already.
    #[signal]
    fn saving();
    /// A save is on disk.
    #[signal]
    fn saved();
    /// A save failed, or `save_slot` could not be opened. The next save includes all that this lacked.
    #[signal]
    fn save_failed(message: GString);
    /// The slot was damaged. The message says what was done, and what was lost.
    #[signal]
    fn save_recovered(message: GString);
    /// The slot was made on a different source than the world's.
    #[signal]
    fn source_mismatch(message: GString);

    #[func]
    fn set_blocks(&mut self, value: Option<Gd<VoxelBlockSet>>) {
        self.blocks = value;
        self.outdated.mark(Outdated::BLOCKS);
    }

    #[func]
    fn set_source(&mut self, value: Option<Gd<Resource>>) {
        self.source = value;
        self.outdated.mark(Outdated::SOURCE);
        self.fit_to_level();
    }

    #[func]
    fn set_world_seed(&mut self, value: i64) {
        self.change_seed(value);
    }

    #[func]
    fn set_bounds_min(&mut self, value: Vector3i) {
        self.bounds_min = value;
        self.outdated.mark(Outdated::BOUNDS);
    }

    #[func]
    fn set_bounds_max(&mut self, value: Vector3i) {
        self.bounds_max = value;
        self.outdated.mark(Outdated::BOUNDS);
    }

    #[func]
    fn set_cell_size(&mut self, value: f64) {
        // A runtime that is on loan has the old size with it.
        self.runtime.get();
        self.cell_size = self.checked("cell_size", value, 0.001..=1000.0).unwrap_or(self.cell_size);
    }

    #[func]
    fn get_draw_bounds(&self) -> bool {
        self.settings.draw_bounds
    }

    #[func]
    fn set_draw_bounds(&mut self, value: bool) {
        self._set_bounds_choice(value.into());
    }

    #[func]
    fn _get_bounds_choice(&self) -> i64 {
        self._bounds_choice
    }

    #[func]
    fn _set_bounds_choice(&mut self, value: i64) {
        self._bounds_choice = value;
        self.fit_to_level();
    }

    #[func]
    fn _get_authored_edits(&self) -> PackedByteArray {
        self.authored_bytes()
    }

    #[func]
    fn _set_authored_edits(&mut self, value: PackedByteArray) {
        self._authored_edits = value;
        self.outdated.mark(Outdated::AUTHORED);
    }

    #[func]
    fn get_ambient_occlusion(&self) -> bool {
        self.settings.ambient_occlusion
    }

    #[func]
    fn set_ambient_occlusion(&mut self, value: bool) {
        self.change_settings(|settings| settings.ambient_occlusion = value);
    }

    #[func]
    fn get_lighting(&self) -> bool {
        self.settings.lighting
    }

    #[func]
    fn set_lighting(&mut self, value: bool) {
        self.change_settings(|settings| settings.lighting = value);
    }

    #[func]
    fn set_daylight(&mut self, value: f64) {
        self.daylight = self.checked("daylight", value, 0.0..=1.0).unwrap_or(self.daylight);
    }

    #[func]
    fn get_view_distance(&self) -> i64 {
        self.settings.view_distance.into()
    }

    #[func]
    fn set_view_distance(&mut self, value: i64) {
        if let Some(value) = self.checked("view_distance", value, 0..=MAX_DISTANCE.into()) {
            self.change_settings(|settings| settings.view_distance = value as i32);
        }
    }

    #[func]
    fn get_collision_distance(&self) -> i64 {
        self.settings.collision_distance.into()
    }

    #[func]
    fn set_collision_distance(&mut self, value: i64) {
        if let Some(value) = self.checked("collision_distance", value, 0..=MAX_DISTANCE.into()) {
            self.change_settings(|settings| settings.collision_distance = value as i32);
        }
    }

    #[func]
    fn get_horizon_distance(&self) -> i64 {
        self.settings.horizon_distance.into()
    }

    #[func]
    fn set_horizon_distance(&mut self, value: i64) {
        if let Some(value) = self.checked("horizon_distance", value, 0..=MAX_HORIZON.into()) {
            self.change_settings(|settings| settings.horizon_distance = value as i32);
        }
    }

    #[func]
    fn get_rebuilds_per_frame(&self) -> i64 {
        self.settings.rebuilds_per_frame as i64
    }

    #[func]
    fn set_rebuilds_per_frame(&mut self, value: i64) {
        if let Some(value) = self.checked("rebuilds_per_frame", value, 1..=4096) {
            self.change_settings(|settings| settings.rebuilds_per_frame = value as usize);
        }
    }

    #[func]
    fn get_frame_budget_ms(&self) -> f64 {
        self.settings.frame_budget.as_nanos() as f64 / 1e6
    }

    #[func]
    fn set_frame_budget_ms(&mut self, value: f64) {
        if let Some(value) = self.checked("frame_budget_ms", value, 0.0..=1000.0) {
            self.change_settings(|settings| {
                settings.frame_budget = Duration::from_secs_f64(value / 1e3)
            });
        }
    }

    #[func]
    fn get_loading_budget_ms(&self) -> f64 {
        self.settings.loading_budget.as_nanos() as f64 / 1e6
    }

    #[func]
    fn set_loading_budget_ms(&mut self, value: f64) {
        if let Some(value) = self.checked("loading_budget_ms", value, 0.0..=1000.0) {
            self.change_settings(|settings| {
                settings.loading_budget = Duration::from_secs_f64(value / 1e3)
            });
        }
    }

    #[func]
    fn set_collision_layer(&mut self, value: i64) {
        self.collision_layer = value;
        self.configure_bodies();
    }

    #[func]
    fn set_collision_mask(&mut self, value: i64) {
        self.collision_mask = value;
        self.configure_bodies();
    }

    #[func]
    fn set_physics_material(&mut self, value: Option<Gd<PhysicsMaterial>>) {
        self.physics_material = value;
        self.configure_bodies();
    }

    #[func]
    fn set_save_folder(&mut self, value: GString) {
        self.save_folder = value;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_autosave_seconds(&mut self, value: f64) {
        self.autosave_seconds =
            self.checked("autosave_seconds", value, 0.0..=1e9).unwrap_or(self.autosave_seconds);
    }

    #[func]
    fn set_backup_count(&mut self, value: i64) {
        self.backup_count = self
            .checked("backup_count", value, 0..=MAX_BACKUPS as i64)
            .unwrap_or(self.backup_count);
    }
}
