//! A `.vmf`'s `solid` block: its sides and their displacements.

use glam::{DVec2, DVec3};

use super::keyvalues::Block;
use super::{check_face_count, number, plain_decimal};
use crate::document::{Displacement, Face, Projection};
use crate::limits::MAX_DISPLACEMENT_POWER;
use crate::report::excerpt;

/// The bit of a displacement's `flags` that lets players through.
const NO_HULL_COLLISION: u32 = 4;

/// What is wrong, and the slice of the file where it is.
pub(super) struct Fault<'a> {
    pub at: &'a str,
    pub cause: String,
}

/// Its faults wait here, since they do not count if it turns out to be hidden.
pub(super) struct Solid<'a> {
    pub name: &'a str,
    pub faces: Result<Vec<Face<'a>>, Fault<'a>>,
    pub ignored: Vec<Fault<'a>>,
}

impl<'a> Solid<'a> {
    pub fn read(block: &Block<'a>) -> Self {
        let mut ignored = Vec::new();
        Self {
            name: block.name,
            faces: faces(block, &mut ignored),
            ignored,
        }
    }
}

fn faces<'a>(solid: &Block<'a>, ignored: &mut Vec<Fault<'a>>) -> Result<Vec<Face<'a>>, Fault<'a>> {
    let (at, count) = (solid.name, solid.children("side").count());
    check_face_count(count).map_err(|cause| Fault { at, cause })?;
    let mut faces = Vec::with_capacity(count);
    for side in solid.children("side") {
        faces.push(face(side, ignored)?);
    }
    Ok(faces)
}

fn face<'a>(side: &Block<'a>, ignored: &mut Vec<Fault<'a>>) -> Result<Face<'a>, Fault<'a>> {
    let [ax, ay, az, bx, by, bz, cx, cy, cz] = required(side, "plane")?;
    // Hammer sometimes writes NaN here, which is no reason to refuse a sound brush.
    let mut axis = |key| {
        optional::<5>(side, key)
            .map_err(|fault| ignored.push(fault))
            .ok()?
    };
    let u = axis("uaxis").unwrap_or([1.0, 0.0, 0.0, 0.0, 1.0]);
    let v = axis("vaxis").unwrap_or([0.0, -1.0, 0.0, 0.0, 1.0]);
    let displacement = side.children("dispinfo").next().map(displacement);
    Ok(Face {
        points: [
            DVec3::new(ax, ay, az),
            DVec3::new(bx, by, bz),
            DVec3::new(cx, cy, cz),
        ],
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

fn displacement<'a>(info: &Block<'a>) -> Result<Displacement, Fault<'a>> {
    let [power] = required(info, "power")?;
    if !(1..=MAX_DISPLACEMENT_POWER).any(|allowed| f64::from(allowed) == power) {
        return Err(Fault {
            at: info.name,
            cause: format!(
                "a displacement's power must be 1 to {MAX_DISPLACEMENT_POWER}, not {power:?}"
            ),
        });
    }
    let side = (1 << power as u32) + 1;
    let normals = grid(info, "normals", side, 3)?;
    let distances = grid(info, "distances", side, 1)?;
    let offsets = grid(info, "offsets", side, 3)?;
    let vector = |grid: &[f64], at: usize| DVec3::from_slice(&grid[3 * at..]);
    let [flags] = optional(info, "flags")?.unwrap_or([0.0]);
    let [elevation] = optional(info, "elevation")?.unwrap_or([0.0]);
    Ok(Displacement {
        side,
        start: DVec3::from_array(required(info, "startposition")?),
        elevation,
        moves: (0..side * side)
            .map(|at| vector(&normals, at) * distances[at] + vector(&offsets, at))
            .collect(),
        is_solid: flags as u32 & NO_HULL_COLLISION == 0,
    })
}

/// `side` rows of `side` cells, each of `width` numbers. What is absent is zero.
fn grid<'a>(
    info: &Block<'a>,
    name: &str,
    side: usize,
    width: usize,
) -> Result<Vec<f64>, Fault<'a>> {
    let mut grid = vec![0.0; side * side * width];
    if let Some(rows) = info.children(name).next() {
        for (index, row) in grid.chunks_mut(side * width).enumerate() {
            let key = format!("row{index}");
            if let Some(value) = rows.get(&key) {
                fill(&key, value, row)?;
            }
        }
    }
    Ok(grid)
}

#[inline]
fn required<'a, const N: usize>(block: &Block<'a>, key: &str) -> Result<[f64; N], Fault<'a>> {
    optional(block, key)?.ok_or_else(|| Fault {
        at: block.name,
        cause: format!("`{}` has no `{key}`", excerpt(block.name)),
    })
}

#[inline]
fn optional<'a, const N: usize>(
    block: &Block<'a>,
    key: &str,
) -> Result<Option<[f64; N]>, Fault<'a>> {
    let mut numbers = [0.0; N];
    let filled = block.get(key).map(|value| fill(key, value, &mut numbers));
    Ok(filled.transpose()?.map(|()| numbers))
}

/// Reads exactly as many numbers as `numbers` holds, whatever brackets group them.
fn fill<'a>(key: &str, value: &'a str, numbers: &mut [f64]) -> Result<(), Fault<'a>> {
    let wanted = numbers.len();
    let fault = |found: String| Fault {
        at: value,
        cause: format!("`{key}` needs {wanted} numbers, but has {found}"),
    };
    let mut words = Numbers::new(value);
    for (count, slot) in numbers.iter_mut().enumerate() {
        let word = words.next().ok_or_else(|| fault(count.to_string()))?;
        *slot = word.map_err(|word| fault(format!("`{}`", excerpt(word))))?;
    }
    match words.count() {
        0 => Ok(()),
        extra => Err(fault((wanted + extra).to_string())),
    }
}

/// The numbers in a value, or the words that are not numbers.
struct Numbers<'a> {
    text: &'a str,
    rest: &'a [u8],
}

impl<'a> Numbers<'a> {
    fn new(text: &'a str) -> Self {
        let rest = text.as_bytes();
        Self { text, rest }
    }

    fn any_number(&mut self) -> Result<f64, &'a str> {
        let start = self.text.len() - self.rest.len();
        let length = self.rest.iter().take_while(|byte| !is_gap(byte)).count();
        self.rest = &self.rest[length..];
        let word = &self.text[start..start + length];
        number(word).ok_or(word)
    }
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Result<f64, &'a str>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while is_gap(self.rest.first()?) {
            self.rest = &self.rest[1..];
        }
        let Some((value, length)) = plain_decimal(self.rest) else {
            return Some(self.any_number());
        };
        self.rest = &self.rest[length..];
        Some(Ok(value))
    }
}

fn is_gap(byte: &u8) -> bool {
    matches!(byte, 0..=b' ' | b'(' | b')' | b'[' | b']')
}
