//! Parting a body from others of its class that it overlaps, as at a shared spawn point.
//!
//! The engine's own recovery takes bodies on one spot the same way, and is slow in a crowd.

use glam::{Vec3, Vec3Swizzles};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;
use surf_movement::Hull;

use super::rays::Rays;
use super::shape_query::ShapeQuery;
use crate::support::convert::ToGlam;

/// The most shapes that one look takes in. A larger crowd parts over several ticks.
const MOST_SHAPES: i32 = 256;
/// The room that is left between two hulls, in metres.
const ELBOW_ROOM: f32 = 0.01;

struct Other {
    node: Gd<CharacterBody3D>,
    rid: Rid,
    /// The level way from it to the body.
    apart: Vec3,
}

#[derive(Default)]
pub struct Crowd {
    query: ShapeQuery,
    /// The collision exceptions that were added for this tick.
    passed: Vec<Rid>,
}

impl Crowd {
    /// See [`surf_movement::World::part_from_others`].
    pub fn part(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> Option<Vec3> {
        let own = body.get_rid();
        self.release(own, rays);
        let others = self.overlapping(body, rays, hull, feet)?;
        // One that has only bumped into the body is a solid like any other.
        let is_bump = |other: &Other| other.apart.length() > hull.size.x / 2.0;
        if others.len() < 2 && others.iter().all(is_bump) {
            return None;
        }
        let mut server = PhysicsServer3D::singleton();
        for other in &others {
            server.body_add_collision_exception(own, other.rid);
            self.passed.push(other.rid);
        }
        rays.outdate();

        let (twins, rest): (Vec<_>, Vec<_>) =
            (others.into_iter()).partition(|other| other.apart.length() < hull.skin());
        Some(place_among_twins(body, &twins, hull) + push_from(rest, hull))
    }

    /// Makes every other body solid again.
    pub fn release(&mut self, body: Rid, rays: &mut Rays) {
        for other in self.passed.drain(..) {
            PhysicsServer3D::singleton().body_remove_collision_exception(body, other);
            rays.outdate();
        }
    }

    fn overlapping(
        &mut self,
        body: &mut Gd<CharacterBody3D>,
        rays: &mut Rays,
        hull: &Hull,
        feet: Vec3,
    ) -> Option<Vec<Other>> {
        // The middle half, since a body that stands on heads is in no crowd.
        let middle = hull.with_height(hull.size.y / 2.0);
        let query = self
            .query
            .at(&middle, feet + hull.centre() - middle.centre());
        let found = rays.overlaps(body, query, MOST_SHAPES)?;

        let (class, this) = (body.get_class(), body.to_variant());
        let server = PhysicsServer3D::singleton();
        let other = |found: VarDictionary| {
            let mut node: Gd<CharacterBody3D> = found.get("collider")?.try_to().ok()?;
            let excepts = |node: &mut Gd<CharacterBody3D>| {
                let listed = node.get_collision_exceptions().upcast_any_array();
                listed.iter_shared().any(|excepted| excepted == this)
            };
            if !node.is_class(&class) || excepts(&mut node) {
                return None;
            }
            let rid = node.get_rid();
            let pose = server.body_get_state(rid, BodyState::TRANSFORM);
            let apart = (feet - pose.try_to::<Transform3D>().ok()?.origin.to_glam()).with_y(0.0);
            Some(Other { node, rid, apart })
        };
        Some(found.iter_shared().filter_map(other).collect())
    }
}

/// Bodies on one spot form a square around it, in the order of their paths in the tree. Unlike the
/// engine's ids, those are the same on every peer.
fn place_among_twins(body: &Gd<CharacterBody3D>, twins: &[Other], hull: &Hull) -> Vec3 {
    let path_of = |node: &Gd<CharacterBody3D>| GString::from(&node.get_path());
    let path = path_of(body);
    let is_earlier = |twin: &&Other| path_of(&twin.node).naturalcasecmp_to(&path).is_lt();
    let (rank, count) = (twins.iter().filter(is_earlier).count(), twins.len() + 1);
    let columns = twins.len().isqrt() + 1;
    let centred = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let column = centred(rank % columns, columns);
    let row = centred(rank / columns, count.div_ceil(columns));
    Vec3::new(column, 0.0, row) * (hull.size + ELBOW_ROOM)
}

fn push_from(mut others: Vec<Other>, hull: &Hull) -> Vec3 {
    // The engine lists them by id, and a sum's last bits depend on its order.
    others.sort_by_key(|other| other.apart.xz().to_array().map(f32::to_bits));
    let push = |other: &Other| {
        let away = other.apart.normalize_or_zero();
        let depth = 2.0 * hull.reach(away) - other.apart.length();
        away * (depth.max(0.0) + ELBOW_ROOM)
    };
    let sum: Vec3 = others.iter().map(push).sum();
    sum.clamp_length_max(hull.size.x / 2.0)
}
