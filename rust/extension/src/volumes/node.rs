//! What all the volume nodes share. Extension classes cannot inherit from each other, so a macro
//! gives each the same members.

use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, Node3D};
use godot::prelude::*;
use surf_movement::volumes::{Behavior, Pose};

use super::effect::SurfVolumeEffect;
use super::entry::Described;
use super::registry;
use crate::support::Problem;
use crate::support::convert::ToGlam;
use crate::support::link::Link;

/// The part of a volume node that is its own.
pub(super) trait Kind {
    /// A group that it joins while in the tree.
    const GROUP: Option<&'static str> = None;

    /// Called only while the node is in the tree.
    fn behavior(&self) -> Result<Behavior, Problem>;

    /// Changes how the inspector shows a property.
    #[cfg(not(target_family = "wasm"))]
    fn present(&self, _property: &mut godot::register::info::PropertyInfo) {}
}

/// Any class of volume, for code that builds them.
pub trait VolumeNode {
    fn common(&mut self) -> Common<'_>;
}

/// Properties that every volume has.
pub struct Common<'n> {
    pub enabled: &'n mut bool,
    pub effects: &'n mut Array<Option<Gd<SurfVolumeEffect>>>,
    pub filter_tags: &'n mut PackedStringArray,
    pub filter_excluded_tags: &'n mut PackedStringArray,
}

/// Declares an `Area3D` class with the given members and those of every volume.
macro_rules! volume_node {
    (
        $(#[doc = $doc:tt])*
        pub struct $class:ident { $($fields:tt)* }
        $(impl { $($members:tt)* })?
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Area3D)]
        pub struct $class {
            /// While off, the volume is not there. Bodies that were inside leave it.
            #[export]
            #[init(val = true)]
            pub enabled: bool,

            $($fields)*

            /// Changes to make to bodies that enter, stay or leave. Unlike a signal's handler, they
            /// are repeated under rollback.
            #[export]
            pub effects: Array<Option<Gd<$crate::volumes::SurfVolumeEffect>>>,

            /// If set, only bodies in this group count.
            #[export_group(name = "Filter", prefix = "filter_")]
            #[export]
            filter_group: StringName,

            /// If set, only a body with one of these tags can enter. A [SurfVolumeEffect] gives tags.
            #[export]
            filter_tags: PackedStringArray,

            /// A body with one of these tags cannot enter.
            #[export]
            filter_excluded_tags: PackedStringArray,

            base: Base<Area3D>,
        }

        #[godot_api]
        impl $class {
            $($($members)*)?

            /// Emitted after the tick in which a [SurfCharacterBody3D] first touched the volume,
            /// however fast it was going. Not emitted while the body is resimulating.
            #[signal]
            fn swept_body_entered(body: Gd<$crate::body::SurfCharacterBody3D>);

            /// Emitted after the tick in which a [SurfCharacterBody3D] left the volume or was
            /// teleported out, or after the volume was disabled with the body inside.
            #[signal]
            fn swept_body_exited(body: Gd<$crate::body::SurfCharacterBody3D>);

            /// Makes the next tick read the shapes again. Godot does not announce that a
            /// [CollisionShape3D] was moved within its volume or given another shape resource, so
            /// without this call such a change can take some frames to be seen.
            #[func(gd_self)]
            fn refresh_shapes(this: Gd<Self>) {
                $crate::volumes::registry::mark_reshaped(this.instance_id());
            }
        }

        #[godot_api]
        impl godot::classes::IArea3D for $class {
            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                if let Some(change) = $crate::volumes::node::Change::of(what) {
                    let this = self.to_gd();
                    let _reentrant = self.base_mut();
                    change.apply(this);
                }
            }

            #[cfg(not(target_family = "wasm"))]
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                self.present(property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::volumes::warnings::list(&self.to_gd().upcast(), || self.behavior())
            }
        }

        impl $crate::volumes::node::VolumeNode for $class {
            fn common(&mut self) -> $crate::volumes::node::Common<'_> {
                $crate::volumes::node::Common {
                    enabled: &mut self.enabled,
                    effects: &mut self.effects,
                    filter_tags: &mut self.filter_tags,
                    filter_excluded_tags: &mut self.filter_excluded_tags,
                }
            }
        }

        impl $crate::volumes::entry::Described for Gd<$class> {
            fn behavior(&self) -> Result<Behavior, Problem> {
                self.bind().behavior()
            }

            fn counts(&self, body: &godot::classes::CollisionObject3D) -> bool {
                let group = &self.bind().filter_group;
                group.is_empty() || body.is_in_group(group)
            }

            fn describe(&self, area: &Area3D, settings: &mut surf_movement::volumes::Settings) -> Result<(), Problem> {
                let node = self.bind();
                settings.active = node.enabled;
                $crate::volumes::effect::read_tags(&node.filter_tags, &mut settings.required_tags);
                $crate::volumes::effect::read_tags(&node.filter_excluded_tags, &mut settings.excluded_tags);
                $crate::volumes::effect::read_effects(&node.effects, area, &mut settings.effects)
            }
        }
    };
}

pub(super) use volume_node;

/// Something that has happened to a volume node, which the registry must hear of.
pub(super) enum Change {
    Added,
    Removed,
    Moved,
    Reshaped,
}

impl Change {
    pub fn of(notification: Node3DNotification) -> Option<Self> {
        match notification {
            Node3DNotification::ENTER_WORLD | Node3DNotification::EXTENSION_RELOADED => {
                Some(Self::Added)
            }
            Node3DNotification::EXIT_WORLD => Some(Self::Removed),
            Node3DNotification::TRANSFORM_CHANGED | Node3DNotification::LOCAL_TRANSFORM_CHANGED => {
                Some(Self::Moved)
            }
            Node3DNotification::CHILD_ORDER_CHANGED => Some(Self::Reshaped),
            _ => None,
        }
    }

    pub fn apply<T>(self, node: Gd<T>)
    where
        T: Kind + Inherits<Area3D>,
        Gd<T>: Described,
    {
        match self {
            Self::Added => {
                let mut area = node.clone().upcast::<Area3D>();
                if let Some(group) = T::GROUP {
                    area.add_to_group(group);
                }
                // The global notification waits for the end of the frame; this one does not.
                area.set_notify_local_transform(true);
                registry::add(area, Box::new(node));
            }
            Self::Removed => registry::remove(node.instance_id()),
            Self::Moved => registry::mark_moved(node.instance_id()),
            Self::Reshaped => registry::mark_reshaped(node.instance_id()),
        }
    }
}

/// `None` for no node, and `problem` for one that is out of the tree.
pub(super) fn pose(link: &Link<Node3D>, problem: Problem) -> Result<Option<Pose>, Problem> {
    let Some(node) = link.get() else {
        return Ok(None);
    };
    let placement = node.is_inside_tree().then(|| node.get_global_transform());
    let Transform3D { basis, origin } = placement.filter(Transform3D::is_finite).ok_or(problem)?;
    Ok(Some(Pose::facing(
        origin.to_glam(),
        -basis.col_c().to_glam(),
        basis.col_b().to_glam(),
    )))
}

/// A direction in a node's own axes, as a global unit vector.
pub(super) fn global_direction(node: &Node3D, local: Vector3) -> Option<glam::Vec3> {
    (node.get_global_basis() * local).to_glam().try_normalize()
}

pub(super) fn finite(value: f32, problem: Problem) -> Result<f32, Problem> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(problem)
    }
}

/// The velocity that a node's `direction` and `speed` properties give.
pub(super) fn global_velocity(
    node: &Node3D,
    direction: Vector3,
    speed: f32,
) -> Result<glam::Vec3, Problem> {
    let direction = global_direction(node, direction)
        .ok_or("has no direction. Set `direction` to a vector that is not zero")?;
    Ok(direction * finite(speed, "has a `speed` that is not finite")?)
}
