//! The places where a ramp would not ride well.

use std::fmt;

use glam::{DVec3, Vec3};

use crate::facets::angle;
use crate::outline::Edge;
use crate::sweep::{Strip, Sweep};

/// The radius of the tightest hollow, in metres. At Source's top speed and 60 Hz a tick turns through
/// 5.3° of it, which costs under 0.5% even if the body takes all of those facets as one.
const TIGHTEST: f64 = 16.0;
/// A face whose normal points down by less than this is a wall, whatever the rounding.
const UPRIGHT: f64 = 1e-4;
/// A wall whose normal rises by less than this is not ridden.
const LEANING: f64 = 0.1;
/// A flaw is marked at one station in this many.
const MARK_SPACING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    Folds,
    Standable,
    Overhangs,
    Sharp,
}

/// All the places with one kind of flaw. Its text follows the ramp's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flaw {
    pub kind: FlawKind,
    /// The first and the last, in metres along the ridge.
    pub from: f32,
    pub to: f32,
    /// Lines down the faces, which show them.
    pub marks: Vec<[Vec3; 2]>,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, cure) = match self.kind {
            FlawKind::Folds => ("folds over itself", "Widen the turn, or lower `height`"),
            FlawKind::Standable => (
                "has a face flat enough to stand on",
                "Raise `slope_angle`, or bank it less",
            ),
            FlawKind::Overhangs => (
                "has a face that overhangs",
                "Lower `slope_angle`, or bank it less",
            ),
            FlawKind::Sharp => (
                "bends sharply enough to slow a fast rider",
                "Spread the bend or the bank over more of its length",
            ),
        };
        let (from, to) = (self.from.floor() as u32, self.to.round() as u32);
        write!(f, "{what}, between {from} and {to} m along it. {cure}")
    }
}

/// `rise` gives the upward part of a normal once the ramp is in its place.
pub(crate) fn find(sweep: &Sweep, rise: impl Fn(DVec3) -> f64, standable: f64) -> Vec<Flaw> {
    let mut flaws: Vec<Flaw> = Vec::new();
    for (index, station) in sweep.stations.iter().enumerate() {
        for face in sweep.faces().chain(sweep.wall()) {
            let Some(kind) = judge(sweep, face, index, &rise, standable) else {
                continue;
            };
            let at = station.distance as f32;
            let mark = [0.0, 1.0].map(|share| sweep.point(face, index, share).as_vec3());
            match flaws.iter_mut().find(|flaw| flaw.kind == kind) {
                Some(flaw) => {
                    flaw.to = at;
                    flaw.marks
                        .extend((index % MARK_SPACING == 0).then_some(mark));
                }
                None => flaws.push(Flaw {
                    kind,
                    from: at,
                    to: at,
                    marks: vec![mark],
                }),
            }
        }
    }
    // Every fold lies in a sharp bend.
    if flaws.iter().any(|flaw| flaw.kind == FlawKind::Folds) {
        flaws.retain(|flaw| flaw.kind != FlawKind::Sharp);
    }
    flaws
}

/// The worst that is wrong with a face at a station.
fn judge(
    sweep: &Sweep,
    face: Strip,
    index: usize,
    rise: impl Fn(DVec3) -> f64,
    standable: f64,
) -> Option<FlawKind> {
    let station = &sweep.stations[index];
    let alongs = [0.0, 1.0].map(|share| sweep.along(face, index, share));
    let normals = alongs.map(|along| sweep.normal(face, index, along));
    let rises = normals.map(rise);
    let runs_back = |along: DVec3| along.dot(station.forward) <= 0.0;
    let twist = angle(normals[0], normals[1]) / station.outline.width(face.edge);
    let is_sharp = |end: usize| {
        let bend = hollowness(sweep, face, index, end as f64, normals[end]);
        // The greater principal curvature: a rider who crosses a twist meets a bend too.
        (bend + (bend * bend + 4.0 * twist * twist).sqrt()) / 2.0 > 1.0 / TIGHTEST
    };
    if alongs.into_iter().any(runs_back) {
        Some(FlawKind::Folds)
    } else if face.edge == Edge::Back && rises.iter().all(|&rise| rise < LEANING) {
        None
    } else if rises.iter().any(|&rise| rise >= standable) {
        Some(FlawKind::Standable)
    } else if rises.iter().any(|&rise| rise < -UPRIGHT) {
        Some(FlawKind::Overhangs)
    } else {
        (is_sharp(0) || is_sharp(1)).then_some(FlawKind::Sharp)
    }
}

/// How quickly a line along the face curves out toward its rider, in radians a metre.
fn hollowness(sweep: &Sweep, face: Strip, index: usize, share: f64, normal: DVec3) -> f64 {
    // At one place in the cross-section, since a foot that follows the height bends no face.
    let point = sweep.stations[index].outline.point(face.edge, share);
    let [before, after] = sweep.neighbours(index);
    let [before, here, after] =
        [before, index, after].map(|index| sweep.stations[index].place(face.sign, point));
    match (
        (here - before).try_normalize(),
        (after - here).try_normalize(),
    ) {
        (Some(arriving), Some(leaving)) => {
            2.0 * (leaving - arriving).dot(normal) / (before.distance(here) + here.distance(after))
        }
        _ => 0.0,
    }
}
