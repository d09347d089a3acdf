//! A mesh of lines that keep their width on screen, and of plain sheets.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Material, Shader, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::support::convert::ToGodotVector;

/// How much of a line shows through whatever hides it.
const HIDDEN_OPACITY: &str = "0.25";

#[derive(Default)]
pub(super) struct Ribbons {
    places: Vec<Vector3>,
    tangents: Vec<Vector3>,
    sides: Vec<Vector2>,
    colors: Vec<Color>,
    indices: Vec<i32>,
}

impl Ribbons {
    pub fn line(&mut self, points: &[(Vec3, Color)], pixels: f32) {
        for (index, &(place, color)) in points.iter().enumerate() {
            let next = points.get(index + 1).map_or(place, |it| it.0);
            let tangent = (next - points[index.saturating_sub(1)].0).normalize_or(Vec3::X);
            let edges = [-pixels / 2.0, pixels / 2.0].map(|side| (place, side));
            self.rung(edges, tangent, color, index > 0);
        }
    }

    /// Fills the space between the ends of each pair and those of the next.
    pub fn sheet(&mut self, rungs: impl Iterator<Item = [Vec3; 2]>, color: Color) {
        for (index, ends) in rungs.enumerate() {
            self.rung(ends.map(|end| (end, 0.0)), Vec3::X, color, index > 0);
        }
    }

    fn rung(&mut self, ends: [(Vec3, f32); 2], tangent: Vec3, color: Color, is_joined: bool) {
        let first = self.places.len() as i32;
        if is_joined {
            (self.indices).extend([-2, -1, 0, -1, 1, 0].map(|offset| first + offset));
        }
        for (place, side) in ends {
            self.places.push(place.to_godot());
            self.tangents.push(tangent.to_godot());
            self.sides.push(Vector2::new(side, 0.0));
            self.colors.push(color);
        }
    }

    pub fn into_mesh(self) -> Gd<ArrayMesh> {
        let mut mesh = ArrayMesh::new_gd();
        if self.indices.is_empty() {
            return mesh;
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        for (kind, values) in [
            (
                ArrayType::VERTEX,
                PackedArray::from(self.places).to_variant(),
            ),
            (
                ArrayType::NORMAL,
                PackedArray::from(self.tangents).to_variant(),
            ),
            (
                ArrayType::TEX_UV,
                PackedArray::from(self.sides).to_variant(),
            ),
            (
                ArrayType::COLOR,
                PackedArray::from(self.colors).to_variant(),
            ),
            (
                ArrayType::INDEX,
                PackedArray::from(self.indices).to_variant(),
            ),
        ] {
            arrays.set(kind.to_index(), &values);
        }
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }
}

/// Draws ribbons plainly where they are in sight, and faintly through the level.
pub(super) fn material() -> Gd<Material> {
    let pass = |code: &str| {
        let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
        shader.set_code(code);
        material.set_shader(&shader);
        material.upcast::<Material>()
    };
    let code = include_str!("ribbon.gdshader");
    let through = (code.replace("depth_draw_never", "depth_draw_never, depth_test_disabled"))
        .replace("OPACITY = 1.0", &format!("OPACITY = {HIDDEN_OPACITY}"));
    let mut material = pass(code);
    material.set_next_pass(&pass(&through));
    material
}
