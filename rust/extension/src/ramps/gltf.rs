//! Makes Godot's glTF exporter write each ramp as a `-col` mesh, in the editor and in a script.

use std::cell::RefCell;

use godot::classes::mesh::PrimitiveType;
use godot::classes::{
    ArrayMesh, BaseMaterial3D, GltfDocument, GltfMesh, GltfNode, GltfState, IGltfDocumentExtension,
    ImporterMesh, Material, StandardMaterial3D,
};
use godot::global::Error;
use godot::prelude::*;

use super::parts::BODY;
use super::ramp::SurfRamp3D;

/// The exporter leaves out a node with this parent, and all below it.
const LEFT_OUT: i32 = -2;
/// For a material that glTF cannot hold.
const PLAIN: Color = Color::from_rgb(0.93, 0.92, 0.88);

thread_local! {
    static REGISTERED: RefCell<Option<Gd<SurfRampExporter>>> = const { RefCell::new(None) };
}

pub fn register() {
    let exporter = SurfRampExporter::new_gd();
    GltfDocument::register_gltf_document_extension(&exporter);
    REGISTERED.set(Some(exporter));
}

pub fn unregister() {
    if let Some(exporter) = REGISTERED.take() {
        GltfDocument::unregister_gltf_document_extension(&exporter);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = GltfDocumentExtension)]
struct SurfRampExporter;

#[godot_api]
impl IGltfDocumentExtension for SurfRampExporter {
    /// The editor's exporter passes over a ramp's own parts, and a game's does not.
    fn convert_scene_node(
        &mut self,
        _: Option<Gd<GltfState>>,
        written: Option<Gd<GltfNode>>,
        node: Option<Gd<Node>>,
    ) {
        let is_part = |node: Gd<Node>| {
            let ramp = node.get_parent().map(Gd::try_cast::<SurfRamp3D>);
            matches!(ramp, Some(Ok(_))) && node.get_name() == BODY
        };
        if let Some(mut written) = written.filter(|_| node.is_some_and(is_part)) {
            written.set_parent(LEFT_OUT);
        }
    }

    /// The mesh goes in a child, since the importer reads no suffix on a scene's root.
    fn export_post_convert(&mut self, state: Option<Gd<GltfState>>, _: Option<Gd<Node>>) -> Error {
        let Some(mut state) = state else {
            return Error::OK;
        };
        let mut stand_ins = Vec::new();
        let nodes = Vec::from_iter(state.get_nodes().iter_shared());
        for (index, written) in (0..).zip(nodes) {
            let ramp = state.get_scene_node(index).map(Gd::try_cast::<SurfRamp3D>);
            // A state may take several scenes, one after another.
            if let Some(Ok(ramp)) = ramp
                && !written.has_meta(BODY)
                && let Some(mesh) = SurfRamp3D::get_mesh(ramp.clone())
            {
                written.clone().set_meta(BODY, &true.to_variant());
                let is_solid = ramp.get("collision_layer").booleanize();
                let name = written.get_name();
                let mut meshes = state.get_meshes();
                let mut child = GltfNode::new_gd();
                child.set_name(&format!("{name}Mesh{}", if is_solid { "-col" } else { "" }));
                child.set_mesh(meshes.len() as i32);
                meshes.push(&exported(&mesh, &name, &mut stand_ins));
                state.set_meshes(&meshes);
                state.append_gltf_node(&child, &ramp, index);
            }
        }
        Error::OK
    }
}

fn exported(
    mesh: &Gd<ArrayMesh>,
    name: &GString,
    stand_ins: &mut Vec<Gd<Material>>,
) -> Gd<GltfMesh> {
    let mut copy = ImporterMesh::new_gd();
    copy.add_surface(PrimitiveType::TRIANGLES, &mesh.surface_get_arrays(0));
    if let Some(material) = mesh.surface_get_material(0) {
        copy.set_surface_material(0, &portable(material, stand_ins));
    }
    let mut exported = GltfMesh::new_gd();
    exported.set_name(name);
    exported.set_original_name(name);
    exported.set_mesh(&copy);
    exported
}

/// A shader would be written as a bare name, which glTF takes for metal. One plain material stands in
/// for all those of a name, so that it is replaced once after an import.
fn portable(material: Gd<Material>, stand_ins: &mut Vec<Gd<Material>>) -> Gd<Material> {
    let name = match material.try_cast::<BaseMaterial3D>() {
        Ok(standard) => return standard.upcast(),
        Err(other) if other.get_name().is_empty() && !other.is_built_in() => {
            other.get_path().get_file().get_basename()
        }
        Err(other) => other.get_name(),
    };
    if let Some(made) = stand_ins.iter().find(|made| made.get_name() == name) {
        return made.clone();
    }
    let mut plain = StandardMaterial3D::new_gd();
    plain.set_name(&name);
    plain.set_albedo(PLAIN);
    stand_ins.push(plain.clone().upcast());
    plain.upcast()
}
