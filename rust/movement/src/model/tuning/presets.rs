//! The nine presets. Each lists only what differs from the one it builds on.

use super::{CrouchRule, JumpRule, LadderRule, SlopeRule, SwimRule, Tuning, WaterExitRule};

/// Metres in one Quake or Source map unit.
pub const MAP_UNIT: f32 = 0.0254;

/// The names that [`Tuning::preset`] knows, the default first.
pub const PRESET_NAMES: [&str; 9] = [
    "source_surf",
    "source_bhop",
    "source",
    "goldsrc",
    "quakeworld",
    "quake3",
    "cpma",
    "arena",
    "simple_surf",
];

pub(super) const PRESETS: [Tuning; 9] = [
    SOURCE_SURF,
    SOURCE_BHOP,
    SOURCE,
    GOLDSRC,
    QUAKEWORLD,
    QUAKE3,
    CPMA,
    ARENA,
    SIMPLE_SURF,
];

impl Tuning {
    /// The preset of a body that is given no other.
    pub const SOURCE_SURF: Self = SOURCE_SURF;

    pub fn preset(name: &str) -> Option<Self> {
        let index = PRESET_NAMES.iter().position(|known| *known == name)?;
        Some(PRESETS[index])
    }
}

pub(super) const fn units(count: f64) -> f32 {
    (count * 0.0254) as f32
}

/// For games with no limit of their own; it keeps every result finite.
const UNLIMITED_SPEED: f32 = units(100_000.0);

/// Counter-Strike: Source, without stamina. Accelerations are the games' factor times run speed.
const SOURCE: Tuning = Tuning {
    gravity: units(800.0),
    // The square root of 2 × 800 × 57: a jump of 57 units.
    jump_speed: units(301.993_377_410_830),
    ground_acceleration: units(5.0 * 250.0),
    ground_speed_limit: units(250.0),
    ground_friction: 4.0,
    air_acceleration: units(10.0 * 250.0),
    air_speed_limit: units(30.0),

    auto_bunnyhop: false,
    coyote_time: 0.0,
    jump_buffer_time: 0.0,
    bunnyhop_cap: true,
    bunnyhop_cap_threshold: 1.1,
    bunnyhop_cap_speed: 1.1,
    double_jump_boost: 0.0,
    double_jump_time: 0.4,
    ramp_jumps: false,

    stop_speed: units(75.0),
    quadratic_friction: false,
    slide_friction: 0.0,
    // The angle whose cosine is 0.7.
    max_slope_angle: 0.795_398_83,
    step_height: units(18.0),
    stick_to_ground: true,
    speed_along_slopes: false,
    consistent_landings: true,

    limit_total_air_speed: false,
    air_drag: 0.0,
    quarter_strength_rule: true,
    air_brake_scale: 1.0,
    side_strafe_acceleration: 0.0,
    side_strafe_speed_limit: units(30.0),
    air_control: 0.0,
    air_steps: false,
    air_steps_from_floor: true,

    input_ease_time: 0.0,
    vertical_keys_weaken_input: false,

    hull_width: units(32.0),
    hull_height: units(62.0),
    eye_height: units(64.0),

    can_crouch: true,
    crouch_height: units(45.0),
    crouch_eye_height: units(47.0),
    crouch_speed_scale: 0.34,
    crouch_slows_air_input: true,
    crouch_time: 0.4,
    stand_time: 0.2,
    air_crouch_lift: 0.5,
    crouch_tap_hop: false,

    ladder_speed: units(200.0),
    ladder_jump_speed: units(270.0),
    ladder_side_scale: 0.2,
    swim_speed_scale: 0.8,
    swim_acceleration: units(5.0 * 0.8 * 250.0),
    swim_up_speed: units(100.0),
    sink_speed: units(0.8 * 60.0),
    water_friction: 4.0,
    water_friction_by_depth: false,
    wading_friction: false,
    water_exit_speed: units(256.0),

    jump_rule: JumpRule::Plain,
    slope_rule: SlopeRule::Source,
    crouch_rule: CrouchRule::Source,
    ladder_rule: LadderRule::Source,
    swim_rule: SwimRule::Source,
    water_exit_rule: WaterExitRule::Source,

    recommended_tick_rate: 1.0 / 0.015,
    split_gravity: true,
    takeoff_gravity: 1.0,
    crouched_takeoff_gravity: 0.5,
    takeoff_friction: false,
    takeoff_ground_acceleration: false,
    ground_probe_distance: units(2.0),
    lift_off_speed: units(140.0),
    lift_off_along_normal: false,
    max_axis_speed: units(3500.0),
    velocity_rounding: 0.0,
};

const SOURCE_SURF: Tuning = Tuning {
    ground_acceleration: units(5.0 * 260.0),
    ground_speed_limit: units(260.0),
    air_acceleration: units(150.0 * 260.0),
    auto_bunnyhop: true,
    bunnyhop_cap: false,
    air_steps: true,
    swim_acceleration: units(5.0 * 0.8 * 260.0),
    ..SOURCE
};

const SOURCE_BHOP: Tuning = Tuning {
    air_acceleration: units(1000.0 * 260.0),
    air_steps: false,
    recommended_tick_rate: 100.0,
    max_axis_speed: UNLIMITED_SPEED,
    ..SOURCE_SURF
};

const GOLDSRC: Tuning = Tuning {
    // The square root of 2 × 800 × 45.
    jump_speed: units(268.328_157_299_975),
    ground_acceleration: units(10.0 * 320.0),
    ground_speed_limit: units(320.0),
    air_acceleration: units(10.0 * 320.0),
    bunnyhop_cap_threshold: 1.7,
    bunnyhop_cap_speed: 1.105,
    stop_speed: units(100.0),
    stick_to_ground: false,
    quarter_strength_rule: false,
    hull_height: units(72.0),
    crouch_height: units(36.0),
    crouch_eye_height: units(30.0),
    crouch_speed_scale: 0.333,
    stand_time: 0.0,
    crouch_tap_hop: true,
    ladder_side_scale: 1.0,
    swim_acceleration: units(10.0 * 0.8 * 320.0),
    water_exit_speed: units(225.0),
    slope_rule: SlopeRule::GoldSrc,
    crouch_rule: CrouchRule::GoldSrc,
    ladder_rule: LadderRule::GoldSrc,
    swim_rule: SwimRule::GoldSrc,
    water_exit_rule: WaterExitRule::GoldSrc,
    recommended_tick_rate: 100.0,
    takeoff_gravity: 0.5,
    lift_off_speed: units(180.0),
    max_axis_speed: units(2000.0),
    ..SOURCE
};

pub(super) const QUAKEWORLD: Tuning = Tuning {
    jump_speed: units(270.0),
    bunnyhop_cap: false,
    hull_height: units(56.0),
    eye_height: units(46.0),
    can_crouch: false,
    crouch_tap_hop: false,
    swim_speed_scale: 0.7,
    swim_acceleration: units(10.0 * 0.7 * 320.0),
    sink_speed: units(0.7 * 60.0),
    water_friction_by_depth: true,
    water_exit_speed: units(310.0),
    jump_rule: JumpRule::Quake,
    slope_rule: SlopeRule::QuakeWorld,
    crouch_rule: CrouchRule::Plain,
    ladder_rule: LadderRule::Plain,
    swim_rule: SwimRule::Plain,
    water_exit_rule: WaterExitRule::QuakeWorld,
    recommended_tick_rate: 1.0 / 0.014,
    split_gravity: false,
    takeoff_gravity: 1.0,
    crouched_takeoff_gravity: 1.0,
    ground_probe_distance: units(1.0),
    max_axis_speed: UNLIMITED_SPEED,
    ..GOLDSRC
};

const QUAKE3: Tuning = Tuning {
    ground_friction: 6.0,
    air_acceleration: units(320.0),
    air_speed_limit: units(320.0),
    speed_along_slopes: true,
    air_steps: true,
    air_steps_from_floor: false,
    vertical_keys_weaken_input: true,
    hull_width: units(30.0),
    eye_height: units(50.0),
    can_crouch: true,
    crouch_height: units(40.0),
    crouch_eye_height: units(36.0),
    crouch_speed_scale: 0.25,
    crouch_slows_air_input: false,
    crouch_time: 0.0,
    air_crouch_lift: 0.0,
    swim_speed_scale: 0.5,
    swim_acceleration: units(4.0 * 0.5 * 320.0),
    swim_up_speed: 0.0,
    sink_speed: units(60.0),
    water_friction: 1.0,
    wading_friction: true,
    water_exit_speed: units(350.0),
    slope_rule: SlopeRule::Quake3,
    swim_rule: SwimRule::Quake3,
    water_exit_rule: WaterExitRule::Quake3,
    recommended_tick_rate: 125.0,
    split_gravity: true,
    takeoff_gravity: 0.5,
    crouched_takeoff_gravity: 0.5,
    ground_probe_distance: units(0.25),
    lift_off_speed: units(10.0),
    lift_off_along_normal: true,
    velocity_rounding: units(1.0),
    ..QUAKEWORLD
};

const CPMA: Tuning = Tuning {
    ground_acceleration: units(15.0 * 320.0),
    double_jump_boost: units(100.0),
    ramp_jumps: true,
    air_brake_scale: 2.5,
    side_strafe_acceleration: units(70.0 * 30.0),
    air_control: units(4800.0),
    ..QUAKE3
};

/// After Will Donnelly's controller: the capped projection and nothing else.
pub(super) const SIMPLE_SURF: Tuning = Tuning {
    gravity: 5.0,
    jump_speed: 2.0,
    ground_acceleration: 30.0,
    ground_speed_limit: 3.0,
    ground_friction: 6.0,
    air_acceleration: 500.0,
    air_speed_limit: 0.5,
    auto_bunnyhop: true,
    bunnyhop_cap: false,
    stop_speed: 0.0,
    step_height: 0.0,
    stick_to_ground: false,
    quarter_strength_rule: false,
    hull_width: 0.5,
    hull_height: 1.0,
    eye_height: 0.9,
    can_crouch: false,
    crouch_height: 0.6,
    crouch_eye_height: 0.5,
    ladder_speed: 2.0,
    ladder_jump_speed: 2.0,
    ladder_side_scale: 1.0,
    swim_acceleration: 24.0,
    swim_up_speed: 1.0,
    sink_speed: 0.5,
    water_exit_speed: 2.8,
    slope_rule: SlopeRule::Plain,
    crouch_rule: CrouchRule::Plain,
    ladder_rule: LadderRule::Plain,
    swim_rule: SwimRule::Plain,
    water_exit_rule: WaterExitRule::Plain,
    recommended_tick_rate: 60.0,
    split_gravity: false,
    takeoff_gravity: 0.0,
    crouched_takeoff_gravity: 0.0,
    takeoff_ground_acceleration: true,
    ground_probe_distance: 0.002,
    lift_off_speed: 0.05,
    lift_off_along_normal: true,
    max_axis_speed: UNLIMITED_SPEED,
    ..SOURCE
};

/// After Harry Jones's controller.
const ARENA: Tuning = Tuning {
    gravity: 19.6,
    jump_speed: 5.0,
    ground_acceleration: 100.0,
    ground_speed_limit: 8.0,
    // With quadratic friction, 20 at a run speed of 8 takes 2.5 times the square of the speed.
    ground_friction: 20.0,
    air_acceleration: 10.0,
    air_speed_limit: 4.0,
    auto_bunnyhop: false,
    coyote_time: 0.1,
    jump_buffer_time: 0.1,
    stop_speed: 2.0,
    quadratic_friction: true,
    slide_friction: 5.0,
    step_height: 0.295,
    stick_to_ground: true,
    limit_total_air_speed: true,
    air_drag: 0.006_125,
    hull_width: 1.0,
    hull_height: 2.0,
    eye_height: 1.5,
    crouch_height: 1.2,
    crouch_eye_height: 0.9,
    ladder_speed: 5.0,
    ladder_jump_speed: 6.0,
    swim_acceleration: 64.0,
    swim_up_speed: 2.5,
    sink_speed: 1.2,
    water_exit_speed: 7.5,
    takeoff_friction: true,
    ..SIMPLE_SURF
};
