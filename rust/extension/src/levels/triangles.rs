//! A model's mesh as triangles to collide with.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, CollisionShape3D, ConcavePolygonShape3D, ImporterMeshInstance3D, MeshInstance3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use surf_levels::FaceTable;

use crate::physics::surfaces;
use crate::support::convert::ToGlam;

/// The mesh's units by which the editor's shape for it may differ, from rounding and compression.
const SAME_CORNER: f32 = 0.005;

#[derive(Default)]
pub(crate) struct Triangles {
    /// Three to each triangle.
    pub corners: Vec<Vector3>,
    /// Each surface's name, which is that of its material, and its count of triangles.
    pub surfaces: Vec<(String, usize)>,
}

impl Triangles {
    /// Those of the node's mesh, if it has one. `Mesh.get_faces` would round them.
    pub fn of(node: &Gd<Node3D>) -> Self {
        let mut triangles = Self::default();
        // While the editor imports, meshes are of a class of their own.
        if let Ok(node) = node.clone().try_cast::<ImporterMeshInstance3D>()
            && let Some(mesh) = node.get_mesh()
        {
            for at in 0..mesh.get_surface_count() {
                if mesh.get_surface_primitive_type(at) == PrimitiveType::TRIANGLES {
                    triangles.add(&mesh.get_surface_name(at), &mesh.get_surface_arrays(at));
                }
            }
        } else if let Ok(node) = node.clone().try_cast::<MeshInstance3D>()
            && let Some(Ok(mesh)) = node.get_mesh().map(Gd::try_cast::<ArrayMesh>)
        {
            for at in 0..mesh.get_surface_count() {
                if mesh.surface_get_primitive_type(at) == PrimitiveType::TRIANGLES {
                    triangles.add(&mesh.surface_get_name(at), &mesh.surface_get_arrays(at));
                }
            }
        }
        triangles
    }

    pub fn to_shape(&self) -> Option<Gd<ConcavePolygonShape3D>> {
        (!self.corners.is_empty()).then(|| {
            let mut shape = ConcavePolygonShape3D::new_gd();
            shape.set_faces(&PackedVector3Array::from(self.corners.as_slice()));
            shape
        })
    }

    /// Lets contacts with the body name these triangles' materials. Unless it collides with the same
    /// triangles, it keeps a copy of them.
    pub fn name_faces_of(&self, body: &mut Gd<Node>) {
        if self.surfaces.iter().all(|(name, _)| name.is_empty()) {
            return;
        }
        let triangles: Vec<_> = (self.corners.as_chunks().0.iter())
            .map(|corners| corners.map(Vector3::to_glam))
            .collect();
        let table = FaceTable::of_mesh(&triangles, &self.surfaces);
        let shape = self.same_shape_in(body).or_else(|| self.to_shape());
        surfaces::store(body, &table, &[shape, None]);
    }

    fn same_shape_in(&self, body: &Node) -> Option<Gd<ConcavePolygonShape3D>> {
        body.get_children().iter_shared().find_map(|child| {
            let shape = child.try_cast::<CollisionShape3D>().ok()?.get_shape()?;
            let shape = shape.try_cast::<ConcavePolygonShape3D>().ok()?;
            let corners = shape.get_faces();
            let mut pairs = corners.as_slice().iter().zip(&self.corners);
            let is_same = corners.len() == self.corners.len()
                && pairs.all(|(theirs, &ours)| theirs.distance_to(ours) <= SAME_CORNER);
            is_same.then_some(shape)
        })
    }

    fn add(&mut self, name: &GString, arrays: &VarArray) {
        let before = self.corners.len();
        let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let vertices = array(ArrayType::VERTEX)
            .try_to::<PackedVector3Array>()
            .unwrap_or_default();
        let vertices = vertices.as_slice();
        match array(ArrayType::INDEX).try_to::<PackedInt32Array>() {
            Ok(indices) => {
                let triangle =
                    |corners: &[i32; 3]| match corners.map(|index| vertices.get(index as usize)) {
                        [Some(a), Some(b), Some(c)] => Some([*a, *b, *c]),
                        _ => None,
                    };
                let triangles = indices.as_slice().as_chunks().0.iter();
                self.corners
                    .extend(triangles.filter_map(triangle).flatten());
            }
            Err(_) => self
                .corners
                .extend(vertices.as_chunks::<3>().0.as_flattened()),
        }
        self.surfaces
            .push((name.to_string(), (self.corners.len() - before) / 3));
    }
}
