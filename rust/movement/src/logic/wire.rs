//! What joins a circuit's parts: when one has an event, others or the player get an order.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::route::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub on: On,
    /// An [`Order::Player`] needs none.
    pub targets: Vec<u32>,
    pub order: Order,
    /// With none, the order is carried out in the same tick.
    pub delay: f32,
    /// How many times it fires. With none there is no limit.
    pub times: Option<u32>,
}

impl Wire {
    pub fn new(on: On, targets: Vec<u32>, order: Order) -> Self {
        Self {
            on,
            targets,
            order,
            delay: 0.0,
            times: None,
        }
    }

    pub fn to_player(on: On, change: Change) -> Self {
        Self::new(on, Vec::new(), Order::Player(change))
    }

    #[must_use]
    pub fn after(mut self, delay: f32) -> Self {
        self.delay = delay;
        self
    }
}

/// An event of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum On {
    /// The level began, or was reset.
    Start,
    /// A locked part was used.
    Refused,
    Entered,
    Left,
    Triggered,
    Opening,
    Opened,
    Closing,
    Closed,
    Broken,
    /// Carries a counter's value.
    Value,
    HitMin,
    HitMax,
    /// From 0.
    Case(u8),
    Less,
    Equal,
    Greater,
    Passed,
    Failed,
    /// The part got [`Order::User`].
    User(u8),
}

/// A part ignores an order that means nothing to its kind. Where an order lacks its number, it
/// takes the value that the event carries, or zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// The part's own action; see [`Kind`](super::Kind).
    Trigger,
    Enable,
    Disable,
    /// Opens or closes a door, starts or stops a runner, and flips a compare's value. It switches
    /// any other part on or off.
    Toggle,
    Lock,
    Unlock,
    /// Off for good, with whatever rides it.
    Kill,
    /// Opens a door, or starts a runner as it last went.
    Open,
    /// Closes a door, or stops a runner.
    Close,
    /// Turns a runner or a conveyor round.
    Reverse,
    /// Sets a runner or a conveyor going at this multiple of its own speed, in its present direction.
    SetSpeed(Option<f32>),
    /// Starts a runner forwards or backwards.
    Go {
        is_forwards: bool,
    },
    /// Sends a door to this share of its travel.
    SetPosition(Option<f32>),
    /// Drops the part's delayed orders.
    Cancel,
    /// Starts a timer's wait again.
    Reset,
    /// Has a timer fire now, or a counter give its `Value`.
    Fire,
    Add(Option<f32>),
    Subtract(Option<f32>),
    Multiply(Option<f32>),
    Divide(Option<f32>),
    /// For a counter, case or compare, with the events that follow.
    SetValue(Option<f32>),
    /// For a counter or compare, with no event.
    SetQuietly(Option<f32>),
    User(u8),
    Player(Change),
}

/// What is done to the player, at the end of the tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    AddVelocity(Point),
    SetVelocity(Point),
    SetGravity(f32),
    SetTag {
        slot: u8,
        tag: String,
    },
    /// The player moves this many times as fast as time passes, until it is set again.
    TimeScale(f32),
    Speed(SpeedChange),
    /// Throws the player's centre at a point, to arrive when a straight flight at `speed` would.
    Throw {
        at: Point,
        speed: f32,
    },
    /// Takes away all velocity but a fall.
    KeepFall,
    /// The player leaves the way that the place faces at `speed`, or else as they came.
    Teleport {
        feet: Point,
        forward: Point,
        speed: Option<f32>,
    },
    /// Where [`Change::ToCheckpoint`] leads from now on. At first that is the level's start.
    SetCheckpoint {
        feet: Point,
        forward: Point,
    },
    ToCheckpoint {
        stops: bool,
    },
    /// Returns the player to the level's start, unless the game takes that over.
    Hazard,
}

/// Sets the velocity along some of a level's axes, and leaves the others alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedChange {
    /// At right angles to each other.
    pub axes: Vec<Axis>,
    /// In m/s, or a multiple of the present speed.
    pub speed: f32,
    pub is_multiple: bool,
    /// Adds to the velocity instead of replacing it.
    pub adds: bool,
    /// The direction is that of the axes, and not the player's own.
    pub launches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub direction: Point,
    /// Motion against `direction` is turned round.
    pub is_one_way: bool,
}

impl SpeedChange {
    /// `to_world` turns a direction from the level's axes.
    pub(crate) fn applied(&self, velocity: Vec3, to_world: impl Fn(Point) -> Vec3) -> Vec3 {
        let (mut present, mut heading) = (Vec3::ZERO, Vec3::ZERO);
        for axis in &self.axes {
            let direction = to_world(axis.direction).normalize_or_zero();
            let speed = velocity.dot(direction);
            present += direction * speed;
            heading += match (self.launches, axis.is_one_way) {
                (true, _) => direction,
                (false, true) => direction * speed.abs(),
                (false, false) => direction * speed,
            };
        }
        let measured = if self.launches { velocity } else { present };
        let speed = self.speed
            * if self.is_multiple {
                measured.length()
            } else {
                1.0
            };
        let kept = if self.adds {
            velocity
        } else {
            velocity - present
        };
        kept + heading.normalize_or_zero() * speed
    }
}
