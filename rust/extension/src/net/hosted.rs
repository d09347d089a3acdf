//! A body on the server: it runs the owner's orders, if that is another peer, and is reported to all.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use surf_movement::Event;
use surf_movement::net::{Authority, Counts, Orders, Report};

use super::line::{Line, tick_rate};
use crate::simulation::{Following, LiveTick, Simulation};
use crate::support::subscription::Subscription;

/// What the body's own ticks have done, to tell that from what scripts do between them.
#[derive(Default)]
struct Ticks {
    clock: Cell<u16>,
    counts: Cell<Counts>,
    /// The position and velocity that the last one left.
    left: Cell<(Vec3, Vec3)>,
    cuts: Cell<u64>,
    has_respawned: Cell<bool>,
    /// `None` for a body that the server plays itself.
    authority: Option<RefCell<Authority>>,
}

pub(super) struct Hosted {
    ticks: Rc<Ticks>,
    _following: Following,
    _respawns: Subscription,
}

impl Hosted {
    pub fn new(simulation: &Simulation, has_owner: bool) -> Self {
        let state = simulation.state();
        let ticks = Rc::new(Ticks {
            left: (state.position, state.velocity).into(),
            cuts: simulation.history().cuts.into(),
            authority: has_owner.then(|| Authority::new(tick_rate()).into()),
            ..Ticks::default()
        });
        let (counted, flagged) = (ticks.clone(), ticks.clone());
        let on_respawn = move |_: &[&Variant]| flagged.has_respawned.set(true);
        Self {
            _following: simulation.followers.add(move |tick| counted.count(tick)),
            _respawns: Subscription::raw(simulation.node.clone(), "respawned", on_respawn),
            ticks,
        }
    }

    pub fn receive(&self, orders: &Orders) {
        if let Some(authority) = &self.ticks.authority {
            authority.borrow_mut().receive(orders);
        }
    }

    /// No borrow is held while the body runs, since its signals' handlers may do anything.
    pub fn tick(&self, simulation: &Simulation, delta: f64, is_seated: impl Fn() -> bool) {
        let Some(authority) = &self.ticks.authority else {
            return;
        };
        authority.borrow_mut().begin_tick();
        while is_seated() {
            let state = simulation.state();
            let mut held = authority.borrow_mut();
            let cuts = simulation.history().cuts;
            if self.ticks.cuts.replace(cuts) != cuts {
                held.note_cut(self.ticks.has_respawned.take());
            }
            let motion = (state.position, state.velocity);
            if self.ticks.left.replace(motion) != motion {
                held.disturb();
            }
            let Some(input) = held.next_input(&state) else {
                return;
            };
            drop(held);
            simulation.run(input, None, delta);
            let expected = authority.borrow_mut().take_expected();
            if expected.is_some_and(|it| is_seated() && !it.agrees_with(simulation.digest())) {
                authority.borrow_mut().disturb();
            }
        }
    }

    pub fn correct(&self, id: u32, owner: i32, simulation: &Simulation, line: &Line) {
        let Some(authority) = &self.ticks.authority else {
            return;
        };
        if authority.borrow().owes_correction() {
            let state = simulation.save();
            let (packet, is_reliable) = authority.borrow_mut().correction(id, &state);
            line.send(owner, &packet, is_reliable);
        }
    }

    pub fn report(&self, id: u32, simulation: &Simulation) -> Report {
        let mut report = Report {
            body: id,
            clock: self.ticks.clock.get(),
            appearance: simulation.appearance(),
            counts: self.ticks.counts.get(),
            ..Report::default()
        };
        report.counts.cuts = simulation.history().cuts as u8;
        if let Some(authority) = &self.ticks.authority {
            authority.borrow().answer(&mut report);
        }
        report
    }
}

impl Ticks {
    fn count(&self, tick: &LiveTick) {
        self.clock.update(|clock| clock.wrapping_add(1));
        self.counts.update(|counts| counts.with(tick.events));
        self.left.set((tick.state.position, tick.state.velocity));
        self.cuts.set(tick.history.cuts);
        if let Some(authority) = &self.authority {
            let teleported = tick.events.contains(&Event::Teleported);
            (authority.borrow_mut()).after_input(tick.input, tick.state, teleported);
        }
    }
}
