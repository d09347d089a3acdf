extends "res://tests/movement/base.gd"
## What a saved tuning means. Those in `released` are the first release's: never regenerate them.

const RELEASED := "res://tests/movement/released/%s.tres"
const RULES := [
	"jump_rule", "slope_rule", "crouch_rule", "ladder_rule", "swim_rule", "water_exit_rule"
]
const PLAIN := ["plain", "plain", "plain", "plain", "plain", "plain"]


func test_each_preset_is_shipped_as_a_resource_that_keeps_its_rules_when_edited():
	check_equal(SurfMovement.get_preset_names().size(), 9)
	for preset in SurfMovement.get_preset_names():
		var shipped := _open("res://addons/surf/presets/%s.tres" % preset)
		var expected := SurfMovement.from_preset(preset)
		check_equal(_settings(shipped), _settings(expected), preset)
		var rules := _rules(expected)
		for movement in [shipped, expected]:
			movement.gravity = 7.0
			check_equal(_rules(movement), rules, preset)


func test_a_released_preset_becomes_the_present_one():
	for preset in SurfMovement.get_preset_names():
		var expected := _settings(SurfMovement.from_preset(preset))
		check_equal(_settings(_open(RELEASED % preset)), expected, preset)
		check_equal(_settings(_in_released_scene(preset, "")), expected, preset)


func test_any_other_released_tuning_has_plain_rules_and_its_own_numbers():
	for preset in SurfMovement.get_preset_names():
		# It equals the preset until this last line is read.
		var movement := _in_released_scene(preset, "velocity_rounding = 0.5")
		check_equal([movement.preset, _rules(movement)], ["custom", PLAIN], preset)
		if preset == "quakeworld":
			check_near(movement.max_axis_speed, 2000 * UNIT, 1e-4, "the released limit")


func test_a_released_preset_that_a_body_holds_keeps_its_rules_when_edited():
	var movement := _in_released_scene("quake3", "")
	movement.auto_bunnyhop = true
	check_equal(_rules(movement), _rules(SurfMovement.from_preset("quake3")))


func test_a_new_resource_and_a_body_with_none_are_source_surf():
	var expected := _settings(SurfMovement.from_preset("source_surf"))
	check_equal(_settings(SurfMovement.new()), expected)
	var body := SurfCharacterBody3D.new()
	stage.add_child(body)
	check_equal(_settings(body.movement), expected)


func test_whatever_is_saved_now_comes_back_exactly():
	var tunings := [SurfMovement.new()]
	for preset in SurfMovement.get_preset_names():
		for edit in 4:
			var movement := SurfMovement.from_preset(preset)
			if edit & 1:
				movement.gravity = 7.0
			for rule in RULES if edit & 2 else []:
				movement.set(rule, "plain")
			tunings.append(movement)
		tunings.append(_open(RELEASED % preset))
		tunings.append(_in_released_scene(preset, "gravity = 7.0"))
	for movement: SurfMovement in tunings:
		for path in ["user://saved.tres", "user://saved.res"]:
			ResourceSaver.save(movement, path)
			check_equal(_settings(_open(path)), _settings(movement), path)
		check_equal(_settings(movement.duplicate()), _settings(movement), "a duplicate")
		check_equal(_settings(_through_scene(movement)), _settings(movement), "in a scene")


func test_a_rule_lists_its_choices_and_refuses_any_other():
	var movement := SurfMovement.from_preset("goldsrc")
	expect_error('crouch_rule must be one of plain, source, goldsrc, not "quake3"')
	movement.crouch_rule = "quake3"
	check_equal(movement.preset, "goldsrc")
	var is_it := func(property): return property.name == "jump_rule"
	var listed: Dictionary = movement.get_property_list().filter(is_it)[0]
	check_equal([listed.hint, listed.hint_string], [PROPERTY_HINT_ENUM, "plain,quake"])


func _open(path: String) -> Resource:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _rules(movement: SurfMovement) -> Array:
	return RULES.map(movement.get)


func _settings(movement: SurfMovement) -> Dictionary:
	var values := {}
	for property in ClassDB.class_get_property_list("SurfMovement", true):
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "format_version":
			values[property.name] = movement.get(property.name)
	return values


## A body's sub-resource: a released preset's lines, and then `more`.
func _in_released_scene(preset: String, more: String) -> SurfMovement:
	var lines := [
		"[gd_scene format=3]",
		'[sub_resource type="SurfMovement" id="1"]',
		FileAccess.get_file_as_string(RELEASED % preset).get_slice("[resource]", 1),
		more,
		'[node name="Body" type="SurfCharacterBody3D"]',
		'movement = SubResource("1")\n',
	]
	FileAccess.open("user://old.tscn", FileAccess.WRITE).store_string("\n".join(lines))
	return _movement_in("user://old.tscn")


func _through_scene(movement: SurfMovement) -> SurfMovement:
	var body := SurfCharacterBody3D.new()
	body.movement = movement.duplicate()
	var scene := PackedScene.new()
	scene.pack(body)
	ResourceSaver.save(scene, "user://saved.tscn")
	body.free()
	return _movement_in("user://saved.tscn")


func _movement_in(scene: String) -> SurfMovement:
	var body: SurfCharacterBody3D = _open(scene).instantiate()
	var movement := body.movement
	body.free()
	return movement
