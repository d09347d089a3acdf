//! One ride, a tick at a time.

use godot::prelude::*;
use surf_movement::Event;
use surf_pilot::{Judge, Pilot, Verdict, Watched};

use super::setup::Setup;
use super::stand_in::StandIn;
use crate::pilot::{path, senses};
use crate::runs::zone_crossing;
use crate::simulation::SecretTick;
use crate::volumes::{SurfJumpPad3D, SurfPush3D, SurfTimerZone3D};

pub(super) struct Ride {
    pub stand_in: StandIn,
    pub judge: Judge,
    pub delta: f32,
    /// The body's state at the first moment of each time in the air, by that moment's index.
    pub takeoffs: Vec<(usize, Vec<u8>)>,
    pilot: Pilot,
}

impl Ride {
    pub fn begin(parent: &mut Gd<Node3D>, setup: &Setup) -> Self {
        let stand_in = StandIn::new(parent, setup);
        let mut pilot = Pilot::default();
        pilot.follow(setup.path.as_ref().and_then(path::line_of));
        Self {
            judge: Judge::new(&stand_in.0.state(), setup.delta, setup.time_limit),
            delta: setup.delta as f32,
            takeoffs: Vec::new(),
            stand_in,
            pilot,
        }
    }

    /// The outer `None` is for a body that has lost its world.
    pub fn tick(&mut self) -> Option<Option<Verdict>> {
        let simulation = &self.stand_in.0;
        let command = senses::command_for(simulation, &mut self.pilot, self.delta)?;
        let tick = simulation.tick_in_secret(&command.into(), self.delta)?;
        let teleported = tick.events.contains(&Event::Teleported);
        if teleported {
            self.pilot.forget();
        }
        let moments = self.judge.moments();
        if !tick.is_touching && (teleported || moments.last().is_some_and(|it| !it.is_flying)) {
            self.takeoffs
                .push((moments.len(), simulation.save_untimed()));
        }
        let zones: Vec<_> = tick.crossings.iter().filter_map(zone_crossing).collect();
        Some(self.judge.watch(&Watched {
            state: &simulation.state(),
            tuning: &simulation.tuning(),
            is_touching: tick.is_touching,
            teleported,
            met_hazard: tick.events.contains(&Event::Hazard),
            met_volume: was_thrown(&tick),
            zones: &zones,
        }))
    }
}

fn was_thrown(tick: &SecretTick) -> bool {
    (tick.crossings.iter()).any(|crossing| {
        crossing.volume::<SurfJumpPad3D>().is_some()
            || crossing.volume::<SurfPush3D>().is_some()
            || crossing.volume::<SurfTimerZone3D>().is_some()
    })
}
