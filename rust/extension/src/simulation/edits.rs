//! Changing a character from outside its tick.

use std::cell::RefMut;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use surf_movement::runs::{Origin, Timer};
use surf_movement::volumes::LastingEffects;
use surf_movement::{Character, DecodeError, State};

use super::abilities::Variables;
use super::stage::Switches;
use super::{Core, Simulation};
use crate::support::convert::ToGlam;
use crate::support::shared::Shared;

/// What was asked for in mid-tick, and waits for its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Late {
    pub impulse: Option<Vec3>,
    pub view: Option<(f32, f32)>,
}

/// Why a state was not loaded. A call in mid-tick has already been logged.
pub enum Refusal {
    MidTick,
    Bytes(DecodeError),
}

impl Simulation {
    /// In mid-tick it logs one error, which names `method` and any ability that called it.
    pub(super) fn between_ticks(&self, method: &str) -> Option<RefMut<'_, Core>> {
        let core = self.core.try_borrow_mut().ok();
        if core.is_none() {
            let complaint = format!("called {method} on its body in mid-tick, which was ignored");
            if !self.abilities.turn.complain(&complaint) {
                godot_error!("SurfCharacterBody3D.{method}: the body is in the middle of a tick.");
            }
        }
        core
    }

    /// Changes the character, and the node with it. `None` in mid-tick.
    pub fn edit<T>(&self, method: &str, change: impl FnOnce(&mut Character) -> T) -> Option<T> {
        let (mut core, mut node) = (self.between_ticks(method)?, self.node.clone());
        core.take_in(&node, node.is_inside_tree());
        let result = change(&mut core.character);
        self.state.set(*core.character.state());
        core.write_out(&mut node);
        Some(result)
    }

    /// `change` must be finite.
    pub fn apply_impulse(&self, change: Vec3) {
        if self.abilities.turn.is_in_hook() {
            self.abilities.turn.apply_impulse(change);
        } else if self.core.try_borrow().is_err() {
            let mut late = self.late.get();
            *late.impulse.get_or_insert_default() += change;
            self.late.set(late);
        } else {
            self.edit("apply_impulse", |it| it.state_mut().apply_impulse(change));
        }
    }

    pub fn set_view(&self, yaw: f32, pitch: f32) {
        let view = (yaw, pitch.clamp(-State::PITCH_LIMIT, State::PITCH_LIMIT));
        let Ok(mut core) = self.core.try_borrow_mut() else {
            let view = Some(view);
            return self.late.update(|late| Late { view, ..late });
        };
        let state = core.character.state_mut();
        (state.yaw, state.pitch) = view;
        self.state.set(*state);
    }

    /// The view, with any turn that waits for the end of this tick.
    pub fn view(&self) -> (f32, f32) {
        let State { yaw, pitch, .. } = self.state();
        self.late.get().view.unwrap_or((yaw, pitch))
    }

    /// Returns false in mid-tick.
    pub fn teleport(&self, to: Vector3) -> bool {
        let done = self.edit("teleport", |character| character.place(to.to_glam()));
        done.map(|()| self.cut()).is_some()
    }

    /// Returns false in mid-tick.
    pub fn respawn(&self) -> bool {
        let spawn = self.spawn.get().unwrap_or_else(|| self.pose());
        self.roster();
        let done = self.edit("respawn", |character| {
            character.respawn(spawn.position.to_glam());
            self.abilities.reset();
        });
        if done.is_some() {
            self.set_view(spawn.yaw, spawn.pitch);
            self.cut();
        }
        done.is_some()
    }

    pub fn has_lasting_effects(&self) -> bool {
        (self.core.try_borrow()).is_ok_and(|core| core.character.has_lasting_effects())
    }

    /// None in mid-tick.
    pub fn lasting_effects(&self) -> LastingEffects {
        (self
            .core
            .try_borrow()
            .map(|core| core.character.lasting_effects()))
        .unwrap_or_default()
    }

    pub fn set_lasting_effects(&self, effects: &LastingEffects) {
        if let Ok(mut core) = self.core.try_borrow_mut() {
            core.character.set_lasting_effects(effects);
        }
    }

    /// The body has jumped to another place, which nothing may smooth over.
    pub fn cut(&self) {
        self.history.update(|history| history.with_cut());
        self.trail.update(|trail| trail.cut());
        self.node.clone().reset_physics_interpolation();
    }

    /// Empty in mid-tick.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&self.timers.section())
    }

    /// A state that leaves timers alone when it is loaded. Empty in mid-tick.
    pub fn save_untimed(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// Equal on a client and a server whose timers agree. `None` with no timer.
    pub fn timer_digest(&self) -> Option<u32> {
        let section = self.timers.section();
        (!section.is_empty()).then(|| Timer::digest(&section))
    }

    fn save_with(&self, timers: &[u8]) -> Vec<u8> {
        let (roster, node) = (self.roster(), &self.node);
        let Some(mut core) = self.between_ticks("save_state") else {
            return Vec::new();
        };
        core.take_in(node, node.is_inside_tree());
        self.state.set(*core.character.state());
        core.character.save_timed(&mut Variables(&roster), timers)
    }

    pub fn restore(&self, method: &str, bytes: &[u8]) -> Result<(), Refusal> {
        self.restore_from(Origin::Game, method, bytes)
    }

    /// Takes the timers just as the server has them. A jump in the count of ticks is then no quick load.
    pub fn restore_from_server(&self, bytes: &[u8]) -> Result<(), Refusal> {
        self.restore_from(Origin::Server, "load_state", bytes)
    }

    fn restore_from(&self, origin: Origin, method: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let roster = self.roster();
        let restore = |character: &mut Character| {
            character.restore_timed(bytes, &mut Variables(&roster), Timer::read_all)
        };
        let result = self.edit(method, restore).ok_or(Refusal::MidTick)?;
        let timers = result.map_err(Refusal::Bytes)?;
        if !self.is_rehearsing.get() {
            self.timers.load(timers, self.state().tick, origin);
        }
        if !Engine::singleton().is_editor_hint() {
            self.prepare();
            self.sense();
        }
        Ok(())
    }

    /// Lends `trial` the simulation, silent and at `start` under `tuning`, and then puts it back.
    pub fn rehearse<T>(
        &self,
        tuning: surf_movement::Tuning,
        start: &[u8],
        trial: impl FnOnce() -> T,
    ) -> Result<T, Refusal> {
        drop(self.between_ticks("verify").ok_or(Refusal::MidTick)?);
        let state = self.save_untimed();
        let was_rehearsing = self.is_rehearsing.replace(true);
        let kept = (self.history.get(), self.trail.get(), self.spawn.get());
        let tuning = self.tuning.replace(Shared::new(tuning));
        let cues = self.cues.replace(Vec::new());
        let switches = self.switches.replace(Switches {
            resimulating: true,
            noclip: false,
            ..self.switches.get()
        });

        let outcome = self.restore("verify", start).map(|()| trial());

        self.tuning.replace(tuning);
        self.cues.replace(cues);
        self.switches.set(switches);
        let put_back = self.restore("verify", &state);
        self.is_rehearsing.set(was_rehearsing);
        self.history.set(kept.0);
        self.trail.set(kept.1);
        self.spawn.set(kept.2);
        put_back.and(outcome)
    }
}
