//! Finding the true plane behind a sweep's contact.

use glam::{BVec3, Vec3};

use super::clip::GRAZING;
use super::stop::{AGREED, EDGE_ROUNDING, SWEEP_ERROR};
use super::{Mover, Surface, Surfaces};
use crate::{Hit, HullShape};

/// How far around a contact, and how far past it, the rays look.
const FAN_SPREAD: f32 = 0.02;
const FAN_OVERSHOOT: f32 = 0.15;
/// Two faces of a corner that the hull meets within this distance of each other are a tie.
const CORNER_TIE: f32 = 0.002;

impl Mover<'_> {
    /// The surface that stopped a sweep along `motion` with the feet at `stop`.
    ///
    /// Every ray starts at the hull's centre, which is in the open, so none can find a face that is
    /// buried between two pieces of one ramp or wall.
    pub(super) fn identify(&mut self, stop: Vec3, motion: Vec3, contact: Hit) -> Surface {
        let centre = stop + self.hull.centre();
        let sight = (contact.point - centre).normalize_or(-contact.normal);
        let side = sight.cross(Vec3::Y).normalize_or(Vec3::X);
        let above = side.cross(sight);

        let mut faces = Surfaces::default();
        let mut agreed = None;
        let mut is_on_solid = false;
        for offset in [
            Vec3::ZERO,
            above + side,
            above - side,
            -above + side,
            -above - side,
        ] {
            let target = contact.point + offset * FAN_SPREAD;
            let end = target + (target - centre).normalize_or_zero() * FAN_OVERSHOOT;
            let Some(face) = self.world.ray(centre, end).map(Surface::face) else {
                continue;
            };
            is_on_solid |= face.point.distance(contact.point) < FAN_OVERSHOOT;
            if self.is_contact(&face, stop, motion, contact) {
                // A wall may be one face of a corner, so it needs the whole fan.
                if face.is_ramp() {
                    return face;
                }
                agreed = Some(face);
            }
            if !faces.holds(&face) {
                faces.remember(face);
            }
        }

        if !is_on_solid {
            self.add_faces_at_corners(&mut faces, stop, motion);
        }
        let face = self.nearest_blocking(&faces, stop, motion, SWEEP_ERROR);
        // A wall that the hull only runs along did not stop it, if another face did.
        let is_run_into = |face: &Surface| -motion.dot(face.normal) > GRAZING * motion.length();
        // Nor did it if a capsule, whose contacts are exact, met something well in front of it.
        let may_hold_contact = |face: &Surface| {
            self.hull.shape != HullShape::Capsule
                || (contact.point - face.point).dot(face.normal) < EDGE_ROUNDING
        };
        (face.filter(is_run_into).or(agreed))
            .or(face.filter(may_hold_contact))
            .or_else(|| self.crease(&faces, stop, motion, contact))
            .or_else(|| self.face_by_rounded_edge(faces, stop, motion))
            .unwrap_or_else(|| self.bare_edge(&faces, stop, contact))
    }

    /// An engine may place a contact in mid-air. The face that it stands for is by some corner.
    fn add_faces_at_corners(&mut self, faces: &mut Surfaces, stop: Vec3, motion: Vec3) {
        let centre = stop + self.hull.centre();
        let reach = self.hull.half_size() + FAN_SPREAD;
        for corner in 0..8 {
            let sides = BVec3::new(corner & 1 == 0, corner & 2 == 0, corner & 4 == 0);
            let end = centre + Vec3::select(sides, reach, -reach);
            if let Some(face) = self.world.ray(centre, end).map(Surface::face)
                && self.blocks(&face, stop, motion, EDGE_ROUNDING)
            {
                faces.remember(face);
            }
        }
    }

    /// A corner of the hull may cross a face some way before it meets the rounded edge.
    fn face_by_rounded_edge(
        &mut self,
        mut faces: Surfaces,
        stop: Vec3,
        motion: Vec3,
    ) -> Option<Surface> {
        faces.retain(|face| {
            self.hull.shape != HullShape::Capsule
                && self.blocks(face, stop, motion, EDGE_ROUNDING)
                && self.lies_under_hull(face, stop)
        });
        self.nearest_blocking(&faces, stop, motion, EDGE_ROUNDING)
    }

    /// Whether the sweep reported this very face, however badly it judged the distance.
    fn is_contact(&self, face: &Surface, stop: Vec3, motion: Vec3, contact: Hit) -> bool {
        face.normal.dot(contact.normal) > AGREED
            && motion.dot(face.normal) < 0.0
            && face.gap(&self.hull, stop).abs() < EDGE_ROUNDING
    }

    /// Whether the face reaches as far as the part of the hull that has crossed its plane.
    fn lies_under_hull(&mut self, face: &Surface, feet: Vec3) -> bool {
        let found = self.feel(feet, face);
        found.is_some_and(|found| found.gap(&self.hull, feet) < 0.0)
    }

    /// The blocking face that the hull has crossed least.
    fn nearest_blocking(
        &self,
        faces: &Surfaces,
        stop: Vec3,
        motion: Vec3,
        error: f32,
    ) -> Option<Surface> {
        let score = |face: &Surface| {
            face.gap(&self.hull, stop) + CORNER_TIE * self.wish.dot(face.normal).max(-1.0)
        };
        let blocking = faces.iter().filter(|f| self.blocks(f, stop, motion, error));
        blocking
            .max_by(|a, b| score(a).total_cmp(&score(b)))
            .copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Collider, Hull, Sweep, Tuning, World};

    /// A wall at x = 0, as rays see it.
    struct Wall;

    impl World for Wall {
        fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
            Sweep::FREE
        }

        fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
            (to.x < 0.0).then(|| Hit {
                point: from.lerp(to, from.x / (from.x - to.x)),
                normal: Vec3::X,
                collider: Collider(0),
            })
        }
    }

    #[test]
    fn a_wall_that_a_capsule_runs_along_is_not_taken_for_a_thin_thing_in_front_of_it() {
        let hull = Hull {
            shape: HullShape::Capsule,
            ..Tuning::SOURCE_SURF.hull()
        };
        let (radius, normal) = (hull.half_size().x, Vec3::new(0.8, 0.0, -0.6));
        let stop = Vec3::X * radius;
        let contact = Hit {
            point: stop + hull.centre() - normal * radius,
            normal,
            collider: Collider(1),
        };
        let mut world = Wall;
        let mut mover = Mover::new(&mut world, &Tuning::SOURCE_SURF, hull);
        let found = mover.identify(stop, Vec3::new(-1e-8, 0.0, 0.3), contact);
        assert!(found.normal.abs_diff_eq(normal, 1e-3), "{found:?}");
    }
}
