//! Where the feet went during one tick.

use glam::Vec3;

const CAPACITY: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathPoint {
    pub position: Vec3,
    /// The share of the tick that had passed, from 0 to 1. Steps and snaps take no time.
    pub fraction: f32,
    /// The body's velocity on the segment that starts here, before whatever ends that segment.
    pub velocity: Vec3,
}

/// A polyline from the tick's start to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    points: [PathPoint; CAPACITY],
    len: usize,
}

impl Path {
    pub fn starting_at(position: Vec3, velocity: Vec3) -> Self {
        let start = PathPoint {
            position,
            fraction: 0.0,
            velocity,
        };
        Self {
            points: [start; CAPACITY],
            len: 1,
        }
    }

    /// At least one point. A finished tick's last point is the body's position, at fraction 1.
    pub fn points(&self) -> &[PathPoint] {
        &self.points[..self.len]
    }

    /// Adds a segment travelled at `velocity`. A full path moves its last point instead.
    pub fn extend_to(&mut self, position: Vec3, fraction: f32, velocity: Vec3) {
        let last = &mut self.points[self.len - 1];
        if last.position == position && last.fraction == fraction {
            return;
        }
        last.velocity = velocity;
        self.len = (self.len + 1).min(CAPACITY);
        self.points[self.len - 1] = PathPoint {
            position,
            fraction,
            velocity,
        };
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len).max(1);
    }
}
