//! Draws volumes in the editor: a tint for each kind, where it sends a body, and a zone's name.

use glam::Vec3;
use godot::classes::base_material_3d::{CullMode, ShadingMode, Transparency};
use godot::classes::mesh::PrimitiveType;
use godot::classes::{
    Area3D, ArrayMesh, EditorNode3DGizmo, EditorNode3DGizmoPlugin, EditorPlugin,
    IEditorNode3DGizmoPlugin, IEditorPlugin, Material, StandardMaterial3D,
};
use godot::prelude::*;
use surf_movement::Tuning;
use surf_movement::volumes::{Aim, Behavior, Pad, Shape, arc_velocity};

use super::caption::Captions;
use super::jump_pad::SurfJumpPad3D;
use super::node::Kind;
use super::shapes::{placed_shapes, solid_shapes};
use super::teleport::SurfTeleport3D;
use super::zones::{
    SurfGravityZone3D, SurfLadder3D, SurfPush3D, SurfTimerZone3D, SurfVolume3D, SurfWater3D,
    ZoneType,
};
use crate::support::Problem;
use crate::support::convert::{ToGlam, ToGodotVector};

const FILL_OPACITY: f32 = 0.16;
const ARC_SEGMENTS: u16 = 32;
/// In metres.
const ARROW_LENGTH: f32 = 2.0;
/// In metres. Only a world boundary has its middle further from its volume than this.
const FURTHEST_CENTER: f32 = 1e6;
/// How many volumes are checked for changes in each frame.
const CHECKS_PER_FRAME: usize = 32;

/// All that the drawing and the warnings of a volume depend on.
#[derive(PartialEq)]
struct Sketch {
    tint: Color,
    caption: Option<String>,
    behavior: Result<Behavior, Problem>,
    /// Each shape's preview mesh, which is replaced when the shape changes, and its place.
    meshes: Vec<(Gd<ArrayMesh>, Transform3D)>,
    placement: Transform3D,
    mask: u32,
}

impl Sketch {
    /// `None` for a node that is not a volume.
    fn of(node: &Gd<Node3D>) -> Option<Self> {
        let (tint, behavior) = kind_of(node)?;
        let area = node.clone().try_cast::<Area3D>().ok()?;
        let meshes = placed_shapes(&area)
            .filter_map(|(shape, place)| Some((shape.get_debug_mesh()?, place)));
        Some(Self {
            tint: Color::from_html(tint)?,
            caption: (node.clone().try_cast().ok())
                .map(|zone: Gd<SurfTimerZone3D>| caption_of(&zone.bind())),
            behavior,
            meshes: meshes.collect(),
            placement: area.get_global_transform(),
            mask: area.get_collision_mask(),
        })
    }
}

fn kind_of(node: &Gd<Node3D>) -> Option<(&'static str, Result<Behavior, Problem>)> {
    if !node.is_inside_tree() {
        return None;
    }
    Some(match_class! { node.clone(),
        volume @ SurfVolume3D => ("b8c0cc", volume.bind().behavior()),
        volume @ SurfTeleport3D => ("8f6bff", volume.bind().behavior()),
        volume @ SurfPush3D => ("ff7a2f", volume.bind().behavior()),
        volume @ SurfJumpPad3D => ("6fe04a", volume.bind().behavior()),
        volume @ SurfGravityZone3D => ("ff6fc4", volume.bind().behavior()),
        volume @ SurfLadder3D => ("ffd23f", volume.bind().behavior()),
        volume @ SurfWater3D => ("2f9bff", volume.bind().behavior()),
        volume @ SurfTimerZone3D => (tint_of(volume.bind().zone_type), volume.bind().behavior()),
        _ => return None,
    })
}

fn tint_of(zone: ZoneType) -> &'static str {
    match zone {
        ZoneType::Start => "2ee66b",
        ZoneType::Stage => "4fd8ff",
        ZoneType::End => "ff4a4a",
    }
}

fn caption_of(zone: &SurfTimerZone3D) -> String {
    let kind = match zone.zone_type {
        ZoneType::Start => "Start".to_owned(),
        ZoneType::Stage => format!("Stage {}", zone.stage),
        ZoneType::End => "End".to_owned(),
    };
    match zone.track.is_empty() {
        true => kind,
        false => format!("{kind} ({})", zone.track),
    }
}

/// The middle of the top of a volume's shapes, in its own space.
fn top_of(meshes: &[(Gd<ArrayMesh>, Transform3D)]) -> Vector3 {
    let bounds = meshes.iter().map(|(mesh, place)| *place * mesh.get_aabb());
    let bounds = bounds.reduce(Aabb::merge).unwrap_or_default();
    bounds.center() + Vector3::UP * bounds.size.y / 2.0
}

/// Pairs of global points that show what a volume does to a body at `center`.
fn guide_lines(behavior: &Behavior, center: Vec3) -> Vec<Vec3> {
    let gravity = Tuning::default().gravity;
    match *behavior {
        Behavior::Pad(Pad {
            aim: Aim::Velocity(launch),
            ..
        }) => arc(center, launch, gravity),
        Behavior::Pad(Pad {
            aim: Aim::Apex(apex) | Aim::ApexFromCenter(apex),
            ..
        }) => arc_velocity(center, apex, gravity)
            .map_or(Vec::new(), |launch| arc(center, launch, gravity)),
        Behavior::Push(way) | Behavior::Impulse(way) | Behavior::Ladder { normal: Some(way) } => {
            arrow(center, way)
        }
        Behavior::Teleport(teleport) => {
            let to = teleport.destination;
            [vec![center, to.position], arrow(to.position, to.forward())].concat()
        }
        _ => Vec::new(),
    }
}

/// The flight until it is back at the height of its start.
fn arc(from: Vec3, launch: Vec3, gravity: f32) -> Vec<Vec3> {
    if launch.y <= 0.0 {
        return arrow(from, launch);
    }
    let point = |step: u16| {
        let time = 2.0 * launch.y / gravity * f32::from(step) / f32::from(ARC_SEGMENTS);
        from + launch * time - Vec3::Y * (gravity * time * time / 2.0)
    };
    let head = arrowhead(
        point(ARC_SEGMENTS),
        point(ARC_SEGMENTS) - point(ARC_SEGMENTS - 1),
    );
    (0..ARC_SEGMENTS)
        .flat_map(|step| [point(step), point(step + 1)])
        .chain(head)
        .collect()
}

fn arrow(from: Vec3, way: Vec3) -> Vec<Vec3> {
    let tip = from + way.normalize_or_zero() * ARROW_LENGTH;
    [vec![from, tip], arrowhead(tip, way)].concat()
}

fn arrowhead(tip: Vec3, way: Vec3) -> Vec<Vec3> {
    let Some(way) = way.try_normalize() else {
        return Vec::new();
    };
    let (a, b) = way.any_orthonormal_pair();
    [a, -a, b, -b]
        .into_iter()
        .flat_map(|side| [tip, tip + (side * 0.08 - way * 0.2) * ARROW_LENGTH])
        .collect()
}

fn material(color: Color) -> Gd<Material> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_albedo(color);
    material.upcast()
}

/// Draws the Surf volumes in the 3D editor.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
struct SurfVolumeGizmos {
    /// The volumes that have been drawn, and what each drawing showed.
    drawn: Vec<(InstanceId, Sketch)>,
    next_check: usize,
    captions: Captions,
    base: Base<EditorNode3DGizmoPlugin>,
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for SurfVolumeGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Surf volumes".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| kind_of(&node).is_some())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        if let Some((node, sketch)) = gizmo.and_then(|gizmo| draw(gizmo, &mut self.captions)) {
            self.drawn.retain(|drawn| drawn.0 != node);
            self.drawn.push((node, sketch));
        }
    }
}

fn draw(mut gizmo: Gd<EditorNode3DGizmo>, captions: &mut Captions) -> Option<(InstanceId, Sketch)> {
    gizmo.clear();
    let node = gizmo.get_node_3d()?;
    let sketch = Sketch::of(&node)?;
    let (line, fill) = (
        material(sketch.tint),
        material(sketch.tint.with_alpha(FILL_OPACITY)),
    );
    for (preview, place) in &sketch.meshes {
        for surface in 0..preview.get_surface_count() {
            let primitive = preview.surface_get_primitive_type(surface);
            let mut mesh = ArrayMesh::new_gd();
            mesh.add_surface_from_arrays(primitive, &preview.surface_get_arrays(surface));
            let material = if primitive == PrimitiveType::LINES {
                &line
            } else {
                &fill
            };
            gizmo
                .add_mesh_ex(&mesh)
                .material(material)
                .transform(*place)
                .done();
        }
    }
    if let Some(card) = (sketch.caption.as_ref()).and_then(|text| captions.card(text, sketch.tint))
    {
        let place = Transform3D::IDENTITY.translated(top_of(&sketch.meshes));
        gizmo.add_mesh_ex(&card).transform(place).done();
    }
    let center = Shape::center_of(&solid_shapes(&node.clone().try_cast().ok()?));
    let origin = sketch.placement.origin.to_glam();
    let is_endless = center.is_finite() && center.distance(origin) > FURTHEST_CENTER;
    let center = if is_endless { origin } else { center };
    if let Ok(behavior) = &sketch.behavior
        && center.is_finite()
    {
        let points = guide_lines(behavior, center)
            .into_iter()
            .map(|point| node.to_local(point.to_godot()));
        gizmo.add_lines(&points.collect(), &line);
    }
    Some((node.instance_id(), sketch))
}

impl SurfVolumeGizmos {
    /// The volumes whose drawings are out of date. Nothing announces that a pad's target has moved.
    fn find_outdated(&mut self) -> Vec<Gd<Node3D>> {
        let mut outdated = Vec::new();
        for _ in 0..CHECKS_PER_FRAME.min(self.drawn.len()) {
            self.next_check = (self.next_check + 1) % self.drawn.len();
            let (id, drawn) = &self.drawn[self.next_check];
            let node = Gd::<Node3D>::try_from_instance_id(*id).ok();
            if node.as_ref().and_then(Sketch::of).as_ref() != Some(drawn) {
                self.drawn.swap_remove(self.next_check);
                outdated.extend(node);
            }
        }
        outdated
    }
}

/// Adds the volumes' gizmos to the editor, and keeps them and their warnings up to date.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SurfVolumePlugin {
    gizmos: Option<Gd<SurfVolumeGizmos>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurfVolumePlugin {
    fn enter_tree(&mut self) {
        let mut gizmos = SurfVolumeGizmos::new_gd();
        let host = Node::new_alloc();
        self.base_mut().add_child(&host);
        gizmos.bind_mut().captions.host = Some(host);
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.gizmos = Some(gizmos);
    }

    fn exit_tree(&mut self) {
        if let Some(mut gizmos) = self.gizmos.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            if let Some(mut host) = gizmos.bind_mut().captions.host.take() {
                host.queue_free();
            }
        }
    }

    fn process(&mut self, _delta: f64) {
        let outdated = self
            .gizmos
            .as_mut()
            .map(|gizmos| gizmos.bind_mut().find_outdated());
        for mut node in outdated.into_iter().flatten() {
            node.update_gizmos();
            node.update_configuration_warnings();
        }
    }
}
