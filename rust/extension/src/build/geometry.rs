//! Meshes and collision shapes as nodes.

use godot::classes::{MeshInstance3D, StaticBody3D};
use godot::prelude::*;
use surf_levels::{FaceTable, Geometry, Shape};

use super::materials::Materials;
use super::meshes::mesh;
use super::nodes::attach;
use super::shapes::shape_node;
use crate::physics::surfaces::{self, TriangleShapes};

/// Adds geometry to one level.
pub struct Builder<'l> {
    pub materials: Materials<'l>,
    root: Gd<Node3D>,
    layer: u32,
    /// `Shape1`, `Shape2` and so on. Every body uses them, so each is made once.
    shape_names: Vec<GString>,
}

impl<'l> Builder<'l> {
    pub fn new(root: &Gd<Node3D>, materials: Materials<'l>, layer: u32) -> Self {
        Self {
            materials,
            layer,
            root: root.clone(),
            shape_names: Vec::new(),
        }
    }

    pub fn add_meshes(&mut self, geometry: &Geometry, parent: &mut Node) {
        for (number, surfaces) in (1..).zip(&geometry.meshes) {
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh(surfaces, &mut self.materials));
            attach(&mut instance, &format!("Mesh{number}"), parent, &self.root);
        }
    }

    /// `index` counts the bodies that `parent` already has.
    pub fn add_body(
        &mut self,
        index: usize,
        shapes: &[Shape],
        faces: Option<&FaceTable>,
        parent: &mut Node,
    ) {
        let mut body = StaticBody3D::new_alloc();
        body.set_collision_layer(self.layer);
        attach(&mut body, &format!("Body{}", index + 1), parent, &self.root);
        let triangles = self.add_shapes(shapes, &mut body);
        if let Some(faces) = faces {
            surfaces::store(&mut body, faces, &triangles);
        }
    }

    pub fn add_shapes(&mut self, shapes: &[Shape], parent: &mut Node) -> TriangleShapes {
        let mut triangles = TriangleShapes::default();
        let unnamed = self.shape_names.len() + 1..=shapes.len();
        self.shape_names
            .extend(unnamed.map(|number| GString::from(&format!("Shape{number}"))));
        for (shape, name) in shapes.iter().zip(&self.shape_names) {
            let mut node = shape_node(shape);
            attach(&mut node, name, parent, &self.root);
            if let Shape::Triangles { two_sided, .. } = *shape {
                triangles[usize::from(two_sided)] =
                    node.get_shape().and_then(|shape| shape.try_cast().ok());
            }
        }
        triangles
    }
}
