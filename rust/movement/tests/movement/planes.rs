//! A world of exact half-spaces, axis-aligned blocks and convex hulls.

use glam::Vec3;
use surf_movement::{Collider, Hit, Hull, Sweep, World};

/// A convex solid: outward normals, and each plane's distance from the origin.
pub struct Solid {
    planes: Vec<(Vec3, f32)>,
    bounds: (Vec3, Vec3),
}

impl Solid {
    /// Everything behind a plane through the origin.
    pub fn behind(normal: Vec3) -> Self {
        Self::behind_at(normal, Vec3::ZERO)
    }

    pub fn behind_at(normal: Vec3, point: Vec3) -> Self {
        Self {
            planes: vec![(normal, normal.dot(point))],
            bounds: (Vec3::MIN, Vec3::MAX),
        }
    }

    pub fn block(min: Vec3, max: Vec3) -> Self {
        let faces = |axis: Vec3| [(axis, max.dot(axis)), (-axis, -min.dot(axis))];
        Self {
            planes: Vec3::AXES.into_iter().flat_map(faces).collect(),
            bounds: (min, max),
        }
    }

    /// The convex hull of `points`, with the planes along its edges that a box hull rests on.
    pub fn around(points: &[Vec3]) -> Self {
        const ON_PLANE: f32 = 1e-4;
        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        let mut solid = Self::block(min, max);
        for (a, b) in points
            .iter()
            .flat_map(|a| points.iter().map(move |b| (a, b)))
        {
            for side in points.iter().map(|c| c - a).chain(Vec3::AXES) {
                let across = (b - a).as_dvec3().cross(side.as_dvec3());
                let normal = across.normalize_or_zero().as_vec3();
                let is_face = points.iter().all(|p| (p - a).dot(normal) < ON_PLANE);
                let is_new = |(known, _): &(Vec3, f32)| known.distance(normal) > ON_PLANE;
                if normal != Vec3::ZERO && is_face && solid.planes.iter().all(is_new) {
                    solid.planes.push((normal, normal.dot(*a)));
                }
            }
        }
        solid
    }

    /// Where a segment enters the solid once each plane is moved out by `grow`.
    fn entry(&self, from: Vec3, motion: Vec3, grow: impl Fn(Vec3) -> f32) -> Option<(f32, Vec3)> {
        let (mut enter, mut leave, mut face) = (0.0, 1.0_f32, None);
        for &(normal, distance) in &self.planes {
            let height = from.dot(normal) - distance - grow(normal);
            let approach = -motion.dot(normal);
            if height >= 0.0 && height >= approach {
                return None;
            } else if height >= 0.0 && height / approach >= enter {
                (enter, face) = (height / approach, Some(normal));
            } else if approach < 0.0 {
                leave = leave.min(height / approach);
            }
        }
        face.filter(|_| enter <= leave).map(|face| (enter, face))
    }

    /// The least push that takes a hull centred here out of the solid.
    fn escape(&self, centre: Vec3, hull: &Hull) -> Vec3 {
        let depths = (self.planes.iter()).map(|&(normal, distance)| {
            (distance + hull.reach(normal) - centre.dot(normal), normal)
        });
        let least = depths.min_by(|a, b| a.0.total_cmp(&b.0));
        least.map_or(Vec3::ZERO, |(depth, normal)| normal * depth.max(0.0))
    }
}

#[derive(Default)]
pub struct Planes(pub Vec<Solid>);

impl Planes {
    /// How far a hull is inside the solid that it is deepest in.
    pub fn depth(&self, hull: &Hull, feet: Vec3) -> f32 {
        let depths = self
            .0
            .iter()
            .map(|solid| solid.escape(feet + hull.centre(), hull).length());
        depths.fold(0.0, f32::max)
    }

    fn first(
        &self,
        from: Vec3,
        motion: Vec3,
        grow: impl Fn(Vec3) -> f32,
    ) -> Option<(f32, Vec3, usize)> {
        let entries = self.0.iter().enumerate().filter_map(|(index, solid)| {
            let (fraction, normal) = solid.entry(from, motion, &grow)?;
            Some((fraction, normal, index))
        });
        entries.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl World for Planes {
    fn sweep(&mut self, hull: &Hull, from: Vec3, motion: Vec3, _: Option<Collider>) -> Sweep {
        let inset = Hull {
            size: hull.inset_size(),
            ..*hull
        };
        let mut sweep = Sweep::FREE;
        for solid in &self.0 {
            sweep.recovery += solid.escape(from + sweep.recovery + hull.centre(), &inset) * 1.01;
        }
        let start = from + sweep.recovery + hull.centre();
        if let Some((fraction, normal, index)) = self.first(start, motion, |n| inset.reach(n)) {
            let side = normal.map(|n| if n == 0.0 { 0.0 } else { n.signum() });
            let (min, max) = self.0[index].bounds;
            sweep.fraction = fraction;
            sweep.hit = Some(Hit {
                point: (start + motion * fraction - side * inset.half_size()).clamp(min, max),
                normal,
                collider: Collider(index as u64),
            });
        }
        sweep
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (fraction, normal, index) = self.first(from, to - from, |_| 0.0)?;
        Some(Hit {
            point: from.lerp(to, fraction),
            normal,
            collider: Collider(index as u64),
        })
    }
}
