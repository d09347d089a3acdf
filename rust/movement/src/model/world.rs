//! The collision queries that a tick needs.
//!
//! Sweeps may be as rough as a physics engine's: they say *that* something is in the way. Rays must
//! report true faces: they say *where* it is.

use glam::{Affine3A, Vec3};

use crate::Hull;

/// Names a body in the world. Only the world gives the number a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collider(pub u64);

/// A point on a collider, and the outward unit normal there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    pub collider: Collider,
}

/// The result of moving the hull's [inset shape](Hull::inset_size) along a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {
    /// The share of the motion that was free.
    pub fraction: f32,
    /// The push out of whatever the shape overlapped at the start.
    pub recovery: Vec3,
    /// The contact that ended the sweep.
    pub hit: Option<Hit>,
    /// How deep that contact is.
    pub depth: f32,
}

impl Sweep {
    /// A sweep that met nothing.
    pub const FREE: Self = Self {
        fraction: 1.0,
        recovery: Vec3::ZERO,
        hit: None,
        depth: 0.0,
    };
}

/// Where something that can be stood on is, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub pose: Affine3A,
    /// The velocity of its surface at the point that was asked about.
    pub velocity: Vec3,
    /// Its surface moves although its pose does not.
    pub is_conveyor: bool,
}

pub trait World {
    /// Tests a move of the feet from `from`, passing through `ignored`.
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, ignored: Option<Collider>) -> Sweep;

    /// Makes one straight leg of the tick's displacement. An engine moves its body here.
    fn advance(&mut self, hull: &Hull, from: Vec3, motion: Vec3) -> Sweep {
        self.sweep(hull, from, motion, None)
    }

    /// Checks as much of a leg as [`World::advance`] found free, in a world whose sweeps can miss a
    /// solid. A steady walk or ride in the open is checked only if [`World::errs_anywhere`].
    fn missed(&mut self, _hull: &Hull, _from: Vec3, _motion: Vec3) -> Option<Sweep> {
        None
    }

    /// Whether a sweep can miss or overshoot even a flat face. Every leg is then checked.
    fn errs_anywhere(&mut self) -> bool {
        false
    }

    /// The first face between two points. A solid that holds `from` is not reported.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit>;

    /// `None` for a collider that is gone, or in a world where nothing moves.
    fn platform(&mut self, _collider: Collider, _point: Vec3) -> Option<Platform> {
        None
    }

    /// If the hull is caught among other characters, lets it pass through those until this is asked
    /// again or the tick ends, and returns a level move that would part it from them.
    fn part_from_others(&mut self, _hull: &Hull, _feet: Vec3) -> Option<Vec3> {
        None
    }
}
