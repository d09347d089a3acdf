//! What can be asked of a simulation, also in mid-tick.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::{Hull, State, Tuning, WaterDepth};

use super::Simulation;
use super::contact::SurfContact;
use super::followers::History;
use super::trail::View;
use crate::physics::colliders;
use crate::support::convert::ToGodotVector;
use crate::volumes;

impl Simulation {
    /// Inside a hook, as the tick has it so far.
    pub fn state(&self) -> State {
        let turn = &self.abilities.turn;
        match turn.is_in_hook() {
            true => *turn.motion.borrow().state(),
            false => self.state.get(),
        }
    }

    pub fn tuning(&self) -> Tuning {
        self.tuning.borrow().get()
    }

    pub fn history(&self) -> History {
        self.history.get()
    }

    /// The hull as it is now, crouched or not.
    pub fn hull(&self) -> Hull {
        self.state().hull(&self.standing.get(), &self.tuning())
    }

    /// The eyes' height above the feet, smoothed over steps and crouches.
    pub fn eye_height(&self) -> f32 {
        (self.state()).eye_height(&self.standing.get(), &self.tuning())
    }

    /// Read from the node between ticks, since a script may have moved it.
    pub fn feet(&self) -> Vector3 {
        match self.abilities.turn.is_in_hook() {
            true => self.state().position.to_godot(),
            false => super::node::transform_of(&self.node).origin,
        }
    }

    /// The feet and the view after the latest tick.
    pub fn pose(&self) -> View {
        let State { yaw, pitch, .. } = self.state();
        let position = self.feet();
        View {
            position,
            yaw,
            pitch,
        }
    }

    /// The eyes on this rendered frame.
    pub fn drawn_eyes(&self) -> View {
        let mut view = self.pose();
        view.position.y += self.eye_height();
        self.trail.get().eyes(view)
    }

    /// The feet on this rendered frame.
    pub fn drawn_feet(&self) -> View {
        self.trail.get().feet(self.pose())
    }

    pub fn contacts(&self) -> Array<Gd<SurfContact>> {
        match self.core.try_borrow() {
            Ok(core) => SurfContact::list(core.character.contacts()),
            Err(_) => SurfContact::list(self.abilities.turn.motion.borrow().contacts()),
        }
    }

    pub fn ground_collider(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(colliders::object_of(self.state().ground_collider()?)?).ok()
    }

    pub fn is_swimming(&self) -> bool {
        let water = match self.core.try_borrow() {
            Ok(core) => core.character.water(),
            Err(_) => self.abilities.turn.motion.borrow().water,
        };
        water >= WaterDepth::Waist
    }

    pub fn volumes(&self) -> Array<Gd<Area3D>> {
        let Ok(core) = self.core.try_borrow() else {
            return self.abilities.turn.volumes();
        };
        let mut found = Array::new();
        volumes::each_holding(&core.character, &self.node, |area| found.push(area));
        found
    }
}
