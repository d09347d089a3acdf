//! All the synchronized bodies of one `MultiplayerAPI`, which share its packets and one tick.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use godot::classes::SceneMultiplayer;
use godot::prelude::*;
use surf_movement::net::{Packet, Reports, report_interval};

use super::line::{Line, SERVER, tick_rate};
use super::screen;
use super::seat::{Role, Seat};
use crate::body::SurfCharacterBody3D;
use crate::support::subscription::Subscription;

/// More packets than this from one client between two ticks are a flood. A stall of a second, whose
/// packets all arrive at once, is not.
const MOST_PACKETS: u32 = 256;

thread_local! {
    // A destructor would run after the engine has gone.
    static HUBS: ManuallyDrop<RefCell<Vec<Rc<Hub>>>> = ManuallyDrop::default();
}

struct Hub {
    line: Rc<Line>,
    /// By id. A tick takes a copy, since a handler may add or remove a body.
    seats: RefCell<Rc<BTreeMap<u32, Rc<Seat>>>>,
    ticks: Cell<u32>,
    /// How many packets each client has sent since the last tick.
    traffic: RefCell<Vec<(i32, u32)>>,
    _subscriptions: [Subscription; 3],
}

/// Seats a body for as long as its synchronizer does not [`leave`].
pub(super) fn join(synchronizer: Gd<Node>, body: Gd<SurfCharacterBody3D>, owner: i32) {
    let api = synchronizer.get_multiplayer();
    let Some(api) = api.and_then(|api| api.try_cast::<SceneMultiplayer>().ok()) else {
        return godot_error!("SurfSynchronizer needs its multiplayer to be a SceneMultiplayer.");
    };
    let hub = HUBS.with(|hubs| {
        let mut hubs = hubs.borrow_mut();
        let known = hubs.iter().find(|hub| hub.line.api == api).cloned();
        known.unwrap_or_else(|| {
            let hub = Hub::new(api, synchronizer.get_tree());
            hubs.push(hub.clone());
            hub
        })
    });
    let seat = Rc::new(Seat::new(synchronizer, body, owner, &hub.line));
    let displaced = Rc::make_mut(&mut hub.seats.borrow_mut()).insert(seat.id, seat);
    if let Some(displaced) = displaced {
        displaced.leave();
        if !displaced.synchronizer.is_queued_for_deletion() {
            let path = displaced.synchronizer.get_path();
            godot_error!(
                "SurfSynchronizer: {path} stops, as another now synchronizes the same body."
            );
        }
    }
}

/// Returns whether the synchronizer had a seat.
pub(super) fn leave(synchronizer: InstanceId) -> bool {
    let mut was_seated = false;
    let emptied = HUBS.with(|hubs| {
        let mut hubs = hubs.borrow_mut();
        for hub in hubs.iter() {
            let mut seats = hub.seats.borrow_mut();
            let is_theirs =
                |seat: &&Rc<Seat>| seat.synchronizer.instance_id_unchecked() == synchronizer;
            if let Some(seat) = seats.values().find(is_theirs).cloned() {
                was_seated = true;
                seat.leave();
                Rc::make_mut(&mut seats).remove(&seat.id);
            }
        }
        let emptied = hubs.extract_if(.., |hub| hub.seats.borrow().is_empty());
        emptied.collect::<Vec<_>>()
    });
    drop(emptied);
    was_seated
}

/// Starts afresh, with the role and the `MultiplayerAPI` that the body now has.
fn rejoin(seat: &Seat) {
    if seat.is_taken.get() {
        leave(seat.synchronizer.instance_id());
        join(seat.synchronizer.clone(), seat.body.clone(), seat.owner);
    }
}

impl Hub {
    fn new(api: Gd<SceneMultiplayer>, tree: Gd<SceneTree>) -> Rc<Self> {
        Rc::new_cyclic(|hub: &Weak<Self>| {
            let on = |handle: fn(&Self, &[&Variant]) -> Option<()>| {
                let hub = hub.clone();
                move |arguments: &[&Variant]| {
                    hub.upgrade().and_then(|hub| handle(&hub, arguments));
                }
            };
            Self {
                _subscriptions: [
                    Subscription::raw(tree, "physics_frame", on(Self::tick)),
                    Subscription::raw(api.clone(), "peer_packet", on(Self::receive)),
                    Subscription::raw(api.clone(), "peer_disconnected", on(Self::forget)),
                ],
                line: Rc::new(Line::new(api)),
                seats: RefCell::default(),
                ticks: Cell::default(),
                traffic: RefCell::default(),
            }
        })
    }

    fn seats(&self) -> Rc<BTreeMap<u32, Rc<Seat>>> {
        self.seats.borrow().clone()
    }

    /// Runs ahead of every node's own physics tick.
    fn tick(&self, _: &[&Variant]) -> Option<()> {
        let (own_id, count) = (self.line.own_id(), self.ticks.get());
        self.ticks.set(count.wrapping_add(1));
        self.traffic.borrow_mut().clear();
        self.review_seats(own_id, count);

        let seats = self.seats();
        screen::share_out(seats.values());
        let delta = (seats.values().next()?.body).get_physics_process_delta_time();
        if delta <= 0.0 {
            return None;
        }
        for seat in seats.values() {
            seat.tick(&self.line, delta);
        }
        if own_id == SERVER && count.is_multiple_of(report_interval(tick_rate())) {
            let seats = self.seats();
            let reports = (seats.values())
                .filter_map(|seat| Some(seat.role.hosted()?.report(seat.id, &seat.simulation)));
            Reports::write(reports, |packet| self.line.broadcast(packet));
        }
        Some(())
    }

    /// A game may connect, or give a branch its own `MultiplayerAPI`, after adding its bodies.
    fn review_seats(&self, own_id: i32, count: u32) {
        let seats = self.seats();
        let turn = count as usize % seats.len().max(1);
        for (index, seat) in seats.values().enumerate() {
            let is_due = seat.is_taken.get() && (index == turn || count == 0);
            let has_moved =
                || seat.synchronizer.get_multiplayer() != Some(self.line.api.clone().upcast());
            if seat.own_id != own_id || (is_due && has_moved()) {
                rejoin(seat);
            } else if is_due && seats.len() > 1 {
                let other = seats.values().cycle().nth(index + 1);
                if other
                    .is_some_and(|other| other.is_taken.get() && collide(&seat.body, &other.body))
                {
                    self.line.warn(|| "players collide with each other, which cannot be predicted. Put them on a collision layer that their mask leaves out, and add it to the masks of volumes".into());
                }
            }
        }
    }

    fn receive(&self, arguments: &[&Variant]) -> Option<()> {
        let [sender, bytes] = arguments else {
            return None;
        };
        let (sender, bytes) = (
            sender.try_to().ok()?,
            bytes.try_to::<PackedByteArray>().ok()?,
        );
        let bytes = Some(bytes.as_slice()).filter(|bytes| Packet::is_ours(bytes))?;
        let taken = self
            .admit(sender)
            .and_then(|()| self.deliver(sender, bytes));
        let why = taken.err()?;
        (self.line).warn(|| format!("dropped a packet from peer {sender}, as {why}"));
        None
    }

    fn admit(&self, sender: i32) -> Result<(), String> {
        let mut traffic = self.traffic.borrow_mut();
        let place = traffic.binary_search_by_key(&sender, |(peer, _)| *peer);
        let place = place.unwrap_or_else(|place| {
            traffic.insert(place, (sender, 0));
            place
        });
        traffic[place].1 = traffic[place].1.saturating_add(1);
        match sender == SERVER || traffic[place].1 <= MOST_PACKETS {
            true => Ok(()),
            false => Err("it sends far more than one a tick".into()),
        }
    }

    /// A packet about an unknown body is no fault: that has just left, or has yet to be added.
    fn deliver(&self, sender: i32, bytes: &[u8]) -> Result<(), String> {
        let seats = self.seats.borrow();
        match Packet::read(bytes).map_err(|why| why.to_string())? {
            Packet::Orders(orders) => match seats.get(&orders.body) {
                Some(seat) if seat.owner == sender => {
                    seat.role.hosted().iter().for_each(|it| it.receive(&orders));
                }
                Some(seat) if !seat.is_recent() => return Err("it is for another's body".into()),
                _ => {}
            },
            _ if sender != SERVER => return Err("only the server may send its kind".into()),
            Packet::Reports(reports) => {
                for report in reports.iter() {
                    seats.get(&report.body).inspect(|seat| seat.hear(report));
                }
            }
            Packet::Correction(correction) => {
                if let Some(Role::Predicted(predicted)) =
                    seats.get(&correction.body).map(|it| &it.role)
                {
                    predicted.receive(&correction, bytes);
                }
            }
        }
        Ok(())
    }

    /// The same id may come back as a new process, which counts from the beginning.
    fn forget(&self, arguments: &[&Variant]) -> Option<()> {
        let peer: i32 = arguments.first()?.try_to().ok()?;
        let seats = self.seats();
        let concerned = seats
            .values()
            .filter(|seat| peer == SERVER || seat.owner == peer);
        concerned.for_each(|seat| rejoin(seat));
        Some(())
    }
}

pub(super) fn collide(a: &Gd<SurfCharacterBody3D>, b: &Gd<SurfCharacterBody3D>) -> bool {
    a.get_collision_mask() & b.get_collision_layer() != 0
}
