//! The volumes that need few settings.

use godot::classes::Area3D;
use godot::prelude::*;
use surf_movement::volumes::Behavior;

use super::node::{Kind, finite, global_direction, global_velocity, volume_node};
use crate::support::{Problem, choice};

volume_node! {
    /// A volume that reports every crossing by a [SurfCharacterBody3D], at any speed.
    ///
    /// Give it [CollisionShape3D] children, and connect `swept_body_entered`. The inherited
    /// `body_entered` comes a tick late, and misses thin shapes at speed.
    pub struct SurfVolume3D {}
}

impl Kind for SurfVolume3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        Ok(Behavior::Report)
    }
}

choice!(
    enum PushMode {
        Continuous,
        Impulse,
    }
);

volume_node! {
    /// A booster, conveyor or updraft for a [SurfCharacterBody3D].
    ///
    /// Give it [CollisionShape3D] children. Pushes that overlap add up.
    pub struct SurfPush3D {
        /// `MODE_CONTINUOUS` or `MODE_IMPULSE`.
        #[export]
        pub mode: PushMode,

        /// The way that it pushes, in the node's own axes. Its length is ignored.
        #[export]
        #[init(val = Vector3::FORWARD)]
        pub direction: Vector3,

        /// How hard it pushes. The vertical part of a continuous push is an acceleration, in m/s²,
        /// so it lifts only if it exceeds gravity.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
        #[init(val = 20.0)]
        pub speed: f32,
    }
    impl {
        /// Carries the body while it is inside, and becomes real velocity when it leaves.
        #[constant]
        const MODE_CONTINUOUS: i32 = PushMode::Continuous as i32;
        /// Adds to the velocity once, on entering.
        #[constant]
        const MODE_IMPULSE: i32 = PushMode::Impulse as i32;
    }
}

impl Kind for SurfPush3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        let velocity = global_velocity(&self.base(), self.direction, self.speed)?;
        Ok(match self.mode {
            PushMode::Continuous => Behavior::Push(velocity),
            PushMode::Impulse => Behavior::Impulse(velocity),
        })
    }
}

volume_node! {
    /// Scales the gravity of a [SurfCharacterBody3D].
    ///
    /// Give it [CollisionShape3D] children. Where zones overlap, the highest `priority` wins, and
    /// then the smallest. The inherited `gravity` properties act on rigid bodies only.
    pub struct SurfGravityZone3D {
        /// Multiplies the body's gravity. Negative values lift.
        #[export(range = (-2.0, 4.0, 0.01, or_greater, or_less))]
        #[init(val = 0.5)]
        pub gravity_scale: f32,

        /// The body keeps the scale until something else sets it, as in Source.
        #[export]
        pub keep_after_exit: bool,
    }
}

impl Kind for SurfGravityZone3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        Ok(Behavior::Gravity {
            scale: finite(
                self.gravity_scale,
                "has a `gravity_scale` that is not finite",
            )?,
            kept: self.keep_after_exit,
        })
    }
}

volume_node! {
    /// A surface that a [SurfCharacterBody3D] can climb.
    ///
    /// Cover the face with a thin [CollisionShape3D] that reaches a little above the ledge. Moving
    /// towards it climbs, looking down descends, and jumping lets go. Speeds are in [SurfMovement].
    pub struct SurfLadder3D {
        /// The way out from the rungs, in the node's own axes. Zero picks the face that the body is on.
        #[export]
        normal: Vector3,
    }
}

impl Kind for SurfLadder3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        Ok(Behavior::Ladder {
            normal: global_direction(&self.base(), self.normal),
        })
    }
}

volume_node! {
    /// Water in which a [SurfCharacterBody3D] wades and swims.
    ///
    /// Give it [CollisionShape3D] children. Swimming starts at waist depth, jump swims up, and
    /// swimming at a ledge climbs out. Speeds and drag are in [SurfMovement].
    pub struct SurfWater3D {}
}

impl Kind for SurfWater3D {
    fn behavior(&self) -> Result<Behavior, Problem> {
        Ok(Behavior::Water)
    }
}

choice!(
    enum ZoneType {
        Start,
        Stage,
        End,
    }
);

volume_node! {
    /// The start, a stage or the end of a timed run.
    ///
    /// Give it [CollisionShape3D] children, and set [member type] to `TYPE_START`, `TYPE_STAGE` or
    /// `TYPE_END`. A [SurfRunTimer] does the timing. Every zone is in the group `surf_timer_zone`.
    pub struct SurfTimerZone3D {
        /// `TYPE_START`, `TYPE_STAGE` or `TYPE_END`.
        #[export]
        #[var(rename = type)]
        pub zone_type: ZoneType,

        /// The number of the stage that a stage zone begins. The start begins stage 1.
        #[export(range = (2.0, 64.0, 1.0, or_greater))]
        #[init(val = 2)]
        pub stage: i32,

        /// Tells apart the routes of one level, such as a bonus. Empty is the main route.
        #[export]
        pub track: StringName,

        /// A start zone cuts a body's horizontal speed to this as it leaves. Zero is no limit.
        #[export(range = (0.0, 30.0, 0.01, or_greater, suffix = "m/s"))]
        pub speed_limit: f32,
    }
    impl {
        /// A run starts on leaving this zone.
        #[constant]
        const TYPE_START: i32 = ZoneType::Start as i32;
        /// Entering this zone takes a split time.
        #[constant]
        const TYPE_STAGE: i32 = ZoneType::Stage as i32;
        /// Entering this zone finishes the run.
        #[constant]
        const TYPE_END: i32 = ZoneType::End as i32;
    }
}

impl SurfTimerZone3D {
    pub const GROUP_NAME: &str = "surf_timer_zone";
}

impl Kind for SurfTimerZone3D {
    const GROUP: Option<&'static str> = Some(Self::GROUP_NAME);

    fn behavior(&self) -> Result<Behavior, Problem> {
        let limits = self.zone_type == ZoneType::Start && self.speed_limit > 0.0;
        Ok(if limits {
            Behavior::ExitSpeedLimit(self.speed_limit)
        } else {
            Behavior::Report
        })
    }

    /// Hides what this type of zone ignores.
    #[cfg(not(target_family = "wasm"))]
    fn present(&self, property: &mut godot::register::info::PropertyInfo) {
        use godot::register::info::PropertyUsageFlags as Usage;
        property.usage = match property.property_name.to_string().as_str() {
            "type" => property.usage | Usage::UPDATE_ALL_IF_MODIFIED,
            "stage" if self.zone_type != ZoneType::Stage => Usage::NO_EDITOR,
            "speed_limit" if self.zone_type != ZoneType::Start => Usage::NO_EDITOR,
            _ => return,
        };
    }
}
