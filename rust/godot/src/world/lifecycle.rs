//! What the node does in each frame and physics step, and on entering and leaving the scene.
//!
//! It all runs from notifications, which a script that extends the node cannot replace.

use godot::classes::notify::Node3DNotification as What;
use godot::classes::{RenderingServer, World3D};
use godot::prelude::*;

use voxel_core::{Notice, Sweep};

use super::VoxelWorld;
use super::monitors::Monitors;
use super::runtime::Runtime;
use super::warnings::{UNEVEN_SCALE, is_uneven};
use crate::convert::{from_area, from_ivec, from_markers};
use crate::editor;
use crate::look::{Suns, Surroundings};
use crate::tracking::Tracking;

/// Ground goes in before any script moves a body, and edits are shown after scripts have made them.
const PHYSICS_PRIORITY: i32 = -1000;
const PROCESS_PRIORITY: i32 = 1000;
/// The node's ties to the scene.
pub struct Presence {
    pub tracking: Tracking,
    pub monitors: Monitors,
    suns: Option<Suns>,
    /// Whether the node is in a 3D world.
    pub is_live: bool,
    /// The grid that the stage was last placed on.
    grid: Option<Transform3D>,
    connections: Vec<(Signal, Callable)>,
    /// Empty between uses, and kept for its room.
    sweeps: Vec<Sweep>,
}

impl Default for Presence {
    fn default() -> Self {
        Self {
            tracking: Tracking::new(),
            monitors: Monitors::default(),
            suns: None,
            is_live: false,
            grid: None,
            connections: Vec::new(),
            sweeps: Vec::new(),
        }
    }
}

#[godot_api]
impl INode3D for VoxelWorld {
    fn on_notification(&mut self, what: What) {
        match what {
            What::POSTINITIALIZE => {
                let mut node = self.base.to_init_gd();
                node.set_physics_process_priority(PHYSICS_PRIORITY);
                node.set_process_priority(PROCESS_PRIORITY);
            }
            What::TRANSFORM_CHANGED => self.base_mut().update_configuration_warnings(),
            What::ENTER_TREE if editor::is_running() => self.base_mut().set_notify_transform(true),
            What::ENTER_WORLD => self.enter_world(),
            What::EXIT_WORLD => self.exit_world(),
            What::ENTER_TREE => self.open_slot_on_entering(),
            What::EXIT_TREE => self.park_slot(),
            What::INTERNAL_PHYSICS_PROCESS => self.before_physics_step(),
            What::INTERNAL_PROCESS => self.run_frame(),
            What::APPLICATION_PAUSED => self.save_before_pausing(),
            What::PREDELETE if !self.base().is_inside_tree() => self.park_slot(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl VoxelWorld {
    /// Brings the stage and the observers up to date with the scene. Tells whether there is one.
    pub(super) fn follow_scene(&mut self) -> bool {
        if !self.presence.is_live || !self.base().is_inside_tree() {
            return false;
        }
        let (node, grid, to_cells) = (self.base().clone(), self.grid(), self.global_to_cells());
        let is_drawable = to_cells.is_finite() && grid.basis.determinant().is_normal();
        self.runtime().stage.meshes.set_visible(is_drawable && node.is_visible_in_tree());
        if is_drawable && self.presence.grid != Some(grid) {
            let was_uneven = self.presence.grid.replace(grid).is_some_and(is_uneven);
            if is_uneven(grid) && !was_uneven && !editor::is_running() {
                godot_warn!("VoxelWorld {}: {UNEVEN_SCALE}", node.get_name());
            }
            self.runtime().stage.place(node.get_world_3d().as_ref(), grid);
        }
        if let (true, Some(runtime)) = (is_drawable, self.runtime.get()) {
            let tracking = &mut self.presence.tracking;
            tracking.find_observers(&node, to_cells);
            runtime.world.set_eyes(if self.cave_culling { tracking.eyes() } else { &[] });
            runtime.world.set_observers(tracking.observers());
        }
        is_drawable
    }

    fn enter_world(&mut self) {
        self.presence.is_live = true;
        self.base_mut().set_process_internal(true);
        self.base_mut().set_physics_process_internal(true);
        let (this, tree) = (self.to_gd(), self.base().get_tree());
        if !editor::is_running() {
            self.presence.monitors.add(&this);
        }
        self.presence.suns = Suns::watch(&tree);
        let before_drawing =
            Signal::from_object_signal(&RenderingServer::singleton(), "frame_pre_draw");
        self.presence.connections = vec![
            (before_drawing, this.callable("_before_drawing")),
            (Signal::from_object_signal(&tree, "process_frame"), this.callable("_run_if_paused")),
        ];
        for (signal, method) in &self.presence.connections {
            signal.connect(method);
        }
    }

    fn exit_world(&mut self) {
        (self.presence.is_live, self.presence.grid) = (false, None);
        self.presence.monitors.remove();
        self.presence.suns = None;
        for (signal, method) in self.presence.connections.drain(..) {
            if signal.is_connected(&method) {
                signal.disconnect(&method);
            }
        }
        if let Some(Runtime { world, stage, .. }) = self.runtime.get() {
            world.unload(stage);
        }
    }

    fn before_physics_step(&mut self) {
        if self.follow_scene() {
            let seconds = self.base().get_physics_process_delta_time();
            self.configure_bodies();
            self.secure_ground(Some(seconds));
            self.runtime().stage.colliders.wake_disturbed();
        }
    }

    fn run_frame(&mut self) {
        if self.follow_scene() {
            // Here too, so that a physics query right after a teleport finds ground.
            self.secure_ground(None);
            let surroundings = self.surroundings();
            self.runtime().stage.meshes.set_surroundings(surroundings);
            self.generating(|Runtime { world, stage, .. }| world.update(stage));
            self.draw_outlines();
        }
        self.emit_notices();
        self.keep_saving();
    }

    fn draw_outlines(&mut self) {
        let shows_shapes = self.base().get_tree().is_debugging_collisions_hint();
        let chunks = self.debug_draw & Self::DEBUG_CHUNKS != 0;
        let colliders = self.debug_draw & Self::DEBUG_COLLIDERS != 0 || shows_shapes;
        self.runtime().stage.draw_outlines(chunks, colliders);
    }

    fn surroundings(&mut self) -> Surroundings {
        let node = self.base().clone();
        Surroundings {
            daylight: self.daylight,
            has_environment: self.has_environment(),
            is_sun_added_in_srgb: self
                .presence
                .suns
                .as_mut()
                .is_some_and(|suns| suns.any_casts_shadows_on(&node)),
        }
    }

    fn has_environment(&self) -> bool {
        let camera = self.base().get_viewport().and_then(|viewport| viewport.get_camera_3d());
        let of_world = |world: Gd<World3D>| {
            world.get_environment().or_else(|| world.get_fallback_environment())
        };
        self.base()
            .get_world_3d()
            .and_then(of_world)
            .or_else(|| camera?.get_environment())
            .is_some()
    }

    fn secure_ground(&mut self, step: Option<f64>) {
        let (node, to_cells) = (self.base().clone(), self.global_to_cells());
        let mut sweeps = std::mem::take(&mut self.presence.sweeps);
        self.presence.tracking.sweeps(&node, to_cells, step, |sweep| sweeps.push(*sweep));
        self.generating(|Runtime { world, stage, .. }| {
            sweeps.drain(..).for_each(|sweep| world.secure_ground(&sweep, stage))
        });
        self.presence.sweeps = sweeps;
    }

    /// Handlers may call back into the world: each emission lends them the node.
    fn emit_notices(&mut self) {
        let notices = self.world().take_notices();
        if notices.is_empty() {
            return;
        }
        // A first view loads thousands of chunks, and most games listen to none of them.
        let [hears_blocks, hears_loads, hears_unloads] =
            ["block_changed", "chunk_loaded", "chunk_unloading"]
                .map(|signal| self.base().has_connections(signal));
        for notice in notices {
            match notice {
                Notice::BlockChanged(cell, old, new) if hears_blocks => {
                    self.signals().block_changed().emit(
                        from_ivec(cell.0),
                        i64::from(old.id()),
                        i64::from(new.id()),
                    );
                }
                Notice::AreaChanged(area) => self.signals().area_changed().emit(from_area(area)),
                Notice::ChunkLoaded(chunk) if hears_loads => {
                    self.signals().chunk_loaded().emit(from_ivec(chunk.0))
                }
                Notice::ChunkUnloading(chunk) if hears_unloads => {
                    self.signals().chunk_unloading().emit(from_ivec(chunk.0))
                }
                Notice::StructureLoaded(placed) => {
                    let (name, markers) =
                        (StringName::from(&placed.name), from_markers(&placed.markers));
                    self.signals().structure_loaded().emit(
                        placed.id,
                        &name,
                        from_area(placed.area),
                        &markers,
                    );
                }
                Notice::ViewReady => self.signals().view_ready().emit(),
                _ => {}
            }
        }
    }
}

#[godot_api(secondary)]
impl VoxelWorld {
    // A pause menu must hear that its save is done, and a loading screen may pause the game.
    #[func]
    fn _run_if_paused(&mut self) {
        if self.base().is_inside_tree() && !self.base().can_process() {
            if self.base().get_tree().is_paused() { self.run_frame() } else { self.keep_saving() }
        }
    }

    // Timers, tweens and deferred calls edit after the node's own turn in the frame.
    #[func]
    fn _before_drawing(&mut self) {
        if self.runtime.get().is_some() && self.follow_scene() {
            self.generating(|Runtime { world, stage, .. }| world.show_late_edit(stage));
        }
    }
}
