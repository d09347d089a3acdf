//! Feeling out a ramp's face with rays: where its edges are, and which way it runs.

use glam::Vec3;
use surf_movement::Hit;

use crate::model::{Rider, Senses, plan};

/// Where a good rider keeps to, as a share of the way from a face's top to its foot.
pub const BEST_LANE: f32 = 0.35;
/// The strides, in metres, by which an edge is sought. A face that outlasts them has none.
const STRIDES: [f32; 9] = [1.0, 2.0, 3.0, 4.0, 6.0, 6.0, 8.0, 8.0, 8.0];
/// How closely an edge is found, in metres.
const EDGE_PRECISION: f32 = 0.05;
/// A face may leave its own plane by this many metres, and by this share of a stride.
const SLACK: f32 = 0.4;
const BEND: f32 = 0.3;
/// Neighbouring normals of one face have at least this dot product (about 30°).
const SAME_FACE: f32 = 0.87;
/// How far apart the two sections are that give a ramp's direction, in metres.
const SURVEY_STRIDE: f32 = 2.5;
/// An edge that rises or falls more steeply than this, along the face, is the ramp's end.
const STEEPEST_EDGE: f32 = 1.2;

/// The point of the same face that is about `stride` from a known one.
pub(super) fn stride_along(
    rider: &Rider,
    senses: &mut dyn Senses,
    from: &Hit,
    stride: Vec3,
) -> Option<Hit> {
    let (guess, depth) = (from.point + stride, SLACK + BEND * stride.length());
    let hit = senses.ray(guess + from.normal * depth, guess - from.normal * depth)?;
    (rider.is_ramp(hit.normal) && hit.normal.dot(from.normal) > SAME_FACE).then_some(hit)
}

/// How far a face goes on in a direction, if it ends within reach.
fn edge(rider: &Rider, senses: &mut dyn Senses, from: &Hit, direction: Vec3) -> Option<f32> {
    let (mut last, mut direction, mut distance) = (*from, direction, 0.0);
    for stride in STRIDES {
        let Some(next) = stride_along(rider, senses, &last, direction * stride) else {
            return Some(distance + edge_within(rider, senses, &last, direction, stride));
        };
        direction = direction
            .reject_from_normalized(next.normal)
            .try_normalize()?;
        (last, distance) = (next, distance + stride);
    }
    None
}

/// How far a face goes on, given that it ends within `most` metres.
pub(super) fn edge_within(
    rider: &Rider,
    senses: &mut dyn Senses,
    from: &Hit,
    direction: Vec3,
    most: f32,
) -> f32 {
    let (mut on, mut off) = (0.0, most);
    while off - on > EDGE_PRECISION {
        let middle = (on + off) / 2.0;
        match stride_along(rider, senses, from, direction * middle) {
            Some(_) => on = middle,
            None => off = middle,
        }
    }
    on
}

/// A cut across a face, through a point of it.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub hit: Hit,
    /// The way that the ramp runs, in the face's plane.
    pub axis: Vec3,
    /// The distances along the face to its top and to its foot.
    pub above: Option<f32>,
    pub below: Option<f32>,
}

impl Section {
    pub(super) fn measure(rider: &Rider, senses: &mut dyn Senses, hit: Hit, axis: Vec3) -> Self {
        let up = up_face(hit.normal, axis);
        Self {
            hit,
            axis,
            above: edge(rider, senses, &hit, up),
            below: edge(rider, senses, &hit, -up),
        }
    }

    /// Finds which way a ramp runs, of the two the nearer to `travel`. `None` at its very end.
    pub fn survey(rider: &Rider, senses: &mut dyn Senses, hit: Hit, travel: Vec3) -> Option<Self> {
        let contour = plan::direction(plan::right_of(hit.normal))?;
        let contour = contour * contour.dot(travel).signum();
        let next = stride_along(rider, senses, &hit, contour * SURVEY_STRIDE)?;
        let here = Self::measure(rider, senses, hit, contour);
        let rise = Self::measure(rider, senses, next, contour).shift_from(&here) / SURVEY_STRIDE;
        let rise = if rise.abs() > STEEPEST_EDGE {
            0.0
        } else {
            rise
        };
        let axis = (contour + here.up() * rise).try_normalize()?;
        Some(Self::measure(rider, senses, hit, axis))
    }

    /// Across the face and up it.
    pub fn up(&self) -> Vec3 {
        up_face(self.hit.normal, self.axis)
    }

    /// How far each edge has moved up since an earlier section.
    fn shifts_from(&self, earlier: &Self) -> [Option<f32>; 2] {
        let change = |now: Option<f32>, then: Option<f32>| Some(now? - then?);
        [
            change(self.above, earlier.above),
            change(earlier.below, self.below),
        ]
    }

    /// How far the face has moved up. An obstacle or a slanted end moves one edge, and does not count.
    pub(super) fn shift_from(&self, earlier: &Self) -> f32 {
        let shifts = self.shifts_from(earlier).into_iter().flatten();
        (shifts.min_by(|a, b| a.abs().total_cmp(&b.abs()))).unwrap_or(0.0)
    }

    /// How much wider or narrower the face has become.
    pub(super) fn taper_from(&self, earlier: &Self) -> f32 {
        (self.width() - earlier.width()).abs()
    }

    pub(super) fn width(&self) -> f32 {
        let (above, below) = self.room();
        above + below
    }

    /// The distances to the top and to the foot, or as far as they were sought.
    pub(super) fn room(&self) -> (f32, f32) {
        let reach = STRIDES.iter().sum();
        (self.above.unwrap_or(reach), self.below.unwrap_or(reach))
    }

    /// How far up the face a lane is.
    pub fn offset_to(&self, lane: f32) -> f32 {
        match (self.above, self.below) {
            (None, None) => 0.0,
            _ => self.room().0 - lane * self.width(),
        }
    }

    /// The same section through a point further up.
    pub(super) fn moved_up(mut self, distance: f32) -> Self {
        self.hit.point += self.up() * distance;
        self.above = self.above.map(|above| above - distance);
        self.below = self.below.map(|below| below + distance);
        self
    }
}

fn up_face(normal: Vec3, axis: Vec3) -> Vec3 {
    let across = normal.cross(axis).normalize_or_zero();
    across * across.y.signum()
}
