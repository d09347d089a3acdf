@icon("icon.svg")
class_name SurfHud
extends Control
## Shows a [SurfCharacterBody3D]'s speed, keys, strafing and run time.
##
## Add it under the body, or anywhere with [member body] set. To move its parts, instantiate
## [code]surf_hud.tscn[/code] instead.
## To restyle it, copy [code]theme.tres[/code] and assign the copy to [member Control.theme].

## What the speed and the gain are counted in.
enum SpeedUnit {
	## Metres a second.
	METERS,
	## Map units of 2.54 cm a second, as in Quake and Source.
	MAP_UNITS,
}

const Part := preload("part.gd")
const _OVERLAY := preload("overlay.gd")
## Loaded when needed, because that scene holds this script.
const _SCENE: String = "surf_hud.tscn"

## The body to show. Unset, it is the nearest ancestor that is one.
@export var body: SurfCharacterBody3D:
	set(value):
		body = value
		_link()
## The timer to show. Unset, it is the body's first [SurfRunTimer] child, if it has one.
@export var timer: SurfRunTimer:
	set(value):
		timer = value
		_link()
## What the speed and the gain are counted in.
@export var speed_unit: SpeedUnit = SpeedUnit.METERS:
	set(value):
		speed_unit = value
		_configure()

@export_group("Parts", "show_")
## Horizontal speed, coloured while it rises or falls.
@export var show_speed: bool = true:
	set(value):
		show_speed = value
		_configure()
## The keys that the last tick's command held, whoever gave it.
@export var show_keys: bool = true:
	set(value):
		show_keys = value
		_configure()
## Strafe sync and speed gained, for a moment after each jump of a chain.
@export var show_jump_stats: bool = true:
	set(value):
		show_jump_stats = value
		_configure()
## The view's turn rate against the rate that gains most speed.
@export var show_strafe_trainer: bool = false:
	set(value):
		show_strafe_trainer = value
		_configure()
## The run's time, the best time and the splits. It needs a timer.
@export var show_time: bool = true:
	set(value):
		show_time = value
		_configure()

var _meter: SurfStrafeMeter
## The node that knows the parts by their unique names.
var _parts_owner: Control = self


func _ready() -> void:
	if not _parts_owner.has_node("%Speed"):
		_add_parts()
	_meter = SurfStrafeMeter.new()
	_link()
	add_child(_meter, false, INTERNAL_MODE_BACK)


## The name of the first key bound to [param action] on the player's keyboard layout, such as
## [code]"W"[/code], or an empty string if there is none.
static func get_key_name(action: StringName) -> String:
	return Part.key_name(action)


## The parts are internal and have no owner here, so they are neither saved nor duplicated.
func _add_parts() -> void:
	var folder: String = (_OVERLAY as Script).resource_path.get_base_dir()
	_parts_owner = (load(folder.path_join(_SCENE)) as PackedScene).instantiate()
	_parts_owner.set_script(null)
	_parts_owner.theme = null
	if theme == null:
		theme = Part.DEFAULT_THEME
	_OVERLAY.lay_over_game(self)
	add_child(_parts_owner, false, INTERNAL_MODE_FRONT)


func _link() -> void:
	if _meter == null:
		return
	var shown: SurfCharacterBody3D = body if is_instance_valid(body) else _find_body()
	var clock: SurfRunTimer = timer if is_instance_valid(timer) else _find_timer(shown)
	_meter.body = shown
	for part: Part in _parts():
		part.follow(shown, clock, _meter)
	_configure()


func _configure() -> void:
	if _meter == null:
		return
	var switches: Array[bool] = [
		show_speed, show_keys, show_jump_stats, show_strafe_trainer, show_time
	]
	var parts: Array[Part] = _parts()
	for index: int in parts.size():
		parts[index].in_map_units = speed_unit == SpeedUnit.MAP_UNITS
		parts[index].visible = switches[index] and parts[index].has_subject()


func _parts() -> Array[Part]:
	var parts: Array[Part] = []
	for part: String in ["%Speed", "%Keys", "%JumpStats", "%StrafeTrainer", "%Time"]:
		parts.append(_parts_owner.get_node(part))
	return parts


func _find_body() -> SurfCharacterBody3D:
	var ancestor: Node = get_parent()
	while ancestor != null and ancestor is not SurfCharacterBody3D:
		ancestor = ancestor.get_parent()
	return ancestor as SurfCharacterBody3D


func _find_timer(parent: Node) -> SurfRunTimer:
	if parent != null:
		for child: Node in parent.get_children():
			if child is SurfRunTimer:
				return child
	return null
