//! Shows a ride: its line, its marks and labels, and the reach of its flights.

use glam::Vec3;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{Label3D, Material, Mesh, MeshInstance3D};
use godot::prelude::*;
use surf_pilot::{Judge, Moment, Outcome, Verdict, plan};

use super::reach::Fan;
use super::ribbon::{self, Ribbons};
use crate::support::convert::ToGodotVector;

const NAME: &str = "SurfRideDrawing";
/// The colours of speeds from none to [`TOP_SPEEDS`] times the run speed.
const SCALE: [Color; 5] = [
    Color::from_rgb(0.2, 0.35, 1.0),
    Color::from_rgb(0.0, 0.9, 1.0),
    Color::from_rgb(0.3, 1.0, 0.2),
    Color::from_rgb(1.0, 0.9, 0.0),
    Color::from_rgb(1.0, 0.15, 0.5),
];
const TOP_SPEEDS: f32 = 8.0;
const GOOD: Color = Color::from_rgb(0.4, 1.0, 0.5);
const BAD: Color = Color::from_rgb(1.0, 0.25, 0.2);
const TELEPORT: Color = Color::from_rgba(0.56, 0.42, 1.0, 0.6);
const REACH_EDGE: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.55);
const REACH_FILL: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.1);
const RIM: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.6);
/// Widths, in pixels.
const THICK: f32 = 4.0;
const THIN: f32 = 1.5;
/// In metres: how far the line is raised, to clear a floor, and the half size of a cross.
const LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);
const CROSS: f32 = 1.5;
/// A long ride is drawn through no more than about this many of its points.
const MOST_POINTS: usize = 1500;
/// The pieces in which one flight of a fan is drawn.
const FAN_PIECES: usize = 12;
/// Of each kind.
const MOST_LABELS: usize = 24;
/// A takeoff has a label from this many times the run speed.
const LABELLED_SPEEDS: f32 = 1.5;
const TEXT_SCALE: f32 = 0.0011;
const TEXT_OFFSET: Vector2 = Vector2::new(0.0, 44.0);

pub(super) struct Drawing {
    /// At the world's origin.
    pub root: Gd<Node3D>,
    line: Gd<MeshInstance3D>,
    reach: Gd<MeshInstance3D>,
    labels: Vec<Gd<Label3D>>,
}

impl Drawing {
    pub fn under(marker: &mut Gd<Node3D>) -> Self {
        // A duplicate of the marker, or a reload of the library, leaves one behind.
        if let Some(mut old) = marker.get_node_or_null(NAME) {
            marker.remove_child(&old);
            old.queue_free();
        }
        // A plain node between them keeps the drawing out of the marker's selection box.
        let (mut holder, mut root) = (Node::new_alloc(), Node3D::new_alloc());
        holder.set_name(NAME);
        holder.add_child(&root);
        root.set_visible(marker.is_visible_in_tree());
        root.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        marker
            .add_child_ex(&holder)
            .internal(InternalMode::BACK)
            .done();
        let material = ribbon::material();
        Self {
            reach: add_layer(&mut root, "Reach", &material),
            line: add_layer(&mut root, "Line", &material),
            labels: Vec::new(),
            root,
        }
    }

    pub fn clear(&mut self) {
        self.line.set_mesh(Gd::<Mesh>::null_arg());
        self.show_reach(&[]);
        self.write(Vec::new());
    }

    pub fn show_ride(&mut self, judge: &Judge, verdict: &Verdict, run_speed: f32) {
        let moments = judge.moments();
        let speed = |moment: &Moment| plan::level(moment.velocity).length();
        let point = |it: &Moment| (it.feet + LIFT, color_of(speed(it) / run_speed));
        let mut ribbons = Ribbons::default();
        for stretch in moments.chunk_by(|_, next| !next.is_arrival) {
            let kept = stretch.iter().step_by(moments.len().div_ceil(MOST_POINTS));
            let points: Vec<_> = kept.chain(stretch.last()).map(point).collect();
            let rim: Vec<_> = points.iter().map(|it| (it.0, RIM)).collect();
            ribbons.line(&rim, THICK + 2.0 * THIN);
            ribbons.line(&points, THICK);
        }
        for pair in moments.windows(2).filter(|pair| pair[1].is_arrival) {
            ribbons.line(&[0, 1].map(|end| (pair[end].feet + LIFT, TELEPORT)), THIN);
        }

        let has_failed = !matches!(verdict.outcome, Outcome::Finished | Outcome::OutOfTime);
        let color = match verdict.outcome {
            Outcome::Finished => GOOD,
            Outcome::OutOfTime => Color::WHITE,
            _ => BAD,
        };
        let mut labels = vec![(verdict.place, verdict.headline(), color)];
        let crashes = judge.crashes().filter(|place| *place != verdict.place);
        for place in crashes.take(MOST_LABELS) {
            cross(&mut ribbons, place);
            labels.push((place, "Crash".into(), BAD));
        }
        if has_failed {
            cross(&mut ribbons, verdict.place);
        }
        for flight in judge.flights().iter().take(MOST_LABELS) {
            let takeoff = &moments[flight.first];
            if speed(takeoff) > run_speed * LABELLED_SPEEDS {
                labels.push((
                    takeoff.feet,
                    format!("{:.0} m/s", speed(takeoff)),
                    Color::WHITE,
                ));
            }
        }
        self.line.set_mesh(&ribbons.into_mesh());
        self.show_reach(&[]);
        self.write(labels);
    }

    pub fn show_reach(&mut self, fans: &[Fan]) {
        let mut ribbons = Ribbons::default();
        let edge = |points: &mut dyn Iterator<Item = Vec3>| {
            Vec::from_iter(points.map(|point| (point + LIFT, REACH_EDGE)))
        };
        let at = |flight: &Vec<Vec3>, piece| flight[(flight.len() - 1) * piece / FAN_PIECES];
        for fan in fans {
            for pair in fan.windows(2) {
                let rung = |piece| [at(&pair[0], piece) + LIFT, at(&pair[1], piece) + LIFT];
                ribbons.sheet((0..=FAN_PIECES).map(rung), REACH_FILL);
            }
            for side in fan.first().into_iter().chain(fan.last()) {
                ribbons.line(&edge(&mut (0..=FAN_PIECES).map(|it| at(side, it))), THIN);
            }
            ribbons.line(&edge(&mut fan.iter().map(|it| at(it, FAN_PIECES))), THIN);
        }
        self.reach.set_mesh(&ribbons.into_mesh());
    }

    fn write(&mut self, texts: Vec<(Vec3, String, Color)>) {
        while self.labels.len() < texts.len() {
            self.labels.push(add_label(&mut self.root));
        }
        for (index, label) in self.labels.iter_mut().enumerate() {
            label.set_visible(index < texts.len());
            if let Some((place, text, color)) = texts.get(index) {
                label.set_position(place.to_godot());
                // The verdict comes first, and goes below its place to keep clear of the last speed.
                label.set_offset(if index == 0 {
                    -TEXT_OFFSET
                } else {
                    TEXT_OFFSET
                });
                label.set_text(text);
                label.set_modulate(*color);
            }
        }
    }
}

fn color_of(run_speeds: f32) -> Color {
    let last = SCALE.len() - 1;
    let place = (run_speeds / TOP_SPEEDS).min(1.0) * last as f32;
    let index = (place as usize).min(last - 1);
    SCALE[index].lerp(SCALE[index + 1], f64::from(place - index as f32))
}

fn cross(ribbons: &mut Ribbons, place: Vec3) {
    for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let arm = Vec3::new(x, 1.0, z) * CROSS;
        ribbons.line(&[(place - arm, BAD), (place + arm, BAD)], THICK);
    }
}

fn add_layer(root: &mut Gd<Node3D>, name: &str, material: &Gd<Material>) -> Gd<MeshInstance3D> {
    let mut layer = MeshInstance3D::new_alloc();
    layer.set_name(name);
    layer.set_material_override(material);
    layer.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    layer.set_gi_mode(GiMode::DISABLED);
    root.add_child(&layer);
    layer
}

fn add_label(root: &mut Gd<Node3D>) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_pixel_size(TEXT_SCALE);
    label.set_render_priority(2);
    label.set_outline_render_priority(1);
    root.add_child(&label);
    label
}
