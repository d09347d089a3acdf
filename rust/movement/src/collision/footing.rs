//! Finding ground to stand on, and what landing on it does.

use glam::{Vec3, Vec3Swizzles};

use super::clip::{clip, follow_slope};
use super::probe::BORDER;
use super::stop::EDGE_ROUNDING;
use super::{Mover, Surface, Surfaces, TOUCHING};
use crate::model::Sign;

/// Ground this near can be snapped to without a sweep, as nothing can hide in the skin.
pub(super) const RESTING: f32 = 0.002;
/// How far past an edge a ray looks for the tread behind it.
pub(super) const NOSING: f32 = 0.002;

impl Mover<'_> {
    /// Walkable ground within `reach` below, and how far to drop onto it.
    ///
    /// `likely` is tried first, with one ray. Anything steep that is found joins `known`.
    pub(crate) fn find_ground(
        &mut self,
        feet: Vec3,
        reach: f32,
        likely: Option<Surface>,
        known: &mut Surfaces,
    ) -> Option<(Surface, f32)> {
        if let Some(likely) = likely.filter(|surface| !surface.is_edge)
            && let Some(ground) = self.feel(feet, &likely)
            && self.is_walkable(&ground)
            && ground.gap(&self.hull, feet) <= RESTING
            && self.is_in_front_of(feet, &ground)
        {
            return Some((ground, ground.drop(&self.hull, feet)));
        }

        let far = self.hull.size.max_element();
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let corners = corners.map(|(x, z)| Vec3::new(x, 0.0, z) * far);
        let found = self.probe(feet, Vec3::NEG_Y, reach);
        let found =
            found.filter(|(below, drop)| !self.is_walkable(below) || *drop <= reach + TOUCHING);
        let Some((below, drop)) = found else {
            // A sweep that grazes a riser can miss the tread below, so a walker looks again.
            let (ground, drop) = likely.and_then(|_| self.highest_tread(feet, reach, &corners))?;
            return Some((ground, self.drop_by_rays(feet, drop, &corners)));
        };
        if self.is_walkable(&below) {
            return found;
        }
        known.remember(below);

        // Part of the hull rests on something steep, but another part may be over a floor.
        let behind_edge = below.point - feet - below.normal * NOSING;
        let (ground, floor_drop) = self
            .highest_tread(feet, reach, &[behind_edge])
            .or_else(|| self.highest_tread(feet, reach, &corners))?;
        Some((ground, floor_drop.min(drop.positive_part())))
    }

    /// As much of `drop` as takes none of the footprint's `places` through a face of any slope.
    fn drop_by_rays(&mut self, feet: Vec3, drop: f32, places: &[Vec3]) -> f32 {
        places.iter().fold(drop, |least, place| {
            let sole = self.sole(feet, *place);
            let face = (self.world).ray(sole + Vec3::Y * EDGE_ROUNDING, sole - Vec3::Y * least);
            face.map_or(least, |face| {
                least.min((feet.y - face.point.y).positive_part())
            })
        })
    }

    fn sole(&self, feet: Vec3, place: Vec3) -> Vec3 {
        feet + self.hull.touch_point(Vec3::Y, place, BORDER).with_y(0.0)
    }

    /// The highest walkable face within `reach` under the footprint's points nearest to `places`.
    pub(super) fn highest_tread(
        &mut self,
        feet: Vec3,
        reach: f32,
        places: &[Vec3],
    ) -> Option<(Surface, f32)> {
        let mut highest: Option<(Surface, f32)> = None;
        for place in places {
            let sole = self.sole(feet, *place);
            let ends = (
                sole + Vec3::Y * RESTING,
                sole - Vec3::Y * (reach + TOUCHING),
            );
            let Some(tread) = self.world.ray(ends.0, ends.1).map(Surface::face) else {
                continue;
            };
            let drop = feet.y - tread.point.y;
            if self.is_walkable(&tread) && highest.is_none_or(|(_, least)| drop < least) {
                highest = Some((tread, drop));
            }
        }
        highest
    }

    /// The walking velocity after meeting `ground`, or `None` if the body slides up it instead.
    ///
    /// The slope deflects the fall only where that gains speed, wherever in the tick they meet.
    pub(crate) fn consistent_landing(&self, velocity: Vec3, ground: &Surface) -> Option<Vec3> {
        let deflected = clip(velocity, ground.normal);
        if self.lifts_off(deflected, ground) {
            None
        } else if deflected.xz().length_squared() > velocity.xz().length_squared() {
            Some(self.walking_velocity(deflected, ground))
        } else {
            Some(velocity.with_y(0.0))
        }
    }

    /// The horizontal velocity that stands for `velocity` while walking on `ground`.
    pub(crate) fn walking_velocity(&self, velocity: Vec3, ground: &Surface) -> Vec3 {
        let flat = velocity.with_y(0.0);
        if !self.measures_along_slopes || ground.normal.xz() == glam::Vec2::ZERO {
            return flat;
        }
        flat.normalize_or_zero() * velocity.reject_from_normalized(ground.normal).length()
    }

    /// The true velocity of a walker whose walking velocity is `flat`.
    pub(crate) fn slope_velocity(&self, flat: Vec3, ground: &Surface) -> Vec3 {
        follow_slope(flat, ground.normal, self.measures_along_slopes)
    }
}
