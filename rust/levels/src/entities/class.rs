//! What a class name says about an entity's body, as opposed to its behaviour.

use crate::model::{Entity, Game, Presence};
use crate::text::number;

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

/// Source's number for the team whose spawn this is.
pub(super) fn team(spawn: &Entity) -> Option<f64> {
    match spawn.class().as_str() {
        "info_player_terrorist" => Some(2.0),
        "info_player_counterterrorist" => Some(3.0),
        _ => spawn
            .get("teamnum")
            .and_then(number)
            .filter(|team| *team != 0.0),
    }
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

/// `runs_logic` gives a body to what is not solid yet, but could be switched on.
pub(super) fn presence(entity: &Entity, class: &str, game: Game, runs_logic: bool) -> Presence {
    let can_appear = runs_logic && entity.get("targetname").is_some();
    let (is_drawn, blocks) = match class {
        _ if is_trigger(class) || is_unseen_region(class) => (false, false),
        "func_ladder" => (entity.class() != class, game == Game::Source),
        "func_brush" if entity.get("solidity") == Some("2") => (true, true),
        _ => {
            let is_absent = is_switched_off(entity, class) && !can_appear;
            (true, !(is_absent || is_passable(entity, class, game)))
        }
    };
    Presence {
        is_drawn,
        blocks,
        is_no_trigger: is_world(class) || is_scenery(class) || is_mover(class),
    }
}

fn is_unseen_region(class: &str) -> bool {
    matches!(
        class,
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
            | "game_zone_player"
    )
}

fn is_mover(class: &str) -> bool {
    let kind = class.strip_prefix("func_").unwrap_or_default();
    let stems = [
        "door",
        "button",
        "rot",
        "plat",
        "train",
        "tracktrain",
        "movelinear",
        "breakable",
        "conveyor",
        "wall",
    ];
    stems.iter().any(|stem| kind.starts_with(stem))
}

/// The flags are those of Source and GoldSrc, which mean other things in the Quake games.
fn is_passable(entity: &Entity, class: &str, game: Game) -> bool {
    let flag = |flags| matches!(game, Game::GoldSrc | Game::Source) && entity.has_flag(flags);
    match class {
        "func_water" | "func_water_analog" | "surf_water" => true,
        _ if entity.is_on("zhlt_noclip") => true,
        "func_brush" => entity.get("solidity") == Some("1"),
        "func_lod" => entity.is_on("solid"),
        "func_physbox" => entity.is_on("notsolid"),
        "func_door" | "func_door_rotating" => flag(8) || game == Game::Source && flag(4),
        "func_movelinear" | "func_tracktrain" | "func_tanktrain" | "func_train"
        | "func_pendulum" => flag(8),
        "func_rot_button" => flag(1),
        "func_rotating" => flag(64),
        "func_conveyor" => flag(2),
        _ => class.contains("illusionary"),
    }
}

/// Whether it is never drawn.
pub(super) fn is_clear(entity: &Entity) -> bool {
    const RENDER_NONE: &str = "10";
    entity.is_on("rendermode") && entity.get("renderamt") == Some("0")
        || entity.get("rendermode") == Some(RENDER_NONE)
}

/// Whether it can be switched on and off. One that is always solid is left as it is.
pub(super) fn can_be_switched(entity: &Entity) -> bool {
    let class = entity.class();
    matches!(
        class.as_str(),
        "func_brush" | "func_monitor" | "func_wall_toggle"
    ) && entity.get("solidity") != Some("2")
}

/// Whether it is not there until something switches it on.
pub(super) fn is_switched_off(entity: &Entity, class: &str) -> bool {
    const STARTS_INVISIBLE: u32 = 1;
    class == "func_brush" && entity.is_on("startdisabled")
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
