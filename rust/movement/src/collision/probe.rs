//! Looking for a surface next to the hull, without moving.

use glam::Vec3;

use super::stop::EDGE_ROUNDING;
use super::{Mover, SAME_CURVE, Surface, TOUCHING};
use crate::model::Sign;

/// How far to each side of a remembered plane its ray looks, in metres.
const FEEL_RANGE: f32 = 0.15;
/// Rays stay this far inside the hull's outline, clear of any wall that it rests against.
pub(super) const BORDER: f32 = 0.0005;
/// A probe runs this many skins further than asked, since the inset shape arrives late.
const OVERRUN_SKINS: f32 = 3.0;
/// How far a sweep that meets a face squarely may misjudge its distance, in metres.
const SWEEP_DOUBT: f32 = 0.02;

impl Mover<'_> {
    /// The face that lies where the hull would touch `surface`. One ray.
    ///
    /// Where a whole side of the hull touches, the ray stays with the remembered point for as long
    /// as that side covers it, so it misses just as the hull clears a ledge or the end of a wall.
    pub(crate) fn feel(&mut self, feet: Vec3, surface: &Surface) -> Option<Surface> {
        let face = self.feel_anything(feet, surface)?;
        (face.normal.dot(surface.normal) > SAME_CURVE).then_some(face)
    }

    /// As [`Mover::feel`], whichever way the face points.
    pub(super) fn feel_anything(&mut self, feet: Vec3, surface: &Surface) -> Option<Surface> {
        let normal = surface.normal;
        let touch = feet + self.hull.touch_point(normal, surface.point - feet, BORDER);
        let inside = FEEL_RANGE.min(self.hull.half_size().min_element());
        let face = self
            .world
            .ray(touch + normal * inside, touch - normal * FEEL_RANGE)?;
        Some(Surface::face(face))
    }

    /// A remembered surface as it is now at `feet`, or `None` if it has ended.
    pub(super) fn confirm(&mut self, feet: Vec3, surface: &Surface) -> Option<Surface> {
        if !surface.is_edge
            && let Some(face) = self.feel(feet, surface)
            && (face.is_parallel_to(surface) || self.is_in_front_of(feet, &face))
        {
            return Some(face);
        }
        let (found, _) = self.probe(feet, -surface.normal, TOUCHING)?;
        // Any other face may only lie beside the hull's way. If it is in the way, a leg will meet it.
        (surface.is_edge || found.is_edge || found.normal.dot(surface.normal) > SAME_CURVE)
            .then_some(found)
    }

    /// Whether the hull has crossed the plane by no more than a sweep can overlook.
    pub(super) fn is_in_front_of(&self, feet: Vec3, surface: &Surface) -> bool {
        surface.gap(&self.hull, feet) > -self.hull.skin() * OVERRUN_SKINS
    }

    /// The first surface along a unit `direction`, and how far the hull can go before touching it.
    /// That is negative when the hull has crossed it slightly, and may exceed `distance` slightly.
    pub(crate) fn probe(
        &mut self,
        feet: Vec3,
        direction: Vec3,
        distance: f32,
    ) -> Option<(Surface, f32)> {
        let overrun = self.hull.skin() * OVERRUN_SKINS;
        let motion = direction * (distance + overrun);
        let sweep = self.world.sweep(&self.hull, feet, motion, None);
        let trusted = match self.world.errs_anywhere() {
            true => EDGE_ROUNDING,
            false => FEEL_RANGE,
        };
        let is_far = distance * sweep.fraction > trusted;
        let missed = is_far.then(|| self.look_again(sweep, feet, motion, false));
        let sweep = self.without_overshoot(missed.flatten().unwrap_or(sweep), feet, motion);
        let contact = sweep.hit.filter(|_| sweep.fraction < 1.0)?;
        let travel = sweep.recovery + motion * sweep.fraction;
        let surface = self.identify(feet + travel, motion, contact);
        let approach = -direction.dot(surface.normal);
        let swept = travel.dot(direction);
        if approach <= 0.0 {
            return Some((surface, swept - overrun));
        }
        // A plane met at a glancing angle says little about distance, so the sweep bounds it.
        let exact = surface.gap(&self.hull, feet) / approach;
        let error = overrun + SWEEP_DOUBT * approach;
        Some((
            surface,
            exact.max(swept.negative_part() - error).min(swept + error),
        ))
    }

    /// How far the hull can go along a unit `direction`, up to `distance`.
    pub(crate) fn room(&mut self, feet: Vec3, direction: Vec3, distance: f32) -> f32 {
        match self.probe(feet, direction, distance) {
            Some((_, room)) => room.min(distance).positive_part(),
            None => distance,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Collider, Hit, Hull, Sweep, Tuning, World};

    /// Whatever is asked, it has a level top by the feet.
    struct Top;

    const TOP: Hit = Hit {
        point: Vec3::new(0.41, 0.0, 0.0),
        normal: Vec3::Y,
        collider: Collider(0),
    };

    impl World for Top {
        fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
            Sweep {
                fraction: 0.5,
                hit: Some(TOP),
                ..Sweep::FREE
            }
        }

        fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
            Some(TOP)
        }
    }

    #[test]
    fn a_ramp_that_has_ended_is_not_replaced_by_another_face_beside_the_hull() {
        let ramp = Surface::face(Hit {
            normal: Vec3::new(-0.8, 0.6, 0.0),
            ..TOP
        });
        let (tuning, mut world) = (Tuning::SOURCE_SURF, Top);
        let mut mover = Mover::new(&mut world, &tuning, tuning.hull());
        let beside = mover.probe(Vec3::ZERO, -ramp.normal, TOUCHING);
        assert_eq!(beside.map(|(face, _)| face.normal), Some(Vec3::Y));
        assert!(mover.confirm(Vec3::ZERO, &ramp).is_none());
    }
}
