//! A point that moves along a line of timer zones, with a timer and a tape.

use glam::{Vec2, Vec3};
use surf_movement::runs::{
    Conditions, Crossing, Finish, Origin, Replay, RunNews, Tape, TapedTick, TimedTick, Timekeeper,
    Timer, Zone,
};

pub const TICK: f64 = 1.0 / 64.0;

/// A zone, its track, and where it begins and ends.
pub type Span = (Zone, &'static str, f64, f64);

pub const COURSE: &[Span] = &[
    (Zone::Start, "", -0.5, 2.5),
    (Zone::Stage(2), "", 10.5, 11.5),
    (Zone::End, "", 20.5, 21.5),
];

#[derive(Clone)]
pub struct Saved {
    pub tick: u64,
    at: f64,
    pub timer: Vec<u8>,
}

#[derive(Default)]
pub struct Lane {
    pub zones: &'static [Span],
    pub keeper: Timekeeper,
    pub tape: Tape,
    pub tick: u64,
    pub at: f64,
    pub confirmed: Option<u64>,
    pub required: Vec<(String, i32)>,
    pub heard: Vec<&'static str>,
    pub finishes: Vec<(Finish, Option<Replay>)>,
}

impl Lane {
    /// At 0, where it has walked in from behind.
    pub fn new(zones: &'static [Span]) -> Self {
        let at = -1.0;
        let mut lane = Self {
            zones,
            at,
            ..Self::default()
        };
        lane.walk(1.0, 1);
        lane
    }

    pub fn timer(&self) -> &Timer {
        self.keeper.timer()
    }

    pub fn walk(&mut self, stride: f64, ticks: usize) {
        (0..ticks).for_each(|_| self.step(stride, true));
    }

    pub fn replay(&mut self, stride: f64, ticks: usize) {
        (0..ticks).for_each(|_| self.step(stride, false));
    }

    pub fn step(&mut self, stride: f64, is_fresh: bool) {
        let mut crossings = Vec::new();
        for &(zone, track, low, high) in self.zones {
            for (edge, entered) in [(low, stride > 0.0), (high, stride < 0.0)] {
                let fraction = (edge - self.at) / stride;
                crossings.extend((fraction > 0.0 && fraction <= 1.0).then(|| Crossing {
                    zone,
                    track: track.into(),
                    entered,
                    travelled: true,
                    fraction,
                }));
            }
        }
        crossings.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        (self.at, self.tick) = (self.at + stride, self.tick + 1);
        let holds = |span: &&Span| span.0 == Zone::Start && (span.2..span.3).contains(&self.at);
        let starts: Vec<_> = (self.zones.iter().filter(holds))
            .map(|span| span.1.into())
            .collect();

        let mut timed = TimedTick::default();
        (timed.number, timed.is_fresh) = (self.tick, is_fresh);
        timed.conditions = Conditions {
            tuning: 1,
            tick_length: TICK,
        };
        (timed.crossings, timed.starts) = (&crossings, &starts);
        (timed.settled, timed.at_rest) = (true, stride == 0.0);
        timed.required_stages = &self.required;
        assert_eq!(self.keeper.count(&timed), None);

        let mut taped = TapedTick::default();
        (taped.number, taped.is_fresh, taped.delta) = (self.tick, is_fresh, TICK);
        taped.input.command.movement = Vec2::X * stride as f32;
        taped.after.position = Vec3::X * self.at as f32;
        let blank = |_| Replay::new(Default::default(), Default::default(), taped.after);
        self.tape.record(&taped, Some(&self.keeper), blank);
        if is_fresh {
            self.listen();
        }
    }

    fn listen(&mut self) {
        for news in self.keeper.news(self.confirmed) {
            self.heard.push(match news {
                RunNews::Started => "start",
                RunNews::Canceled => "cancel",
                RunNews::StageReached { .. } => "stage",
                RunNews::Finished(finish) => {
                    let replay = self.tape.replay_of(&finish);
                    self.finishes.push((finish, replay));
                    "finish"
                }
                _ => "something else",
            });
        }
    }

    pub fn save(&self) -> Saved {
        let mut timer = Vec::new();
        self.timer().write(&mut timer);
        let (tick, at) = (self.tick, self.at);
        Saved { tick, at, timer }
    }

    pub fn load(&mut self, saved: &Saved, origin: Origin) {
        (self.tick, self.at) = (saved.tick, saved.at);
        let timer = Timer::read_all(&saved.timer).unwrap().pop();
        self.keeper.load(timer, saved.tick, origin);
    }
}
