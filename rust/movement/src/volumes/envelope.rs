//! The room that a crouched body would take if it stood up.
//!
//! A body has not left a volume until this has, or each tap of crouch would fire the volume again.

use glam::Vec3;

use super::memory::Memory;
use super::primitive::Primitive;
use super::route::Probe;
use super::volume::{Behavior, Volume, bounded};
use crate::{Hull, State, Tuning};

#[derive(Clone, Copy)]
pub(super) struct Envelope {
    hull: Primitive,
    /// From the crouched body's feet.
    pub center: Vec3,
}

impl Envelope {
    /// `None` for a body that stands.
    pub fn of(state: &State, standing: &Hull, tuning: &Tuning) -> Option<Self> {
        let lost = standing.size.y - state.hull(standing, tuning).size.y;
        let lift = if state.is_grounded() {
            0.0
        } else {
            tuning.air_crouch_lift
        };
        (lost > 0.0).then(|| Self {
            hull: standing.into(),
            center: standing.centre() - Vec3::Y * (lost * lift),
        })
    }

    /// What must clear the volume to leave it.
    pub fn leaving(&self, volume: &Volume) -> Primitive {
        Probe::new(self.hull, volume).leaving
    }

    /// A teleport must be ready to fire again, and a volume that has not fired has nothing to repeat.
    pub fn applies_to(volume: &Volume, memory: &Memory) -> bool {
        !matches!(volume.settings.behavior, Behavior::Teleport(_))
            && (volume.settings.admits(&memory.tags) || memory.has_entered(volume.name))
    }

    /// Adds to `push` the continuous pushes that hold this, but no longer `hull` itself.
    pub fn add_pushes<'a>(
        &self,
        push: Vec3,
        volumes: impl Iterator<Item = &'a Volume>,
        (feet, hull): (Vec3, Primitive),
        memory: &Memory,
    ) -> Vec3 {
        let middle = feet + Vec3::Y * hull.half_size().y;
        let holds = |volume: &Volume| {
            volume.settings.active
                && volume.settings.admits(&memory.tags)
                && memory.has_entered(volume.name)
                && volume.overlaps(self.leaving(volume), feet + self.center)
                && !volume.overlaps(Probe::new(hull, volume).leaving, middle)
        };
        volumes.fold(push, |sum, volume| match volume.settings.behavior {
            Behavior::Push(push) if holds(volume) => bounded(sum + push),
            _ => sum,
        })
    }
}
