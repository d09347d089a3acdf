use godot::classes::base_material_3d::{DistanceFadeMode, Feature, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{CapsuleMesh, Engine, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use surf_movement::runs::Pose;

use super::follow::{self, Subscriptions};
use super::recorder::SurfReplayRecorder;
use super::replay::SurfReplay;
use crate::support::convert::ToGodotVector;
use crate::support::link::Link;

const FIGURE_HEIGHT: f32 = 1.6;
const FIGURE_RADIUS: f32 = 0.35;
/// So that it shows in the dark.
const FIGURE_GLOW: f32 = 0.5;
const FIGURE_CROUCHED_SCALE: f32 = 0.7;
/// The figure fades in over these distances, so that it never blocks the view of a close race.
const FIGURE_FADE_METRES: (f32, f32) = (1.5, 5.0);

/// Moves along a [SurfReplay], as a rival to race or a subject to watch.
///
/// It plays the recorded positions, so it works on any machine. Its origin is at the feet and it
/// turns with the recorded yaw. With no [Node3D] child it draws a translucent figure. Under a
/// [SurfReplayRecorder] it races the best run by itself.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SurfGhost3D {
    /// What it plays. Setting it rewinds.
    #[var(set)]
    replay: Option<Gd<SurfReplay>>,
    /// A replay to load into [member replay] when the node is ready. To export it, add
    /// `*.surfreplay` to the export preset's filter for other files.
    #[export(file = "*.surfreplay")]
    replay_file: GString,
    /// Races this recorder's best replay, or [member replay] until there is one: the ghost appears
    /// as each run starts, and hides when it is canceled. Unset, it is the nearest ancestor that is
    /// one, if any.
    #[export]
    #[var(set)]
    recorder: Link<SurfReplayRecorder>,
    /// 1 is real time, and negative values play backward.
    #[export(range = (-4.0, 4.0, 0.01, or_greater, or_less))]
    #[var(set)]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// The color of the built-in figure.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(0.3, 0.8, 1.0, 0.6))]
    color: Color,

    /// The best run, which plays in place of `replay` during a race.
    rival: Option<Gd<SurfReplay>>,
    playing: bool,
    /// Time moves in physics ticks and is drawn between the last two, just as the player's camera.
    time: f64,
    previous_time: f64,
    /// The physics frame that `time` belongs to.
    frame: u64,
    pose: Pose,
    figure: Link<MeshInstance3D>,
    subscriptions: Subscriptions,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SurfGhost3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.subscribe(),
            Node3DNotification::EXIT_TREE => self.subscriptions = Subscriptions::default(),
            Node3DNotification::READY => self.set_up(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.advance(),
            Node3DNotification::INTERNAL_PROCESS if self.playing => {
                let fraction = Engine::singleton().get_physics_interpolation_fraction();
                self.show_at(self.previous_time + (self.time - self.previous_time) * fraction);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SurfGhost3D {
    /// Playback reached the end, or the beginning when playing backward.
    #[signal]
    fn finished();

    #[func]
    fn set_replay(&mut self, replay: Option<Gd<SurfReplay>>) {
        self.replay = replay;
        self.rival = None;
        self.playing &= self.replay.is_some();
        self.jump_to(0.0);
    }

    #[func]
    fn set_recorder(&mut self, recorder: Option<Gd<SurfReplayRecorder>>) {
        self.recorder = Link::to(recorder.as_ref());
        self.subscribe();
    }

    #[func]
    fn set_speed_scale(&mut self, speed_scale: f64) {
        if speed_scale.is_finite() {
            self.speed_scale = speed_scale;
        } else {
            godot_error!("speed_scale must be finite, not {speed_scale}.");
        }
    }

    #[func]
    fn set_color(&mut self, color: Color) {
        self.color = color;
        if let Some(mut figure) = self.figure.get() {
            figure.set_material_override(&figure_material(color));
        }
    }

    /// Shows the ghost and plays on from where it is, or from the other end if it had finished.
    #[func]
    fn play(&mut self) {
        if self.current().is_none() {
            godot_error!("SurfGhost3D has nothing to play. Set replay or replay_file first.");
            return;
        }
        if self.is_at_end() {
            self.jump_to(if self.speed_scale < 0.0 {
                self.duration()
            } else {
                0.0
            });
        }
        self.playing = true;
        self.base_mut().show();
    }

    /// Holds the ghost where it is.
    #[func]
    fn pause(&mut self) {
        self.playing = false;
        self.jump_to(self.time);
    }

    /// Whether playback is moving on.
    #[func]
    fn is_playing(&self) -> bool {
        self.playing
    }

    /// Goes to a time in the replay, playing or not.
    #[func]
    fn seek(&mut self, seconds: f64) {
        if seconds.is_nan() {
            godot_error!("seconds must be a number, not NaN.");
        } else {
            self.jump_to(seconds.clamp(0.0, self.duration()));
        }
    }

    /// The seconds into the replay.
    #[func]
    fn get_playback_position(&self) -> f64 {
        self.time.max(0.0)
    }

    /// How far up the recorded player is looking, in radians.
    #[func]
    fn get_view_pitch(&self) -> f32 {
        self.pose.pitch
    }

    /// The recorded velocity, whatever the [member speed_scale].
    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.pose.velocity.to_godot()
    }

    /// Whether the recorded player is crouching.
    #[func]
    fn is_crouching(&self) -> bool {
        self.pose.crouching
    }
}

impl SurfGhost3D {
    fn set_up(&mut self) {
        let has_model = (self.base().get_children().iter_shared())
            .any(|child| child.try_cast::<Node3D>().is_ok());
        if !has_model && self.figure.get().is_none() {
            let figure = new_figure(self.color);
            self.base_mut()
                .add_child_ex(&figure)
                .internal(InternalMode::BACK)
                .done();
            self.figure = Link::to(Some(&figure));
        }
        if self.replay.is_none() && !self.replay_file.is_empty() {
            self.replay = SurfReplay::from_file(&self.replay_file);
        }
        self.jump_to(self.time);
        let mut base = self.base_mut();
        base.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        base.set_physics_process_internal(true);
        base.set_process_internal(true);
    }

    fn find_recorder(&self) -> Option<Gd<SurfReplayRecorder>> {
        self.recorder.or_ancestor_of(&self.base())
    }

    fn subscribe(&mut self) {
        self.subscriptions = Subscriptions::default();
        let recorder = self
            .find_recorder()
            .filter(|_| follow::is_live(&self.base()));
        let Some(timer) = recorder.and_then(|recorder| recorder.bind().find_timer()) else {
            return;
        };
        let this = self.to_gd();
        self.subscriptions.0 = vec![
            timer
                .signals()
                .run_started()
                .connect_other(&this, Self::start_race),
            timer
                .signals()
                .run_canceled()
                .connect_other(&this, Self::leave_race),
        ];
        self.leave_race();
    }

    fn start_race(&mut self) {
        let Some(mut recorder) = self.find_recorder() else {
            return;
        };
        self.rival = recorder.bind_mut().get_best_replay();
        let timer = recorder.bind().find_timer();
        let (Some(replay), Some(timer)) = (self.current(), timer) else {
            return self.leave_race();
        };
        // The two runs left the start at different fractions of their ticks.
        let time = timer.bind().get_time() - replay.bind().data().header.start_time;
        self.jump_to(time);
        self.playing = true;
        self.base_mut().show();
    }

    fn leave_race(&mut self) {
        self.playing = false;
        self.base_mut().hide();
    }

    fn current(&self) -> Option<&Gd<SurfReplay>> {
        self.rival.as_ref().or(self.replay.as_ref())
    }

    fn duration(&self) -> f64 {
        (self.current()).map_or(0.0, |replay| replay.bind().data().duration())
    }

    fn is_at_end(&self) -> bool {
        match self.speed_scale < 0.0 {
            true => self.time <= 0.0,
            false => self.time >= self.duration(),
        }
    }

    fn jump_to(&mut self, time: f64) {
        (self.time, self.previous_time) = (time, time);
        self.frame = Engine::singleton().get_physics_frames();
        self.show_at(time);
    }

    fn advance(&mut self) {
        if !self.playing || self.frame == Engine::singleton().get_physics_frames() {
            return;
        }
        self.previous_time = self.time;
        self.time += self.base().get_physics_process_delta_time() * self.speed_scale;
        if self.is_at_end() {
            self.playing = false;
            self.jump_to(self.time.clamp(0.0, self.duration()));
            self.signals().finished().emit();
        }
    }

    fn show_at(&mut self, time: f64) {
        let Some(pose) = self
            .current()
            .map(|replay| replay.bind().data().pose_at(time))
        else {
            return;
        };
        self.pose = pose;
        if let Some(mut figure) = self.figure.get() {
            let scale = if pose.crouching {
                FIGURE_CROUCHED_SCALE
            } else {
                1.0
            };
            figure.set_scale(Vector3::new(1.0, scale, 1.0));
            figure.set_position(Vector3::UP * FIGURE_HEIGHT * scale / 2.0);
        }
        if self.base().is_inside_tree() {
            let basis = Basis::from_axis_angle(Vector3::UP, pose.yaw);
            self.base_mut()
                .set_global_transform(Transform3D::new(basis, pose.position.to_godot()));
        }
    }
}

fn new_figure(color: Color) -> Gd<MeshInstance3D> {
    let mut mesh = CapsuleMesh::new_gd();
    mesh.set_radius(FIGURE_RADIUS);
    mesh.set_height(FIGURE_HEIGHT);
    let mut figure = MeshInstance3D::new_alloc();
    figure.set_mesh(&mesh);
    figure.set_material_override(&figure_material(color));
    figure.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    figure.set_position(Vector3::UP * FIGURE_HEIGHT / 2.0);
    figure
}

fn figure_material(color: Color) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(color);
    material.set_feature(Feature::EMISSION, true);
    material.set_emission(color * FIGURE_GLOW);
    material.set_transparency(Transparency::ALPHA);
    material.set_distance_fade(DistanceFadeMode::PIXEL_ALPHA);
    material.set_distance_fade_min_distance(FIGURE_FADE_METRES.0);
    material.set_distance_fade_max_distance(FIGURE_FADE_METRES.1);
    material
}
