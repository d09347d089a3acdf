extends "res://tests/levels/level_suite.gd"


func test_floors_ramps_and_walls_look_different_with_no_lights() -> void:
	loader.add_sun = false
	var brushes := Text.brush(Text.box(Vector3(-512, -512, -16), Vector3(512, 512, 0)))
	brushes += Text.brush(Text.wedge(Vector3(0, 0, 0), Vector3(256, 200, 250)))
	brushes += Text.brush(Text.box(Vector3(-256, 0, 0), Vector3(0, 200, 250)))
	await open("grid.map", Text.entity("worldspawn", {}, brushes))
	var camera := Camera3D.new()
	stage.add_child(camera)
	camera.look_at_from_position(Text.at(0, -400, 200), Text.at(0, 0, 64))
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var stretch := Vector2(image.get_size()) / get_viewport().get_visible_rect().size
	var color_at := func(point: Vector3) -> Color:
		return image.get_pixelv(camera.unproject_position(point) * stretch)
	var ground: Color = color_at.call(Text.at(32, -96, 0))
	var ramp: Color = color_at.call(Text.at(96, 76.8, 96))
	var wall: Color = color_at.call(Text.at(-96, 0, 96))
	check(ramp.r > ramp.b + 0.25, "the ramp is orange: %s" % ramp)
	check(wall.b > wall.r + 0.05 and wall.v > 0.25, "the wall is blue: %s" % wall)
	check(ground.s < 0.1 and ground.v > 0.4, "the floor is pale: %s" % ground)
	check(color_at.call(Text.at(0, -96, 0)).v < ground.v, "a grid line runs along x = 0")
