//! How tunings relate to those of the first release, in which every rule was plain.

use super::presets::{PRESETS, QUAKEWORLD, SIMPLE_SURF, units};
use super::{PRESET_NAMES, Tuning};

/// `source_surf` as first released, with plain rules. Stored tunings hold only what differs from
/// it, so it must never change. New code starts from [`Tuning::SOURCE_SURF`] or another preset.
impl Default for Tuning {
    fn default() -> Self {
        Self::SOURCE_SURF.with_rules_of(&SIMPLE_SURF)
    }
}

impl Tuning {
    /// The preset that these settings equal, as it is now or as it was first released.
    pub fn preset_name(&self) -> Option<&'static str> {
        let is_it = |preset: &Self| preset == self || preset.as_first_released() == *self;
        Some(PRESET_NAMES[PRESETS.iter().position(is_it)?])
    }

    /// The present form of a preset of the first release. Any other tuning stays as it is.
    pub fn corrected(self) -> Self {
        self.preset_name().and_then(Self::preset).unwrap_or(self)
    }

    /// What the first release gave a program that took the same preset and made the same edits.
    /// It had nothing like a mix of the games' rules, so such a tuning stays as it is.
    pub(crate) fn as_first_released(&self) -> Self {
        let has_rules_of = |preset: &Self| self.with_rules_of(preset) == *self;
        if !PRESETS.iter().any(has_rules_of) {
            return *self;
        }
        let mut released = self.with_rules_of(&SIMPLE_SURF);
        if has_rules_of(&QUAKEWORLD) && self.max_axis_speed == QUAKEWORLD.max_axis_speed {
            released.max_axis_speed = units(2000.0);
        }
        released
    }

    fn with_rules_of(self, other: &Self) -> Self {
        Self {
            jump_rule: other.jump_rule,
            slope_rule: other.slope_rule,
            crouch_rule: other.crouch_rule,
            ladder_rule: other.ladder_rule,
            swim_rule: other.swim_rule,
            water_exit_rule: other.water_exit_rule,
            ..self
        }
    }
}
