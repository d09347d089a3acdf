extends Node3D
## Exhibits around a square, for trying how each preset feels.

signal hint_requested(text: String)
signal preset_requested(preset: String)

const AbilityStation := preload("ability_station.gd")
const Block := preload("block.gd")
const Launcher := preload("launcher.gd")
const Overlay := preload("overlay.gd")
const Prompts := preload("res://ui/prompts.gd")
const Station := preload("station.gd")

var has_rockets: bool = true

var _player: SurfCharacterBody3D
var _overlay: Overlay

@onready var launcher: Launcher = $Launcher


func _ready() -> void:
	_merge_blocks()


func _unhandled_key_input(event: InputEvent) -> void:
	var presets: PackedStringArray = SurfMovement.get_preset_names()
	var index: int = (event as InputEventKey).physical_keycode - KEY_1
	if event.is_pressed() and not event.is_echo() and index >= 0 and index < presets.size():
		preset_requested.emit(presets[index])


## The game calls this once the player stands at the spawn.
func welcome(player: SurfCharacterBody3D) -> void:
	_player = player
	launcher.player = player
	_overlay = Overlay.new(player)
	add_child(_overlay)
	player.stepped.connect(_fit_stations.unbind(2))
	_fit_stations()
	for station: AbilityStation in $Abilities.get_children():
		station.lend_to(player)
		station.granted.connect(_on_ability_granted)


## The game calls this whenever the player takes up another device.
func name_controls(prompts: Prompts) -> void:
	# A touch screen's buttons need the room.
	_overlay.names_preset = prompts.device != Prompts.Device.TOUCH
	for station: Station in $Stations.get_children() + $Abilities.get_children():
		station.small_print.text = prompts.fill(station.text)
	if prompts.device != Prompts.Device.KEYS:
		($Stations/Presets as Station).small_print.text = "The menu has nine to choose from."


## A slider can change the hull at any time, and moving a few blocks costs little.
func _fit_stations() -> void:
	for station: Station in [%Gaps, %Tunnel]:
		station.fit(_player.movement)


## Draws all the fixed blocks of one colour in one call.
func _merge_blocks() -> void:
	var surfaces: Dictionary[Color, SurfaceTool] = {}
	for block: Block in get_tree().get_nodes_in_group(&"playground_block"):
		if not (block.is_fixed and is_ancestor_of(block)):
			continue
		if block.tint not in surfaces:
			surfaces[block.tint] = SurfaceTool.new()
			surfaces[block.tint].set_material(block.visual.material_override)
		var place: Transform3D = global_transform.affine_inverse() * block.global_transform
		surfaces[block.tint].append_from(block.visual.mesh, 0, place)
		block.visual.hide()
	for surface: SurfaceTool in surfaces.values():
		var merged: MeshInstance3D = MeshInstance3D.new()
		merged.mesh = surface.commit()
		add_child(merged)


func _on_ability_granted(title: String) -> void:
	hint_requested.emit("%s is yours until you press {restart}." % title)


func _on_square_entered(_body: Node3D) -> void:
	hint_requested.emit(
		"Press {rocket} for a blast. The corners lend abilities, and the menu has other presets."
	)
	(%Welcome as SurfVolume3D).enabled = false
