//! Spending a tick's time in straight legs, turning at each surface.

use glam::Vec3;

use super::clip::{GRAZING, as_wall, clip, clip_all};
use super::{Mover, SAME_CURVE, Surface, Surfaces, TOUCHING};
use crate::{Path, Sweep};

const MAX_LEGS: usize = 12;
/// How many legs may share one sweep, and the sine of the sharpest bend (5°) between them.
const PLANNED_LEGS: usize = 3;
const GENTLE: f32 = 0.087;
/// A leg shorter than this, in metres, is not worth a sweep.
const NO_DISTANCE: f32 = 1e-5;
/// An overlap shallower than this, in metres, is rounding.
const NO_DEPTH: f32 = 1e-4;
/// Two rays found the same plane if their points are this near it.
const SAME_PLANE: f32 = 0.002;
/// How far a snagged leg is lifted off its surface for another try. The last is the tallest lip
/// that a rider passes over.
const LIFTS: [f32; 2] = [0.01, 0.03];
/// A face, or an edge, that takes more than this share of a rider's motion may be a lip.
const HEAD_ON: f32 = 0.2;
const EDGE_ON: f32 = 0.02;
/// Planes whose normals' dot product is below this pinch the hull between them.
const PINCH: f32 = -0.5;

/// The moment at which a falling body became a walker.
#[derive(Clone, Copy)]
pub(crate) struct Touchdown {
    pub position: Vec3,
    pub velocity: Vec3,
    pub ground: Surface,
    pub path_len: usize,
}

/// A move in progress.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    pub position: Vec3,
    /// Horizontal while there is a `footing`, which supplies the rise.
    pub velocity: Vec3,
    pub footing: Option<Surface>,
    pub known: Surfaces,
    pub path: Path,
    /// The tick's length, and the share of it that is spent.
    pub delta: f32,
    pub elapsed: f32,
    /// How much vertical speed changes during the tick, around the `velocity` at its middle.
    pub fall_per_tick: f32,
    /// Whether meeting walkable ground is a consistent landing, or a contact like any other.
    pub lands: bool,

    pub touchdown: Option<Touchdown>,
    /// The speed of the fall when it met walkable ground.
    pub fall_speed: Option<f32>,
    /// Everything that turned the body.
    pub met: Surfaces,
    /// The world had to push the hull out of something.
    pub overlapped: bool,
    /// How far a step lifted the body.
    pub stepped: f32,
}

impl Travel {
    pub fn new(position: Vec3, velocity: Vec3, known: Surfaces, path: Path, delta: f32) -> Self {
        Self {
            position,
            velocity,
            footing: None,
            known,
            path,
            delta,
            elapsed: 0.0,
            fall_per_tick: 0.0,
            lands: false,
            touchdown: None,
            fall_speed: None,
            met: Surfaces::default(),
            overlapped: false,
            stepped: 0.0,
        }
    }

    /// Moves without spending time.
    pub fn shift(&mut self, by: Vec3) {
        self.position += by;
        self.path
            .extend_to(self.position, self.elapsed, self.velocity);
    }
}

/// Where a leg ends, as a share of its motion, and on what.
type Stop = (f32, Surface);

impl Mover<'_> {
    /// Moves until the tick's time is spent or the body is at rest.
    pub(super) fn slide(&mut self, travel: &mut Travel) {
        let mut confirmed = Surfaces::default();
        let mut touching = Surfaces::default();
        let mut advanced = false;
        // The start of legs that were only planned. A gentle bend is swept as one chord.
        let mut unswept: Option<Travel> = None;
        let mut plans = travel.footing.is_none();
        for leg in 0..MAX_LEGS {
            let velocity = match &travel.footing {
                Some(ground) => self.slope_velocity(travel.velocity, ground),
                None => travel.velocity,
            };
            let motion = velocity * (travel.delta * (1.0 - travel.elapsed));
            let mut stop = self.next_known(travel, &mut confirmed, motion);
            let mut share = stop.map_or(1.0, |(share, _)| share);

            let is_long = motion.length() * share > NO_DISTANCE;
            let bends_gently = stop.is_some_and(|(_, ramp)| {
                !self.is_walkable(&ramp) && -motion.dot(ramp.normal) < GENTLE * motion.length()
            });

            if plans && bends_gently && leg < PLANNED_LEGS {
                if is_long {
                    unswept.get_or_insert(*travel);
                }
            } else if let Some(start) = unswept.take() {
                let chord = travel.position + motion * share - start.position;
                advanced = true;
                if self.world.advance(&self.hull, start.position, chord) != Sweep::FREE {
                    (*travel, plans) = (start, false);
                    continue;
                }
            } else if is_long || (stop.is_none() && !advanced) {
                // Even a body at rest advances once, so that what moves into it pushes it.
                advanced = true;
                if let Some((part, surface)) = self.advance(travel, &touching, motion * share) {
                    share *= part;
                    stop = Some((share, surface));
                }
            }
            travel.position += motion * share;
            travel.elapsed += (1.0 - travel.elapsed) * share;
            travel
                .path
                .extend_to(travel.position, travel.elapsed, velocity);

            let Some((_, surface)) = stop else { break };
            travel.known.remember(surface);
            confirmed.remember(surface);
            self.push_out(travel, &surface);
            touching.retain(|other| other.gap(&self.hull, travel.position) <= TOUCHING);
            touching.remember(surface);
            self.deflect(travel, &surface, &touching);
        }
    }

    /// The first remembered surface that `motion` runs into and that is still there.
    fn next_known(
        &mut self,
        travel: &mut Travel,
        confirmed: &mut Surfaces,
        motion: Vec3,
    ) -> Option<Stop> {
        for _ in 0..2 * Surfaces::CAPACITY {
            let crossings = travel.known.iter().filter_map(|surface| {
                Some((self.crossing(travel.position, motion, surface)?, *surface))
            });
            let (share, surface) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
            if confirmed.holds(&surface) {
                return Some((share, surface));
            }
            travel.known.forget(&surface);
            let at = travel.position + motion * share;
            let mut keep = |surface| {
                travel.known.remember(surface);
                confirmed.remember(surface);
            };

            // Looking where the leg will end usually confirms a ramp, and finds its next facet
            // before the sweep runs into it.
            if travel.footing.is_none() && surface.is_ramp() && !surface.is_edge {
                let end = at + clip(motion, surface.normal) * (1.0 - share);
                if let Some(ahead) = self.feel(end, &surface) {
                    if !ahead.is_parallel_to(&surface) {
                        let rises = ahead.gap(&self.hull, end) < 0.0;
                        if rises && ahead.gap(&self.hull, at) > 0.0 {
                            keep(ahead);
                        }
                    } else if surface.height_of(ahead.point).abs() < SAME_PLANE {
                        keep(ahead);
                        continue;
                    }
                }
            }
            if let Some(found) = self.confirm(at, &surface) {
                keep(found);
            }
        }
        None
    }

    /// The share of `motion` after which the hull touches the plane, if it does.
    fn crossing(&self, feet: Vec3, motion: Vec3, surface: &Surface) -> Option<f32> {
        let approach = -motion.dot(surface.normal);
        if approach <= 2.0 * GRAZING * motion.length() + f32::EPSILON {
            return None;
        }
        let gap = surface.gap(&self.hull, feet);
        // Closing the last of a gap would cost a sweep for no visible gain.
        let gap = if gap < TOUCHING { 0.0 } else { gap };
        (gap < approach).then(|| gap / approach)
    }

    /// Makes a leg through the world, and returns any surface that it discovers.
    fn advance(&mut self, travel: &mut Travel, touching: &Surfaces, leg: Vec3) -> Option<Stop> {
        let (share, surface) = self.discover(travel, leg)?;
        let direction = leg.normalize_or_zero();
        let ramp = touching.iter().filter(|ridden| ridden.is_ramp()).last();
        let lift_along = match ramp {
            // The sweep stopped at something that the body is not moving into.
            _ if -direction.dot(surface.normal) <= 2.0 * GRAZING => surface.normal,
            Some(ramp) if travel.footing.is_none() && is_snag(&surface, direction, ramp.normal) => {
                ramp.normal
            }
            _ => return Some((share, surface)),
        };
        for lift in LIFTS.map(|lift| lift_along * lift) {
            let mut lifted = *travel;
            lifted.position += lift;
            let stop = self.discover(&mut lifted, leg);
            let passes = stop.is_none_or(|(further, other)| {
                further > share && !is_snag(&other, direction, lift_along)
            });
            if passes && !lifted.overlapped {
                *travel = lifted;
                return stop;
            }
        }
        Some((share, surface))
    }

    fn discover(&mut self, travel: &mut Travel, leg: Vec3) -> Option<Stop> {
        let sweep = self.world.advance(&self.hull, travel.position, leg);
        travel.position += sweep.recovery;
        let skin = self.hull.skin();
        travel.overlapped |=
            sweep.recovery.length() > skin || (sweep.fraction == 0.0 && sweep.depth > 2.0 * skin);
        let contact = sweep.hit.filter(|_| sweep.fraction < 1.0)?;
        let surface = self.identify(travel.position + leg * sweep.fraction, leg, contact);
        let share = self.crossing(travel.position, leg, &surface);
        Some((share.unwrap_or(sweep.fraction), surface))
    }

    /// Undoes the little that the hull sank into a surface before the inset shape met it.
    fn push_out(&self, travel: &mut Travel, surface: &Surface) {
        let depth = -surface.gap(&self.hull, travel.position);
        if depth <= NO_DEPTH {
            return;
        }
        // Lifting a body out of a slope keeps its heading.
        let mut push = if self.is_walkable(surface) {
            Vec3::Y * (depth / surface.normal.y)
        } else {
            surface.normal * depth
        };
        for other in travel.known.iter().chain(&travel.footing) {
            let room = other.gap(&self.hull, travel.position).max(0.0);
            if room + push.dot(other.normal) < 0.0 {
                if other.normal.dot(surface.normal) < PINCH {
                    return;
                }
                push = clip(push, other.normal);
            }
        }
        travel.position += push;
    }

    /// Turns the velocity at a surface.
    fn deflect(&self, travel: &mut Travel, surface: &Surface, touching: &Surfaces) {
        travel.met.remember(*surface);
        if self.is_walkable(surface) {
            match travel.footing {
                Some(_) => travel.footing = Some(*surface),
                None => self.touch_down(travel, surface),
            }
        } else if let Some(ground) = travel.footing {
            // A fast enough run at a ramp leaves the floor and rides up it.
            let velocity = self.slope_velocity(travel.velocity, &ground);
            let rise = clip(velocity, surface.normal).y;
            let threshold = self.tuning.lift_off_speed.max(self.tuning.jump_speed / 3.0);
            if surface.is_ramp() && !surface.is_edge && rise > threshold {
                travel.known.remember(ground);
                travel.footing = None;
                travel.touchdown = None;
                travel.velocity = velocity;
            }
        }

        let mut normals = [Vec3::ZERO; Surfaces::CAPACITY];
        for (normal, other) in normals.iter_mut().zip(touching.iter()) {
            *normal = match travel.footing {
                None => other.normal,
                Some(_) if self.is_walkable(other) => Vec3::ZERO,
                Some(ground) => as_wall(other.normal, ground.normal),
            };
        }
        travel.velocity = clip_all(travel.velocity, &normals[..touching.as_slice().len()]);
        if travel.footing.is_some() {
            travel.velocity.y = 0.0;
        }
    }

    fn touch_down(&self, travel: &mut Travel, ground: &Surface) {
        let at_contact = travel.velocity - Vec3::Y * travel.fall_per_tick * (travel.elapsed - 0.5);
        travel.fall_speed.get_or_insert(-at_contact.y);
        if travel.lands
            && let Some(velocity) = self.consistent_landing(at_contact, ground)
        {
            travel.velocity = velocity;
            travel.footing = Some(*ground);
            travel.touchdown = Some(Touchdown {
                position: travel.position,
                velocity,
                ground: *ground,
                path_len: travel.path.points().len(),
            });
        }
    }
}

/// Whether a surface met along `direction` may be only a lip on the ramp that faces `ramp`.
fn is_snag(surface: &Surface, direction: Vec3, ramp: Vec3) -> bool {
    let approach = -direction.dot(surface.normal);
    if surface.is_edge {
        approach > EDGE_ON
    } else {
        approach > HEAD_ON && surface.normal.dot(ramp) < SAME_CURVE
    }
}
