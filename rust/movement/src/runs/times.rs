//! The result of a run, as it is stored and shown.

use super::{FileKind, LoadError, Stored};
use crate::store::{Flaw, Reader, Writer};

/// Seconds from the start of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunTimes {
    pub total: f64,
    /// Stage numbers and when each was reached, in that order.
    pub splits: Vec<(i32, f64)>,
}

impl RunTimes {
    pub fn split(&self, stage: i32) -> Option<f64> {
        let found = self.splits.iter().find(|(number, _)| *number == stage);
        found.map(|&(_, time)| time)
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.raw(self.total.to_le_bytes());
        out.count(self.splits.len());
        for (stage, time) in &self.splits {
            out.raw(stage.to_le_bytes());
            out.raw(time.to_le_bytes());
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Flaw> {
        let total = input.seconds()?;
        let splits = (0..input.count()?)
            .map(|_| Ok((i32::from_le_bytes(input.array()?), input.seconds()?)))
            .collect::<Result<_, Flaw>>()?;
        Ok(Self { total, splits })
    }
}

impl Stored for RunTimes {
    const KIND: FileKind = FileKind::BestTime;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        Self::KIND.seal(1, &out)
    }

    fn from_bytes(file: &[u8]) -> Result<Self, LoadError> {
        let (_, mut input) = Self::KIND.open(file)?;
        let times = Self::read(&mut input)?;
        input.finish()?;
        Ok(times)
    }
}

/// `1:02.345`, with hours once there are some. Empty if `seconds` is not finite.
pub fn format_time(seconds: f64) -> String {
    Clock::new(seconds).map_or_else(String::new, |clock| {
        let sign = if clock.negative { "-" } else { "" };
        format!("{sign}{}", clock.with_minutes())
    })
}

/// `-0.120` or `+1:02.345`. Empty if `seconds` is not finite.
pub fn format_difference(seconds: f64) -> String {
    Clock::new(seconds).map_or_else(String::new, |clock| {
        let sign = if clock.negative { '-' } else { '+' };
        match clock.seconds {
            0..60 => format!("{sign}{}.{:03}", clock.seconds, clock.milliseconds),
            _ => format!("{sign}{}", clock.with_minutes()),
        }
    })
}

struct Clock {
    negative: bool,
    seconds: u64,
    milliseconds: u64,
}

impl Clock {
    fn new(seconds: f64) -> Option<Self> {
        let milliseconds = (seconds.abs() * 1000.0).round() as u64;
        seconds.is_finite().then_some(Self {
            negative: seconds < 0.0 && milliseconds > 0,
            seconds: milliseconds / 1000,
            milliseconds: milliseconds % 1000,
        })
    }

    fn with_minutes(&self) -> String {
        let minutes = self.seconds / 60;
        let rest = format!("{:02}.{:03}", self.seconds % 60, self.milliseconds);
        match minutes / 60 {
            0 => format!("{minutes}:{rest}"),
            hours => format!("{hours}:{:02}:{rest}", minutes % 60),
        }
    }
}
