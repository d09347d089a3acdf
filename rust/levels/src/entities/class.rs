//! What a class name says about an entity's body, as opposed to its behaviour.

use crate::model::{Entity, Game, Presence};

const SOLID: Presence = Presence {
    is_drawn: true,
    blocks: true,
};
const ILLUSION: Presence = Presence {
    is_drawn: true,
    blocks: false,
};
const ABSENT: Presence = Presence {
    is_drawn: false,
    blocks: false,
};

/// The entity's class, or the one that GoldSrc's `skin` makes it act as.
pub(super) fn acting(entity: &Entity, game: Game) -> String {
    let class = entity.class();
    let takes_skin = game == Game::GoldSrc && class == "func_illusionary";
    match entity.get("skin").filter(|_| takes_skin) {
        Some("-3" | "-4" | "-5") => "func_water".to_owned(),
        Some("-16") => "func_ladder".to_owned(),
        _ => class,
    }
}

pub(super) fn is_spawn(class: &str) -> bool {
    let kind = class.strip_prefix("info_player_");
    matches!(
        kind,
        Some("start" | "deathmatch" | "terrorist" | "counterterrorist" | "teamspawn")
    )
}

/// Not among the five spawns, but a fair place to begin when they are missing.
pub(super) fn is_like_a_spawn(class: &str) -> bool {
    class.starts_with("info_player_") && class != "info_player_intermission"
        || class.starts_with("team_ctf_") && !class.ends_with("flag")
        || class.ends_with("player_start")
}

pub(super) fn is_destination(class: &str) -> bool {
    matches!(class, "info_teleport_destination" | "misc_teleporter_dest")
}

/// Whether the compiler merges the entity's brushes into the world.
pub(super) fn is_world(class: &str) -> bool {
    matches!(class, "worldspawn" | "func_group") || class.starts_with("func_detail")
}

pub(super) fn is_trigger(class: &str) -> bool {
    class.starts_with("trigger")
        || class.starts_with("zone_timer_")
        || class.starts_with("df_trigger_")
        || class.starts_with("surf_") && !matches!(class, "surf_water" | "surf_destination")
}

pub(super) fn presence(entity: &Entity, class: &str, game: Game) -> Presence {
    const DOOR_PASSABLE: u32 = 8;
    const DOOR_PASSABLE_TO_PLAYERS: u32 = 4;
    const ROTATING_NOT_SOLID: u32 = 64;
    const CONVEYOR_NOT_SOLID: u32 = 2;
    let is_valve = matches!(game, Game::GoldSrc | Game::Source);
    let is_passable = match class {
        _ if is_trigger(class) => return ABSENT,
        "func_ladder" => {
            return Presence {
                is_drawn: entity.class() != class,
                blocks: game == Game::Source,
            };
        }
        "func_areaportal"
        | "func_areaportalwindow"
        | "func_occluder"
        | "func_viscluster"
        | "func_buyzone"
        | "func_bomb_target"
        | "func_hostage_rescue"
        | "func_respawnroom"
        | "func_regenerate"
        | "func_nobuild"
        | "func_nogrenades"
        | "func_capturezone"
        | "func_dustmotes"
        | "func_dustcloud"
        | "func_smokevolume"
        | "func_precipitation"
        | "func_clip_vphysics"
        | "func_vehicleclip"
        | "func_monsterclip"
        | "func_friction"
        | "func_fish_pool"
        | "func_nav_blocker"
        | "env_bubbles"
        | "game_zone_player" => return ABSENT,
        "func_water" | "func_water_analog" | "surf_water" => true,
        _ if entity.is_on("zhlt_noclip") => true,
        "func_brush" => match entity.get("solidity") {
            Some("1") => true,
            Some("2") => false,
            _ => is_hidden(entity, class),
        },
        "func_wall_toggle" => is_hidden(entity, class),
        "func_door" | "func_door_rotating" if is_valve => {
            entity.has_flag(DOOR_PASSABLE)
                || game == Game::Source && entity.has_flag(DOOR_PASSABLE_TO_PLAYERS)
        }
        "func_rotating" if is_valve => entity.has_flag(ROTATING_NOT_SOLID),
        "func_conveyor" if is_valve => entity.has_flag(CONVEYOR_NOT_SOLID),
        _ => class.contains("illusionary"),
    };
    if is_passable { ILLUSION } else { SOLID }
}

pub(super) fn is_hidden(entity: &Entity, class: &str) -> bool {
    const STARTS_INVISIBLE: u32 = 1;
    const RENDER_NONE: &str = "10";
    let is_clear = entity.is_on("rendermode") && entity.get("renderamt") == Some("0");
    is_clear
        || entity.get("rendermode") == Some(RENDER_NONE)
        || class == "func_brush" && entity.is_on("startdisabled")
        || class == "func_wall_toggle" && entity.has_flag(STARTS_INVISIBLE)
}

/// Whether standing still is all that the brush entity does in its game too.
pub(super) fn is_scenery(class: &str) -> bool {
    class.contains("illusionary")
        || matches!(
            class,
            "func_wall" | "func_brush" | "func_static" | "func_lod"
        )
}

/// Whether the compiler would paste in another map.
pub(super) fn is_instance(class: &str) -> bool {
    matches!(class, "func_instance" | "misc_external_map")
}

/// Whether players would collide with a model that is not in the file.
pub(super) fn is_solid_prop(entity: &Entity, class: &str) -> bool {
    const AUTO_CLIP: u32 = 2;
    match class {
        "misc_model" => entity.has_flag(AUTO_CLIP),
        "prop_detail" | "prop_ragdoll" => false,
        _ => class.starts_with("prop_") && entity.get("solid") != Some("0"),
    }
}
