//! Reads an area's collision shapes, and notices when they change.

use godot::classes::{
    Area3D, BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use surf_movement::volumes::{Bounds, Form, Mesh, Primitive, Shape};

use crate::support::convert::ToGlam;

/// `None` for a kind of shape that has no inside.
pub(super) fn form_of(shape: Gd<Shape3D>) -> Option<Form> {
    let points = |array: PackedVector3Array| {
        array
            .as_slice()
            .iter()
            .copied()
            .map(ToGlam::to_glam)
            .collect::<Vec<_>>()
    };
    let capsule = |radius, half_height| {
        Form::Primitive(Primitive::Capsule {
            radius,
            half_height,
        })
    };
    Some(match_class! { shape,
        cuboid @ BoxShape3D => Form::Primitive(Primitive::Box { half_size: cuboid.get_size().to_glam() / 2.0 }),
        hull @ ConvexPolygonShape3D => Form::Points(points(hull.get_points())),
        mesh @ ConcavePolygonShape3D => Form::Mesh(Mesh::new(&points(mesh.get_faces()))),
        sphere @ SphereShape3D => capsule(sphere.get_radius(), sphere.get_radius()),
        pill @ CapsuleShape3D => capsule(pill.get_radius(), pill.get_height() / 2.0),
        cylinder @ CylinderShape3D => Form::Primitive(Primitive::Cylinder { radius: cylinder.get_radius(), half_height: cylinder.get_height() / 2.0 }),
        boundary @ WorldBoundaryShape3D => Form::HalfSpace { normal: boundary.get_plane().normal.to_glam(), distance: boundary.get_plane().d },
        _ => return None,
    })
}

/// The ids of an area's shape owners, which are usually its [CollisionShape3D] children.
fn owners(area: &Gd<Area3D>) -> Vec<u32> {
    area.clone()
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|id| id.cast_unsigned())
        .collect()
}

fn shapes_of(area: &Area3D, owner: u32) -> impl Iterator<Item = Gd<Shape3D>> {
    (0..area.shape_owner_get_shape_count(owner))
        .filter_map(move |index| area.shape_owner_get_shape(owner, index))
}

/// Every shape of an area, enabled or not, and its place in the area.
pub(super) fn placed_shapes(area: &Gd<Area3D>) -> impl Iterator<Item = (Gd<Shape3D>, Transform3D)> {
    owners(area).into_iter().flat_map(move |owner| {
        shapes_of(area, owner).map(move |shape| (shape, area.shape_owner_get_transform(owner)))
    })
}

/// The same shapes, where they are in the world.
pub(super) fn solid_shapes(area: &Gd<Area3D>) -> Vec<Shape> {
    let place = |(shape, local): (_, Transform3D)| {
        Some(Shape::new(
            form_of(shape)?,
            (area.get_global_transform() * local).to_glam(),
        ))
    };
    placed_shapes(area).filter_map(place).collect()
}

/// What can change about a shape owner with no signal to say so.
#[derive(PartialEq)]
struct Look {
    first_shape: Option<InstanceId>,
    transform: Transform3D,
    disabled: bool,
}

impl Look {
    fn of(area: &Area3D, owner: u32) -> Self {
        Self {
            first_shape: shapes_of(area, owner)
                .next()
                .map(|shape| shape.instance_id()),
            transform: area.shape_owner_get_transform(owner),
            disabled: area.is_shape_owner_disabled(owner),
        }
    }
}

/// A shape owner as it was last read.
struct Part {
    owner: u32,
    look: Look,
    /// How many of the volume's shapes are its own.
    count: usize,
    bounds: Bounds,
}

/// The record of how an area's shapes were read.
#[derive(Default)]
pub(super) struct Reading {
    parts: Vec<Part>,
    /// The shape resources that report their changes to the area.
    watched: Vec<InstanceId>,
    placement: Transform3D,
}

impl Reading {
    pub fn read(&mut self, area: &Gd<Area3D>, shapes: &mut Vec<Shape>) {
        self.unwatch(area);
        shapes.clear();
        self.parts.clear();
        let refresh = refresh_callable(area);
        for owner in owners(area) {
            let look = Look::of(area, owner);
            let before = shapes.len();
            for mut resource in shapes_of(area, owner) {
                if !resource.is_connected("changed", &refresh) {
                    resource.connect("changed", &refresh);
                    self.watched.push(resource.instance_id());
                }
                shapes.extend(form_of(resource).map(|form| Shape::unplaced(form, !look.disabled)));
            }
            self.parts.push(Part {
                owner,
                look,
                count: shapes.len() - before,
                bounds: Bounds::EMPTY,
            });
        }
        self.place(area.get_global_transform(), shapes);
    }

    pub fn place(&mut self, placement: Transform3D, shapes: &mut [Shape]) {
        self.placement = placement;
        let mut shapes = shapes.iter_mut();
        for part in &mut self.parts {
            part.bounds = Bounds::EMPTY;
            for shape in shapes.by_ref().take(part.count) {
                shape.place((placement * part.look.transform).to_glam());
                part.bounds = part.bounds.union(shape.bounds());
            }
        }
    }

    pub fn is_placed_at(&self, placement: Transform3D) -> bool {
        self.placement == placement
    }

    /// Checks the owners that reach into `region`, and those that gave no shape.
    pub fn holds_within(&self, area: &Area3D, region: &Bounds) -> bool {
        let mut parts = self
            .parts
            .iter()
            .filter(|part| part.count == 0 || part.bounds.touches(region));
        parts.all(|part| part.look == Look::of(area, part.owner))
    }

    pub fn holds(&self, area: &Gd<Area3D>) -> bool {
        let owners = area.clone().get_shape_owners();
        owners
            .as_slice()
            .iter()
            .map(|id| id.cast_unsigned())
            .eq(self.parts.iter().map(|part| part.owner))
            && self
                .parts
                .iter()
                .all(|part| part.look == Look::of(area, part.owner))
    }

    pub fn unwatch(&mut self, area: &Gd<Area3D>) {
        let refresh = refresh_callable(area);
        for id in self.watched.drain(..) {
            if let Ok(mut resource) = Gd::<Shape3D>::try_from_instance_id(id) {
                resource.disconnect("changed", &refresh);
            }
        }
    }
}

fn refresh_callable(area: &Gd<Area3D>) -> Callable {
    area.callable("refresh_shapes")
}
