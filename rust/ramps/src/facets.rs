//! How finely the surface is cut.
//!
//! A crease of angle θ takes θ²/2 of a rider's speed. Cuts across the ramp keep its bends' creases
//! small. They do nothing for a twist: however short a twisted quad is, its two triangles differ by
//! as much as the normal turns across its width. So a strip that twists is cut into rows as well.

use glam::DVec3;

use crate::outline::Edge;
use crate::sweep::{Strip, Sweep};

/// The most that a face bends within one facet (1°), and that it twists across one row (0.75°).
const BEND: f64 = 0.0175;
const TWIST: f64 = 0.013;
/// The same for the undersides, which are only looked at (4°).
const HIDDEN_TWIST: f64 = 0.07;
/// In metres. Physics engines lose precision on long triangles.
const LONGEST: f64 = 8.0;
/// Only a strip that folds asks for more.
const MAX_ROWS: usize = 48;

/// The stations at which the ramp is cut, from its first to its last.
pub(crate) fn cuts(sweep: &Sweep) -> Vec<usize> {
    let mut cuts = vec![0];
    let (mut bent, mut since) = (0.0, 0.0);
    for index in 1..sweep.last() {
        bent += bend_at(sweep, index);
        if bent > BEND || sweep.stations[index + 1].distance - since > LONGEST {
            cuts.push(index);
            (bent, since) = (0.0, sweep.stations[index].distance);
        }
    }
    cuts.push(sweep.last());
    cuts
}

/// The most that a face's upper edge, its foot or its line of steepest descent turns at a station.
fn bend_at(sweep: &Sweep, index: usize) -> f64 {
    let of_face = |face: Strip| {
        let [top, foot] = [0.0, 1.0]
            .map(|share| [0, 1, 2].map(|step| sweep.point(face, index + step - 1, share)));
        let turn = |[before, here, after]: [DVec3; 3]| angle(here - before, after - here);
        (turn(top).max(turn(foot))).max(angle(foot[0] - top[0], foot[1] - top[1]))
    };
    sweep
        .faces()
        .chain(sweep.wall())
        .map(of_face)
        .fold(0.0, f64::max)
}

/// The number of a strip's rows at each cut.
pub(crate) fn rows(sweep: &Sweep, strip: Strip, cuts: &[usize]) -> Vec<usize> {
    let allowed = match strip.edge {
        Edge::Top | Edge::Face | Edge::Back => TWIST,
        Edge::Sole | Edge::Lining | Edge::Ceiling => HIDDEN_TWIST,
    };
    let mut rows = vec![1; cuts.len()];
    for (index, pair) in cuts.windows(2).enumerate() {
        let normal = |share: f64| {
            let along = sweep.point(strip, pair[1], share) - sweep.point(strip, pair[0], share);
            sweep.normal(strip, pair[0], along)
        };
        // The inside of a turn twists most near its foot.
        let [first, middle, last] = [0.0, 0.5, 1.0].map(normal);
        let twist = 2.0 * angle(first, middle).max(angle(middle, last));
        let needed = ((twist / allowed).ceil() as usize).clamp(1, MAX_ROWS);
        rows[index] = rows[index].max(needed);
        rows[index + 1] = needed;
    }
    if sweep.is_closed {
        let last = cuts.len() - 1;
        let seam = rows[0].max(rows[last]);
        (rows[0], rows[last]) = (seam, seam);
    }
    rows
}

/// The angle between two directions, as the chord that it spans. It is accurate for small ones.
pub(crate) fn angle(a: DVec3, b: DVec3) -> f64 {
    a.normalize_or_zero().distance(b.normalize_or_zero())
}
