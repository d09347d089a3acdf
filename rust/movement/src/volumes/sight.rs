//! Looking along a line for volumes, with no body.

use glam::Vec3;

use super::primitive::Primitive;
use super::scene::{Neighborhood, Scene, VolumeId};
use super::shape::Sweep;

/// The line is this thick, in metres.
const GIRTH: f32 = 0.02;
/// A volume is entered from above if it lies just below a point this far before the entry.
const STEP_BACK: f32 = 0.1;
const LOOK_DOWN: f32 = 0.5;

/// Where a line enters a volume.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub volume: VolumeId,
    pub fraction: f32,
    pub is_from_above: bool,
}

impl Scene {
    /// The volumes that a line enters, the nearest first. Those that hold its start are left out.
    #[doc(hidden)]
    pub fn sight(&mut self, from: Vec3, to: Vec3) -> Vec<Sighting> {
        let hull = Primitive::Box {
            half_size: Vec3::splat(GIRTH / 2.0),
        };
        let (line, mut known) = (Sweep { hull, from, to }, Neighborhood::default());
        let mut spans = Vec::new();
        let near = self.near(line.bounds(), &mut known);
        let mut entry = |volume, sweep: &Sweep| {
            let starts = self.shapes(volume).iter().filter_map(|shape| {
                shape.spans(sweep, &mut spans);
                spans.iter().map(|span| span.0 as f32).reduce(f32::min)
            });
            starts.reduce(f32::min)
        };
        let sighting = |volume| {
            let fraction = entry(volume, &line).filter(|fraction| *fraction > 0.0)?;
            let from = line.from.lerp(to, fraction) - (to - from).normalize_or_zero() * STEP_BACK;
            let to = from - Vec3::Y * LOOK_DOWN;
            Some(Sighting {
                volume,
                fraction,
                is_from_above: entry(volume, &Sweep { hull, from, to }).is_some(),
            })
        };
        let mut seen: Vec<_> = near.filter_map(sighting).collect();
        seen.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        seen
    }
}
