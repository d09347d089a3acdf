use surf_movement::runs::{Origin, Timer};

use crate::lane::{COURSE, Lane, TICK};

const WHOLE_RUN: [&str; 3] = ["start", "stage", "finish"];

#[test]
fn any_rollbacks_leave_the_news_times_and_replays_of_a_plain_run() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Out to the end and back to the start, three times.
        let mut strides = Vec::new();
        for _ in 0..3 {
            let out: Vec<_> = (0..40).map(|_| 0.6 + random.f64()).collect();
            strides.extend(out.iter().copied().chain(out.iter().map(|stride| -stride)));
        }
        let (mut plain, mut rolled) = (Lane::new(COURSE), Lane::new(COURSE));
        let mut states = vec![rolled.save()];
        for (now, &stride) in strides.iter().enumerate() {
            plain.walk(stride, 1);
            rolled.walk(stride, 1);
            states.push(rolled.save());
            for _ in 0..random.usize(..3) {
                let from = now + 1 - random.usize(..=(now + 1).min(70));
                rolled.load(&states[from], Origin::Game);
                (strides[from..=now].iter()).for_each(|&stride| rolled.replay(stride, 1));
            }
        }
        assert_eq!(plain.heard, WHOLE_RUN.repeat(3), "seed {seed}");
        assert_eq!(rolled.heard, plain.heard, "seed {seed}");
        assert_eq!(rolled.finishes, plain.finishes, "seed {seed}");
        assert_eq!(rolled.save().timer, plain.save().timer, "seed {seed}");
    }
}

#[test]
fn what_a_replay_moves_by_a_few_ticks_is_not_told_again() {
    for guessed_until in 1..30 {
        for real_stride in [0.8, 1.25] {
            let mut lane = Lane::new(COURSE);
            let saved = lane.save();
            lane.walk(1.0, guessed_until);
            lane.load(&saved, Origin::Game);
            lane.replay(real_stride, guessed_until);
            lane.walk(real_stride, 60);
            assert_eq!(lane.heard, WHOLE_RUN, "{guessed_until} {real_stride}");
        }
    }
}

#[test]
fn a_start_that_never_happens_again_is_canceled() {
    let mut lane = Lane::new(COURSE);
    let saved = lane.save();
    lane.walk(1.0, 4);
    lane.load(&saved, Origin::Game);
    lane.replay(0.0, 4);
    lane.walk(0.0, 40);
    assert_eq!(lane.heard, ["start", "cancel"]);
    lane.walk(1.0, 30);
    assert_eq!(lane.heard[2..], WHOLE_RUN);
}

#[test]
fn a_finish_is_told_though_the_replay_went_on_back_to_the_start() {
    let mut lane = Lane::new(COURSE);
    let saved = lane.save();
    lane.walk(0.0, 44);
    lane.load(&saved, Origin::Game);
    lane.replay(1.0, 22);
    lane.replay(-1.0, 22);
    lane.walk(0.0, 1);
    assert_eq!(lane.heard, WHOLE_RUN);
    let (finish, replay) = &lane.finishes[0];
    assert_eq!((finish.times.total, finish.practice), (18.0 * TICK, false));
    assert_eq!(replay.as_ref().unwrap().ticks().len(), 18);
}

#[test]
fn each_finish_after_a_quick_load_is_told_as_practice() {
    let mut lane = Lane::new(COURSE);
    lane.walk(1.0, 15);
    let saved = lane.save();
    lane.walk(1.0, 10);
    for replayed in [0, 8] {
        lane.load(&saved, Origin::Game);
        lane.replay(1.0, replayed);
        lane.walk(1.0, 10);
    }
    assert_eq!(lane.heard[3..], ["start", "finish", "start", "finish"]);
    let marks: Vec<_> = lane.finishes.iter().map(|it| it.0.practice).collect();
    assert_eq!(marks, [false, true, true]);
}

#[test]
fn a_mark_outlasts_a_rollback_to_before_the_run() {
    let mut lane = Lane::new(COURSE);
    let saved = lane.save();
    lane.walk(1.0, 6);
    lane.keeper.mark_practice();
    lane.load(&saved, Origin::Game);
    lane.replay(1.0, 6);
    lane.walk(1.0, 20);
    assert!(lane.finishes[0].0.practice);
}

#[test]
fn another_timers_run_is_practice_even_at_the_same_tick() {
    let (mut runner, mut idler) = (Lane::new(COURSE), Lane::new(COURSE));
    runner.walk(1.0, 15);
    idler.walk(0.0, 15);
    idler.load(&runner.save(), Origin::Game);
    idler.walk(1.0, 10);
    assert!(idler.finishes[0].0.practice);
}

#[test]
fn the_servers_timer_is_taken_as_it_is_at_any_tick() {
    let (mut server, mut client) = (Lane::new(COURSE), Lane::new(COURSE));
    server.walk(1.0, 15);
    client.keeper.mark_practice();
    client.load(&server.save(), Origin::Server);
    for lane in [&mut server, &mut client] {
        lane.walk(1.0, 10);
    }
    assert_eq!(client.save().timer, server.save().timer);
    assert_eq!(client.heard, WHOLE_RUN);
    assert!(!client.finishes[0].0.practice);

    let mut latecomer = Lane {
        zones: COURSE,
        ..Lane::default()
    };
    latecomer.load(&server.save(), Origin::Server);
    latecomer.walk(1.0, 1);
    assert!(latecomer.heard.is_empty());
}

#[test]
fn a_predicted_finish_waits_for_the_server_and_takes_its_time() {
    for (server_stride, heard) in [(1.1, &WHOLE_RUN[..]), (0.1, &WHOLE_RUN[..2])] {
        let (mut server, mut client) = (Lane::new(COURSE), Lane::new(COURSE));
        server.walk(1.0, 15);
        client.confirmed = Some(server.tick);
        client.walk(1.0, 25);
        assert_eq!(client.heard, WHOLE_RUN[..2]);

        server.walk(server_stride, 8);
        client.load(&server.save(), Origin::Server);
        client.replay(0.0, 2);
        client.confirmed = Some(server.tick);
        client.walk(0.0, 60);
        assert_eq!(client.heard, heard);
        assert_eq!(
            client.finishes.first().map(|it| &it.0),
            server.finishes.first().map(|it| &it.0)
        );
    }
}

#[test]
fn a_damaged_timer_is_refused_or_runs_without_a_panic() {
    let mut lane = Lane::new(COURSE);
    for (stride, ticks) in [(1.0, 22), (-1.0, 22), (1.0, 12)] {
        lane.walk(stride, ticks);
    }
    let (whole, mut random) = (lane.save(), fastrand::Rng::with_seed(1));
    assert!((1..whole.timer.len()).all(|length| Timer::read_all(&whole.timer[..length]).is_err()));
    for _ in 0..5000 {
        let mut saved = whole.clone();
        saved.tick = [whole.tick, 0, u64::MAX - 20][random.usize(..3)];
        let index = random.usize(..saved.timer.len());
        saved.timer[index] = random.u8(..);
        if Timer::read_all(&saved.timer).is_ok() {
            lane.load(&saved, [Origin::Game, Origin::Server][random.usize(..2)]);
            lane.replay(1.0, 2);
            lane.walk(1.0, 10);
            assert!(Timer::read_all(&lane.save().timer).is_ok());
        }
    }
}
