//! The curve, with its corners smoothed, at even steps along its length.

use glam::DVec3;

use crate::design::{Design, MAX_LENGTH, Refusal};

/// The longest step, in metres. It is also the shortest that a facet can be.
pub(crate) const STEP: f64 = 0.25;
const MIN_LENGTH: f64 = 0.99;
/// Points this near each other are one, and a handle this short is none, in metres.
const NO_DISTANCE: f64 = 0.01;

pub(crate) struct Sample {
    pub position: DVec3,
    /// A unit vector, or zero at a cusp.
    pub tangent: DVec3,
    pub tilt: f64,
}

pub(crate) struct Ridge {
    /// At least two. A closed ridge ends where it begins.
    pub samples: Vec<Sample>,
    pub length: f64,
    pub is_closed: bool,
}

#[derive(Clone, Copy)]
struct Knot {
    position: DVec3,
    handle_in: Option<DVec3>,
    handle_out: Option<DVec3>,
    tilt: f64,
}

/// The curve between two knots.
struct Span {
    controls: [DVec3; 4],
    tilts: [f64; 2],
    /// The length up to each of several even steps of the parameter.
    lengths: Vec<f64>,
    length: f64,
}

impl Ridge {
    pub fn new(design: &Design) -> Result<Self, Refusal> {
        let knots = distinct_knots(design);
        if knots.len() < 2 {
            return Err(Refusal::NoLength);
        }
        let is_closed = design.is_closed;
        let knots = smoothed(&knots, is_closed);
        let mut spans = Vec::new();
        let mut length = 0.0;
        for index in 0..knots.len() - usize::from(!is_closed) {
            let span = Span::new(&knots[index], &knots[(index + 1) % knots.len()]);
            length += span.length;
            if length > MAX_LENGTH.into() {
                return Err(Refusal::TooLong);
            }
            spans.push(span);
        }
        if length < MIN_LENGTH {
            return Err(Refusal::NoLength);
        }

        let steps = (length / STEP).ceil() as usize;
        let (mut index, mut start) = (0, 0.0);
        let sample = |step: usize| {
            let distance = length * step as f64 / steps as f64;
            while index + 1 < spans.len() && distance > start + spans[index].length {
                start += spans[index].length;
                index += 1;
            }
            let rates = [index, index + 1].map(|knot| tilt_rate(&spans, knot, is_closed));
            spans[index].sample(distance - start, rates)
        };
        Ok(Self {
            samples: (0..=steps).map(sample).collect(),
            length,
            is_closed,
        })
    }
}

fn distinct_knots(design: &Design) -> Vec<Knot> {
    let handle = |handle: glam::Vec3| Some(handle.as_dvec3()).filter(|h| h.length() > NO_DISTANCE);
    let is_same = |a: &Knot, b: &Knot| a.position.distance(b.position) < NO_DISTANCE;
    let mut knots: Vec<Knot> = Vec::new();
    for point in &design.points {
        let knot = Knot {
            position: point.position.as_dvec3(),
            handle_in: handle(point.handle_in),
            handle_out: handle(point.handle_out),
            tilt: point.tilt.into(),
        };
        match knots.last_mut() {
            Some(last) if is_same(last, &knot) => last.handle_out = knot.handle_out,
            _ => knots.push(knot),
        }
    }
    if let [first, .., last] = &mut knots[..]
        && design.is_closed
        && is_same(first, last)
    {
        first.handle_in = last.handle_in.or(first.handle_in);
        knots.pop();
    }
    knots
}

/// Gives each knot between two others a pair of handles in one line. A corner would stop a rider.
fn smoothed(knots: &[Knot], is_closed: bool) -> Vec<Knot> {
    let count = knots.len();
    let smooth = |(index, &knot): (usize, &Knot)| {
        if !is_closed && (index == 0 || index == count - 1) {
            return knot;
        }
        let arriving = knot.position - knots[(index + count - 1) % count].position;
        let leaving = knots[(index + 1) % count].position - knot.position;
        let unit = |handle: Option<DVec3>| handle.unwrap_or_default().normalize_or_zero();
        // With no handles, the tangent of the circle through the three points.
        let round = arriving * leaving.length_squared() + leaving * arriving.length_squared();
        let way = (unit(knot.handle_out) - unit(knot.handle_in))
            .normalize_or(round.normalize_or(leaving.normalize_or_zero()));
        let reach = |handle: Option<DVec3>, chord: DVec3| handle.unwrap_or(chord / 3.0).length();
        Knot {
            handle_in: Some(-way * reach(knot.handle_in, arriving)),
            handle_out: Some(way * reach(knot.handle_out, leaving)),
            ..knot
        }
    };
    knots.iter().enumerate().map(smooth).collect()
}

/// The tilt's change for each metre at a knot. It never overshoots, and it is the same on both sides:
/// a jump in it would crease the faces.
fn tilt_rate(spans: &[Span], knot: usize, is_closed: bool) -> f64 {
    let count = spans.len();
    let (before, after) = match is_closed {
        true => ((knot + count - 1) % count, knot % count),
        false => (knot.saturating_sub(1), knot.min(count - 1)),
    };
    let rate = |span: &Span| (span.tilts[1] - span.tilts[0]) / span.length;
    let (before, after) = (rate(&spans[before]), rate(&spans[after]));
    match before * after > 0.0 {
        true => 2.0 * before * after / (before + after),
        false => 0.0,
    }
}

impl Span {
    fn new(from: &Knot, to: &Knot) -> Self {
        /// Enough for the longest ridge.
        const MAX_PIECES: usize = 40_000;
        let (a, d) = (from.position, to.position);
        let b = from.handle_out.map(|handle| a + handle);
        let c = to.handle_in.map(|handle| d + handle);
        // An end with no handle runs out straight.
        let controls = match (b, c) {
            (Some(b), Some(c)) => [a, b, c, d],
            (Some(b), None) => [a, b, b.midpoint(d), d],
            (None, Some(c)) => [a, a.midpoint(c), c, d],
            (None, None) => [a, a.lerp(d, 1.0 / 3.0), a.lerp(d, 2.0 / 3.0), d],
        };
        let most: f64 = controls.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let pieces = ((most / STEP) as usize).clamp(4, MAX_PIECES);
        let (mut last, mut length) = (a, 0.0);
        let measure = |piece: usize| {
            let (position, _) = evaluate(controls, piece as f64 / pieces as f64);
            length += position.distance(std::mem::replace(&mut last, position));
            length
        };
        Self {
            controls,
            tilts: [from.tilt, to.tilt],
            lengths: (0..=pieces).map(measure).collect(),
            length,
        }
    }

    fn sample(&self, distance: f64, tilt_rates: [f64; 2]) -> Sample {
        let pieces = self.lengths.len() - 1;
        let next = (self.lengths.partition_point(|&length| length < distance)).clamp(1, pieces);
        let (from, to) = (self.lengths[next - 1], self.lengths[next]);
        let part = ((distance - from) / (to - from).max(f64::MIN_POSITIVE)).min(1.0);
        let (position, way) = evaluate(self.controls, ((next - 1) as f64 + part) / pieces as f64);

        let ([first, last], reach) = (self.tilts, self.length / 3.0);
        let [leaving, arriving] = tilt_rates.map(|rate| rate * reach);
        let tilts = [first, first + leaving, last - arriving, last].map(DVec3::splat);
        Sample {
            position,
            tangent: way.normalize_or_zero(),
            tilt: evaluate(tilts, distance / self.length).0.x,
        }
    }
}

/// A cubic's point, and its direction there.
fn evaluate([a, b, c, d]: [DVec3; 4], t: f64) -> (DVec3, DVec3) {
    let middle = b.lerp(c, t);
    let (near, far) = (a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t));
    (near.lerp(far, t), far - near)
}
