//! Getting a hull out of a solid.

use glam::Vec3;

use super::Mover;

/// Each of a world's recoveries removes most of an overlap, not all of it.
const RECOVERIES: usize = 8;
/// How far away a free place is sought, as shares of the hull's largest size.
const SEARCH_RADII: [f32; 6] = [0.03, 0.12, 0.3, 0.6, 1.1, 2.0];
/// Up comes first and down last, since under a floor is the worst place to be.
const HEIGHTS: [f32; 3] = [1.0, 0.0, -1.0];
const SIDES: [f32; 3] = [0.0, 1.0, -1.0];

impl Mover<'_> {
    /// The place to which the world's own recovery leads, if it is free.
    pub(crate) fn recover(&mut self, mut feet: Vec3) -> Option<Vec3> {
        for _ in 0..RECOVERIES {
            let Some(recovery) = self.overlap(feet) else {
                return Some(feet);
            };
            feet += recovery;
        }
        None
    }

    /// A free place nearby, for a hull that is pushed from opposite sides.
    pub(crate) fn search_for_room(&mut self, feet: Vec3) -> Option<Vec3> {
        let size = self.hull.size.max_element();
        for radius in SEARCH_RADII {
            for y in HEIGHTS {
                for (x, z) in SIDES.into_iter().flat_map(|x| SIDES.map(|z| (x, z))) {
                    let place = feet + Vec3::new(x, y, z).normalize_or_zero() * (radius * size);
                    if place != feet && self.overlap(place).is_none() {
                        return Some(place);
                    }
                }
            }
        }
        None
    }

    /// The world's push on a hull that overlaps something.
    fn overlap(&mut self, feet: Vec3) -> Option<Vec3> {
        let sweep = self.world.sweep(&self.hull, feet, Vec3::ZERO, None);
        let allowed = self.hull.skin() / 2.0;
        (sweep.recovery.length() > allowed || sweep.depth > allowed).then_some(sweep.recovery)
    }
}
