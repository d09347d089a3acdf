//! Running ticks: check the input, simulate with the body unborrowed, commit, then emit.

use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D};
use godot::meta::AsArg;
use godot::prelude::*;
use surf_movement::{Command, Hull, Outcome, State, TickInput, Tuning};

use super::Machinery;
use crate::body::SurfCharacterBody3D;
use crate::command::SurfCommand;
use crate::convert::ToGodotVector;
use crate::volumes::Crossing;

/// A longer step, in seconds, is split evenly into ticks.
const LONGEST_TICK: f64 = 1.0 / 15.0;
/// Keeps a delta of exactly [`LONGEST_TICK`] in one piece after a trip through 32 bits.
const DELTA_ROUNDING: f64 = 1e-6;

/// What a tick has to tell.
struct Report {
    outcome: Outcome,
    /// The view after a teleport.
    teleported: Option<(f32, f32)>,
    crossings: Vec<Crossing>,
    /// The body is resimulating.
    is_silent: bool,
    surf_signal: Option<&'static str>,
    /// The name of `stepped`, if anything listens to it.
    stepped: Option<StringName>,
}

impl SurfCharacterBody3D {
    /// The whole of `step`. The body must not be borrowed.
    ///
    /// Ending a borrow of any of our objects is a system call, so a tick takes as few as it can.
    pub fn run_step(mut this: Gd<Self>, command: Option<Gd<SurfCommand>>, delta: f64) {
        let Some(mut given) = command else {
            return godot_error!("SurfCharacterBody3D.step: the command is null.");
        };
        let mut command = given.bind().to_command();
        if let Some(problem) = refusal(&this, &command, delta) {
            return godot_error!("SurfCharacterBody3D.step: {problem}.");
        }

        let ticks = (delta / LONGEST_TICK - DELTA_ROUNDING).ceil().max(1.0);
        for index in 0..ticks as u32 {
            if index > 0 {
                // A handler may have freed the body or taken it out of the game.
                if !(this.is_instance_valid() && is_in_space(&this)) {
                    return;
                }
                given = SurfCommand::from_command(command);
            }
            let Some(report) = this.bind_mut().run_tick(&command, (delta / ticks) as f32) else {
                return godot_error!("SurfCharacterBody3D.step: it is in the middle of a tick.");
            };
            if let Some(view) = report.teleported {
                (command.yaw, command.pitch) = view;
            }
            if !report.is_silent {
                report.announce(&mut this, &given, delta / ticks);
            }
        }
    }

    /// `None` if the node's own move has led back here.
    fn run_tick(&mut self, command: &Command, delta: f32) -> Option<Report> {
        let (mut body, tuning) = (self.node(), self.tuning());
        let simulation = &mut self.simulation;
        simulation.prepare(&body, &tuning);
        let mut machinery = simulation.machinery.take()?;
        let undisturbed = simulation.read_node(&mut body);
        simulation.is_ticking = true;
        let (before, standing) = (simulation.state, simulation.standing);

        let mut state = before;
        let (outcome, teleported) = {
            // Moving the node may notify it.
            let _reentry = self.base_mut();
            let node_at = undisturbed.then_some(state.position);
            machinery.world.begin_tick(&standing, &tuning, node_at);
            machinery.simulate(&mut body, &mut state, command, &tuning, &standing, delta)
        };

        let simulation = &mut self.simulation;
        let surfing = state.is_surfing();
        let surf_changed = !self.resimulating
            && std::mem::replace(&mut simulation.announced_surfing, surfing) != surfing;
        let report = Report {
            outcome,
            teleported: teleported.then_some((state.yaw, state.pitch)),
            crossings: machinery.contacts.crossings().to_vec(),
            is_silent: self.resimulating,
            surf_signal: surf_changed.then_some(if surfing {
                "surf_started"
            } else {
                "surf_ended"
            }),
            stepped: body
                .has_connections(&simulation.stepped)
                .then(|| simulation.stepped.clone()),
        };
        simulation.seen = Some(body.get_global_transform());
        simulation.state = state;
        simulation.machinery = Some(machinery);
        simulation.is_ticking = false;
        self.after_tick(&before, &tuning, teleported);
        Some(report)
    }
}

impl Report {
    fn announce(&self, body: &mut Gd<SurfCharacterBody3D>, command: &Gd<SurfCommand>, delta: f64) {
        if self.outcome.got_stuck {
            let (name, at) = (body.get_name(), body.get_global_position());
            godot_warn!(
                "SurfCharacterBody3D: \"{name}\" is inside a solid at {at} and cannot get out."
            );
        }
        if self.outcome.jumped {
            emit(body, "jumped", &[]);
        }
        if let Some(fall_speed) = self.outcome.landed {
            emit(body, "landed", &[fall_speed.to_variant()]);
        }
        if let Some(signal) = self.surf_signal {
            emit(body, signal, &[]);
        }
        for crossing in &self.crossings {
            crossing.emit(body.instance_id_unchecked());
        }
        if self.teleported.is_some() {
            emit(body, "teleported", &[]);
        }
        if let Some(stepped) = &self.stepped {
            emit(body, stepped, &[command.to_variant(), delta.to_variant()]);
        }
    }
}

/// An earlier handler may have freed the body.
fn emit(body: &mut Gd<SurfCharacterBody3D>, signal: impl AsArg<StringName>, arguments: &[Variant]) {
    if body.is_instance_valid() {
        body.emit_signal(signal, arguments);
    }
}

impl Machinery {
    /// Runs a tick and its volumes, and leaves the node at the result. Also returns whether a volume
    /// teleported the body.
    fn simulate(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        state: &mut State,
        command: &Command,
        tuning: &Tuning,
        standing: &Hull,
        delta: f32,
    ) -> (Outcome, bool) {
        let before = *state;
        let surroundings = self.contacts.before_tick(body, state, standing, tuning);
        let input = TickInput {
            command,
            tuning,
            hull: standing,
            surroundings: &surroundings,
            delta,
        };
        let outcome = surf_movement::tick(state, &input, &mut self.world);
        let teleported = (self.contacts).after_tick(body, state, &input, &outcome, &mut self.world);
        if !(state.position.is_finite() && state.velocity.is_finite()) {
            let at = before.position;
            godot_error!("SurfCharacterBody3D: a tick at {at} overflowed, and was undone.");
            *state = before;
        }

        let hull = state.hull(standing, tuning);
        self.world
            .end_tick(&hull, state.position, state.is_grounded());
        body.set_velocity(state.velocity.to_godot());
        if teleported {
            body.reset_physics_interpolation();
        }
        (outcome, teleported)
    }
}

/// Why a step cannot run.
fn refusal(body: &Gd<SurfCharacterBody3D>, command: &Command, delta: f64) -> Option<String> {
    if !(delta as f32 > 0.0 && delta <= 1.0) {
        return Some(format!("delta must be above 0 and at most 1, not {delta}"));
    }
    if let Some((field, value)) = command.non_finite_field() {
        return Some(format!("the command's {field} must be finite, not {value}"));
    }
    let problem = if Engine::singleton().is_editor_hint() {
        "the body does not move in the editor"
    } else if !is_in_space(body) {
        "the body is outside the scene tree, or its process mode is disabled"
    } else {
        return None;
    };
    Some(problem.into())
}

fn is_in_space(body: &Gd<SurfCharacterBody3D>) -> bool {
    PhysicsServer3D::singleton()
        .body_get_space(body.get_rid())
        .is_valid()
}
