//! A body on its owner, when that is a client: it moves at once, and the server may correct it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use surf_movement::Event;
use surf_movement::net::{Correction, Outbox, Packet, Report};

use super::line::{Line, SERVER, tick_rate};
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Following, LiveTick, Refusal, Simulation};

pub(super) struct Predicted {
    outbox: Rc<RefCell<Outbox>>,
    /// The last correction that has arrived. Ticks repeat exactly only inside a physics frame.
    waiting: RefCell<Vec<u8>>,
    _following: Following,
}

impl Predicted {
    pub fn new(id: u32, simulation: &Simulation, line: Rc<Line>) -> Self {
        // A new node for the same body must go on from higher numbers.
        let first = Engine::singleton().get_physics_frames() as u32;
        let outbox = Rc::new(RefCell::new(Outbox::new(tick_rate(), first)));
        let (sender, buffer) = (outbox.clone(), Cell::new(Vec::new()));
        let send = move |tick: &LiveTick| {
            if tick.events.contains(&Event::Teleported) {
                (sender.borrow_mut()).note_teleport(&tick.input.command, tick.state);
            }
            if !tick.is_fresh {
                return;
            }
            let wants_digest = sender.borrow().wants_digest();
            let digest = wants_digest.then(|| tick.simulation.digest());
            let (mut outbox, mut packet) = (sender.borrow_mut(), buffer.take());
            outbox.push(*tick.input, digest);
            outbox.write(id, &mut packet);
            drop(outbox);
            line.send(SERVER, &packet, false);
            buffer.set(packet);
        };
        Self {
            outbox,
            waiting: RefCell::default(),
            _following: simulation.followers.add_with_replays(send),
        }
    }

    pub fn hear(&self, report: &Report) {
        self.outbox.borrow_mut().hear(report);
    }

    pub fn receive(&self, correction: &Correction, packet: &[u8]) {
        if self.outbox.borrow().wants(correction) {
            packet.clone_into(&mut self.waiting.borrow_mut());
        }
    }

    /// Runs before the body's own tick. Returns how far a correction moved it, if there was one.
    pub fn tick(
        &self,
        body: &Gd<SurfCharacterBody3D>,
        simulation: &Simulation,
        line: &Line,
        delta: f64,
    ) -> Option<Vector3> {
        let mut outbox = self.outbox.borrow_mut();
        simulation.skips_tick.set(outbox.skips_tick());
        let confirmed = (simulation.state().tick).saturating_sub(outbox.unconfirmed().into());
        simulation.confirmed_tick.set(Some(confirmed));
        let packet = self.waiting.take();
        let correction = match Packet::read(&packet) {
            Ok(Packet::Correction(correction)) if outbox.wants(&correction) => correction,
            _ => return None,
        };
        drop(outbox);
        if u32::from(correction.tick_rate) != tick_rate() {
            let (theirs, ours) = (correction.tick_rate, tick_rate());
            line.warn(|| format!("the server runs {theirs} physics ticks a second and this peer {ours}, so nothing can be predicted"));
        }

        let (before, view) = (simulation.feet(), simulation.view());
        let digest = simulation.digest();
        if let Err(Refusal::Bytes(why)) = simulation.restore_from_server(correction.state) {
            line.warn(|| format!("the server's state was refused: {why}"));
            return None;
        }
        let rewind = self.outbox.borrow_mut().rewind(&correction);
        simulation.replay(&rewind.inputs, delta);
        if !body.is_instance_valid() {
            return None;
        }
        let (error, has_changed) = (simulation.feet() - before, simulation.digest() != digest);
        let arrival = self.outbox.borrow().arrive(&rewind, view);
        simulation.set_view(arrival.view.0, arrival.view.1);
        if arrival.view != view {
            body.bind().aim_command();
        }
        if arrival.is_cut {
            simulation.cut();
            let signals = [
                ("respawned", arrival.respawned),
                ("teleported", arrival.teleported),
            ];
            let due: Vec<_> = (signals.iter())
                .filter_map(|(name, is_due)| is_due.then_some(*name))
                .collect();
            SurfCharacterBody3D::arrive(body, &due);
        } else {
            simulation.ease_from(-error);
        }
        has_changed.then_some(error)
    }
}
