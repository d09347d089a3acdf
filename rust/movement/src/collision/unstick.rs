//! Getting a hull out of a solid.

use glam::Vec3;

use super::Mover;

/// Each of a world's recoveries removes most of an overlap, not all of it.
const RECOVERIES: usize = 8;
/// How far away a free place is sought, as shares of the hull's largest size.
const SEARCH_RADII: [f32; 6] = [0.03, 0.12, 0.3, 0.6, 1.1, FURTHEST];
const FURTHEST: f32 = 2.0;
/// Up comes first and down last, since under a floor is the worst place to be.
const HEIGHTS: [f32; 3] = [1.0, 0.0, -1.0];
const SIDES: [f32; 3] = [0.0, 1.0, -1.0];

impl Mover<'_> {
    /// The nearest free place. Only a `thorough` search finds one for a hull that is pushed from
    /// opposite sides. A body that was `squeezed` where it stood goes through no face to get there.
    pub(crate) fn free_place(
        &mut self,
        feet: Vec3,
        squeezed: bool,
        thorough: bool,
    ) -> Option<Vec3> {
        let (mut start, mut recovered) = (feet, self.recover(feet));
        let sound = recovered.filter(|place| place.y > feet.y - self.hull.skin());
        if let Some(top) = self.top_of_enclosing_mesh(sound.unwrap_or(feet)) {
            (start, recovered) = (top, self.recover(top));
        }
        if let Some(place) = recovered.filter(|place| !squeezed || self.sees(feet, *place)) {
            return Some(place);
        }
        let size = self.hull.size.max_element();
        let mut places = search_offsets().map(|offset| start + offset * size);
        thorough.then(|| {
            places.find(|&place| {
                (!squeezed || self.sees(feet, place)) && self.overlap(place).is_none()
            })
        })?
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
