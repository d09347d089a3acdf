//! Getting a hull out of a solid.

use glam::Vec3;

use super::Mover;
use crate::{Hull, Sweep, Tuning, World};

/// Each of a world's recoveries removes most of an overlap, not all of it.
const RECOVERIES: usize = 8;
/// How far away a free place is sought, as shares of the hull's largest size.
const SEARCH_RADII: [f32; 6] = [0.03, 0.12, 0.3, 0.6, 1.1, 2.0];
/// A hull is buried if this share of it, around its centre, is in a solid.
const CORE: f32 = 0.05;
/// Up comes first and down last, since under a floor is the worst place to be.
const HEIGHTS: [f32; 3] = [1.0, 0.0, -1.0];
const SIDES: [f32; 3] = [0.0, 1.0, -1.0];

impl Mover<'_> {
    /// The free place to which the world's own recovery leads, or the top of a closed mesh. A body
    /// that was `squeezed` where it stood goes through no face to get there.
    pub(crate) fn near_place(&mut self, feet: Vec3, squeezed: bool) -> Option<Vec3> {
        let recovered = self.recover(feet).filter(|place| self.sees(feet, *place));
        if squeezed {
            return recovered;
        }
        let sound = recovered.filter(|place| place.y > feet.y - self.hull.skin());
        match self.top_of_enclosing_mesh(sound.unwrap_or(feet)) {
            Some(top) => self.recover(top).or_else(|| self.search(top, false)),
            None => recovered,
        }
    }

    /// The nearest free place for a hull that is pushed from opposite sides. It is many sweeps.
    /// Only a body that was put deep in a solid, and so is on no side of it, may pass a face.
    pub(crate) fn search(&mut self, feet: Vec3, squeezed: bool) -> Option<Vec3> {
        let size = self.hull.size.max_element();
        let places = || search_offsets().map(|offset| feet + offset * size);
        let seen = places().find(|&place| self.sees(feet, place) && self.overlap(place).is_none());
        if seen.is_some() || squeezed || !self.is_buried(feet) {
            return seen;
        }
        places().find(|&place| self.overlap(place).is_none())
    }

    fn is_buried(&mut self, feet: Vec3) -> bool {
        let core = Hull {
            size: self.hull.size * CORE,
            ..self.hull
        };
        let from = feet + self.hull.centre() - core.centre();
        self.world.sweep(&core, from, Vec3::ZERO, None) != Sweep::FREE
    }

    fn sees(&mut self, from: Vec3, to: Vec3) -> bool {
        let centre = self.hull.centre();
        from == to || self.world.ray(from + centre, to + centre).is_none()
    }

    /// The place to which the world's own recovery leads, if it is free.
    pub(super) fn recover(&mut self, mut feet: Vec3) -> Option<Vec3> {
        for _ in 0..RECOVERIES {
            let Some(recovery) = self.overlap(feet) else {
                return Some(feet);
            };
            feet += recovery;
        }
        None
    }

    /// The world's push on a hull that overlaps something.
    pub(crate) fn overlap(&mut self, feet: Vec3) -> Option<Vec3> {
        let sweep = self.world.sweep(&self.hull, feet, Vec3::ZERO, None);
        let allowed = self.hull.skin() / 2.0;
        (sweep.recovery.length() > allowed || sweep.depth > allowed).then_some(sweep.recovery)
    }
}

/// Nearest first, in hull sizes.
fn search_offsets() -> impl Iterator<Item = Vec3> {
    let around = |y| (SIDES.into_iter()).flat_map(move |x| SIDES.map(|z| Vec3::new(x, y, z)));
    let directions = HEIGHTS.into_iter().flat_map(around);
    let directions = directions.filter_map(Vec3::try_normalize);
    (SEARCH_RADII.into_iter()).flat_map(move |radius| directions.clone().map(move |to| to * radius))
}

/// Whether the middle of a hull with its feet there is in a solid, hollow or not.
#[doc(hidden)]
pub fn is_buried(world: &mut dyn World, hull: &Hull, feet: Vec3) -> bool {
    let mut mover = Mover::new(world, &Tuning::SOURCE_SURF, *hull);
    mover.is_buried(feet) || mover.top_of_enclosing_mesh(feet).is_some()
}
