//! Keeps reported entries and exits in pairs across restores and silent ticks.

use super::memory::{Memory, Touch};
use super::scene::Scene;
use super::travel::Crossing;

/// The volumes that listeners were last told the body is in. It is no part of the saved state.
#[derive(Debug, Default)]
pub(super) struct Reported(Vec<Touch>);

impl Reported {
    /// Adds the crossings that lead from what listeners know to what `memory` holds.
    pub fn catch_up(&mut self, scene: &Scene, memory: &Memory, crossings: &mut Vec<Crossing>) {
        self.0
            .retain(|known| scene.serial_of(known.volume) == known.serial);
        let left = (self.0.iter())
            .filter(|known| memory.entered().all(|held| held.volume != known.volume))
            .map(|known| (known, false));
        let entered = (memory.entered())
            .filter(|held| self.0.iter().all(|known| known.volume != held.volume))
            .map(|held| (held, true));
        crossings.extend(left.chain(entered).filter_map(|(touch, entered)| {
            Some(Crossing {
                volume: scene.find(touch.volume)?,
                entered,
                travelled: false,
                fraction: 0.0,
            })
        }));
    }

    pub fn follow(&mut self, memory: &Memory) {
        self.0.clear();
        self.0.extend(memory.entered());
    }
}
