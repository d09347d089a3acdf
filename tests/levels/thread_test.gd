extends "res://tests/levels/level_suite.gd"

const GltfScene := preload("res://tests/levels/gltf_scene.gd")

var cube := Text.box(Vector3.ZERO, Vector3.ONE * 64)


## Loads all the files at once, each on a thread of its own, while frames run.
func load_on_threads(paths: Array) -> Array:
	var threads := []
	for path: String in paths:
		threads.append(Thread.new())
		threads[-1].start(func() -> Node3D: return SurfLevelLoader.new().load_file(path))
	while threads.any(func(thread: Thread) -> bool: return thread.is_alive()):
		await get_tree().physics_frame
	return threads.map(func(thread: Thread) -> Node3D: return thread.wait_to_finish())


func outline(level: Node) -> Array:
	return all(level, "Node").map(
		func(node: Node3D) -> Array:
			return [level.get_path_to(node), node.get_class(), node.transform]
	)


func test_every_format_loads_as_on_the_main_thread_and_collides() -> void:
	var slope := Text.wedge(Vector3(100, 0, 0), Vector3(700, 600, 600))
	var hull := Text.wedge(Vector3(-200, 0, 0), Vector3(-100, 64, 64))
	var brushes := Text.brush(cube) + Text.brush(slope) + Text.brush(hull)
	var tops := {
		Text.save("user://a.map", Text.entity("worldspawn", {}, brushes)): 64 * UNIT,
		Text.save("user://b.vmf", Text.block("world", {}, Text.solid(cube))): 64 * UNIT,
		GltfScene.save_cubes("user://c.glb", ["a-col", "b-convcol"]): 1.0,
	}
	var levels := await load_on_threads(tops.keys())
	for path: String in tops:
		var level: Node3D = levels.pop_front()
		stage.add_child(level)
		await settle()
		check_near(hit_below(Text.at(10, 20, 0)).position.y, tops[path], EXACT, path)
		var expected := await open_path(path)
		check_equal(outline(level), outline(expected), path)
		level.free()
		expected.free()


func test_triggers_that_were_made_on_a_thread_work() -> void:
	var text := Text.block("world")
	var spawn := {"classname": "info_player_start", "targetname": "far", "origin": "900 0 0"}
	text += Text.block("entity", spawn)
	text += Text.source_trigger("trigger_teleport", cube, {"target": "far"})
	var levels := await load_on_threads([Text.save("user://teleport.vmf", text)])
	stage.add_child(levels[0])
	var body := add_body(Text.at(32, 32, 16))
	await settle()
	body.step(SurfCommand.new(), 0.015)
	check_near(body.position.x, 900 * UNIT, EXACT, "teleported")


func test_a_bad_file_is_refused_on_a_thread() -> void:
	expect_error("line 3: expected '}'")
	var levels := await load_on_threads([Text.save("user://cut.vmf", "world\n{\n")])
	check_equal(levels[0], null)
