//! What is wrong with how a volume is set up.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::volumes::{Aim, Behavior, Pad, Shape};

use super::shapes::{form_of, placed_shapes, solid_shapes};
use crate::support::Problem;

/// The configuration warnings of a volume. Godot adds its own when there is no shape node at all.
pub(super) fn list(
    area: &Gd<Area3D>,
    behavior: impl FnOnce() -> Result<Behavior, Problem>,
) -> PackedStringArray {
    let mut problems = Vec::new();
    if placed_shapes(area).next().is_none() {
        problems.push("has no shape, so no body can enter it. Add a CollisionShape3D child and give that a shape");
    }
    if placed_shapes(area).any(|(shape, _)| form_of(shape).is_none()) {
        problems.push(
            "ignores height maps and separation rays, which have no inside. Use another shape",
        );
    }
    if area.get_collision_mask() == 0 {
        problems.push("has an empty collision mask, so it sees no body");
    }
    if area.is_inside_tree() {
        problems.extend(
            behavior()
                .and_then(|behavior| check_aim(&behavior, &solid_shapes(area)))
                .err(),
        );
    }
    problems
        .iter()
        .map(|problem| GString::from(&format!("This volume {problem}.")))
        .collect()
}

pub(super) fn check_aim(behavior: &Behavior, shapes: &[Shape]) -> Result<(), Problem> {
    match behavior {
        Behavior::Pad(Pad {
            aim: Aim::Apex(apex) | Aim::ApexFromCenter(apex),
            ..
        }) if apex.y <= Shape::center_of(shapes).y => Err(
            "has a `target` that is not above it. The target is the top of the arc, not the landing place",
        ),
        _ => Ok(()),
    }
}
