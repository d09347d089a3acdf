//! Telling followers and scripts of a fresh tick.

use std::cell::Cell;

use godot::meta::AsArg;
use godot::prelude::*;
use surf_movement::Event;
use surf_movement::logic::Cue;

use super::Simulation;
use super::followers::LiveTick;
use crate::data::SurfCommand;
use crate::support::convert::ToGodotVector;
use crate::volumes::Crossing;

/// A copy of what a tick has to tell, since a handler may run another.
#[derive(Default)]
pub(super) struct News {
    pub events: Vec<Event>,
    pub crossings: Vec<Crossing>,
    pub cues: Vec<Cue>,
}

impl News {
    pub fn gather(&mut self, events: &[Event], space: Rid, was_nudged: bool) {
        for event in events {
            match event {
                Event::Landed { .. } if was_nudged && !events.contains(&Event::Jumped) => continue,
                Event::CaughtUp(crossing) | Event::Crossed(crossing) => {
                    let Some(crossing) = Crossing::of(crossing, space) else {
                        continue;
                    };
                    self.crossings.push(crossing);
                }
                _ => {}
            }
            self.events.push(*event);
        }
    }
}

pub(super) struct Signals {
    /// The name of the signal of every tick, which is too slow to make each time.
    stepped: StringName,
    /// Kept for its buffers.
    spare: Cell<News>,
}

impl Default for Signals {
    fn default() -> Self {
        Self {
            stepped: "stepped".into(),
            spare: Cell::default(),
        }
    }
}

impl Signals {
    pub fn blank_news(&self) -> News {
        self.spare.take()
    }

    pub fn recycle(&self, mut news: News) {
        news.events.clear();
        news.crossings.clear();
        self.spare.set(news);
    }
}

impl Simulation {
    pub(super) fn announce(&self, tick: &LiveTick, news: &News, given: Option<&Gd<SurfCommand>>) {
        let announcements = self.abilities.turn.announcements.take();
        news.events.iter().for_each(|event| self.log(event, tick));
        self.tell_followers(tick);
        let mut crossings = news.crossings.iter();
        for event in &news.events {
            match event {
                Event::Hazard => self.emit("hazard_touched", &[]),
                Event::GotStuck => self.emit("got_stuck", &[]),
                Event::Jumped => self.emit("jumped", &[]),
                Event::Landed { fall_speed } => self.emit("landed", vslice![*fall_speed]),
                Event::SurfStarted => self.emit("surf_started", &[]),
                Event::SurfEnded => self.emit("surf_ended", &[]),
                Event::CaughtUp(_) | Event::Crossed(_) => {
                    if let Some(crossing) = crossings.next() {
                        crossing.emit(self.node.instance_id_unchecked());
                    }
                }
                Event::Teleported => self.emit("teleported", &[]),
                _ => {}
            }
        }
        for callable in announcements.iter().filter(|callable| callable.is_valid()) {
            callable.call(&[]);
        }
        let stepped = &self.signals.stepped;
        if self.node.is_instance_valid() && self.node.has_connections(stepped) {
            let command = given.map_or_else(|| SurfCommand::from_input(*tick.input), Gd::clone);
            self.emit(stepped, vslice![command, tick.delta]);
        }
    }

    fn log(&self, event: &Event, tick: &LiveTick) {
        let at = tick.state.position.to_godot();
        if *event == Event::GotStuck {
            let name = self.node.get_name();
            godot_warn!(
                "SurfCharacterBody3D: \"{name}\" is inside a solid at {at} and cannot get out."
            );
        } else if *event == Event::Undone {
            godot_error!("SurfCharacterBody3D: a tick at {at} overflowed, and was undone.");
        }
    }

    /// An earlier handler may have freed the body.
    pub fn emit(&self, signal: impl AsArg<StringName>, arguments: &[Variant]) {
        if self.node.is_instance_valid() {
            self.node.clone().emit_signal(signal, arguments);
        }
    }
}
