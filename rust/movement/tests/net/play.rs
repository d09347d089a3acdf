//! Honest and dishonest owners, on good and bad links.

use glam::Vec3;

use crate::table::{RATE, Table};

/// Ticks each way, their jitter, and the share of packets lost.
const LINKS: [(u32, u32, f32); 4] = [(0, 0, 0.0), (5, 2, 0.1), (10, 0, 0.15), (10, 4, 0.15)];
/// The longest that the server waits, in ticks.
const PATIENCE: u64 = 27;

fn tables() -> impl Iterator<Item = Table> {
    (0..4).flat_map(|seed| LINKS.map(|(delay, jitter, loss)| Table::new(seed, delay, jitter, loss)))
}

#[test]
fn an_undisturbed_run_has_no_correction_and_no_skipped_tick() {
    for mut table in tables() {
        table.run(30 * RATE);
        assert_eq!(table.corrections, 0);
        assert_eq!(table.owner.state().tick, table.now.into());
        assert!(table.outbox.unconfirmed() < RATE);
        assert!(table.up.bytes / 30 < 5500, "{}", table.up.bytes / 30);
    }
}

#[test]
fn an_onlooker_sees_smooth_motion() {
    for mut table in tables() {
        table.run(20 * RATE);
        let steps: Vec<_> = table
            .seen
            .windows(2)
            .map(|it| it[0].distance(it[1]))
            .collect();
        assert!(steps.iter().any(|step| *step > 0.1));
        let jerks = steps.windows(2).filter(|it| (it[0] - it[1]).abs() > 0.05);
        assert!(jerks.count() <= 4);
    }
}

#[test]
fn a_shove_reaches_the_owner_in_one_correction() {
    for mut table in tables() {
        table.run(2 * RATE);
        table.server.state_mut().apply_impulse(Vec3::Y * 5.0);
        assert!(table.has_settled());
        assert!(table.corrections == 1 && table.owner.state().position.y > 5.0);
    }
}

#[test]
fn the_server_turns_the_view_although_older_commands_are_in_flight() {
    for mut table in tables() {
        table.turn_rate = 0.0;
        table.run(RATE);
        let state = table.server.state_mut();
        (state.yaw, state.pitch) = (2.0, -0.5);
        for _ in 0..2 * RATE {
            table.run(1);
            assert!((table.server.state().yaw - 2.0).abs() < 1e-6);
        }
        let state = table.owner.state();
        assert!((state.yaw - 2.0).abs() < 1e-6 && (state.pitch + 0.5).abs() < 1e-6);
        assert!(table.has_settled() && table.corrections == 1);
    }
}

#[test]
fn clocks_that_drift_need_no_correction() {
    for pace in [0.97, 0.999, 1.001, 1.015] {
        for (delay, jitter, loss) in LINKS {
            let mut table = Table::new(1, delay, jitter, loss);
            table.owners_pace = pace;
            table.run(60 * RATE);
            assert_eq!(table.corrections, 0, "at {pace} with a delay of {delay}");
        }
    }
}

#[test]
fn no_pace_gains_time_and_none_loses_much() {
    for pace in [0.0, 0.1, 0.5, 1.2, 3.0, 20.0] {
        let mut table = Table::new(2, 3, 1, 0.0);
        (table.owners_pace, table.is_honest) = (pace, false);
        for _ in 0..10 * RATE {
            table.run(1);
            let (now, ticks) = (u64::from(table.now), table.server.state().tick);
            assert!(ticks <= now, "at {pace}");
            assert!(now - ticks <= PATIENCE + now / 20, "at {pace}");
        }
    }
}

#[test]
fn bursts_of_silence_do_not_slow_the_body() {
    let mut table = Table::new(3, 0, 0, 0.0);
    for _ in 0..40 {
        for (pace, ticks) in [(0.0, PATIENCE as u32), (1.0, 1)] {
            table.owners_pace = pace;
            table.run(ticks);
        }
    }
    assert!(u64::from(table.now) - table.server.state().tick <= 2 * PATIENCE);
}

#[test]
fn a_stalled_owner_a_dead_link_and_a_late_joiner_all_recover() {
    for mut table in tables() {
        let loss = table.up.loss;
        for trouble in ["joins late", "stalls", "is cut off"] {
            match trouble {
                "is cut off" => (table.up.loss, table.down.loss) = (1.0, 1.0),
                _ => table.owners_pace = 0.0,
            }
            table.run(5 * RATE);
            (table.up.loss, table.down.loss, table.owners_pace) = (loss, loss, 1.0);
            assert!(table.has_settled(), "the owner {trouble}");
            let seen = table
                .seen
                .last()
                .map(|at| at.distance(table.server.state().position));
            assert!(
                seen.is_some_and(|behind| behind < 5.0),
                "the owner {trouble}"
            );
        }
    }
}
