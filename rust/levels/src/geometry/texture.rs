//! Texture coordinates.

use glam::{DVec2, DVec3};

use crate::model::Projection;

/// A projection worked out for one face.
pub(super) struct Mapping {
    axes: [DVec3; 2],
    offset: DVec2,
    /// Otherwise in repeats of the texture.
    pub in_texels: bool,
}

impl Mapping {
    pub fn new(projection: &Projection, normal: DVec3) -> Self {
        match *projection {
            Projection::Axes {
                axes,
                offset,
                scale,
            } => Self::scaled(axes, offset, scale),
            Projection::Standard {
                offset,
                rotation,
                scale,
            } => {
                let [u, v] = nearest_world_axes(normal);
                let (sin, cos) = rotation.to_radians().sin_cos();
                Self::scaled([u * cos - v * sin, u * sin + v * cos], offset, scale)
            }
            Projection::Matrix(rows) => {
                let [u, v] = plane_axes(normal);
                let offset = DVec2::new(rows[0].z, rows[1].z);
                Self {
                    axes: rows.map(|row| u * row.x + v * row.y),
                    offset,
                    in_texels: false,
                }
            }
        }
    }

    pub fn at(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.axes[0].dot(point), self.axes[1].dot(point)) + self.offset
    }

    fn scaled([u, v]: [DVec3; 2], offset: DVec2, scale: DVec2) -> Self {
        let scale = scale.map(|factor| if factor == 0.0 { 1.0 } else { factor });
        Self {
            axes: [u / scale.x, v / scale.y],
            offset,
            in_texels: true,
        }
    }
}

/// A tie goes to the floor, then to X, so that a 45° face looks as it does in the editor.
fn nearest_world_axes(normal: DVec3) -> [DVec3; 2] {
    const TIE: f64 = 1e-9;
    let size = normal.abs();
    if size.z + TIE >= size.x.max(size.y) {
        [DVec3::X, DVec3::NEG_Y]
    } else if size.x + TIE >= size.y {
        [DVec3::Y, DVec3::NEG_Z]
    } else {
        [DVec3::X, DVec3::NEG_Z]
    }
}

/// One axis level and one pointing downhill. A floor has no downhill, and takes +Y as level.
fn plane_axes(normal: DVec3) -> [DVec3; 2] {
    const FLAT: f64 = 1e-6;
    let level = DVec3::Z.cross(normal);
    let level = if level.length() < FLAT {
        DVec3::Y
    } else {
        level.normalize()
    };
    [level, level.cross(normal)]
}
