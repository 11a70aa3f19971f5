//! The simulation's turns, and what it tells the game.

use std::sync::atomic::Ordering::Relaxed;

use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::backend::{Happening, HostedWorld};
use voxel_core::{Cell, Error, Result};

use super::VoxelWorld;
use super::handle::{Handle, Host};
use crate::convert::{from_dvec, from_ivec, to_affine, to_cell, to_dvec};
use crate::editor;
use crate::survey::Moment;
use crate::values::properties_of;

/// A signal with its arguments, as they were under the lock.
enum Message {
    Ticked(Cell, u16),
    Broken(Cell, u16, VarDictionary),
    Resumed(Vector3i, u64),
}

#[godot_api(secondary)]
impl VoxelWorld {
    /// Makes `ticks` at once, up to 72,000, on top of those of the clock, and emits their signals before it returns.
    /// `simulation_distance` must be set. The simulation's own handlers cannot call it.
    #[func(gd_self)]
    fn step_simulation(this: Gd<Self>, ticks: i64) -> Code {
        let handle = Handle::of(&this);
        let stepped =
            handle.on_main_thread("a step of the simulation", move |handle| handle.step(ticks));
        handle.report_code(stepped.flatten())
    }

    /// Has `block_ticked` emitted for `cell` in so many ticks, or at 0 in the next, whatever block is there by
    /// then. It is saved, and waits until the cell is within `simulation_distance`. Two for one cell and tick are one.
    #[func(gd_self)]
    fn schedule_tick(this: Gd<Self>, cell: Vector3i, ticks: i64) -> Code {
        let handle = Handle::of(&this);
        handle.report_code(handle.with_world(|world, _| match editor::is_in_editor() {
            true => Err(Error::invalid("this call", "in the editor", "made in a running game")),
            false => world.schedule_tick(to_cell(cell), ticks),
        }))
    }

    /// How many ticks this world has had, at 20 a second. A slot keeps the count.
    #[func(gd_self)]
    fn get_simulation_tick(this: Gd<Self>) -> i64 {
        Handle::of(&this).ask(|world| Ok(world.simulation_tick() as i64)).unwrap_or_default()
    }

    /// The velocity of the liquid at a point, to push things with. Both are in global space. It is zero
    /// in still water and where there is no liquid.
    #[func(gd_self)]
    fn get_liquid_velocity(this: Gd<Self>, position: Vector3) -> Vector3 {
        let handle = Handle::of(&this);
        let current = handle.with_world(|world, host| {
            let grid = to_affine(handle.grid(host));
            let current = world.current(grid.inverse().transform_point3(to_dvec(position)))?;
            Ok(from_dvec(grid.transform_vector3(current.as_dvec3())))
        });
        handle.report_error(current).unwrap_or_default()
    }
}

impl Handle {
    /// The simulation's turn in a frame.
    pub fn simulate(&self) {
        let has_turn = self.lock(|world, host| {
            let has_turn = world.has_simulation_work();
            if has_turn && !self.is_simulating.load(Relaxed) {
                world.pass_time(self.node.get_process_delta_time(), self.random_tick_seconds(host));
            }
            has_turn
        });
        if has_turn.unwrap_or_default() && !self.is_simulating.load(Relaxed) {
            let _ = self.take_turn();
        }
    }

    fn step(&self, ticks: i64) -> Result<()> {
        if self.is_simulating.load(Relaxed) {
            let expected = "made elsewhere: the tick is not over until its handlers are";
            return Err(Error::invalid("this call", "in a handler of the simulation", expected));
        }
        self.with_world(|world, host| {
            self.follow_scene(Moment::Call, world, host);
            world.step_simulation(ticks, self.random_tick_seconds(host))
        })?;
        self.take_turn()
    }

    /// Random ticks that nothing hears are not drawn.
    fn random_tick_seconds(&self, host: &Host) -> Option<f64> {
        self.node.has_connections("block_ticked").then_some(host.properties.random_tick_seconds)
    }

    fn take_turn(&self) -> Result<()> {
        self.is_simulating.store(true, Relaxed);
        let result = self.emit_until_done();
        self.is_simulating.store(false, Relaxed);
        result
    }

    /// Each message is taken only when it is emitted, so a handler's save holds all the others.
    fn emit_until_done(&self) -> Result<()> {
        // A handler may take the node out of its scene, and any use of the world would open its slot again.
        while self.lock(|world, _| world.parked_slot().is_none()).unwrap_or_default()
            && let Some(message) = self.with_world(|world, _| Ok(next_message(world)))?
        {
            let node = self.node.clone().cast::<VoxelWorld>();
            match message {
                Message::Ticked(cell, id) => {
                    node.signals().block_ticked().emit(from_ivec(cell.0), i64::from(id))
                }
                Message::Broken(cell, id, properties) => {
                    node.signals().block_dislodged().emit(
                        from_ivec(cell.0),
                        i64::from(id),
                        &properties,
                    );
                }
                Message::Resumed(chunk, ticks) => {
                    node.signals().chunk_resumed().emit(chunk, ticks as i64)
                }
            }
        }
        Ok(())
    }
}

fn next_message(world: &mut HostedWorld) -> Option<Message> {
    let (happening, registry) = (world.next_happening()?, world.registry());
    Some(match happening {
        Happening::Ticked(cell, block) => Message::Ticked(cell, registry.type_id(block)),
        Happening::Broken(cell, block) => {
            Message::Broken(cell, registry.type_id(block), properties_of(block, registry))
        }
        Happening::Resumed(chunk, ticks) => Message::Resumed(from_ivec(chunk.0), ticks),
    })
}
