extends RefCounted
## Writes glTF files for the suites.


## A 2 m cube for each name, 4 m apart along X. A name that starts with `mesh:` goes on the mesh.
static func save_cubes(path: String, names: Array) -> String:
	var root := Node3D.new()
	root.name = "Cubes"
	for index in names.size():
		var name: String = names[index]
		var arrays := BoxMesh.new().get_mesh_arrays()
		var instance := MeshInstance3D.new()
		instance.mesh = ArrayMesh.new()
		instance.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		instance.mesh.resource_name = name.trim_prefix("mesh:") if "mesh:" in name else "cube"
		instance.name = "Plain" if "mesh:" in name else name
		instance.transform = Transform3D(
			Basis.from_scale(Vector3.ONE * 2), Vector3.RIGHT * 4 * index
		)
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
