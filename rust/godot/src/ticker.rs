//! Gives a node its turns in each frame while the node is not bound.
//!
//! godot-rust binds a node for the whole of a notification, and aborts if the node is freed meanwhile.
//! A script that extends the node would replace its `_process`. So a hidden child takes the turns,
//! and holds nothing while signals, agents and sources run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

/// What a ticker calls. Each call may run scripts that free the node.
pub trait Ticked {
    /// The node itself.
    fn node(&self) -> &Gd<Node>;
    fn process(&self, delta: f64);
    fn physics_process(&self, _delta: f64) {}
    /// The node is about to leave the tree, and its own script has yet to hear of it.
    fn leave_tree(&self) {}
}

/// Which turns a ticker takes.
#[derive(PartialEq)]
pub enum Turns {
    /// Frames in which the node may process.
    Frames,
    /// Every frame and physics step, even while the node is paused or disabled.
    All,
}

struct Shared {
    target: Arc<dyn Ticked>,
    is_ticking: AtomicBool,
}

#[derive(GodotClass)]
#[class(tool, no_init, internal, base = Node)]
struct VoxelTicker {
    shared: Arc<Shared>,
}

#[godot_api]
impl INode for VoxelTicker {
    #[func(gd_self)]
    fn ready(mut this: Gd<Self>) {
        let is_always = this.get_process_mode() == ProcessMode::ALWAYS;
        this.set_physics_process(is_always);
    }

    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        let shared = this.bind().shared.clone();
        follow_priorities(this, shared.target.node());
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        let shared = this.bind().shared.clone();
        shared.target.leave_tree();
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        let shared = this.bind().shared.clone();
        follow_priorities(this, shared.target.node());
        shared.tick(|target| target.process(delta));
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let shared = this.bind().shared.clone();
        shared.tick(|target| target.physics_process(delta));
    }
}

impl Shared {
    fn tick(&self, turn: impl FnOnce(&dyn Ticked)) {
        self.is_ticking.store(true, Relaxed);
        turn(self.target.as_ref());
        self.is_ticking.store(false, Relaxed);
    }
}

/// The turns come where the node's own would.
fn follow_priorities(mut ticker: Gd<VoxelTicker>, node: &Gd<Node>) {
    ticker.set_process_priority(node.get_process_priority());
    ticker.set_physics_process_priority(node.get_physics_process_priority());
}

/// A node's hold on its ticker.
pub struct Ticker {
    node: Gd<VoxelTicker>,
    shared: Arc<Shared>,
}

impl Ticker {
    /// To be called while the node is being constructed, when it is not yet told of new children.
    pub fn add(target: Arc<dyn Ticked>, turns: Turns) -> Self {
        let mut parent = target.node().clone();
        #[expect(
            clippy::arc_with_non_send_sync,
            reason = "a scene may be made on one thread and run on another"
        )]
        let shared = Arc::new(Shared { target, is_ticking: AtomicBool::new(false) });
        let mut node = Gd::from_object(VoxelTicker { shared: shared.clone() });
        node.set_name("VoxelTicker");
        if turns == Turns::All {
            node.set_process_mode(ProcessMode::ALWAYS);
        }
        parent.add_child_ex(&node).internal(InternalMode::FRONT).done();
        Self { node, shared }
    }

    /// Only for one that takes [`Turns::All`].
    pub fn set_running(&mut self, is_running: bool) {
        self.node.set_process(is_running);
        self.node.set_physics_process(is_running);
    }

    /// To be called when the node is about to be freed. Godot goes on using a ticker after its turn,
    /// so one whose turn is under way must outlive the node.
    pub fn outlive_node(mut self) {
        if self.shared.is_ticking.load(Relaxed) && self.node.is_instance_valid() {
            self.shared.target.node().clone().remove_child(&self.node);
            self.node.queue_free();
        }
    }
}
