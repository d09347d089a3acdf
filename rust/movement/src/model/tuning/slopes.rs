//! What the slope rule comes to, given the other settings.

use super::{MAP_UNIT, SlopeRule, Tuning};

impl Tuning {
    /// The slope rule in force. Each game's builds on its own way of measuring a walker's speed.
    pub(crate) fn slopes(&self) -> SlopeRule {
        if self.speed_along_slopes == (self.slope_rule == SlopeRule::Quake3) {
            self.slope_rule
        } else {
            SlopeRule::Plain
        }
    }

    /// How fast the foot of a ramp must lift a walker to be ridden. Below that it is a wall.
    pub(crate) fn least_ramp_rise(&self) -> f32 {
        match self.slopes() {
            SlopeRule::Plain | SlopeRule::Source => self.lift_off_speed.max(self.jump_speed / 3.0),
            // The games take anything slower for rest.
            SlopeRule::GoldSrc | SlopeRule::QuakeWorld | SlopeRule::Quake3 => MAP_UNIT,
        }
    }
}
