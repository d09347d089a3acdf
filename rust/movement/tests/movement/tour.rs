//! A run of any preset past stairs, a ramp, water and each kind of volume.

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3};
use surf_movement::volumes::{
    Action, Aim, Behavior, Effect, Event, Exit, Form, Keep, Name, Pad, Pose, Primitive, Scene,
    Settings, Shape, Teleport,
};
use surf_movement::{Character, Command, Rules, Tuning, WaterDepth};

use crate::place::Place;
use crate::planes::{Planes, Solid};

pub const TICKS_PER_LEG: usize = 150;
pub const TICKS: usize = STARTS.len() * TICKS_PER_LEG;
const DELTA: f32 = 0.015;
/// Where each leg begins, and the speed along -Z that it is given.
const STARTS: [(Vec3, f32); 5] = [
    (Vec3::new(0.0, 0.0, 0.0), 3.0),
    (Vec3::new(-103.0, 6.5, 0.0), 15.0),
    (Vec3::new(40.0, 0.5, 0.0), 0.0),
    (Vec3::new(80.0, 0.0, 0.0), 3.0),
    (Vec3::new(120.0, 0.0, 0.0), 3.0),
];

/// What the run has come across.
#[derive(Debug, Default)]
pub struct Met {
    pub stairs: bool,
    pub ramp: bool,
    pub water: bool,
    pub ladder: bool,
    pub teleport: bool,
}

pub struct Tour {
    pub character: Character,
    pub met: Met,
    tuning: Tuning,
    solids: Planes,
    scene: Scene,
}

impl Tour {
    pub fn new(tuning: Tuning) -> Self {
        Self {
            character: Character::default(),
            met: Met::default(),
            tuning,
            solids: solids(),
            scene: volumes(),
        }
    }

    pub fn step(&mut self) {
        let character = &mut self.character;
        let index = character.state().tick as usize;
        let leg = index / TICKS_PER_LEG;
        if index.is_multiple_of(TICKS_PER_LEG) {
            character.place(STARTS[leg].0);
            character.state_mut().velocity = Vec3::NEG_Z * STARTS[leg].1;
        }
        let mut place = Place::of(&mut self.solids);
        place.scene = Some(&mut self.scene);
        let (input, rules) = (command(index).into(), Rules::new(&self.tuning));
        let events = character.step(&input, &rules, DELTA, &mut place, &mut ());
        self.met.teleport |= events.contains(&surf_movement::Event::Teleported);
        let state = character.state();
        self.met.stairs |= leg == 0 && state.is_grounded() && state.position.y > 0.1;
        self.met.ramp |= state.is_surfing();
        self.met.water |= character.water() >= WaterDepth::Waist;
        self.met.ladder |= state.is_on_ladder();
    }

    pub fn save(&self) -> Vec<u8> {
        self.character.save(&mut ())
    }
}

/// Each leg runs straight at first, and then fidgets.
fn command(index: usize) -> Command {
    let straight = Command {
        movement: Vec2::NEG_Y,
        ..Command::default()
    };
    if index % TICKS_PER_LEG < 50 {
        return straight;
    }
    let mut rng = Rng::with_seed(index as u64 / 12);
    Command {
        movement: Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=0).into()),
        yaw: rng.f32() - 0.5,
        pitch: rng.f32() - 0.5,
        jump: rng.u8(..3) == 0,
        crouch: rng.u8(..4) == 0,
    }
}

fn solids() -> Planes {
    let block = |min: [f32; 3], max: [f32; 3]| Solid::block(min.into(), max.into());
    let mut solids = vec![
        Solid::behind(Vec3::Y),
        Solid::behind_at(Vec3::new(0.8, 0.6, 0.0), Vec3::NEG_X * 100.0),
        // The pool's bank, and the ladder's wall.
        block([30.0, 0.0, -20.0], [50.0, 2.1, -4.0]),
        block([110.0, 0.0, -20.0], [130.0, 5.0, -1.5]),
    ];
    for step in 1..=6_u8 {
        let (height, front) = (0.15 * f32::from(step), -0.8 * f32::from(step));
        solids.push(block([-10.0, 0.0, -20.0], [10.0, height, front]));
    }
    Planes(solids)
}

fn volumes() -> Scene {
    let effect = |event, delay, action| Effect {
        event,
        delay,
        action,
    };
    let tag = Action::SetTag {
        slot: 1,
        tag: Name::new("seen".chars()),
    };
    let effects = vec![
        effect(Event::Enter, 0.0, tag),
        effect(Event::Enter, 0.0, Action::SetGravity(0.9)),
        effect(Event::Enter, 1.0, Action::SetGravity(1.0)),
        effect(
            Event::Stay { interval: 0.2 },
            0.0,
            Action::AddVelocity(Vec3::X * 0.1),
        ),
    ];
    let pad = Pad {
        aim: Aim::Velocity(Vec3::new(0.0, 4.0, -10.0)),
        keep: Keep::Nothing,
        rearm_time: 0.5,
        continuous: false,
    };
    let teleport = Teleport {
        destination: Pose::facing(Vec3::new(80.0, 1.0, 30.0), Vec3::NEG_Z, Vec3::Y),
        exit: Exit::Keep,
        align_view: true,
        landmark: None,
        turn_with_landmark: false,
    };
    let ladder = Behavior::Ladder { normal: None };
    let mut scene = Scene::default();
    for (name, center, depth, behavior) in [
        ("water", [40.0, -2.0, 0.0], 8.0, Behavior::Water),
        ("ladder", [120.0, 1.0, -1.5], 0.2, ladder),
        ("effects", [80.0, 0.0, 0.0], 4.0, Behavior::Report),
        ("push", [80.0, 0.0, -1.0], 1.0, Behavior::Push(Vec3::NEG_Z)),
        ("pad", [80.0, 0.0, -2.5], 0.5, Behavior::Pad(pad)),
        ("gate", [80.0, 0.0, -5.0], 0.1, Behavior::Teleport(teleport)),
    ] {
        let half_size = Vec3::new(10.0, 4.0, depth / 2.0);
        let shape = Shape::new(
            Form::Primitive(Primitive::Box { half_size }),
            Affine3A::from_translation(center.into()),
        );
        let id = scene.insert(Name::new(name.chars()));
        scene.edit_shapes(id, |shapes| shapes.push(shape));
        if let Some(settings) = scene.settings_mut(id) {
            *settings = Settings {
                active: true,
                behavior,
                ..Settings::default()
            };
            if behavior == Behavior::Report {
                settings.effects.clone_from(&effects);
            }
        }
    }
    scene
}
