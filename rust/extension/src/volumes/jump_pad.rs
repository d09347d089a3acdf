//! `SurfJumpPad3D`.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::volumes::{Aim, Behavior, Keep, Pad};

use super::node::{Kind, finite, global_velocity, pose, volume_node};
use crate::support::link::Link;
use crate::support::{Problem, choice};

choice!(
    enum KeepVelocity {
        None,
        Sideways,
        Horizontal,
    }
);

volume_node! {
    /// Launches a [SurfCharacterBody3D] on an arc that peaks at a target, or in a fixed direction.
    ///
    /// Give it [CollisionShape3D] children. The editor draws the arc.
    pub struct SurfJumpPad3D {
        /// The feet peak at this node, which must be above the pad. The launch allows for each
        /// body's own gravity, but not for air drag.
        #[export]
        pub target: Link<Node3D>,

        /// Gives every body the launch that suits the middle of the pad's shapes, as Quake 3 does,
        /// and not the one that suits where it is.
        #[export]
        pub aim_from_center: bool,

        /// The way that it launches when there is no `target`, in the node's own axes. Its length
        /// is ignored.
        #[export]
        #[init(val = Vector3::UP)]
        pub direction: Vector3,

        /// The speed of the launch when there is no `target`.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
        #[init(val = 15.0)]
        pub speed: f32,

        /// What is left of the body's own velocity: `KEEP_NONE`, `KEEP_SIDEWAYS` or `KEEP_HORIZONTAL`.
        #[export]
        keep_velocity: KeepVelocity,

        /// The time before it launches the same body again. A body that waits on the pad goes when
        /// the time is up.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        rearm_time: f32,

        /// Sets the velocity on every tick inside, as both Quakes do, and not once a visit.
        #[export]
        pub continuous: bool,
    }
    impl {
        /// The launch replaces the velocity.
        #[constant]
        const KEEP_NONE: i32 = KeepVelocity::None as i32;
        /// Motion across the launch is kept, the less so the steeper the launch.
        #[constant]
        const KEEP_SIDEWAYS: i32 = KeepVelocity::Sideways as i32;
        /// Horizontal velocity is kept, and raised to the launch's if that is faster.
        #[constant]
        const KEEP_HORIZONTAL: i32 = KeepVelocity::Horizontal as i32;
    }
}

impl Kind for SurfJumpPad3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        Ok(Behavior::Pad(Pad {
            aim: match pose(
                &self.target,
                "has a `target` that is outside the scene tree",
            )? {
                Some(target) if self.aim_from_center => Aim::ApexFromCenter(target.position),
                Some(target) => Aim::Apex(target.position),
                None => Aim::Velocity(global_velocity(&self.base(), self.direction, self.speed)?),
            },
            keep: match self.keep_velocity {
                KeepVelocity::None => Keep::Nothing,
                KeepVelocity::Sideways => Keep::Sideways,
                KeepVelocity::Horizontal => Keep::Horizontal,
            },
            rearm_time: finite(self.rearm_time, "has a `rearm_time` that is not finite")?,
            continuous: self.continuous,
        }))
    }
}
