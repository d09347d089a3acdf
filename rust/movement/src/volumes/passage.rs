//! One tick's passage through volumes: what the path meets, in order, and where teleports take it.

mod firing;

use glam::Vec3;

use super::envelope::Envelope;
use super::finder::{Finder, Host};
use super::memory::{Memory, Touch};
use super::route::{Probe, Route, Stay, Waypoint};
use super::scene::{Scene, VolumeId};
use super::teleport::Teleport;
use super::travel::Crossing;
use super::volume::{Behavior, Volume, bounded};
use crate::model::Sign;
use crate::{Hull, State, TickInput};
use firing::Kick;

/// A tick takes no more teleports than this, however they lead into each other.
const MAX_TELEPORTS: usize = 8;
/// Edges nearer together than this along the path, in metres, are met at the same instant.
const SAME_INSTANT: f64 = 2e-4;

/// The hull meets or leaves a volume's shapes.
#[derive(Clone, Copy, Debug)]
struct Edge {
    progress: f64,
    volume: VolumeId,
    /// The volume's place in the firing order.
    order: usize,
    meets: bool,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub crossings: Vec<Crossing>,
    pub route: Route,
    /// The body was put where the route begins.
    pub began_placed: bool,
    stays: Vec<Stay>,
    edges: Vec<Edge>,
    kicks: Vec<Kick>,
    /// Teleports taken in this tick.
    taken: Vec<VolumeId>,
    /// Continuous pushes met on the way, which have yet to act.
    new_pushes: Vec<VolumeId>,
}

pub(super) struct Passage<'a> {
    input: &'a TickInput<'a>,
    state: &'a mut State,
    memory: &'a mut Memory,
    scratch: &'a mut Scratch,
    hull: Hull,
    /// How far along the route events have been dealt with.
    now: Waypoint,
    /// The same moment, in seconds from the start of the tick.
    time: f32,
}

impl<'a> Passage<'a> {
    pub fn new(
        input: &'a TickInput,
        state: &'a mut State,
        memory: &'a mut Memory,
        scratch: &'a mut Scratch,
    ) -> Self {
        let hull = state.hull(input.hull, input.tuning);
        Self {
            input,
            state,
            memory,
            scratch,
            hull,
            now: Waypoint::default(),
            time: 0.0,
        }
    }

    /// Returns whether the body was teleported. `finder` must have gathered along the route.
    pub fn run(mut self, scene: &mut Scene, host: &mut impl Host, finder: &mut Finder) -> bool {
        self.memory.passed_push = Vec3::ZERO;
        self.scratch.taken.clear();
        self.scratch.new_pushes.clear();
        loop {
            self.find_edges(scene, &finder.found);
            match self.walk(scene, &finder.found) {
                Some(teleport) => self.take(scene, host, &teleport),
                None => break,
            }
            let route = self.scratch.route.bounds();
            finder.gather(scene, host, route, (&self.hull).into(), self.memory);
        }
        self.relaunch(scene, &finder.found);
        if !self.scratch.kicks.is_empty() {
            let velocity = self.kicked(scene, self.state.position, self.state.velocity);
            self.state.set_velocity(velocity);
        }
        self.memory.pass_time(self.input.delta);
        !self.scratch.taken.is_empty()
    }

    fn find_edges(&mut self, scene: &Scene, nearby: &[VolumeId]) {
        let Scratch {
            route,
            stays,
            edges,
            ..
        } = self.scratch;
        edges.clear();
        let envelope = Envelope::of(self.state, self.input.hull, self.input.tuning);
        for (order, (id, volume)) in scene.each(nearby).enumerate() {
            stays.clear();
            if volume.settings.active {
                let wider = (envelope.filter(|_| Envelope::applies_to(volume, self.memory)))
                    .map(|envelope| (envelope.leaving(volume), envelope.center));
                route.stays((&self.hull).into(), wider, volume, stays);
            }
            let mut add = |progress, meets| {
                edges.push(Edge {
                    progress,
                    volume: id,
                    order,
                    meets,
                })
            };
            let was_touching = self.memory.is_touching(volume.name);
            if was_touching && stays.first().is_none_or(|stay| stay.from > 0.0) {
                add(0.0, false);
            }
            for stay in stays.iter() {
                let goes_on = was_touching && stay.from == 0.0;
                match stay.entry {
                    _ if goes_on => {}
                    Some(entry) => add(entry, true),
                    None => continue,
                }
                if stay.until < route.end().progress {
                    add(stay.until, false);
                }
            }
        }
        edges.sort_unstable_by(|a, b| a.progress.total_cmp(&b.progress));
        for index in 1..edges.len() {
            if edges[index].progress - edges[index - 1].progress < SAME_INSTANT {
                edges[index].progress = edges[index - 1].progress;
            }
        }
        edges.sort_unstable_by(|a, b| {
            a.progress
                .total_cmp(&b.progress)
                .then((a.order, a.meets).cmp(&(b.order, b.meets)))
        });
    }

    /// Deals with edges and timers in order, until the route ends or a teleport is to be taken.
    fn walk(&mut self, scene: &Scene, nearby: &[VolumeId]) -> Option<Teleport> {
        self.now = self.scratch.route.at(0.0);
        let mut next = 0;
        loop {
            while let Some(&edge) = self
                .scratch
                .edges
                .get(next)
                .filter(|edge| edge.progress.total_cmp(&self.now.progress).is_le())
            {
                self.cross(scene, edge);
                next += 1;
            }
            self.end_timers();
            if let Some(teleport) = self.fire(scene, nearby) {
                return Some(teleport);
            }
            let route = &self.scratch.route;
            let edge = self.scratch.edges.get(next).map(|edge| edge.progress);
            let due = self.memory.next_due().filter(|due| *due < self.input.delta);
            let timer = due.map(|due| {
                (
                    due,
                    route
                        .progress_at(due / self.input.delta)
                        .max(self.now.progress),
                )
            });
            match timer {
                Some((due, progress)) if edge.is_none_or(|edge| progress < edge) => {
                    (self.now, self.time) = (route.at(progress), due)
                }
                _ => {
                    self.now = route.at(edge?);
                    self.time = self.time.max(self.now.fraction * self.input.delta);
                }
            }
        }
    }

    fn cross(&mut self, scene: &Scene, edge: Edge) {
        let Some(volume) = scene.get(edge.volume) else {
            return;
        };
        if edge.meets {
            self.memory.touches.push(Touch {
                volume: volume.name,
                serial: Some(volume.serial),
                entered: false,
                launched: false,
            });
        } else if let Some(index) = self
            .memory
            .touches
            .iter()
            .position(|touch| touch.volume == volume.name)
            && self.memory.touches.remove(index).entered
        {
            self.exit(edge.volume, volume);
        }
    }

    /// Enters every volume that now admits the body, and fires what is due in those that hold it.
    /// Each can change a tag, so the search starts again after each.
    fn fire(&mut self, scene: &Scene, nearby: &[VolumeId]) -> Option<Teleport> {
        'search: loop {
            for (id, volume) in scene.each(nearby) {
                if !volume.settings.admits(&self.memory.tags) {
                    continue;
                }
                let Some(touch) = self.memory.touch_mut(volume.name) else {
                    continue;
                };
                let was_inside = std::mem::replace(&mut touch.entered, true);
                let tags = self.memory.tags;
                if !was_inside {
                    self.enter(id, volume);
                }
                self.stay(volume);
                if let Behavior::Teleport(teleport) = volume.settings.behavior
                    && !was_inside
                    && self.may_take(scene, &teleport)
                {
                    self.scratch.taken.push(id);
                    return Some(teleport);
                }
                if tags != self.memory.tags {
                    continue 'search;
                }
            }
            return None;
        }
    }

    /// A teleport that the body has been put in is skipped if it would send the body back.
    fn may_take(&self, scene: &Scene, teleport: &Teleport) -> bool {
        let center = teleport.arrival(self.now.feet) + self.hull.centre();
        let leads_into = |(_, taken): (_, &Volume)| {
            taken.overlaps(Probe::new((&self.hull).into(), taken).leaving, center)
        };
        let leads_back =
            self.now.progress == 0.0 && scene.each(&self.scratch.taken).any(leads_into);
        self.scratch.taken.len() < MAX_TELEPORTS && !leads_back
    }

    /// Moves the body, and lays the route that is left to it.
    fn take(&mut self, scene: &Scene, host: &mut impl Host, teleport: &Teleport) {
        // Mappers stop a player by sending them through a solid, which ends a move at once.
        let is_relayed = self.scratch.taken.len() > 1 && self.now.progress == 0.0;
        if is_relayed && host.is_buried(&self.hull, self.now.feet) {
            (self.now.velocity, self.state.carried_push) = (Vec3::ZERO, Vec3::ZERO);
        }
        let velocity =
            bounded(teleport.exit_velocity(self.kicked(scene, self.now.feet, self.now.velocity)));
        let arrival = teleport.arrival(self.now.feet);
        let mut end = arrival;
        if teleport.landmark.is_some() && self.scratch.taken.len() < MAX_TELEPORTS {
            let motion = (velocity + teleport.exit_push(self.state.carried_push))
                * (self.input.delta - self.time).positive_part();
            end += motion * host.free_share(&self.hull, arrival, motion);
        }
        self.scratch.route.clear();
        self.scratch
            .route
            .push(arrival, self.now.fraction, velocity);
        self.scratch.route.push(end, 1.0, velocity);

        for (_, volume) in scene.each(&self.scratch.new_pushes) {
            if let Behavior::Push(push) = volume.settings.behavior {
                self.memory.passed_push += bounded(push);
            }
        }
        self.scratch.new_pushes.clear();
        for push in [&mut self.memory.passed_push, &mut self.state.carried_push] {
            *push = teleport.exit_push(*push);
        }
        self.state.teleport(end);
        self.state.velocity = velocity;
        (self.state.yaw, self.state.pitch) = teleport.exit_view((self.state.yaw, self.state.pitch));
    }
}
