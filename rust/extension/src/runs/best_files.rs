//! A best time and its replay on disk. Whenever a crash comes, the time that is found has its replay.

use std::fs::File;
use std::time::{Duration, Instant};

use godot::classes::{DirAccess, FileAccess};
use godot::prelude::*;
use surf_movement::runs::{Replay, RunTimes, Stored};

use super::files::{self, Failure};

const FOLDER: &str = "user://surf/best";
/// Holds what the first release left under a name, once this one has taken the name over.
const EARLIER_FOLDER: &str = "user://surf/earlier_best";
const LOCK: &str = "user://surf/best.lock";
/// A copy of the game that holds the lock for longer has been suspended.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct BestFiles {
    time: GString,
    replay: GString,
    /// A new replay waits here until its time is written.
    next_replay: GString,
}

impl BestFiles {
    pub fn named(name: &str) -> Self {
        Self::within(FOLDER, name)
    }

    /// The first release's best of this name, whatever hull it was set with.
    pub fn released(name: &str) -> Option<Self> {
        let kept = Self::within(EARLIER_FOLDER, name);
        match FileAccess::file_exists(&kept.time) {
            true => (!FileAccess::get_file_as_bytes(&kept.time).is_empty()).then_some(kept),
            false => Some(Self::named(name)),
        }
    }

    /// Before the default hull's best is saved under `name`, so that no other hull takes it for
    /// its own, or loses what was there. An empty time means that nothing was.
    pub fn set_released_aside(name: &str) -> Result<(), Failure> {
        let (old, kept) = (Self::named(name), Self::within(EARLIER_FOLDER, name));
        if FileAccess::file_exists(&kept.time) {
            return Ok(());
        }
        match old.time() {
            Ok(Some(times)) => kept.save(&times, old.replay(times.total).unwrap_or(None).as_ref()),
            Ok(None) => files::save_bytes(&kept.time, &[]),
            // Saving over it will be refused.
            Err(_) => Ok(()),
        }
    }

    pub fn forget_released(name: &str) -> Result<(), Failure> {
        let kept = Self::within(EARLIER_FOLDER, name);
        files::save_bytes(&kept.time, &[]).and_then(|()| files::delete(&kept.replay))
    }

    fn within(folder: &str, name: &str) -> Self {
        let path = |ending: &str| GString::from(&format!("{folder}/{name}.{ending}"));
        let replay = Replay::KIND.extension();
        Self {
            time: path(RunTimes::KIND.extension()),
            replay: path(replay),
            next_replay: path(&format!("{replay}.next")),
        }
    }

    pub fn time(&self) -> Result<Option<RunTimes>, Failure> {
        files::load_if_present(&self.time)
    }

    /// `None` if that time was set with no recorder.
    pub fn replay(&self, time: f64) -> Result<Option<Replay>, Failure> {
        match self.waiting_replay(time) {
            Some(replay) => Ok(Some(replay)),
            None => replay_at(&self.replay, time),
        }
    }

    fn waiting_replay(&self, time: f64) -> Option<Replay> {
        replay_at(&self.next_replay, time).unwrap_or(None)
    }

    /// Writing the time is the one step that changes the pair. If only the replay cannot be saved,
    /// that is logged, and the time is saved without it.
    pub fn save(&self, times: &RunTimes, replay: Option<&Replay>) -> Result<(), Failure> {
        files::check_replaceable::<RunTimes>(&self.time)?;
        // A crash may have left the present best's replay waiting.
        if (self.time()?).is_some_and(|old| self.waiting_replay(old.total).is_some()) {
            self.promote();
        }
        let stage = |replay| files::save_unchecked(&self.next_replay, replay);
        let is_staged = replay.is_some_and(|it| stage(it).inspect_err(Failure::log).is_ok());
        files::save_unchecked(&self.time, times)?;
        if is_staged {
            self.promote();
        }
        Ok(())
    }

    fn promote(&self) {
        files::check_replaceable::<Replay>(&self.replay)
            .and_then(|()| files::rename(&self.next_replay, &self.replay))
            .unwrap_or_else(|failure| failure.log());
    }

    pub fn delete(&self) -> Result<(), Failure> {
        [&self.time, &self.replay, &self.next_replay]
            .into_iter()
            .try_for_each(files::delete)
    }
}

fn replay_at(path: &GString, time: f64) -> Result<Option<Replay>, Failure> {
    let replay = files::load_if_present::<Replay>(path)?;
    Ok(replay.filter(|replay| replay.header.run_time == Some(time)))
}

/// Keeps other copies of the game from comparing and saving a best until it is dropped. `None`
/// where files cannot be locked, as in a browser.
pub fn take_turn() -> Option<File> {
    DirAccess::make_dir_recursive_absolute(FOLDER);
    let (file, began) = (
        File::create(files::native(&LOCK.into())).ok()?,
        Instant::now(),
    );
    loop {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(std::fs::TryLockError::WouldBlock) if began.elapsed() < LONGEST_WAIT => {
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(_) => return None,
        }
    }
}
