//! Collision for glTF meshes, by the name suffixes that otherwise only the editor's importer knows.

use godot::classes::{
    CollisionObject3D, CollisionShape3D, ConcavePolygonShape3D, MeshInstance3D, RigidBody3D,
    Shape3D, StaticBody3D,
};
use godot::prelude::*;

use super::triangles::Triangles;
use crate::build::nodes::attach;

struct Suffix {
    word: &'static str,
    is_convex: bool,
    keeps_mesh: bool,
}

/// In the editor's order, because `$col` is also the start of `$colonly`.
const SUFFIXES: [Suffix; 4] = [
    Suffix {
        word: "colonly",
        is_convex: false,
        keeps_mesh: false,
    },
    Suffix {
        word: "convcolonly",
        is_convex: true,
        keeps_mesh: false,
    },
    Suffix {
        word: "col",
        is_convex: false,
        keeps_mesh: true,
    },
    Suffix {
        word: "convcol",
        is_convex: true,
        keeps_mesh: true,
    },
];

/// Marks a node that is left out, with its children.
const NOT_IMPORTED: [Suffix; 1] = [Suffix {
    word: "noimp",
    is_convex: false,
    keeps_mesh: false,
}];

pub(super) fn apply_suffixes(root: &Gd<Node3D>) {
    // Children first, so that none is freed before its turn.
    for node in descendants::<Node>(root).into_iter().skip(1).rev() {
        if find_suffix(&node.get_name().to_string(), &NOT_IMPORTED).is_some() {
            node.free();
        }
    }
    for mut instance in descendants::<MeshInstance3D>(root) {
        let Some(mesh) = instance.get_mesh() else {
            continue;
        };
        let on_node = find_suffix(&instance.get_name().to_string(), &SUFFIXES);
        let on_mesh = || {
            find_suffix(&mesh.get_name().to_string(), &SUFFIXES[2..])
                .map(|(suffix, _)| (suffix, String::new()))
        };
        let Some((suffix, plain_name)) = on_node.or_else(on_mesh) else {
            continue;
        };
        let triangles = Triangles::of(&instance.clone().upcast());
        let shape = if suffix.is_convex {
            mesh.create_convex_shape().map(Gd::upcast)
        } else {
            triangles.to_shape().map(Gd::upcast)
        };
        let Some(shape) = shape else { continue };
        if !plain_name.is_empty() {
            instance.set_name(&plain_name);
        }
        let mut body = if suffix.keeps_mesh {
            add_body(&instance.upcast(), root)
        } else {
            replace(instance.upcast(), StaticBody3D::new_alloc().upcast()).upcast()
        };
        add_shape(&body, &shape, root);
        triangles.name_faces_of(&mut body);
    }
}

/// Whether a node of this name gives way to a body, and loses its mesh.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn loses_its_mesh(name: &str) -> bool {
    find_suffix(name, &SUFFIXES).is_some_and(|(suffix, _)| !suffix.keeps_mesh)
}

/// Gives triangle collision to every mesh under `root` that has none.
pub(crate) fn collide_all_meshes(root: &Gd<Node3D>) {
    for node in descendants::<Node3D>(root) {
        let is_collider = |node: Gd<Node>| node.try_cast::<CollisionObject3D>().is_ok();
        // A body with a name of its own is another object, which only happens to be a child.
        let has_body = node.get_node_or_null(BODY_NAME).is_some_and(is_collider);
        let is_on_rigid_body =
            (node.get_parent()).is_some_and(|parent| parent.try_cast::<RigidBody3D>().is_ok());
        if has_body || is_on_rigid_body {
            continue;
        }
        let triangles = Triangles::of(&node);
        if let Some(shape) = triangles.to_shape() {
            let mut body = add_body(&node.upcast(), root);
            add_shape(&body, &shape.upcast(), root);
            triangles.name_faces_of(&mut body);
        }
    }
}

/// GodotPhysics3D turns mirrored triangles inside out. So the mirroring goes into a copy of the shape.
pub(crate) fn unmirror(root: &Gd<Node3D>) {
    const MIRROR: Vector3 = Vector3::new(-1.0, 1.0, 1.0);
    for mut holder in descendants::<CollisionShape3D>(root) {
        let is_mirrored = transform_in_level(&holder.clone().upcast())
            .basis
            .determinant()
            < 0.0;
        let shape = holder.get_shape().filter(|_| is_mirrored);
        if let Some(Ok(shape)) = shape.map(Gd::try_cast::<ConcavePolygonShape3D>) {
            let corners = shape.get_faces();
            let corners = corners
                .as_slice()
                .iter()
                .rev()
                .map(|corner| *corner * MIRROR);
            let mut copy = shape.duplicate_resource();
            copy.set_faces(&corners.collect());
            holder.set_shape(&copy);
            holder.scale_object_local(MIRROR);
        }
    }
}

/// Global transforms exist only inside the tree.
pub(super) fn transform_in_level(node: &Gd<Node3D>) -> Transform3D {
    let lineage = std::iter::successors(Some(node.clone()), |node| {
        node.get_parent()?.try_cast().ok()
    });
    let below_root = lineage.filter(|node| node.get_parent().is_some());
    below_root.fold(Transform3D::IDENTITY, |below, node| {
        node.get_transform() * below
    })
}

const BODY_NAME: &str = "StaticBody3D";

/// `root` too, parents before their children.
pub(crate) fn descendants<T: Inherits<Node>>(root: &Gd<Node3D>) -> Vec<Gd<T>> {
    let below = root.find_children_ex("*").owned(false).done();
    let all = std::iter::once(root.clone().upcast::<Node>()).chain(below.iter_shared());
    all.filter_map(|node| node.try_cast().ok()).collect()
}

/// Puts `new` in the place of `old`, which is freed.
pub(super) fn replace(mut old: Gd<Node3D>, mut new: Gd<Node3D>) -> Gd<Node3D> {
    new.set_name(&old.get_name().to_string());
    new.set_transform(old.get_transform());
    for key in old.get_meta_list().iter_shared() {
        new.set_meta(&key, &old.get_meta(&key));
    }
    old.replace_by(&new);
    old.free();
    new
}

fn add_body(parent: &Gd<Node>, root: &Gd<Node3D>) -> Gd<Node> {
    let mut body = StaticBody3D::new_alloc().upcast();
    attach(&mut body, BODY_NAME, &mut parent.clone(), root);
    body
}

fn add_shape(body: &Gd<Node>, shape: &Gd<Shape3D>, root: &Gd<Node3D>) {
    let mut node = CollisionShape3D::new_alloc();
    node.set_shape(shape);
    attach(&mut node, "CollisionShape3D", &mut body.clone(), root);
}

/// The suffix, and the name without it. Blender numbers copies, so a trailing number is passed over.
fn find_suffix(name: &str, suffixes: &'static [Suffix]) -> Option<(&'static Suffix, String)> {
    let stem =
        name.trim_end_matches(|c: char| c.is_ascii_digit() || c <= ' ' || c == '_' || c == '.');
    let lower = stem.to_ascii_lowercase();
    suffixes.iter().find_map(|suffix| {
        let at_end = || {
            lower
                .strip_suffix(suffix.word)?
                .strip_suffix(['-', '_'])
                .map(str::len)
        };
        let start = lower.find(&format!("${}", suffix.word)).or_else(at_end)?;
        Some((
            suffix,
            format!(
                "{}{}",
                &name[..start],
                &name[start + 1 + suffix.word.len()..]
            ),
        ))
    })
}
