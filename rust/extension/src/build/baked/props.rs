//! Models. All the static copies of one are a single `MultiMesh`, with each copy's light in it.

use std::collections::BTreeMap;

use glam::Affine3A;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, Material, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;
use surf_compiled::library::Model;
use surf_compiled::looks::PlacedProp;

use super::color::on_screen;
use super::meshes::{Arrays, instance};

/// Godot's limit for one mesh.
const MAX_SURFACES: usize = 256;

/// Props with the same one share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    model: usize,
    skin: usize,
    pub is_in_skybox: bool,
}

/// By their kind, and the entity that carries them.
pub(super) fn groups(props: &[PlacedProp]) -> BTreeMap<(Kind, Option<usize>), Vec<&PlacedProp>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for prop in props {
        let kind = Kind {
            model: prop.model,
            skin: prop.skin,
            is_in_skybox: prop.is_in_skybox,
        };
        let entity = prop.entity.filter(|_| !prop.is_in_skybox);
        groups.entry((kind, entity)).or_default().push(prop);
    }
    groups
}

/// `None` if nothing of it is drawn. `paint` makes one of the library's materials.
pub(super) fn mesh(
    kind: Kind,
    models: &[Model],
    mut paint: impl FnMut(usize) -> Option<Gd<Material>>,
) -> Option<Gd<ArrayMesh>> {
    let model = models.get(kind.model)?;
    let skin = model.skins.get(kind.skin).or(model.skins.first())?;
    let mut mesh = ArrayMesh::new_gd();
    mesh.set_name(&model.name);
    for (part, &material) in model.meshes.iter().zip(skin).take(MAX_SURFACES) {
        if let Some(material) = paint(material).filter(|_| !part.indices.is_empty()) {
            Arrays::of_model(part).add_to(&mut mesh, &material);
        }
    }
    (mesh.get_surface_count() > 0).then_some(mesh)
}

/// `to_parent` takes the level's space to that of the node that will hold them.
pub(super) fn copies(
    mesh: &Gd<ArrayMesh>,
    props: &[&PlacedProp],
    to_parent: Affine3A,
) -> Gd<MultiMeshInstance3D> {
    let mut buffer = Vec::new();
    for prop in props {
        let rows = glam::Mat4::from(to_parent * prop.transform).transpose();
        buffer.extend(&rows.to_cols_array()[..12]);
        buffer.extend(on_screen(prop.light).extend(1.0).to_array());
    }
    let mut multimesh = MultiMesh::new_gd();
    multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
    multimesh.set_use_colors(true);
    multimesh.set_instance_count(props.len() as i32);
    multimesh.set_mesh(mesh);
    multimesh.set_buffer(&PackedFloat32Array::from(buffer.as_slice()));
    let mut node = instance::<MultiMeshInstance3D>();
    node.set_multimesh(&multimesh);
    node
}
