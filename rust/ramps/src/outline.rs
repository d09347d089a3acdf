//! The right half of a cross-section, with the ridge at the origin. The left half is its mirror image.

use glam::DVec2;

use crate::design::{Design, Sides};

/// The outline's sides, clockwise from the middle of the top. Any but the face may have no length.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Top,
    Face,
    Sole,
    /// The underside of a shell's face.
    Lining,
    /// The underside of a shell's top.
    Ceiling,
    /// The wall of a ramp with one face. Where there are two, the halves meet here.
    Back,
}

impl Edge {
    pub const ALL: [Self; 6] = [
        Self::Top,
        Self::Face,
        Self::Sole,
        Self::Lining,
        Self::Ceiling,
        Self::Back,
    ];
}

/// What all of a ramp's cross-sections have in common.
pub(crate) struct Profile {
    down_face: DVec2,
    half_top: f64,
    back: f64,
    thickness: f64,
}

/// Where each edge begins.
#[derive(Clone, Copy)]
pub(crate) struct Outline([DVec2; 6]);

impl Profile {
    pub fn new(design: &Design) -> Self {
        let (sin, cos) = libm::sincos(design.slope_angle.into());
        let half_top = f64::from(design.top_width) / 2.0;
        Self {
            down_face: DVec2::new(cos, -sin),
            half_top,
            back: match design.sides {
                Sides::Both => 0.0,
                _ => -half_top,
            },
            thickness: match design.thickness > 0.0 {
                true => design.thickness.into(),
                false => f64::INFINITY,
            },
        }
    }

    pub fn outline(&self, height: f64) -> Outline {
        let (run, wall) = (
            self.down_face.x / -self.down_face.y,
            self.thickness / -self.down_face.y,
        );
        let lining = |depth: f64| {
            let across = self.half_top + depth * run - wall;
            DVec2::new(across.max(self.back), -depth)
        };
        let apex_depth = (self.back + wall - self.half_top) / run;
        let knee = match apex_depth > self.thickness {
            true if apex_depth < height => DVec2::new(self.back, -apex_depth),
            true => DVec2::new(self.back, -height),
            false => lining(self.thickness.min(height)),
        };
        Outline([
            DVec2::new(self.back, 0.0),
            DVec2::new(self.half_top, 0.0),
            DVec2::new(self.half_top + height * run, -height),
            lining(height),
            knee,
            DVec2::new(self.back, knee.y),
        ])
    }

    /// Known even where the edge has no length.
    pub fn direction(&self, edge: Edge) -> DVec2 {
        match edge {
            Edge::Top => DVec2::X,
            Edge::Face => self.down_face,
            Edge::Sole | Edge::Ceiling => -DVec2::X,
            Edge::Lining => -self.down_face,
            Edge::Back => DVec2::Y,
        }
    }
}

impl Outline {
    /// The ends are exact, so that neighbouring edges leave no crack.
    pub fn point(&self, edge: Edge, share: f64) -> DVec2 {
        let (from, to) = (self.0[edge as usize], self.0[(edge as usize + 1) % 6]);
        match share < 1.0 {
            true => from + (to - from) * share,
            false => to,
        }
    }

    pub fn width(&self, edge: Edge) -> f64 {
        self.point(edge, 0.0).distance(self.point(edge, 1.0))
    }

    /// How far round the outline the edge begins, from the top of the face.
    pub fn offset(&self, edge: Edge) -> f64 {
        let before = Edge::ALL[..edge as usize].iter();
        before.map(|&edge| self.width(edge)).sum::<f64>() - self.width(Edge::Top)
    }
}
