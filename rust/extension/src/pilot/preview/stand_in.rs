//! The body that takes a preview's ticks. Nothing else in the world can meet it or hear of it.

use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CharacterBody3D, CollisionShape3D, PhysicsServer3D};
use godot::prelude::*;
use surf_movement::World;

use super::setup::Setup;
use crate::body::SurfCharacterBody3D;
use crate::simulation::{Simulation, Switches, View};
use crate::support::convert::ToGlam;
use crate::support::shared::Shared;

pub(super) struct StandIn(pub Simulation);

impl StandIn {
    /// `parent` must have no transform.
    pub fn new(parent: &mut Gd<Node3D>, setup: &Setup) -> Self {
        let mut node = CharacterBody3D::new_alloc();
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_process_mode(ProcessMode::ALWAYS);
        let simulation = Simulation::new(node.clone());
        simulation.use_tuning(Shared::new(setup.tuning));
        if let Some(player) = setup.bodies.first() {
            take_after(&simulation, player);
        }
        for body in &setup.bodies {
            node.add_collision_exception_with(body);
        }
        // Volumes ask the node for its layer, and everything else asks the server.
        PhysicsServer3D::singleton().body_set_collision_layer(node.get_rid(), 0);
        node.set_position(setup.start.origin);
        parent.add_child(&node);

        simulation.prepare();
        let view = View::from(setup.start);
        simulation.set_view(view.yaw, view.pitch);
        let ahead = (-setup.start.basis.col_c()).to_glam().normalize_or_zero();
        simulation.edit("start_ride", |it| {
            it.state_mut().set_velocity(ahead * setup.speed)
        });
        // GodotPhysics3D shows new shapes to rays only after a step or a sweep, and the editor never steps.
        let (hull, feet) = (simulation.hull(), setup.start.origin.to_glam());
        simulation.look(|world| world.sweep(&hull, feet, ahead, None));
        Self(simulation)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if self.0.node.is_instance_valid() {
            self.0.node.queue_free();
        }
    }
}

/// Copies what decides how the player meets the level.
fn take_after(simulation: &Simulation, player: &Gd<SurfCharacterBody3D>) {
    let mut node = simulation.node.clone();
    node.set_collision_layer(player.get_collision_layer());
    node.set_collision_mask(player.get_collision_mask());
    let own = SurfCharacterBody3D::simulation_of(player).switches.get();
    simulation.switches.set(Switches {
        use_physics_materials: own.use_physics_materials,
        use_area_gravity: own.use_area_gravity,
        ..Switches::default()
    });
    for child in player.get_children().iter_shared() {
        if let Ok(template) = child.try_cast::<CollisionShape3D>()
            && let Some(shape) = template.get_shape().filter(|_| !template.is_disabled())
        {
            let mut copy = CollisionShape3D::new_alloc();
            copy.set_shape(&shape);
            node.add_child(&copy);
        }
    }
    // A game's own code may count on what its groups hold, and the editor runs none.
    if godot::classes::Engine::singleton().is_editor_hint() {
        let groups = player.get_groups();
        let is_own = |group: &StringName| !group.begins_with("_");
        (groups.iter_shared().filter(is_own)).for_each(|group| node.add_to_group(&group));
    }
}
