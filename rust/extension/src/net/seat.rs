//! One synchronized body on one peer, and what that peer is to it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use surf_movement::net::{Playback, Report, Shown};

use super::hosted::Hosted;
use super::line::{Line, SERVER, tick_rate};
use super::predicted::Predicted;
use crate::body::SurfCharacterBody3D;
use crate::simulation::Simulation;

pub(super) enum Role {
    Hosted(Hosted),
    Predicted(Predicted),
    Shown(RefCell<Playback>),
}

impl Role {
    pub fn hosted(&self) -> Option<&Hosted> {
        match self {
            Self::Hosted(hosted) => Some(hosted),
            _ => None,
        }
    }
}

pub(super) struct Seat {
    pub synchronizer: Gd<Node>,
    pub body: Gd<SurfCharacterBody3D>,
    pub simulation: Rc<Simulation>,
    /// The same on every peer.
    pub id: u32,
    pub owner: i32,
    /// The id that this peer had when the role was chosen.
    pub own_id: i32,
    pub role: Role,
    pub is_taken: Cell<bool>,
    /// It has yet to take the screen, or to give it up.
    pub is_new: Cell<bool>,
    first_frame: u64,
}

impl Seat {
    pub fn new(
        synchronizer: Gd<Node>,
        body: Gd<SurfCharacterBody3D>,
        owner: i32,
        line: &Rc<Line>,
    ) -> Self {
        let (simulation, own_id) = (SurfCharacterBody3D::simulation_of(&body), line.own_id());
        let id = id_of(&body, line);
        let role = match (own_id == SERVER, own_id == owner) {
            (true, is_owner) => Role::Hosted(Hosted::new(&simulation, !is_owner)),
            (false, true) => Role::Predicted(Predicted::new(id, &simulation, line.clone())),
            (false, false) => Role::Shown(Playback::new(tick_rate()).into()),
        };
        let is_new = body.clone().bind_mut().set_driven(Some(own_id != owner));
        Self {
            synchronizer,
            body,
            simulation,
            id,
            owner,
            own_id,
            role,
            is_taken: true.into(),
            is_new: is_new.into(),
            first_frame: Engine::singleton().get_physics_frames(),
        }
    }

    /// Orders from an earlier owner may still be on their way.
    pub fn is_recent(&self) -> bool {
        Engine::singleton().get_physics_frames() < self.first_frame + u64::from(tick_rate())
    }

    pub fn leave(&self) {
        self.is_taken.set(false);
        self.simulation.confirmed_tick.set(None);
        self.simulation.skips_tick.set(false);
    }

    pub fn hear(&self, report: Report) {
        match &self.role {
            Role::Predicted(predicted) => predicted.hear(&report),
            Role::Shown(playback) => playback.borrow_mut().receive(report),
            Role::Hosted(_) => {}
        }
    }

    pub fn tick(&self, line: &Line, delta: f64) {
        let simulation = &*self.simulation;
        if !(self.is_taken.get() && self.body.can_process()) {
            return;
        }
        match &self.role {
            Role::Hosted(hosted) => {
                hosted.tick(simulation, delta, || self.is_taken.get());
                if self.is_taken.get() {
                    hosted.correct(self.id, self.owner, simulation, line);
                }
            }
            Role::Predicted(predicted) => {
                let error = predicted.tick(&self.body, simulation, line, delta);
                if let Some(error) = error.filter(|_| self.is_taken.get()) {
                    (self.synchronizer.clone()).emit_signal("corrected", vslice![error]);
                }
            }
            Role::Shown(playback) => {
                let shown = playback.borrow_mut().advance();
                shown.inspect(|shown| self.show(shown, delta));
            }
        }
    }

    fn show(&self, shown: &Shown, delta: f64) {
        let simulation = &self.simulation;
        let was_surfing = simulation.state().is_surfing();
        simulation.mimic(&shown.appearance, delta as f32, shown.is_cut);
        if let Some(fall_speed) = shown.landed {
            simulation.emit("landed", vslice![fall_speed]);
        }
        let is_surfing = shown.appearance.is_surfing;
        for (signal, happened) in [
            ("jumped", shown.jumped),
            ("surf_started", is_surfing && !was_surfing),
            ("surf_ended", was_surfing && !is_surfing),
            ("teleported", shown.teleported),
        ] {
            if happened {
                simulation.emit(signal, &[]);
            }
        }
    }
}

/// From the body's path below the root of its `MultiplayerAPI`, as Godot's own RPCs go by.
fn id_of(body: &Gd<SurfCharacterBody3D>, line: &Line) -> u32 {
    let root = body.get_node_or_null(&line.api.get_root_path());
    let path = root.map_or_else(|| body.get_path(), |root| root.get_path_to(body));
    surf_movement::net::body_id(&path.to_string())
}
