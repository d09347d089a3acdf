//! A node's world, as its character's [`Environment`].

use std::cell::Cell;

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surf_movement::logic::Site;
use surf_movement::volumes::{Host, Scene};
use surf_movement::{
    Collider, Contact, Environment, Hit, Hull, Influence, Platform, Rules, State, Sweep, World,
};

use crate::logic::Visit;
use crate::physics::{AreaGravity, GodotWorld, colliders};
use crate::volumes;

/// On ice with no friction at all, a body could otherwise never start or stop.
const LEAST_GRIP: f32 = 0.1;

/// The body's properties that a tick reads.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Switches {
    pub resimulating: bool,
    pub noclip: bool,
    /// In newtons.
    pub push_force: f32,
    pub use_physics_materials: bool,
    pub use_area_gravity: bool,
    /// The game deals with hazards itself.
    pub ignores_hazards: bool,
    /// Something draws from the eyes, which a ceiling must then keep down.
    pub has_camera: bool,
}

pub(super) struct Machinery {
    pub world: GodotWorld,
    gravity: Option<AreaGravity>,
}

impl Machinery {
    pub fn new(body: Gd<CharacterBody3D>) -> Self {
        Self {
            world: GodotWorld::new(body),
            gravity: None,
        }
    }
}

pub(super) struct Stage<'a> {
    pub machinery: &'a mut Machinery,
    pub body: &'a Gd<CharacterBody3D>,
    pub visit: Option<Visit>,
    pub switches: Switches,
    pub rules: &'a Rules<'a>,
    pub delta: f32,
    /// A hook has freed the body or taken it out of the game, so the tick ends in a void.
    pub is_lost: &'a Cell<bool>,
}

impl Stage<'_> {
    fn world(&mut self) -> Option<&mut GodotWorld> {
        (!self.is_lost.get()).then_some(&mut self.machinery.world)
    }

    fn area_gravity(&mut self, state: &State) -> Option<Vec3> {
        let Machinery { world, gravity } = self.machinery;
        let point = state.position + state.hull(&self.rules.hull, self.rules.tuning).centre();
        let (layer, space) = (self.body.get_collision_layer(), world.space());
        let gravity = gravity.get_or_insert_default();
        gravity.at(point, layer, space, world.space_state()?)
    }
}

#[deny(clippy::missing_trait_methods)]
impl World for Stage<'_> {
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, ignored: Option<Collider>) -> Sweep {
        (self.world()).map_or(Sweep::FREE, |world| {
            world.sweep(hull, from, motion, ignored)
        })
    }

    fn advance(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Sweep {
        (self.world()).map_or(Sweep::FREE, |world| world.advance(hull, from, motion))
    }

    fn missed(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Option<Sweep> {
        self.world()?.missed(hull, from, motion)
    }

    fn errs_anywhere(&mut self) -> bool {
        self.world().is_some_and(World::errs_anywhere)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.world()?.ray(from, to)
    }

    fn part_from_others(&mut self, hull: &Hull, feet: Vec3) -> Option<Vec3> {
        self.world()?.part_from_others(hull, feet)
    }

    fn platform(&mut self, collider: Collider, point: Vec3) -> Option<Platform> {
        let mut platform = self.world()?.platform(collider, point)?;
        if let Some(visit) = &self.visit {
            visit.give_velocity(collider, &mut platform, point, self.delta);
        }
        Some(platform)
    }
}

impl Environment for Stage<'_> {
    fn volumes(&mut self, visit: &mut dyn FnMut(&mut Scene, &mut dyn Host)) {
        let body = self.body;
        if let Some(world) = self.world() {
            volumes::lend(world.space(), body, world, visit);
        }
    }

    fn site(&mut self) -> Option<&mut dyn Site> {
        Some(self.visit.as_mut()?)
    }

    fn influence(&mut self, state: &State) -> Influence {
        let mut influence = Influence::default();
        if self.switches.use_physics_materials
            && let Some(friction) = state.ground_collider().and_then(colliders::friction_of)
        {
            // Ice keeps the run speed and is slow to reach it. Mud lowers it.
            influence.scales.friction = friction;
            influence.scales.acceleration = friction.max(LEAST_GRIP);
            influence.scales.speed = friction.max(1.0).recip();
        }
        if self.switches.use_area_gravity
            && let Some(gravity) = self.area_gravity(state)
        {
            influence.scales.gravity = -gravity.y;
            influence.pull = gravity * self.rules.tuning.gravity;
        }
        influence
    }

    fn press(&mut self, contact: &Contact) -> f32 {
        if self.switches.push_force <= 0.0 {
            return 0.0;
        }
        // The crate has had this tick's push already.
        let seconds = if self.rules.is_fresh { self.delta } else { 0.0 };
        colliders::push(contact, self.switches.push_force * seconds).unwrap_or(0.0)
    }
}
