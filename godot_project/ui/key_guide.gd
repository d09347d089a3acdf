extends PanelContainer
## Lists the keys or the gamepad's buttons, as the Input Map has them.

const Prompts := preload("prompts.gd")

var prompts: Prompts
## Some keys are listed only in a place that has a use for them.
var place: Node3D


func describe(player: SurfCharacterBody3D, has_stages: bool, is_racing: bool) -> void:
	for label: Node in %Rows.get_children():
		label.free()
	var moves: Array[StringName] = [
		player.action_forward, player.action_left, player.action_back, player.action_right
	]
	_add_cells(prompts.pick(" ".join(moves.map(prompts.name_of)), "", "Left stick"), "Move")
	_add_row("Jump", [player.action_jump])
	_add_row("Crouch", [player.action_crouch])
	_add_row("Restart", [player.action_respawn])
	if not is_racing:
		_add_practice_rows(player, has_stages)
	_add_level_rows(player)
	_add_row("Hide this", [&"toggle_key_guide"])
	_add_row("Menu", [&"menu"])


func _add_practice_rows(player: SurfCharacterBody3D, has_stages: bool) -> void:
	if has_stages:
		_add_row("Retry stage", [&"restart_stage"])
	_add_row("Save, load spot", [player.action_save_checkpoint, player.action_load_checkpoint])
	_add_row("Freeze and launch", [player.action_freeze])
	_add_row("Next preset", [&"next_preset"])


func _add_level_rows(player: SurfCharacterBody3D) -> void:
	if not is_instance_valid(place):
		return
	if place.has_node(^"Logic"):
		_add_row("Use, shoot", [player.action_use])
	if place.has_meta(&"surf_movement"):
		_add_row("This map's movement", [&"level_movement"])
	if place.has_node(^"OwnZones"):
		_add_row("Place start, stage, end", [&"place_start", &"place_stage", &"place_end"])
		_add_row("Clear your zones", [&"clear_zones"])


func _add_row(meaning: String, actions: Array[StringName]) -> void:
	var names: String = " ".join(actions.map(prompts.name_of)).strip_edges()
	if names:
		_add_cells(names, meaning)


func _add_cells(names: String, meaning: String) -> void:
	var keys: Label = Label.new()
	keys.text = names
	keys.theme_type_variation = &"Key"
	keys.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	%Rows.add_child(keys)
	var words: Label = Label.new()
	words.text = meaning
	words.theme_type_variation = &"Small"
	%Rows.add_child(words)
