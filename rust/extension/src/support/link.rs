//! A reference to a node that may be freed at any time.

use std::marker::PhantomData;

use godot::meta::ClassId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

/// A node, which may be exported, that reads as null once it is freed, where a `Gd` would panic.
pub struct Link<T>(Option<InstanceId>, PhantomData<T>);

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: Inherits<Node>> Link<T> {
    pub fn to(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id), PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// The linked node, or else the nearest ancestor of its class.
    pub fn or_ancestor_of(&self, node: &Node) -> Option<Gd<T>> {
        let mut ancestors = std::iter::successors(node.get_parent(), |node| node.get_parent());
        (self.get()).or_else(|| ancestors.find_map(|ancestor| ancestor.try_cast().ok()))
    }
}

impl<T: Inherits<Node>> GodotConvert for Link<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: Inherits<Node>> Var for Link<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        *field = Self::to(value.as_ref());
    }

    fn var_pub_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_pub_set(field: &mut Self, value: Self::Via) {
        Self::var_set(field, value);
    }
}

impl<T: Inherits<Node>> Export for Link<T> {
    fn as_node_class() -> Option<ClassId> {
        Some(T::class_id())
    }
}
