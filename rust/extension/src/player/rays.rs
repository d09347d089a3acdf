//! Keeps a gun's ray off its own body's hull, which the eyes may be above.

use godot::classes::{CharacterBody3D, RayCast3D, ShapeCast3D};
use godot::prelude::*;

use crate::support::subscription::Subscription;

/// Makes `exclude_parent` mean the body, for each cast below it, now or later.
pub(super) struct SparedHull {
    _additions: Subscription,
}

impl SparedHull {
    pub fn new(body: &Gd<CharacterBody3D>) -> Option<Self> {
        let (tree, mut below) = (
            body.get_tree_or_null()?,
            vec![body.clone().upcast::<Node>()],
        );
        while let Some(node) = below.pop() {
            below.extend(
                node.get_children_ex()
                    .include_internal(true)
                    .done()
                    .iter_shared(),
            );
            spare(node, body);
        }
        let body = body.clone();
        let _additions = Subscription::new(tree, "node_added", move |node| spare(node, &body));
        Some(Self { _additions })
    }
}

fn spare(node: Gd<Node>, body: &Gd<CharacterBody3D>) {
    if !body.is_ancestor_of(&node) {
        return;
    }
    match node
        .try_cast::<RayCast3D>()
        .map_err(Gd::try_cast::<ShapeCast3D>)
    {
        Ok(mut ray) if ray.get_exclude_parent_body() => ray.add_exception_rid(body.get_rid()),
        Err(Ok(mut cast)) if cast.get_exclude_parent_body() => {
            cast.add_exception_rid(body.get_rid())
        }
        _ => {}
    }
}
