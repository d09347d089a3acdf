//! Long work in short steps, which needs no thread. The work is an `async fn` that pauses each time
//! it reports progress.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Where a piece of work reports how far it has come.
#[doc(hidden)]
#[derive(Clone)]
pub struct Progress {
    done: Rc<Cell<f32>>,
    /// This piece's share of the whole.
    from: f32,
    to: f32,
}

impl Progress {
    /// For a piece of this work that takes it from one fraction to another.
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self {
            done: self.done.clone(),
            from: self.of_whole(from),
            to: self.of_whole(to),
        }
    }

    /// Ends a step, with `done` of `total` things finished.
    pub async fn reach(&self, done: usize, total: usize) {
        let fraction = self.of_whole(done as f32 / total.max(1) as f32);
        self.done.set(self.done.get().max(fraction));
        let mut has_paused = false;
        std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }

    fn of_whole(&self, fraction: f32) -> f32 {
        self.from + (self.to - self.from) * fraction.min(1.0)
    }
}

/// Work that advances only when it is told to. Dropping it cancels it.
pub struct Task<'a, T> {
    work: Option<Pin<Box<dyn Future<Output = T> + 'a>>>,
    done: Rc<Cell<f32>>,
}

impl<'a, T> Task<'a, T> {
    #[doc(hidden)]
    pub fn new<F: Future<Output = T> + 'a>(work: impl FnOnce(Progress) -> F) -> Self {
        let done = Rc::new(Cell::new(0.0));
        let whole = Progress {
            done: done.clone(),
            from: 0.0,
            to: 1.0,
        };
        Self {
            work: Some(Box::pin(work(whole))),
            done,
        }
    }

    /// Does a little of the work. The step that ends it returns the result, and later ones do nothing.
    pub fn step(&mut self) -> Option<T> {
        let mut context = Context::from_waker(Waker::noop());
        let Poll::Ready(result) = self.work.as_mut()?.as_mut().poll(&mut context) else {
            return None;
        };
        self.work = None;
        self.done.set(1.0);
        Some(result)
    }

    /// Takes one step, and more for as long as `has_time` says so.
    pub fn step_while(&mut self, mut has_time: impl FnMut() -> bool) -> Option<T> {
        loop {
            let result = self.step();
            if result.is_some() || self.work.is_none() || !has_time() {
                return result;
            }
        }
    }

    /// From 0 to 1. It never falls.
    pub fn progress(&self) -> f32 {
        self.done.get()
    }

    /// Does all of some work at once.
    #[doc(hidden)]
    pub fn run<F: Future<Output = T> + 'a>(work: impl FnOnce(Progress) -> F) -> T {
        let mut task = Self::new(work);
        loop {
            if let Some(result) = task.step() {
                return result;
            }
        }
    }
}
