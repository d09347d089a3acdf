//! Conversions between Godot's maths types and glam's.

use glam::{Affine3A, Mat3A, Vec3};
use godot::prelude::*;

pub trait ToGodotVector {
    fn to_godot(self) -> Vector3;
}

impl ToGodotVector for Vec3 {
    fn to_godot(self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

pub trait ToGlam {
    type Glam;

    fn to_glam(self) -> Self::Glam;
}

impl ToGlam for Vector3 {
    type Glam = Vec3;

    fn to_glam(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToGlam for Transform3D {
    type Glam = Affine3A;

    fn to_glam(self) -> Affine3A {
        let [x, y, z] = self.basis.to_cols().map(|column| column.to_glam().into());
        Affine3A::from_cols(x, y, z, self.origin.to_glam().into())
    }
}

impl ToGlam for Basis {
    type Glam = Mat3A;

    fn to_glam(self) -> Mat3A {
        Transform3D::new(self, Vector3::ZERO).to_glam().matrix3
    }
}

pub trait ToGodotTransform {
    fn to_godot(self) -> Transform3D;
}

impl ToGodotTransform for Affine3A {
    fn to_godot(self) -> Transform3D {
        let [x, y, z, origin] = self.to_cols_array_2d().map(Vector3::from_array);
        Transform3D::from_cols(x, y, z, origin)
    }
}
