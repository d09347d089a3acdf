//! The shapes of volumes, and when a moving hull is inside one.

use glam::{Affine3A, DAffine3, DVec3, Vec3};

use super::bounds::Bounds;
use super::cast::cast;
use super::mesh::Mesh;
use super::primitive::Primitive;

/// Stands in for the endless sides of a half-space, in metres.
const ENDLESS: f32 = 1e9;

/// A shape in its own axes.
#[derive(Clone, Debug)]
pub enum Form {
    Primitive(Primitive),
    /// The convex hull of these points.
    Points(Vec<Vec3>),
    Mesh(Mesh),
    /// All points `p` with `normal.dot(p) <= distance`.
    HalfSpace {
        normal: Vec3,
        distance: f32,
    },
}

/// A form placed in the world.
#[derive(Clone, Debug)]
pub struct Shape {
    form: Form,
    /// A disabled shape touches nothing, but keeps its bounds so that its volume is still found.
    enabled: bool,
    placement: DAffine3,
    bounds: Bounds,
}

/// A hull's straight move, measured at its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub hull: Primitive,
    pub from: Vec3,
    pub to: Vec3,
}

impl Sweep {
    pub fn at_rest(hull: Primitive, center: Vec3) -> Self {
        Self {
            hull,
            from: center,
            to: center,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.from, self.to]).grown(self.hull.half_size())
    }

    /// The parts of the move at which the hull meets and leaves a convex solid.
    fn span_in(&self, farthest: impl Fn(DVec3) -> DVec3) -> Option<(f64, f64)> {
        let widened = |direction| farthest(direction) + self.hull.farthest(direction);
        let (from, to) = (self.from.as_dvec3(), self.to.as_dvec3());
        let start = cast(&widened, from, to)?;
        let end = if from == to {
            1.0
        } else {
            cast(&widened, to, from).map_or(start, |back| 1.0 - back)
        };
        Some((start, end.max(start)))
    }

    /// Narrows a span to where `axis.dot(center) <= limit`.
    fn clip(&self, (start, end): (f64, f64), axis: DVec3, limit: f64) -> Option<(f64, f64)> {
        let before = axis.dot(self.from.as_dvec3()) - limit;
        let after = axis.dot(self.to.as_dvec3()) - limit;
        let span = match (before > 0.0, after > 0.0) {
            (true, true) => return None,
            (false, false) => (start, end),
            (true, false) => (start.max(before / (before - after)), end),
            (false, true) => (start, end.min(before / (before - after))),
        };
        (span.0 <= span.1).then_some(span)
    }
}

impl Shape {
    pub fn new(form: Form, placement: Affine3A) -> Self {
        let mut shape = Self::unplaced(form, true);
        shape.place(placement);
        shape
    }

    /// A shape that touches nothing until it is [placed](Shape::place).
    pub fn unplaced(form: Form, enabled: bool) -> Self {
        Self {
            form,
            enabled,
            placement: DAffine3::IDENTITY,
            bounds: Bounds::EMPTY,
        }
    }

    /// The middle of the box around the enabled ones of some shapes.
    pub fn center_of(shapes: &[Self]) -> Vec3 {
        let enabled = shapes.iter().filter(|shape| shape.enabled);
        enabled
            .fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds))
            .center()
    }

    fn is_near(&self, sweep: &Sweep) -> bool {
        self.enabled && self.bounds.touches(&sweep.bounds())
    }

    /// Moves the shape. One that is scaled to nothing, or is not finite, touches nothing.
    pub fn place(&mut self, placement: Affine3A) {
        self.placement = placement.as_daffine3();
        let is_sound = self.placement.is_finite() && self.placement.matrix3.determinant() != 0.0;
        let bounds = if is_sound {
            self.measure()
        } else {
            Bounds::EMPTY
        };
        self.bounds = if bounds.size().is_finite() {
            bounds
        } else {
            Bounds::EMPTY
        };
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn measure(&self) -> Bounds {
        match &self.form {
            Form::Points(points)
                if !points.iter().all(|point| point.is_finite()) || points.is_empty() =>
            {
                Bounds::EMPTY
            }
            Form::HalfSpace { normal, distance } => {
                let (normal, distance) = self.plane(*normal, *distance);
                if !(normal.is_finite() && distance.is_finite()) {
                    return Bounds::EMPTY;
                }
                // A level kill floor is then out of reach of everything above it.
                let top = if normal == DVec3::Y {
                    distance as f32
                } else {
                    ENDLESS
                };
                Bounds {
                    min: Vec3::splat(-ENDLESS),
                    max: Vec3::new(ENDLESS, top, ENDLESS),
                }
            }
            _ => Bounds::around(
                DVec3::AXES
                    .into_iter()
                    .flat_map(|axis| [axis, -axis])
                    .map(|axis| self.farthest(axis).as_vec3()),
            ),
        }
    }

    /// The farthest point of a convex form, or of a box around any other.
    pub(super) fn farthest(&self, direction: DVec3) -> DVec3 {
        let local = self.placement.matrix3.transpose() * direction;
        self.placement.transform_point3(match &self.form {
            Form::Primitive(primitive) => primitive.farthest(local),
            Form::Points(points) => farthest_of(points.iter().map(|point| point.as_dvec3()), local),
            Form::Mesh(mesh) => DVec3::select(
                local.cmpgt(DVec3::ZERO),
                mesh.bounds().max.as_dvec3(),
                mesh.bounds().min.as_dvec3(),
            ),
            Form::HalfSpace { .. } => DVec3::splat(ENDLESS.into()).copysign(local),
        })
    }

    /// A plane of the form, in the world's axes.
    fn plane(&self, normal: Vec3, distance: f32) -> (DVec3, f64) {
        let turned = self.placement.matrix3.inverse().transpose() * normal.as_dvec3();
        let distance = f64::from(distance) + turned.dot(self.placement.translation);
        (turned / turned.length(), distance / turned.length())
    }

    /// Lists the stretches of the move, as parts from 0 to 1, in which the hull overlaps the
    /// shape. A mesh's stretches come in no order and may overlap.
    pub(super) fn spans(&self, sweep: &Sweep, spans: &mut Vec<(f64, f64)>) {
        spans.clear();
        if !self.is_near(sweep) {
            return;
        }
        let Form::Mesh(mesh) = &self.form else {
            return spans.extend(self.convex_span(sweep));
        };
        spans.extend(self.surface_spans(mesh, sweep));
        spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // Between triangles, the hull is wholly inside or wholly outside.
        let mut reached = 0.0;
        spans.push((1.0, 1.0));
        let last = spans.len() - 1;
        for index in 0..=last {
            let (start, end) = spans[index];
            if start > reached
                && mesh
                    .holds(self.to_local(sweep.from.lerp(sweep.to, (reached + start) as f32 / 2.0)))
            {
                spans.push((reached, start));
            }
            reached = end.max(reached);
        }
        spans.swap_remove(last);
    }

    pub(super) fn overlaps(&self, hull: Primitive, center: Vec3) -> bool {
        let sweep = Sweep::at_rest(hull, center);
        self.is_near(&sweep)
            && match &self.form {
                Form::Mesh(mesh) => {
                    mesh.holds(self.to_local(center))
                        || self.surface_spans(mesh, &sweep).next().is_some()
                }
                _ => self.convex_span(&sweep).is_some(),
            }
    }

    fn convex_span(&self, sweep: &Sweep) -> Option<(f64, f64)> {
        match &self.form {
            Form::HalfSpace { normal, distance } => {
                let (normal, distance) = self.plane(*normal, *distance);
                sweep.clip(
                    (0.0, 1.0),
                    normal,
                    distance + normal.dot(sweep.hull.farthest(normal)),
                )
            }
            Form::Primitive(Primitive::Box { .. })
                if matches!(sweep.hull, Primitive::Box { .. }) && self.is_aligned() =>
            {
                self.aligned_span(sweep)
            }
            _ => sweep.span_in(|direction| self.farthest(direction)),
        }
    }

    fn is_aligned(&self) -> bool {
        self.placement
            .matrix3
            .to_cols_array()
            .iter()
            .filter(|entry| **entry != 0.0)
            .count()
            == 3
    }

    /// The commonest case, two unturned boxes, needs only their six planes.
    fn aligned_span(&self, sweep: &Sweep) -> Option<(f64, f64)> {
        let half = sweep.hull.half_size().as_dvec3();
        let (min, max) = (
            self.bounds.min.as_dvec3() - half,
            self.bounds.max.as_dvec3() + half,
        );
        DVec3::AXES.into_iter().try_fold((0.0, 1.0), |span, axis| {
            let span = sweep.clip(span, axis, axis.dot(max))?;
            sweep.clip(span, -axis, -axis.dot(min))
        })
    }

    fn to_local(&self, point: Vec3) -> Vec3 {
        self.placement
            .inverse()
            .transform_point3(point.as_dvec3())
            .as_vec3()
    }

    fn surface_spans(&self, mesh: &Mesh, sweep: &Sweep) -> impl Iterator<Item = (f64, f64)> {
        let reach = self.placement.matrix3.inverse().abs() * sweep.hull.half_size().as_dvec3();
        let region = Bounds::around([sweep.from, sweep.to].map(|point| self.to_local(point)))
            .grown(reach.as_vec3());
        mesh.triangles_near(region).filter_map(|corners| {
            let corners = corners.map(|corner| self.placement.transform_point3(corner.as_dvec3()));
            sweep.span_in(|direction| farthest_of(corners, direction))
        })
    }

    /// Reports the outward normals of the form's flat faces, or else its own axes. Some come twice.
    pub(super) fn face_normals(&self, mut report: impl FnMut(DVec3)) {
        /// The search below takes time in the fourth power of the number of points.
        const MAX_POINTS: usize = 16;
        /// How far a corner of a face may be off its plane, in metres.
        const COPLANAR: f32 = 1e-3;
        let mut report_local = |normal| report(self.plane(normal, 0.0).0);
        let points = match &self.form {
            Form::Points(points) if (3..=MAX_POINTS).contains(&points.len()) => points,
            _ => {
                return Vec3::AXES
                    .into_iter()
                    .flat_map(|axis| [axis, -axis])
                    .for_each(report_local);
            }
        };
        for (i, &a) in points.iter().enumerate() {
            for (j, &b) in points.iter().enumerate().skip(i + 1) {
                let normals = points[j + 1..]
                    .iter()
                    .filter_map(|&c| (b - a).cross(c - a).try_normalize());
                normals
                    .flat_map(|normal| [normal, -normal])
                    .filter(|normal| {
                        points
                            .iter()
                            .all(|&point| normal.dot(point - a) <= COPLANAR)
                    })
                    .for_each(&mut report_local);
            }
        }
    }
}

fn farthest_of(points: impl IntoIterator<Item = DVec3>, direction: DVec3) -> DVec3 {
    points
        .into_iter()
        .max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
        .unwrap_or_default()
}
