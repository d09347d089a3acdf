//! Moves an instance's brushes and entities to where it is placed.

use glam::{DQuat, DVec3, EulerRot};
use surf_levels::internal::{Brushwork, Entity, Projection, rotation};
use typed_arena::Arena;

use crate::model::{Pose, keys};

pub(super) fn move_brushwork(brushwork: &mut Brushwork, pose: &Pose) {
    for face in brushwork
        .brushes
        .iter_mut()
        .flat_map(|brush| &mut brush.faces)
    {
        face.plane = face.plane.map(|plane| pose.plane(plane));
        if let Projection::Axes {
            axes,
            offset,
            scale,
        } = &mut face.projection
        {
            *axes = axes.map(|axis| pose.turn * axis);
            let shift = glam::DVec2::from(axes.map(|axis| axis.dot(pose.origin)));
            *offset -= shift / scale.map(|scale| if scale == 0.0 { 1.0 } else { scale });
        }
        if let Some(displacement) = &mut face.displacement {
            displacement.start = pose.point(displacement.start);
            (displacement.moves.iter_mut()).for_each(|offset| *offset = pose.turn * *offset);
        }
    }
}

/// A brush entity's `angles` stay, since its brushes are already turned.
pub(super) fn move_entity<'a>(
    entity: &mut Entity<'a>,
    has_brushes: bool,
    pose: &Pose,
    arena: &'a Arena<String>,
) {
    let turned = |key| {
        let turn = DQuat::from_mat3(&pose.turn) * rotation(keys::vector(entity, key));
        let (yaw, pitch, roll) = turn.normalize().to_euler(EulerRot::ZYX);
        (key, DVec3::new(pitch, yaw, roll).map(f64::to_degrees))
    };
    let directions = ["pushdir", "movedir"]
        .into_iter()
        .filter(|key| entity.get(key).is_some());
    let mut changes: Vec<_> = directions
        .chain((!has_brushes).then_some("angles"))
        .map(turned)
        .collect();
    if entity.get("origin").is_some() || !has_brushes {
        changes.push(("origin", pose.point(keys::vector(entity, "origin"))));
    }
    for (key, DVec3 { x, y, z }) in changes {
        entity
            .keys
            .retain(|(name, _)| !name.eq_ignore_ascii_case(key));
        entity.keys.push((key, arena.alloc(format!("{x} {y} {z}"))));
    }
}
