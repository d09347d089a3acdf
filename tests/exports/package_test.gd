extends "res://tests/support/suite.gd"
## Runs in a blank project into which only the release zip has been unpacked.

const RIDE_TICKS := 180
const RIDE_SPEED := 15.0

var addon := GDExtensionManager.get_loaded_extensions()[0].get_base_dir()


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
		check(load("%s/presets/%s.tres" % [addon, preset]) is SurfMovement, preset)


func test_every_scene_runs() -> void:
	for folder in DirAccess.get_directories_at(addon):
		for file in DirAccess.get_files_at(addon.path_join(folder)):
			if file.ends_with(".tscn"):
				var node: Node = load(addon.path_join(folder).path_join(file)).instantiate()
				stage.add_child(node)
				await settle()
				check(node.is_node_ready(), file)


func test_a_new_hud_finds_its_parts() -> void:
	var hud: Node = load(addon.path_join("hud/surf_hud.gd")).new()
	stage.add_child(hud)
	await settle()
	check(hud.get_child_count(true) > 0, "it has parts")


func test_every_node_has_an_icon() -> void:
	var extension := ConfigFile.new()
	extension.load(addon.path_join("surf.gdextension"))
	for name_of_class in extension.get_section_keys("icons"):
		check(ClassDB.class_exists(name_of_class), "%s is a class" % name_of_class)
		check(load(addon.path_join(extension.get_value("icons", name_of_class))) is Texture2D)
	for name_of_class in ClassDB.get_inheriters_from_class("Node"):
		var is_internal := ClassDB.class_get_property_list(name_of_class, true).is_empty()
		if name_of_class.begins_with("Surf") and not is_internal:
			check(extension.has_section_key("icons", name_of_class), name_of_class)


func test_the_licences_are_shipped() -> void:
	check("MIT License" in FileAccess.get_file_as_string(addon.path_join("LICENSE")), "ours")
	var notices := FileAccess.get_file_as_string(addon.path_join("THIRD-PARTY.md"))
	for text: String in ["## godot-core", "MPL-2.0", "## glam"]:
		check(text in notices, text)


func _hold(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
