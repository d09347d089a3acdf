//! What saved states call a volume.

use godot::prelude::*;
use surf_movement::volumes::Name;

use crate::data::name_of;

/// From its path in its own world, so that every peer agrees. Godot numbers unnamed nodes by a count
/// of the whole process, so those go by their place among their siblings.
pub fn shared_name(volume: &Gd<Node>) -> Name {
    let world = volume.get_viewport().map(Gd::upcast::<Node>);
    let lineage = std::iter::successors(Some(volume.clone()), |node| node.get_parent());
    let steps = lineage.take_while(|node| Some(node) != world.as_ref());
    let path = steps.fold(String::new(), |below, node| {
        match node.get_name().to_string() {
            name if name.starts_with('@') => {
                let place = node.get_index_ex().include_internal(true).done();
                format!("/@{place}{below}")
            }
            name => format!("/{name}{below}"),
        }
    });
    Name::new("/root".chars().chain(path.chars()))
}

/// What the first release called it.
pub(super) fn released_name(volume: &Gd<Node>) -> Name {
    name_of(&GString::from(&volume.get_path()))
}
