//! What the node does in each frame and physics step.

use std::time::Instant;

use godot::classes::RenderingServer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use voxel_core::Result;
use voxel_core::backend::HostedWorld;

use super::VoxelWorld;
use super::handle::{Handle, Host};
use crate::survey::Moment;
use crate::ticker::Ticked;

impl Ticked for Handle {
    fn node(&self) -> &Gd<Node> {
        &self.as_node
    }

    /// A pause menu must hear that its save is done, and a loading screen may pause the game. So a
    /// paused world goes on streaming, and a disabled one goes on saving.
    fn process(&self, _delta: f64) {
        if !self.may_touch_node() {
            return self.node.callable("_run_frame").call_deferred(&[]);
        }
        if self.node.can_process() || self.node.get_tree().is_paused() {
            self.run_frame();
        }
        self.keep_saving();
        self.sleep_if_idle();
        self.watch_sleepers(Moment::Frame, |woken| woken.process(0.0));
    }

    fn physics_process(&self, delta: f64) {
        if !self.may_touch_node() {
            return self.node.callable("_run_physics_step").call_deferred(vslice![delta]);
        }
        if self.node.can_process() && self.secure_ground(Moment::PhysicsStep, Some(delta)) {
            let _ = self.lock(|world, host| {
                let began = Instant::now();
                if host.stage.colliders.finish_step() {
                    world.charge(began);
                }
            });
        }
        self.watch_sleepers(Moment::PhysicsStep, |woken| woken.physics_process(delta));
    }

    /// The slot is saved last, after all that the game does on the node's leaving.
    fn leave_tree(&self) {
        let (signal, method) = (
            Signal::from_object_signal(&self.node, "tree_exiting"),
            self.node.callable("_park_slot"),
        );
        if !signal.is_connected(&method) {
            signal.connect_flags(&method, ConnectFlags::ONE_SHOT);
        }
    }
}

impl Handle {
    fn run_frame(&self) {
        // Ground is secured here too, so that a physics query right after a teleport finds it.
        let is_streaming = self.secure_ground(Moment::Frame, None);
        if is_streaming && !self.is_freed() && self.node.can_process() {
            self.simulate();
        }
        let mut errand = None;
        let _ = self.lock(|world, host| {
            if is_streaming && host.presence.is_some() {
                // Another thread may have brought new blocks since the scene was followed.
                host.stage.meshes.materials.set_registry(world.shared_registry());
                world.run_frame(&mut host.stage);
                self.draw_outlines(world, host);
                errand = world.next_errand();
            }
        });
        while let Some(done) = errand.take().and_then(|errand| self.run_errand(errand.into()).ok())
        {
            let _ = self.lock(|world, _| {
                world.deliver(*done);
                errand = world.next_errand();
            });
        }
        let Ok((events, has_new_problems)) =
            self.lock(|world, _| (world.take_events(), world.take_problem_change()))
        else {
            return;
        };
        if has_new_problems {
            self.node.callable("update_configuration_warnings").call_deferred(&[]);
        }
        self.emit_events(events);
    }

    /// Follows the scene, and builds the colliders within reach. Tells whether there is a scene to stream in.
    fn secure_ground(&self, moment: Moment, step: Option<f64>) -> bool {
        let mut has_sweeps = false;
        let secured = self.with_world_in_turn(|world, host| {
            if !self.follow_scene(moment, world, host) {
                return Ok(false);
            }
            if step.is_some() {
                host.stage.colliders.configure(host.properties.body_settings());
            }
            let Host { presence: Some(presence), tracking, stage, .. } = host else {
                return Ok(false);
            };
            // Finding them moves the trails on, so it is done only once however often this is tried.
            if !std::mem::replace(&mut has_sweeps, true) {
                tracking.find_sweeps(&self.node, &presence.observers, presence.to_cells, step);
            }
            for (observer, sweep) in presence.observers.iter().zip(&tracking.observer_sweeps) {
                world.secure_ground_of(observer, sweep, stage);
            }
            tracking.body_sweeps.iter().for_each(|sweep| world.secure_ground(sweep, stage));
            Ok(true)
        });
        secured.unwrap_or_default()
    }

    /// A world whose slot would not open skips most turns, since each would go to the disk.
    pub fn with_world_in_turn<T: Default>(
        &self,
        work: impl FnMut(&mut HostedWorld, &mut Host) -> Result<T>,
    ) -> Result<T> {
        match self.lock(|world, _| world.is_waiting_for_slot())? {
            true => Ok(T::default()),
            false => self.with_world(work),
        }
    }

    fn draw_outlines(&self, world: &HostedWorld, host: &mut Host) {
        let shows_shapes = host.presence.as_ref().is_some_and(|presence| presence.shows_shapes);
        let is_on = |flag| host.properties.debug_draw & flag != 0;
        let (chunks, colliders) =
            (is_on(VoxelWorld::DEBUG_CHUNKS), is_on(VoxelWorld::DEBUG_COLLIDERS));
        host.stage.draw_outlines(chunks.then(|| world.meshed_chunks()), colliders || shows_shapes);
    }

    pub fn set_called_before_drawing(&self, is_called: bool) {
        let signal = Signal::from_object_signal(&RenderingServer::singleton(), "frame_pre_draw");
        let method = self.node.callable("_before_drawing");
        match (signal.is_connected(&method), is_called) {
            (false, true) => _ = signal.connect(&method),
            (true, false) => signal.disconnect(&method),
            _ => {}
        }
    }

    fn before_drawing(&self) {
        let _ = self.with_world_in_turn(|world, host| {
            if self.follow_scene(Moment::Drawing, world, host) {
                world.show_late_edit(&mut host.stage);
            }
            Ok(())
        });
        self.watch_sleepers(Moment::Drawing, Self::before_drawing);
    }
}

#[godot_api(secondary)]
impl VoxelWorld {
    // Timers, tweens and deferred calls edit after the node's own turn in the frame.
    #[func(gd_self)]
    fn _before_drawing(this: Gd<Self>) {
        Handle::of(&this).before_drawing();
    }

    // A node in a process group of its own thread has the main thread take its turns.
    #[func(gd_self)]
    fn _run_frame(this: Gd<Self>) {
        let handle = Handle::of(&this);
        if handle.may_touch_node() && this.is_inside_tree() {
            handle.process(0.0);
        }
    }

    #[func(gd_self)]
    fn _run_physics_step(this: Gd<Self>, delta: f64) {
        let handle = Handle::of(&this);
        if handle.may_touch_node() && this.is_inside_tree() {
            handle.physics_process(delta);
        }
    }

    #[func(gd_self)]
    fn _park_slot(this: Gd<Self>) {
        Handle::of(&this).park_slot();
    }

    #[func(gd_self)]
    fn _serve_threads(this: Gd<Self>) {
        Handle::of(&this).serve_threads();
    }
}
