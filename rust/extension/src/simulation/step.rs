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
    teleported: bool,
    crossings: Vec<Crossing>,
}

impl SurfCharacterBody3D {
    /// The whole of `step`. The body must not be borrowed.
    pub fn run_step(mut this: Gd<Self>, command: Option<Gd<SurfCommand>>, delta: f64) {
        let Some(given) = command else {
            return godot_error!("SurfCharacterBody3D.step: the command is null.");
        };
        let mut command = given.bind().to_command();
        if let Some(problem) = refusal(&this, &command, delta) {
            return godot_error!("SurfCharacterBody3D.step: {problem}.");
        }

        let ticks = (delta / LONGEST_TICK - DELTA_ROUNDING).ceil().max(1.0);
        for index in 0..ticks as u32 {
            // A handler may have freed the body or taken it out of the game.
            if index > 0 && !(this.is_instance_valid() && is_in_space(&this)) {
                return;
            }
            let Some(report) = Self::run_tick(&mut this, &command, (delta / ticks) as f32) else {
                return;
            };
            let ran = if index == 0 {
                given.clone()
            } else {
                SurfCommand::from_command(command)
            };
            if report.teleported {
                let state = this.bind().simulation.state;
                (command.yaw, command.pitch) = (state.yaw, state.pitch);
            }
            Self::announce(&mut this, &report, &ran, delta / ticks);
        }
    }

    fn run_tick(this: &mut Gd<Self>, command: &Command, delta: f32) -> Option<Report> {
        let mut body = this.clone().upcast::<CharacterBody3D>();
        let (tuning, standing, mut state, mut machinery, undisturbed) = {
            let mut this = this.bind_mut();
            let tuning = this.tuning();
            let simulation = &mut this.simulation;
            simulation.prepare(&body, &tuning);
            let undisturbed = simulation.read_node(&mut body);
            let machinery = simulation.machinery.take()?;
            simulation.is_ticking = true;
            (
                tuning,
                simulation.standing,
                simulation.state,
                machinery,
                undisturbed,
            )
        };

        let before = state;
        machinery
            .world
            .begin_tick(&standing, &tuning, undisturbed.then_some(state.position));
        let report = machinery.simulate(&body, &mut state, command, &tuning, &standing, delta);
        if !(state.position.is_finite() && state.velocity.is_finite()) {
            let at = before.position;
            godot_error!("SurfCharacterBody3D: a tick at {at} overflowed, and was undone.");
            state = before;
        }
        let hull = state.hull(&standing, &tuning);
        machinery
            .world
            .end_tick(&hull, state.position, state.is_grounded());
        body.set_velocity(state.velocity.to_godot());
        if report.teleported {
            body.reset_physics_interpolation();
        }

        let mut this = this.bind_mut();
        let simulation = &mut this.simulation;
        simulation.seen = Some(body.get_global_transform());
        simulation.state = state;
        simulation.machinery = Some(machinery);
        simulation.is_ticking = false;
        this.after_tick(&before, report.teleported);
        Some(report)
    }

    fn announce(this: &mut Gd<Self>, report: &Report, command: &Gd<SurfCommand>, delta: f64) {
        let (surf_signal, stepped) = {
            let mut body = this.bind_mut();
            if body.resimulating {
                return;
            }
            let simulation = &mut body.simulation;
            let surfing = simulation.state.is_surfing();
            let changed = std::mem::replace(&mut simulation.announced_surfing, surfing) != surfing;
            let signal = if surfing {
                "surf_started"
            } else {
                "surf_ended"
            };
            (changed.then_some(signal), simulation.stepped.clone())
        };
        let Report { outcome, .. } = report;
        if outcome.got_stuck {
            let (name, at) = (this.get_name(), this.get_global_position());
            godot_warn!(
                "SurfCharacterBody3D: \"{name}\" is inside a solid at {at} and cannot get out."
            );
        }

        if outcome.jumped {
            emit(this, "jumped", &[]);
        }
        if let Some(fall_speed) = outcome.landed {
            emit(this, "landed", &[fall_speed.to_variant()]);
        }
        if let Some(signal) = surf_signal {
            emit(this, signal, &[]);
        }
        for crossing in &report.crossings {
            crossing.emit(this.instance_id_unchecked());
        }
        if report.teleported {
            emit(this, "teleported", &[]);
        }
        emit(this, &stepped, &[command.to_variant(), delta.to_variant()]);
    }
}

/// An earlier handler may have freed the body.
fn emit(body: &mut Gd<SurfCharacterBody3D>, signal: impl AsArg<StringName>, arguments: &[Variant]) {
    if body.is_instance_valid() {
        body.emit_signal(signal, arguments);
    }
}

impl Machinery {
    fn simulate(
        &mut self,
        body: &Gd<CharacterBody3D>,
        state: &mut State,
        command: &Command,
        tuning: &Tuning,
        standing: &Hull,
        delta: f32,
    ) -> Report {
        let surroundings = self.contacts.before_tick(body, state, standing, tuning);
        let input = TickInput {
            command,
            tuning,
            hull: standing,
            surroundings: &surroundings,
            delta,
        };
        let outcome = surf_movement::tick(state, &input, &mut self.world);
        let teleported = self
            .contacts
            .after_tick(body, state, &input, &outcome, &mut self.world);
        Report {
            outcome,
            teleported,
            crossings: self.contacts.crossings().to_vec(),
        }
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
    } else if body.bind().simulation.is_ticking {
        "the body is in the middle of a tick"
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
