//! A saved state names colliders by numbers that hold only in the process that saved it. So the
//! first tick after a restore checks them, and finds them again if they are wrong.

use glam::Vec3;

use super::Character;
use super::hooks::Hooks;
use super::input::Rules;
use crate::collision::Mover;
use crate::model::{Ground, Surface};
use crate::{Collider, World};

/// How far the colliders' numbers in a state can be believed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Trust {
    #[default]
    Full,
    /// It was restored, perhaps from this process.
    Doubted,
    Foreign,
}

impl Character {
    /// Says that the state just restored came from another process.
    pub fn distrust_colliders(&mut self) {
        self.trust = Trust::Foreign;
    }

    pub(super) fn find_colliders(&mut self, rules: &Rules, world: &mut dyn World) {
        let trust = std::mem::take(&mut self.trust);
        if trust == Trust::Full {
            return;
        }
        let (feet, hull) = (
            self.state.position,
            self.state.hull(&rules.hull, rules.tuning),
        );
        let mover = &mut Mover::new(world, rules.tuning, hull);
        let is_right = |ground| is_the_ground(mover, feet, &ground);
        if trust == Trust::Doubted && self.state.ground.is_none_or(is_right) {
            return;
        }
        let mut find = |surface: &Surface| collider_at(mover, feet, surface).unwrap_or_default();
        if let Some(ground) = &mut self.state.ground {
            ground.surface.collider = find(&ground.surface);
        }
        for contact in self.contacts.as_mut_slice() {
            contact.collider = find(&contact.surface());
        }
    }

    /// Of all that [`Character::save`] holds but those numbers, so it is equal in every process.
    pub fn checksum(&self, hooks: &mut dyn Hooks) -> u32 {
        let (mut state, mut contacts) = (self.state, self.contacts);
        let ground = state.ground.as_mut().map(|ground| &mut ground.surface);
        for surface in ground.into_iter().chain(state.surfaces.as_mut_slice()) {
            surface.collider = Collider::default();
        }
        for contact in contacts.as_mut_slice() {
            contact.collider = Collider::default();
        }
        let mut copy = Self {
            state,
            contacts,
            previous: self.previous,
            playthrough: self.playthrough.clone(),
            ..Self::default()
        };
        copy.tracker.memory.clone_from(&self.tracker.memory);
        // A state ends with its own checksum.
        let bytes = copy.save(hooks);
        bytes.last_chunk().map_or(0, |it| u32::from_le_bytes(*it))
    }
}

/// Whether the ground's number means the same thing as when it was saved.
fn is_the_ground(mover: &mut Mover, feet: Vec3, ground: &Ground) -> bool {
    let collider = ground.surface.collider;
    let (platform, pose) = match (mover.world.platform(collider, feet), ground.pose) {
        (Some(platform), Some(pose)) => (platform, pose),
        (platform, pose) => return platform.is_none() && pose.is_none(),
    };
    (platform.pose, platform.velocity) == (pose, ground.velocity)
        || (mover.ground_moved(feet, &ground.surface, &pose, &platform.pose)).is_some()
}

fn collider_at(mover: &mut Mover, feet: Vec3, surface: &Surface) -> Option<Collider> {
    /// How far off a moving platform may have got, in metres.
    const REACH: f32 = 0.5;
    let felt = mover.feel(feet, surface);
    let swept = || {
        Some(
            mover
                .probe(feet + surface.normal * REACH, -surface.normal, 2.0 * REACH)?
                .0,
        )
    };
    felt.or_else(swept).map(|found| found.collider)
}
