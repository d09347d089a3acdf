//! Where each handle is in a cross-section, and what dragging it sets.

use glam::{Vec2, Vec3};
use surf_ramps::{Design, Section, Sides};

/// The top's handle stands this far out, in metres, clear of the curve's own point.
const TOP_STAND_OFF: f32 = 1.5;
/// The inspector's steps, in metres and degrees, and the snap for slopes. The editor's snap for
/// rotation, 15°, would leave only two slopes to surf on.
const FINE_LENGTH: f32 = 0.01;
const FINE_SLOPE: f32 = 0.1;
const SLOPE_SNAP: f32 = 5.0;
/// The limits of a drag. A ray that runs nearly along a handle's line meets it very far away.
const LEAST_LENGTH: f32 = 0.1;
const MOST_LENGTH: f32 = 200.0;
/// The squared sine of the least angle (2°) between a ray and a line that says where on it to go.
const END_ON: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) enum Handle {
    Height,
    Slope,
    TopWidth,
    Thickness,
}

impl Handle {
    pub const ALL: [Self; 4] = [Self::Height, Self::Slope, Self::TopWidth, Self::Thickness];

    pub fn property(self) -> &'static str {
        ["height", "slope_angle", "top_width", "thickness"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Height", "Slope Angle", "Top Width", "Thickness"][self as usize]
    }

    pub fn place(self, section: &Section) -> Vec2 {
        match self {
            Self::Height => section.foot,
            Self::Slope => section.foot.midpoint(section.shoulder),
            Self::TopWidth => section.shoulder + Vec2::X * TOP_STAND_OFF,
            Self::Thickness => section.heel,
        }
    }

    /// The value that brings the handle nearest to a ray, given in the section's frame. `snap` is the
    /// editor's step in metres, while it is snapping.
    pub fn dragged(
        self,
        (design, section): (&Design, &Section),
        (eye, sight): (Vec3, Vec3),
        snap: Option<f32>,
    ) -> Option<f32> {
        let down_face = (section.foot - section.shoulder).try_normalize()?;
        let (place, axis) = match self {
            Self::Height => (section.foot, down_face),
            _ => (self.place(section), Vec2::X),
        };
        let to = place + axis * nearest_along(place.extend(0.0), axis.extend(0.0), eye, sight)?;
        let step = snap.unwrap_or(FINE_LENGTH).max(FINE_LENGTH);
        // Dividing gives the number that was meant, 2.65, where multiplying gives 2.6499999.
        let stepped = |value: f32, least: f32| {
            ((value.min(MOST_LENGTH) / step).round() / step.recip()).max(least)
        };
        let least = LEAST_LENGTH.max(step);
        let back = match design.sides {
            Sides::Both => 0.0,
            _ => -section.shoulder.x,
        };
        Some(match self {
            Self::Height => stepped(design.height * to.y / section.foot.y, least),
            Self::Slope => {
                let step = snap.map_or(FINE_SLOPE, |_| SLOPE_SNAP);
                let degrees = (-to.y).atan2(to.x - section.shoulder.x).to_degrees();
                (((degrees / step).round() * step).clamp(1.0, 89.0)).to_radians()
            }
            Self::TopWidth => stepped(2.0 * (to.x - TOP_STAND_OFF), 0.0),
            Self::Thickness if to.x <= back + LEAST_LENGTH => 0.0,
            Self::Thickness => stepped((section.foot.x - to.x) * -down_face.y, least),
        })
    }
}

/// How far along a line, whose `axis` is a unit vector, a ray passes it.
fn nearest_along(point: Vec3, axis: Vec3, eye: Vec3, sight: Vec3) -> Option<f32> {
    let sight = sight.try_normalize()?;
    let across = axis - sight * axis.dot(sight);
    let sine_squared = across.length_squared();
    (sine_squared > END_ON).then(|| (eye - point).dot(across) / sine_squared)
}
