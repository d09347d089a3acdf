//! A character as bytes: its state, tagged sections for what hooks need, and its volume memory.

use super::Character;
use super::colliders::Trust;
use super::hooks::Hooks;
use super::input::Input;
use crate::logic::Playthrough;
use crate::model::Contacts;
use crate::store::{Reader, Sections, Tag, Writer};
use crate::volumes::Memory;
use crate::{Command, DecodeError, State};

impl Character {
    /// Everything that the next tick depends on, except the rules and the world.
    pub fn save(&self, hooks: &mut dyn Hooks) -> Vec<u8> {
        self.save_timed(hooks, &[])
    }

    /// As [`Character::save`], with a section for the timers that follow it.
    pub fn save_timed(&self, hooks: &mut dyn Hooks, timers: &[u8]) -> Vec<u8> {
        let [mut memory, mut buttons, mut contacts, mut hooked, mut level] = Default::default();
        self.playthrough.write(&mut level);
        self.tracker.memory.write(&mut memory);
        if hooks.is_active() {
            write_held(&self.previous, &mut buttons);
            self.contacts.write(&mut contacts);
        }
        hooks.save(&mut hooked);
        let sections = Sections::default()
            .with(Tag::Buttons, &buttons)
            .with(Tag::Contacts, &contacts)
            .with(Tag::Hooks, &hooked)
            .with(Tag::Timers, timers)
            .with(Tag::Level, &level);
        self.state.write(sections, &memory)
    }

    /// Takes back what [`Character::save`] returned. An error leaves everything as it was.
    pub fn restore(&mut self, bytes: &[u8], hooks: &mut dyn Hooks) -> Result<(), DecodeError> {
        self.restore_timed(bytes, hooks, |_| Ok(()))
    }

    /// As [`Character::restore`], and returns what `read_timers` makes of the timers' section.
    pub fn restore_timed<T>(
        &mut self,
        bytes: &[u8],
        hooks: &mut dyn Hooks,
        read_timers: impl FnOnce(&[u8]) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        let (state, sections, memory) = State::read(bytes)?;
        let memory = Memory::from_bytes(memory)?;
        let previous = read_held(sections.get(Tag::Buttons))?;
        let contacts = Contacts::read(sections.get(Tag::Contacts))?;
        let playthrough = Playthrough::read(sections.get(Tag::Level))?;
        let timers = read_timers(sections.get(Tag::Timers))?;
        hooks.restore(sections.get(Tag::Hooks))?;
        (self.state, self.tracker.memory) = (state, memory);
        (self.previous, self.contacts) = (previous, contacts);
        self.playthrough = playthrough;
        self.trust = Trust::Doubted;
        Ok(timers)
    }
}

fn write_held(held: &Input, out: &mut Vec<u8>) {
    let Command { jump, crouch, .. } = held.command;
    let bits = i64::from(held.buttons) << 2 | i64::from(crouch) << 1 | i64::from(jump);
    if bits != 0 {
        out.varint(bits);
    }
}

fn read_held(bytes: &[u8]) -> Result<Input, DecodeError> {
    let mut reader = Reader(bytes);
    let bits = if bytes.is_empty() {
        0
    } else {
        reader.varint()?
    };
    reader.finish()?;
    let command = Command {
        jump: bits & 1 != 0,
        crouch: bits & 2 != 0,
        ..Command::default()
    };
    Ok(Input::new(command, (bits >> 2) as u32))
}
