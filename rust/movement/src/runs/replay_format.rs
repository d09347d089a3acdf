//! The bytes of a replay. A frame stores only the inputs that changed, and how far the body was
//! from where its last two positions pointed, which is usually one byte an axis.

use glam::{IVec3, Vec2};

use super::{FileKind, Frame, LoadError, Replay, ReplayHeader, Setup, Stored};
use crate::Command;
use crate::logic::{Cue, PartId};
use crate::store::{Reader, Writer, require};

const JUMP: u8 = 1 << 0;
const CROUCH: u8 = 1 << 1;
const CROUCHING: u8 = 1 << 2;
const TELEPORTED: u8 = 1 << 3;
const NEW_MOVE: u8 = 1 << 4;
const NEW_YAW: u8 = 1 << 5;
const NEW_PITCH: u8 = 1 << 6;
const NEW_DELTA: u8 = 1 << 7;

/// Version 2 adds the setup, the buttons and the cues. A replay with none is still written as version 1.
const WITH_SETUP: u32 = 2;

const TIMED: u8 = 1 << 0;
const PRACTICE: u8 = 1 << 1;
/// The revision fills the rest of that byte, which the first release left at 0 and ignores.
const REVISION_SHIFT: u8 = 2;

impl Stored for Replay {
    const KIND: FileKind = FileKind::Replay;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        write_header(&self.header, self.revision, &mut out);
        out.count(self.ticks.len());
        let mut history = History::default();
        for frame in [&self.start].into_iter().chain(&self.ticks) {
            history.write(frame, &mut out);
        }
        let has_buttons = self.ticks.iter().any(|frame| frame.buttons != 0);
        if self.setup.is_empty() && self.cues.is_empty() && !has_buttons {
            return Self::KIND.seal(1, &out);
        }
        self.setup.write(&mut out);
        write_buttons(&self.ticks, &mut out);
        write_cues(&self.cues, &mut out);
        Self::KIND.seal(WITH_SETUP, &out)
    }

    fn from_bytes(file: &[u8]) -> Result<Self, LoadError> {
        let (version, mut input) = Self::KIND.open(file)?;
        let (header, revision) = read_header(&mut input)?;
        let count = input.count()?;
        require(count <= Self::MAX_TICKS, "it has over a million ticks")?;
        let mut history = History::default();
        let start = history.read(&mut input)?;
        require(start.delta == 0.0, "its first frame takes time")?;
        let mut ticks: Vec<_> = (0..count)
            .map(|_| history.read(&mut input))
            .collect::<Result<_, _>>()?;
        let can_be_stepped = |frame: &Frame| frame.delta > 0.0 && frame.delta <= 1.0;
        require(
            ticks.iter().all(can_be_stepped),
            "a tick's length is outside (0, 1]",
        )?;
        let (mut setup, mut cues) = Default::default();
        if version >= WITH_SETUP {
            setup = Setup::read(&mut input)?;
            read_buttons(&mut ticks, &mut input)?;
            cues = read_cues(&mut input)?;
        }
        input.finish()?;
        Ok(Self {
            header,
            setup,
            revision,
            start,
            ticks,
            cues,
        })
    }
}

fn flag(bit: u8, on: bool) -> u8 {
    if on { bit } else { 0 }
}

/// As runs: how many ticks, and the buttons held in them.
fn write_buttons(ticks: &[Frame], out: &mut Vec<u8>) {
    for run in ticks.chunk_by(|a, b| a.buttons == b.buttons) {
        out.count(run.len());
        out.varint(run[0].buttons.into());
    }
}

fn read_buttons(mut ticks: &mut [Frame], input: &mut Reader) -> Result<(), LoadError> {
    while !ticks.is_empty() {
        let (length, buttons) = (input.varint()?, input.varint()?);
        let run = (usize::try_from(length).ok())
            .and_then(|length| ticks.split_off_mut(..length))
            .ok_or(LoadError::Damaged("its buttons outlast its ticks"))?;
        for frame in run {
            frame.buttons = buttons as u32;
        }
    }
    Ok(())
}

/// They fill the rest of the file.
fn write_cues(cues: &[(usize, Cue)], out: &mut Vec<u8>) {
    for (tick, cue) in cues {
        out.count(*tick);
        cue.part.write(out);
        out.push(cue.starts.into());
    }
}

fn read_cues(input: &mut Reader) -> Result<Vec<(usize, Cue)>, LoadError> {
    let mut cues = Vec::new();
    while !input.0.is_empty() {
        let (tick, part) = (input.varint()? as usize, PartId::read(input)?);
        let starts = input.byte()? != 0;
        cues.push((tick, Cue { part, starts }));
    }
    let is_in_order = cues.is_sorted_by_key(|(tick, _)| *tick);
    require(is_in_order, "its cues are out of order")?;
    Ok(cues)
}

fn write_header(header: &ReplayHeader, revision: u8, out: &mut Vec<u8>) {
    out.counted(&header.course);
    out.counted(&header.physics_engine);
    out.counted(&header.tuning);
    out.counted(&header.start_state);
    let flags = flag(TIMED, header.run_time.is_some()) | flag(PRACTICE, header.practice);
    out.raw([flags | revision << REVISION_SHIFT]);
    out.raw(header.start_time.to_le_bytes());
    out.raw(header.run_time.unwrap_or(0.0).to_le_bytes());
}

fn read_header(input: &mut Reader) -> Result<(ReplayHeader, u8), LoadError> {
    let (course, physics_engine) = (input.text()?, input.text()?);
    let (tuning, start_state) = (input.counted()?.to_vec(), input.counted()?.to_vec());
    let flags = input.byte()?;
    let header = ReplayHeader {
        course,
        physics_engine,
        tuning,
        start_state,
        start_time: input.seconds()?,
        run_time: (flags & TIMED != 0).then_some(input.seconds()?),
        practice: flags & PRACTICE != 0,
    };
    Ok((header, flags >> REVISION_SHIFT))
}

/// What the frames so far predict of the next. Writer and reader keep it alike.
#[derive(Default)]
struct History {
    command: Command,
    delta: f64,
    time: f64,
    position: IVec3,
    travel: IVec3,
}

impl History {
    fn predicted(&self) -> IVec3 {
        self.position.wrapping_add(self.travel)
    }

    fn remember(&mut self, frame: &Frame) {
        self.command = frame.command;
        self.delta = frame.delta;
        self.time = frame.time;
        self.travel = frame.millimetres.wrapping_sub(self.position);
        self.position = frame.millimetres;
    }

    fn write(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let (now, before) = (frame.command, self.command);
        let flags_at = out.len();
        out.raw([flag(JUMP, now.jump)
            | flag(CROUCH, now.crouch)
            | flag(CROUCHING, frame.crouching)
            | flag(TELEPORTED, frame.teleported)]);
        // Comparing bytes keeps 0 and -0 apart, which a bit-exact replay needs.
        let mut if_changed = |bit: u8, now: &[u8], before: &[u8]| {
            if now != before {
                out[flags_at] |= bit;
                out.raw(now);
            }
        };
        let axes = |command: Command| command.movement.to_array().map(f32::to_le_bytes);
        if_changed(
            NEW_MOVE,
            axes(now).as_flattened(),
            axes(before).as_flattened(),
        );
        if_changed(NEW_YAW, &now.yaw.to_le_bytes(), &before.yaw.to_le_bytes());
        if_changed(
            NEW_PITCH,
            &now.pitch.to_le_bytes(),
            &before.pitch.to_le_bytes(),
        );
        if_changed(
            NEW_DELTA,
            &frame.delta.to_le_bytes(),
            &self.delta.to_le_bytes(),
        );
        for miss in frame.millimetres.wrapping_sub(self.predicted()).to_array() {
            out.varint(miss.into());
        }
        out.raw([frame.checksum]);
        self.remember(frame);
    }

    fn read(&mut self, input: &mut Reader) -> Result<Frame, LoadError> {
        let flags = input.byte()?;
        let has = |bit: u8| flags & bit != 0;
        let mut command = Command {
            jump: has(JUMP),
            crouch: has(CROUCH),
            ..self.command
        };
        if has(NEW_MOVE) {
            command.movement = Vec2::new(input.f32()?, input.f32()?);
        }
        if has(NEW_YAW) {
            command.yaw = input.f32()?;
        }
        if has(NEW_PITCH) {
            command.pitch = input.f32()?;
        }
        let delta = if has(NEW_DELTA) {
            input.f64()?
        } else {
            self.delta
        };
        let mut axis = || input.varint().map(|miss| miss as i32);
        let miss = IVec3::new(axis()?, axis()?, axis()?);
        let frame = Frame {
            command,
            buttons: 0,
            delta,
            time: self.time + delta,
            millimetres: self.predicted().wrapping_add(miss),
            checksum: input.byte()?,
            crouching: has(CROUCHING),
            teleported: has(TELEPORTED),
        };
        self.remember(&frame);
        Ok(frame)
    }
}
