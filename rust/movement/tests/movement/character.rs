//! Hooks, events, contacts and saved sections.

use fastrand::Rng;
use glam::{Vec2, Vec3};
use surf_movement::{
    Character, Command, ContactKind, DecodeError, Event, Hooks, Input, Motion, PRESET_NAMES, Rules,
    Scales, Tuning, view_direction,
};

use crate::place::Place;
use crate::planes::{Planes, Solid};
use crate::rig::{FORWARD, near};

const DELTA: f32 = 0.015;
const DASH: u32 = 1 << 31;
const WALL_Z: f32 = -6.0;

/// Dashes on a press, and a wall's touch shortens the wait.
#[derive(Default)]
struct Dash {
    cooldown: f32,
    dashes: u32,
}

impl Hooks for Dash {
    fn before_move(&mut self, motion: &mut Motion) {
        let on_wall = (motion.contacts().iter()).any(|contact| contact.kind == ContactKind::Wall);
        self.cooldown = (self.cooldown - motion.delta * if on_wall { 2.0 } else { 1.0 }).max(0.0);
        if motion.input.buttons & !motion.previous.buttons & DASH != 0 && self.cooldown == 0.0 {
            motion.apply_impulse(view_direction(motion.input.command.yaw, 0.2) * 12.0);
            self.cooldown = 0.5;
            self.dashes += 1;
        }
    }

    fn save(&mut self, out: &mut Vec<u8>) {
        out.extend(self.cooldown.to_le_bytes());
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        let bytes = bytes.try_into().map_err(|_| DecodeError::CutShort)?;
        self.cooldown = f32::from_le_bytes(bytes);
        Ok(())
    }
}

struct Scaled(Scales);

impl Hooks for Scaled {
    fn before_move(&mut self, motion: &mut Motion) {
        motion.scales = self.0;
    }
}

fn scaled(change: impl FnOnce(&mut Scales)) -> Yard<Scaled> {
    let mut scales = Scales::default();
    change(&mut scales);
    let mut yard = Yard::new("source_surf", Scaled(scales));
    yard.solids.0.truncate(1);
    yard
}

/// A floor, and a wall ahead that is 8 m wide.
struct Yard<H> {
    character: Character,
    hooks: H,
    tuning: Tuning,
    solids: Planes,
    is_fresh: bool,
    noclip: bool,
}

impl<H: Hooks> Yard<H> {
    fn new(preset: &str, hooks: H) -> Self {
        let wall = Solid::block(Vec3::new(-4.0, 0.0, -7.0), Vec3::new(4.0, 9.0, WALL_Z));
        Self {
            character: Character::default(),
            hooks,
            tuning: Tuning::preset(preset).unwrap_or_else(|| unreachable!("no preset {preset}")),
            solids: Planes(vec![Solid::behind(Vec3::Y), wall]),
            is_fresh: true,
            noclip: false,
        }
    }

    fn run(&mut self, ticks: u32, input: impl Into<Input>) -> Vec<Event> {
        let mut rules = Rules::new(&self.tuning);
        (rules.is_fresh, rules.noclip) = (self.is_fresh, self.noclip);
        let (input, mut place) = (input.into(), Place::of(&mut self.solids));
        let mut events = Vec::new();
        for _ in 0..ticks {
            events.extend((self.character).step(
                &input,
                &rules,
                DELTA,
                &mut place,
                &mut self.hooks,
            ));
        }
        events
    }

    fn save(&mut self) -> Vec<u8> {
        self.character.save(&mut self.hooks)
    }

    fn velocity(&self) -> Vec3 {
        self.character.state().velocity
    }

    fn kinds(&self) -> Vec<ContactKind> {
        (self.character.contacts().iter().map(|contact| contact.kind)).collect()
    }
}

fn holding(movement: Vec2) -> Command {
    Command {
        movement,
        ..Command::default()
    }
}

#[test]
fn a_dash_with_a_cooldown_rolls_back_bit_for_bit_into_another_character() {
    let mut rng = Rng::with_seed(11);
    for preset in PRESET_NAMES {
        let random = |_| {
            let command = Command {
                yaw: rng.f32() - 0.5,
                jump: rng.u8(..9) == 0,
                ..holding(FORWARD)
            };
            Input::new(command, if rng.u8(..4) > 0 { DASH } else { 0 })
        };
        let inputs: Vec<_> = (0..240).map(random).collect();
        let mut first = Yard::new(preset, Dash::default());
        let mut states = vec![first.save()];
        for input in &inputs {
            first.run(1, *input);
            states.push(first.save());
        }
        assert!((5..=14).contains(&first.hooks.dashes), "{preset}");

        let mut second = Yard::new(preset, Dash::default());
        second.is_fresh = false;
        for from in (0..200).rev() {
            (second.character.restore(&states[from], &mut second.hooks)).unwrap();
            for tick in from..from + 40 {
                second.run(1, inputs[tick]);
                assert_eq!(second.save(), states[tick + 1], "{preset}, {from}, {tick}");
            }
        }
    }
}

#[test]
fn only_a_state_with_hooks_is_version_2_and_it_fits_no_others() {
    let (mut plain, mut dasher) = (Yard::new("cpma", ()), Yard::new("cpma", Dash::default()));
    plain.tuning = Tuning::default();
    plain.run(3, Input::new(holding(FORWARD), DASH));
    dasher.run(3, Input::new(holding(FORWARD), DASH));
    let (without, with) = (plain.save(), dasher.save());
    assert_eq!((without[4], with[4]), (1, 2));
    let refusal = plain.character.restore(&with, &mut ());
    assert!(matches!(refusal, Err(DecodeError::Mismatch(_))));
    assert!((dasher.character.restore(&without, &mut dasher.hooks)).is_err());
    assert_eq!((plain.save(), dasher.save()), (without, with));
}

#[test]
fn replayed_ticks_have_events_too_and_a_restore_is_no_teleport() {
    let mut yard = Yard::new("source", ());
    let start = yard.save();
    let jump = Command {
        jump: true,
        ..Command::default()
    };
    let fresh = yard.run(60, jump);
    assert!(matches!(fresh[..], [Event::Jumped, Event::Landed { .. }]));
    yard.character.restore(&start, &mut ()).unwrap();
    yard.is_fresh = false;
    assert_eq!(yard.run(60, jump), fresh);
}

#[test]
fn a_wall_is_a_contact_from_the_impact_until_it_ends() {
    let mut yard = Yard::new("source_surf", ());
    while yard.kinds().len() < 2 {
        yard.run(1, holding(FORWARD));
    }
    let wall = yard.character.contacts()[1];
    assert_eq!((wall.kind, wall.normal), (ContactKind::Wall, Vec3::Z));
    near(wall.position.z, WALL_Z, 1e-5);
    near(wall.impact_speed, yard.tuning.ground_speed_limit, 1e-4);

    for keys in [FORWARD, Vec2::ZERO, Vec2::X] {
        yard.run(10, holding(keys));
        assert_eq!(yard.kinds(), [ContactKind::Floor, ContactKind::Wall]);
    }
    while yard.kinds().len() == 2 {
        yard.run(1, holding(Vec2::X));
    }
    let past_the_end = yard.character.state().position.x - yard.tuning.hull_width / 2.0 - 4.0;
    assert!((-0.1..0.1).contains(&past_the_end), "{past_the_end}");
}

#[test]
fn speed_scale_sets_the_run_speed_and_leaves_the_air_alone() {
    for scale in [0.1, 0.5, 2.0] {
        let mut yard = scaled(|scales| scales.speed = scale);
        yard.run(200, holding(FORWARD));
        let expected = yard.tuning.ground_speed_limit * scale;
        near(yard.velocity().length(), expected, 1e-4);

        let [in_air, unscaled] = [scale, 1.0].map(|scale| {
            let mut yard = scaled(|scales| scales.speed = scale);
            yard.character.place(Vec3::Y * 50.0);
            yard.run(20, holding(Vec2::X * 0.1));
            yard.velocity()
        });
        assert_eq!(in_air, unscaled);
    }
}

#[test]
fn friction_acceleration_and_gravity_scale() {
    let mut ice = scaled(|scales| (scales.friction, scales.acceleration) = (0.0, 0.5));
    ice.run(1, holding(FORWARD));
    ice.run(50, Command::default());
    let gain = ice.tuning.ground_acceleration * DELTA;
    near(ice.velocity().length(), gain / 2.0, 1e-6);

    for (scale, acts_as) in [(-0.5, -0.5), (f32::NAN, 1.0), (0.0, 0.0)] {
        let mut yard = scaled(|scales| scales.gravity = scale);
        yard.character.place(Vec3::Y * 50.0);
        yard.run(10, Command::default());
        let fall = yard.tuning.gravity * 10.0 * DELTA;
        near(yard.velocity().y, -fall * acts_as, 1e-5);
    }
}

#[test]
fn noclip_flies_through_a_wall() {
    let mut yard = Yard::new("source_surf", ());
    yard.noclip = true;
    yard.run(60, holding(FORWARD));
    assert!(yard.character.state().position.z < -10.0 && yard.kinds().is_empty());
}

#[test]
fn a_wall_that_is_glanced_at_in_the_air_is_a_contact_before_it_is_touched() {
    let mut yard = Yard::new("source_surf", ());
    let touching = WALL_Z + yard.tuning.hull_width / 2.0;
    yard.character.place(Vec3::new(0.0, 5.0, touching + 0.03));
    let mut gaps = Vec::new();
    for _ in 0..30 {
        yard.run(1, holding(FORWARD * 0.02));
        let gap = yard.character.state().position.z - touching;
        assert_eq!(
            yard.kinds() == [ContactKind::Wall],
            gap <= 0.015,
            "at {gap}"
        );
        gaps.push(gap);
    }
    assert!(gaps[0] > 0.02 && gaps[29].abs() < 1e-4, "{gaps:?}");
}
