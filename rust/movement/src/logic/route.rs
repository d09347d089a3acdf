//! Where a part that moves is, by how far along its way it has come.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A position or a direction in a level's own axes, in metres.
pub type Point = [f32; 3];

/// Places along it are counted in seconds, at the part's own pace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub pivot: Point,
    pub axis: Point,
    /// In order of time, from 0. Two at one time make a jump.
    pub keys: Vec<Key>,
    /// The time that follows the end.
    pub loops_to: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub time: f32,
    /// From where the part is built.
    pub offset: Point,
    /// About the route's axis, in radians.
    pub angle: f32,
    /// A runner that arrives here stands until it is started again.
    pub halts: bool,
    /// This part has `Passed` when a runner arrives.
    pub tells: Option<u32>,
}

impl Key {
    pub fn new(time: f32, offset: Vec3, angle: f32) -> Self {
        Self {
            time,
            offset: offset.into(),
            angle,
            ..Self::default()
        }
    }
}

impl Route {
    /// From where the part is built, straight to an offset and an angle.
    pub fn to(end: Key) -> Self {
        /// A door with no way to go must still have two ends, in seconds.
        const INSTANT: f32 = 1e-3;
        let time = end.time.max(INSTANT);
        Self {
            keys: vec![Key::default(), Key { time, ..end }],
            ..Self::default()
        }
    }

    #[must_use]
    pub fn about(mut self, pivot: Vec3, axis: Vec3) -> Self {
        (self.pivot, self.axis) = (pivot.into(), axis.into());
        self
    }

    #[must_use]
    pub fn looped(mut self) -> Self {
        self.loops_to = Some(0.0);
        self
    }

    /// To its end and back for ever, with a wait at each end.
    #[must_use]
    pub fn there_and_back(mut self, wait: f32) -> Self {
        let return_time = 2.0 * self.end() + wait;
        let back = self.keys.iter().rev().map(|key| Key {
            time: return_time - key.time,
            ..*key
        });
        let mut back: Vec<Key> = back.collect();
        back.extend(self.keys.first().map(|first| Key {
            time: return_time + wait,
            ..*first
        }));
        self.keys.append(&mut back);
        self.looped()
    }

    /// It begins at what was its end.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        let end = self.end();
        self.keys.reverse();
        (self.keys.iter_mut()).for_each(|key| key.time = end - key.time);
        self
    }

    pub fn end(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    /// Brings a time that is past either end back onto the route.
    pub(super) fn wrapped(&self, time: f64) -> f32 {
        let end = f64::from(self.end());
        let time = match self.loops_to.map(f64::from).filter(|from| *from < end) {
            Some(from) if time > end || (time < 0.0 && from == 0.0) => {
                from + (time - from).rem_euclid(end - from)
            }
            _ => time,
        };
        time.min(end).max(0.0) as f32
    }

    /// The keys that are reached on the way between two times, in that order.
    pub(super) fn keys_between(&self, from: f32, to: f32) -> impl Iterator<Item = &Key> {
        let past = |time| self.keys.partition_point(|key| key.time <= time);
        let at = |time| self.keys.partition_point(|key| key.time < time);
        let ahead = self.keys.get(past(from)..past(to)).unwrap_or_default();
        let behind = self.keys.get(at(to)..at(from)).unwrap_or_default();
        ahead.iter().chain(behind.iter().rev())
    }

    /// What takes the part from where it is built to where it is at `time`.
    pub fn motion_at(&self, time: f32) -> Affine3A {
        let next = self.keys.partition_point(|key| key.time <= time);
        let Some(from) = self.keys.get(next.saturating_sub(1)) else {
            return Affine3A::IDENTITY;
        };
        let to = self.keys.get(next).unwrap_or(from);
        let share = match to.time > from.time {
            true => (time - from.time) / (to.time - from.time),
            false => 0.0,
        };
        let offset =
            Vec3::from(from.offset) + (Vec3::from(to.offset) - Vec3::from(from.offset)) * share;
        let angle = from.angle + (to.angle - from.angle) * share;
        let Some(axis) = (Vec3::from(self.axis).try_normalize()).filter(|_| angle != 0.0) else {
            return Affine3A::from_translation(offset);
        };
        let ((sin, cos), pivot) = (libm::sincosf(angle / 2.0), Vec3::from(self.pivot));
        let mut motion = Affine3A::from_quat(Quat::from_vec4((axis * sin).extend(cos)));
        motion.translation = (offset + pivot - motion.transform_vector3(pivot)).into();
        motion
    }
}
