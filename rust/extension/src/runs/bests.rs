//! The best run for each key, in memory and under `user://`.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use surf_movement::runs::{Replay, RunTimes};

use super::best_files::{BestFiles, take_turn};
use super::files::Failure;

/// Names one course, track, tuning, setup and tick rate.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct BestKey {
    pub name: String,
    /// What the first release, which left the hull out, called it. `None` if it had no such runs.
    pub released_name: Option<String>,
    /// Whether it is kept in a file as well as in memory.
    pub saved: bool,
}

impl BestKey {
    /// The released name of a custom hull's best.
    fn former_name(&self) -> Option<&str> {
        (self.released_name.as_deref()).filter(|released| *released != self.name)
    }

    fn load(&self) -> Result<Option<Best>, Failure> {
        if !self.saved {
            return Ok(None);
        }
        let former = || self.former_name().and_then(BestFiles::released);
        for files in [BestFiles::named(&self.name)].into_iter().chain(former()) {
            if let Some(times) = files.time()? {
                let replay = OnceCell::new();
                return Ok(Some(Best { times, replay }));
            }
        }
        Ok(None)
    }

    fn load_replay(&self, time: f64) -> Result<Option<Replay>, Failure> {
        let own = BestFiles::named(&self.name).replay(time)?;
        match self.former_name().and_then(BestFiles::released) {
            Some(former) if own.is_none() => former.replay(time),
            _ => Ok(own),
        }
    }

    fn save(&self, times: &RunTimes, replay: Option<&Replay>) -> Result<(), Failure> {
        if self.released_name.as_ref() == Some(&self.name) {
            BestFiles::set_released_aside(&self.name).unwrap_or_else(|failure| failure.log());
        }
        BestFiles::named(&self.name).save(times, replay)
    }

    fn delete(&self) -> Result<(), Failure> {
        BestFiles::named(&self.name).delete()?;
        self.former_name()
            .map_or(Ok(()), BestFiles::forget_released)
    }
}

struct Best {
    times: RunTimes,
    /// Read when it is first asked for.
    replay: OnceCell<Option<Rc<Replay>>>,
}

/// Remembers misses too, so that a bad file is reported once however often a HUD asks.
#[derive(Default)]
pub struct Bests(BTreeMap<BestKey, Option<Best>>);

impl Bests {
    fn entry(&mut self, key: &BestKey) -> &mut Option<Best> {
        let load = || key.load().inspect_err(Failure::log).unwrap_or(None);
        self.0.entry(key.clone()).or_insert_with(load)
    }

    pub fn times(&mut self, key: &BestKey) -> Option<&RunTimes> {
        self.entry(key).as_ref().map(|best| &best.times)
    }

    pub fn replay(&mut self, key: &BestKey) -> Option<Rc<Replay>> {
        let Best { times, replay } = self.entry(key).as_ref()?;
        let load = || key.load_replay(times.total).inspect_err(Failure::log);
        replay
            .get_or_init(|| load().unwrap_or(None).map(Rc::new))
            .clone()
    }

    /// The time to beat, or `NAN`. Another node or another copy of the game may have just set it.
    pub fn latest_time(&mut self, key: &BestKey) -> f64 {
        let known = self.entry(key);
        if let Ok(Some(stored)) = key.load()
            && (known.as_ref()).is_none_or(|known| stored.times.total < known.times.total)
        {
            *known = Some(stored);
        }
        known.as_ref().map_or(f64::NAN, |best| best.times.total)
    }

    /// Keeps the run if it is the best. Returns that, and the time that it had to beat.
    pub fn offer(
        &mut self,
        key: &BestKey,
        times: &RunTimes,
        replay: Option<Rc<Replay>>,
    ) -> (bool, f64) {
        let _turn = key.saved.then(take_turn);
        let previous = self.latest_time(key);
        let is_best = previous.is_nan() || times.total < previous;
        if is_best {
            if key.saved {
                (key.save(times, replay.as_deref())).unwrap_or_else(|failure| failure.log());
            }
            let (times, replay) = (times.clone(), replay.into());
            *self.entry(key) = Some(Best { times, replay });
        }
        (is_best, previous)
    }

    pub fn forget(&mut self, key: &BestKey) {
        self.0.remove(key);
        if key.saved {
            key.delete().unwrap_or_else(|failure| failure.log());
        }
    }
}
