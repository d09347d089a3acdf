//! A move in progress.

use glam::Vec3;

use crate::Path;
use crate::model::{Surface, Surfaces};

/// The moment at which a falling body became a walker.
#[derive(Clone, Copy)]
pub(crate) struct Touchdown {
    pub position: Vec3,
    pub velocity: Vec3,
    pub ground: Surface,
    pub path_len: usize,
}

/// A move in progress.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    pub position: Vec3,
    /// Horizontal while there is a `footing`, which supplies the rise.
    pub velocity: Vec3,
    pub footing: Option<Surface>,
    pub known: Surfaces,
    pub path: Path,
    /// The tick's length, and the share of it that is spent.
    pub delta: f32,
    pub elapsed: f32,
    /// How much vertical speed changes during the tick, around the `velocity` at its middle.
    pub fall_per_tick: f32,
    /// Whether meeting walkable ground is a consistent landing, or a contact like any other.
    pub lands: bool,

    pub touchdown: Option<Touchdown>,
    /// The speed of the fall when it met walkable ground.
    pub fall_speed: Option<f32>,
    /// Everything that turned the body.
    pub met: Surfaces,
    /// A sweep met something that was not foreseen.
    pub has_discovered: bool,
    /// The world had to push the hull out of something.
    pub overlapped: bool,
    /// How far a step lifted the body.
    pub stepped: f32,
}

impl Travel {
    pub fn new(position: Vec3, velocity: Vec3, known: Surfaces, path: Path, delta: f32) -> Self {
        Self {
            position,
            velocity,
            footing: None,
            known,
            path,
            delta,
            elapsed: 0.0,
            fall_per_tick: 0.0,
            lands: false,
            touchdown: None,
            fall_speed: None,
            met: Surfaces::default(),
            has_discovered: false,
            overlapped: false,
            stepped: 0.0,
        }
    }

    /// Moves without spending time.
    pub fn shift(&mut self, by: Vec3) {
        self.position += by;
        self.path
            .extend_to(self.position, self.elapsed, self.velocity);
    }

    /// Moves by `motion`, which takes `share` of the time that is left.
    pub(super) fn spend(&mut self, motion: Vec3, share: f32, velocity: Vec3) {
        self.position += motion;
        self.elapsed += (1.0 - self.elapsed) * share;
        self.path.extend_to(self.position, self.elapsed, velocity);
    }
}
