//! Directions as seen from above. Angles are positive to the right.

use glam::Vec3;

pub fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

pub fn direction(vector: Vec3) -> Option<Vec3> {
    level(vector).try_normalize()
}

pub fn right_of(heading: Vec3) -> Vec3 {
    heading.cross(Vec3::Y)
}

pub fn turned(heading: Vec3, angle: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(angle);
    heading * cos + right_of(heading) * sin
}

pub fn angle(from: Vec3, to: Vec3) -> f32 {
    libm::atan2f(to.dot(right_of(from)), to.dot(from))
}

pub fn yaw_of(heading: Vec3) -> f32 {
    libm::atan2f(-heading.x, -heading.z)
}
