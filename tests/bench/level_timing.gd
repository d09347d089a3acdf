extends "res://tests/support/suite.gd"
## What the benchmarks of loading share.

const MEMORY_SCRIPT := "res://tests/bench/level_memory.gd"
## A large level may take this many times the work that the engine must do for it.
const ENGINE_LIMIT := 3.0

var rounds := 9


func _compare_with_engine(path: String) -> void:
	var recipe := _recipe_of(path)
	if recipe.is_empty():
		return
	var ratio := _median_ratio(_time.bind(_load.bind(path)), _time.bind(_build.bind(recipe)))
	report("%s, against Godot making its parts" % path.get_file(), ratio, ENGINE_LIMIT)
	report("%s, seconds" % path.get_file(), _time(_load.bind(path)))


func _recipe_of(path: String) -> Dictionary:
	var loaded := _load(path)
	if not check(loaded != null, "%s loads" % path):
		return {}
	var recipe := _recipe(loaded)
	recipe.file = path
	loaded.free()
	return recipe


func _median_ratio(first: Callable, second: Callable) -> float:
	var ratios := []
	for index in rounds:
		ratios.append(first.call() / second.call())
	ratios.sort()
	return ratios[rounds / 2]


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


## The level's images and mesh arrays, and the shapes of each of its bodies, ready for the engine.
func _recipe(level: Node3D) -> Dictionary:
	var recipe := {"meshes": [], "bodies": [], "images": {}}
	for instance in level.find_children("*", "GeometryInstance3D"):
		var mesh: Mesh = instance.mesh if instance is MeshInstance3D else instance.multimesh.mesh
		for surface in mesh.get_surface_count():
			for key in ["base_texture", "second_texture", "lightmap"]:
				var texture = mesh.surface_get_material(surface).get("shader_parameter/" + key)
				if texture:
					recipe.images[texture.get_instance_id()] = texture.get_image().data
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
	var textures := []
	if recipe.images:
		_unpack(recipe.file)
	for data: Dictionary in recipe.images.values():
		var image := Image.new()
		image.data = data.merged({"data": data.data.duplicate()}, true)
		textures.append(ImageTexture.create_from_image(image))
	level.set_meta("textures", textures)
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


## Godot has no bzip2, so that is left to the system's.
func _unpack(path: String) -> void:
	if path.ends_with(".bz2"):
		check_equal(
			OS.execute("bzip2", ["--test", ProjectSettings.globalize_path(path)]), 0, "bzip2"
		)
	else:
		FileAccess.get_file_as_bytes(path)


## In a new process, because this one would reuse what earlier rounds freed.
func _memory(path: String) -> float:
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "-s", MEMORY_SCRIPT, "--"]
	OS.execute(OS.get_executable_path(), arguments + [ProjectSettings.globalize_path(path)], output)
	return output[0].get_slice("grew by ", 1).to_float()
