//! The flat ends of a ramp.

use glam::DVec2;

use crate::mesh::{Builder, Vertex};
use crate::outline::{Edge, Outline};
use crate::sweep::{Station, Strip};

/// Closes one half at a station. `facing` is 1 at the ramp's start, and -1 at its end. The cap has a
/// corner for each of the `rows` of each strip, so that they meet with no crack.
pub(crate) fn add(
    mesh: &mut Builder,
    station: &Station,
    facing: f64,
    sign: f64,
    rows: impl Fn(Strip) -> usize,
) {
    mesh.begin_chart();
    for edges in convex_parts(&station.outline) {
        let mut ring = Vec::new();
        for &edge in *edges {
            let rows = rows(Strip { sign, edge });
            ring.extend(
                (0..=rows).map(|row| station.outline.point(edge, row as f64 / rows as f64)),
            );
        }
        ring.dedup();
        let mut add_corner = |point: DVec2| {
            mesh.add_vertex(Vertex {
                position: station.place(sign, point),
                normal: station.forward * -facing,
                tangent: station.right,
                handedness: facing,
                uv: point * DVec2::new(sign, -1.0),
                chart_place: point,
            })
        };
        let hub = add_corner(ring.iter().sum::<DVec2>() / ring.len() as f64);
        let rim = Vec::from_iter(ring.into_iter().map(add_corner));
        for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            mesh.add_triangle([hub, from, to], sign * facing);
        }
    }
}

fn convex_parts(outline: &Outline) -> &'static [&'static [Edge]] {
    match outline.width(Edge::Ceiling) > 0.0 {
        true => &[
            &[Edge::Top, Edge::Ceiling, Edge::Back],
            &[Edge::Face, Edge::Sole, Edge::Lining],
        ],
        false => &[&Edge::ALL],
    }
}
