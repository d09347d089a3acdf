extends "res://tests/levels/compiled_suite.gd"
## What a compiled map looks like, with no lamps and no environment.

## One part in a hundred of the screen's range.
const ROUNDING := 0.012

var camera := Camera3D.new()


func color_at(point: Vector3, way := Vector3.DOWN) -> Vector3:
	if not camera.is_inside_tree():
		stage.add_child(camera)
		# Only the middle pixel is read, and the rest are slow to draw in software.
		get_window().size = Vector2i(160, 90)
	camera.look_at_from_position(point - way * 3.0, point, Vector3.RIGHT)
	for frame in 3:
		await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var color := image.get_pixelv(image.get_size() / 2)
	return Vector3(color.r, color.g, color.b)


func check_looks() -> void:
	for spot in [
		["a texture in full light", 32, -100, Vector3(1, 0, 0)],
		["a quarter of that light", 32, 32, Vector3(pow(0.25, 1 / 2.2), 0, 0)],
		["glass", -68, 32, Vector3(0.5, 0, 0.5)],
		["an additive glow", -168, 32, Vector3(1, 0, 1)],
		["an unlit sign in the dark", -268, 32, Vector3(0, 0, 1)],
		["a hole in a grate", -368, 32, Vector3(1, 0, 0)],
		["a clip", 332, 32, Vector3(1, 0, 0)],
		["a door", 800, 50, Vector3(0, 0, 1)],
	]:
		check_near(await color_at(Text.at(spot[1], spot[2], 8)), spot[3], ROUNDING, spot[0])
	var peak := await color_at(Text.at(-208, 264, 255))
	check(peak.z > 0.95 and peak.x < 0.05, "a displacement's second texture: %s" % peak)
	var prop := await color_at(Text.at(350, -500, 75))
	check(prop.z > 0.7 and prop.x == 0.0, "a prop: %s" % prop)
	var stock := await color_at(Text.at(232, 32, 24))
	check_near(stock, Vector3(0.35, 0.66, 0.35), ROUNDING, "a missing texture's average")
	var pool := await color_at(Text.at(532, 32, 48))
	check(pool.z > 0.3 and pool.x > 0.2, "the floor through water: %s" % pool)
	check_near(
		await color_at(Text.at(0, 0, 900), Vector3.UP), Vector3(0, 0, 1), ROUNDING, "3D skybox"
	)
	check_near(
		await color_at(Text.at(600, 0, 900), Vector3.UP), Vector3(1, 1, 0), ROUNDING, "the sky"
	)


func test_a_map_looks_like_itself_also_once_it_is_saved() -> void:
	var level := await open_yard()
	await check_looks()
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "user://yard.scn")
	stage.add_child(load("user://yard.scn").instantiate())
	await check_looks()


func test_a_door_is_drawn_where_a_script_puts_it() -> void:
	var door: Node3D = (await open_yard()).get_node("Entities/door")
	door.position += Text.at(100, 0, 0)
	await settle()
	check_near(await color_at(Text.at(900, 50, 8)), Vector3(0, 0, 1), ROUNDING, "moved")
	door.hide()
	check_near(await color_at(Text.at(900, 50, 8)), Vector3(1, 0, 0), ROUNDING, "hidden")


func test_fog_hides_what_is_far() -> void:
	await open_yard(MAPS + "foggy.bsp")
	check_near(await color_at(Text.at(32, -100, 0)), Vector3(0, 1, 0), ROUNDING)
