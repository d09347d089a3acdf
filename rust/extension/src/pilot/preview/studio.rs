//! Spreads a preview's work over frames: the ride, then the reach of its flights.

use std::time::Instant;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use surf_pilot::{Outcome, Verdict, can_surf};

use super::budget;
use super::drawing::Drawing;
use super::reach::Reach;
use super::ride::Ride;
use super::setup::{Request, Setup};
use super::watcher::Watcher;
use crate::pilot::path::CANNOT_SURF;

/// What a ride came to.
#[derive(Default)]
pub(super) struct Findings {
    pub verdict: Option<Verdict>,
    pub report: String,
    pub points: Vec<Vec3>,
    /// Where the flights of each fan end.
    pub reach: Vec<Vec<Vec3>>,
}

enum Job {
    Riding(Ride),
    /// Drawing has a slice to itself.
    Ridden(Ride, Verdict),
    Reaching(Ride, Reach, Findings),
    Reached(Reach, Findings),
}

#[derive(Default)]
pub(super) struct Studio {
    /// A ride must begin once the one under way is drawn. Breaking off would show nothing during a drag.
    pub is_outdated: bool,
    job: Option<Job>,
    drawing: Option<Drawing>,
    watcher: Watcher,
    last_frame: Option<u64>,
}

impl Studio {
    pub fn is_busy(&self) -> bool {
        self.is_outdated || self.job.is_some()
    }

    pub fn start_again(&mut self) {
        (self.job, self.is_outdated) = (None, true);
    }

    pub fn show(&mut self, is_shown: bool) {
        if let Some(drawing) = self
            .drawing
            .as_mut()
            .filter(|it| it.root.is_instance_valid())
        {
            drawing.root.set_visible(is_shown);
        }
    }

    /// Does one frame's share. Returns the findings once they are whole and up to date.
    pub fn work(&mut self, marker: &mut Gd<Node3D>, request: &Request) -> Option<Findings> {
        let (engine, began) = (Engine::singleton(), Instant::now());
        // A slow frame has several physics steps, and a slice in each would keep it slow.
        let frame = engine.get_process_frames();
        if self.last_frame.replace(frame) == Some(frame) {
            return None;
        }
        if self
            .drawing
            .take_if(|it| !it.root.is_instance_valid())
            .is_some()
        {
            self.start_again();
        }
        let slice = self.is_busy().then(|| budget::claim(frame));
        let findings =
            slice.and_then(|slice| self.advance(marker, request, || began.elapsed() < slice));
        // After the work, so that what an edit puts off until the frame's end is done before a ride.
        self.is_outdated |= engine.is_editor_hint() && self.watcher.glance();
        findings
    }

    fn advance(
        &mut self,
        marker: &mut Gd<Node3D>,
        request: &Request,
        has_time: impl Fn() -> bool,
    ) -> Option<Findings> {
        let drawing = self.drawing.get_or_insert_with(|| Drawing::under(marker));
        self.job = match self.job.take() {
            None if std::mem::take(&mut self.is_outdated) => match Setup::of(marker, request) {
                Ok(setup) => Some(Job::Riding(Ride::begin(&mut drawing.root, &setup))),
                Err(problem) => {
                    drawing.clear();
                    return Some(Findings {
                        report: problem.into(),
                        ..Findings::default()
                    });
                }
            },
            None => None,
            Some(Job::Riding(mut ride)) => loop {
                match ride.tick()? {
                    Some(verdict) => break Some(Job::Ridden(ride, verdict)),
                    None if has_time() => {}
                    None => break Some(Job::Riding(ride)),
                }
            },
            Some(Job::Ridden(mut ride, verdict)) => {
                let run_speed = ride.stand_in.0.tuning().ground_speed_limit;
                drawing.show_ride(&ride.judge, &verdict, run_speed.max(f32::EPSILON));
                if !request.shows_reach {
                    ride.takeoffs.clear();
                }
                let (reach, findings) = (Reach::of(&mut ride), findings_of(&ride, verdict));
                Some(Job::Reaching(ride, reach, findings))
            }
            Some(Job::Reaching(..)) if self.is_outdated => None,
            Some(Job::Reaching(ride, mut reach, findings)) => loop {
                match reach.tick(&ride) {
                    None => break Some(Job::Reached(reach, findings)),
                    Some(()) if has_time() => {}
                    Some(()) => break Some(Job::Reaching(ride, reach, findings)),
                }
            },
            Some(Job::Reached(reach, mut findings)) => {
                drawing.show_reach(&reach.fans);
                let ends = |fan: &Vec<Vec<Vec3>>| {
                    Vec::from_iter(fan.iter().flat_map(|it| it.last().copied()))
                };
                findings.reach = reach.fans.iter().map(ends).collect();
                return Some(findings);
            }
        };
        None
    }
}

fn findings_of(ride: &Ride, verdict: Verdict) -> Findings {
    let mut report = verdict.to_string();
    if verdict.outcome != Outcome::Finished && !can_surf(&ride.stand_in.0.tuning()) {
        report = format!("{report} {CANNOT_SURF}");
    }
    Findings {
        verdict: Some(verdict),
        report,
        points: ride.judge.moments().iter().map(|it| it.feet).collect(),
        reach: Vec::new(),
    }
}
