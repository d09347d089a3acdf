//! Which entities are parts, and of what sort.

use super::Wirer;
use crate::model::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It only appears, vanishes or rides.
    Brush,
    Door,
    Button,
    Lift,
    /// Source's mover that goes a given distance.
    Slider,
    Rotator,
    Bobber,
    Conveyor,
    Train,
    Breakable,
    /// Any volume.
    Sensor,
    /// It does something to the player when it is fired.
    Actor,
    Relay,
    /// A point on a train's path.
    Stop,
    /// It fires as the level begins.
    Starter,
    Timer,
    Counter,
    Case,
    Branch,
    Compare,
    Filter,
}

impl Wirer<'_, '_, '_> {
    pub(super) fn role(&self, source: usize, class: &str) -> Option<Role> {
        let (entity, site) = (self.source(source), &self.level.sites[source]);
        let has = |keys: &[&str]| keys.iter().any(|key| entity.get(key).is_some());
        let is_linked = !entity.outputs.is_empty() || has(&["targetname", "parentname"]);
        let is_source = self.level.game == Game::Source;
        let solid = |role| site.has_brushwork.then_some(role);
        match class {
            _ if site.ignores_players || self.level.is_own(class) => None,
            "func_door" | "func_door_rotating" | "func_door_secret" | "prop_door_rotating" => {
                solid(Role::Door)
            }
            "func_button" | "func_rot_button" => solid(Role::Button),
            "func_plat" | "func_plat2" => solid(Role::Lift),
            "func_movelinear" | "func_water_analog" if is_linked => solid(Role::Slider),
            "func_rotating" => solid(Role::Rotator),
            "func_bobbing" => solid(Role::Bobber),
            "func_conveyor" => solid(Role::Conveyor),
            "func_train" | "func_tracktrain" | "func_tanktrain" => solid(Role::Train),
            "func_breakable" | "func_breakable_surf" | "func_explosive" => solid(Role::Breakable),
            "logic_relay" | "trigger_relay" | "target_relay" | "target_delay" | "multi_manager" => {
                Some(Role::Relay)
            }
            "path_track" | "path_corner" => (!entity.outputs.is_empty()
                || has(&["message", "pathtarget", "speed"]))
            .then_some(Role::Stop),
            "logic_auto" | "trigger_auto" | "trigger_always" => Some(Role::Starter),
            "logic_timer" | "func_timer" => Some(Role::Timer),
            "math_counter" | "trigger_counter" | "multisource" => Some(Role::Counter),
            "logic_case" => Some(Role::Case),
            "logic_branch" => Some(Role::Branch),
            "logic_compare" => Some(Role::Compare),
            "target_kill" | "target_speed" | "target_teleporter" | "target_push"
            | "point_teleport" | "player_speedmod" => Some(Role::Actor),
            _ if is_source && class.starts_with("filter_") => Some(Role::Filter),
            _ if site.is_volume => {
                let fires = has(&["target", "killtarget"]) && fires_on_touch(class);
                let acts = super::player::acts_on_touch(entity, class) || site.has_hard_filter;
                (is_linked || fires || acts || has(&["master"])).then_some(Role::Sensor)
            }
            _ => solid(Role::Brush).filter(|_| is_linked),
        }
    }
}

/// Other triggers' targets are places.
pub(super) fn fires_on_touch(class: &str) -> bool {
    matches!(
        class,
        "trigger_multiple" | "trigger_once" | "trigger_secret" | "trigger_hurt"
    )
}
