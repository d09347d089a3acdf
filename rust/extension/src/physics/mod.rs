//! Godot's physics as the movement crate's [`World`].

mod beads;
pub mod colliders;
mod crowd;
mod gravity;
mod hull;
mod lasting;
mod rays;
mod second_look;
mod shape_query;
pub mod surfaces;
mod template;
mod way_out;

use std::f32::consts::FRAC_PI_2;

use crowd::Crowd;
use glam::Vec3;
use godot::classes::character_body_3d::{MotionMode, PlatformOnLeave};
use godot::classes::physics_server_3d::{BodyAxis, BodyMode};
use godot::classes::{
    CharacterBody3D, Engine, PhysicsDirectSpaceState3D, PhysicsServer3D,
    PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D, ProjectSettings,
};
use godot::prelude::*;
pub use gravity::AreaGravity;
pub use hull::{PrivateHull, upright_at};
use rays::Rays;
use second_look::SecondLook;
use surf_movement::{Collider, Hit, Hull, Platform, State, Sweep, Tuning, World};
pub use template::Template;

use crate::support::convert::{ToGlam, ToGodotVector};

/// The engine's margin, as a share of the hull's skin. Within the skin, it never sees a contact.
const MARGIN_SKINS: f32 = 0.25;
/// `move_and_slide` reaches this many skins down for the floor that `is_on_floor` reports.
const SNAP_SKINS: f32 = 4.0;
/// The engine adds this to `floor_max_angle`.
const FLOOR_ANGLE_SLACK: f32 = 0.01;
/// A recovery shorter than this, in metres, is rounding.
const NO_RECOVERY: f32 = 1e-4;

/// One body's access to the physics engine. Its query objects are reused on every tick.
pub struct GodotWorld {
    body: Gd<CharacterBody3D>,
    rid: Rid,
    server: Gd<PhysicsServer3D>,
    engine: Gd<Engine>,
    pub hull: PrivateHull,
    rays: Rays,
    crowd: Crowd,
    second_look: SecondLook,
    motion: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
    /// The skin and slope limit that the engine's own settings were last made for.
    configured: (f32, f32),
    /// The one that this tick is in, if any.
    pub physics_frame: Option<u64>,
    /// What `move_and_slide` will multiply the velocity by in this tick.
    engine_delta: f32,
    /// Where the node is, while that is known exactly.
    node_at: Option<Vec3>,
    /// The last floor or ramp, and whether it is a rigid body.
    last_support: Option<(Collider, bool)>,
}

impl GodotWorld {
    pub fn new(mut body: Gd<CharacterBody3D>) -> Self {
        // Each call is one straight leg. The tick does the sliding, and carries riders itself,
        // because the engine's floor and platform state cannot be restored.
        body.set_motion_mode(MotionMode::GROUNDED);
        body.set_max_slides(1);
        body.set_floor_block_on_wall_enabled(false);
        body.set_floor_stop_on_slope_enabled(false);
        body.set_floor_constant_speed_enabled(false);
        body.set_wall_min_slide_angle(0.0);
        body.set_platform_floor_layers(0);
        body.set_platform_wall_layers(0);
        body.set_platform_on_leave(PlatformOnLeave::DO_NOTHING);
        for axis in [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z] {
            body.set_axis_lock(axis, false);
        }

        let mut motion = PhysicsTestMotionParameters3D::new_gd();
        motion.set_recovery_as_collision_enabled(true);
        Self {
            rid: body.get_rid(),
            server: PhysicsServer3D::singleton(),
            engine: Engine::singleton(),
            hull: PrivateHull::new(&mut body),
            rays: Rays::new(&mut body),
            crowd: Crowd::default(),
            second_look: SecondLook::new(physics_engine() == "GodotPhysics3D"),
            motion,
            result: PhysicsTestMotionResult3D::new_gd(),
            configured: (0.0, 0.0),
            physics_frame: None,
            engine_delta: 0.0,
            node_at: None,
            last_support: None,
            body,
        }
    }

    /// Whether the body is in a physics space, which a tick needs. `is_changed` says that its
    /// children or its place in the tree may have changed since this last returned true.
    pub fn find_space(&mut self, is_changed: bool) -> bool {
        let space = self.server.body_get_space(self.rid);
        let is_found = space.is_valid() && (!is_changed || self.rays.are_ready(&mut self.body));
        self.rays.enter(space);
        is_found
    }

    /// The one that [`Self::find_space`] last found.
    pub fn space(&self) -> Rid {
        self.rays.space
    }

    pub fn space_state(&mut self) -> Option<&mut Gd<PhysicsDirectSpaceState3D>> {
        self.rays.state()
    }

    /// Takes in what may have changed since the last tick. `node_at` is where the node is, if known.
    pub fn begin_tick(&mut self, hull: &Hull, tuning: &Tuning, node_at: Option<Vec3>) {
        // Each use of a `Gd` checks that its object is alive, which takes longer than these calls.
        let (engine, body) = (&*self.engine, &mut *self.body);
        let in_physics_frame = engine.is_in_physics_frame();
        self.physics_frame = in_physics_frame.then(|| engine.get_physics_frames());
        self.rays.expire(in_physics_frame);
        self.engine_delta = match in_physics_frame {
            true => body.get_physics_process_delta_time(),
            false => body.get_process_delta_time(),
        } as f32;
        self.node_at = node_at;
        if body.get_up_direction() != Vector3::UP {
            godot_error!("SurfCharacterBody3D: up_direction must be (0, 1, 0), and was put back.");
            body.set_up_direction(Vector3::UP);
        }
        let wanted = (hull.skin(), tuning.max_slope_angle);
        if self.configured != wanted {
            self.configured = wanted;
            self.motion.set_margin(hull.skin() * MARGIN_SKINS);
            self.body.set_safe_margin(hull.skin() * MARGIN_SKINS);
            self.body.set_floor_snap_length(hull.skin() * SNAP_SKINS);
            self.body
                .set_floor_max_angle((tuning.max_slope_angle - FLOOR_ANGLE_SLACK).max(0.0));
        }
    }

    /// Leaves the node as `state` has it, with the engine's floor flag agreeing if it is grounded.
    /// Returns its transform as it then reads.
    pub fn end_tick(&mut self, hull: &Hull, state: &State) -> Transform3D {
        let feet = state.position;
        self.hull.resize(hull);
        if state.is_grounded() && !self.body.is_on_floor() {
            self.place(feet);
            self.body.apply_floor_snap();
            if !self.body.is_on_floor() {
                self.snap_to_edge(hull);
            }
        }
        self.crowd.release(self.rid, &mut self.rays);
        let body = &mut *self.body;
        body.set_velocity(state.velocity.to_godot());
        // The last move usually ended exactly here.
        if body.get_global_transform() == upright_at(feet) {
            return upright_at(feet);
        }
        body.set_global_transform(upright_at(feet));
        body.get_global_transform()
    }

    /// On a step's very edge, the engine's shape is still above the tread below, or meets the edge
    /// at a steep angle.
    fn snap_to_edge(&mut self, hull: &Hull) {
        let usual = (
            self.body.get_floor_snap_length(),
            self.body.get_floor_max_angle(),
        );
        for (length, angle) in [(hull.size.y, FRAC_PI_2), usual] {
            self.body.set_floor_snap_length(length);
            self.body.set_floor_max_angle(angle);
            self.body.apply_floor_snap();
        }
    }

    fn corrected(&mut self, sweep: Sweep, hull: &Hull, from: Vec3, motion: Vec3) -> Sweep {
        let (body, rays) = (&mut self.body, &mut self.rays);
        match self.second_look.overstates(body, rays, hull, from, &sweep) {
            true => self.missed(hull, from, motion).unwrap_or(Sweep::FREE),
            false => (self.second_look).with_true_contact(body, rays, hull, from, motion, sweep),
        }
    }

    fn place(&mut self, feet: Vec3) {
        if self.node_at != Some(feet) {
            self.body.set_global_transform(upright_at(feet));
            self.node_at = Some(feet);
        }
    }
}

impl World for GodotWorld {
    fn advance(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Sweep {
        let velocity = motion / self.engine_delta;
        if !velocity.is_finite() {
            // No time passes in the engine: before its first frame, or at a time scale of 0.
            return self.sweep(hull, from, motion, None);
        }
        self.hull.resize(hull);
        self.place(from);
        let body = &mut *self.body;
        body.set_velocity(velocity.to_godot());
        let collided = body.move_and_slide();
        self.node_at = None;

        let travel = body.get_last_motion().to_glam();
        let Some(collision) = collided.then(|| body.get_slide_collision(0)).flatten() else {
            let sweep = Sweep {
                recovery: recovery(travel, motion, 1.0),
                ..Sweep::FREE
            };
            return self.corrected(sweep, hull, from, motion);
        };
        let left = collision.get_remainder().to_glam().length() / motion.length();
        let fraction = if left > 0.0 {
            (1.0 - left).max(0.0)
        } else {
            1.0
        };
        let sweep = Sweep {
            fraction,
            recovery: recovery(travel, motion, fraction),
            depth: collision.get_depth(),
            hit: hit(
                collision.get_position(),
                collision.get_normal(),
                collision.get_collider_rid(),
                motion,
            ),
        };
        self.corrected(sweep, hull, from, motion)
    }

    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, ignored: Option<Collider>) -> Sweep {
        self.hull.resize(hull);
        self.motion.set_from(upright_at(from));
        self.motion.set_motion(motion.to_godot());
        if let Some(ignored) = ignored {
            self.motion.set_exclude_bodies(&array![Rid::new(ignored.0)]);
        }
        let test = self.server.body_test_motion_ex(self.rid, &self.motion);
        let collided = test.result(&self.result).done();
        if ignored.is_some() {
            self.motion.set_exclude_bodies(&Array::new());
        }

        let result = &self.result;
        let fraction = if collided {
            result.get_collision_safe_fraction()
        } else {
            1.0
        };
        let mut sweep = Sweep {
            fraction,
            recovery: recovery(result.get_travel().to_glam(), motion, fraction),
            ..Sweep::FREE
        };
        if collided {
            sweep.depth = result.get_collision_depth();
            let (point, normal) = (result.get_collision_point(), result.get_collision_normal());
            sweep.hit = hit(point, normal, result.get_collider_rid(), motion);
        }
        match ignored {
            Some(_) => sweep,
            None => self.corrected(sweep, hull, from, motion),
        }
    }

    fn missed(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Option<Sweep> {
        (self.second_look).at_leg(&mut self.body, &mut self.rays, hull, from, motion)
    }

    fn errs_anywhere(&mut self) -> bool {
        self.second_look.is_godot_physics
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.rays.cast(&mut self.body, from, to)
    }

    fn part_from_others(&mut self, hull: &Hull, feet: Vec3) -> Option<Vec3> {
        self.crowd.part(&mut self.body, &mut self.rays, hull, feet)
    }

    fn platform(&mut self, collider: Collider, point: Vec3) -> Option<Platform> {
        let rid = Rid::new(collider.0);
        let body = self.server.body_get_direct_state(rid)?;
        let pose = body.get_transform();
        let velocity = body.get_velocity_at_local_position(point.to_godot() - pose.origin);
        let moves = velocity != Vector3::ZERO;
        (pose.is_finite() && velocity.is_finite()).then(|| Platform {
            pose: pose.to_glam(),
            velocity: velocity.to_glam(),
            is_conveyor: moves && self.server.body_get_mode(rid) == BodyMode::STATIC,
        })
    }
}

/// The part of the engine's travel that was not along the motion.
fn recovery(travel: Vec3, motion: Vec3, fraction: f32) -> Vec3 {
    let recovery = travel - motion * fraction;
    if recovery.is_finite() && recovery.length() > NO_RECOVERY {
        recovery
    } else {
        Vec3::ZERO
    }
}

/// A contact with no usable normal still stops the motion.
fn hit(point: Vector3, normal: Vector3, collider: Rid, motion: Vec3) -> Option<Hit> {
    let normal = normal.to_glam().try_normalize();
    let normal = normal.or_else(|| (-motion).try_normalize())?;
    point.is_finite().then(|| Hit {
        point: point.to_glam(),
        normal,
        collider: Collider(collider.to_u64()),
    })
}

/// The name of the 3D physics engine that the project has chosen.
pub fn physics_engine() -> String {
    let name = ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
    match name.to_string() {
        name if name == "DEFAULT" => "GodotPhysics3D".into(),
        name => name,
    }
}
