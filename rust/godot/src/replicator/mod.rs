//! The `VoxelReplicator` node. It carries the core's packets in one RPC.

mod connection;
mod edits;
mod stopping;
mod turns;

use std::sync::Arc;

use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::TransferMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use voxel_core::backend::{PeerId, SERVER};
use voxel_core::{Cell, Error};

pub use connection::is_client;
pub use turns::Replication;

use crate::convert::{to_affine, to_dvec};
use crate::ticker::{Ticker, Turns};
use crate::world::VoxelWorld;

const RPC: &str = "_receive";
/// After the game's scripts, and just before the world, which then shows what has come in the same frame.
const PROCESS_PRIORITY: i32 = 999;

/// Keeps a `VoxelWorld` the same for all who are connected through the node's `multiplayer`, over any
/// `MultiplayerPeer`. It must have the same path for all of them.
///
/// The server alone saves and simulates. Each client is sent the edits around the server's `VoxelObserver`
/// with its `peer_id`. A client's own edits show at once, and are taken back if the server rejects them.
///
/// ```gdscript
/// world.add_child(VoxelReplicator.new(), true)
/// ```
#[derive(GodotClass)]
#[class(base = Node)]
pub struct VoxelReplicator {
    /// The world to share. With none, its parent.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<VoxelWorld>>>,
    /// On the server, it is called with a peer's id and an edit that the peer asks for. It returns true to
    /// allow it, and false or a reason to reject it. With none, clients may only set single blocks.
    ///
    /// An edit is a dictionary with `area` and `kind`. A `block` has `cell`, `id`, `state` and `properties`;
    /// a `fill` the last three; a `paste` has `volume`; `block_data` has `cell` and `value`; `chunk_data`
    /// has `chunk` and `value`; and a `revert` has no more.
    #[var(get, set)]
    edit_filter: PhantomVar<Callable>,
    /// How far from its observer a client may set a block.
    #[export(range = (0.0, 2048.0, 0.5, exp, suffix = "blocks"))]
    #[var(get, set)]
    edit_reach: PhantomVar<f64>,
    /// How many edits a client may ask for in a second, or twice as many at once after a rest. At 0 it may
    /// make none.
    #[export(range = (0.0, 1000.0, 1.0, exp))]
    #[var(get, set)]
    edits_per_second: PhantomVar<f64>,
    /// The names of the blocks whose data clients are sent. A change makes every client load the world anew.
    #[export]
    #[var(get, set)]
    shared_block_data: PhantomVar<PackedStringArray>,
    /// Whether clients are sent the chunks' data. A change makes every client load the world anew.
    #[export]
    #[var(get, set)]
    share_chunk_data: PhantomVar<bool>,

    shared: Arc<Replication>,
    ticker: Option<Ticker>,
    base: Base<Node>,
}

#[godot_api]
impl INode for VoxelReplicator {
    fn init(base: Base<Node>) -> Self {
        let mut node = base.to_init_gd();
        let config =
            vdict! { "rpc_mode" => RpcMode::ANY_PEER, "transfer_mode" => TransferMode::RELIABLE };
        node.rpc_config(RPC, &config.to_variant());
        node.set_process_priority(PROCESS_PRIORITY);
        let shared = Replication::new(node);
        Self {
            world: PhantomVar::default(),
            edit_filter: PhantomVar::default(),
            edit_reach: PhantomVar::default(),
            edits_per_second: PhantomVar::default(),
            shared_block_data: PhantomVar::default(),
            share_chunk_data: PhantomVar::default(),
            ticker: Some(Ticker::add(shared.clone(), Turns::All)),
            shared,
            base,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PARENTED => _ = self.shared.claim_world(),
            NodeNotification::PREDELETE => {
                let state = std::mem::take(&mut *self.shared.state.lock());
                let (ticker, _unbound) = (self.ticker.take(), self.base_mut());
                ticker.into_iter().for_each(Ticker::outlive_node);
                drop(state);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl VoxelReplicator {
    /// On a client, all the edits around its observer have come. It is emitted after joining, and again
    /// whenever the server has changed its slot or its content.
    #[signal]
    fn synchronized();

    /// On a client, one of its edits has been taken back. `edit` is as `edit_filter` gets it.
    #[signal]
    fn edit_rejected(edit: VarDictionary, reason: GString);

    /// On the server, a client's edit has been made. `edit` is as `edit_filter` gets it.
    #[signal]
    fn edit_accepted(peer_id: i64, edit: VarDictionary);

    /// On both sides, the world is not shared with this peer, because the two games do not match or one
    /// has broken the protocol. The connection stays open until the game closes it.
    #[signal]
    fn refused(peer_id: i64, message: GString);

    /// The process has been sent Ctrl+C or SIGTERM. While this is connected, those no longer end it at once:
    /// the handler should save, and call `SceneTree.quit`.
    #[signal]
    fn stop_requested();

    /// Whether a peer has the ground at a point in global space, with all its edits. The server knows
    /// that of every peer, and a client of itself.
    #[func(gd_self)]
    fn peer_has_position(this: Gd<Self>, peer_id: i64, position: Vector3) -> bool {
        let (shared, peer) = (this.bind().shared.clone(), PeerId::try_from(peer_id).unwrap_or(0));
        let Some(handle) = shared.attached_world() else { return peer == SERVER };
        let has = handle.lock(|world, host| {
            let point = to_affine(handle.grid(host)).inverse().transform_point3(to_dvec(position));
            point.is_finite() && world.peer_has(peer, Cell(point.floor().as_ivec3()))
        });
        has.unwrap_or_default()
    }

    /// Whether `synchronized` has been emitted for the server's present world. It is true on the server, and
    /// in a world that has joined none.
    #[func(gd_self)]
    fn is_synchronized(this: Gd<Self>) -> bool {
        let shared = this.bind().shared.clone();
        shared.follow_connection();
        let handle = shared.target_world();
        handle.is_none_or(|own| own.lock(|world, _| world.is_synchronized()).unwrap_or_default())
    }

    /// `bytes_sent`, `bytes_received` and `packets_sent`, for all peers together since the node was made.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        let traffic = self.shared.state.lock().traffic;
        vdict! {
            "bytes_sent" => traffic.bytes_sent,
            "bytes_received" => traffic.bytes_received,
            "packets_sent" => traffic.packets_sent,
        }
    }

    // It takes any value, so that Godot has no error of its own to print for each bad call.
    #[func(gd_self)]
    fn _receive(this: Gd<Self>, packet: Variant) {
        let shared = this.bind().shared.clone();
        shared.receive(packet.try_to::<PackedByteArray>().unwrap_or_default().as_slice());
    }

    #[func]
    fn get_world(&self) -> Option<Gd<VoxelWorld>> {
        self.shared.state.lock().world.clone().filter(Gd::is_instance_valid)
    }

    #[func]
    fn set_world(&mut self, value: Option<Gd<VoxelWorld>>) {
        self.shared.state.lock().world = value;
        self.shared.claim_world();
    }

    #[func]
    fn get_edit_filter(&self) -> Callable {
        self.shared.state.lock().filter.clone().unwrap_or_else(Callable::invalid)
    }

    #[func]
    fn set_edit_filter(&mut self, value: Callable) {
        let filter = Some(value).filter(|filter| !filter.is_null());
        let mut state = self.shared.state.lock();
        state.rules.has_filter = filter.is_some();
        let old = std::mem::replace(&mut state.filter, filter);
        drop(state);
        drop(old);
    }

    #[func]
    fn get_edit_reach(&self) -> f64 {
        self.shared.state.lock().rules.reach
    }

    #[func]
    fn set_edit_reach(&mut self, value: f64) {
        if let Some(value) = checked("edit_reach", value, 2048.0) {
            self.shared.state.lock().rules.reach = value;
        }
    }

    #[func]
    fn get_edits_per_second(&self) -> f64 {
        self.shared.state.lock().rules.edits_per_second
    }

    #[func]
    fn set_edits_per_second(&mut self, value: f64) {
        if let Some(value) = checked("edits_per_second", value, 1000.0) {
            self.shared.state.lock().rules.edits_per_second = value;
        }
    }

    #[func]
    fn get_shared_block_data(&self) -> PackedStringArray {
        self.shared.state.lock().rules.shared_block_data.iter().map(GString::from).collect()
    }

    #[func]
    fn set_shared_block_data(&mut self, value: PackedStringArray) {
        self.shared.state.lock().rules.shared_block_data =
            value.as_slice().iter().map(GString::to_string).collect();
    }

    #[func]
    fn get_share_chunk_data(&self) -> bool {
        self.shared.state.lock().rules.shares_chunk_data
    }

    #[func]
    fn set_share_chunk_data(&mut self, value: bool) {
        self.shared.state.lock().rules.shares_chunk_data = value;
    }
}

fn checked(what: &'static str, value: f64, most: f64) -> Option<f64> {
    let checked = Error::check_range(what, value, 0.0..=most);
    checked.inspect_err(|error| godot_error!("VoxelReplicator: {error}")).ok()
}
