extends RefCounted
## Writes glTF files for the suites.


## A 2 m cube for each name, 4 m apart along X. A name that starts with `mesh:` goes on the mesh.
## Painted cubes have the material `Lid` on top, and `Side` elsewhere.
static func save_cubes(
	path: String, names: Array, painted := false, mirror := Vector3.ONE
) -> String:
	var root := Node3D.new()
	root.name = "Cubes"
	var paints := [null]
	if painted:
		paints = [StandardMaterial3D.new(), StandardMaterial3D.new()]
		paints[0].resource_name = "Side"
		paints[1].resource_name = "Lid"
	for index in names.size():
		var name: String = names[index]
		var instance := MeshInstance3D.new()
		instance.mesh = _cube(paints)
		instance.mesh.resource_name = name.trim_prefix("mesh:") if "mesh:" in name else "cube"
		instance.name = "Plain" if "mesh:" in name else name
		instance.transform = Transform3D(Basis.from_scale(mirror * 2), Vector3.RIGHT * 4 * index)
		root.add_child(instance)
	var spawn := Node3D.new()
	spawn.name = "Spawn"
	spawn.position = Vector3.UP
	root.add_child(spawn)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(root, state)
	document.write_to_filesystem(state, path)
	root.free()
	return path


## For each cube, whether it is drawn and the class of its shape.
static func describe(level: Node, count: int) -> Array:
	var cubes := []
	for index in count:
		var top: Node = level.find_child("Spawn").get_parent().get_child(index)
		var shapes := top.find_children("*", "CollisionShape3D", true, false)
		var kinds := shapes.map(func(node: Node) -> String: return node.shape.get_class())
		cubes.append([top is MeshInstance3D, ",".join(kinds)])
	return cubes


static func _cube(paints: Array) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface in paints.size():
		var arrays := BoxMesh.new().get_mesh_arrays()
		var is_wanted := func(index: int) -> bool:
			return paints.size() == 1 or int(arrays[Mesh.ARRAY_NORMAL][index].y > 0.5) == surface
		var indices := Array(arrays[Mesh.ARRAY_INDEX]).filter(is_wanted)
		arrays[Mesh.ARRAY_INDEX] = PackedInt32Array(indices)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(surface, paints[surface])
	return mesh
