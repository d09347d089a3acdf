//! Running ticks: check the input, simulate with the body unborrowed, commit, then emit.

use godot::classes::CharacterBody3D;
use godot::meta::AsArg;
use godot::prelude::*;
use surf_movement::volumes::Travel;
use surf_movement::{Command, Outcome, State, TickInput};

use super::Machinery;
use super::followers::{Followers, LiveTick};
use crate::body::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::support::convert::ToGodotVector;
use crate::volumes::Crossing;

/// A longer step, in seconds, is split evenly into ticks.
const LONGEST_TICK: f64 = 1.0 / 15.0;
/// Keeps a delta of exactly [`LONGEST_TICK`] in one piece after a trip through 32 bits.
const DELTA_ROUNDING: f64 = 1e-6;

/// What a tick has to tell.
struct Report {
    outcome: Outcome,
    command: Command,
    /// The yaw and pitch after a teleport, if there was one.
    teleported: Option<(f32, f32)>,
    followers: Followers,
    crossings: Vec<Crossing>,
    /// The body is resimulating.
    is_silent: bool,
    surf_signal: Option<&'static str>,
    /// The name of `stepped`, if anything listens to it.
    stepped: Option<StringName>,
}

impl SurfCharacterBody3D {
    /// The whole of `step`. The body must not be borrowed.
    pub fn run_step(mut this: Gd<Self>, command: Option<Gd<SurfCommand>>, delta: f64) {
        let Some(mut given) = command else {
            return godot_error!("SurfCharacterBody3D.step: the command is null.");
        };
        if !(delta as f32 > 0.0 && delta <= 1.0) {
            return godot_error!(
                "SurfCharacterBody3D.step: delta must be above 0 and at most 1, not {delta}."
            );
        }

        let ticks = (delta / LONGEST_TICK - DELTA_ROUNDING).ceil().max(1.0);
        for left in (0..ticks as u32).rev() {
            let result = this.bind_mut().run_tick(&given, (delta / ticks) as f32);
            let report = match result {
                Ok(report) => report,
                Err(problem) => return godot_error!("SurfCharacterBody3D.step: {problem}."),
            };
            if !report.is_silent {
                report.announce(&mut this, &given, delta / ticks);
            }
            // A handler may have freed the body or taken it out of the game.
            if left == 0 || !(this.is_instance_valid() && this.is_inside_tree()) {
                return;
            }
            let mut next = report.command;
            if let Some(view) = report.teleported {
                (next.yaw, next.pitch) = view;
            }
            given = SurfCommand::from_command(next);
        }
    }

    fn run_tick(&mut self, command: &Gd<SurfCommand>, delta: f32) -> Result<Report, String> {
        let (mut body, tuning) = (self.node(), self.tuning());
        let simulation = &mut self.simulation;
        let command = &simulation.command.read(command);
        if let Some((field, value)) = command.non_finite_field() {
            return Err(format!("the command's {field} must be finite, not {value}"));
        }
        if simulation.is_ticking {
            return Err("the body is in the middle of a tick".into());
        }
        // A body gets its machinery on entering a running game's tree.
        let mut machinery = (simulation
            .machinery
            .take_if(|machinery| machinery.world.find_space()))
        .ok_or("the body is outside the scene tree of a running game, or is disabled")?;
        simulation.standing = machinery.world.hull.standing(&tuning);
        let was_grounded = simulation.state.is_grounded();
        let undisturbed = simulation.take_in(body.get_global_transform(), &mut body);
        simulation.is_ticking = true;
        let (before, standing) = (simulation.state, simulation.standing);

        let (mut state, is_silent) = (before, self.resimulating);
        let (mut outcome, teleported, transform) = {
            // Moving the node may notify it.
            let _reentry = self.base_mut();
            let node_at = undisturbed.then_some(state.position);
            machinery.world.begin_tick(&standing, &tuning, node_at);
            let input = TickInput {
                command,
                tuning: &tuning,
                hull: &standing,
                surroundings: &(machinery.contacts).before_tick(
                    &body,
                    machinery.world.space(),
                    &state,
                    &standing,
                    &tuning,
                ),
                delta,
            };
            machinery.simulate(&mut body, &mut state, &input, is_silent)
        };
        // A script that nudges a standing body has not made it fall.
        (outcome.landed).take_if(|_| was_grounded && !undisturbed && !outcome.jumped);

        let simulation = &mut self.simulation;
        let surfing = state.is_surfing();
        let surf_changed =
            !is_silent && std::mem::replace(&mut simulation.announced_surfing, surfing) != surfing;
        let report = Report {
            outcome,
            command: *command,
            teleported: teleported.then_some((state.yaw, state.pitch)),
            followers: simulation.followers.clone(),
            crossings: machinery.contacts.crossings().to_vec(),
            is_silent,
            surf_signal: surf_changed.then_some(if surfing {
                "surf_started"
            } else {
                "surf_ended"
            }),
            stepped: body
                .has_connections(&simulation.stepped)
                .then(|| simulation.stepped.clone()),
        };
        simulation.seen = Some(transform);
        simulation.state = state;
        let physics_frame = machinery.world.physics_frame;
        simulation.machinery = Some(machinery);
        simulation.is_ticking = false;
        self.after_tick(&before, &tuning, teleported, physics_frame);
        Ok(report)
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
        self.followers.tell(&LiveTick {
            body,
            command: self.command,
            delta,
            crossings: &self.crossings,
        });
        if self.outcome.got_stuck {
            emit(body, "got_stuck", &[]);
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
    /// teleported the body, and the node's transform.
    fn simulate(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        state: &mut State,
        input: &TickInput,
        is_silent: bool,
    ) -> (Outcome, bool, Transform3D) {
        let before = *state;
        let outcome = surf_movement::tick(state, input, &mut self.world);
        let travel = Travel {
            input,
            outcome: &outcome,
            is_silent,
        };
        let teleported = (self.contacts).after_tick(body, state, &travel, &mut self.world);
        if !(state.position.is_finite() && state.velocity.is_finite()) {
            let at = before.position;
            godot_error!("SurfCharacterBody3D: a tick at {at} overflowed, and was undone.");
            *state = before;
        }

        let hull = state.hull(input.hull, input.tuning);
        let transform = self
            .world
            .end_tick(&hull, state.position, state.is_grounded());
        body.set_velocity(state.velocity.to_godot());
        if teleported {
            body.reset_physics_interpolation();
        }
        (outcome, teleported, transform)
    }
}
