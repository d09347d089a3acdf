//! How far air strafing could take the rider from each takeoff, by flying a fan of real flights.

use glam::Vec3;
use surf_movement::Event;
use surf_pilot::{plan, strafe_towards};

use super::ride::Ride;
use crate::pilot::senses::with_rider;

/// The headings that are flown, in degrees from that of the takeoff.
const TURNS: [f32; 9] = [-60.0, -45.0, -30.0, -15.0, 0.0, 15.0, 30.0, 45.0, 60.0];
/// In seconds.
const LONGEST_FLIGHT: f32 = 8.0;

/// The feet on each tick of each flight from one takeoff, from left to right.
pub(super) type Fan = Vec<Vec<Vec3>>;

struct Takeoff {
    state: Vec<u8>,
    ahead: Vec3,
    /// The height at which the rider's own flight ended.
    floor: f32,
}

pub(super) struct Reach {
    /// The last is being flown.
    waiting: Vec<Takeoff>,
    fan: Fan,
    flight: Vec<Vec3>,
    pub fans: Vec<Fan>,
}

impl Reach {
    pub fn of(ride: &mut Ride) -> Self {
        let (moments, mut states) = (ride.judge.moments(), std::mem::take(&mut ride.takeoffs));
        let takeoff = |flight: surf_pilot::Flight| {
            let (_, state) = states.iter_mut().find(|it| it.0 == flight.first)?;
            let (first, last) = (moments[flight.first], moments[flight.last]);
            Some(Takeoff {
                state: std::mem::take(state),
                ahead: plan::direction(first.velocity).or(plan::direction(last.velocity))?,
                floor: last.feet.y,
            })
        };
        Self {
            waiting: (ride.judge.flights().into_iter().rev().filter_map(takeoff)).collect(),
            fan: Fan::new(),
            flight: Vec::new(),
            fans: Vec::new(),
        }
    }

    /// `None` once there is nothing left to fly.
    pub fn tick(&mut self, ride: &Ride) -> Option<()> {
        let (takeoff, simulation) = (self.waiting.last()?, &ride.stand_in.0);
        if self.flight.is_empty() {
            simulation.restore("start_ride", &takeoff.state).ok()?;
            self.flight.push(simulation.state().position);
        }
        let heading = plan::turned(takeoff.ahead, TURNS.get(self.fan.len())?.to_radians());
        let command = with_rider(simulation, ride.delta, |it| strafe_towards(it, heading));
        let tick = simulation.tick_in_secret(&command.into(), ride.delta)?;
        let (state, teleported) = (simulation.state(), tick.events.contains(&Event::Teleported));
        self.flight.extend((!teleported).then_some(state.position));
        if teleported
            || tick.is_touching
            || (state.position.y <= takeoff.floor && state.velocity.y < 0.0)
            || self.flight.len() as f32 * ride.delta > LONGEST_FLIGHT
        {
            self.fan.push(std::mem::take(&mut self.flight));
        }
        if self.fan.len() == TURNS.len() {
            self.fans.push(std::mem::take(&mut self.fan));
            self.waiting.pop();
        }
        Some(())
    }
}
