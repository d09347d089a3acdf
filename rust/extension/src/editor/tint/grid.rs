//! A `GridMap` has no overlay and hides its instances, so the tint draws its cells itself.

use std::collections::HashMap;

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{GridMap, Mesh, MultiMesh, RenderingServer};
use godot::prelude::*;

/// The properties that decide what a grid draws, and where in its own space.
const LAYOUT: [&str; 7] = [
    "data",
    "mesh_library",
    "cell_size",
    "cell_scale",
    "cell_center_x",
    "cell_center_y",
    "cell_center_z",
];

pub(super) struct GridCoat {
    grid: InstanceId,
    /// A hash of the layout that the batches show.
    layout: Option<u32>,
    batches: Vec<Batch>,
    /// The transform and the visibility that the batches have.
    placed: Option<(Transform3D, bool)>,
}

impl GridCoat {
    pub fn new(grid: InstanceId) -> Self {
        Self {
            grid,
            layout: None,
            batches: Vec::new(),
            placed: None,
        }
    }

    pub fn refresh(&mut self, grid: &Gd<GridMap>, material: Rid) {
        let Some(world) = grid.is_inside_tree().then(|| grid.get_world_3d()).flatten() else {
            return;
        };
        let layout = VarArray::from_iter(LAYOUT.map(|property| grid.get(property))).hash_u32();
        if self.layout.replace(layout) == Some(layout) {
            return;
        }
        let mut cells = HashMap::<Gd<Mesh>, Vec<Transform3D>>::new();
        for pair in Vec::from_iter(grid.get_meshes().iter_shared()).chunks_exact(2) {
            if let (Ok(place), Ok(mesh)) = (pair[0].try_to(), pair[1].try_to()) {
                cells.entry(mesh).or_default().push(place);
            }
        }
        self.batches = (cells.iter())
            .map(|(mesh, places)| Batch::new(mesh, places, world.get_scenario(), material))
            .collect();
        self.placed = None;
    }

    pub fn follow(&mut self) {
        let grid = Gd::<GridMap>::try_from_instance_id(self.grid).ok();
        let placed = match grid.filter(|grid| grid.is_inside_tree()) {
            Some(grid) => (grid.get_global_transform(), grid.is_visible_in_tree()),
            None => (Transform3D::IDENTITY, false),
        };
        if self.placed.replace(placed) != Some(placed) {
            let mut server = RenderingServer::singleton();
            for batch in &self.batches {
                server.instance_set_transform(batch.instance, placed.0);
                server.instance_set_visible(batch.instance, placed.1);
            }
        }
    }
}

/// The cells that have one mesh.
struct Batch {
    instance: Rid,
    _cells: Gd<MultiMesh>,
}

impl Batch {
    fn new(mesh: &Gd<Mesh>, places: &[Transform3D], scenario: Rid, material: Rid) -> Self {
        let mut cells = MultiMesh::new_gd();
        cells.set_transform_format(TransformFormat::TRANSFORM_3D);
        cells.set_mesh(mesh);
        cells.set_instance_count(places.len() as i32);
        for (index, place) in (0..).zip(places) {
            cells.set_instance_transform(index, *place);
        }
        let mut server = RenderingServer::singleton();
        let instance = server.instance_create2(cells.get_rid(), scenario);
        server.instance_geometry_set_material_override(instance, material);
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
        Self {
            instance,
            _cells: cells,
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}
