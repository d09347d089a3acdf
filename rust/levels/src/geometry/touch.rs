//! Finds the face that a contact is on. An engine's contact lies a little off its face, and at an
//! edge on several, so this is the face that is nearest in both place and direction.

use glam::{Affine3A, Vec3, Vec4};

use crate::model::faces::{Faces, Label, Run, StoredGroup};

/// Metres beyond which no face counts. It allows for a convex hull that spans a hollow of its mesh.
const REACH: f32 = 2.0;
/// Metres that each unit of difference between two normals counts for.
const TURN_COST: f32 = 0.05;
/// Metres that being unseen counts for, so that a clip brush laid flush on a ramp does not name it.
const UNSEEN_COST: f32 = 0.002;
/// The sine of the angle under which two faces of a brush share no edge.
const PARALLEL: f32 = 1e-4;

/// The material at a contact, as an index into a table's [names](crate::FaceTable::names).
///
/// `words` are the [table's](crate::FaceTable::words), and `body` takes the body's space to that of
/// the point and its outward normal. `triangle` gives a triangle of the body, by whether its shape
/// is two-sided and by its index there. Damaged words may give an index that has no name.
pub fn material_at(
    words: &[i32],
    body: Affine3A,
    point: Vec3,
    normal: Vec3,
    triangle: impl Fn(bool, usize) -> Option<[Vec3; 3]>,
) -> Option<usize> {
    let mut search = Search::new(body, point, normal)?;
    let mut near: Vec<_> = StoredGroup::all(words)
        .map(|group| (search.distance_to_box(group.bounds), group))
        .filter(|&(distance, _)| distance < REACH)
        .collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (distance, group) in near {
        if distance >= search.cost {
            break;
        }
        match group.faces()? {
            Faces::Brush(faces) => search.try_brush(&faces, distance),
            Faces::Run(run) => search.try_run(&run, &triangle),
        }
    }
    search.material
}

/// The contact in the body's space, and the best face so far.
struct Search {
    point: Vec3,
    normal: Vec3,
    /// Metres to each of the body's units.
    scale: f32,
    cost: f32,
    material: Option<usize>,
}

impl Search {
    fn new(body: Affine3A, point: Vec3, normal: Vec3) -> Option<Self> {
        let volume = Some(body.matrix3.determinant()).filter(|volume| volume.is_normal())?;
        let point = body.matrix3.inverse() * (point - Vec3::from(body.translation));
        point.is_finite().then(|| Self {
            point,
            normal: (body.matrix3.transpose() * normal).normalize_or_zero(),
            scale: volume.abs().cbrt(),
            cost: REACH,
            material: None,
        })
    }

    /// In metres.
    fn distance_to_box(&self, [least, most]: [Vec3; 2]) -> f32 {
        self.point.max(least).min(most).distance(self.point) * self.scale
    }

    /// No face is nearer than `at_least` metres.
    fn try_brush(&mut self, faces: &[(Vec4, Label)], at_least: f32) {
        let height = |plane: Vec4, point: Vec3| plane.truncate().dot(point) - plane.w;
        for &(plane, label) in faces {
            let (normal, above) = (plane.truncate(), height(plane, self.point));
            if above.abs() * self.scale >= self.cost {
                continue;
            }
            let foot = self.point - normal * above;
            let past_edge = |&(other, _): &(Vec4, Label)| {
                let sine = other.truncate().cross(normal).length();
                (sine > PARALLEL).then(|| height(other, foot) / sine)
            };
            let aside = faces.iter().filter_map(past_edge).fold(0.0, f32::max);
            self.offer(
                (above.hypot(aside) * self.scale).max(at_least),
                normal,
                label,
            );
        }
    }

    fn try_run(&mut self, run: &Run, triangle: impl Fn(bool, usize) -> Option<[Vec3; 3]>) {
        let indices = (run.first..).take(run.count);
        for [a, b, c] in indices.filter_map(|index| triangle(run.is_two_sided, index)) {
            let Some(front) = (c - a).cross(b - a).try_normalize() else {
                continue;
            };
            let edges = [(a, b), (b, c), (c, a)];
            let is_over = (edges.iter())
                .all(|&(from, to)| (self.point - from).cross(to - from).dot(front) >= 0.0);
            let distance = if is_over {
                front.dot(self.point - a).abs()
            } else {
                let to_edges = edges.map(|(from, to)| self.distance_to_edge(from, to));
                Vec3::from(to_edges).min_element()
            };
            let is_behind = run.is_two_sided && front.dot(self.normal) < 0.0;
            self.offer(
                distance * self.scale,
                if is_behind { -front } else { front },
                run.label,
            );
        }
    }

    fn distance_to_edge(&self, from: Vec3, to: Vec3) -> f32 {
        let along = (self.point - from).dot(to - from) / from.distance_squared(to);
        self.point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    }

    fn offer(&mut self, distance: f32, normal: Vec3, label: Label) {
        let unseen = if label.is_drawn { 0.0 } else { UNSEEN_COST };
        let cost = distance + TURN_COST * normal.distance(self.normal) + unseen;
        if cost < self.cost {
            (self.cost, self.material) = (cost, Some(label.material));
        }
    }
}
