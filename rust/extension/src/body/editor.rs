//! What the editor shows of the body: its hull, its warnings, and only the properties that count.

use godot::builtin::math::ApproxEq;
use godot::classes::{CharacterBody3D, CollisionPolygon3D, CollisionShape3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surf_movement::{Hull, HullShape};

use super::SurfCharacterBody3D;
use crate::physics::physics_engine;
use crate::physics::{PrivateHull, Template};
use crate::support::convert::ToGodotVector;

/// Inherited properties that the simulation sets for itself, by the start of their names.
const OVERRIDDEN: [&str; 9] = [
    "motion_mode",
    "up_direction",
    "slide_on_ceiling",
    "max_slides",
    "wall_min_slide_angle",
    "floor_",
    "platform_",
    "safe_margin",
    "axis_lock_",
];
/// In metres, and for a basis, which has no unit.
const NOTICEABLE: f32 = 0.01;

const SCALED: &str = "This body is scaled, which the game will undo. Keep the scale at 1, and change the hull's size under Movement, or with a CollisionShape3D child.";
const ROLLED: &str = "This body is rolled, which the game will undo. Only its Y and X rotation count: they become the starting view.";
const UNSUPPORTED: &str = "A collision child will be ignored. The hull can only be a BoxShape3D, CapsuleShape3D or CylinderShape3D, at least 1 cm across.";
const SEVERAL: &str =
    "Only the first collision shape becomes the hull. The others will be ignored.";
const MISPLACED: &str = "The hull always stands upright on the body's origin, whatever its CollisionShape3D's transform. To see it where it will be, reset that transform and raise the shape by half its height.";
const CYLINDER: &str = "Cylinders snag on GodotPhysics3D. Use a box or a capsule, or choose Jolt Physics in the project settings.";

/// What the editor was last shown.
#[derive(Default)]
pub(super) struct Preview {
    hull: Option<(PrivateHull, Hull)>,
    warnings: Vec<&'static str>,
}

pub(super) fn hide_if_overridden(property: &mut PropertyInfo) {
    let name = property.property_name.to_string();
    if OVERRIDDEN.iter().any(|start| name.starts_with(start))
        && property.usage.is_set(PropertyUsageFlags::EDITOR)
    {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

impl SurfCharacterBody3D {
    /// Polled, because nothing announces a change to a child's shape or an ancestor's scale.
    pub(super) fn refresh_preview(&mut self) {
        let warnings = self.warnings();
        if warnings != self.preview.warnings {
            self.preview.warnings = warnings;
            self.base_mut().update_configuration_warnings();
        }

        let template = self
            .collision_children()
            .find_map(|child| as_template(&child));
        let hull = template.unwrap_or_else(|| {
            let tuning = self.movement.as_ref().map(|it| (*it.bind()).as_ref().get());
            tuning.unwrap_or_default().hull()
        });
        if self
            .preview
            .hull
            .as_ref()
            .is_some_and(|(_, shown)| *shown == hull)
        {
            return;
        }
        // The editor draws a body's own shapes, and no longer warns that it has none.
        let mut private = match self.preview.hull.take() {
            Some((private, _)) => private,
            None => new_private_hull(self.to_gd().upcast()),
        };
        private.resize(&hull);
        self.preview.hull = Some((private, hull));
        self.base_mut().update_gizmos();
        self.base_mut().update_configuration_warnings();
    }

    pub(super) fn warnings(&self) -> Vec<&'static str> {
        let basis = match self.base().is_inside_tree() {
            true => self.base().get_global_transform().basis,
            false => self.base().get_basis(),
        };
        let children: Vec<_> = self.collision_children().collect();
        let templates: Vec<_> = (children.iter())
            .filter_map(|child| Some((as_template(child)?, child.get_transform())))
            .collect();
        let used = templates.first();
        let is_cylinder = used.is_some_and(|(hull, _)| hull.shape == HullShape::Cylinder);
        [
            (
                SCALED,
                basis
                    .to_cols()
                    .iter()
                    .any(|axis| (axis.length() - 1.0).abs() > NOTICEABLE),
            ),
            (ROLLED, basis.col_a().y.abs() > NOTICEABLE),
            (UNSUPPORTED, templates.len() < children.len()),
            (SEVERAL, templates.len() > 1),
            (
                MISPLACED,
                used.is_some_and(|(hull, place)| !stands_on_origin(hull, place)),
            ),
            (
                CYLINDER,
                is_cylinder && physics_engine() == "GodotPhysics3D",
            ),
        ]
        .into_iter()
        .filter_map(|(warning, applies)| applies.then_some(warning))
        .collect()
    }

    /// The children that would give an ordinary body a shape.
    fn collision_children(&self) -> impl Iterator<Item = Gd<Node3D>> {
        let children: Vec<_> = self.base().get_children().iter_shared().collect();
        children
            .into_iter()
            .filter_map(|child| match child.try_cast::<CollisionShape3D>() {
                Ok(node) => {
                    (!node.is_disabled() && node.get_shape().is_some()).then(|| node.upcast())
                }
                Err(child) => {
                    let polygon = child.try_cast::<CollisionPolygon3D>().ok()?;
                    (!polygon.is_disabled()).then(|| polygon.upcast())
                }
            })
    }
}

/// Reloading the library forgets our shape but leaves it on the node.
fn new_private_hull(mut body: Gd<CharacterBody3D>) -> PrivateHull {
    for owner in body
        .get_shape_owners()
        .to_vec()
        .into_iter()
        .map(|id| id as u32)
    {
        if body.shape_owner_get_owner(owner) == Some(body.clone().upcast()) {
            body.remove_shape_owner(owner);
        }
    }
    PrivateHull::new(&mut body)
}

fn as_template(child: &Gd<Node3D>) -> Option<Hull> {
    Template::new(child.clone().try_cast().ok()?).hull()
}

fn stands_on_origin(hull: &Hull, place: &Transform3D) -> bool {
    place.basis.approx_eq(&Basis::IDENTITY)
        && place.origin.distance_to(hull.centre().to_godot()) <= NOTICEABLE
}
