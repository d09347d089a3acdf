//! The nodes that draw a ramp and make it solid. They are internal and have no owner, so no scene
//! stores them.

use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, Material, MeshInstance3D, StaticBody3D};
use godot::obj::NewAlloc;
use godot::prelude::*;
use surf_ramps::Mesh;

use crate::build;

pub(super) const BODY: &str = "RampBody";
const MESH: &str = "Mesh";
const SHAPE: &str = "Shape";

/// They are found by name each time, since they outlast a reload of the library.
pub(super) struct Parts {
    pub body: Gd<StaticBody3D>,
    pub instance: Gd<MeshInstance3D>,
}

impl Parts {
    pub fn of(ramp: &mut Node) -> Self {
        let mut body: Gd<StaticBody3D> = child(ramp, BODY);
        let instance = child(&mut body, MESH);
        Self { body, instance }
    }

    /// With no mesh there is nothing to see or to hit.
    pub fn fill(&mut self, mesh: Option<&Mesh>, is_mirrored: bool) {
        if let Some(old) = self.body.get_node_or_null(SHAPE) {
            old.free();
        }
        self.instance
            .set_mesh(mesh.map(build::ramps::mesh).as_ref());
        if let Some(mesh) = mesh {
            let mut shape = build::ramps::shape_node(mesh, is_mirrored);
            shape.set_name(SHAPE);
            self.body.add_child(&shape);
        }
    }

    pub fn mesh(&self) -> Option<Gd<ArrayMesh>> {
        self.instance.get_mesh()?.try_cast().ok()
    }

    /// On the mesh itself, where a lightmapper and a script that takes the mesh will find it.
    pub fn paint(&self, material: &Gd<Material>) {
        if let Some(mut mesh) = self.mesh() {
            mesh.surface_set_material(0, material);
        }
    }
}

fn child<T: NewAlloc + Inherits<Node>>(parent: &mut Node, name: &str) -> Gd<T> {
    parent.try_get_node_as(name).unwrap_or_else(|| {
        let mut child = T::new_alloc();
        child.upcast_mut::<Node>().set_name(name);
        (parent.add_child_ex(&child).internal(InternalMode::FRONT)).done();
        child
    })
}
