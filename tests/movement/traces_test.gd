extends "res://tests/movement/base.gd"
## The node is given each recording's keys, and must stay with the game to its end.
## traces/README.md has the format. The crate's tests compare the same files tick by tick.

const FOLDER := "res://tests/movement/traces/"
## A run may stray this far, and this share of the distance that it covers.
const DRIFT := 4.0
const DRIFT_SHARE := 0.01


func test_every_preset_stays_with_its_game():
	for file in DirAccess.get_files_at(FOLDER):
		if file.get_extension() != "json":
			continue
		var trace: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + file))
		await rebuild(func(): trace.brushes.map(_add_brush))
		var player: Rig = rig(trace.preset)
		player.body.collision_layer = 1
		player.delta = trace.delta
		var overrides: Dictionary = trace.get("overrides", {})
		for setting in overrides:
			player.movement.set(setting, overrides[setting])
		var places: Array = trace.ticks.map(func(row): return _from_map(row.slice(6)))
		player.place(places[0], _from_map(trace.ticks[0].slice(9)))
		var drift := 0.0
		var allowed := DRIFT
		for tick in range(1, places.size()):
			_play(player, trace.ticks[tick])
			# A step that is climbed one tick early or late is no drift.
			var around := places.slice(tick - 1, tick + 2)
			drift = maxf(drift, around.map(func(at): return at.distance_to(player.position)).min())
			allowed += DRIFT_SHARE * places[tick].distance_to(places[tick - 1])
		check_near(drift, 0.0, allowed, file)


func _play(player: Rig, row: Array) -> void:
	player.command.move = Vector2(row[1], -row[0])
	player.command.yaw = deg_to_rad(row[2])
	player.command.pitch = -deg_to_rad(row[3])
	player.command.jump = row[4] != 0
	player.command.crouch = row[5] != 0
	player.run()


func _add_brush(brush: Dictionary) -> void:
	if brush.has("points"):
		var shape := ConvexPolygonShape3D.new()
		shape.points = brush.points.map(func(point): return _from_map(point) * UNIT)
		Shapes.add(stage, shape)
		return
	var box := AABB(_from_map(brush["min"]), Vector3.ZERO).expand(_from_map(brush["max"]))
	if brush.kind.begins_with("solid"):
		Shapes.box(stage, box.position, box.end)
	if brush.kind != "solid":
		var volume: Area3D = SurfWater3D.new() if brush.kind == "water" else SurfLadder3D.new()
		Shapes.box(stage, box.position, box.end, volume)


func _from_map(numbers: Array) -> Vector3:
	return Vector3(-numbers[1], numbers[2], -numbers[0])
