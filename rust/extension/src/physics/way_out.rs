//! The way out of a solid, found with nothing but a test for overlap.

use glam::Vec3;

/// How far out a free place is sought, in skins.
const REACHES: [f32; 5] = [1.0, 2.0, 5.0, 15.0, 40.0];
/// How far to each side the solid's slope is measured, in skins.
const BASELINE: f32 = 2.5;
const HALVINGS: usize = 8;
/// A normal with less than this along an axis is square to it, as near as the measure can tell.
const SQUARE: f32 = 0.02;

pub struct WayOut {
    pub normal: Vec3,
    pub depth: f32,
}

/// `is_inside` tells whether the hull overlaps the solid once it is moved by an offset. `None` if the
/// hull is deep in it.
pub fn find(skin: f32, mut is_inside: impl FnMut(Vec3) -> bool) -> Option<WayOut> {
    let (rough, reach) = REACHES.into_iter().find_map(|reach| {
        let free = directions().filter(|direction| !is_inside(*direction * reach * skin));
        Some((free.sum::<Vec3>().try_normalize()?, reach))
    })?;
    let range = (reach + 2.0 * BASELINE) * skin;
    let mut height = |at: Vec3| {
        let (mut inside, mut free) = (-range, range);
        for _ in 0..HALVINGS {
            let middle = (inside + free) / 2.0;
            match is_inside(at + rough * middle) {
                true => inside = middle,
                false => free = middle,
            }
        }
        free
    };
    let step = BASELINE * skin;
    let mut slope = |along: Vec3| along * (height(along * step) - height(-along * step)) / step;
    let (side, other) = rough.any_orthonormal_pair();
    let normal = (rough - (slope(side) + slope(other)) / 2.0).try_normalize()?;
    let normal = Vec3::select(normal.abs().cmplt(Vec3::splat(SQUARE)), Vec3::ZERO, normal);
    let normal = normal.try_normalize()?;
    Some(WayOut {
        normal,
        depth: height(Vec3::ZERO).max(0.0) * rough.dot(normal),
    })
}

fn directions() -> impl Iterator<Item = Vec3> {
    let steps = [-1.0, 0.0, 1.0];
    let row = move |x, y| steps.map(|z| Vec3::new(x, y, z));
    let grid =
        (steps.into_iter()).flat_map(move |x| steps.into_iter().flat_map(move |y| row(x, y)));
    grid.filter_map(Vec3::try_normalize)
}
