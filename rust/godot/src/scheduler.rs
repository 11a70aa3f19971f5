//! Turns for agents, within a fixed time in each frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use godot::classes::notify::NodeNotification;
use godot::global::Error as Code;
use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use voxel_core::Error;

use crate::report;
use crate::ticker::{Ticked, Ticker, Turns};

const DEFAULT_BUDGET_MS: f64 = 1.0;

struct Agent {
    update: Callable,
    hash: u32,
    /// The scheduler's clock and frame at its last turn.
    last_turn: f64,
    last_frame: u64,
    /// How long its last turn took, which is the best guess for the next.
    cost: Duration,
}

/// The agents, each under a number that is never used again.
#[derive(Default)]
struct Ring {
    agents: FxHashMap<u64, Agent>,
    numbers_by_hash: FxHashMap<u32, Vec<u64>>,
    /// The next to have a turn is at the front. Removed agents stay here until they are passed over.
    order: VecDeque<u64>,
    next_number: u64,
    clock: f64,
    frame: u64,
    budget_ms: f64,
    spent: Duration,
}

impl Ring {
    fn find(&self, update: &Callable) -> Option<u64> {
        let alike = self.numbers_by_hash.get(&update.hash_u32())?;
        alike.iter().copied().find(|number| self.agents[number].update == *update)
    }

    fn add(&mut self, update: Callable) {
        let (number, hash) = (self.next_number, update.hash_u32());
        self.next_number += 1;
        let (last_turn, last_frame) = (self.clock, self.frame);
        self.agents
            .insert(number, Agent { update, hash, last_turn, last_frame, cost: Duration::ZERO });
        self.numbers_by_hash.entry(hash).or_default().push(number);
        self.order.push_back(number);
    }

    /// Dropping the agent may run a script, so do that once the ring is unlocked.
    #[must_use]
    fn remove(&mut self, number: u64) -> Option<Agent> {
        let agent = self.agents.remove(&number)?;
        let alike = self.numbers_by_hash.get_mut(&agent.hash)?;
        alike.retain(|&other| other != number);
        if alike.is_empty() {
            self.numbers_by_hash.remove(&agent.hash);
        }
        if self.order.len() > 2 * self.agents.len() {
            self.order.retain(|number| self.agents.contains_key(number));
        }
        Some(agent)
    }

    /// The number and the function of the next agent, and the seconds since its last turn, unless the
    /// frame's turns are over.
    fn begin_turn(&mut self) -> Option<(u64, Callable, f64)> {
        while self.order.pop_front_if(|number| !self.agents.contains_key(number)).is_some() {}
        let number = *self.order.front()?;
        let agent = self.agents.get_mut(&number)?;
        let fits =
            self.spent.is_zero() || (self.spent + agent.cost).as_secs_f64() * 1e3 < self.budget_ms;
        if agent.last_frame == self.frame || !fits {
            return None;
        }
        self.order.rotate_left(1);
        agent.last_frame = self.frame;
        let seconds = self.clock - std::mem::replace(&mut agent.last_turn, self.clock);
        Some((number, agent.update.clone(), seconds))
    }
}

struct Shared {
    node: Gd<Node>,
    ring: Mutex<Ring>,
}

impl Ticked for Shared {
    fn node(&self) -> &Gd<Node> {
        &self.node
    }

    fn process(&self, delta: f64) {
        let (start, mut ring) = (Instant::now(), self.ring.lock());
        (ring.clock, ring.frame, ring.spent) = (ring.clock + delta, ring.frame + 1, Duration::ZERO);
        while let Some((number, update, seconds)) = ring.begin_turn() {
            let forgotten = (!update.is_valid()).then(|| ring.remove(number));
            drop(ring);
            let began = Instant::now();
            if forgotten.is_none() {
                update.call(vslice![seconds]);
            }
            drop((update, forgotten));
            ring = self.ring.lock();
            if let Some(agent) = ring.agents.get_mut(&number) {
                agent.cost = began.elapsed();
            }
            ring.spent = start.elapsed().max(Duration::from_nanos(1));
        }
    }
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
#[class(base = Node)]
pub struct VoxelScheduler {
    /// How long a frame's turns may take. A turn is begun only if its agent's last would fit, but the
    /// first of a frame always is.
    #[export(range = (0.0, 1000.0, 0.05, exp, suffix = "ms"))]
    #[var(get, set)]
    budget_ms: PhantomVar<f64>,

    shared: Arc<Shared>,
    ticker: Option<Ticker>,
    base: Base<Node>,
}

#[godot_api]
impl INode for VoxelScheduler {
    fn init(base: Base<Node>) -> Self {
        let ring = Mutex::new(Ring { budget_ms: DEFAULT_BUDGET_MS, ..Ring::default() });
        #[expect(
            clippy::arc_with_non_send_sync,
            reason = "a scene may be made on one thread and run on another"
        )]
        let shared = Arc::new(Shared { node: base.to_init_gd(), ring });
        let ticker = Some(Ticker::add(shared.clone(), Turns::Frames));
        Self { budget_ms: PhantomVar::default(), shared, ticker, base }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PREDELETE {
            // With no agents left, the turns of a frame that is under way end.
            let ring = std::mem::take(&mut *self.shared.ring.lock());
            let (ticker, _unbound) = (self.ticker.take(), self.base_mut());
            ticker.into_iter().for_each(Ticker::outlive_node);
            drop(ring);
        }
    }
}

#[godot_api]
impl VoxelScheduler {
    /// Has `update` called with the seconds since its last turn, from the next frame on. It is
    /// forgotten when its object is freed. Adding it again changes nothing.
    #[func]
    fn add_agent(&self, update: Callable) -> Code {
        if !update.is_valid() {
            return refuse(&Error::invalid("the agent", &update, "a function of one float"));
        }
        let mut ring = self.shared.ring.lock();
        if ring.find(&update).is_none() {
            ring.add(update);
        }
        Code::OK
    }

    /// Undoes `add_agent`. It may be called during a turn.
    #[func(gd_self)]
    fn remove_agent(this: Gd<Self>, update: Callable) {
        let shared = this.bind().shared.clone();
        let mut ring = shared.ring.lock();
        let removed = ring.find(&update).map(|number| ring.remove(number));
        drop(ring);
        drop(removed);
    }

    /// How many agents there are.
    #[func]
    fn get_agent_count(&self) -> i64 {
        self.shared.ring.lock().agents.values().filter(|agent| agent.update.is_valid()).count()
            as i64
    }

    /// How long the last frame's turns took, in milliseconds.
    #[func]
    fn get_spent_ms(&self) -> f64 {
        self.shared.ring.lock().spent.as_secs_f64() * 1e3
    }

    #[func]
    fn get_budget_ms(&self) -> f64 {
        self.shared.ring.lock().budget_ms
    }

    #[func]
    fn set_budget_ms(&mut self, value: f64) {
        match Error::check_range("budget_ms", value, 0.0..=1000.0) {
            Ok(value) => self.shared.ring.lock().budget_ms = value,
            Err(error) => _ = refuse(&error),
        }
    }
}

fn refuse(error: &Error) -> Code {
    godot_error!("VoxelScheduler: {error}");
    report::code(error)
}
