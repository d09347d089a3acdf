//! A timer as part of a saved state. Equal timers give equal bytes.

use super::{Counts, Finish, Run, Timer};
use crate::DecodeError;
use crate::runs::conditions::Conditions;
use crate::runs::times::RunTimes;
use crate::store::{Flaw, Reader, Writer, require};
use crate::volumes::LastingEffects;

/// Far more than a level has of tracks or stages, and it keeps a stranger's state quick to count.
const LONGEST_LIST: usize = 4096;

impl Timer {
    /// Appends the timer to a state's timer section, which holds one for each timer of the body.
    pub fn write(&self, out: &mut Vec<u8>) {
        let flags = [
            self.shows_finish,
            self.practice,
            self.just_respawned,
            self.is_affected,
        ];
        out.push((flags.iter().rev()).fold(0, |bits, flag| bits << 1 | u8::from(*flag)));
        out.counted(&self.track);
        write_conditions(self.conditions, out);
        for count in [self.counts.starts, self.counts.finishes, self.counts.others] {
            out.varint(count.into());
        }
        for tracks in [&self.waiting, &self.unfair] {
            out.count(tracks.len());
            tracks.iter().for_each(|track| out.counted(track));
        }
        out.count(self.baselines.len());
        for (track, effects) in &self.baselines {
            out.counted(track);
            out.counted(effects.to_bytes());
        }
        out.count(self.runs.len());
        for run in &self.runs {
            out.varint(run.number.into());
            run.times.write(out);
            out.counted(&run.track);
            out.push(run.practice.into());
            out.varint(run.ticks.into());
            out.raw(run.offset.to_le_bytes());
        }
        out.count(self.finishes.len());
        for finish in &self.finishes {
            out.counted(&finish.track);
            write_conditions(finish.conditions, out);
            finish.times.write(out);
            out.push(finish.practice.into());
            out.varint(finish.run.into());
            out.varint(finish.tick as i64);
        }
    }

    /// The timers of a state's timer section, in the order in which they were written.
    pub fn read_all(section: &[u8]) -> Result<Vec<Self>, DecodeError> {
        let (mut input, mut timers) = (Reader(section), Vec::new());
        while !input.0.is_empty() {
            timers.push(Self::read(&mut input)?);
        }
        Ok(timers)
    }

    /// A checksum of a timer section.
    pub fn digest(section: &[u8]) -> u32 {
        crc32fast::hash(section)
    }

    fn read(input: &mut Reader) -> Result<Self, DecodeError> {
        let flags = input.byte()?;
        let [shows_finish, practice, just_respawned, is_affected] =
            [0, 1, 2, 3].map(|bit| flags >> bit & 1 == 1);
        Ok(Self {
            shows_finish,
            practice,
            just_respawned,
            is_affected,
            track: input.text()?,
            conditions: read_conditions(input)?,
            counts: Counts {
                starts: read_u32(input)?,
                finishes: read_u32(input)?,
                others: read_u32(input)?,
            },
            waiting: read_list(input, |input| Ok(input.text()?))?,
            unfair: read_list(input, |input| Ok(input.text()?))?,
            baselines: read_list(input, |input| {
                Ok((input.text()?, LastingEffects::from_bytes(input.counted()?)?))
            })?,
            runs: read_list(input, |input| {
                Ok(Run {
                    number: read_u32(input)?,
                    times: read_times(input)?,
                    track: input.text()?,
                    practice: input.byte()? != 0,
                    ticks: read_u32(input)?,
                    offset: input.f64()?,
                })
            })?,
            finishes: read_list(input, |input| {
                Ok(Finish {
                    track: input.text()?,
                    conditions: read_conditions(input)?,
                    times: read_times(input)?,
                    practice: input.byte()? != 0,
                    run: read_u32(input)?,
                    tick: input.varint()? as u64,
                })
            })?,
        })
    }
}

fn write_conditions(conditions: Conditions, out: &mut Vec<u8>) {
    out.raw(conditions.tuning.to_le_bytes());
    out.raw(conditions.tick_length.to_le_bytes());
}

fn read_conditions(input: &mut Reader) -> Result<Conditions, Flaw> {
    let (tuning, tick_length) = (u32::from_le_bytes(input.array()?), input.seconds()?);
    require(tick_length <= 1.0, "a timer's tick is over a second long")?;
    Ok(Conditions {
        tuning,
        tick_length,
    })
}

fn read_times(input: &mut Reader) -> Result<RunTimes, Flaw> {
    let times = RunTimes::read(input)?;
    require(
        times.splits.len() <= LONGEST_LIST,
        "a run has over 4096 splits",
    )
    .map(|()| times)
}

fn read_u32(input: &mut Reader) -> Result<u32, Flaw> {
    u32::try_from(input.varint()?).or(Err(Flaw::Damaged("a timer's count is out of range")))
}

fn read_list<T>(
    input: &mut Reader,
    read: impl Fn(&mut Reader) -> Result<T, DecodeError>,
) -> Result<Vec<T>, DecodeError> {
    let count = input.count()?;
    require(count <= LONGEST_LIST, "a timer has over 4096 tracks")?;
    (0..count).map(|_| read(input)).collect()
}
