//! Finding the true plane behind a sweep's contact.

use glam::Vec3;

use super::overshoot::SWEEP_RESOLUTION;
use super::{Mover, Surface, Surfaces};
use crate::{Hit, HullShape};

/// How far a sweep's stopping place may be off, in metres.
const SWEEP_ERROR: f32 = 0.003;
/// Jolt's sweeps see convex shapes with edges rounded by up to 4 cm. Its rays see them sharp.
const EDGE_ROUNDING: f32 = 0.045;
/// How far around a contact, and how far past it, the rays look.
const FAN_SPREAD: f32 = 0.02;
const FAN_OVERSHOOT: f32 = 0.15;
/// Two faces of a corner that the hull meets within this distance of each other are a tie.
const CORNER_TIE: f32 = 0.002;
/// The dot product of normals (12° apart) above which an edge is a crease in one surface.
const SHALLOW_CREASE: f32 = 0.978;
/// The dot product above which a ray and a sweep agree on a normal.
const AGREED: f32 = 0.9999;
/// A contact this near a side of a box hull is on that side.
const ON_SIDE: f32 = 0.015;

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

        let has_corners = self.hull.shape != HullShape::Capsule;
        self.nearest_blocking(&faces, stop, motion, SWEEP_ERROR)
            .or(agreed)
            .or_else(|| self.shallow_crease(&faces, stop, motion, contact))
            .or_else(|| {
                faces.retain(|face| {
                    has_corners
                        && self.blocks(face, stop, motion, EDGE_ROUNDING)
                        && self.lies_under_hull(face, stop)
                });
                self.nearest_blocking(&faces, stop, motion, EDGE_ROUNDING)
            })
            .unwrap_or_else(|| self.edge(stop, contact, contact.normal))
    }

    /// Whether the sweep reported this very face, however badly it judged the distance.
    fn is_contact(&self, face: &Surface, stop: Vec3, motion: Vec3, contact: Hit) -> bool {
        face.normal.dot(contact.normal) > AGREED
            && motion.dot(face.normal) < 0.0
            && face.gap(&self.hull, stop).abs() < EDGE_ROUNDING
    }

    /// Whether the hull is moving into this plane and has just reached it, to within `error`.
    fn blocks(&self, face: &Surface, stop: Vec3, motion: Vec3, error: f32) -> bool {
        let approach = -motion.dot(face.normal);
        let deepest = -self.inset(face.normal) - error;
        let farthest = SWEEP_ERROR + approach * SWEEP_RESOLUTION;
        approach > 0.0 && (deepest..=farthest).contains(&face.gap(&self.hull, stop))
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

    /// A box lying across the joint between two facets rests on the joint, and on neither facet.
    fn shallow_crease(
        &self,
        faces: &Surfaces,
        stop: Vec3,
        motion: Vec3,
        contact: Hit,
    ) -> Option<Surface> {
        faces.iter().find_map(|face| {
            let edge = self.edge(stop, contact, face.normal);
            let is_crease = edge.normal != face.normal
                && edge.normal.dot(face.normal) > SHALLOW_CREASE
                && motion.dot(edge.normal) < 0.0;
            is_crease.then_some(edge)
        })
    }

    /// The plane nearest `normal` that the hull can rest on at the contact.
    fn edge(&self, stop: Vec3, contact: Hit, mut normal: Vec3) -> Surface {
        if self.hull.shape == HullShape::Box {
            // The point of a rounded edge lies inside the hull, so it is first brought to the outside.
            let gap = Surface::face(contact).gap(&self.hull, stop);
            let outside = contact.point + contact.normal * gap.clamp(-EDGE_ROUNDING, 0.0);
            let inward = (stop + self.hull.centre() - outside) * normal.signum();
            let on_side = inward.cmpge(self.hull.half_size() - ON_SIDE);
            if !on_side.all() {
                normal = Vec3::select(on_side, normal, Vec3::ZERO).normalize_or(normal);
            }
        }
        let mut edge = Surface {
            normal,
            is_edge: true,
            ..Surface::face(contact)
        };
        // The sweep did stop here, whatever its contact point says.
        let (gap, expected) = (edge.gap(&self.hull, stop), -self.inset(normal));
        if gap < expected - SWEEP_ERROR || gap > FAN_SPREAD {
            edge.point += normal * (gap - expected);
        }
        edge
    }
}
