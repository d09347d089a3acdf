//! The one table of settings. [`Tuning`](super::Tuning) and Godot's `SurfMovement` are both made
//! from it, so a name, a limit or a help text cannot differ between them.

/// Calls a macro with every setting, in the inspector's order.
///
/// A number reads `name: f32 [lowest, highest; slider's end, slider's step, "unit"]`. Values outside
/// `lowest..=highest` are refused. A switch is a `bool`, and any other type is one of the rules.
#[doc(hidden)]
#[macro_export]
macro_rules! with_settings {
    ($receiver:ident) => {
        $receiver! {
            @"Feel"
            /// Downward acceleration.
            gravity: f32 [0.0, 1e4; 50.0, 0.001, "m/s²"],
            /// Upward speed at the start of a jump.
            jump_speed: f32 [0.0, 1e4; 15.0, 0.001, "m/s"],
            /// How fast input adds speed on the ground. It has to outweigh friction for the body to reach its run speed.
            ground_acceleration: f32 [0.0, 1e6; 150.0, 0.001, "m/s²"],
            /// Run speed. Ground input adds speed only until the velocity along it reaches this.
            ground_speed_limit: f32 [0.0, 1e4; 20.0, 0.001, "m/s"],
            /// The share of speed that the ground takes each second.
            ground_friction: f32 [0.0, 1e4; 20.0, 0.001, "1/s"],
            /// How fast input adds speed in the air. High values allow the sharp turns that surfing needs.
            air_acceleration: f32 [0.0, 1e6; 2000.0, 0.001, "m/s²"],
            /// Air input adds speed only until the velocity along it reaches this. Turning keeps that projection low, which is how strafing gains speed.
            air_speed_limit: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],

            @"Jumping"
            /// Holding jump hops again on each landing. When off, each jump needs a fresh press.
            auto_bunnyhop: bool,
            /// How long after walking off a ledge a jump still works.
            coyote_time: f32 [0.0, 10.0; 0.5, 0.001, "s"],
            /// How long before landing a press of jump still counts.
            jump_buffer_time: f32 [0.0, 10.0; 0.5, 0.001, "s"],
            /// Jumping while faster than `bunnyhop_cap_threshold` slows the body to `bunnyhop_cap_speed`, which limits bunnyhopping.
            bunnyhop_cap: bool,
            /// The speed above which `bunnyhop_cap` acts, as a multiple of run speed.
            bunnyhop_cap_threshold: f32 [0.0, 1e3; 3.0, 0.001, "×"],
            /// The speed that `bunnyhop_cap` leaves, as a multiple of run speed.
            bunnyhop_cap_speed: f32 [0.0, 1e3; 3.0, 0.001, "×"],
            /// Extra upward speed for a jump within `double_jump_time` of the last one.
            double_jump_boost: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],
            /// How soon a second jump must follow to gain `double_jump_boost`.
            double_jump_time: f32 [0.0, 10.0; 1.0, 0.001, "s"],
            /// A jump adds to upward speed, so running up a slope jumps higher. Needs `speed_along_slopes`; the `quakeworld` slope rule does the same without it.
            ramp_jumps: bool,

            @"Ground"
            /// Below this speed friction stays as strong as it is at this speed, so the body comes to rest. With `quadratic_friction`, the body stops at once below it.
            stop_speed: f32 [0.0, 1e4; 5.0, 0.001, "m/s"],
            /// Friction acts only with no input, and grows with the square of speed. Input is then limited by total speed, so ground strafing gains nothing.
            quadratic_friction: bool,
            /// Above run speed the body slides: this replaces friction, and input can only brake. 0 turns sliding off.
            slide_friction: f32 [0.0, 1e4; 20.0, 0.001, "1/s"],
            /// The steepest ground that can be stood on. Anything steeper is surfed.
            max_slope_angle: f32 [0.0, 1.55; 89.0, 0.001, radians],
            /// The tallest step that is climbed without a jump.
            step_height: f32 [0.0, 100.0; 1.0, 0.0001, "m"],
            /// A walker is pulled down steps and over crests, by up to `step_height`.
            stick_to_ground: bool,
            /// Run speed is measured along a slope, and running up one gives upward speed. When off, horizontal speed is the same on any slope.
            speed_along_slopes: bool,
            /// Landings do not depend on where in a tick they happen: a downslope always boosts, an upslope never slows, and a ledge always catches.
            consistent_landings: bool,

            @"Air"
            /// Air input is limited by total horizontal speed. Above `air_speed_limit` it can only brake, so strafing gains nothing.
            limit_total_air_speed: bool,
            /// Drag in the air: each second, speed falls by this times its square.
            air_drag: f32 [0.0, 100.0; 0.05, 0.000001, "1/m"],
            /// Air acceleration falls to a quarter while rising slower than `lift_off_speed`, as in Source.
            quarter_strength_rule: bool,
            /// Multiplies air acceleration while input opposes the velocity.
            air_brake_scale: f32 [0.0, 1e3; 5.0, 0.001, "×"],
            /// Replaces `air_acceleration` while only a side key is held, as in CPMA. 0 turns this off.
            side_strafe_acceleration: f32 [0.0, 1e6; 100.0, 0.001, "m/s²"],
            /// Replaces `air_speed_limit` while `side_strafe_acceleration` applies.
            side_strafe_speed_limit: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],
            /// Bends the velocity toward the view while only forward or back is held, keeping its speed, as in CPMA.
            air_control: f32 [0.0, 1e6; 200.0, 0.001, "m/s²"],
            /// An airborne body that hits a step is lifted over it, keeping its speed.
            air_steps: bool,
            /// `air_steps` measures a step from the floor below the body, so a jump reaches no higher ledge.
            air_steps_from_floor: bool,

            @"Input"
            /// How long a key takes to ease in to full strength. 0 is instant.
            input_ease_time: f32 [0.0, 10.0; 0.5, 0.001, "s"],
            /// Holding jump or crouch weakens air input, as in Quake 3.
            vertical_keys_weaken_input: bool,

            @"Hull"
            /// The width and depth of the box hull. A `CollisionShape3D` child overrides it.
            hull_width: f32 [0.01, 1e3; 2.0, 0.0001, "m"],
            /// Standing height. A `CollisionShape3D` child overrides it, and scales the other heights to match.
            hull_height: f32 [0.01, 1e3; 3.0, 0.0001, "m"],
            /// The camera's height above the feet while standing.
            eye_height: f32 [0.0, 1e3; 3.0, 0.0001, "m"],

            @"Crouching"
            /// Whether the body can crouch.
            can_crouch: bool,
            /// The hull's height while crouched.
            crouch_height: f32 [0.01, 1e3; 3.0, 0.0001, "m"],
            /// The camera's height above the feet while crouched.
            crouch_eye_height: f32 [0.0, 1e3; 3.0, 0.0001, "m"],
            /// Multiplies input while crouched on the ground or on a ladder.
            crouch_speed_scale: f32 [0.0, 10.0; 1.0, 0.001, "×"],
            /// `crouch_speed_scale` applies in the air too.
            crouch_slows_air_input: bool,
            /// How long crouching takes on the ground. In the air it is instant.
            crouch_time: f32 [0.0, 10.0; 1.0, 0.001, "s"],
            /// How long standing up takes on the ground.
            stand_time: f32 [0.0, 10.0; 1.0, 0.001, "s"],
            /// The share of the lost height by which crouching in the air lifts the feet. This is what makes a crouch-jump reach higher.
            air_crouch_lift: f32 [0.0, 1.0; 1.0, 0.001, "×"],
            /// Releasing crouch before it completes pops the body up by the air lift, as in GoldSrc.
            crouch_tap_hop: bool,

            @"Ladders and Water"
            /// The speed that each movement key gives on a ladder.
            ladder_speed: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],
            /// The speed with which a jump leaves a ladder.
            ladder_jump_speed: f32 [0.0, 1e4; 15.0, 0.001, "m/s"],
            /// Multiplies sideways speed on a ladder while pressing within 45° of straight into it.
            ladder_side_scale: f32 [0.0, 10.0; 1.0, 0.001, "×"],
            /// Swimming speed, as a multiple of run speed.
            swim_speed_scale: f32 [0.0, 100.0; 1.0, 0.001, "×"],
            /// How fast full input adds speed while swimming.
            swim_acceleration: f32 [0.0, 1e6; 100.0, 0.001, "m/s²"],
            /// The upward speed that holding jump gives while swimming. At 0, jump steers upward instead.
            swim_up_speed: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],
            /// How fast a swimmer with no input sinks, unless a push lifts it.
            sink_speed: f32 [0.0, 1e4; 5.0, 0.001, "m/s"],
            /// The share of speed that water takes each second.
            water_friction: f32 [0.0, 1e4; 20.0, 0.001, "1/s"],
            /// Water follows the Quake games: friction is multiplied by depth (1 to 3), and swimming is limited by projection, not total speed.
            water_friction_by_depth: bool,
            /// Water friction also acts while wading.
            wading_friction: bool,
            /// The upward speed with which a swimmer climbs out at a ledge.
            water_exit_speed: f32 [0.0, 1e4; 15.0, 0.001, "m/s"],

            @"Rules of the Games"
            /// What becomes of a press of jump that comes too early. With `quake` it waits for as long as the key is held.
            jump_rule: JumpRule,
            /// How a walker meets slopes and the feet of ramps. `quake3` needs `speed_along_slopes` on, and the other games need it off; otherwise slopes are `plain`.
            slope_rule: SlopeRule,
            /// When a crouch slows the body, and whether the hull grows on release or after `stand_time`.
            crouch_rule: CrouchRule,
            /// Whether a ladder is taken by pressing toward it or by touch, and how a jump leaves it.
            ladder_rule: LadderRule,
            /// Where swimming starts, how steeply a swimmer rises, and what wet feet cost.
            swim_rule: SwimRule,
            /// How a swimmer climbs out at a bank. Each game's leap sets the level speed and ignores the keys.
            water_exit_rule: WaterExitRule,

            @"Integration"
            /// The tick rate of the preset's game. This is advice: set the project's physics ticks per second to it for the same strafe gain and jump height.
            recommended_tick_rate: f32 [1.0, 1e4; 240.0, 0.001, "Hz"],
            /// Half of a tick's gravity acts before the move and half after, which gives an exact parabola. When off, all of it acts before.
            split_gravity: bool,
            /// How many ticks' worth of gravity a standing jump loses before its first move.
            takeoff_gravity: f32 [0.0, 1.0; 1.0, 0.5, "ticks"],
            /// The same as `takeoff_gravity`, for a jump while crouching.
            crouched_takeoff_gravity: f32 [0.0, 1.0; 1.0, 0.5, "ticks"],
            /// The tick of a jump still has ground friction, so each hop costs speed.
            takeoff_friction: bool,
            /// The tick of a jump still uses ground acceleration.
            takeoff_ground_acceleration: bool,
            /// How far below the feet ground still counts as touched.
            ground_probe_distance: f32 [0.0, 10.0; 0.1, 0.00001, "m"],
            /// A body that rises faster than this is not on the ground, so it slides up slopes.
            lift_off_speed: f32 [0.0, 1e4; 10.0, 0.001, "m/s"],
            /// `lift_off_speed` is measured away from the ground, not straight up.
            lift_off_along_normal: bool,
            /// The limit on each world axis of the velocity.
            max_axis_speed: f32 [0.0, 1e5; 200.0, 0.001, "m/s"],
            /// After each tick, each axis of the velocity is rounded to a multiple of this, as in Quake 3. 0 turns this off.
            velocity_rounding: f32 [0.0, 10.0; 0.1, 0.0001, "m/s"],
        }
    };
}
