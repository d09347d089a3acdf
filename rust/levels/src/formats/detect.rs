//! Works out which game a file was made for.

use crate::model::{Document, Entity, Game};

const GOLDSRC_CLASSES: [&str; 5] = [
    "ambient_generic",
    "func_buyzone",
    "game_player_equip",
    "light_environment",
    "multi_manager",
];

pub fn detect_game(document: &Document) -> Game {
    if document.is_vmf {
        return Game::Source;
    }
    document
        .game_comment
        .and_then(from_name)
        .unwrap_or_else(|| from_contents(document))
}

fn from_name(name: &str) -> Option<Game> {
    match name.to_ascii_lowercase().as_str() {
        "quake" | "hexen 2" | "surf" => Some(Game::Quake),
        "quake 2" => Some(Game::Quake2),
        "quake 3" => Some(Game::Quake3),
        "half-life" => Some(Game::GoldSrc),
        _ => None,
    }
}

fn from_contents(document: &Document) -> Game {
    let entities = &document.entities;
    let classes: Vec<String> = entities.iter().map(|entity| entity.class()).collect();
    let has_class = |names: &[&str]| classes.iter().any(|class| names.contains(&class.as_str()));
    let faces = || {
        (document.brushwork.iter())
            .flat_map(|brushwork| &brushwork.brushes)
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

    if (document.brushwork.iter()).any(|brushwork| !brushwork.patches.is_empty())
        || has_class(&[
            "target_position",
            "target_location",
            "target_starttimer",
            "target_teleporter",
        ])
        || has_material(&["common/caulk", "common/trigger", "common/clip"])
    {
        Game::Quake3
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
        Game::GoldSrc
    } else if wads.is_none() && faces().any(|face| face.flags.is_some()) {
        // Quake 2 has no brush teleports, and its pushes have no target.
        let aims = |(entity, class): (&Entity, &String)| {
            class == "trigger_teleport" || class == "trigger_push" && entity.get("target").is_some()
        };
        if entities.iter().zip(&classes).any(aims) {
            Game::Quake3
        } else {
            Game::Quake2
        }
    } else {
        Game::Quake
    }
}
