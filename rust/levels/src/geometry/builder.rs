//! Makes each part of a level, and gathers what they share.

use glam::{DVec2, DVec3, Vec3};

use super::batch::{Batch, Vertex};
use super::clip::Solid;
use super::materials::{Materials, Role};
use super::shape;
use super::sheet::{PatchPlan, Sheet};
use super::texture::Mapping;
use crate::model::faces::{FaceTable, Label};
use crate::model::level::{Geometry, Material, Shape};
use crate::model::limits::MAX_TRIANGLES;
use crate::model::{
    Anchor, Bounds, Brush, Brushwork, Contents, Fill, Form, Game, Gap, Grid, Medium, Options, Part,
    Patch, Presence, Report, Space,
};
use crate::text::Error;

/// A brush that encloses something.
struct Piece<'d, 'a> {
    brush: &'d Brush<'a>,
    solid: Solid,
    bounds: Bounds,
}

impl Piece<'_, '_> {
    fn to_convex(&self, origin: DVec3, space: Space) -> Shape {
        shape::convex(&self.solid, self.bounds, origin, space)
    }
}

/// What belongs to no one part.
pub(crate) struct World {
    pub geometry: Geometry,
    /// One for each of the geometry's bodies.
    pub faces: Vec<FaceTable>,
    pub materials: Vec<Material>,
    /// The least and greatest corner of every part.
    pub bounds: [Vec3; 2],
}

pub(crate) struct Builder<'a, 'r> {
    space: Space,
    materials: Materials<'a>,
    report: &'r mut Report,
    world: Batch,
    /// Of everything so far.
    bounds: Option<Bounds>,
    triangles: usize,
    /// Each face's material and role, for the brush in hand.
    faces: Vec<(usize, Role)>,
}

impl<'a, 'r> Builder<'a, 'r> {
    pub fn new(space: Space, game: Game, options: &'a Options, report: &'r mut Report) -> Self {
        Self {
            space,
            materials: Materials::new(game, options),
            report,
            world: Batch::new(DVec3::ZERO, space),
            bounds: None,
            triangles: 0,
            faces: Vec::new(),
        }
    }

    /// Adds to the world, or makes a part that stands alone, as the form says.
    pub fn add(&mut self, brushwork: &Brushwork<'a>, form: Form) -> Result<Part, Error> {
        let mut world = std::mem::replace(&mut self.world, Batch::new(DVec3::ZERO, self.space));
        let part = self.part(brushwork, form, &mut world);
        self.world = world;
        part
    }

    pub fn finish(self) -> (World, &'r mut Report) {
        let [a, b] = self.bounds.map_or([Vec3::ZERO; 2], |bounds| {
            [bounds.min, bounds.max].map(|corner| self.space.vector(corner))
        });
        let (geometry, faces) = self.world.finish(&self.materials.list);
        let world = World {
            geometry,
            faces,
            materials: self.materials.list,
            bounds: [a.min(b), a.max(b)],
        };
        (world, self.report)
    }

    fn part(
        &mut self,
        brushwork: &Brushwork<'a>,
        form: Form,
        world: &mut Batch,
    ) -> Result<Part, Error> {
        let pieces = self.clip(&brushwork.brushes)?;
        let bounds = pieces
            .iter()
            .map(|piece| piece.bounds)
            .reduce(Bounds::union);
        let origin = match form.anchor {
            Anchor::World => None,
            Anchor::Center => Some(bounds.map(Bounds::center).unwrap_or_default()),
            Anchor::At(origin) => Some(origin),
        };
        let mut own = origin.map(|origin| Batch::new(origin, self.space));
        let batch = own.as_mut().unwrap_or(world);
        let mut part = Part {
            has_brushwork: !brushwork.is_empty(),
            origin: batch.origin,
            bounds,
            ..Part::default()
        };
        if form.wants_hulls {
            let hull = |piece: &Piece| piece.to_convex(part.origin, self.space);
            part.hulls = pieces.iter().map(hull).collect();
        }
        if form.presence.is_drawn || form.presence.blocks {
            for piece in &pieces {
                let contents = self.add_brush(piece, form.presence, batch)?;
                part.fills.extend(self.fill(piece, contents));
            }
            for patch in &brushwork.patches {
                self.add_patch(patch, form.presence, batch)?;
            }
            for grid in brushwork.grids.iter().filter(|_| form.presence.blocks) {
                self.add_grid(grid, batch)?;
            }
        }
        if let Some(own) = own {
            (part.geometry, part.faces) = own.finish(&self.materials.list);
        }
        Ok(part)
    }

    fn fill(&self, piece: &Piece, contents: Contents) -> Option<Fill> {
        let medium = match contents {
            Contents::Water => Medium::Water,
            Contents::Lava => Medium::Lava,
            Contents::Ladder => Medium::Ladder,
            Contents::Slick => Medium::Slick,
            Contents::Empty | Contents::Solid => return None,
        };
        let center = piece.bounds.center();
        Some(Fill {
            medium,
            center,
            shape: piece.to_convex(center, self.space),
        })
    }

    /// Leaves out degenerate brushes.
    fn clip<'d>(&mut self, brushes: &'d [Brush<'a>]) -> Result<Vec<Piece<'d, 'a>>, Error> {
        let mut pieces = Vec::with_capacity(brushes.len());
        for brush in brushes {
            match Solid::of_brush(brush) {
                Ok(solid) => {
                    self.spend(solid.corners.len() - 2 * solid.polygons.len(), brush.line)?;
                    let bounds = self.include(solid.corners.iter().copied());
                    pieces.extend(bounds.map(|bounds| Piece {
                        brush,
                        solid,
                        bounds,
                    }));
                }
                // A compiler's slivers are nothing that a mapper could mend.
                Err(_) if brush.compiled.is_some() => {}
                Err(cause) => self.report.warn(
                    brush.line,
                    format_args!("skipped a degenerate brush: {cause}"),
                ),
            }
        }
        Ok(pieces)
    }

    /// Returns what the brush holds.
    fn add_brush(
        &mut self,
        piece: &Piece<'_, 'a>,
        presence: Presence,
        batch: &mut Batch,
    ) -> Result<Contents, Error> {
        let Piece {
            brush,
            solid,
            bounds,
        } = piece;
        if brush.faces.iter().any(|face| face.displacement.is_some()) {
            self.add_displacements(piece, presence, batch)?;
            return Ok(Contents::Empty);
        }
        let contents = self.classify(brush, presence);
        let origin = batch.origin;
        let mut pen = batch.at(bounds.center());
        for polygon in &solid.polygons {
            let (material, role) = self.faces[polygon.face];
            let has_face = brush.compiled.is_some() && !matches!(role, Role::Clip | Role::Ladder);
            if presence.is_drawn && self.materials.is_drawn(role) && !has_face {
                let (corners, normal) = (solid.corners_of(polygon), polygon.normal);
                let mapping = Mapping::new(&brush.faces[polygon.face].projection, normal);
                let vertices = corners.iter().map(|&position| Vertex {
                    position,
                    normal,
                    uv: mapping.at(position),
                });
                pen.draw((material, mapping.in_texels), vertices, fan(corners.len()));
            }
        }
        if presence.blocks && contents.blocks() {
            let planes = solid.polygons.iter().filter_map(|polygon| {
                let plane = brush.faces[polygon.face].plane?;
                Some((plane, label(self.faces[polygon.face])))
            });
            let faces = pen.faces(*bounds, planes);
            match shape::blocking(solid, *bounds, origin, self.space) {
                Some(shape) => pen.block_with_convex(shape, faces),
                None => {
                    let corners = solid.polygons.iter().flat_map(|polygon| {
                        let corners = solid.corners_of(polygon);
                        fan(corners.len()).flatten().map(|at| corners[at])
                    });
                    pen.block_with_shell(corners, faces);
                }
            }
        }
        Ok(contents)
    }

    fn add_patch(
        &mut self,
        patch: &Patch<'a>,
        presence: Presence,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let plan = PatchPlan::new(patch);
        self.spend(plan.triangle_count(), patch.line)?;
        let (material, role) = self.materials.find(patch.material);
        let presence = Presence {
            is_drawn: presence.is_drawn && self.materials.is_drawn(role),
            blocks: presence.blocks
                && matches!(role, Role::Drawn | Role::Hidden | Role::Clip | Role::Ladder),
            ..presence
        };
        // Mappers often leave a clip patch facing the wrong way, since they cannot see it.
        if !self.add_sheet(
            &plan.sheet(),
            (label((material, role)), false),
            presence,
            true,
            batch,
        ) {
            self.report.warn(
                patch.line,
                "skipped a patch that has no area or is too far from the origin",
            );
        }
        Ok(())
    }

    fn add_grid(&mut self, grid: &Grid<'a>, batch: &mut Batch) -> Result<(), Error> {
        self.spend(2 * grid.points.len(), 0)?;
        let (material, role) = self.materials.find(grid.material);
        let presence = Presence {
            is_drawn: false,
            blocks: role != Role::Illusion,
            is_no_trigger: true,
        };
        let vertices = grid.points.iter().map(|&point| (point, DVec2::ZERO));
        let sheet = Sheet::new(grid.columns, vertices.collect());
        let label = (label((material, role)), false);
        self.add_sheet(&sheet, label, presence, grid.is_two_sided, batch);
        Ok(())
    }

    fn classify(&mut self, brush: &Brush<'a>, presence: Presence) -> Contents {
        self.faces.clear();
        self.faces
            .extend(brush.faces.iter().map(|face| self.materials.of_face(face)));
        if let Some(compiled) = brush.compiled {
            return (self.materials.chosen_contents(&self.faces)).unwrap_or(compiled);
        }
        let contents = (self.materials).contents(&brush.faces, &self.faces, presence.is_no_trigger);
        let (guessed, gap) = match contents {
            Contents::Water | Contents::Lava => (Role::ProbablyWater, Gap::GuessedWater),
            Contents::Empty => (Role::ProbablyAir, Gap::GuessedAir),
            _ => return contents,
        };
        if let Some(&(material, _)) = self.faces.iter().find(|(_, role)| *role == guessed) {
            self.report.count(gap, &self.materials.list[material].name);
        }
        contents
    }

    /// The rest of the brush is only a handle for the editor.
    fn add_displacements(
        &mut self,
        piece: &Piece<'_, 'a>,
        presence: Presence,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let Piece { brush, solid, .. } = piece;
        for (at, face) in brush.faces.iter().enumerate() {
            let Some(displacement) = &face.displacement else {
                continue;
            };
            self.spend(2 * displacement.moves.len(), brush.line)?;
            let (material, role) = self.materials.of_face(face);
            let presence = Presence {
                is_drawn: presence.is_drawn && self.materials.is_drawn(role),
                blocks: presence.blocks && displacement.is_solid,
                ..presence
            };
            let sheet = solid
                .polygons
                .iter()
                .find(|polygon| polygon.face == at)
                .and_then(|polygon| {
                    let mapping = Mapping::new(&face.projection, polygon.normal);
                    Sheet::displaced(displacement, solid.corners_of(polygon), &mapping)
                });
            if !sheet.is_some_and(|sheet| {
                self.add_sheet(
                    &sheet,
                    (label((material, role)), true),
                    presence,
                    false,
                    batch,
                )
            }) {
                self.report.warn(
                    brush.line,
                    "skipped a displacement that lacks four corners or is too far from the origin",
                );
            }
        }
        Ok(())
    }

    /// False if there is nothing to add.
    fn add_sheet(
        &mut self,
        sheet: &Sheet,
        (label, uvs_in_texels): (Label, bool),
        presence: Presence,
        two_sided: bool,
        batch: &mut Batch,
    ) -> bool {
        let triangles = sheet.triangles();
        if triangles.is_empty() || !sheet.is_within_limits() {
            return false;
        }
        let Some(bounds) = self.include(sheet.vertices.iter().map(|&(position, _)| position))
        else {
            return false;
        };
        let mut pen = batch.at(bounds.center());
        if presence.is_drawn {
            let vertices = sheet.vertices.iter().zip(sheet.smooth_normals(&triangles));
            let vertices = vertices.map(|(&(position, uv), normal)| Vertex {
                position,
                normal,
                uv,
            });
            pen.draw(
                (label.material, uvs_in_texels),
                vertices,
                triangles.iter().copied(),
            );
        }
        if presence.blocks {
            pen.block_with_sheet(
                triangles.iter().flatten().map(|&at| sheet.vertices[at].0),
                two_sided,
                label,
            );
        }
        true
    }

    /// Grows the level's bounds, and returns those of the points.
    fn include(&mut self, points: impl Iterator<Item = DVec3>) -> Option<Bounds> {
        let bounds = Bounds::around(points)?;
        self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
        Some(bounds)
    }

    fn spend(&mut self, triangles: usize, line: usize) -> Result<(), Error> {
        self.triangles += triangles;
        if self.triangles > MAX_TRIANGLES {
            return Err(Error::at(
                line,
                format!("the level is over the limit of {MAX_TRIANGLES} triangles"),
            ));
        }
        Ok(())
    }
}

fn label((material, role): (usize, Role)) -> Label {
    Label {
        material,
        is_drawn: role == Role::Drawn,
    }
}

fn fan(corners: usize) -> impl Iterator<Item = [usize; 3]> {
    (2..corners).map(|last| [0, last - 1, last])
}
