//! What others see of a character.

use glam::Vec3;

use super::Character;
use crate::model::{Ground, Surface};
use crate::{State, WaterDepth};

/// Enough to draw and animate a character that is simulated elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub is_grounded: bool,
    pub is_crouching: bool,
    pub is_surfing: bool,
    pub is_on_ladder: bool,
    pub is_swimming: bool,
}

impl Appearance {
    pub(crate) fn flags(&mut self) -> [&mut bool; 5] {
        [
            &mut self.is_grounded,
            &mut self.is_crouching,
            &mut self.is_surfing,
            &mut self.is_on_ladder,
            &mut self.is_swimming,
        ]
    }
}

impl Character {
    pub fn appearance(&self) -> Appearance {
        let state = &self.state;
        Appearance {
            position: state.position,
            velocity: state.velocity,
            yaw: state.yaw,
            pitch: state.pitch,
            is_grounded: state.is_grounded(),
            is_crouching: state.is_crouching(),
            is_surfing: state.is_surfing(),
            is_on_ladder: state.is_on_ladder(),
            is_swimming: self.water >= WaterDepth::Waist,
        }
    }

    /// Looks like another character for `delta` seconds, without running a tick.
    pub fn mimic(&mut self, look: &Appearance, delta: f32) {
        /// How long the eyes take to follow a crouch, in seconds.
        const CROUCH_TIME: f32 = 0.15;
        let (old, step) = (self.state, delta / CROUCH_TIME);
        let mut state = State::at(look.position);
        (state.velocity, state.yaw, state.pitch) = (look.velocity, look.yaw, look.pitch);
        (state.surfing, state.on_ladder) = (look.is_surfing, look.is_on_ladder);
        (state.tick, state.crouched) = (old.tick.wrapping_add(1), look.is_crouching);
        let eased = old.crouch_amount + if look.is_crouching { step } else { -step };
        state.crouch_amount = eased.clamp(0.0, 1.0);
        state.ground = look.is_grounded.then(|| Ground {
            surface: Surface {
                point: look.position,
                normal: Vec3::Y,
                ..Surface::default()
            },
            pose: None,
            velocity: Vec3::ZERO,
        });
        self.state = state;
        self.water = match look.is_swimming {
            true => WaterDepth::Waist,
            false => WaterDepth::Dry,
        };
    }
}
