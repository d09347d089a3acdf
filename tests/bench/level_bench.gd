extends "res://tests/support/suite.gd"
## From a file to a scene that collides. `--level FILE` measures that file too.

const Text := preload("res://tests/levels/level_text.gd")
const MEMORY_SCRIPT := "res://tests/bench/level_memory.gd"
const BRUSHES := 2000
const ROUNDS := 9
const MATERIALS := 16
## A large level may take this many times the work that the engine must do for it.
const ENGINE_LIMIT := 3.0


func bench_loading_against_the_engine() -> void:
	_compare_with_engine(_generate(BRUSHES, "map"))
	_compare_with_engine(_generate(BRUSHES, "vmf"))
	if option("level"):
		_compare_with_engine(option("level"))


func bench_ten_times_the_brushes() -> void:
	for format: String in ["map", "vmf"]:
		var small := _generate(BRUSHES, format)
		var large := _generate(10 * BRUSHES, format)
		# Ten small levels against one large, so that other load on the machine hits both alike.
		var ratio := _median_ratio(_time.bind(_load.bind(large)), _time.bind(_load.bind(small), 10))
		report("10 times the brushes of a .%s, time" % format, 10.0 * ratio, 12.0)
		report(
			"10 times the brushes of a .%s, memory" % format, _memory(large) / _memory(small), 12.0
		)


func _compare_with_engine(path: String) -> void:
	var loaded := _load(path)
	if not check(loaded != null, "%s loads" % path):
		return
	var recipe := _recipe(loaded)
	loaded.free()
	var ratio := _median_ratio(_time.bind(_load.bind(path)), _time.bind(_build.bind(recipe)))
	report("%s, against Godot making its shapes and meshes" % path.get_file(), ratio, ENGINE_LIMIT)
	report("%s, seconds" % path.get_file(), _time(_load.bind(path)))


func _median_ratio(first: Callable, second: Callable) -> float:
	var ratios := []
	for index in ROUNDS:
		ratios.append(first.call() / second.call())
	ratios.sort()
	return ratios[ROUNDS / 2]


## Seconds until the levels are in the tree and a ray can hit them.
func _time(make_level: Callable, count := 1) -> float:
	var start := Time.get_ticks_usec()
	for index in count:
		stage.add_child(make_level.call())
	var ray := PhysicsRayQueryParameters3D.create(Vector3.UP, Vector3.DOWN)
	stage.get_world_3d().direct_space_state.intersect_ray(ray)
	var elapsed := Time.get_ticks_usec() - start
	for level in stage.get_children():
		level.free()
	return elapsed / 1e6


func _load(path: String) -> Node3D:
	# A real level's summary would be printed in every round.
	Engine.print_error_messages = false
	var level := SurfLevelLoader.new().load_file(path)
	Engine.print_error_messages = true
	return level


## The level's mesh arrays, and the shapes of each of its bodies, ready for the engine.
func _recipe(level: Node3D) -> Dictionary:
	var recipe := {"meshes": [], "bodies": []}
	for instance: MeshInstance3D in level.find_children("*", "MeshInstance3D"):
		var mesh := instance.mesh
		recipe.meshes.append(range(mesh.get_surface_count()).map(mesh.surface_get_arrays))
	for body in level.find_children("*", "CollisionObject3D"):
		var shapes := []
		for node: CollisionShape3D in body.find_children("*", "CollisionShape3D", false):
			var shape := node.shape
			var key := &"size" if shape is BoxShape3D else &"points"
			key = &"data" if shape is ConcavePolygonShape3D else key
			shapes.append([StringName(shape.get_class()), key, shape.get(key), node.transform])
		recipe.bodies.append(shapes)
	return recipe


func _build(recipe: Dictionary) -> Node3D:
	var level := Node3D.new()
	for surfaces: Array in recipe.meshes:
		var mesh := ArrayMesh.new()
		for arrays: Array in surfaces:
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		level.add_child(instance)
	for shapes: Array in recipe.bodies:
		var body := StaticBody3D.new()
		for entry: Array in shapes:
			var shape: Shape3D = ClassDB.instantiate(entry[0])
			shape.set(entry[1], entry[2])
			shape.margin = 0.0
			var node := CollisionShape3D.new()
			node.shape = shape
			node.transform = entry[3]
			body.add_child(node)
		level.add_child(body)
	return level


## In a new process, because this one would reuse what earlier rounds freed.
func _memory(path: String) -> float:
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "-s", MEMORY_SCRIPT, "--"]
	OS.execute(OS.get_executable_path(), arguments + [ProjectSettings.globalize_path(path)], output)
	return output[0].get_slice("grew by ", 1).to_float()


## Boxes and slopes, large and small, in the shares that real levels have.
func _generate(count: int, format: String) -> String:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var side := ceili(sqrt(count))
	var brushes := PackedStringArray()
	for index in count:
		var low := Vector3(index % side, index / side, random.randi_range(0, 3)) * 128
		var size := Vector3(random.randi_range(2, 17), random.randi_range(2, 15), 8) * 16
		var faces := Text.wedge(low, low + size) if index % 3 == 0 else Text.box(low, low + size)
		var material := "stone%d" % (random.randi() % MATERIALS)
		brushes.append(
			Text.brush(faces, material) if format == "map" else Text.solid(faces, material)
		)
	var body := "".join(brushes)
	var text := (
		Text.entity("worldspawn", {}, body) if format == "map" else Text.block("world", {}, body)
	)
	return Text.save("user://%d_brushes.%s" % [count, format], text)
