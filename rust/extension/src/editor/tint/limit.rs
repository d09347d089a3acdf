//! Whose slope limit the tint shows.

use godot::classes::EditorInterface;
use godot::prelude::*;

use crate::body::SurfCharacterBody3D;
use crate::data::SurfMovement;

#[derive(PartialEq)]
pub(super) struct Limit {
    /// Of the steepest face that can be stood on.
    pub angle: f32,
    /// The name of the node or the file that has the tuning.
    pub source: GString,
}

/// Remembers the last thing with a tuning that the inspector showed.
#[derive(Default)]
pub(super) struct Chooser(Option<Chosen>);

enum Chosen {
    Node(InstanceId),
    /// Held, since a file is unloaded when the inspector leaves it.
    Resource(Gd<SurfMovement>),
}

impl Chooser {
    pub fn limit(&mut self, first_body: Option<InstanceId>) -> Limit {
        let inspector = EditorInterface::singleton().get_inspector();
        if let Some(object) = inspector.and_then(|inspector| inspector.get_edited_object()) {
            match object.try_cast::<SurfMovement>() {
                Ok(movement) => self.0 = Some(Chosen::Resource(movement)),
                Err(other) if of_node(other.instance_id()).is_some() => {
                    self.0 = Some(Chosen::Node(other.instance_id()));
                }
                Err(_) => {}
            }
        }
        let chosen = self.0.as_ref().and_then(|chosen| match chosen {
            Chosen::Node(node) => of_node(*node),
            Chosen::Resource(movement) => Some(of(Some(movement), movement.get_path().get_file())),
        });
        (chosen.or_else(|| of_node(first_body?))).unwrap_or_else(|| of(None, "source_surf".into()))
    }
}

/// `None` unless it is in the open scene, and is a body or has a tuning in `movement`.
fn of_node(id: InstanceId) -> Option<Limit> {
    let node = Gd::<Node>::try_from_instance_id(id).ok()?;
    let movement = node.get("movement").try_to().ok();
    let is_body = node.clone().try_cast::<SurfCharacterBody3D>().is_ok();
    (node.is_inside_tree() && (is_body || movement.is_some()))
        .then(|| of(movement.as_ref(), GString::from(&node.get_name())))
}

fn of(movement: Option<&Gd<SurfMovement>>, source: GString) -> Limit {
    let tuning = movement.map(|movement| (*movement.bind()).as_ref().get());
    Limit {
        angle: tuning.unwrap_or_default().max_slope_angle,
        source,
    }
}
