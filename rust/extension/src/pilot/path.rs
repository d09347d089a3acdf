//! A `Path3D` as a line to follow.

use godot::classes::Path3D;
use godot::prelude::*;
use surf_movement::Tuning;
use surf_pilot::{Line, can_surf};

use crate::support::convert::ToGlam;

/// The most that the line turns at one point, in degrees, and how often a piece may be halved.
const CORNER: f32 = 1.0;
const HALVINGS: i32 = 6;

const NO_LINE: &str = "Path has no length as seen from above, so it is ignored. Give its curve two points that are apart.";
const RIDGE: &str = "Path is a ramp, whose curve is its ridge. Leave Path empty to ride along ramps, or draw a Path3D on the ramp's face.";
pub(super) const CANNOT_SURF: &str =
    "This movement's air control is too weak to hold a rider on a ramp.";

/// `None` for a path that is outside the tree or covers no ground.
pub(super) fn line_of(path: &Gd<Path3D>) -> Option<Line> {
    let curve = path.get_curve().filter(|_| path.is_inside_tree())?;
    let place = path.get_global_transform();
    let points = (curve.tessellate_ex().max_stages(HALVINGS))
        .tolerance_degrees(CORNER)
        .done();
    let points = points.as_slice().iter();
    Line::through(
        points.map(|point| (place * *point).to_glam()),
        curve.is_closed(),
    )
}

/// The configuration warnings of whatever rides a path with a tuning.
pub(super) fn warnings(path: Option<Gd<Path3D>>, tuning: &Tuning) -> PackedStringArray {
    let of_path = path.and_then(|path| match path.is_class("SurfRamp3D") {
        true => Some(RIDGE),
        false => line_of(&path).is_none().then_some(NO_LINE),
    });
    let of_tuning = (!can_surf(tuning)).then_some(CANNOT_SURF);
    (of_path.into_iter().chain(of_tuning).map(GString::from)).collect()
}
