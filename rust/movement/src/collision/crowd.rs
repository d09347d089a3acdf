//! Stepping out of a crowd of other characters.

use glam::Vec3;

use super::{Mover, Surfaces, Travel};
use crate::Path;

/// The shares of a push that are tried, until one leaves the body over ground.
const SHARES: [f32; 3] = [1.0, 0.5, 0.25];

impl Mover<'_> {
    /// Where `push` takes the feet. It goes through no wall, and over no ledge.
    pub(crate) fn step_aside(&mut self, feet: Vec3, push: Vec3) -> Vec3 {
        let needs_ground = self.is_over_ground(feet);
        let place = SHARES.into_iter().find_map(|share| {
            let path = Path::starting_at(feet, Vec3::ZERO);
            let mut travel = Travel::new(feet, push * share, Surfaces::default(), path, 1.0);
            self.slide(&mut travel);
            (!needs_ground || self.is_over_ground(travel.position)).then_some(travel.position)
        });
        let place = place.unwrap_or(feet);
        // Those that it has left are solid again.
        self.world.part_from_others(&self.hull, place);
        place
    }

    fn is_over_ground(&mut self, feet: Vec3) -> bool {
        let below = feet - Vec3::Y * self.hull.size.y;
        self.world.ray(feet + self.hull.centre(), below).is_some()
    }
}
