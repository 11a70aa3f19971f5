//! What the replicator does in each frame. It holds nothing while a signal or the filter runs.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use godot::prelude::*;
use parking_lot::Mutex;
use voxel_core::Result;
use voxel_core::backend::{NetEvent, Output, PeerId, Request, Rules, SERVER, SaveRequest};

use super::connection::{Role, connected_peers, is_hanging_up};
use super::stopping::StopListener;
use super::{RPC, VoxelReplicator, edits};
use crate::ticker::Ticked;
use crate::world::{Handle, VoxelWorld};

/// The number of the next attempt to join. A client counts on from it by itself if its server starts again.
static SESSION: AtomicU8 = AtomicU8::new(0);
const SESSIONS_APART: u8 = 37;
const STOP: &str = "stop_requested";

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub bytes_sent: i64,
    pub bytes_received: i64,
    pub packets_sent: i64,
}

#[derive(Default)]
pub struct State {
    pub world: Option<Gd<VoxelWorld>>,
    pub filter: Option<Callable>,
    pub rules: Rules,
    pub traffic: Traffic,
    /// The world, and what it was last made.
    attachment: Option<(Arc<Handle>, Role)>,
    is_known_as_idle: bool,
}

pub struct Replication {
    node: Gd<Node>,
    this: Weak<Self>,
    pub state: Mutex<State>,
    stop: StopListener,
}

impl Ticked for Replication {
    fn node(&self) -> &Gd<Node> {
        &self.node
    }

    fn process(&self, delta: f64) {
        self.follow_connection();
        if let Some(handle) = self.online_world() {
            self.take_turn(&handle, delta);
        }
        if self.stop.poll(self.node.is_instance_valid() && self.node.has_connections(STOP)) {
            self.node.clone().emit_signal(STOP, &[]);
        }
    }

    fn leave_tree(&self) {
        self.stop.poll(false);
        self.attach(None);
    }
}

impl Replication {
    pub fn new(node: Gd<Node>) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            node,
            this: this.clone(),
            state: Mutex::default(),
            stop: StopListener::default(),
        })
    }

    /// The world that it is set to, or is a child of.
    pub fn target_world(&self) -> Option<Arc<Handle>> {
        let given = self.state.lock().world.clone();
        let parent =
            || self.node.is_instance_valid().then(|| self.node.get_parent()?.try_cast().ok())?;
        given.or_else(parent).filter(Gd::is_instance_valid).map(|world| Handle::of(&world))
    }

    /// The same, unless another replicator has it. The world can then find this one.
    pub fn claim_world(&self) -> Option<Arc<Handle>> {
        let handle = self.target_world()?;
        let rival = handle.replication().filter(|other| !std::ptr::eq(other.as_ref(), self));
        rival.is_none().then(|| *handle.replicator.lock() = self.this.clone())?;
        Some(handle)
    }

    /// The world, once it has the role that the connection gives it.
    pub fn attached_world(&self) -> Option<Arc<Handle>> {
        self.follow_connection();
        self.state.lock().attachment.as_ref().map(|own| own.0.clone())
    }

    /// Makes the world a server's, a client's or its own, as the connection now has it.
    pub fn follow_connection(&self) {
        if !godot::sys::is_main_thread() || !self.node.is_instance_valid() {
            return;
        }
        let (handle, role) = (self.claim_world(), Role::of(&self.node));
        let is_idle = handle.is_none() && role.is_online();
        if !std::mem::replace(&mut self.state.lock().is_known_as_idle, is_idle) && is_idle {
            godot_error!(
                "VoxelReplicator: {} has no world of its own; set its world to one that has no other replicator",
                self.node.get_name()
            );
        }
        self.attach(handle.map(|handle| (handle, role)));
    }

    pub fn receive(&self, packet: &[u8]) {
        let sender = self.node.get_multiplayer().map_or(0, |api| api.get_remote_sender_id());
        // The first packet can come before the first turn.
        let Some(handle) = self.online_world().or_else(|| self.attached_world()) else { return };
        self.state.lock().traffic.bytes_received += packet.len() as i64;
        let _ = handle.lock(|world, _| world.receive(sender, packet));
    }

    fn online_world(&self) -> Option<Arc<Handle>> {
        let state = self.state.lock();
        state.attachment.as_ref().filter(|own| own.1.is_online()).map(|own| own.0.clone())
    }

    fn attach(&self, new: Option<(Arc<Handle>, Role)>) {
        let identity = |own: &(Arc<Handle>, Role)| (Arc::as_ptr(&own.0), own.1);
        if self.state.lock().attachment.as_ref().map(identity) == new.as_ref().map(identity) {
            return;
        }
        let old = std::mem::replace(&mut self.state.lock().attachment, new.clone());
        if let Some((handle, _)) = old.filter(|old| old.1.is_online()) {
            let _ = handle.lock(|world, _| world.go_offline());
            self.finish_turn(&handle);
        }
        // A handler may have changed the connection again.
        let is_current =
            self.state.lock().attachment.as_ref().map(identity) == new.as_ref().map(identity);
        let Some((handle, role)) = new.filter(|_| is_current) else { return };
        if let Err(error) = take_role(&handle, role) {
            self.report_refusal(SERVER, &format!("the world cannot be shared: {error}"));
        }
    }

    fn take_turn(&self, handle: &Handle, seconds: f64) {
        let (rules, peers) = (self.state.lock().rules.clone(), connected_peers(&self.node));
        let mut has_begun = false;
        let mut next_request = || {
            let found = handle.with_world_in_turn(|world, _| {
                if !std::mem::replace(&mut has_begun, true) {
                    world.begin_network_turn(seconds, &rules, &peers);
                }
                Ok(world.next_request())
            });
            found.ok()?
        };
        while self.node.is_instance_valid()
            && let Some(request) = next_request()
        {
            let _ = self.decide(handle, &request);
        }
        self.finish_turn(handle);
    }

    fn decide(&self, handle: &Handle, request: &Request) -> Result<()> {
        let filter = self.state.lock().filter.clone();
        let is_heard = self.node.has_connections("edit_accepted");
        let is_plain = edits::has_plain_data(&request.edit);
        let registry = handle.lock(|world, _| world.shared_registry().clone())?;
        let describe = || edits::describe(&request.edit, &registry);
        let verdict = match filter {
            _ if !is_plain => Err("its data is not a plain value".into()),
            Some(filter) => edits::ask(&filter, request, &describe()),
            None => Ok(()),
        };
        let verdict = verdict.as_ref().copied().map_err(String::as_str);
        if handle.with_world(|world, _| Ok(world.decide(request, verdict)))? && is_heard {
            self.emit(|node| {
                node.signals().edit_accepted().emit(i64::from(request.peer), &describe())
            });
        }
        Ok(())
    }

    fn finish_turn(&self, handle: &Handle) {
        let _ = handle.with_world_in_turn(|world, host| {
            world.end_network_turn();
            host.properties.world_seed = world.content().seed;
            Ok(())
        });
        let taken =
            handle.lock(|world, _| (world.take_network_output(), world.shared_registry().clone()));
        let Ok((Output { packets, events }, registry)) = taken else { return };
        self.send(packets);
        for event in events {
            match event {
                NetEvent::Synchronized => self.emit(|node| node.signals().synchronized().emit()),
                NetEvent::Rejected(edit, reason) => self.emit(|node| {
                    node.signals()
                        .edit_rejected()
                        .emit(&edits::describe(&edit, &registry), &reason);
                }),
                NetEvent::Refused(peer, message) => self.report_refusal(peer, &message),
                NetEvent::Warning(message) => godot_warn!("VoxelReplicator: {message}"),
            }
        }
    }

    fn send(&self, packets: Vec<(PeerId, Vec<u8>)>) {
        if packets.is_empty() || !self.node.is_instance_valid() {
            return;
        }
        let (mut node, peers, method) =
            (self.node.clone(), connected_peers(&self.node), StringName::from(RPC));
        let can_take = |peer| peers.contains(&peer) && !is_hanging_up(&self.node, peer);
        for (peer, packet) in packets.into_iter().filter(|own| can_take(own.0)) {
            let traffic = &mut self.state.lock().traffic;
            traffic.bytes_sent += packet.len() as i64;
            traffic.packets_sent += 1;
            node.rpc_id(peer.into(), &method, vslice![PackedByteArray::from(packet)]);
        }
    }

    fn report_refusal(&self, peer: PeerId, message: &str) {
        godot_error!("VoxelReplicator: {message}");
        self.emit(|node| node.signals().refused().emit(i64::from(peer), message));
    }

    /// An earlier handler may have freed the node.
    fn emit(&self, emit: impl FnOnce(Gd<VoxelReplicator>)) {
        if self.node.is_instance_valid() {
            emit(self.node.clone().cast());
        }
    }
}

fn take_role(handle: &Handle, role: Role) -> Result<()> {
    match role {
        Role::Alone | Role::Connecting => Ok(()),
        Role::Server(_) => handle.with_world(|world, host| {
            world.serve().inspect(|()| host.properties.world_seed = world.content().seed)
        }),
        Role::Client(_, own_id) => {
            handle.save(SaveRequest::IfChanged)?;
            let session = SESSION.fetch_add(SESSIONS_APART, Relaxed);
            handle.lock(|world, _| world.forget_parked_slot())?;
            handle.with_world(|world, _| world.join(own_id, session))
        }
    }
}
