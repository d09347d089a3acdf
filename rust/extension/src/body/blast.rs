//! Knockback, for rocket jumps.

use godot::prelude::*;
use surf_movement::volumes::{Blast, BlastRule, BlastTarget};

use super::SurfCharacterBody3D;
use crate::support::convert::{ToGlam, ToGodotVector};

#[godot_api(secondary)]
impl SurfCharacterBody3D {
    /// Knockback falls linearly from the hull's nearest point, and aims at the head.
    #[constant]
    const BLAST_QUAKE3: i32 = BlastRule::Quake3 as i32;
    /// Knockback falls linearly to a third, measured from the hull's center.
    #[constant]
    const BLAST_QUAKEWORLD: i32 = BlastRule::QuakeWorld as i32;
    /// Knockback falls linearly from the hull's center, and doubles while crouched.
    #[constant]
    const BLAST_GOLDSRC: i32 = BlastRule::GoldSrc as i32;
    /// Knockback is `speed / (1 + x²)`, x being the metres to the hull.
    #[constant]
    const BLAST_ARENA: i32 = BlastRule::Arena as i32;

    /// Pushes the body away from an explosion at `origin`, and returns the velocity that it added.
    /// `speed` is the push at no distance, and `rule` is one of the `BLAST_` constants. The defaults
    /// are Quake 3's rocket. It does not test for cover.
    #[func]
    fn apply_blast(
        &mut self,
        origin: Vector3,
        #[opt(default = 12.7)] speed: f64,
        #[opt(default = 3.048)] radius: f64,
        #[opt(default = 0)] rule: i64,
    ) -> Vector3 {
        let (speed, radius) = (speed as f32, radius as f32);
        let Some(rule) = BlastRule::from_index(rule) else {
            godot_error!(
                "SurfCharacterBody3D.apply_blast: rule must be a BLAST_ constant, not {rule}."
            );
            return Vector3::ZERO;
        };
        if !(origin.is_finite() && speed.is_finite() && radius.is_finite() && radius > 0.0) {
            godot_error!(
                "SurfCharacterBody3D.apply_blast: origin {origin}, speed {speed} and radius {radius} must be finite, and radius above 0."
            );
            return Vector3::ZERO;
        }
        let simulation = self.simulation();
        let target = BlastTarget {
            feet: simulation.feet().to_glam(),
            size: simulation.hull().size,
            eye_height: simulation.eye_height(),
            crouching: simulation.state().is_crouching(),
        };
        let origin = origin.to_glam();
        let change = Blast {
            origin,
            speed,
            radius,
            rule,
        }
        .knockback(&target)
        .to_godot();
        let this = self.to_gd();
        self.unborrowed(|_| Self::apply_impulse(this, change));
        change
    }
}
