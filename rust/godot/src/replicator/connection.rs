//! What a node's `multiplayer` makes of it. It is asked in each frame, since no signal tells of every change.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{WebSocketMultiplayerPeer, web_socket_peer};
use godot::prelude::*;
use voxel_core::backend::{PeerId, SERVER};

/// The first of each is the `MultiplayerPeer`, so that another connection is another role.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Alone,
    Server(InstanceId),
    Connecting,
    Client(InstanceId, PeerId),
}

impl Role {
    pub fn of(node: &Gd<Node>) -> Self {
        let Some(api) = node.is_inside_tree().then(|| node.get_multiplayer()).flatten() else {
            return Self::Alone;
        };
        // With no peer set, Godot still calls itself a server.
        let peer =
            api.get_multiplayer_peer().filter(|peer| !peer.is_class("OfflineMultiplayerPeer"));
        let Some(peer) = peer else { return Self::Alone };
        match peer.get_connection_status() {
            ConnectionStatus::DISCONNECTED => Self::Alone,
            ConnectionStatus::CONNECTING => Self::Connecting,
            _ => match peer.get_unique_id() {
                SERVER => Self::Server(peer.instance_id()),
                // The server is listed only once the game's authentication is over.
                own if api.get_peers().contains(SERVER) => Self::Client(peer.instance_id(), own),
                _ => Self::Connecting,
            },
        }
    }

    pub fn is_online(self) -> bool {
        matches!(self, Self::Server(_) | Self::Client(..))
    }
}

/// Whether the node's game is a client, or is connecting as one.
pub fn is_client(node: &Gd<Node>) -> bool {
    matches!(Role::of(node), Role::Connecting | Role::Client(..))
}

/// Those that a packet can be sent to.
pub fn connected_peers(node: &Gd<Node>) -> Vec<PeerId> {
    let api = Role::of(node).is_online().then(|| node.get_multiplayer()).flatten();
    api.map(|api| api.get_peers().to_vec()).unwrap_or_default()
}

/// A WebSocket that has broken is listed until the next poll, and prints an error for each packet.
pub fn is_hanging_up(node: &Gd<Node>, peer: PeerId) -> bool {
    let transport = node.get_multiplayer().and_then(|api| api.get_multiplayer_peer());
    let socket =
        transport.and_then(|own| own.try_cast::<WebSocketMultiplayerPeer>().ok()?.get_peer(peer));
    socket.is_some_and(|socket| socket.get_ready_state() != web_socket_peer::State::OPEN)
}
