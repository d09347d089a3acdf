use surf_movement::runs::{
    Conditions, Crossing, Ending, RunTimes, Timer, TimerEvent, Zone, best_key, format_difference,
    format_time,
};

const QUARTERS: Conditions = Conditions {
    tuning: 1,
    tick_length: 0.25,
};
const MOVING: Ending = Ending {
    in_start: false,
    settled: false,
};
const SETTLED: Ending = Ending {
    settled: true,
    ..MOVING
};

fn enter(zone: Zone, fraction: f64) -> Crossing {
    Crossing {
        zone,
        track: String::new(),
        entered: true,
        travelled: true,
        fraction,
    }
}

fn leave_start(fraction: f64) -> Crossing {
    Crossing {
        entered: false,
        ..enter(Zone::Start, fraction)
    }
}

fn at_start() -> Timer {
    let mut timer = Timer::default();
    timer.tick(QUARTERS, &[enter(Zone::Start, 0.0)], SETTLED);
    timer
}

fn running() -> Timer {
    let mut timer = at_start();
    assert_eq!(
        timer.tick(QUARTERS, &[leave_start(0.5)], MOVING),
        [TimerEvent::Started]
    );
    timer
}

#[test]
fn time_is_ticks_plus_fractions() {
    let mut timer = running();
    assert_eq!((timer.times().total, timer.stage()), (0.125, 1));
    let reached = timer.tick(QUARTERS, &[enter(Zone::Stage(2), 0.25)], MOVING);
    assert_eq!(
        reached,
        [TimerEvent::StageReached {
            stage: 2,
            time: 0.1875
        }]
    );
    assert_eq!(
        timer.tick(QUARTERS, &[enter(Zone::Stage(2), 0.0)], MOVING),
        [],
        "only the first touch"
    );
    let times = RunTimes {
        total: 0.8125,
        splits: vec![(2, 0.1875)],
    };
    let finished = timer.tick(QUARTERS, &[enter(Zone::End, 0.75)], MOVING);
    assert_eq!(
        finished,
        [TimerEvent::Finished {
            times,
            practice: false
        }]
    );
    assert_eq!(timer.tick(QUARTERS, &[enter(Zone::End, 0.0)], MOVING), []);
    assert_eq!((timer.times().total, timer.stage()), (0.8125, 2));
}

#[test]
fn a_whole_run_may_fit_in_one_tick() {
    let mut timer = at_start();
    timer.tick(
        QUARTERS,
        &[leave_start(0.25), enter(Zone::End, 0.75)],
        MOVING,
    );
    assert_eq!(timer.times().total, 0.125);
}

#[test]
fn only_the_track_that_was_started_counts() {
    let bonus_end = Crossing {
        track: "bonus".into(),
        ..enter(Zone::End, 0.0)
    };
    let mut timer = running();
    assert_eq!(timer.tick(QUARTERS, &[bonus_end], MOVING), []);
    assert!(timer.is_running());
}

#[test]
fn going_back_to_the_start_cancels() {
    let mut timer = running();
    assert_eq!(
        timer.tick(QUARTERS, &[enter(Zone::Start, 0.5)], MOVING),
        [TimerEvent::Canceled]
    );
    assert_eq!((timer.times().total, timer.stage()), (0.0, 0));
}

#[test]
fn being_put_out_of_the_start_zone_starts_nothing() {
    let put_out = Crossing {
        travelled: false,
        ..leave_start(0.0)
    };
    assert_eq!(at_start().tick(QUARTERS, &[put_out], MOVING), []);
}

#[test]
fn a_run_starts_on_leaving_the_last_start_zone() {
    let mut timer = at_start();
    let in_another = Ending {
        in_start: true,
        ..MOVING
    };
    assert_eq!(timer.tick(QUARTERS, &[leave_start(0.5)], in_another), []);
    let both = [leave_start(0.25), leave_start(0.5)];
    assert_eq!(timer.tick(QUARTERS, &both, MOVING), [TimerEvent::Started]);
    assert_eq!(timer.times().total, 0.125);
}

#[test]
fn other_conditions_make_a_run_practice_and_keep_its_time() {
    let retuned = Conditions {
        tuning: 2,
        ..QUARTERS
    };
    let slowed = Conditions {
        tick_length: 0.5,
        ..QUARTERS
    };
    for conditions in [retuned, slowed] {
        let mut timer = running();
        assert!(!timer.is_practice());
        timer.tick(conditions, &[], MOVING);
        assert!(timer.is_practice());
        assert_eq!(timer.times().total, 0.125 + conditions.tick_length);
    }
}

#[test]
fn practice_lasts_until_the_body_settles_at_the_start_or_respawns() {
    let mut timer = at_start();
    timer.mark_practice();
    timer.tick(QUARTERS, &[leave_start(0.0)], SETTLED);
    timer.tick(QUARTERS, &[enter(Zone::Start, 0.0)], MOVING);
    assert!(
        timer.is_practice(),
        "flying through the start keeps the mark"
    );
    timer.tick(QUARTERS, &[], SETTLED);
    assert!(!timer.is_practice());

    let mut timer = running();
    timer.mark_practice();
    assert_eq!(timer.respawn(), Some(TimerEvent::Canceled));
    assert!(!timer.is_practice());
}

#[test]
fn best_times_are_kept_apart_under_safe_names() {
    let mut keys = vec![
        best_key("../../a", "", QUARTERS),
        best_key("b", "", QUARTERS),
        best_key("b", "/bonus", QUARTERS),
        best_key(
            "b",
            "",
            Conditions {
                tuning: 2,
                ..QUARTERS
            },
        ),
        best_key(
            "b",
            "",
            Conditions {
                tick_length: 0.015,
                ..QUARTERS
            },
        ),
    ];
    assert!(
        keys.concat()
            .chars()
            .all(|c| c.is_ascii_hexdigit() || c == '-')
    );
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), 5);
}

#[test]
fn times_are_rounded_before_they_are_split_into_minutes() {
    let times = [0.0, 59.9996, 62.345, 3725.5, -1.0, f64::NAN].map(format_time);
    assert_eq!(
        times,
        [
            "0:00.000",
            "1:00.000",
            "1:02.345",
            "1:02:05.500",
            "-0:01.000",
            ""
        ]
    );
    let differences = [-0.12, -0.0001, 61.0, f64::INFINITY].map(format_difference);
    assert_eq!(differences, ["-0.120", "+0.000", "+1:01.000", ""]);
}
