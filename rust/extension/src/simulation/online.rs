//! What netcode needs of a simulation.

use godot::prelude::*;
use surf_movement::net::Digest;
use surf_movement::{Appearance, Input};

use super::Simulation;
use super::abilities::Variables;
use crate::support::convert::ToGlam;

impl Simulation {
    /// Equal on two peers that agree about the body.
    pub fn digest(&self) -> Digest {
        let roster = self.roster();
        let character = (self.core.try_borrow())
            .map_or(0, |core| core.character.checksum(&mut Variables(&roster)));
        Digest::new(character, self.timer_digest())
    }

    /// Runs ticks again, silently, from a state that came from another process.
    pub fn replay(&self, inputs: &[Input], delta: f64) {
        if let Ok(mut core) = self.core.try_borrow_mut() {
            core.character.distrust_colliders();
        }
        let was_resimulating = self.switches.get().resimulating;
        self.switch(|switches| switches.resimulating = true);
        for input in inputs {
            self.run(*input, None, delta);
            if self.is_lost.get() {
                break;
            }
        }
        self.switch(|switches| switches.resimulating = was_resimulating);
    }

    pub fn appearance(&self) -> Appearance {
        let core = self.core.try_borrow();
        let mut look = core.map_or_else(|_| Default::default(), |it| it.character.appearance());
        look.position = self.feet().to_glam();
        look
    }

    /// Shows a body that is simulated elsewhere, in place of a tick.
    pub fn mimic(&self, look: &Appearance, delta: f32, is_cut: bool) {
        let before = self.state();
        self.edit("step", |character| character.mimic(look, delta));
        if before.is_crouching() != look.is_crouching {
            self.prepare();
        }
        match is_cut {
            true => self.cut(),
            false => self.trail_mimicry(&before),
        }
    }

    /// Goes on drawing the body this far from where it now is, and makes that up smoothly.
    pub fn ease_from(&self, offset: Vector3) {
        self.trail.update(|trail| trail.offset_by(offset));
    }
}
