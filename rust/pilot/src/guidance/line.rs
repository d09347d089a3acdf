//! A line to follow as seen from above, and how far along it a rider is.

use glam::Vec3;

use crate::model::plan;

/// Points nearer than this over the ground, in metres, are one.
const LEAST_STEP: f32 = 0.01;
/// An error across the line is made up over this many seconds, or this many metres if further.
const CORRECTION_TIME: f32 = 0.7;
const CORRECTION_DISTANCE: f32 = 5.0;
/// The line's direction is read over this many seconds each way, which hides its facets.
const TANGENT_TIME: f32 = 0.2;
const LEAST_TANGENT_REACH: f32 = 1.0;
/// The line's direction is read this many seconds ahead, since a turn takes time to begin.
const LEAD_TIME: f32 = 0.03;
/// The steepest approach to a line, as a tangent. A steeper one would stall on the way up a ramp.
const STEEPEST_APPROACH: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Each with its distance over the ground from the first.
    points: Vec<(f32, Vec3)>,
    is_closed: bool,
    along: f32,
}

impl Line {
    /// `None` if the points that are finite cover no ground.
    pub fn through(points: impl IntoIterator<Item = Vec3>, is_closed: bool) -> Option<Self> {
        let mut line = Self {
            is_closed,
            ..Self::default()
        };
        points.into_iter().for_each(|point| line.push(point));
        if is_closed {
            line.push(line.points.first()?.1);
        }
        (line.points.len() > 1).then_some(line)
    }

    pub(crate) fn push(&mut self, point: Vec3) {
        let (distance, last) = self.points.last().copied().unwrap_or((0.0, point));
        let step = plan::level(point - last).length();
        if step.is_finite() && point.is_finite() && (step > LEAST_STEP || self.points.is_empty()) {
            self.points.push((distance + step, point));
        }
    }

    /// Keeps a line that grows for ever from filling the memory.
    pub(crate) fn forget_all_but(&mut self, count: usize) {
        self.points.drain(..self.points.len().saturating_sub(count));
    }

    /// How much is still ahead of the rider, which is negative past the end.
    pub(crate) fn remaining(&self) -> f32 {
        match self.is_closed {
            true => f32::INFINITY,
            false => self.length() - self.along,
        }
    }

    fn length(&self) -> f32 {
        self.points.last().map_or(0.0, |last| last.0)
    }

    /// The point that is some way ahead of the rider. An open line goes straight on at its ends.
    pub(crate) fn ahead(&self, distance: f32) -> Vec3 {
        let mut along = self.along + distance;
        if self.is_closed {
            along = along.rem_euclid(self.length());
        }
        let after = self.points.partition_point(|point| point.0 < along);
        let first = after.min(self.points.len().saturating_sub(1)).max(1) - 1;
        match self.points[first..] {
            [(near, from), (far, to), ..] if far > near => {
                from.lerp(to, (along - near) / (far - near))
            }
            [(_, only), ..] => only,
            [] => Vec3::ZERO,
        }
    }

    /// Finds the rider anywhere along the line. Height counts, for lines that cross themselves.
    pub(crate) fn locate(&mut self, feet: Vec3) {
        let nearest = self.points.windows(2).map(|ends| {
            let ((near, from), (far, to)) = (ends[0], ends[1]);
            let share = ((feet - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            let distance = from.lerp(to, share).distance_squared(feet);
            (distance, near + (far - near) * share)
        });
        self.along = (nearest.min_by(|a, b| a.0.total_cmp(&b.0))).map_or(0.0, |found| found.1);
    }

    /// Keeps up with a rider who has moved a little.
    pub(crate) fn keep_up(&mut self, feet: Vec3) {
        let tangent = self.tangent(0.0).unwrap_or_default();
        self.along += (feet - self.ahead(0.0)).dot(tangent);
    }

    pub(crate) fn tangent(&self, speed: f32) -> Option<Vec3> {
        let (lead, reach) = (speed * LEAD_TIME, speed * TANGENT_TIME);
        let reach = reach.max(LEAST_TANGENT_REACH);
        plan::direction(self.ahead(lead + reach) - self.ahead(lead - reach))
    }

    /// Along the line, and a little toward it when off it.
    pub(crate) fn heading(&self, feet: Vec3, speed: f32) -> Option<Vec3> {
        let reach = (speed * CORRECTION_TIME).max(CORRECTION_DISTANCE);
        Some(pursue(self.tangent(speed)?, self.ahead(0.0) - feet, reach))
    }
}

/// The heading that closes on a line over about `reach` metres. `offset` leads to any point of it.
pub fn pursue(tangent: Vec3, offset: Vec3, reach: f32) -> Vec3 {
    let right = plan::right_of(tangent);
    let slant = (offset.dot(right) / reach).clamp(-STEEPEST_APPROACH, STEEPEST_APPROACH);
    (tangent + right * slant).normalize_or(tangent)
}
