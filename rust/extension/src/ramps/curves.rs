//! Godot's curves as plain data, and back.

use godot::classes::{Curve, Curve3D};
use godot::prelude::*;
use surf_ramps::{Point, Start};

use crate::support::convert::{ToGlam, ToGodotVector};

/// How many straight pieces stand for a height curve.
const HEIGHT_PIECES: u16 = 256;

pub(super) fn points(curve: &Curve3D) -> Vec<Point> {
    let point = |index| {
        Point::new(
            curve.get_point_position(index).to_glam(),
            curve.get_point_in(index).to_glam(),
            curve.get_point_out(index).to_glam(),
            curve.get_point_tilt(index),
        )
    };
    (0..curve.get_point_count()).map(point).collect()
}

/// None for a curve with no points, which is what the inspector makes first.
pub(super) fn height_scales(curve: &Curve) -> Vec<f32> {
    if curve.get_point_count() == 0 {
        return Vec::new();
    }
    let (from, to) = (curve.get_min_domain(), curve.get_max_domain());
    let scale = |step| curve.sample(from.lerp(to, f32::from(step) / f32::from(HEIGHT_PIECES)));
    (0..=HEIGHT_PIECES).map(scale).collect()
}

pub(super) fn starting(start: Start) -> Gd<Curve3D> {
    let mut curve = Curve3D::new_gd();
    for (index, point) in (0..).zip(start.points()) {
        curve.add_point(point.position.to_godot());
        curve.set_point_in(index, point.handle_in.to_godot());
        curve.set_point_out(index, point.handle_out.to_godot());
    }
    curve.set_closed(start.is_closed());
    curve
}
