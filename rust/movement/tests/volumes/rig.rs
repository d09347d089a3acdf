//! A weightless body among volumes.

use glam::{Affine3A, Vec3};
use surf_movement::volumes::{
    Behavior, Bounds, Crossing, Form, Host, Name, Primitive, Scene, Settings, Shape, Tracker,
    Travel, VolumeId,
};
use surf_movement::{
    Collider, Command, Hit, Hull, HullShape, State, Sweep, TickInput, Tuning, World, tick,
};

struct Void;

impl World for Void {
    fn sweep(&mut self, _: &Hull, _: Vec3, _: Vec3, _: Option<Collider>) -> Sweep {
        Sweep::FREE
    }

    fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
}

impl Host for Void {
    fn refresh(&mut self, _: &mut Scene, _: VolumeId, _: Bounds) {}

    fn free_share(&mut self, _: &Hull, _: Vec3, _: Vec3) -> f32 {
        1.0
    }
}

pub struct Rig {
    pub scene: Scene,
    pub tracker: Tracker,
    pub state: State,
    pub tuning: Tuning,
    /// At first a box, 1 m wide and 2 m tall.
    pub hull: Hull,
    pub delta: f32,
    pub teleports: u32,
}

impl Rig {
    pub fn new(position: Vec3, velocity: Vec3) -> Self {
        let mut state = State::at(position);
        state.velocity = velocity;
        let mut tuning = Tuning::default();
        (tuning.gravity, tuning.max_axis_speed) = (0.0, 1e5);
        Self {
            scene: Scene::default(),
            tracker: Tracker::default(),
            state,
            tuning,
            hull: Hull {
                shape: HullShape::Box,
                size: Vec3::new(1.0, 2.0, 1.0),
            },
            delta: 1.0 / 60.0,
            teleports: 0,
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
        let surroundings = self.tracker.surroundings(
            &mut self.scene,
            &mut Void,
            &self.state,
            &self.hull,
            &self.tuning,
        );
        let command = Command {
            yaw: self.state.yaw,
            pitch: self.state.pitch,
            ..Command::default()
        };
        let input = TickInput {
            command: &command,
            tuning: &self.tuning,
            hull: &self.hull,
            surroundings: &surroundings,
            delta: self.delta,
        };
        let outcome = tick(&mut self.state, &input, &mut Void);
        let travel = Travel {
            input: &input,
            outcome: &outcome,
            is_silent: false,
        };
        self.teleports +=
            u32::from(
                self.tracker
                    .follow(&mut self.scene, &mut Void, &travel, &mut self.state),
            );
    }

    /// Returns every crossing, with its fraction counted in ticks from now.
    pub fn run(&mut self, ticks: u16) -> Vec<Crossing> {
        let mut crossings = Vec::new();
        for index in 0..ticks {
            self.step();
            let later = |crossing: &Crossing| Crossing {
                fraction: crossing.fraction + f32::from(index),
                ..*crossing
            };
            crossings.extend(self.tracker.crossings().iter().map(later));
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
