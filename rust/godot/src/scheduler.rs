//! Turns for agents, within a fixed time in each frame.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use godot::classes::notify::NodeNotification;
use godot::global::Error as Code;
use godot::prelude::*;
use voxel_core::Error;

use crate::report;

struct Agent {
    update: Callable,
    /// By the scheduler's clock.
    last_turn: f64,
    last_frame: u64,
    /// Of its last turn: the best guess for the next.
    cost: Duration,
}

/// Updates any number of agents in turn, within a fixed time in each frame. Each is passed the game
/// time since its last turn, and none has two turns before another has one. With few agents, all have
/// a turn in every frame.
///
/// ```gdscript
/// var scheduler := VoxelScheduler.new()
/// add_child(scheduler)
/// scheduler.add_agent(func(seconds: float) -> void: rotate_y(seconds))
/// ```
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct VoxelScheduler {
    /// How long a frame's turns may take. A turn is begun only if its agent's last would fit, but the
    /// first of a frame always is.
    #[export(range = (0.0, 1000.0, 0.05, exp, suffix = "ms"))]
    #[var(set)]
    #[init(val = 1.0)]
    budget_ms: f64,

    /// The next to have a turn is at the front.
    agents: VecDeque<Agent>,
    clock: f64,
    frame: u64,
    spent: Duration,
    base: Base<Node>,
}

#[godot_api]
impl INode for VoxelScheduler {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            NodeNotification::INTERNAL_PROCESS => self.run_frame(),
            _ => {}
        }
    }
}

#[godot_api]
impl VoxelScheduler {
    /// Has `update` called with the seconds since its last turn, from the next frame on. It is
    /// forgotten when its object is freed. Adding it again changes nothing.
    #[func]
    fn add_agent(&mut self, update: Callable) -> Code {
        if !update.is_valid() {
            return refuse(&Error::invalid("the agent", &update, "a function of one float"));
        }
        if !self.agents.iter().any(|agent| agent.update == update) {
            self.agents.push_back(Agent {
                update,
                last_turn: self.clock,
                last_frame: self.frame,
                cost: Duration::ZERO,
            });
        }
        Code::OK
    }

    /// Undoes `add_agent`. It may be called during a turn.
    #[func]
    fn remove_agent(&mut self, update: Callable) {
        self.agents.retain(|agent| agent.update != update);
    }

    /// How many agents there are.
    #[func]
    fn get_agent_count(&self) -> i64 {
        self.agents.iter().filter(|agent| agent.update.is_valid()).count() as i64
    }

    /// How long the last frame's turns took, in milliseconds.
    #[func]
    fn get_spent_ms(&self) -> f64 {
        self.spent.as_secs_f64() * 1e3
    }

    #[func]
    fn set_budget_ms(&mut self, value: f64) {
        match Error::check_range("budget_ms", value, 0.0..=1000.0) {
            Ok(value) => self.budget_ms = value,
            Err(error) => _ = refuse(&error),
        }
    }
}

impl VoxelScheduler {
    fn run_frame(&mut self) {
        self.clock += self.base().get_process_delta_time();
        self.frame += 1;
        let (start, budget) = (Instant::now(), Duration::from_secs_f64(self.budget_ms / 1e3));
        self.spent = Duration::ZERO;
        while let Some(next) = self.agents.front()
            && next.last_frame != self.frame
            && (self.spent.is_zero() || self.spent + next.cost < budget)
        {
            self.give_turn();
            self.spent = start.elapsed().max(Duration::from_nanos(1));
        }
    }

    fn give_turn(&mut self) {
        let Some(agent) = self.agents.pop_front().filter(|agent| agent.update.is_valid()) else {
            return;
        };
        let (update, seconds, began) =
            (agent.update.clone(), self.clock - agent.last_turn, Instant::now());
        // Back in the queue first, where the turn can find it to remove it.
        self.agents.push_back(Agent { last_turn: self.clock, last_frame: self.frame, ..agent });
        let unbound = self.base_mut();
        update.call(vslice![seconds]);
        drop(unbound);
        if let Some(agent) = self.agents.iter_mut().rev().find(|agent| agent.update == update) {
            agent.cost = began.elapsed();
        }
    }
}

fn refuse(error: &Error) -> Code {
    godot_error!("VoxelScheduler: {error}");
    report::code(error)
}
