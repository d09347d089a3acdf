//! The node: its properties, signals and notifications.

use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, Engine, ICharacterBody3D};
use godot::prelude::*;
use surf_movement::{State, Tuning};

use crate::command::SurfCommand;
use crate::simulation::Simulation;
use crate::tuning::SurfMovement;

/// A character with Source- and Quake-style movement.
#[derive(GodotClass)]
#[class(init, tool, base = CharacterBody3D)]
pub struct SurfCharacterBody3D {
    #[export]
    movement: Option<Gd<SurfMovement>>,
    #[export]
    control_mode: i32,
    #[var]
    pub resimulating: bool,
    #[var(get, set)]
    view_yaw: PhantomVar<f32>,
    pub simulation: Simulation,
    base: Base<CharacterBody3D>,
}

#[godot_api]
impl SurfCharacterBody3D {
    #[signal]
    fn jumped();
    #[signal]
    fn landed(fall_speed: f32);
    #[signal]
    fn surf_started();
    #[signal]
    fn surf_ended();
    #[signal]
    fn teleported();
    #[signal]
    fn stepped(command: Gd<SurfCommand>, delta: f64);

    #[func]
    fn get_view_yaw(&self) -> f32 {
        self.simulation.state.yaw
    }

    #[func]
    fn set_view_yaw(&mut self, yaw: f32) {
        self.simulation.state.yaw = yaw;
    }
}

impl SurfCharacterBody3D {
    /// The tuning in force. Called by the simulation on every tick.
    pub fn tuning(&self) -> Tuning {
        self.movement
            .as_ref()
            .map_or_else(Tuning::default, |movement| *movement.bind().tuning())
    }

    /// Called by the simulation after each tick, before any signal.
    pub fn after_tick(&mut self, _before: &State, _teleported: bool) {}

    /// Called by the simulation after `teleport` and `load_state`.
    pub fn after_jump_cut(&mut self) {}
}

#[godot_api]
impl ICharacterBody3D for SurfCharacterBody3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY if !Engine::singleton().is_editor_hint() => {
                self.movement.get_or_insert_with(SurfMovement::new_gd);
                let (node, tuning) = (self.to_gd().upcast(), self.tuning());
                self.simulation.prepare(&node, &tuning);
            }
            Node3DNotification::CHILD_ORDER_CHANGED => self.simulation.children_changed(),
            _ => {}
        }
    }
}
