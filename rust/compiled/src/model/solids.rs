//! What blocks, or can be swum in, as a format gives it: in its model's own space.

use glam::DVec3;
use surf_levels::internal::{Brush, Contents, Face, Grid, Plane};
use surf_levels::limits::MAX_TRIANGLES;

use super::pose::Pose;
use crate::support::limits::{Budget, MAX_BRUSH_SIDES, MAX_SIDES, check_count};
use crate::support::{Bytes, Error};

#[derive(Default)]
pub(crate) struct Solids<'m> {
    pub convex: Vec<Convex<'m>>,
    pub surfaces: Vec<Surface<'m>>,
}

pub(crate) struct Convex<'m> {
    pub contents: Contents,
    pub sides: Vec<Side<'m>>,
    /// How many of the last sides are bevels.
    pub bevels: usize,
}

/// A plane that faces outwards, and its material.
pub(crate) type Side<'m> = (Plane, &'m str);

/// A displacement or a patch.
pub(crate) type Surface<'m> = Grid<'m>;

impl<'m> Convex<'m> {
    /// A box along the axes.
    pub fn cuboid([min, max]: [DVec3; 2], contents: Contents, material: &'m str) -> Self {
        let side = |normal: DVec3, corner: DVec3| {
            let distance = normal.dot(corner);
            (Plane { normal, distance }, material)
        };
        let sides = DVec3::AXES.map(|axis| [side(axis, max), side(-axis, min)]);
        Self::new(contents, sides.concat())
    }

    pub fn new(contents: Contents, sides: Vec<Side<'m>>) -> Self {
        Self {
            contents,
            sides,
            bevels: 0,
        }
    }

    pub fn placed(&self, pose: &Pose) -> Brush<'m> {
        let face = |&(plane, material): &Side<'m>| Face::bare(pose.plane(plane), material);
        Brush {
            line: 0,
            faces: self.sides.iter().map(face).collect(),
            compiled: Some(self.contents),
            bevels: self.bevels,
        }
    }
}

/// From a normal and a distance.
pub(crate) fn plane(record: Bytes) -> Result<Plane, Error> {
    let (normal, distance) = (record.vec3(0)?.as_dvec3(), f64::from(record.f32(12)?));
    let length = normal.length();
    if !(0.5..2.0).contains(&length) || !distance.is_finite() {
        return Err(record.cut_short());
    }
    Ok(Plane {
        normal: normal / length,
        distance: distance / length,
    })
}

/// The work that finding all of a map's solids may take.
pub(crate) struct Effort {
    pub steps: Budget,
    pub triangles: Budget,
    sides: Budget,
}

impl Effort {
    pub fn new() -> Self {
        Self {
            steps: Budget::new("steps through its tree", MAX_SIDES),
            triangles: Budget::new("triangles", MAX_TRIANGLES),
            sides: Budget::new("sides of brushes", MAX_SIDES),
        }
    }

    pub fn spend_on_brush(&mut self, sides: usize) -> Result<(), Error> {
        check_count("sides to a brush", sides, MAX_BRUSH_SIDES)?;
        self.sides.spend(sides)
    }
}
