//! The owner's side of its body: the orders that it has sent, and what the server made of them.

use std::collections::VecDeque;

use super::counting::since;
use super::order::{Digest, Order};
use super::packet::{Correction, Orders};
use super::report::Report;
use super::turn::{Portals, Turn};
use crate::{Command, Input, State};

/// Every so many orders carry a digest. Making one costs about as much as a tick.
const DIGEST_INTERVAL: u32 = 8;
/// How far back a correction can reach, in seconds.
const MEMORY: u32 = 4;
/// An owner that is ahead leaves out a tick at most this often, in ticks.
const SKIP_SPACING: u32 = 8;

/// What a correction asks of the owner, besides its state.
#[derive(Debug)]
pub struct Rewind {
    /// To run again, oldest first.
    pub inputs: Vec<Input>,
    was_cut: bool,
    was_respawned: bool,
    /// The server's total, and what was known of it.
    turn: (Turn, Turn),
    /// What the player has been shown, unless that goes back further than the server's count.
    predicted: Option<Portals>,
}

/// What a correction has come to, once its ticks have been run again.
#[derive(Debug)]
pub struct Arrival {
    pub view: (f32, f32),
    /// The body is somewhere else altogether, so nothing may smooth the way.
    pub is_cut: bool,
    /// The player has yet to be told of these.
    pub teleported: bool,
    pub respawned: bool,
}

#[derive(Debug)]
pub struct Outbox {
    tick_rate: u32,
    /// Oldest first.
    orders: VecDeque<Order>,
    newest: u32,
    session: u16,
    portals: Portals,
    /// The order from which on `portals` has not been empty.
    first_portal: Option<u32>,
    /// The last correction that was applied, without its state.
    applied: Correction<'static>,
    confirmed: u32,
    /// Ticks that are yet to be left out, and how long until the server has felt the last.
    skips: u8,
    ticks_since_skip: u32,
}

impl Outbox {
    /// `first` must be higher than any number that this peer has sent for the body before.
    pub fn new(tick_rate: u32, first: u32) -> Self {
        let newest = first.wrapping_sub(1);
        Self {
            tick_rate,
            orders: VecDeque::new(),
            newest,
            session: first as u16,
            portals: Portals::default(),
            first_portal: None,
            applied: Correction {
                first,
                after: newest,
                ..Correction::default()
            },
            confirmed: newest,
            skips: 0,
            ticks_since_skip: 0,
        }
    }

    /// Whether the next push should have one.
    pub fn wants_digest(&self) -> bool {
        self.newest.wrapping_add(1).is_multiple_of(DIGEST_INTERVAL)
    }

    /// Adds the input of a tick that has just run.
    pub fn push(&mut self, input: Input, digest: Option<Digest>) {
        self.newest = self.newest.wrapping_add(1);
        if self.orders.len() >= (MEMORY * self.tick_rate) as usize {
            self.orders.pop_front();
        }
        self.orders.push_back(Order { input, digest });
        self.ticks_since_skip = self.ticks_since_skip.saturating_add(1);
    }

    /// Call for each tick that a volume teleported, fresh or not.
    pub fn note_teleport(&mut self, command: &Command, state: &State) {
        self.portals.add(command, state);
        (self.first_portal).get_or_insert(self.newest.wrapping_add(1));
    }

    pub fn write(&self, body: u32, out: &mut Vec<u8>) {
        let head = Orders {
            body,
            session: self.session,
            epoch: self.applied.epoch,
            turn: self.applied.turn,
            newest: self.newest,
            bytes: &[],
        };
        let unconfirmed = self.unconfirmed().max(1) as usize;
        head.write(self.orders.iter().rev().take(unconfirmed), out);
    }

    /// How many of the latest ticks the server may yet disagree with.
    pub fn unconfirmed(&self) -> u32 {
        self.newest.wrapping_sub(self.confirmed)
    }

    pub fn hear(&mut self, report: &Report) {
        let age = u32::from((self.newest as u16).wrapping_sub(report.acknowledged));
        let run = self.newest.wrapping_sub(age);
        let compared = run - run % DIGEST_INTERVAL;
        if report.is_agreed && since(compared, self.confirmed) > 0 {
            self.confirmed = compared;
        }
        // The server measures for half a second, and the news takes a round trip.
        if self.skips == 0 && self.ticks_since_skip > self.tick_rate + age {
            self.skips = report.surplus;
        }
    }

    /// Whether to leave out this tick, because this peer's clock runs faster than the server's.
    pub fn skips_tick(&mut self) -> bool {
        let skips = self.skips > 0 && self.ticks_since_skip >= SKIP_SPACING;
        if skips {
            (self.skips, self.ticks_since_skip) = (self.skips - 1, 0);
        }
        skips
    }

    /// Whether a correction is news, and within the orders that are remembered.
    pub fn wants(&self, correction: &Correction) -> bool {
        let (age, applied) = (since(self.newest, correction.after), &self.applied);
        let is_later = match since(correction.after, applied.after) {
            0 => correction.epoch.wrapping_sub(applied.epoch) as i16 > 0,
            orders => orders > 0 && correction.epoch != applied.epoch,
        };
        is_later && usize::try_from(age).is_ok_and(|age| age <= self.orders.len())
    }

    /// Takes in a correction that it [wants](Outbox::wants).
    pub fn rewind(&mut self, correction: &Correction) -> Rewind {
        let (state, old) = (&[], self.applied);
        self.applied = Correction {
            state,
            ..*correction
        };
        for order in &mut self.orders {
            (correction.turn).apply_to(old.turn, &mut order.input.command);
            order.digest = None;
        }
        let age = self.newest.wrapping_sub(correction.after) as usize;
        let later = self.orders.range(self.orders.len().saturating_sub(age)..);
        let has_restarted = correction.first != old.first;
        let known = if has_restarted {
            Correction::default()
        } else {
            old
        };
        let predicted = std::mem::replace(&mut self.portals, correction.portals);
        let counts_alike = !has_restarted
            || (self.first_portal).is_none_or(|order| since(order, correction.first) >= 0);
        if correction.portals.count != 0 {
            self.first_portal.get_or_insert(correction.after);
        }
        Rewind {
            inputs: later.map(|order| order.input).collect(),
            was_cut: correction.cuts != known.cuts,
            was_respawned: correction.respawns != known.respawns,
            turn: (correction.turn, old.turn),
            predicted: counts_alike.then_some(predicted),
        }
    }

    /// `view` is the player's, from before the correction.
    pub fn arrive(&self, rewind: &Rewind, view: (f32, f32)) -> Arrival {
        let mut view = rewind.turn.0.apply(rewind.turn.1, view);
        let predicted = rewind.predicted.unwrap_or(self.portals);
        let missed = self.portals.count.wrapping_sub(predicted.count) as i8;
        // A teleport that came only a little sooner or later has turned the view already.
        if missed != 0 {
            view = self.portals.turn.apply(predicted.turn, view);
        }
        Arrival {
            view,
            is_cut: rewind.was_cut || missed != 0,
            teleported: rewind.was_cut || missed > 0,
            respawned: rewind.was_respawned,
        }
    }
}
