//! Finds what a scene draws, and has the renderer draw it again with the tint's material.

use std::collections::HashMap;

use godot::classes::{
    Area3D, CsgShape3D, GeometryInstance3D, GridMap, Marker3D, MeshInstance3D, MultiMeshInstance3D,
    RenderingServer, Viewport,
};
use godot::prelude::*;

use super::grid::GridCoat;
use crate::body::SurfCharacterBody3D;

/// Nothing announces a painted cell or a new overlay, so the scene is walked again and again: this
/// many nodes in a frame, with a rest of this many seconds between walks.
const NODES_PER_FRAME: usize = 500;
const REST: f64 = 0.1;

pub(super) struct Coats {
    material: Rid,
    scene: Option<InstanceId>,
    /// Each with the number of the last walk that found it.
    overlays: HashMap<InstanceId, (Overlay, u64)>,
    grids: HashMap<InstanceId, (GridCoat, u64)>,
    walk: u64,
    unvisited: Vec<InstanceId>,
    rested: f64,
    /// The first that the last whole walk found, and the first of this walk.
    bodies: [Option<InstanceId>; 2],
}

impl Coats {
    pub fn new(material: Rid) -> Self {
        Self {
            material,
            scene: None,
            overlays: HashMap::new(),
            grids: HashMap::new(),
            walk: 0,
            unvisited: Vec::new(),
            rested: 0.0,
            bodies: [None; 2],
        }
    }

    pub fn first_body(&self) -> Option<InstanceId> {
        self.bodies[0]
    }

    pub fn update(&mut self, scene: Option<Gd<Node>>, delta: f64) {
        let scene = scene.as_ref().map(Gd::instance_id);
        if scene != self.scene {
            *self = Self::new(self.material);
            self.scene = scene;
            self.unvisited.extend(scene);
            self.walk_on(usize::MAX);
        } else if !self.unvisited.is_empty() || self.rested >= REST {
            if self.unvisited.is_empty() {
                self.unvisited.extend(scene);
            }
            self.walk_on(NODES_PER_FRAME);
        } else {
            self.rested += delta;
        }
        self.grids.values_mut().for_each(|grid| grid.0.follow());
    }

    fn walk_on(&mut self, most_nodes: usize) {
        for _ in 0..most_nodes {
            let Some(id) = self.unvisited.pop() else {
                break;
            };
            if let Ok(node) = Gd::try_from_instance_id(id) {
                self.visit(node);
            }
        }
        if self.unvisited.is_empty() {
            self.overlays.retain(|_, found| found.1 == self.walk);
            self.grids.retain(|_, found| found.1 == self.walk);
            (self.walk, self.rested) = (self.walk + 1, 0.0);
            self.bodies = [self.bodies[1], None];
        }
    }

    fn visit(&mut self, node: Gd<Node>) {
        let id = node.instance_id();
        match_class! { node.clone(),
            _ @ SurfCharacterBody3D => {
                self.bodies[1].get_or_insert(id);
                return;
            },
            _ @ Viewport => return,
            marker @ Marker3D => if marker.is_class("SurfRidePreview3D") {
                return;
            },
            mesh @ MeshInstance3D => {
                // Such as water, or the look of a portal, which a body passes through.
                if mesh.get_parent().is_none_or(|parent| parent.try_cast::<Area3D>().is_err()) {
                    self.overlay(mesh.upcast());
                }
            },
            meshes @ MultiMeshInstance3D => self.overlay(meshes.upcast()),
            shape @ CsgShape3D => self.overlay(shape.upcast()),
            grid @ GridMap => {
                let found = self.grids.entry(id).or_insert_with(|| (GridCoat::new(id), 0));
                found.0.refresh(&grid, self.material);
                found.1 = self.walk;
            },
            _ => {},
        }
        let children = node.get_children_ex().include_internal(true).done();
        let first = self.unvisited.len();
        (self.unvisited).extend(children.iter_shared().map(|child| child.instance_id()));
        self.unvisited[first..].reverse();
    }

    fn overlay(&mut self, node: Gd<GeometryInstance3D>) {
        let id = node.instance_id();
        let new = || {
            (
                Overlay {
                    node: id,
                    over: None,
                },
                0,
            )
        };
        let (overlay, walk) = self.overlays.entry(id).or_insert_with(new);
        *walk = self.walk;
        let own = own_overlay(&node);
        if overlay.over.replace(own) != Some(own) {
            set_overlay(&node, self.material);
        }
    }
}

/// Gives a node its own overlay back when dropped.
struct Overlay {
    node: InstanceId,
    /// The node's own overlay when the tint took its place. Setting another takes the tint off.
    over: Option<Rid>,
}

impl Drop for Overlay {
    fn drop(&mut self) {
        if let Ok(node) = Gd::try_from_instance_id(self.node) {
            set_overlay(&node, own_overlay(&node));
        }
    }
}

fn own_overlay(node: &Gd<GeometryInstance3D>) -> Rid {
    (node.get_material_overlay()).map_or(Rid::Invalid, |material| material.get_rid())
}

fn set_overlay(node: &Gd<GeometryInstance3D>, material: Rid) {
    RenderingServer::singleton()
        .instance_geometry_set_material_overlay(node.get_instance(), material);
}
