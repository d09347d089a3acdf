//! Turning a velocity so that it enters no plane.

use glam::Vec3;

use crate::model::{Sign, Surfaces};

/// Rounding leaves a clipped velocity entering its plane by up to this share of its length.
pub(super) const GRAZING: f32 = 2e-6;

/// Removes the part of `velocity` that enters a plane. This alone is surfing.
pub fn clip(velocity: Vec3, normal: Vec3) -> Vec3 {
    velocity - normal * velocity.dot(normal).negative_part()
}

/// The nearest velocity that enters none of the planes: along one, along a crease, or at rest.
pub fn clip_all(velocity: Vec3, normals: &[Vec3]) -> Vec3 {
    let allowance = -GRAZING * velocity.length();
    let is_free = |candidate: &Vec3| normals.iter().all(|n| candidate.dot(*n) >= allowance);
    let along_one = normals.iter().map(|normal| clip(velocity, *normal));
    let along_two = normals.iter().enumerate().flat_map(|(index, first)| {
        normals[..index].iter().map(move |second| {
            let crease = first.cross(*second).normalize_or_zero();
            crease * velocity.dot(crease)
        })
    });
    let fastest = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    if is_free(&velocity) {
        return velocity;
    }
    let best = along_one.filter(is_free).max_by(fastest);
    best.or_else(|| along_two.filter(is_free).max_by(fastest))
        .unwrap_or(Vec3::ZERO)
}

/// Each side of an obtuse corner would throw the body back along the other, so a velocity that has
/// turned against its first `heading` keeps only to the crease between them.
pub(super) fn without_rebound(velocity: Vec3, heading: Vec3, touching: &Surfaces) -> Vec3 {
    match touching.as_slice() {
        [.., first, second] if velocity.dot(heading) < 0.0 => {
            let crease = first.normal.cross(second.normal).normalize_or_zero();
            let along = crease * velocity.dot(crease);
            if along.dot(heading) > 0.0 {
                along
            } else {
                Vec3::ZERO
            }
        }
        _ => velocity,
    }
}

/// Gives a horizontal velocity the rise that follows a slope, keeping its heading.
pub(super) fn follow_slope(flat: Vec3, normal: Vec3, keep_length: bool) -> Vec3 {
    let tilted = flat.with_y(-(flat.x * normal.x + flat.z * normal.z) / normal.y);
    if keep_length && tilted.y != 0.0 {
        tilted.normalize_or_zero() * flat.length()
    } else {
        tilted
    }
}

/// The vertical wall that stops a walker on `ground` just where the plane facing `normal` does.
pub(super) fn as_wall(normal: Vec3, ground: Vec3) -> Vec3 {
    (normal - ground * (normal.y / ground.y))
        .with_y(0.0)
        .normalize_or_zero()
}
