//! A level that loads while the game goes on. Dropping it cancels it.

use std::time::{Duration, Instant};

use godot::prelude::*;
use surf_compiled::Task;
use surf_levels::Error;

use super::load::build;
use super::loaded::Loaded;
use super::reading::{Contents, read};
use super::settings::Settings;
use super::worker::Worker;

/// A job gets half as long as the rest of each frame took, so that a slow game does not starve it.
const LEAST_SLICE: Duration = Duration::from_millis(6);
const MOST_SLICE: Duration = Duration::from_millis(100);
/// Of the progress that is shown.
const READING_SHARE: f32 = 0.8;

pub(super) struct Job {
    pub path: GString,
    stage: Stage,
    last_slice_end: Instant,
}

enum Stage {
    Failed(Error),
    Reading(Worker<Contents>, Box<Settings>),
    Building(Task<'static, Result<Loaded, Error>>),
}

impl Job {
    pub fn start(path: GString, settings: Result<Settings, Error>) -> Self {
        let reading = settings.and_then(|settings| {
            let (path, options) = (path.to_string(), settings.options.clone());
            let worker = Worker::start(|progress| read(path, options, progress))?;
            Ok(Stage::Reading(worker, settings.into()))
        });
        Self {
            path,
            stage: reading.unwrap_or_else(Stage::Failed),
            last_slice_end: Instant::now(),
        }
    }

    /// Does one frame's part. The call that ends the job returns its result.
    pub fn advance(&mut self) -> Option<Result<Loaded, Error>> {
        let slice = (self.last_slice_end.elapsed() / 2).clamp(LEAST_SLICE, MOST_SLICE);
        let result = self.work_until(Instant::now() + slice);
        self.last_slice_end = Instant::now();
        result
    }

    pub fn progress(&self) -> f32 {
        match &self.stage {
            Stage::Failed(_) => 0.0,
            Stage::Reading(worker, _) => READING_SHARE * worker.progress(),
            Stage::Building(task) => READING_SHARE + (1.0 - READING_SHARE) * task.progress(),
        }
    }

    fn work_until(&mut self, deadline: Instant) -> Option<Result<Loaded, Error>> {
        match &mut self.stage {
            Stage::Failed(error) => Some(Err(error.clone())),
            Stage::Building(task) => task.step_while(|| Instant::now() < deadline),
            Stage::Reading(worker, settings) => {
                let contents = match worker.poll(deadline)? {
                    Ok(contents) => contents,
                    Err(error) => return Some(Err(error)),
                };
                let (path, settings) = (self.path.clone(), settings.clone());
                let work =
                    |progress| async move { build(contents, &path, &settings, progress).await };
                self.stage = Stage::Building(Task::new(work));
                None
            }
        }
    }
}
