//! The materials of a level's faces, kept in each body's metadata so that a saved scene has them.

use godot::classes::ConcavePolygonShape3D;
use godot::prelude::*;
use surf_levels::{FaceTable, material_at};

use crate::support::convert::ToGlam;

/// An array: the table's names and words, then the one-sided and the two-sided shape, or nulls.
/// The underscore keeps it out of the inspector.
const META: &str = "_surf_faces";

/// The triangles that a table refers to, one-sided and then two-sided. They are shared, not copied.
pub type TriangleShapes = [Option<Gd<ConcavePolygonShape3D>>; 2];

pub fn store(body: &mut Node, table: &FaceTable, [one_sided, two_sided]: &TriangleShapes) {
    let names: PackedStringArray = table.names().iter().map(GString::from).collect();
    let parts = [
        names.to_variant(),
        PackedInt32Array::from(table.words()).to_variant(),
        one_sided.to_variant(),
        two_sided.to_variant(),
    ];
    body.set_meta(META, &VarArray::from_iter(parts).to_variant());
}

pub fn has_table(body: &Node) -> bool {
    body.has_meta(META)
}

/// The name of the material at a contact, from its global point and outward normal. It is empty
/// if the collider has no table, or a damaged one.
pub fn surface_at(collider: &Gd<Object>, point: Vector3, normal: Vector3) -> StringName {
    find(collider, point, normal).unwrap_or_default()
}

fn find(collider: &Gd<Object>, point: Vector3, normal: Vector3) -> Option<StringName> {
    let collider = collider.is_instance_valid().then(|| collider.clone())?;
    let body = collider.try_cast::<Node3D>().ok()?;
    let stored = (body.is_inside_tree() && has_table(&body)).then(|| body.get_meta(META))?;
    let parts: VarArray = stored.try_to().ok()?;
    let names: PackedStringArray = parts.get(0)?.try_to().ok()?;
    let words: PackedInt32Array = parts.get(1)?.try_to().ok()?;
    let shapes = [2, 3].map(|slot| {
        let shape = parts.get(slot)?.try_to::<Gd<ConcavePolygonShape3D>>();
        Some(shape.ok()?.get_faces())
    });
    let triangles = (shapes.each_ref()).map(|corners| {
        corners
            .as_ref()
            .map_or(&[][..], |corners| corners.as_slice().as_chunks().0)
    });
    let index = material_at(
        words.as_slice(),
        body.get_global_transform().to_glam(),
        point.to_glam(),
        normal.to_glam(),
        |is_two_sided, index| {
            Some(
                triangles[usize::from(is_two_sided)]
                    .get(index)?
                    .map(Vector3::to_glam),
            )
        },
    )?;
    names.as_slice().get(index).map(StringName::from)
}
