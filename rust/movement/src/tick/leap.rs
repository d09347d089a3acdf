//! Leaping out of the water at a bank.

use glam::{Vec3, Vec3Swizzles};

use super::wish::Wish;
use super::{Medium, Tick};
use crate::collision::Surface;
use crate::model::LONG_AGO;
use crate::{WaterDepth, WaterExitRule};

/// The longest that a leap lasts, in seconds.
const LEAP_TIME: f32 = 2.0;
/// A body sinking faster than this share of the exit speed has just jumped in.
const PLAIN_PLUNGE: f32 = 0.7;
/// How far beyond the hull a plain leap's bank may be, in hull widths.
const PLAIN_REACH: f32 = 0.25;
/// Source's whole hull feels for the bank, so a ray along a slanting approach runs this much further.
const SLANT: f32 = 2.0;

/// Where a game looks for a bank, and how it leaps. Its numbers are kept as shares of the hull and
/// of `water_exit_speed`, so that they suit a body of any size.
struct Leap {
    /// How far ahead the bank may be, in hull widths.
    reach: f32,
    /// The heights at which there must be a wall and open space, in hull heights.
    wall: f32,
    open: f32,
    /// The level speed of the leap, and the speed of sinking that rules one out.
    drift: f32,
    plunge: f32,
}

const SOURCE: Leap = Leap {
    reach: 24.0 / 32.0,
    wall: 0.5,
    open: 72.0 / 62.0,
    drift: 50.0 / 256.0,
    plunge: 180.0 / 256.0,
};
const GOLDSRC: Leap = Leap {
    wall: 44.0 / 72.0,
    open: 1.0,
    drift: 50.0 / 225.0,
    plunge: 180.0 / 225.0,
    ..SOURCE
};
const QUAKEWORLD: Leap = Leap {
    wall: 32.0 / 56.0,
    drift: 50.0 / 310.0,
    plunge: 180.0 / 310.0,
    ..GOLDSRC
};
const QUAKE3: Leap = Leap {
    reach: 1.0,
    wall: 28.0 / 56.0,
    open: 44.0 / 56.0,
    drift: 200.0 / 350.0,
    plunge: f32::MAX,
};

impl Tick<'_> {
    /// Starts or ends a leap. True if one takes the place of swimming, walking and flying.
    pub(super) fn is_leaping(&mut self, wish: &Wish) -> bool {
        let state = &mut *self.state;
        let is_plain = self.tuning.water_exit_rule == WaterExitRule::Plain;
        let is_late = state.since_water_exit >= LEAP_TIME;
        if is_plain || is_late || state.velocity.y < 0.0 || state.is_grounded() {
            state.end_leap();
        }
        if state.leap.is_none() && state.velocity.y <= 0.0 {
            state.since_water_exit = LONG_AGO;
        }
        if self.surroundings.water == WaterDepth::Waist && !self.is_leaving_water() {
            self.try_leap(wish);
        }
        self.state.leap.is_some()
    }

    /// In a leap of any kind. A plain one is an ordinary flight.
    pub(super) fn is_leaving_water(&self) -> bool {
        self.state.since_water_exit < LEAP_TIME
    }

    /// A plain leap at Valve's speeds would not clear a bank under full gravity, so it gets half.
    pub(super) fn floats_out_of_water(&self) -> bool {
        self.is_leaving_water() && !self.tuning.water_friction_by_depth
    }

    /// A tick of a game's leap.
    pub(super) fn leap(&mut self, wish: &Wish) {
        let (rule, depth) = (self.tuning.water_exit_rule, self.surroundings.water);
        let is_valves = matches!(rule, WaterExitRule::Source | WaterExitRule::GoldSrc);
        if is_valves && self.state.since_water_exit == 0.0 {
            self.swim(wish);
            return self.move_through(Medium::Water);
        }

        let drift = self.state.leap.unwrap_or_default();
        self.state.velocity = Vec3::new(drift.x, self.state.velocity.y, drift.y);
        let (before_move, after_move) = match (rule, depth >= WaterDepth::Waist) {
            (WaterExitRule::Quake3, _) => (0.5, 1.5),
            (WaterExitRule::QuakeWorld, false) => (1.0, 0.0),
            (WaterExitRule::Source, false) => (0.5, 0.0),
            _ => (0.0, 0.0),
        };
        self.fall(before_move);
        let velocity = self.state.velocity;
        self.move_through(Medium::GroundOrAir);
        if self.state.is_grounded() || (is_valves && depth == WaterDepth::Dry) {
            return self.state.end_leap();
        }
        if !is_valves {
            // The bank stops the body, and takes none of its speed.
            self.state.velocity = velocity.with_y(self.state.velocity.y);
        }
        self.fall(after_move);
    }

    fn try_leap(&mut self, wish: &Wish) -> Option<()> {
        let speed = self.tuning.water_exit_speed;
        let leap = match self.tuning.water_exit_rule {
            WaterExitRule::Plain => None,
            WaterExitRule::Source => Some(SOURCE),
            WaterExitRule::GoldSrc => Some(GOLDSRC),
            WaterExitRule::QuakeWorld => Some(QUAKEWORLD),
            WaterExitRule::Quake3 => Some(QUAKE3),
        };
        match leap {
            Some(leap) => {
                let heading = self.heading_of(&leap, wish)?;
                self.state.leap = Some(heading.xz() * leap.drift * speed);
            }
            None if wish.keys.y <= 0.0 || self.state.velocity.y < -PLAIN_PLUNGE * speed => {
                return None;
            }
            None => {
                let hull = self.mover.hull;
                let reach = hull.reach(wish.forward) + PLAIN_REACH * hull.size.x;
                self.wall_at(0.5, wish.forward * reach)?;
                self.is_open_at(1.0, wish.forward * reach).then_some(())?;
            }
        }
        self.state.launch();
        self.state.velocity.y = speed;
        self.state.since_water_exit = 0.0;
        Some(())
    }

    /// The way that a leap would drift, if the swimmer faces a bank.
    fn heading_of(&mut self, leap: &Leap, wish: &Wish) -> Option<Vec3> {
        let (hull, velocity, forward) = (self.mover.hull, self.state.velocity, wish.forward);
        let rule = self.tuning.water_exit_rule;
        let is_valves = matches!(rule, WaterExitRule::Source | WaterExitRule::GoldSrc);
        let is_idle = wish.strength == 0.0 && !self.command.jump && velocity.xz().length() == 0.0;
        let backs_away = is_valves && velocity.dot(forward) < 0.0;
        if is_idle || backs_away || velocity.y < -leap.plunge * self.tuning.water_exit_speed {
            return None;
        }

        let reach = leap.reach * hull.size.x;
        let (bank, ahead) = if rule == WaterExitRule::Source {
            let furthest = reach + hull.reach(forward) * SLANT;
            let bank = self.wall_at(leap.wall, forward * furthest)?;
            let approach = -forward.dot(bank.normal);
            (bank.gap(&hull, self.state.position) <= reach * approach).then_some(())?;
            let to_bank = (bank.point - self.state.position).dot(forward);
            (
                bank,
                (reach + hull.reach(forward)).max(to_bank + hull.skin()),
            )
        } else {
            (self.wall_at(leap.wall, forward * reach)?, reach)
        };
        self.is_open_at(leap.open, forward * ahead)
            .then(|| match rule {
                WaterExitRule::QuakeWorld => forward,
                WaterExitRule::Quake3 => wish.pitched_forward(self.state.pitch),
                _ => -bank.normal,
            })
    }

    /// A face too steep to stand on, `ahead` of a share of the hull's height.
    fn wall_at(&mut self, share: f32, ahead: Vec3) -> Option<Surface> {
        let face = self.face_at(share, ahead);
        face.filter(|face| !self.mover.is_walkable(face))
    }

    fn is_open_at(&mut self, share: f32, ahead: Vec3) -> bool {
        self.face_at(share, ahead).is_none()
    }

    fn face_at(&mut self, share: f32, ahead: Vec3) -> Option<Surface> {
        let from = self.state.position + Vec3::Y * (self.mover.hull.size.y * share);
        self.mover.world.ray(from, from + ahead).map(Surface::face)
    }
}
