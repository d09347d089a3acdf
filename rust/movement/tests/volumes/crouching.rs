use glam::Vec3;
use surf_movement::volumes::{Action, Behavior, Effect, Event};

use crate::rig::{Rig, assert_near, cuboid};

const BOOST: Vec3 = Vec3::new(5.0, 0.0, 0.0);

/// Flies along a slab that the standing hull just dips into, or just reaches, and returns the
/// final velocity and the number of crossings.
fn skim(
    is_overhead: bool,
    behavior: Behavior,
    event: Option<Event>,
    period: usize,
) -> (Vec3, usize) {
    let mut rig = Rig::new(Vec3::ZERO, Vec3::X * 6.0);
    rig.tuning.air_crouch_lift = 0.5;
    let height = if is_overhead { 2.4 } else { -0.4 };
    let shapes = cuboid(Vec3::new(4.0, height, 0.0), Vec3::new(6.0, 1.0, 4.0));
    let slab = rig.add("slab", shapes, behavior);
    rig.settings(slab).effects.extend(event.map(|event| Effect {
        event,
        delay: 0.0,
        action: Action::AddVelocity(BOOST),
    }));
    let mut crossings = 0;
    for tick in 0..120 {
        rig.crouch = period > 0 && tick / period % 2 == 1;
        crossings += rig.run(1).len();
    }
    (rig.state.velocity, crossings)
}

#[test]
fn tapping_crouch_fires_a_volume_once() {
    let kinds = [
        (Behavior::Push(BOOST), None),
        (Behavior::Impulse(BOOST), None),
        (Behavior::Report, Some(Event::Enter)),
        (Behavior::Report, Some(Event::Exit)),
    ];
    for (behavior, event) in kinds {
        // A continuous push ends with half a tick's more, as in Source.
        let share = if behavior == Behavior::Push(BOOST) {
            1.0 + 0.5 / 60.0
        } else {
            1.0
        };
        for is_overhead in [false, true] {
            for period in 0..12 {
                let (velocity, crossings) = skim(is_overhead, behavior, event, period);
                assert_eq!(
                    crossings, 2,
                    "{behavior:?} {event:?} {is_overhead} {period}"
                );
                assert_near(velocity, Vec3::X * 6.0 + BOOST * share, 1e-4);
            }
        }
    }
}

#[test]
fn a_crouch_still_clears_a_volume_that_it_never_touches() {
    let mut rig = Rig::new(Vec3::ZERO, Vec3::X * 6.0);
    let shapes = cuboid(Vec3::new(4.0, -0.4, 0.0), Vec3::new(6.0, 1.0, 4.0));
    rig.add("slab", shapes, Behavior::Push(BOOST));
    rig.crouch = true;
    assert_eq!(rig.run(120), []);
    assert_near(rig.state.velocity, Vec3::X * 6.0, 1e-4);
}
