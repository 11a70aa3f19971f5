//! The `VoxelWorld` node: its properties and signals, which godot-rust needs in one file. The node holds
//! only a handle, and each group of methods has a file beside this.

mod authoring;
mod blocks;
mod content;
mod edits;
mod frames;
mod handle;
pub mod hot_methods;
mod islands;
mod level;
mod lifecycle;
mod look;
mod main_thread;
mod monitors;
mod outdated;
mod placing;
mod presence;
mod properties;
mod queries;
mod saving;
mod signals;
mod simulation;
mod sleep;
mod slots;
mod streaming;
mod surveys;
mod walking;

use std::sync::Arc;
use std::time::Duration;

use godot::classes::PhysicsMaterial;
use godot::prelude::*;
use voxel_core::limits::{
    MAX_BACKUPS, MAX_DISTANCE, MAX_HEIGHT, MAX_HORIZON, MAX_SIMULATION_DISTANCE,
};

use crate::resources::{SOURCE_CLASSES, VoxelBlockSet};
pub use handle::Handle;
use hot_methods::Listing;
pub use outdated::{Outdated, Watcher};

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
    #[var(get, set)]
    blocks: PhantomVar<Option<Gd<VoxelBlockSet>>>,
    /// The terrain before any edit. With none, a new `VoxelLandscape`, which is landscape 1. Setting a
    /// `VoxelVolume` sets the bounds to its size.
    #[export]
    #[var(get, set, hint = RESOURCE_TYPE, hint_string = SOURCE_CLASSES)]
    source: PhantomVar<Option<Gd<Resource>>>,
    /// The same seed gives the same terrain. Opening a slot replaces it with the slot's.
    #[export]
    #[var(get, set)]
    world_seed: PhantomVar<i64>,
    /// The lowest cell that exists.
    #[export]
    #[var(get, set)]
    bounds_min: PhantomVar<Vector3i>,
    /// The first cell beyond the world on each axis.
    #[export]
    #[var(get, set)]
    bounds_max: PhantomVar<Vector3i>,
    /// Whether the sides and the bottom of the bounds have faces. The top always has. Until it is
    /// set, it is on only for a `VoxelVolume` source.
    #[var(get, set, usage_flags = [EDITOR])]
    draw_bounds: PhantomVar<bool>,
    /// What `draw_bounds` was set to, or -1. Scenes keep this, since `false` may not be the default.
    #[var(get = _get_bounds_choice, set = _set_bounds_choice, usage_flags = [STORAGE, INTERNAL])]
    _bounds_choice: PhantomVar<i64>,
    #[var(get = _get_authored_edits, set = _set_authored_edits, usage_flags = [STORAGE, INTERNAL])]
    _authored_edits: PhantomVar<PackedByteArray>,
    /// The edge of a block, in the node's space.
    #[export(range = (0.001, 1000.0, 0.001, exp, suffix = "m"))]
    #[var(get, set)]
    cell_size: PhantomVar<f64>,

    /// The horizontal radius around each observer within which chunks are drawn. At 0 none are, as on a
    /// server, and light and readiness follow `collision_distance`.
    #[export_group(name = "Streaming")]
    #[export(range = (0.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    view_distance: PhantomVar<i64>,
    /// The horizontal radius around each observer within which chunks are solid. At 0, only
    /// tracked bodies get colliders.
    #[export(range = (0.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    collision_distance: PhantomVar<i64>,
    /// How far above and below each observer chunks are drawn and solid. At 0, the whole height is.
    #[export(range = (0.0, MAX_HEIGHT as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    vertical_view_distance: PhantomVar<i64>,
    /// The horizontal radius of the coarse terrain beyond `view_distance`. It has no colliders. The
    /// camera's `far` must reach it.
    #[export(range = (0.0, MAX_HORIZON as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    horizon_distance: PhantomVar<i64>,
    /// Chunks further than this from every observer and camera, along X or Z, are merged into large meshes,
    /// which are much cheaper to draw. At 0 none are.
    #[export(range = (0.0, MAX_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    batch_distance: PhantomVar<i64>,
    /// How many meshes a frame rebuilds after edits, nearest first. Colliders wait only for the budget.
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
    /// Whether caves are left undrawn while no camera, in any viewport, and no observer can see into
    /// them. It needs `lighting`.
    #[export]
    #[var(get, set)]
    cave_culling: PhantomVar<bool>,
    /// How bright sky light is, from night to day. Changing it rebuilds nothing.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    daylight: PhantomVar<f64>,
    /// Blocks from this y up, in cells, are not drawn, and the rock below is capped: a cutaway for a view
    /// from above. Nothing else changes, and nothing is rebuilt. At `INF` there is no slice.
    #[export(range = (-64.0, 192.0, 1.0, or_greater, or_less, suffix = "blocks"))]
    #[var(get, set)]
    slice_height: PhantomVar<f64>,
    /// The render layers that the terrain is on, for the cull masks of cameras, lights and decals.
    #[export(flags_3d_render)]
    #[var(get, set)]
    render_layers: PhantomVar<i64>,
    /// One of `GeometryInstance3D`'s `SHADOW_CASTING_SETTING_` constants. A horizon that is drawn casts none.
    #[export(enum = (Off, On, DoubleSided, ShadowsOnly))]
    #[var(get, set)]
    cast_shadow: PhantomVar<i64>,
    /// One of `GeometryInstance3D`'s `GI_MODE_` constants.
    #[export(enum = (Disabled, Static, Dynamic))]
    #[var(get, set)]
    gi_mode: PhantomVar<i64>,

    /// The physics layers that the terrain is on.
    #[export_group(name = "Physics")]
    #[export(flags_3d_physics)]
    #[var(get, set)]
    collision_layer: PhantomVar<i64>,
    /// The physics layers that the terrain scans.
    #[export(flags_3d_physics)]
    #[var(get, set)]
    collision_mask: PhantomVar<i64>,
    /// The terrain's friction and bounce.
    #[export]
    #[var(get, set)]
    physics_material: PhantomVar<Option<Gd<PhysicsMaterial>>>,

    /// The horizontal radius around each observer within which liquids flow, blocks fall and ticks come. At 0
    /// nothing is simulated, and edits wake nothing. The editor never simulates.
    #[export_group(name = "Simulation")]
    #[export(range = (0.0, MAX_SIMULATION_DISTANCE as f64, 1.0, suffix = "blocks"))]
    #[var(get, set)]
    simulation_distance: PhantomVar<i64>,
    /// The mean time between two random ticks of one block.
    #[export(range = (1.0, 86_400.0, 0.1, exp, suffix = "s"))]
    #[var(get, set)]
    random_tick_seconds: PhantomVar<f64>,

    /// The folder that holds the slots. A change applies to the slots opened after it.
    #[export_group(name = "Saving")]
    #[export]
    #[var(get, set)]
    save_folder: PhantomVar<GString>,
    /// The slot to open on entering the tree, if any. `open_slot` and `close_slot` set it.
    #[export]
    #[var(get, set)]
    save_slot: PhantomVar<GString>,
    /// How often the open slot is saved in the background, if anything changed. 0 is never. A game that
    /// the editor runs saves each second instead, since Stop gives no warning.
    #[export(range = (0.0, 3600.0, 1.0, or_greater, suffix = "s"))]
    #[var(get, set)]
    autosave_seconds: PhantomVar<f64>,
    /// How many earlier saves a slot keeps.
    #[export(range = (0.0, MAX_BACKUPS as f64))]
    #[var(get, set)]
    backup_count: PhantomVar<i64>,

    /// What is outlined: a sum of the `DEBUG_` constants. The editor's Visible Collision Shapes
    /// outlines the colliders too.
    #[export_group(name = "Debug")]
    #[export(flags = (Chunks = 1, Colliders = 2))]
    #[var(get, set)]
    debug_draw: PhantomVar<i64>,

    #[init(val = Handle::with_ticker(base.to_init_gd()))]
    handle: Arc<Handle>,
    /// It is made once Godot has finished constructing the node.
    listing: Option<Listing>,
    base: Base<Node3D>,
}

#[godot_api]
impl VoxelWorld {
    /// The id of empty space.
    #[constant]
    const AIR: i64 = 0;
    /// Added to a mask of `raycast` that is not negative, it has the ray pass through the blocks that `slice_height` cuts away.
    #[constant]
    const RAY_SKIP_SLICED: i64 = 0x1_0000_0000;

    // These two give the editor its help text. `enums.rs` registers them.

    /// Outlines each chunk that has a mesh.
    #[constant]
    #[cfg(false)]
    const DEBUG_CHUNKS: i64 = 1;
    /// Outlines the triangles of each collider.
    #[constant]
    #[cfg(false)]
    const DEBUG_COLLIDERS: i64 = 2;

    /// A block's type or state has changed. It is emitted later in the frame, not during the edit.
    #[signal]
    fn block_changed(cell: Vector3i, old_id: i64, new_id: i64);
    /// Any block in the area may have changed: after a fill, or in place of more than 4,096
    /// `block_changed` signals in one frame.
    #[signal]
    fn area_changed(area: Aabb);
    /// The player's edits or data have changed in exactly these chunks. It is emitted once a frame, however
    /// many there are, and for the edits that come and go with `open_slot` and `close_slot`.
    #[signal]
    fn chunks_changed(chunks: Array<Vector3i>);
    /// A block's data was set, erased, or cleared by a change of its type. Past 4,096 in one frame, only
    /// `chunks_changed` reports the rest.
    #[signal]
    fn block_data_changed(cell: Vector3i);
    /// A random tick has come to a block with `random_ticks`, or one from `schedule_tick` to any. What the handler
    /// changes is part of this tick.
    #[signal]
    fn block_ticked(cell: Vector3i, id: i64);
    /// The simulation has taken a block away: it lost its support, or was washed away or crushed. The game may
    /// drop it as an item.
    #[signal]
    fn block_dislodged(cell: Vector3i, id: i64, properties: VarDictionary);
    /// A chunk that has edits or blocks with `random_ticks` is within `simulation_distance` again, after so
    /// many ticks outside it.
    #[signal]
    fn chunk_resumed(chunk: Vector3i, ticks_away: i64);
    /// Streaming has built a chunk, whether or not it has faces.
    #[signal]
    fn chunk_loaded(chunk: Vector3i);
    /// Streaming is letting go of a chunk. Its blocks and data can still be read and set. After `open_slot` it comes
    /// once the new slot is open, so store what belongs to the old one in `saving`.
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
    /// The slot was damaged, had lost files, or has met another history, such as another computer's. The
    /// message says what was done, and what was lost.
    #[signal]
    fn save_recovered(message: GString);
    /// The slot was made on a different source than the world's.
    #[signal]
    fn source_mismatch(message: GString);

    #[func]
    fn get_blocks(&self) -> Option<Gd<VoxelBlockSet>> {
        self.read(|own| own.blocks.clone())
    }

    #[func]
    fn set_blocks(&mut self, value: Option<Gd<VoxelBlockSet>>) {
        self.change_content(Outdated::BLOCKS, |own| own.blocks = value);
    }

    #[func]
    fn get_source(&self) -> Option<Gd<Resource>> {
        self.read(|own| own.source.clone())
    }

    #[func]
    fn set_source(&mut self, value: Option<Gd<Resource>>) {
        self.change_content(Outdated::SOURCE, |own| own.source = value);
        self.handle.fit_to_level();
    }

    #[func]
    fn get_world_seed(&self) -> i64 {
        self.read(|own| own.world_seed)
    }

    #[func]
    fn set_world_seed(&mut self, value: i64) {
        self.change_seed(value);
    }

    #[func]
    fn get_bounds_min(&self) -> Vector3i {
        self.read(|own| own.bounds_min)
    }

    #[func]
    fn set_bounds_min(&mut self, value: Vector3i) {
        self.change_content(Outdated::BOUNDS, |own| own.bounds_min = value);
    }

    #[func]
    fn get_bounds_max(&self) -> Vector3i {
        self.read(|own| own.bounds_max)
    }

    #[func]
    fn set_bounds_max(&mut self, value: Vector3i) {
        self.change_content(Outdated::BOUNDS, |own| own.bounds_max = value);
    }

    #[func]
    fn get_draw_bounds(&self) -> bool {
        self.settings().draw_bounds
    }

    #[func]
    fn set_draw_bounds(&mut self, value: bool) {
        self._set_bounds_choice(value.into());
    }

    #[func]
    fn _get_bounds_choice(&self) -> i64 {
        self.read(|own| own.bounds_choice.map_or(-1, i64::from))
    }

    #[func]
    fn _set_bounds_choice(&mut self, value: i64) {
        self.change(|own| own.bounds_choice = (value >= 0).then_some(value > 0));
        self.handle.fit_to_level();
    }

    #[func]
    fn _get_authored_edits(&self) -> PackedByteArray {
        self.handle.authored_bytes()
    }

    #[func]
    fn _set_authored_edits(&mut self, value: PackedByteArray) {
        self.change_content(Outdated::AUTHORED, |own| own.authored_edits = value);
    }

    #[func]
    fn get_cell_size(&self) -> f64 {
        self.read(|own| own.cell_size)
    }

    #[func]
    fn set_cell_size(&mut self, value: f64) {
        self.set_within("cell_size", value, 0.001..=1000.0, |own| &mut own.cell_size);
    }

    #[func]
    fn get_view_distance(&self) -> i64 {
        self.settings().view_distance.into()
    }

    #[func]
    fn set_view_distance(&mut self, value: i64) {
        if let Some(value) = self.handle.checked("view_distance", value, 0..=MAX_DISTANCE.into()) {
            self.handle.change_settings(|settings| settings.view_distance = value as i32);
        }
    }

    #[func]
    fn get_collision_distance(&self) -> i64 {
        self.settings().collision_distance.into()
    }

    #[func]
    fn set_collision_distance(&mut self, value: i64) {
        if let Some(value) =
            self.handle.checked("collision_distance", value, 0..=MAX_DISTANCE.into())
        {
            self.handle.change_settings(|settings| settings.collision_distance = value as i32);
        }
    }

    #[func]
    fn get_vertical_view_distance(&self) -> i64 {
        self.settings().vertical_view_distance.into()
    }

    #[func]
    fn set_vertical_view_distance(&mut self, value: i64) {
        if let Some(value) =
            self.handle.checked("vertical_view_distance", value, 0..=MAX_HEIGHT.into())
        {
            self.handle.change_settings(|settings| settings.vertical_view_distance = value as i32);
        }
    }

    #[func]
    fn get_horizon_distance(&self) -> i64 {
        self.settings().horizon_distance.into()
    }

    #[func]
    fn set_horizon_distance(&mut self, value: i64) {
        if let Some(value) = self.handle.checked("horizon_distance", value, 0..=MAX_HORIZON.into())
        {
            self.handle.change_settings(|settings| settings.horizon_distance = value as i32);
        }
    }

    #[func]
    fn get_batch_distance(&self) -> i64 {
        self.settings().batch_distance.into()
    }

    #[func]
    fn set_batch_distance(&mut self, value: i64) {
        if let Some(value) = self.handle.checked("batch_distance", value, 0..=MAX_DISTANCE.into()) {
            self.handle.change_settings(|settings| settings.batch_distance = value as i32);
        }
    }

    #[func]
    fn get_rebuilds_per_frame(&self) -> i64 {
        self.settings().rebuilds_per_frame as i64
    }

    #[func]
    fn set_rebuilds_per_frame(&mut self, value: i64) {
        if let Some(value) = self.handle.checked("rebuilds_per_frame", value, 1..=4096) {
            self.handle.change_settings(|settings| settings.rebuilds_per_frame = value as usize);
        }
    }

    #[func]
    fn get_frame_budget_ms(&self) -> f64 {
        self.settings().frame_budget.as_nanos() as f64 / 1e6
    }

    #[func]
    fn set_frame_budget_ms(&mut self, value: f64) {
        if let Some(value) = self.handle.checked("frame_budget_ms", value, 0.0..=1000.0) {
            self.handle.change_settings(|settings| {
                settings.frame_budget = Duration::from_secs_f64(value / 1e3)
            });
        }
    }

    #[func]
    fn get_loading_budget_ms(&self) -> f64 {
        self.settings().loading_budget.as_nanos() as f64 / 1e6
    }

    #[func]
    fn set_loading_budget_ms(&mut self, value: f64) {
        if let Some(value) = self.handle.checked("loading_budget_ms", value, 0.0..=1000.0) {
            self.handle.change_settings(|settings| {
                settings.loading_budget = Duration::from_secs_f64(value / 1e3)
            });
        }
    }

    #[func]
    fn get_ambient_occlusion(&self) -> bool {
        self.settings().ambient_occlusion
    }

    #[func]
    fn set_ambient_occlusion(&mut self, value: bool) {
        self.handle.change_settings(|settings| settings.ambient_occlusion = value);
    }

    #[func]
    fn get_lighting(&self) -> bool {
        self.settings().lighting
    }

    #[func]
    fn set_lighting(&mut self, value: bool) {
        self.handle.change_settings(|settings| settings.lighting = value);
    }

    #[func]
    fn get_cave_culling(&self) -> bool {
        self.read(|own| own.cave_culling)
    }

    #[func]
    fn set_cave_culling(&mut self, cave_culling: bool) {
        self.change(|own| own.cave_culling = cave_culling);
    }

    #[func]
    fn get_daylight(&self) -> f64 {
        self.read(|own| own.daylight)
    }

    #[func]
    fn set_daylight(&mut self, value: f64) {
        self.set_within("daylight", value, 0.0..=1.0, |own| &mut own.daylight);
    }

    #[func]
    fn get_slice_height(&self) -> f64 {
        self.read(|own| own.slice_height)
    }

    #[func]
    fn set_slice_height(&mut self, value: f64) {
        let any = f64::NEG_INFINITY..=f64::INFINITY;
        self.set_within("slice_height", value, any, |own| &mut own.slice_height);
    }

    #[func]
    fn get_render_layers(&self) -> i64 {
        self.read(|own| own.rendering.layers)
    }

    #[func]
    fn set_render_layers(&mut self, value: i64) {
        self.set_within("render_layers", value, 0..=u32::MAX.into(), |own| {
            &mut own.rendering.layers
        });
    }

    #[func]
    fn get_cast_shadow(&self) -> i64 {
        self.read(|own| own.rendering.cast_shadow)
    }

    #[func]
    fn set_cast_shadow(&mut self, value: i64) {
        self.set_within("cast_shadow", value, 0..=3, |own| &mut own.rendering.cast_shadow);
    }

    #[func]
    fn get_gi_mode(&self) -> i64 {
        self.read(|own| own.rendering.gi_mode)
    }

    #[func]
    fn set_gi_mode(&mut self, value: i64) {
        self.set_within("gi_mode", value, 0..=2, |own| &mut own.rendering.gi_mode);
    }

    #[func]
    fn get_collision_layer(&self) -> i64 {
        self.read(|own| own.collision_layer)
    }

    #[func]
    fn set_collision_layer(&mut self, value: i64) {
        self.change_bodies(|own| own.collision_layer = value);
    }

    #[func]
    fn get_collision_mask(&self) -> i64 {
        self.read(|own| own.collision_mask)
    }

    #[func]
    fn set_collision_mask(&mut self, value: i64) {
        self.change_bodies(|own| own.collision_mask = value);
    }

    #[func]
    fn get_physics_material(&self) -> Option<Gd<PhysicsMaterial>> {
        self.read(|own| own.physics_material.clone())
    }

    #[func]
    fn set_physics_material(&mut self, value: Option<Gd<PhysicsMaterial>>) {
        self.change_bodies(|own| own.physics_material = value);
    }

    #[func]
    fn get_simulation_distance(&self) -> i64 {
        self.read(|own| own.simulation_distance)
    }

    #[func]
    fn set_simulation_distance(&mut self, value: i64) {
        let range = 0..=MAX_SIMULATION_DISTANCE.into();
        self.set_within("simulation_distance", value, range, |own| &mut own.simulation_distance);
        let in_force =
            if crate::editor::is_in_editor() { 0 } else { self.get_simulation_distance() };
        self.handle.change_settings(|settings| settings.simulation_distance = in_force as i32);
    }

    #[func]
    fn get_random_tick_seconds(&self) -> f64 {
        self.read(|own| own.random_tick_seconds)
    }

    #[func]
    fn set_random_tick_seconds(&mut self, value: f64) {
        self.set_within("random_tick_seconds", value, 1.0..=86_400.0, |own| {
            &mut own.random_tick_seconds
        });
    }

    #[func]
    fn get_save_folder(&self) -> GString {
        self.read(|own| own.save_folder.clone())
    }

    #[func]
    fn set_save_folder(&mut self, value: GString) {
        self.change(|own| own.save_folder = value);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_save_slot(&self) -> GString {
        self.read(|own| own.save_slot.clone())
    }

    #[func]
    fn set_save_slot(&mut self, save_slot: GString) {
        self.change(|own| own.save_slot = save_slot);
    }

    #[func]
    fn get_autosave_seconds(&self) -> f64 {
        self.read(|own| own.autosave_seconds)
    }

    #[func]
    fn set_autosave_seconds(&mut self, value: f64) {
        self.set_within("autosave_seconds", value, 0.0..=1e9, |own| &mut own.autosave_seconds);
    }

    #[func]
    fn get_backup_count(&self) -> i64 {
        self.read(|own| own.backup_count)
    }

    #[func]
    fn set_backup_count(&mut self, value: i64) {
        self.set_within("backup_count", value, 0..=MAX_BACKUPS as i64, |own| &mut own.backup_count);
    }

    #[func]
    fn get_debug_draw(&self) -> i64 {
        self.read(|own| own.debug_draw)
    }

    #[func]
    fn set_debug_draw(&mut self, debug_draw: i64) {
        self.change(|own| own.debug_draw = debug_draw);
    }
}
