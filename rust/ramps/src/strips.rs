//! The triangles along a ramp.

use glam::DVec2;

use crate::mesh::{Builder, Vertex};
use crate::sweep::{Strip, Sweep};

/// `rows` has a number for each cut.
pub(crate) fn add(mesh: &mut Builder, sweep: &Sweep, strip: Strip, cuts: &[usize], rows: &[usize]) {
    mesh.begin_chart();
    let mut near = None;
    for (&cut, &rows) in cuts.iter().zip(rows) {
        let mut add_row =
            |row| mesh.add_vertex(vertex(sweep, strip, cut, row as f64 / rows as f64));
        let far = (add_row(0), rows as u32);
        for row in 1..=rows {
            add_row(row);
        }
        if let Some(near) = near.replace(far) {
            join(mesh, near, far, strip.sign);
        }
    }
}

fn vertex(sweep: &Sweep, strip: Strip, index: usize, share: f64) -> Vertex {
    let station = &sweep.stations[index];
    let along = sweep.along(strip, index, share);
    let normal = sweep.normal(strip, index, along);
    let across = share * station.outline.width(strip.edge);
    Vertex {
        position: sweep.point(strip, index, share),
        normal,
        tangent: along.normalize_or(station.forward),
        handedness: strip.sign,
        uv: DVec2::new(
            station.distance,
            station.outline.offset(strip.edge) + across,
        ),
        chart_place: DVec2::new(station.distance, across),
    }
}

/// Fills the space between two cuts, each given as its first vertex and its number of rows.
fn join(mesh: &mut Builder, (near, near_rows): (u32, u32), (far, far_rows): (u32, u32), sign: f64) {
    let (mut i, mut k) = (0, 0);
    while i < near_rows || k < far_rows {
        // The cut whose next row has its middle higher up goes first.
        if (2 * i + 1) * far_rows <= (2 * k + 1) * near_rows {
            mesh.add_triangle([near + i, far + k, near + i + 1], sign);
            i += 1;
        } else {
            mesh.add_triangle([near + i, far + k, far + k + 1], sign);
            k += 1;
        }
    }
}
