//! The launch that a jump pad gives.

use glam::Vec3;

/// The velocity whose arc from `from` peaks at `apex`, if gravity allows one.
pub fn arc_velocity(from: Vec3, apex: Vec3, gravity: f32) -> Option<Vec3> {
    let offset = apex - from;
    let time = (2.0 * offset.y / gravity).sqrt();
    Some((offset / time).with_y(gravity * time)).filter(|velocity| velocity.is_finite())
}

/// Where a pad sends a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Velocity(Vec3),
    /// An arc that peaks here, worked out from the body's feet.
    Apex(Vec3),
    /// An arc that peaks here, worked out from the middle of the pad.
    ApexFromCenter(Vec3),
}

/// What a launch leaves of the body's own velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Sideways,
    Horizontal,
}

/// A jump pad's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub aim: Aim,
    pub keep: Keep,
    pub rearm_time: f32,
    pub continuous: bool,
}

impl Pad {
    /// The body's new velocity. It is unchanged when no arc can peak at the target.
    pub fn launch(&self, center: Vec3, feet: Vec3, velocity: Vec3, gravity: f32) -> Vec3 {
        let launch = match self.aim {
            Aim::Velocity(launch) => Some(launch),
            Aim::Apex(apex) => {
                arc_velocity(feet, apex, gravity).or_else(|| arc_velocity(center, apex, gravity))
            }
            Aim::ApexFromCenter(apex) => arc_velocity(center, apex, gravity),
        };
        launch.map_or(velocity, |launch| launch + self.kept(launch, velocity))
    }

    fn kept(&self, launch: Vec3, velocity: Vec3) -> Vec3 {
        match self.keep {
            Keep::Nothing => Vec3::ZERO,
            Keep::Sideways => {
                // Not normalised, as in the arena controller: the steeper the pad, the less it keeps.
                let across = launch.normalize_or_zero().cross(Vec3::Y);
                across * velocity.dot(across)
            }
            Keep::Horizontal => {
                let (launch, velocity) = (launch.with_y(0.0), velocity.with_y(0.0));
                let ahead = launch.normalize_or_zero();
                velocity - ahead * velocity.dot(ahead).min(launch.length())
            }
        }
    }
}
