extends "res://tests/support/suite.gd"
## Runs in a blank project into which only the release zip has been unpacked.

const ADDON := "res://addons/surf"
const RIDE_TICKS := 180
const RIDE_SPEED := 15.0


func test_a_bare_node_surfs_from_the_keyboard() -> void:
	var shape := BoxShape3D.new()
	shape.size = Vector3(20, 1, 120)
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var ramp := StaticBody3D.new()
	ramp.rotation_degrees.z = -55
	ramp.add_child(collider)
	stage.add_child(ramp)
	var body := SurfCharacterBody3D.new()
	body.position = Vector3(0, 1.6, 50)
	stage.add_child(body)
	body.velocity = Vector3.FORWARD * RIDE_SPEED

	_hold(KEY_A, true)
	for tick in RIDE_TICKS:
		await get_tree().physics_frame
	_hold(KEY_A, false)

	check(body.is_surfing(), "it is on the ramp")
	check(body.position.y > 0, "holding into the ramp keeps its height: %s" % body.position)
	check_near(body.velocity.z, -RIDE_SPEED, 0.015, "it keeps its speed")


func test_every_preset_is_shipped() -> void:
	for preset in SurfMovement.get_preset_names():
		check(load("%s/presets/%s.tres" % [ADDON, preset]) is SurfMovement, preset)


func test_every_scene_runs() -> void:
	for folder in DirAccess.get_directories_at(ADDON):
		for file in DirAccess.get_files_at(ADDON.path_join(folder)):
			if file.ends_with(".tscn"):
				var node: Node = load(ADDON.path_join(folder).path_join(file)).instantiate()
				stage.add_child(node)
				await settle()
				check(node.is_node_ready(), file)


func test_every_node_has_an_icon() -> void:
	var extension := ConfigFile.new()
	extension.load(ADDON.path_join("surf.gdextension"))
	for name_of_class in extension.get_section_keys("icons"):
		check(ClassDB.class_exists(name_of_class), "%s is a class" % name_of_class)
		check(load(ADDON.path_join(extension.get_value("icons", name_of_class))) is Texture2D)
	for name_of_class in ClassDB.get_inheriters_from_class("Node"):
		var is_internal := ClassDB.class_get_property_list(name_of_class, true).is_empty()
		if name_of_class.begins_with("Surf") and not is_internal:
			check(extension.has_section_key("icons", name_of_class), name_of_class)


func test_the_licences_are_shipped() -> void:
	check("MIT License" in FileAccess.get_file_as_string(ADDON.path_join("LICENSE")), "ours")
	var notices := FileAccess.get_file_as_string(ADDON.path_join("THIRD-PARTY.md"))
	for text: String in ["## godot-core", "MPL-2.0", "## glam"]:
		check(text in notices, text)


func _hold(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
