//! Which material each face of a body has, in a form that a scene can store.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

/// The first word of a table.
const VERSION: i32 = 1;
/// A search passes over this many triangles by one test of their bounds.
const MAX_RUN: usize = 64;
/// A group's kind, the length of its body, and its bounds.
const HEAD_WORDS: usize = 8;
/// A plane and a label.
const FACE_WORDS: usize = 5;

const BRUSH: i32 = 0;
const ONE_SIDED_RUN: i32 = 1;
const TWO_SIDED_RUN: i32 = 2;

/// The materials of one body's faces, for [`material_at`](crate::material_at).
///
/// A brush is stored as its planes. Triangles are stored only as places in the body's
/// [`Shape::Triangles`](crate::Shape::Triangles), of which it has at most one of each sidedness.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaceTable {
    names: Vec<String>,
    words: Vec<i32>,
}

impl FaceTable {
    /// For one-sided triangles. `surfaces` gives each material's name and its count of them, in order.
    pub fn of_mesh(triangles: &[[Vec3; 3]], surfaces: &[(String, usize)]) -> Self {
        let mut groups = Vec::new();
        let mut first = 0;
        for (material, &(_, count)) in surfaces.iter().enumerate() {
            let rest = &triangles[first..];
            let own = &rest[..count.min(rest.len())];
            let label = Label {
                material,
                is_drawn: true,
            };
            groups.extend(Group::runs(own, first, false, label));
            first += own.len();
        }
        Self::new(groups, |material| &surfaces[material].0)
    }

    /// What [`material_at`](crate::material_at) gives an index into.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Opaque, and the same on every platform.
    pub fn words(&self) -> &[i32] {
        &self.words
    }

    pub(crate) fn new<'n>(
        groups: impl IntoIterator<Item = Group>,
        name_of: impl Fn(usize) -> &'n str,
    ) -> Self {
        let (mut names, mut words) = (Vec::new(), vec![VERSION]);
        let mut indices = BTreeMap::new();
        let mut word_of = |Label { material, is_drawn }| {
            let index = *indices.entry(material).or_insert_with(|| {
                names.push(name_of(material).to_owned());
                names.len() - 1
            });
            (index as i32) << 1 | i32::from(is_drawn)
        };
        for Group { bounds, faces } in groups {
            let head = words.len();
            words.extend([BRUSH, 0]);
            words.extend(bounds.iter().flat_map(Vec3::to_array).map(word));
            match faces {
                Faces::Brush(faces) => {
                    for (plane, label) in faces {
                        words.extend(plane.to_array().map(word));
                        words.push(word_of(label));
                    }
                }
                Faces::Run(run) => {
                    words[head] = if run.is_two_sided {
                        TWO_SIDED_RUN
                    } else {
                        ONE_SIDED_RUN
                    };
                    words.extend([run.first as i32, run.count as i32, word_of(run.label)]);
                }
            }
            words[head + 1] = (words.len() - head - HEAD_WORDS) as i32;
        }
        Self { names, words }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub material: usize,
    pub is_drawn: bool,
}

/// Faces that lie together.
pub(crate) struct Group {
    /// The least and greatest corner.
    pub bounds: [Vec3; 2],
    pub faces: Faces,
}

pub(crate) enum Faces {
    /// Each plane is an outward normal, then its distance from the origin.
    Brush(Vec<(Vec4, Label)>),
    Run(Run),
}

/// Consecutive triangles of one material.
pub(crate) struct Run {
    pub is_two_sided: bool,
    pub first: usize,
    pub count: usize,
    pub label: Label,
}

impl Group {
    /// `first` is the place of the triangles in their shape.
    pub fn runs(
        triangles: &[[Vec3; 3]],
        first: usize,
        is_two_sided: bool,
        label: Label,
    ) -> impl Iterator<Item = Self> {
        let firsts = (first..).step_by(MAX_RUN);
        triangles
            .chunks(MAX_RUN)
            .zip(firsts)
            .map(move |(run, first)| {
                let corners = || run.iter().flatten().copied();
                Self {
                    bounds: [
                        corners().fold(Vec3::INFINITY, Vec3::min),
                        corners().fold(Vec3::NEG_INFINITY, Vec3::max),
                    ],
                    faces: Faces::Run(Run {
                        is_two_sided,
                        first,
                        count: run.len(),
                        label,
                    }),
                }
            })
    }
}

/// A group in a stored table, whose faces are read only if they are wanted.
pub(crate) struct StoredGroup<'w> {
    pub bounds: [Vec3; 2],
    kind: i32,
    body: &'w [i32],
}

impl<'w> StoredGroup<'w> {
    /// They end where the table is damaged. A table of another version has none.
    pub fn all(words: &'w [i32]) -> impl Iterator<Item = Self> {
        let mut rest = words.strip_prefix(&[VERSION]).unwrap_or_default();
        std::iter::from_fn(move || {
            let (&[kind, length, bounds @ ..], after) = rest.split_first_chunk::<HEAD_WORDS>()?;
            let (body, after) = after.split_at_checked(length.try_into().ok()?)?;
            rest = after;
            let bounds = bounds.map(number);
            Some(Self {
                bounds: [0, 3].map(|first| Vec3::from_slice(&bounds[first..])),
                kind,
                body,
            })
        })
    }

    pub fn faces(&self) -> Option<Faces> {
        let label = |word: i32| Label {
            material: (word as u32 >> 1) as usize,
            is_drawn: word & 1 == 1,
        };
        let face =
            |&[plane @ .., last]: &[i32; FACE_WORDS]| (plane.map(number).into(), label(last));
        match (self.kind, self.body) {
            (BRUSH, faces) => Some(Faces::Brush(faces.as_chunks().0.iter().map(face).collect())),
            (ONE_SIDED_RUN | TWO_SIDED_RUN, &[first, count, last]) => Some(Faces::Run(Run {
                is_two_sided: self.kind == TWO_SIDED_RUN,
                first: first.try_into().ok()?,
                count: usize::try_from(count).ok()?.min(MAX_RUN),
                label: label(last),
            })),
            _ => None,
        }
    }
}

fn word(number: f32) -> i32 {
    number.to_bits().cast_signed()
}

fn number(word: i32) -> f32 {
    f32::from_bits(word.cast_unsigned())
}
