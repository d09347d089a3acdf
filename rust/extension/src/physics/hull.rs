//! The shape that the body really has. A `CollisionShape3D` child is only its template, so that
//! crouching changes no shared resource.

use glam::Vec3;
use godot::classes::{BoxShape3D, CapsuleShape3D, CharacterBody3D, CylinderShape3D, Shape3D};
use godot::prelude::*;
use surf_movement::{Hull, HullShape, Tuning};

use super::Template;
use crate::support::convert::ToGodotVector;

/// Jolt rounds a shape's edges by its margin, in metres. The hull's must be nearly sharp.
const SHAPE_MARGIN: f32 = 0.001;
/// GodotPhysics3D finds no contact with a step whose top is level with the end of a capsule's
/// straight side. Trimming this many skins off the radius moves that end away from round heights.
const CAPSULE_TRIM: f32 = 0.07;

pub struct PrivateHull {
    body: Gd<CharacterBody3D>,
    owner: u32,
    current: Option<Hull>,
    /// The body's other shape owners and their nodes, or `None` when the children have changed.
    templates: Option<Vec<(u32, Option<Template>)>>,
}

impl PrivateHull {
    pub fn new(body: &mut Gd<CharacterBody3D>) -> Self {
        let owner = body.clone();
        Self {
            owner: body.create_shape_owner(&owner),
            body: owner,
            current: None,
            templates: None,
        }
    }

    pub fn children_changed(&mut self) {
        self.templates = None;
    }

    /// The standing hull: the first usable template's, or else the tuning's box. Also keeps the
    /// templates out of the physics engine.
    pub fn standing(&mut self, tuning: &Tuning) -> Hull {
        let (body, private) = (&mut self.body, self.owner);
        let templates = self.templates.get_or_insert_with(|| {
            let owners = body
                .get_shape_owners()
                .to_vec()
                .into_iter()
                .map(|id| id as u32);
            let template = |id| {
                let node = body.shape_owner_get_owner(id);
                (
                    id,
                    node.and_then(|node| node.try_cast().ok())
                        .map(Template::new),
                )
            };
            owners.filter(|id| *id != private).map(template).collect()
        });
        let mut hull = None;
        for (id, template) in templates {
            if template.as_ref().is_some_and(Template::is_freed) {
                continue;
            }
            if !body.is_shape_owner_disabled(*id) {
                body.shape_owner_set_disabled(*id, true);
            }
            hull = hull.or_else(|| template.as_mut()?.hull());
        }
        hull.unwrap_or_else(|| tuning.hull())
    }

    pub fn resize(&mut self, hull: &Hull) {
        if self.current.as_ref() == Some(hull) {
            return;
        }
        self.current = Some(*hull);
        let mut shape = inset_shape(hull);
        shape.set_margin(SHAPE_MARGIN);
        let place = upright_at(hull.centre());
        self.body.shape_owner_clear_shapes(self.owner);
        self.body.shape_owner_set_transform(self.owner, place);
        self.body.shape_owner_add_shape(self.owner, &shape);
    }
}

pub fn upright_at(feet: Vec3) -> Transform3D {
    Transform3D::new(Basis::IDENTITY, feet.to_godot())
}

pub(super) fn inset_shape(hull: &Hull) -> Gd<Shape3D> {
    let size = hull.inset_size();
    match hull.shape {
        HullShape::Box => {
            let mut cuboid = BoxShape3D::new_gd();
            cuboid.set_size(size.to_godot());
            cuboid.upcast()
        }
        HullShape::Capsule => {
            let mut capsule = CapsuleShape3D::new_gd();
            capsule.set_radius(size.x / 2.0 - hull.skin() * CAPSULE_TRIM);
            capsule.set_height(size.y);
            capsule.upcast()
        }
        HullShape::Cylinder => {
            let mut cylinder = CylinderShape3D::new_gd();
            cylinder.set_radius(size.x / 2.0);
            cylinder.set_height(size.y);
            cylinder.upcast()
        }
    }
}
