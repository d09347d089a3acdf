//! The plane on which the hull rests when it meets an edge or a corner, and no face.
//!
//! A box meets an edge with one of its own edges, so that plane holds the edge and one of the axes.

use glam::Vec3;

use super::stop::{AGREED, EDGE_ROUNDING, SWEEP_ERROR};
use super::{Mover, SAME_CURVE, Surface, Surfaces};
use crate::{Hit, HullShape};

/// The dot product of normals (12° apart) above which an edge is a crease in one surface.
const SHALLOW_CREASE: f32 = 0.978;
/// A contact this near a side of a box hull is on that side.
const ON_SIDE: f32 = 0.015;
/// A normal with less than this along an axis is square to it.
const SQUARE: f32 = 0.001;
/// An edge that rays find further than this from a contact, in metres, is another edge.
const NEAR_CONTACT: f32 = 0.06;
/// A normal with more than this along an edge belongs to the edge's end.
const PAST_END: f32 = 0.1;
/// A contact's point is wrong if it leaves the hull further off than this, in metres.
const WIDEST_GAP: f32 = 0.02;

impl Mover<'_> {
    /// A box lying across the joint between two faces rests on the joint, and on neither face.
    pub(super) fn crease(
        &self,
        faces: &Surfaces,
        stop: Vec3,
        motion: Vec3,
        contact: Hit,
    ) -> Option<Surface> {
        if self.hull.shape != HullShape::Box {
            return None;
        }
        let gap = |plane: &Surface| plane.gap(&self.hull, stop);
        let pairs = (faces.iter().enumerate())
            .flat_map(|(index, first)| faces.iter().take(index).map(move |second| (first, second)));
        let joints = pairs.filter_map(|(first, second)| {
            let plane =
                joint_planes(first, second, contact).max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            // The engine's normal is sound at a sharp edge, but not in the groove between two pieces.
            let is_smooth = first.normal.dot(second.normal) > SAME_CURVE;
            let error = if is_smooth {
                EDGE_ROUNDING
            } else {
                SWEEP_ERROR
            };
            self.blocks(&plane, stop, motion, error).then_some(plane)
        });
        if let Some(joint) = joints.max_by(|a, b| gap(a).total_cmp(&gap(b))) {
            return Some(self.reached(joint, stop));
        }
        if is_box_on_edge(contact.normal, faces) {
            return None;
        }
        faces.iter().find_map(|face| {
            let normal = self.square_to_box(stop, contact, face.normal);
            let is_crease = normal != face.normal
                && normal.dot(face.normal) > SHALLOW_CREASE
                && motion.dot(normal) < 0.0;
            is_crease.then(|| self.reached(edge_at(contact, normal), stop))
        })
    }

    /// The sweep's own plane, for an edge of which rays tell too little.
    pub(super) fn bare_edge(&self, faces: &Surfaces, stop: Vec3, contact: Hit) -> Surface {
        let mut normal = contact.normal;
        if self.hull.shape == HullShape::Box && !is_box_on_edge(normal, faces) {
            normal = self.square_to_box(stop, contact, normal);
        } else if self.hull.shape == HullShape::Box && is_rounded_point(normal, faces) {
            normal = Vec3::AXES[normal.abs().max_position()] * normal.signum();
        }
        self.reached(edge_at(contact, normal), stop)
    }

    /// The nearest to `normal` that a box can rest on at the contact.
    fn square_to_box(&self, stop: Vec3, contact: Hit, normal: Vec3) -> Vec3 {
        // The point of a rounded edge lies inside the hull, so it is first brought to the outside.
        let gap = Surface::face(contact).gap(&self.hull, stop);
        let outside = contact.point + contact.normal * gap.clamp(-EDGE_ROUNDING, 0.0);
        let inward = (stop + self.hull.centre() - outside) * normal.signum();
        let on_side = inward.cmpge(self.hull.half_size() - ON_SIDE);
        if on_side.all() {
            return normal;
        }
        Vec3::select(on_side, normal, Vec3::ZERO).normalize_or(normal)
    }

    /// Moves a plane to where the sweep did stop, since only a sweep can find an edge again.
    fn reached(&self, mut edge: Surface, stop: Vec3) -> Surface {
        let (gap, expected) = (edge.gap(&self.hull, stop), -self.inset(edge.normal));
        if gap < expected - SWEEP_ERROR || gap > WIDEST_GAP {
            edge.point += edge.normal * (gap - expected);
        }
        edge
    }
}

fn edge_at(contact: Hit, normal: Vec3) -> Surface {
    Surface {
        normal,
        is_edge: true,
        ..Surface::face(contact)
    }
}

/// Whether a sweep's normal is one that an edge gives a box, and not a face's put in its place.
fn is_box_on_edge(normal: Vec3, faces: &Surfaces) -> bool {
    normal.abs().min_element() < SQUARE && faces.iter().all(|face| face.normal.dot(normal) < AGREED)
}

/// Whether a sweep's normal comes from where the one edge in sight ends, which an engine rounds off.
/// A box meets such a point with one of its sides.
fn is_rounded_point(normal: Vec3, faces: &Surfaces) -> bool {
    let [first, second] = faces.as_slice() else {
        return false;
    };
    let is_outer = (second.point - first.point).dot(second.normal - first.normal) > 0.0;
    let along = first.normal.cross(second.normal).normalize_or_zero();
    is_outer
        && first.normal.dot(second.normal) < SAME_CURVE
        && along.abs().max_element() > SHALLOW_CREASE
        && normal.dot(along).abs() > PAST_END
}

/// The planes on which a box can rest against the outer edge that two faces make at a contact.
fn joint_planes(first: &Surface, second: &Surface, contact: Hit) -> impl Iterator<Item = Surface> {
    let (from, to) = (first.normal, second.normal);
    let along = from.cross(to);
    let to_edge = to.cross(along) * -first.height_of(contact.point)
        + along.cross(from) * -second.height_of(contact.point);
    let to_edge = to_edge / along.length_squared();
    let is_outer = (second.point - first.point).dot(to - from) > 0.0;
    let exists = is_outer && to_edge.length() < NEAR_CONTACT;
    let at_edge = Hit {
        point: contact.point + to_edge,
        ..contact
    };
    Vec3::AXES.into_iter().filter_map(move |axis| {
        let normal = along.cross(axis).try_normalize().filter(|_| exists)?;
        let normal = normal * normal.dot(from + to).signum();
        let is_between = from.cross(normal).dot(along) > 0.0 && normal.cross(to).dot(along) > 0.0;
        is_between.then(|| edge_at(at_edge, normal))
    })
}
