@tool
extends Node3D
## Sets up one of the Surf nodes from its keys, while func_godot builds a map.

## Map units from a spawn's origin down to the feet.
const SPAWN_HEIGHT: float = 24.0
## Keys that are properties as they are, and those that are speeds.
const PLAIN: Dictionary[String, String] = {
	"velocity": "velocity_mode", "impulse": "mode", "gravity": "gravity_scale", "stage": "stage"
}
const SWITCHES: Dictionary[String, String] = {"align_view": "align_view", "keep": "keep_after_exit"}
const ZONES: Array[String] = ["surf_timer_start", "surf_timer_stage", "surf_timer_end"]

var _keys: Dictionary = {}


func _func_godot_apply_properties(keys: Dictionary) -> void:
	_keys = keys
	var kind: String = keys["classname"]
	var unit: float = _map().get(&"map_settings").scale_factor
	if kind == "info_player_start":
		position.y -= SPAWN_HEIGHT * unit
	if not is_class("Area3D"):
		return
	set(&"monitoring", false)
	set(&"enabled", not keys.get("startdisabled", 0))
	for key: String in keys:
		if key in PLAIN:
			set(PLAIN[key], keys[key])
		elif key in SWITCHES:
			set(SWITCHES[key], bool(keys[key]))
	if keys.has("speed"):
		set(&"exit_speed" if kind == "surf_teleport" else &"speed", keys["speed"] * unit)
	if keys.has("angles"):
		set(&"direction", _direction(keys))
	if kind in ZONES:
		set(&"type", ZONES.find(kind))
		set(&"speed_limit", keys.get("speed_limit", 0) * unit)
		set(&"track", &"bonus_%d" % keys["track"] if keys["track"] > 0 else &"")


## Only now are the entities that it names there too.
func _func_godot_build_complete() -> void:
	var is_teleport: bool = is_class("SurfTeleport3D")
	_link("target", &"destination" if is_teleport else &"target")
	_link("landmark", &"landmark")


func _link(key: String, property: StringName) -> void:
	var wanted: String = _keys.get(key, "")
	if wanted.is_empty():
		return
	var found: Node = _map().find_child(("entity_" + wanted).validate_node_name(), true, false)
	if found == null:
		push_warning("%s: its %s `%s` does not exist." % [name, key, wanted])
	set(property, found)


## In func_godot's axes. An editor writes `angle` for a plain turn, with -1 for up and -2 for down.
func _direction(keys: Dictionary) -> Vector3:
	var angles: Vector3 = keys["angles"]
	if keys.has("angle"):
		var yaw: float = float(keys["angle"])
		angles = {-1.0: Vector3.LEFT * 90, -2.0: Vector3.RIGHT * 90}.get(yaw, Vector3.UP * yaw)
	return Basis.from_euler(Vector3(angles.x, angles.y, 0.0) * deg_to_rad(1.0)) * Vector3.BACK


func _map() -> Node:
	var map: Node = get_parent()
	while not &"map_settings" in map:
		map = map.get_parent()
	return map
