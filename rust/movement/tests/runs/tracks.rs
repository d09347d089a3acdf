use surf_movement::runs::Zone;

use crate::lane::{COURSE, Lane, Span, TICK};

const SHARED_START: &[Span] = &[
    (Zone::Start, "bonus", -0.5, 2.5),
    (Zone::Start, "", -0.5, 2.5),
    (Zone::End, "", 20.5, 21.5),
    (Zone::End, "bonus", -11.5, -10.5),
];
/// The main route passes through the whole of the bonus.
const CROSSING: &[Span] = &[
    (Zone::Start, "", -0.5, 2.5),
    (Zone::Start, "bonus", 5.5, 7.5),
    (Zone::End, "bonus", 12.5, 13.5),
    (Zone::End, "", 20.5, 21.5),
];

/// Each finish's track, time in ticks, recorded ticks and mark.
fn results(lane: &Lane) -> Vec<(&str, f64, usize, bool)> {
    let finishes = lane.finishes.iter().map(|(finish, replay)| {
        let frames = replay.as_ref().unwrap().ticks().len();
        (
            &*finish.track,
            finish.times.total / TICK,
            frames,
            finish.practice,
        )
    });
    finishes.collect()
}

#[test]
fn a_shared_start_gives_a_time_at_either_end() {
    let mut lane = Lane::new(SHARED_START);
    lane.walk(1.0, 25);
    assert_eq!(lane.heard, ["start", "finish"]);
    lane.walk(-1.0, 40);
    assert_eq!(
        results(&lane),
        [("", 18.0, 18, false), ("bonus", 10.0, 10, false)]
    );
    assert_eq!(lane.timer().track(), "bonus");
}

#[test]
fn a_run_goes_on_through_another_tracks_zones() {
    let mut lane = Lane::new(CROSSING);
    lane.walk(1.0, 10);
    assert_eq!(
        (lane.timer().track(), &lane.heard[..]),
        ("", &["start"][..])
    );
    lane.walk(1.0, 15);
    assert_eq!(
        results(&lane),
        [("bonus", 5.0, 5, false), ("", 18.0, 18, false)]
    );
}

#[test]
fn stopping_in_another_start_shows_that_track_and_clears_only_its_mark() {
    let mut lane = Lane::new(CROSSING);
    lane.walk(1.0, 4);
    lane.keeper.mark_practice();
    lane.walk(1.0, 2);
    lane.walk(0.0, 1);
    assert_eq!(
        (lane.timer().track(), lane.timer().is_running()),
        ("bonus", false)
    );
    lane.walk(1.0, 20);
    assert_eq!(
        results(&lane),
        [("bonus", 5.0, 5, false), ("", 19.0, 19, true)]
    );
}

#[test]
fn only_a_missed_stage_of_its_own_track_makes_a_run_practice() {
    for (track, stage, practice) in [("", 2, false), ("", 3, true), ("bonus", 3, false)] {
        let mut lane = Lane::new(COURSE);
        lane.required = vec![(track.into(), stage)];
        lane.walk(1.0, 25);
        assert_eq!(results(&lane), [("", 18.0, 18, practice)]);
        assert_eq!(lane.timer().is_practice(), practice);
    }
}
