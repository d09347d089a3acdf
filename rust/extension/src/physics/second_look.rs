//! Catching what an engine's moves miss.
//!
//! Jolt's sweep now and then overlooks a convex shape that it meets near a point. GodotPhysics3D's
//! can overlook a very large solid, and its move ignores a solid for which it can name no contact
//! point. It also throws a capsule aside that only brushes a sharp point, and misplaces its contacts
//! near corners. A test for overlap has none of these faults, if a capsule is taken as [`beads`].

use glam::Vec3;
use godot::classes::{CharacterBody3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use surf_movement::{Collider, Hit, Hull, HullShape, Sweep};

use super::beads::{self, Bead};
use super::rays::Rays;
use super::shape_query::ShapeQuery;
use super::way_out;
use crate::support::convert::ToGlam;

/// How many times a leg is halved to find where it enters a solid.
const HALVINGS: usize = 9;
/// An overlap shallower than this many skins is left to the next move, whose contact is sounder.
const SHALLOW_SKINS: f32 = 4.0;
/// The dot product above which two normals (5° apart) are of one contact.
const AGREED: f32 = 0.996;
/// How many shapes the hull is taken to overlap at once.
const MOST_TOUCHED: i32 = 8;

/// One shape of one body.
#[derive(Clone, Copy, PartialEq)]
struct Solid {
    body: Rid,
    shape: i32,
}

impl Solid {
    fn of(overlap: &VarDictionary) -> Option<Self> {
        Some(Self {
            body: overlap.get("rid")?.try_to().ok()?,
            shape: overlap.get("shape")?.try_to().ok()?,
        })
    }
}

pub struct SecondLook {
    pub is_godot_physics: bool,
    core: ShapeQuery,
    whole: ShapeQuery,
    bead: Bead,
}

impl SecondLook {
    pub fn new(is_godot_physics: bool) -> Self {
        Self {
            is_godot_physics,
            core: ShapeQuery::default(),
            whole: ShapeQuery::default(),
            bead: Bead::default(),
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
        motion.try_normalize()?;
        let end = self.share_before_wall(body, rays, hull, from, motion);
        let (mut entered, mut free, mut blocked) = (None, end, end);
        // The hull may enter another solid before the one that is found first.
        for _ in 0..MOST_TOUCHED {
            let deep = self.deep_in(body, rays, hull, from + motion * free);
            let Some(solid) = deep.filter(|_| free > 0.0) else {
                break;
            };
            (entered, free, blocked) = (Some(solid), 0.0, free);
            for _ in 0..HALVINGS {
                let middle = (free + blocked) / 2.0;
                match self.is_in(solid, body, rays, hull, from + motion * middle) {
                    true => blocked = middle,
                    false => free = middle,
                }
            }
        }
        let solid = entered?;

        let feet = from + motion * free;
        let is_inside = |offset| self.is_in(solid, body, rays, hull, feet + offset);
        let out = way_out::find(hull.skin(), is_inside)?;
        let recovery = out.normal * out.depth;
        // The engine's own contact is more exact, when it is not nonsense.
        let contact = contact(body, rays, self.whole.at(hull, from + motion * blocked));
        let contact = contact.filter(|hit| hit.normal.dot(out.normal) > AGREED);
        let to_side = out.normal * (hull.reach(out.normal) - hull.skin());
        let hit = contact.unwrap_or(Hit {
            point: feet + recovery + hull.centre() - to_side,
            normal: out.normal,
            collider: Collider(solid.body.to_u64()),
        });
        Some(Sweep {
            fraction: free,
            recovery,
            hit: Some(hit),
            ..Sweep::FREE
        })
    }

    /// A long leg can end beyond a thin wall, so it is judged where its centre reaches one.
    fn share_before_wall(
        &self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        from: Vec3,
        motion: Vec3,
    ) -> f32 {
        let centre = from + hull.centre();
        let can_pass = self.is_godot_physics && motion.length() > hull.size.min_element() / 2.0;
        let wall = can_pass.then(|| rays.cast(body, centre, centre + motion));
        (wall.flatten()).map_or(1.0, |wall| wall.point.distance(centre) / motion.length())
    }

    fn is_in(
        &mut self,
        solid: Solid,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> bool {
        solids(body, rays, self.whole.at(hull, feet)).contains(&solid)
            && self.is_truly_in(solid, body, rays, hull, feet)
    }

    /// Whether an overlap that the engine reports is real.
    fn is_truly_in(
        &mut self,
        solid: Solid,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> bool {
        let radius = hull.inset_size().x / 2.0;
        !self.has_false_corners(hull)
            || beads::centres(hull, feet)
                .any(|centre| solids(body, rays, self.bead.at(radius, centre)).contains(&solid))
    }

    fn has_false_corners(&self, hull: &Hull) -> bool {
        self.is_godot_physics && hull.shape == HullShape::Capsule
    }

    /// A sweep stops just short of a solid, so a deep contact may be with a false corner.
    pub fn with_true_contact(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        from: Vec3,
        motion: Vec3,
        sweep: Sweep,
    ) -> Sweep {
        let is_doubtful = self.has_false_corners(hull) && sweep.depth > hull.skin();
        let stop = from + sweep.recovery + motion * sweep.fraction;
        if !is_doubtful || sweep.hit.is_none() || motion == Vec3::ZERO {
            return sweep;
        }
        let radius = hull.half_size().x + hull.skin() * SHALLOW_SKINS;
        let mut touch = |centre: Vec3| {
            let hit = contact(body, rays, self.bead.at(radius, centre))?;
            (hit.normal.dot(motion) < 0.0).then(|| (hit, hit.point.distance(centre)))
        };
        let touches = beads::centres(hull, stop).filter_map(&mut touch);
        let Some(nearest) = touches.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            let depth = self
                .deep_in(body, rays, hull, stop)
                .map_or(0.0, |_| sweep.depth);
            return Sweep { depth, ..sweep };
        };
        let level = touch(beads::centre_by(hull, stop, nearest.0.point));
        let (hit, distance) = level.filter(|level| level.1 < nearest.1).unwrap_or(nearest);
        Sweep {
            hit: Some(hit),
            depth: (hull.inset_size().x / 2.0 - distance).max(0.0),
            ..sweep
        }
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
        self.has_false_corners(hull)
            && sweep.recovery.length() > 2.0 * hull.skin() * SHALLOW_SKINS
            && self.deep_in(body, rays, hull, from).is_none()
    }

    fn deep_in(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> Option<Solid> {
        // GodotPhysics3D's cylinders overlap what they do not touch.
        if self.is_godot_physics && hull.shape == HullShape::Cylinder {
            return None;
        }
        let shallow = hull.skin() * SHALLOW_SKINS;
        let core = Hull {
            size: hull.size - 2.0 * shallow,
            ..*hull
        };
        let feet = feet + Vec3::Y * shallow;
        let found = solids(body, rays, self.core.at(&core, feet));
        (found.into_iter()).find(|solid| self.is_truly_in(*solid, body, rays, &core, feet))
    }
}

fn solids(
    body: &mut Gd<CharacterBody3D>,
    rays: &mut Rays,
    query: &mut Gd<PhysicsShapeQueryParameters3D>,
) -> Vec<Solid> {
    let found = rays.overlaps(body, query, MOST_TOUCHED);
    let found = found.iter().flat_map(Array::iter_shared);
    found.filter_map(|one| Solid::of(&one)).collect()
}

fn contact(
    body: &mut Gd<CharacterBody3D>,
    rays: &mut Rays,
    query: &mut Gd<PhysicsShapeQueryParameters3D>,
) -> Option<Hit> {
    rays.limit(body, query)?;
    let found = rays.state()?.get_rest_info(&*query);
    let vector = |key: &str| Some(found.get(key)?.try_to::<Vector3>().ok()?.to_glam());
    Some(Hit {
        point: vector("point").filter(|point| point.is_finite())?,
        normal: vector("normal")?.try_normalize()?,
        collider: Collider(found.get("rid")?.try_to::<Rid>().ok()?.to_u64()),
    })
}
