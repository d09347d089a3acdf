//! How a ride ended, and that in words.

use std::fmt;

use glam::Vec3;
use surf_movement::runs::format_time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    Fell,
    Crashed,
    Stopped,
    OutOfTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// Since the rider left a start zone, or else since the ride began.
    pub seconds: f64,
    pub place: Vec3,
    /// The number of the last stage zone reached.
    pub stage: Option<i32>,
    /// Where the last flight before a failure began, and at what speed over the ground.
    pub takeoff: Option<(Vec3, f32)>,
    pub top_speed: f32,
}

impl Verdict {
    /// A few words, such as `Fell at 0:12.500`.
    pub fn headline(&self) -> String {
        let words = match self.outcome {
            Outcome::Finished => "Finished in",
            Outcome::Fell => "Fell at",
            Outcome::Crashed => "Crashed at",
            Outcome::Stopped => "Stopped at",
            Outcome::OutOfTime => "Still riding at",
        };
        format!("{words} {}", format_time(self.seconds))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let at = |Vec3 { x, y, z }| format!("({x:.1}, {y:.1}, {z:.1})");
        f.write_str(&self.headline())?;
        if self.outcome == Outcome::Finished {
            return write!(f, ", with a top speed of {:.1} m/s.", self.top_speed);
        }
        if let Some(stage) = self.stage {
            write!(f, ", in stage {stage}")?;
        }
        write!(f, ", at {}.", at(self.place))?;
        match self.takeoff {
            Some((place, speed)) => write!(f, " It took off from {} at {speed:.1} m/s.", at(place)),
            None => Ok(()),
        }
    }
}
