//! A body in a world of planes, measured in its preset's own units.

use glam::{Vec2, Vec3, Vec3Swizzles};
use surf_movement::{Character, Command, MAP_UNIT, Outcome, Rules, State, Surroundings, Tuning};

use crate::place::Place;
use crate::planes::{Planes, Solid};

pub const FORWARD: Vec2 = Vec2::NEG_Y;

pub struct Rig {
    pub state: State,
    pub tuning: Tuning,
    pub command: Command,
    pub surroundings: Surroundings,
    pub world: Planes,
    pub delta: f32,
    /// Metres in the unit that the preset's figures use.
    pub unit: f32,
    pub character: Character,
}

impl Rig {
    /// At rest in empty space, at the preset's tick rate.
    pub fn falling(preset: &str) -> Self {
        let tuning = Tuning::preset(preset).unwrap_or_else(|| unreachable!("no preset {preset}"));
        Self {
            state: State::default(),
            command: Command::default(),
            surroundings: Surroundings::default(),
            world: Planes::default(),
            delta: 1.0 / tuning.recommended_tick_rate,
            unit: if matches!(preset, "arena" | "simple_surf") {
                1.0
            } else {
                MAP_UNIT
            },
            tuning,
            character: Character::default(),
        }
    }

    /// At rest on an endless floor.
    pub fn standing(preset: &str) -> Self {
        let mut rig = Self::falling(preset);
        rig.world.0.push(Solid::behind(Vec3::Y));
        rig.step();
        assert!(rig.state.is_grounded());
        rig
    }

    /// At rest, touching a slope that descends toward +X.
    pub fn on_slope(preset: &str, degrees: f32) -> Self {
        let mut rig = Self::falling(preset);
        let (sin, cos) = degrees.to_radians().sin_cos();
        rig.world.0.push(Solid::behind(Vec3::new(sin, cos, 0.0)));
        rig.state.position.x = rig.tuning.hull_width / 2.0 * sin.signum();
        rig
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Sets the velocity, in the preset's units.
    pub fn moving(self, x: f32, y: f32, z: f32) -> Self {
        self.with(|rig| rig.state.set_velocity(Vec3::new(x, y, z) * rig.unit))
    }

    pub fn holding(self, keys: Vec2) -> Self {
        self.with(|rig| rig.command.movement = keys)
    }

    pub fn step(&mut self) -> Outcome {
        let mut place = Place::of(&mut self.world);
        place.surroundings = Some(self.surroundings);
        let (character, rules) = (&mut self.character, Rules::new(&self.tuning));
        *character.state_mut() = self.state;
        character.step(
            &self.command.into(),
            &rules,
            self.delta,
            &mut place,
            &mut (),
        );
        self.state = *character.state();
        *character.outcome()
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.step();
        }
        self
    }

    /// Ticks until `done`, counting the tick on which it became true.
    pub fn ticks_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> f32 {
        for count in 1..20_000 {
            self.step();
            if done(self) {
                return count as f32;
            }
        }
        f32::NAN
    }

    /// Jumps, and returns the apex and the ticks until grounded. `in_air` runs after each tick.
    pub fn jump_with(&mut self, mut in_air: impl FnMut(&mut Self)) -> (f32, f32) {
        let (floor, mut apex) = (self.position().y, 0.0_f32);
        self.command.jump = true;
        let ticks = self.ticks_until(|rig| {
            rig.command.jump = false;
            apex = apex.max(rig.position().y - floor);
            in_air(rig);
            rig.state.is_grounded()
        });
        (apex, ticks)
    }

    pub fn jump(&mut self) -> (f32, f32) {
        self.jump_with(|_| {})
    }

    /// Holds forward at the angle that gains the most speed on the next tick.
    pub fn aim(&mut self) {
        let (tuning, delta) = (&self.tuning, self.delta);
        let flat = self.state.velocity.xz();
        let mut speed = flat.length();
        let (limit, acceleration) = if self.state.is_grounded() && !self.command.jump {
            speed -= tuning.ground_friction * delta * speed.max(tuning.stop_speed);
            (tuning.ground_speed_limit, tuning.ground_acceleration)
        } else {
            let rise = self.state.velocity.y + tuning.gravity * delta / 2.0;
            let is_weak = tuning.quarter_strength_rule
                && !self.state.is_grounded()
                && (rise > 0.0 && rise <= tuning.lift_off_speed);
            let strength = if is_weak { 0.25 } else { 1.0 };
            (tuning.air_speed_limit, tuning.air_acceleration * strength)
        };
        let cosine = ((limit - acceleration * delta) / speed.max(1e-9)).clamp(0.0, 1.0);
        self.command.yaw = (-flat.x).atan2(-flat.y) + cosine.acos();
        self.command.movement = FORWARD;
    }

    /// Horizontal speed after this many perfect ticks.
    pub fn strafe(&mut self, ticks: u32) -> f32 {
        for _ in 0..ticks {
            self.aim();
            self.step();
        }
        self.speed()
    }

    pub fn position(&self) -> Vec3 {
        self.state.position / self.unit
    }

    pub fn velocity(&self) -> Vec3 {
        self.state.velocity / self.unit
    }

    /// Horizontal.
    pub fn speed(&self) -> f32 {
        self.velocity().xz().length()
    }
}

#[track_caller]
pub fn near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "got {actual}, expected {expected} within {tolerance}"
    );
}
