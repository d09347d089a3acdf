//! What each volume does on being entered, stayed in and left.

use glam::Vec3;

use super::Passage;
use crate::volumes::medium::gravity_scale;
use crate::volumes::memory::{Cooldown, Delayed};
use crate::volumes::pad::Pad;
use crate::volumes::scene::{Scene, VolumeId};
use crate::volumes::shape::Shape;
use crate::volumes::travel::Crossing;
use crate::volumes::volume::{Action, Behavior, Effect, Event, Volume, bounded};

/// Effects beyond this many that wait at once are dropped, which bounds the saved state.
const MAX_DELAYED: usize = 256;
const PAD_SLOT: u64 = 0;

/// A change of velocity. They wait for the route's end, since a teleport decides which velocity
/// they start from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kick {
    Add(Vec3),
    Launch { pad: Pad, center: Vec3 },
    LimitHorizontal(f32),
}

impl Passage<'_> {
    pub(super) fn enter(&mut self, id: VolumeId, volume: &Volume) {
        self.report(id, volume, true);
        match volume.settings.behavior {
            Behavior::Impulse(change) => self.scratch.kicks.push(Kick::Add(change)),
            Behavior::Gravity { scale, kept: true } => self.memory.gravity_scale = scale,
            // One that held the body when the tick began has acted already.
            Behavior::Push(_) if self.now.progress > 0.0 => self.scratch.new_pushes.push(id),
            _ => {}
        }
        self.start_effects(volume, Event::Enter);
    }

    pub(super) fn stay(&mut self, volume: &Volume) {
        if let Behavior::Pad(pad) = volume.settings.behavior
            && self
                .memory
                .touch_mut(volume.name)
                .is_some_and(|touch| !touch.launched)
        {
            self.launch(volume, pad);
        }
        for (slot, effect) in (PAD_SLOT + 1..).zip(&volume.settings.effects) {
            if let Event::Stay { interval } = effect.event
                && !self.memory.is_cooling(volume.name, slot)
            {
                self.cool(volume, slot, interval);
                self.start(effect);
            }
        }
    }

    pub(super) fn exit(&mut self, id: VolumeId, volume: &Volume) {
        self.report(id, volume, false);
        match volume.settings.behavior {
            Behavior::Push(push) if self.scratch.new_pushes.contains(&id) => {
                self.scratch.new_pushes.retain(|new| *new != id);
                self.memory.passed_push += bounded(push);
            }
            Behavior::ExitSpeedLimit(limit) if self.has_travelled(volume) => {
                self.scratch.kicks.push(Kick::LimitHorizontal(limit))
            }
            _ => {}
        }
        self.start_effects(volume, Event::Exit);
    }

    /// Continuous pads launch again at the end of every tick that leaves the body in them.
    pub(super) fn relaunch(&mut self, scene: &Scene, nearby: &[VolumeId]) {
        for (_, volume) in scene.each(nearby) {
            if let Behavior::Pad(
                pad @ Pad {
                    continuous: true, ..
                },
            ) = volume.settings.behavior
                && volume.settings.admits(&self.memory.tags)
                && self.memory.is_touching(volume.name)
            {
                self.launch(volume, pad);
            }
        }
    }

    fn launch(&mut self, volume: &Volume, pad: Pad) {
        if self.memory.is_cooling(volume.name, PAD_SLOT) {
            return;
        }
        if let Some(touch) = self.memory.touch_mut(volume.name) {
            touch.launched = true;
        }
        self.cool(volume, PAD_SLOT, pad.rearm_time);
        self.scratch.kicks.push(Kick::Launch {
            pad,
            center: Shape::center_of(&volume.shapes),
        });
    }

    /// Nothing fires twice in a tick, however short its wait.
    fn cool(&mut self, volume: &Volume, slot: u64, wait: f32) {
        let due = (self.time + wait).max(self.input.delta.max(self.time.next_up()));
        self.memory.cooldowns.push(Cooldown {
            volume: volume.name,
            slot,
            due,
        });
    }

    /// Whether the body's own motion or a teleport volume, and not a script, led to this crossing.
    fn has_travelled(&self, volume: &Volume) -> bool {
        let was_put = self.scratch.began_placed && self.scratch.taken.is_empty();
        volume.settings.active && (self.now.progress > 0.0 || !was_put)
    }

    fn report(&mut self, id: VolumeId, volume: &Volume, entered: bool) {
        self.scratch.crossings.push(Crossing {
            volume: id,
            entered,
            travelled: self.has_travelled(volume),
            fraction: self.now.fraction,
        });
    }

    fn start_effects(&mut self, volume: &Volume, event: Event) {
        for effect in volume
            .settings
            .effects
            .iter()
            .filter(|effect| effect.event == event)
        {
            self.start(effect);
        }
    }

    fn start(&mut self, effect: &Effect) {
        if effect.delay <= 0.0 {
            self.act(effect.action);
        } else if self.memory.delayed.len() < MAX_DELAYED {
            self.memory.delayed.push(Delayed {
                action: effect.action,
                due: self.time + effect.delay,
            });
        }
    }

    /// Ends the waits, and does the delayed actions, whose time has come.
    pub(super) fn end_timers(&mut self) {
        let time = self.time;
        self.memory.cooldowns.retain(|cooldown| cooldown.due > time);
        while let Some(index) = self
            .memory
            .delayed
            .iter()
            .position(|delayed| delayed.due <= time)
        {
            let action = self.memory.delayed.remove(index).action;
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::AddVelocity(change) => self.scratch.kicks.push(Kick::Add(change)),
            lasting => self.memory.keep(lasting),
        }
    }

    /// Spends the waiting kicks on a velocity.
    pub(super) fn kicked(&mut self, scene: &Scene, feet: Vec3, velocity: Vec3) -> Vec3 {
        let entered = self.memory.entered();
        let around = entered.filter_map(|touch| scene.get(scene.find(touch.volume)?));
        let gravity = self.input.tuning.gravity * gravity_scale(around, |_| true, self.memory);
        self.scratch
            .kicks
            .drain(..)
            .fold(velocity, |velocity, kick| match kick {
                Kick::Add(change) => bounded(velocity + change),
                Kick::Launch { pad, center } => {
                    bounded(pad.launch(center, feet, velocity, gravity))
                }
                Kick::LimitHorizontal(limit) => velocity
                    .with_y(0.0)
                    .clamp_length_max(limit)
                    .with_y(velocity.y),
            })
    }
}
