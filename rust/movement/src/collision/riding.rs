//! How far a moving ground has taken its rider.

use glam::{Affine3A, Vec3};

use super::{LONGEST_CARRY, Mover, Surface};

impl Mover<'_> {
    /// The way that `feet` go with a ground between two of its poses, if that ground is then there.
    pub(crate) fn ground_moved(
        &mut self,
        feet: Vec3,
        ground: &Surface,
        before: &Affine3A,
        after: &Affine3A,
    ) -> Option<Vec3> {
        let carry = displacement(before, after, feet);
        let moved = Surface {
            point: ground.point + carry,
            ..*ground
        };
        let is_there = carry.length() < LONGEST_CARRY
            && (moved.is_edge || self.is_ground_at(feet + carry, &moved));
        is_there.then_some(carry)
    }

    fn is_ground_at(&mut self, feet: Vec3, surface: &Surface) -> bool {
        // On a turning platform the remembered point may swing off the edge, so try the middle too.
        let middle = Surface {
            point: feet,
            ..*surface
        };
        [surface, &middle].into_iter().any(|place| {
            let found = self.feel(feet, place);
            found.is_some_and(|found| found.collider == surface.collider)
        })
    }
}

/// How far a point fixed to a body moves between two of its poses. NaN for a flattened pose.
fn displacement(before: &Affine3A, after: &Affine3A, point: Vec3) -> Vec3 {
    let shift = Vec3::from(after.translation - before.translation);
    if before.matrix3 == after.matrix3 {
        return shift;
    }
    if !before.matrix3.determinant().is_normal() {
        return Vec3::NAN;
    }
    let arm = point - Vec3::from(before.translation);
    shift + after.matrix3 * (before.matrix3.inverse() * arm) - arm
}
