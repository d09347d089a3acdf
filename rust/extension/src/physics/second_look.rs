//! Catching what an engine's moves miss.
//!
//! Jolt's sweep now and then overlooks a convex shape that it meets near a point. GodotPhysics3D's
//! can overlook a very large solid, and its move ignores a solid for which it can name no contact
//! point. It also throws a capsule aside that only brushes a sharp point. The plain test for overlap
//! has none of these faults.

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use surf_movement::{Collider, Hit, Hull, HullShape, Sweep};

use super::rays::Rays;
use super::shape_query::ShapeQuery;
use crate::support::convert::ToGlam;

/// How many times a leg is halved to find where it enters a solid.
const HALVINGS: usize = 9;
/// An overlap shallower than this many skins is left to the next move, whose contact is sounder.
const SHALLOW_SKINS: f32 = 4.0;

pub struct SecondLook {
    is_godot_physics: bool,
    core: ShapeQuery,
    whole: ShapeQuery,
}

impl SecondLook {
    pub fn new(is_godot_physics: bool) -> Self {
        Self {
            is_godot_physics,
            core: ShapeQuery::default(),
            whole: ShapeQuery::default(),
        }
    }

    /// The sweep that should have been reported, if the leg ends in a solid.
    pub fn at_leg(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        from: Vec3,
        motion: Vec3,
    ) -> Option<Sweep> {
        let solid = self.deep_in(body, rays, hull, from + motion)?;
        let mut solid_at = |share: f32| {
            let query = self.whole.at(hull, from + motion * share);
            rays.overlaps(body, query, 1)?.front()
        };
        let (mut free, mut blocked) = (0.0, 1.0);
        for _ in 0..HALVINGS {
            let middle = (free + blocked) / 2.0;
            match solid_at(middle) {
                Some(_) => blocked = middle,
                None => free = middle,
            }
        }

        let ahead = motion.try_normalize()?;
        let contact = |share: f32| self.contact(rays, hull, from + motion * share);
        let hit = [blocked, 1.0].into_iter().find_map(contact);
        let hit = hit.unwrap_or_else(|| {
            let feet = from + motion * free;
            let out = self.way_out(body, rays, hull, feet);
            let normal = out.filter(|out| out.dot(ahead) < 0.0).unwrap_or(-ahead);
            Hit {
                point: feet + hull.centre() - normal * hull.reach(normal),
                normal,
                collider: Collider(solid.to_u64()),
            }
        });
        Some(Sweep {
            fraction: free,
            hit: Some(hit),
            ..Sweep::FREE
        })
    }

    /// A rough normal for a solid that the hull touches: away from the nudges that it blocks.
    fn way_out(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> Option<Vec3> {
        let steps = [-1.0, 0.0, 1.0];
        let row = move |x, y| steps.map(|z| Vec3::new(x, y, z));
        let nudges =
            (steps.into_iter()).flat_map(|x| steps.into_iter().flat_map(move |y| row(x, y)));
        let blocked = nudges.filter_map(Vec3::try_normalize).filter(|nudge| {
            let query = self.whole.at(hull, feet + *nudge * hull.skin());
            (rays.overlaps(body, query, 1)).is_some_and(|solids| !solids.is_empty())
        });
        (-blocked.sum::<Vec3>()).try_normalize()
    }

    /// Whether a sweep pushed the hull much further than it overlaps anything.
    pub fn overstates(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        from: Vec3,
        sweep: &Sweep,
    ) -> bool {
        self.is_godot_physics
            && hull.shape == HullShape::Capsule
            && sweep.recovery.length() > 2.0 * hull.skin() * SHALLOW_SKINS
            && self.deep_in(body, rays, hull, from).is_none()
    }

    fn deep_in(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> Option<Rid> {
        // GodotPhysics3D's cylinders overlap what they do not touch.
        if self.is_godot_physics && hull.shape == HullShape::Cylinder {
            return None;
        }
        let shallow = hull.skin() * SHALLOW_SKINS;
        let core = Hull {
            size: hull.size - 2.0 * shallow,
            ..*hull
        };
        let query = self.core.at(&core, feet + Vec3::Y * shallow);
        rays.overlaps(body, query, 1)?
            .front()?
            .get("rid")?
            .try_to()
            .ok()
    }

    fn contact(&mut self, rays: &mut Rays, hull: &Hull, feet: Vec3) -> Option<Hit> {
        let found = rays.state()?.get_rest_info(&*self.whole.at(hull, feet));
        let vector = |key: &str| Some(found.get(key)?.try_to::<Vector3>().ok()?.to_glam());
        Some(Hit {
            point: vector("point").filter(|point| point.is_finite())?,
            normal: vector("normal")?.try_normalize()?,
            collider: Collider(found.get("rid")?.try_to::<Rid>().ok()?.to_u64()),
        })
    }
}
