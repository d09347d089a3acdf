//! The ramp's true, smooth surface: a cross-section at each step of the ridge.
//!
//! Cross-sections hang plumb until they are banked. So the height is a true drop, a dip or a crest
//! cannot fold the faces, and no rise or fall makes a face less steep.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::design::{Design, Refusal, Sides};
use crate::outline::{Edge, Outline, Profile};
use crate::ridge::{Ridge, STEP};

/// A ridge is vertical where its tangent's level part is shorter than this (2°).
const VERTICAL: f64 = 0.035;
/// Headings are averaged over this many metres each way. Where a sloping ridge goes from one radius to
/// another, sections square to it would crease the faces.
const EASING: f64 = 3.0;

pub(crate) struct Station {
    pub origin: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    /// Level.
    pub forward: DVec3,
    pub distance: f64,
    pub outline: Outline,
}

impl Station {
    /// A point of the outline, on the side of this `sign`.
    pub fn place(&self, sign: f64, point: DVec2) -> DVec3 {
        self.origin + self.turn(sign, point)
    }

    fn turn(&self, sign: f64, vector: DVec2) -> DVec3 {
        self.right * (sign * vector.x) + self.up * vector.y
    }
}

/// What one edge of one half sweeps out.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub sign: f64,
    pub edge: Edge,
}

pub(crate) struct Sweep {
    /// At least two. A closed sweep ends where it begins.
    pub stations: Vec<Station>,
    pub is_closed: bool,
    pub sides: Sides,
    profile: Profile,
}

impl Sweep {
    pub fn new(design: &Design) -> Result<Self, Refusal> {
        let ridge = Ridge::new(design)?;
        let headings = eased(&headings(&ridge)?, ridge.is_closed);
        let profile = Profile::new(design);
        let last = ridge.samples.len() - 1;
        let station = |index: usize| {
            let distance = ridge.length * index as f64 / last as f64;
            let index = if ridge.is_closed { index % last } else { index };
            let (sin, cos) = libm::sincos(headings[index]);
            let (lean, upright) = libm::sincos(ridge.samples[index].tilt);
            let level = DVec3::new(cos, 0.0, -sin);
            Station {
                origin: ridge.samples[index].position,
                right: level * upright - DVec3::Y * lean,
                up: DVec3::Y * upright + level * lean,
                forward: DVec3::new(-sin, 0.0, -cos),
                distance,
                outline: profile.outline(design.height_at(index as f64 / last as f64)),
            }
        };
        Ok(Self {
            stations: (0..=last).map(station).collect(),
            is_closed: ridge.is_closed,
            sides: design.sides,
            profile,
        })
    }

    pub fn last(&self) -> usize {
        self.stations.len() - 1
    }

    /// The stations on either side of one. At an open end, it stands in for the one that it lacks.
    pub fn neighbours(&self, index: usize) -> [usize; 2] {
        let last = self.last();
        match self.is_closed {
            true => [(index + last - 1) % last, (index + 1) % last],
            false => [index.saturating_sub(1), (index + 1).min(last)],
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = Strip> + use<> {
        let edge = Edge::Face;
        (self.sides.signs().iter()).map(move |&sign| Strip { sign, edge })
    }

    /// The back of a ramp with one face. A bank can make it one to ride.
    pub fn wall(&self) -> Option<Strip> {
        let edge = Edge::Back;
        let face = self.faces().next().filter(|_| self.sides != Sides::Both);
        face.map(|face| Strip { edge, ..face })
    }

    /// Every strip that can be seen.
    pub fn strips(&self) -> Vec<Strip> {
        let is_seen = |&edge: &Edge| {
            (edge != Edge::Back || self.sides != Sides::Both)
                && (self.stations.iter()).any(|station| station.outline.width(edge) > 0.0)
        };
        let edges = Edge::ALL.into_iter().filter(is_seen);
        let halves = |edge| self.faces().map(move |face| Strip { edge, ..face });
        edges.flat_map(halves).collect()
    }

    /// The point a `share` of the way across a strip.
    pub fn point(&self, strip: Strip, index: usize, share: f64) -> DVec3 {
        let station = &self.stations[index];
        station.place(strip.sign, station.outline.point(strip.edge, share))
    }

    /// The way in which that point travels along the ramp. Not a unit vector.
    pub fn along(&self, strip: Strip, index: usize, share: f64) -> DVec3 {
        let [before, after] = self.neighbours(index);
        self.point(strip, after, share) - self.point(strip, before, share)
    }

    /// The outward normal of a strip that travels `along`.
    pub fn normal(&self, strip: Strip, index: usize, along: DVec3) -> DVec3 {
        let station = &self.stations[index];
        let across = station.turn(strip.sign, self.profile.direction(strip.edge)) * strip.sign;
        (across.cross(along)).normalize_or(across.cross(station.forward))
    }
}

/// The turn about +Y at each sample, with no jumps of a whole turn.
fn headings(ridge: &Ridge) -> Result<Vec<f64>, Refusal> {
    let step = ridge.length / (ridge.samples.len() - 1) as f64;
    let mut headings: Vec<f64> = Vec::with_capacity(ridge.samples.len());
    for (index, sample) in ridge.samples.iter().enumerate() {
        let way = sample.tangent;
        if way != DVec3::ZERO && way.with_y(0.0).length() < VERTICAL {
            return Err(Refusal::Vertical((index as f64 * step) as f32));
        }
        let heading = libm::atan2(-way.x, -way.z);
        let nearest = |last: &f64| last + (heading - last + PI).rem_euclid(TAU) - PI;
        headings.push(headings.last().map_or(heading, nearest));
    }
    Ok(headings)
}

/// A moving average that leaves the ends, and any steady turn, as they are.
fn eased(headings: &[f64], is_closed: bool) -> Vec<f64> {
    let last = headings.len() as isize - 1;
    let reach = ((EASING / STEP) as isize).min(last);
    let at = |index: isize| headings[index as usize];
    let lap = at(last) - at(0);
    let extended = |index: isize| match is_closed {
        true if index < 0 => at(index + last) - lap,
        true if index > last => at(index - last) + lap,
        false if index < 0 => 2.0 * at(0) - at(-index),
        false if index > last => 2.0 * at(last) - at(2 * last - index),
        _ => at(index),
    };
    let mean = |index: isize| {
        (index - reach..=index + reach).map(extended).sum::<f64>() / (2 * reach + 1) as f64
    };
    (0..=last).map(mean).collect()
}
