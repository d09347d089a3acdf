//! Ticks that nobody hears of, for previews.

use surf_movement::{Event, Input};

use super::Simulation;
use crate::volumes::Crossing;

/// What a tick would have told.
pub struct SecretTick {
    pub events: Vec<Event>,
    pub crossings: Vec<Crossing>,
    pub is_touching: bool,
}

impl Simulation {
    /// A whole tick, with no signal and no follower. It works in the editor too.
    pub fn tick_in_secret(&self, input: &Input, delta: f32) -> Option<SecretTick> {
        let (roster, tuning) = (self.roster(), self.tuning());
        let mut news = self.signals.blank_news();
        let mut core = self.core.try_borrow_mut().ok()?;
        self.simulate(&mut core, &roster, input, &tuning, delta, &mut news)?;
        let character = &core.character;
        Some(SecretTick {
            is_touching: !character.contacts().is_empty()
                || character.state().is_on_ladder()
                || character.water() != surf_movement::WaterDepth::Dry,
            events: news.events,
            crossings: news.crossings,
        })
    }
}
