//! The hull that a `CollisionShape3D` child describes.

use glam::Vec3;
use godot::classes::{BoxShape3D, CapsuleShape3D, CollisionShape3D, CylinderShape3D, Shape3D};
use godot::prelude::*;
use surf_movement::{Hull, HullShape};

use crate::support::convert::ToGlam;

/// A template smaller than this on any axis, in metres, is ignored.
const SMALLEST: f32 = 0.01;

enum Form {
    Box(Gd<BoxShape3D>),
    Capsule(Gd<CapsuleShape3D>),
    Cylinder(Gd<CylinderShape3D>),
    Unsupported,
}

impl Form {
    fn of(shape: Gd<Shape3D>) -> Self {
        (shape.try_cast().map(Self::Box))
            .or_else(|shape| shape.try_cast().map(Self::Capsule))
            .or_else(|shape| shape.try_cast().map(Self::Cylinder))
            .unwrap_or(Self::Unsupported)
    }
}

pub struct Template {
    node: Gd<CollisionShape3D>,
    /// The node's last shape, since casting it is too slow for every tick.
    form: Option<(InstanceId, Form)>,
}

impl Template {
    pub fn new(node: Gd<CollisionShape3D>) -> Self {
        Self { node, form: None }
    }

    pub fn is_freed(&self) -> bool {
        !self.node.is_instance_valid()
    }

    /// `None` unless it is an enabled box, capsule or cylinder.
    pub fn hull(&mut self) -> Option<Hull> {
        let shape = self.node.get_shape().filter(|_| !self.node.is_disabled())?;
        let id = shape.instance_id_unchecked();
        self.form.take_if(|(known, _)| *known != id);
        let round = |radius: f32, height| Vec3::new(2.0 * radius, height, 2.0 * radius);
        let (shape, size) = match &self.form.get_or_insert_with(|| (id, Form::of(shape))).1 {
            Form::Box(cuboid) => (HullShape::Box, cuboid.get_size().to_glam()),
            Form::Capsule(it) => (HullShape::Capsule, round(it.get_radius(), it.get_height())),
            Form::Cylinder(it) => (HullShape::Cylinder, round(it.get_radius(), it.get_height())),
            Form::Unsupported => return None,
        };
        (size.is_finite() && size.min_element() >= SMALLEST).then_some(Hull { shape, size })
    }
}
