//! What the physics engine knows of the bodies that a character touches.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{PhysicsDirectBodyState3D, PhysicsServer3D};
use godot::prelude::*;
use surf_movement::{Collider, Contact};

use crate::support::convert::{ToGlam, ToGodotVector};

/// The server and the body, unless that is gone. Asking anything else of a freed one logs an error.
fn find(collider: Collider) -> Option<(Gd<PhysicsServer3D>, Rid, Gd<PhysicsDirectBodyState3D>)> {
    let (mut server, rid) = (PhysicsServer3D::singleton(), Rid::new(collider.0));
    let state = server.body_get_direct_state(rid)?;
    Some((server, rid, state))
}

pub fn object_of(collider: Collider) -> Option<InstanceId> {
    let (server, rid, _) = find(collider)?;
    InstanceId::try_from_i64(server.body_get_object_instance_id(rid) as i64)
}

/// That of its `PhysicsMaterial`, and 1 with none.
pub fn friction_of(collider: Collider) -> Option<f32> {
    let (server, rid, _) = find(collider)?;
    let friction = server.body_get_param(rid, BodyParameter::FRICTION);
    // The engine marks a rough material with a negative friction.
    (friction.try_to::<f32>().ok()).map(f32::abs)
}

pub fn is_rigid(collider: Collider) -> bool {
    find(collider).is_some_and(|(server, rid, _)| {
        [BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&server.body_get_mode(rid))
    })
}

/// Gives a rigid body up to `most` newton-seconds, but never more speed than the contact had.
/// Returns the speed at which it then moves away.
pub fn push(contact: &Contact, most: f32) -> Option<f32> {
    let (.., mut body) = find(contact.collider).filter(|_| is_rigid(contact.collider))?;
    let away = (-contact.normal).with_y(0.0).try_normalize()?;
    let (speed, lightness) = (
        body.get_linear_velocity().to_glam().dot(away),
        body.get_inverse_mass(),
    );
    let gain = (contact.impact_speed - speed).min(most * lightness);
    let impulse: Vec3 = away * (gain / lightness);
    if gain > 0.0 && impulse.is_finite() {
        body.set_sleep_state(false);
        body.apply_central_impulse_ex()
            .impulse(impulse.to_godot())
            .done();
    }
    Some(speed + gain.max(0.0))
}
