//! `SurfTeleport3D`.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::volumes::{Behavior, Exit, Teleport};

use super::node::{Kind, finite, pose, volume_node};
use crate::support::link::Link;
use crate::support::{Problem, choice};

choice!(
    enum VelocityMode {
        Keep,
        Stop,
        Redirect,
    }
);

volume_node! {
    /// Moves a [SurfCharacterBody3D] to another place, or makes a seamless portal.
    ///
    /// Give it [CollisionShape3D] children and a `destination`. The body leaves from the point
    /// where it touched, so a wall just behind takes no speed. Two teleports that lead into each
    /// other make a two-way link.
    pub struct SurfTeleport3D {
        /// The node at which the feet arrive. It faces along its -Z.
        #[export]
        pub destination: Link<Node3D>,

        /// `VELOCITY_KEEP`, `VELOCITY_STOP` or `VELOCITY_REDIRECT`.
        #[export]
        pub velocity_mode: VelocityMode,

        /// The speed after a redirect. Zero keeps the speed of entry.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
        pub exit_speed: f32,

        /// The body looks the way that the destination faces. A `landmark` overrides this.
        #[export]
        #[init(val = true)]
        pub align_view: bool,

        /// Makes a seamless portal: the body arrives as far from the destination as it was from
        /// this node, keeps its view, and travels the rest of its tick.
        #[export]
        pub landmark: Link<Node3D>,

        /// Turns the offset, the velocity and the view by the yaw from `landmark` to `destination`.
        #[export]
        #[init(val = true)]
        pub turn_with_landmark: bool,
    }
    impl {
        /// The body keeps the velocity with which it entered.
        #[constant]
        const VELOCITY_KEEP: i32 = VelocityMode::Keep as i32;
        /// The body arrives at rest.
        #[constant]
        const VELOCITY_STOP: i32 = VelocityMode::Stop as i32;
        /// The body leaves the way that the destination faces, at `exit_speed`.
        #[constant]
        const VELOCITY_REDIRECT: i32 = VelocityMode::Redirect as i32;
    }
}

impl Kind for SurfTeleport3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        let destination = pose(
            &self.destination,
            "has a `destination` that is outside the scene tree",
        )?;
        let exit_speed = finite(self.exit_speed, "has an `exit_speed` that is not finite")?;
        Ok(Behavior::Teleport(Teleport {
            destination: destination
                .ok_or("has no destination. Set `destination` to a node, such as a Marker3D")?,
            exit: match self.velocity_mode {
                VelocityMode::Keep => Exit::Keep,
                VelocityMode::Stop => Exit::Stop,
                VelocityMode::Redirect => Exit::Redirect((exit_speed > 0.0).then_some(exit_speed)),
            },
            align_view: self.align_view,
            landmark: pose(
                &self.landmark,
                "has a `landmark` that is outside the scene tree",
            )?,
            turn_with_landmark: self.turn_with_landmark,
        }))
    }
}
