//! Brush entities. They share a mesh for each material, and a skeleton moves them apart.

use std::collections::BTreeMap;

use glam::Vec4;
use godot::classes::mesh::ArrayType;
use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use surf_compiled::Progress;
use surf_compiled::looks::{Batch, EntityLooks};
use surf_levels::Entity;

use super::mesh_part::SurfMeshPart3D;
use super::meshes::{Arrays, instance};
use super::paint::Coat;
use super::palette::{Key, Palette, Subject};
use crate::build::nodes::{attach, transform};
use crate::support::link::Link;

/// Moving one bone costs time for all of its skeleton's.
pub(super) const BONES_IN_SKELETON: usize = 1024;
const BONES_OF_VERTEX: usize = 4;

pub(super) struct Mover<'l> {
    pub entity: &'l Entity,
    pub node: Gd<Node3D>,
    pub looks: EntityLooks,
}

/// Vertices are where the map has them, so the meshes are right with no skeleton too.
#[derive(Default)]
struct Shared {
    batch: Batch,
    bones: Vec<[i32; BONES_OF_VERTEX]>,
}

/// `skeleton` is already in the scene.
pub(super) async fn add(
    movers: Vec<Mover<'_>>,
    mut skeleton: Gd<Skeleton3D>,
    palette: &mut Palette,
    root: &Gd<Node3D>,
    progress: Progress,
) {
    let mut shared = BTreeMap::<Key, Shared>::new();
    for (bone, mut mover) in (0..).zip(movers) {
        let placement = mover.entity.placement;
        skeleton.add_bone(&mover.node.get_name().to_string());
        skeleton.set_bone_rest(bone, transform(placement));
        skeleton.reset_bone_pose(bone);
        if mover.entity.is_hidden {
            skeleton.set_bone_pose_scale(bone, Vector3::ZERO);
        }
        let mut part = SurfMeshPart3D::new_alloc();
        part.bind_mut().skeleton = Link::to(Some(&skeleton));
        part.bind_mut().bone = bone;
        attach(&mut part, "Faces", &mut mover.node, root);
        for batch in &mover.looks.batches {
            let key = Key {
                subject: Subject::of(batch),
                coat: Coat::new(mover.looks.tint, mover.looks.blend),
                is_in_skybox: false,
            };
            shared.entry(key).or_default().append(batch, bone);
        }
    }
    let count = shared.len();
    for (number, (key, Shared { batch, bones })) in (1..).zip(shared) {
        if let Some(material) = palette.material(key).filter(|_| !batch.indices.is_empty()) {
            let weights = [1.0_f32, 0.0, 0.0, 0.0].repeat(bones.len());
            let arrays = Arrays::of_batch(&batch)
                .with(ArrayType::BONES, PackedArray::from(bones.as_flattened()))
                .with(ArrayType::WEIGHTS, PackedArray::from(weights.as_slice()));
            let mut node = instance::<MeshInstance3D>();
            node.set_mesh(&arrays.into_mesh(&material));
            node.set_skeleton_path("..");
            attach(&mut node, &format!("Mesh{number}"), &mut skeleton, root);
        }
        progress.reach(number, count).await;
    }
}

impl Shared {
    fn append(&mut self, from: &Batch, bone: i32) {
        let to = &mut self.batch;
        let first = to.positions.len();
        let count = first + from.positions.len();
        to.positions.extend(&from.positions);
        to.normals.extend(&from.normals);
        to.uvs.extend(&from.uvs);
        to.lightmap_uvs.extend(&from.lightmap_uvs);
        to.colors.extend(&from.colors);
        to.colors.resize(count, Vec4::ONE.with_w(0.0));
        (to.indices).extend(from.indices.iter().map(|index| index + first as u32));
        self.bones.resize(count, [bone; BONES_OF_VERTEX]);
    }
}
