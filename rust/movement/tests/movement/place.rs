//! Planes as a character's environment.

use glam::Vec3;
use surf_movement::volumes::{Bounds, Host, Scene, VolumeId};
use surf_movement::{
    Collider, Environment, Hit, Hull, Platform, State, Surroundings, Sweep, World,
};

use crate::planes::Planes;

pub struct Place<'a> {
    pub solids: &'a mut Planes,
    pub scene: Option<&'a mut Scene>,
    /// In place of what the volumes say.
    pub surroundings: Option<Surroundings>,
}

impl<'a> Place<'a> {
    pub fn of(solids: &'a mut Planes) -> Self {
        Self {
            solids,
            scene: None,
            surroundings: None,
        }
    }
}

impl World for Place<'_> {
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, ignored: Option<Collider>) -> Sweep {
        self.solids.sweep(hull, from, motion, ignored)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.solids.ray(from, to)
    }

    fn platform(&mut self, collider: Collider, point: Vec3) -> Option<Platform> {
        self.solids.platform(collider, point)
    }
}

impl Environment for Place<'_> {
    fn volumes(&mut self, visit: &mut dyn FnMut(&mut Scene, &mut dyn Host)) {
        if let Some(scene) = &mut self.scene {
            visit(scene, &mut Unchanging);
        }
    }

    fn surround(&mut self, _: &State, surroundings: &mut Surroundings) {
        *surroundings = self.surroundings.unwrap_or(*surroundings);
    }
}

struct Unchanging;

impl Host for Unchanging {
    fn refresh(&mut self, _: &mut Scene, _: VolumeId, _: Bounds) {}

    fn free_share(&mut self, _: &Hull, _: Vec3, _: Vec3) -> f32 {
        1.0
    }
}
