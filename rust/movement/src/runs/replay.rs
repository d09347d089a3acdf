//! A recorded run: commands to verify it, and positions to play it anywhere.

use std::f32::consts::{PI, TAU};
use std::fmt;

use glam::{IVec3, Vec3};

use super::setup::Setup;
use crate::logic::Cue;
use crate::{Command, Input};

const MILLIMETRES: f64 = 1000.0;

/// What a replay was recorded with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReplayHeader {
    pub course: String,
    pub physics_engine: String,
    /// Kept as bytes, so that a ghost still plays in a release that cannot use them.
    pub tuning: Vec<u8>,
    pub start_state: Vec<u8>,
    /// What the run's timer showed at the first frame.
    pub start_time: f64,
    pub run_time: Option<f64>,
    pub practice: bool,
}

/// The body as a tick left it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot {
    pub position: Vec3,
    pub velocity: Vec3,
    pub crouching: bool,
    pub teleported: bool,
}

impl Snapshot {
    fn millimetres(&self) -> IVec3 {
        (self.position.as_dvec3() * MILLIMETRES).round().as_ivec3()
    }

    /// Shows a difference in the last bit, which the rounded position would hide for many ticks.
    fn checksum(&self) -> u8 {
        let mut hasher = crc32fast::Hasher::new();
        for number in [self.position, self.velocity]
            .iter()
            .flat_map(Vec3::to_array)
        {
            hasher.update(&number.to_le_bytes());
        }
        hasher.finalize() as u8
    }
}

/// A command and where it led.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub command: Command,
    pub delta: f64,
    pub(super) buttons: u32,
    /// Seconds since the first frame.
    pub(super) time: f64,
    pub(super) millimetres: IVec3,
    pub(super) checksum: u8,
    pub(super) crouching: bool,
    pub(super) teleported: bool,
}

impl Frame {
    fn new(input: Input, delta: f64, time: f64, after: Snapshot) -> Self {
        Self {
            command: input.command,
            buttons: input.buttons,
            delta,
            time,
            millimetres: after.millimetres(),
            checksum: after.checksum(),
            crouching: after.crouching,
            teleported: after.teleported,
        }
    }

    pub fn input(&self) -> Input {
        Input::new(self.command, self.buttons)
    }

    pub fn position(&self) -> Vec3 {
        (self.millimetres.as_dvec3() / MILLIMETRES).as_vec3()
    }
}

/// Where a ghost is at some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub crouching: bool,
}

/// The first tick at which running a replay's commands left its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub tick: usize,
    pub recorded: Vec3,
    pub found: Vec3,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tick,
            recorded,
            found,
        } = self;
        write!(
            f,
            "first differs at tick {tick}: it recorded {recorded:.3}, and its commands lead to {found:.3}"
        )?;
        if recorded.abs_diff_eq(*found, (1.0 / MILLIMETRES) as f32) {
            f.write_str(" with another velocity or rounding")?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: ReplayHeader,
    pub setup: Setup,
    pub(super) revision: u8,
    /// Where recording began. Only the view of its command means anything.
    pub(super) start: Frame,
    pub(super) ticks: Vec<Frame>,
    /// The game's orders to movers, in order, each with the index of the tick that carried it out.
    pub(super) cues: Vec<(usize, Cue)>,
}

impl Default for Replay {
    fn default() -> Self {
        Self::new(
            ReplayHeader::default(),
            Command::default(),
            Snapshot::default(),
        )
    }
}

impl Replay {
    /// Keeps even the least compressible replay under the size limit of its file.
    pub const MAX_TICKS: usize = 1_000_000;
    /// Raised by each release in which the same tuning and commands may give another path.
    const REVISION: u8 = 1;

    pub fn new(header: ReplayHeader, view: Command, start: Snapshot) -> Self {
        Self {
            header,
            setup: Setup::default(),
            revision: Self::REVISION,
            start: Frame::new(view.into(), 0.0, 0.0, start),
            ticks: Vec::new(),
            cues: Vec::new(),
        }
    }

    /// Adds a tick, or returns false if the replay is full.
    #[must_use]
    pub fn record(&mut self, command: Command, delta: f64, after: Snapshot) -> bool {
        self.record_input(command.into(), delta, after)
    }

    /// As [`Replay::record`], with buttons.
    #[must_use]
    pub fn record_input(&mut self, input: Input, delta: f64, after: Snapshot) -> bool {
        let has_room = self.ticks.len() < Self::MAX_TICKS;
        if has_room {
            let time = self.duration() + delta;
            self.ticks.push(Frame::new(input, delta, time, after));
        }
        has_room
    }

    /// Such a replay still plays, but its commands may no longer lead along its path.
    pub fn is_from_earlier_release(&self) -> bool {
        self.revision < Self::REVISION
    }

    pub fn ticks(&self) -> &[Frame] {
        &self.ticks
    }

    #[doc(hidden)]
    pub fn cues_of(&self, tick: usize) -> impl Iterator<Item = Cue> {
        let later = &self.cues[self.cues.partition_point(|(at, _)| *at < tick)..];
        (later.iter()).map_while(move |&(at, cue)| (at == tick).then_some(cue))
    }

    pub fn duration(&self) -> f64 {
        self.ticks.last().map_or(0.0, |frame| frame.time)
    }

    /// Blends the two frames around `time`, but never across a teleport.
    pub fn pose_at(&self, time: f64) -> Pose {
        let next = (self.ticks.partition_point(|frame| frame.time <= time))
            .min(self.ticks.len().saturating_sub(1));
        let from = next
            .checked_sub(1)
            .map_or(&self.start, |at| &self.ticks[at]);
        let to = self.ticks.get(next).unwrap_or(from);
        let (from, to) = match to.teleported {
            true if time >= to.time => (to, to),
            true => (from, from),
            false => (from, to),
        };
        let span = to.time - from.time;
        let rate = if span > 0.0 { span.recip() } else { 0.0 };
        let weight = ((time - from.time) * rate).clamp(0.0, 1.0) as f32;
        let travel = to.position() - from.position();
        Pose {
            position: from.position() + travel * weight,
            velocity: travel * rate as f32,
            yaw: from.command.yaw + turn_between(from.command.yaw, to.command.yaw) * weight,
            pitch: from.command.pitch + (to.command.pitch - from.command.pitch) * weight,
            crouching: from.crouching,
        }
    }

    /// Gives `step` each command and delta in turn, until what it returns is not what was recorded.
    pub fn first_difference(
        &self,
        mut step: impl FnMut(Command, f64) -> Snapshot,
    ) -> Option<Difference> {
        self.rerun(|input, delta| step(input.command, delta))
    }

    /// As [`Replay::first_difference`], with buttons.
    pub fn rerun(&self, mut step: impl FnMut(Input, f64) -> Snapshot) -> Option<Difference> {
        self.ticks.iter().enumerate().find_map(|(tick, frame)| {
            let after = step(frame.input(), frame.delta);
            let same =
                after.millimetres() == frame.millimetres && after.checksum() == frame.checksum;
            (!same).then(|| Difference {
                tick,
                recorded: frame.position(),
                found: after.position,
            })
        })
    }
}

/// The shorter way round from one yaw to another.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to.rem_euclid(TAU) - from.rem_euclid(TAU) + PI).rem_euclid(TAU) - PI
}
