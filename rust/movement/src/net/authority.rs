//! The server's side of one player: what to run, and when the owner must be corrected.

use super::counting::report_interval;
use super::inbox::{Inbox, Task};
use super::order::Digest;
use super::packet::{Correction, LARGEST_DATAGRAM, Orders};
use super::report::Report;
use super::turn::{Portals, Turn};
use crate::{Command, Input, State};

/// A correction too large for a datagram goes reliably, and so this many times less often.
const RELIABLE_SPACING: u32 = 6;

#[derive(Debug)]
pub struct Authority {
    inbox: Inbox,
    tick_rate: u32,
    /// Goes up whenever the owner's prediction is known to be wrong.
    epoch: u16,
    owners_epoch: u16,
    session: Option<u16>,
    first_order: u32,
    last_order: Option<u32>,
    portals: Portals,
    crouches: bool,
    /// As the last order left it, or `None` while one runs. Any other view is the server's doing.
    view: Option<(f32, f32)>,
    turn: Turn,
    cuts: u8,
    respawns: u8,
    /// What the order that is running led to on the owner, if that is worth comparing.
    expected: Option<Digest>,
    ticks_until_correction: u32,
    sent_reliably: Option<u16>,
}

impl Authority {
    pub fn new(tick_rate: u32) -> Self {
        Self {
            inbox: Inbox::new(tick_rate),
            tick_rate,
            epoch: 0,
            owners_epoch: 0,
            session: None,
            first_order: 0,
            last_order: None,
            portals: Portals::default(),
            crouches: false,
            view: Some((0.0, 0.0)),
            turn: Turn::default(),
            cuts: 0,
            respawns: 0,
            expected: None,
            ticks_until_correction: 0,
            sent_reliably: None,
        }
    }

    pub fn receive(&mut self, orders: &Orders) {
        if !self.inbox.receive(orders) {
            return;
        }
        self.owners_epoch = orders.epoch;
        // Either side may have started afresh, so the totals go on from what the owner knows.
        match self.session.replace(orders.session) {
            Some(session) if session == orders.session => return,
            Some(_) => (self.cuts, self.respawns, self.portals) = Default::default(),
            None => {}
        }
        (self.turn, self.epoch, self.last_order) = (orders.turn, orders.epoch, None);
    }

    pub fn begin_tick(&mut self) {
        self.inbox.begin_tick();
        self.ticks_until_correction = self.ticks_until_correction.saturating_sub(1);
    }

    /// The next input to run in this tick, on a body that is now in `state`. Follow each with
    /// [`Authority::after_input`].
    pub fn next_input(&mut self, state: &State) -> Option<Input> {
        let view = (state.yaw, state.pitch);
        self.expected = None;
        if self.last_order.is_some() {
            self.take_in_view(view);
        }
        let Task::Run {
            number,
            order,
            epoch,
            turn,
        } = self.inbox.next_task()?
        else {
            self.disturb();
            let command = Command {
                yaw: view.0,
                pitch: view.1,
                crouch: self.crouches,
                ..Command::default()
            };
            return Some(command.into());
        };
        let mut input = order.input;
        if self.last_order.replace(number).is_none() {
            self.first_order = number;
            if Some(view) != self.view {
                // The owner may have been given the same first view.
                self.view = Some((input.command.yaw, input.command.pitch));
            }
        }
        self.take_in_view(view);
        self.turn.apply_to(turn, &mut input.command);
        self.crouches = input.command.crouch;
        self.expected = order.digest.filter(|_| epoch == self.epoch);
        self.view = None;
        Some(input)
    }

    /// `state` is as the tick itself left it, before any handler of its signals.
    pub fn after_input(&mut self, input: &Input, state: &State, teleported: bool) {
        match self.view {
            None if teleported => self.portals.add(&input.command, state),
            Some(_) if teleported => self.note_cut(false),
            _ => {}
        }
        self.view.get_or_insert((state.yaw, state.pitch));
    }

    /// What the last input led to on the owner, if it has said. Any other result is a disturbance.
    pub fn take_expected(&mut self) -> Option<Digest> {
        self.expected.take()
    }

    /// The server has done something to the body that no order asked for.
    pub fn disturb(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
        if self.epoch == self.owners_epoch {
            self.epoch = self.epoch.wrapping_add(1);
        }
    }

    pub fn note_cut(&mut self, is_respawn: bool) {
        self.cuts = self.cuts.wrapping_add(1);
        self.respawns = self.respawns.wrapping_add(is_respawn.into());
        self.disturb();
    }

    fn take_in_view(&mut self, view: (f32, f32)) {
        if let Some(left) = self.view.replace(view).filter(|left| *left != view) {
            self.turn.add(left, view);
            self.disturb();
        }
    }

    pub fn owes_correction(&self) -> bool {
        self.last_order.is_some()
            && self.epoch != self.owners_epoch
            && self.ticks_until_correction == 0
            && self.sent_reliably != Some(self.epoch)
    }

    /// The packet that tells the owner of `state`, and whether it must be sent reliably.
    pub fn correction(&mut self, body: u32, state: &[u8]) -> (Vec<u8>, bool) {
        let correction = Correction {
            body,
            epoch: self.epoch,
            first: self.first_order,
            portals: self.portals,
            after: self.last_order.unwrap_or(0),
            turn: self.turn,
            cuts: self.cuts,
            respawns: self.respawns,
            tick_rate: self.tick_rate as u16,
            state,
        };
        let mut packet = Vec::new();
        correction.write(&mut packet);
        let is_reliable = packet.len() > LARGEST_DATAGRAM;
        self.sent_reliably = is_reliable.then_some(self.epoch);
        let spacing = if is_reliable { RELIABLE_SPACING } else { 1 };
        self.ticks_until_correction = report_interval(self.tick_rate) * spacing;
        (packet, is_reliable)
    }

    /// Fills in the owner's part of a report.
    pub fn answer(&self, report: &mut Report) {
        report.acknowledged = self.last_order.unwrap_or(0) as u16;
        report.is_agreed = self.last_order.is_some() && self.epoch == self.owners_epoch;
        report.surplus = self.inbox.surplus().min(u8::MAX.into()) as u8;
    }
}
