//! Which game a level was made for. The same class name behaves differently in each.

use crate::document::Document;

const GOLDSRC_CLASSES: [&str; 5] = [
    "ambient_generic",
    "func_buyzone",
    "game_player_equip",
    "light_environment",
    "multi_manager",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Quake,
    Quake2,
    Quake3,
    GoldSrc,
    Source,
}

impl Game {
    pub(crate) fn detect(document: &Document) -> Self {
        if document.is_vmf {
            return Self::Source;
        }
        document
            .game_comment
            .and_then(Self::from_name)
            .unwrap_or_else(|| Self::from_contents(document))
    }

    fn from_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "quake" | "hexen 2" | "surf" => Some(Self::Quake),
            "quake 2" => Some(Self::Quake2),
            "quake 3" => Some(Self::Quake3),
            "half-life" => Some(Self::GoldSrc),
            _ => None,
        }
    }

    fn from_contents(document: &Document) -> Self {
        let entities = &document.entities;
        let classes: Vec<String> = entities.iter().map(|entity| entity.class()).collect();
        let has_class =
            |names: &[&str]| classes.iter().any(|class| names.contains(&class.as_str()));
        let faces = || {
            entities
                .iter()
                .flat_map(|entity| &entity.brushes)
                .flat_map(|brush| &brush.faces)
        };
        let has_material = |names: &[&str]| {
            faces().any(|face| {
                names
                    .iter()
                    .any(|name| face.material.eq_ignore_ascii_case(name))
            })
        };
        // Quake lists its texture archives; its successors have none.
        let wads = entities
            .iter()
            .find_map(|entity| entity.get("wad"))
            .map(str::to_ascii_lowercase);

        if entities.iter().any(|entity| !entity.patches.is_empty())
            || has_class(&[
                "target_position",
                "target_location",
                "target_starttimer",
                "target_teleporter",
            ])
            || has_material(&["common/caulk", "common/trigger", "common/clip"])
        {
            Self::Quake3
        } else if wads.as_ref().is_some_and(|wads| {
            ["halflife", "cstrike", "zhlt"]
                .iter()
                .any(|name| wads.contains(name))
        }) || has_class(&GOLDSRC_CLASSES)
            || entities
                .first()
                .is_some_and(|world| world.get("maxrange").is_some())
            || has_material(&["aaatrigger", "null", "contentwater"])
        {
            Self::GoldSrc
        } else if wads.is_none() && faces().any(|face| face.flags.is_some()) {
            // Quake 2 has no brush teleports, and its pushes have no target.
            let aims = |(entity, class): (&crate::document::Entity, &String)| {
                class == "trigger_teleport"
                    || class == "trigger_push" && entity.get("target").is_some()
            };
            if entities.iter().zip(&classes).any(aims) {
                Self::Quake3
            } else {
                Self::Quake2
            }
        } else {
            Self::Quake
        }
    }

    /// How far a spawn's origin is above the player's feet.
    pub(crate) fn spawn_height(self) -> f64 {
        match self {
            Self::Quake | Self::Quake2 | Self::Quake3 => 24.0,
            Self::GoldSrc => 36.0,
            Self::Source => 0.0,
        }
    }

    /// How far a teleport destination's origin is above the arriving player's feet.
    pub(crate) fn destination_height(self) -> f64 {
        match self {
            Self::Quake => self.spawn_height() - 27.0,
            Self::Quake2 => self.spawn_height() - 10.0,
            Self::Quake3 => self.spawn_height() - 1.0,
            Self::GoldSrc => -1.0,
            Self::Source => 0.0,
        }
    }
}
