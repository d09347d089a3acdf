//! Decides which of an owner's orders the server runs in each of its ticks.
//!
//! The server's clock is the budget: a body never gets ahead of it, and never falls more than a
//! fraction of a second behind.

use std::collections::VecDeque;

use super::counting::since;
use super::order::Order;
use super::packet::Orders;
use super::turn::Turn;

/// How long the server waits for late orders, in seconds.
const PATIENCE: f32 = 0.4;
/// The most by which an owner's clock may be slow, as a share, before ticks are run without it.
const SLOWEST: f32 = 0.05;
/// A queue that stays longer than `SPARE` for this many seconds is only delay, and is shortened.
const WINDOW: f32 = 0.5;
const SPARE: usize = 2;
/// A longer queue is a backlog after a stall, and is run this many times as fast.
const BACKLOG: usize = 10;
const CATCH_UP: usize = 4;

/// What the server is to do with a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Run {
        number: u32,
        order: Order,
        /// What the owner had heard from the server.
        epoch: u16,
        turn: Turn,
    },
    /// The owner has been silent for too long, so a tick is run with no keys held.
    Fill,
}

#[derive(Debug)]
pub struct Inbox {
    queue: VecDeque<Task>,
    newest: Option<u32>,
    /// The ticks that the server has had and the body has not.
    behind: usize,
    patience: usize,
    /// How many of those may yet be written off as the owner's slow clock.
    grace: f32,
    window: usize,
    window_left: usize,
    shortest_queue: usize,
    surplus: usize,
    ticks_since_fill: usize,
    /// How many more tasks this tick has.
    due: usize,
}

impl Inbox {
    pub fn new(tick_rate: u32) -> Self {
        let ticks = |seconds: f32| (seconds * tick_rate as f32).ceil() as usize;
        Self {
            queue: VecDeque::new(),
            newest: None,
            behind: 0,
            patience: ticks(PATIENCE),
            grace: 0.0,
            window: ticks(WINDOW),
            window_left: 0,
            shortest_queue: 0,
            surplus: 0,
            ticks_since_fill: usize::MAX,
            due: 0,
        }
    }

    /// Returns false for a packet that a newer one has overtaken.
    pub fn receive(&mut self, orders: &Orders) -> bool {
        let is_new = |number| self.newest.is_none_or(|known| since(number, known) > 0);
        let (end, mut added) = (self.queue.len(), 0);
        for (number, order) in orders.iter().take_while(|(number, _)| is_new(*number)) {
            let task = Task::Run {
                number,
                order,
                epoch: orders.epoch,
                turn: orders.turn,
            };
            self.queue.insert(end, task);
            added += 1;
        }
        if added == 0 {
            return false;
        }
        if self.newest.replace(orders.newest).is_none() {
            // Loading the level was no stall.
            self.behind = self.behind.min(self.patience / 2);
        }
        // The rest are for time that has been filled, or that is far from having passed.
        let early = match self.ticks_since_fill < self.window {
            true => SPARE,
            false => self.patience,
        };
        let excess = self.queue.len().saturating_sub(self.behind + early);
        self.queue.drain(..excess);
        true
    }

    /// Call once in each of the server's ticks, and then [`Inbox::next_task`] until it has none.
    pub fn begin_tick(&mut self) {
        self.behind += 1;
        self.ticks_since_fill = self.ticks_since_fill.saturating_add(1);
        let waiting = self.queue.len();
        self.due = if waiting > BACKLOG { CATCH_UP } else { 1 };
        self.shortest_queue = self.shortest_queue.min(waiting);
        if self.window_left == 0 {
            self.due += usize::from(self.shortest_queue > SPARE);
            self.surplus = self.shortest_queue.saturating_sub(self.behind + SPARE);
            (self.window_left, self.shortest_queue) = (self.window, usize::MAX);
        }
        self.window_left -= 1;
        if waiting > 0 {
            let reserve = self.patience / 2;
            self.grace = (self.grace + SLOWEST).min(reserve as f32);
            if self.grace >= 1.0 && self.behind > reserve + waiting {
                (self.grace, self.behind) = (self.grace - 1.0, self.behind - 1);
            }
        }
    }

    pub fn next_task(&mut self) -> Option<Task> {
        if self.due == 0 || self.behind == 0 {
            return None;
        }
        let fill = || (self.behind > self.patience).then_some(Task::Fill);
        let task = self.queue.front().copied().or_else(fill)?;
        if self.queue.pop_front().is_none() {
            self.ticks_since_fill = 0;
        }
        (self.due, self.behind) = (self.due - 1, self.behind - 1);
        Some(task)
    }

    /// By how many ticks the owner's clock has got ahead of the server's.
    pub fn surplus(&self) -> usize {
        self.surplus
    }
}
