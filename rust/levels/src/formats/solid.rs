//! A `.vmf`'s `solid` block: its sides and their displacements.

use glam::{DVec2, DVec3};

use super::keyvalues::Block;
use crate::model::limits::{MAX_DISPLACEMENT_POWER, check_face_count};
use crate::model::{Brush, Displacement, Face, Plane, Projection, Report};
use crate::text::{Error, Lines, excerpt, number};

/// The bit of a displacement's `flags` that lets players through.
const NO_HULL_COLLISION: u32 = 4;

pub(super) fn brush<'a>(
    solid: &Block<'a>,
    lines: &Lines,
    report: &mut Report,
) -> Result<Brush<'a>, Error> {
    let line = solid.line(lines);
    let count = solid.children("side").count();
    check_face_count(count).map_err(|cause| Error::at(line, cause))?;
    let mut faces = Vec::with_capacity(count);
    for side in solid.children("side") {
        faces.push(face(side, lines, report)?);
    }
    Ok(Brush {
        line,
        faces,
        compiled: None,
        bevels: 0,
    })
}

fn face<'a>(side: &Block<'a>, lines: &Lines, report: &mut Report) -> Result<Face<'a>, Error> {
    let points: [f64; 9] = required(side, "plane", lines)?;
    // Hammer sometimes writes NaN here, which is no reason to refuse a sound brush.
    let mut axis = |key| {
        let (value, mut axis) = (side.get(key)?, [0.0; 5]);
        let ignore = |cause| report.warn(lines.of(value), format_args!("{cause}; ignored it"));
        fill(key, value, &mut axis).map_err(ignore).ok()?;
        Some(axis)
    };
    let u = axis("uaxis").unwrap_or([1.0, 0.0, 0.0, 0.0, 1.0]);
    let v = axis("vaxis").unwrap_or([0.0, -1.0, 0.0, 0.0, 1.0]);
    let displacement = (side.children("dispinfo").next()).map(|info| displacement(info, lines));
    Ok(Face {
        plane: Plane::through([0, 3, 6].map(|first| DVec3::from_slice(&points[first..]))),
        material: side.get("material").unwrap_or_default().trim(),
        projection: Projection::Axes {
            axes: [DVec3::from_slice(&u), DVec3::from_slice(&v)],
            offset: DVec2::new(u[3], v[3]),
            scale: DVec2::new(u[4], v[4]),
        },
        flags: None,
        displacement: displacement.transpose()?.map(Box::new),
    })
}

fn displacement(info: &Block, lines: &Lines) -> Result<Displacement, Error> {
    let [power] = required(info, "power", lines)?;
    if !(1..=MAX_DISPLACEMENT_POWER).any(|allowed| f64::from(allowed) == power) {
        return Err(Error::at(
            info.line(lines),
            format!("a displacement's power must be 1 to {MAX_DISPLACEMENT_POWER}, not {power:?}"),
        ));
    }
    let side = (1 << power as u32) + 1;
    let normals = grid(info, "normals", side, 3, lines)?;
    let distances = grid(info, "distances", side, 1, lines)?;
    let offsets = grid(info, "offsets", side, 3, lines)?;
    let vector = |grid: &[f64], at: usize| DVec3::from_slice(&grid[3 * at..]);
    let [flags] = optional(info, "flags", lines)?.unwrap_or([0.0]);
    Ok(Displacement {
        side,
        start: DVec3::from_array(required(info, "startposition", lines)?),
        moves: (0..side * side)
            .map(|at| vector(&normals, at) * distances[at] + vector(&offsets, at))
            .collect(),
        is_solid: flags as u32 & NO_HULL_COLLISION == 0,
    })
}

/// `side` rows of `side` cells, each of `width` numbers. What is absent is zero.
fn grid(
    info: &Block,
    name: &str,
    side: usize,
    width: usize,
    lines: &Lines,
) -> Result<Vec<f64>, Error> {
    let mut grid = vec![0.0; side * side * width];
    if let Some(rows) = info.children(name).next() {
        for (index, row) in grid.chunks_mut(side * width).enumerate() {
            let key = format!("row{index}");
            if let Some(value) = rows.get(&key) {
                fill(&key, value, row).map_err(|cause| Error::at(lines.of(value), cause))?;
            }
        }
    }
    Ok(grid)
}

fn required<const N: usize>(block: &Block, key: &str, lines: &Lines) -> Result<[f64; N], Error> {
    optional(block, key, lines)?.ok_or_else(|| {
        let cause = format!("`{}` has no `{key}`", excerpt(block.name));
        Error::at(block.line(lines), cause)
    })
}

fn optional<const N: usize>(
    block: &Block,
    key: &str,
    lines: &Lines,
) -> Result<Option<[f64; N]>, Error> {
    let Some(value) = block.get(key) else {
        return Ok(None);
    };
    let mut numbers = [0.0; N];
    fill(key, value, &mut numbers).map_err(|cause| Error::at(lines.of(value), cause))?;
    Ok(Some(numbers))
}

/// Reads exactly as many numbers as `numbers` holds, whatever brackets group them.
fn fill(key: &str, value: &str, numbers: &mut [f64]) -> Result<(), String> {
    let wanted = numbers.len();
    let fault = |found: String| format!("`{key}` needs {wanted} numbers, but has {found}");
    let is_gap = |c| matches!(c, '\0'..=' ' | '(' | ')' | '[' | ']');
    let mut words = value.split(is_gap).filter(|word| !word.is_empty());
    for (count, slot) in numbers.iter_mut().enumerate() {
        let word = words.next().ok_or_else(|| fault(count.to_string()))?;
        *slot = number(word).ok_or_else(|| fault(format!("`{}`", excerpt(word))))?;
    }
    match words.count() {
        0 => Ok(()),
        extra => Err(fault((wanted + extra).to_string())),
    }
}
