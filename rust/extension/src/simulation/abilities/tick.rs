//! `SurfTick`.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use surf_movement::{Input, Motion, Scales, Tuning, WaterDepth, view_direction};

use super::turn::Turn;
use crate::data::{SurfCommand, SurfMovement};
use crate::simulation::contact::SurfContact;
use crate::support::convert::{ToGlam, ToGodotVector};
use crate::support::shared::Shared;

/// The tick that a [SurfAbility]'s hook is running in.
///
/// Read the player's input here and never from [Input], and the ability rolls back and replays. The body reuses this object, and it can be changed only inside a hook.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SurfTick {
    /// The tick's length in seconds.
    #[var(get, no_set)]
    delta: PhantomVar<f32>,
    /// A copy of the tick's input. Changing it has no effect.
    #[var(get, no_set)]
    command: PhantomVar<Gd<SurfCommand>>,
    /// A copy of the tuning that the tick runs with. In [method SurfReplay.verify] that is the recorded one, not the body's. Changing it has no effect.
    #[var(get, no_set)]
    movement: PhantomVar<Gd<SurfMovement>>,
    /// The global position of the feet.
    #[var(get, no_set)]
    position: PhantomVar<Vector3>,
    /// The global position of the eyes.
    #[var(get, no_set)]
    eye_position: PhantomVar<Vector3>,
    /// The way that the view faces, level and of unit length.
    #[var(get, no_set)]
    forward: PhantomVar<Vector3>,
    /// The way that the view faces, with its pitch.
    #[var(get, no_set)]
    aim: PhantomVar<Vector3>,
    /// The way that the movement keys point, level and of unit length. Zero with no key held.
    #[var(get, no_set)]
    wish_direction: PhantomVar<Vector3>,
    /// False in a tick that is run again, by rollback or by [method SurfReplay.verify].
    #[var(get = get_is_fresh, no_set)]
    is_fresh: PhantomVar<bool>,
    /// The body's velocity, relative to the ground while it stands.
    #[var(get, set)]
    velocity: PhantomVar<Vector3>,
    /// Multiplies the ground's speed limit, and its acceleration with it, and leaves air strafing alone. Like each scale, it is 1 at the start of a tick, goes up to 1000, and acts only if set in `_before_move`. Multiply it, so that abilities combine.
    #[var(get, set)]
    speed_scale: PhantomVar<f32>,
    /// Multiplies how fast input adds speed, on the ground, in the air and in water.
    #[var(get, set)]
    acceleration_scale: PhantomVar<f32>,
    /// Multiplies the ground's friction.
    #[var(get, set)]
    friction_scale: PhantomVar<f32>,
    /// Multiplies gravity. It may be negative.
    #[var(get, set)]
    gravity_scale: PhantomVar<f32>,

    turn: Rc<Turn>,
    #[init(val = SurfCommand::new_gd())]
    copy: Gd<SurfCommand>,
    /// Made when it is first asked for, as few abilities need it.
    tuning: OnceCell<(Gd<SurfMovement>, Shared<Tuning>)>,
}

#[godot_api]
impl SurfTick {
    /// Adds `change` to the velocity, in m/s. If it points up, the body leaves the ground.
    #[func]
    fn apply_impulse(&self, change: Vector3) {
        self.turn.apply_impulse(change.to_glam());
    }

    /// Returns whether the tick's command holds `action`: that of any of the body's abilities, or the body's own jump or crouch action.
    #[func]
    fn is_action_pressed(&self, action: StringName) -> bool {
        self.holds(&action, self.read(|motion| motion.input))
    }

    /// Returns whether the tick's command holds `action`, and the last tick's did not.
    #[func]
    fn is_action_just_pressed(&self, action: StringName) -> bool {
        let (now, before) = self.read(|motion| (motion.input, motion.previous));
        self.holds(&action, now) && !self.holds(&action, before)
    }

    /// Returns whether the body stands on walkable ground.
    #[func]
    fn is_grounded(&self) -> bool {
        self.read(|motion| motion.state().is_grounded())
    }

    /// Returns whether the body is in water up to its waist.
    #[func]
    fn is_swimming(&self) -> bool {
        self.read(|motion| motion.water >= WaterDepth::Waist)
    }

    /// Returns what the body touched: in `_before_move` during the last tick, and in `_after_move` during this one.
    #[func]
    fn get_contacts(&self) -> Array<Gd<SurfContact>> {
        self.read(|motion| SurfContact::list(motion.contacts()))
    }

    /// Calls `callable` once the tick is over, unless the tick is being run again. Use it for sounds and effects, as in `tick.announce(dashed.emit)`.
    #[func]
    fn announce(&self, callable: Callable) {
        if !self.turn.is_in_hook() {
            godot_error!("SurfTick.announce can be called only inside a hook.");
        } else if self.get_is_fresh() {
            self.turn.announcements.borrow_mut().push(callable);
        }
    }

    #[func]
    fn get_delta(&self) -> f32 {
        self.read(|motion| motion.delta)
    }

    #[func]
    fn get_command(&self) -> Gd<SurfCommand> {
        let input = self.read(|motion| motion.input);
        self.copy.bind().edit(|copy| *copy = input);
        self.copy.clone()
    }

    #[func]
    fn get_movement(&self) -> Gd<SurfMovement> {
        let (movement, tuning) = self.tuning.get_or_init(|| {
            let movement = SurfMovement::new_gd();
            let tuning = (*movement.bind()).as_ref().clone();
            (movement, tuning)
        });
        tuning.edit(|copy| *copy = self.turn.tuning.get());
        movement.clone()
    }

    #[func]
    fn get_position(&self) -> Vector3 {
        self.read(|motion| motion.state().position.to_godot())
    }

    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.get_position() + (Vec3::Y * self.turn.eye_height.get()).to_godot()
    }

    #[func]
    fn get_forward(&self) -> Vector3 {
        self.read(|motion| view_direction(motion.state().yaw, 0.0).to_godot())
    }

    #[func]
    fn get_aim(&self) -> Vector3 {
        self.read(|motion| view_direction(motion.state().yaw, motion.state().pitch).to_godot())
    }

    #[func]
    fn get_wish_direction(&self) -> Vector3 {
        self.read(|motion| motion.wish.to_godot())
    }

    #[func]
    fn get_is_fresh(&self) -> bool {
        self.read(|motion| motion.is_fresh)
    }

    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.read(|motion| motion.state().velocity.to_godot())
    }

    #[func]
    fn set_velocity(&self, velocity: Vector3) {
        (self.turn).edit("velocity", |motion| motion.set_velocity(velocity.to_glam()));
    }

    #[func]
    fn get_speed_scale(&self) -> f32 {
        self.read(|motion| motion.scales.speed)
    }

    #[func]
    fn set_speed_scale(&self, scale: f32) {
        self.set_scale("speed_scale", scale, 0.0, |scales| &mut scales.speed);
    }

    #[func]
    fn get_acceleration_scale(&self) -> f32 {
        self.read(|motion| motion.scales.acceleration)
    }

    #[func]
    fn set_acceleration_scale(&self, scale: f32) {
        self.set_scale("acceleration_scale", scale, 0.0, |it| &mut it.acceleration);
    }

    #[func]
    fn get_friction_scale(&self) -> f32 {
        self.read(|motion| motion.scales.friction)
    }

    #[func]
    fn set_friction_scale(&self, scale: f32) {
        self.set_scale("friction_scale", scale, 0.0, |scales| &mut scales.friction);
    }

    #[func]
    fn get_gravity_scale(&self) -> f32 {
        self.read(|motion| motion.scales.gravity)
    }

    #[func]
    fn set_gravity_scale(&self, scale: f32) {
        self.set_scale("gravity_scale", scale, -Scales::LIMIT, |it| &mut it.gravity);
    }
}

impl SurfTick {
    pub(super) fn of(turn: Rc<Turn>) -> Gd<Self> {
        let mut tick = Self::new_gd();
        tick.bind_mut().turn = turn;
        tick
    }

    fn read<T>(&self, read: impl FnOnce(&Motion) -> T) -> T {
        read(&self.turn.motion.borrow())
    }

    fn set_scale(&self, name: &str, scale: f32, lowest: f32, field: fn(&mut Scales) -> &mut f32) {
        self.turn.edit(name, |motion| {
            let is_allowed = (lowest..=Scales::LIMIT).contains(&scale);
            if is_allowed {
                *field(&mut motion.scales) = scale;
            }
            is_allowed
        });
    }

    fn holds(&self, action: &StringName, input: Input) -> bool {
        let mask = self.turn.roster.borrow().mask_of(action);
        let [jump, crouch] = &*self.turn.jump_and_crouch.borrow();
        if action.is_empty() {
            false
        } else if action == jump {
            input.command.jump
        } else if action == crouch {
            input.command.crouch
        } else {
            if mask == 0 {
                let complaint = format!("asked about \"{action}\", which is no ability's action");
                self.turn.complain(&complaint);
            }
            input.buttons & mask != 0
        }
    }
}
