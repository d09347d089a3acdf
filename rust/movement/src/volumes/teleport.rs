//! Where a teleport puts a body, and how it leaves.

use glam::{Quat, Vec3};

/// A position, and the direction faced there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

impl Pose {
    /// `up` settles the yaw when `forward` is vertical.
    pub fn facing(position: Vec3, forward: Vec3, up: Vec3) -> Self {
        /// The sine of the angle within which a direction counts as vertical.
        const VERTICAL: f32 = 1e-4;
        let forward = forward.normalize_or(Vec3::NEG_Z);
        let level = forward.with_y(0.0).length();
        let heading = if level < VERTICAL {
            up * -forward.y
        } else {
            forward
        };
        Self {
            position,
            yaw: libm::atan2f(-heading.x, -heading.z),
            pitch: libm::atan2f(forward.y, level),
        }
    }

    pub fn forward(&self) -> Vec3 {
        crate::view_direction(self.yaw, self.pitch)
    }
}

/// The velocity with which a body leaves a teleport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Keep,
    Stop,
    /// Along the destination's facing, at this speed or else the speed of entry.
    Redirect(Option<f32>),
}

/// A teleport's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Teleport {
    pub destination: Pose,
    pub exit: Exit,
    pub align_view: bool,
    pub landmark: Option<Pose>,
    pub turn_with_landmark: bool,
}

impl Teleport {
    /// The yaw by which everything that passes through is turned.
    fn turn(&self) -> f32 {
        match self.landmark {
            Some(landmark) if self.turn_with_landmark => self.destination.yaw - landmark.yaw,
            _ => 0.0,
        }
    }

    fn turned(&self, vector: Vec3) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.turn() / 2.0);
        Quat::from_xyzw(0.0, sin, 0.0, cos) * vector
    }

    pub(super) fn arrival(&self, feet: Vec3) -> Vec3 {
        self.destination.position
            + self
                .landmark
                .map_or(Vec3::ZERO, |landmark| self.turned(feet - landmark.position))
    }

    pub(super) fn exit_velocity(&self, velocity: Vec3) -> Vec3 {
        match self.exit {
            Exit::Keep => self.turned(velocity),
            Exit::Stop => Vec3::ZERO,
            Exit::Redirect(speed) => {
                self.destination.forward() * speed.unwrap_or(velocity.length())
            }
        }
    }

    /// A push that is carrying the body goes with it only if its velocity does.
    pub(super) fn exit_push(&self, push: Vec3) -> Vec3 {
        if self.exit == Exit::Keep {
            self.turned(push)
        } else {
            Vec3::ZERO
        }
    }

    /// The yaw and pitch on arrival.
    pub(super) fn exit_view(&self, (yaw, pitch): (f32, f32)) -> (f32, f32) {
        if self.align_view && self.landmark.is_none() {
            (self.destination.yaw, self.destination.pitch)
        } else {
            (yaw + self.turn(), pitch)
        }
    }
}
