//! A stretch of one tick's travel, and the stays in a volume along it.

use glam::Vec3;

use super::bounds::Bounds;
use super::primitive::Primitive;
use super::shape::Sweep;
use super::travel::Travel;
use super::volume::{Behavior, Volume};
use crate::model::Sign;
use crate::{MAP_UNIT, State, WaterDepth};

/// A hull enters when it is this far in, and leaves when it is this far out, in metres. So a
/// volume that lies flush with a floor is not entered, and jitter at an edge is not a crossing.
const MARGIN: f32 = 1e-3;
/// A ladder is in reach from this far away, so that it can be a solid too.
const LADDER_REACH: f32 = 2.0 * MAP_UNIT;

/// A body's hull as one volume sees it.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// Must touch the volume to enter it.
    pub entering: Primitive,
    /// Must clear the volume to leave it.
    pub leaving: Primitive,
}

impl Probe {
    /// The most by which any probe is larger than its hull.
    pub const REACH: f32 = LADDER_REACH + MARGIN;

    pub fn new(hull: Primitive, volume: &Volume) -> Self {
        let reach = if matches!(volume.settings.behavior, Behavior::Ladder { .. }) {
            LADDER_REACH
        } else {
            0.0
        };
        Self {
            entering: hull.grown(reach - MARGIN, -MARGIN),
            leaving: hull.grown(reach + MARGIN, MARGIN),
        }
    }
}

/// A corner of a route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Waypoint {
    pub feet: Vec3,
    /// The velocity with which the tick would have ended, had nothing been hit after this.
    pub velocity: Vec3,
    pub fraction: f32,
    /// Metres travelled plus the part of the tick gone by. Either alone can stand still, in a step
    /// up or at rest, but their sum puts all that happens in order.
    pub progress: f64,
}

/// A time for which a hull is in a volume, in [`Waypoint::progress`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    pub from: f64,
    pub until: f64,
    /// When the hull was first deep enough to enter.
    pub entry: Option<f64>,
}

/// Straight moves, joined end to end, that last until the tick ends.
#[derive(Debug, Default)]
pub(super) struct Route {
    points: Vec<Waypoint>,
    spans: Vec<(f64, f64)>,
}

impl Route {
    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// Lays the route along a tick's path. `state` is as the tick left it.
    pub fn trace(&mut self, travel: &Travel, state: &State, resized: bool) {
        let unseen = state.carried_push + Vec3::Y * fall_after_move(travel, state);
        let points = travel.outcome.path.points();
        self.clear();
        for (index, point) in points.iter().enumerate() {
            let feet = match points.get(1) {
                // Crouching or standing in the air moves the feet. The new hull was never at the old.
                Some(next) if index == 0 && resized && next.fraction == 0.0 => {
                    point.position.with_y(next.position.y)
                }
                _ => point.position,
            };
            self.push(feet, point.fraction, point.velocity - unseen);
        }
    }

    pub fn push(&mut self, feet: Vec3, fraction: f32, velocity: Vec3) {
        let (fraction, progress) = self.points.last().map_or((fraction, 0.0), |last| {
            let fraction = fraction.max(last.fraction);
            (
                fraction,
                last.progress + f64::from(last.feet.distance(feet) + (fraction - last.fraction)),
            )
        });
        self.points.push(Waypoint {
            feet,
            velocity,
            fraction,
            progress,
        });
    }

    pub fn end(&self) -> Waypoint {
        self.points.last().copied().unwrap_or_default()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points.iter().map(|point| point.feet))
    }

    fn legs(&self) -> impl Iterator<Item = (Waypoint, Waypoint)> {
        self.points.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn at(&self, progress: f64) -> Waypoint {
        self.legs()
            .find(|(from, to)| progress <= to.progress && from.progress < to.progress)
            .map_or(
                Waypoint {
                    progress,
                    ..self.end()
                },
                |(from, to)| {
                    let part = ((progress - from.progress) / (to.progress - from.progress)) as f32;
                    Waypoint {
                        feet: from.feet.lerp(to.feet, part),
                        fraction: from.fraction + (to.fraction - from.fraction) * part,
                        progress,
                        ..from
                    }
                },
            )
    }

    pub fn progress_at(&self, fraction: f32) -> f64 {
        self.legs().find(|(_, to)| fraction < to.fraction).map_or(
            self.end().progress,
            |(from, to)| {
                let part = (fraction - from.fraction) / (to.fraction - from.fraction);
                blend(from.progress, to.progress, part.positive_part().into())
            },
        )
    }

    /// Lists the hull's stays in a volume, in order and with gaps between them. `wider` is
    /// what must clear the volume in place of the hull, and how far its centre is from the feet.
    pub fn stays(
        &mut self,
        hull: Primitive,
        wider: Option<(Primitive, Vec3)>,
        volume: &Volume,
        stays: &mut Vec<Stay>,
    ) {
        stays.clear();
        let probe = Probe::new(hull, volume);
        let lift = Vec3::Y * hull.half_size().y;
        let leaving = wider.unwrap_or((probe.leaving, lift));
        for pair in self.points.windows(2) {
            let sweep = |(hull, lift): (Primitive, Vec3)| Sweep {
                hull,
                from: pair[0].feet + lift,
                to: pair[1].feet + lift,
            };
            let progress = |part| blend(pair[0].progress, pair[1].progress, part);
            for shape in &volume.shapes {
                shape.spans(&sweep(leaving), &mut self.spans);
                if self.spans.is_empty() {
                    continue;
                }
                stays.extend(self.spans.iter().map(|&(start, end)| Stay {
                    from: progress(start),
                    until: progress(end),
                    entry: None,
                }));
                shape.spans(&sweep((probe.entering, lift)), &mut self.spans);
                stays.extend(self.spans.iter().map(|&(start, end)| Stay {
                    from: progress(start),
                    until: progress(end),
                    entry: Some(progress(start)),
                }));
            }
        }
        stays.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        stays.dedup_by(|next, stay| {
            let joins = next.from <= stay.until + f64::from(MARGIN);
            if joins {
                stay.until = stay.until.max(next.until);
                stay.entry = stay.entry.or(next.entry);
            }
            joins
        });
    }
}

/// The downward speed that a tick adds after its move, to a body that is then in the air.
fn fall_after_move(travel: &Travel, state: &State) -> f32 {
    let (input, around) = (travel.input, travel.input.surroundings);
    let walked = state.is_grounded() && travel.outcome.landed.is_none();
    if !input.tuning.split_gravity
        || walked
        || state.is_on_ladder()
        || around.water >= WaterDepth::Waist
    {
        return 0.0;
    }
    (input.tuning.gravity * around.gravity_scale - around.push.y) * input.delta / 2.0
}

/// Exact at both ends, so that stays on neighbouring legs join up.
fn blend(from: f64, to: f64, part: f64) -> f64 {
    from * (1.0 - part) + to * part
}
