//! Work that touches no node, done beside the game: on a thread, or in a browser between frames.

#[cfg(target_family = "wasm")]
pub(super) use between_frames::Worker;
#[cfg(not(target_family = "wasm"))]
pub(super) use on_a_thread::Worker;

#[cfg(target_family = "wasm")]
mod between_frames {
    use std::time::Instant;

    use surf_compiled::{Error, Progress, Task};

    pub struct Worker<T> {
        task: Task<'static, Result<T, Error>>,
        early: Option<Result<T, Error>>,
    }

    impl<T> Worker<T> {
        pub fn start<F: Future<Output = Result<T, Error>> + 'static>(
            work: impl FnOnce(Progress) -> F,
        ) -> Result<Self, Error> {
            // The first step opens the file, and Godot deletes a dropped one as its signal ends.
            let mut task = Task::new(work);
            let early = task.step();
            Ok(Self { task, early })
        }

        pub fn poll(&mut self, deadline: Instant) -> Option<Result<T, Error>> {
            (self.early.take()).or_else(|| self.task.step_while(|| Instant::now() < deadline))
        }

        pub fn progress(&self) -> f32 {
            self.task.progress()
        }
    }
}

#[cfg(not(target_family = "wasm"))]
mod on_a_thread {
    use std::sync::Arc;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::atomic::{AtomicBool, AtomicU32};
    use std::thread::{self, JoinHandle};
    use std::time::Instant;

    use surf_compiled::{Error, Progress, Task};

    pub struct Worker<T> {
        thread: Option<JoinHandle<Option<Result<T, Error>>>>,
        shared: Arc<Shared>,
    }

    #[derive(Default)]
    struct Shared {
        progress_bits: AtomicU32,
        is_canceled: AtomicBool,
    }

    impl<T: Send + 'static> Worker<T> {
        pub fn start<F: Future<Output = Result<T, Error>> + 'static>(
            work: impl FnOnce(Progress) -> F + Send + 'static,
        ) -> Result<Self, Error> {
            let shared = Arc::new(Shared::default());
            let theirs = shared.clone();
            let thread = thread::Builder::new().spawn(move || {
                let (mut task, mut result) = (Task::new(work), None);
                while result.is_none() && !theirs.is_canceled.load(Relaxed) {
                    result = task.step();
                    (theirs.progress_bits).store(task.progress().to_bits(), Relaxed);
                }
                result
            });
            let thread =
                thread.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
            Ok(Self {
                thread: Some(thread),
                shared,
            })
        }

        pub fn poll(&mut self, _deadline: Instant) -> Option<Result<T, Error>> {
            let result = self.thread.take_if(|thread| thread.is_finished())?.join();
            result.unwrap_or_else(|_| Some(Err(Error::new("the reader stopped unexpectedly"))))
        }

        pub fn progress(&self) -> f32 {
            f32::from_bits(self.shared.progress_bits.load(Relaxed))
        }
    }

    /// It waits for the step in hand, since the library may be unloaded next.
    impl<T> Drop for Worker<T> {
        fn drop(&mut self) {
            self.shared.is_canceled.store(true, Relaxed);
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}
