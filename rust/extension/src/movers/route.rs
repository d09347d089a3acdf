//! A mover's settings as a route, in its own axes.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use godot::classes::Curve3D;
use godot::prelude::*;
use surf_movement::logic::{Key, Route};

use crate::support::convert::ToGlam;

/// A path's ends are one place if they are this near, in metres.
const CLOSED_WITHIN: f32 = 1e-3;

/// Along a curve at a steady speed. `to_own` takes the curve's space to the mover's.
pub(super) fn along(
    curve: &Curve3D,
    to_own: Transform3D,
    seconds: f32,
    turns: bool,
) -> Option<Route> {
    let points = curve.get_baked_points();
    let points = Vec::from_iter(
        points
            .as_slice()
            .iter()
            .map(|point| (to_own * *point).to_glam()),
    );
    let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let (mut travelled, mut yaw, mut keys) = (0.0, None, Vec::new());
    for (index, &point) in points.iter().enumerate().filter(|_| length.is_normal()) {
        let before = points[index.saturating_sub(1)];
        let way = *points.get(index + 1).unwrap_or(&point) - before;
        travelled += before.distance(point);
        if turns && way.with_y(0.0).length() > 0.0 {
            // Every peer must find the same angle.
            let heading = surf_movement::volumes::Pose::facing(point, way, Vec3::Y).yaw;
            yaw = Some(yaw.map_or(heading, |yaw: f32| {
                yaw + (heading - yaw + PI).rem_euclid(TAU) - PI
            }));
        }
        keys.push(Key::new(
            seconds * travelled / length,
            point,
            yaw.unwrap_or(0.0),
        ));
    }
    let is_closed = points.first()?.distance(*points.last()?) < CLOSED_WITHIN;
    let route = Route {
        keys,
        loops_to: is_closed.then_some(0.0),
        ..Route::default()
    };
    (length.is_normal()).then(|| route.about(Vec3::ZERO, Vec3::Y))
}
