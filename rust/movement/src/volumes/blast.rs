//! Knockback from explosions.

use glam::Vec3;

use super::bounds::Bounds;
use crate::MAP_UNIT;

/// Heights above the feet, as parts of the hull's: 24 and 48 of the Quakes' 56 units.
const QUAKEWORLD_AIM: f32 = 24.0 / 56.0;
const QUAKE3_AIM: f32 = 48.0 / 56.0;
/// Quake 3 works in whole points of damage, of which a rocket has this many.
const QUAKE3_STEPS: f32 = 100.0;
/// QuakeWorld's damage falls from 120 to 40 at the edge of the blast.
const QUAKEWORLD_LOSS: f32 = 2.0 / 3.0;
/// Above the hull's centre.
const GOLDSRC_AIM: f32 = 10.0 * MAP_UNIT;
const GOLDSRC_LIMIT: f32 = 1000.0 * MAP_UNIT;

/// Whose falloff and aim a blast follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastRule {
    Quake3,
    QuakeWorld,
    GoldSrc,
    Arena,
}

impl BlastRule {
    pub fn from_index(index: i64) -> Option<Self> {
        [Self::Quake3, Self::QuakeWorld, Self::GoldSrc, Self::Arena]
            .get(usize::try_from(index).ok()?)
            .copied()
    }
}

/// An explosion.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    pub origin: Vec3,
    /// The push at no distance, in m/s.
    pub speed: f32,
    pub radius: f32,
    pub rule: BlastRule,
}

/// The body that a blast pushes.
#[derive(Clone, Copy, Debug)]
pub struct BlastTarget {
    pub feet: Vec3,
    /// The hull's width, height and depth.
    pub size: Vec3,
    pub eye_height: f32,
    pub crouching: bool,
}

impl Blast {
    /// The velocity that the target gains. It is zero out of range, and for input that is not finite.
    pub fn knockback(&self, target: &BlastTarget) -> Vec3 {
        let at_height = |height: f32| target.feet + Vec3::Y * height;
        let center = at_height(target.size.y / 2.0);
        let hull = Bounds::around([center]).grown(target.size / 2.0);
        let aim = match self.rule {
            BlastRule::Quake3 => at_height(target.size.y * QUAKE3_AIM),
            BlastRule::QuakeWorld => at_height(target.size.y * QUAKEWORLD_AIM),
            BlastRule::GoldSrc => center + Vec3::Y * GOLDSRC_AIM,
            BlastRule::Arena => at_height(target.eye_height),
        };
        let direction = (aim - self.origin).normalize_or(Vec3::Y);
        let to_hull = self.origin.max(hull.min).min(hull.max) - self.origin;
        let distance = match self.rule {
            BlastRule::Quake3 => to_hull.length(),
            BlastRule::QuakeWorld | BlastRule::GoldSrc => self.origin.distance(center),
            // The line meets the box on the axis that takes it longest to cover.
            BlastRule::Arena => {
                Vec3::select(to_hull.cmpeq(Vec3::ZERO), Vec3::ZERO, to_hull / direction)
                    .max_element()
            }
        };
        let spent = distance / self.radius;
        let speed = match self.rule {
            BlastRule::Quake3 => self.speed * (QUAKE3_STEPS * (1.0 - spent)).floor() / QUAKE3_STEPS,
            BlastRule::QuakeWorld => self.speed * (1.0 - QUAKEWORLD_LOSS * spent),
            BlastRule::GoldSrc => {
                (self.speed * (1.0 - spent) * if target.crouching { 2.0 } else { 1.0 })
                    .min(GOLDSRC_LIMIT)
            }
            BlastRule::Arena => self.speed / (1.0 + distance * distance),
        };
        let is_sound = self.origin.is_finite() && self.speed.is_finite() && speed.is_finite();
        if is_sound && distance < self.radius {
            direction * speed
        } else {
            Vec3::ZERO
        }
    }
}
