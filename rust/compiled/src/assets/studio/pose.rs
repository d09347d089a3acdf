//! How a model with bones stands when nothing moves it. Only the root bone is posed, which is the
//! whole of a rigid model.

use glam::{Affine3A, EulerRot, Mat4, Quat, Vec3};

use super::offsets::{follow, list};
use crate::support::{Bytes, Error};

/// The compiler has already turned such a model's vertices.
const STATIC_PROP: u32 = 0x10;

#[derive(Default)]
pub(super) struct Pose {
    /// From stored vertices to the model's space.
    pub vertices: Affine3A,
    /// From each bone's space to the model's.
    pub bones: Vec<Affine3A>,
}

impl Pose {
    pub fn read(file: Bytes) -> Result<Self, Error> {
        let bones: Vec<Bytes> = list(file, 156, 216)?.collect();
        let is_posed = file.u32(152)? & STATIC_PROP == 0;
        let Some(&root) = bones.first().filter(|_| is_posed) else {
            return Ok(Self::default());
        };
        // An animation that cannot be read leaves the model as it was drawn.
        let vertices = match first_frame(file, root) {
            Ok(Some(pose)) if pose.is_finite() => pose * to_bone(root)?,
            _ => Affine3A::IDENTITY,
        };
        let bones = (bones.iter()).map(|&bone| Ok(vertices * to_bone(bone)?.inverse()));
        Ok(Self {
            vertices,
            bones: bones.collect::<Result<_, _>>()?,
        })
    }
}

/// From stored vertices to a bone's space.
fn to_bone(bone: Bytes) -> Result<Affine3A, Error> {
    let mut rows = Mat4::IDENTITY.to_cols_array();
    for (at, cell) in rows.iter_mut().take(12).enumerate() {
        *cell = bone.f32(96 + 4 * at)?;
    }
    let matrix = Affine3A::from_mat4(Mat4::from_cols_array(&rows).transpose());
    let is_rigid = matrix.is_finite() && (matrix.matrix3.determinant() - 1.0).abs() < 0.1;
    Ok(if is_rigid { matrix } else { Affine3A::IDENTITY })
}

/// The root bone at the start of the first animation, if the file itself holds that.
fn first_frame(file: Bytes, root: Bytes) -> Result<Option<Affine3A>, Error> {
    const PACKED_48: u8 = 0x02;
    const CURVES: u8 = 0x08;
    const PACKED_64: u8 = 0x20;
    /// Relative to another animation, or stored frame by frame.
    const UNREADABLE: u32 = 0x04 | 0x40;
    let animation = follow(file, 184)?;
    if file.u32(180)? == 0 || animation.u32(12)? & UNREADABLE != 0 {
        return Ok(None);
    }
    let has_sections = animation.u32(84)? != 0;
    let place = if has_sections {
        follow(animation, 80)?
    } else {
        animation.rest(52)?
    };
    let track = animation.rest(place.index(4)?)?;
    if place.u32(0)? != 0 || track.u8(0)? != 0 {
        return Ok(None);
    }
    let (flags, values) = (track.u8(1)?, track.rest(4)?);
    let rotation = if flags & PACKED_64 != 0 {
        unpack(u64::from_le_bytes(values.array(0)?), [21, 21, 21])
    } else if flags & PACKED_48 != 0 {
        let bits = u64::from(values.u32(0)?) | u64::from(values.u16(4)?) << 32;
        unpack(bits, [16, 16, 15])
    } else {
        let steps = if flags & CURVES != 0 {
            first_values(values)?
        } else {
            Vec3::ZERO
        };
        let angles = root.vec3(60)? + steps * root.vec3(84)?;
        Quat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x)
    };
    let position = root.vec3(32)?;
    let unit = glam::Vec4::from(rotation)
        .try_normalize()
        .map(Quat::from_vec4);
    Ok(unit.map(|rotation| Affine3A::from_rotation_translation(rotation, position)))
}

/// X, Y and Z in fields of these widths, and then the sign of W.
fn unpack(mut bits: u64, widths: [u32; 3]) -> Quat {
    let vector = Vec3::from(widths.map(|width| {
        let field = bits & ((1 << width) - 1);
        bits >>= width;
        field as f32 / (1 << (width - 1)) as f32 - 1.0
    }));
    let w = (1.0 - vector.length_squared()).max(0.0).sqrt();
    Quat::from_vec4(vector.extend(if bits & 1 == 0 { w } else { -w }))
}

/// Three offsets, each to a run that begins with two counts, or zero for none.
fn first_values(curves: Bytes) -> Result<Vec3, Error> {
    let value = |axis: usize| match usize::from(curves.u16(2 * axis)?) {
        0 => Ok(0.0),
        run => curves.i16(run + 2).map(f32::from),
    };
    Ok(Vec3::new(value(0)?, value(1)?, value(2)?))
}
