use glam::{Quat, Vec2, Vec3};
use surf_movement::runs::{JumpReport, StrafeMeter, StrafeTick};
use surf_movement::{Command, Tuning};

const LEFT: Vec2 = Vec2::NEG_X;

/// A player in the air at 10 m/s, under the capped projection.
struct Flight {
    meter: StrafeMeter,
    tick: StrafeTick,
    tuning: Tuning,
}

impl Flight {
    fn new(air_acceleration: f32) -> Self {
        let tick = StrafeTick {
            delta: 0.01,
            velocity: Vec3::NEG_Z * 10.0,
            ..StrafeTick::default()
        };
        let mut tuning = Tuning::default();
        tuning.air_speed_limit = 0.75;
        tuning.air_acceleration = air_acceleration;
        let meter = StrafeMeter::default();
        let mut flight = Self {
            meter,
            tick,
            tuning,
        };
        assert_eq!(
            flight.jump(),
            JumpReport {
                speed: 10.0,
                gain: 0.0,
                sync: 0.0
            }
        );
        flight
    }

    fn jump(&mut self) -> JumpReport {
        self.meter
            .tick(
                &StrafeTick {
                    jumped: true,
                    ..self.tick
                },
                &self.tuning,
            )
            .unwrap()
    }

    fn strafe(&mut self, movement: Vec2, turn_rate: f32) {
        let tick = &mut self.tick;
        let yaw = tick.command.yaw + turn_rate * tick.delta;
        tick.command = Command {
            movement,
            yaw,
            ..tick.command
        };
        let wish = Quat::from_rotation_y(yaw) * Vec3::new(movement.x, 0.0, movement.y);
        let room = self.tuning.air_speed_limit - tick.velocity.dot(wish);
        tick.velocity += wish * room.clamp(0.0, self.tuning.air_acceleration * tick.delta);
        assert_eq!(self.meter.tick(tick, &self.tuning), None);
    }
}

#[test]
fn sync_is_the_share_of_turning_ticks_that_press_into_the_turn() {
    let mut flight = Flight::new(1000.0);
    for (movement, turn_rate, ticks) in [
        (LEFT, 3.0, 30),
        (Vec2::ZERO, 3.0, 5),
        (LEFT, -0.1, 5),
        (LEFT, 0.0, 20),
    ] {
        (0..ticks).for_each(|_| flight.strafe(movement, turn_rate));
    }
    let report = flight.jump();
    assert_eq!(report.sync, 0.75);
    assert!(report.gain > 0.3);
    assert!((report.gain - (flight.tick.velocity.length() - 10.0)).abs() < 1e-5);
    assert_eq!((flight.meter.gain(), flight.meter.sync()), (0.0, 0.0));
}

#[test]
fn turning_at_the_ideal_rate_gains_more_than_slower_or_faster() {
    for air_acceleration in [1000.0, 50.0] {
        let gain_at = |share: f32| {
            let mut flight = Flight::new(air_acceleration);
            // The rate only holds the best angle, so begin there: the push just fits under the limit.
            let projection = (0.75 - air_acceleration * 0.01).max(0.0);
            flight.tick.command.yaw = -(projection / 10.0).asin();
            flight.strafe(LEFT, 0.0);
            (0..200).for_each(|_| flight.strafe(LEFT, flight.meter.ideal_turn_rate() * share));
            flight.meter.gain()
        };
        assert!(gain_at(1.0) > gain_at(0.8), "{air_acceleration}");
        assert!(gain_at(1.0) > gain_at(1.2), "{air_acceleration}");
    }
}

#[test]
fn the_turn_rate_settles_on_the_real_one() {
    let mut flight = Flight::new(1000.0);
    (0..100).for_each(|_| flight.strafe(LEFT, -4.0));
    assert!((flight.meter.turn_rate() - 4.0).abs() < 0.01);
}

#[test]
fn resting_or_teleporting_begins_a_new_chain() {
    for (grounded, teleported, ticks, chained) in [
        (true, false, 2, true),
        (true, false, 30, false),
        (false, true, 1, false),
    ] {
        let mut flight = Flight::new(1000.0);
        (0..30).for_each(|_| flight.strafe(LEFT, 3.0));
        for _ in 0..ticks {
            flight.meter.tick(
                &StrafeTick {
                    grounded,
                    teleported,
                    ..flight.tick
                },
                &flight.tuning,
            );
        }
        assert_eq!(flight.jump().gain > 0.0, chained);
    }
}
