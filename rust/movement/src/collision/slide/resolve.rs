//! What meeting a surface does to the body. It asks the world nothing.

use glam::Vec3;

use crate::collision::clip::{as_wall, clip, clip_all};
use crate::collision::travel::{Touchdown, Travel};
use crate::collision::{Mover, Surface, Surfaces, TOUCHING};
use crate::model::Sign;

/// An overlap shallower than this, in metres, is rounding.
const NO_DEPTH: f32 = 1e-4;
/// Planes whose normals' dot product is below this pinch the hull between them.
const PINCH: f32 = -0.5;
/// The speed, in m/s, that the foot of a ramp may take from a walker beyond what a wall would.
const TRIP_SPEED: f32 = 1.0;
/// Faces whose normals' dot product is above this (2°) look like one.
const UNSEEN_BEND: f32 = 0.9994;

impl Mover<'_> {
    /// Rests the hull on the surface that ended a leg, and turns it along all that it is `touching`.
    pub(in crate::collision) fn resolve(
        &self,
        travel: &mut Travel,
        surface: &Surface,
        touching: &mut Surfaces,
    ) {
        travel.known.remember(*surface);
        self.push_out(travel, surface);
        touching.retain(|other| other.gap(&self.hull, travel.position) <= TOUCHING);
        touching.remember(*surface);
        self.deflect(travel, surface, touching);
    }

    /// Undoes the little that the hull sank into a surface before the inset shape met it.
    fn push_out(&self, travel: &mut Travel, surface: &Surface) {
        let depth = -surface.gap(&self.hull, travel.position);
        if depth <= NO_DEPTH {
            return;
        }
        // Lifting a body out of a slope keeps its heading.
        let mut push = if self.is_walkable(surface) {
            Vec3::Y * (depth / surface.normal.y)
        } else {
            surface.normal * depth
        };
        for other in travel.known.iter().chain(&travel.footing) {
            let room = other.gap(&self.hull, travel.position).positive_part();
            if room + push.dot(other.normal) < 0.0 {
                if other.normal.dot(surface.normal) < PINCH {
                    return;
                }
                push = clip(push, other.normal);
            }
        }
        travel.position += push;
    }

    /// Turns the velocity at a surface.
    fn deflect(&self, travel: &mut Travel, surface: &Surface, touching: &Surfaces) {
        travel.met.remember(*surface);
        if self.is_walkable(surface) {
            match travel.footing {
                Some(_) => travel.footing = Some(*surface),
                None => self.touch_down(travel, surface),
            }
        } else if let Some(ground) = travel.footing {
            // A fast enough run at a ramp leaves the floor and rides up it.
            let velocity = self.slope_velocity(travel.velocity, &ground);
            // A walker climbs for free, and a rider must not.
            let velocity = velocity.clamp_length_max(travel.velocity.length());
            let rise = clip(velocity, surface.normal).y;
            let lifts = !surface.is_edge && rise > self.tuning.least_ramp_rise();
            if surface.is_ramp() && (lifts || trips(travel.velocity, &ground, surface)) {
                travel.known.remember(ground);
                travel.footing = None;
                travel.touchdown = None;
                travel.velocity = velocity;
            }
        }

        let mut normals = [Vec3::ZERO; Surfaces::CAPACITY];
        for (normal, other) in normals.iter_mut().zip(touching.iter()) {
            *normal = match travel.footing {
                None => other.normal,
                Some(_) if self.is_walkable(other) => Vec3::ZERO,
                Some(ground) => as_wall(other.normal, ground.normal),
            };
        }
        travel.velocity = clip_all(travel.velocity, &normals[..touching.as_slice().len()]);
        if travel.footing.is_some() {
            travel.velocity.y = 0.0;
        }
    }

    fn touch_down(&self, travel: &mut Travel, ground: &Surface) {
        let at_contact = travel.velocity - Vec3::Y * travel.fall_per_tick * (travel.elapsed - 0.5);
        travel.fall_speed.get_or_insert(-at_contact.y);
        if travel.lands
            && let Some(velocity) = self.consistent_landing(at_contact, ground)
        {
            travel.velocity = velocity;
            travel.footing = Some(*ground);
            travel.touchdown = Some(Touchdown {
                position: travel.position,
                velocity,
                ground: *ground,
                path_len: travel.path.points().len(),
            });
        }
    }
}

/// Where a hillside grows too steep, the line between the two faces may run any way. Whether keeping
/// to it would stop a walker who is only skirting the steep face, or who can see no line at all.
fn trips(flat: Vec3, ground: &Surface, ramp: &Surface) -> bool {
    let kept = |ground: Vec3| clip(flat, as_wall(ramp.normal, ground)).length();
    let is_unseen = ramp.normal.dot(ground.normal) > UNSEEN_BEND;
    let expected = if is_unseen {
        flat.length()
    } else {
        kept(Vec3::Y)
    };
    expected - kept(ground.normal) > TRIP_SPEED
}
