//! The decisions of one tick.

use glam::{Vec2, Vec3};
use surf_movement::Command;

use super::walking::{self, Way};
use crate::flight::{Flick, Navigator};
use crate::guidance::{Hands, Line, Pace, Trace};
use crate::model::{Rider, Senses, plan};

/// A body that is this many metres from where its speed could have taken it has been teleported.
const LEAP: f32 = 2.0;
/// A flight that begins further from the heading than this cosine goes its own way.
const THROWN_OFF: f32 = 0.7;
const RESTING_PITCH: f32 = -0.1;
/// The share of the travel's own pitch that the view takes on, and how quickly, per second.
const PITCH_SHARE: f32 = 0.3;
const PITCH_RATE: f32 = 2.0;
/// The view up a ladder.
const CLIMBING_PITCH: f32 = 1.0;
/// A walker who has been held up for this many seconds tries a jump.
const PATIENCE: f32 = 0.5;

/// Rides with ordinary commands: along a path, or with none along whatever ramps it finds.
#[derive(Default)]
pub struct Pilot {
    path: Option<Line>,
    memory: Option<Memory>,
}

/// What a pilot has learnt since its body was last put somewhere.
struct Memory {
    feet: Vec3,
    speed: f32,
    heading: Vec3,
    hands: Hands,
    ramp: Option<(Trace, Flick)>,
    navigator: Option<Navigator>,
    held_up: f32,
    held_jump: bool,
}

impl Pilot {
    pub fn follow(&mut self, path: Option<Line>) {
        (self.path, self.memory) = (path, None);
    }

    /// Its body has been put somewhere else.
    pub fn forget(&mut self) {
        self.memory = None;
    }

    pub fn steer(&mut self, rider: &Rider, senses: &mut dyn Senses) -> Command {
        let (feet, speed) = (rider.state.position, rider.state.world_velocity().length());
        (self.memory)
            .take_if(|it| it.feet.distance(feet) > LEAP + it.speed.max(speed) * rider.delta);
        let memory = self.memory.get_or_insert_with(|| {
            self.path.iter_mut().for_each(|path| path.locate(feet));
            Memory::new(rider)
        });
        (memory.feet, memory.speed) = (feet, speed);
        self.path.iter_mut().for_each(|path| path.keep_up(feet));

        let path = self.path.as_ref();
        let mut command = match rider.state.is_grounded() || rider.is_swimming {
            true => memory.walk(rider, senses, path),
            false => memory.ride(rider, senses, path),
        };
        if rider.state.is_on_ladder() {
            command = forward(memory.heading);
        }
        // Most tunings jump only on a new press.
        command.jump &= !memory.held_jump || rider.is_swimming;
        memory.held_jump = command.jump;
        command.pitch = pitch(rider);
        command
    }
}

impl Memory {
    fn new(rider: &Rider) -> Self {
        Self {
            feet: rider.state.position,
            speed: 0.0,
            heading: rider.travel().unwrap_or_else(|| rider.facing()),
            hands: Hands::default(),
            ramp: None,
            navigator: None,
            held_up: 0.0,
            held_jump: false,
        }
    }

    fn walk(&mut self, rider: &Rider, senses: &mut dyn Senses, path: Option<&Line>) -> Command {
        (self.ramp, self.navigator, self.hands) = Default::default();
        let way = match path {
            Some(path) => (path.heading(self.feet, rider.speed())).map(|heading| Way {
                heading,
                distance: path.remaining(),
            }),
            None => walking::way_to_finish(rider, senses),
        };
        let way = way.unwrap_or(Way {
            heading: self.heading,
            distance: f32::INFINITY,
        });
        if way.has_ended() {
            return Command {
                yaw: rider.state.yaw,
                ..Command::default()
            };
        }
        self.heading = way.heading;
        let is_held_up = rider.speed() < rider.tuning.ground_speed_limit / 4.0;
        self.held_up = if is_held_up {
            self.held_up + rider.delta
        } else {
            0.0
        };
        Command {
            jump: rider.is_swimming
                || self.held_up > PATIENCE
                || walking::wants_jump(rider, senses, way, path),
            ..forward(way.heading)
        }
    }

    fn ride(&mut self, rider: &Rider, senses: &mut dyn Senses, path: Option<&Line>) -> Command {
        if self.held_up > PATIENCE && rider.state.velocity.y > 0.0 {
            return forward(self.heading);
        }
        self.held_up = 0.0;
        let (heading, pace) = match path {
            Some(path) => (path.heading(self.feet, rider.speed()), Pace::Coast),
            None => self.find_way(rider, senses),
        };
        self.heading = heading.unwrap_or(self.heading);
        self.hands.steer(rider, self.heading, pace)
    }

    fn find_way(&mut self, rider: &Rider, senses: &mut dyn Senses) -> (Option<Vec3>, Pace) {
        (self.ramp.iter_mut()).for_each(|(trace, _)| trace.line.keep_up(self.feet));
        if let Some((left, _)) = self.ramp.take_if(|(trace, _)| !trace.holds(rider)) {
            self.heading = left.line.tangent(0.0).unwrap_or(self.heading);
        }
        if let Some(normal) = rider.ramp().filter(|_| self.ramp.is_none()) {
            let trace = Trace::begin(rider, senses, normal, self.heading);
            self.ramp = trace.map(|trace| (trace, Flick::default()));
        }
        if let Some((trace, flick)) = &mut self.ramp {
            self.navigator = None;
            trace.extend(rider, senses);
            let along = || trace.line.heading(self.feet, rider.speed());
            return (
                flick.heading(rider, senses, trace).or_else(along),
                Pace::Coast,
            );
        }
        if rider.ramp().is_some() {
            self.navigator = None;
            return (None, Pace::Coast);
        }
        let is_thrown = |travel: &Vec3| travel.dot(self.heading) < THROWN_OFF;
        let ahead = rider.travel().filter(is_thrown).unwrap_or(self.heading);
        let navigator = (self.navigator).get_or_insert_with(|| Navigator::new(rider, ahead));
        let aim = navigator.aim(rider, senses);
        (Some(aim.heading_at(self.feet)), aim.pace)
    }
}

fn forward(heading: Vec3) -> Command {
    Command {
        movement: Vec2::NEG_Y,
        yaw: plan::yaw_of(heading),
        ..Command::default()
    }
}

fn pitch(rider: &Rider) -> f32 {
    if rider.state.is_on_ladder() {
        return CLIMBING_PITCH;
    }
    let travel = libm::atan2f(rider.state.velocity.y, rider.speed().max(1.0));
    let wanted = RESTING_PITCH + PITCH_SHARE * travel;
    rider.state.pitch + (wanted - rider.state.pitch) * (PITCH_RATE * rider.delta).min(1.0)
}
