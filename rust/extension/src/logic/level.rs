use godot::classes::INode3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use surf_movement::volumes::Name;

use super::plan::{Owner, Plan, Planned};
use super::registry::Change;
use super::stored;

/// Makes an imported level's doors, buttons and logic act. [SurfLevelLoader] adds it.
///
/// Each [SurfCharacterBody3D] plays the level for itself, inside its own ticks. Free this node, and
/// everything stands still as it was built.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurfLevelLogic {
    /// The level's logic, as the loader wrote it.
    #[export(storage)]
    pub circuit: GString,
    /// The nodes that it moves and switches, by their paths from here, and the part of the circuit
    /// that does so for each.
    #[export(storage)]
    pub nodes: PackedStringArray,
    /// See [member nodes].
    #[export(storage)]
    pub parts: PackedInt32Array,
    /// The layers of brushes that appear during play.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub collision_layer: u32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SurfLevelLogic {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(change) = Change::of(what) {
            let this = self.to_gd();
            let _reentrant = self.base_mut();
            change.apply(this);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "This node does nothing unless a level's importer made it. For a door or a \
                       lift of your own, add a SurfMover3D.";
        PackedStringArray::from_iter(self.circuit.is_empty().then(|| warning.into()))
    }
}

impl Owner for Gd<SurfLevelLogic> {
    fn plan(&self) -> Option<Plan> {
        let this = self.bind();
        let text = Some(this.circuit.to_string()).filter(|text| !text.is_empty())?;
        let complain =
            |why: String| godot_error!("{}: its logic cannot run, because {why}.", self.get_path());
        let pairs = this.nodes.as_slice().iter().zip(this.parts.as_slice());
        let nodes = pairs.filter_map(|(path, &part)| {
            Some(Planned {
                node: self.try_get_node_as(&NodePath::from(path))?,
                part: part.cast_unsigned(),
                is_own_frame: false,
            })
        });
        Some(Plan {
            circuit: stored::from_text(&text).map_err(complain).ok()?,
            identity: Name::new(text.chars()),
            nodes: nodes.collect(),
            heard: Vec::new(),
            solid_layer: this.collision_layer,
        })
    }
}
