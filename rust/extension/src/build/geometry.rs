//! Meshes and collision shapes as nodes.

use godot::classes::{MeshInstance3D, StaticBody3D};
use godot::prelude::*;
use surf_levels::{Geometry, Shape};

use super::materials::Materials;
use super::meshes::mesh;
use super::nodes::attach;
use super::shapes::shape_node;

/// Adds geometry to one level.
pub struct Builder<'l> {
    pub materials: Materials<'l>,
    root: Gd<Node3D>,
    /// `Shape1`, `Shape2` and so on. Every body uses them, so each is made once.
    shape_names: Vec<GString>,
}

impl<'l> Builder<'l> {
    pub fn new(root: &Gd<Node3D>, materials: Materials<'l>) -> Self {
        Self {
            materials,
            root: root.clone(),
            shape_names: Vec::new(),
        }
    }

    pub fn add(&mut self, geometry: &Geometry, parent: &mut Node) {
        for (number, surfaces) in (1..).zip(&geometry.meshes) {
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh(surfaces, &mut self.materials));
            attach(&mut instance, &format!("Mesh{number}"), parent, &self.root);
        }
        for (number, shapes) in (1..).zip(&geometry.bodies) {
            let mut body = StaticBody3D::new_alloc();
            attach(&mut body, &format!("Body{number}"), parent, &self.root);
            self.add_shapes(shapes, &mut body);
        }
    }

    pub fn add_shapes(&mut self, shapes: &[Shape], parent: &mut Node) {
        let unnamed = self.shape_names.len() + 1..=shapes.len();
        self.shape_names
            .extend(unnamed.map(|number| GString::from(&format!("Shape{number}"))));
        for (shape, name) in shapes.iter().zip(&self.shape_names) {
            attach(&mut shape_node(shape), name, parent, &self.root);
        }
    }
}
