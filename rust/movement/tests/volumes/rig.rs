//! A weightless body among volumes.

use glam::{Affine3A, Vec3};
use surf_movement::volumes::{
    Behavior, Bounds, Crossing, Form, Host, Name, Primitive, Scene, Settings, Shape, VolumeId,
};
use surf_movement::{
    Character, Collider, Command, Environment, Event, Hit, Hull, HullShape, Rules, State, Sweep,
    Tuning, World,
};

struct Void<'a>(&'a mut Scene);

impl World for Void<'_> {
    fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
        Sweep::FREE
    }

    fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
}

impl Environment for Void<'_> {
    fn volumes(&mut self, visit: &mut dyn FnMut(&mut Scene, &mut dyn Host)) {
        visit(self.0, &mut Unchanging);
    }
}

struct Unchanging;

impl Host for Unchanging {
    fn refresh(&mut self, _: &mut Scene, _: VolumeId, _: Bounds) {}

    fn free_share(&mut self, _: &Hull, _: Vec3, _: Vec3) -> f32 {
        1.0
    }
}

pub struct Rig {
    pub scene: Scene,
    pub character: Character,
    pub state: State,
    pub tuning: Tuning,
    /// At first a box, 1 m wide and 2 m tall.
    pub hull: Hull,
    pub delta: f32,
    pub teleports: u32,
    pub crouch: bool,
}

impl Rig {
    pub fn new(position: Vec3, velocity: Vec3) -> Self {
        let mut state = State::at(position);
        state.velocity = velocity;
        let mut tuning = Tuning::default();
        (tuning.gravity, tuning.max_axis_speed) = (0.0, 1e5);
        Self {
            scene: Scene::default(),
            character: Character::default(),
            state,
            tuning,
            hull: Hull {
                shape: HullShape::Box,
                size: Vec3::new(1.0, 2.0, 1.0),
            },
            delta: 1.0 / 60.0,
            teleports: 0,
            crouch: false,
        }
    }

    pub fn add(&mut self, name: &str, shapes: Vec<Shape>, behavior: Behavior) -> VolumeId {
        let id = self.scene.insert(Name::new(name.chars()));
        self.scene.edit_shapes(id, |old| *old = shapes);
        *self.settings(id) = Settings {
            active: true,
            behavior,
            ..Settings::default()
        };
        id
    }

    pub fn settings(&mut self, id: VolumeId) -> &mut Settings {
        self.scene
            .settings_mut(id)
            .unwrap_or_else(|| unreachable!("volume {id} is gone"))
    }

    pub fn step(&mut self) {
        let command = Command {
            yaw: self.state.yaw,
            pitch: self.state.pitch,
            crouch: self.crouch,
            ..Command::default()
        };
        let mut rules = Rules::new(&self.tuning);
        rules.hull = self.hull;
        let (character, void) = (&mut self.character, &mut Void(&mut self.scene));
        *character.state_mut() = self.state;
        let events = character.step(&command.into(), &rules, self.delta, void, &mut ());
        self.teleports += u32::from(events.contains(&Event::Teleported));
        self.state = *character.state();
    }

    /// The last tick's.
    pub fn crossings(&self) -> impl Iterator<Item = Crossing> {
        (self.character.events().iter()).filter_map(|event| match event {
            Event::CaughtUp(crossing) | Event::Crossed(crossing) => Some(*crossing),
            _ => None,
        })
    }

    /// Returns every crossing, with its fraction counted in ticks from now.
    pub fn run(&mut self, ticks: u16) -> Vec<Crossing> {
        let mut crossings = Vec::new();
        for index in 0..ticks {
            self.step();
            let later = |crossing: Crossing| Crossing {
                fraction: crossing.fraction + f32::from(index),
                ..crossing
            };
            crossings.extend(self.crossings().map(later));
        }
        crossings
    }
}

pub fn cuboid(center: Vec3, size: Vec3) -> Vec<Shape> {
    vec![Shape::new(
        Form::Primitive(Primitive::Box {
            half_size: size / 2.0,
        }),
        Affine3A::from_translation(center),
    )]
}

/// A thin sheet across the X axis.
pub fn gate(x: f32) -> Vec<Shape> {
    cuboid(Vec3::X * x, Vec3::new(0.02, 10.0, 10.0))
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        actual.distance(expected) <= tolerance,
        "got {actual}, expected {expected}"
    );
}
