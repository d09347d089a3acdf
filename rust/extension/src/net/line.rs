//! One `MultiplayerAPI` as a carrier of raw packets.
//!
//! An RPC is addressed to a node, so one in flight when a player joins or leaves logs errors, and
//! each body would need a packet of its own.

use std::cell::{Cell, RefCell};

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::web_socket_peer::State;
use godot::classes::{SceneMultiplayer, WebSocketMultiplayerPeer};
use godot::prelude::*;

pub(super) const SERVER: i32 = 1;
const EVERYONE: i32 = 0;
/// After this many different warnings, no more are logged.
const MOST_WARNINGS: usize = 16;

pub(super) struct Line {
    pub api: Gd<SceneMultiplayer>,
    /// This peer's id. It outlasts the connection, so that nobody's role changes with that.
    own_id: Cell<i32>,
    warnings: RefCell<Vec<String>>,
}

impl Line {
    pub fn new(api: Gd<SceneMultiplayer>) -> Self {
        Self {
            api,
            own_id: SERVER.into(),
            warnings: RefCell::default(),
        }
    }

    pub fn own_id(&self) -> i32 {
        if let Some(peer) = self.api.get_multiplayer_peer()
            && peer.get_connection_status() != ConnectionStatus::DISCONNECTED
        {
            self.own_id.set(peer.get_unique_id());
        }
        self.own_id.get()
    }

    /// Does nothing if that peer is not connected.
    pub fn send(&self, peer: i32, bytes: &[u8], is_reliable: bool) {
        let Some(own) = self.api.get_multiplayer_peer() else {
            return;
        };
        let is_up = own.get_connection_status() == ConnectionStatus::CONNECTED;
        if !(is_up && (peer == EVERYONE || self.api.get_peers().contains(peer))) {
            return;
        }
        // A WebSocket that is closing still counts as connected, and sending to it logs an error.
        if let Ok(sockets) = own.try_cast::<WebSocketMultiplayerPeer>() {
            if peer == EVERYONE {
                let peers = self.api.get_peers();
                return (peers.as_slice().iter())
                    .for_each(|&peer| self.send(peer, bytes, is_reliable));
            }
            let socket = (self.api.is_server() || peer == SERVER).then(|| sockets.get_peer(peer));
            if socket
                .flatten()
                .is_some_and(|socket| socket.get_ready_state() != State::OPEN)
            {
                return;
            }
        }
        let mode = match is_reliable {
            true => TransferMode::RELIABLE,
            false => TransferMode::UNRELIABLE,
        };
        let (mut api, bytes) = (self.api.clone(), bytes.into());
        api.send_bytes_ex(&bytes).id(peer).mode(mode).done();
    }

    pub fn broadcast(&self, bytes: &[u8]) {
        self.send(EVERYONE, bytes, false);
    }

    /// Logs each warning once, and only so many in all, since a stranger can cause them.
    pub fn warn(&self, warning: impl FnOnce() -> String) {
        if self.warnings.borrow().len() >= MOST_WARNINGS {
            return;
        }
        let warning = warning();
        if !self.warnings.borrow().contains(&warning) {
            godot_warn!("SurfSynchronizer: {warning}.");
            self.warnings.borrow_mut().push(warning);
        }
    }
}

pub(super) fn tick_rate() -> u32 {
    godot::classes::Engine::singleton().get_physics_ticks_per_second() as u32
}
