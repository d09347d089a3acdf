//! Draws a ramp's handles and flaws, and lets a click on its faces select it.

use glam::{Vec2, Vec3};
use godot::classes::{
    Camera3D, EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin,
    IEditorNode3DGizmoPlugin, Input,
};
use godot::global::Key;
use godot::prelude::*;

use super::handles::Handle;
use crate::ramps::parts::Parts;
use crate::ramps::ramp::SurfRamp3D;
use crate::support::convert::{ToGlam, ToGodotVector};

const GUIDE_COLOR: Color = Color::from_rgb(0.07, 0.85, 0.75);
const FLAW_COLOR: Color = Color::from_rgb(1.0, 0.1, 0.2);
/// The snap, in metres, of an editor that does not tell its own.
const DEFAULT_SNAP: f32 = 1.0;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin)]
pub(super) struct SurfRampGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl SurfRampGizmos {
    pub fn create() -> Gd<Self> {
        let mut this = Self::new_gd();
        this.create_handle_material("handles");
        for (name, color) in [("guides", GUIDE_COLOR), ("flaws", FLAW_COLOR)] {
            this.create_material_ex(name, color).on_top(true).done();
        }
        this
    }

    fn draw(&self, mut gizmo: Gd<EditorNode3DGizmo>) -> Option<()> {
        gizmo.clear();
        let mut node = ramp_of(&gizmo)?;
        let triangles = Parts::of(&mut node).mesh()?.generate_triangle_mesh()?;
        gizmo.add_collision_triangles(&triangles);

        let for_lines = gizmo.clone();
        let material = |name| self.base().get_material_ex(name).gizmo(&for_lines).done();
        let flaws = node.bind().flaws();
        let marks = flaws.iter().flat_map(|flaw| flaw.marks.as_flattened());
        let marks = PackedVector3Array::from_iter(marks.map(|point| point.to_godot()));
        gizmo.add_lines(&marks, &material("flaws")?);

        let section = node.bind().built()?.1.tallest_section();
        let place = |point: Vec2| section.frame.transform_point3(point.extend(0.0)).to_godot();
        let handles = Handle::ALL.map(|handle| handle.place(&section));
        let [foot, _, top, heel] = handles;
        let guides = [top, section.shoulder, section.shoulder, foot, foot, heel];
        gizmo.add_lines(&guides.map(place).into(), &material("guides")?);
        let ids = PackedInt32Array::new();
        gizmo.add_handles(&handles.map(place).into(), &material("handles")?, &ids);
        Some(())
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for SurfRampGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Surf ramps".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<SurfRamp3D>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        gizmo.and_then(|gizmo| self.draw(gizmo));
    }

    fn get_handle_name(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> GString {
        grasp(gizmo, id).map_or(GString::new(), |(_, handle)| handle.title().into())
    }

    /// The editor shows it while the handle is dragged, and hands the first one back at the end.
    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> Variant {
        grasp(gizmo, id).map_or(Variant::nil(), |(node, handle)| {
            let value = node.get(handle.property()).try_to().unwrap_or(0.0);
            (value * shown_scale(handle)).to_variant()
        })
    }

    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _: bool,
        camera: Option<Gd<Camera3D>>,
        pointer: Vector2,
    ) {
        if let Some(((mut node, handle), camera)) = grasp(gizmo, id).zip(camera)
            && let Some(value) = dragged(&node, handle, &camera, pointer)
        {
            node.set(handle.property(), &value.to_variant());
        }
    }

    fn commit_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _: bool,
        shown_before: Variant,
        is_cancelled: bool,
    ) {
        let Some(((mut node, handle), before)) = grasp(gizmo, id).zip(shown_before.try_to().ok())
        else {
            return;
        };
        let (property, before): (_, f64) = (handle.property(), before);
        let before = (before / shown_scale(handle)).to_variant();
        let _reentrant = self.base_mut();
        match EditorInterface::singleton().get_editor_undo_redo() {
            Some(mut history) if !is_cancelled => {
                history.create_action(&format!("Change Ramp {}", handle.title()));
                history.add_do_property(&node, property, &node.get(property));
                history.add_undo_property(&node, property, &before);
                history.commit_action();
            }
            _ => node.set(property, &before),
        }
    }
}

fn ramp_of(gizmo: &EditorNode3DGizmo) -> Option<Gd<SurfRamp3D>> {
    gizmo.get_node_3d()?.try_cast().ok()
}

fn grasp(gizmo: Option<Gd<EditorNode3DGizmo>>, id: i32) -> Option<(Gd<SurfRamp3D>, Handle)> {
    Some((ramp_of(&*gizmo?)?, *Handle::ALL.get(id as usize)?))
}

/// Angles are shown in degrees.
fn shown_scale(handle: Handle) -> f64 {
    match handle {
        Handle::Slope => 1.0_f64.to_degrees(),
        _ => 1.0,
    }
}

fn dragged(
    node: &Gd<SurfRamp3D>,
    handle: Handle,
    camera: &Camera3D,
    pointer: Vector2,
) -> Option<f32> {
    let bound = node.bind();
    let (design, ramp) = bound.built()?;
    let section = ramp.tallest_section();
    let frame = node.get_global_transform().to_glam() * section.frame;
    let to_section = (frame.matrix3.determinant().is_normal()).then(|| frame.inverse())?;
    let eye: Vec3 = to_section.transform_point3(camera.project_ray_origin(pointer).to_glam());
    let sight = to_section.transform_vector3(camera.project_ray_normal(pointer).to_glam());
    handle.dragged((design, &section), (eye, sight), snap())
}

/// Editors before 4.6 do not tell whether they are snapping, so there only the key does it.
fn snap() -> Option<f32> {
    let mut editor = EditorInterface::singleton();
    if !editor.has_method("is_node_3d_snap_enabled") {
        let is_held = |key| Input::singleton().is_key_pressed(key);
        return (is_held(Key::CTRL) || is_held(Key::META)).then_some(DEFAULT_SNAP);
    }
    let is_snapping = editor.call("is_node_3d_snap_enabled", &[]).booleanize();
    let step = editor.call("get_node_3d_translate_snap", &[]).try_to();
    is_snapping.then_some(step.unwrap_or(DEFAULT_SNAP))
}
