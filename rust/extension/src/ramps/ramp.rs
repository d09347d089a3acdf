use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, Curve, Curve3D, Engine, IPath3D, Material, Path3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surf_movement::Tuning;
use surf_ramps::{Design, Flaw, Ramp, Refusal, Sides, Start};

use super::curves;
use super::parts::Parts;
use crate::build;
use crate::support::convert::ToGlam;

const SIDES: [Sides; 3] = [Sides::Both, Sides::Left, Sides::Right];

/// What the parts were last made from, and what came of it.
struct Built {
    design: Design,
    is_mirrored: bool,
    ramp: Result<Ramp, Refusal>,
    /// Whether a running game has been told of a refusal.
    is_reported: bool,
}

/// A surf ramp along a curve, which makes its own mesh and collision.
///
/// The curve is the ridge, and its tilt banks the ramp. The ridge has no corners: it bends smoothly
/// through a point that has no handles. With no curve, the ramp starts straight, 80 m along -Z.
///
/// It may be made and changed in a running game. It is built as it enters the tree, and again at the
/// end of any frame that changed it. A scene stores only its settings. Godot's glTF exporter writes it
/// as a `-col` mesh.
#[derive(GodotClass)]
#[class(init, tool, base = Path3D)]
pub struct SurfRamp3D {
    /// The drop from the ridge to the foot.
    #[export(range = (0.1, 50.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Design::default().height)]
    height: f32,
    /// Multiplies [member height], from the ramp's start on the left to its end on the right. The slope
    /// stays the same, so a lower ramp is narrower.
    #[export]
    #[var(set)]
    height_curve: Option<Gd<Curve>>,
    /// The faces' angle from level. A body stands on 45.6° or less, and surfs what is steeper.
    #[export(range = (1.0, 89.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = Design::default().slope_angle)]
    slope_angle: f32,
    /// `SIDES_BOTH`, `SIDES_LEFT` or `SIDES_RIGHT`, to one who looks along the curve.
    #[export(enum = (Both, Left, Right))]
    #[var(set)]
    sides: i64,
    /// The width of a flat top, which has the curve along its middle.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    top_width: f32,
    /// Above zero, the ramp is a shell this thick, and open below. At zero it is solid.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    thickness: f32,
    /// Closes both ends. Turn it off where they are buried in something else.
    #[export]
    #[var(set)]
    #[init(val = true)]
    end_caps: bool,
    /// Replaces the striped default. UVs are metres along the ridge, and down the face from it.
    #[export]
    #[var(set)]
    material: Option<Gd<Material>>,
    /// The physics layers that it is on.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: u32,

    built: Option<Built>,
    default_material: Option<Gd<Material>>,
    is_queued: bool,
    base: Base<Path3D>,
}

#[godot_api]
impl SurfRamp3D {
    /// A face on each side.
    #[constant]
    const SIDES_BOTH: i32 = Sides::Both as i32;
    /// A face on the left, and a wall on the right.
    #[constant]
    const SIDES_LEFT: i32 = Sides::Left as i32;
    /// A face on the right, and a wall on the left.
    #[constant]
    const SIDES_RIGHT: i32 = Sides::Right as i32;
    /// 80 m, and level.
    #[constant]
    const SHAPE_STRAIGHT: i32 = Start::Straight as i32;
    /// A quarter turn to the left, 60 m in radius, that drops 6 m.
    #[constant]
    const SHAPE_TURN: i32 = Start::Turn as i32;
    /// 100 m that dive by 15 m, and end in a kick.
    #[constant]
    const SHAPE_DIP: i32 = Start::Dip as i32;
    /// A whole turn to the left, 45 m in radius, that drops 32 m.
    #[constant]
    const SHAPE_SPIRAL: i32 = Start::Spiral as i32;
    /// A closed ring, 36 m in radius. Its left face is the inside.
    #[constant]
    const SHAPE_BOWL: i32 = Start::Bowl as i32;

    /// Emitted when its mesh and collision have been made anew.
    #[signal]
    fn changed();

    /// A new curve in one of the `SHAPE_` constants' shapes, for [member Path3D.curve].
    #[func]
    fn create_curve(shape: i64) -> Option<Gd<Curve3D>> {
        let start = Start::ALL.into_iter().find(|start| *start as i64 == shape);
        if start.is_none() {
            godot_error!("SurfRamp3D: {shape} is not one of the SHAPE_ constants.");
        }
        start.map(curves::starting)
    }

    /// Builds the ramp now if it has changed, and returns its mesh, or null if it cannot be built.
    #[func(gd_self)]
    pub(super) fn get_mesh(this: Gd<Self>) -> Option<Gd<ArrayMesh>> {
        Self::refresh(this).mesh()
    }

    /// Builds the ramp now if it has changed, and returns what the Scene dock would warn of.
    #[func(gd_self)]
    fn get_warnings(this: Gd<Self>) -> PackedStringArray {
        Self::refresh(this.clone());
        this.bind().get_configuration_warnings()
    }

    /// For [LightmapGI], which calls it: the mesh, and its place.
    #[func(gd_self)]
    fn get_bake_meshes(this: Gd<Self>) -> VarArray {
        match Self::get_mesh(this.clone()).filter(|_| this.is_visible_in_tree()) {
            Some(mesh) => varray![&mesh, Transform3D::IDENTITY],
            None => VarArray::new(),
        }
    }

    /// For [LightmapGI], which calls it: what draws the mesh.
    #[func(gd_self)]
    fn get_bake_mesh_instance(mut this: Gd<Self>, _index: i32) -> Rid {
        Parts::of(&mut this).instance.get_instance()
    }

    #[func]
    fn set_height(&mut self, value: f32) {
        self.height = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_height_curve(&mut self, value: Option<Gd<Curve>>) {
        let queue = self.base().callable("_queue_rebuild");
        if let Some(mut old) = std::mem::replace(&mut self.height_curve, value)
            && old.is_connected("changed", &queue)
        {
            old.disconnect("changed", &queue);
        }
        if let Some(new) = &mut self.height_curve
            && !new.is_connected("changed", &queue)
        {
            new.connect("changed", &queue);
        }
        self._queue_rebuild();
    }

    #[func]
    fn set_slope_angle(&mut self, value: f32) {
        self.slope_angle = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_sides(&mut self, value: i64) {
        if !(0..SIDES.len() as i64).contains(&value) {
            return godot_error!("SurfRamp3D: {value} is not one of the SIDES_ constants.");
        }
        self.sides = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_top_width(&mut self, value: f32) {
        self.top_width = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_thickness(&mut self, value: f32) {
        self.thickness = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_end_caps(&mut self, value: bool) {
        self.end_caps = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_material(&mut self, value: Option<Gd<Material>>) {
        self.material = value;
        self._queue_rebuild();
    }

    #[func]
    fn set_collision_layer(&mut self, value: u32) {
        self.collision_layer = value;
        self._queue_rebuild();
    }

    #[func]
    fn _queue_rebuild(&mut self) {
        if self.base().is_inside_tree() && !std::mem::replace(&mut self.is_queued, true) {
            self.base_mut().call_deferred("_rebuild", &[]);
        }
    }

    // A refusal is logged only here, so that a script may add a ramp first and fill its curve after.
    #[func(gd_self)]
    fn _rebuild(mut this: Gd<Self>) {
        this.bind_mut().is_queued = false;
        if !this.is_inside_tree() {
            return;
        }
        let path = this.get_path();
        Self::refresh(this.clone());
        if let Some(built) = &mut this.bind_mut().built
            && let Err(refusal) = &built.ramp
            && !Engine::singleton().is_editor_hint()
            && !std::mem::replace(&mut built.is_reported, true)
        {
            godot_warn!("{path} {refusal}.");
        }
    }
}

#[godot_api]
impl IPath3D for SurfRamp3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE | Node3DNotification::EXTENSION_RELOADED
                if self.base().is_inside_tree() =>
            {
                self._queue_rebuild();
                let mut this = self.to_gd();
                let _reentrant = self.base_mut();
                let queue = this.callable("_queue_rebuild");
                if !this.is_connected("curve_changed", &queue) {
                    this.connect("curve_changed", &queue);
                }
                this.set_notify_transform(true);
                Self::refresh(this);
            }
            Node3DNotification::TRANSFORM_CHANGED => {
                if (self.built.as_ref()).is_some_and(|it| it.is_mirrored != self.is_mirrored()) {
                    self._queue_rebuild();
                }
                let this = self.to_gd();
                let _reentrant = self.base_mut();
                Self::tell_editor(this);
            }
            _ => {}
        }
    }

    /// A copy of a ramp that shared its curve would bend with the original.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "curve" {
            property.usage |= PropertyUsageFlags::ALWAYS_DUPLICATE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = |text: &dyn std::fmt::Display| GString::from(&format!("This ramp {text}."));
        match self.built.as_ref().map(|built| &built.ramp) {
            Some(Err(refusal)) => [warning(refusal)].into(),
            _ => self.flaws().iter().map(|flaw| warning(flaw)).collect(),
        }
    }
}

impl SurfRamp3D {
    /// The ramp as it was last built.
    pub(super) fn built(&self) -> Option<(&Design, &Ramp)> {
        let built = self.built.as_ref()?;
        Some((&built.design, built.ramp.as_ref().ok()?))
    }

    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let (basis, steepest) = (self.basis().to_glam(), Tuning::default().max_slope_angle);
        (self.built()).map_or(Vec::new(), |(_, ramp)| ramp.flaws(basis, steepest))
    }

    fn basis(&self) -> Basis {
        match self.base().is_inside_tree() {
            true => self.base().get_global_basis(),
            false => self.base().get_basis(),
        }
    }

    fn is_mirrored(&self) -> bool {
        self.basis().determinant() < 0.0
    }

    /// Brings the parts up to date. It holds no borrow while the engine or a script may call back.
    fn refresh(mut this: Gd<Self>) -> Parts {
        if this.bind().wants_first_curve() {
            this.set_curve(&curves::starting(Start::Straight));
        }
        let mut parts = Parts::of(&mut this);
        let (design, is_mirrored) = (this.bind().design(), this.bind().is_mirrored());
        let is_current = |built: &Built| built.design == design && built.is_mirrored == is_mirrored;
        let is_stale = !this.bind().built.as_ref().is_some_and(is_current);
        // A design that holds a NaN never equals itself, so it is known by its refusal.
        let is_news = |ramp: &Result<Ramp, Refusal>| match (ramp, &this.bind().built) {
            (Err(refusal), Some(built)) => built.ramp.as_ref().err() != Some(refusal),
            _ => true,
        };
        let ramp = is_stale.then(|| Ramp::new(&design)).filter(is_news);
        let has_changed = ramp.is_some();
        if let Some(ramp) = ramp {
            parts.fill(ramp.as_ref().ok().map(Ramp::mesh).as_ref(), is_mirrored);
            this.bind_mut().built = Some(Built {
                design,
                is_mirrored,
                ramp,
                is_reported: false,
            });
        }
        let (material, layer) = this.bind_mut().finish();
        parts.paint(&material);
        parts.body.set_collision_layer(layer);
        if has_changed {
            Self::tell_editor(this.clone());
            this.signals().changed().emit();
        }
        parts
    }

    fn tell_editor(mut this: Gd<Self>) {
        if Engine::singleton().is_editor_hint() {
            this.update_gizmos();
            this.update_configuration_warnings();
        }
    }

    /// Create New Node gives a path an empty curve, which no file holds yet.
    fn wants_first_curve(&self) -> bool {
        let is_blank = |curve: Gd<Curve3D>| {
            Engine::singleton().is_editor_hint()
                && curve.get_point_count() == 0
                && curve.get_path().is_empty()
        };
        self.built.is_none() && self.base().get_curve().is_none_or(is_blank)
    }

    fn design(&self) -> Design {
        let mut design = Design::default();
        if let Some(curve) = self.base().get_curve() {
            design.points = curves::points(&curve);
            design.is_closed = curve.is_closed();
        }
        if let Some(curve) = &self.height_curve {
            design.height_scales = curves::height_scales(curve);
        }
        design.height = self.height;
        design.slope_angle = self.slope_angle;
        design.sides = SIDES[self.sides as usize];
        design.top_width = self.top_width;
        design.thickness = self.thickness;
        design.end_caps = self.end_caps;
        design
    }

    /// The settings that need no new geometry.
    fn finish(&mut self) -> (Gd<Material>, u32) {
        let material = self.material.as_ref().unwrap_or_else(|| {
            (self.default_material).get_or_insert_with(build::ramps::default_material)
        });
        (material.clone(), self.collision_layer)
    }
}
