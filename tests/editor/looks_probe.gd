@tool
extends "res://tests/editor/probe.gd"
## Run by looks_window_test.gd. It reads the pixels of the editor's 3D view.

## Seen from above and a little in front, the middle of each is the face that it is named for.
const TARGETS := [
	"Floor", "Slope45", "Slope46", "Wall", "Csg", "Grid", "Many", "Ramp", "Map", "Water", "Overlaid"
]
## Longer than the tint takes to notice a change.
const NOTICE := 0.3

var _view := EditorInterface.get_editor_viewport_3d(0)


func probe() -> void:
	EditorInterface.set_main_screen_editor("3D")
	var scene := await open("res://level.tscn")
	var map: Node = load("res://slab.map").instantiate()
	scene.get_node("Map").add_child(map)
	map.owner = scene
	# Its slab is 200 map units up, clear of the icon of its sun.
	map.position.y = -5.08
	seen.saved_before = save()
	seen.plain = await _colors(scene)
	seen.is_ticked = await choose("Tint Slopes")
	seen.tinted = await _colors(scene)
	seen.orthogonal = await _colors(scene, Camera3D.PROJECTION_ORTHOGONAL)
	seen.saved_during = save()
	await select(scene.get_node("Climber"))
	await select(scene.get_node("Elsewhere"))
	seen.for_climber = await _colors(scene)
	scene.get_node("Climber").movement.max_slope_angle = deg_to_rad(30.0)
	seen.after_tuning = await _colors(scene)
	var steeper := SurfMovement.new()
	steeper.max_slope_angle = deg_to_rad(50.0)
	EditorInterface.edit_resource(steeper)
	seen.for_resource = await _colors(scene)
	await select(scene.get_node("Player"))
	await select(scene.get_node("Elsewhere"))
	var grid: GridMap = scene.get_node("Grid")
	grid.set_cell_item(Vector3i.ZERO, 1)
	var old := scene.get_node("Floor")
	var added := old.duplicate()
	old.free()
	scene.add_child(added)
	seen.after_edits = await _colors(scene)
	grid.set_cell_item(Vector3i.ZERO, 0)
	seen.is_ticked_after = await choose("Tint Slopes")
	seen.plain_again = await _colors(scene)

	scene = await open("res://zones.tscn")
	var zone: SurfTimerZone3D = scene.get_node("Zone")
	seen.zones = []
	for settings in [[0, 2, ""], [0, 3, ""], [1, 2, ""], [1, 3, ""], [1, 3, "b"], [2, 3, ""]]:
		zone.type = settings[0]
		zone.stage = settings[1]
		zone.track = settings[2]
		var picture := await _picture()
		var place := _view.get_camera_3d().unproject_position(zone.position)
		var caption := picture.get_region(Rect2(place - Vector2(60, 30), Vector2(120, 30)))
		seen.zones.append({caption = hash(caption.get_data()), color = _most_vivid(caption)})


func _colors(scene: Node, projection := Camera3D.PROJECTION_PERSPECTIVE) -> Dictionary:
	await get_tree().create_timer(NOTICE).timeout
	_view.get_camera_3d().projection = projection
	_view.get_camera_3d().size = 20.0
	var picture := await _picture()
	var colors := {}
	for target: String in TARGETS:
		var place: Vector3 = scene.get_node(target).position
		colors[target] = picture.get_pixelv(_view.get_camera_3d().unproject_position(place))
	return colors


func _picture() -> Image:
	await frames(3)
	_view.get_camera_3d().look_at_from_position(Vector3(0, 112, 12), Vector3(0, 100, 0))
	await frames()
	# A caption is drawn in one frame, and shown in the next.
	for frame in 2:
		RenderingServer.force_draw()
	return _view.get_texture().get_image()


func _most_vivid(picture: Image) -> Color:
	var best := Color.BLACK
	for y in picture.get_height():
		for x in picture.get_width():
			var color := picture.get_pixel(x, y)
			best = color if color.s * color.v > best.s * best.v else best
	return best
