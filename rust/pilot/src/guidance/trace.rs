//! A riding line that is laid along a ramp, a little ahead of the rider.

use glam::Vec3;

use super::face::{self, BEST_LANE, Section};
use super::line::Line;
use crate::model::{Rider, Senses, plan};

/// The line is kept this many seconds ahead, and two strides more.
const FORESIGHT: f32 = 0.9;
/// A stride is this many seconds of riding, within these bounds in metres.
const STRIDE_TIME: f32 = 0.12;
const STRIDE_BOUNDS: (f32, f32) = (1.5, 5.0);
const STRIDES_PER_TICK: usize = 2;
const REMEMBERED_STRIDES: usize = 64;
/// The share of an edge's swerve that turns the line at once. The rest may be a facet's corner.
const TURN_SHARE: f32 = 0.7;
/// The line moves to its lane over this many metres, and never more steeply than this.
const LANE_CHANGE_DISTANCE: f32 = 20.0;
const STEEPEST_LANE_CHANGE: f32 = 0.15;
/// A face that widens or narrows faster than this has an obstacle or an end there.
const STEADY_TAPER: f32 = 0.25;
/// The most of the rider's energy that goes on climbing to the lane.
const CLIMBING_SHARE: f32 = 0.25;
const LOWEST_LANE: f32 = 0.75;
/// A rider this many metres off the face's plane, or below its foot, is not on this ramp.
const ASTRAY: f32 = 3.0;

pub struct Trace {
    pub line: Line,
    /// The furthest so far.
    section: Section,
    lane: f32,
    has_ended: bool,
    /// Which side of the line is downhill: 1 is the right.
    downhill: f32,
}

impl Trace {
    /// Begins where a rider touches a face with this normal.
    pub fn begin(
        rider: &Rider,
        senses: &mut dyn Senses,
        normal: Vec3,
        travel: Vec3,
    ) -> Option<Self> {
        let middle = rider.state.position + rider.hull.centre();
        let corner = -normal.signum() * rider.hull.half_size();
        let hit = [-normal * rider.hull.reach(normal), corner]
            .into_iter()
            .find_map(|way| senses.ray(middle, middle + way * 2.0))
            .filter(|hit| rider.is_ramp(hit.normal))?;
        let section = Section::survey(rider, senses, hit, travel)?;

        let energy = rider.state.velocity.length_squared() / 2.0;
        let slide = (rider.tuning.gravity * section.up().y).max(f32::EPSILON);
        let climb = CLIMBING_SHARE * energy / slide;
        let within_reach = (section.room().0 - climb) / section.width().max(f32::EPSILON);
        let behind = hit.point - section.axis * STRIDE_BOUNDS.1;
        let mut line = Line::through([behind, hit.point], false)?;
        line.locate(hit.point);
        Some(Self {
            line,
            section,
            lane: within_reach.clamp(BEST_LANE, LOWEST_LANE),
            has_ended: false,
            downhill: normal.dot(plan::right_of(section.axis)).signum(),
        })
    }

    pub fn extend(&mut self, rider: &Rider, senses: &mut dyn Senses) {
        let stride = (rider.speed() * STRIDE_TIME).clamp(STRIDE_BOUNDS.0, STRIDE_BOUNDS.1);
        let wanted = rider.speed() * FORESIGHT + 2.0 * stride;
        for _ in 0..STRIDES_PER_TICK {
            if !self.has_ended && self.line.remaining() < wanted {
                self.has_ended = self.stride(rider, senses, stride).is_none();
            }
        }
        self.line.forget_all_but(REMEMBERED_STRIDES);
    }

    /// `None` where the ramp ends.
    fn stride(&mut self, rider: &Rider, senses: &mut dyn Senses, length: f32) -> Option<()> {
        let last = self.section;
        let Some(hit) = face::stride_along(rider, senses, &last.hit, last.axis * length) else {
            let rest = face::edge_within(rider, senses, &last.hit, last.axis, length);
            self.section.hit.point += last.axis * rest;
            self.line.push(self.section.hit.point);
            return None;
        };
        let axis = last.axis.reject_from_normalized(hit.normal);
        let next = Section::measure(rider, senses, hit, axis.try_normalize()?);
        let shift = next.shift_from(&last).clamp(-length / 2.0, length / 2.0);
        let is_steady = next.taper_from(&last) < STEADY_TAPER * length;
        let to_lane = (next.offset_to(self.lane) - shift) / LANE_CHANGE_DISTANCE;
        let slant = to_lane.clamp(-STEEPEST_LANE_CHANGE, STEEPEST_LANE_CHANGE);
        self.section = next.moved_up(shift + if is_steady { slant * length } else { 0.0 });
        let swerve = next.up() * (TURN_SHARE * shift / length);
        self.section.axis = (next.axis + swerve).try_normalize()?;
        self.line.push(self.section.hit.point);
        Some(())
    }

    /// The last section, once the ramp's end is in sight.
    pub fn end(&self) -> Option<&Section> {
        self.has_ended.then_some(&self.section)
    }

    /// Whether the rider is on this ramp or over it.
    pub fn holds(&self, rider: &Rider) -> bool {
        let offset = rider.state.position - self.line.ahead(0.0);
        let is_on_it = match rider.ramp() {
            Some(normal) => {
                let right = plan::right_of(self.line.tangent(0.0).unwrap_or_default());
                normal.dot(right) * self.downhill > 0.0
                    && offset.dot(normal).abs() < ASTRAY + STEADY_TAPER * offset.length()
            }
            None => -offset.y < self.section.width() + ASTRAY,
        };
        is_on_it && self.line.remaining() > 0.0
    }
}
